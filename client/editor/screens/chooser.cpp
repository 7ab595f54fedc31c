// Opens a recent project or any other of this account's, or makes one from a starter.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/screens/screens.hpp"
#include "client/starters/starters.hpp"
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/render/picture.hpp"

namespace troupe::editor {
namespace {

using Picture = std::shared_ptr<const Image>;
constexpr std::size_t most_recent = 4;

Picture picture_of(const Starter& starter) {
  const Import import = starter.make({});
  std::map<std::string, Picture, std::less<>> images;
  for (const auto& [hash, bytes] : import.files)
    images[hash] = std::make_shared<Image>(decode_image(bytes).value_or(Image{}));
  auto picture = render_picture(Model::from_json(import.records), {import.scenes.front().id},
                                [&](std::string_view hash) { return images[std::string(hash)]; });
  return picture && !import.files.empty() ? std::make_shared<Image>(std::move(*picture)) : nullptr;
}

class Chooser : public Screen {
 public:
  Chooser(Shell& shell, User user)
      : shell_(shell), user_(std::move(user)), errands_(shell.tasks), listing_(shell.tasks), creating_(shell.tasks) {
    errands_.run(
        [folder = user_.folder, &tasks = shell.tasks](const std::stop_token&) {
          tasks.wait_for_disk();
          Remembered remembered{read_recents(folder)};
          for (const Recent& recent : remembered.recents | std::views::take(most_recent)) {
            remembered.pictures[recent.id] = read_thumbnail(folder, recent.id);
          }
          return remembered;
        },
        [this](Remembered remembered) { remembered_ = std::move(remembered); });
    refresh();
    for (const Starter& starter : all_starters()) {
      errands_.run([&starter](const std::stop_token&) { return picture_of(starter); },
                   [this, &starter](Picture picture) { starter_pictures_[starter.id] = std::move(picture); });
    }
  }

  void draw() override {
    draw_header();
    ImGui::BeginChild("page");
    const float width = std::min(px(1040), ImGui::GetContentRegionAvail().x - px(48));
    ImGui::SetCursorPos({std::floor((ImGui::GetContentRegionAvail().x - width) / 2), px(16)});
    ImGui::BeginChild("column", {width, 0}, ImGuiChildFlags_AutoResizeY);
    card_width_ = std::floor((width - px(16) * 3) / 4);
    draw_recent();
    draw_starters();
    draw_all();
    ImGui::EndChild();
    ImGui::EndChild();
    draw_naming();
  }

 private:
  struct Remembered {
    std::vector<Recent> recents;
    std::map<ProjectId, Picture> pictures;
  };

  void refresh() {
    listing_.run([login = user_.login](const std::stop_token& stop) { return client::Api(login, stop).projects(); },
                 [this](client::ApiResult<std::vector<client::ProjectInfo>> projects) {
                   if (!projects && projects.error().cause == client::ApiError::Cause::signed_out) {
                     shell_.next = ToSignIn{user_.login, projects.error().message};
                   }
                   projects_ = std::move(projects);
                 });
  }

  void open(const ProjectId& id, const std::string& name) {
    const auto known = std::ranges::find(remembered_.recents, id, &Recent::id);
    shell_.next = ToProject{user_, {id, name, known != remembered_.recents.end() ? known->view : Json()}};
  }

  void draw_header() {
    const float height = ImGui::GetFrameHeight() + px(16);
    ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, {ImGui::GetWindowWidth(), height}, shade::panel);
    ImGui::SetCursorPos(px(14, 8));
    label(icon::drama, shade::accent);
    ImGui::SameLine();
    heading("Troupe");
    const std::string who = fmt::format("{} on {}", user_.login.account, user_.login.server.authority());
    align_right(text_width(who) + button_width("Sign out", true) + px(20));
    label(who, shade::muted);
    ImGui::SameLine(0, px(12));
    if (button("Sign out", {Tone::quiet, icon::log_out})) shell_.sign_out(user_.login);
    ImGui::SetCursorPos({0, height});
  }

