#include "core/formats/import.hpp"

#include <fmt/ranges.h>

#include <fstream>
#include <ranges>

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/grid.hpp"
#include "core/formats/art/pixel_import.hpp"
#include "core/formats/art/svg.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/folder_layout.hpp"
#include "core/formats/font_import.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/ldtk/ldtk.hpp"
#include "core/formats/project_folder.hpp"
#include "core/formats/provenance.hpp"
#include "core/formats/sound_import.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/tiled.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view readable =
    "Troupe imports project folders, Tiled, LDtk and Aseprite files, PNG, JPEG and SVG images, fonts, and WAV, Ogg and "
    "FLAC sounds.";
constexpr std::size_t most_folder_entries = 200'000;
constexpr int deepest_folder = 32;

/// What a name says of a file, in the order in which a folder's files are read.
enum class Sort { level, shared, maybe, sheet, sound, font, image, other };

constexpr auto extensions = std::to_array<std::pair<std::string_view, Sort>>(
    {{".tmx", Sort::level},  {".tmj", Sort::level},      {".ldtk", Sort::level},         {".tsx", Sort::shared},
     {".tsj", Sort::shared}, {".tx", Sort::shared},      {".tj", Sort::shared},          {".json", Sort::maybe},
     {".xml", Sort::maybe},  {".aseprite", Sort::sheet}, {".ase", Sort::sheet},          {".wav", Sort::sound},
     {".ogg", Sort::sound},  {".flac", Sort::sound},     {".ttf", Sort::font},           {".otf", Sort::font},
     {".fnt", Sort::font},   {".png", Sort::image},      {".jpg", Sort::image},          {".jpeg", Sort::image},
     {".svg", Sort::image},  {".world", Sort::other},    {".tiled-project", Sort::other}});

std::string extension_of(const fs::path& path) { return lowered(path.extension().string()); }

Sort sort_of(const fs::path& path) {
  const auto* found = std::ranges::find(extensions, extension_of(path), &std::pair<std::string_view, Sort>::first);
  return found == extensions.end() ? Sort::other : found->second;
}

std::string label_for(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(path, ignored).lexically_normal();
  return "Import " + printable((whole.has_filename() ? whole : whole.parent_path()).filename().string(), 80);
}

Result<Import> import_project_folder(const fs::path& path) {
  auto folder = read_folder(path);
  TROUPE_TRY(folder);
  const Model model = Model::from_json(folder->records);
  Import import{.label = label_for(path), .records = model.live_json(), .warnings = std::move(folder->warnings)};
  model.walk_live([&](const Record& record) {
    if (record.is(Family::scene)) import.scenes.push_back({record.id, std::string(record.get(props::name))});
    if (record.is("texture")) import.textures.push_back(record.id);
    if (record.is(Family::object)) ++import.objects;
    if (record.is("tilelayer")) import.tiles += record.grid->filled();
  });
  for (const auto& [hash, file] : folder->files) {
    if (auto bytes = folder->read(hash)) {
      import.files.emplace(hash, std::move(*bytes));
    } else {
      import.warnings.push_back(bytes.error().message);
    }
  }
  return import;
}

