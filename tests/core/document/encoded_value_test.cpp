// Values as any Yjs client may encode them. A map's are read from their bytes, and a list's through y-crdt.
#include <catch2/generators/catch_generators.hpp>

#include "core/document/document.hpp"

namespace troupe {
namespace {

using namespace std::string_view_literals;

/// The record "r" with `value` as its "key", and as the one item of the shared array that is its "list".
JsonObject record_holding(ByteView value) {
  Bytes update("\x01\x04\x01\0"sv);
  update.append("\x27\x01\x07records\x01r\x01"sv);
  update.append("\x28\0\x01\0\x03key\x01"sv).append(value);
  update.append("\x27\0\x01\0\x04list\0"sv);
  update.append("\x08\0\x01\x02\x01"sv).append(value);
  Document document;
  REQUIRE(document.apply(update + '\0'));
  return document.values_of(RecordId("r")).value();
}

Bytes repeated(ByteView bytes, std::size_t count) {
  Bytes all;
  while (count-- > 0) all.append(bytes);
  return all;
}

TEST_CASE("Each encoding of a value reads the same in a map and in a list") {
  const auto [bytes, text] = GENERATE(table<std::string_view, std::string_view>({
      {"\x7f"sv, "null"},
      {"\x7e"sv, "null"},
      {"\x7d\xc1\x02"sv, "-129"},
      {"\x7c\x3f\xc0\0\0"sv, "1.5"},
      {"\x7c\x80\0\0\0"sv, "0"},
      {"\x7c\x7f\x80\0\0"sv, "null"},
      {"\x7b\x7f\xf8\0\0\0\0\0\0"sv, "null"},
      {"\x7b\xbf\xd0\0\0\0\0\0\0"sv, "-0.25"},
      {"\x7a\0\0\x01\0\0\0\0\0"sv, "1099511627776"},
      {"\x79"sv, "false"},
      {"\x78"sv, "true"},
      {"\x77\0"sv, R"("")"},
      {"\x77\x03z\xc3\xa9"sv, R"("zé")"},
      {"\x74\x03xyz"sv, R"({"$bytes":"eHl6"})"},
      {"\x75\0"sv, "[]"},
      {"\x76\0"sv, "{}"},
      {"\x75\x03\x75\x01\x78\x76\x01\x01k\x75\0\x79"sv, R"([[true],{"k":[]},false])"},
      {"\x76\x03\x02\xc3\xa9\x7e\x01z\x76\x02\x01y\x78\x01x\x79\x01Z\x78"sv,
       R"({"Z":true,"z":{"x":false,"y":true},"é":null})"},
      {"\x76\x03\x01z\x78\x01y\x7e\x01z\x79"sv, R"({"y":null,"z":false})"},
  }));
  const JsonObject record = record_holding(bytes);
  CHECK(to_text(record) == fmt::format(R"({{"key":{0},"list":[{0}]}})", text));
  CHECK(record == canonical(record));
}

TEST_CASE("What lies too deep in a value reads as null, and what follows it is read") {
  constexpr std::size_t deepest = limits::value_nesting;
  const Bytes value = "\x75\x02" + repeated("\x75\x01", deepest) + "\x76\x01\x01k\x79\x78";
  CHECK(to_text(record_holding(value).at("key")) ==
        repeated("[", deepest) + "null" + repeated("]", deepest - 1) + ",true]");
}

}  // namespace
}  // namespace troupe
