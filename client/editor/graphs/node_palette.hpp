// The searchable list from which a node is added.
#pragma once

#include "client/editor/graphs/offers.hpp"

namespace troupe::editor {

class NodePalette {
 public:
  /// It opens at the next `draw`, at a pixel of the window. `hint` shows in its empty search field.
  void open(std::vector<Offer> offers, Vec2 pixel, std::string hint);
  /// Returns what was chosen, which closes it.
  std::optional<Offer> draw();
  bool is_open() const { return open_; }

 private:
  /// An offer, or with none the heading of a category.
  struct Row {
    const Offer* offer = nullptr;
    std::string_view heading;
  };

  void list();
  void step(int by);
  const Offer* draw_rows(bool scroll);
  void draw_help(const Offer& offer) const;

  std::vector<Offer> offers_;
  std::vector<Row> rows_;
  std::size_t current_ = 0;
  std::string query_;
  std::string hint_;
  std::optional<Vec2> opening_at_;
  bool open_ = false;
};

}  // namespace troupe::editor
