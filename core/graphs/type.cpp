#include "core/graphs/type.hpp"

#include "core/base/text.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

/// In the order of Sort.
constexpr std::array<std::string_view, 11> sort_names{"any",    "flag",  "number", "vector", "text", "color",
                                                      "object", "asset", "struct", "list",   "flow"};

bool kind_fits(std::string_view from, std::string_view to) {
  if (from.empty() || to.empty() || from == to) return true;
  const Kind* kind = find_kind(from);
  return kind != nullptr && kind->stands_for == to;
}

}  // namespace

Type type_named(std::string_view name) {
  if (const auto asset = std::ranges::find(props::asset_types, name); asset != props::asset_types.end())
    return types::asset(*asset);
  if (!std::ranges::contains(props::port_types, name)) return {};
  return {static_cast<Sort>(std::ranges::find(sort_names, name) - sort_names.begin())};
}

Type type_of(const Record& declared) {
  Type type = type_named(declared.get(declared.is("port") ? props::port_type : props::value_type));
  if (type.sort == Sort::structure) type.structure = declared.get(props::struct_type);
  type.list = type.sort != Sort::flow && declared.get(props::is_list);
  return type;
}

Type type_of(const Field& field) {
  switch (field.type) {
    case ValueType::flag:
      return {Sort::flag};
    case ValueType::number:
      return {Sort::number};
    case ValueType::vector:
      return {Sort::vector};
    case ValueType::color:
      return {Sort::color};
    case ValueType::text:
    case ValueType::choice:
    case ValueType::file:
      return {Sort::text};
    case ValueType::reference: {
      const Kind* target = find_kind(field.target);
      return target == nullptr || target->family == Family::object ? Type{Sort::object} : types::asset(field.target);
    }
    case ValueType::points:
      return {Sort::vector, true};
    case ValueType::data:
      break;
  }
  return {};
}

std::string type_text(const Model& model, const Type& type) {
  std::string text(type.kind.empty() ? sort_names[std::to_underlying(type.sort)] : type.kind);
  if (const Record* structure = model.find(type.structure)) text = printable(structure->title(), 60);
  if (!type.list) return text;
  return type.sort == Sort::any ? "list" : "list of " + text;
}

std::string a_type(const Model& model, const Type& type) {
  if (type.is(Sort::any)) return "any value";
  if (type.is(Sort::text)) return "text";
  const std::string text = type.is(Sort::color) ? "colour" : type_text(model, type);
  return (text.find_first_of("aeiouAEIOU") == 0 ? "an " : "a ") + text;
}

bool fits(const Type& from, const Type& to) {
  if (from.sort == Sort::flow || to.sort == Sort::flow) return from.sort == to.sort;
  if (from.is(Sort::any) || to.is(Sort::any) || to.is(Sort::text) || to.is(Sort::flag)) return true;
  if (from.list || to.list) return from.list == to.list && fits(from.element(), to.element());
  if (from.sort != to.sort)
    return (from.sort == Sort::flag && to.sort == Sort::number) ||
           (from.sort == Sort::number && to.sort == Sort::vector);
  return kind_fits(from.kind, to.kind) && (!from.structure || !to.structure || from.structure == to.structure);
}

std::vector<const Record*> parts_of(const Record& holder, std::string_view kind) {
  std::vector<const Record*> parts;
  for (const Record* child : holder.children) {
    if (child->is(kind)) parts.push_back(child);
  }
  return parts;
}

}  // namespace troupe::graphs
