#include "core/render/screenshot.hpp"

#include <random>

#include "core/render/claims.hpp"
#include "core/render/labels.hpp"
#include "core/render/rulers.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/core/scene/test_scene.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::vector<RecordId> ids(std::initializer_list<std::string_view> names) {
  std::vector<RecordId> list;
  for (const std::string_view name : names) list.emplace_back(name);
  return list;
}

/// "id pixels/drawn cover:pixels… absence"
std::vector<std::string> lines_of(const Screenshot& shot) {
  std::vector<std::string> lines;
  for (const Coverage& line : shot.coverage) {
    lines.push_back(fmt::format("{} {}/{}", line.id, line.pixels, line.drawn));
    for (const auto& [id, pixels] : line.covered_by) lines.back() += fmt::format(" {}:{}", id, pixels);
    if (!line.absence.empty()) lines.back() += fmt::format(" {}", line.absence);
  }
  return lines;
}

/// Asks for a report on 200 x 100 units, at one pixel each.
struct Studio : TestScene {
  void add_box(std::string_view id, const Box& box, std::string_view parent = "level") {
    add(id, "shape",
        fmt::format(R"({{"name": "{}", "pivot": [0, 0], "position": [{}, {}], "size": [{}, {}], "fill": "#ff0000"}})",
                    id, box.min.x, box.min.y, box.size().x, box.size().y),
        parent);
  }
  Screenshot take() {
    auto shot = photographer.take(model, request, images());
    if (!shot) FAIL(shot.error().message);
    return *std::move(shot);
  }
  std::string refusal() {
    const auto shot = photographer.take(model, request, images());
    REQUIRE_FALSE(shot.has_value());
    return shot.error().message;
  }
  std::vector<Label> labels(const std::vector<RecordId>& subjects = {}) {
    const Viewport view{{}, 1, 1280, 720};
    Painter painter;
    const Claims claims(painter.paint(stage(), view, images()));
    std::vector<const Item*> items;
    for (const RecordId& id : subjects) items.push_back(stage().find(id));
    return place_labels(Overlay(view.width, view.height), stage(), view, claims.owners(), items, {});
  }

  Photographer photographer;
  ScreenshotRequest request{
      .scene = RecordId("level"), .area = Box{{0, 0}, {200, 100}}, .width = 200, .height = 100, .report = true};
};

TEST_CASE_METHOD(Studio, "A screenshot fits its area into the size and keeps its shape") {
  add_box("wall", {{110, 60}, {120, 70}});
  request.area = Box{{100, 50}, {150, 100}};
  const Screenshot shot = take();
  CHECK(shot.zoom == 2);
  CHECK(shot.area == *request.area);
  CHECK(shot.image.width == 100);
  CHECK(shot.image.at(20, 20) == red);
  CHECK(shot.image.at(19, 20) == black);

  request.area = Box{{0, 0}, {1e6, 1}};
  CHECK(take().image.height == 1);
  CHECK(take().area.max.y == 5000);
}

TEST_CASE_METHOD(Studio, "With no area a screenshot shows the camera's view, or else everything with a margin") {
  request.area.reset();
  CHECK(take().coverage.empty());
  add_box("wall", {{0, 0}, {200, 90}});
  CHECK(take().area.min == Vec2{-10, -10});
  add("eye", "camera", R"({"size": [400, 200]})");
  CHECK(take().area == Box{{-200, -100}, {200, 100}});
  request.hidden = ids({"eye"});
  CHECK(take().area.min == Vec2{-10, -10});
}

TEST_CASE_METHOD(Studio, "The report counts what each object owns and names what covers the rest") {
  add_box("buried", {{55, 0}, {65, 10}});
  add_box("wall", {{50, 0}, {150, 20}});
  add_box("door", {{62, 0}, {72, 20}});
  add_box("edge", {{195, 95}, {300, 300}});
  add_box("away", {{300, 0}, {310, 10}});
  CHECK(lines_of(take()) == std::vector<std::string>{"wall 1800/2000 door:200", "door 200/200", "edge 25/25",
                                                     "buried 0/100 wall:70 door:30"});
  request.hidden = ids({"wall", "edge"});
  CHECK(lines_of(take()) == std::vector<std::string>{"door 200/200", "buried 70/100 door:30"});
}

