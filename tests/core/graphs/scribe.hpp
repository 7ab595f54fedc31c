// An author of behaviours.
#pragma once

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/commands/validate.hpp"
#include "core/graphs/graph.hpp"
#include "core/graphs/short_form.hpp"
#include "core/runtime/nodes/table.hpp"
#include "tests/core/document/author.hpp"

namespace troupe::test {

using Catch::Matchers::ContainsSubstring;

inline JsonArray list_of(std::initializer_list<RecordId> ids) {
  JsonArray list;
  for (const RecordId& id : ids) list.emplace_back(id.text());
  return list;
}

struct Scribe : Author {
  using Author::Author;

  const Model& model() { return document.model(); }

  RecordId write(std::string_view name, std::string_view text) {
    INFO(text);
    return run({{"command", "write_graph"}, {"name", name}, {"text", text}}).made.at(0);
  }
  Planned rewrite(const RecordId& id, std::string_view text) {
    INFO(text);
    return run({{"command", "write_graph"}, {"id", id.text()}, {"text", text}});
  }
  /// Why a step fails, which it must, and without changing anything.
  std::string refusal(JsonObject step) {
    const std::string before = model().hash();
    const auto planned = attempt(plan_of(std::move(step)));
    REQUIRE_FALSE(planned);
    CHECK(model().hash() == before);
    return planned.error().message;
  }
  std::string mistake_in(std::string_view text) { return refusal({{"command", "write_graph"}, {"text", text}}); }

  std::string text(const RecordId& id) { return graphs::short_form(model(), runtime::behaviour_nodes(), (*this)[id]); }
  graphs::Graph graph(const RecordId& id) {
    return graphs::read_graph(model(), runtime::behaviour_nodes(), (*this)[id]);
  }

  /// The child with that name, or the `nth` node of that kind.
  RecordId part(const RecordId& holder, std::string_view name, int nth = 0) {
    for (const Record* child : (*this)[holder].children) {
      const bool same = child->title() == name || (child->is("node") && text_at(child->values, "type") == name);
      if (same && nth-- == 0) return child->id;
    }
    FAIL("There is no " << name);
    return {};
  }
  RecordId add(const RecordId& graph, std::string_view type, JsonObject values = {}) {
    return run({{"command", "add_node"}, {"parent", graph.text()}, {"type", type}, {"values", std::move(values)}})
        .made.at(0);
  }
  static JsonObject wire(const RecordId& from, std::string_view output, const RecordId& to, std::string_view input) {
    return {{"command", "connect"}, {"from", from.text()}, {"output", output}, {"to", to.text()}, {"input", input}};
  }
  std::vector<Problem> problems() {
    return validate(model(), [](std::string_view) { return true; });
  }
};

}  // namespace troupe::test
