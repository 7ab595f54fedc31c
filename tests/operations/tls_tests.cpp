#include "client/link/client_setup.hpp"
#include "client/link/profile.hpp"
#include "tests/operations/studio.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;
using client::Address;
using client::Api;

std::string refusal(const Address& server) {
  const auto answer = Api({server}).sign_in("ada", TestServer::password);
  REQUIRE_FALSE(answer);
  return answer.error().message;
}

/// Makes NAME.pem and NAME.key, signed by ca.pem if `host` is given.
void certify(const fs::path& folder, const std::string& name, const std::string& host = {}) {
  Command command{.arguments = {tool("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                                "-noenc", "-subj", "/CN=" + name, "-keyout", name + ".key", "-out", name + ".pem"},
                  .folder = folder};
  if (!host.empty()) {
    command.arguments.append_range(
        std::vector<std::string>{"-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "subjectAltName=DNS:" + host});
  }
  REQUIRE(run(command).exit_code == 0);
}

TEST_CASE("A fingerprint travels in an address's text, and moves no cache folder") {
  const std::string pin = sha256("certificate");
  const Address address = must(Address::parse("Studio.lan#SHA256=" + pin));
  CHECK(address.text() == "https://studio.lan:7420#sha256=" + pin);
  CHECK(must(Address::parse(address.text())) == address);
  CHECK(must(Address::parse("https://studio.lan:7420/#sha256=" + pin.substr(0, 2) + ":" + pin.substr(2))) == address);
  for (const std::string& wrong : {"http://a#sha256=" + pin, "https://a#sha256=" + pin.substr(1), "https://a#" + pin})
    CHECK_FALSE(Address::parse(wrong));
  CHECK_THAT(client::client_setups(address, "t").front().text, ContainsSubstring(address.text()));
  CHECK_THAT(client::client_setups(address, "t").back().text, ContainsSubstring("https://studio.lan:7420/mcp"));

  const TemporaryFolder folder;
  const client::Profile profile(folder / "config", folder / "data", {});
  must(profile.remember({address, "ada", "secret"}));
  CHECK(must(profile.login()).server == address);
  Address other = address;
  other.fingerprint = sha256("another");
  CHECK(must(profile.account_folder({other, "ada"})) == must(profile.account_folder({address, "ada"})));
  must(profile.remember({other}));
  CHECK(must(profile.login()).token.empty());
}

TEST_CASE("Troupe's clients and stock ones work together over a certificate that the server made") {
  Studio studio;
  Team& team = studio.team;
  studio.restart_with("tls-self-signed = true");
  const Address server = studio.pinned();
  CHECK_THAT(team.server.process().output(), ContainsSubstring("listening on " + server.url()));
  CHECK(fs::status(team.server.data() / "tls-key.pem").permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));

  const auto seat = [&](const std::string& name) {
    auto options = team.options(name);
    options.login.server = server;
    return Team::open(options, State::saved);
  };
  const auto ada = seat("ada");
  const auto bo = seat("bo");
  // Far more than the sockets' buffers hold, and in both directions at once.
  for (int round = 0; round < 4; ++round) {
    ada->edit(setting(team.scene, fmt::format("property/a{}", round), Json(std::string(limits::mebibyte, 'a'))));
    bo->edit(setting(team.scene, fmt::format("property/b{}", round), Json(std::string(limits::mebibyte, 'b'))));
  }
  ada->edit(new_group(team.scene, "Sealed"));
  CHECK(bo->sees("Sealed"));
  CHECK(converge(*ada, *bo));
  const Bytes file = Bytes(20 * limits::mebibyte, 'f') + "end";
  const std::string hash = must(ada->session.add_file(file));
  const Api api({server, "bo", team.tokens.at("bo")});
  CHECK(eventually([&] { return api.get_file(team.project, hash).value_or("") == file; }));

  const std::string certificate = team.server.data() / "certificate.pem";
  Process stock({{tool("node"), TROUPE_SOURCE_DIR "/tests/support/stock_client.mjs",
                  fmt::format("wss://localhost:{}/sync", server.port), team.project.text()},
                 {{"TROUPE_TOKEN", team.tokens.at("bo")}, {"NODE_EXTRA_CA_CERTS", certificate}}});
  CHECK(eventually([&] {
    stock.write_line(to_text(JsonObject{{"do", "get"}, {"id", team.scene.text()}, {"key", "name"}}));
    return stock.read_line().value().contains("Level");
  }));
  const std::string fetch = fmt::format("fetch('{}/readyz').then((r) => r.text()).then(console.log)", server.url());
  CHECK_THAT(run({{tool("node"), "-e", fetch}, {{"NODE_EXTRA_CA_CERTS", certificate}}}).output,
             ContainsSubstring("ok"));
  const Finished shown = run({{tool("openssl"), "x509", "-in", certificate, "-noout", "-fingerprint", "-sha256"}});
  CHECK(must(Address::parse(server.url() + "#sha256" + shown.output.substr(shown.output.find('=')))) == server);

  studio.restart_with("tls-self-signed = true");
  CHECK(studio.pinned() == server);
  bo->edit(new_group(team.scene, "After"));
  CHECK(ada->sees("After"));
}

TEST_CASE("A client that cannot trust a server says why, and never falls back to plain text") {
  Studio studio;
  Address server = must(Address::parse(studio.team.server.url()));
  server.secure = true;
  CHECK_THAT(refusal(server), ContainsSubstring("does not speak TLS"));

  studio.restart_with("tls-self-signed = yes\nlog-level = debug");
  CHECK_THAT(refusal(server), ContainsSubstring("made its own certificate"));
  server.fingerprint = sha256("another");
  CHECK_THAT(refusal(server), ContainsSubstring("not the one that the address names"));
  auto options = studio.team.options("ada");
  options.login.server = server;
  Seat seat(options);
  CHECK(seat.reaches(State::offline));
  CHECK_FALSE(seat.session.loaded());
  CHECK_THAT(studio.team.server.process().errors(), !ContainsSubstring("Request"));

  CHECK_THAT(refusal(must(Address::parse(studio.team.server.url()))),
             ContainsSubstring("Start its address with https"));
  CHECK(Api({studio.pinned()}).sign_in("ada", TestServer::password));
}

TEST_CASE("A certificate from an authority is checked against the authorities and the host's name") {
  Studio studio;
  const fs::path folder = studio.folder.path();
  certify(folder, "ca");
  certify(folder, "server", "localhost");
  studio.restart_with("tls-cert = server.pem\ntls-key = server.key");
  CHECK_THAT(studio.team.server.process().output(), !ContainsSubstring("sha256"));
  const auto log_in = [&](std::string_view host, const std::optional<std::string>& authorities) {
    return outcome(run({{program("troupe"), "login", fmt::format("https://{}:{}", host, studio.team.server.port())},
                        {{"TROUPE_TOKEN", studio.team.tokens.at("ada")},
                         {"SSL_CERT_FILE", authorities},
                         {"XDG_CONFIG_HOME", folder / "config"},
                         {"XDG_DATA_HOME", folder / "data"}}}));
  };
  CHECK_THAT(log_in("localhost", folder / "ca.pem"), ContainsSubstring("0 Signed in"));
  CHECK_THAT(log_in("127.0.0.1", folder / "ca.pem"), ContainsSubstring("is not for 127.0.0.1"));
  CHECK_THAT(log_in("localhost", std::nullopt), ContainsSubstring("no authority that this computer trusts"));
  CHECK_THAT(log_in("localhost", folder / "none.pem"), ContainsSubstring("SSL_CERT_FILE names"));

  const auto serving = [&](const std::string& certificate, const std::string& key) {
    return outcome(operate({"serve", "--data", folder / "other", "--listen", "127.0.0.1:0", "--tls-cert",
                            folder / certificate, "--tls-key", folder / key}));
  };
  CHECK_THAT(serving("server.pem", "ca.key"), ContainsSubstring("does not belong"));
  CHECK_THAT(serving("server.key", "server.key"), ContainsSubstring("no usable certificate"));
  CHECK_THAT(serving("server.pem", "server.pem"), ContainsSubstring("no private key"));
  CHECK_THAT(serving("none.pem", "server.key"), ContainsSubstring("no such file"));
}

}  // namespace
}  // namespace troupe::test