  bool card(std::string_view title, std::string_view note, const Picture& picture, std::string_view glyph) {
    const ImVec2 frame{card_width_, std::floor(card_width_ * 9 / 16)};
    const bool pressed = ImGui::InvisibleButton("card", frame + px(0, note.empty() ? 36 : 76));
    const ImVec2 at = ImGui::GetItemRectMin();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, ImGui::GetItemRectMax(), shade::panel, px(8));
    list.AddRectFilled(at, at + frame, shade::raised, px(8), ImDrawFlags_RoundCornersTop);
    if (picture) {
      const ImVec2 size{static_cast<float>(picture->width), static_cast<float>(picture->height)};
      const ImVec2 half = frame / size / std::max(frame.x / size.x, frame.y / size.y) / 2;
      list.AddImageRounded(shell_.thumbnail(picture, 512), at, at + frame, ImVec2(0.5F, 0.5F) - half,
                           ImVec2(0.5F, 0.5F) + half, IM_COL32_WHITE, px(8), ImDrawFlags_RoundCornersTop);
    } else {
      ImGui::PushFont(nullptr, 34);
      paint_centered(at + frame / 2, glyph, shade::faint);
      ImGui::PopFont();
    }
    if (ImGui::IsItemHovered()) list.AddRect(at, ImGui::GetItemRectMax(), shade::accent, px(8), px(2));
    const ImVec2 words = at + ImVec2(px(12), frame.y + px(9));
    list.AddText(nullptr, 0, words + px(0, 21), shade::muted, note.begin(), note.end(), frame.x - px(24));
    const Strong strong;
    paint_text(words, title, shade::text, frame.x - px(24));
    return pressed;
  }

  void draw_recent() {
    std::size_t shown = 0;
    for (const Recent& recent : remembered_.recents) {
      const bool listed = projects_ && *projects_;
      if (listed && !std::ranges::contains(**projects_, recent.id, &client::ProjectInfo::id)) continue;
      if (shown == most_recent) break;
      shown++ == 0 ? heading("Recent", 21) : ImGui::SameLine(0, px(16));
      const WithId id(recent.id.text());
      if (card(recent.name, "", remembered_.pictures[recent.id], icon::clapperboard)) open(recent.id, recent.name);
      name_item(recent.name, "recent:");
    }
    if (shown > 0) gap(12);
  }

  void draw_starters() {
    heading("Start a new project", 21);
    for (const Starter& starter : all_starters()) {
      if (&starter != all_starters().data()) ImGui::SameLine(0, px(16));
      const WithId id(starter.id);
      if (card(starter.title, starter.description, starter_pictures_[starter.id], icon::plus)) {
        starter_ = &starter;
        naming_ = true;
        name_ = starter.id == "empty" ? "Untitled" : starter.title;
        error_.clear();
      }
      name_item(starter.id, "starter:");
    }
    gap(12);
  }

  void draw_all() {
    heading("All your projects", 21);
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::refresh_cw, "Refresh", {.enabled = !listing_.busy()})) refresh();
    if (!projects_) return paragraph("Asking the server…");
    if (!*projects_) {
      paragraph(projects_->error().message + " Projects that you have opened before open without it.", shade::warning);
      for (const Recent& recent : remembered_.recents) draw_row(recent.id, recent.name, "on this computer");
      return;
    }
    if ((*projects_)->empty()) paragraph("None yet. Start one above, or ask a teammate to share theirs with you.");
    for (const client::ProjectInfo& project : **projects_) {
      draw_row(project.id, project.name,
               fmt::format("{}   ·   edited {}", protocol::name_of(project.role), project.updated_at.substr(0, 10)));
    }
  }

  void draw_row(const ProjectId& project, const std::string& name, std::string_view note) {
    const WithId id(project.text());
    if (menu_item(name, {.glyph = icon::clapperboard, .hint = note, .closes = false})) open(project, name);
    name_item(name, "project:");
  }

  void draw_naming() {
    if (!begin_dialog("New project", naming_, 420)) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    const bool entered = text_field("Project name", name_, "Its name",
                                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (!error_.empty()) paragraph(error_, shade::error);
    gap(2);
    const bool ready = !name_.empty() && !creating_.busy();
    if ((button("Create", {Tone::primary, {}, ImGui::GetContentRegionAvail().x, ready}) || entered) && ready) create();
    ImGui::EndPopup();
  }

  void create() {
    creating_.run([login = user_.login,
                   name = name_](const std::stop_token& stop) { return client::Api(login, stop).create_project(name); },
                  [this, starter = std::string(starter_->id)](const client::ApiResult<client::ProjectInfo>& project) {
                    if (project) shell_.next = ToProject{user_, {project->id, project->name}, starter};
                    if (!project) error_ = project.error().message;
                  });
  }

  Shell& shell_;
  User user_;
  Remembered remembered_;
  std::optional<client::ApiResult<std::vector<client::ProjectInfo>>> projects_;
  std::map<std::string_view, Picture> starter_pictures_;
  float card_width_ = 0;

  bool naming_ = false;
  const Starter* starter_ = nullptr;
  std::string name_;
  std::string error_;

  Errands errands_;
  Errands listing_;
  Errands creating_;
};

}  // namespace

std::unique_ptr<Screen> chooser_screen(Shell& shell, const ToChooser& to) {
  return std::make_unique<Chooser>(shell, to.user);
}

}  // namespace troupe::editor
