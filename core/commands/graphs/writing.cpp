#include "core/commands/graphs/writing.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/commands/graphs/constants.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/storable.hpp"
#include "core/graphs/layout.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

using text::Expression;
using text::refuse;
using text::Statement;
using Form = Statement::Form;

/// Each of variables, ports, fields, states and transitions.
constexpr std::size_t most_parts = 2000;

/// The parts that a record had, to be taken up again by the lines that mean them.
class Parts {
 public:
  Parts(Step& step, const Record& holder) : step_(step), holder_(holder) {}

  void offer(std::string key, const Record& part) { had_.emplace(std::move(key), &part); }

  /// Null in `values` leaves a key out.
  const Record& take(const std::string& key, std::string_view kind, const JsonObject& values, std::size_t line) {
    if (taken_.size() >= most_parts) refuse(line, "There can be at most {} of these.", most_parts);
    const auto [same, end] = had_.equal_range(key);
    const Record& part = same != end ? *had_.extract(same).mapped() : *add_record(step_, &holder_, kind, {});
    std::vector<Draft::Key> keys;
    for (const auto& [name, value] : values) {
      const Field* field = part.kind->field(name);
      const bool usual = value.is_null() || (field != nullptr && value == field->initial);
      keys.emplace_back(name, usual ? std::nullopt : std::optional(value));
    }
    step_.draft().set(part, std::move(keys));
    return *taken_.emplace_back(&part);
  }

  void finish() {
    delete_records(step_, std::ranges::to<Records>(had_ | std::views::values));
    put_in_order(step_, taken_);
  }

 private:
  Step& step_;
  const Record& holder_;
  std::multimap<std::string, const Record*> had_;
  Records taken_;
};

std::string declaration_key(std::string_view kind, std::string_view side, std::string_view name) {
  return fmt::format("{} {} {}", kind, kind == "port" ? side : "", name);
}

Type evident_type(const Statement& declaration) {
  if (!declaration.value)
    refuse(declaration.line, "{0} needs a type or a value, as in `{1} {2}: number`.", in_quotes(declaration.label),
           declaration.word, text::as_word(printable(declaration.label, 40)));
  const Expression& value = *declaration.value;
  const auto is_number = [](const Expression& item) { return item.literal.is_number(); };
  if (value.form == Expression::Form::list)
    return value.parts.size() == 2 && std::ranges::all_of(value.parts, is_number) ? types::vector : types::list_of({});
  if (value.literal.is_bool()) return types::flag;
  return is_number(value) ? types::number : value.literal.is_string() ? types::text : types::any;
}

Type declared_type(Constants& constants, const Statement& declaration, bool port) {
  if (!declaration.type) return port && !declaration.value ? types::flow : evident_type(declaration);
  const Expression& name = *declaration.type;
  const std::string_view word = name.word == "colour" ? std::string_view("color") : name.word;
  const std::span<const Text> plain = port ? std::span<const Text>(props::port_types) : props::value_types;
  Type type;
  if (!name.quoted && std::ranges::contains(plain, word)) {
    type = type_named(word);
  } else if (const Record* structure = constants.find(types::asset("struct"), name.word, name.line)) {
    type = types::structure(structure->id);
  } else {
    std::vector<std::string_view> known = constants.directory().names(types::asset("struct"));
    known.append_range(plain);
    refuse(name.line, "{} is not a type. {}", in_quotes(name.word), printable(suggestion(name.word, known), 600));
  }
  type.list = declaration.list && type.sort != Sort::flow;
  return type;
}

class Writer {
 public:
  Writer(Step& step, const Record& record, std::span<const Statement> statements)
      : step_(step), record_(record), statements_(statements) {}

  Result<> write() {
    for (const Statement& statement : statements_) guarded([&] { check_place(statement, record_); });
    if (mistakes_.empty() && !record_.is("state")) {
      write_headings();
      write_declarations();
    }
    if (mistakes_.empty() && record_.is("machine")) TROUPE_TRY(write_machine());
    if (mistakes_.empty() && (record_.is("graph") || record_.is("state") || is_effect(record_))) {
      Constants constants(step_, record_);
      TROUPE_TRY(write_nodes(step_, constants, record_, statements_, mistakes_));
    }
    if (mistakes_.empty()) return {};
    std::ranges::stable_sort(mistakes_, {}, &text::Mistake::line);
    return fail("{}", fmt::join(mistakes_ | std::views::transform(&text::Mistake::text), " "));
  }

 private:
  void guarded(const std::function<void()>& work) {
    try {
      if (mistakes_.size() < most_faults) work();
    } catch (const text::Mistake& mistake) {
      mistakes_.push_back(mistake);
    }
  }

