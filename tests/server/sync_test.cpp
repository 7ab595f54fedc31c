#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <deque>

#include "protocol/update.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::test {
namespace {

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;
using protocol::Role;
using Type = protocol::Notice::Type;

/// A project that ada owns and bo edits.
struct Team {
  explicit Team(std::vector<std::string> flags = {}) : server(std::move(flags)) { server.add_member(project, "bo"); }

  TestServer server;
  std::string ada = server.make_account("ada");
  std::string bo = server.make_account("bo");
  std::string project = server.make_project(ada);
};

bool sees(SyncClient& client, std::string_view key, const Json& value) {
  return client.until([&] { return setting_in(client.document, key) == value; });
}

TEST_CASE("An edit is stored with its author and label and then sent on and confirmed") {
  Team team;
  SyncClient ada(team.server, team.project, team.ada);
  SyncClient bo(team.server, team.project, team.bo);
  ada.join();
  bo.join();
  CHECK(bo.notices.at(0).name == "bo");
  CHECK(bo.notices.at(0).role == Role::editor);
  CHECK(bo.step1_count == 1);

  const Change change = setting("a", "one");
  const Bytes update = ada.document.commit(change).value();
  ada.send(protocol::Edit{update, to_text(change.json())});
  REQUIRE(sees(bo, "a", "one"));
  const std::string listed = "SELECT name, label FROM changes JOIN accounts ON id = author ORDER BY sequence";
  CHECK(team.server.sql(listed) == "ada|Set a");

  // A replayed edit and a step 2 with nothing new are confirmed, and not listed again.
  ada.send(protocol::Edit{update, to_text(change.json())});
  ada.send(protocol::Step2{ada.document.encode()});
  REQUIRE(ada.until_confirmed());
  bo.send(protocol::Update{bo.document.commit(setting("b", "two")).value()});
  REQUIRE(sees(ada, "b", "two"));
  CHECK(team.server.sql(listed) == "ada|Set a\nbo|");

  team.server.edit(team.project, team.bo, parse_json(R"({"steps": [{"command": "create", "kind": "scene"}]})").value());
  CHECK(ada.until([&] { return ada.document.model().records().size() == 2; }));
  CHECK_THAT(team.server.process().errors(), !ContainsSubstring(team.ada));
}

TEST_CASE("A socket without the right to join is opened and then closed with a final code") {
  Team team;
  CHECK(SyncClient(team.server, team.project, "").until_closed() == 4401);
  CHECK(SyncClient(team.server, team.project, "wrong").until_closed() == 4401);
  CHECK(SyncClient(team.server, "nothing", team.ada).until_closed() == 4403);
  SyncClient stranger(team.server, team.project, team.server.make_account("cy"));
  stranger.send(protocol::Step1{"\0"s});
  CHECK(stranger.until_closed() == 4403);
  CHECK(stranger.step1_count + stranger.step2_count == 0);
  CHECK(team.server.call("GET", "/sync/" + team.project, team.ada).status == 400);
}

TEST_CASE("A malformed message closes its own connection with a reason and no other") {
  Team team({"--max-document", "64KiB", "--max-message", "100KiB"});
  SyncClient bystander(team.server, team.project, team.bo);
  bystander.join();
  const auto refusal = [&](const Bytes& message, std::uint8_t opcode = 2) {
    SyncClient client(team.server, team.project, team.ada);
    client.join();
    client.send_frame(message, opcode);
    client.edit(setting("after", true));
    const int code = client.until_closed();
    CHECK(client.notices.back().type == Type::refusal);
    CHECK(client.receipt == 0);
    return fmt::format("{} {}", code, client.close_reason);
  };
  const auto presence = [](const std::string& json) {
    const protocol::AwarenessState state{1, 1, json};
    return encode(protocol::Awareness{protocol::encode_awareness({&state, 1})});
  };
  CHECK(refusal("") == "4400 The message is malformed: it ends too early.");
  CHECK(refusal("\x2a") == "4400 The message is malformed: its type is unknown.");
  CHECK(refusal("hello", 1) == "4400 Messages must be binary, not text.");
  CHECK(refusal(encode(protocol::Receipt{9})) == "4400 Only a server sends this type of message.");
  CHECK_THAT(refusal(encode(protocol::Step1{"\xff\xff"})), ContainsSubstring("4400 The state vector is malformed"));
  CHECK_THAT(refusal(encode(protocol::Update{"\1\1\1\0\x08"s})), ContainsSubstring("4400 The update is malformed"));
  CHECK_THAT(refusal(encode(protocol::Step2{""})), ContainsSubstring("4400 The update is malformed"));
  CHECK_THAT(refusal(encode(protocol::Edit{protocol::empty_update, "{"})), ContainsSubstring("4400 The edit's Change"));
  CHECK(refusal(presence("[")) == "4400 A presence state must be a JSON object.");
  CHECK_THAT(refusal(presence(to_text(JsonObject{{"a", Bytes(17'000, 'x')}}))),
             ContainsSubstring("4413") && ContainsSubstring("16384"));
  CHECK(refusal(Bytes(300'000, 'x')) == "4413 A message may have at most 102400 bytes.");
  const Bytes large = Document().commit(setting("a", Json(Bytes(70'000, 'x')))).value();
  CHECK_THAT(refusal(encode(protocol::Update{large})), ContainsSubstring("4413") && ContainsSubstring("65536"));

  bystander.edit(setting("mine", true));
  REQUIRE(bystander.until_confirmed());
  CHECK(setting_on(team.server, team.project, "after").is_null());
}

TEST_CASE("An update with a gap waits for a step 2 and so does its receipt") {
  Team team;
  SyncClient ada(team.server, team.project, team.ada);
  ada.join();
  REQUIRE(ada.document.commit(setting("lost", true)));
  ada.edit(setting("next", true));
  ada.send(protocol::Update{protocol::empty_update});
  REQUIRE(ada.until([&] { return ada.step1_count == 2; }));
  ada.join();
  CHECK(ada.receipt == 0);
  CHECK(setting_on(team.server, team.project, "next").is_null());
  ada.send(protocol::Step2{ada.document.encode(ada.server_vector)});
  REQUIRE(ada.until_confirmed());
  CHECK(setting_on(team.server, team.project, "lost") == true);
  CHECK(setting_on(team.server, team.project, "next") == true);

  REQUIRE(ada.document.commit(setting("lost", false)));
  const Bytes gapped = ada.document.commit(setting("next", false)).value();
  ada.send(protocol::Update{gapped});
  ada.send(protocol::Step2{gapped});
  CHECK(ada.until_closed() == 4400);
}

TEST_CASE("A viewer's edit changes nothing and the viewer goes on seeing the project") {
  Team team;
  team.server.add_member(team.project, "bo", "viewer");
  SyncClient bo(team.server, team.project, team.bo);
  SyncClient stock(team.server, team.project, team.bo, "");
  bo.join();
  stock.join();
  REQUIRE(bo.document.commit(setting("offline", true)));
  bo.send(protocol::Step2{bo.document.encode()});
  REQUIRE(bo.until_confirmed());
  bo.edit(setting("online", true));
  REQUIRE(bo.until_notice(Type::refusal));
  CHECK(bo.notices.back().code == "read_only");
  stock.send(protocol::Update{stock.document.commit(setting("stock", true)).value()});
  CHECK(stock.until([&] { return stock.denial.contains("viewer"); }));
  CHECK(stock.notices.empty());

  SyncClient ada(team.server, team.project, team.ada);
  ada.join();
  ada.edit(setting("hers", true));
  CHECK(sees(bo, "hers", true));
  CHECK(bo.receipt == 1);
  CHECK(team.server.sql("SELECT count(*) FROM updates") == "1");
  team.server.add_member(team.project, "bo", "editor");
  CHECK(bo.until_closed() == 1012);
}

TEST_CASE("A change of rights acts on open sockets") {
  Team team;
  SyncClient bo(team.server, team.project, team.bo);
  bo.join();
  team.server.add_member(team.project, "bo", "viewer");
  bo.edit(setting("late", true));
  REQUIRE(bo.until_notice(Type::refusal));
  CHECK(bo.notices.at(1).type == Type::role);
  CHECK(bo.notices.at(1).role == Role::viewer);
  team.server.call("DELETE", "/api/v1/projects/" + team.project + "/members/bo", team.ada);
  CHECK(bo.until_closed() == 4403);

  SyncClient desk(team.server, team.project, team.ada);
  SyncClient laptop(team.server, team.project, team.server.sign_in("ada"));
  team.server.call("DELETE", "/api/v1/sessions/current", team.ada);
  CHECK(desk.until_closed() == 4401);
  laptop.join();
  team.server.call("PATCH", "/api/v1/users/ada", team.server.admin_token(), JsonObject{{"disabled", true}});
  CHECK(laptop.until_closed() == 4401);
  CHECK(setting_on(team.server, team.project, "late").is_null());
}

TEST_CASE("Presence carries the account's name and only its owner can change it") {
  Team team;
  SyncClient ada(team.server, team.project, team.ada);
  ada.join();
  ada.send_presence(1, 5, R"({"user": {"name": "admin", "color": "red"}, "at": 1})");
  REQUIRE(ada.until([&] { return ada.presence.contains(1); }));
  {
    SyncClient bo(team.server, team.project, team.bo);
    bo.join();
    CHECK(bo.presence.at(1).json == R"({"user":{"name":"ada","color":"red"},"at":1})");
    bo.send_presence(1, 99, R"({"at": 2})");
    bo.send_presence(1, 100, "null");
    bo.send_presence(2, 7, "{}");
    REQUIRE(ada.until([&] { return ada.presence.contains(2); }));
    CHECK(ada.presence.at(1).clock == 5);
  }
  REQUIRE(ada.until([&] { return ada.presence.at(2).left(); }));
  const std::uint64_t left_at = ada.presence.at(2).clock;
  SyncClient again(team.server, team.project, team.bo);
  again.join();
  again.send_presence(2, 7, "{}");
  REQUIRE(ada.until([&] { return !ada.presence.at(2).left(); }));
  CHECK(ada.presence.at(2).clock > left_at);
}

TEST_CASE("A client that vanishes loses its pointer and one that is only idle stays connected") {
  Team team({"--socket-timeout", "3"});
  SyncClient gone(team.server, team.project, team.bo);
  gone.send_presence(2, 1, "{}");
  SyncClient idle(team.server, team.project, team.ada, "");
  idle.join();
  REQUIRE(idle.until([&] { return idle.presence.contains(2) && idle.presence.at(2).left(); }));
  CHECK(gone.until_closed() == 0);
  // A stock client needs messages, not pings, and these come a third of the timeout apart.
  const int heard = idle.awareness_count;
  CHECK(idle.until([&] { return idle.awareness_count >= heard + 2; }));
  idle.join();
}

TEST_CASE("A client that does not read is dropped and the others carry on") {
  Team team({"--max-queue", "64KiB"});
  SyncClient stuck(team.server, team.project, team.bo);
  stuck.join();
  stuck.send_presence(2, 1, "{}");
  SyncClient ada(team.server, team.project, team.ada);
  ada.join();
  REQUIRE(ada.until([&] { return ada.presence.contains(2); }));
  for (int round = 0; round < 200 && !ada.presence.at(2).left(); ++round) {
    ada.edit(setting("a", Json(Bytes(500'000, static_cast<char>('a' + round % 26)))));
    REQUIRE(ada.until_confirmed());
  }
  CHECK(stuck.until_closed() == 1013);
  CHECK_THAT(stuck.close_reason, ContainsSubstring("65536"));
  SyncClient again(team.server, team.project, team.bo);
  again.join();
  CHECK(again.document.model().hash() == ada.document.model().hash());
}

TEST_CASE("A flood of edits is read more slowly and loses nothing") {
  Team team({"--max-rate", "500", "--max-backlog", "4KiB"});
  SyncClient ada(team.server, team.project, team.ada);
  ada.join();
  const auto start = std::chrono::steady_clock::now();
  for (int step = 1; step <= 1000; ++step) ada.edit(setting("step", step));
  REQUIRE(ada.until_confirmed());
  CHECK(std::chrono::steady_clock::now() - start > std::chrono::milliseconds(900));
  CHECK(setting_on(team.server, team.project, "step") == 1000.0);
  CHECK(std::stoi(team.server.sql("SELECT count(DISTINCT xmin::text) FROM changes")) < 1000);
}

TEST_CASE("A stream of edits reaches everyone while a project grows into a crowd and shrinks again") {
  Team team;
  SyncClient ada(team.server, team.project, team.ada);
  ada.join();
  std::deque<SyncClient> audience;
  double edits = 0;
  const auto stream = [&] {
    for (int edit = 0; edit < 5; ++edit) ada.edit(setting("a", ++edits));
    REQUIRE(ada.until_confirmed());
  };
  while (audience.size() < 135) {
    audience.emplace_back(team.server, team.project, team.bo).join();
    if (audience.size() > 110) stream();
  }
  for (SyncClient& client : audience) REQUIRE(sees(client, "a", edits));
  for (; audience.size() > 85; audience.pop_back()) stream();
  audience.front().edit(setting("b", true));
  CHECK(sees(ada, "b", true));
  for (SyncClient& client : audience) REQUIRE(sees(client, "a", edits));
}

}  // namespace
}  // namespace troupe::test
