#include "client/host/saves.hpp"

#include "client/link/platform.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace troupe::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view save_format = "troupe-save";
constexpr std::chrono::milliseconds gathering(200);

Result<fs::path> set_aside(const fs::path& file) {
  std::error_code error;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside, error); ++number) {
    aside = fmt::format("{}.damaged-{}", file.string(), number);
  }
  fs::rename(file, aside, error);
  if (error) return fail("{}", lowered(error.message()));
  return aside;
}

Result<> put(const fs::path& file, const JsonObject& values) {
  if (values.empty()) {
    std::error_code error;
    fs::remove(file, error);
    if (error) return fail("Cannot remove {}: {}.", file.string(), lowered(error.message()));
    return {};
  }
  TROUPE_TRY(client::platform::make_private_folder(file.parent_path()));
  const JsonObject save{{"format", save_format}, {"version", 1}, {"variables", values}};
  TROUPE_TRY(client::platform::replace_file(file, to_pretty_text(save)));
  return {};
}

}  // namespace

Saves::~Saves() {
  disk_.stop();
  write();
}

JsonObject Saves::load() {
  {
    const std::scoped_lock lock(mutex_);
    if (latest_) return *latest_;
  }
  std::error_code ignored;
  if (file_.empty() || !fs::exists(file_, ignored)) return {};
  const Result<Json> save = read_file(file_, limits::file_bytes).and_then(parse_json);
  const Json* variables = save && text_at(*save, "format") == save_format ? member(*save, "variables") : nullptr;
  if (variables != nullptr && variables->is_object()) return variables->get_object();
  const Result<fs::path> aside = set_aside(file_);
  const std::scoped_lock lock(mutex_);
  barred_ = !aside;
  report(aside ? fmt::format("The saved game cannot be read, so this one starts afresh. The file is kept as {}",
                             aside->string())
               : fmt::format("The saved game {} can be neither read nor set aside ({}), so nothing will be saved.",
                             file_.string(), aside.error().message));
  return {};
}

void Saves::store(JsonObject values) {
  const std::scoped_lock lock(mutex_);
  latest_ = std::move(values);
  if (!std::exchange(unwritten_, true)) disk_.post_after(gathering, [this] { write(); });
}

void Saves::write() {
  std::unique_lock lock(mutex_);
  if (!std::exchange(unwritten_, false) || barred_ || file_.empty()) return;
  const JsonObject values = latest_.value_or(JsonObject());
  lock.unlock();
  const Result<> written = put(file_, values);
  lock.lock();
  if (written) return last_problem_.clear();
  report("The game could not be saved. " + written.error().message);
  if (!std::exchange(unwritten_, true)) disk_.post_after(std::chrono::seconds(5), [this] { write(); });
}

void Saves::report(std::string problem) {
  if (std::exchange(last_problem_, problem) != problem) problems_.push_back(std::move(problem));
}

std::vector<std::string> Saves::take_problems() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(problems_, {});
}

}  // namespace troupe::host
