#include "client/editor/screens/project_list.hpp"

#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/link/projects_api.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {

template <class Call>
void ProjectList::ask(const Project& project, Question question, Call call) {
  question.submit = [this, call, id = project.id](const std::string& typed) {
    return request([call, id, typed](const client::Api& api) { return call(api, id, typed); }, changed_);
  };
  asker_.ask(std::move(question));
}

void ProjectList::draw_search(float width) {
  ImGui::SetNextItemWidth(width);
  text_field("Search projects", search_, "Search projects");
}

void ProjectList::draw(const std::vector<Project>& projects, const protocol::Identity& identity) {
  const std::string wanted = lowered(search_);
  std::vector<const Project*> own;
  std::vector<const Project*> others;
  for (const Project& project : projects) {
    if (!lowered(project.name).contains(wanted) && !lowered(project.keeper).contains(wanted)) continue;
    (project.member ? own : others).push_back(&project);
  }
  if (own.empty()) {
    paragraph(wanted.empty() ? "None yet. Ask a teammate for an invitation link to theirs." : "None of yours match.");
  }
  draw_rows(own, identity);
  if (others.empty()) return;
  gap(12);
  heading("Other people's projects", 21);
  name_item("Other people's projects");
  paragraph("You can open these as an administrator.", shade::faint);
  draw_rows(others, identity);
}

void ProjectList::draw_rows(const std::vector<const Project*>& projects, const protocol::Identity& identity) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(projects.size()), ImGui::GetFrameHeightWithSpacing());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      draw_row(*projects[static_cast<std::size_t>(i)], identity);
    }
  }
}

void ProjectList::draw_row(const Project& project, const protocol::Identity& identity) {
  const WithId id(project.id.text());
  const float side = ImGui::GetFrameHeight();
  const ListRow row = list_row("project:", project.name, side);
  if (row.clicked) open_(project);
  const bool asked = row.hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
  std::string note = project.demo ? "offered as a demo   ·   " : "";
  if (project.keeper != identity.name) note += fmt::format("kept by {}   ·   ", printable(project.keeper, 24));
  if (project.member) note += fmt::format("{}   ·   ", protocol::name_of(project.role));
  note += "edited " + relative_time(project.updated_at);
  const float note_width = std::min(text_width(note), row.size.x / 2);
  const float note_x = row.size.x - side - px(8) - note_width;
  paint_text(row.at + px(8, 5), project.demo ? icon::flask_conical : icon::clapperboard, shade::muted);
  paint_text(row.at + px(32, 5), project.name, shade::text, note_x - px(48));
  paint_text(row.at + ImVec2(note_x, px(5)), note, shade::faint, note_width);
  ImGui::SetCursorScreenPos(row.at + ImVec2(row.size.x - side, 0));
  const bool pressed = icon_button(icon::ellipsis, "Rename, duplicate, delete…");
  name_item(project.name, "more:");
  if (asked) ImGui::OpenPopup("menu");
  if (!begin_menu_below("menu", pressed)) return;
  draw_menu(project, identity);
  ImGui::EndPopup();
}

void ProjectList::draw_menu(const Project& project, const protocol::Identity& identity) {
  const auto item = [](std::string_view title, std::string_view glyph, bool allowed, std::string_view why_not) {
    return menu_item(title, {glyph, allowed ? "" : why_not, allowed});
  };
  const bool owns = identity.admin || project.role == protocol::Role::owner;
  const std::string name = in_quotes(project.name);
  if (item("Rename…", icon::pencil, owns, "for owners")) {
    ask(project, {.title = "Rename the project", .yes = "Rename", .field = "New name", .answer = project.name},
        client::rename_project);
  }
  if (item("Duplicate…", icon::copy, identity.may_create[protocol::Creation::projects],
           "you may not create projects")) {
    ask(project,
        {.title = "Duplicate the project",
         .text = "The copy is yours, and counts against your quota. Members and history stay with the original.",
         .yes = "Duplicate",
         .field = "Name of the copy",
         .answer = project.name + " copy"},
        client::duplicate_project);
  }
  if (item("Hand over…", icon::arrow_right_left, identity.admin || project.keeper == identity.name, "for its keeper")) {
    ask(project,
        {.title = "Hand the project over",
         .text = fmt::format("{} counts against the quota of {}. Whoever you name becomes an owner and takes that on.",
                             name, project.keeper),
         .yes = "Hand over",
         .field = "Their account's name"},
        client::hand_over_project);
  }
  if (identity.admin) draw_demo_items(project);
  ImGui::Separator();
  if (item("Delete…", icon::trash_2, owns, "for owners")) {
    asker_.confirm(
        "Delete the project?", name + " closes for everyone and goes to the trash, where an owner can restore it.",
        "Move to the trash",
        request([id = project.id](const client::Api& api) { return client::trash_project(api, id); }, changed_));
  }
}

void ProjectList::draw_demo_items(const Project& project) {
  const std::string name = in_quotes(project.name);
  if (menu_item(project.demo ? "Update the demo…" : "Offer as a demo…", {icon::flask_conical})) {
    ask(project,
        {.title = "Offer as a demo",
         .text = fmt::format("Anyone who can reach this server can then open a private copy of {} as it is now, with "
                             "no account.",
                             name),
         .yes = "Offer it"},
        [](const client::Api& api, const ProjectId& id, const std::string&) { return client::offer_demo(api, id); });
  }
  if (project.demo && menu_item("Withdraw the demo…", {icon::eye_off})) {
    asker_.confirm(
        "Withdraw the demo?", fmt::format("Guests can no longer open {}.", name), "Withdraw",
        request([id = project.id](const client::Api& api) { return client::withdraw_demo(api, id); }, changed_));
  }
}

void ProjectList::load_trash() { trash_.load(client::trashed_projects); }

void ProjectList::draw_trash() {
  heading("Trash", 21);
  const auto* projects = trash_.show();
  restoring_.draw_state();
  if (projects == nullptr) return;
  if (projects->empty()) {
    empty_state(icon::trash_2, "The trash is empty",
                "A deleted project waits here for a while, so that it can be restored.");
    return name_item("Empty trash");
  }
  paragraph("These still count against their keepers' quotas.");
  table(
      "trash", {{"Project"}, {"Kept by", 130}, {"Deleted", 100}, {"Gone for good", 110}, {"", 250}}, projects->size(),
      [&](std::size_t row) { draw_trashed((*projects)[row]); }, ImGui::GetContentRegionAvail().y);
}

void ProjectList::draw_trashed(const Project& project) {
  const auto done = [this] {
    load_trash();
    changed_();
  };
  next_cell();
  cell_text(project.name, shade::text);
  next_cell();
  cell_text(project.keeper);
  next_cell();
  label(relative_time(project.trashed_at), shade::muted);
  next_cell();
  label(relative_time(project.expires_at), shade::muted);
  next_cell();
  if (button("Restore", {.glyph = icon::archive_restore, .enabled = !restoring_.busy() && !trash_.busy()})) {
    restoring_.send(
        request([id = project.id](const client::Api& api) { return client::restore_project(api, id); }, done));
  }
  name_item(project.name, "restore:");
  ImGui::SameLine();
  if (button("Delete for good…")) {
    asker_.confirm(
        "Delete it for good?",
        in_quotes(project.name) + " goes with all of its files, snapshots and history. Nothing brings it back.",
        "Delete for good",
        request([id = project.id](const client::Api& api) { return client::destroy_project(api, id); }, done));
  }
  name_item(project.name, "destroy:");
}

}  // namespace troupe::editor
