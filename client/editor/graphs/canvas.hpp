// The surface on which a graph or a state machine is seen and edited, by several people at once. It knows kinds of
// node only through a NodeTable, so it serves any sort of graph.
#pragma once

#include "client/editor/graphs/in_place.hpp"
#include "client/editor/graphs/node_palette.hpp"
#include "client/editor/graphs/painter.hpp"
#include "core/commands/arranging/lining_up.hpp"

namespace troupe::editor {

class Canvas {
 public:
  Canvas(Desk& desk, const graphs::NodeTable& table, RecordId asset);

  /// Brings the Diagram up to date with the asset, or with the state that is open in it. False if the asset is not in
  /// front.
  bool refresh();
  void draw(ImVec2 size, const Liveness& live);
  bool take_keys();
  /// Drops any gesture.
  void cancel();
  const Diagram& diagram() const { return diagram_; }

  /// Shows the nodes of a state, or with none the machine's states.
  void enter(const RecordId& state);

  // What actions and menus ask for. Call `refresh` first.
  /// The selected cards and transitions.
  std::vector<RecordId> chosen() const;
  bool has_choice() const;
  /// Opens the palette, or in a machine adds a state.
  void add();
  void add_note();
  void group();
  void duplicate();
  void remove();
  void select_all();
  void rename();
  void frame_chosen();
  void frame_all();
  /// Selects it, and brings it to the top left of the view, with what follows it.
  void show_start(const Card& card);
  void align(Edge edge);
  void distribute(Axis axis);
  void tidy();
  /// Moves the selected nodes into a graph of their own, which takes their place.
  void extract();

 private:
  void follow_visits();
  void place(const Box& area);
  bool navigate(bool over);
  void point(bool over);
  void open(const Hit& hit);
  void open_palette(Vec2 at, const std::optional<LooseWire>& wire);
  void add_node(const Offer& offer);
  void take_drop();
  void show_previews();
  void paint(const Liveness& live);
  void paint_company(DiagramPainter& painter);
  /// The pins of the comments on cards, which open their threads.
  void draw_comments(bool over);
  void paint_advice() const;
  void explain();
  void open_menu();
  void draw_menu();
  void draw_port_items(Socket socket);
  void draw_card_items();
  void shift_chosen(std::string_view verb, const std::function<std::vector<Vec2>(std::span<const Box>)>& shifts_for);
  void show(const Box& box);
  /// Pans just enough to have what was added in view.
  void reveal_chosen();
  /// Where something that is added goes: at the pointer, else in the middle of the view.
  Vec2 spot() const;
  bool here(const Presence& presence) const;

  Desk& desk_;
  Workspace& workspace_;
  RecordId asset_;
  Diagram diagram_;
  Gestures gestures_{workspace_, diagram_};
  InPlace in_place_{desk_, diagram_};
  NodePalette palette_;

  /// Which cards are selected, as of that version of the selection.
  std::vector<bool> selected_;
  std::optional<std::uint64_t> selected_as_of_;
  Hit hover_;
  /// When the pointer came to rest on `hover_`, on ImGui's clock.
  double hovered_at_ = 0;
  bool panning_ = false;
  bool on_comment_ = false;
  /// Where the palette adds its node, and the wire that waits for it.
  Vec2 adding_at_;
  std::optional<LooseWire> waiting_wire_;
  std::optional<PortName> menu_port_;

  std::optional<std::uint64_t> visits_;
  bool placed_ = false;
  /// The state that was open when the tab was last in front, and the view of each drawing that has been left.
  RecordId inside_;
  std::map<RecordId, std::pair<Vec2, double>> views_;
  bool needs_fit_ = false;
  std::vector<RecordId> to_show_;
};

}  // namespace troupe::editor
