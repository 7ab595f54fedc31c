// The lines of a script, from a file or as they come on standard input.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

#include "core/base/result.hpp"

namespace troupe::editor {

class Lines {
 public:
  /// "-" is standard input. `wake` is called from another thread when more has come.
  Result<> open(const std::filesystem::path& path, std::function<void()> wake);
  /// Nothing while no whole line has come.
  std::optional<std::string> next();
  bool finished();

 private:
  std::mutex mutex_;
  std::string text_;
  std::size_t taken_ = 0;
  bool ended_ = false;
  std::jthread reader_;
};

/// Splits a line at spaces. Double quotes hold a word together, `\"` is a quote inside them, and `#` starts a comment.
std::vector<std::string> words_of(const std::string& line);

}  // namespace troupe::editor
