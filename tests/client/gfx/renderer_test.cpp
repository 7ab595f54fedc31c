#include "client/gfx/renderer.hpp"

#include <epoxy/gl.h>

// GLFW must find a GL header already included.
#include <GLFW/glfw3.h>

#include "client/starters/starters.hpp"
#include "core/art/effects/formula.hpp"
#include "core/commands/library.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/grid.hpp"
#include "core/render/painter.hpp"
#include "core/render/rasterizer.hpp"
#include "core/render/specimen.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/core/scene/test_fonts.hpp"
#include "tests/core/scene/test_scene.hpp"
#include "tests/support/display.hpp"

namespace troupe::test {
namespace {

/// A current OpenGL 3.3 context, in a window of 8 x 8 pixels on a display of its own.
class Window {
 public:
  Window() {
    setenv("DISPLAY", display_.name().c_str(), 1);
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    REQUIRE(glfwInit() == GLFW_TRUE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(8, 8, "Test", nullptr, nullptr);
    REQUIRE(window != nullptr);
    glfwMakeContextCurrent(window);
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { glfwTerminate(); }

 private:
  VirtualDisplay display_{64, 64};
};

struct Gl {
  Image draw(const DrawList& list) {
    renderer.draw(list);
    Image image = renderer.read_back();
    REQUIRE(glGetError() == GL_NO_ERROR);
    return image;
  }

  Window window;
  Renderer renderer = value_of(Renderer::create());
  Painter painter;
};

TEST_CASE_METHOD(Gl, "OpenGL and the CPU draw the starters alike at any zoom") {
  for (const std::string_view id : {"meadow", "cottage", "platformer"}) {
    Imported imported(find_starter(id)->make({}));
    Stage stage;
    stage.update(imported.model(), imported.scene().id);
    for (const Viewport& viewport :
         {Viewport{{0, 0}, 1, 960, 540}, {{-31.3, -20.7}, 0.37, 400, 240}, {{30.5, 40.25}, 3.1, 500, 400}}) {
      const DrawList& list = painter.paint(stage, viewport, imported.images());
      CAPTURE(id, viewport.zoom);
      CHECK(agreement(draw(list), rasterize(list), 3) > 0.999);
    }
  }
}

TEST_CASE_METHOD(Gl, "OpenGL and the CPU draw the library's particles and shaders and vector art alike") {
  for (const LibraryItem& item : library_items()) {
    if (!is_effect(*item.record) && !is_drawn_art(*item.record)) continue;
    Specimen specimen;
    specimen.update(library_model(), *item.record);
    for (const double zoom : {1.0, 3.0}) {
      const Box area = specimen.extent();
      const Viewport viewport{area.min, zoom, static_cast<int>(area.size().x * zoom),
                              static_cast<int>(area.size().y * zoom)};
      const DrawList& list = specimen.paint(
          viewport, {},
          {.background = item.record->title() == "Sparks" ? black : clear, .time = 1700, .progress = 0.3});
      CAPTURE(item.record->title(), zoom);
      CHECK(agreement(draw(list), rasterize(list), 4) > 0.99);
    }
  }
}

TEST_CASE_METHOD(Gl,
                 "OpenGL and the CPU agree on every node of shaders and on cameras that shade or draw into a texture") {
  for (const char* color :
       {"blur(color: blur(color: picture().color).color, reach: [0, 3]).color",
        "pass(color: picture().color * \"#80ff80\", offset: [2, 1]).color",
        "texture(texture: \"Feed\", at: uv() * 2).color",
        "color(speckle(at: floor(position() / 4)), noise(at: position() / 7), ramp(length(uv()), 0.2, 0.9))",
        "color(sqrt(abs(cos(angle(rotate(direction(40), time() * 9))))), power(0.5, 2) + 7 % 3 / 9, 0)",
        "color(round(dot(uv(), size()) / 40) / 2, 0, 1)",
        "gradient(by: split_color(picture(filter: \"smooth\", offset: [0.5, 0]).color).brightness)"}) {
    Imported project{Import{}};
    const auto ids = project.edit(fmt::format(
        R"({{"command": "create", "as": "$feed", "kind": "cameratexture", "name": "Feed", "values": {{"size": [32, 32]}}}},
      {}, {{"command": "use_library", "name": "Moon", "as": "$moon"}}, {{"command": "use_library", "name": "Fire", "as": "$fire"}},
      {{"command": "use_library", "name": "CRT", "as": "$crt"}}, {{"command": "create", "as": "$scene", "kind": "scene"}},
      {{"command": "create", "kind": "sprite", "parent": "$scene", "values": {{"texture": "$moon", "position": [40, 40], "shader": "$shader"}}}},
      {{"command": "create", "kind": "emitter", "parent": "$scene", "values": {{"particles": "$fire", "position": [100, 70], "shader": "$shader"}}}},
      {{"command": "create", "kind": "sprite", "parent": "$scene", "values": {{"texture": "$moon", "position": [40, 300]}}}},
      {{"command": "create", "kind": "camera", "parent": "$scene", "values": {{"target": "$feed", "position": [40, 300], "size": [32, 32]}}}},
      {{"command": "create", "as": "$eye", "kind": "camera", "parent": "$scene", "values": {{"shader": "$crt", "position": [64, 40], "size": [128, 80]}}}})",
        to_text(JsonObject{{"command", "write_graph"},
                           {"as", "$shader"},
                           {"kind", "shader"},
                           {"text", fmt::format("output(color: {}, padding: 3)", color)}})));
    Stage stage;
    stage.update(project.model(), ids.at("$scene"));
    REQUIRE(art::compile(project.model(), *project.model().find(ids.at("$shader"))));
    for (const RecordId& camera : {RecordId(), ids.at("$eye")}) {
      const DrawList& list = painter.paint(stage, {{0, 0}, 2, 256, 160}, {}, {.time = 500, .camera = camera});
      CAPTURE(color, camera.text());
      CHECK(agreement(draw(list), rasterize(list), 4) > 0.99);
    }
  }
}

TEST_CASE_METHOD(Gl, "OpenGL and the CPU agree on turned and see-through things over a clear background") {
  TestScene scene;
  scene.add_texture("crisp", four_colors());
  scene.add_texture("smooth", four_colors(), "smooth");
  scene.add("group", "group", R"({"position": [100, 100], "rotation": 25, "opacity": 0.8, "tint": "#ffe0c0"})");
  scene.add("a", "sprite", R"({"texture": "crisp", "scale": [60, -40]})", "group");
  scene.add("b", "sprite", R"({"texture": "smooth", "scale": [30, 70], "flipX": true})", "group");
  scene.add("c", "sprite", R"({"position": [-50, 50]})", "group");
  scene.add("d", "shape", R"({"shape": "ellipse", "fill": "#20408060", "strokeWidth": 5})", "group");
  scene.add("e", "text", R"({"text": "Turned", "bold": true, "fontSize": 40})", "group");
  const DrawList& list = painter.paint(scene.stage(), {{}, 1, 200, 200}, scene.images(), {.background = clear});
  CHECK(agreement(draw(list), rasterize(list), 3) > 0.999);
}

TEST_CASE_METHOD(Gl, "OpenGL and the CPU agree on frames and tiles and instances and clip areas and fonts") {
  TestScene scene;
  scene.add_texture("art", numbered(16, 16));
  scene.add("left", "frame", R"({"size": [8, 16], "sliceStart": [2, 3], "sliceEnd": [2, 3]})", "art");
  scene.add("right", "frame", R"({"at": [8, 0], "size": [8, 8], "trimStart": [1, 2]})", "art");
  scene.add("walk", "animation", "{}", "art");
  scene.add("set", "tileset", R"({"texture": "art", "tileSize": [8, 8]})", "");
  scene.add_texture("letters", letter_sheet());
  scene.font_files = {{"bitmap", std::string(text_bitmap_font)}, {"square", square_font()}};
  scene.add_font("bitmap", "letters");
  scene.add_font("square");

  scene.add("sky", "sprite", R"({"texture": "set", "tile": "1,1", "repeat": "both", "opacity": 0.3, "z": -1})");
  scene.add("map", "tilemap", R"({"cellSize": [8, 8], "position": [10, 150]})");
  scene.add("ground", "tilelayer", "{}", "map");
  scene.model.paint(RecordId("ground"), [](Grid& grid) {
    for (int x = 0; x < 20; ++x) grid.set({x, x % 3}, x % 2 == 0 ? "set:0,0" : "set:1,0 x d");
  });
  scene.add("card", "prefab", "{}", "");
  scene.add("window", "clip", R"({"size": [70, 50], "rotation": 20})", "card");
  scene.add("panel", "sprite", R"({"texture": "left", "size": [80, 44]})", "window");
  scene.add("hero", "sprite", R"({"texture": "walk", "scale": [3, 3], "position": [25, 0]})", "window");
  scene.add("ball", "shape", R"({"shape": "ellipse", "size": [40, 40], "position": [-30, 20]})", "window");
  scene.add("one", "instance", R"({"prefab": "card", "position": [50, 50]})");
  scene.add("two", "instance", R"({"prefab": "card", "position": [140, 70], "rotation": -20, "tint": "#80ff80c0"})");
  scene.add("small", "text", R"({"text": "ABc", "font": "bitmap", "fontSize": 16, "position": [50, 120]})");
  scene.add("large", "text", R"({"text": "Ab", "font": "square", "fontSize": 30, "position": [140, 125]})");
  for (const Viewport& viewport :
       {Viewport{{0, 0}, 1, 200, 200}, {{-31.3, -20.7}, 0.37, 100, 100}, {{30.5, 40.25}, 3.1, 400, 400}}) {
    const DrawList& list = painter.paint(scene.stage(), viewport, scene.images(), {.background = clear, .time = 150});
    CAPTURE(viewport.zoom);
    CHECK(agreement(draw(list), rasterize(list), 3) > 0.998);
  }
}

TEST_CASE_METHOD(Gl, "An image wider than OpenGL allows is still drawn") {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  Image wide = Image::filled(limit + 16, 1, red);
  std::fill_n(wide.pixels.rbegin(), 8, blue);
  TestScene scene;
  scene.add_texture("art", wide);
  scene.add("strip", "sprite", R"({"texture": "art", "pivot": [1, 0]})");
  const Image drawn = draw(painter.paint(scene.stage(), {{-16, 0}, 1, 16, 1}, scene.images()));
  CHECK(drawn.at(2, 0) == red);
  CHECK(drawn.at(13, 0) == blue);
}

TEST_CASE_METHOD(Gl, "A thumbnail is kept while in use and freed afterwards") {
  auto image = std::make_shared<const Image>(four_colors());
  const GlTexture texture = renderer.thumbnail(image, 4);
  Image shown = Image::filled(4, 4);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, shown.pixels.data());
  CHECK(shown.halved() == *image);

  const auto idle = std::make_shared<const Image>(Image::filled(900, 3));
  renderer.thumbnail(idle);
  for (int frame = 0; frame < 400; ++frame) {
    REQUIRE(renderer.thumbnail(image, 4) == texture);
    renderer.free_unused();
  }
  CHECK(renderer.texture_count() == 1);
  image.reset();
  renderer.free_unused();
  CHECK(glIsTexture(texture) == GL_FALSE);
}

TEST_CASE_METHOD(Gl, "A screenshot of the window is upright and opaque") {
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 8, 4);
  glClearColor(1, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  const Image shot = read_window(8, 8);
  CHECK(shot.at(0, 0) == black);
  CHECK(shot.at(0, 7) == red);
}

}  // namespace
}  // namespace troupe::test
