// Writes vector art as SVG.
#include <pugixml.hpp>
#include <sstream>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/svg.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::svg {
namespace {

using Element = pugi::xml_node;

void set(Element element, const std::string& name, Text value) {
  element.append_attribute(name.c_str()).set_value(std::string(value).c_str());
}
void set(Element element, const std::string& name, double value) {
  set(element, name, fmt::format("{}", art::rounded(value)));
}

void set(Element element, const std::string& name, const Transform& transform) {
  if (transform == Transform()) return;
  set(element, name,
      fmt::format("matrix({:.7g} {:.7g} {:.7g} {:.7g} {:.7g} {:.7g})", tidy(transform.x.x), tidy(transform.x.y),
                  tidy(transform.y.x), tidy(transform.y.y), tidy(transform.origin.x), tidy(transform.origin.y)));
}

void set_color(Element element, const std::string& name, const std::string& opacity, Color color) {
  set(element, name, Color{color.r, color.g, color.b}.text());
  if (color.a != 255) set(element, opacity, color.a / 255.0);
}

class Writer {
 public:
  Writer(const Record& art, const art::TextureSource& textures)
      : drawing_(art::read_drawing(art)), textures_(textures) {
    for (const art::Piece& piece : drawing_.pieces) pieces_.emplace(piece.id, &piece);
  }

  Result<std::string> write(const Record& art) {
    Element root = document_.append_child("svg");
    set(root, "xmlns", "http://www.w3.org/2000/svg");
    set(root, "xmlns:xlink", "http://www.w3.org/1999/xlink");
    set(root, "width", drawing_.size.x);
    set(root, "height", drawing_.size.y);
    set(root, "viewBox", fmt::format("0 0 {} {}", drawing_.size.x, drawing_.size.y));
    definitions_ = root.append_child("defs");
    TROUPE_TRY(add_shapes(art, root, 0));
    if (definitions_.first_child().empty()) root.remove_child(definitions_);
    std::ostringstream text;
    document_.save(text, "  ");
    return std::move(text).str();
  }

 private:
  Result<> add_shapes(const Record& holder, Element parent, std::size_t depth) {
    for (const Record* shape : holder.children) {
      const auto piece = pieces_.find(shape->id);
      const bool group =
          shape->get(props::form) == "group" && shape->get(props::art_visible) && depth < limits::tree_depth;
      if (piece == pieces_.end() && !group) continue;
      const Text form = shape->get(props::form);
      const Element element = parent.append_child(group                 ? "g"
                                                  : form == "rectangle" ? "rect"
                                                  : form == "ellipse"   ? "ellipse"
                                                                        : "path");
      set(element, "data-name", printable(shape->title()));
      TROUPE_TRY(group ? add_shapes(*shape, element, depth + 1) : describe(element, *shape, *piece->second));
    }
    return {};
  }

  Result<> describe(Element element, const Record& shape, const art::Piece& piece) {
    const Vec2 half = shape.get(props::form_size) / 2;
    if (shape.get(props::form) == "rectangle") {
      set(element, "x", -half.x);
      set(element, "y", -half.y);
      set(element, "width", 2 * half.x);
      set(element, "height", 2 * half.y);
      if (const double radius = shape.get(props::form_radius); radius > 0) set(element, "rx", radius);
    } else if (shape.get(props::form) == "ellipse") {
      set(element, "rx", half.x);
      set(element, "ry", half.y);
    } else {
      set(element, "d", art::outline_text(piece.outline));
    }
    set(element, "transform", piece.place);
    if (piece.opacity < 1) set(element, "opacity", piece.opacity);
    if (piece.even_odd) set(element, "fill-rule", "evenodd");
    TROUPE_TRY(paint(element, "fill", piece.fill));
    if (piece.stroke.type == art::Coat::Type::none) return {};
    set(element, "stroke-width", piece.stroke_width);
    set(element, "stroke-linecap", props::caps[piece.cap]);
    set(element, "stroke-linejoin", props::joins[piece.join]);
    return paint(element, "stroke", piece.stroke);
  }

  Result<> paint(Element element, const std::string& name, const art::Coat& coat) {
    using enum art::Coat::Type;
    const auto image = coat.type == texture && textures_ ? textures_(coat.texture) : nullptr;
    if (coat.type == color) return set_color(element, name, name + "-opacity", coat.color), Result<>();
    if (coat.type == none || (coat.type == texture && image == nullptr)) return set(element, name, "none"), Result<>();
    Element server = definitions_.append_child(coat.type == linear   ? "linearGradient"
                                               : coat.type == radial ? "radialGradient"
                                                                     : "pattern");
    const std::string id = fmt::format("paint{}", ++paints_);
    set(server, "id", id);
    set(element, name, fmt::format("url(#{})", id));
    if (image != nullptr) return add_picture(server, coat, *image);
    set(server, "gradientUnits", "userSpaceOnUse");
    set(server, "gradientTransform", coat.frame());
    set(server, coat.type == linear ? "x1" : "cx", 0.0);
    set(server, coat.type == linear ? "x2" : "r", 1.0);
    if (coat.type == radial) set(server, "cy", 0.0);
    for (const art::Stop& stop : coat.stops) {
      const Element written = server.append_child("stop");
      set(written, "offset", stop.offset);
      set_color(written, "stop-color", "stop-opacity", stop.color);
    }
    return {};
  }

  /// Each texture is written once, and later patterns link to the first.
  Result<> add_picture(Element pattern, const art::Coat& coat, const Image& image) {
    set(pattern, "patternUnits", "userSpaceOnUse");
    set(pattern, "patternTransform", coat.frame() * Transform::of({.scale = Vec2{1, 1} / image.width}));
    if (pattern.attribute("patternTransform").empty()) set(pattern, "patternTransform", "scale(1)");
    const auto [first, fresh] = patterns_.try_emplace(coat.texture, pattern.attribute("id").value());
    if (!fresh) return set(pattern, "xlink:href", "#" + first->second), Result<>();
    const auto png = encode_png(image);
    TROUPE_TRY(png);
    const Element picture = pattern.append_child("image");
    for (const Element sized : {pattern, picture}) {
      set(sized, "width", image.width);
      set(sized, "height", image.height);
    }
    set(picture, "xlink:href", "data:image/png;base64," + to_base64(*png));
    return {};
  }

  art::Drawing drawing_;
  const art::TextureSource& textures_;
  std::unordered_map<RecordId, const art::Piece*> pieces_;
  std::map<RecordId, std::string> patterns_;
  pugi::xml_document document_;
  Element definitions_;
  int paints_ = 0;
};

}  // namespace

Result<std::string> svg_text(const Record& art, const art::TextureSource& textures) {
  return Writer(art, textures).write(art);
}

}  // namespace troupe::svg
