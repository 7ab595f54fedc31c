// A Model with one scene, "level", for tests that draw or pick. Values are written as JSON text.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <map>

#include "core/base/bytes.hpp"
#include "core/base/image.hpp"
#include "core/document/order.hpp"
#include "core/scene/hit_test.hpp"

namespace troupe::test {

inline JsonObject json_object(std::string_view text) { return canonical(parse_json(text).value()).as_object(); }

/// With spaces between them.
inline std::string ids(std::span<const Item* const> items) {
  std::string text;
  for (const Item* item : items) text += (text.empty() ? "" : " ") + item->record->id.text();
  return text;
}

class TestScene {
 public:
  TestScene() { add("level", "scene", R"({"background": "#000000"})", ""); }

  /// In front of its siblings.
  void add(std::string_view id, std::string_view kind, std::string_view values = "{}",
           std::string_view parent = "level") {
    JsonObject record = json_object(values);
    record["kind"] = kind;
    record["place"] = front_of(parent);
    model.write({{RecordId(id), canonical(record).as_object()}});
  }
  void add_texture(std::string_view id, Image image, std::string_view filter = "crisp") {
    add(id, "texture",
        fmt::format(R"({{"file": "{}", "size": [{}, {}], "filter": "{}"}})", sha256(id), image.width, image.height,
                    filter),
        "");
    images_[sha256(id)] = std::make_shared<const Image>(std::move(image));
  }
  /// Its file is the one named `id` in `font_files`, once that is there.
  void add_font(std::string_view id, std::string_view texture = "") {
    add(id, "font", fmt::format(R"({{"file": "{}", "texture": "{}"}})", sha256(id), texture), "");
  }
  void set(std::string_view id, std::string_view values) {
    JsonObject record = model.find(RecordId(id))->values;
    for (const auto& entry : json_object(values)) record[entry.key()] = entry.value();
    model.write({{RecordId(id), canonical(record).as_object()}});
  }
  void move(std::string_view id, std::string_view parent) {
    set(id, fmt::format(R"({{"place": {}}})", to_text(front_of(parent))));
  }

  const Stage& stage(const Previews& previews = {}) {
    stage_.update(model, RecordId("level"), previews, fonts());
    return stage_;
  }
  const Item& item(std::string_view id, const Previews& previews = {}) { return *stage(previews).find(RecordId(id)); }
  ImageSource images() const {
    return [this](std::string_view hash) { return images_.contains(hash) ? images_.find(hash)->second : nullptr; };
  }
  FontSource fonts() const {
    return [this](std::string_view hash) -> std::shared_ptr<const Bytes> {
      for (const auto& [id, bytes] : font_files) {
        if (sha256(id) == hash) return std::make_shared<const Bytes>(bytes);
      }
      return nullptr;
    };
  }
  void look_from(std::optional<Vec2> center) { stage_.look_from(center); }

  Model model;
  std::map<std::string, Bytes> font_files;

 private:
  Json front_of(std::string_view parent) {
    order_ = order_between(order_, {});
    return Place{RecordId(parent), order_, RecordId(parent.empty() ? "" : "level")}.json();
  }

  Stage stage_;
  std::string order_;
  std::map<std::string, std::shared_ptr<const Image>, std::less<>> images_;
};

/// `items_touching`, with which a BoxSearch must agree.
inline std::vector<const Item*> touching(const Stage& stage, const Box& box) {
  std::vector<const Item*> found = items_touching(stage, box);
  CHECK(BoxSearch(stage, {}, [](const Item&) { return true; }).touching(box, 0) == found);
  const auto but_first = [&](const Item& item) { return found.empty() || &item != found.front(); };
  CHECK(std::ranges::equal(BoxSearch(stage, {}, but_first).touching(box, 0), found | std::views::drop(1)));
  return found;
}

}  // namespace troupe::test
