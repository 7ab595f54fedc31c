// The proposals that wait, and for the chosen one what it would change, with Accept and Reject.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/byline.hpp"
#include "client/editor/panels/difference_list.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

using protocol::Proposal;

Byline byline_of(const Proposal& proposal) { return {proposal.author, true, proposal.works_for, proposal.time}; }

class ProposalList : public Panel {
 public:
  using Panel::Panel;

  std::size_t badge() const override { return proposals_.pending().size(); }
  bool has_tab() const override { return !workspace.guest() && !workspace.looking_back(); }

  void draw() override {
    if (workspace.online() && !proposals_.error().empty()) {
      paragraph(proposals_.error(), shade::error);
      if (button("Try again")) proposals_.refresh();
    }
    if (const Proposal* chosen = proposals_.chosen()) return draw_chosen(*chosen);
    if (proposals_.pending().empty()) return draw_empty();
    ImGui::BeginChild("pending");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(proposals_.pending().size()), px(52) + ImGui::GetStyle().ItemSpacing.y);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        draw_row(proposals_.pending()[static_cast<std::size_t>(i)]);
      }
    }
    ImGui::EndChild();
  }

 private:
  void draw_empty() {
    if (!workspace.online()) {
      return empty_state(icon::cloud_off, "Proposals are on the server", "They show when it is in reach.");
    }
    empty_state(
        icon::lightbulb, "No proposals are waiting",
        "An agent with the role Proposer changes nothing itself. Its plans wait here for you to accept or reject.");
  }

  void draw_row(const Proposal& proposal) {
    const WithId id(proposal.id.text());
    const ListRow row = list_row("proposal:", proposal.label, px(52));
    if (row.clicked) proposals_.choose(proposal.id);
    if (row.hovered) row_tooltip(fmt::format("{}\n\n{}", proposal.label, byline_of(proposal).description()));
    paint_byline(workspace, byline_of(proposal), row.at + px(6, 7), row.size.x - px(12));
    paint_text(row.at + px(6 + byline_indent, 28), proposal.label, shade::text, row.size.x - px(12 + byline_indent));
  }

  void draw_chosen(const Proposal& proposal) {
    if (std::exchange(shown_, proposal.id) != proposal.id) {
      rejecting_ = false;
      reason_.clear();
    }
    if (button("All proposals", {Tone::quiet, icon::arrow_left})) return proposals_.choose({});
    ImGui::Indent(px(6));
    const float width = std::max(1.F, ImGui::GetContentRegionAvail().x - px(6));
    paint_byline(workspace, byline_of(proposal), ImGui::GetCursorScreenPos() + px(0, 4), width);
    ImGui::InvisibleButton("byline", {width, px(24)});
    tooltip(byline_of(proposal).description());
    paragraph(proposal.label, shade::text);
    if (!proposals_.obstacle().empty()) {
      paragraph(proposals_.obstacle(), shade::warning);
      name_item("Obstacle");
    }
    rejecting_&& workspace.editable() ? draw_rejecting() : draw_decision();
    gap(0);
    if (const Ghost* ghost = proposals_.ghost()) {
      draw_changes(*ghost);
    } else if (proposals_.obstacle().empty()) {
      label("Fetching the plan…", shade::muted);
    }
    ImGui::Unindent(px(6));
  }

  bool can_decide() const { return workspace.online() && !proposals_.deciding(); }

  void draw_decision() {
    if (!workspace.editable()) return paragraph("An editor or an owner can accept or reject it.");
    if (!workspace.online()) paragraph("Deciding needs the server.", shade::warning);
    const float half = std::floor((ImGui::GetContentRegionAvail().x - px(12)) / 2);
    if (button("Accept", {Tone::primary, icon::check, half, can_decide() && proposals_.ghost() != nullptr})) {
      proposals_.accept();
    }
    ImGui::SameLine();
    if (button("Reject…", {Tone::plain, icon::x, half, can_decide()})) rejecting_ = needs_focus_ = true;
  }

  void draw_rejecting() {
    if (std::exchange(needs_focus_, false)) ImGui::SetKeyboardFocusHere();
    const bool entered = text_area("Reason", reason_, "Tell the agent why, if you like");
    const Answer answer = answer_buttons("Reject", {.tone = Tone::danger, .enabled = can_decide()});
    if (answer == Answer::yes || (entered && can_decide())) proposals_.reject(reason_);
    if (answer == Answer::no) rejecting_ = false;
  }

  void draw_changes(const Ghost& ghost) {
    const std::vector<Difference>& differences = ghost.differences();
    label(differences.empty() ? "It would change nothing now." : counted(differences.size(), "difference"),
          shade::muted);
    if (const Difference* clicked = draw_differences(ghost)) desk.review.go_to(*clicked);
  }

  Proposals& proposals_ = desk.proposals;
  protocol::ProposalId shown_;
  bool rejecting_ = false;
  bool needs_focus_ = false;
  std::string reason_;
};

}  // namespace

std::unique_ptr<Panel> proposals_panel(Desk& desk) { return std::make_unique<ProposalList>(desk); }

}  // namespace troupe::editor
