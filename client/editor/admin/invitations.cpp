#include "client/editor/admin/invitations.hpp"

#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/link/accounts_api.hpp"

namespace troupe::editor {
namespace {

constexpr std::array<std::string_view, 3> role_titles{"Viewer", "Editor", "Owner"};
constexpr std::array<std::string_view, 4> use_titles{"One person", "5 people", "30 people", "100 people"};
constexpr std::array<std::int64_t, 4> use_counts{1, 5, 30, 100};
constexpr std::array<std::string_view, 3> lifetime_titles{"For a day", "For a week", "For 30 days"};
constexpr std::array lifetimes{std::chrono::days(1), std::chrono::days(7), std::chrono::days(30)};

}  // namespace

void Invitations::reset() {
  made_ = {};
  making_.cancel();
  load();
}

void Invitations::load() {
  list_.load([project = project_](const client::Api& api) { return client::list_invitations(api, project); });
}

void Invitations::draw() {
  heading("Invite with a link");
  draw_maker();
  making_.draw_state();
  if (!made_.link.empty()) {
    secret_field("Invitation link", made_.link);
    paragraph(made_.makes_accounts
                  ? "It is shown only this once. Whoever pastes it into Troupe gets an account and this project."
                  : "It is shown only this once. On this server it works only for those who have an account.",
              shade::warning);
  }
  if (const auto* list = list_.show(); list != nullptr && !list->empty()) {
    table(
        "invitations", {{"Open links", 70}, {"Made by"}, {"Used", 70}, {"Expires", 84}, {"", 80}}, list->size(),
        [&](std::size_t row) { draw_row((*list)[row]); }, px(144));
  }
  asker_.draw();
}

void Invitations::draw_maker() {
  choice("Link role", role_titles, role_, px(96));
  ImGui::SameLine();
  choice("Link uses", use_titles, uses_, px(118));
  ImGui::SameLine();
  choice("Link expiry", lifetime_titles, lifetime_, px(118));
  align_right(button_width("Make a link", true));
  if (!button("Make a link", {Tone::primary, icon::link, 0, !making_.busy()})) return;
  const client::InviteOptions options{static_cast<protocol::Role>(role_), lifetimes.at(lifetime_),
                                      use_counts.at(uses_)};
  making_.send(request([project = project_,
                        options](const client::Api& api) { return client::create_invitation(api, project, options); },
                       [this](protocol::Invite invite) {
                         made_ = std::move(invite);
                         load();
                       }));
}

void Invitations::draw_row(const protocol::Invite& invite) {
  next_cell();
  label(role_titles.at(static_cast<std::size_t>(invite.role)));
  next_cell();
  cell_text(invite.maker);
  next_cell();
  label(fmt::format("{} of {}", invite.uses, invite.max_uses), shade::muted);
  next_cell();
  label(relative_time(invite.expires_at), shade::muted);
  next_cell();
  if (!button("Revoke…")) return;
  asker_.confirm("Revoke the link?", "Nobody else can join with it. Those who already have stay.", "Revoke",
                 request([project = project_, id = invite.id](
                             const client::Api& api) { return client::revoke_invitation(api, project, id); },
                         [this, id = invite.id] {
                           if (made_.id == id) made_ = {};
                           load();
                         }));
}

}  // namespace troupe::editor
