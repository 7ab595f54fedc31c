#include "core/runtime/sound/buses.hpp"

#include "core/base/text.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe {

std::optional<std::size_t> find_bus(std::span<const Bus> buses, std::string_view name) {
  const std::string wanted = lowered(name);
  const auto found = std::ranges::find_if(
      buses, [&](const Bus& bus) { return bus.name.size() == wanted.size() && lowered(bus.name) == wanted; });
  if (found == buses.end()) return std::nullopt;
  return static_cast<std::size_t>(found - buses.begin());
}

std::vector<Bus> buses_of(const Model& model) {
  std::vector<Bus> buses;
  for (const Text name : props::standard_buses) buses.push_back({.name = std::string(name)});
  const Record* settings = model.find_live(settings_id());
  if (settings == nullptr) return buses;
  for (const Record* part : settings->children) {
    if (!part->is("bus")) continue;
    const std::size_t index = find_bus(buses, part->title()).value_or(buses.size());
    if (index == most_buses) continue;
    if (index == buses.size()) buses.emplace_back();
    if (!buses[index].record)
      buses[index] = {std::string(part->title()), part->id, part->get(props::volume), part->get(props::muted)};
  }
  for (std::size_t i = 1; i < buses.size(); ++i) {
    if (!buses[i].record) continue;
    const std::size_t into = find_bus(buses, model.find(buses[i].record)->get(props::bus_into)).value_or(0);
    // Those that are linked so far have no circle, so this walk ends.
    std::size_t reached = into;
    while (reached != 0 && reached != i) reached = buses[reached].into;
    buses[i].circular = reached == i;
    if (!buses[i].circular) buses[i].into = into;
  }
  return buses;
}

}  // namespace troupe
