// The trash, the quota and freeing space, as they show in the editor.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "client/link/keeping_api.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

struct Keeper : Studio {
  Json call(std::string_view method, const std::string& path, const Json& body = {}) {
    const Reply reply = server.call(method, "/api/v1/" + path, server.admin_token(), body);
    INFO(reply.body);
    REQUIRE(reply.status / 100 == 2);
    return reply.json;
  }
  void set_quota(std::int64_t bytes) { call("PATCH", "users/admin", JsonObject{{"quotaBytes", bytes}}); }
  std::int64_t used() { return client::project_usage(api(), ProjectId(project)).value().quota.used; }
  client::Api api() {
    return client::Api({client::Address::parse(server.url()).value(), "admin", server.admin_token()});
  }
};

}  // namespace

TEST_CASE_METHOD(Studio, "The trash finds what a deleted group held and brings it back") {
  const auto ann = join("ann");
  ann->play("drag row:Blue row:Holder\nclick row:Holder\nkey delete\nclick row:Red\nkey delete\nclick tab:Trash");
  ann->play("wait deleted:Red\nmove deleted:Holder");
  ann->picture("trash");
  CHECK(ann->widget("Empty the trash…").empty());
  ann->play("click \"Search the trash\"\ntype blu\nwait deleted:Holder");
  CHECK(ann->widget("deleted:Red").empty());
  ann->really_click("restore:Holder");
  CHECK(text_of(ann->play("wait row:Holder\nwait saved"), "selection") == R"(["Holder"])");
  CHECK(to_text(stored("$blue", "name")) == R"("Blue")");
  CHECK(stored("$red", "name").is_null());
  ann->play("key ctrl+z\nwait deleted:Holder\ndrag tab:Trash dock:right\nwait deleted:Holder");
  ann->picture("trash-narrow");
}

TEST_CASE_METHOD(Studio, "Emptying the trash leaves whole an editor that had selected and edited and commented on it") {
  const auto ann = join("ann", "owner");
  const auto bea = join("bea");
  bea->play("drag @100,100 @120,100\nkey c\nclick @120,100\ntype \"Too red\"\nkey enter\nwait \"pin:Too red\"");
  bea->play("click row:Red\nclick tab:Trash\nwait saved");
  ann->play("click row:Red\nkey delete\nclick tab:Trash\nclick \"Empty the trash…\"\nwait \"Remove for good\"");
  ann->picture("trash-emptying");
  bea->play("wait deleted:Red\nclick tab:Comments\nclick \"thread:Too red\"");
  ann->play("click \"Remove for good\"");
  const auto purged = [&](Editor& editor) { return !editor.records().contains(ids.at("$red").as_string()); };
  REQUIRE(eventually([&] { return purged(*ann) && purged(*bea); }));
  CHECK(bea->widget("deleted:Red").empty());
  bea->picture("trash-purged");
  CHECK_THAT(text_of(bea->play("click \"thread:Too red\"\nclick Undo"), "log"), ContainsSubstring("gone for good"));
  CHECK_THAT(text_of(ann->play("key ctrl+z"), "log"), ContainsSubstring("gone for good"));
  CHECK(ann->play().at("hash") == bea->play().at("hash"));
}

TEST_CASE_METHOD(Keeper, "A nearly full quota warns on opening and an owner frees space in Storage") {
  call("POST", "projects/" + project + "/snapshots", JsonObject{{"name", "Monday"}});
  set_quota(used() * 21 / 20);
  const auto ann = join("ann", "owner");
  CHECK(eventually([&] { return text_of(ann->play(), "log").contains("Storage is running out"); }));
  ann->play("click Project\nclick Storage…\nwait \"Storage warning\"");
  ann->play("click \"Delete the automatic snapshots\"");
  ann->play("click \"Delete the named snapshots\"\nclick Age\nclick \"of any age\"");
  ann->picture("storage");
  ann->play("click \"Free space…\"\nwait 0.5");
  ann->picture("storage-asking");
  CHECK(ann->widget("usage:Snapshots 0 bytes").empty());
  ann->play("click \"Remove for good\"\nwait \"usage:Snapshots 0 bytes\"\nwait \"usage:History 0 bytes\"");

  const auto bea = join("bea");
  bea->play("key ctrl+k\ntype storage\nkey enter\nwait Quota");
  CHECK(bea->widget("Free space…").empty());
}

TEST_CASE_METHOD(Keeper, "Over the quota a banner says so and the edits go once there is room") {
  const std::string file(100'000, 'x');
  const std::string path = fmt::format("/api/v1/projects/{}/files/{}", project, sha256(file));
  REQUIRE(server.send("PUT", path, server.admin_token(), file).status / 100 == 2);
  set_quota(1000);
  const auto ann = join("ann", "owner");
  ann->play("drag @100,100 @150,100\nwait banner:quota");
  ann->picture("storage-over");
  CHECK(to_text(stored("$red", "position")) == "[100,100]");
  ann->play("click \"Open Storage\"\nwait \"Storage warning\"\nkey escape");
  set_quota(1'000'000'000);
  ann->play("wait saved");
  CHECK(ann->widget("banner:quota").empty());
  CHECK(to_text(stored("$red", "position")) == "[150,100]");
}
