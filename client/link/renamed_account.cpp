#include "client/link/renamed_account.hpp"

#include "client/link/folder_name.hpp"
#include "client/link/platform.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view note_name = "account.json";
constexpr Patience brief{std::chrono::seconds(2), std::chrono::seconds(2)};

/// Null in a folder of an earlier version, or one that has not met the server yet.
Json note_in(const fs::path& folder) {
  return read_file(folder / note_name, limits::body_bytes)
      .and_then([](const Bytes& text) { return parse_json(text); })
      .value_or(Json());
}

Result<> write_note(const fs::path& folder, const Json& note) {
  TROUPE_TRY(platform::make_private_folder(folder));
  TROUPE_TRY(platform::replace_file(folder / note_name, to_pretty_text(note)));
  return {};
}

std::vector<fs::path> paths_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; it != end; it.increment(error)) paths.push_back(it->path());
  return paths;
}

Result<> move_if_there(const fs::path& from, const fs::path& to) {
  std::error_code error;
  if (fs::exists(from, error)) fs::rename(from, to, error);
  if (error) return fail("{} cannot be moved to {}: {}.", from.string(), to.string(), error.message());
  return {};
}

/// Nothing if a running editor holds the slot.
Result<std::optional<platform::File>> lock_slot(const fs::path& stem) {
  auto lock = platform::File::open(stem.string() + ".lock");
  TROUPE_TRY(lock);
  const auto locked = lock->try_lock();
  TROUPE_TRY(locked);
  return *locked ? std::optional(*std::move(lock)) : std::nullopt;
}

/// Between two folders of one project. The files go first, since a journal may name some that only it has.
Result<> move_project(const fs::path& from, const fs::path& to) {
  if (paths_in(from).empty()) return {};
  TROUPE_TRY(platform::make_private_folder(to / "files"));
  TROUPE_TRY(platform::make_private_folder(to / "journals"));
  for (const fs::path& file : paths_in(from / "files")) {
    const fs::path copy = to / "files" / file.filename();
    std::error_code error;
    fs::create_hard_link(file, copy, error);
    if (error) fs::copy_file(file, copy, fs::copy_options::skip_existing, error);
    if (error && !fs::exists(copy)) return fail("{} cannot be copied: {}.", file.string(), error.message());
  }
  for (const fs::path& journal : paths_in(from / "journals")) {
    if (journal.extension() != ".journal") continue;
    const fs::path stem = fs::path(journal).replace_extension();
    const auto lock = lock_slot(stem);
    TROUPE_TRY(lock);
    if (!*lock) continue;
    // No editor picks such a name for its own slot, and any adopts it.
    const std::string target = (to / "journals" / ("moved-" + random_text(12))).string();
    const auto target_lock = lock_slot(target);
    TROUPE_TRY(target_lock);
    TROUPE_TRY(move_if_there(journal, target + ".journal"));
    TROUPE_TRY(move_if_there(stem.string() + ".cache", target + ".cache"));
  }
  return platform::sync(to / "journals");
}

}  // namespace

std::string account_id(const fs::path& folder, const Login& login, const std::stop_token& stop) {
  const Json note = folder.empty() ? Json() : note_in(folder);
  if (text_at(note, "tokenSha256") == sha256(login.token)) return std::string(text_at(note, "id"));
  return Api(login, stop, brief).me().value_or(Account{}).id;
}

bool has_claimed_neighbours(const fs::path& folder) {
  return std::ranges::any_of(paths_in(folder.parent_path()),
                             [](const auto& other) { return !note_in(other).is_null(); });
}

Result<std::vector<fs::path>> claim_name(const fs::path& folder, const Login& login, const std::string& id) {
  const Json earlier = note_in(folder);
  if (const std::string_view other = text_at(earlier, "id"); !other.empty() && other != id) {
    const fs::path aside = folder.string() + "-" + random_text(6);
    TROUPE_TRY(write_note(aside, JsonObject{{"id", other}}));
    for (const fs::path& path : paths_in(folder)) {
      // Its owner was told where a rescued project is.
      if (path.filename() == note_name || path.filename() == "rescued") continue;
      TROUPE_TRY(move_if_there(path, aside / path.filename()));
    }
  }
  const std::string name = lowered(login.account);
  const Json note = JsonObject{{"id", id}, {"name", name}, {"tokenSha256", sha256(login.token)}};
  if (note != earlier) {
    TROUPE_TRY(write_note(folder, note));
  }
  std::vector<fs::path> others = paths_in(folder.parent_path());
  std::erase_if(others, [&](const fs::path& other) {
    const Json theirs = note_in(other);
    return text_at(theirs, "id") != id || text_at(theirs, "name") == name;
  });
  return others;
}

Result<> claim_folder(const fs::path& folder, const Login& login, const std::string& id, const ProjectId& project) {
  const auto others = claim_name(folder, login, id);
  TROUPE_TRY(others);
  const fs::path inner = fs::path("projects") / folder_name(project.text());
  for (const fs::path& other : *others) {
    TROUPE_TRY(move_project(other / inner, folder / inner));
  }
  return {};
}

}  // namespace troupe::client
