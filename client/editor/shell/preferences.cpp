#include "client/editor/shell/preferences.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {
constexpr std::array<std::string_view, 3> side_names{"left", "right", "bottom"};
}  // namespace

void Preferences::reveal(std::string_view panel) {
  for (Dock& holder : docks) {
    if (!std::ranges::contains(holder.tabs, panel)) continue;
    holder.front = panel;
    holder.folded = false;
  }
}

void Preferences::move_tab(const std::string& panel, Side side) {
  std::size_t found = 0;
  for (Dock& holder : docks) found += std::erase(holder.tabs, panel);
  if (found > 0) dock(side).tabs.push_back(panel);
}

Preferences Preferences::from_json(const Json& json) {
  Preferences read;
  read.scale = static_cast<float>(std::clamp(number_at(json, "scale", 1), 0.75, 3.0));
  read.import_folder = text_at(json, "importFolder");
  read.view = object_at(json, "view");
  std::vector<std::string> known;
  for (const Side side : all_sides) {
    const Json stored = object_at(json, side_names.at(static_cast<std::size_t>(side)));
    for (const Json& tab : array_at(stored, "tabs")) {
      if (tab.is_string()) read.move_tab(known.emplace_back(tab.get_string()), side);
    }
    Dock& holder = read.dock(side);
    holder.size = static_cast<float>(std::clamp(number_at(stored, "size", holder.size), 100.0, 2000.0));
    holder.folded = flag_at(stored, "folded");
    holder.front = text_at(stored, "front");
  }
  for (Dock& holder : read.docks) {
    std::ranges::stable_partition(holder.tabs,
                                  [&](const std::string& tab) { return std::ranges::contains(known, tab); });
  }
  return read;
}

Json Preferences::json() const {
  JsonObject stored{{"format", "troupe-editor"}, {"version", 1}, {"scale", scale}, {"importFolder", import_folder}};
  stored["view"] = view;
  for (std::size_t i = 0; i < docks.size(); ++i) {
    stored[side_names.at(i)] = JsonObject{{"size", docks.at(i).size},
                                          {"folded", docks.at(i).folded},
                                          {"tabs", JsonArray(docks.at(i).tabs.begin(), docks.at(i).tabs.end())},
                                          {"front", docks.at(i).front}};
  }
  return stored;
}

}  // namespace troupe::editor
