// Sockets that can be asked, without waiting, which of them have input. This one is for Linux.
#pragma once

#include <cstddef>

#include "server/base/descriptor.hpp"
#include "server/base/few.hpp"

namespace troupe::server {

/// Input on one of them wakes no thread. A socket that is closed leaves by itself.
class ReadySet {
 public:
  ReadySet();

  /// False if the system has no room for it.
  bool add(int socket) const;
  void remove(int socket) const;
  /// At most `most` of those that have ended, or have had input since they were last given. Read all of it.
  Few<int> ready(std::size_t most) const;

 private:
  Descriptor descriptor_;
};

}  // namespace troupe::server
