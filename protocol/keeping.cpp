#include "protocol/keeping.hpp"

#include "core/base/text.hpp"
#include "protocol/fields.hpp"

namespace troupe::protocol {

std::string size_text(std::int64_t bytes) {
  if (bytes < 1000) return counted(static_cast<std::size_t>(std::max<std::int64_t>(bytes, 0)), "byte");
  auto value = static_cast<double>(bytes) / 1000;
  for (const std::string_view unit : {"kB", "MB", "GB"}) {
    if (value < 999.5) return fmt::format("{:.3g} {}", value, unit);
    value /= 1000;
  }
  return fmt::format("{:.4g} TB", value);
}

std::expected<void, Shortfall> Quota::check(std::int64_t bytes, std::int64_t margin) const {
  if (used + bytes <= limit + margin) return {};
  return std::unexpected(Shortfall{*this, bytes});
}

std::string Shortfall::sentence(std::string_view what) const {
  return fmt::format(
      "{} needs {}, and the quota of {} has no room: {} of {} are used. An owner can empty the trash and "
      "drop snapshots and old history, or an administrator can raise the quota.",
      what, size_text(needed), in_quotes(quota.account), size_text(quota.used), size_text(quota.limit));
}

JsonObject Shortfall::json() const {
  return {{"usedBytes", quota.used}, {"quotaBytes", quota.limit}, {"neededBytes", needed}};
}

std::optional<Shortfall> Shortfall::from_json(const Json& json) {
  if (member(json, "usedBytes") == nullptr) return std::nullopt;
  return Shortfall{Quota::from_json(json), count_of(json, "neededBytes")};
}

JsonObject Quota::json() const {
  return {{"account", account}, {"usedBytes", used}, {"quotaBytes", limit}, {"warning", warning()}};
}

Quota Quota::from_json(const Json& json) {
  return {text_of(json, "account"), count_of(json, "usedBytes"), count_of(json, "quotaBytes")};
}

JsonObject ProjectUsage::json() const {
  return {{"id", id.text()},           {"name", name},
          {"trashed", trashed},        {"bytes", total()},
          {"documentBytes", document}, {"historyBytes", history},
          {"fileBytes", files},        {"snapshotBytes", snapshots},
          {"releaseBytes", releases}};
}

ProjectUsage ProjectUsage::from_json(const Json& json) {
  return {ProjectId(text_at(json, "id")),  text_of(json, "name"),          flag_at(json, "trashed"),
          count_of(json, "documentBytes"), count_of(json, "historyBytes"), count_of(json, "fileBytes"),
          count_of(json, "snapshotBytes"), count_of(json, "releaseBytes")};
}

JsonObject Usage::json() const {
  JsonObject json = quota.json();
  JsonArray& list = json["projects"].emplace_array();
  for (const ProjectUsage& project : projects) list.push_back(project.json());
  return json;
}

Usage Usage::from_json(const Json& json) {
  Usage usage{Quota::from_json(json)};
  for (const Json& project : array_at(json, "projects")) usage.projects.push_back(ProjectUsage::from_json(project));
  return usage;
}

JsonObject Snapshot::json() const {
  JsonObject json{
      {"id", id.text()}, {"name", name}, {"automatic", automatic}, {"time", time}, {"recordCount", record_count},
      {"bytes", bytes}};
  add_if_any(json, "author", author);
  return json;
}

Snapshot Snapshot::from_json(const Json& json) {
  return {SnapshotId(text_at(json, "id")), text_of(json, "name"), flag_at(json, "automatic"),
          text_of(json, "author"),         text_of(json, "time"), count_of(json, "recordCount"),
          count_of(json, "bytes")};
}

}  // namespace troupe::protocol
