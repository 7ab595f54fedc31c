#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/server/studio.hpp"

namespace troupe::test {
namespace {

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

Reply enrol(Studio& studio, std::string_view csv, std::string_view query = "dryRun=true") {
  return studio.server.send("POST", fmt::format("/api/v1/enrolments?{}", query), studio.server.admin_token(), csv);
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const bool high : {big_endian, !big_endian}) bytes += static_cast<char>(high ? unit >> 8 : unit);
  }
  return bytes;
}

TEST_CASE("A list of accounts reads the same however it was saved", "[accounts]") {
  Studio studio;
  for (const std::string& csv : {
           "name,admin\nZoë,yes\nŠtefan O'Neil,\n"s,
           "\ufeff\"Admin\";\"User name\"\r\n\"TRUE\";\"Zoë\"\r\n;\r\n\r\n\"FALSE\";\"Štefan O’Neil\""s,
           "sep=;\nClass 7b, \"spring\";;\n\n;NAME;Administrator;\n;Zoë;x;\n;Štefan\u00a0O'Neil;;\n;;;\n"s,
           "name , notes, admin\r Zoë , \"a, \"\"b\"\"\rc\", 1\rname , notes, admin\rŠtefan O'Neil\u00a0\r"s,
           "name;admin\r\nZo\xeb;yes\r\n\x8atefan O\x92Neil;no\r\n"s,
           utf16(u"\ufeffname\tadmin\tmood\r\nZoë\tyes\t🎭\r\nŠtefan O'Neil\t\t\r\n", false),
           utf16(u"name|admin\nZoë|yes\nŠtefan O'Neil|no\n", true),
       }) {
    const Reply reply = enrol(studio, csv);
    CAPTURE(csv, reply.body);
    std::string found;
    for (const Json& account : array_at(reply.json, "accounts"))
      found += fmt::format("{}={};", text_at(account, "name"), flag_at(account, "admin"));
    CHECK(found == "Zoë=true;Štefan O'Neil=false;");
    CHECK(array_at(reply.json, "problems").empty());
  }
  CHECK(studio.server.sql("SELECT count(*) FROM accounts") == "2");
}

TEST_CASE("A list with bad lines makes no account and names each of them", "[accounts]") {
  Studio studio;
  const std::string csv =
      "name,quota,admin,notes\nfine,1 GB,,\"two\nlines\"\nADA\n=1+1\nFINE\n,5MB\nbo,\"1,500 MB\"\ncy,,hush\nKing, "
      "Di,,,x\n";
  const Reply trial = enrol(studio, csv);
  std::vector<double> lines;
  for (const Json& fault : array_at(trial.json, "problems")) lines.push_back(number_at(fault, "line"));
  CHECK(lines == std::vector<double>{4, 5, 6, 7, 8, 9, 10});
  CHECK_THAT(trial.body,
             ContainsSubstring("already on line 2") && ContainsSubstring("is ignored") && !ContainsSubstring("hush"));
  const Reply refused = enrol(studio, csv, "");
  CHECK(refused.status == 422);
  CHECK_THAT(refused.message(), ContainsSubstring("Line 4: There is already") && ContainsSubstring("Line 10"));

  std::string crowd = "name\n";
  for (int count = 0; count <= 5000; ++count) crowd += fmt::format("pupil{}\n", count);
  for (const auto& [bytes, cause] :
       std::vector<std::pair<std::string, std::string>>{{"", "no header"},
                                                        {"bo\ncy\n", "no header"},
                                                        {"name\n", "no accounts"},
                                                        {"name,login\na,b", "mean the same"},
                                                        {"name\nbo\n\"cy\ndi\n", "line 3 is never closed"},
                                                        {"PK\x03\x04", "Save it as CSV"},
                                                        {"name\n\0\0"s, "not text"},
                                                        {"name\n" + std::string(100'000, ',') + "x", "columns"},
                                                        {crowd, "5000 rows"}}) {
    CHECK_THAT(enrol(studio, bytes, "").message(), ContainsSubstring(cause));
  }
  CHECK(enrol(studio, "name\nbo", "dryrun=true").status == 422);
  CHECK(enrol(studio, "name\nbo", "project=nowhere").status == 404);
  CHECK(studio.server.send("POST", "/api/v1/enrolments", studio.ada, "name\nbo").status == 403);
  CHECK(studio.server.sql("SELECT count(*) FROM accounts") == "2");
}

TEST_CASE("A class is enrolled into a project with one-time passwords", "[accounts]") {
  Studio studio;
  const Reply made = enrol(studio, "name;password;quota;role\nbo;;1,5 GB;\ncy;\" a;\"\"b\";;Owner\n",
                           "role=viewer&project=" + studio.project);
  const std::string password(made.json.at_pointer("/accounts/0/oneTimePassword").as_string());
  CHECK(text_at(made.json, "csv") == "\ufeffname,password\r\n\"bo\",\"" + password + "\"\r\n\"cy\",\"\"\r\n");
  CHECK(studio.sign_in("bo", password).json.at("mustChangePassword") == true);
  CHECK(studio.sign_in("cy", " a;\"b").json.at("mustChangePassword") == true);
  CHECK(studio.server.sql("SELECT name, quota_bytes, role FROM accounts JOIN members ON account = id ORDER BY id") ==
        "ada|1000000000|owner\nbo|1500000000|viewer\ncy|1000000000|owner");
  CHECK_THAT(studio.audited("action=account.create"),
             ContainsSubstring("\"bo\" from a file") && !ContainsSubstring(password));
}

}  // namespace
}  // namespace troupe::test
