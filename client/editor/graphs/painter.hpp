// Paints a Diagram: only what is in view, and less of it the further out the view is.
#pragma once

#include "client/editor/graphs/diagram.hpp"
#include "client/editor/kit/theme.hpp"
#include "client/editor/project/camera.hpp"
#include "client/editor/project/selection.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/world.hpp"

namespace troupe::editor {

/// With the editor's fonts.
double measure_text(std::string_view text, bool title);

/// What the running game is doing in a drawing.
struct Liveness {
  /// Null while no game runs it.
  const runtime::Watched* watched = nullptr;
  std::uint64_t step = 0;
  std::optional<runtime::MachineState> state;
  /// Why the game was stopped, if it was.
  const runtime::LogLine* halt = nullptr;
};

/// What this person's pointer and selection pick out.
struct Emphasis {
  const Selection& selection;
  /// The same for each card.
  const std::vector<bool>& selected;
  Hit hover;
  const Wire* chosen = nullptr;
  /// It is left out.
  const Wire* lifted = nullptr;
  /// Where a wire in flight comes from. The pins that it does not fit are dimmed.
  std::optional<Socket> loose;
  std::optional<Socket> target;
};

class DiagramPainter {
 public:
  /// Paints into the current window.
  DiagramPainter(const Diagram& diagram, const Camera& camera);

  /// Whether pins and constants show at this zoom.
  static bool shows_details(const Camera& camera) { return camera.zoom >= 0.45; }

  void paint(const Emphasis& emphasis, const Liveness& live);
  /// `level` counts outwards, so that several people's outlines all show.
  void outline(const Card& card, ImU32 color, int level = 0);
  /// A colour of zero takes that of its port.
  void loose_wire(Socket from, Vec2 to, ImU32 color = 0);

 private:
  ImVec2 at(Vec2 point) const { return im(point * camera_.zoom + origin_); }
  ImVec2 whole(Vec2 point) const;
  float length_of(double units) const { return static_cast<float>(units * camera_.zoom); }
  /// `point` is the middle of its left edge.
  void text(Vec2 point, std::string_view line, ImU32 color, double size = metrics::text_size, bool strong = false);
  void plate(const Box& box, ImU32 color, double rounding, ImDrawFlags corners = 0);
  void stroke(const Curve& curve, ImU32 color, double width);
  void arrowhead(const Curve& curve, ImU32 color);
  void name(std::string_view prefix, const Card& card, std::string_view port, const Box& box) const;

  void paint_grid();
  void paint_wires(const Emphasis& emphasis, const Liveness& live);
  void paint_pulse(const Wire& wire, const Curve& curve, const Liveness& live);
  void paint_label(const Wire& wire, bool chosen);
  void paint_group(const Card& card);
  void paint_note(const Card& card);
  void paint_state(const Card& card, bool handle, const Liveness& live);
  void paint_node(std::uint32_t index, const Emphasis& emphasis, const Liveness& live);
  void paint_body(const Card& card);
  void paint_badge(const Card& card);
  void paint_port(Socket socket, const Emphasis& emphasis);
  void paint_mark(const Pin& pin, Vec2 center, ImU32 color);
  void paint_constant(const Card& card, const Pin& pin, std::optional<std::size_t> hovered);
  /// Without `all`, only those of the outputs that have a wire, and cut short.
  void paint_values(std::uint32_t index, const runtime::Watched& watched, bool all);
  void paint_halt(const runtime::LogLine& halt);
  void paint_grip(const Card& card);

  const Diagram& diagram_;
  const Camera& camera_;
  ImDrawList& list_;
  Vec2 origin_;
  Box seen_;
  bool details_;
  /// So far out that cards are plain boxes and wires straight lines.
  bool far_;
};

}  // namespace troupe::editor
