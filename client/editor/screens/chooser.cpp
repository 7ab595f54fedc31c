// Opens a project or makes one from a starter, and leads to the trash, the account and Administration.
#include "client/editor/admin/account_dialog.hpp"
#include "client/editor/admin/administration.hpp"
#include "client/editor/admin/storage.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/screens/project_list.hpp"
#include "client/editor/screens/screens.hpp"
#include "client/editor/screens/sign_in_form.hpp"
#include "client/link/keeping_api.hpp"
#include "client/starters/starters.hpp"
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/game/game_view.hpp"

namespace troupe::editor {
namespace {

using Picture = std::shared_ptr<const Image>;
constexpr std::size_t most_recent = 4;
/// The first starters are whole games, and get a card each. The others share the last column.
constexpr std::size_t starter_cards = 3;

Picture picture_of(const Starter& starter) {
  const Import import = starter.make({});
  std::map<std::string, Picture, std::less<>> images;
  for (const auto& [hash, bytes] : import.files)
    images[hash] = std::make_shared<Image>(decode_image(bytes).value_or(Image{}));
  const Model model = Model::from_json(import.records);
  const auto world = runtime::World::start(model, {import.scenes.front().id});
  if (!world || import.files.empty()) return nullptr;
  const auto image = [&](std::string_view hash) { return images[std::string(hash)]; };
  const auto font = [&](std::string_view hash) {
    return std::make_shared<const Bytes>(import.files.at(std::string(hash)));
  };
  return std::make_shared<Image>(runtime::GameView().picture(**world, 768, 432, image, font));
}

class Chooser : public Screen {
 public:
  Chooser(Shell& shell, User user)
      : shell_(shell),
        user_(std::move(user)),
        list_(
            caller(), asker_, [this] { refresh(); }, [this](const auto& project) { open(project.id, project.name); }) {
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
    if (const auto link = keys_taken() ? std::nullopt : pasted_invitation()) ask_for_link(*link);
    draw_header();
    ImGui::BeginChild("page");
    const float width = std::min(px(1040), ImGui::GetContentRegionAvail().x - px(48));
    ImGui::SetCursorPos({std::floor((ImGui::GetContentRegionAvail().x - width) / 2), px(16)});
    ImGui::BeginChild(ImGui::GetID(static_cast<int>(tab_)), {width, tab_ == Tab::projects ? 0 : -px(12)},
                      tab_ == Tab::projects ? ImGuiChildFlags_AutoResizeY : 0);
    card_width_ = std::floor((width - px(16) * 3) / 4);
    if (tab_ == Tab::projects) draw_projects();
    if (tab_ == Tab::trash) list_.draw_trash();
    if (tab_ == Tab::administration) administration_.draw();
    ImGui::EndChild();
    ImGui::EndChild();
    asker_.draw();
    account_.draw();
  }

  void take_files(const std::vector<std::filesystem::path>& paths) override {
    if (tab_ == Tab::administration) administration_.take_file(paths.front());
  }

 private:
  enum class Tab { projects, trash, administration };
  struct Remembered {
    std::vector<Recent> recents;
    std::map<ProjectId, Picture> pictures;
  };

  Caller caller() const { return {shell_.tasks, user_.login}; }
  /// Under the name that the server last gave, since the account may have been renamed.
  client::Login current_login() const {
    client::Login login = user_.login;
    if (identity_) login.account = identity_->name;
    return login;
  }
  bool administers() const { return identity_ && identity_->admin; }
  bool may_create() const { return !identity_ || identity_->may_create[protocol::Creation::projects]; }

  void refresh() {
    listing_.cancel();
    listing_.run(
        [login = user_.login](const std::stop_token& stop) {
          const client::Api api(login, stop);
          auto identity = client::identity(api);
          auto projects = identity.and_then([&](const auto&) { return api.projects(); });
          return std::pair(std::move(identity), std::move(projects));
        },
        [this](auto answer) {
          auto& [identity, projects] = answer;
          if (identity) identity_ = std::move(*identity);
          if (identity_ && identity_->must_change_password) {
            shell_.next = ToSignIn{current_login(), "Sign in with your one-time password, to choose one of your own."};
          } else if (!projects && projects.error().cause == client::ApiError::Cause::signed_out) {
            shell_.next = ToSignIn{current_login(), projects.error().message};
          }
          projects_ = std::move(projects);
        });
    usage_.load(client::own_usage);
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
    draw_tab(Tab::projects, "Projects", icon::layout_grid);
    draw_tab(Tab::trash, "Trash", icon::trash_2);
    if (administers() || tab_ == Tab::administration) draw_tab(Tab::administration, "Administration", icon::shield);
    std::string who = printable(current_login().account, 24);
    if (ImGui::GetWindowWidth() > px(1000)) who += " on " + printable(user_.login.server.authority(), 32);
    align_right(button_width(who, true) + button_width("Sign out", true) + px(8));
    if (button(who, {Tone::quiet, icon::user_cog})) account_.open();
    name_item("Account");
    tooltip("Your password, sign-ins, tokens and storage");
    ImGui::SameLine(0, 0);
    if (button("Sign out", {Tone::quiet, icon::log_out})) shell_.sign_out(current_login());
    ImGui::SetCursorPos({0, height});
  }

