#include "client/starters/layer.hpp"

#include "client/starters/art.hpp"

namespace troupe {
namespace {

JsonArray listed(std::initializer_list<Vec2> points) {
  JsonArray list;
  for (const Vec2 point : points) list.push_back(to_json(point));
  return list;
}

}  // namespace

RecordId Layer::texture(std::string_view name, std::string_view art) const { return texture(name, paint_art(art)); }

RecordId Layer::texture(std::string_view name, const Image& image) const {
  return builder_->add_texture(name, image).value().id;
}

Layer Layer::group(std::string_view name, Vec2 position, JsonObject values) const {
  return {*builder_, add("group", name, position, std::move(values))};
}

void Layer::sprite(std::string_view name, const RecordId& texture, Vec2 foot, JsonObject values) const {
  add("sprite", name, foot, std::move(values), {{"texture", texture.text()}, {"pivot", to_json({0.5, 1})}});
}

void Layer::rectangle(std::string_view name, Vec2 center, Vec2 size, std::string_view fill, JsonObject values) const {
  add("shape", name, center, std::move(values), {{"size", to_json(size)}, {"fill", fill}});
}

void Layer::ellipse(std::string_view name, Vec2 center, Vec2 size, std::string_view fill, JsonObject values) const {
  add("shape", name, center, std::move(values), {{"shape", "ellipse"}, {"size", to_json(size)}, {"fill", fill}});
}

void Layer::polygon(std::string_view name, Vec2 position, std::initializer_list<Vec2> points,
                    std::string_view fill) const {
  add("shape", name, position, {{"shape", "polygon"}, {"points", listed(points)}, {"fill", fill}});
}

void Layer::line(std::string_view name, Vec2 position, std::initializer_list<Vec2> points, std::string_view stroke,
                 double width) const {
  add("shape", name, position,
      {{"shape", "line"}, {"points", listed(points)}, {"stroke", stroke}, {"strokeWidth", width}});
}

void Layer::text(std::string_view name, Vec2 center, std::string_view words, double size, std::string_view color,
                 JsonObject values) const {
  add("text", name, center, std::move(values), {{"text", words}, {"fontSize", size}, {"color", color}, {"bold", true}});
}

void Layer::camera() const { add("camera", "Camera", props::camera_size.initial / 2, {}); }

RecordId Layer::add(std::string_view kind, std::string_view name, Vec2 position, JsonObject values,
                    const JsonObject& more) const {
  values["position"] = to_json(position);
  for (const auto& [key, value] : more) values.emplace(key, value);
  builder_->count_object();
  return builder_->add_object(id_, kind, name, std::move(values));
}

}  // namespace troupe
