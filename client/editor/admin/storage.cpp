#include "client/editor/admin/storage.hpp"

#include <charconv>

#include "client/editor/kit/forms.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {

using protocol::size_text;

Result<std::int64_t> parse_size(std::string_view typed) {
  constexpr std::pair<std::string_view, double> units[] = {{"byte", 1}, {"bytes", 1}, {"kb", 1e3},
                                                           {"mb", 1e6}, {"gb", 1e9},  {"tb", 1e12}};
  std::string text = lowered(typed);
  std::erase(text, ' ');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  for (const auto& [unit, bytes] : units) {
    if (error == std::errc() && unit == end && number >= 0 && number * bytes <= 1e15)
      return std::llround(number * bytes);
  }
  return fail("{} is not a size. Give a number and kB, MB, GB or TB, up to 1000 TB.", in_quotes(typed));
}

void quota_meter(const protocol::Quota& quota, float bar_width) {
  const bool full = quota.used >= quota.limit;
  const ImU32 color = full ? shade::error : quota.warning() ? shade::warning : shade::accent;
  meter(full ? 1 : static_cast<float>(quota.used) / static_cast<float>(quota.limit), color, bar_width);
  ImGui::SameLine(0, px(10));
  label(fmt::format("{} of {}", size_text(quota.used), size_text(quota.limit)), quota.warning() ? color : shade::muted);
  if (!quota.warning()) return;
  ImGui::SameLine();
  label(icon::triangle_alert, color);
  name_item(quota.account, "nearly full:");
  tooltip(full ? "The quota is used up." : "At least 90% of the quota is used.");
}

void quota_warning(const protocol::Quota& quota, bool own) {
  if (!quota.warning()) return;
  const bool full = quota.used >= quota.limit;
  banner("Quota warning", icon::triangle_alert,
         fmt::format("{} projects use {} of {}. {} {}", own ? "Your" : "This account's", size_text(quota.used),
                     size_text(quota.limit),
                     full ? "There is no room for more files, snapshots or edits."
                          : "Once that is full, they take no more files, snapshots or edits.",
                     own ? "Empty the trash, drop snapshots and old history, or ask an administrator for more."
                         : "Raise the quota, or have the owner free some space."),
         full ? shade::error : shade::warning);
}

void draw_usage(const protocol::Usage& usage, bool own, float height) {
  quota_meter(usage.quota, px(260));
  quota_warning(usage.quota, own);
  if (usage.projects.empty()) return label("No project counts against this quota.", shade::faint);
  table(
      "usage",
      {{"Project"},
       {"Document", 76},
       {"History", 76},
       {"Files", 76},
       {"Snapshots", 76},
       {"Releases", 68},
       {"In all", 76}},
      usage.projects.size(),
      [&](std::size_t row) {
        const protocol::ProjectUsage& project = usage.projects[row];
        next_cell();
        cell_text(project.name + (project.trashed ? " (in the trash)" : ""), shade::text);
        name_item(project.name, "usage:");
        for (const std::int64_t bytes :
             {project.document, project.history, project.files, project.snapshots, project.releases}) {
          next_cell();
          label(size_text(bytes), shade::muted);
        }
        next_cell();
        label(size_text(project.total()));
      },
      height);
}

}  // namespace troupe::editor
