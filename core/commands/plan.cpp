#include "core/commands/plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/art/limits.hpp"
#include "core/base/text.hpp"
#include "core/commands/command.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/prefab.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe {
namespace {

/// About two seconds: see `Draft::rework`.
constexpr std::size_t most_rework = 5'000'000;

Result<> check_keys(const JsonObject& given, std::string_view what, std::span<const std::string_view> known) {
  for (const auto& entry : given) {
    if (!std::ranges::contains(known, std::string_view(entry.key()))) return unknown_word(entry.key(), what, known);
  }
  return {};
}

Result<const Command*> command_of(const Json& step) {
  const std::string_view name = text_at(step, "command");
  if (name.empty()) return fail(R"(A step must be an object with a "command", such as "create" or "set".)");
  std::vector<std::string_view> known;
  for (const Command& command : all_commands()) {
    if (command.name == name) return &command;
    known.push_back(command.name);
  }
  return unknown_word(name, "a command", known);
}

/// The commonest slip: a property beside "values" rather than in it.
Result<> check_stray_property(const Command& command, const JsonObject& arguments) {
  const auto takes = [&](std::string_view name) {
    return std::ranges::contains(command.arguments, name, &Argument::name);
  };
  if (!takes("values")) return {};
  for (const auto& entry : arguments) {
    const auto has_it = [&](const Kind& kind) { return kind.field(entry.key()) != nullptr; };
    const bool misspelt = entry.key() == "value" && entry.value().is_object();
    if (!takes(entry.key()) && !misspelt && std::ranges::any_of(all_kinds(), has_it)) {
      return fail(R"({} is a property, not an argument of "{}". Put it in "values".)", in_quotes(entry.key()),
                  command.name);
    }
  }
  return {};
}

Result<std::string> run(const Command& command, const JsonObject& arguments, Step& step) {
  TROUPE_TRY(check_stray_property(command, arguments));
  TROUPE_TRY(check_arguments(arguments, command.arguments, command.name));
  TROUPE_TRY(check_expectations(step));
  return command.run(step);
}

std::vector<Command> declare_commands() {
  std::vector<Command> commands{create_command(),    set_command(),     set_each_command(), move_command(),
                                duplicate_command(), comment_command(), reply_command(),    delete_command(),
                                restore_command(),   put_command()};
  for (const auto group :
       {arranging_commands, asset_commands, tile_commands, prefab_commands, physics_commands, graph_commands,
        media_commands, pixel_art_commands, pixel_commands, vector_commands, library_commands})
    commands.append_range(group());
  for (Command& command : commands) {
    command.arguments.push_back(
        {"expect", Takes::object, false,
         "Values that must still hold, or the whole plan fails: `{key: value}` for the step's `id`, or "
         "`{id: {key: value}}` for any records. `parent` counts as a key."});
    command.arguments.push_back({"command", Takes::text, true, "The command's name."});
  }
  return commands;
}

Result<> check_shape(const Json& plan) {
  constexpr std::array<std::string_view, 2> keys{"label", "steps"};
  if (plan.is_object()) TROUPE_TRY(check_keys(plan.get_object(), "a key of a plan", keys));
  const Json* steps = member(plan, "steps");
  if (steps == nullptr || !steps->is_array()) return fail("A plan must be an object with a list of \"steps\".");
  if (steps->get_array().size() > limits::plan_steps) {
    return fail("The plan has {} steps, over the limit of {}.", steps->get_array().size(), limits::plan_steps);
  }
  const Json* label = member(plan, "label");
  if (label != nullptr && !label->is_string() && !label->is_null()) return fail("A plan's \"label\" must be text.");
  return {};
}

/// The instances in these prefabs that would show their own prefab, each with that prefab's name.
std::map<RecordId, std::string> self_nesting(const Model& model, const std::set<RecordId>& prefabs) {
  std::map<RecordId, std::string> found;
  for (const RecordId& id : prefabs) {
    const Record* holder = model.find_live(id);
    if (holder == nullptr) continue;
    std::unordered_map<const Record*, bool> leads_back{{nullptr, false}};
    walk(*holder, [&](const Record& record, std::size_t) {
      const auto [entry, fresh] =
          leads_back.try_emplace(record.is("instance") ? model.find_live(record.get(props::prefab)) : nullptr);
      if (fresh) entry->second = would_nest_itself(model, *entry->first, *holder);
      if (entry->second) found.emplace(record.id, holder->title());
      return true;
    });
  }
  return found;
}

/// Refuses a Change that puts a prefab inside itself, or takes art past its limits. What two people's edits have made
/// of either blocks no other edit.
Result<Change> finish(Draft& draft, std::string label) {
  std::set<RecordId> prefabs;
  std::map<RecordId, art::Excess> arts;
  for (const Record* record : draft.touched()) {
    const Record* home = record->home();
    if (home != nullptr && home->is("prefab")) prefabs.insert(home->id);
    if (home != nullptr && is_drawn_art(*home) && !arts.contains(home->id)) arts[home->id] = art::excess_of(*home);
  }
  const auto after = self_nesting(draft.model(), prefabs);
  Change change = draft.finish(std::move(label));
  for (const auto& [id, excess] : arts) {
    const Record* earlier = draft.model().find(id);
    if (!excess.fault.empty() && (earlier == nullptr || art::excess_of(*earlier).amount < excess.amount))
      return fail("{} would be too large. {}", earlier != nullptr ? in_quotes(earlier->title()) : "The art",
                  excess.fault);
  }
  const auto before = self_nesting(draft.model(), after.empty() ? std::set<RecordId>() : prefabs);
  for (const auto& [instance, prefab] : after) {
    if (!before.contains(instance))
      return fail("The prefab {} cannot be put inside itself, directly or through another prefab.", in_quotes(prefab));
  }
  return change;
}

}  // namespace

std::span<const Command> all_commands() {
  static const std::vector<Command> commands = declare_commands();
  return commands;
}

Result<Planned> try_plan(Document& document, const Json& plan, const IdSource& new_id, const Signature& signature) {
  TROUPE_TRY(check_shape(plan));
  const JsonArray& steps = array_at(plan, "steps");
  Draft draft = document.draft();
  Planned planned;
  std::string label = printable(text_at(plan, "label"));
  std::vector<std::string> faults;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (draft.rework() > most_rework) {
      return fail(
          "Step {}: The plan goes over the same records so often that it would hold everyone up. Split it, or "
          "change each record once.",
          i + 1);
    }
    const auto command = command_of(steps[i]);
    if (!command) {
      faults.push_back(fmt::format("Step {}: {}", i + 1, command.error().message));
      break;
    }
    Step step(draft, steps[i], planned, new_id, signature);
    const auto sentence = run(**command, steps[i].get_object(), step);
    const auto note = [&](std::string_view fault) {
      faults.push_back(fmt::format("Step {} ({}): {}", i + 1, (*command)->name, fault));
    };
    std::ranges::for_each(step.faults(), note);
    if (!sentence) note(sentence.error().message);
    if (!sentence || faults.size() >= most_faults) break;
    if (label.empty())
      label = steps.size() == 1 ? *sentence : *sentence + " and " + counted(steps.size() - 1, "more step");
  }
  if (!faults.empty()) return fail("{}", fmt::join(faults, " "));
  auto change = finish(draft, std::move(label));
  TROUPE_TRY(change);
  planned.change = std::move(*change);
  return planned;
}

Json plan_of(JsonObject step, std::string_view label) {
  JsonObject plan;
  if (!label.empty()) plan["label"] = label;
  plan["steps"].emplace_array().push_back(std::move(step));
  return plan;
}

}  // namespace troupe
