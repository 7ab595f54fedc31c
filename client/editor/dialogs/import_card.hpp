// A card in the window's corner: an import's progress, and afterwards what it has to say.
#pragma once

#include "client/editor/project/importer.hpp"

namespace troupe::editor {

class ImportCard {
 public:
  void draw(Importer& importer);

 private:
  /// When, on ImGui's clock, the importer was last seen to take up work.
  std::optional<double> busy_since_;
  /// The window's height and its content's in the last frame.
  std::pair<float, float> heights_;
};

}  // namespace troupe::editor
