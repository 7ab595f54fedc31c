#include "core/base/text.hpp"
#include "core/commands/graphs/sketcher.hpp"
#include "core/document/storable.hpp"
#include "core/graphs/text/printing.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

using text::refuse;

/// Labels that are used above their lines make one node wait for the next.
constexpr std::size_t most_waiting = 3 * text::most_depth;
/// A constant that `let` names is copied to each of its uses.
constexpr std::size_t most_constant_bytes = 8 * text::most_bytes;
/// Parts of expressions that are looked through for rings, in one text.
constexpr std::size_t most_searched = 1'000'000;

/// The input for the argument at `place`, or with that key.
std::optional<std::uint32_t> input_for(const Node& node, std::string_view key, std::size_t place) {
  if (!key.empty())
    return node.input(key).and_then(
        [&](std::uint32_t at) { return node.inputs[at].is_flow() ? std::nullopt : std::optional(at); });
  for (std::uint32_t at = 0; at < node.inputs.size(); ++at) {
    if (!node.inputs[at].is_flow() && place-- == 0) return at;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string_view> Sketcher::words_of(const std::vector<Port>& ports, bool flow) {
  std::vector<std::string_view> words;
  for (const Port& port : ports) {
    if (port.is_flow() == flow) words.emplace_back(port.word());
  }
  return words;
}

bool Sketcher::is_self(const Expression& expression) {
  return expression.form == Expression::Form::name && expression.word == "self" && !expression.quoted;
}

Sketcher::Given Sketcher::literal(std::string_view key, Json value, std::size_t line) {
  return {key, &literals_.emplace_back(Expression{.line = line, .literal = std::move(value)})};
}

const NodeKind& Sketcher::kind_named(std::string_view name, std::size_t line) const {
  if (const NodeKind* kind = table_.find(name)) return *kind;
  if (!constants_.directory().find(types::asset("graph"), name).empty())
    refuse(line, "{0} is a graph. Write `nested({0}, …)`.", in_quotes(name));
  if (!constants_.directory().find(types::asset("struct"), name).empty())
    refuse(line, "{0} is a struct. Write `make_struct({0}, …)`.", in_quotes(name));
  refuse(line, "{}", unknown_node_kind(table_, name).error().message);
}

std::string Sketcher::other_spelling(std::string_view name) const {
  if (text::is_property_key(name)) return fmt::format("For the property, write `self.{}`.", name);
  for (const Record* port : parts_of(graph_, "port")) {
    if (port->title() == name && port->get(props::port_side) == "input")
      return fmt::format("For the input, write `inputs().{}`.", text::as_key(printable(name, 40)));
  }
  constexpr auto foreign = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"True", "true"}, {"False", "false"}, {"None", "none"}, {"nil", "none"}, {"this", "self"}, {"dt", "delta()"}});
  for (const auto& [theirs, ours] : foreign) {
    if (name == theirs) return fmt::format("Write `{}`.", ours);
  }
  return {};
}

const NodeKind& Sketcher::operator_kind(std::string_view symbol, std::size_t operands, std::size_t line) const {
  for (const NodeKind* kind : table_.all()) {
    if (kind->symbol == symbol && kind->inputs.size() == operands) return *kind;
  }
  refuse(line, "This sort of graph has no operator {}.", in_quotes(symbol));
}

std::uint32_t Sketcher::call(const NodeKind& kind, const Expression& call, Label* label) {
  std::vector<Given> given;
  given.reserve(call.parts.size());
  for (const Expression& argument : call.parts) given.push_back({argument.key, &argument});
  return add_node(kind, given, call.line, label);
}

