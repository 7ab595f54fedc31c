#include "core/render/picture.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/render/framing.hpp"
#include "core/render/rasterizer.hpp"
#include "core/scene/font.hpp"

namespace troupe {
namespace {

/// What PNG readers take, and what a float places to a fraction of a pixel.
constexpr double longest_side = 1'000'000;

std::vector<RecordId> named(const Stage& stage, std::span<const std::string> wanted,
                            std::vector<std::string>* warnings) {
  const auto objects = stage.items().subspan(1);
  std::vector<RecordId> found;
  for (const std::string& name : wanted) {
    const std::size_t before = found.size();
    std::vector<std::string_view> others;
    for (const Item* item : objects) {
      const std::string_view own = item->record->get(props::name);
      if (own == name) found.push_back(item->record->id);
      if (!own.empty()) others.push_back(own);
    }
    if (found.size() > before || warnings == nullptr) continue;
    const std::string_view close = nearest(name, others);
    warnings->push_back(fmt::format("Nothing in the scene is named {}.{}", in_quotes(name),
                                    close.empty() ? "" : fmt::format(" The nearest name is {}.", in_quotes(close))));
  }
  return found;
}

/// `fonts`, with a warning for each that cannot be used.
FontSource checked(const FontSource& fonts, std::vector<std::string>* warnings) {
  if (!fonts || warnings == nullptr) return fonts;
  return [&fonts, warnings](std::string_view hash) {
    auto bytes = fonts(hash);
    if (const auto font = bytes != nullptr ? Font::read(bytes) : fail("The project does not hold it."); !font) {
      warnings->push_back(fmt::format("IBM Plex Sans stands in for the font {}: {}", hash, font.error().message));
    }
    return bytes;
  };
}

}  // namespace

Result<Image> render_picture(const Model& model, const PictureRequest& request, const ImageSource& images,
                             std::vector<std::string>* warnings) {
  TROUPE_TRY(check_scene(model, request.scene));
  Stage stage;
  stage.update(model, request.scene, {}, checked(request.fonts, warnings));
  if (stage.cut_short() && warnings != nullptr) {
    warnings->push_back(fmt::format("Some instances are not drawn whole: one may show {} objects, and a scene's {}.",
                                    most_inner_objects, most_inner_items));
  }
  const auto hidden = named(stage, request.hidden, warnings);

  const Item* camera = request.area ? nullptr : first_camera(stage, hidden);
  const Box area = request.area ? *request.area : default_area(stage, hidden, 0);
  const Vec2 size{std::ceil(tidy(area.size().x)), std::ceil(tidy(area.size().y))};
  if (!(size.x >= 1 && size.y >= 1)) return fail("The area needs a width and a height above zero.");
  if (size.x * size.y > static_cast<double>(limits::image_pixels) || std::max(size.x, size.y) > longest_side) {
    return fail(
        "A picture of {:.10g} x {:.10g} pixels is over the limit of {} megapixels, or of {:.0f} pixels a side. "
        "Choose a smaller area.",
        size.x, size.y, limits::image_pixels / 1'000'000, longest_side);
  }
  PaintOptions options{.hidden = hidden};
  if (camera != nullptr) options.camera = camera->record->id;
  if (request.transparent) options.background = Color{0, 0, 0, 0};
  Painter painter;
  return rasterize(
      painter.paint(stage, {area.min, 1, static_cast<int>(size.x), static_cast<int>(size.y)}, images, options));
}

}  // namespace troupe