/// Enough to tell what a file is. Empty for one that cannot be read.
Bytes start_of(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return {};
  Bytes start(4096, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  start.resize(static_cast<std::size_t>(file.gcount()));
  return start;
}

bool is_markup_or_json(ByteView start) {
  const std::string text = as_utf8(start);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string::npos && (text[first] == '<' || text[first] == '{');
}

/// For a file in a folder whose name does not settle it: .json, or .tsx, which is TypeScript's too.
bool seems_importable(const fs::path& path, ByteView start) {
  if (!is_markup_or_json(start)) return false;
  if (std::error_code ignored; fs::file_size(path, ignored) > 8 * limits::document_bytes) return false;
  const std::string text = as_utf8(read_file(path).value_or(""));
  return text.contains("tilewidth") || text.contains("<template") || text.contains("LDtk") ||
         (text.contains(R"("template")") && text.contains(R"("object")")) ||
         (text.contains(R"("frames")") && text.contains(R"("meta")"));
}

class FileReader {
 public:
  FileReader(const fs::path& path, const ImportTarget& into, const ImportProgress& progress)
      : into_(into), builder_(label_for(path), into, progress), tiled_(builder_) {}

  Result<Import> read_folder(const fs::path& folder) && {
    builder_.set_root(folder);
    TROUPE_TRY(list(folder));
    return read_listed(folder);
  }

  Result<Import> read_file(const fs::path& path) && {
    TROUPE_TRY(builder_.begin_file(path, 0, 1));
    if (const auto bytes = start_of(path); bytes.empty() || !is_text(path, bytes)) {
      builder_.skip_folders();
      TROUPE_TRY(add_binary(path, true));
      return finish();
    }
    auto file = tiled::read_source(path);
    TROUPE_TRY(file);
    const std::string_view format = text_at(file->content, "format");
    if (format == folder_layout::project_format) return import_project_folder(path);
    if (format == folder_layout::scene_format)
      return fail_in(path, "This is one scene. Import its whole project folder.");
    if (ldtk::is_level(file->content))
      return fail_in(path, "This is one level of an LDtk project. Import its .ldtk file.");
    const tiled::FileKind kind = tiled::kind_of(file->content);
    if (kind == tiled::FileKind::world || extension_of(path) == ".world") return read_world(file->content, path);
    if (kind == tiled::FileKind::project || extension_of(path) == ".tiled-project")
      return read_project(file->content, path);
    if (aseprite::is_sheet(file->content)) builder_.skip_folders();
    if (const fs::path project = kind != tiled::FileKind::other ? tiled::project_near(path.parent_path()) : fs::path();
        !project.empty())
      builder_.set_root(project.parent_path());
    const auto added = add_text(std::move(*file), path);
    TROUPE_TRY(added);
    if (!*added) return fail_in(path, readable);
    return finish();
  }

 private:
  static bool is_text(const fs::path& path, ByteView start) {
    const bool named_so =
        sort_of(path) <= Sort::maybe || extension_of(path) == ".world" || extension_of(path) == ".tiled-project";
    if (!image_extension(start).empty() || aseprite::is_native(start) || is_font_file(start)) return false;
    if (svg::is_svg(start) || extension_of(path) == ".svg") return false;
    // A broken one is better told where it breaks.
    return is_markup_or_json(start) || (named_so && !start.contains('\0'));
  }

  Result<Import> finish() {
    TROUPE_TRY(builder_.progress(1));
    return std::move(builder_).finish();
  }

  /// False for a file that is none of these.
  Result<bool> add_text(tiled::SourceFile file, const fs::path& path) {
    using enum tiled::FileKind;
    if (const tiled::FileKind kind = tiled::kind_of(file.content);
        kind == map || kind == tileset || kind == object_template) {
      TROUPE_TRY(tiled_.add(std::move(file), path));
    } else if (ldtk::is_project(file.content)) {
      TROUPE_TRY(ldtk::import_project(file.content, path, builder_));
    } else if (aseprite::is_sheet(file.content)) {
      TROUPE_TRY(aseprite::import_sheet(file.content, path, builder_));
      return true;
    } else {
      return false;
    }
    has_levels_ = true;
    return true;
  }

  Result<> add_binary(const fs::path& path, bool alone) {
    auto bytes = troupe::read_file(path, limits::file_bytes);
    TROUPE_TRY(bytes);
    if (bytes->empty()) return fail_in(path, "The file is empty.");
    const bool pixels = aseprite::is_native(*bytes) || !image_extension(*bytes).empty();
    if (pixels && into_.as_pixel_art) return import_pixel_art(*bytes, path, builder_);
    if (!pixels && (svg::is_svg(*bytes) || extension_of(path) == ".svg"))
      return svg::import_svg(*bytes, path, builder_);
    if (aseprite::is_native(*bytes)) return aseprite::import_native(*bytes, path, builder_);
    if (is_font_file(*bytes)) return import_font(std::move(*bytes), path, builder_);
    if (is_sound_file(*bytes) || (sort_of(path) == Sort::sound && image_extension(*bytes).empty()))
      return import_sound(std::move(*bytes), path, builder_);
    if (image_extension(*bytes).empty() && sort_of(path) != Sort::image) return fail_in(path, readable);
    const bool known = alone && !builder_.imported_before({path}) && into_.textures.contains(sha256(*bytes));
    const auto texture = builder_.add_texture(path.stem().string(), std::move(*bytes), known ? Source() : Source{path});
    if (!texture) return fail_in(path, texture.error().message);
    return {};
  }

  Result<Import> read_world(const Json& world, const fs::path& path) {
    const auto maps = tiled::maps_of_world(world, path, builder_);
    TROUPE_TRY(maps);
    if (maps->empty()) return fail_in(path, "The world has no maps that could be found.");
    for (const fs::path& map : *maps) files_.emplace(Sort::level, map);
    note_world(path);
    if (const fs::path project = tiled::project_near(path.parent_path()); !project.empty())
      builder_.set_root(project.parent_path());
    return read_listed(path);
  }

  void note_world(const fs::path& path) {
    builder_.warn(fmt::format("Where the maps of {} lie in their world was not imported: each is a scene of its own.",
                              printable(path.filename().string())));
  }

  void note_rules() { builder_.warn("Automapping rules cannot be carried over. The tiles that they placed are kept."); }

  Result<Import> read_project(const Json& project, const fs::path& path) {
    const fs::path root = resolved_folder(path.parent_path());
    builder_.set_root(root);
    tiled_only_ = true;
    for (const Json& entry : array_at(project, "folders")) {
      const Text written = read(&entry, Property<Text>{});
      const fs::path folder = resolved_folder(builder_.find_file(root, written));
      if (std::error_code ignored; fs::is_directory(folder, ignored)) {
        TROUPE_TRY(list(folder));
      } else {
        builder_.warn(fmt::format("The project's folder {} is missing.", in_quotes(written)));
      }
    }
    if (array_at(project, "folders").empty()) TROUPE_TRY(list(root));
    if (!array_at(project, "properties").empty())
      builder_.warn("The properties of the Tiled project itself were not imported.");
    if (!text_at(project, "automappingRulesFile").empty()) note_rules();
    return read_listed(path);
  }

  /// Passes over hidden files, links, packages and LDtk's backups.
  Result<> list(const fs::path& folder) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
      if (++entries_ > most_folder_entries)
        return fail_in(folder, fmt::format("The folder passes the limit of {} files.", most_folder_entries));
      if (entries_ % 1000 == 0) TROUPE_TRY(builder_.progress(0));
      const fs::path& path = entry->path();
      const std::string name = path.filename().string();
      std::error_code ignored;
      if (name.starts_with('.') || name == "node_modules" || name == "backups" || entry.depth() > deepest_folder) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file(ignored) && !entry->is_symlink(ignored)) {
        if (extension_of(path) == ".world") note_world(path);
        if (name == "rules.txt" && start_of(path).contains(".tm")) note_rules();
        const Sort sort = extension_of(path) == ".xml" && is_font_file(start_of(path)) ? Sort::font : sort_of(path);
        if (sort != Sort::other) files_.emplace(sort, path);
      }
    }
    if (error) return fail_in(folder, fmt::format("The folder cannot be read: {}.", lowered(error.message())));
    return {};
  }

  Result<> add_listed(Sort sort, const fs::path& path) {
    const Bytes start = start_of(path);
    const bool art = sort >= Sort::sound;
    if (tiled_only_ && (art || sort == Sort::sheet || extension_of(path) == ".ldtk")) return {};
    // An import sends no picture to the server that its maps do not use.
    if (art && has_levels_) {
      left_out_.push_back(printable(path.filename().string(), 60));
      return {};
    }
    if (art || sort == Sort::sheet) return add_binary(path, false);
    const bool doubtful = sort == Sort::maybe || extension_of(path) == ".tsx";
    if (doubtful && !start.contains("<tileset") && !seems_importable(path, start)) return {};
    auto file = tiled::read_source(path);
    TROUPE_TRY(file);
    if (tiled_only_ && tiled::kind_of(file->content) == tiled::FileKind::other) return {};
    const auto added = add_text(std::move(*file), path);
    TROUPE_TRY(added);
    if (!*added && !doubtful) return fail_in(path, readable);
    return {};
  }

  Result<Import> read_listed(const fs::path& whole) {
    std::size_t index = 0;
    for (const auto& [sort, path] : files_) {
      // What a map has named is part of that map's import, and not a file that is read whole.
      if (sort >= Sort::sheet && builder_.has_read(path)) {
        ++index;
        continue;
      }
      TROUPE_TRY(builder_.begin_file(path, index++, files_.size()));
      if (!builder_.has_read(path)) TROUPE_TRY(add_listed(sort, path));
    }
    if (!left_out_.empty()) {
      builder_.warn(fmt::format("No map names {}{}, so {} not imported.",
                                fmt::join(left_out_ | std::views::take(5), ", "),
                                left_out_.size() > 5 ? " and " + counted(left_out_.size() - 5, "other file") : "",
                                left_out_.size() == 1 ? "it was" : "they were"));
    }
    auto import = finish();
    if (import && import->scenes.empty() && import->textures.empty() && import->assets.empty())
      return fail_in(whole, fmt::format("There is no project.json here, nor anything else to import. {}", readable));
    return import;
  }

  const ImportTarget& into_;
  ImportBuilder builder_;
  tiled::Reader tiled_;
  std::set<std::pair<Sort, fs::path>> files_;
  std::size_t entries_ = 0;
  std::vector<std::string> left_out_;
  bool has_levels_ = false;
  bool tiled_only_ = false;
};

