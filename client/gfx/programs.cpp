#include "client/gfx/programs.hpp"

#include <array>

namespace troupe {
namespace {

constexpr const char* whole_picture = R"(#version 330 core
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); })";

/// Each edit of a shader's wires makes another.
constexpr std::size_t most_programs = 256;

}  // namespace

Result<GlObject> link_program(const char* vertex_shader, const char* fragment_shader) {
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

GLuint ShaderPrograms::find(const std::string& fragment_shader) {
  auto found = programs_.find(fragment_shader);
  if (found == programs_.end()) {
    if (programs_.size() >= most_programs) programs_.clear();
    found = programs_.emplace(fragment_shader, link_program(whole_picture, fragment_shader.c_str())).first;
  }
  return found->second ? found->second->name() : 0;
}

}  // namespace troupe
