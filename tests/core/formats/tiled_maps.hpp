// A folder of small Tiled files for a test, and what exporting gives.
#pragma once

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/document/grid.hpp"
#include "core/formats/tiled/export.hpp"
#include "core/render/picture.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.contains(from));
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) text.replace(at, from.size(), to);
  return text;
}

/// Holds art/Chest.png, things.tsx whose only tile is that image, and sheet.tsx with 4 x 4 tiles of 4 pixels.
struct Maps {
  Maps() {
    save("art/Chest.png", value_of(encode_png(four_colors())));
    save("things.tsx", R"(<tileset name="things" tilewidth="2" tileheight="2" columns="0">
      <tile id="46" type="chest"><properties><property name="gold" type="int" value="5"/><property name="open" type="bool" value="false"/></properties>
      <image source="art/Chest.png" width="2" height="2"/></tile></tileset>)");
    save("art/sheet.png", value_of(encode_png(sheet(16))));
    save("sheet.tsx", R"(<tileset name="sheet" tilewidth="4" tileheight="4" columns="4" tilecount="16">
      <image source="art/sheet.png" width="16" height="16"/></tileset>)");
  }
  /// No two pixels are alike.
  static Image sheet(int width) {
    Image image = Image::filled(width, 16);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < width; ++x)
        image.at(x, y) = {static_cast<std::uint8_t>(12 * x), static_cast<std::uint8_t>(16 * y), 99};
    }
    return image;
  }
  std::filesystem::path save(const std::filesystem::path& name, ByteView content) const {
    REQUIRE(write_file(folder / name, content));
    return folder / name;
  }
  std::string text(const std::filesystem::path& name) const { return value_of(read_file(folder / name)); }
  std::filesystem::path change(const std::filesystem::path& name, std::string_view from, std::string_view to) const {
    return save(name, replaced(text(name), from, to));
  }
  std::filesystem::path map(std::string_view content, std::string_view attributes = "") const {
    return save("map.tmx", fmt::format(R"(<map tilewidth="32" tileheight="16" width="4" height="4" {}>{}</map>)",
                                       attributes, content));
  }
  std::filesystem::path objects(std::string_view content) const {
    return map(fmt::format(R"(<tileset firstgid="170" source="things.tsx"/><objectgroup name="Layer">{}</objectgroup>)",
                           content));
  }
  /// Of 2 x 2 cells, on sheet.tsx.
  std::filesystem::path tiles(std::string_view layers, const std::string& name = "map.tmx") const {
    return save(name, fmt::format(R"(<map orientation="orthogonal" tilewidth="4" tileheight="4" width="2" height="2">
      <tileset firstgid="1" source="{}sheet.tsx"/>{}</map>)",
                                  name.contains('/') ? "../" : "", layers));
  }

  TemporaryFolder folder;
};

inline std::vector<const Record*> all_of_kind(Imported& imported, std::string_view kind) {
  std::vector<const Record*> found;
  imported.model().walk_live([&](const Record& record) {
    if (record.is(kind)) found.push_back(&record);
  });
  return found;
}

/// What a cell holds, without its tileset's id.
inline std::string tile_at(Imported& imported, std::string_view layer, Cell cell) {
  const std::string_view text = imported.object(layer).grid->at(cell);
  return std::string(text.substr(text.find(':') + 1));
}

inline Image drawn(Imported& imported, const Box& area, std::vector<std::string> hidden = {},
                   const RecordId& scene = {}) {
  return value_of(render_picture(imported.model(), {scene ? scene : imported.scene().id, area, std::move(hidden), true},
                                 imported.images()));
}

/// Without its clear margins.
inline Image trimmed(const Image& image) {
  CellBox box;
  for (int y = 0; y < image.height; ++y) {
    const auto row = std::span(image.pixels).subspan(image.offset(0, y), static_cast<std::size_t>(image.width));
    for (int x = 0; const Color pixel : row) {
      if (pixel.a != 0) box.add({x, y});
      ++x;
    }
  }
  REQUIRE_FALSE(box.empty());
  return image.cropped(box.min.x, box.min.y, static_cast<int>(box.width()), static_cast<int>(box.height()));
}

inline Result<tiled::ExportedMaps> export_to(Imported& imported, const std::filesystem::path& folder) {
  return tiled::export_maps(imported.model(), folder, [&](std::string_view hash) -> Result<std::optional<Bytes>> {
    const auto found = imported.files.find(std::string(hash));
    return found == imported.files.end() ? std::nullopt : std::optional(found->second);
  });
}

/// Exports, imports that into a new project and exports again, which must give the same bytes. Gives the first export.
inline tiled::ExportedMaps export_stably(Imported& imported, const std::filesystem::path& folder) {
  tiled::ExportedMaps exported = value_of(export_to(imported, folder));
  CHECK(value_of(export_to(imported, folder)).changed == 0);
  Imported second(folder);
  const TemporaryFolder other;
  CHECK(value_of(export_to(second, other.path())).files == exported.files);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(other.path())) {
    if (!entry.is_regular_file() || entry.path().filename().string().starts_with('.')) continue;
    const std::filesystem::path name = entry.path().lexically_relative(other.path());
    INFO(name.string());
    CHECK(value_of(read_file(entry.path())) == value_of(read_file(folder / name)));
  }
  return exported;
}

/// As Tiled's own program draws a map, without the layers named.
inline Image drawn_by_tiled(const std::filesystem::path& map, const std::vector<std::string>& hidden = {}) {
  const TemporaryFolder home;
  Command command{{"tmxrasterizer", "--no-smoothing"},
                  {{"QT_QPA_PLATFORM", "offscreen"}, {"HOME", home.path()}, {"XDG_RUNTIME_DIR", home.path()}}};
  for (const std::string& name : hidden) command.arguments.insert(command.arguments.end(), {"--hide-layer", name});
  command.arguments.insert(command.arguments.end(), {map, home / "map.png"});
  const Finished finished = run(command);
  INFO(finished.errors);
  REQUIRE(finished.exit_code == 0);
  return value_of(decode_image(value_of(read_file(home / "map.png"))));
}

}  // namespace troupe::test
