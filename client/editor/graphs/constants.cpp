#include "client/editor/graphs/constants.hpp"

#include <charconv>

#include "core/base/text.hpp"
#include "core/graphs/graph.hpp"
#include "core/graphs/value.hpp"
#include "core/runtime/input.hpp"
#include "core/schema/graph_properties.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe::editor {
namespace {

using graphs::Names;
using graphs::Sort;

Option option_of(const Record& record) {
  const Record* home = record.home();
  const bool placed = home != nullptr && home != &record;
  return {Json(record.id.text()), std::string(record.title()), std::string(placed ? home->title() : ""), &record};
}

std::vector<Option> object_options(const Model& model, const Record* user) {
  std::vector<Option> options;
  const Record* home = user != nullptr && user->is(Family::object) ? user->home() : nullptr;
  for (const Record* scene : home != nullptr ? std::vector{home} : model.listed(Family::scene)) {
    walk(*scene, [&](const Record& record, std::size_t) {
      if (record.is(Family::object) && !record.is("behaviour")) options.push_back(option_of(record));
      return true;
    });
  }
  return options;
}

std::vector<Option> asset_options(const Model& model, const graphs::Port& port, const Record* user) {
  const std::string_view kind = port.type.kind;
  std::vector<const Record*> records;
  const bool in_graph = user != nullptr && !user->is(Family::object);
  if (kind == "variable" && in_graph) {
    records = graphs::variables_seen(model, *user);
  } else {
    for (const Record* top : model.top_level()) {
      walk(*top, [&](const Record& record, std::size_t) {
        if (can_name(port, record)) records.push_back(&record);
        return !record.holds_objects() && !record.is("graph") && !record.is("state");
      });
    }
  }
  // The states of its own machine are nearly always the ones meant.
  if (in_graph) std::ranges::stable_partition(records, [&](const Record* one) { return one->home() == user->home(); });
  std::vector<Option> options;
  for (const Record* record : records) {
    const bool nested = in_graph && kind == "graph";
    if (nested && (!record->is("graph") || graphs::nests_itself(model, *record, *user))) continue;
    options.push_back(option_of(*record));
  }
  return options;
}

/// Each name with a hint, which may be empty.
using KnownNames = std::map<std::string, std::string, std::less<>>;

void note_names(const Record& record, Names wanted, KnownNames& names) {
  const auto note = [&](std::string_view name) { names.try_emplace(std::string(name)); };
  if (wanted == Names::animation && (record.is("animation") || record.is("timeline"))) note(record.title());
  if (wanted == Names::bus && record.is("bus")) note(record.title());
  if (wanted == Names::layer && record.is("collider")) note(record.get(props::physics_layer));
  if (wanted == Names::message && record.is("transition")) note(record.get(props::on_message));
  if (wanted == Names::message && record.is("node")) {
    const Json* name = record.values.if_contains(std::string(value_prefix) + "message");
    if (name != nullptr && name->is_string()) note(name->get_string());
  }
  if (wanted != Names::property || !record.is(Family::object)) return;
  for (const auto& entry : record.values) {
    if (entry.key().starts_with(custom_key_prefix)) note(entry.key());
  }
}

std::vector<Option> name_options(const Model& model, Names wanted) {
  std::vector<Option> options;
  if (wanted == Names::action) {
    for (const runtime::Binding& binding : runtime::bindings_of(model)) {
      options.push_back({Json(binding.action), binding.action, binding.controls.empty() ? "" : binding.controls[0]});
    }
    return options;
  }
  KnownNames names;
  for (const Kind& kind : all_kinds()) {
    if (wanted != Names::property || kind.family != Family::object) continue;
    for (const Field& field : kind.fields) {
      const auto [entry, first] = names.try_emplace(std::string(field.key), kind.label);
      if (!first) entry->second.clear();
    }
  }
  model.walk_live([&](const Record& record) { note_names(record, wanted, names); });
  names.erase("");
  for (const auto& [name, hint] : names) options.push_back({Json(name), name, hint});
  return options;
}

}  // namespace

Color type_color(const graphs::Type& type) {
  switch (type.sort) {
    case Sort::flow:
      return {232, 235, 242};
    case Sort::flag:
      return {244, 104, 110};
    case Sort::number:
      return {132, 220, 112};
    case Sort::vector:
      return {250, 200, 76};
    case Sort::text:
      return {240, 124, 214};
    case Sort::color:
      return {255, 156, 92};
    case Sort::object:
      return {76, 184, 250};
    case Sort::asset:
      return {176, 144, 255};
    case Sort::structure:
      return {72, 214, 198};
    case Sort::any:
    case Sort::list:
      break;
  }
  return {160, 167, 184};
}

