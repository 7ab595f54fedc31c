// A game that is quickly filled with bodies, walls and tiles. Each thing is known by its name.
#pragma once

#include <catch2/catch_tostring.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "core/runtime/physics/physics.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {

inline auto about(double value, double margin = 0.1) { return Catch::Matchers::WithinAbs(value, margin); }

class Spot : public Catch::Matchers::MatcherBase<Vec2> {
 public:
  Spot(Vec2 wanted, double margin) : wanted_(wanted), margin_(margin) {}
  bool match(const Vec2& seen) const override { return length((seen_ = seen) - wanted_) <= margin_; }
  std::string describe() const override {
    return fmt::format("[{}, {}] is within {} of [{}, {}]", seen_.x, seen_.y, margin_, wanted_.x, wanted_.y);
  }

 private:
  Vec2 wanted_;
  double margin_;
  mutable Vec2 seen_;
};
inline Spot about(Vec2 value, double margin = 0.1) { return {value, margin}; }

/// Wherever `values` is text, it is what goes between the braces of a JSON object.
class Yard : public Game {
 public:
  /// Its alias is `name` after a "$".
  void add(std::string_view kind, std::string_view name, std::string_view parent, std::string_view values = {}) {
    edit(fmt::format(R"({{"command": "create", "as": "${0}", "name": "{0}", "kind": "{1}", {2} "values": {{{3}}}}})",
                     name, kind, parent.empty() ? "" : fmt::format(R"("parent": "${}",)", parent), values));
  }
  /// With the collider `NAME_shape`, by default a box of 32 by 32.
  void body(std::string_view name, Vec2 position, std::string_view values = {}, std::string_view collider = {}) {
    add("body", name, "level", with(fmt::format(R"("position": [{}, {}])", position.x, position.y), values));
    add("collider", fmt::format("{}_shape", name), name, collider);
  }
  void wall(std::string_view name, const Box& box, std::string_view values = {}) {
    add("collider", name, "level",
        with(fmt::format(R"("position": [{}, {}], "size": [{}, {}])", box.center().x, box.center().y, box.size().x,
                         box.size().y),
             values));
  }
  /// "floor", whose top is at 0.
  void floor(std::string_view values = {}) { wall("floor", {{-3000, 0}, {3000, 40}}, values); }
  void polygon(std::string_view name, std::string_view points) {
    add("collider", name, "level", fmt::format(R"("shape": "polygon", "points": {})", points));
  }

  /// The layer "ground", of 16-pixel cells: `#` is solid, `i` solid ice, `-` a one-way platform, `_` the same upside
  /// down, and `/` a slope, which `L` flips across, `7` down, and `F` both ways.
  void tiles(Vec2 corner, const std::vector<std::string>& rows) {
    if (!std::exchange(tiled_, true)) {
      add("texture", "art", "", R"("size": [64, 16])");
      add("tileset", "tiles", "", R"("texture": "$art", "tile/0,0/solid": true,
          "tile/1,0/collision": [{"shape": "polygon", "points": [[0, 16], [16, 0], [16, 16]]}],
          "tile/2,0/solid": true, "tile/2,0/oneWay": "top", "tile/3,0/solid": true, "tile/3,0/surface": "ice")");
      add("tilemap", "map", "level");
      add("tilelayer", "ground", "map");
    }
    JsonObject legend;
    for (const auto& [letter, tile] : std::map<std::string, std::string>{{"#", "0,0"},
                                                                         {"/", "1,0"},
                                                                         {"L", "1,0 x"},
                                                                         {"7", "1,0 y"},
                                                                         {"F", "1,0 x y"},
                                                                         {"D", "1,0 x d"},
                                                                         {"-", "2,0"},
                                                                         {"_", "2,0 y"},
                                                                         {"i", "3,0"}})
      legend[letter] = id("$tiles").text() + ":" + tile;
    edit_json(plan_of({{"command", "paint_tiles"},
                       {"id", id("$ground").text()},
                       {"at", to_json(corner)},
                       {"rows", JsonArray(rows.begin(), rows.end())},
                       {"legend", legend}}));
  }

  runtime::Physics& physics() { return world().physics(); }
  const runtime::RunningScene& scene() { return *(*this)["$level"].scene; }
  runtime::Serial serial(const std::string& name) { return (*this)[name].serial; }
  Vec2 velocity(const std::string& name) {
    const Json value = world().get((*this)[name], "velocity");
    return as_vec2(&value).value_or(Vec2{});
  }
  double rotation(const std::string& name) { return (*this)[name].pose.rotation; }
  /// In the running game.
  void set(const std::string& name, std::string_view key, const Json& value) {
    REQUIRE(world().set((*this)[name], key, value));
  }
  std::optional<runtime::Hit> ray(Vec2 from, Vec2 to, const runtime::QueryFilter& filter = {}) {
    return physics().ray(scene(), from, to, filter);
  }
  /// Takes steps, and returns the contacts of a body that began or ended in them, as it sees them.
  std::vector<runtime::Contact> contacts_of(const std::string& name, int count) {
    const runtime::Serial own = serial(name);
    std::vector<runtime::Contact> found;
    for (int i = 0; i < count; ++i) {
      step();
      for (const runtime::Contact& contact : physics().contacts()) {
        if (contact.self.body == own) found.push_back(contact);
        if (contact.other.body == own) found.push_back(contact.flipped());
      }
    }
    return found;
  }

 private:
  static std::string with(const std::string& first, std::string_view rest) {
    return rest.empty() ? first : fmt::format("{}, {}", first, rest);
  }
  bool tiled_ = false;
};

}  // namespace troupe::test
