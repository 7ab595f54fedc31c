// The values that this person changed while offline and someone else changed too, with both versions to choose from.
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

class Conflicts : public Panel {
 public:
  using Panel::Panel;

  std::size_t badge() const override { return workspace.conflicts.size(); }
  bool has_tab() const override { return !workspace.conflicts.empty() && !workspace.looking_back(); }

  void draw() override {
    if (button("Keep them as they are", {.glyph = icon::check})) workspace.conflicts.clear();
    ImGui::SameLine();
    label("The highlighted value is in use. Click one to choose it.", shade::muted);
    std::optional<std::ptrdiff_t> settled;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(workspace.conflicts.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const WithId id(i);
        if (draw_conflict(workspace.conflicts[static_cast<std::size_t>(i)])) settled = i;
      }
    }
    if (settled) workspace.conflicts.erase(workspace.conflicts.begin() + *settled);
  }

 private:
  std::string shown(const std::string& key, const std::optional<Json>& value) {
    if (key == "deleted") return value ? "deleted" : "not deleted";
    if (!value) return "the default";
    const Record* named =
        workspace.model().find(key == "place" ? Place::read(&*value).parent : read(&*value, props::texture));
    if (named != nullptr) return (key == "place" ? "in " : "") + in_quotes(named->title());
    return printable(to_text(*value), 80);
  }

  bool draw_conflict(const client::Conflict& conflict) {
    const Record* record = workspace.model().find(conflict.record);
    if (record == nullptr) return true;
    const float third = std::floor(ImGui::GetContentRegionAvail().x / 3) - px(4);
    if (button(fmt::format("{}: {}", record->title(), conflict.key), {.tone = Tone::quiet, .width = third})) {
      workspace.go_to(record->id);
    }
    const Json* stored = record->values.if_contains(conflict.key);
    const std::optional<Json> current = stored != nullptr ? std::optional(*stored) : std::nullopt;
    for (const auto& [whose, value] : {std::pair("Yours", &conflict.mine), std::pair("Theirs", &conflict.theirs)}) {
      ImGui::SameLine();
      const ButtonLook look{*value == current ? Tone::primary : Tone::plain, {}, third, workspace.editable()};
      const bool chosen = button(fmt::format("{}: {}", whose, shown(conflict.key, *value)), look);
      name_item(whose);
      if (chosen) return choose(*record, conflict.key, *value);
    }
    return false;
  }

  bool choose(const Record& record, const std::string& key, const std::optional<Json>& value) {
    JsonObject values = record.values;
    values.erase(key);
    if (value) values[key] = *value;
    return workspace.run(plan_of({{"command", "put"}, {"records", JsonObject{{record.id.text(), std::move(values)}}}},
                                 fmt::format("Choose the {} of {}", key, in_quotes(record.title()))));
  }
};

}  // namespace

std::unique_ptr<Panel> conflicts_panel(Desk& desk) { return std::make_unique<Conflicts>(desk); }

}  // namespace troupe::editor
