// What every screen of the editor shares, and the way from one screen to the next.
#pragma once

#include <variant>

#include "client/editor/shell/frame_meter.hpp"
#include "client/editor/shell/preferences.hpp"
#include "client/editor/shell/recents.hpp"
#include "client/editor/shell/tasks.hpp"
#include "client/gfx/renderer.hpp"
#include "client/link/profile.hpp"

namespace troupe::editor {

/// A signed-in account and its private folder, or a guest, who has neither.
struct User {
  client::Login login;
  std::filesystem::path folder;
};

struct ToSignIn {
  client::Login last;
  std::string reason;
  /// Opens straight after signing in, if given.
  ProjectId project;
  /// An invitation link to start from, if given.
  std::string invitation;
};
struct ToChooser {
  User user;
};
struct ToProject {
  User user;
  Recent project;
  /// The starter to fill a new project with.
  std::string starter;
};
struct ToExit {};
using Destination = std::variant<ToSignIn, ToChooser, ToProject, ToExit>;

class AccountMenu;

struct Shell {
  client::Profile profile;
  Renderer renderer;
  Tasks tasks;
  Preferences preferences;
  FrameMeter meter;
  /// Taken after the frame.
  std::optional<Destination> next;
  /// Made by the top bar of a project, and dropped with that screen.
  std::shared_ptr<AccountMenu> account_menu;

  /// GL's name for a small copy of `image`, good for this frame.
  GlTexture thumbnail(const std::shared_ptr<const Image>& image, int longest_side = 256);
  /// Forgets the token here, ends it on the server if that can be reached, and goes to the sign-in screen.
  void sign_out(const client::Login& login);
};

/// Where a signed-in account goes: to `project`, or with none to the chooser. Uses the disk, and may ask the server.
Destination arrive(const client::Profile& profile, const client::Login& login, const ProjectId& project);

struct Desk;
class Workspace;

class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  /// Fills the current ImGui window.
  virtual void draw() = 0;
  /// Between frames. Returns whether there is something new to draw.
  virtual bool poll() { return false; }
  /// Files were dropped on the window.
  virtual void take_files(const std::vector<std::filesystem::path>&) {}
  /// The window is asked to close. A screen that says no sets `Shell::next` itself when it is ready.
  virtual bool may_close() { return true; }
  virtual std::string title() const { return "Troupe"; }
  virtual Workspace* workspace() { return nullptr; }
  virtual Desk* desk() { return nullptr; }
};

}  // namespace troupe::editor
