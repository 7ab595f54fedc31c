// Asks before all of an agent's changes since a time are taken back.
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/moments.hpp"
#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {
namespace {

using namespace std::chrono_literals;

struct Period {
  std::string_view title;
  std::optional<std::chrono::seconds> length;
};
constexpr Period periods[] = {{"In the last 10 minutes", 10min},
                              {"In the last hour", 1h},
                              {"In the last 24 hours", 24h},
                              {"All that Activity lists"}};

class Revert : public Dialog {
 public:
  explicit Revert(Desk& desk) : desk_(desk) {}

  void draw() override {
    bool open = desk_.reverting.has_value();
    if (begin_dialog("Revert an agent's changes", open, 480)) {
      open = draw_question(*desk_.reverting);
      if (!open) ImGui::CloseCurrentPopup();
      ImGui::EndPopup();
    }
    if (!open) desk_.reverting.reset();
  }

 private:
  /// Returns whether it is still to be answered.
  bool draw_question(const Desk::Reverting& asked) {
    if (asked.since) {
      paragraph(fmt::format("This takes back every change by {} from {} on, that whole second included.", asked.name,
                            local_time(utc_text(*asked.since))),
                shade::text);
    } else {
      paragraph(fmt::format("Which of the changes by {} should be taken back?", asked.name), shade::text);
      for (const Period& period : periods) {
        const bool current = &period == period_;
        if (menu_item(period.title, {current ? icon::circle_dot : icon::circle, "", true, current, false}))
          period_ = &period;
      }
      gap(2);
    }
    paragraph(
        "What others have changed since stays. The revert is itself a change in Activity, where you can revert it.");
    if (!desk_.workspace.online()) paragraph("Reverting needs the server.", shade::warning);
    gap(4);
    const Answer answer = answer_buttons("Revert them", {.tone = Tone::danger, .enabled = desk_.activity.can_revert()});
    if (answer == Answer::yes) {
      const Moment chosen = period_->length ? utc_now() - *period_->length : Moment();
      desk_.activity.revert_agent(asked.agent, asked.name, asked.since.value_or(chosen));
      desk_.shell.preferences.reveal("Activity");
    }
    return answer == Answer::none;
  }

  Desk& desk_;
  const Period* period_ = periods;
};

}  // namespace

std::unique_ptr<Dialog> revert_dialog(Desk& desk) { return std::make_unique<Revert>(desk); }

}  // namespace troupe::editor