/// Another program's project.json does not make a folder one of Troupe's, but a damaged one of Troupe's does.
bool is_project_folder(const fs::path& folder) {
  const fs::path path = folder / folder_layout::project_file;
  std::error_code ignored;
  return fs::exists(path, ignored) && (fs::is_directory(folder / "scenes", ignored) ||
                                       as_utf8(read_file(path).value_or("")).contains(folder_layout::project_format));
}

}  // namespace

ImportTarget ImportTarget::of(const Model& model) {
  ImportTarget target;
  for (const Record* scene : model.listed(Family::scene)) target.scene_names.emplace(scene->get(props::name));
  for (const Record* asset : model.listed(Family::asset)) {
    if (!asset->is("texture")) continue;
    target.texture_names.emplace(asset->get(props::name));
    target.textures.emplace(asset->get(props::file), asset->id);
  }
  if (!model.top_level().empty()) target.last_order = (*model.top_level().rbegin())->place.order;
  target.earlier = std::make_shared<const EarlierImports>(EarlierImports::of(model));
  return target;
}

Json Import::summary() const {
  JsonArray listed;
  for (const ImportedScene& scene : scenes) listed.push_back(JsonObject{{"id", scene.id.text()}, {"name", scene.name}});
  return JsonObject{{"scenes", listed},          {"tiles", tiles},
                    {"objects", objects},        {"frames", frames},
                    {"durationMs", duration_ms}, {"warnings", JsonArray(warnings.begin(), warnings.end())}};
}

Result<Import> read_import(const fs::path& path, const ImportTarget& into, const ImportProgress& progress) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return FileReader(path, into, progress).read_file(path);
  if (is_project_folder(path)) return import_project_folder(path);
  auto import = FileReader(path, into, progress).read_folder(path);
  const bool foreign =
      !import && import.error().message.contains(readable) && fs::exists(path / folder_layout::project_file, ignored);
  // It says what is wrong with that file.
  return foreign ? import_project_folder(path) : std::move(import);
}

std::span<const std::string_view> importable_extensions() {
  static const auto names = extensions | std::views::keys | std::ranges::to<std::vector>();
  return names;
}

}  // namespace troupe
