#include "client/editor/view/notices.hpp"

#include "client/editor/kit/moments.hpp"
#include "client/editor/view/banner.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

void draw_over_quota(Desk& desk, Box& room) {
  const client::Status& status = desk.workspace.session.status();
  if (status.state != client::Status::State::over_quota) return;
  const std::string text = fmt::format("{}\nYour edits are kept on this computer, and are sent once there is room.",
                                       printable(status.reason, 400));
  if (draw_banner({"quota", icon::hard_drive, shade::error, text, "Open Storage", Tone::primary}, room)) {
    desk.storage_dialog = true;
  }
}

std::string visited_name(const Review& review) {
  return in_quotes(review.ghost()->model().find(review.visited_scene())->title());
}

void draw_lookback(Desk& desk, Box& room) {
  Lookback& lookback = desk.lookback;
  const std::string name = in_quotes(lookback.opened()->name);
  if (desk.review.visited_scene() && lookback.shown()) {
    const std::string text = fmt::format("The scene {} is not in {}.", visited_name(desk.review), name);
    if (draw_banner({"snapshot", icon::git_compare, shade::warning, text, "Back"}, room)) desk.review.end_visit();
    return;
  }
  std::string text = fmt::format("Read-only: the snapshot {}, taken {}", name, relative_time(lookback.opened()->time));
  if (const auto& other = lookback.compared()) {
    text = fmt::format("Read-only: what changed from {} to {}", name, other->id ? in_quotes(other->name) : "now");
  }
  if (!lookback.shown()) text = fmt::format("Opening the snapshot {}…", name);
  if (lookback.restoring()) text = fmt::format("Restoring from {}…", name);
  const bool working = !lookback.shown() || lookback.restoring();
  const Banner banner{"snapshot",
                      lookback.compared() ? icon::git_compare : icon::history,
                      shade::warning,
                      text,
                      working ? "Cancel" : "Back to now",
                      working ? Tone::plain : Tone::primary};
  if (!draw_banner(banner, room)) return;
  lookback.close();
  redraw_in(0);
}

void draw_proposal(Desk& desk, Box& room) {
  Proposals& proposals = desk.proposals;
  if (proposals.pending().empty()) return;
  const protocol::Proposal* chosen = proposals.chosen();
  const protocol::Proposal& first = chosen != nullptr ? *chosen : proposals.pending().front();
  const std::size_t more = chosen != nullptr ? 0 : proposals.pending().size() - 1;
  const bool visiting = static_cast<bool>(desk.review.visited_scene());
  std::string text = fmt::format("{} proposes: {}{}", first.author, printable(first.label, 60),
                                 more > 0 ? fmt::format("  (+{} more)", more) : "");
  if (!proposals.obstacle().empty()) text = "This proposal cannot be shown. See Proposals for why.";
  if (visiting) text = fmt::format("{} proposes the new scene {}", first.author, visited_name(desk.review));
  const std::string_view action = chosen == nullptr ? "Review" : visiting ? "Back" : "Hide";
  const Tone tone = chosen == nullptr ? Tone::primary : Tone::plain;
  if (!draw_banner({"proposal", icon::lightbulb, shade::proposal, text, action, tone}, room)) return;
  if (chosen == nullptr) desk.shell.preferences.reveal("Proposals");
  visiting ? desk.review.end_visit() : proposals.choose(chosen == nullptr ? first.id : protocol::ProposalId());
}

}  // namespace

double draw_notices(Desk& desk, const Box& area) {
  if (desk.workspace.looking_back()) {
    ImGui::GetWindowDrawList()->AddRect(im(area.min) + px(1, 1), im(area.max) - px(1, 1), shade::warning, 0, px(3));
  }
  Box room = area;
  draw_over_quota(desk, room);
  desk.lookback.opened() ? draw_lookback(desk, room) : draw_proposal(desk, room);
  return room.min.y - area.min.y;
}

}  // namespace troupe::editor
