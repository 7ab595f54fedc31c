#include "protocol/update.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/limits.hpp"
#include "core/base/scratch.hpp"
#include "protocol/structs.hpp"

namespace troupe::protocol {

Result<StateVector> decode_state_vector(ByteView bytes) {
  Reader reader(bytes);
  StateVector vector;
  for (std::size_t left = reader.count(); left > 0 && reader.good(); --left) {
    const std::uint64_t client = reader.number();
    const auto clock = static_cast<std::uint32_t>(reader.number(largest_clock));
    if (!vector.emplace(client, clock).second) reader.refuse("a client comes twice");
  }
  TROUPE_TRY(reader.finish("The state vector"));
  return vector;
}

Bytes encode_state_vector(const StateVector& vector) {
  Writer writer;
  writer.number(vector.size());
  for (const auto& [client, clock] : vector) writer.number(client).number(clock);
  return writer.take();
}

Result<> check_update(ByteView update) {
  TROUPE_TRY(read_outline(update));
  return {};
}

/// Enters one update's structs in the Ledger, each after those that it builds on, as y-crdt will integrate them.
class Ledger::Admission {
 public:
  Admission(Ledger& ledger, Outline& outline, std::pmr::memory_resource* memory)
      : clients_(ledger.clients_), outline_(outline), stack_(memory), starts_(memory) {}

  /// How many clocks it has added.
  std::uint64_t growth() const {
    std::uint64_t clocks = 0;
    for (const auto& [client, start] : starts_) clocks += known(client) - start;
    return clocks;
  }

  Result<Verdict> run() {
    const bool whole = enter_sections() && check_deletions();
    if (whole && fault_.empty()) return Verdict::admitted;
    roll_back();
    if (fault_.empty()) return Verdict::gap;
    return fail("The update is malformed: {}.", fault_);
  }

 private:
  using Content = Struct::Content;

  /// A struct that was read and is not yet entered.
  struct Waiting {
    ItemId id;
    Struct item;
  };

  std::uint32_t known(std::uint64_t client) const {
    const auto found = clients_.find(client);
    return found == clients_.end() ? 0 : found->second.back().end;
  }

  /// What stands at `id`; the default where there is nothing.
  Run at(const std::optional<ItemId>& id) const {
    if (!id || id->clock >= known(id->client)) return {};
    return *std::ranges::upper_bound(clients_.at(id->client), id->clock, {}, &Run::end);
  }

  /// Puts the client's next struct on the stack. False if there is none, or the client already waits for another.
  bool take_next(std::uint64_t client) {
    const auto found = outline_.sections.find(client);
    if (found == outline_.sections.end() || found->second.left == 0 || blocked_.contains(client)) return false;
    Section& section = found->second;
    stack_.push_back({{client, section.clock}, read_struct(section.reader)});
    section.clock += stack_.back().item.length;
    --section.left;
    return true;
  }

  std::optional<std::uint64_t> awaited_client(const Waiting& waiting) const {
    if (waiting.id.clock + waiting.item.length <= known(waiting.id.client)) return std::nullopt;
    for (const auto& id : {waiting.item.origin, waiting.item.right_origin, waiting.item.parent}) {
      if (id && id->clock >= known(id->client)) return id->client;
    }
    return std::nullopt;
  }

  /// False on a gap.
  bool enter_sections() {
    for (const auto& [client, section] : outline_.sections) {
      while (fault_.empty() && (!stack_.empty() || take_next(client))) {
        const Waiting& top = stack_.back();
        if (const auto awaited = awaited_client(top)) {
          blocked_.insert(top.id.client);
          if (!take_next(*awaited)) return false;
          continue;
        }
        if (!enter(top.id, top.item)) return false;
        blocked_.erase(top.id.client);
        stack_.pop_back();
      }
    }
    return true;
  }

