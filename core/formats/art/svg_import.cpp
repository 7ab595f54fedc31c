// Reads an SVG file's shapes and groups.
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/svg.hpp"
#include "core/formats/art/svg_paints.hpp"
#include "core/formats/text_file.hpp"

namespace troupe::svg {
namespace {

/// Counting what `use` repeats.
constexpr std::size_t most_elements = 20'000;
constexpr std::size_t most_attribute_bytes = 64 * limits::mebibyte;
constexpr auto unseen = std::to_array<Text>({"defs", "title", "desc", "metadata", "style", "symbol", "linearGradient",
                                             "radialGradient", "pattern", "clipPath", "mask", "filter", "marker"});
constexpr auto holders = std::to_array<Text>({"g", "a", "switch", "svg"});
constexpr auto shapes =
    std::to_array<Text>({"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image"});
constexpr auto unread = std::to_array<std::pair<Text, Text>>({{"clip-path", "clipping paths"},
                                                              {"mask", "masks"},
                                                              {"filter", "filters"},
                                                              {"stroke-dasharray", "dashes"},
                                                              {"marker", "markers"},
                                                              {"marker-start", "markers"},
                                                              {"marker-mid", "markers"},
                                                              {"marker-end", "markers"},
                                                              {"mix-blend-mode", "blend modes"}});

Transform moved(Vec2 by) { return {.origin = by}; }

std::string name_of(Element element, Text otherwise) {
  for (const Text name :
       {Text(element.attribute("inkscape:label").value()), Text(element.attribute("data-name").value()),
        trimmed(element.child_value("title")), Text(element.attribute("id").value())}) {
    if (!name.empty()) return printable(name);
  }
  return std::string(otherwise);
}

std::optional<Box> view_box(Element element) {
  const std::vector<double> box = numbers_of(element.attribute("viewBox").value());
  if (box.size() != 4 || box[2] < 1e-6 || box[3] < 1e-6) return std::nullopt;
  return Box{{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}};
}

/// From the coordinates within an `svg` or a `symbol` to a viewport of that size.
Transform fitted(Element element, Vec2 size) {
  const auto box = view_box(element);
  if (!box) return {};
  const Text fit = element.attribute("preserveAspectRatio").value();
  Vec2 scale{size.x / box->size().x, size.y / box->size().y};
  if (!fit.contains("none"))
    scale = Vec2{1, 1} * (fit.contains("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y));
  const Vec2 share{fit.contains("xMin")   ? 0
                   : fit.contains("xMax") ? 1
                                          : 0.5,
                   fit.contains("YMin")   ? 0
                   : fit.contains("YMax") ? 1
                                          : 0.5};
  return {{scale.x, 0}, {0, scale.y}, (size - box->size() * scale) * share - box->min * scale};
}

/// A shape in the coordinates that its element is written in.
struct Figure {
  art::Outline outline;
  Text form = "path";
  double radius = 0;
};

class Reader {
 public:
  Reader(pugi::xml_document& document, const std::filesystem::path& path, ImportBuilder& builder)
      : index_(document), builder_(builder), paints_(index_, builder, printable(path.filename().string())) {}

  Result<> read(Element root, Text name) {
    const auto box = view_box(root);
    const auto side = [&](const char* key) { return length_of(root.attribute(key).value(), 0).value_or(0); };
    Vec2 size{side("width"), side("height")};
    const Vec2 shape = box ? box->size() : Vec2{300, 150};
    if (size.x <= 0) size.x = size.y > 0 && box ? size.y * shape.x / shape.y : shape.x;
    if (size.y <= 0) size.y = box ? size.x * shape.y / shape.x : shape.y;
    const double shrink = std::min(1.0, props::page_size.range.max / std::max(size.x, size.y));
    if (shrink < 1)
      builder_.warn(
          fmt::format("{} was scaled down to {} pixels a side.", in_quotes(name), props::page_size.range.max));
    viewport_ = box ? box->size() : size;
    const auto whole = [&](double pixels) { return std::max(1.0, std::ceil(art::rounded(pixels * shrink))); };
    const RecordId art =
        builder_.add_asset("vectorart", name, {{props::page_size.key, JsonArray{whole(size.x), whole(size.y)}}});
    if (index_.has_other_rules()) paints_.leave_out("style rules that go by more than one tag, class or id");
    return add_children(root,
                        {art, Transform::of({.scale = {shrink, shrink}}) * fitted(root, size), index_.style_of(root)});
  }

 private:
  struct Context {
    RecordId parent;
    Transform place;
    Style style;
    std::size_t depth = 0;
  };

  Vec2 pair(Element element, const char* x, const char* y, Vec2 otherwise = {}) const {
    return {length_of(element.attribute(x).value(), viewport_.x).value_or(otherwise.x),
            length_of(element.attribute(y).value(), viewport_.y).value_or(otherwise.y)};
  }

  Result<> add_children(Element holder, const Context& context) {
    for (const Element child : holder.children()) {
      TROUPE_TRY(add(child, context));
      if (tag_of(holder) == "switch" && tag_of(child) != "foreignObject") break;
    }
    return {};
  }

  Result<> count(Element element, std::size_t depth) {
    if (depth >= limits::nesting)
      return fail("Its elements nest deeper than the limit of {}, or use themselves.", limits::nesting);
    if (++elements_ > most_elements)
      return fail("It has more than {} elements, the limit for vector art.", most_elements);
    for (const pugi::xml_attribute attribute : element.attributes()) bytes_ += 16 + Text(attribute.value()).size();
    if (bytes_ > most_attribute_bytes)
      return fail("Its elements pass the limit of 64 MiB, with those that are repeated.");
    return builder_.progress(0);
  }

  Result<> add(Element element, Context context) {
    TROUPE_TRY(count(element, ++context.depth));
    const Text tag = tag_of(element);
    if (tag.empty() || tag.contains(':') || std::ranges::contains(unseen, tag)) return {};
    context.style = index_.style_of(element, context.style);
    const auto own = transform_of(element.attribute("transform").value());
    if (!own) paints_.leave_out("transforms that cannot be read");
    context.place = context.place * own.value_or(Transform());
    for (const auto& [property, what] : unread) {
      if (const Text value = context.style[property]; !value.empty() && value != "none" && value != "normal")
        paints_.leave_out(what);
    }
    JsonObject values{{props::art_visible.key, context.style["display"] != "none"},
                      {props::art_opacity.key, context.style.share("opacity")}};
    if (std::ranges::contains(shapes, tag)) return add_shape(element, context, std::move(values));
    if (tag != "use" && !std::ranges::contains(holders, tag)) {
      paints_.leave_out(tag == "text" ? "text. Turn it into paths first" : fmt::format("{} elements", in_quotes(tag)));
      return {};
    }
    values[props::form.key] = "group";
    context.parent = builder_.add_part(context.parent, "vectorshape", name_of(element, "Group"), std::move(values));
    if (tag == "use" || tag == "svg") context.place = context.place * moved(pair(element, "x", "y"));
    const Element inner = tag == "use" ? index_.linked(element) : element;
    if (inner.empty()) paints_.leave_out("uses of what the file does not hold");
    if (tag == "use" && tag_of(inner) != "symbol") return add(inner, std::move(context));
    context.place = context.place * fitted(inner, pair(element, "width", "height", viewport_));
    return add_children(inner, context);
  }

  Result<Figure> figure_of(Element element) const {
    const Text tag = tag_of(element);
    if (tag == "path")
      return art::read_outline(element.attribute("d").value()).transform([](art::Outline own) {
        return Figure{std::move(own)};
      });
    if (tag == "line") return Figure{{{{{pair(element, "x1", "y1")}, {pair(element, "x2", "y2")}}, false}}};
    if (tag == "polygon" || tag == "polyline") {
      art::Contour contour{.closed = tag == "polygon"};
      const std::vector<double> numbers = numbers_of(element.attribute("points").value());
      for (std::size_t at = 0; at + 1 < numbers.size(); at += 2)
        contour.anchors.push_back({{numbers[at], numbers[at + 1]}});
      return Figure{{std::move(contour)}};
    }
    Vec2 radii = pair(element, tag == "circle" ? "r" : "rx", tag == "circle" ? "r" : "ry", {-1, -1});
    radii = {std::max(0.0, radii.x < 0 ? radii.y : radii.x), std::max(0.0, radii.y < 0 ? radii.x : radii.y)};
    const bool round = tag == "circle" || tag == "ellipse";
    const Vec2 size = round ? radii * 2 : pair(element, "width", "height");
    if (size.x <= 0 || size.y <= 0) return Figure{};
    if (round) return Figure{art::transformed(art::ellipse_outline(size), moved(pair(element, "cx", "cy"))), "ellipse"};
    radii = {std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)};
    return Figure{art::transformed(art::rectangle_outline(size, radii), moved(pair(element, "x", "y") + size / 2)),
                  radii.x == radii.y ? "rectangle" : "path", radii.x};
  }

  Result<> add_shape(Element element, const Context& context, JsonObject values) {
    auto figure = figure_of(element);
    if (!figure) return fail("In the path {}: {}", in_quotes(name_of(element, "Path")), figure.error().message);
    const Transform& place = context.place;
    const double scale = std::sqrt(std::abs(cross(place.x, place.y)));
    if (art::point_count(figure->outline) < 2 || !(scale > 1e-9)) return {};
    const Box bounds = art::bounds_of(figure->outline);
    const Box reach = place.around(bounds);
    if (!(length(reach.min) + length(reach.max) < props::art_reach.max)) {
      paints_.leave_out("shapes that lie very far outside the picture");
      return {};
    }
    // A pose cannot shear, so then the points take all of the transform. Else they take its size.
    const bool sheared = std::abs(dot(place.x, place.y)) > 1e-4 * scale * scale;
    const Transform to_shape =
        (sheared ? Transform{place.x, place.y} : Transform{{scale, 0}, {0, scale}}) * moved(-bounds.center());
    const Pose pose = (place * to_shape.inverse().value_or(Transform())).pose();
    const Text form = sheared ? "path" : figure->form;
    const Transform picture = to_shape * Transform{{bounds.size().x, 0}, {0, bounds.size().y}, bounds.min};
    for (const auto& [key, value] : tag_of(element) == "image"
                                        ? paints_.picture_keys(element, props::fill_coat, picture)
                                        : paints_.keys(context.style, {bounds, viewport_, to_shape}))
      values[key] = value;
    if (context.style["visibility"] == "hidden") values[props::art_visible.key] = false;
    values[props::form.key] = form;
    values[props::form_position.key] = to_json(art::rounded(pose.position));
    values[props::rotation.key] = art::rounded(pose.rotation);
    values[props::scale.key] = to_json(art::rounded(pose.scale * 100) / 100);
    if (form != "path") values[props::form_size.key] = to_json(art::rounded(bounds.size() * scale));
    if (form == "rectangle") values[props::form_radius.key] = art::rounded(figure->radius * scale);
    const Text usual = form == "path" ? "Path" : form == "ellipse" ? "Ellipse" : "Rectangle";
    const RecordId shape = builder_.add_part(context.parent, "vectorshape", name_of(element, usual), std::move(values));
    if (form != "path") return {};
    points_ += art::point_count(figure->outline);
    if (points_ > art::most_points)
      return fail("It has more than {} points, the limit for vector art.", art::most_points);
    for (JsonObject& point : art::point_values(art::transformed(std::move(figure->outline), to_shape)))
      builder_.add_part(shape, "pathpoint", "", std::move(point));
    return {};
  }

  Index index_;
  ImportBuilder& builder_;
  Paints paints_;
  Vec2 viewport_;
  std::size_t elements_ = 0;
  std::size_t bytes_ = 0;
  std::size_t points_ = 0;
};

}  // namespace

bool is_svg(ByteView start) {
  const std::string text = as_utf8(start.substr(0, 4096));
  return trimmed(text).starts_with('<') && text.contains("<svg");
}

Result<> import_svg(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder) {
  const std::string text = as_utf8(bytes);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const auto line = 1 + std::ranges::count(Text(text).substr(0, static_cast<std::size_t>(parsed.offset)), '\n');
    return fail_in(path, fmt::format("The XML is broken on line {}: {}.", line, lowered(parsed.description())));
  }
  if (tag_of(document.document_element()) != "svg") return fail_in(path, "It is XML, but not SVG.");
  const Result<> read =
      Reader(document, path, builder).read(document.document_element(), as_utf8(path.stem().string()));
  return read ? read : fail_in(path, read.error().message);
}

}  // namespace troupe::svg
