#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/commands/graphs/sketcher.hpp"
#include "core/graphs/text/printing.hpp"

namespace troupe::graphs {
namespace {

using text::refuse;
using Form = text::Statement::Form;

bool can_have_label(Form form) {
  return form == Form::event || form == Form::action || form == Form::assignment || form == Form::branch ||
         form == Form::let;
}

/// A label such as "ray2" is one that the short form made up, and no name of the node's own.
bool is_made_up(std::string_view label, const NodeKind& kind) {
  const std::string_view stem = text::label_stem(kind.name);
  return label.starts_with(stem) && label.find_first_not_of("0123456789", stem.size()) == label.npos;
}

}  // namespace

Sketch sketch_of(const Model& model, const NodeTable& table, Constants& constants, const Record& graph,
                 std::span<const text::Statement> statements, std::vector<text::Mistake>& mistakes) {
  return Sketcher(model, table, constants, graph, mistakes).read(statements);
}

Sketch Sketcher::read(std::span<const Statement> statements) && {
  for (const Statement& top : statements) guarded([&] { file_labels(top, top); });
  std::size_t noted = 0;
  for (const Statement& top : statements) {
    top_ = &top;
    const std::size_t roots = sketch_.roots.size();
    guarded([&] { top_statement(top); });
    for (; sketch_.roots.size() > roots && noted < sketch_.notes.size(); ++noted)
      sketch_.notes[noted].beside = sketch_.roots[roots];
  }
  for (; !postponed_.empty(); postponed_.pop_front()) {
    const Postponed& late = postponed_.front();
    top_ = late.top;
    guarded([&] { feed(late.input, late.given, late.given.expression->line); });
  }
  return std::move(sketch_);
}

void Sketcher::guarded(const std::function<void()>& work) {
  // Mistakes that repeat or follow from another are not told, but they count.
  if (mistakes_.size() >= most_faults || caught_ >= 8 * most_faults) return;
  const Statement* top = top_;
  try {
    work();
  } catch (const text::Mistake& mistake) {
    if (!mistake.message.empty() && (mistakes_.empty() || mistakes_.back().message != mistake.message))
      mistakes_.push_back(mistake);
    top_ = top;
    depth_ = 0;
    ++caught_;
  }
}

void Sketcher::file_labels(const Statement& statement, const Statement& top) {
  if (can_have_label(statement.form) && !statement.label.empty()) {
    const auto [entry, fresh] = labels_.try_emplace({statement.label, &top}, Label{&statement, &top});
    if (!fresh)
      refuse(statement.line, "Line {} has the label {} already.", entry->second.statement->line,
             in_quotes(statement.label));
    label_of_[&statement] = &entry->second;
  }
  for (const Statement& inner : statement.body) file_labels(inner, top);
  for (const Statement& arm : statement.arms) file_labels(arm, top);
}

Sketcher::Label* Sketcher::find_label(const Expression& name) {
  if (name.form != Expression::Form::name) return nullptr;
  if (const auto own = labels_.find({name.word, top_}); own != labels_.end()) return &own->second;
  const auto first = labels_.lower_bound({name.word, nullptr});
  if (first == labels_.end() || first->first.first != name.word) return nullptr;
  if (const auto second = std::next(first); second != labels_.end() && second->first.first == name.word) {
    refuse(name.line, "Lines {} and {} both have the label {}. Give one another name.", first->second.statement->line,
           second->second.statement->line, in_quotes(name.word));
  }
  return &first->second;
}

Sketcher::Operand Sketcher::made(const Statement& statement) {
  const auto found = label_of_.find(&statement);
  if (found == label_of_.end()) return make(statement, nullptr);
  Label& label = *found->second;
  if (label.failed) throw text::Mistake{};
  if (label.operand) return *label.operand;
  if (std::exchange(label.begun, true))
    refuse(statement.line, "{} would need its own result.", in_quotes(statement.label));
  const Statement* top = std::exchange(top_, label.top);
  const std::size_t nodes = sketch_.nodes.size();
  try {
    label.operand = make(statement, &label);
  } catch (const text::Mistake&) {
    label.failed = true;
    throw;
  }
  top_ = top;
  const Operand& operand = *label.operand;
  // `let a = b` and `let a = b.x` name a value, and no node.
  const bool names_node = operand.constant == nullptr && operand.node >= nodes && !operand.output;
  if (names_node && !is_made_up(statement.label, *sketch_.nodes[operand.node].kind))
    sketch_.values[operand.node].emplace(props::name.key, statement.label);
  return operand;
}

Sketcher::Operand Sketcher::make(const Statement& statement, Label* label) {
  const Expression& value = *statement.value;
  if (statement.form == Form::let) return operand(value);
  if (statement.form == Form::assignment) return {.node = assignment(statement, label)};
  if (statement.form == Form::branch)
    return {.node =
                add_node(kind_named(known::branch, statement.line), {{{"condition", &value}}}, statement.line, label)};
  if (statement.form == Form::event) {
    const NodeKind* kind = table_.find("on_" + value.word);
    if (kind == nullptr) kind = table_.find(value.word);
    for (const Expression& argument : value.parts) {
      const bool unknown = kind != nullptr && argument.form == Expression::Form::name &&
                           std::ranges::contains(kind->outputs, argument.word, &Port::key) &&
                           find_label(argument) == nullptr && variable_named(argument) == nullptr;
      if (unknown)
        refuse(value.line, "An event's values come by its label: write `on {} as it:`, and then `it.{}`.", value.word,
               argument.word);
    }
    if (kind != nullptr) return {.node = call(*kind, value, label)};
    std::vector<std::string_view> events;
    for (const NodeKind* other : table_.all()) {
      if (other->name.starts_with("on_")) events.push_back(text::label_stem(other->name));
    }
    refuse(value.line, "{} is not an event. {}", in_quotes(value.word), suggestion(value.word, events));
  }
  const Expression& called = value.form == Expression::Form::member ? value.parts.front() : value;
  const bool bare = called.form == Expression::Form::name && table_.find(called.word) != nullptr;
  if (called.form == Expression::Form::name && called.word == "continue")
    refuse(statement.line, "To go on with a loop's next round, write `stop`.");
  if (called.form != Expression::Form::call && !bare)
    refuse(statement.line, "This line does nothing. Write an action such as log(\"hello\"), or `variable = value`.");
  return {.node = call(kind_named(called.word, called.line), called, label)};
}

std::uint32_t Sketcher::assignment(const Statement& statement, Label* label) {
  const std::size_t line = statement.line;
  const bool member =
      statement.target->form == Expression::Form::member && variable_named(*statement.target) == nullptr;
  const Record* holder = member ? variable_named(statement.target->parts.front()) : nullptr;
  if (holder != nullptr && type_of(*holder).is(Sort::structure))
    refuse(line, "A struct is set as a whole: `{0} = with_field(\"STRUCT.{1}\", {0}, VALUE)`.",
           text::as_word(printable(holder->title(), 40)), printable(statement.target->word, 40));
  const bool axis = member && (statement.target->word == "x" || statement.target->word == "y");
  const Expression& target = axis ? statement.target->parts.front() : *statement.target;
  const Record* variable = variable_named(target);
  std::vector<Given> given;
  if (variable != nullptr) {
    given.push_back(literal("variable", Json(variable->id.text()), line));
  } else if (axis &&
             (target.form == Expression::Form::member ? !text::is_property_key(target.word) : is_self(target))) {
    refuse(line, "Name the property too, as in `self.position.{} = …`.", statement.target->word);
  } else if (target.form != Expression::Form::member) {
    if (find_label(target) != nullptr)
      refuse(line, "{} is a label, and only a variable can be changed.", in_quotes(target.word));
    refuse(line, "{} Declare one with `var {} = …`, or set a property with `self.KEY = …`.",
           unknown_text(target.word, "a variable", constants_.directory().names(types::asset("variable"))),
           text::as_word(printable(target.word, 40)));
  } else {
    const Expression& base = target.parts.front();
    given = property_arguments(target, is_self(base) ? std::nullopt : std::optional(operand(base, types::object)));
  }
  const NodeKind& getter = kind_named(variable != nullptr ? known::get_variable : known::get_property, line);
  const auto old = [&] { return Operand{.node = add_node(getter, given, line)}; };
  Given value = axis ? Given{.operand = with_part(statement, old)} : new_value(statement, old);
  value.key = "value";
  given.push_back(value);
  return add_node(kind_named(variable != nullptr ? known::set_variable : known::set_property, line), given, line,
                  label);
}

Sketcher::Given Sketcher::new_value(const Statement& statement, const std::function<Operand()>& old) {
  const Given written{"", &*statement.value};
  if (statement.word.empty()) return written;
  const std::array operands{Given{.operand = old()}, written};
  return {.operand =
              Operand{.node = add_node(operator_kind(statement.word, 2, statement.line), operands, statement.line)}};
}

Sketcher::Operand Sketcher::with_part(const Statement& statement, const std::function<Operand()>& whole) {
  const std::size_t line = statement.line;
  std::vector<Given> parts;
  for (const std::string_view axis : {"x", "y"}) {
    const auto old = [&] {
      const std::uint32_t split = add_node(kind_named(known::split_vector, line), {{{.operand = whole()}}}, line);
      return Operand{.node = split, .output = sketch_.nodes[split].output(axis)};
    };
    parts.push_back(axis == statement.target->word ? new_value(statement, old) : Given{.operand = old()});
  }
  return {.node = add_node(kind_named(known::make_vector, line), parts, line)};
}

void Sketcher::top_statement(const Statement& statement) {
  if (statement.form == Form::heading && statement.word == "note") sketch_.notes.push_back({statement.label});
  if (statement.form == Form::heading || statement.form == Form::declaration) return;
  if (statement.form == Form::section && statement.word == "detached") {
    block(statement.body, {});
    return;
  }
  if (statement.form == Form::let || statement.form == Form::event || statement.form == Form::action) {
    const Operand operand = made(statement);
    if (operand.constant != nullptr || statement.form == Form::let) {
      const bool nests = operand.constant == nullptr && sketch_.nodes[operand.node].kind->name == known::nested;
      if (nests && !text::main_input(sketch_.nodes[operand.node])) sketch_.roots.push_back(operand.node);
      return;
    }
    if (!text::main_input(sketch_.nodes[operand.node])) {
      sketch_.roots.push_back(operand.node);
      action(statement, operand.node);
      return;
    }
  }
  refuse(statement.line, "Nothing runs this line. Indent it under an event, such as `on start:` or `on update:`.");
}

Sketcher::Open Sketcher::block(std::span<const Statement> statements, Open open) {
  for (const Statement& one : statements) {
    // After a mistake the rest is still checked, as if control came to it.
    Open before = std::exchange(open, {});
    guarded([&] { open = statement(one, std::move(before)); });
  }
  return open;
}

Sketcher::Open Sketcher::statement(const Statement& statement, Open open) {
  const std::size_t line = statement.line;
  if (statement.form == Form::let) return made(statement), open;
  if (statement.form == Form::heading && statement.word == "note")
    return sketch_.notes.push_back(
               {statement.label, sketch_.roots.empty() ? std::nullopt : std::optional(sketch_.roots.back())}),
           open;
  if (statement.form == Form::stop) return {{}, "`stop` ends its block"};
  if (open.ends.empty() && !open.closed_by.empty() && statement.label.empty())
    refuse(line, "Nothing leads to this line, since {}.", open.closed_by);
  if (statement.form == Form::jump) {
    const Expression* door = statement.value->form == Expression::Form::member ? &*statement.value : nullptr;
    const Expression& name = door != nullptr ? door->parts.front() : *statement.value;
    const Label* label = find_label(name);
    if (label == nullptr || label->statement->form == Form::let) {
      if (!constants_.directory().find(types::asset("state"), name.word).empty())
        refuse(line, "{0} is a state. Write `go_to_state({0})`.", in_quotes(name.word));
      std::vector<std::string_view> known;
      for (const auto& [key, other] : labels_) {
        if (other.statement->form != Form::let) known.push_back(key.first);
      }
      refuse(line, "{}", unknown_text(name.word, "a label given with `as`", known));
    }
    lead(open, made(*label->statement).node, door, line);
    return {{}, "`goto` ends its block"};
  }
  if (statement.form == Form::section)
    refuse(line, "`{}:` must stand directly under the node that has that output.", printable(statement.word, 40));
  if (statement.form == Form::declaration && statement.word == "var")
    refuse(line, "A variable is declared at the top, with no indentation. To name a value here, write `let`.");
  if (statement.form != Form::action && statement.form != Form::assignment && statement.form != Form::branch)
    refuse(line, "This line cannot stand inside a block. Take its indentation away.");
  const std::uint32_t node = made(statement).node;
  const bool by_door = statement.form == Form::action && statement.value->form == Expression::Form::member;
  lead(open, node, by_door ? &*statement.value : nullptr, line);
  return statement.form == Form::branch ? branch(statement, node) : action(statement, node);
}

void Sketcher::lead(const Open& open, std::uint32_t index, const Expression* door, std::size_t line) {
  const Node& node = sketch_.nodes[index];
  if (!text::main_input(node) && node.kind->name == known::outputs)
    refuse(line, "No output passes control. Declare one with `output done`, or take this line's indentation away.");
  if (!text::main_input(node)) {
    refuse(line, "{} {}.", in_quotes(node.kind->name),
           node.pure() ? "takes no control, so use it in an expression"
                       : "starts by itself, so it cannot stand in a block");
  }
  const auto input = door != nullptr ? node.input(door->word) : text::main_input(node);
  if (!input || !node.inputs[*input].is_flow())
    refuse(line, "{}",
           unknown_text(door->word, "a control input of " + in_quotes(node.title), words_of(node.inputs, true)));
  for (const End end : open.ends) sketch_.nodes[end.node].targets[end.port] = End{index, *input};
}

Sketcher::Open Sketcher::action(const Statement& statement, std::uint32_t index) {
  const Node& node = sketch_.nodes[index];
  const auto onward = text::onward_output(node);
  std::set<std::uint32_t> used;
  const bool sections = !statement.body.empty() && statement.body.front().form == Form::section;
  if (!statement.body.empty() && !sections) {
    const auto output = text::block_output(node);
    if (!output && node.kind->name == known::inputs)
      refuse(statement.line,
             "No input passes control. Declare one with `input go`, or read values as `inputs().NAME`.");
    if (!output)
      refuse(statement.body.front().line, "{} has no control output, so it takes no block.", in_quotes(node.title));
    used.insert(*output);
    block(statement.body, {{{index, *output}}});
  }
  for (const Statement& section : statement.body | std::views::take_while([&](const Statement&) { return sections; })) {
    if (section.form != Form::section)
      refuse(section.line, "Indent this under one of the outputs, or take it out of the block.");
    const auto output = node.output(section.word);
    if (!output || !node.outputs[*output].is_flow()) {
      refuse(section.line, "{}",
             unknown_text(section.word, "a control output of " + in_quotes(node.title), words_of(node.outputs, true)));
    }
    if (!used.insert(*output).second) refuse(section.line, "{} has a block already.", in_quotes(section.word));
    block(section.body, {{{index, *output}}});
  }
  if (onward && !used.contains(*onward)) return {{{index, *onward}}};
  const auto ways = words_of(node.outputs, true);
  if (ways.empty()) return {{}, fmt::format("nothing follows {}", in_quotes(node.title))};
  return {
      {},
      fmt::format("{} goes on only by the blocks under it: `{}:`", in_quotes(node.title), fmt::join(ways, ":`, `"))};
}

Sketcher::Open Sketcher::branch(const Statement& statement, std::uint32_t node) {
  Open after;
  bool broken = false;
  const auto way = [&](std::string_view which) { return Open{{{node, sketch_.nodes[node].output(which).value()}}}; };
  const auto arm = [&](std::span<const Statement> body, std::string_view which) {
    const Open end = block(body, way(which));
    broken = broken || (end.ends.empty() && end.closed_by.empty());
    after.ends.append_range(end.ends);
  };
  arm(statement.body, "true");
  std::span<const Statement> otherwise;
  for (const Statement& next : statement.arms) {
    if (next.form == Form::section) {
      otherwise = next.body;
    } else {
      const std::uint32_t inner = made(next).node;
      lead(way("false"), inner, nullptr, next.line);
      node = inner;
      arm(next.body, "true");
    }
  }
  arm(otherwise, "false");
  if (!broken) after.closed_by = "every arm of the `if` above it ends";
  return after;
}

}  // namespace troupe::graphs
