#include "client/player/game.hpp"

#include <condition_variable>

#include "client/link/file_cache.hpp"
#include "client/link/folder_name.hpp"
#include "client/link/game_folder.hpp"
#include "client/link/platform.hpp"
#include "client/link/releases_api.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::player {
namespace {

namespace fs = std::filesystem;
namespace platform = client::platform;
using protocol::GameOutline;

/// `identity` tells one game's saves from another's.
Game game_of(const JsonObject& records, std::string_view name, std::string_view identity) {
  Game game{.model = Model::from_json(records),
            .save_file = platform::data_home() / "troupe" / "saves" / (client::folder_name(identity) + ".json")};
  const Record* settings = game.model.find_live(settings_id());
  const std::string_view title = settings != nullptr ? settings->get(props::game_title) : "";
  game.title = printable(!title.empty() ? title : !name.empty() ? name : "Troupe", 100);
  return game;
}

struct Parsed {
  GameOutline outline;
  JsonObject records;
};

Result<Parsed> parse_game(ByteView text) {
  Result<Json> json = parse_json(text);
  TROUPE_TRY(json);
  Result<GameOutline> outline = protocol::read_game_outline(*json);
  TROUPE_TRY(outline);
  return Parsed{*std::move(outline), std::move(json->at("records").get_object())};
}

Result<> for_each_file(const GameOutline& outline, const Progress& progress, const std::stop_token& stop,
                       const std::function<Result<>(const std::string&)>& secure) {
  std::int64_t total = 0;
  for (const auto& [hash, bytes] : outline.files) total += bytes;
  std::int64_t done = 0;
  for (const auto& [hash, bytes] : outline.files) {
    if (stop.stop_requested()) return fail("Loading was cancelled.");
    progress(outline.name, done, total);
    TROUPE_TRY(secure(hash));
    done += bytes;
  }
  progress(outline.name, total, total);
  return {};
}

/// A server that is busy with a crowd, or a file that was damaged on the way, is tried again.
client::ApiResult<Bytes> persevere(const std::function<client::ApiResult<Bytes>()>& fetch,
                                   const std::stop_token& stop) {
  client::ApiResult<Bytes> bytes = fetch();
  for (int pause = 1; pause <= 4 && !bytes && (bytes.error().status == 503 || bytes.error().status == 200); ++pause) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::milliseconds(250 * pause), [] { return false; });
    bytes = fetch();
  }
  return bytes;
}

void keep_only(const fs::path& folder, const client::FileCache& cache, const GameOutline& outline) {
  std::error_code ignored;
  for (const std::string& hash : cache.saved()) {
    if (!outline.files.contains(hash)) fs::remove(folder / client::game_files_folder / hash, ignored);
  }
}

Result<Game> open_link(const std::string& text, const Progress& progress, const std::stop_token& stop) {
  const auto link = client::GameLink::parse(text);
  TROUPE_TRY(link);
  const std::string identity = link->server.url() + " " + link->code;
  const fs::path folder = platform::cache_home() / "troupe" / "games" / client::folder_name(identity);
  const auto fetched = persevere([&] { return client::fetch_game(*link, stop); }, stop);
  if (!fetched && fetched.error().cause == client::ApiError::Cause::refused) {
    std::error_code ignored;
    if (fetched.error().status == 404) fs::remove_all(folder, ignored);
    return std::unexpected(fetched.error());
  }
  const Result<Parsed> parsed =
      fetched ? parse_game(*fetched) : read_file(folder / client::game_file_name).and_then(parse_game);
  if (!parsed && !fetched) return std::unexpected(fetched.error());
  if (!parsed) return fail("The game at this link cannot be played. {}", parsed.error().message);

  Game game = game_of(parsed->records, parsed->outline.name, identity);
  if (!fetched) game.warnings.push_back(fetched.error().message + " This is the copy from the last time.");
  const auto cache = std::make_shared<client::FileCache>(folder / client::game_files_folder);
  Result<> kept;
  const auto secure = [&](const std::string& hash) -> Result<> {
    if (cache->read(hash)) return {};
    if (!fetched) return std::unexpected(fetched.error());
    auto bytes = persevere([&] { return client::fetch_game_file(*link, hash, stop); }, stop);
    if (!bytes && bytes.error().status == 404) return fail("The game was updated or withdrawn while it was loading.");
    TROUPE_TRY(bytes);
    const client::HashedFile file(hash, *std::move(bytes));
    if (kept) kept = cache->save(file);
    if (!kept) cache->hold(file);
    return {};
  };
  TROUPE_TRY(for_each_file(parsed->outline, progress, stop, secure));
  // Last, so that the copy that is kept is always whole.
  if (fetched && kept) kept = platform::make_private_folder(folder);
  if (fetched && kept) kept = write_file(folder / client::game_file_name, *fetched);
  if (kept) keep_only(folder, *cache, parsed->outline);
  if (!kept) game.warnings.push_back("The game cannot be kept for the next time. " + kept.error().message);
  game.read = [cache](const std::string& hash) -> Result<Bytes> {
    const auto bytes = cache->read(hash);
    if (!bytes) return fail("The game does not hold it.");
    return *bytes;
  };
  return game;
}

Result<Game> open_export(const fs::path& folder, const Progress& progress, const std::stop_token& stop) {
  const fs::path path = folder / client::game_file_name;
  const Result<Bytes> text = read_file(path);
  TROUPE_TRY(text);
  const Result<Parsed> parsed = parse_game(*text);
  if (!parsed) return fail("{} cannot be played. {}", path.string(), parsed.error().message);
  Game game = game_of(parsed->records, parsed->outline.name, parsed->outline.id);
  game.read = [files = folder / client::game_files_folder](const std::string& hash) -> Result<Bytes> {
    if (!is_sha256(hash)) return fail("That is no file's hash.");
    Result<Bytes> bytes = read_file(files / hash);
    if (bytes && sha256(*bytes) != hash) return fail("{} is damaged.", (files / hash).string());
    return bytes;
  };
  const auto check = [&](const std::string& hash) -> Result<> {
    if (const Result<Bytes> bytes = game.read(hash); !bytes)
      return fail("{} Copy the game again.", bytes.error().message);
    return {};
  };
  TROUPE_TRY(for_each_file(parsed->outline, progress, stop, check));
  return game;
}

Result<Game> open_project(const fs::path& path) {
  Result<ProjectFolder> folder = read_folder(path);
  TROUPE_TRY(folder);
  std::error_code ignored;
  const fs::path place = fs::canonical(path, ignored);
  Game game = game_of(std::exchange(folder->records, {}), place.filename().string(), place.string());
  game.warnings = folder->warnings;
  game.read = [found = *std::move(folder)](const std::string& hash) { return found.read(hash); };
  return game;
}

}  // namespace

Result<Game> open_game(const std::string& place, const Progress& progress, const std::stop_token& stop) {
  if (client::GameLink::is_link(place)) return open_link(place, progress, stop);
  std::error_code ignored;
  fs::path folder = place.empty() ? platform::program_folder() : fs::absolute(place, ignored);
  if (folder.filename() == client::game_file_name && fs::is_regular_file(folder, ignored)) folder.remove_filename();
  if (fs::exists(folder / client::game_file_name, ignored)) return open_export(folder, progress, stop);
  if (fs::exists(folder / "project.json", ignored)) return open_project(folder);
  if (place.empty()) return fail("There is no game beside this program. Give it a game's link, or a game's folder.");
  return fail("There is no game in {}. Give a game's link, or a folder that holds {}.", printable(place, 500),
              client::game_file_name);
}

}  // namespace troupe::player
