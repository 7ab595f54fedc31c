// A sentence about a running game that is true or false, such as "Player.x > 300", on which a playtest stops.
#pragma once

#include "core/runtime/world.hpp"

namespace troupe::runtime {

/// Finds an object by id, else by name, and again whenever the last one has gone. For an instance that shows a body it
/// gives the body, since that is what moves.
class Sought {
 public:
  explicit Sought(std::string_view name) : name_(name) {}
  Object* in(const World& world);
  const std::string& name() const { return name_; }

 private:
  std::string name_;
  Serial found_ = Serial::none;
  /// The newest object when none was found.
  Serial searched_up_to_ = Serial::none;
};

/// Fails, naming the nearest, unless some object of the project or a prefab has this id or name.
Result<> check_object_name(const Model& project, std::string_view name);

class StopCondition {
 public:
  static constexpr std::string_view help =
      R"("scene = Win", "score >= 5" (a variable), "Player.x > 300" (x, y, vx, vy, a property or a variable of an object, )"
      R"(with = != < <= > >=), "Player touches Goal", "Slime gone" or "log has TEXT")";

  /// Checks its names against the project.
  static Result<StopCondition> parse(std::string_view text, const Model& project);
  /// Within a step, before the destroyed are removed, since a touch may be the end of either side.
  void see_touches(const World& world);
  /// After a step.
  bool holds(const World& world);
  const std::string& text() const { return text_; }

 private:
  enum class Test : std::uint8_t { value, scene, touches, gone, log };
  Result<> read_comparison(std::string_view left, const Model& project);
  Json value_in(const World& world);

  std::string text_;
  Test test_ = Test::value;
  std::optional<Sought> object_;
  std::string key_;
  std::string_view sign_;
  std::string other_;
  std::optional<std::uint64_t> touched_at_;
};

}  // namespace troupe::runtime
