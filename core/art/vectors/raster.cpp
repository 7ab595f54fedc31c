// Draws vector art with plutovg.
#include <plutovg/plutovg.h>

#include "core/art/vectors/drawing.hpp"

namespace troupe::art {
namespace {

/// plutovg walks along every edge, also outside the picture, so a shape that reaches farther is left out.
constexpr double farthest = 2e6;
/// SVG's.
constexpr float miter_limit = 4;

using Surface = std::unique_ptr<plutovg_surface_t, void (*)(plutovg_surface_t*)>;

float single(double number) { return static_cast<float>(number); }

plutovg_matrix_t matrix_of(const Transform& transform) {
  return {single(transform.x.x), single(transform.x.y),      single(transform.y.x),
          single(transform.y.y), single(transform.origin.x), single(transform.origin.y)};
}

plutovg_color_t color_of(Color color) {
  plutovg_color_t converted;
  plutovg_color_init_rgba8(&converted, color.r, color.g, color.b, color.a);
  return converted;
}

unsigned char* bytes_of(Image& image) { return reinterpret_cast<unsigned char*>(image.pixels.data()); }

class Canvas {
 public:
  Canvas(Image& image, const TextureSource& textures)
      : textures_(textures),
        surface_(plutovg_surface_create_for_data(bytes_of(image), image.width, image.height, 4 * image.width),
                 plutovg_surface_destroy),
        canvas_(plutovg_canvas_create(surface_.get()), plutovg_canvas_destroy) {
    plutovg_canvas_set_miter_limit(canvas_.get(), miter_limit);
  }

  void draw(const Piece& piece, const Transform& to_pixels) {
    plutovg_canvas_t* canvas = canvas_.get();
    const plutovg_matrix_t matrix = matrix_of(to_pixels);
    plutovg_canvas_set_matrix(canvas, &matrix);
    plutovg_canvas_set_opacity(canvas, single(piece.opacity));
    trace(piece.outline);
    plutovg_canvas_set_fill_rule(canvas, piece.even_odd ? PLUTOVG_FILL_RULE_EVEN_ODD : PLUTOVG_FILL_RULE_NON_ZERO);
    if (take_up(piece.fill)) plutovg_canvas_fill_preserve(canvas);
    if (piece.stroke_width <= 0 || !take_up(piece.stroke)) return;
    plutovg_canvas_set_line_width(canvas, single(piece.stroke_width));
    plutovg_canvas_set_line_cap(canvas, static_cast<plutovg_line_cap_t>(piece.cap));
    plutovg_canvas_set_line_join(canvas, static_cast<plutovg_line_join_t>(piece.join));
    plutovg_canvas_stroke_preserve(canvas);
  }

 private:
  void trace(const Outline& outline) {
    plutovg_canvas_t* canvas = canvas_.get();
    plutovg_canvas_new_path(canvas);
    for (const Contour& contour : outline) {
      for (std::size_t index = 0; index < contour.curve_count(); ++index) {
        const Curve curve = contour.curve(index);
        const auto& [a, b, c, d] = curve.points;
        if (index == 0) plutovg_canvas_move_to(canvas, single(a.x), single(a.y));
        curve.straight() ? plutovg_canvas_line_to(canvas, single(d.x), single(d.y))
                         : plutovg_canvas_cubic_to(canvas, single(b.x), single(b.y), single(c.x), single(c.y),
                                                   single(d.x), single(d.y));
      }
      if (contour.closed && contour.curve_count() > 0) plutovg_canvas_close_path(canvas);
    }
  }

  /// False if there is nothing to paint with.
  bool take_up(const Coat& coat) {
    if (coat.type == Coat::Type::none) return false;
    if (coat.type == Coat::Type::texture) return take_up_texture(coat);
    if (coat.type == Coat::Type::color) {
      const plutovg_color_t color = color_of(coat.color);
      plutovg_canvas_set_color(canvas_.get(), &color);
      return true;
    }
    std::vector<plutovg_gradient_stop_t> stops;
    for (const Stop& stop : coat.stops) stops.push_back({single(stop.offset), color_of(stop.color)});
    const plutovg_matrix_t frame = matrix_of(coat.frame());
    const auto count = static_cast<int>(stops.size());
    if (coat.type == Coat::Type::linear) {
      plutovg_canvas_set_linear_gradient(canvas_.get(), 0, 0, 1, 0, PLUTOVG_SPREAD_METHOD_PAD, stops.data(), count,
                                         &frame);
    } else {
      plutovg_canvas_set_radial_gradient(canvas_.get(), 0, 0, 1, 0, 0, 0, PLUTOVG_SPREAD_METHOD_PAD, stops.data(),
                                         count, &frame);
    }
    return true;
  }