std::uint32_t Sketcher::add_node(const NodeKind& kind, std::span<const Given> given, std::size_t line, Label* label) {
  if (sketch_.nodes.size() >= most_nodes) refuse(line, "One text can have at most {} nodes.", most_nodes);
  if (weight_ > heaviest_graph / 2) refuse(line, "The nodes have too many ports in all. Split the graph.");
  const auto index = static_cast<std::uint32_t>(sketch_.nodes.size());
  Node& node = sketch_.nodes.emplace_back(shaped_node(model_, kind, &graph_, {}));
  JsonObject& values = sketch_.values.emplace_back();
  // The settings come first, since they decide what other ports there are.
  for (std::size_t place = 0; place < given.size() && kind.shape != nullptr; ++place) {
    const auto input = input_for(node, given[place].key, place);
    const Port* port = input ? &node.inputs[*input] : nullptr;
    const bool fixed = given[place].expression != nullptr && is_constant(*given[place].expression);
    if (port != nullptr && (port->setting || (port->names == Names::property && fixed)))
      feed({index, *input}, given[place], line);
  }
  if (!values.empty()) node = shaped_node(model_, kind, &graph_, values);
  weight_ += weight_of(model_, node, &graph_, values) + given.size() * node.inputs.size() / 64;
  const bool acts = label != nullptr && !node.pure();
  if (acts) label->operand = Operand{.node = index};

  std::vector<std::optional<Type>> types(node.inputs.size());
  std::vector<bool> stated(node.inputs.size());
  for (std::size_t place = 0; place < given.size(); ++place) {
    const auto input = input_for(node, given[place].key, place);
    if (!input && given[place].key.empty())
      refuse(line, "{} takes {}.", in_quotes(kind.name), counted(words_of(node.inputs, false).size(), "argument"));
    if (!input)
      refuse(line, "{}",
             unknown_text(given[place].key, "an input of " + in_quotes(kind.name), words_of(node.inputs, false)));
    if (stated[*input]) refuse(line, "{} is given twice.", in_quotes(node.inputs[*input].word()));
    stated[*input] = true;
    if (acts && depth_ > 0 && given[place].expression != nullptr && reads_unfinished(*given[place].expression)) {
      postponed_.push_back({{index, *input}, given[place], top_});
      types[*input] = Type();
    } else {
      types[*input] = feed({index, *input}, given[place], line);
    }
  }
  for (std::uint32_t input = 0; input < node.inputs.size(); ++input) {
    const Port& port = node.inputs[input];
    if (port.required && !stated[input]) refuse(line, "{} needs its {}.", in_quotes(kind.name), in_quotes(port.word()));
    if (port.generic && !types[input]) types[input] = type_given(port, port.initial);
  }
  infer_outputs(node, types);
  const Record* nested = kind.name == known::nested ? model_.find(RecordId(text_at(values, "value/graph"))) : nullptr;
  if (nested != nullptr && nested->is("machine"))
    refuse(line, "A state machine cannot be nested. Run it by a behaviour of its own.");
  if (nested != nullptr && harmless_.insert(nested).second && nests_itself(model_, *nested, graph_))
    refuse(line, "{} cannot be nested here, since it would hold itself.", in_quotes(nested->title()));
  return index;
}

/// Whether it leads, through calculations alone, to a `let` that is still being read.
bool Sketcher::reads_unfinished(const Expression& expression) {
  const Statement* own = top_;
  std::unordered_set<const Label*> seen;
  std::vector<std::pair<const Expression*, const Statement*>> waiting{{&expression, own}};
  bool found = false;
  for (; !found && !waiting.empty() && searched_ < most_searched; ++searched_) {
    const auto [part, top] = waiting.back();
    waiting.pop_back();
    for (const Expression& inner : part->parts) waiting.emplace_back(&inner, top);
    searched_ += part->parts.size();
    top_ = top;
    const Label* label = is_self(*part) ? nullptr : find_label(*part);
    if (label == nullptr || label->operand || label->statement->form != Statement::Form::let) continue;
    found = label->begun;
    if (seen.insert(label).second) waiting.emplace_back(&*label->statement->value, label->top);
  }
  top_ = own;
  return found;
}

/// Whether a bare name is a record's or one of the port's choices, rather than a label or a variable to be read.
bool Sketcher::means_text(const Expression& expression, const Port& port) {
  if (dotted_name(expression).empty()) return false;
  const Expression* first = &expression;
  while (first->form == Expression::Form::member) first = &first->parts.front();
  if (find_label(*first) != nullptr || is_self(*first)) return false;
  if (port.setting) return true;
  const bool takes_names = port.type.is(Sort::asset) || !port.choices.empty() || first->word.starts_with('$');
  return takes_names && variable_named(*first) == nullptr && variable_named(expression) == nullptr;
}

