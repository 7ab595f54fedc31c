#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/schema/property.hpp"
#include "tests/client/editor/agent.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

/// The live comment or reply that says `text`, or null.
Json saying(const JsonObject& records, std::string_view text) {
  for (const auto& [id, values] : records) {
    if (text_at(values, "text") == text && member(values, "deleted") == nullptr) return values;
  }
  return nullptr;
}

}  // namespace

TEST_CASE_METHOD(Studio, "A comment is pinned with real input and follows a drag and stays out of undo and selection") {
  const auto ann = join("ann");
  const auto bea = join("bea");
  ann->play("click row:Blue");
  ann->really_point_at({110, 90});
  ann->real({"key", "c"});
  ann->picture("comment-placing");
  ann->real({"click", "1"});
  ann->real({"type", "Too red? 100%s ##1"});
  ann->real({"key", "shift+Return"});
  ann->real({"type", "Perhaps"});
  ann->picture("comment-writing");
  ann->real({"key", "Return"});
  const Json after = ann->play("wait saved\nwait Reply");
  CHECK(text_of(after, "undo") == "null");
  CHECK(text_of(after, "selection") == R"(["Blue"])");
  const Json comment = saying(server.records(project), "Too red? 100%s ##1\nPerhaps");
  CHECK(text_of(comment, "author") == "ann");
  CHECK(text_of(comment, "on") == text_of(ids, "$red"));
  CHECK(length(as_vec2(member(comment, "at")).value() - Vec2{10, -10}) < 1);

  const std::string pin = "pin:Too red? 100%s ##1 Perhaps";
  bea->play(fmt::format("wait \"{}\"\nwait \"badge:Comments 1\"", pin));
  const Vec2 before = bea->widget(pin).min;
  ann->play("key escape\nkey ctrl+;\nmove @80,120\ndown\nmove @130,180 2");
  CHECK(eventually([&] { return bea->widget(pin).min == before + Vec2{50, 60}; }));
  ann->play("up");

  bea->play("key ctrl+k\ntype comment");
  CHECK(bea->widget("Comment").empty());
  CHECK_FALSE(bea->widget("Add a comment").empty());
  CHECK(bea->widget("row:Comment").empty());
}

TEST_CASE_METHOD(Studio, "A thread is answered and reworded and resolved and reopened and deleted") {
  const auto ann = join("ann");
  const auto bea = join("bea");
  ann->play("right-click @200,200\nclick \"Add a comment\"\ntype \"A gap\"\nkey enter\nwait saved");
  CHECK(text_of(saying(ann->records(), "A gap"), "on") == text_of(ids, "$level"));
  bea->play("click \"pin:A gap\"\nclick Reply\ntype \"Größer, bitte\"\nkey enter\nwait saved");
  CHECK(bea->widget("edit:A gap").empty());
  ann->play("wait \"message:Größer, bitte\"\nclick tab:Comments");
  ann->picture("comment-thread");

  ann->play("click \"edit:A gap\"\nkey ctrl+a\ntype \"A wide gap\"\nkey enter");
  bea->play("wait \"message:A wide gap\"\nclick Resolve\nwait saved");
  CHECK(bea->widget("pin:A wide gap").empty());
  CHECK(flag_at(saying(server.records(project), "A wide gap"), "resolved"));
  ann->play("wait Reopen\nkey escape");
  CHECK(ann->widget("thread:A wide gap").empty());
  ann->play("click Resolved\nclick \"thread:A wide gap\"\nclick Reopen");
  bea->play("wait \"pin:A wide gap\"");

  ann->play("click \"delete:A wide gap\"\nclick Delete\nwait saved");
  CHECK(saying(server.records(project), "Größer, bitte").is_null());
  CHECK(text_of(ann->play(), "undo") == "null");
}

TEST_CASE_METHOD(Studio,
                 "What is typed in a comment outlasts stray clicks and Escape and is sent after being offline") {
  const auto ann = join("ann");
  server.stop();
  ann->play("wait offline\nkey c\nclick @100,100\ntype Half\nclick @0,300");
  CHECK_FALSE(ann->widget("New comment").empty());
  ann->play("click \"New comment\"\nkey end\ntype \" a\"\nkey escape");
  CHECK(ann->widget("New comment").empty());
  ann->play("key c\nclick @100,100\nkey end\ntype \" thought\"\nkey enter");
  ann->play("click Reply\ntype Unsent\nclick @0,300");
  CHECK(ann->widget("Reply").empty());
  CHECK(text_of(ann->play("click \"pin:Half a thought\"\nclick Send"), "status") == "Offline with 2 changes");
  server.start();
  ann->play("wait saved");
  CHECK(text_of(saying(server.records(project), "Unsent"), "kind") == "reply");
}

TEST_CASE_METHOD(Studio, "An agent's comment is marked and outlives its object and a viewer only reads it") {
  const auto vic = join("vic", "viewer");
  const Agent agent(*this, "vic");
  agent.edit("Ask", R"([{"command": "comment", "on": "$red", "text": "Needed?"}])");
  vic->play("click pin:Needed?\nwait agent-message:Needed?");
  for (const char* name : {"Reply", "Resolve", "edit:Needed?"}) CHECK(vic->widget(name).empty());
  vic->play("key escape\nkey c\nclick @300,100");
  CHECK(vic->widget("New comment").empty());

  agent.edit("Remove", R"([{"command": "delete", "ids": ["$red"]}])");
  REQUIRE(eventually([&] { return vic->widget("pin:Needed?").empty(); }));
  vic->play("click tab:Comments\nclick thread:Needed?\nwait agent-message:Needed?");
  vic->picture("comment-on-deleted");
}
