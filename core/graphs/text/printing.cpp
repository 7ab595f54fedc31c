#include "core/graphs/text/printing.hpp"

#include <fmt/ranges.h>

#include "core/graphs/text/syntax.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs::text {
namespace {

using Index = std::optional<std::uint32_t>;

/// Well within what the parser takes. A deeper expression is cut with `let`, and a deeper block with `goto`.
constexpr std::size_t deepest_expression = 10;
constexpr std::size_t deepest_block = 24;
constexpr int tightest = negation_precedence + 1;

template <class Test>
Index first_of(const std::vector<Port>& ports, const Test& test) {
  const auto found = std::ranges::find_if(ports, test);
  return found != ports.end() ? Index(found - ports.begin()) : std::nullopt;
}

/// For each branch, the node at which its arms meet again, if only they lead there.
std::vector<Index> find_joins(const Graph& graph) {
  const std::size_t count = graph.nodes.size();
  // From 1, in the order in which a walk along the control wires leaves the nodes.
  std::vector<std::size_t> left_as(count);
  std::vector<bool> seen(count);
  std::vector<std::uint32_t> order;
  for (const bool detached : {false, true}) {
    for (std::uint32_t root = 0; root < count; ++root) {
      if (seen[root] || main_input(graph.nodes[root]).has_value() != detached) continue;
      seen[root] = true;
      for (std::vector<End> path{{root, 0}}; !path.empty();) {
        const End at{path.back().node, path.back().port++};
        const auto& targets = graph.nodes[at.node].targets;
        if (at.port == targets.size()) {
          order.push_back(at.node);
          left_as[at.node] = order.size();
          path.pop_back();
        } else if (targets[at.port] && !seen[targets[at.port]->node]) {
          seen[targets[at.port]->node] = true;
          path.push_back({targets[at.port]->node, 0});
        }
      }
    }
  }
  // The last node that every way to a node passes through.
  std::vector<Index> gate(count);
  std::vector<std::size_t> ways_in(count);
  std::vector<Index> joins(count);
  for (const std::uint32_t node : order | std::views::reverse) {
    const bool one_door = std::ranges::count_if(graph.nodes[node].inputs, &Port::is_flow) == 1;
    if (ways_in[node] > 1 && one_door && gate[node] && !joins[*gate[node]]) joins[*gate[node]] = node;
    for (const std::optional<End>& target : graph.nodes[node].targets) {
      if (!target || left_as[target->node] >= left_as[node]) continue;
      Index& known = gate[target->node];
      Index other = node;
      if (ways_in[target->node]++ == 0) known = other;
      while (known && other && known != other) {
        Index& later = left_as[*known] < left_as[*other] ? known : other;
        later = gate[*later];
      }
      if (!other) known.reset();
    }
  }
  return joins;
}

/// Writes a graph twice: the first time finds the nodes that need a label.
class Printer {
 public:
  Printer(Directory& directory, const Graph& graph, std::size_t depth)
      : directory_(directory), graph_(graph), base_(depth), joins_(find_joins(graph)), facts_(graph.nodes.size()) {
    for (const Node& node : graph.nodes) {
      for (const std::optional<End>& source : node.sources) {
        if (source) ++facts_[source->node].readers;
      }
      for (const std::optional<End>& target : node.targets) {
        if (target) facts_[target->node].led_to = true;
      }
    }
    for (std::uint32_t node = 0; node < graph.nodes.size(); ++node) {
      if (!graph.nodes[node].record->get(props::name).empty()) label(node);
    }
    file_notes();
  }

  std::string text() && {
    write_all();
    for (Facts& facts : facts_) facts.written = facts.promised = false;
    text_.clear();
    write_all();
    return std::move(text_);
  }

 private:
  struct Facts {
    std::size_t readers = 0;
    bool led_to = false;
    bool written = false;
    /// It will be written after the `if` whose arms meet at it.
    bool promised = false;
    std::string label;
    std::vector<const Record*> notes;
  };
  struct Piece {
    std::string text;
    int binds = tightest;
    std::string within(int wanted) const { return binds >= wanted ? text : "(" + text + ")"; }
  };

  bool is_root(std::uint32_t node) const {
    const Node& one = graph_.nodes[node];
    return one.kind != nullptr && !main_input(one) && (!one.pure() || facts_[node].readers == 0);
  }

