// Makes writing fail as it does on a full disk.
#pragma once

#include <sys/resource.h>

#include <csignal>

namespace troupe::test {

/// While it lives, this process cannot make any file longer than `bytes`. Check results afterwards, since the test's
/// own output may be a file too.
class FullDisk {
 public:
  explicit FullDisk(std::size_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &original_);
    const rlimit lowered{bytes, original_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &lowered);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    ::setrlimit(RLIMIT_FSIZE, &original_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit original_{};
  void (*handler_)(int);
};

}  // namespace troupe::test
