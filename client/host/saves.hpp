// A game's saved variables, in a file on this computer.
#pragma once

#include <filesystem>
#include <optional>

#include "client/link/worker.hpp"
#include "core/base/json.hpp"

namespace troupe::host {

/// The file holds either the old values or the new, even after a power cut.
class Saves {
 public:
  /// With no `file`, they last only as long as this does.
  explicit Saves(std::filesystem::path file) : file_(std::move(file)) {}
  /// Waits for the last `store`.
  ~Saves();

  /// Blocks, and any thread may call it. A file that cannot be understood is set aside under another name.
  JsonObject load();
  /// Returns at once. Of values that come in quick succession, only the last are written. None removes the file.
  void store(JsonObject values);
  /// Sentences for a person, each given once.
  std::vector<std::string> take_problems();

 private:
  void write();
  void report(std::string problem);

  std::filesystem::path file_;
  std::mutex mutex_;
  /// Those of the last `store`, and whether the file lacks them.
  std::optional<JsonObject> latest_;
  bool unwritten_ = false;
  /// A file that could be neither read nor set aside is never written over.
  bool barred_ = false;
  std::vector<std::string> problems_;
  std::string last_problem_;
  client::Worker disk_;
};

}  // namespace troupe::host
