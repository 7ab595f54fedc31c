#include "protocol/releases.hpp"

#include "core/base/bytes.hpp"
#include "protocol/fields.hpp"

namespace troupe::protocol {
namespace {

constexpr std::string_view game_format = "troupe-game";
constexpr int format_version = 1;

}  // namespace

JsonObject Release::json() const {
  JsonObject json{{"id", id.text()},         {"name", name},   {"link", link},           {"version", version},
                  {"createdAt", created_at}, {"bytes", bytes}, {"updatedAt", updated_at}};
  add_if_any(json, "author", author);
  return json;
}

Release Release::from_json(const Json& json) {
  return {ReleaseId(text_at(json, "id")), text_of(json, "name"),   text_of(json, "link"),
          count_of(json, "version"),      text_of(json, "author"), text_of(json, "createdAt"),
          text_of(json, "updatedAt"),     count_of(json, "bytes")};
}

std::string game_id(const ProjectId& project) { return sha256("troupe-game " + project.text()).substr(0, 32); }

std::string game_text(const GameOutline& outline, std::string_view records) {
  JsonObject files;
  for (const auto& [hash, bytes] : outline.files) files[hash] = bytes;
  std::string text = to_text(JsonObject{{"format", game_format},
                                        {"version", format_version},
                                        {"id", outline.id},
                                        {"name", outline.name},
                                        {"files", std::move(files)}});
  text.pop_back();
  return text.append(R"(,"records":)").append(records).append("}");
}

Result<GameOutline> read_game_outline(const Json& json) {
  const Json* records = member(json, "records");
  if (text_at(json, "format") != game_format) return fail("It is not a Troupe game.");
  if (number_at(json, "version") > format_version) return fail("It needs a newer troupe-player.");
  if (records == nullptr || !records->is_object()) return fail("It has no records.");
  GameOutline outline{text_of(json, "id"), text_of(json, "name")};
  for (const auto& [hash, bytes] : object_at(json, "files")) {
    if (!is_sha256(hash)) return fail("It lists a file by something other than its SHA-256.");
    outline.files.emplace(hash, static_cast<std::int64_t>(std::clamp(as_number(&bytes).value_or(0), 0.0, 1e10)));
  }
  return outline;
}

}  // namespace troupe::protocol
