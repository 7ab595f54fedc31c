// What the pointer is over in a running game, and its buttons, which keys and gamepads work too.
#pragma once

#include "core/runtime/system.hpp"
#include "core/scene/stage.hpp"

namespace troupe::runtime {

class Pointing : public System {
 public:
  explicit Pointing(World& world) : world_(world) {}

  /// The pointer in a scene, through the front camera that has it; none while it is off the screen.
  std::optional<Vec2> pointer_in(const RunningScene& scene) const;
  /// The frontmost object that is drawn under the pointer, of any scene. Worked out once a step, and only if asked for.
  Object* under_pointer();
  /// The button that was pressed in this step, if any.
  Object* pressed() const;
  /// The button that "accept" would press.
  Object* focus() const;
  void set_focus(const Object& button) { focus_ = button.serial; }

  void step();
  void added(std::span<Object* const> objects) override;
  void removed(std::span<Object* const> objects) override;
  void hash(StateHash& hash) const override;

 private:
  std::vector<Object*> usable_buttons() const;
  Object* button_at_pointer(std::span<Object* const> buttons) const;
  void move_focus(std::span<Object* const> buttons);
  Object* find_under_pointer();

  World& world_;
  std::vector<Object*> buttons_;
  Serial focus_ = Serial::none;
  Serial held_ = Serial::none;
  Serial pressed_ = Serial::none;
  std::optional<Serial> under_pointer_;
  std::map<RecordId, Stage> stages_;
};

}  // namespace troupe::runtime
