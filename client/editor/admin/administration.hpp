// What administrators do for the whole server, as a row of tabs over pages.
#pragma once

#include <array>

#include "client/editor/admin/asker.hpp"

namespace troupe::editor {

class AdminPage {
 public:
  AdminPage() = default;
  AdminPage(const AdminPage&) = delete;
  AdminPage& operator=(const AdminPage&) = delete;
  virtual ~AdminPage() = default;

  /// Asks the server again. It is called before the first `draw`.
  virtual void refresh() = 0;
  virtual void draw() = 0;
  /// A file was dropped on the window. Returns whether the page wants it.
  virtual bool take_file(const std::filesystem::path&) { return false; }
};

std::unique_ptr<AdminPage> accounts_page(const Caller& caller, Asker& asker);
std::unique_ptr<AdminPage> enrolment_page(const Caller& caller, Asker& asker);
std::unique_ptr<AdminPage> policy_page(const Caller& caller);
std::unique_ptr<AdminPage> blocks_page(const Caller& caller);
std::unique_ptr<AdminPage> audit_page(const Caller& caller);

class Administration {
 public:
  explicit Administration(const Caller& caller);

  void refresh() { pages_.at(current_)->refresh(); }
  /// Fills what is left of the window.
  void draw();
  void take_file(const std::filesystem::path& path);

 private:
  Asker asker_;
  std::array<std::unique_ptr<AdminPage>, 5> pages_;
  std::size_t current_ = 0;
};

}  // namespace troupe::editor
