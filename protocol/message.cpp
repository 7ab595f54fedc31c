#include "protocol/message.hpp"

#include <array>

#include "core/base/json.hpp"
#include "protocol/lib0.hpp"

namespace troupe::protocol {
namespace {

/// The first number of a message. Troupe's own start at 100, clear of those that other Yjs servers use.
enum Type : std::uint64_t { sync = 0, awareness = 1, auth = 2, query = 3, receipt = 100, notice = 101, edit = 102 };
enum SyncType : std::uint64_t { step1 = 0, step2 = 1, update = 2 };
constexpr std::uint64_t permission_denied = 0;

/// In the order of Notice::Type.
constexpr std::array<std::string_view, 7> notice_names{"unknown",       "welcome", "role",     "database_away",
                                                       "database_back", "refusal", "proposals"};

std::string notice_text(const Notice& sent) {
  JsonObject json{{"type", notice_names.at(static_cast<std::size_t>(sent.type))}};
  if (sent.type == Notice::Type::welcome) json["name"] = sent.name;
  if (sent.type == Notice::Type::welcome || sent.type == Notice::Type::role) json["role"] = name_of(sent.role);
  if (sent.type == Notice::Type::refusal) {
    json["code"] = sent.code;
    json["message"] = sent.message;
  }
  if (sent.shortfall) {
    for (const auto& [key, value] : sent.shortfall->json()) json[key] = value;
  }
  return to_text(json);
}

Notice read_notice(Reader& reader) {
  const Result<Json> json = parse_json(reader.text());
  if (!json) {
    reader.refuse("a notice is not JSON");
    return {};
  }
  const auto* const found = std::ranges::find(notice_names, text_at(*json, "type"));
  return {.type = static_cast<Notice::Type>(found == notice_names.end() ? 0 : found - notice_names.begin()),
          .name = std::string(text_at(*json, "name")),
          .role = parse_role(text_at(*json, "role")).value_or(Role::viewer),
          .code = std::string(text_at(*json, "code")),
          .message = std::string(text_at(*json, "message")),
          .shortfall = Shortfall::from_json(*json)};
}

struct Encoder {
  Writer& out;

  void operator()(const Step1& sent) const { out.number(sync).number(step1).block(sent.state_vector); }
  void operator()(const Step2& sent) const { out.number(sync).number(step2).block(sent.update); }
  void operator()(const Update& sent) const { out.number(sync).number(update).block(sent.update); }
  void operator()(const Awareness& sent) const { out.number(awareness).block(sent.states); }
  void operator()(const QueryAwareness& /*sent*/) const { out.number(query); }
  void operator()(const Denied& sent) const { out.number(auth).number(permission_denied).block(sent.reason); }
  void operator()(const Edit& sent) const { out.number(edit).block(sent.update).block(sent.change); }
  void operator()(const Receipt& sent) const { out.number(receipt).number(sent.count); }
  void operator()(const Notice& sent) const { out.number(notice).block(notice_text(sent)); }
};

Message read_sync(Reader& reader) {
  const std::uint64_t type = reader.number();
  if (type > update) reader.refuse("its sync type is unknown");
  const ByteView payload = reader.block();
  if (type == step1) return Step1{payload};
  if (type == step2) return Step2{payload};
  return Update{payload};
}

Message read_message(Reader& reader) {
  switch (reader.number()) {
    case sync:
      return read_sync(reader);
    case awareness:
      return Awareness{reader.block()};
    case auth:
      if (reader.number() != permission_denied) reader.refuse("its auth type is unknown");
      return Denied{reader.text()};
    case query:
      return QueryAwareness{};
    case receipt:
      return Receipt{reader.number()};
    case notice:
      return read_notice(reader);
    case edit:
      return Edit{.update = reader.block(), .change = reader.text()};
    default:
      reader.refuse("its type is unknown");
      return {};
  }
}

}  // namespace

Bytes encode(const Message& message) {
  Writer writer;
  std::visit(Encoder{writer}, message);
  return writer.take();
}

Result<Message> decode(ByteView bytes) {
  Reader reader(bytes);
  Message message = read_message(reader);
  TROUPE_TRY(reader.finish("The message"));
  return message;
}

}  // namespace troupe::protocol
