// The dialogs of an open project. Each draws only while the Desk says that it is open.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

class Dialog {
 public:
  Dialog() = default;
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
  virtual ~Dialog() = default;
  virtual void draw() = 0;
};

std::unique_ptr<Dialog> palette_dialog(Desk& desk);
std::unique_ptr<Dialog> share_dialog(Desk& desk);
std::unique_ptr<Dialog> agents_dialog(Desk& desk);
std::unique_ptr<Dialog> revert_dialog(Desk& desk);
std::unique_ptr<Dialog> import_dialog(Desk& desk);
std::unique_ptr<Dialog> storage_dialog(Desk& desk);
std::unique_ptr<Dialog> shortcuts_dialog(Desk& desk);

}  // namespace troupe::editor
