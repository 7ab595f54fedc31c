// The reverse proxies whose word on a client's address is taken.
#pragma once

#include <array>
#include <vector>

#include "core/base/result.hpp"

namespace troupe::server {

class TrustedProxies {
 public:
  /// Takes an address, or a range such as "10.0.0.0/8" or "fd00::/8".
  Result<> add(std::string_view range);

  /// Who is behind a connection from `peer`, given its X-Forwarded-For fields joined by commas. Each proxy adds the
  /// address that it saw on the right, so all to the left of the first untrusted one may be made up.
  std::string client(const std::string& peer, std::string_view forwarded_for) const;

 private:
  /// An IPv4 address is held as the IPv6 address that maps it.
  using Ip = std::array<unsigned char, 16>;
  struct Range {
    Ip start;
    unsigned bits;
  };

  bool trusts(const Ip& address) const;

  std::vector<Range> ranges_;
};

}  // namespace troupe::server
