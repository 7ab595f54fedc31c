// An Import as the project that it would make.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "core/commands/plan.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/import.hpp"

namespace troupe::test {

template <class T>
T value_of(Result<T> result) {
  if (!result) FAIL(result.error().message);
  return *std::move(result);
}

template <class T>
std::string error_of(const Result<T>& result) {
  REQUIRE_FALSE(result.has_value());
  return result.error().message;
}

/// Commits the import's plan to a document, as the editor and the command line do.
class Imported {
 public:
  explicit Imported(Import made) { take(std::move(made)); }
  explicit Imported(const std::filesystem::path& path) : Imported(value_of(read_import(path, ImportTarget{}))) {}

  /// Imports into the same project, and gives what that changed.
  Change again(const std::filesystem::path& path) { return take(value_of(read_import(path, model()))); }
  /// Runs a plan's steps, given as JSON, and gives the ids behind its aliases.
  std::map<std::string, RecordId> edit(std::string_view steps) {
    Planned planned = value_of(try_plan(document_, value_of(parse_json(fmt::format(R"({{"steps": [{}]}})", steps)))));
    value_of(document_.commit(planned.change));
    return std::move(planned.aliases);
  }

  const Model& model() { return document_.model(); }
  const Record& scene() { return *model().find(import.scenes.at(0).id); }
  const Record& object(std::string_view name) {
    const Record* found = nullptr;
    model().walk_live([&](const Record& record) {
      if (record.is(Family::object) && record.title() == name) found = &record;
    });
    INFO(name);
    REQUIRE(found != nullptr);
    return *found;
  }
  const Record& texture_of(std::string_view sprite) { return *model().find(object(sprite).get(props::texture)); }
  ImageSource images() const {
    return [this](std::string_view hash) {
      return std::make_shared<const Image>(value_of(decode_image(files.at(std::string(hash)))));
    };
  }

  /// The last one.
  Import import;
  /// Those of every import.
  std::map<std::string, Bytes> files;

 private:
  Change take(Import made) {
    import = std::move(made);
    files.insert(import.files.begin(), import.files.end());
    Change change = value_of(try_plan(document_, import.plan(model()))).change;
    if (!change.empty()) value_of(document_.commit(change));
    return change;
  }

  Document document_;
};

}  // namespace troupe::test