TEST_CASE_METHOD(Studio, "A subject counts with what is under it, which does not cover it") {
  add_box("cart", {{0, 0}, {20, 10}});
  add_box("load", {{10, 0}, {30, 10}}, "cart");
  add_box("post", {{25, 0}, {35, 10}});
  request.subjects = ids({"load", "cart", "load", "level"});
  CHECK(lines_of(take()) == std::vector<std::string>{"load 150/200 post:50", "cart 250/300 post:50",
                                                     "load 150/200 post:50", "level 350/350"});
}

TEST_CASE_METHOD(Studio, "An object's report agrees with pictures of it alone and among the others") {
  add_texture("art", four_colors(), "smooth");
  std::mt19937 random(3);
  const std::array<std::pair<std::string_view, std::string_view>, 3> looks{
      {{"sprite", R"("texture": "art", "scale": [30, 20])"},
       {"shape", R"("shape": "ellipse", "size": [70, 40], "stroke": "#00ff00", "strokeWidth": 5)"},
       {"text", R"("text": "Wavy", "fontSize": 40)"}}};
  std::vector<RecordId> all;
  for (std::size_t i = 0; i < 12; ++i) {
    all.emplace_back(fmt::format("thing{}", i));
    add(all.back().text(), looks[i % 3].first,
        fmt::format(R"({{{}, "position": [{}, {}], "rotation": {}}})", looks[i % 3].second, random() % 200,
                    random() % 100, i % 2 * random() % 360));
  }
  set("level", R"({"background": "#00000000"})");
  const Screenshot whole = take();
  REQUIRE(whole.coverage.size() == all.size());

  std::vector<RecordId> front(whole.image.pixels.size());
  std::map<RecordId, std::vector<std::size_t>> alone;
  for (const RecordId& id : all) {
    request.hidden = all;
    std::erase(request.hidden, id);
    const Image image = take().image;
    for (std::size_t at = 0; at < front.size(); ++at) {
      if (image.pixels[at].a >= Claims::least_alpha) alone[front[at] = id].push_back(at);
    }
  }
  for (const Coverage& line : whole.coverage) {
    std::map<RecordId, std::size_t> shares;
    for (const std::size_t at : alone[line.id]) ++shares[front[at]];
    CHECK(line.drawn == alone[line.id].size());
    CHECK(line.pixels == shares[line.id]);
    CHECK(line.covered_by.size() == std::min<std::size_t>(5, shares.size() - 1));
    for (const auto& [id, pixels] : line.covered_by) CHECK(pixels == shares[id]);
  }
}

TEST_CASE_METHOD(Studio, "A subject that draws nothing says why") {
  add_texture("glass", Image::filled(8, 8, {255, 255, 255, 10}));
  const auto absence = [&](std::string_view kind, std::string_view values) {
    const std::string id = random_text(8);
    add(id + "holder", "group", R"({"position": [50, 50]})");
    add(id, kind, values, id + "holder");
    request.subjects = ids({id, id + "holder"});
    const auto lines = take().coverage;
    CHECK(lines[0].absence == lines[1].absence);
    return lines[0].absence;
  };
  CHECK(absence("shape", "{}").empty());
  CHECK(absence("shape", R"({"visible": false})") == "hidden");
  CHECK(absence("shape", R"({"position": [900, 0]})") == "outside the area");
  CHECK(absence("shape", R"({"size": [900, 900], "fill": "#00000000", "stroke": "#ffffff", "strokeWidth": 4})") ==
        "outside the area");
  CHECK(absence("camera", "{}") == "nothing to draw");
  CHECK(absence("text", R"({"text": " "})") == "nothing to draw");
  CHECK(absence("shape", R"({"opacity": 0})") == "transparent");
  CHECK(absence("shape", R"({"fill": "#ffffff08"})") == "transparent");
  CHECK(absence("sprite", R"({"texture": "glass"})") == "transparent");
  CHECK(absence("shape", R"({"size": [0.01, 0.01]})") == "too small");
  CHECK(absence("sprite", R"({"scale": [0, 1]})") == "too small");

  add_box("cart", {{0, 0}, {20, 10}});
  add_box("load", {{0, 0}, {20, 10}}, "cart");
  request.hidden = ids({"cart"});
  request.subjects = ids({"load"});
  CHECK(take().coverage[0].absence == "hidden");
}

TEST_CASE_METHOD(Studio, "A Photographer follows the Model from one picture to the next") {
  add_box("wall", {{0, 0}, {10, 10}});
  take();
  set("wall", R"({"size": [20, 10]})");
  CHECK(lines_of(take()) == std::vector<std::string>{"wall 200/200"});
  set("level", R"({"deleted": true})");
  CHECK(refusal() == "There is no scene \"level\".");
}

TEST_CASE_METHOD(Studio, "A request that cannot be drawn is refused with its cause") {
  const auto refusal_of = [&](const auto& change) {
    const ScreenshotRequest before = request;
    change();
    std::string message = refusal();
    request = before;
    return message;
  };
  CHECK_THAT(refusal_of([&] { request.hidden = ids({"nobody"}); }), ContainsSubstring("no object \"nobody\" to hide"));
  CHECK_THAT(refusal_of([&] { request.subjects = ids({"nobody"}); }), ContainsSubstring("no object \"nobody\""));
  CHECK_THAT(refusal_of([&] { request.width = 0; }), ContainsSubstring("from 1 to 4096"));
  CHECK_THAT(refusal_of([&] { request.height = 100'000; }), ContainsSubstring("from 1 to 4096"));
  for (const Box& area : {Box{}, Box{{5, 5}, {5, 9}}, Box{{5, 5}, {1, 1}}, Box{{0, 0}, {std::nan(""), 1}}}) {
    CHECK_THAT(refusal_of([&] { request.area = area; }), ContainsSubstring("above zero"));
  }
  for (const Box& area : {Box{{0, 0}, {1e-9, 1e-9}}, Box{{1e14, 0}, {1e14 + 1, 1}}}) {
    CHECK_THAT(refusal_of([&] { request.area = area; }), ContainsSubstring("too small to draw"));
  }
  CHECK_THAT(refusal_of([&] { request.area = Box{{-1e308, 0}, {1e308, 1}}; }), ContainsSubstring("within 1e+15"));
}

TEST_CASE_METHOD(Studio, "Tiny, huge and far-away areas are drawn with labels at any size") {
  add("world", "shape", R"({"size": [1e9, 1e9], "scale": [1e4, 1e4]})");
  request.labels = true;
  for (const Box& area :
       {Box{{0, 0}, {0.002, 0.001}}, Box{{-1e12, 0}, {1e12, 1e12}}, Box{{1e10, 1e10}, {1e10 + 200, 1e10 + 100}}}) {
    for (const int side : {1, 30, 200}) {
      request.area = area;
      request.width = request.height = side;
      const Screenshot shot = take();
      CHECK(shot.coverage.at(0).pixels == shot.image.pixels.size());
    }
  }
}

TEST_CASE_METHOD(Studio, "A picture that would take seconds is refused, and a smaller one is drawn") {
  for (int i = 0; i < 3000; ++i) add(fmt::format("veil{}", i), "sprite", R"({"scale": [99, 99]})");
  request.width = request.height = 1280;
  CHECK_THAT(refusal(), ContainsSubstring("times over") && ContainsSubstring("Ask for a smaller picture"));
  request.width = 16;
  CHECK(take().coverage.size() == 3000);
}

TEST_CASE_METHOD(Studio, "Text in hundreds of huge sizes is refused") {
  for (int size = 20; size < 420; ++size) {
    add(fmt::format("text{}", size), "text",
        fmt::format(
            R"({{"text": "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", "pivot": [0, 0], "wrapWidth": 3000,
          "bold": {}, "fontSize": {}}})",
            size % 2 == 0, size * (size < 384 ? 0.25 : 1 + (size - 384) / 50.0)));
  }
  request.area = Box{{0, 0}, {4000, 4000}};
  request.width = request.height = 4000;
  CHECK_THAT(refusal(), ContainsSubstring("too much detail"));
}

TEST_CASE_METHOD(Studio, "Labels change the picture and not the report") {
  add_box("wall", {{80, 50}, {120, 70}});
  const Screenshot plain = take();
  request.labels = true;
  const Screenshot marked = take();
  CHECK(lines_of(marked) == lines_of(plain));
  CHECK(marked.image.at(100, 60) == red);
  CHECK(plain.image.at(79, 60) == black);
  CHECK(marked.image.at(79, 60) != black);
  CHECK(marked.image.at(100, 0) == white);
  request.report = false;
  CHECK(take().coverage.empty());
  CHECK(take().image == marked.image);
}

TEST_CASE_METHOD(Studio, "Labels in a crowd stay apart, and a lone small object still gets one") {
  for (int i = 0; i < 300; ++i) {
    const int row = i / 20;
    const Vec2 corner{i % 20 * 60.0, row * 45.0};
    add_box(fmt::format("Tile {}", i), {corner, corner + Vec2{60, 45}});
  }
  add_box("Key", {{600, 700}, {606, 706}});
  const auto placed = labels();
  CHECK(placed.size() >= 30);
  CHECK(placed.size() <= 40);
  CHECK(std::ranges::contains(placed, "Key", &Label::text));
  for (const Label& label : placed) {
    CHECK(label.plate.overlaps(label.outline));
    CHECK(std::ranges::count_if(placed, [&](const Label& other) { return other.plate.overlaps(label.plate); }) == 1);
  }
}

TEST_CASE_METHOD(Studio, "A label is one short line, with the start of the id where the name does not tell") {
  const std::array<std::pair<std::string_view, std::string_view>, 4> names{
      {{"first1", "Crate"},
       {"second2", "Crate"},
       {"third3", "宝箱"},
       {"long", "Schöner Name\\nof a great many words"}}};
  std::vector<RecordId> subjects;
  for (const auto& [id, name] : names) {
    const Vec2 corner{100 + 250.0 * static_cast<double>(subjects.size()), 100};
    add_box(id, {corner, corner + Vec2{30, 30}});
    set(id, fmt::format(R"({{"name": "{}"}})", name));
    subjects.emplace_back(id);
  }
  add_box("other", {{100, 400}, {130, 430}});
  std::vector<std::string> texts;
  for (const Label& label : labels(subjects)) texts.push_back(label.text);
  CHECK(texts ==
        std::vector<std::string>{"Crate (firs…)", "Crate (seco…)", "shape (thir…)", "Schöner Name of a great …"});
}

TEST_CASE("Ticks stand at round numbers") {
  const auto ticks = [](double origin, double zoom) {
    std::string text;
    for (const Tick& tick : ticks_along(origin, zoom, 300, 80)) text += fmt::format("{}@{:.0f} ", tick.text, tick.at);
    return text;
  };
  CHECK(ticks(-130, 1) == "-100@30 0@130 100@230 ");
  CHECK(ticks(0.1, 500) == "0.2@50 0.4@150 0.6@250 ");
  CHECK(ticks(1e9, 0.02) == "1000000000@0 1000005000@100 1000010000@200 ");
}

}  // namespace
}  // namespace troupe::test
