// SVG's fills and strokes as the keys of a vector shape.
#pragma once

#include "core/formats/art/svg_styles.hpp"
#include "core/formats/import_builder.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::svg {

class Paints {
 public:
  /// `file` is for warnings.
  Paints(const Index& index, ImportBuilder& builder, std::string file)
      : index_(index), builder_(builder), file_(std::move(file)) {}

  /// Where a shape is, in the coordinates that its element is written in.
  struct Setting {
    Box bounds;
    Vec2 viewport;
    /// From those to the shape's own.
    Transform to_shape;
  };
  /// Its fill and its stroke.
  JsonObject keys(const Style& style, const Setting& setting);
  /// A fill with the picture of an `image`, which `frame` takes from a square of side 1 to where it lies.
  JsonObject picture_keys(Element image, const props::Coat& coat, const Transform& frame);

  /// `what` is a plural noun.
  void leave_out(std::string_view what);

 private:
  JsonObject coat_keys(const Style& style, std::string_view property, const props::Coat& coat, const Setting& setting);
  JsonObject gradient_keys(Element gradient, const props::Coat& coat, double opacity, const Setting& setting);
  JsonObject pattern_keys(Element pattern, const props::Coat& coat, const Setting& setting);
  /// Of a gradient or a pattern, or of those that it links to.
  std::string_view attribute(Element element, const char* name) const;
  Element content(Element element, std::string_view tag) const;

  const Index& index_;
  ImportBuilder& builder_;
  std::string file_;
  std::map<Element, std::optional<ImportedTexture>> pictures_;
  std::map<Element, std::vector<std::pair<double, Color>>> stops_;
};

}  // namespace troupe::svg
