// Any bytes as a file to import, a palette and a patch of cells: refused with a reason, or fit to be stored.
#include "core/art/pixels/palettes.hpp"
#include "core/base/files.hpp"
#include "core/commands/plan.hpp"
#include "core/document/grid.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/import.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace {

using namespace troupe;
using test::demand;

/// Holds the image and the template that the seeds name.
struct Folder {
  Folder() {
    demand(write_file(path / "a.png", encode_png(Image::filled(2, 2, {255, 0, 0})).value_or("")) &&
               write_file(path / "a.tx", R"(<template><object name="One" width="3" height="2"/></template>)"),
           "the folder can be written");
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() / ("troupe-fuzz-" + random_text(8));
};

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView bytes = test::view_of(data, size);
  if (const auto grid = Grid::decode(bytes)) {
    const Bytes again = grid->encode();
    demand(Grid::decode(again).transform(&Grid::encode) == again, "cells read back as they were written");
  }
  if (const auto colors = art::read_palette(bytes)) {
    const auto again = art::read_palette(art::gpl_text("Name", *colors));
    demand(again && again->size() == colors->size(), "a palette reads back as it was written");
  }
  // A Tiled project could name any folder of this machine to be searched.
  if (bytes.contains("folders")) return 0;

  static const Folder folder;
  demand(write_file(folder.path / "input", bytes).has_value(), "the input can be written");
  for (const bool as_pixel_art : {false, true}) {
    const Result<Import> import = read_import(folder.path / "input", ImportTarget{.as_pixel_art = as_pixel_art});
    demand(import || !import.error().message.empty(), "a refusal has a reason");
    Document document;
    demand(!import || try_plan(document, import->plan()), "what a reader makes can be put into a project");
    if (!aseprite::is_native(bytes) && image_extension(bytes).empty()) break;
  }
  return 0;
}
