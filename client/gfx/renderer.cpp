#include "client/gfx/renderer.hpp"

#include <cstddef>

#include "client/gfx/texture_cache.hpp"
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

Result<GlObject> make_program() {
  GlObject program = GlObject::program();
  for (const auto& [stage, source] :
       {std::pair{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GlObject shader = GlObject::shader(stage);
    glShaderSource(shader.name(), 1, &source, nullptr);
    glCompileShader(shader.name());
    glAttachShader(program.name(), shader.name());
  }
  glLinkProgram(program.name());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;
  std::array<char, 1024> log{};
  glGetProgramInfoLog(program.name(), log.size(), nullptr, log.data());
  return fail("The graphics driver refused Troupe's shaders: {}", log.data());
}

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

}  // namespace

struct Renderer::State {
  GlObject program;
  GLint picture_size = glGetUniformLocation(program.name(), "picture_size");
  GLint sheet_size = glGetUniformLocation(program.name(), "sheet_size");

  GlObject layout = GlObject::vertex_array();
  GlObject vertices = GlObject::buffer();
  GlObject indices = GlObject::buffer();
  GlObject framebuffer = GlObject::framebuffer();
  GlObject picture = GlObject::texture();
  int width = 0;
  int height = 0;
  TextureCache textures;

  void describe_vertices() const {
    glBindVertexArray(layout.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices.name());
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, x)));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, u)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), offset(offsetof(Vertex, color)));
    for (const GLuint attribute : {0U, 1U, 2U}) glEnableVertexAttribArray(attribute);
    glBindVertexArray(0);
  }

  void start_picture(const DrawList& list) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const int wanted_width = std::clamp(list.width, 1, textures.side_limit());
    const int wanted_height = std::clamp(list.height, 1, textures.side_limit());
    if (width != wanted_width || height != wanted_height) {
      width = wanted_width;
      height = wanted_height;
      glBindTexture(GL_TEXTURE_2D, picture.name());
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
      set_sampling(false);
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.name(), 0);
    }
    glViewport(0, 0, width, height);
    glDisable(GL_SCISSOR_TEST);
    const Color background = premultiplied(list.background);
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glClearColor(share(background.r), share(background.g), share(background.b), share(background.a));
    glClear(GL_COLOR_BUFFER_BIT);
  }

  void draw_batches(const DrawList& list) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(program.name());
    glUniform2f(picture_size, static_cast<float>(list.width), static_cast<float>(list.height));
    glBindVertexArray(layout.name());
    stream(GL_ARRAY_BUFFER, vertices, list.vertices);
    stream(GL_ELEMENT_ARRAY_BUFFER, indices, list.indices);
    for (const Batch& batch : list.batches) {
      const Sheet& sheet = *list.sheets[batch.sheet];
      textures.bind(sheet, batch.smooth);
      glUniform2f(sheet_size, static_cast<float>(sheet.image->width), static_cast<float>(sheet.image->height));
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.count), GL_UNSIGNED_INT,
                     offset(batch.first * sizeof(std::uint32_t)));
    }
    glBindVertexArray(0);
  }
};

Result<Renderer> Renderer::create() {
  if (const int version = epoxy_gl_version(); !epoxy_is_desktop_gl() || version < 33) {
    return fail("Troupe needs OpenGL 3.3, and the graphics driver offers {}.{}.", version / 10, version % 10);
  }
  auto program = make_program();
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
  glActiveTexture(GL_TEXTURE0);
  state_->start_picture(list);
  if (!list.batches.empty()) state_->draw_batches(list);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return state_->picture.name();
}

Image Renderer::read_back() const {
  if (state_->width == 0) return {};
  Image image = read_pixels(state_->framebuffer.name(), state_->width, state_->height);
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