  void draw_tab(Tab tab, std::string_view title, std::string_view glyph) {
    ImGui::SameLine(0, tab == Tab::projects ? px(20) : 0);
    if (!page_tab(title, tab_ == tab, glyph)) return;
    tab_ = tab;
    refresh();
    if (tab == Tab::trash) list_.load_trash();
    if (tab == Tab::administration) administration_.refresh();
  }

  void draw_projects() {
    if (const protocol::Usage* usage = usage_.get(); usage != nullptr && usage->quota.warning()) {
      quota_warning(usage->quota, true);
      if (button("See what takes the space", {.glyph = icon::hard_drive})) account_.open(AccountDialog::Page::storage);
      gap(6);
    }
    draw_recent();
    draw_starters();
    draw_all();
    gap(12);
  }

  void paint_cover(const Picture& picture, std::string_view glyph, ImVec2 at, ImVec2 frame, ImDrawFlags corners) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + frame, shade::raised, px(8), corners);
    if (picture) {
      const ImVec2 size{static_cast<float>(picture->width), static_cast<float>(picture->height)};
      const ImVec2 half = frame / size / std::max(frame.x / size.x, frame.y / size.y) / 2;
      list.AddImageRounded(shell_.thumbnail(picture, 512), at, at + frame, ImVec2(0.5F, 0.5F) - half,
                           ImVec2(0.5F, 0.5F) + half, IM_COL32_WHITE, px(8), corners);
    } else {
      ImGui::PushFont(nullptr, 34);
      paint_centered(at + frame / 2, glyph, shade::faint);
      ImGui::PopFont();
    }
  }

