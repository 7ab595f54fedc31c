// A `timeline` asset, read: the value of each of its tracks as a function of time alone.
#pragma once

#include "core/document/prefab.hpp"
#include "core/runtime/animation/easing.hpp"

namespace troupe {

/// Keys nearer to each other than this are at the same time.
inline constexpr double same_moment = 1e-4;

/// Whether it is a number, a list or a colour. Any other value holds until the next key.
bool can_blend(const Json& value);

struct Keyframe {
  RecordId id;
  double time = 0;
  /// Null stands for the property's default.
  Json value;
  Easing easing;
};

struct Track {
  RecordId id;
  /// Two people who key the same property at once each make a track. They read as one, and these are the later ones.
  std::vector<RecordId> twins;
  std::string path;
  std::string property;
  bool relative = false;
  bool muted = false;
  /// By time.
  std::vector<Keyframe> keys;

  /// The last key that is not after `time`, or the first. Needs a key, as `at` does.
  std::size_t key_at(double time) const;
  /// The first key's value before it, and the last one's after it.
  Json at(double time) const;
};

/// It keeps no pointer into the Model.
struct Timeline {
  enum class Playback : std::uint8_t { once, loop, pingpong };
  Playback playback = Playback::once;
  double length = 0;
  std::vector<Track> tracks;

  /// `over` gives previews.
  static Timeline of(const Model& model, const Record& timeline, const KeysOver& over = {});
  /// Where it stands after playing for this long. A timeline that repeats also has a past.
  double time_at(double elapsed) const;
  /// How many rounds are over by then. There and back is one round.
  double rounds_at(double elapsed) const;
};

/// `base` with `sign` times the numbers of `offset` added. Where their shapes differ it is `offset`.
Json shifted(const Json& base, const Json& offset, double sign = 1);

/// `value` with its numbers kept within the field's range, since an easing may overshoot.
Json clamped(Json value, const Field& field);

/// Whether a track may set this: not what a file decides, nor which prefab an instance shows.
bool can_be_keyed(const Field& field);

/// The kind whose fields a track may set on `target`. A prefab stands for its instances.
const Kind* keyed_kind(const Record& target);
/// What `target` has under `key` before any timeline plays.
const Json& keyed_value(const Model& model, const Record& target, std::string_view key);

/// The object that a track's path leads to from `from`, or null. Each name is that of a child, or ".." for the parent,
/// and an object with no name goes by its kind. `children` lists a Node's, and `record` gives its Record.
template <class Node, class Children, class RecordOf>
Node* follow_path(Node* from, std::string_view path, const Children& children, const RecordOf& record) {
  while (from != nullptr && !path.empty()) {
    Node* next = nullptr;
    std::size_t taken = 0;
    // Whole names are matched, since one may hold a slash itself.
    const auto offer = [&](Node* node, std::string_view name) {
      const bool whole = path.starts_with(name) && (path.size() == name.size() || path[name.size()] == '/');
      if (!whole || name.size() <= taken) return;
      next = node;
      taken = name.size();
    };
    offer(from->parent, "..");
    for (Node* child : children(*from)) offer(child, record(*child).title());
    path.remove_prefix(std::min(path.size(), taken + 1));
    from = next;
  }
  return from;
}

/// Finds the objects of tracks among stored records, and among what their instances show.
class TrackTargets {
 public:
  explicit TrackTargets(const Model& model) : model_(model) {}

  /// Inside an instance it is one with the id `INSTANCE.PATH`, good for as long as this is and the Model stands still.
  const Record* find(const Record& subject, std::string_view path);
  /// In the order that a running game has them.
  std::vector<const Record*> children_of(const Record& record);

 private:
  const Model& model_;
  std::map<const Record*, Expansion> expansions_;
  std::unordered_map<const Record*, std::vector<const Record*>> inner_;
};

/// The path from `subject` to `object`; nothing if they are in different trees.
std::optional<std::string> path_between(const Record& subject, const Record& object);

}  // namespace troupe
