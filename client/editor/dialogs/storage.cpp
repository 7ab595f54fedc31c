// What the project takes of its keeper's quota, and for owners the ways to free some.
#include "client/editor/dialogs/dialogs.hpp"
#include "client/editor/kit/forms.hpp"

namespace troupe::editor {
namespace {

using protocol::size_text;

struct Part {
  std::string_view title;
  std::string_view help;
  ImU32 color;
  std::int64_t bytes;
};

std::array<Part, 6> parts_of(const protocol::Usage& usage) {
  const protocol::ProjectUsage own = usage.projects.empty() ? protocol::ProjectUsage() : usage.projects.front();
  return {{{"Document", "scenes, objects and the trash", shade::accent, own.document},
           {"History", "the changes that Activity lists", shade::proposal, own.history},
           {"Files", "images and other imports", shade::good, own.files},
           {"Snapshots", "named and automatic", shade::warning, own.snapshots},
           {"Releases", "the versions that players get", shade::error, own.releases},
           {"Other projects", "of the same keeper", shade::faint,
            std::max<std::int64_t>(0, usage.quota.used - own.total())}}};
}

void draw_bar(std::span<const Part> parts, const protocol::Quota& quota) {
  ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, px(12)};
  const float end = at.x + size.x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, at + size, shade::hover, px(2));
  const auto whole = static_cast<double>(std::max({quota.limit, quota.used, std::int64_t{1}}));
  for (const Part& part : parts) {
    if (part.bytes == 0) continue;
    const float width = std::max(px(2), static_cast<float>(size.x * static_cast<double>(part.bytes) / whole));
    list.AddRectFilled(at, {std::min(end, at.x + width), at.y + size.y}, part.color);
    at.x = std::min(end, at.x + width);
  }
  ImGui::Dummy(size);
}

void draw_part(const Part& part) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, px(20)};
  const std::string figure = size_text(part.bytes);
  ImGui::GetWindowDrawList()->AddCircleFilled(at + px(6, 10), px(5), part.color);
  paint_text(at + px(20, 1), part.title, shade::text);
  paint_text(at + px(130, 1), part.help, shade::faint, size.x - px(210));
  paint_text(at + ImVec2(size.x - text_width(figure), px(1)), figure, shade::text);
  ImGui::Dummy(size);
  name_item(fmt::format("{} {}", part.title, figure), "usage:");
}

void draw_usage(const protocol::Usage& usage) {
  const protocol::Quota& quota = usage.quota;
  heading(fmt::format("{} of {} used", size_text(quota.used), size_text(quota.limit)));
  name_item("Quota");
  if (quota.warning()) {
    const std::string warning =
        fmt::format("{} {}", icon::triangle_alert, quota.used >= quota.limit ? "Full" : "Nearly full");
    align_right(text_width(warning));
    label(warning, quota.used >= quota.limit ? shade::error : shade::warning);
    name_item("Storage warning");
  }
  const auto parts = parts_of(usage);
  draw_bar(parts, quota);
  paragraph(fmt::format("This project counts against the quota of {}, its keeper.", quota.account));
  gap(0);
  for (const Part& part : parts) draw_part(part);
}

struct Age {
  std::string_view title;
  int days;
};
constexpr Age ages[] = {{"older than a week", 7}, {"older than a day", 1}, {"of any age", 0}};

class Storage : public Dialog {
 public:
  explicit Storage(Desk& desk) : desk_(desk), meter_(desk.storage) {}

  void draw() override {
    if (!std::exchange(was_open_, desk_.storage_dialog) && desk_.storage_dialog) {
      meter_.refresh();
      choices_ = {};
    }
    if (!begin_dialog("Storage", desk_.storage_dialog, 500)) return;
    if (meter_.usage()) draw_usage(*meter_.usage());
    if (!meter_.error().empty()) {
      paragraph(meter_.error(), shade::error);
      if (button("Try again")) meter_.refresh();
    } else if (!meter_.usage()) {
      label("Asking the server…", shade::muted);
    }
    gap(2);
    ImGui::Separator();
    if (desk_.workspace.owns()) {
      draw_freeing();
    } else {
      paragraph("An owner can free space, and an administrator can raise the quota.");
    }
    ImGui::EndPopup();
  }

 private:
  struct Choices {
    client::Cleanup cleanup;
    bool history = false;
    const Age* age = ages;
    bool asking = false;
  };

  void draw_freeing() {
    client::Cleanup& cleanup = choices_.cleanup;
    heading("Free space");
    ImGui::BeginDisabled(choices_.asking);
    switch_row("Empty the trash", cleanup.trash);
    switch_row("Delete the automatic snapshots", cleanup.automatic_snapshots);
    switch_row("Delete the named snapshots", cleanup.named_snapshots);
    switch_row("Drop history", choices_.history);
    ImGui::SameLine();
    if (begin_dropdown("Age", choices_.age->title, px(170))) {
      for (const Age& age : ages) {
        if (!menu_item(age.title, {&age == choices_.age ? icon::check : ""})) continue;
        choices_.age = &age;
        choices_.history = true;
      }
      ImGui::EndPopup();
    }
    ImGui::EndDisabled();
    cleanup.history_days = choices_.history ? std::optional(choices_.age->days) : std::nullopt;
    gap(0);
    choices_.asking ? draw_question() : draw_offer();
  }

  void draw_offer() {
    const client::Cleanup& cleanup = choices_.cleanup;
    const bool any = cleanup.trash || cleanup.automatic_snapshots || cleanup.named_snapshots || choices_.history;
    paragraph("Files that nothing uses any longer go too.");
    ImGui::Dummy({0, 0});
    const std::string_view caption = meter_.freeing() ? "Freeing…" : "Free space…";
    align_right(button_width(caption));
    choices_.asking = button(caption, {.tone = Tone::primary, .enabled = any && meter_.can_free()});
  }

  void draw_question() {
    paragraph("These go for everyone, and this cannot be undone.", shade::warning);
    const Answer answer = answer_buttons("Remove for good", {.tone = Tone::danger, .enabled = meter_.can_free()});
    if (answer == Answer::no) choices_.asking = false;
    // It stands where the first button stood.
    if (answer != Answer::yes || ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] > 1) return;
    meter_.free(choices_.cleanup);
    choices_ = {};
  }

  Desk& desk_;
  StorageMeter& meter_;
  bool was_open_ = false;
  Choices choices_;
};

}  // namespace

std::unique_ptr<Dialog> storage_dialog(Desk& desk) { return std::make_unique<Storage>(desk); }

}  // namespace troupe::editor
