#include "core/commands/graphs/constants.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/graphs/graph.hpp"
#include "core/graphs/shapes.hpp"

namespace troupe::graphs {

using text::Expression;
using text::refuse;

namespace {

const Expression* part_of(const Expression& map, std::string_view key) {
  const auto found = std::ranges::find(map.parts, key, &Expression::key);
  return found != map.parts.end() ? &*found : nullptr;
}

bool is_tagged_struct(const Expression& map) {
  return map.parts.size() == 2 && part_of(map, "struct") != nullptr && part_of(map, "fields") != nullptr;
}

Expression as_expression(const Json& value) {
  Expression expression;
  if (const JsonArray* items = value.if_array()) {
    expression.form = Expression::Form::list;
    for (const Json& item : *items) expression.parts.push_back(as_expression(item));
  } else if (const JsonObject* members = value.if_object()) {
    expression.form = Expression::Form::map;
    for (const auto& [key, item] : *members) expression.parts.emplace_back(as_expression(item)).key = key;
  } else {
    expression.literal = canonical(value);
  }
  return expression;
}

}  // namespace

bool is_constant(const Expression& expression) {
  const bool holds = expression.form == Expression::Form::list || expression.form == Expression::Form::map;
  return expression.form == Expression::Form::literal || (holds && std::ranges::all_of(expression.parts, is_constant));
}

std::string dotted_name(const Expression& expression) {
  if (expression.form == Expression::Form::name) return expression.word;
  const std::string base = expression.form == Expression::Form::member ? dotted_name(expression.parts.front()) : "";
  return base.empty() ? base : fmt::format("{}.{}", base, expression.word);
}

std::string unknown_text(std::string_view word, std::string_view what, std::vector<std::string_view> known) {
  constexpr std::size_t most_listed = 16;
  constexpr std::size_t most_near = 4;
  const std::string start = fmt::format("{} is not {}.", in_quotes(word), what);
  if (known.empty()) return start + " There is none.";
  if (known.size() <= most_listed) return fmt::format("{} {}", start, printable(suggestion(word, known), 600));
  // Those that share a word with it, as "play_sound" does with "sound", and then those that are spelt most like it.
  const std::string given = lowered(word.substr(0, 64));
  std::vector<std::string> near{in_quotes(nearest(word, known))};
  for (const std::string_view other : known) {
    const std::string lower = lowered(other);
    const bool shares = std::min(given.size(), lower.size()) >= 3 && (lower.contains(given) || given.contains(lower));
    if (shares && near.size() < most_near && !std::ranges::contains(near, in_quotes(other)))
      near.push_back(in_quotes(other));
  }
  return fmt::format("{} Did you mean {}?", start, fmt::join(near, " or "));
}

std::unexpected<Error> unknown_node_kind(const NodeTable& table, std::string_view name) {
  std::vector<std::string_view> all;
  std::vector<std::string_view> meant;
  for (const NodeKind* kind : table.all()) {
    all.push_back(kind->name);
    if (fmt::format(" {} ", kind->keywords).contains(fmt::format(" {} ", name.substr(0, 64))))
      meant.push_back(kind->name);
  }
  if (meant.empty() || meant.size() > 4) return fail("{}", unknown_text(name, "a node kind", all));
  return fail("{} is not a node kind. Did you mean \"{}\"?", in_quotes(name), fmt::join(meant, "\" or \""));
}

const Record* Constants::find(const Type& type, std::string_view name, std::size_t line) {
  const RecordId aliased = step_.id_of(name);
  const std::vector<const Record*> found = directory_.find(type, aliased.text());
  if (found.size() <= 1) return found.empty() ? nullptr : found.front();
  std::vector<std::string> ways;
  for (const Record* record : found | std::views::take(4)) ways.push_back(in_quotes(directory_.name_of(type, *record)));
  refuse(line, "{} records are called {}. Write {}.", found.size(), in_quotes(name), fmt::join(ways, " or "));
}

const Record& Constants::record(const Type& type, std::string_view name, std::size_t line) {
  if (const Record* found = find(type, name, line)) return *found;
  if (name.starts_with('$') && step_.id_of(name).text() == name)
    refuse(line, "No earlier step has {} as its \"as\".", in_quotes(name));
  refuse(line, "{}", unknown_text(name, a_type(step_.model(), type) + " of this project", directory_.names(type)));
}

Json Constants::fields(const Expression& map, const Record& structure) {
  const Node node{
      .inputs = std::ranges::to<std::vector>(
          parts_of(structure, "field") | std::views::transform([](const Record* field) { return port_of(*field); }))};
  step_.draft().count_reads(node.inputs.size());
  JsonObject stored;
  for (const Expression& item : map.parts) {
    const auto field = node.input(step_.id_of(item.key).text());
    if (const Record* former = step_.model().find(RecordId(item.key)); former != nullptr && !former->live()) continue;
    if (!field) {
      std::vector<std::string_view> known;
      for (const Port& port : node.inputs) known.emplace_back(port.name);
      refuse(item.line, "{}", unknown_text(item.key, "a field of " + in_quotes(structure.title()), known));
    }
    stored[node.inputs[*field].key] = read(item, node.inputs[*field]);
  }
  return stored;
}

Json Constants::tagged(const Expression& map) {
  const std::string_view tag = map.parts.empty() ? std::string_view() : map.parts.front().key;
  if (is_tagged_struct(map)) {
    const Json id = read(*part_of(map, "struct"), {"struct", types::asset("struct")});
    const Type type = types::structure(troupe::read(&id, Property<Reference>{}));
    return JsonObject{{"struct", id}, {"fields", read(*part_of(map, "fields"), {"fields", type})}};
  }
  for (const Type& type : {Type{Sort::asset}, types::object, types::color, types::list_of({})}) {
    if (map.parts.size() == 1 && tag == type_text(step_.model(), type))
      return JsonObject{{tag, read(map.parts.front(), {std::string(tag), type})}};
  }
  refuse(map.line, R"(Nothing here says which struct this is. Write {{struct: "Name", fields: {{…}}}}.)");
}

Json Constants::from_text(const std::string& words, const Port& port, std::size_t line) {
  if (port.type.is(Sort::object) || port.type.is(Sort::asset)) {
    // An object inside an instance is INSTANCE.PATH.
    const Record* outer = step_.model().find_live(RecordId(words.substr(0, words.find('.'))));
    if (port.type.is(Sort::object) && outer != nullptr && outer->is("instance")) return Json(words);
    return Json(record(port.type, words, line).id.text());
  }
  if (const auto color = port.type.is(Sort::color) ? Color::parse(words) : std::nullopt) return Json(color->text());
  if (!port.choices.empty() && !std::ranges::contains(port.choices, words)) {
    refuse(line, "{}",
           unknown_text(words, "a choice of " + in_quotes(port.word()), {port.choices.begin(), port.choices.end()}));
  }
  return Json(words);
}

Result<Json> Constants::read(const Json& given, const Port& port) {
  try {
    return read(as_expression(given), port);
  } catch (const text::Mistake& mistake) {
    return fail("{}", mistake.message);
  }
}

Json Constants::read(const Expression& expression, const Port& port) {
  const Type& type = port.type;
  const Record* structure = type.list ? nullptr : step_.model().find_live(type.structure);
  Json stored = expression.literal;
  if (const std::string name = dotted_name(expression); !name.empty()) {
    stored = from_text(name, port, expression.line);
  } else if (stored.is_string()) {
    stored = from_text(std::string(stored.get_string()), port, expression.line);
  } else if (expression.form == Expression::Form::list) {
    const Port element{.key = port.word(), .type = type.list ? type.element() : Type()};
    JsonArray& items = stored.emplace_array();
    for (const Expression& item : expression.parts) items.push_back(read(item, element));
  } else if (expression.form == Expression::Form::map) {
    if (structure != nullptr)
      return fields(is_tagged_struct(expression) ? *part_of(expression, "fields") : expression, *structure);
    if (type.is(Sort::structure) && expression.parts.empty()) return JsonObject();
    stored = tagged(expression);
    if (!type.is(Sort::any) && expression.parts.size() == 1) return read(expression.parts.front(), port);
  } else if (expression.form != Expression::Form::literal) {
    refuse(expression.line, "{} must be a constant, since it is needed before the game runs.", in_quotes(port.word()));
  } else if (stored.is_null()) {
    return stored;
  } else if (type.is(Sort::text)) {
    stored = from_text(to_text(stored), port, expression.line);
  } else if (type.is(Sort::vector) && stored.is_number()) {
    stored = JsonArray{stored, stored};
  }
  if (accepts(port, stored)) return stored;
  refuse(expression.line, "{} takes {}{}, not {}.", in_quotes(port.word()), a_type(step_.model(), type),
         type.is(Sort::color)  ? R"( such as "#ff8800")"
         : type.is(Sort::flag) ? " (true or false)"
                               : "",
         shown(stored));
}

}  // namespace troupe::graphs
