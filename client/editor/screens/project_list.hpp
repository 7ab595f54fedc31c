// The chooser's lists of projects, with what can be done to each, and its trash.
#pragma once

#include "client/editor/admin/asker.hpp"
#include "protocol/accounts.hpp"

namespace troupe::editor {

class ProjectList {
 public:
  using Project = client::ProjectInfo;

  /// `changed` is called once the server's list is no longer the one that was drawn.
  ProjectList(const Caller& caller, Asker& asker, std::function<void()> changed,
              std::function<void(const Project&)> open)
      : asker_(asker), changed_(std::move(changed)), open_(std::move(open)), trash_(caller), restoring_(caller) {}

  void draw_search(float width);
  void draw(const std::vector<Project>& projects, const protocol::Identity& identity);
  void load_trash();
  void draw_trash();

 private:
  void draw_rows(const std::vector<const Project*>& projects, const protocol::Identity& identity);
  void draw_row(const Project& project, const protocol::Identity& identity);
  void draw_menu(const Project& project, const protocol::Identity& identity);
  void draw_demo_items(const Project& project);
  void draw_trashed(const Project& project);
  /// `call` takes the Api, the project's id and the field's text.
  template <class Call>
  void ask(const Project& project, Question question, Call call);

  Asker& asker_;
  std::function<void()> changed_;
  std::function<void(const Project&)> open_;
  std::string search_;
  Fetched<std::vector<Project>> trash_;
  Calls restoring_;
};

}  // namespace troupe::editor
