#include "core/render/specimen.hpp"

#include "core/render/effort.hpp"
#include "core/render/framing.hpp"
#include "core/render/rasterizer.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe {
namespace {

constexpr int sample_side = 32;

/// A striped ball with a face, which has edges, flat colours and clear corners to show a shader on.
Image sample_image() {
  constexpr std::array<Color, 4> stripes{{{224, 79, 79}, {255, 209, 71}, {124, 200, 78}, {86, 174, 240}}};
  Image image = Image::filled(sample_side, sample_side);
  for (int y = 0; y < sample_side; ++y) {
    for (int x = 0; x < sample_side; ++x) {
      const Vec2 at = Vec2{x + 0.5, y + 0.5} - Vec2{sample_side, sample_side} / 2;
      if (length(at) > 14) continue;
      const bool eye = length({std::abs(at.x) - 5, (at.y + 3) / 1.5}) < 1.8;
      const bool mouth = at.y > 4 && std::abs(length(at) - 7.5) < 0.8;
      image.at(x, y) = eye || mouth || length(at) > 13 ? Color{51, 36, 58} : stripes.at(std::clamp((y - 2) / 7, 0, 3));
    }
  }
  return image;
}

}  // namespace

void Specimen::update(const Model& model, const Record& asset, const JsonObject& values, const KeysOver& over) {
  effects_.look_again();
  Record user{.values = values};
  user.values[props::particles.key] = asset.id.text();
  const Values own(user, {});
  item_ = {};
  if (asset.is("particles")) {
    if (ParticlesLook particles = effects_.emitter(model, own, over)) item_.look = std::move(particles);
    extent_ = emitter() != nullptr ? emitter()->reach : Box{{}, {}};
    extent_.add(Box{{}, {}}.grown(8));
    return;
  }
  const RecordId shown = asset.is("shader") ? Values(asset, over).get(props::shader_sample) : asset.id;
  if (sample_ == nullptr) sample_ = std::make_shared<const Artwork>(std::make_shared<const Image>(sample_image()));
  Reel reel;
  if (shown)
    reel = reel_of(model, shown, {}, over, nullptr, &art_);
  else
    reel.pictures.push_back({.size = {sample_side, sample_side}, .art = sample_});
  texture_ = {std::move(reel)};
  item_.look = SpriteLook{&texture_};
  item_.local = {{}, texture_.pictures.front().size};
  item_.shader = effects_.shader(model, asset.id, &own, over);
  item_.shaded = item_.shader != nullptr;
  extent_ = item_.local.grown(item_.shaded ? item_.shader->padding : 0);
}

const Emitter* Specimen::emitter() const {
  const auto* particles = std::get_if<ParticlesLook>(&item_.look);
  return particles != nullptr ? particles->get() : nullptr;
}

const DrawList& Specimen::paint(const Viewport& viewport, const ImageSource& images, const PaintOptions& options) {
  painter_.begin(viewport, options.background.value_or(Color{0, 0, 0, 0}), options);
  painter_.add(item_, viewport, images, options);
  return painter_.finish();
}

std::shared_ptr<const Image> Specimen::portrait(int side, const ImageSource& images,
                                                std::optional<double> milliseconds) {
  constexpr double most_seconds = 2;
  PaintOptions options{.work_limit = 5'000'000,
                       .time = milliseconds.value_or(0),
                       .interactive = !milliseconds,
                       .progress = milliseconds ? 0 : 0.4};
  // Light that is added needs something to be added to.
  if (emitter() != nullptr) options.background = Color{24, 26, 34};
  const Box square = Box{extent_.center(), extent_.center()}.grown(std::max(extent_.size().x, extent_.size().y) / 2);
  const Result<Viewport> view = fitted(emitter() != nullptr ? square : extent_, side, side);
  if (!view) return nullptr;
  const DrawList& list = paint(*view, images, options);
  if (list.cut_short || effort_of(list).drawing_seconds > most_seconds) return nullptr;
  return std::make_shared<const Image>(rasterize(list));
}

}  // namespace troupe
