// The built-in library as records: art, sounds, behaviours and prefabs that the command `use_library` copies.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

struct LibraryItem {
  /// An asset of `library_model`, in the folder that is its shelf. Its name is unique in the library.
  const Record* record;
  /// One sentence, for people and agents.
  std::string about;
};

/// Built on the first call, from the plans in core/library/content in the order of their names.
const Model& library_model();
/// Those that are offered. Others only come with what uses them.
std::span<const LibraryItem> library_items();

/// An asset with those that it uses, however indirectly, each after what it uses.
std::vector<const Record*> with_what_it_uses(const Record& asset);
/// The project's copy of an asset of the library, if it has one.
const Record* copy_in(const Model& project, const Record& asset);
/// The hashes of the files that the plan's `use_library` steps bring, which the project must hold before it is stored.
std::set<std::string> library_files_for(const Json& plan);

}  // namespace troupe
