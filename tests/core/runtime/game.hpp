// A project made by plans, and a game that runs on it.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "core/commands/plan.hpp"
#include "core/document/document.hpp"
#include "core/runtime/world.hpp"

namespace troupe::test {

/// Starts with the scene `$level`. An alias stays good in every later plan.
class Game {
 public:
  /// `steps` is what goes between the brackets of a plan's "steps".
  explicit Game(std::string_view steps = {}) {
    REQUIRE(document.commit(founding_change()));
    edit(R"({"command": "create", "as": "$level", "kind": "scene", "name": "Level"})");
    if (!steps.empty()) edit(steps);
  }

  /// A running game follows it.
  void edit(std::string_view steps) {
    std::string text(steps);
    for (const auto& [alias, known] : aliases_) {
      const std::string quoted = '"' + alias + '"';
      for (std::size_t at = 0; (at = text.find(quoted, at)) != text.npos;)
        text.replace(at, quoted.size(), '"' + known.text() + '"');
    }
    const Result<Json> plan = parse_json("{\"steps\": [" + text + "]}");
    if (!plan) FAIL(plan.error().message);
    edit_json(*plan);
  }
  void edit_json(const Json& plan) {
    const Result<Planned> planned =
        try_plan(document, plan, [this] { return RecordId(fmt::format("id{:010}", ++made_)); });
    if (!planned) FAIL(planned.error().message);
    REQUIRE(document.commit(planned->change));
    for (const auto& [alias, made] : planned->aliases) aliases_[alias] = made;
    if (world_ != nullptr) world_->follow(model());
  }

  const Model& model() { return document.model(); }
  const RecordId& id(const std::string& alias) const { return aliases_.at(alias); }

  runtime::World& start(runtime::WorldOptions options = {}) {
    auto started = runtime::World::start(model(), std::move(options));
    if (!started) FAIL(started.error().message);
    return *(world_ = *std::move(started));
  }
  /// Started when it is first asked for.
  runtime::World& world() { return world_ != nullptr ? *world_ : start(); }
  void step(int count = 1, const runtime::Input& input = {}) {
    for (int i = 0; i < count; ++i) world().step(input);
  }
  void hold(const std::string& action, int count = 1) { step(count, {{{action, 1.0}}}); }

  /// By alias, else the first of that name; null if there is none.
  runtime::Object* find(const std::string& name) {
    if (aliases_.contains(name)) return world().find(id(name));
    const auto found =
        std::ranges::find(world().objects(), name, [](const auto* object) { return object->record->title(); });
    return found != world().objects().end() ? *found : nullptr;
  }
  runtime::Object& operator[](const std::string& name) {
    runtime::Object* object = find(name);
    if (object == nullptr) FAIL("There is no object " << name);
    return *object;
  }
  /// In its scene.
  Vec2 at(const std::string& name) { return (*this)[name].world().origin; }
  std::vector<std::string> log() {
    return std::ranges::to<std::vector>(world().log() | std::views::transform(&runtime::LogLine::text));
  }

  Document document;

 private:
  std::map<std::string, RecordId> aliases_;
  std::unique_ptr<runtime::World> world_;
  int made_ = 0;
};

}  // namespace troupe::test
