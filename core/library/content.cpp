#include "core/library/content.hpp"

namespace troupe {
namespace embedded {
EmbeddedFiles library_content();
}

namespace {

const EmbeddedFile* find_file(EmbeddedFiles files, std::string_view path) {
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  return found != files.end() ? &*found : nullptr;
}

}  // namespace

EmbeddedFiles library_content() { return embedded::library_content(); }

std::optional<ByteView> library_file(std::string_view hash) {
  static const auto by_hash = [] {
    std::map<std::string, ByteView, std::less<>> files;
    for (const EmbeddedFile& file : library_content()) files[sha256(file.bytes)] = file.bytes;
    return files;
  }();
  const auto found = by_hash.find(hash);
  return found != by_hash.end() ? std::optional(found->second) : std::nullopt;
}

Result<JsonArray> embedded_steps(EmbeddedFiles files, std::string_view path) {
  const EmbeddedFile* file = find_file(files, path);
  const Result<Json> plan = file != nullptr ? parse_json(file->bytes) : fail("It is not built in.");
  if (!plan) return fail("{}: {}", path, plan.error().message);
  JsonArray steps = array_at(*plan, "steps");
  for (Json& step : steps) {
    if (const EmbeddedFile* text = find_file(files, text_at(step, "text"))) step.at("text") = text->bytes;
    const Json* values = member(step, "values");
    const EmbeddedFile* named = values != nullptr ? find_file(files, text_at(*values, "file")) : nullptr;
    if (named != nullptr) step.at("values").at("file") = sha256(named->bytes);
  }
  return steps;
}

}  // namespace troupe
