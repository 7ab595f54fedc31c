// Owners for the names of GL objects.
#pragma once

#include <epoxy/gl.h>

#include <utility>

namespace troupe {

class GlObject {
 public:
  using Release = void (*)(GLuint);
  GlObject(GLuint name, Release release) : name_(name), release_(release) {}
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), release_(other.release_) {}
  GlObject& operator=(GlObject&&) = delete;
  ~GlObject() {
    if (name_ != 0) release_(name_);
  }

  static GlObject texture() {
    return {generate(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }};
  }
  static GlObject buffer() {
    return {generate(glGenBuffers), [](GLuint name) { glDeleteBuffers(1, &name); }};
  }
  static GlObject vertex_array() {
    return {generate(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }};
  }
  static GlObject framebuffer() {
    return {generate(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }};
  }
  static GlObject shader(GLenum stage) {
    return {glCreateShader(stage), [](GLuint name) { glDeleteShader(name); }};
  }
  static GlObject program() {
    return {glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }};
  }

  GLuint name() const { return name_; }

 private:
  static GLuint generate(void (*make)(GLsizei, GLuint*)) {
    GLuint name = 0;
    make(1, &name);
    return name;
  }

  GLuint name_;
  Release release_;
};

}  // namespace troupe
