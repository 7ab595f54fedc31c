#include <catch2/catch_test_macros.hpp>
#include <ranges>

#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;

TEST_CASE_METHOD(Studio, "A guest edits a demo with nothing on offer that needs the server and calls it no more") {
  REQUIRE(server.call("PUT", "/api/v1/projects/" + project + "/demo", server.admin_token()).status / 100 == 2);
  // The counts of requests to the API and for sockets, but for those that fetch a demo.
  const auto calls = [&] {
    std::string counts;
    const std::string metrics = server.call("GET", "/metrics", server.admin_token()).body;
    for (const auto part : std::views::split(metrics, '\n')) {
      const std::string_view line(part);
      const bool counted = line.starts_with("troupe_http_requests_total") && !line.contains("/metrics");
      if (counted && !line.contains("/demos")) counts += line;
    }
    return counts;
  };
  Editor guest(server, "", "");
  guest.play("wait Password\nwait 0.5\nclick \"Try a demo\"\nwait demo:Test");
  const std::string before = calls();
  REQUIRE(!before.empty());
  guest.play("click demo:Test\nclick row:Red\nkey delete\nclick tab:Trash\nwait restore:Red\nkey ctrl+s\nclick View");
  for (const char* name : {"tab:Activity", "tab:History", "tab:Proposals", "Activity", "History", "Empty the trash…"}) {
    CHECK(guest.widget(name).empty());
  }
  guest.play("key escape\nclick Project\nwait Import…");
  guest.picture("guest");
  for (const char* name : {"Storage…", "Share…", "Agents…", "Take a snapshot…", "Sign out", "All projects"}) {
    CHECK(guest.widget(name).empty());
  }
  CHECK(text_of(guest.play("key escape\nclick restore:Red\nwait row:Red"), "log") == "[]");
  guest.play("key ctrl+o\nclick Cancel\nclick \"Leave the demo\"\nwait Leave");
  guest.picture("guest-leaving");
  CHECK(calls() == before);
  guest.play("click Leave\nwait Password");
}
