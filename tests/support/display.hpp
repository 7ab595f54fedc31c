// A virtual X display for tests that open a window.
#pragma once

#include "tests/support/process.hpp"

namespace troupe::test {

/// Runs Xvfb on a display number that nothing else has.
class VirtualDisplay {
 public:
  explicit VirtualDisplay(int width = 1600, int height = 1000);
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  /// The value for DISPLAY, such as ":3".
  const std::string& name() const { return name_; }
  /// Makes `command` open its windows here, even in a Wayland session.
  Command showing(Command command) const;

 private:
  Process server_;
  std::string name_;
};

}  // namespace troupe::test
