// The constants of ports and variables as people see and type them. It needs no window.
#pragma once

#include "core/graphs/node_kind.hpp"

namespace troupe::editor {

/// The colour of its ports and wires. A list has that of its elements.
Color type_color(const graphs::Type& type);

/// How a constant is shown and changed.
enum class Entry : std::uint8_t { none, flag, number, vector, color, text, choice, anything, compound };
Entry entry_for(const graphs::Port& port);

std::string number_text(double number);
/// `text` with each number in it rounded to three digits after its point.
std::string with_few_digits(std::string_view text);
/// One short line. A null `stored` is the type's zero.
std::string constant_text(const Model& model, const graphs::Port& port, const Json& stored);
/// What a person types to get a constant of `any`, which `typed_anything` reads back.
std::string anything_text(const Json& stored);
/// A number, true or false, two numbers with a comma between, or else text. Quotes make text of any of these.
Json typed_anything(std::string_view text);
Result<double> typed_number(std::string_view text);

/// A field that points at records of this kind, or with none at any.
Field reference_to(std::string_view kind);

struct Option {
  Json value;
  std::string title;
  /// Where it is, or what it is.
  std::string hint;
  const Record* record = nullptr;
};
/// What a port's constant may be chosen from: its choices, records of its kind, or the names that are in use. `user`
/// is the graph, state, machine or object that the constant is for.
std::vector<Option> options_for(const Model& model, const graphs::Port& port, const Record* user);

/// Lower is better: the start of `text`, the start of a word, anywhere. Nothing if it lacks `query`, which is in
/// lower case.
std::optional<int> match_of(std::string_view text, std::string_view query);

/// Whether the constant of `port` may name `record`.
bool can_name(const graphs::Port& port, const Record& record);

}  // namespace troupe::editor