  /// Each note goes before the first event that is not above it.
  void file_notes() {
    std::map<double, std::uint32_t> roots;
    for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
      if (is_root(node)) roots.emplace(graph_.nodes[node].record->get(props::graph_position).y, node);
    }
    for (const Record* note : parts_of(*graph_.record, "note")) {
      const auto root = roots.lower_bound(note->get(props::graph_position).y);
      (root != roots.end() ? facts_[root->second].notes : last_notes_).push_back(note);
    }
  }

  void write_notes(std::span<const Record* const> notes) {
    for (const Record* note : notes) line(base_, "note " + to_text(Json(note->get(props::note_text))));
  }

  void write_all() {
    for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
      if (graph_.nodes[node].kind == nullptr)
        line(base_, fmt::format("# This version has no node kind {}.", to_text(Json(graph_.nodes[node].title))));
      if (!is_root(node)) continue;
      if (!text_.empty() && base_ == 0) text_ += '\n';
      write_notes(facts_[node].notes);
      if (!graph_.nodes[node].pure()) {
        write_action({node, 0}, base_);
      } else if (facts_[node].label.empty()) {
        line(base_, call(node, 0));
      } else {
        name_value(node);
        write_lets(base_);
      }
    }
    for (const bool in_rings : {false, true}) {
      for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
        const Index input = main_input(graph_.nodes[node]);
        if (!input || facts_[node].written || (facts_[node].led_to && !in_rings)) continue;
        line(base_, "detached:");
        write_chain(End{node, *input}, std::nullopt, base_ + 1);
      }
    }
    write_notes(last_notes_);
  }

  void write_lets(std::size_t depth) {
    for (const std::string& let : lets_) text_.append(2 * depth, ' ').append(let).append("\n");
    lets_.clear();
  }

  void line(std::size_t depth, std::string_view words) {
    write_lets(depth);
    text_.append(2 * depth, ' ').append(words).append("\n");
  }

  const std::string& label(std::uint32_t node) {
    std::string& label = facts_[node].label;
    if (!label.empty()) return label;
    const Text name = graph_.nodes[node].record->get(props::name);
    const Node& one = graph_.nodes[node];
    const std::string stem(!name.empty() ? name : one.kind != nullptr ? label_stem(one.kind->name) : "node");
    std::string word = stem;
    std::size_t& number = numbers_.try_emplace(stem, 1).first->second;
    while ((name.empty() && as_word(word) != word) || !directory_.find(types::asset("variable"), word).empty() ||
           !labels_.insert(word).second) {
      word = fmt::format("{}{}", stem, ++number);
    }
    return label = as_word(word);
  }

  std::string as_label(std::uint32_t node) const {
    return facts_[node].label.empty() ? "" : " as " + facts_[node].label;
  }

  static std::string port_word(const Node& node, bool input, std::uint32_t index) {
    const Port& port = (input ? node.inputs : node.outputs)[index];
    return as_key((input ? node.input(port.word()) : node.output(port.word())) == index ? port.word() : port.key);
  }

  // Expressions

  void name_value(std::uint32_t node) {
    if (std::exchange(facts_[node].written, true)) return;
    std::string let = fmt::format("let {} = {}", label(node), computed(node, 0, false).text);
    lets_.push_back(std::move(let));
  }

  bool is_inline(std::uint32_t node) const {
    return graph_.nodes[node].pure() && facts_[node].readers == 1 && facts_[node].label.empty();
  }

  /// `as_base` is for what a dot follows.
  Piece source_piece(End source, std::size_t depth, bool as_base = false) {
    const Node& node = graph_.nodes[source.node];
    const bool usual = main_output(node) == source.port;
    Piece piece;
    if (is_inline(source.node) && depth < deepest_expression) {
      if (std::string part = part_of_value(node, source.port, depth); !part.empty()) return {part};
      piece = usual ? computed(source.node, depth, as_base) : Piece{call(source.node, depth)};
    } else {
      if (node.pure()) name_value(source.node);
      piece.text = label(source.node);
    }
    // The output is named wherever the rest says too little of which one is meant.
    const bool several = std::ranges::count(node.outputs, false, &Port::is_flow) > 1;
    const bool evident =
        is_inline(source.node) && node.outputs[source.port].name.empty() && node.kind->name != known::split_vector;
    if (usual && node.pure() && (!several || evident)) return piece;
    return {fmt::format("{}.{}", piece.within(tightest), port_word(node, false, source.port))};
  }

  Piece input_piece(const Node& node, std::uint32_t input, std::size_t depth) {
    const std::optional<End> source = node.sources[input];
    if (node.inputs[input].type.is(Sort::object) || node.inputs[input].type.is(Sort::any)) {
      // An object that is left out is the behaviour's own, so "none" is a node.
      if (!source && node.constant(input).is_null()) return {"default"};
      if (source && graph_.nodes[source->node].kind->name == known::nothing && is_inline(source->node)) return {"none"};
    }
    if (source) return source_piece(*source, depth + 1);
    const std::string text = constant_text(directory_, node.inputs[input].type, node.constant(input));
    return {text, text.starts_with('-') ? negation_precedence : tightest};
  }

  const Record* variable_of(const Node& node) const {
    const Index variable = node.input("variable");
    const Index object = node.input("object");
    if (!variable || (object && (node.sources[*object] || !node.constant(*object).is_null()))) return nullptr;
    const Record* record = directory_.model().find_live(read(&node.constant(*variable), Property<Reference>{}));
    if (record == nullptr || !record->is("variable") || record->parent == nullptr) return nullptr;
    // A label may have the name of the asset that the variable would be written with.
    const bool plain = directory_.name_of(types::asset("variable"), *record) == record->title();
    return plain || !labels_.contains(std::string(record->parent->title())) ? record : nullptr;
  }

  /// Whether `SOURCE.member` would be read as a member of the value, which must be of this sort.
  bool takes_member(const std::optional<End>& source, Sort sort, std::string_view member) const {
    if (!source) return false;
    const Node& node = graph_.nodes[source->node];
    return node.outputs[source->port].type.is(sort) && !node.output(member);
  }

  /// `self.KEY` or `OBJECT.KEY`; empty where the node cannot be written so.
  std::string property_of(const Node& node, std::size_t depth) {
    const Index property = node.input("property");
    const Index object = node.input("object");
    if (!property || !object || node.sources[*property] || !node.constant(*property).is_string()) return {};
    const std::string_view key = node.constant(*property).get_string();
    const std::optional<End> source = node.sources[*object];
    if (!is_property_key(key) ||
        (source ? !takes_member(source, Sort::object, key) : !node.constant(*object).is_null()))
      return {};
    return fmt::format("{}.{}", source ? source_piece(*source, depth + 1, true).within(tightest) : "self", as_key(key));
  }

  /// `VECTOR.x` or `STRUCT.FIELD`; empty where the output cannot be written so.
  std::string part_of_value(const Node& node, std::uint32_t output, std::size_t depth) {
    const bool vector = node.kind->name == known::split_vector;
    const Index whole = vector ? Index(0) : node.kind->name == known::split_struct ? node.input("value") : std::nullopt;
    if (!whole ||
        !takes_member(node.sources[*whole], vector ? Sort::vector : Sort::structure, node.outputs[output].word()))
      return {};
    const End source = *node.sources[*whole];
    if (graph_.nodes[source.node].outputs[source.port].type != node.inputs[*whole].type) return {};
    return fmt::format("{}.{}", source_piece(source, depth + 1, true).within(tightest), port_word(node, false, output));
  }

  /// A pure node with a single output or with its main one, by the shortest spelling.
  Piece computed(std::uint32_t index, std::size_t depth, bool as_base) {
    const Node& node = graph_.nodes[index];
    const std::string_view name = node.kind->name;
    const std::string_view symbol = node.kind->symbol;
    const bool wired = std::ranges::any_of(node.sources, &std::optional<End>::has_value);
    if (const Record* variable = name == known::get_variable ? variable_of(node) : nullptr)
      return {variable_text(directory_, *variable)};
    if (std::string text = name == known::get_property ? property_of(node, depth) : ""; !text.empty()) return {text};
    if (name == "self" && !as_base) return {"self"};
    if (node.inputs.size() == 2 && (precedence(symbol) > 0 || (name == known::make_vector && wired))) {
      const Piece a = input_piece(node, 0, depth);
      const Piece b = input_piece(node, 1, depth);
      if (symbol.empty()) return {fmt::format("[{}, {}]", a.text, b.text)};
      const int binds = precedence(symbol);
      const int left = binds == comparison_precedence ? binds + 1 : binds;
      return {fmt::format("{} {} {}", a.within(left), symbol, b.within(binds + 1)), binds};
    }
    if (node.inputs.size() == 1 && symbol == "not")
      return {"not " + input_piece(node, 0, depth).within(tightest), not_precedence};
    if (node.inputs.size() == 1 && symbol == "-" && wired)
      return {"-" + input_piece(node, 0, depth).within(tightest), negation_precedence};
    return {call(index, depth)};
  }

  std::string arguments(const Node& node, std::size_t depth) {
    std::vector<std::string> given;
    std::size_t place = 0;
    bool in_order = true;
    for (std::uint32_t input = 0; input < node.inputs.size(); ++input) {
      const Port& port = node.inputs[input];
      if (port.is_flow()) continue;
      const bool stated = node.sources[input] || &node.constant(input) != &port.initial || port.required;
      in_order = in_order && stated && port.name.empty() && (place++ == 0 || (place <= 3 && node.pure())) &&
                 (node.sources[input] || !port.type.is(Sort::flag));
      if (!stated) continue;
      const bool unset = !node.sources[input] && node.constant(input).is_null();
      const std::string value = unset ? "default" : input_piece(node, input, depth).text;
      given.push_back(in_order ? value : fmt::format("{}: {}", port_word(node, true, input), value));
    }
    return fmt::format("{}", fmt::join(given, ", "));
  }

  std::string call(std::uint32_t index, std::size_t depth) {
    const Node& node = graph_.nodes[index];
    return fmt::format("{}({})", node.kind->name == "not" ? "`not`" : node.kind->name, arguments(node, depth));
  }

  // Statements

  /// Whether an input reads `a + b` where `a` is no calculation of its own.
  bool is_single_step(const Node& node, std::uint32_t input) const {
    const std::optional<End> first = graph_.nodes[node.sources[input]->node].sources.front();
    return first && graph_.nodes[first->node].kind->symbol.empty();
  }

  std::string assignment(const Node& node) {
    const Index value = node.input("value");
    if (!value) return {};
    const Record* variable = node.kind->name == known::set_variable ? variable_of(node) : nullptr;
    std::string target = variable != nullptr ? variable_text(directory_, *variable) : "";
    if (node.kind->name == known::set_property) target = property_of(node, 0);
    if (target.empty()) return {};
    const Piece given = input_piece(node, *value, 0);
    // Where the object is wired, `+=` would read that one wire twice.
    const bool own = variable != nullptr || target.starts_with("self.");
    for (const std::string_view symbol : {"+", "-"}) {
      const std::string start = fmt::format("{} {} ", target, symbol);
      if (own && given.binds == precedence(symbol) && given.text.starts_with(start) && is_single_step(node, *value))
        return fmt::format("{} {}= {}", target, symbol, given.text.substr(start.size()));
    }
    return fmt::format("{} = {}", target, given.text);
  }

  std::string head(End entry) {
    const Node& node = graph_.nodes[entry.node];
    const Index input = main_input(node);
    if (!input) {
      const std::string given = arguments(node, 0);
      return fmt::format("on {}{}", label_stem(node.kind->name), given.empty() ? "" : "(" + given + ")");
    }
    if (*input != entry.port || std::ranges::count_if(node.inputs, &Port::is_flow) > 1 ||
        !node.inputs[*input].name.empty())
      return fmt::format("{}.{}", call(entry.node, 0), port_word(node, true, entry.port));
    std::string text = assignment(node);
    return text.empty() ? call(entry.node, 0) : text;
  }

  /// Returns where control goes on.
  std::optional<End> write_action(End entry, std::size_t depth) {
    const Node& node = graph_.nodes[entry.node];
    facts_[entry.node].written = true;
    const Index onward = onward_output(node);
    std::vector<std::uint32_t> blocks;
    for (std::uint32_t output = 0; output < node.outputs.size(); ++output) {
      if (node.targets[output] && output != onward) blocks.push_back(output);
    }
    const bool only_block = std::ranges::count_if(node.outputs, &Port::is_flow) == (onward ? 2 : 1) &&
                            blocks.size() == 1 && node.outputs[blocks.front()].name.empty();
    const std::string words = head(entry);
    line(depth, words + as_label(entry.node) + (blocks.empty() ? "" : ":"));
    for (const std::uint32_t output : blocks) {
      if (!only_block) line(depth + 1, port_word(node, false, output) + ':');
      write_chain(node.targets[output], std::nullopt, depth + (only_block ? 1 : 2));
    }
    return onward ? node.targets[*onward] : std::nullopt;
  }

  bool is_free(const std::optional<End>& at) const {
    return at && !facts_[at->node].written && !facts_[at->node].promised;
  }
  bool is_branch(std::uint32_t node) const { return graph_.nodes[node].kind->name == known::branch; }

  /// Returns the node at which its arms meet, if that is for the caller to write.
  std::optional<End> write_branch(std::uint32_t index, const std::optional<End>& follow, std::size_t depth) {
    const auto arm = [&](std::uint32_t branch, std::string_view which) {
      return graph_.nodes[branch].targets[graph_.nodes[branch].output(which).value()];
    };
    const auto condition = [&](std::uint32_t branch) {
      facts_[branch].written = true;
      return input_piece(graph_.nodes[branch], graph_.nodes[branch].input("condition").value(), 0).text;
    };
    std::optional<End> join;
    if (joins_[index]) join = End{*joins_[index], *main_input(graph_.nodes[*joins_[index]])};
    if (!arm(index, "true")) join = arm(index, "false");
    if (!is_free(join)) join.reset();
    if (join) facts_[join->node].promised = true;
    const std::optional<End> after = join ? join : follow;
    for (std::string_view opening = "if";; opening = "else if") {
      const std::string test = condition(index);
      // A `let` cannot stand between an `if` and its `else`, so it goes into the block before.
      if (opening != "if") write_lets(depth + 1);
      line(depth, fmt::format("{} {}{}:", opening, test, as_label(index)));
      if (arm(index, "true") == after) line(depth + 1, "pass");
      write_chain(arm(index, "true"), after, depth + 1);
      const std::optional<End> other = arm(index, "false");
      if (other == after) break;
      if (!is_free(other) || !is_branch(other->node) || joins_[other->node]) {
        line(depth, "else:");
        write_chain(other, after, depth + 1);
        break;
      }
      index = other->node;
    }
    if (join) facts_[join->node].promised = false;
    return join;
  }

  /// `follow` is where the end of the block leads.
  void write_chain(std::optional<End> at, const std::optional<End>& follow, std::size_t depth) {
    while (at != follow) {
      if (!at) return line(depth, "stop");
      if (!is_free(at) || depth > base_ + deepest_block) {
        const Node& node = graph_.nodes[at->node];
        const std::string door = main_input(node) == at->port ? "" : "." + port_word(node, true, at->port);
        return line(depth, "goto " + label(at->node) + door);
      }
      if (!is_branch(at->node)) {
        const bool goes_on = onward_output(graph_.nodes[at->node]).has_value();
        at = write_action(*at, depth);
        if (!goes_on) return;
      } else if (at = write_branch(at->node, follow, depth); !at) {
        return;
      }
    }
  }

  Directory& directory_;
  const Graph& graph_;
  std::size_t base_;
  std::vector<Index> joins_;
  std::vector<Facts> facts_;
  std::vector<const Record*> last_notes_;
  std::unordered_set<std::string> labels_;
  std::unordered_map<std::string, std::size_t> numbers_;
  /// To be written before the next line.
  std::vector<std::string> lets_;
  std::string text_;
};

}  // namespace