std::optional<Type> Sketcher::feed(End input, const Given& given, std::size_t line) {
  const Port& port = sketch_.nodes[input.node].inputs[input.port];
  if (given.expression != nullptr) line = given.expression->line;
  Operand value = given.operand                         ? *given.operand
                  : means_text(*given.expression, port) ? Operand{given.expression}
                                                        : operand(*given.expression, port.type);
  const bool none = value.constant != nullptr && value.constant->form == Expression::Form::literal &&
                    value.constant->literal.is_null() && value.constant->word != "default";
  if (none && (port.type.is(Sort::object) || port.type.is(Sort::any)) && !port.setting)
    value = {.node = add_node(kind_named(known::nothing, line), {}, line)};
  if (value.constant != nullptr) {
    Json stored = constants_.read(*value.constant, port);
    constant_bytes_ += stored_size(stored);
    if (constant_bytes_ > most_constant_bytes)
      refuse(line, "The constants come to more than {} bytes.", most_constant_bytes);
    if (const Result<> checked = check_storable(port.word(), stored); !checked)
      refuse(line, "{}", checked.error().message);
    std::optional<Type> type = port.generic ? type_given(port, stored) : std::nullopt;
    if (!stored.is_null()) sketch_.values[input.node][std::string(value_prefix) + port.key] = std::move(stored);
    return type;
  }
  if (port.setting)
    refuse(line, "{} must be a constant, since it is needed before the game runs.", in_quotes(port.word()));
  const End source = output_of(value, line);
  const Node& from = sketch_.nodes[source.node];
  const Type& type = from.outputs[source.port].type;
  if (!fits(type, port.type)) {
    refuse(line, "{} of {} takes {}, but {} gives {}.", in_quotes(port.word()),
           in_quotes(sketch_.nodes[input.node].title), a_type(model_, port.type), in_quotes(from.title),
           a_type(model_, type));
  }
  sketch_.nodes[input.node].sources[input.port] = source;
  return type;
}

End Sketcher::output_of(const Operand& operand, std::size_t line) const {
  const Node& node = sketch_.nodes[operand.node];
  const auto output = operand.output ? operand.output : text::main_output(node);
  if (!output) refuse(line, "{} gives no value.", in_quotes(node.title));
  return {operand.node, *output};
}

Sketcher::Operand Sketcher::operand(const Expression& expression, const Type& wanted) {
  if (++depth_ > most_waiting)
    refuse(expression.line, "Too many values wait for each other. Put each `let` above its use.");
  const Operand value = evaluate(expression, wanted);
  --depth_;
  return value;
}

Sketcher::Operand Sketcher::evaluate(const Expression& expression, const Type& wanted) {
  using enum Expression::Form;
  const std::size_t line = expression.line;
  if (is_constant(expression)) return {&expression};
  if (expression.form == name) return named(expression);
  if (expression.form == Expression::Form::member) return this->member(expression);
  if (expression.form == map)
    refuse(line, "Only constants can stand in {{…}}. Write `make_struct(\"STRUCT\", FIELD: VALUE)`.");
  if (expression.form == operation)
    return {.node = this->call(operator_kind(expression.word, expression.parts.size(), line), expression)};
  if (expression.form == list && expression.parts.size() == 2 && !wanted.list)
    return {.node = this->call(kind_named(known::make_vector, line), expression)};
  if (expression.form == list) {
    std::vector given{this->literal("count", static_cast<double>(expression.parts.size()), line)};
    for (const Expression& item : expression.parts) given.push_back({"", &item});
    return {.node = add_node(kind_named(known::make_list, line), given, line)};
  }
  const std::uint32_t node = this->call(kind_named(expression.word, line), expression);
  if (!sketch_.nodes[node].pure()) {
    const auto outputs = words_of(sketch_.nodes[node].outputs, false);
    refuse(line, "{} acts, so it needs a line of its own: write `{}(…) as it`{}.", in_quotes(expression.word),
           expression.word, outputs.empty() ? "" : fmt::format(", and then `it.{}`", printable(outputs.front(), 40)));
  }
  return {.node = node};
}

const Record* Sketcher::variable_named(const Expression& expression) {
  const bool qualified = expression.form == Expression::Form::member;
  const Expression& first = qualified ? expression.parts.front() : expression;
  if (first.form != Expression::Form::name || is_self(first) || find_label(first) != nullptr) return nullptr;
  return constants_.find(types::asset("variable"), dotted_name(expression), expression.line);
}

