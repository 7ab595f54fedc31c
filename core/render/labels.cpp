#include "core/render/labels.hpp"

#include "core/base/text.hpp"
#include "core/render/claims.hpp"
#include "core/render/framing.hpp"
#include "core/render/rulers.hpp"
#include "core/scene/sight.hpp"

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

bool is_text(const Candidate& candidate) { return std::holds_alternative<TextLook>(candidate.item->look); }

double extent(const Box& box) { return box.empty() ? 0 : box.size().x * box.size().y; }

bool is_large(const Box& outline, const Box& picture) {
  const Box seen = overlap_of(outline, picture);
  return extent(seen) > extent(picture) / 25 || seen.size().x > picture.max.x / 2 || seen.size().y > picture.max.y / 2;
}

/// On whole pixels. A side that lies outside the picture stays just outside, so that it is not drawn.
Box outline_of(const Box& bounds, const Viewport& view, const Box& picture) {
  if (bounds.empty() || !bounds.overlaps(area_of(view))) return {};
  const Box box = overlap_of(in_pixels(bounds, view), picture.grown(4));
  return Box{{std::round(box.min.x), std::round(box.min.y)}, {std::round(box.max.x), std::round(box.max.y)}}.grown(1);
}

/// In the scene, as far as clip areas let it show.
Box extent_in(const Stage& stage, const Item& item, bool with_parts, const Viewport& view) {
  Box box = with_parts ? stage.bounds(item) : item.bounds;
  if (const auto* sprite = std::get_if<SpriteLook>(&item.look); sprite != nullptr && !box.empty()) {
    const Box beyond = area_of(view).grown(8 / view.zoom);
    if (sprite->repeat_x) box.add(Box{{beyond.min.x, box.min.y}, {beyond.max.x, box.max.y}});
    if (sprite->repeat_y) box.add(Box{{box.min.x, beyond.min.y}, {box.max.x, beyond.max.y}});
  }
  return within_clips(box, item);
}

/// For each item, how many pixels it owns.
std::vector<std::size_t> pixels_owned(const Stage& stage, std::span<const std::uint32_t> owners) {
  std::vector<std::size_t> pixels(stage.items().size());
  for (const auto run : owners | std::views::chunk_by(std::equal_to{})) {
    if (run.front() != no_owner) pixels[run.front()] += run.size();
  }
  return pixels;
}

/// The items that own any pixel, in the order that they deserve a label. An instance stands for what it shows.
std::vector<const Item*> most_seen(const Stage& stage, std::span<const std::size_t> owned) {
  std::vector<const Item*> seen;
  std::vector<std::size_t> pixels(owned.size());
  for (const Item* item : stage.items()) {
    if (owned[item->index] == 0) continue;
    std::size_t& sum = pixels[item->stored().index];
    if (sum == 0) seen.push_back(&item->stored());
    sum += owned[item->index];
  }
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
  /// `weights` tell for each item how much it matters to hide one of its pixels.
  Placer(const Box& picture, std::span<const std::uint32_t> owners, std::vector<double> weights, std::vector<Box> taken)
      : picture_(picture), owners_(owners), weights_(std::move(weights)), taken_(std::move(taken)) {}

  /// Nothing if every free place costs more than `most`, where 1 is like hiding most of an object.
  std::optional<Box> place(const Candidate& candidate, Vec2 size, double most) {
    const Box box = overlap_of(candidate.outline, picture_);
    const bool large = is_large(box, picture_) && !is_text(candidate);
    std::optional<Box> best;
    // `inwards` leads from the plate to where the object should be seen, if the plate is not to mislead.
    const auto consider = [&](Vec2 corner, Vec2 inwards, double cost) {
      corner = {std::max(0.0, std::min(std::round(corner.x), picture_.max.x - size.x)), std::round(corner.y)};
      const Box plate{corner, corner + size};
      const auto collides = [&](const Box& other) { return other.overlaps(plate.grown(1)); };
      if (cost >= most || overlap_of(plate, picture_) != plate || std::ranges::any_of(taken_, collides)) return;
      const auto foreign = [&](std::uint32_t owner) { return owner < candidate.item->index || owner >= candidate.end; };
      const Box pointed_at = overlap_of({plate.min + inwards, plate.max + inwards}, box);
      cost += mean(pointed_at, foreign) * (large || inwards == Vec2{} ? 1 : 0.2);
      cost += mean(plate, [&](std::uint32_t owner) { return owner == no_owner ? 0 : weights_[owner]; }) * extent(plate);
      if (cost >= most) return;
      most = cost;
      best = plate;
    };
    const Vec2 slack = box.size() - size;
    for (const double share : {0.5, 0.0, 1.0}) {
      const double x = box.min.x + slack.x * share;
      const double cost = 0.05 + std::abs(share - 0.5) / 10;
      consider({x, box.min.y - size.y}, {0, size.y}, cost);
      consider({x, box.max.y}, {0, -size.y}, cost + 0.02);
    }
    consider({box.max.x, box.min.y + slack.y / 2}, {-size.x, 0}, 0.15);
    consider({box.min.x - size.x, box.min.y + slack.y / 2}, {size.x, 0}, 0.15);
    constexpr int steps = 12;
    for (int row = 0; row <= steps && slack.x >= 0 && slack.y >= 0; ++row) {
      for (int column = 0; column <= steps; ++column) {
        const Vec2 share = Vec2{static_cast<double>(column), static_cast<double>(row)} / steps;
        consider(box.min + slack * share, {}, (large ? 0 : 0.15) + length(share - Vec2{0.5, 0.5}) / 10);
      }
    }
    if (best) taken_.push_back(*best);
    return best;
  }

 private:
  /// Of `value(owner)` over a sample of the pixels in `box`; 1 if it has none.
  double mean(const Box& box, const auto& value) const {
    constexpr int step = 4;
    const auto width = static_cast<std::size_t>(picture_.max.x);
    double sum = 0;
    double samples = 0;
    for (auto y = static_cast<int>(box.min.y); y < box.max.y; y += step) {
      for (auto x = static_cast<int>(box.min.x); x < box.max.x; x += step, ++samples)
        sum += value(owners_[y * width + x]);
    }
    return samples == 0 ? 1 : sum / samples;
  }

  Box picture_;
  std::span<const std::uint32_t> owners_;
  std::vector<double> weights_;
  std::vector<Box> taken_;
};