  auto all(Form form) const {
    return statements_ | std::views::filter([form](const Statement& statement) { return statement.form == form; });
  }

  /// The kinds of record whose text may have this line at its top.
  static std::string_view holders_of(const Statement& statement) {
    if (statement.form == Form::state || statement.form == Form::transition) return "machine";
    if (statement.form != Form::declaration && statement.form != Form::heading) return "graph or state";
    const std::map<std::string_view, std::string_view> by_word{{"var", "graph, machine or variables"},
                                                               {"exposed", "graph or machine"},
                                                               {"saved", "variables"},
                                                               {"input", "graph"},
                                                               {"output", "graph"},
                                                               {"field", "struct"},
                                                               {"note", "graph, machine or state"},
                                                               {"about", "graph, machine, struct or variables"},
                                                               {"scope", "machine or variables"},
                                                               {"start", "machine"}};
    return by_word.at(statement.word);
  }

  static void check_place(const Statement& statement, const Record& holder) {
    const std::string_view holders = holders_of(statement);
    if (holders.contains(holder.kind_name())) return;
    if (is_effect(holder) && holders.starts_with("graph") && holders != "graph") return;
    refuse(statement.line, "This line belongs in a {}{}, not in a {}{}.", holders,
           holders.ends_with('s') ? " asset" : "", holder.kind_name(), holder.is("variables") ? " asset" : "");
  }

  void write_headings() {
    JsonObject values{{props::about.key, nullptr}};
    if (record_.is("machine") || record_.is("variables")) values[props::machine_scope.key] = nullptr;
    for (const Statement& heading : all(Form::heading)) {
      if (heading.word == "scope" && !std::ranges::contains(props::scopes, heading.label))
        mistakes_.push_back({heading.line, unknown_word(heading.label, "a scope", props::scopes).error().message});
      if (heading.word == "about" || heading.word == "scope") values[heading.word] = heading.label;
      if (!mistakes_.empty()) return;
    }
    if (const Result<> written = step_.assign(record_, values); !written)
      mistakes_.push_back({1, written.error().message});
  }

  void write_declarations() {
    Parts parts(step_, record_);
    for (const Record* part : record_.children) {
      if (part->is("variable") || part->is("port") || part->is("field"))
        parts.offer(declaration_key(part->kind_name(), part->get(props::port_side), part->title()), *part);
    }
    Constants constants(step_, record_);
    for (const Statement& declaration : all(Form::declaration))
      guarded([&] { declare(parts, constants, declaration); });
    parts.finish();
  }

  void declare(Parts& parts, Constants& constants, const Statement& declaration) {
    const std::string& word = declaration.word;
    const bool port = word == "input" || word == "output";
    const std::string_view kind = port ? "port" : word == "field" ? "field" : "variable";
    const Type type = declared_type(constants, declaration, port);
    if (declaration.value && !is_constant(*declaration.value) && !type.is(Sort::asset))
      refuse(declaration.line, "{} must start with a constant. Set it in `on start:`.", in_quotes(declaration.label));
    JsonObject values{
        {props::name.key, declaration.label},
        {props::value_type.key, type_text(step_.model(), {type.sort, false, type.kind})},
        {props::struct_type.key, type.structure ? Json(type.structure.text()) : Json()},
        {props::is_list.key, type.list},
        {props::about.key, declaration.text},
        {value_key, declaration.value ? constants.read(*declaration.value, {declaration.label, type}) : Json()}};
    if (const Result<> checked = check_storable(value_key, values[value_key]); !checked)
      refuse(declaration.line, "{}", checked.error().message);
    if (port) values[props::port_side.key] = word;
    if (kind == "variable") values[record_.is("variables") ? props::saved.key : props::exposed.key] = word != "var";
    parts.take(declaration_key(kind, word, declaration.label), kind, values, declaration.line);
  }

  Result<> write_machine() {
    Parts parts(step_, record_);
    std::unordered_set<const Record*> placed;
    for (const Record* state : parts_of(record_, "state"))
      parts.offer(std::string(state->title()), *state), placed.insert(state);
    Records states;
    for (const Statement& state : all(Form::state)) {
      guarded(
          [&] { states.push_back(&parts.take(state.label, "state", {{props::name.key, state.label}}, state.line)); });
      for (const Statement& inner : state.body) {
        if (mistakes_.empty()) guarded([&] { check_place(inner, *states.back()); });
      }
    }
    parts.finish();
    if (!mistakes_.empty()) return {};
    Constants constants(step_, record_);
    write_transitions(constants);
    place_states(placed);
    auto state = states.begin();
    for (const Statement& text : all(Form::state))
      TROUPE_TRY(write_nodes(step_, constants, **state++, text.body, mistakes_));
    std::vector<Statement> notes;
    for (const Statement& heading : all(Form::heading)) notes.push_back(heading);
    return write_nodes(step_, constants, record_, notes, mistakes_);
  }

