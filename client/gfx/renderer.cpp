#include "client/gfx/renderer.hpp"

#include <cstddef>
#include <deque>

#include "client/gfx/programs.hpp"
#include "client/gfx/texture_cache.hpp"
#include "core/art/effects/program.hpp"
#include "core/render/blending.hpp"

namespace troupe {
namespace {

// The picture's top lands in the texture's first row.
constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
uniform vec2 picture_size;
uniform vec2 sheet_size;
out vec2 uv;
out vec4 tint;
void main() {
  gl_Position = vec4(position / picture_size * 2.0 - 1.0, 0.0, 1.0);
  uv = texel / sheet_size;
  tint = vec4(color.rgb * color.a, color.a);
})";

constexpr const char* fragment_shader = R"(#version 330 core
uniform sampler2D sheet;
in vec2 uv;
in vec4 tint;
out vec4 result;
void main() { result = texture(sheet, uv) * tint; })";

/// GL takes an offset into a buffer as a pointer.
const void* offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

template <class T>
void stream(GLenum target, const GlObject& buffer, const std::vector<T>& items) {
  glBindBuffer(target, buffer.name());
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STREAM_DRAW);
}

Image read_pixels(GLuint framebuffer, int width, int height) {
  Image image = Image::filled(width, height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  return image;
}

/// A texture to draw into.
struct Target {
  Target() : texture(GlObject::texture()) {}

  GlObject texture;
  int width = 0;
  int height = 0;
};

}  // namespace

struct Renderer::State {
  explicit State(GlObject linked) : program(std::move(linked)) {}

  GlObject program;
  GLint picture_size = glGetUniformLocation(program.name(), "picture_size");
  GLint sheet_size = glGetUniformLocation(program.name(), "sheet_size");

  GlObject layout = GlObject::vertex_array();
  GlObject no_layout = GlObject::vertex_array();
  GlObject vertices = GlObject::buffer();
  GlObject indices = GlObject::buffer();
  GlObject framebuffer = GlObject::framebuffer();
  Target picture;
  TextureCache textures;
  ShaderPrograms shaders;
  /// For the sheets that are drawn first. They are handed out in the same order in each frame, and so keep their sizes.
  std::deque<Target> targets;
  std::size_t targets_used = 0;
  std::uint32_t indices_held = 0;
  bool in_software = std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe");
  std::unordered_map<const Sheet*, const Target*> rendered;