  /// False on a gap.
  bool enter(ItemId id, Struct item) {
    const std::uint32_t held = known(id.client);
    const std::uint32_t end = id.clock + item.length;
    if (end <= held) return true;
    if (id.clock > held || item.content == Content::skipped) return false;
    // Of an item that is partly held, y-crdt keeps the rest and puts it after the held part.
    if (id.clock < held && item.content != Content::collected) item.origin = ItemId{id.client, held - 1};
    if (item.origin) check_cut({item.origin->client, item.origin->clock + 1});
    if (item.right_origin) check_cut(*item.right_origin);

    Run run = place_of(item);
    if (item.content == Content::array) run.holds = Holds::array;
    if (item.content == Content::other_type || item.content == Content::deleted) run.holds = Holds::other_type;
    check_content(id, item, run.container);
    starts_.try_emplace(id.client, held);
    append_pairs(id, item.text, held, run);
    append(id.client, end, run);
    return true;
  }

  void check_content(ItemId id, const Struct& item, Container container) {
    // y-crdt aborts on reading formatting as a value, and never finishes reading some text as an array.
    const bool textual = item.content == Content::text || item.content == Content::format;
    if (textual && container != Container::sequence) fault_ = "a map or an array holds text or formatting as content";
    // It takes all but a key's last value for deleted, and frees their parent under any that are not.
    const bool several = item.length > 1 && item.content != Content::deleted;
    if (container == Container::key && several && !deletes(id, id.clock + item.length)) {
      fault_ = "a key holds several values at once";
    }
  }

  Run place_of(const Struct& item) {
    const Run left = at(item.origin);
    const Run right = at(item.right_origin);
    const Run parent = at(item.parent);
    const bool is_type = parent.holds == Holds::array || parent.holds == Holds::other_type;
    if (parent.depth != 0 && !is_type) fault_ = "an item's parent is not a shared type";
    if (parent.depth == limits::nesting) fault_ = "shared types are nested too deeply";

    Run place;
    if (parent.holds == Holds::array) place.container = Container::array;
    if (item.has_key) place.container = Container::key;
    if (item.in_root || parent.depth != 0) place.depth = parent.depth + 1;
    for (const Run& neighbour : {left, right}) {
      if (neighbour.depth == 0) continue;
      if (place.depth != 0 && (place.depth != neighbour.depth || place.container != neighbour.container)) {
        fault_ = "an item's neighbours are in different places";
      }
      place = {.depth = neighbour.depth, .container = neighbour.container};
    }
    return place.depth == 0 ? Run{} : place;
  }

  /// y-crdt miscounts a text that is cut inside a surrogate pair, and from then on encodes wrong clocks.
  void check_cut(ItemId before) {
    if (at(before).holds == Holds::second_half) fault_ = cut_character;
  }

  /// Appends `text` up to its last surrogate pair, marking their second halves.
  void append_pairs(ItemId id, std::string_view text, std::uint32_t held, const Run& run) {
    Run half = run;
    half.holds = Holds::second_half;
    for (const char letter : text) {
      const auto byte = static_cast<std::uint8_t>(letter);
      if ((byte & 0xc0) != 0x80) ++id.clock;
      if (byte < 0xf0) continue;
      if (id.clock == held) fault_ = cut_character;
      append(id.client, id.clock, run);
      append(id.client, ++id.clock, half);
    }
  }

  void append(std::uint64_t client, std::uint32_t end, Run run) {
    if (end <= known(client)) return;
    run.end = end;
    Runs& runs = clients_[client];
    const auto traits = [](const Run& of) { return std::tie(of.depth, of.container, of.holds); };
    if (!runs.empty() && traits(runs.back()) == traits(run)) runs.pop_back();
    runs.push_back(run);
  }

  /// Whether the update deletes every clock from `id` up to `end`.
  bool deletes(ItemId id, std::uint32_t end) const {
    const auto found = outline_.deletions.find(id.client);
    if (found == outline_.deletions.end()) return false;
    auto range = std::ranges::upper_bound(found->second, id.clock, {}, &ClockRange::end);
    for (; id.clock < end && range != found->second.end() && range->start <= id.clock; ++range) id.clock = range->end;
    return id.clock >= end;
  }