  void place_states(const std::unordered_set<const Record*>& placed) {
    const Machine machine = read_machine(step_.model(), record_);
    const std::vector<Vec2> positions = tidy_positions(machine);
    Box kept;
    for (const Record* state : machine.states) {
      if (placed.contains(state)) kept.add(state->get(props::graph_position));
    }
    // Among states that have their places, new ones stand in a row below.
    Vec2 next{kept.min.x, kept.max.y + 3 * state_size.y + layout_grid / 2};
    for (const auto& [state, position] : std::views::zip(machine.states, positions)) {
      if (placed.contains(state)) continue;
      move_to(step_, *state, kept.empty() ? position : next);
      next.x += 2 * state_size.x;
    }
  }

  const Record& state_named(Constants& constants, const std::string& name, std::size_t line) const {
    const Record* state = constants.find(types::asset("state"), name, line);
    if (state != nullptr && state->parent == &record_) return *state;
    std::vector<std::string_view> known;
    for (const Record* other : parts_of(record_, "state")) known.push_back(other->title());
    refuse(line, "{}", unknown_text(name, "a state of this machine", known));
  }

  static void read_test(Constants& constants, const Expression& test, JsonObject& values) {
    const bool operation = test.form == Expression::Form::operation;
    const bool compares = operation && std::ranges::contains(props::tests, test.word);
    const bool denied = operation && test.word == "not";
    const std::string name = dotted_name(compares || denied ? test.parts.front() : test);
    if (name.empty() || (compares && !is_constant(test.parts.back()))) {
      refuse(test.line,
             "`when` takes a variable, alone or compared with a constant. For anything else, use go_to_state in the "
             "state.");
    }
    const Record& variable = constants.record(types::asset("variable"), name, test.line);
    const Type type = type_of(variable);
    values[props::when_variable.key] = variable.id.text();
    if (compares) {
      values[props::when_test.key] = test.word;
      values[value_key] = constants.read(test.parts.back(), {name, type});
      if (const Result<> checked = check_storable(value_key, values[value_key]); !checked)
        refuse(test.line, "{}", checked.error().message);
    } else if (denied == type.is(Sort::flag)) {
      // With no `value`, a flag is compared with true, and any other type with its zero.
      values[props::when_test.key] = "!=";
    }
  }

  void write_transitions(Constants& constants) {
    const auto key_of = [](const RecordId& from, const RecordId& to) { return fmt::format("{} {}", from, to); };
    Parts parts(step_, record_);
    for (const Record* had : parts_of(record_, "transition"))
      parts.offer(key_of(had->get(props::from_state), had->get(props::to_state)), *had);
    for (const Statement& line : all(Form::transition)) {
      guarded([&] {
        const RecordId from = line.word.empty() ? RecordId() : state_named(constants, line.word, line.line).id;
        const RecordId& to = state_named(constants, line.label, line.line).id;
        if (!props::after_seconds.range.contains(line.after))
          refuse(line.line, "`after` takes at most {} seconds.", props::after_seconds.range.max);
        JsonObject values{{props::from_state.key, from ? Json(from.text()) : Json()},
                          {props::to_state.key, to.text()},
                          {props::on_message.key, line.text},
                          {props::after_seconds.key, line.after},
                          {props::when_variable.key, nullptr},
                          {props::when_test.key, nullptr},
                          {value_key, nullptr}};
        if (line.value) read_test(constants, *line.value, values);
        parts.take(key_of(from, to), "transition", values, line.line);
      });
    }
    parts.finish();
    std::optional<Json> start;
    for (const Statement& heading : all(Form::heading)) {
      if (heading.word == "start")
        guarded([&] { start = Json(state_named(constants, heading.label, heading.line).id.text()); });
    }
    if (start || read_machine(step_.model(), record_).start != 0)
      step_.draft().set(record_, props::start_state.key, start);
  }

  Step& step_;
  const Record& record_;
  std::span<const Statement> statements_;
  std::vector<text::Mistake> mistakes_;
};

}  // namespace

Result<> write(Step& step, const Record& record, std::span<const Statement> statements) {
  return Writer(step, record, statements).write();
}

}  // namespace troupe::graphs