  void describe_vertices() const {
    glBindVertexArray(layout.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices.name());
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, x)));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, u)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), offset(offsetof(Vertex, color)));
    for (const GLuint attribute : {0U, 1U, 2U}) glEnableVertexAttribArray(attribute);
    glBindVertexArray(0);
  }

  void aim_at(Target& target, const DrawList& list) {
    const int width = std::clamp(list.width, 1, textures.side_limit());
    const int height = std::clamp(list.height, 1, textures.side_limit());
    if (target.width != width || target.height != height) {
      target.width = width;
      target.height = height;
      glBindTexture(GL_TEXTURE_2D, target.texture.name());
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
      set_sampling(false);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture.name(), 0);
    glViewport(0, 0, width, height);
  }

  Target& next_target() { return targets_used++ < targets.size() ? targets[targets_used - 1] : targets.emplace_back(); }

  /// Returns its size in texels.
  std::pair<int, int> bind(const Sheet& sheet, bool smooth) {
    if (sheet.rendering == nullptr) {
      textures.bind(sheet, smooth);
      return {sheet.image->width, sheet.image->height};
    }
    glBindTexture(GL_TEXTURE_2D, rendered.at(&sheet)->texture.name());
    set_sampling(smooth);
    return {sheet.rendering->list.width, sheet.rendering->list.height};
  }

  void render(const Sheet& sheet) {
    if (sheet.rendering == nullptr || rendered.contains(&sheet)) return;
    const Rendering& rendering = *sheet.rendering;
    for (const Patch& texture : rendering.textures) {
      if (texture.sheet != nullptr) render(*texture.sheet);
    }
    Target& plain = next_target();
    draw(rendering.list, plain);
    rendered[&sheet] = rendering.shader != nullptr ? &shade(rendering, &plain) : &plain;
  }

  /// Gives `plain` itself where the driver refuses the shader.
  const Target& shade(const Rendering& rendering, const Target* drawn) {
    const Target& plain = *drawn;
    constexpr std::size_t count = art::first_texture + art::most_textures;
    const auto four = [](double a, double b, double c, double d) {
      return std::array{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c), static_cast<float>(d)};
    };
    std::array<std::array<float, 4>, count> areas{};
    std::array<std::array<float, 4>, count> maps{};
    std::array<GLint, count> units{};
    for (std::size_t index = 0; index < rendering.textures.size(); ++index) {
      const auto& [sheet, area] = rendering.textures[index];
      if (sheet == nullptr) continue;
      const std::size_t unit = art::first_texture + index;
      glActiveTexture(GL_TEXTURE0 + (units.at(unit) = static_cast<GLint>(unit + 1)));
      bind(*sheet, false);
      areas.at(unit) = four(area.x, area.y, area.width, area.height);
      maps.at(unit) = four(0, 0, area.width, area.height);
    }
    std::vector<float> numbers = rendering.uniforms;
    numbers.resize((numbers.size() + 3) / 4 * 4);
    const Box& uv = rendering.uv;
    const Vec2 scale{plain.width / uv.size().x, plain.height / uv.size().y};
    const Target* last = &plain;
    glDisable(GL_BLEND);
    for (std::size_t pass = 0; pass < rendering.shader->glsl.size(); ++pass) {
      glActiveTexture(GL_TEXTURE0 + (units.at(pass) = static_cast<GLint>(pass + 1)));
      glBindTexture(GL_TEXTURE_2D, last->texture.name());
      areas.at(pass) = four(0, 0, plain.width, plain.height);
      maps.at(pass) = four(-uv.min.x * scale.x, -uv.min.y * scale.y, scale.x, scale.y);
      glActiveTexture(GL_TEXTURE0);
      const GLuint shader = shaders.find(rendering.shader->glsl[pass]);
      if (shader == 0) return *drawn;
      Target& result = next_target();
      aim_at(result, rendering.list);
      // The pictures that it does not read have this unit, where the target itself must not be.
      glBindTexture(GL_TEXTURE_2D, 0);
      glUseProgram(shader);
      glUniform4fv(glGetUniformLocation(shader, "numbers"), static_cast<GLsizei>(numbers.size() / 4), numbers.data());
      glUniform4fv(glGetUniformLocation(shader, "span"), 1, four(uv.min.x, uv.min.y, 1 / scale.x, 1 / scale.y).data());
      glUniform4fv(glGetUniformLocation(shader, "area"), count, areas.front().data());
      glUniform4fv(glGetUniformLocation(shader, "map"), count, maps.front().data());
      glUniform1iv(glGetUniformLocation(shader, "picture"), count, units.data());
      glBindVertexArray(no_layout.name());
      glDrawArrays(GL_TRIANGLES, 0, 3);
      last = &result;
    }
    return *last;
  }

  void draw(const DrawList& list, Target& target) {
    for (const auto& sheet : list.sheets) render(*sheet);
    aim_at(target, list);
    const Color background = premultiplied(list.background);
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glClearColor(share(background.r), share(background.g), share(background.b), share(background.a));
    glClear(GL_COLOR_BUFFER_BIT);
    if (list.batches.empty()) return;
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glUseProgram(program.name());
    glUniform2f(picture_size, static_cast<float>(list.width), static_cast<float>(list.height));
    glBindVertexArray(layout.name());
    stream(GL_ARRAY_BUFFER, vertices, list.vertices);
    stream(GL_ELEMENT_ARRAY_BUFFER, indices, list.indices);
    for (const Batch& batch : list.batches) {
      const auto [width, height] = bind(*list.sheets[batch.sheet], batch.smooth);
      glUniform2f(sheet_size, static_cast<float>(width), static_cast<float>(height));
      batch.glows ? glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE) : glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
      draw_triangles(batch);
    }
  }

  /// A driver may hold many times their size until it is told to begin on them. Without a graphics card it
  /// holds them in this process until they are drawn, so that is waited for.
  void draw_triangles(const Batch& batch) {
    constexpr std::uint32_t most_held = 3 * 8192;
    for (std::uint32_t done = 0; done < batch.count;) {
      const std::uint32_t count = std::min(batch.count - done, most_held - indices_held);
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                     offset((batch.first + done) * sizeof(std::uint32_t)));
      done += count;
      indices_held = (indices_held + count) % most_held;
      if (indices_held == 0) in_software ? glFinish() : glFlush();
    }
  }
};

Result<Renderer> Renderer::create() {
  if (const int version = epoxy_gl_version(); !epoxy_is_desktop_gl() || version < 33) {
    return fail("Troupe needs OpenGL 3.3, and the graphics driver offers {}.{}.", version / 10, version % 10);
  }
  auto program = link_program(vertex_shader, fragment_shader);
  TROUPE_TRY(program);
  auto state = std::make_unique<State>(std::move(*program));
  state->describe_vertices();
  return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

GlTexture Renderer::draw(const DrawList& list) {
  State& state = *state_;
  glActiveTexture(GL_TEXTURE0);
  glBindFramebuffer(GL_FRAMEBUFFER, state.framebuffer.name());
  glDisable(GL_SCISSOR_TEST);
  state.draw(list, state.picture);
  glBindVertexArray(0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  state.rendered.clear();
  while (state.targets.size() > state.targets_used) state.targets.pop_back();
  state.targets_used = 0;
  state.indices_held = 0;
  return state.picture.texture.name();
}

Image Renderer::read_back() const {
  if (state_->picture.width == 0) return {};
  Image image = read_pixels(state_->framebuffer.name(), state_->picture.width, state_->picture.height);
  for (Color& pixel : image.pixels) pixel = straightened(pixel);
  return image;
}

GlTexture Renderer::thumbnail(const std::shared_ptr<const Image>& image, int longest_side) {
  return state_->textures.thumbnail(image, longest_side);
}

void Renderer::free_unused() { state_->textures.free_unused(); }

std::size_t Renderer::texture_count() const { return state_->textures.size(); }

Image read_window(int width, int height) {
  const Image bottom_up = read_pixels(0, width, height);
  Image image = Image::filled(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.at(x, y) = bottom_up.at(x, height - 1 - y);
      image.at(x, y).a = 255;
    }
  }
  return image;
}

}  // namespace troupe
