#include "client/editor/script/lines.hpp"

#include <iomanip>
#include <sstream>

#include "client/editor/shell/platform.hpp"
#include "core/base/files.hpp"

namespace troupe::editor {

Result<> Lines::open(const std::filesystem::path& path, std::function<void()> wake) {
  if (path != "-") {
    const auto text = read_file(path);
    TROUPE_TRY(text);
    text_ = text->substr(text->starts_with("\xEF\xBB\xBF") ? 3 : 0) + '\n';
    if (text_.contains('\0')) return fail("The script {} is not UTF-8 text.", path.string());
    ended_ = true;
    return {};
  }
  reader_ = std::jthread([this, wake = std::move(wake)](const std::stop_token& stop) {
    for (bool more = true; more; wake()) {
      const auto bytes = platform::read_input(stop);
      more = bytes.has_value();
      const std::lock_guard lock(mutex_);
      text_ += bytes.value_or("\n");
      ended_ = !more;
    }
  });
  return {};
}

std::optional<std::string> Lines::next() {
  const std::lock_guard lock(mutex_);
  const std::size_t end = text_.find_first_of("\r\n", taken_);
  if (end == std::string::npos) return std::nullopt;
  std::string line = text_.substr(taken_, end - taken_);
  taken_ = end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  return line;
}

bool Lines::finished() {
  const std::lock_guard lock(mutex_);
  return ended_ && taken_ == text_.size();
}

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; (stream >> std::ws).peek() != '#' && stream >> std::quoted(word);) words.push_back(word);
  return words;
}

}  // namespace troupe::editor