Entry entry_for(const graphs::Port& port) {
  if (port.type.list) return Entry::compound;
  switch (port.type.sort) {
    case Sort::flow:
      return Entry::none;
    case Sort::flag:
      return Entry::flag;
    case Sort::number:
      return Entry::number;
    case Sort::vector:
      return Entry::vector;
    case Sort::color:
      return Entry::color;
    case Sort::text:
      return port.choices.empty() && port.names == Names::nothing ? Entry::text : Entry::choice;
    case Sort::object:
    case Sort::asset:
      return Entry::choice;
    case Sort::any:
      return Entry::anything;
    case Sort::structure:
    case Sort::list:
      break;
  }
  return Entry::compound;
}

std::string number_text(double number) { return fmt::format("{:.10g}", number); }

std::string with_few_digits(std::string_view text) {
  std::string shown;
  for (const char* at = text.begin(); at != text.end();) {
    double number = 0;
    const char* end = *at >= '0' && *at <= '9' ? std::from_chars(at, text.end(), number).ptr : at + 1;
    const std::string_view piece(at, end);
    shown +=
        piece.contains('.') && piece.size() > 1 ? number_text(std::round(number * 1000) / 1000) : std::string(piece);
    at = end;
  }
  return shown;
}

std::string constant_text(const Model& model, const graphs::Port& port, const Json& stored) {
  const graphs::Type& type = port.type;
  if (type.list)
    return stored.is_array() && !stored.get_array().empty() ? counted(stored.get_array().size(), "item") : "Empty";
  if (type.sort == Sort::structure) return graphs::type_text(model, type);
  if (type.sort == Sort::any && !stored.is_object()) return anything_text(stored);
  if (type.sort == Sort::object || type.sort == Sort::asset) {
    if (!stored.is_string() || stored.get_string().empty()) return type.sort == Sort::object ? "Self" : "None";
    const Record* record = model.find_live(RecordId(stored.get_string()));
    return record != nullptr ? std::string(record->title()) : "Missing";
  }
  return graphs::display_text(model, graphs::value_from(model, type, stored));
}

std::string anything_text(const Json& stored) {
  if (stored.is_null()) return "";
  if (const auto number = as_number(&stored)) return number_text(*number);
  if (const auto pair = as_vec2(&stored)) return fmt::format("{}, {}", number_text(pair->x), number_text(pair->y));
  const bool plain = stored.is_string() && typed_anything(stored.get_string()) == stored;
  return plain ? std::string(stored.get_string()) : to_text(stored);
}

Json typed_anything(std::string_view text) {
  const std::string_view bare = trimmed(text);
  if (bare.empty()) return nullptr;
  if (const auto number = typed_number(bare)) return *number;
  if (const std::size_t comma = bare.find(','); comma != std::string_view::npos) {
    const auto x = typed_number(bare.substr(0, comma));
    const auto y = typed_number(bare.substr(comma + 1));
    if (x && y) return to_json({*x, *y});
  }
  const Result<Json> parsed = parse_json(bare);
  return parsed && !parsed->is_null() && !parsed->is_number() ? *parsed : Json(text);
}

Result<double> typed_number(std::string_view text) {
  std::string_view digits = trimmed(text);
  if (digits.starts_with('+')) digits.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || !std::isfinite(number)) {
    return fail("{} is not a number.", in_quotes(text));
  }
  return number;
}

Field reference_to(std::string_view kind) { return {.type = ValueType::reference, .target = kind}; }

bool can_name(const graphs::Port& port, const Record& record) {
  if (!port.type.is(Sort::asset) || record.is(Family::folder)) return false;
  // A type names one kind, so the ports that take either of two have none.
  if (port.type.kind.empty() && port.key == "animation") return record.is("animation") || record.is("timeline");
  if (port.type.kind.empty() && port.key == "tileset") return record.is("tileset") || record.is("terrain");
  return record.fits(reference_to(port.type.kind));
}

std::vector<Option> options_for(const Model& model, const graphs::Port& port, const Record* user) {
  if (port.type.sort == Sort::object) return object_options(model, user);
  if (port.type.sort == Sort::asset) return asset_options(model, port, user);
  if (port.names != Names::nothing) return name_options(model, port.names);
  std::vector<Option> options;
  options.reserve(port.choices.size());
  for (const std::string_view choice : port.choices) options.push_back({Json(choice), std::string(choice)});
  return options;
}

std::optional<int> match_of(std::string_view text, std::string_view query) {
  const std::string lower = lowered(text);
  const std::size_t at = lower.find(query);
  if (at == std::string::npos) return std::nullopt;
  return at == 0 ? 0 : lower.contains(' ' + std::string(query)) ? 1 : 2;
}

}  // namespace troupe::editor
