// A record's keys with a preview laid over them.
#pragma once

#include "core/document/prefab.hpp"

namespace troupe {

/// A preview's value, else the record's own, else the default.
class Values {
 public:
  Values(const Record& record, const KeysOver& over) : record_(record), preview_(over ? over(record.id) : nullptr) {}

  const Json* find(std::string_view key) const {
    const Json* previewed = preview_ == nullptr ? nullptr : preview_->if_contains(key);
    return previewed != nullptr ? previewed : record_.values.if_contains(key);
  }
  template <class T>
  auto get(const Property<T>& property) const {
    return read(find(property.key), property);
  }
  /// Its place among the property's `choices`.
  std::size_t choice(const Property<Text>& property) const {
    return static_cast<std::size_t>(std::ranges::find(property.choices, get(property)) - property.choices.begin());
  }

  /// For a key that is inherited where it is left out, as it is by a value of the wrong shape.
  std::optional<Vec2> stated(const Property<Vec2>& property) const {
    const auto value = as_vec2(find(property.key));
    return value && property.range.contains(value->x) && property.range.contains(value->y) ? value : std::nullopt;
  }
  std::optional<double> stated(const Property<double>& property) const {
    const auto value = as_number(find(property.key));
    return value && property.range.contains(*value) ? value : std::nullopt;
  }

 private:
  const Record& record_;
  const JsonObject* preview_;
};

}  // namespace troupe
