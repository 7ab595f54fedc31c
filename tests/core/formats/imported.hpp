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
  explicit Imported(Import made) : import(std::move(made)) {
    value_of(document_.commit(value_of(try_plan(document_, import.plan())).change));
  }
  explicit Imported(const std::filesystem::path& path) : Imported(value_of(read_import(path, ImportTarget{}))) {}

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
      return std::make_shared<const Image>(value_of(decode_image(import.files.at(std::string(hash)))));
    };
  }

  Import import;

 private:
  Document document_;
};

}  // namespace troupe::test
