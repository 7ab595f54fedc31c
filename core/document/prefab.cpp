#include "core/document/prefab.hpp"

#include "core/base/limits.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/effect_properties.hpp"
#include "core/schema/physics_properties.hpp"

namespace troupe {
namespace {

constexpr std::string_view override_prefix = "override/";

const Record* live_prefab(const Model& model, const RecordId& id) {
  const Record* prefab = model.find_live(id);
  return prefab != nullptr && prefab->is("prefab") ? prefab : nullptr;
}

const Record* prefab_of(const Model& model, const Record& instance) {
  return instance.is("instance") ? live_prefab(model, instance.get(props::prefab)) : nullptr;
}

/// An instance's overrides by their path, with those for the objects of a nested instance turned into overrides of
/// that.
using Overrides = std::map<std::string_view, std::vector<std::pair<std::string, const Json*>>>;

Overrides overrides_in(const JsonObject& values) {
  Overrides found;
  for (const auto& [whole, value] : values) {
    const auto key = OverrideKey::parse(whole);
    if (!key) continue;
    const std::size_t dot = key->path.find('.');
    found[key->path.substr(0, dot)].emplace_back(
        dot == std::string_view::npos ? std::string(key->key) : OverrideKey{key->path.substr(dot + 1), key->key}.text(),
        &value);
  }
  return found;
}

std::size_t bytes_in(const Json& value);

std::size_t bytes_in(const JsonObject& object) {
  std::size_t bytes = 0;
  for (const auto& [key, value] : object) bytes += key.size() + bytes_in(value);
  return bytes;
}

std::size_t bytes_in(const Json& value) {
  std::size_t bytes = sizeof(Json);
  if (value.is_string()) bytes += value.get_string().size();
  if (value.is_object()) bytes += bytes_in(value.get_object());
  if (value.is_array()) {
    for (const Json& item : value.get_array()) bytes += bytes_in(item);
  }
  return bytes;
}

class Expander {
 public:
  Expander(const Model& model, const Record& instance, const KeysOver& over, std::size_t most)
      : model_(model), instance_(instance), over_(over), most_(most), open_{instance.home()} {}

  Expansion run() && {
    add_objects(instance_, values_of(instance_), "", 0);
    return std::move(expansion_);
  }

 private:
  JsonObject values_of(const Record& record) const {
    JsonObject values = record.values;
    const JsonObject* keys = over_ ? over_(record.id) : nullptr;
    if (keys == nullptr) return values;
    for (const auto& [key, value] : *keys) {
      if (is_structural(key)) continue;
      values.erase(key);
      if (!value.is_null()) values[key] = value;
    }
    return values;
  }

  void add_objects(const Record& holder, const JsonObject& values, const std::string& prefix, std::size_t depth) {
    const RecordId id = read(values.if_contains(props::prefab.key), props::prefab);
    expansion_.prefabs.insert(id);
    const Record* prefab = live_prefab(model_, id);
    if (prefab == nullptr) return;
    if (std::ranges::contains(open_, prefab)) {
      expansion_.cycle = true;
      return;
    }
    open_.push_back(prefab);
    const Overrides overrides = overrides_in(values);
    std::vector<const Record*> above{&holder};
    walk(*prefab, [&](const Record& original, std::size_t level) {
      if (level == 0) return true;
      if (expansion_.weight >= most_ || depth + level > limits::tree_depth) {
        expansion_.cut_short = true;
        return false;
      }
      above.resize(level);
      const InnerObject& inner = add(original, *above.back(), overrides, prefix, depth + level);
      above.push_back(&inner.record);
      if (original.is("instance")) add_objects(inner.record, inner.record.values, inner.path + '.', inner.depth);
      return true;
    });
    open_.pop_back();
  }

  const InnerObject& add(const Record& original, const Record& parent, const Overrides& overrides,
                         const std::string& prefix, std::size_t depth) {
    const std::string path = prefix + original.id.text();
    Record record{.id = RecordId(instance_.id.text() + '.' + path),
                  .values = values_of(original),
                  .grid = original.grid,
                  .kind = original.kind,
                  .place = {parent.id, original.place.order, instance_.place.home},
                  .parent = &parent,
                  .revision = std::max(original.revision, parent.revision)};
    if (const auto found = overrides.find(original.id.text()); found != overrides.end()) {
      for (const auto& [key, value] : found->second) {
        if (!is_structural(key) && key != cells_key && key != props::prefab.key) record.values[key] = *value;
      }
    }
    expansion_.weight += weight_of(record.values);
    return expansion_.objects.emplace_back(std::move(record), &original, path, depth);
  }

