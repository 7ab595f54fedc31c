#include "core/commands/placement.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/order.hpp"

namespace troupe {
namespace {

Result<> check_depth(const Record* parent, std::size_t height) {
  std::size_t depth = height;
  for (; parent != nullptr && depth <= limits::tree_depth; parent = parent->parent) ++depth;
  if (depth > limits::tree_depth) return fail("The tree would be deeper than the limit of {}.", limits::tree_depth);
  return {};
}

/// Gives `first`, and the siblings after it that share its order, later orders of their own.
void untie(Draft& draft, const Siblings& siblings, const Record& first) {
  std::string order = first.place.order;
  std::vector<const Record*> tied;
  auto next = siblings.find(&first);
  for (; next != siblings.end() && (*next)->place.order == order; ++next) tied.push_back(*next);
  const std::string high = next != siblings.end() ? (*next)->place.order : "";
  for (const Record* record : tied) {
    Place place = record->repaired_place();
    place.order = order = order_between(order, high);
    draft.set(*record, "place", place.json());
  }
}

/// `kinds` is as in "graph or state".
bool is_among(std::string_view kind, std::string_view kinds) {
  return std::ranges::any_of(kinds | std::views::split(std::string_view(" or ")),
                             [&](const auto& one) { return std::string_view(one) == kind; });
}

}  // namespace

bool belongs_under(const Kind& kind, const Record* parent) {
  if (kind.family == Family::object) return parent != nullptr && parent->holds_objects();
  if (kind.family == Family::part) return parent != nullptr && is_among(parent->kind_name(), kind.part_of);
  return parent == nullptr ||
         (parent->is(Family::folder) && kind.family != Family::settings && kind.family != Family::comment);
}

Result<> check_parent(const Kind* kind, const Record* parent) {
  TROUPE_TRY(check_depth(parent, 1));
  if (kind == nullptr || (parent != nullptr && parent->kind == nullptr)) return {};
  const auto refuse = [&](std::string_view wanted) -> Result<> {
    if (parent == nullptr) return fail("A {} needs a \"parent\": {}.", kind->name, wanted);
    return fail("\"parent\" must be {}, but {} is a {}.", wanted, in_quotes(parent->title()), parent->kind->name);
  };
  if (belongs_under(*kind, parent)) return {};
  if (kind->family == Family::part) return refuse(fmt::format("a {}", kind->part_of));
  if (kind->family == Family::object) return refuse("a scene, a prefab or an object");
  if (kind->family == Family::settings || kind->family == Family::comment) {
    return fail("A {} stands at the top level, so \"parent\" must be left out.", kind->name);
  }
  return fail("A {} stands at the top level or in a folder, so \"parent\" must be a folder or left out.", kind->name);
}

Result<> check_move(const Record& record, const Record* parent) {
  if (parent == record.parent) return {};
  if (parent != nullptr && parent->within(record)) {
    return fail("{} cannot go inside itself or its own children.", in_quotes(record.title()));
  }
  TROUPE_TRY(check_parent(record.kind, parent));
  std::size_t height = 0;
  walk(record, [&](const Record&, std::size_t depth) {
    height = std::max(height, depth + 1);
    return true;
  });
  return check_depth(parent, height);
}

const Siblings& children_of(const Model& model, const Record* parent) {
  return parent != nullptr ? parent->children : model.top_level();
}

Place place_before(Draft& draft, const Record* parent, const Record* before) {
  const Siblings& siblings = children_of(draft.model(), parent);
  const auto at = before != nullptr ? siblings.find(before) : siblings.end();
  const std::string low = at != siblings.begin() ? (*std::prev(at))->place.order : "";
  if (before != nullptr && before->place.order == low) untie(draft, siblings, *before);
  const Record* home = parent != nullptr ? parent->home() : nullptr;
  return {parent != nullptr ? parent->id : RecordId(), order_between(low, before != nullptr ? before->place.order : ""),
          home != nullptr ? home->id : RecordId()};
}

const Record* next_sibling(const Model& model, const Record& record) {
  const Siblings& siblings = children_of(model, record.parent);
  const auto next = siblings.upper_bound(&record);
  return next != siblings.end() ? *next : nullptr;
}

FreeNames::FreeNames(const Siblings& taken) {
  for (const Record* record : taken) taken_.emplace(record->get(props::name));
}

std::string FreeNames::take(std::string_view name) {
  std::string candidate(name);
  std::string stem = candidate;
  const std::size_t space = stem.find_last_not_of("0123456789");
  if (space != std::string::npos && space + 1 < stem.size() && stem[space] == ' ') stem.resize(space);
  std::size_t& number = last_number_.try_emplace(stem, 1).first->second;
  while (!taken_.insert(candidate).second) candidate = fmt::format("{} {}", stem, ++number);
  return candidate;
}

}  // namespace troupe
