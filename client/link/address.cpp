#include "client/link/address.hpp"

#include <boost/url/parse.hpp>

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

std::uint16_t port_of_scheme(bool secure) { return secure ? 443 : 80; }

/// Also takes the hex digits as OpenSSL prints them, in capitals with colons.
Result<std::string> fingerprint_in(std::string_view fragment) {
  constexpr std::string_view key = "sha256=";
  std::string text = lowered(fragment);
  std::erase(text, ':');
  if (!text.starts_with(key) || !is_sha256(text.substr(key.size()))) {
    return fail("After # a server's address has sha256= and the 64 hex digits of its certificate. Copy all of it.");
  }
  return text.substr(key.size());
}

}  // namespace

Result<Address> Address::parse(std::string_view typed) {
  const auto text = trimmed(typed);
  const bool has_scheme = text.contains("://");
  const std::string_view implied = text.contains('#') && !text.ends_with('#') ? "https://" : "http://";
  const std::string whole = std::string(has_scheme ? "" : implied) + std::string(text);
  const auto url = boost::urls::parse_uri(whole);
  if (url && url->has_userinfo()) return fail("Leave the name and password out of the server's address.");
  if (!url || url->encoded_host().empty() || url->encoded_host().contains('%') || url->has_query()) {
    return fail("{} is not a server's address. One looks like studio.lan:7420 or http://192.168.1.20:7420.",
                in_quotes(text));
  }

  const auto scheme = lowered(url->scheme());
  Address address{.host = lowered(url->host_address()), .secure = scheme == "https" || scheme == "wss"};
  if (!address.secure && scheme != "http" && scheme != "ws") {
    return fail("A server's address starts with http:// or https://, not {}://.", printable(scheme));
  }
  if (url->has_port()) {
    address.port = url->port_number();
    if (address.port == 0) return fail("The port in {} must be a number from 1 to 65535.", in_quotes(text));
  } else if (has_scheme) {
    address.port = port_of_scheme(address.secure);
  }
  if (!url->encoded_fragment().empty()) {
    const auto fingerprint = fingerprint_in(url->fragment());
    TROUPE_TRY(fingerprint);
    if (!address.secure) return fail("An address with a certificate's fingerprint starts with https://.");
    address.fingerprint = *fingerprint;
  }
  address.prefix = std::string_view(url->encoded_path());
  while (address.prefix.ends_with('/')) address.prefix.pop_back();
  return address;
}

std::string Address::authority() const {
  auto name = host.contains(':') ? "[" + host + "]" : host;
  return port == port_of_scheme(secure) ? name : fmt::format("{}:{}", name, port);
}

std::string Address::text() const { return fingerprint.empty() ? url() : url() + "#sha256=" + fingerprint; }

std::string Address::url() const { return fmt::format("{}://{}{}", secure ? "https" : "http", authority(), prefix); }

}  // namespace troupe::client
