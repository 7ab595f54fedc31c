#include "client/editor/project/open_tabs.hpp"

#include "core/schema/property.hpp"

namespace troupe::editor {
namespace {

/// Keeps the list of recent projects small. A larger selection is not kept across a restart.
constexpr std::size_t most_stored_ids = 1000;

RecordId last_of(const std::vector<RecordId>& ids, const OpenTabs::Filter& wanted) {
  const auto found = std::find_if(ids.rbegin(), ids.rend(), wanted);
  return found != ids.rend() ? *found : RecordId();
}

}  // namespace

OpenTabs::OpenTabs(const Json& stored) {
  const auto take = [&](const Json& tab, std::string_view id_key) {
    const RecordId id(text_at(tab, id_key));
    if (!id) return;
    bring_forward(id);
    Memory& memory = memories_[id];
    if (const auto center = as_vec2(member(tab, "center"))) memory.view = {*center, number_at(tab, "zoom", 1)};
    for (const Json& chosen : array_at(tab, "selection")) {
      if (chosen.is_string()) memory.selection.emplace_back(chosen.get_string());
    }
  };
  for (const Json& tab : array_at(stored, "tabs")) take(tab, "id");
  take(stored, "scene");
}

JsonArray OpenTabs::json() const {
  JsonArray tabs;
  for (const RecordId& id : order_) {
    JsonObject& tab = tabs.emplace_back(JsonObject{{"id", id.text()}}).get_object();
    const auto found = memories_.find(id);
    if (found == memories_.end()) continue;
    const Memory& memory = found->second;
    if (memory.view) {
      tab["center"] = to_json(memory.view->center);
      tab["zoom"] = memory.view->zoom;
    }
    if (memory.selection.size() > most_stored_ids) continue;
    JsonArray& selection = tab["selection"].emplace_array();
    for (const RecordId& chosen : memory.selection) selection.emplace_back(chosen.text());
  }
  return tabs;
}

bool OpenTabs::contains(const RecordId& id) const { return std::ranges::contains(order_, id); }

void OpenTabs::bring_forward(const RecordId& id) {
  if (!contains(id)) order_.push_back(id);
  std::erase(visited_, id);
  std::erase(closed_, id);
  visited_.push_back(id);
  all_closed_ = false;
}

void OpenTabs::close(const RecordId& id) {
  if (std::erase(order_, id) == 0) return;
  std::erase(visited_, id);
  closed_.push_back(id);
  all_closed_ = order_.empty();
}

void OpenTabs::keep_only(const Filter& wanted) {
  std::erase_if(order_, std::not_fn(wanted));
  std::erase_if(visited_, std::not_fn(wanted));
}

void OpenTabs::move(const RecordId& id, const RecordId& before) {
  if (id == before || std::erase(order_, id) == 0) return;
  order_.insert(std::ranges::find(order_, before), id);
}

RecordId OpenTabs::latest(const Filter& wanted) const { return last_of(visited_, wanted); }

RecordId OpenTabs::last_closed(const Filter& wanted) const { return last_of(closed_, wanted); }

}  // namespace troupe::editor
