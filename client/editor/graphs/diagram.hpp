// A graph or a state machine laid out as cards and wires, and what lies under a point of it. It needs no window.
#pragma once

#include "client/editor/graphs/constants.hpp"
#include "core/graphs/layout.hpp"
#include "core/scene/stage.hpp"

namespace troupe::editor {

/// In the drawing's own units.
namespace metrics {
inline constexpr double header = 30;
inline constexpr double row = 24;
inline constexpr double foot = 6;
/// From a card's side to the middle of its pins, and to their labels.
inline constexpr double pin_inset = 12;
inline constexpr double label_inset = 24;
/// The room for an operator's symbol.
inline constexpr double sign = 28;
inline constexpr double text_size = 15;
inline constexpr double title_size = 16;
inline constexpr double grid = 16;
inline constexpr double grip = 16;
}  // namespace metrics

/// The width of a text at `metrics::text_size`, or for a `title` at `metrics::title_size`.
using Measure = std::function<double(std::string_view text, bool title)>;

struct Pin {
  /// One that is `hidden` shows once it has a wire, which can be dropped on its card.
  enum class Mark : std::uint8_t { hidden, setting, flow, value, list };
  Mark mark = Mark::hidden;
  bool linked = false;
  Color color;
  std::string label;
  double label_width = 0;
  /// Its middle, from the top of its card.
  double y = 0;

  /// An input that has no wire shows its constant in `box`, which counts from the card's corner.
  Entry entry = Entry::none;
  Box box;
  /// The second is for a vector's y.
  std::array<std::string, 2> text;
  Color swatch;
  /// It has no constant of its own, so it shows the default.
  bool initial = false;

  bool takes_wires() const { return mark != Mark::hidden && mark != Mark::setting; }
  /// All of `box`, or for a vector one half.
  Box part(std::size_t index) const;
};

/// What decides a node's colour.
enum class Nature : std::uint8_t { event, flow, action, pure, variable, nested, broken };
Nature nature_of(const graphs::Node& node);
Color nature_color(Nature nature);
std::string_view node_glyph(Nature nature, std::string_view category);

struct Card {
  enum class Form : std::uint8_t { group, note, node, state };
  Form form = Form::node;
  const Record* record = nullptr;
  /// As it shows now, with anyone's drag.
  Box box;
  std::string title;
  /// Over a node, its own name. In a state, what it holds.
  std::string caption;
  graphs::Look look = graphs::Look::card;
  /// What a chip or a sign says in place of the title.
  std::string legend;
  std::string_view glyph;
  Nature nature = Nature::action;
  Color color;
  /// One for each of the node's ports, in their order.
  std::vector<Pin> inputs;
  std::vector<Pin> outputs;
  std::vector<std::string> problems;
  /// For a state: the machine starts in it.
  bool first = false;

  const RecordId& id() const { return record->id; }
  bool resizable() const { return form == Form::group || form == Form::note; }
  double rounding() const { return look == graphs::Look::chip ? 15 : form == Form::state ? 12 : 7; }
  /// What it is picked by: a group only by its title.
  Box handle() const;
  /// Where its title or legend is.
  Box heading() const;
  Box badge() const;
};

/// A port of a node, or with no port the rim of a state.
struct Socket {
  std::uint32_t card = 0;
  std::uint32_t port = 0;
  bool output = false;
  friend bool operator==(Socket, Socket) = default;
};

struct Wire {
  Socket from;
  Socket to;
  Color color;
  bool flow = false;
  /// For control: the card of another wire into the same node, which this one may have to pass over.
  std::optional<std::uint32_t> rival;
  /// The `y` of its two pins, at hand for drawing thousands of wires.
  double from_y = 0;
  double to_y = 0;

  /// The rest is for a transition.
  const Record* transition = nullptr;
  bool from_any = false;
  /// Counts those between the same two states, of which there are `lanes`.
  std::uint32_t lane = 0;
  std::uint32_t lanes = 1;
  std::string label;
  double label_width = 0;
};

/// A cubic Bézier curve, or a bridge between its ends.
struct Curve {
  std::array<Vec2, 4> points;
  /// The height at which a bridge runs.
  std::optional<double> bridge;