  bool take_up_texture(const Coat& coat) {
    const auto [entry, fresh] = patterns_.try_emplace(coat.texture, nullptr, plutovg_surface_destroy);
    if (const auto image = fresh && textures_ ? textures_(coat.texture) : nullptr) {
      entry->second.reset(plutovg_surface_create(image->width, image->height));
      if (entry->second != nullptr) {
        plutovg_convert_rgba_to_argb(plutovg_surface_get_data(entry->second.get()),
                                     reinterpret_cast<const unsigned char*>(image->pixels.data()), image->width,
                                     image->height, 4 * image->width);
      }
    }
    if (entry->second == nullptr) return false;
    const double texel = 1.0 / plutovg_surface_get_width(entry->second.get());
    const plutovg_matrix_t frame = matrix_of(coat.frame() * Transform{{texel, 0}, {0, texel}, {}});
    plutovg_canvas_set_texture(canvas_.get(), entry->second.get(), PLUTOVG_TEXTURE_TYPE_TILED, 1, &frame);
    return true;
  }

  const TextureSource& textures_;
  Surface surface_;
  std::map<RecordId, Surface> patterns_;
  std::unique_ptr<plutovg_canvas_t, void (*)(plutovg_canvas_t*)> canvas_;
};

/// With the handles, and with what a stroke's corners can add.
Box reach_of(const Piece& piece) {
  Box box;
  for (const Contour& contour : piece.outline) {
    for (const Anchor& anchor : contour.anchors) {
      for (const Vec2 point : {anchor.at, anchor.at + anchor.in, anchor.at + anchor.out}) box.add(point);
    }
  }
  return box.grown(piece.stroke.type == Coat::Type::none ? 0 : piece.stroke_width * miter_limit / 2);
}

/// Visits the pieces that show in `area`, until the effort passes `most_effort`. Returns the effort.
double for_each_shown(const Drawing& drawing, const PixelArea& area, double scale,
                      const std::function<void(const Piece&, const Transform&)>& visit) {
  const Transform view{{scale, 0}, {0, scale}, {-1.0 * area.x, -1.0 * area.y}};
  const Box whole{{}, {1.0 * area.width, 1.0 * area.height}};
  const auto weight = [](const Coat& coat) { return coat.type == Coat::Type::none ? 0 : coat.has_handles() ? 5 : 1; };
  double effort = 4 * whole.max.x * whole.max.y;
  for (const Piece& piece : drawing.pieces) {
    if (piece.bounds.empty()) continue;
    const Transform to_pixels = view * piece.place;
    const Box reach = to_pixels.around(reach_of(piece));
    if (!reach.overlaps(whole) || !(length(reach.size()) < farthest)) continue;
    const double width = std::min(reach.max.x, whole.max.x) - std::max(reach.min.x, 0.0);
    const double height = std::min(reach.max.y, whole.max.y) - std::max(reach.min.y, 0.0);
    double edges = 0;
    for (const Contour& contour : piece.outline) {
      for (std::size_t index = 0; index < contour.curve_count(); ++index) {
        const auto [a, b, c, d] = contour.curve(index).points;
        edges +=
            20 + length(to_pixels.vector(b - a)) + length(to_pixels.vector(c - b)) + length(to_pixels.vector(d - c));
      }
    }
    effort +=
        width * height * (weight(piece.fill) + weight(piece.stroke)) + edges * (weight(piece.stroke) > 0 ? 60 : 20);
    if (!(effort <= most_effort)) break;
    visit(piece, to_pixels);
  }
  return effort;
}

}  // namespace

double effort_of(const Drawing& drawing, std::optional<PixelArea> area, double scale) {
  const PixelArea page{0, 0, static_cast<int>(drawing.size.x), static_cast<int>(drawing.size.y)};
  return for_each_shown(drawing, area.value_or(page), scale, [](const Piece&, const Transform&) {});
}

Image draw(const Drawing& drawing, const PixelArea& area, double scale, const TextureSource& textures) {
  Image image = Image::filled(area.width, area.height);
  if (image.pixels.empty()) return image;
  Canvas canvas(image, textures);
  for_each_shown(drawing, area, scale,
                 [&](const Piece& piece, const Transform& to_pixels) { canvas.draw(piece, to_pixels); });
  plutovg_convert_argb_to_rgba(bytes_of(image), bytes_of(image), image.width, image.height, 4 * image.width);
  return image;
}

}  // namespace troupe::art
