#include "server/http/proxies.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/base/text.hpp"

namespace troupe::server {
namespace {

using Ip = std::array<unsigned char, 16>;
constexpr Ip mapped{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr unsigned mapped_bytes = 12;

std::optional<Ip> parse_ip(std::string_view text) {
  const std::string whole(text.substr(0, text.find('%')));
  Ip address = mapped;
  const bool six = whole.contains(':');
  if (::inet_pton(six ? AF_INET6 : AF_INET, whole.c_str(), &address.at(six ? 0 : mapped_bytes)) != 1) return {};
  return address;
}

std::string ip_text(const Ip& address) {
  const bool four = std::equal(mapped.begin(), mapped.begin() + mapped_bytes, address.begin());
  std::array<char, INET6_ADDRSTRLEN> text{};
  ::inet_ntop(four ? AF_INET : AF_INET6, &address.at(four ? mapped_bytes : 0), text.data(), text.size());
  return text.data();
}

/// Some proxies add the port, as in "192.0.2.1:5000" or "[2001:db8::1]:5000".
std::optional<Ip> parse_entry(std::string_view entry) {
  entry.remove_prefix(std::min(entry.find_first_not_of(" \t"), entry.size()));
  entry = entry.substr(0, entry.find_last_not_of(" \t") + 1);
  if (entry.starts_with('[')) return parse_ip(entry.substr(1, entry.find(']') - 1));
  return parse_ip(std::ranges::count(entry, ':') == 1 ? entry.substr(0, entry.find(':')) : entry);
}

}  // namespace

Result<> TrustedProxies::add(std::string_view range) {
  const std::size_t slash = range.find('/');
  const std::optional<Ip> start = parse_ip(range.substr(0, slash));
  const unsigned most = range.contains(':') ? 128 : 32;
  unsigned bits = most;
  bool whole = true;
  if (slash != std::string_view::npos) {
    const auto parsed = std::from_chars(range.begin() + slash + 1, range.end(), bits);
    whole = parsed.ec == std::errc() && parsed.ptr == range.end();
  }
  if (!start || !whole || bits > most) {
    return fail("{} is not an IP address, or a range such as 10.0.0.0/8.", in_quotes(range));
  }
  ranges_.push_back({*start, bits + 128 - most});
  return {};
}

bool TrustedProxies::trusts(const Ip& address) const {
  return std::ranges::any_of(ranges_, [&](const Range& range) {
    for (unsigned bit = 0; bit < range.bits; ++bit) {
      if (((address.at(bit / 8) ^ range.start.at(bit / 8)) & (0x80U >> (bit % 8))) != 0) return false;
    }
    return true;
  });
}

std::string TrustedProxies::client(const std::string& peer, std::string_view forwarded_for) const {
  const std::optional<Ip> connected = parse_ip(peer);
  if (!connected) return peer;
  Ip address = *connected;
  while (!forwarded_for.empty() && trusts(address)) {
    const std::size_t comma = forwarded_for.rfind(',');
    const std::optional<Ip> earlier = parse_entry(forwarded_for.substr(comma + 1));
    if (!earlier) break;
    address = *earlier;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  return ip_text(address);
}

}  // namespace troupe::server