std::string statements_text(Directory& directory, const Graph& graph, std::size_t depth) {
  return Printer(directory, graph, depth).text();
}

Index onward_output(const Node& node) {
  if (!main_input(node)) return std::nullopt;
  const Index then = first_of(node.outputs, [](const Port& port) { return port.is_flow() && port.word() == "then"; });
  if (then || std::ranges::count_if(node.outputs, &Port::is_flow) != 1) return then;
  return first_of(node.outputs, &Port::is_flow);
}

Index block_output(const Node& node) {
  const Index onward = onward_output(node);
  const Index other = first_of(
      node.outputs, [&](const Port& port) { return port.is_flow() && (!onward || &port != &node.outputs[*onward]); });
  return other ? other : onward;
}

bool is_property_key(std::string_view key) { return std::ranges::binary_search(property_keys(), key); }

std::span<const std::string_view> property_keys() {
  static const std::vector<std::string_view> keys = [] {
    std::set<std::string_view> found;
    for (const Kind& kind : all_kinds()) {
      if (kind.family == Family::object || kind.family == Family::scene)
        found.insert_range(kind.fields | std::views::transform(&Field::key));
    }
    return std::vector(found.begin(), found.end());
  }();
  return keys;
}

Index main_output(const Node& node) { return first_of(node.outputs, std::not_fn(&Port::is_flow)); }
Index main_input(const Node& node) { return first_of(node.inputs, &Port::is_flow); }

}  // namespace troupe::graphs::text
