#include "server/serve/contact.hpp"

#include <boost/url/authority_view.hpp>
#include <random>

#include "core/base/text.hpp"
#include "server/serve/platform.hpp"

namespace troupe::server {

Result<Contact> parse_advertised(std::string_view text) {
  const bool bare_ipv6 = std::ranges::count(text, ':') > 1 && !text.starts_with('[');
  const std::string written = bare_ipv6 ? fmt::format("[{}]", text) : std::string(text);
  const auto parsed = boost::urls::parse_authority(written);
  if (!parsed || parsed->has_userinfo() || parsed->host().empty() || (parsed->has_port() && parsed->port_number() == 0))
    return fail("{} is not HOST or HOST:PORT, as in 10.0.0.5:7420.", in_quotes(text));
  return Contact{.host = parsed->host_address(), .port = parsed->port_number()};
}

Contact make_contact(Contact advertised, const Listener& listener, const transport::TlsContext& tls) {
  std::random_device chance;
  Contact contact = std::move(advertised);
  contact.id = static_cast<ServerId>(std::uniform_int_distribution<std::int32_t>(1)(chance));
  contact.secret = random_text(32);
  if (contact.host.empty()) contact.host = listener.host().empty() ? platform::host_name() : listener.host();
  if (contact.port == 0) contact.port = listener.port();
  if (tls) contact.fingerprint = transport::own_fingerprint(tls);
  return contact;
}

}  // namespace troupe::server
