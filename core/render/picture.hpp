// A scene as a finished picture, in one call.
#pragma once

#include "core/base/image.hpp"
#include "core/document/model.hpp"

namespace troupe {

struct PictureRequest {
  RecordId scene;
  /// By default what the scene's first visible camera sees, of the render layers too; with no camera, everything that
  /// is drawn.
  std::optional<Box> area;
  /// Leaves out the objects with these names, inside instances too, and what is under them.
  std::vector<std::string> hidden;
  /// Leaves out the scene's background.
  bool transparent = false;
  /// Gives the files of fonts, and may block. Without it, texts are set in the built-in font.
  FontSource fonts;
};

/// One pixel a unit, at time 0 and without parallax. `images` is asked only for what is in the area, and here it may
/// block. Refuses a picture of more than `limits::image_pixels`. A hidden name that nothing has adds to `warnings`.
Result<Image> render_picture(const Model& model, const PictureRequest& request, const ImageSource& images,
                             std::vector<std::string>* warnings = nullptr);

}  // namespace troupe
