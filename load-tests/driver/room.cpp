#include "load-tests/driver/room.hpp"

#include "core/document/document.hpp"
#include "protocol/awareness.hpp"
#include "protocol/structs.hpp"
#include "protocol/update.hpp"

namespace troupe::load {
namespace {

/// They need all 64 bits, as a pointer's do.
Json point(std::size_t index) {
  const auto at = static_cast<double>(index + 1);
  return JsonArray{std::fmod(at * 61.803398875, 4096), std::fmod(at * 41.421356237, 4096)};
}

RecordChange new_object(std::size_t index) {
  const JsonObject place{{"parent", nullptr}, {"order", "a0"}};
  return RecordChange::creation(
      RecordId::random(),
      {{"kind", "group"}, {"name", fmt::format("Object {}", index)}, {"place", place}, {"position", point(index)}});
}

template <class Wanted>
void await(Client& client) {
  for (bool found = false; !found;)
    client.read(
        [&](ByteView bytes) { found = found || std::holds_alternative<Wanted>(protocol::decode(bytes).value()); });
}

void store(Client& client, ByteView update) {
  client.send(protocol::Update{update});
  await<protocol::Receipt>(client);
}

void fetch_all(Client& client) {
  client.send(protocol::Step1{ByteView("\0", 1)});
  await<protocol::Step2>(client);
}

}  // namespace

std::vector<Bytes> new_objects(std::size_t count) {
  constexpr std::size_t at_once = 5000;
  std::vector<Bytes> updates;
  for (std::size_t first = 0; first < count; first += at_once) {
    Change change;
    for (std::size_t index = first; index < std::min(first + at_once, count); ++index)
      change.records.push_back(new_object(index));
    updates.push_back(Document().commit(change).value());
  }
  return updates;
}

void add_objects(const Plan& plan, std::string_view path) {
  Client client(plan.port, fmt::format("{}&troupe=1", path));
  for (const Bytes& update : plan.objects) store(client, update);
}

void join(const Plan& plan, std::string_view path) {
  Client client(plan.port, path);
  fetch_all(client);
}

Room::Room(const Plan& plan, std::string_view path)
    : plan_(plan), missing_(plan.senders * plan.sends_each * (plan.clients - 1)) {
  if (!plan.objects.empty()) add_objects(plan, path);
  for (std::size_t index = 0; index < plan.clients; ++index) {
    Member& member = members_.emplace_back(plan.port, fmt::format("{}&troupe=1", path));
    member.seen.resize(plan.senders);
    if (index < plan.senders) prepare(member.client);
  }
  for (Member& member : members_) fetch_all(member.client);
}

void Room::prepare(Client& client) {
  Document document;
  sender_of_[document.client_id()] = senders_.size();
  Sender& sender = senders_.emplace_back(document.client_id());
  if (plan_.pointers) return;
  const RecordChange object = new_object(senders_.size());
  store(client, document.commit({.records = {object}}).value());
  sender.first_clock = protocol::decode_state_vector(document.state_vector()).value().at(sender.id);
  for (std::size_t number = 0; number < plan_.sends_each; ++number)
    sender.updates.push_back(
        document.commit({.records = {{object.id, false, {{"position", {}, point(number)}}}}}).value());
}

void Room::send(std::size_t sender, std::size_t number) {
  const Client& client = members_[sender].client;
  if (!plan_.pointers) return client.send(protocol::Update{senders_[sender].updates[number]});
  const JsonObject pointer{{"scene", "000000000000"}, {"pointer", point(number)}};
  const protocol::AwarenessState state{senders_[sender].id, number + 1, to_text(pointer)};
  client.send(protocol::Awareness{protocol::encode_awareness({&state, 1})});
}

void Room::parse(ByteView bytes) {
  constexpr std::size_t remembered = 16;
  if (parsed_.size() == remembered) parsed_.pop_back();
  std::vector<Progress>& progress = parsed_.emplace_front(bytes, 0).second;
  const auto note = [&](std::uint64_t id, std::uint64_t clock) {
    if (const auto found = sender_of_.find(id); found != sender_of_.end())
      progress.push_back({found->second, static_cast<std::uint32_t>(clock) - senders_[found->second].first_clock});
  };
  const protocol::Message message = protocol::decode(bytes).value();
  if (const auto* update = std::get_if<protocol::Update>(&message)) {
    for (auto outline = protocol::read_outline(update->update).value(); auto& [id, section] : outline.sections) {
      for (; section.left > 0; --section.left) section.clock += protocol::read_struct(section.reader).length;
      note(id, section.clock);
    }
  } else if (const auto* awareness = std::get_if<protocol::Awareness>(&message)) {
    for (const auto states = protocol::decode_awareness(awareness->states).value(); const auto& state : states) {
      if (!state.left()) note(state.client, state.clock);
    }
  }
}

void Room::read(std::size_t client, const Arrival& arrived) {
  Member& member = members_[client];
  member.client.read([&](ByteView bytes) {
    constexpr std::size_t longest_receipt = 8;
    if (bytes.size() <= longest_receipt) return;
    auto known = std::ranges::find_if(parsed_, [&](const auto& entry) { return entry.first == bytes; });
    if (known == parsed_.end()) {
      parse(bytes);
      known = parsed_.begin();
    }
    for (const auto& [sender, count] : known->second) {
      for (std::uint32_t& seen = member.seen[sender]; sender != client && seen < count; ++seen, --missing_)
        arrived(sender, seen);
    }
  });
}

}  // namespace troupe::load
