// What the left button does in a drawing: selecting, moving, resizing, wiring and scrubbing. It needs no window.
#pragma once

#include "client/editor/graphs/diagram.hpp"
#include "client/editor/project/workspace.hpp"

namespace troupe::editor {

/// A Socket in a form that outlives edits.
struct PortName {
  RecordId node;
  std::string key;
  bool output = false;

  static PortName of(const Diagram& diagram, Socket socket);
  std::optional<Socket> in(const Diagram& diagram) const { return diagram.socket(node, key, output); }
  friend bool operator==(const PortName&, const PortName&) = default;
};

/// A wire in flight, as the others are shown it: under this key in the previews of the node that it comes from.
struct LooseWire {
  static constexpr std::string_view key = "looseWire";
  PortName from;
  Vec2 to;

  Previews previews() const;
  static std::optional<LooseWire> read(const RecordId& node, const JsonObject& keys);
};

class Gestures {
 public:
  struct Pointer {
    Vec2 at;
    Hit hit;
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
  };
  /// What a release leaves for the canvas to open.
  struct Sequel {
    /// A constant was clicked.
    std::optional<PortName> constant;
    std::size_t part = 0;
    /// A wire was dropped on nothing.
    std::optional<LooseWire> dropped;
  };

  Gestures(Workspace& workspace, Diagram& diagram) : workspace_(workspace), diagram_(diagram) {}

  void press(const Pointer& pointer);
  /// In each frame once the pointer has left the place of the press.
  void drag(const Pointer& pointer);
  Sequel release(const Pointer& pointer);
  void cancel();
  /// After the Diagram was laid out anew.
  void refresh();
  /// Lays the move in flight over the Diagram.
  void show();

  bool busy() const { return mode_ != Mode::none; }
  /// Whether it reaches further when the pointer comes to the edge of the view.
  bool roams() const { return dragged_ && busy() && mode_ != Mode::scrubbing; }
  bool needs_hits() const { return !dragged_ || mode_ == Mode::none || mode_ == Mode::wiring; }
  std::optional<Vec2> marquee_from() const;
  std::optional<LooseWire> loose_wire() const;
  /// The port that the loose wire would join, or else why it would not.
  const std::optional<Socket>& target() const { return target_; }
  const std::string& refusal() const { return refusal_; }
  /// The wire that is in hand, and the one that was clicked. Null for none.
  const Wire* lifted_wire() const { return dragged_ && mode_ == Mode::wiring ? wire_at(lifted_) : nullptr; }
  const Wire* chosen_wire() const;
  void choose_wire(const Wire* wire);

 private:
  enum class Mode : std::uint8_t { none, marquee, moving, resizing, wiring, scrubbing };

  void press_card(const Pointer& pointer);
  void press_pin(const Pointer& pointer);
  void aim(const Pointer& pointer);
  void share_move();
  void scrub(const Pointer& pointer);
  Sequel land_wire();
  Sequel land_constant();
  const Wire* wire_at(const std::optional<PortName>& single_end) const;

  Workspace& workspace_;
  Diagram& diagram_;
  Mode mode_ = Mode::none;
  bool dragged_ = false;
  Vec2 from_;
  Vec2 to_;
  RecordId pressed_;
  /// The selection that a marquee adds to.
  std::vector<RecordId> kept_;

  std::vector<RecordId> carried_ids_;
  std::vector<std::uint32_t> carried_;
  Vec2 shift_;

  PortName port_;
  std::size_t part_ = 0;
  std::optional<PortName> lifted_;
  std::optional<Socket> target_;
  std::string refusal_;
  std::optional<PortName> chosen_wire_;
};

/// Stores the constant of a node's input as one undo step, in place of any preview. Null resets it.
void set_constant(Workspace& workspace, const Diagram& diagram, Socket input, const Json& value);

}  // namespace troupe::editor
