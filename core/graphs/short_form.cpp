#include "core/graphs/short_form.hpp"

#include <fmt/ranges.h>

#include "core/document/drawn_assets.hpp"
#include "core/graphs/machine.hpp"
#include "core/graphs/shapes.hpp"
#include "core/graphs/text/printing.hpp"
#include "core/graphs/text/syntax.hpp"
#include "core/graphs/value.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace text {
namespace {

std::string as_text(std::string_view text) { return to_text(Json(text)); }

std::string record_text(Directory& directory, const Type& type, const Json& id) {
  if (!id.is_string()) return "none";
  const Record* record = directory.model().find(RecordId(id.get_string()));
  return record != nullptr ? as_text(directory.name_of(type, *record)) : to_text(id);
}

std::string list_text(Directory& directory, const Type& element, const Json& stored) {
  std::vector<std::string> items;
  if (stored.is_array()) {
    for (const Json& item : stored.get_array()) items.push_back(constant_text(directory, element, item));
  }
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string struct_text(Directory& directory, const RecordId& id, const Json& stored) {
  const Record* structure = directory.model().find_live(id);
  std::vector<std::string> items;
  std::set<std::string_view> names;
  for (const Record* field : structure != nullptr ? parts_of(*structure, "field") : std::vector<const Record*>()) {
    const std::string_view name = names.insert(field->title()).second ? field->title() : field->id.text();
    if (const Json* value = member(stored, field->id.text()))
      items.push_back(fmt::format("{}: {}", as_key(name), constant_text(directory, type_of(*field), *value)));
  }
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

/// A value that says its own type.
std::string tagged_text(Directory& directory, const Json& stored) {
  if (const Json* items = member(stored, "list")) return fmt::format("{{list: {}}}", list_text(directory, {}, *items));
  for (const Type& type : {Type{Sort::asset}, types::object, types::color}) {
    const std::string tag = type_text(directory.model(), type);
    if (const Json* value = member(stored, tag))
      return fmt::format("{{{}: {}}}", tag, constant_text(directory, type, *value));
  }
  const Json* id = member(stored, "struct");
  if (id == nullptr) return "none";
  return fmt::format("{{struct: {}, fields: {}}}", record_text(directory, types::asset("struct"), *id),
                     struct_text(directory, RecordId(text_at(stored, "struct")), object_at(stored, "fields")));
}

std::string declared_type_text(Directory& directory, const Type& type) {
  std::string word = type_text(directory.model(), {type.sort, false, type.kind});
  if (const Record* structure = directory.model().find(type.structure)) {
    const std::string name = directory.name_of(types::asset("struct"), *structure);
    word = name == "list" || std::ranges::contains(props::port_types, name) ? fmt::format("`{}`", name) : as_word(name);
  }
  return type.list ? "list of " + word : word;
}

std::string declaration_text(Directory& directory, const Record& declared) {
  const Port port = port_of(declared);
  std::string_view word = declared.is("port") ? declared.get(props::port_side) : "field";
  if (declared.is("variable")) {
    const bool shared = declared.parent->is("variables");
    word = !declared.get(shared ? props::saved : props::exposed) ? "var" : shared ? "saved" : "exposed";
  }
  std::string line = fmt::format("{} {}: {}", word, as_word(port.name), declared_type_text(directory, port.type));
  if (!port.initial.is_null()) line += " = " + constant_text(directory, port.type, port.initial);
  if (!port.help.empty()) line += " " + as_text(port.help);
  return line + '\n';
}

std::string head_text(Directory& directory, const Record& record) {
  std::string text;
  if (const Text about = record.get(props::about); !about.empty()) text += fmt::format("about {}\n", as_text(about));
  if (record.is("variables")) text += fmt::format("scope {}\n", record.get(props::variables_scope));
  if (record.is("machine")) text += fmt::format("scope {}\n", record.get(props::machine_scope));
  for (const Record* part : record.children) {
    if (part->is("variable") || part->is("port") || part->is("field")) text += declaration_text(directory, *part);
  }
  return text;
}

std::string machine_text(Directory& directory, const NodeTable& table, const Record& record) {
  const Machine machine = read_machine(directory.model(), record);
  const auto name_of = [&](std::uint32_t state) {
    const Record& named = *machine.states[state];
    const bool clear = directory.name_of(types::asset("state"), named) == named.title();
    return as_word(clear ? named.title() : named.id.text());
  };
  std::string text;
  if (machine.start != 0) text += fmt::format("start {}\n", name_of(machine.start));
  for (const Record* note : parts_of(record, "note"))
    text += fmt::format("note {}\n", as_text(note->get(props::note_text)));
  for (const Record* state : machine.states) {
    text += fmt::format("\nstate {}:\n", as_word(state->title()));
    text += statements_text(directory, read_graph(directory.model(), table, *state), 1);
  }
  if (!machine.transitions.empty()) text += '\n';
  for (const Transition& transition : machine.transitions) {
    text += fmt::format("{} -> {}", transition.from ? name_of(*transition.from) : "any", name_of(transition.to));
    if (!transition.message.empty()) text += " on " + as_text(transition.message);
    if (transition.after > 0) text += " after " + to_text(transition.after);
    if (transition.variable != nullptr) {
      text += " when " + variable_text(directory, *transition.variable);
      if (transition.test != "==" || transition.value != true)
        text += fmt::format(" {} {}", transition.test,
                            constant_text(directory, type_of(*transition.variable), transition.value));
    }
    text += '\n';
  }
  return text;
}

std::string port_text(const Port& port) {
  std::string text = port.key;
  if (port.is_flow()) return text + ':';
  if (!port.choices.empty()) {
    text += fmt::format(": {}", fmt::join(port.choices, "|"));
  } else if (const std::string type = type_text(Model(), port.type); type != "any" && type != port.key) {
    text += ": " + type;
  }
  return text;
}

}  // namespace

std::string constant_text(Directory& directory, const Type& type, const Json& stored) {
  if (type.list) return list_text(directory, type.element(), stored);
  switch (type.sort) {
    case Sort::object:
    case Sort::asset:
      return record_text(directory, type, stored);
    case Sort::structure:
      return struct_text(directory, type.structure, stored);
    case Sort::any:
      if (stored.is_array()) return list_text(directory, type, stored);
      return stored.is_object() ? tagged_text(directory, stored) : stored.is_null() ? "none" : to_text(stored);
    default: {
      const Json plain = stored_json(value_from(directory.model(), type, stored), type);
      return plain.is_array() ? list_text(directory, {}, plain) : to_text(plain);
    }
  }
}

std::string variable_text(Directory& directory, const Record& variable) {
  const std::string name = directory.name_of(types::asset("variable"), variable);
  if (name == variable.title() || name == variable.id.text()) return as_word(name);
  return fmt::format("{}.{}", as_word(variable.parent->title()), as_key(variable.title()));
}

}  // namespace text

bool has_short_form(const Record& record) {
  return record.is("graph") || record.is("state") || record.is("machine") || record.is("variables") ||
         record.is("struct") || is_effect(record);
}

std::string short_form(const Model& model, const NodeTable& table, const Record& record) {
  if (!has_short_form(record)) return {};
  text::Directory directory(model, record);
  std::string head = text::head_text(directory, record);
  if (record.is("machine")) return head + text::machine_text(directory, table, record);
  const std::string body = text::statements_text(directory, read_graph(model, table, record), 0);
  return head.append(head.empty() || body.empty() ? "" : "\n").append(body);
}

std::string signature(const NodeKind& kind) {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  for (const Port& port : kind.inputs) {
    if (port.is_flow()) continue;
    inputs.push_back(text::port_text(port) + (port.initial.is_null() ? "" : " = " + to_text(port.initial)));
  }
  for (const Port& port : kind.outputs) {
    if (port.key != "then") outputs.push_back(text::port_text(port));
  }
  const bool event = kind.name.starts_with("on_");
  return fmt::format("{}{}({}){}{}", event ? "on " : "", text::label_stem(kind.name), fmt::join(inputs, ", "),
                     outputs.empty() ? "" : " -> ", fmt::join(outputs, ", "));
}

}  // namespace troupe::graphs
