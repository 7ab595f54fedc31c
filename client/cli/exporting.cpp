#include "client/cli/exporting.hpp"

#include <iostream>

#include "client/cli/platform.hpp"
#include "client/cli/visit.hpp"
#include "client/link/game_folder.hpp"
#include "core/base/text.hpp"
#include "core/commands/versions.hpp"
#include "core/formats/tiled/export.hpp"

namespace troupe::cli {
namespace {

using Clock = std::chrono::steady_clock;
using State = client::Status::State;

/// Lets a burst of edits become one export.
constexpr std::chrono::milliseconds settling{200};
constexpr std::chrono::seconds before_retrying{3};

Outcome<> export_maps(const Arguments& arguments, const Model& model, const FileSource& files) {
  auto exported = tiled::export_maps(model, arguments.path, files);
  TROUPE_TRY(exported);
  return Report{JsonObject{{"scenes", exported->maps.size()},
                           {"maps", JsonArray(exported->maps.begin(), exported->maps.end())},
                           {"files", exported->files},
                           {"changed", exported->changed},
                           {"warnings", JsonArray(exported->warnings.begin(), exported->warnings.end())}},
                {fmt::format("Wrote {} to {}: {}, of which {} changed.", counted(exported->maps.size(), "map"),
                             arguments.path, counted(exported->files, "file"), exported->changed)},
                exported->warnings};
}

Outcome<> export_game(const Arguments& arguments, const Model& model, const FileSource& files) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto project = client::Api(*login).project(ProjectId(arguments.project));
  TROUPE_TRY(project);
  const auto exported = client::export_game({project->id, project->name, version_of(model), files, arguments.path});
  TROUPE_TRY(exported);
  const std::string player = (std::filesystem::path(arguments.path) / client::player_name).string();
  return Report{
      JsonObject{{"player", player},
                 {"records", exported->records},
                 {"files", exported->files},
                 {"libraries", exported->libraries},
                 {"bytes", exported->bytes},
                 {"warnings", JsonArray(exported->warnings.begin(), exported->warnings.end())}},
      {fmt::format("Wrote the game, {} in all. To play it, run {}", protocol::size_text(exported->bytes), player)},
      exported->warnings};
}

/// Keeps the files that the last export used.
class Watcher {
 public:
  Watcher(const Arguments& arguments, FileSource source) : arguments_(arguments), source_(std::move(source)) {}

  Outcome<void> export_now(const Model& model) {
    auto earlier = std::exchange(files_, {});
    const auto report = export_model(arguments_, model, [&](std::string_view hash) -> Result<std::optional<Bytes>> {
      auto kept = earlier.extract(std::string(hash));
      auto bytes = kept.empty() ? source_(hash) : std::move(kept.mapped());
      if (bytes && *bytes) files_.emplace(hash, **bytes);
      return bytes;
    });
    TROUPE_TRY(report);
    warn(report->warnings);
    std::cout << (arguments_.json ? to_text(report->json) : printable(report->lines.front(), 10'000)) << '\n'
              << std::flush;
    return {};
  }

  /// Leaves out those that were given the last time.
  void warn(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (!warned_.contains(warning)) std::cerr << "troupe: warning: " << printable(warning, 10'000) << '\n';
    }
    warned_ = {warnings.begin(), warnings.end()};
  }

 private:
  const Arguments& arguments_;
  FileSource source_;
  std::map<std::string, Bytes> files_;
  std::set<std::string> warned_;
};

}  // namespace

Outcome<> export_model(const Arguments& arguments, const Model& model, const FileSource& files) {
  if (arguments.format == "tiled") return export_maps(arguments, model, files);
  if (arguments.format == "game") return export_game(arguments, model, files);
  auto exported = export_folder(model, arguments.path, files);
  TROUPE_TRY(exported);
  return Report{JsonObject{{"scenes", exported->scenes},
                           {"records", exported->records},
                           {"files", exported->files},
                           {"warnings", JsonArray(exported->warnings.begin(), exported->warnings.end())}},
                {fmt::format("Wrote {}, {} and {} to {}.", counted(exported->scenes, "scene"),
                             counted(exported->records, "record"), counted(exported->files, "file"), arguments.path)},
                exported->warnings};
}

Outcome<> watch_project(const Arguments& arguments) {
  platform::hold_interruptions();
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const ProjectId project(arguments.project);
  const auto visited = visit(*login, project);
  TROUPE_TRY(visited);
  client::Session& session = **visited;
  Watcher watcher(arguments, client::stored_files(client::Api(*login), project));
  TROUPE_TRY(watcher.export_now(session.document().model()));

  constexpr Clock::time_point never = Clock::time_point::max();
  for (Clock::time_point due = never; !platform::interrupted(); session.wait(settling / 2)) {
    const client::Session::News news = session.poll();
    const client::Status& status = session.status();
    if (status.state == State::refused) return std::unexpected(Failure(Error{status.reason}, "refused"));
    if (status.state == State::signed_out) return std::unexpected(Failure(Error{status.reason}, "unauthorized"));
    if (news.status && status.state == State::offline) watcher.warn({status.reason + " Waiting for the server."});
    if (news.document) due = std::min(due, Clock::now() + settling);
    if (Clock::now() < due) continue;
    const Outcome<void> exported = watcher.export_now(session.document().model());
    if (!exported) watcher.warn({exported.error().message});
    due = exported ? never : Clock::now() + before_retrying;
  }
  return Report{.json = nullptr};
}

}  // namespace troupe::cli
