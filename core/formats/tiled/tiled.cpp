#include "core/formats/tiled/tiled.hpp"

#include <boost/regex.hpp>

#include "core/base/text.hpp"
#include "core/formats/provenance.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/context.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_pattern = 500;

std::set<fs::path> files_in(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    files.insert(entry->path());
  return files;
}

/// Before Tiled 1.9, a file of their own held the classes of objects, as XML or as a JSON list.
void add_object_types(PropertyTypes& types, const fs::path& path, ImportBuilder& builder) {
  const auto file = read_source(path);
  if (!file) return builder.warn(file.error().message + " Classes lack the values that it gives them.");
  const Json& content = file->content;
  for (const Json& type : content.is_array() ? content.get_array() : array_at(content, "objecttypes")) {
    JsonObject declared;
    declared["members"] = array_at(type, "properties");
    types.emplace(text_at(type, "name"), std::move(declared));
  }
}

}  // namespace

Reader::Reader(ImportBuilder& builder) : library_(std::make_unique<Library>(builder)) {}
Reader::~Reader() = default;

Result<> Reader::add(SourceFile file, const fs::path& path) {
  Library& library = *library_;
  // A map that came earlier may have named it.
  if (library.builder.has(library.builder.id_for(Source{path}))) return {};
  const FileKind kind = kind_of(file.content);
  if (kind == FileKind::map) return add_map(library, std::move(file), path);
  if (kind == FileKind::object_template) TROUPE_TRY(add_template(library, file, path));
  if (kind == FileKind::tileset) add_tileset(library, std::move(file.content), {path}, file.xml);
  return {};
}

void warn_of_unknown(ImportBuilder& builder, const Json& content, const fs::path& path) {
  for (const Json& tag : array_at(content, "unknown elements")) {
    builder.warn(fmt::format("The element {} in {} is unknown, and was left out.",
                             in_quotes(read(&tag, Property<Text>{})), printable(path.filename().string())));
  }
}

const PropertyTypes& property_types(Library& library, const fs::path& file) {
  std::shared_ptr<const PropertyTypes>& known = library.types_by_folder[file.parent_path()];
  if (known) return *known;
  PropertyTypes types;
  if (const fs::path project = project_near(file.parent_path()); !project.empty()) {
    const auto content = read_json_file(project);
    if (!content) library.builder.warn(content.error().message + " Classes lack the values that it gives them.");
    const Json none;
    for (const Json& type : array_at(content ? *content : none, "propertyTypes"))
      types.emplace(text_at(type, "name"), type);
    if (const std::string_view written = text_at(content ? *content : none, "objectTypesFile"); !written.empty())
      add_object_types(types, library.builder.find_file(project.parent_path(), written), library.builder);
  }
  if (!types.empty())
    library.builder.warn(
        "The Tiled project's classes and enums were not imported as types. Properties keep their values.");
  known = std::make_shared<const PropertyTypes>(std::move(types));
  return *known;
}

Result<std::vector<fs::path>> maps_of_world(const Json& world, const fs::path& path, ImportBuilder& builder) {
  const fs::path folder = resolved_folder(path.parent_path());
  std::vector<fs::path> maps;
  for (const Json& entry : array_at(world, "maps")) {
    const fs::path map = builder.find_file(folder, text_at(entry, "fileName"));
    if (std::error_code ignored; fs::is_regular_file(map, ignored)) {
      maps.push_back(map);
    } else {
      builder.warn(fmt::format("The map {} of {} is missing.", in_quotes(text_at(entry, "fileName")),
                               printable(path.filename().string())));
    }
  }
  const std::set<fs::path> files = files_in(folder);
  for (const Json& entry : array_at(world, "patterns")) {
    const std::string pattern(text_at(entry, "regexp"));
    // Boost's matcher, unlike the standard one, gives up on a pattern that would take for ever.
    try {
      if (pattern.empty() || pattern.size() > longest_pattern) throw std::invalid_argument(pattern);
      const boost::regex expression(pattern);
      std::ranges::copy_if(files, std::back_inserter(maps), [&](const fs::path& file) {
        return boost::regex_search(file.filename().string(), expression);
      });
    } catch (const std::exception&) {
      return fail_in(path, fmt::format("The pattern {} is no usable regular expression.", in_quotes(pattern)));
    }
  }
  return maps;
}

fs::path project_near(const fs::path& folder) {
  fs::path above = resolved_folder(folder);
  // Folders such as /home and /tmp are nobody's project.
  for (int steps = 0; steps < 5 && (steps == 0 || std::ranges::distance(above) > 2);
       ++steps, above = above.parent_path()) {
    for (const fs::path& file : files_in(above)) {
      if (lowered(file.extension().string()) == ".tiled-project") return file;
    }
  }
  return {};
}

}  // namespace troupe::tiled
