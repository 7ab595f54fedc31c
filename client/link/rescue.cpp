#include "client/link/rescue.hpp"

#include "client/link/folder_name.hpp"
#include "client/link/platform.hpp"
#include "core/formats/project_folder.hpp"

namespace troupe::client {

namespace fs = std::filesystem;

Result<fs::path> rescue(const Model& model, const FileCache& files, const fs::path& account_folder,
                        const ProjectId& project) {
  auto folder = account_folder / "rescued" / folder_name(project.text() + " " + model.hash().substr(0, 6));
  TROUPE_TRY(platform::make_private_folder(folder.parent_path()));
  TROUPE_TRY(export_folder(model, folder, [&](std::string_view hash) -> std::optional<Bytes> {
    const auto bytes = files.read(std::string(hash));
    return bytes ? std::optional(*bytes) : std::nullopt;
  }));
  std::error_code error;
  for (fs::recursive_directory_iterator it(folder, error), end; it != end; it.increment(error)) {
    TROUPE_TRY(platform::sync(it->path()));
  }
  TROUPE_TRY(platform::sync(folder));
  TROUPE_TRY(platform::sync(folder.parent_path()));
  return folder;
}

}  // namespace troupe::client
