#include <catch2/matchers/catch_matchers_string.hpp>
#include <thread>

#include "client/link/profile.hpp"
#include "core/base/files.hpp"
#include "tests/client/link/team.hpp"

namespace troupe::test {
namespace {

using namespace client;
using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;
using Cause = ApiError::Cause;
namespace fs = std::filesystem;

Address at(std::string_view text) { return must(Address::parse(text)); }

TEST_CASE("An address reads the same however it is typed") {
  for (const auto& [typed, spelling] : std::map<std::string, std::string>{
           {"studio.lan", "http://studio.lan:7420"},
           {" Studio.LAN:8000\r\n", "http://studio.lan:8000"},
           {"HTTP://studio.lan:7420/", "http://studio.lan:7420"},
           {"http://studio.lan", "http://studio.lan"},
           {"studio.lan:80", "http://studio.lan"},
           {"ws://127.0.0.1:7420", "http://127.0.0.1:7420"},
           {"https://studio.lan/troupe//", "https://studio.lan/troupe"},
           {"[::1]:9", "http://[::1]:9"},
       }) {
    CHECK(at(typed).text() == spelling);
    CHECK(at(spelling) == at(typed));
  }
  for (const auto* wrong : {"", "http://", "a b", "ftp://studio.lan", "studio.lan:0", "studio.lan:65536",
                            "studio.lan:x", "a%0d%0aHost", "studio.lan/?token=1"}) {
    CAPTURE(wrong);
    CHECK_FALSE(Address::parse(wrong));
  }
  CHECK_THAT(Address::parse("http://ada:secret@studio.lan").error().message, !ContainsSubstring("secret"));
}

TEST_CASE("A profile keeps each token private and for its own server") {
  const TemporaryFolder home;
  const auto with = [&](Profile::Overrides overrides) {
    return Profile(home / "config", home / "data", std::move(overrides));
  };
  const Login ada{at("one.test"), "ada", "first"};
  must(with({}).remember(ada));
  must(with({}).remember({at("two.test"), "bo", "second"}));

  CHECK(must(with({}).login()).token == "second");
  CHECK(must(with({.url = "one.test"}).login()).token == "first");
  CHECK(must(with({.url = "three.test"}).login()).token.empty());
  CHECK(must(with({.token = "other"}).login()).account.empty());
  CHECK_THAT(with({.url = "a b"}).login().error().message, ContainsSubstring("TROUPE_URL"));
  CHECK(fs::status(home / "config/profile.json").permissions() == (fs::perms::owner_read | fs::perms::owner_write));

  const auto folder = must(with({}).account_folder(ada));
  CHECK(fs::status(folder).permissions() == fs::perms::owner_all);
  CHECK(folder == must(with({}).account_folder({ada.server, "ADA"})));
  CHECK(folder != must(with({}).account_folder({at("two.test"), "ada"})));
  CHECK(must(with({}).account_folder({ada.server, "../.."})).parent_path() == folder.parent_path());

  must(write_file(folder / "work", "unsent"));
  must(with({}).forget_token(ada.server));
  const auto after = with({.url = "one.test"});
  CHECK(must(after.login()).account == "ada");
  CHECK(after.identified_login().error().cause == Cause::signed_out);
  CHECK(fs::exists(folder / "work"));
  CHECK(must(with({}).login()).token == "second");
}

TEST_CASE("A damaged profile is named and signing in replaces it") {
  const TemporaryFolder home;
  const Profile profile(home.path(), home / "data");
  must(write_file(home / "profile.json", "{\"format\": "));
  CHECK_THAT(profile.login().error().message, ContainsSubstring("profile.json"));
  must(profile.remember({at("one.test"), "ada", "token"}));
  CHECK(must(profile.login()).token == "token");
}

TEST_CASE("A token from the environment is known offline once it has been used") {
  TestServer server;
  const TemporaryFolder home;
  const auto token = server.make_account("ada");
  const Profile profile(home / "config", home / "data", {server.url(), token});
  CHECK(must(profile.identified_login()).account == "ada");
  server.stop();
  CHECK(must(profile.identified_login()).account == "ada");
  CHECK_THAT(must(read_file(home / "config/profile.json")), !ContainsSubstring(token));
}

TEST_CASE("The API tells a refusal from being signed out") {
  TestServer server;
  const Api nobody({at(server.url())});
  CHECK(nobody.sign_in("admin", "wrong").error().cause == Cause::signed_out);
  const Login login = must(nobody.sign_in("ADMIN", TestServer::password));
  CHECK(login.account == "admin");

  const Api admin(login);
  must(admin.create_user({"zoë@studio"}, "secret"));
  CHECK(admin.create_user({"zoë@studio"}, "secret").error().code == "conflict");
  CHECK(must(admin.users()).size() == 2);
  const Api zoe(must(nobody.sign_in("zoë@studio", "secret")));
  CHECK_FALSE(must(zoe.me()).admin);

  const auto project = must(admin.create_project("Cave & \"Keep\"")).id;
  CHECK(zoe.records(project).error().status == 404);
  must(admin.set_member(project, {"zoë@studio", protocol::Role::viewer}));
  CHECK(must(zoe.projects()).at(0).name == "Cave & \"Keep\"");
  CHECK(must(zoe.members(project)).at(1).role == protocol::Role::viewer);
  CHECK(zoe.edit(project, plan_of(new_scene("No"))).error().cause == Cause::refused);

  const Bytes large(std::size_t{20} << 20, '\xff');
  CHECK(zoe.put_file(project, sha256(large), large).error().status == 403);
  must(admin.put_file(project, sha256(large), large));
  CHECK(must(zoe.get_file(project, sha256(large))).size() == large.size());
  CHECK(must(zoe.files(project)) == std::vector{sha256(large)});

  must(admin.remove_member(project, "zoë@studio"));
  CHECK(must(zoe.projects()).empty());
  must(zoe.sign_out());
  CHECK(zoe.me().error().cause == Cause::signed_out);
}

TEST_CASE("The API says why it cannot reach a server") {
  const LocalPort port;
  const Login login{port.address(), "ada", "token"};
  const auto reason = [](const auto& result) {
    REQUIRE_FALSE(result);
    CHECK(result.error().cause == Cause::unreachable);
    return result.error().message;
  };
  CHECK_THAT(reason(Api(login).me()), ContainsSubstring("nothing is listening"));
  port.listen();

  const auto answered_with = [&](std::string_view bytes, const auto& call) {
    const std::jthread server([&] { port.answer(bytes); });
    return reason(call());
  };
  const auto me = [&] { return Api(login).me(); };
  CHECK_THAT(answered_with("HTTP/1.0 200 OK\r\n\r\n<html>", me), ContainsSubstring("not a Troupe server"));
  CHECK_THAT(answered_with("HTTP/1.0 502 Bad Gateway\r\n\r\n", me), ContainsSubstring("unavailable"));
  CHECK_THAT(answered_with("SSH-2.0-OpenSSH\r\n\r\n", me), ContainsSubstring("does not speak HTTP"));
  CHECK_THAT(answered_with("HTTP/1.0 200 OK\r\n\r\nother",
                           [&] { return Api(login).get_file(ProjectId("p"), sha256("wanted")); }),
             ContainsSubstring("damaged"));

  CHECK_THAT(reason(Api(login, {}, {.to_answer = 50ms}).me()), ContainsSubstring("does not answer"));
  std::stop_source stop;
  const std::jthread canceller([&] { stop.request_stop(); });
  CHECK_THAT(reason(Api(login, stop.get_token(), {.to_answer = 1h}).me()), ContainsSubstring("cancelled"));
  CHECK_THAT(reason(Api({login.server, "ada", "a\r\nHost: b"}).me()), ContainsSubstring("token"));
}

}  // namespace
}  // namespace troupe::test
