// The default limits, each passed on one server whose memory is capped, while a bystander keeps editing.
#include <sys/resource.h>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/limits.hpp"
#include "tests/server/crew.hpp"
#include "tests/server/sync_client.hpp"
#include "tests/support/huge_png.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

void cap_memory([[maybe_unused]] const Process& server) {
  // A sanitizer reserves terabytes for its own tables.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
  const rlimit cap{1024 * limits::mebibyte, 1024 * limits::mebibyte};
  REQUIRE(prlimit(server.id(), RLIMIT_DATA, &cap, nullptr) == 0);
#endif
}

struct Limits : Crew {
  Limits() {
    cap_memory(server.process());
    bystander.join();
  }

  void check_bystander() {
    bystander.edit(setting("property/turn", bystander.sent));
    CHECK(bystander.until_confirmed());
    CHECK(bystander.notices.back().type != protocol::Notice::Type::refusal);
  }
  /// Announces a body of this size, and sends none of it.
  Reply announce(std::string_view method, const std::string& rest, std::size_t bytes) const {
    return server.exchange(fmt::format("{} {} HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n",
                                       method, path(rest), ada, bytes));
  }

  SyncClient bystander{server, project, ada};
};

TEST_CASE_METHOD(Limits, "Each limit on a request is refused by name under a cap on memory") {
  CHECK_THAT(announce("POST", "edits", limits::body_bytes + 1).message(), ContainsSubstring("8388608 bytes"));
  CHECK_THAT(announce("PUT", "files/" + sha256(""), std::size_t{1} << 40).message(),
             ContainsSubstring("104857600 bytes"));
  CHECK_THAT(server.send("POST", path("edits"), ada, std::string(4'000'000, '[')).message(), ContainsSubstring("64"));
  const Json step = with_ids(R"({"command": "delete", "ids": []})");
  CHECK_THAT(call("POST", "edits", JsonObject{{"steps", JsonArray(limits::plan_steps + 1, step)}}).message(),
             ContainsSubstring("limit of 10000"));
  JsonArray nest;
  for (std::size_t depth = 0; depth < limits::tree_depth; ++depth) {
    nest.push_back(JsonObject{{"command", "create"},
                              {"kind", "group"},
                              {"as", fmt::format("${}", depth + 1)},
                              {"parent", depth == 0 ? level : fmt::format("${}", depth)}});
  }
  CHECK_THAT(call("POST", "edits", JsonObject{{"steps", nest}}).message(), ContainsSubstring("limit of 256"));
  CHECK_THAT(hire().error("upload_image", JsonObject{{"data", to_base64(huge_png())}}),
             ContainsSubstring("64 megapixels"));
  server.sql(
      fmt::format("INSERT INTO files SELECT id, 'large', 999999000, keeper FROM projects WHERE id = '{}'", project));
  const std::string file(5000, 'x');
  CHECK_THAT(server.send("PUT", path("files/" + sha256(file)), ada, file).message(), ContainsSubstring("of 1 GB"));
  check_bystander();
}

TEST_CASE("Guests who read slowly cannot each keep a large file in the server's memory") {
  Crew crew({"--max-file", "16MiB", "--max-body", "1MiB"});
  const Bytes file(16 * limits::mebibyte, 'x');
  REQUIRE(crew.server.send("PUT", crew.path("files/" + sha256(file)), crew.ada, file).status == 200);
  crew.ada_edits(json_of(R"({"steps": [{"command": "create", "kind": "texture", "values": {"file": ")" + sha256(file) +
                         R"("}}]})"));
  const Reply offered = crew.server.call("PUT", crew.path("demo"), crew.server.admin_token());
  const std::string path = fmt::format("/api/v1/demos/{}/files/{}", text_at(offered.json, "demo"), sha256(file));
  {
    const std::array slow{ServerConnection(crew.server.port()), ServerConnection(crew.server.port())};
    for (const ServerConnection& guest : slow) {
      guest.write(fmt::format("GET {} HTTP/1.1\r\n\r\n", path));
      REQUIRE(guest.read(12) == "HTTP/1.1 200");
    }
    CHECK(crew.server.call("GET", path).status == 503);
  }
  CHECK(eventually([&] { return crew.server.call("GET", path).status == 200; }));
}

TEST_CASE_METHOD(Limits, "Each limit on a socket stops only that socket under a cap on memory") {
  SyncClient chatty(server, project, ada);
  chatty.send_presence(5, 1, to_text(JsonObject{{"words", std::string(limits::presence_bytes, 'x')}}));
  CHECK(chatty.until_closed() == 4413);
  CHECK_THAT(chatty.close_reason, ContainsSubstring("16384 bytes"));

  SyncClient flood(server, project, ada);
  flood.join();
  for (int turn = 0; turn < 2500; ++turn) flood.edit(setting("property/flood", turn));
  check_bystander();
  CHECK(flood.until_confirmed());

  // In a project of its own, with a member who reads nothing.
  const std::string large = server.make_project(ada);
  SyncClient deaf(server, large, ada);
  deaf.join();
  SyncClient filler(server, large, ada);
  filler.join();
  const Json chunk(std::string(7 * limits::mebibyte, 'x'));
  for (int turn = 0; turn < 10; ++turn) {
    filler.send(
        protocol::Update{Document().commit({.records = {{RecordId::random(), true, {{"name", {}, chunk}}}}}).value()});
    if (!filler.until_confirmed()) break;
    check_bystander();
  }
  CHECK(filler.receipt + 1 == filler.sent);
  CHECK(filler.until_closed() == 4413);
  CHECK_THAT(filler.close_reason, ContainsSubstring("67108864 bytes"));
  CHECK(deaf.until_closed() != 4413);
  CHECK(deaf.document.model().records().size() < 9);

  SyncClient loud(server, project, ada);
  loud.join();
  loud.send_frame(Bytes(limits::message_bytes + 1, 'x'));
  CHECK(loud.until_closed() == 4413);
  check_bystander();
}

}  // namespace
}  // namespace troupe::test
