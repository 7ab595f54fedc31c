#include "core/render/coverage.hpp"

#include <bit>

#include "core/render/framing.hpp"
#include "core/scene/shape.hpp"
#include "core/scene/typesetter.hpp"

namespace troupe {
namespace {

constexpr std::size_t most_covers = 5;

/// From the furthest from showing to the nearest. A subject is given the nearest of its parts.
enum class Absence : std::uint8_t { nothing, hidden, unseen, faded, outside, clipped, small, faint };
constexpr std::array<std::string_view, 8> absence_names{
    "nothing to draw", "hidden",           "on a render layer that the camera does not see",
    "transparent",     "outside the area", "outside its clip area",
    "too small",       "transparent"};

/// Pixels, and the item that owns them.
using Shares = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// With each owner once.
Shares summed(const Shares& shares) {
  std::unordered_map<std::uint32_t, std::uint32_t> sums;
  for (const auto& [share, owner] : shares) sums[owner] += share;
  Shares once;
  for (const auto& [owner, sum] : sums) once.emplace_back(sum, owner);
  return once;
}

/// The alpha of its strongest colour; nothing if it has no content to give a colour to.
std::optional<int> strongest_alpha(const Item& item) {
  if (const auto* shape = std::get_if<ShapeLook>(&item.look)) {
    const ShapeStyle& style = (*shape)->style();
    const bool stroked = style.stroke_width > 0;
    const int alpha = std::max((*shape)->closed() ? style.fill.a : 0, stroked ? style.stroke.a : 0);
    if (alpha > 0 && !(*shape)->fills() && !(*shape)->strokes()) return {};
    return multiplied(alpha, item.tint.a);
  }
  if (const auto* text = std::get_if<TextLook>(&item.look)) {
    if ((*text)->glyphs.empty()) return {};
    return multiplied((*text)->style.color.a, item.tint.a);
  }
  if (std::holds_alternative<SpriteLook>(item.look) || std::holds_alternative<ParticlesLook>(item.look))
    return item.tint.a;
  if (std::holds_alternative<TilesLook>(item.look) && !item.local.empty()) return item.tint.a;
  return {};
}

/// In pixels, across the narrowest of what it draws.
double thickness(const Item& item, double zoom) {
  double own = std::min(item.local.size().x * length(item.world.x), item.local.size().y * length(item.world.y));
  const double scale = std::min(length(item.world.x), length(item.world.y));
  if (const auto* text = std::get_if<TextLook>(&item.look)) own = (*text)->style.size / 8 * scale;
  if (const auto* shape = std::get_if<ShapeLook>(&item.look); shape != nullptr && !(*shape)->fills()) {
    own = (*shape)->style().stroke_width * scale;
  }
  return own * zoom;
}

/// For an item that claims no pixel. `reached` tells whether it drew on any, too faintly.
Absence absence_of(const Item& item, bool hidden, bool seen, bool reached, const Viewport& view) {
  const auto alpha = strongest_alpha(item);
  if (!alpha) return Absence::nothing;
  if (hidden) return Absence::hidden;
  if (!seen) return Absence::unseen;
  if (*alpha == 0) return Absence::faded;
  if (!item.bounds.overlaps(area_of(view))) return Absence::outside;
  if (within_clips(item.bounds, item).empty()) return Absence::clipped;
  if (*alpha < Claims::least_alpha) return Absence::faint;
  if (!item.draws || thickness(item, view.zoom) < 1) return Absence::small;
  return reached ? Absence::faint : Absence::outside;
}

}  // namespace

CoverageCounter::CoverageCounter(const Stage& stage, const Viewport& view, std::span<const RecordId> hidden,
                                 const Claims& claims, std::span<const std::uint32_t> owners, const RecordId& camera)
    : stage_(stage),
      view_(view),
      sight_(stage, camera),
      claims_(claims),
      owners_(owners),
      hidden_(stage.items().size()),
      run_ends_(claims.strip_count()),
      counted_(claims.strip_count()),
      shares_(stage.items().size()),
      sharers_(stage.items().size() + 1) {
  for (const RecordId& id : hidden) hidden_[stage.find(id)->index] = true;
  for (const Item* item : stage.items()) {
    if (!item->visible || (item->parent != nullptr && hidden_[item->parent->index])) hidden_[item->index] = true;
  }
  for (std::uint32_t strip = 0; strip < run_ends_.size(); ++strip) {
    const std::size_t start = claims.offset(strip);
    const std::size_t count = std::min<std::size_t>(Claims::strip_width, owners.size() - start);
    std::uint64_t ends = 0;
    for (std::size_t i = 0; i + 1 < count; ++i) ends |= std::uint64_t{owners[start + i] != owners[start + i + 1]} << i;
    run_ends_[strip] = ends;
  }
}

std::vector<Coverage> CoverageCounter::each_item() {
  std::vector<Coverage> lines;
  const auto stored = [&](const Claim& claim) { return &stage_.items()[claim.owner]->stored(); };
  const auto same_object = [&](const Claim& a, const Claim& b) { return a.owner == b.owner || stored(a) == stored(b); };
  for (const auto claims : claims_.all() | std::views::chunk_by(same_object)) {
    Coverage line = count(*stored(claims.front()), claims.back().owner + 1, claims);
    if (line.drawn > 0) lines.push_back(std::move(line));
  }
  std::ranges::stable_sort(lines, std::greater{}, &Coverage::pixels);
  return lines;
}

Coverage CoverageCounter::subtree(const Item& subject) {
  Coverage line = count(subject, subject.end, claims_.of(subject.index, subject.end));
  if (line.drawn == 0) line.absence = absence(subject);
  return line;
}

Coverage CoverageCounter::count(const Item& item, std::size_t end, const ClaimRange& claims) {
  if (end == item.index + 1) {
    // Rows lie apart in memory, and waiting for each would take longer than counting it.
    for (const Claim& claim : claims)
      __builtin_prefetch(&owners_[claims_.offset(claim.strip) + std::countr_zero(claim.pixels) % 64]);
    for (const Claim& claim : claims) tally(claim.strip, claim.pixels);
  } else {
    for (const Claim& claim : claims) {
      tally(claim.strip, claim.pixels & ~counted_[claim.strip]);
      counted_[claim.strip] |= claim.pixels;
    }
    for (const Claim& claim : claims) counted_[claim.strip] = 0;
  }

  Coverage line{item.record->id};
  Shares covers;
  bool any_inner = false;
  covers.reserve(sharer_count_);
  for (const std::uint32_t owner : std::span(sharers_).first(std::exchange(sharer_count_, 0))) {
    const std::uint32_t share = std::exchange(shares_[owner], 0);
    line.drawn += share;
    if (owner >= item.index && owner < end) {
      line.pixels += share;
    } else {
      const Item& cover = *stage_.items()[owner];
      any_inner = any_inner || cover.instance != nullptr;
      covers.emplace_back(share, static_cast<std::uint32_t>(cover.stored().index));
    }
  }
  if (any_inner) covers = summed(covers);
  const auto listed = std::span(covers).first(std::min(covers.size(), most_covers));
  std::ranges::partial_sort(covers, covers.begin() + std::ssize(listed), std::greater{});
  line.covered_by.reserve(listed.size());
  for (const auto& [share, owner] : listed) line.covered_by.push_back({stage_.items()[owner]->record->id, share});
  return line;
}

/// Goes by runs of pixels with one owner.
void CoverageCounter::tally(std::uint32_t strip, std::uint64_t pixels) {
  const std::uint32_t* owners = &owners_[claims_.offset(strip)];
  std::uint64_t ends = pixels & (run_ends_[strip] | ~(pixels >> 1));
  for (std::uint64_t starts = pixels & (ends << 1 | ~(pixels << 1)); starts != 0;
       starts &= starts - 1, ends &= ends - 1) {
    const int start = std::countr_zero(starts);
    std::uint32_t& share = shares_[owners[start]];
    // Always written and sometimes kept, which is quicker than a branch that cannot be foreseen.
    sharers_[sharer_count_] = owners[start];
    sharer_count_ += share == 0 ? 1 : 0;
    share += std::countr_zero(ends) - start + 1;
  }
}

std::string_view CoverageCounter::absence(const Item& subject) const {
  Absence nearest = hidden_[subject.index] ? Absence::hidden : Absence::nothing;
  for (const Item* part : stage_.subtree(subject)) {
    const bool reached = !claims_.of(part->index, part->index + 1).empty();
    nearest = std::max(nearest, absence_of(*part, hidden_[part->index], sight_.sees(*part), reached, view_));
  }
  return absence_names.at(std::to_underlying(nearest));
}

}  // namespace troupe
