#include "client/editor/admin/sign_ins.hpp"

#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/link/accounts_api.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {

void SignIns::load(const std::string& account) {
  if (account_ != account) list_.forget();
  account_ = account;
  list_.load([account](const client::Api& api) { return client::list_sign_ins(api, account); });
}

void SignIns::draw(Kinds kinds, float height) {
  const auto* list = list_.show();
  if (list == nullptr) return;
  std::vector<const protocol::SignIn*> shown;
  for (const protocol::SignIn& sign_in : *list) {
    if (kinds == Kinds::all || sign_in.name.empty() == (kinds == Kinds::passwords)) shown.push_back(&sign_in);
  }
  if (shown.empty()) return label(kinds == Kinds::tokens ? "No tokens yet." : "Not signed in anywhere.", shade::faint);
  table(
      "sign-ins",
      {{kinds == Kinds::tokens ? "Token" : "Program"}, {"From", 120}, {"Last used", 90}, {"Expires", 90}, {"", 64}},
      shown.size(), [&](std::size_t row) { draw_row(*shown[row]); }, height);
  if (kinds == Kinds::tokens || std::ranges::all_of(*list, &protocol::SignIn::current)) return;
  if (button(account_.empty() ? "End all others…" : "End all…")) confirm_ending_all();
}

void SignIns::draw_row(const protocol::SignIn& sign_in) {
  const bool token = !sign_in.name.empty();
  const std::string title = token ? sign_in.name : sign_in.client.empty() ? "Unnamed program" : sign_in.client;
  next_cell();
  label(token ? icon::key_round : icon::monitor, shade::muted);
  ImGui::SameLine();
  cell_text(title, shade::text);
  name_item(title, "sign-in:");
  next_cell();
  cell_text(sign_in.address);
  next_cell();
  label(sign_in.used_at.empty() ? "never" : relative_time(sign_in.used_at), shade::muted);
  tooltip("Made " + local_time(sign_in.created_at));
  next_cell();
  label(sign_in.expires_at.empty() ? "never" : relative_time(sign_in.expires_at), shade::muted);
  next_cell();
  if (sign_in.current) return label("This one", shade::good);
  const bool pressed = button("End…");
  name_item(title, "end:");
  if (!pressed) return;
  asker_.confirm(token ? "End this token?" : "End this sign-in?",
                 token ? fmt::format("Scripts that use {} stop working at once.", in_quotes(title))
                       : fmt::format("{} at {} is signed out at once. Edits that it has not sent wait there for the "
                                     "next sign-in.",
                                     in_quotes(title), sign_in.address),
                 "End it",
                 request([id = sign_in.id,
                          account = account_](const client::Api& api) { return client::end_sign_in(api, id, account); },
                         [this] { load(account_); }));
}

void SignIns::confirm_ending_all() {
  asker_.confirm("End them all?",
                 "Every sign-in of this account but the one you are using ends at once, and so does every token for "
                 "scripts.",
                 "End them",
                 request([account = account_](const client::Api& api) { return client::end_sign_ins(api, account); },
                         [this] { load(account_); }));
}

}  // namespace troupe::editor
