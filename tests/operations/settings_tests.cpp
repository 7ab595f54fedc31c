#include "server/http/proxies.hpp"
#include "tests/operations/studio.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

struct Config {
  std::string check(std::string_view text, const std::vector<std::string>& flags = {},
                    const std::map<std::string, std::optional<std::string>>& environment = {}) const {
    must(write_file(folder / "troupe.conf", text));
    Command command{{program("troupe-server"), "serve", "--check", "--config", folder / "troupe.conf"}, environment};
    command.arguments.append_range(flags);
    return outcome(run(command));
  }
  TemporaryFolder folder;
};

TEST_CASE("A flag beats the environment, which beats the file") {
  const Config config;
  const std::string said = config.check(
      "\xef\xbb\xbf# Ours\r\nDATA=\"my data\" # here\r\n\r\nmax_rate = 1\r\nagent-rate = 1\r\nagent-queue = 1\r\n"
      "database = postgresql://ada:hunter2@db/troupe\r\ntrusted-proxy = 10.0.0.1\r\ntrusted-proxy = ::1",
      {"--max-rate", "3"}, {{"TROUPE_MAX_RATE", "2"}, {"TROUPE_AGENT_RATE", "2"}, {"TROUPE_AGENT_QUEUE", ""}});
  CHECK_THAT(said, StartsWith("0 data = " + (config.folder / "my data").string() + "  #"));
  CHECK_THAT(said, ContainsSubstring("max-rate = 3  # flag"));
  CHECK_THAT(said, ContainsSubstring("agent-rate = 2  # TROUPE_AGENT_RATE"));
  CHECK_THAT(said, ContainsSubstring("agent-queue = 1  #") && ContainsSubstring("line 6"));
  CHECK_THAT(said, ContainsSubstring("trusted-proxy = 10.0.0.1, ::1") && !ContainsSubstring("hunter2"));
}

TEST_CASE("A wrong setting is refused with its place and its cause") {
  const Config config;
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"max-conections = 5", R"(line 2: There is no setting "max-conections". The nearest is "max-connections")"},
           {"max-body = lots", "line 2: --max-body"},
           {"data = other", "line 2: data is set twice"},
           {"listen: 127.0.0.1:1", "line 2: A setting looks like"},
           {"listen =", "line 2: listen has no value"},
           {"listen = \"a", "not closed"},
           {"trusted-proxy = 10.0.0.0/33", "is not an IP address"},
           {"log-level = loud", "line 2: --log-level"},
           {"tls-self-signed = perhaps", "line 2"},
           {"public-url = studio.lan", "must be like"},
           {"tls-cert = a.pem", "go together"}}) {
    CHECK_THAT(config.check("data = data\n" + line), StartsWith("2 ") && ContainsSubstring(cause));
  }
  CHECK_THAT(config.check("data = a", {}, {{"TROUPE_MAX_RATE", "0"}}), ContainsSubstring("TROUPE_MAX_RATE: "));
  CHECK_THAT(config.check(""), ContainsSubstring("--data is required"));
}

TEST_CASE("A client's address is the right-most one that no trusted proxy has") {
  server::TrustedProxies proxies;
  CHECK(proxies.client("10.0.0.1", "192.0.2.1") == "10.0.0.1");
  for (const char* range : {"10.0.0.0/9", "fd00::/8", "127.0.0.1"}) must(proxies.add(range));
  CHECK(proxies.client("10.127.0.1", "198.51.100.9, 192.0.2.1,10.0.0.2") == "192.0.2.1");
  CHECK(proxies.client("10.128.0.1", "192.0.2.1") == "10.128.0.1");
  CHECK(proxies.client("::ffff:127.0.0.1", "192.0.2.1:5000") == "192.0.2.1");
  CHECK(proxies.client("::ffff:192.0.2.7", "192.0.2.1") == "192.0.2.7");
  CHECK(proxies.client("fd00::1", " [2001:DB8:0::1]:443 ") == "2001:db8::1");
  CHECK(proxies.client("10.0.0.1", "192.0.2.1, unknown, 10.0.0.2") == "10.0.0.2");
  CHECK(proxies.client("10.0.0.1", "") == "10.0.0.1");
  for (const char* wrong : {"", "proxy.lan", "10.0.0.0/", "10.0.0.0/-1", "10.0.0/8", "::/129"})
    CHECK_FALSE(proxies.add(wrong));
}

}  // namespace
}  // namespace troupe::test
