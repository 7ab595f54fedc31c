// "Where is this used": on demand, and before anything in use is deleted.
#include "client/editor/assets/library.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "core/base/text.hpp"
#include "core/commands/references.hpp"
#include "core/commands/step.hpp"
#include "core/document/prefab.hpp"

namespace troupe::editor {
namespace {

constexpr float row_height = 30;
constexpr std::size_t rows_in_sight = 9;

UsesQuestion question_about(const Model& model, std::span<const Record* const> used) {
  UsesQuestion question;
  for (Use& use : uses_of(model, used)) question.rows.push_back({use.user->id, std::move(use.key)});
  const std::string whom = subject({used.begin(), used.end()});
  question.sentence = question.rows.empty()
                          ? fmt::format("Nothing uses {}.", whom)
                          : fmt::format("{} {} used in {}.", capitalized(whom), used.size() == 1 ? "is" : "are",
                                        counted(question.rows.size(), "place"));
  return question;
}

Records live_records(const Model& model, std::span<const RecordId> ids) {
  Records records;
  for (const RecordId& id : ids) {
    const Record* record = model.find_live(id);
    if (record != nullptr && !record->is(Family::settings)) records.push_back(record);
  }
  return records;
}

void delete_now(Workspace& workspace, std::span<const RecordId> wanted) {
  const Records records = live_records(workspace.model(), wanted);
  JsonArray ids;
  for (const Record* record : records) ids.emplace_back(record->id.text());
  if (ids.empty() || !workspace.run(plan_of({{"command", "delete"}, {"ids", std::move(ids)}}))) return;
  if (std::ranges::any_of(records, [](const Record* record) { return is_filed(*record); })) {
    workspace.log.add(Level::info, fmt::format("Deleted {}. Ctrl+Z takes that back.", subject(records)));
  }
}

/// What a person calls the key through which `user` uses something.
std::string key_label(const Model& model, const Record& user, std::string_view key) {
  if (key == cells_key) return "Tiles";
  if (const Field* field = field_of(model, user, key)) return std::string(field->label);
  return std::string(key.substr(key.rfind('/') + 1));
}

/// Returns whether it was clicked.
bool draw_row(const Model& model, const UsesQuestion::Row& use) {
  const Record* user = model.find_live(use.user);
  const std::string_view title = user == nullptr              ? "Deleted"
                                 : user->is(Family::settings) ? "Project settings"
                                                              : user->title();
  const WithId id(use.user.text());
  const ListRow row = list_row("use:", title, px(row_height));
  const float room = row.size.x - px(36);
  const ImVec2 at = row.at + px(30, 6);
  paint_text(at, title, user != nullptr ? shade::accent : shade::faint, room * 0.36F);
  if (user == nullptr) return false;
  if (row.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  paint_text(row.at + px(6, 6), kind_icon(*user), shade::muted);
  paint_text(at + ImVec2(room * 0.38F, 0), whereabouts(*user), shade::muted, room * 0.38F);
  paint_text(at + ImVec2(room * 0.78F, 0), key_label(model, *user, use.key), shade::faint, room * 0.22F);
  return row.clicked;
}

RecordId draw_rows(const Model& model, const std::vector<UsesQuestion::Row>& rows) {
  RecordId chosen;
  ImGui::BeginChild("uses", {0, px(row_height) * static_cast<float>(std::min(rows.size(), rows_in_sight))});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()), px(row_height));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const UsesQuestion::Row& row = rows[static_cast<std::size_t>(i)];
      if (draw_row(model, row)) chosen = row.user;
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return chosen;
}

}  // namespace

void show_uses(Desk& desk, std::vector<RecordId> ids) {
  const Records used = live_records(desk.workspace.model(), std::exchange(ids, {}));
  if (!used.empty()) desk.library->question = question_about(desk.workspace.model(), used);
}

void ask_if_used(Desk& desk, std::span<const Record* const> doomed, std::string verb, std::function<void()> go_on) {
  UsesQuestion question = doomed.empty() ? UsesQuestion() : question_about(desk.workspace.model(), doomed);
  if (question.rows.empty()) return go_on();
  question.verb = std::move(verb);
  question.go_on = std::move(go_on);
  desk.library->question = std::move(question);
}

void delete_asking(Desk& desk, std::vector<RecordId> ids) {
  Records assets = live_records(desk.workspace.model(), ids);
  std::erase_if(assets, [](const Record* record) { return !is_filed(*record) && !record->is(Family::part); });
  ask_if_used(desk, assets, "Delete anyway",
              [&workspace = desk.workspace, doomed = std::move(ids)] { delete_now(workspace, doomed); });
}

void draw_uses(Desk& desk) {
  std::optional<UsesQuestion>& question = desk.library->question;
  bool open = question.has_value();
  if (!begin_dialog("Where this is used", open, 560)) return question.reset();
  paragraph(question->sentence, shade::text);
  const RecordId chosen = question->rows.empty() ? RecordId() : draw_rows(desk.workspace.model(), question->rows);
  Answer answer = Answer::none;
  if (question->go_on) {
    paragraph("These uses break until it is brought back, with Undo or from the trash.");
    answer = answer_buttons(question->verb, {.tone = Tone::danger, .enabled = desk.workspace.editable()});
  }
  if (chosen || answer != Answer::none) {
    const UsesQuestion asked = *std::exchange(question, std::nullopt);
    if (answer == Answer::yes) asked.go_on();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  if (chosen) desk.workspace.go_to(chosen);
}

}  // namespace troupe::editor
