// The dialogs that the tabs of pixel art and vector art show when the ArtKit asks for them.
#pragma once

#include "client/editor/art/art_kit.hpp"

namespace troupe::editor {

class ArtDialogs {
 public:
  void draw(Desk& desk, const Record& art);

 private:
  void draw_resize(Desk& desk, const Record& art);
  void draw_export(Desk& desk, const Record& art);

  Vec2 size_;
  Vec2 anchor_{0.5, 0.5};
  std::string path_;
  std::string error_;
};

}  // namespace troupe::editor
