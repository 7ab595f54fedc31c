// Owns a descriptor of the system.
#pragma once

#include <unistd.h>

#include <system_error>

namespace troupe::server {

/// Passes on the result of a system call, or throws if it failed.
inline int checked(int result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

class Descriptor {
 public:
  /// Takes the result of the `call` that makes one.
  Descriptor(int result, const char* call) : number_(checked(result, call)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  int get() const { return number_; }

 private:
  int number_;
};

}  // namespace troupe::server