  const Model& model_;
  const Record& instance_;
  const KeysOver& over_;
  std::size_t most_;
  /// The prefabs that the object being added is inside.
  std::vector<const Record*> open_;
  Expansion expansion_;
};

const Json& asset_value(const Model& model, const Record& record, const Field& field) {
  const RecordId named = record.get(record.is("collider")  ? props::material
                                    : record.is("emitter") ? props::particles
                                                           : props::texture);
  const Record* asset = record.is(Family::part) ? record.parent : model.find_live(named);
  if (record.is(Family::asset)) asset = nullptr;
  for (; asset != nullptr; asset = asset->is(Family::part) ? asset->parent : nullptr) {
    const Json* value = asset->values.if_contains(field.key);
    if (value != nullptr && field.accepts(*value)) return *value;
  }
  return field.initial;
}

}  // namespace

std::optional<OverrideKey> OverrideKey::parse(std::string_view whole) {
  if (!whole.starts_with(override_prefix)) return std::nullopt;
  whole.remove_prefix(override_prefix.size());
  const std::size_t slash = whole.find('/');
  if (slash == whole.npos || whole.substr(slash + 1).starts_with(override_prefix)) return std::nullopt;
  return OverrideKey{whole.substr(0, slash), whole.substr(slash + 1)};
}

std::string OverrideKey::text() const { return fmt::format("{}{}/{}", override_prefix, path, key); }

std::string OverrideKey::renamed(std::string_view whole, const std::function<RecordId(std::string_view)>& rename) {
  const auto inner = parse(whole);
  if (!inner) return std::string(whole);
  std::string path;
  for (const auto id : std::views::split(inner->path, '.'))
    path += (path.empty() ? "" : ".") + rename(std::string_view(id)).text();
  return OverrideKey{path, inner->key}.text();
}

std::size_t weight_of(const JsonObject& values) { return 1 + bytes_in(values) / 1000; }

Expansion expand(const Model& model, const Record& instance, const KeysOver& over, std::size_t most) {
  return instance.is("instance") ? Expander(model, instance, over, most).run() : Expansion();
}

const Record* overridden_record(const Model& model, const Record& instance, std::string_view path) {
  const Record* record = &instance;
  for (const auto id : std::views::split(path, '.')) {
    const Record* prefab = prefab_of(model, *record);
    record = model.find_live(RecordId(std::string_view(id)));
    if (prefab == nullptr || record == nullptr || record == prefab || record->home() != prefab) return nullptr;
  }
  return record != &instance ? record : nullptr;
}

const Field* field_of(const Model& model, const Record& record, std::string_view key) {
  const auto inner = OverrideKey::parse(key);
  const Record* owner = inner ? overridden_record(model, record, inner->path) : &record;
  if (owner == nullptr || owner->kind == nullptr || (inner && inner->key == props::prefab.key)) return nullptr;
  return owner->kind->field(inner ? inner->key : key);
}

const Json& inherited_value(const Model& model, const Record& record, std::string_view key) {
  static const Json none;
  const Field* field = field_of(model, record, key);
  const Record* owner = &record;
  if (auto inner = OverrideKey::parse(key); inner && overridden_record(model, record, inner->path) != nullptr) {
    // Each nested instance on the way may override it too, and the outermost wins.
    for (std::size_t dot = 0; dot != std::string_view::npos;) {
      dot = inner->path.find('.');
      owner = model.find(RecordId(inner->path.substr(0, dot)));
      inner->path.remove_prefix(dot + 1);
      const Json* value =
          owner->values.if_contains(dot == std::string_view::npos ? std::string(inner->key) : inner->text());
      if (value != nullptr) return field == nullptr || field->accepts(*value) ? *value : field->initial;
    }
  }
  if (field == nullptr) return none;
  return field->from_asset ? asset_value(model, *owner, *field) : field->initial;
}

const Json& value_of(const Model& model, const Record& record, std::string_view key) {
  const Json* own = record.values.if_contains(key);
  const Field* field = field_of(model, record, key);
  return own != nullptr && (field == nullptr || field->accepts(*own)) ? *own : inherited_value(model, record, key);
}

bool would_nest_itself(const Model& model, const Record& prefab, const Record& holder) {
  if (!holder.is("prefab")) return false;
  std::unordered_set<const Record*> seen{&prefab};
  for (std::vector waiting{&prefab}; !waiting.empty() && !seen.contains(&holder);) {
    const Record* next = waiting.back();
    waiting.pop_back();
    walk(*next, [&](const Record& record, std::size_t) {
      if (const Record* inner = prefab_of(model, record); inner != nullptr && seen.insert(inner).second)
        waiting.push_back(inner);
      return true;
    });
  }
  return seen.contains(&holder);
}

}  // namespace troupe