  /// From an output to an input.
  static Curve between(Vec2 from, Vec2 to);
  static Curve straight(Vec2 from, Vec2 to);
  Vec2 at(double share) const;
  /// Never smaller than the curve.
  Box bounds() const;
  double distance_to(Vec2 point) const;
};

struct Hit {
  enum class Part : std::uint8_t { nothing, card, pin, constant, grip, badge, wire };
  Part part = Part::nothing;
  Socket socket;
  /// For a constant: which half of a vector. For a wire: which of `Diagram::wires`.
  std::size_t index = 0;
  bool on_card() const { return part != Part::nothing && part != Part::wire; }
  friend bool operator==(const Hit&, const Hit&) = default;
};

/// What stands beside a drawing, in the Outliner.
struct Contents {
  /// The cards at which control starts.
  std::vector<std::uint32_t> starts;
  /// These are of the whole asset.
  std::vector<const Record*> states;
  std::vector<const Record*> variables;
  std::vector<const Record*> inputs;
  std::vector<const Record*> outputs;
  /// The project's `variables` assets.
  std::vector<const Record*> shared;
};

class Diagram {
 public:
  Diagram(const graphs::NodeTable& table, Measure measure) : table_(table), measure_(std::move(measure)) {}

  /// Follows a graph, a state or a machine. `revision` is the Workspace's. An edit that only moves cards, or is to
  /// objects that no constant names, costs what it touches. Returns whether it was laid out anew, which voids every
  /// index.
  bool update(const Model& model, const Record& holder, std::uint64_t revision);

  /// Puts back what `preview` and `move` have changed.
  void end_previews();
  /// Shows keys that are not stored: positions, sizes, names, colours and constants.
  void preview(const Previews& previews);
  void move(std::uint32_t card, const Box& box);

  const Model& model() const { return *model_; }
  const graphs::NodeTable& table() const { return table_; }
  const Record& holder() const { return *holder_; }
  bool is_machine() const { return holder_->is("machine"); }
  const graphs::Graph& graph() const { return graph_; }
  /// Back to front.
  const std::vector<Card>& cards() const { return cards_; }
  const std::vector<Wire>& wires() const { return wires_; }
  const Contents& contents() const { return contents_; }
  std::optional<std::uint32_t> find(const RecordId& id) const;
  /// As it is stored.
  const Box& bounds() const { return bounds_; }
  /// Around those of the records that are cards or transitions here.
  Box bounds(std::span<const RecordId> ids) const;

  // For the cards of nodes.
  graphs::End end_of(Socket socket) const { return {socket.card - first_node_, socket.port}; }
  const graphs::Node& node(std::uint32_t card) const { return graph_.nodes[card - first_node_]; }
  const graphs::Port& port(Socket socket) const;
  const Pin& pin(Socket socket) const;
  std::optional<Socket> socket(const RecordId& node, std::string_view key, bool output) const;
  /// Whether these two, in either order, may be joined; else why not.
  Result<> check(Socket one, Socket other) const;
  /// The port of `card` that suits a wire from `loose` best, if any does.
  std::optional<Socket> best_socket(std::uint32_t card, Socket loose) const;

  Vec2 anchor(Socket socket) const;
  Curve curve(const Wire& wire) const;
  /// The plate on a transition.
  Box label_box(const Wire& wire) const;
  /// Pins, constants, grips and badges are found only with `details`. `reach` is how near a wire counts.
  Hit hit(Vec2 point, double reach, bool details = true) const;
  /// The cards that an area touches, and the groups that it holds whole.
  std::vector<RecordId> touching(const Box& area) const;
  /// The cards of these records, with all that lies inside the groups among them.
  std::vector<std::uint32_t> with_contents(std::span<const RecordId> ids) const;

 private:
  bool follow_moves(std::uint64_t since);
  void rebuild();
  void list_contents();
  void find_bounds();
  void add_wires();
  void find_rivals();
  void add_transitions(const graphs::Machine& machine);
  void lay_out(std::uint32_t index, const JsonObject* over);
  Hit hit_card(std::uint32_t index, Vec2 point) const;

  const graphs::NodeTable& table_;
  Measure measure_;
  const Model* model_ = nullptr;
  const Record* holder_ = nullptr;
  std::uint64_t revision_ = 0;
  std::uint64_t model_revision_ = 0;

  graphs::Graph graph_;
  std::vector<Card> cards_;
  std::vector<Wire> wires_;
  Contents contents_;
  Box bounds_;
  std::uint32_t first_node_ = 0;
  std::unordered_map<RecordId, std::uint32_t> index_;
  /// For each card, a hash of its keys but for its position.
  std::vector<std::size_t> signatures_;
  /// The objects that constants name.
  std::unordered_set<RecordId> named_;
  std::vector<std::pair<std::uint32_t, Box>> moved_;
  std::vector<std::uint32_t> previewed_;
};

/// How well a value or control from `output` suits `input`: 0 for the same type, 1 where one takes anything, and 2 if
/// it is converted.
int suitability(const graphs::Port& output, const graphs::Port& input);

/// A node, a group, a note or a state: what has a place in a drawing.
bool is_drawn(const Record& record);

}  // namespace troupe::editor