Sketcher::Operand Sketcher::variable_value(const Record& variable, std::size_t line) {
  const std::array given{literal("variable", Json(variable.id.text()), line)};
  return {.node = add_node(kind_named(known::get_variable, line), given, line)};
}

Sketcher::Operand Sketcher::named(const Expression& name) {
  if (const Label* label = is_self(name) ? nullptr : find_label(name)) return made(*label->statement);
  if (const Record* variable = variable_named(name)) return variable_value(*variable, name.line);
  if (table_.find(name.word) != nullptr) {
    Expression& called = literals_.emplace_back(name);
    called.form = Expression::Form::call;
    return operand(called);
  }
  std::vector<std::string_view> known = constants_.directory().names(types::asset("variable"));
  for (const auto& entry : labels_) known.push_back(entry.first.first);
  if (const std::string advice = other_spelling(name.word); !advice.empty())
    refuse(name.line, "{} is not a variable. {}", in_quotes(name.word), advice);
  refuse(name.line, "{} A text needs quotes.", unknown_text(name.word, "a variable or a label", known));
}

std::vector<Sketcher::Given> Sketcher::property_arguments(const Expression& member,
                                                          const std::optional<Operand>& object) {
  if (!text::is_property_key(member.word) && !member.word.contains('/')) {
    const bool variable = !constants_.directory().find(types::asset("variable"), member.word).empty();
    if (variable) {
      refuse(member.line,
             "{0} is a variable, not a property. Write it alone, or for another object's use "
             "`get_by_name({0}, OBJECT)` or `set_by_name({0}, VALUE, OBJECT)`.",
             in_quotes(member.word));
    }
    refuse(member.line, "{}",
           unknown_text(member.word, "a property", std::ranges::to<std::vector>(text::property_keys())));
  }
  std::vector given{literal("property", Json(member.word), member.line)};
  if (object) given.push_back({.key = "object", .operand = object});
  return given;
}

Sketcher::Operand Sketcher::member(const Expression& member) {
  const std::size_t line = member.line;
  const Expression& base = member.parts.front();
  const auto property = [&](const std::optional<Operand>& object) {
    return Operand{.node = add_node(kind_named(known::get_property, line), property_arguments(member, object), line)};
  };
  if (const Record* variable = variable_named(member)) return variable_value(*variable, line);
  if (is_self(base)) return property(std::nullopt);
  const Operand whole = operand(base);
  if (whole.constant != nullptr && whole.constant->literal.is_string()) return property(whole);
  Type type = types::vector;
  if (whole.constant == nullptr) {
    const Node& node = sketch_.nodes[whole.node];
    const auto output = whole.output ? std::nullopt : node.output(member.word);
    if (output && !node.outputs[*output].is_flow()) return {.node = whole.node, .output = output};
    type = node.outputs[output_of(whole, line).port].type;
    const auto outputs = words_of(node.outputs, false);
    const bool has_parts = type.is(Sort::vector) || type.is(Sort::structure) || type.is(Sort::any) ||
                           (type.is(Sort::object) && (outputs.size() == 1 || text::is_property_key(member.word)));
    if (!whole.output && !has_parts && (outputs.size() > 1 || !node.pure()))
      refuse(line, "{}", unknown_text(member.word, "an output of " + in_quotes(node.title), outputs));
  }
  const bool axis = member.word == "x" || member.word == "y";
  if (type.is(Sort::object) || (type.is(Sort::any) && !axis)) return property(whole);
  if (!type.is(Sort::vector) && !type.is(Sort::any) && !type.is(Sort::structure))
    refuse(line, "This is {}, which has no {}.{}", a_type(model_, type), in_quotes(member.word),
           type.list || type.is(Sort::text) ? " Nodes such as `count(…)` and `contains(…)` read it." : "");
  std::vector<Given> given{{.key = type.structure ? "value" : "", .operand = whole}};
  if (type.structure) given.push_back(literal("struct", Json(type.structure.text()), line));
  const std::uint32_t split =
      add_node(kind_named(type.structure ? known::split_struct : known::split_vector, line), given, line);
  const auto part = sketch_.nodes[split].output(member.word);
  if (!part)
    refuse(
        line, "{}",
        unknown_text(member.word, "a part of " + a_type(model_, type), words_of(sketch_.nodes[split].outputs, false)));
  return {.node = split, .output = part};
}

}  // namespace troupe::graphs
