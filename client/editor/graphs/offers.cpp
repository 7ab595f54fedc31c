#include "client/editor/graphs/offers.hpp"

#include "client/editor/graphs/constants.hpp"
#include "core/base/text.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

using graphs::NodeKind;
using graphs::Port;

/// The setting that decides its ports, if it is one that is chosen from a list.
const Port* deciding_setting(const NodeKind& kind) {
  const auto found = std::ranges::find_if(kind.inputs, [](const Port& port) {
    return port.setting && (port.type.is(graphs::Sort::asset) || port.names == graphs::Names::property);
  });
  return kind.shape != nullptr && found != kind.inputs.end() ? &*found : nullptr;
}

bool attach(Offer& offer, const Model& model, const graphs::Node& node, const LoosePort& loose) {
  for (const Port& port : loose.output ? node.inputs : node.outputs) {
    const Port& from = loose.output ? loose.port : port;
    const Port& to = loose.output ? port : loose.port;
    const int fit = suitability(from, to);
    if (port.setting || (!offer.port.empty() && fit >= offer.fit) || !graphs::fits(from.type, to.type)) continue;
    if (!graphs::check_wire(model, from, to)) continue;
    offer.port = port.key;
    offer.fit = fit;
  }
  offer.obscure |= offer.fit == 2;
  return !offer.port.empty();
}

std::optional<Offer> shaped_offer(const Model& model, const NodeKind& kind, const Record& graph, JsonObject values,
                                  const std::optional<LoosePort>& loose) {
  JsonObject keys;
  for (const auto& [key, value] : values) keys[std::string(value_prefix).append(key)] = value;
  const graphs::Node node = graphs::shaped_node(model, kind, &graph, keys);
  Offer offer{&kind, std::move(values), node.title, kind.category, std::string(kind.help), nature_of(node)};
  if (offer.nature == Nature::broken) offer.nature = Nature::nested;
  for (const Port& port : node.outputs) {
    if (port.is_flow() && (offer.onward.empty() || port.key == "then")) offer.onward = port.key;
  }
  if (loose && !attach(offer, model, node, *loose)) return std::nullopt;
  return offer;
}

std::optional<int> cost_of(const Offer& offer, std::string_view query) {
  if (query == offer.kind->symbol || query == lowered(offer.title)) return 0;
  const auto whole = match_of(offer.title, query);
  if (whole) return 1 + *whole;
  const std::string rest = fmt::format("{} {} {}", offer.kind->name, offer.kind->keywords, offer.category);
  int cost = 4;
  for (const auto part : std::views::split(query, ' ')) {
    const std::string_view word(part);
    if (match_of(offer.title, word)) continue;
    if (!match_of(rest, word)) return std::nullopt;
    cost = 5;
  }
  return cost;
}

}  // namespace

std::vector<Offer> offers_for(const Model& model, const graphs::NodeTable& table, const Record& graph,
                              const std::optional<LoosePort>& loose) {
  std::vector<Offer> offers;
  std::vector<std::string_view> categories;
  std::map<std::string_view, std::vector<Option>> options;
  for (const NodeKind* kind : table.all()) {
    if (!std::ranges::contains(categories, kind->category)) categories.push_back(kind->category);
    const bool end = kind->name == graphs::known::inputs || kind->name == graphs::known::outputs;
    if (end && !graph.is("graph")) continue;
    const Port* setting = deciding_setting(*kind);
    const bool by_record = setting != nullptr && setting->type.is(graphs::Sort::asset);
    if (auto offer = shaped_offer(model, *kind, graph, {}, loose)) {
      offer->obscure |= by_record;
      offers.push_back(std::move(*offer));
    }
    if (setting == nullptr) continue;
    const auto [known, first] = options.try_emplace(setting->type.kind);
    if (first) known->second = options_for(model, *setting, &graph);
    for (const Option& option : known->second) {
      auto offer = shaped_offer(model, *kind, graph, {{setting->key, option.value}}, loose);
      if (!offer) continue;
      if (offer->title == kind->label) offer->title += ": " + option.title;
      const Text about = option.record != nullptr ? option.record->get(props::about) : "";
      if (!about.empty()) offer->help = about;
      offer->obscure |= !by_record;
      offers.push_back(std::move(*offer));
    }
  }
  std::ranges::stable_sort(offers, {},
                           [&](const Offer& offer) { return std::ranges::find(categories, offer.category); });
  return offers;
}

std::vector<Offer> offers_using(const Model& model, const graphs::NodeTable& table, const Record& graph,
                                const Record& record) {
  std::vector<Offer> offers;
  for (const NodeKind* kind : table.all()) {
    const auto port = std::ranges::find_if(kind->inputs, [&](const Port& one) { return can_name(one, record); });
    if (port == kind->inputs.end()) continue;
    if (kind->name == graphs::known::nested && (!record.is("graph") || graphs::nests_itself(model, record, graph)))
      continue;
    if (auto offer = shaped_offer(model, *kind, graph, {{port->key, record.id.text()}}, {}))
      offers.push_back(std::move(*offer));
  }
  // What is dropped is far more often played or read than waited for or stopped.
  std::ranges::stable_sort(offers, {}, [](const Offer& offer) {
    return offer.nature == Nature::event ? 2 : offer.kind->name.starts_with("play_") ? 0 : 1;
  });
  return offers;
}

std::vector<const Offer*> search(std::span<const Offer> offers, std::string_view query) {
  query.remove_prefix(std::min(query.size(), query.find_first_not_of(' ')));
  const std::string wanted = lowered(query.substr(0, query.find_last_not_of(' ') + 1));
  std::vector<std::pair<int, const Offer*>> found;
  for (const Offer& offer : offers) {
    if (wanted.empty()) {
      if (!offer.obscure) found.emplace_back(0, &offer);
    } else if (const auto cost = cost_of(offer, wanted)) {
      found.emplace_back(*cost == 0 ? 0 : *cost * 2 + (offer.obscure ? 3 : 0), &offer);
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<int, const Offer*>::first);
  std::vector<const Offer*> best;
  best.reserve(found.size());
  for (const auto& entry : found) best.push_back(entry.second);
  return best;
}

}  // namespace troupe::editor
