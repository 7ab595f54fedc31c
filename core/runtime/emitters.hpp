// When the emitters of a running game were switched on and off, which is all that their particles need to know.
#pragma once

#include "core/runtime/system.hpp"

namespace troupe::runtime {

class Emitters : public System {
 public:
  explicit Emitters(World& world) : world_(world) {}

  void added(std::span<Object* const> objects) override;
  void changed(Object& object, std::string_view key) override;

 private:
  World& world_;
};

}  // namespace troupe::runtime