  bool small_card(const Starter& starter, float height) {
    const bool pressed = ImGui::InvisibleButton("card", {card_width_, height});
    const ImVec2 at = ImGui::GetItemRectMin();
    const ImVec2 frame{std::floor(height * 3 / 2), height};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, ImGui::GetItemRectMax(), shade::panel, px(8));
    paint_cover(starter_pictures_[starter.id], icon::plus, at, frame, ImDrawFlags_RoundCornersLeft);
    if (ImGui::IsItemHovered()) list.AddRect(at, ImGui::GetItemRectMax(), shade::accent, px(8), px(2));
    tooltip(starter.description);
    const Strong strong;
    paint_text(at + ImVec2(frame.x + px(12), std::floor((height - ImGui::GetTextLineHeight()) / 2)), starter.title,
               shade::text, card_width_ - frame.x - px(24));
    return pressed;
  }

  bool card(std::string_view title, std::string_view note, const Picture& picture, std::string_view glyph) {
    const ImVec2 frame{card_width_, std::floor(card_width_ * 9 / 16)};
    const bool pressed = ImGui::InvisibleButton("card", frame + px(0, note.empty() ? 36 : 76));
    const ImVec2 at = ImGui::GetItemRectMin();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, ImGui::GetItemRectMax(), shade::panel, px(8));
    paint_cover(picture, glyph, at, frame, ImDrawFlags_RoundCornersTop);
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
      std::string name = recent.name;
      if (projects_ && *projects_) {
        const auto listed = std::ranges::find(**projects_, recent.id, &client::ProjectInfo::id);
        if (listed == (*projects_)->end()) continue;
        name = listed->name;
      }
      if (shown == most_recent) break;
      shown++ == 0 ? heading("Recent", 21) : ImGui::SameLine(0, px(16));
      const WithId id(recent.id.text());
      if (card(name, "", remembered_.pictures[recent.id], icon::clapperboard)) open(recent.id, name);
      name_item(name, "recent:");
    }
    if (shown > 0) gap(12);
  }

  void draw_starters() {
    heading("Start a new project", 21);
    if (!may_create()) {
      banner("Cannot create", icon::info,
             "Your account may not create projects on this server. Ask an administrator, or join a teammate's project "
             "with their invitation link.",
             shade::accent);
      return gap(12);
    }
    for (const Starter& starter : all_starters().first(starter_cards)) {
      const WithId id(starter.id);
      if (card(starter.title, starter.description, starter_pictures_[starter.id], icon::plus)) ask_for_name(starter);
      name_item(starter.id, "starter:");
      ImGui::SameLine(0, px(16));
    }
    const std::span others = all_starters().subspan(starter_cards);
    const float spacing = ImGui::GetStyle().ItemSpacing.y;
    const float height =
        std::floor((ImGui::GetItemRectSize().y + spacing) / static_cast<float>(others.size()) - spacing);
    ImGui::BeginGroup();
    for (const Starter& starter : others) {
      const WithId id(starter.id);
      if (small_card(starter, height)) ask_for_name(starter);
      name_item(starter.id, "starter:");
    }
    ImGui::EndGroup();
    gap(12);
  }

  void draw_all() {
    heading("All your projects", 21);
    const bool listed = projects_ && *projects_;
    align_right(button_width("Use an invitation", true) + ImGui::GetFrameHeight() + px(listed ? 212 : 6));
    if (listed) {
      list_.draw_search(px(200));
      ImGui::SameLine();
    }
    if (button("Use an invitation", {.glyph = icon::link})) ask_for_link("");
    ImGui::SameLine();
    if (icon_button(icon::refresh_cw, "Refresh", {.enabled = !listing_.busy()})) refresh();
    if (!projects_) return paragraph("Asking the server…");
    if (listed && identity_) return list_.draw(**projects_, *identity_);
    paragraph(projects_->error().message + " Projects that you have opened before open without it.", shade::warning);
    for (const Recent& recent : remembered_.recents) {
      const WithId id(recent.id.text());
      if (menu_item(recent.name, {.glyph = icon::clapperboard, .hint = "on this computer", .closes = false})) {
        open(recent.id, recent.name);
      }
      name_item(recent.name, "project:");
    }
  }

  void ask_for_name(const Starter& starter) {
    asker_.ask({.title = "New project",
                .yes = "Create",
                .field = "Project name",
                .answer = std::string(starter.id == "empty" ? "Untitled" : starter.title),
                .submit = [this, &starter](const std::string& name) {
                  return request([name](const client::Api& api) { return api.create_project(name); },
                                 [this, &starter](const client::ProjectInfo& project) {
                                   shell_.next = ToProject{user_, {project.id, project.name}, std::string(starter.id)};
                                 });
                }});
  }

  void ask_for_link(const std::string& pasted) {
    asker_.ask({.title = "Use an invitation",
                .text = "A project's owner makes one under Share.",
                .yes = "Continue",
                .field = "Invitation link",
                .answer = pasted,
                .submit = [this](const std::string& link) {
                  return client::Invitation::parse(link).transform([this](const auto& read) { return look_at(read); });
                }});
    if (!pasted.empty()) asker_.submit();
  }

  Request look_at(const client::Invitation& invitation) {
    const auto sign_in_there = [this, link = invitation.text()] {
      shell_.next = ToSignIn{.last = {user_.login.server}, .invitation = link};
    };
    // This account's token goes to no other address than its own, whatever a link says.
    const client::Address& here = user_.login.server;
    if (invitation.server.authority() != here.authority() || invitation.server.prefix != here.prefix) {
      return request([](const client::Api&) { return client::ApiResult<>(); }, sign_in_there);
    }
    const auto accept = [this, code = invitation.code](const std::string&) {
      return request([code](const client::Api& api) { return client::accept_invitation(api, code); },
                     [this](const protocol::Welcome& welcome) { open(welcome.project, welcome.project_name); });
    };
    return request([code = invitation.code](const client::Api& api) { return client::preview_invitation(api, code); },
                   [this, accept, sign_in_there](const protocol::Welcome& offer) {
                     asker_.ask({.title = "Join a project",
                                 .text = fmt::format("{} You join as {}.", offer_text(offer), current_login().account),
                                 .yes = "Join",
                                 .more =
                                     [sign_in_there] {
                                       if (button("Use another account", {.glyph = icon::user})) sign_in_there();
                                     },
                                 .submit = accept});
                   });
  }

  Shell& shell_;
  User user_;
  Tab tab_ = Tab::projects;
  Remembered remembered_;
  std::optional<protocol::Identity> identity_;
  std::optional<client::ApiResult<std::vector<client::ProjectInfo>>> projects_;
  std::map<std::string_view, Picture> starter_pictures_;
  float card_width_ = 0;

  Asker asker_{caller()};
  ProjectList list_;
  AccountDialog account_{caller()};
  Administration administration_{caller()};
  Fetched<protocol::Usage> usage_{caller()};
  Errands errands_{shell_.tasks};
  Errands listing_{shell_.tasks};
};

}  // namespace

std::unique_ptr<Screen> chooser_screen(Shell& shell, const ToChooser& to) {
  return std::make_unique<Chooser>(shell, to.user);
}

}  // namespace troupe::editor
