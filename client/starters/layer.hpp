// A short way to write a starter's scene down.
#pragma once

#include "core/formats/import_builder.hpp"

namespace troupe {

/// A scene or a group that is being filled, from back to front.
class Layer {
 public:
  Layer(ImportBuilder& builder, RecordId id) : builder_(&builder), id_(std::move(id)) {}

  RecordId texture(std::string_view name, std::string_view art) const;
  RecordId texture(std::string_view name, const Image& image) const;

  Layer group(std::string_view name, Vec2 position = {}, JsonObject values = {}) const;
  /// Stands on `foot`, the middle of its bottom edge, unless `values` has another pivot.
  void sprite(std::string_view name, const RecordId& texture, Vec2 foot, JsonObject values = {}) const;
  void rectangle(std::string_view name, Vec2 center, Vec2 size, std::string_view fill, JsonObject values = {}) const;
  void ellipse(std::string_view name, Vec2 center, Vec2 size, std::string_view fill, JsonObject values = {}) const;
  /// `points` are relative to `position`.
  void polygon(std::string_view name, Vec2 position, std::initializer_list<Vec2> points, std::string_view fill) const;
  void line(std::string_view name, Vec2 position, std::initializer_list<Vec2> points, std::string_view stroke,
            double width) const;
  void text(std::string_view name, Vec2 center, std::string_view words, double size, std::string_view color,
            JsonObject values = {}) const;
  /// Sees from (0, 0) to (960, 540).
  void camera() const;

 private:
  RecordId add(std::string_view kind, std::string_view name, Vec2 position, JsonObject values,
               const JsonObject& more = {}) const;

  ImportBuilder* builder_;
  RecordId id_;
};

}  // namespace troupe
