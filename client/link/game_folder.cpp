#include "client/link/game_folder.hpp"

#include "client/link/platform.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/named_files.hpp"
#include "core/document/start_scene.hpp"
#include "protocol/releases.hpp"

namespace troupe::client {
namespace {

namespace fs = std::filesystem;

/// The player looks here first. Its CMakeLists.txt has the same.
constexpr std::string_view search_path = "$ORIGIN/lib";
/// Written first, so that an export which was cut short can be repeated. It lists the libraries.
constexpr std::string_view notes_name = "README.txt";
constexpr std::string_view notes_start = "This is a game made with Troupe.";

/// These belong with the computer's own kernel, drivers and sound system.
bool is_of_the_system(const fs::path& library) {
  constexpr std::array<std::string_view, 15> starts{"ld-linux", "libc.so",     "libm.so",   "libmvec.so", "libdl.so",
                                                    "librt.so", "libpthread.", "libresolv", "libutil.so", "libGL",
                                                    "libEGL",   "libX",        "libxcb",    "libasound",  "libpulse"};
  const std::string name = library.filename().string();
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

/// Takes the folders of the computer that built it out of the program's search path.
Result<> detach(Bytes& program) {
  const std::size_t found = program.find(search_path);
  if (found == Bytes::npos) return fail("This {} was not built to run from another folder.", player_name);
  const std::size_t start = program.rfind('\0', found) + 1;
  const std::size_t size = std::min(program.find('\0', found), program.size()) - start;
  program.replace(start, size, std::string(search_path).append(size - search_path.size(), '\0'));
  return {};
}

class Writer {
 public:
  Writer(const GameExport& game, const std::stop_token& stop) : game_(game), stop_(stop) {}

  Result<ExportedGame> write() {
    if (start_scene(Model::from_json(game_.records)) == nullptr)
      return fail("A game needs a scene, and this has none.");
    const fs::path player = platform::program_folder() / player_name;
    Result<Bytes> program = read_file(player);
    if (!program) return fail("A game's folder needs the player. {}", program.error().message);
    TROUPE_TRY(detach(*program));
    auto libraries = platform::libraries_of(player);
    TROUPE_TRY(libraries);
    std::erase_if(*libraries, is_of_the_system);
    std::set<std::string> hashes;
    for (const auto& entry : game_.records) collect_hashes(entry.value(), hashes);
    total_ = libraries->size() + hashes.size() + 3;

    TROUPE_TRY(claim_folder());
    TROUPE_TRY(put(notes_name, notes(*libraries)));
    protocol::GameOutline outline{protocol::game_id(game_.project), game_.name};
    for (const std::string& hash : hashes) TROUPE_TRY(put_file(hash, outline));
    for (const fs::path& library : *libraries) TROUPE_TRY(put_library(library));
    TROUPE_TRY(put_program(*program));
    TROUPE_TRY(put(game_file_name, protocol::game_text(outline, to_text(game_.records))));
    remove_stale();
    done_.records = game_.records.size();
    done_.files = outline.files.size();
    done_.libraries = libraries->size();
    return std::move(done_);
  }

 private:
  Result<> claim_folder() {
    earlier_notes_ = read_file(game_.folder / notes_name, std::size_t{1} << 20).value_or("");
    std::error_code error;
    if (earlier_notes_.starts_with(notes_start) || !fs::exists(game_.folder, error)) return {};
    if (fs::is_directory(game_.folder, error) && fs::is_empty(game_.folder, error)) return {};
    return fail("{} holds something other than an exported game. Choose a new or empty folder.",
                printable(game_.folder.string(), 500));
  }

  static std::string notes(std::span<const fs::path> libraries) {
    std::string text = fmt::format(
        "{} To play it, run {}.\nIt needs 64-bit Linux and OpenGL 3.3. F11 switches full screen.\n\n"
        "These libraries are other people's work, each under its own licence:\n",
        notes_start, player_name);
    for (const fs::path& library : libraries) text += fmt::format("  lib/{}\n", library.filename().string());
    return text;
  }

  Result<> put(const fs::path& name, ByteView bytes) {
    if (stop_.stop_requested()) return fail("The export was cancelled.");
    const fs::path path = game_.folder / name;
    if (const Result<Bytes> there = read_file(path, bytes.size()); !there || *there != bytes) {
      TROUPE_TRY(write_file(path, bytes));
    }
    written_.insert(path);
    done_.bytes += std::ssize(bytes);
    if (game_.progress) game_.progress(written_.size(), total_);
    return {};
  }

  Result<> put_file(const std::string& hash, protocol::GameOutline& outline) {
    const auto bytes = game_.files(hash);
    TROUPE_TRY(bytes);
    if (!*bytes) {
      done_.warnings.push_back(fmt::format("The project names the file {}, and does not hold it.", hash));
      return {};
    }
    outline.files.emplace(hash, std::ssize(**bytes));
    return put(fs::path(game_files_folder) / hash, **bytes);
  }

  Result<> put_library(const fs::path& library) {
    return read_file(library).and_then([&](const Bytes& bytes) { return put("lib" / library.filename(), bytes); });
  }

  Result<> put_program(ByteView program) {
    TROUPE_TRY(put(player_name, program));
    std::error_code error;
    fs::permissions(game_.folder / player_name, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, error);
    if (error) return fail("Cannot make {} a program: {}.", player_name, lowered(error.message()));
    return {};
  }

  void remove_stale() const {
    std::vector<fs::path> stale;
    std::error_code error;
    for (const std::string_view inner : {game_files_folder, std::string_view("lib")}) {
      for (fs::directory_iterator it(game_.folder / inner, error), end; it != end; it.increment(error)) {
        const std::string name = it->path().filename().string();
        const bool ours = is_sha256(name) || earlier_notes_.contains(fmt::format("  lib/{}\n", name));
        if (ours && !written_.contains(it->path())) stale.push_back(it->path());
      }
    }
    for (const fs::path& path : stale) fs::remove(path, error);
  }

  const GameExport& game_;
  const std::stop_token& stop_;
  std::string earlier_notes_;
  std::set<fs::path> written_;
  std::size_t total_ = 0;
  ExportedGame done_;
};

}  // namespace

FileSource stored_files(const Api& api, const ProjectId& project) {
  return [api, project](std::string_view hash) -> Result<std::optional<Bytes>> {
    auto bytes = api.get_file(project, hash);
    if (!bytes && bytes.error().status == 404) return std::nullopt;
    TROUPE_TRY(bytes);
    return *std::move(bytes);
  };
}

Result<ExportedGame> export_game(const GameExport& game, const std::stop_token& stop) {
  return Writer(game, stop).write();
}

}  // namespace troupe::client
