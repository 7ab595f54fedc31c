#include <utility>

#include "core/base/text.hpp"
#include "core/commands/plan.hpp"
#include "server/http/handlers.hpp"
#include "server/store/files.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server::handlers {
namespace {

JsonObject json_of(const StoredFile& file) { return {{"sha256", file.sha256}, {"bytes", file.bytes}}; }

void collect_hashes(const Json& value, std::set<std::string>& hashes) {
  if (const auto* text = value.if_string()) {
    if (std::string hash = lowered(*text); is_sha256(hash)) hashes.insert(std::move(hash));
  } else if (const auto* items = value.if_array()) {
    for (const Json& item : *items) collect_hashes(item, hashes);
  } else if (const auto* members = value.if_object()) {
    for (const auto& entry : *members) collect_hashes(entry.value(), hashes);
  }
}

bool names_a_file(std::string_view key) {
  return std::ranges::any_of(all_kinds(), [&](const Kind& kind) {
    const Field* field = kind.field(key);
    return field != nullptr && field->type == ValueType::file;
  });
}

class PlanOperation final : public Operation {
 public:
  /// `missing` are the hashes in the plan that the project does not hold, found beforehand as a strand runs no SQL.
  PlanOperation(Json plan, std::set<std::string> missing, Respond respond)
      : plan_(std::move(plan)), missing_(std::move(missing)), respond_(std::move(respond)) {}

  Result<Change> prepare(Document& document) override {
    Result<Planned> planned = try_plan(document, plan_);
    TROUPE_TRY(planned);
    if (!missing_.empty()) {
      TROUPE_TRY(check_files(planned->change));
    }
    created_.clear();
    for (const auto& [alias, id] : planned->aliases) created_[alias] = id.text();
    return std::move(planned->change);
  }

  void finish(Operation::Outcome outcome, const std::string& message) override {
    if (outcome == Outcome::stored) return respond_(json_response({{"created", std::move(created_)}}));
    const Status refused = outcome == Outcome::too_large ? Status::too_large : Status::invalid;
    respond_(error_response({outcome == Outcome::unavailable ? Status::unavailable : refused, message}));
  }

 private:
  Result<> check_files(const Change& change) const {
    for (const RecordChange& record : change.records) {
      for (const KeyChange& key : record.keys) {
        if (!key.after || !key.after->is_string()) continue;
        const std::string hash(key.after->get_string());
        if (missing_.contains(hash) && names_a_file(key.key)) {
          return fail("The project holds no file {}. Upload it before a plan names it.", hash);
        }
      }
    }
    return {};
  }

  Json plan_;
  std::set<std::string> missing_;
  Respond respond_;
  JsonObject created_;
};

Outcome<std::string> hash_in_path(const Call& call) {
  const std::string& given = call.parameters.at("sha256");
  std::string hash = lowered(given);
  if (!is_sha256(hash)) return problem(Status::invalid, "{} is not a SHA-256 of 64 hex digits.", in_quotes(given));
  return hash;
}

}  // namespace

Outcome<Response> show_records(Call& call) {
  auto reader = [respond = std::exchange(call.respond, nullptr),
                 &workers = call.services.workers](const Result<Document*>& document) mutable {
    if (!document) return respond(error_response({Status::unavailable, document.error().message}));
    JsonObject body;
    body["records"] = (*document)->model().live_json();
    workers.post(
        [respond = std::move(respond), body = std::move(body)]() mutable { respond(json_response(std::move(body))); });
  };
  call.services.rooms.visit(call.project.id,
                            [reader = std::move(reader)](const auto& room, const auto& /*strand*/) mutable {
                              room->read(std::move(reader));
                            });
  return {};
}

Outcome<Response> apply_plan(Call& call) {
  Outcome<Json> plan = call.json();
  TROUPE_TRY(plan);
  std::set<std::string> hashes;
  collect_hashes(*plan, hashes);
  std::set<std::string> missing = store::missing_files(call.sql(), call.project.id, std::move(hashes));
  auto operation =
      std::make_unique<PlanOperation>(std::move(*plan), std::move(missing), std::exchange(call.respond, nullptr));
  call.services.rooms.visit(call.project.id, [author = call.caller.account, operation = std::move(operation)](
                                                 const auto& room, const auto& /*strand*/) mutable {
    room->submit(author, std::move(operation));
  });
  return {};
}

Outcome<Response> list_files(Call& call) {
  JsonArray files;
  for (const StoredFile& file : store::files_of(call.sql(), call.project.id)) files.push_back(json_of(file));
  return json_response({{"files", std::move(files)}});
}

Outcome<Response> put_file(Call& call) {
  const Outcome<std::string> hash = hash_in_path(call);
  TROUPE_TRY(hash);
  const Bytes& bytes = call.request.body;
  if (const std::string actual = sha256(bytes); actual != *hash) {
    return problem(Status::invalid, "The SHA-256 of these {} bytes is {}, not {}.", bytes.size(), actual, *hash);
  }
  store::add_file(call.sql(), call.project.id, *hash, bytes, call.caller.account);
  return json_response(json_of({*hash, std::ssize(bytes)}));
}

Outcome<Response> get_file(Call& call) {
  const Outcome<std::string> hash = hash_in_path(call);
  TROUPE_TRY(hash);
  std::optional<Bytes> bytes = store::read_file(call.sql(), call.project.id, *hash);
  if (!bytes) return problem(Status::not_found, "The project holds no file {}.", *hash);
  return Response{.body = std::move(*bytes),
                  .content_type = "application/octet-stream",
                  .cache_control = "private, max-age=31536000, immutable"};
}

}  // namespace troupe::server::handlers
