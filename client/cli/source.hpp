// A project to read, from a server or from a project folder.
#pragma once

#include "client/cli/command.hpp"
#include "core/base/image.hpp"
#include "core/formats/project_folder.hpp"

namespace troupe::cli {

struct Source {
  Model model;
  FileSource files;
  std::vector<std::string> warnings;
};

Outcome<Source> folder_source(const std::string& path);
/// With `version`, those records stand in place of the project's.
Outcome<Source> server_source(const Arguments& arguments, const JsonObject* version = nullptr);

/// By id, else by name; with neither, the start scene or else the first.
Result<const Record*> find_scene(const Model& model, std::string_view wanted);

/// Fetches a Source's images and fonts as drawing asks for them. A missing or undecodable image is drawn as a
/// placeholder, with a warning.
class Supplies {
 public:
  explicit Supplies(Source& source) : source_(source) {}

  ImageSource images();
  FontSource fonts();
  /// Failing to fetch one is an error.
  const Result<>& fetched() const { return fetched_; }

 private:
  std::shared_ptr<const Image> load(std::string_view hash);

  Source& source_;
  std::map<std::string, std::shared_ptr<const Image>, std::less<>> images_;
  Result<> fetched_;
};

}  // namespace troupe::cli