  /// False on a gap.
  bool check_deletions() {
    for (const auto& [client, ranges] : outline_.deletions) {
      if (!ranges.empty() && ranges.back().end > known(client)) return false;
      for (const ClockRange& range : ranges) {
        check_cut({client, range.start});
        check_cut({client, range.end});
      }
    }
    return true;
  }

  void roll_back() {
    for (const auto& [client, start] : starts_) {
      if (start == 0) {
        clients_.erase(client);
        continue;
      }
      Runs& runs = clients_.at(client);
      runs.erase(std::ranges::lower_bound(runs, start, {}, &Run::end) + 1, runs.end());
      runs.back().end = start;
    }
  }

  static constexpr std::string_view cut_character = "it cuts a character of a text in two";

  Clients& clients_;
  Outline& outline_;
  std::pmr::vector<Waiting> stack_;
  /// The clients whose struct on the stack waits for the one above it.
  std::unordered_set<std::uint64_t> blocked_;
  /// Where each client that grew stood before.
  std::pmr::map<std::uint64_t, std::uint32_t> starts_;
  std::string_view fault_;
};

Result<Ledger::Verdict> Ledger::admit(ByteView update, Removals* removals) {
  Scratch<1024> scratch;
  Result<Outline> outline = read_outline(update, scratch.memory());
  TROUPE_TRY(outline);
  Admission admission(*this, *outline, scratch.memory());
  Result<Verdict> verdict = admission.run();
  if (verdict != Verdict::admitted) return verdict;
  size_ += admission.growth();
  if (removals == nullptr) return verdict;
  for (const auto& [client, ranges] : outline->deletions) {
    for (const ClockRange& range : ranges) removals->add(client, range.start, range.end);
  }
  return verdict;
}

bool Ledger::any_run(std::uint64_t client, std::uint32_t start, std::uint32_t end, bool (*test)(const Run&)) const {
  const auto known = clients_.find(client);
  if (known == clients_.end()) return false;
  const Runs& runs = known->second;
  for (auto run = std::ranges::upper_bound(runs, start, {}, &Run::end); run != runs.end(); ++run) {
    if (test(*run)) return true;
    if (run->end >= end) break;
  }
  return false;
}

bool Ledger::removes_from_root(ByteView update) const {
  const Result<Outline> outline = read_outline(update);
  if (!outline) return false;
  for (const auto& [client, ranges] : outline->deletions) {
    for (const ClockRange& range : ranges) {
      if (any_run(client, range.start, range.end, [](const Run& run) { return run.depth == 1; })) return true;
    }
  }
  return false;
}

bool Ledger::only_overwrites(ByteView update) const {
  Scratch<4096> scratch;
  Result<Outline> outline = read_outline(update, scratch.memory());
  if (!outline) return false;
  const auto are_values = [this](std::uint64_t client, std::uint32_t start, std::uint32_t end) {
    return !any_run(client, start, end,
                    [](const Run& run) { return run.container != Container::key || run.holds != Holds::value; });
  };
  for (auto& [client, section] : outline->sections) {
    for (; section.left > 0; --section.left) {
      const Struct item = read_struct(section.reader);
      if (item.content != Struct::Content::values || item.length != 1 || !item.origin || item.right_origin ||
          !are_values(item.origin->client, item.origin->clock, item.origin->clock + 1)) {
        return false;
      }
    }
  }
  for (const auto& [client, ranges] : outline->deletions) {
    for (const ClockRange& range : ranges) {
      if (!are_values(client, range.start, range.end)) return false;
    }
  }
  return true;
}

StateVector Ledger::state_vector() const {
  StateVector vector;
  for (const auto& [client, runs] : clients_) vector[client] = runs.back().end;
  return vector;
}

}  // namespace troupe::protocol
