// Where each item of a Stage is in a DrawList, so that a drag can move its vertices instead of painting all again.
#pragma once

#include "core/render/draw_list.hpp"
#include "core/scene/stage.hpp"

namespace troupe {

class Footprints {
 public:
  /// For a paint of `stage`, until which no item can be moved.
  void begin(const Stage& stage, double zoom);
  void forget() { slides_ = nullptr; }
  /// These vertices are all there is of the item, wherever it may go.
  void note(const Item& item, std::size_t first, std::size_t end) {
    runs_[item.index] = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end)};
  }

  /// False if the stage has changed in some other way, after which the vertices must be made anew.
  bool follow(const Stage& stage, std::span<Vertex> vertices);

 private:
  struct Run {
    std::uint32_t first = 1;
    std::uint32_t end = 0;

    bool is_noted() const { return first <= end; }
  };
  bool slide(const Stage::Slide& slid, std::span<Vertex> vertices) const;

  std::shared_ptr<const std::vector<Stage::Slide>> slides_;
  std::size_t followed_ = 0;
  int rounds_ = 0;
  double zoom_ = 1;
  /// By `Item::index`.
  std::vector<Run> runs_;
};

}  // namespace troupe
