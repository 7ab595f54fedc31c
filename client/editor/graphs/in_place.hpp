// Changing a constant, a title or a note's text right where it is drawn.
#pragma once

#include "client/editor/graphs/gestures.hpp"
#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

class InPlace {
 public:
  InPlace(Desk& desk, const Diagram& diagram) : desk_(desk), diagram_(diagram) {}

  /// A flag flips at once. `part` is 1 for a vector's y.
  void edit_constant(const PortName& port, std::size_t part);
  /// A card's name, or a note's text. The card need not be in the Diagram before the next `draw`.
  void edit_title(const RecordId& card);
  void draw();
  /// Drops what is typed.
  void close() { subject_.reset(); }

 private:
  struct Subject {
    /// With no key, the card's title.
    PortName port;
    std::size_t part = 0;
  };

  void draw_menu(Socket input);
  void draw_field(const Box& box, bool lines);
  void store_text();
  void step_onward();

  Desk& desk_;
  const Diagram& diagram_;
  std::optional<Subject> subject_;
  bool opening_ = false;
  std::string text_;
  std::string first_text_;
};

}  // namespace troupe::editor
