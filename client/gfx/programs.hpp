// Links GL programs, and keeps those of projects' shaders.
#pragma once

#include <map>

#include "client/gfx/gl_object.hpp"
#include "core/base/result.hpp"

namespace troupe {

Result<GlObject> link_program(const char* vertex_shader, const char* fragment_shader);

class ShaderPrograms {
 public:
  /// One that covers the whole picture with three vertices. Zero if the driver refuses it.
  GLuint find(const std::string& fragment_shader);

 private:
  std::map<std::string, Result<GlObject>> programs_;
};

}  // namespace troupe
