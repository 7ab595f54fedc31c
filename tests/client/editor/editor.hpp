// The real editor on a display of its own, driven by script lines or by the X server's own pointer and keys.
#pragma once

#include "core/base/color.hpp"
#include "core/base/geometry.hpp"
#include "core/base/image.hpp"
#include "tests/support/display.hpp"
#include "tests/support/server.hpp"

namespace troupe::test {

class Editor {
 public:
  /// With no token it starts signed out, and with no project in the chooser.
  /// `beside` another, it shares that one's display and so its clipboard.
  Editor(const TestServer& server, std::string token, std::string project, const Editor* beside = nullptr);

  /// Again after it has ended, as the same person on the same computer.
  void start();
  Process& process() { return *process_; }
  void kill();

  /// Plays script lines and returns the report after them.
  Json play(std::string_view lines = {});
  /// Sends lines after which the editor may end.
  void send(std::string_view lines) { process_->write_line(lines); }
  /// `{id: {key: value}}`, deleted records too.
  JsonObject records();
  /// The one live record with this name, or null.
  Json record(std::string_view name);
  /// The area of a widget; empty if it is not on the screen.
  Box widget(std::string_view name);
  std::string clipboard();
  /// What it shows once the flash of the last edit has faded.
  Image window();
  /// The colour at a point of the window.
  Color pixel(Vec2 at);
  /// Saves a screenshot, if TROUPE_SCREENSHOTS names a folder for them.
  void picture(std::string_view name);

  /// Runs xdotool on this editor's display, and waits for the editor to take the input in.
  void real(const std::vector<std::string>& arguments);
  /// The same without waiting.
  void press_blindly(const std::vector<std::string>& arguments);
  void really_point_at(Vec2 scene_point);
  void really_click(std::string_view widget_name);

 private:
  Json ask(std::string_view lines);
  void really_move(Vec2 pixel);

  TemporaryFolder home_;
  std::shared_ptr<VirtualDisplay> display_;
  Command command_;
  std::optional<Process> process_;
};

/// A server, and a project with the scene "Level": the 64-pixel squares "Red" at 100,100 and "Blue" at 300,100, and
/// the empty group "Holder" at 200,300.
struct Studio {
  Studio();
  /// Opens it as a new account, and waits until it shows.
  std::unique_ptr<Editor> join(std::string_view name, std::string_view role = "editor");
  /// Sets keys over HTTP, as the owner. `alias` is "$red", "$blue", "$holder" or "$level".
  void set(std::string_view alias, const JsonObject& values);
  /// A key's value on the server.
  Json stored(std::string_view alias, std::string_view key);

  TestServer server;
  std::string project;
  Json ids;
};

/// One key of an object as compact text, which compares well and reads well in a failure.
std::string text_of(const Json& object, std::string_view key);

}  // namespace troupe::test