/// For each item, what it costs to hide one of its pixels. Text suffers most, since one letter can change it.
std::vector<double> weights_of(std::span<const Candidate> candidates, std::span<const std::size_t> pixels) {
  std::vector<double> weights(pixels.size());
  for (const Candidate& candidate : candidates) {
    const auto parts = pixels.subspan(candidate.item->index, candidate.end - candidate.item->index);
    const double weight = (is_text(candidate) ? 8 : 1.5) / std::ranges::fold_left(parts, 1.0, std::plus{});
    for (double& part : std::span(weights).subspan(candidate.item->index, parts.size())) part = std::max(part, weight);
  }
  return weights;
}

/// A large outline shows only its corners, since its sides would run through everything else.
void draw_outline(Overlay& overlay, const Box& box, bool whole, Color color) {
  if (whole) return overlay.frame(box, color);
  const Vec2 arm{std::min(14.0, box.size().x), std::min(14.0, box.size().y)};
  for (const Vec2 corner : box.corners()) {
    const Vec2 inwards{corner.x == box.min.x ? 1.0 : -1.0, corner.y == box.min.y ? 1.0 : -1.0};
    for (const Vec2 reach : {Vec2{arm.x, 1}, Vec2{1, arm.y}}) {
      Box bar{corner, corner};
      bar.add(corner + reach * inwards);
      overlay.fill(bar, color);
    }
  }
}

}  // namespace

std::vector<Label> place_labels(const Overlay& overlay, const Stage& stage, const Viewport& view,
                                std::span<const std::uint32_t> owners, std::span<const Item* const> subjects,
                                std::vector<Box> taken) {
  const bool whole = !subjects.empty();
  const std::vector<std::size_t> pixels = pixels_owned(stage, owners);
  std::vector<const Item*> items = whole ? std::vector<const Item*>{} : most_seen(stage, pixels);
  std::unordered_set<const Item*> listed;
  std::ranges::copy_if(subjects, std::back_inserter(items),
                       [&](const Item* item) { return listed.insert(item).second; });

  std::vector<Candidate> candidates;
  for (const Item* item : items) {
    if (candidates.size() == most_tries) break;
    const bool with_parts = whole || item->record->is("instance");
    const Box outline = outline_of(extent_in(stage, *item, with_parts, view), view, overlay.view());
    if (!outline.empty()) candidates.push_back({item, with_parts ? item->end : item->index + 1, outline});
  }
  name(candidates, overlay, items);

  std::vector<Label> labels;
  Placer placer(overlay.view(), owners, weights_of(candidates, pixels), std::move(taken));
  // What was asked for by name gets a label wherever there is room.
  const double most_cost = whole ? std::numeric_limits<double>::infinity() : 0.55;
  double room = most_share * extent(overlay.view());
  for (const Candidate& candidate : candidates) {
    if (labels.size() == most_labels || room <= 0) break;
    const auto plate = placer.place(candidate, Overlay::plate_size(overlay.set(candidate.text, ink)), most_cost);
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
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const bool whole = !subjects.empty() || !is_large(labels[i].outline, overlay.view());
    draw_outline(overlay, labels[i].outline.grown(2), whole, {0, 0, 0, 150});
    for (const double grown : {0, 1})
      draw_outline(overlay, labels[i].outline.grown(grown), whole, colors.at(i % colors.size()));
  }
  for (std::size_t i = 0; i < labels.size(); ++i) {
    overlay.frame(labels[i].plate.grown(1), ink);
    overlay.write(overlay.set(labels[i].text, ink), labels[i].plate, colors.at(i % colors.size()));
  }
  // Once more, over the outlines that cross them.
  draw_rulers(overlay, view);
  return overlay.laid_over(std::move(picture));
}

}  // namespace troupe
