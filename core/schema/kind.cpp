#include "core/schema/kind.hpp"

#include <algorithm>

#include "core/schema/properties.hpp"

namespace troupe {
namespace {

void set_type(Field& field, ValueType type, Json initial) {
  field.type = type;
  field.initial = std::move(initial);
}
void describe(Field& field, bool initial) { set_type(field, ValueType::flag, initial); }
void describe(Field& field, double initial) { set_type(field, ValueType::number, initial); }
void describe(Field& field, Vec2 initial) { set_type(field, ValueType::vector, to_json(initial)); }
void describe(Field& field, Color initial) { set_type(field, ValueType::color, Json(initial.text())); }
void describe(Field& field, FileHash) { set_type(field, ValueType::file, nullptr); }
void describe(Field& field, Points) { set_type(field, ValueType::points, JsonArray()); }
void describe(Field& field, Text initial) {
  set_type(field, field.choices.empty() ? ValueType::text : ValueType::choice, Json(initial));
}
void describe(Field& field, Reference initial) {
  set_type(field, ValueType::reference, nullptr);
  field.target = initial.kind;
}

template <class T>
Field field_of(std::string_view heading, const Property<T>& property) {
  Field field{.key = property.key,
              .label = property.label,
              .help = property.help,
              .section = heading,
              .range = property.range,
              .step = property.step,
              .choices = property.choices,
              .multiline = property.multiline,
              .derived = property.derived,
              .only_for = property.only_for};
  describe(field, property.initial);
  return field;
}

template <class... T>
void add_section(Kind& kind, [[maybe_unused]] std::string_view heading, const Property<T>&... properties) {
  (kind.fields.push_back(field_of(heading, properties)), ...);
}

template <class... T>
Kind kind_with(Kind kind, const Property<T>&... own) {
  using namespace props;
  const bool object = kind.family == Family::object;
  if (kind.family != Family::settings && kind.family != Family::comment) add_section(kind, "", name);
  if (object) add_section(kind, "Transform", position, rotation, scale);
  add_section(kind, object ? kind.label : "", own...);
  if (object) add_section(kind, "Appearance", visible, locked, opacity, tint);
  return kind;
}

std::vector<Kind> declare_kinds() {
  using namespace props;
  return {
      kind_with({"settings", "Project settings", Family::settings, "What holds for the whole project."}, start_scene),
      kind_with(
          {"scene", "Scene", Family::scene, "A level or a screen: a tree of objects.", R"({"background": "#87ceeb"})"},
          background),
      kind_with({"texture", "Texture", Family::asset, "An image that sprites draw.", R"({"filter": "smooth"})"}, file,
                texture_size, filter),
      kind_with({"group", "Group", Family::object, "An object that only holds others.", R"({"position": [320, 0]})"}),
      kind_with({"sprite", "Sprite", Family::object, "Draws a texture.",
                 R"({"texture": "$texture", "position": [96, 480], "pivot": [0.5, 1], "scale": [2, 2]})"},
                texture, pivot, flip_x, flip_y),
      kind_with(
          {"shape", "Shape", Family::object, "A rectangle, an ellipse, a polygon or a line.",
           R"({"shape": "polygon", "position": [200, 480], "points": [[0, 0], [16, -32], [32, 0]], "fill": "#c0392b"})"},
          shape, shape_size, shape_pivot, corner_radius, points, fill, stroke, stroke_width),
      kind_with({"text", "Text", Family::object, "Words in the scene.",
                 R"({"text": "Level 1", "position": [480, 40], "fontSize": 32, "color": "#202020"})"},
                text, font_size, bold, color, align, wrap_width, pivot),
      kind_with({"camera", "Camera", Family::object, "Frames a part of the scene, centred on its position.",
                 R"({"position": [480, 270]})"},
                camera_size, zoom),
      kind_with({"comment", "Comment", Family::comment, "Starts a thread. The `comment` command makes one."}, remark,
                pinned_to, pinned_at, resolved, author, by_agent, written_at),
      kind_with({"reply", "Reply", Family::comment, "Stands under a comment. The `reply` command makes one."}, remark,
                author, by_agent, written_at),
  };
}

}  // namespace

const Field* Kind::field(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Field::key);
  return found == fields.end() ? nullptr : &*found;
}

std::span<const Kind> all_kinds() {
  static const std::vector<Kind> kinds = declare_kinds();
  return kinds;
}

const Kind* find_kind(std::string_view name) {
  const auto kinds = all_kinds();
  const auto found = std::ranges::find(kinds, name, &Kind::name);
  return found == kinds.end() ? nullptr : &*found;
}

}  // namespace troupe
