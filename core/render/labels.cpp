#include "core/render/labels.hpp"

#include "core/base/text.hpp"
#include "core/render/claims.hpp"
#include "core/render/framing.hpp"
#include "core/render/rulers.hpp"

namespace troupe {
namespace {

constexpr std::size_t most_labels = 40;
constexpr std::size_t most_tries = 4 * most_labels;
constexpr std::size_t longest_name = 24;
constexpr std::size_t id_start = 4;
/// Of the picture, for all plates together.
constexpr double most_share = 0.12;
constexpr Color ink{0, 0, 0};
/// Light enough for black letters, and far enough apart to pair a plate with its outline.
constexpr std::array<Color, 8> colors{{{255, 225, 60},
                                       {90, 230, 255},
                                       {255, 140, 220},
                                       {140, 255, 120},
                                       {255, 165, 80},
                                       {190, 170, 255},
                                       {255, 255, 255},
                                       {255, 130, 130}}};

struct Candidate {
  const Item* item;
  /// The end of the items that count as part of it.
  std::size_t end;
  Box outline;
  std::string text;
};

Box shared(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

double extent(const Box& box) { return box.empty() ? 0 : box.size().x * box.size().y; }

/// On whole pixels. A side that lies outside the picture stays just outside, so that it is not drawn.
Box outline_of(const Box& bounds, const Viewport& view, const Box& picture) {
  if (bounds.empty() || !bounds.overlaps(area_of(view))) return {};
  const Box box = shared(in_pixels(bounds, view), picture.grown(4));
  return Box{{std::round(box.min.x), std::round(box.min.y)}, {std::round(box.max.x), std::round(box.max.y)}}.grown(1);
}

/// The items that own any pixel, in the order that they deserve a label.
std::vector<const Item*> most_seen(const Stage& stage, std::span<const std::uint32_t> owners) {
  std::vector<std::size_t> pixels(stage.items().size());
  for (const auto run : owners | std::views::chunk_by(std::equal_to{})) {
    if (run.front() != no_owner) pixels[run.front()] += run.size();
  }
  std::vector<const Item*> seen;
  std::ranges::copy_if(stage.items(), std::back_inserter(seen),
                       [&](const Item* item) { return pixels[item->index] > 0; });
  std::ranges::stable_sort(seen, std::greater{}, [&](const Item* item) { return pixels[item->index]; });

  // "Coin 7" is one more coin.
  std::unordered_map<std::string_view, std::size_t> uses;
  std::vector<std::size_t> turns(pixels.size());
  for (const Item* item : seen) {
    const std::string_view title = item->record->title();
    turns[item->index] = uses[title.substr(0, title.find_last_not_of(" 0123456789") + 1)]++;
  }
  std::ranges::stable_sort(seen, {}, [&](const Item* item) { return turns[item->index]; });
  return seen;
}

/// Adds the start of the id where the name alone would not tell which object it is, or the font lacks its letters.
void name(std::span<Candidate> candidates, const Overlay& overlay, std::span<const Item* const> rivals) {
  std::unordered_map<std::string, std::size_t> uses;
  for (const Item* item : rivals) ++uses[printable(item->record->title(), longest_name)];
  for (Candidate& candidate : candidates) {
    const Record& record = *candidate.item->record;
    candidate.text = printable(record.title(), longest_name);
    const auto glyphs = overlay.set(candidate.text, ink).glyphs;
    const bool legible = !glyphs.empty() && !std::ranges::contains(glyphs, 0U, &PlacedGlyph::glyph);
    if (legible && uses[candidate.text] == 1) continue;
    if (!legible) candidate.text = printable(record.kind_name(), longest_name);
    candidate.text += fmt::format(" ({})", printable(record.id.text(), id_start));
  }
}

/// Finds each plate the place where it hides least and is plainest whose it is.
class Placer {
 public:
  Placer(const Box& picture, std::span<const std::uint32_t> owners, std::vector<Box> taken)
      : picture_(picture), owners_(owners), taken_(std::move(taken)) {}

  std::optional<Box> place(const Candidate& candidate, Vec2 size, std::span<const Candidate> all) {
    const Box box = shared(candidate.outline, picture_);
    const bool roomy = box.size().x >= size.x && box.size().y >= 2 * size.y && extent(box) > 6 * size.x * size.y;
    std::optional<Box> best;
    double least = std::numeric_limits<double>::infinity();
    double order = 0;
    for (const Vec2 corner : corners(box, size, roomy)) {
      const Box plate{corner, corner + size};
      const auto collides = [&](const Box& other) { return other.overlaps(plate.grown(1)); };
      order += 0.01;
      if (shared(plate, picture_) != plate || std::ranges::any_of(taken_, collides)) continue;
      double cost = order + hidden_by(plate, all);
      // Inside its outline, a plate should lie on the object itself.
      if (box.contains(plate.center())) cost += owns(candidate, plate.center()) ? 0.05 : 0.5;
      if (cost >= least) continue;
      least = cost;
      best = plate;
    }
    if (best) taken_.push_back(*best);
    return best;
  }

 private:
  /// Against the outline from outside, then within it; the better first.
  std::vector<Vec2> corners(const Box& box, Vec2 size, bool roomy) const {
    const auto across = [&](double share) {
      const double x = std::round(box.min.x + (box.size().x - size.x) * share);
      return std::max(0.0, std::min(x, picture_.max.x - size.x));
    };
    const auto down = [&](double share) { return std::round(box.min.y + (box.size().y - size.y) * share); };
    std::vector<Vec2> found;
    for (const double share : {0.5, 0.0, 1.0}) {
      found.push_back({across(share), box.min.y - size.y});
      found.push_back({across(share), box.max.y});
    }
    found.push_back({box.max.x, down(0.5)});
    found.push_back({box.min.x - size.x, down(0.5)});
    if (!roomy) return found;
    for (const double y : {0.0, 0.5, 0.25, 0.75, 1.0}) {
      for (const double x : {0.5, 0.0, 1.0, 0.25, 0.75}) found.push_back({across(x), down(y)});
    }
    return found;
  }

  /// The shares of the candidates that a plate would hide, added up.
  static double hidden_by(const Box& plate, std::span<const Candidate> all) {
    double sum = 0;
    for (const Candidate& other : all) sum += extent(shared(plate, other.outline)) / extent(other.outline);
    return 2 * sum;
  }

  bool owns(const Candidate& candidate, Vec2 at) const {
    const std::uint32_t owner = owners_[static_cast<std::size_t>(std::floor(at.y) * picture_.max.x + at.x)];
    return owner >= candidate.item->index && owner < candidate.end;
  }

  Box picture_;
  std::span<const std::uint32_t> owners_;
  std::vector<Box> taken_;
};

}  // namespace

std::vector<Label> place_labels(const Overlay& overlay, const Stage& stage, const Viewport& view,
                                std::span<const std::uint32_t> owners, std::span<const Item* const> subjects,
                                std::vector<Box> taken) {
  const bool whole = !subjects.empty();
  std::vector<const Item*> items = whole ? std::vector<const Item*>{} : most_seen(stage, owners);
  std::unordered_set<const Item*> listed;
  std::ranges::copy_if(subjects, std::back_inserter(items),
                       [&](const Item* item) { return listed.insert(item).second; });

  std::vector<Candidate> candidates;
  for (const Item* item : items) {
    if (candidates.size() == most_tries) break;
    const Box outline = outline_of(whole ? stage.bounds(*item) : item->bounds, view, overlay.view());
    if (!outline.empty()) candidates.push_back({item, whole ? item->end : item->index + 1, outline});
  }
  name(candidates, overlay, items);

  std::vector<Label> labels;
  Placer placer(overlay.view(), owners, std::move(taken));
  double room = most_share * extent(overlay.view());
  for (const Candidate& candidate : candidates) {
    if (labels.size() == most_labels || room <= 0) break;
    const auto plate = placer.place(candidate, Overlay::plate_size(overlay.set(candidate.text, ink)), candidates);
    if (!plate) continue;
    labels.push_back({candidate.item, candidate.text, candidate.outline, *plate});
    room -= extent(*plate);
  }
  return labels;
}

Image labelled(Image picture, const Stage& stage, const Viewport& view, std::span<const std::uint32_t> owners,
               std::span<const Item* const> subjects) {
  Overlay overlay(view.width, view.height);
  const auto labels = place_labels(overlay, stage, view, owners, subjects, draw_rulers(overlay, view));
  for (const Label& label : labels) overlay.frame(label.outline.grown(1), ink);
  for (std::size_t i = 0; i < labels.size(); ++i) overlay.frame(labels[i].outline, colors.at(i % colors.size()));
  for (std::size_t i = 0; i < labels.size(); ++i) {
    overlay.frame(labels[i].plate.grown(1), ink);
    overlay.write(overlay.set(labels[i].text, ink), labels[i].plate, colors.at(i % colors.size()));
  }
  // Once more, over the outlines that cross them.
  draw_rulers(overlay, view);
  return overlay.laid_over(std::move(picture));
}

}  // namespace troupe
