// Holds the manual to the tables of nodes, and tries every kind of node on inputs that nobody meant.
#include <cstdlib>
#include <random>

#include "core/art/effects/formula.hpp"
#include "core/base/files.hpp"
#include "core/graphs/graph.hpp"
#include "core/graphs/short_form.hpp"
#include "core/runtime/nodes/table.hpp"
#include "tests/core/runtime/behaviours/scripted.hpp"

using namespace troupe;

namespace {

std::string nodes_reference(std::span<const graphs::NodeKind* const> kinds) {
  std::string text;
  std::string_view category;
  for (const graphs::NodeKind* kind : kinds) {
    if (std::exchange(category, kind->category) != kind->category)
      text += fmt::format("\n## {}\n\n| Node | Does |\n| --- | --- |\n", category);
    std::string help(kind->help);
    if (!kind->symbol.empty()) help += fmt::format(" Written `{}`.", kind->symbol);
    for (const auto* side : {&kind->inputs, &kind->outputs}) {
      for (const graphs::Port& port : *side) {
        if (!port.help.empty()) help += fmt::format("<br>`{}`: {}", port.key, port.help);
      }
    }
    std::string signature = graphs::signature(*kind);
    for (std::size_t at = 0; (at = signature.find('|', at)) != signature.npos; at += 2) signature.insert(at, "\\");
    text += fmt::format("| `{}` | {} |\n", signature, help);
  }
  return text;
}

void hold_page(const char* name, std::span<const graphs::NodeKind* const> kinds) {
  constexpr std::string_view marker = "<!-- The rest of this page is generated: see development.md. -->\n";
  const auto path = std::filesystem::path(TROUPE_SOURCE_DIR) / "docs" / name;
  const std::string page = read_file(path).value();
  REQUIRE(page.contains(marker));
  const std::size_t start = page.find(marker) + marker.size();
  if (std::getenv("TROUPE_WRITE_DOCS") != nullptr) {
    REQUIRE(write_file(path, page.substr(0, start) + nodes_reference(kinds)));
  } else {
    CHECK(page.substr(start) == nodes_reference(kinds));
  }
}

}  // namespace

TEST_CASE("The manual lists every kind of node as the code declares it") {
  hold_page("nodes.md", runtime::behaviour_nodes().all());
  std::vector<const graphs::NodeKind*> of_effects;
  for (const graphs::NodeKind* kind : art::particle_nodes().all()) {
    if (art::shader_nodes().find(kind->name) == nullptr) of_effects.push_back(kind);
  }
  of_effects.append_range(art::shader_nodes().all());
  hold_page("effect-nodes.md", of_effects);
}

TEST_CASE("Graphs of any nodes, wired at random with odd constants, neither crash nor differ between runs") {
  const auto kinds = runtime::behaviour_nodes().all();
  const Json constants =
      parse_json(R"([0, -1, 3, 1e300, -1e300, true, "", "A", "position", "jump", [0, 0], [1e300, -1e300],
                                        [1, 2, 3], [[], ["é"]], {"object": "a"}, "a", "body", "v", "p", "g", "level"])")
          .value();
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    INFO("seed " << seed);
    std::mt19937 random(seed);
    const auto any_of = [&](const auto& items) -> const auto& { return items[random() % items.size()]; };
    JsonObject records;
    const auto add = [&](const std::string& id, std::string_view kind, Json parent, JsonObject values = {}) {
      values["kind"] = kind;
      values["place"] = JsonObject{{"parent", std::move(parent)}, {"order", "a0"}};
      records[id] = std::move(values);
    };
    add("level", "scene", nullptr);
    add("p", "prefab", nullptr);
    add("g", "graph", nullptr);
    add("v", "variable", "g", {{"type", "any"}});
    for (const char* holder : {"level", "p"}) add(fmt::format("run{}", holder), "behaviour", holder, {{"graph", "g"}});
    add("body", "body", "level", {{"type", seed % 2 == 0 ? "dynamic" : "kinematic"}, {"name", "A"}});
    add("a", "collider", "body");
    add("run", "behaviour", "body", {{"graph", "g"}});

    // Each action has an event of its own, and reads from the nodes before it.
    std::vector<Json> sources;
    for (int number = 0; number < 120; ++number) {
      const graphs::NodeKind& kind = *any_of(kinds);
      if (kind.name == "while" || kind.name == "repeat" || kind.name == "quit") continue;
      const std::string id = fmt::format("n{}", number);
      JsonObject values{{"type", kind.name}};
      for (const graphs::Port& port : kind.inputs) {
        if (port.is_flow()) {
          add("e" + id, "node", "g", {{"type", "on_update"}, {"next/then", JsonArray{id, port.key}}});
        } else if (!port.setting && !sources.empty() && random() % 3 == 0) {
          values["in/" + port.key] = any_of(sources);
        } else {
          for (int tries = 0; tries < 8 && !values.contains("value/" + port.key); ++tries) {
            if (const Json& constant = any_of(constants.as_array()); accepts(port, constant))
              values["value/" + port.key] = constant;
          }
        }
      }
      for (const graphs::Port& port : kind.outputs) {
        if (!port.is_flow()) sources.emplace_back(JsonArray{id, port.key});
      }
      add(id, "node", "g", std::move(values));
    }

    const Model model = Model::from_json(records);
    const auto play = [&] {
      const auto world = runtime::World::start(model, {.most_spawned = 20}).value();
      for (int step = 0; step < 4; ++step) world->step({{{"jump", step % 2}}, Vec2{}});
      return world->hash();
    };
    CHECK(play() == play());
  }
}
