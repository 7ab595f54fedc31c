// A scene drawn to fit a size, with labels and an account of what shows, for those who have no window.
#pragma once

#include "core/render/painter.hpp"

namespace troupe {

struct ScreenshotRequest {
  RecordId scene;
  /// By default what the scene's first visible camera sees; with no camera, everything that is drawn, with a margin.
  std::optional<Box> area;
  /// The area is scaled to fit these and keeps its shape, so one side of the picture may be shorter.
  int width = 1280;
  int height = 720;
  /// Records to leave out, with what is under them.
  std::vector<RecordId> hidden;
  /// Outlines and names up to 40 of the objects that show most, and marks scene coordinates along two edges. A name
  /// that several share is followed by the start of the id, as in "Crate (k3Jd…)".
  bool labels = false;
  bool report = false;
  /// Limits the report and the labels to these objects, each counted together with what is under it. They are listed
  /// even if nothing of them shows.
  std::vector<RecordId> subjects;
  /// Looks through this camera: only at the render layers that it sees, and with no `area` at what it frames. With
  /// neither, the first visible camera is taken.
  RecordId camera;
  /// Applies parallax about the middle of the area, as a game would.
  bool parallax = false;
  /// For animations, in milliseconds.
  double time = 0;
};

/// How much of one object shows. What an instance shows counts for the instance.
struct Coverage {
  struct Cover {
    RecordId id;
    std::size_t pixels = 0;
  };

  RecordId id;
  /// The pixels of the picture where it is in front.
  std::size_t pixels = 0;
  /// The pixels that it would own if nothing were in front of it.
  std::size_t drawn = 0;
  /// The objects that own the rest, most first. At most five.
  std::vector<Cover> covered_by;
  /// Why it draws nothing here, such as "hidden" or "outside the area"; empty if it draws.
  std::string_view absence;
};

struct Screenshot {
  Image image;
  /// What the picture shows. A scene point `p` lands on the pixel `(p - area.min) * zoom`.
  Box area;
  double zoom = 1;
  /// With `report`: the subjects in their order, or else every object that draws in the area, by `pixels`, most first.
  std::vector<Coverage> coverage;
};

/// Keeps its Stage and Painter from one picture to the next, so use it with one Model only.
class Photographer {
 public:
  /// `images` and `fonts` may block. Refuses, before drawing, a picture whose objects overlap so much that it would
  /// take seconds.
  Result<Screenshot> take(const Model& model, const ScreenshotRequest& request, const ImageSource& images,
                          const FontSource& fonts = {});

  /// The scene as it is now, for asking where things are. Good until the next call, or until the Model changes.
  const Stage& stage(const Model& model, const RecordId& scene, const FontSource& fonts = {});

 private:
  Stage stage_;
  Painter painter_;
};

}  // namespace troupe
