// The commands that change a project's content.
#include <array>
#include <fstream>
#include <iostream>

#include "client/cli/platform.hpp"
#include "client/cli/visit.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

Result<Bytes> read_stream(std::istream& stream, std::string_view name) {
  Bytes bytes;
  for (std::array<char, 65536> block{}; stream.read(block.data(), block.size()) || stream.gcount() > 0;) {
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > limits::body_bytes) {
      return fail("{} is larger than the limit of {} MiB.", name, limits::body_bytes / limits::mebibyte);
    }
  }
  return bytes;
}

Result<Bytes> read_input(const std::string& path, std::string_view name) {
  if (path == "-") return read_stream(std::cin, name);
  std::error_code ignored;
  if (!std::filesystem::is_fifo(path, ignored)) return read_file(path, limits::body_bytes);
  std::ifstream pipe(path, std::ios::binary);
  return read_stream(pipe, name);
}

Result<Json> read_plan(const std::string& path) {
  const std::string name = path == "-" ? "Standard input" : path;
  const auto text = read_input(path, name);
  TROUPE_TRY(text);
  auto plan = parse_json(*text);
  if (!plan) return fail("{}: {}", name, plan.error().message);
  if (!plan->is_object()) return fail(R"({}: a plan is an object, such as {{"steps": [...]}}.)", name);
  return plan;
}

/// One line on a terminal, rewritten in place and wiped at the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show(""); }

  void show(std::string text) {
    if (!terminal_ || text == shown_) return;
    shown_ = std::move(text);
    std::cerr << "\r\x1b[K" << shown_ << std::flush;
  }

 private:
  bool terminal_ = platform::errors_are_terminal();
  std::string shown_;
};

}  // namespace

Outcome<> edit_project(const Arguments& arguments) {
  const auto plan = read_plan(arguments.path);
  TROUPE_TRY(plan);
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto created = client::Api(*login).edit(ProjectId(arguments.project), *plan);
  TROUPE_TRY(created);
  Report report{.lines = {"The edit is stored."}};
  JsonObject aliases;
  for (const auto& [alias, id] : *created) {
    aliases[alias] = id.text();
    report.lines.push_back(fmt::format("{}  {}", id, alias));
  }
  report.json = JsonObject{{"created", std::move(aliases)}};
  return report;
}

Outcome<> import_path(const Arguments& arguments) {
  const auto login = signed_in(arguments);
  TROUPE_TRY(login);
  const auto session = visit(*login, ProjectId(arguments.project));
  TROUPE_TRY(session);
  TROUPE_TRY((*session)->editable());
  ProgressLine line;
  const auto report = [&](double done, std::string_view file) {
    line.show(fmt::format("{:3.0f}% Reading {}", 100 * done, printable(file, 60)));
  };
  ImportTarget target = ImportTarget::of((*session)->document().model());
  target.as_pixel_art = arguments.pixel_art;
  auto import = read_import(arguments.path, target, {report});
  TROUPE_TRY(import);
  line.show(fmt::format("Sending {} and {}", counted(import->records.size(), "record"),
                        counted(import->files.size(), "file")));
  const bool has_content = (*session)->document().model().top_level().size() > 1;
  const std::string snapshot =
      "Before importing " + in_quotes(std::filesystem::path(arguments.path).filename().string());
  return import_and_wait(*login, **session, *std::move(import), has_content ? snapshot : "");
}

}  // namespace troupe::cli
