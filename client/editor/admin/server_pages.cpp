// The pages about the server as a whole: its policy, its blocks and its audit log.
#include "client/editor/admin/administration.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/link/accounts_api.hpp"

namespace troupe::editor {
namespace {

class PolicyPage : public AdminPage {
 public:
  explicit PolicyPage(const Caller& caller) : policy_(caller), changes_(caller) {}

  void refresh() override { policy_.load(client::get_policy); }

  void draw() override {
    const protocol::Policy* stored = policy_.show();
    if (stored == nullptr) return;
    protocol::Policy policy = *stored;
    constexpr std::array<std::string_view, 2> who{"Everyone", "Administrators only"};
    // A second change would be made to a policy that lacks the first.
    const bool busy = changes_.busy() || policy_.busy();
    ImGui::BeginDisabled(busy);
    heading("Who may create");
    if (!busy) name_item("Policy stored");
    paragraph("To make an exception for one account, manage it under Accounts.");
    for (const protocol::Creation creation : protocol::creations) {
      label(capitalized(name_of(creation)));
      ImGui::SameLine(px(100));
      std::size_t index = policy.administrators_only[creation] ? 1 : 0;
      choice(fmt::format("Who creates {}", name_of(creation)), who, index, px(190));
      policy.administrators_only[creation] = index == 1;
    }
    gap(6);
    heading("Invitations");
    switch_row("Any owner's invitation can make an account", policy.invitations_make_accounts,
               "Otherwise only an administrator's can");
    ImGui::EndDisabled();
    changes_.draw_state();
    if (policy == *stored) return;
    changes_.send(
        request([policy](const client::Api& api) { return client::set_policy(api, policy); }, [this] { refresh(); }));
  }

 private:
  Fetched<protocol::Policy> policy_;
  Calls changes_;
};

class BlocksPage : public AdminPage {
 public:
  explicit BlocksPage(const Caller& caller) : blocks_(caller), lifting_(caller) {}

  void refresh() override { blocks_.load(client::list_blocks); }

  void draw() override {
    const auto* blocks = blocks_.show();
    lifting_.draw_state();
    if (blocks == nullptr) return;
    if (blocks->empty()) {
      empty_state(icon::shield, "Nobody is blocked",
                  "After too many wrong passwords, a name or an address has to wait. It then shows here.");
      return name_item("No blocks");
    }
    table(
        "blocks", {{"Name"}, {"From"}, {"Wrong passwords", 130}, {"Ends", 100}, {"", 60}}, blocks->size(),
        [&](std::size_t row) { draw_row((*blocks)[row]); }, ImGui::GetContentRegionAvail().y);
  }

 private:
  void draw_row(const protocol::Block& block) {
    next_cell();
    block.name.empty() ? cell_text("Everyone at this address", shade::warning) : cell_text(block.name, shade::text);
    next_cell();
    cell_text(block.address);
    next_cell();
    label(std::to_string(block.attempts), shade::muted);
    next_cell();
    label(relative_time(block.until), shade::muted);
    next_cell();
    if (!button("Lift", {.enabled = !lifting_.busy()})) return;
    lifting_.send(request([id = block.id](const client::Api& api) { return client::lift_block(api, id); },
                          [this] { refresh(); }));
  }

  Fetched<std::vector<protocol::Block>> blocks_;
  Calls lifting_;
};

class AuditPage : public AdminPage {
 public:
  explicit AuditPage(const Caller& caller) : calls_(caller) {}

  void refresh() override { read(0); }

  void draw() override {
    ImGui::SetNextItemWidth(px(340));
    if (text_field("Search the log", search_, "Search for a name, an address or a word")) refresh();
    if (has_more_) {
      align_right(button_width("Show older"));
      if (button("Show older", {.enabled = !calls_.busy()})) read(events_.back().id);
    }
    calls_.draw_state(!events_.empty() || !calls_.busy());
    if (events_.empty()) {
      if (!calls_.busy() && calls_.error().empty()) empty_state(icon::scroll_text, "Nothing in the log matches", "");
      return;
    }
    table(
        "audit", {{"When", 150}, {"Who", 120}, {"What"}, {"From", 120}}, events_.size(),
        [&](std::size_t row) { draw_row(events_[row]); }, ImGui::GetContentRegionAvail().y);
  }

 private:
  /// With zero it starts again from the newest.
  void read(std::int64_t before) {
    const protocol::AuditQuery query{.before = before, .text = search_};
    calls_.cancel();
    calls_.send(request([query](const client::Api& api) { return client::read_audit(api, query); },
                        [this, query](const std::vector<protocol::AuditEvent>& page) {
                          if (query.before == 0) events_.clear();
                          events_.append_range(page);
                          has_more_ = std::ssize(page) == query.limit;
                        }));
  }

  static void draw_row(const protocol::AuditEvent& event) {
    next_cell();
    label(local_time(event.time), shade::muted);
    next_cell();
    cell_text(event.actor.empty() ? "–" : event.actor, shade::text);
    next_cell();
    cell_text(event.sentence, shade::text);
    name_item(event.action, "audit:");
    next_cell();
    cell_text(event.address);
  }

  std::string search_;
  std::vector<protocol::AuditEvent> events_;
  bool has_more_ = false;
  Calls calls_;
};

}  // namespace

std::unique_ptr<AdminPage> policy_page(const Caller& caller) { return std::make_unique<PolicyPage>(caller); }
std::unique_ptr<AdminPage> blocks_page(const Caller& caller) { return std::make_unique<BlocksPage>(caller); }
std::unique_ptr<AdminPage> audit_page(const Caller& caller) { return std::make_unique<AuditPage>(caller); }

}  // namespace troupe::editor
