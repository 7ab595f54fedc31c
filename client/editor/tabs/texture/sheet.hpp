// A texture and its frames as its tab shows them, with everyone's previews.
#pragma once

#include "client/editor/project/workspace.hpp"
#include "core/scene/pictures.hpp"

namespace troupe::editor {

/// Good for one frame of the editor.
class TextureSheet {
 public:
  TextureSheet(Workspace& workspace, const Record& texture);

  /// The pixels of the image that the texture or a frame covers.
  Box area(const Record& record) const;
  /// `area` with what a packer trimmed off. The pivot, the nine-slice and the outline count from this.
  Box extent(const Record& record) const;
  Reel reel(const Record& record) const;
  Picture picture(const Record& record) const { return reel(record).pictures.front(); }
  std::vector<Vec2> outline(const Record& record) const;
  /// Of those there, a selected one, else the smallest. Null if there is none.
  const Record* frame_at(Vec2 point) const;

  const Record& texture;
  /// Null until it is loaded.
  std::shared_ptr<const Image> image;
  std::vector<const Record*> frames;
  std::vector<const Record*> animations;
  /// The selected frames, in the order of choosing.
  std::vector<const Record*> chosen;
  /// What a tool changes: `chosen`, or with none the texture. The last has the handles.
  std::vector<const Record*> subjects;

 private:
  template <class T>
  auto get(const Record& record, const Property<T>& property) const;

  Workspace& workspace_;
};

}  // namespace troupe::editor
