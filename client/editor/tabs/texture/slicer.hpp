// Slicing a texture by a grid: the form, and the preview on the image.
#pragma once

#include "client/editor/tabs/image_canvas.hpp"
#include "client/editor/tabs/texture/sheet.hpp"
#include "core/commands/assets/slicing.hpp"

namespace troupe::editor {

class Slicer {
 public:
  explicit Slicer(Desk& desk) : desk_(desk), errands_(desk.shell.tasks) {}

  /// Starts from the grid that the frames, or else the image's shape, suggest.
  void guess(const TextureSheet& sheet);
  /// Returns whether Slice was pressed.
  bool draw_form(const TextureSheet& sheet);
  void paint(const TextureSheet& sheet, const ImageCanvas& canvas) const;

 private:
  struct Inputs {
    SliceGrid grid;
    Vec2 size;
    /// Null unless its empty cells are skipped.
    std::shared_ptr<const Image> image;
    friend bool operator==(const Inputs&, const Inputs&) = default;
  };
  struct Cells {
    std::vector<SliceCell> wanted;
    JsonArray skipped;
  };

  static Result<Cells> cells_for(const Inputs& inputs);
  void refresh(const TextureSheet& sheet);
  void slice(const TextureSheet& sheet, const std::vector<const Record*>& doomed);

  Desk& desk_;
  SliceGrid grid_;
  bool skip_empty_ = true;
  bool keep_others_ = false;
  std::optional<Inputs> inputs_;
  Result<Cells> cells_;
  Errands errands_;
};

/// A labelled row of one or two boxes for whole numbers, which scripts know by `names`.
void whole_numbers(std::string_view title, std::initializer_list<std::pair<std::string_view, double*>> names,
                   double least);

}  // namespace troupe::editor
