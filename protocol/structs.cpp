#include "protocol/structs.hpp"

#include "core/base/json.hpp"
#include "core/base/limits.hpp"

namespace troupe::protocol {
namespace {

constexpr std::uint8_t has_origin = 0x80;
constexpr std::uint8_t has_right_origin = 0x40;
constexpr std::uint8_t has_key = 0x20;
constexpr std::uint8_t content_bits = 0x1f;

enum ContentTag : std::uint8_t { collected, deleted, legacy_json, binary, string, embed, format, type, any, doc, skip };
enum TypeTag : std::uint8_t { array_type = 0, xml_element = 3, xml_hook = 5, xml_text = 6 };
enum ValueTag : std::uint8_t {
  buffer = 116,
  array,
  object,
  text,
  yes,
  no,
  big_integer,
  float64,
  float32,
  integer,
  null,
  undefined
};

std::uint32_t read_clock(Reader& reader) { return static_cast<std::uint32_t>(reader.number(largest_clock)); }

ItemId read_id(Reader& reader) { return {.client = reader.number(), .clock = read_clock(reader)}; }

void skip_integer(Reader& reader) {
  for (int size = 0; size < 8; ++size) {
    if (reader.byte() < 0x80) return;
  }
  reader.refuse("a number does not end");
}

void skip_value(Reader& reader, std::size_t depth) {
  const std::uint8_t tag = reader.byte();
  if (tag == array || tag == object) {
    if (depth == limits::nesting) reader.refuse("a value is nested too deeply");
    for (std::size_t left = reader.count(); left > 0 && reader.good(); --left) {
      if (tag == object) reader.text();
      skip_value(reader, depth + 1);
    }
  } else if (tag == buffer) {
    reader.block();
  } else if (tag == text) {
    reader.text();
  } else if (tag == integer) {
    skip_integer(reader);
  } else if (tag == float32 || tag == float64 || tag == big_integer) {
    reader.raw(tag == float32 ? 4 : 8);
  } else if (tag != yes && tag != no && tag != null && tag != undefined) {
    reader.refuse("a value has an unknown tag");
  }
}

bool holds_nul(const Json& value) {
  if (const auto* letters = value.if_string()) return std::string_view(*letters).contains('\0');
  if (const auto* items = value.if_array()) return std::ranges::any_of(*items, holds_nul);
  const auto* members = value.if_object();
  return members != nullptr && std::ranges::any_of(*members, [](const auto& entry) {
           return std::string_view(entry.key()).contains('\0') || holds_nul(entry.value());
         });
}

void skip_json(Reader& reader) {
  const Result<Json> json = parse_json(reader.text());
  if (!json || holds_nul(*json)) reader.refuse("embedded JSON is invalid or holds a NUL");
}

Struct::Content read_type(Reader& reader) {
  const std::uint8_t tag = reader.byte();
  // y-crdt does not read a hook's name, and would take it for the next struct.
  if (tag > xml_text || tag == xml_hook) reader.refuse("weak links, XML hooks and unknown types are not supported");
  if (tag == xml_element) reader.text();
  return tag == array_type ? Struct::Content::array : Struct::Content::other_type;
}

std::size_t utf16_length(std::string_view utf8) {
  std::size_t units = 0;
  for (const char letter : utf8) {
    const auto byte = static_cast<std::uint8_t>(letter);
    if ((byte & 0xc0) != 0x80) units += byte >= 0xf0 ? 2 : 1;
  }
  return units;
}

/// Returns how many clocks the content takes.
std::uint64_t read_content(Reader& reader, std::uint8_t tag, Struct& item) {
  item.content = Struct::Content::blob;
  switch (tag) {
    case deleted:
      item.content = Struct::Content::deleted;
      return reader.number();
    case binary:
      reader.block();
      return 1;
    case string:
      item.content = Struct::Content::text;
      item.text = reader.text();
      return utf16_length(item.text);
    case format:
      item.content = Struct::Content::format;
      reader.text();
      [[fallthrough]];
    case embed:
      skip_json(reader);
      return 1;
    case type:
      item.content = read_type(reader);
      return 1;
    case any: {
      item.content = Struct::Content::values;
      const std::size_t count = reader.count();
      for (std::size_t index = 0; index < count && reader.good(); ++index) skip_value(reader, 0);
      return count;
    }
    default:
      reader.refuse("subdocuments, legacy JSON and unknown content are not supported");
      return 0;
  }
}

void read_place(Reader& reader, std::uint8_t info, Struct& item) {
  if ((info & has_origin) != 0) item.origin = read_id(reader);
  if ((info & has_right_origin) != 0) item.right_origin = read_id(reader);
  if (item.origin || item.right_origin) return;
  item.in_root = reader.number(1) == 1;
  if (item.in_root) {
    reader.text();
  } else {
    item.parent = read_id(reader);
  }
  item.has_key = (info & has_key) != 0;
  if (item.has_key) reader.text();
}

void read_section(Reader& reader, Outline& outline) {
  const std::size_t count = reader.count();
  const std::uint64_t client = reader.number();
  const std::uint32_t start = read_clock(reader);
  if (count == 0) reader.refuse("a client has no structs");
  Section section{start, count, reader};
  std::uint64_t end = start;
  for (std::size_t index = 0; index < count && reader.good(); ++index) end += read_struct(reader).length;
  if (end > largest_clock) reader.refuse("a clock is too large");
  section.clocks = static_cast<std::uint32_t>(end - start);
  section.bytes = section.reader.rest().substr(0, section.reader.rest().size() - reader.rest().size());
  if (!outline.sections.emplace(client, section).second) reader.refuse("a client comes twice");
}

void read_deletions(Reader& reader, Outline& outline) {
  const auto [entry, fresh] = outline.deletions.try_emplace(reader.number());
  if (!fresh) reader.refuse("a client's deletions come twice");
  std::uint32_t previous_end = 0;
  for (std::size_t left = reader.count(); left > 0 && reader.good(); --left) {
    const std::uint32_t start = read_clock(reader);
    const auto length = static_cast<std::uint32_t>(reader.number(largest_clock - start));
    if (length == 0 || start < previous_end) reader.refuse("deleted ranges are empty or out of order");
    previous_end = start + length;
    entry->second.push_back({start, previous_end});
  }
}

}  // namespace

Struct read_struct(Reader& reader) {
  Struct result;
  const std::uint8_t info = reader.byte();
  std::uint64_t length = 0;
  if (info == collected || info == skip) {
    result.content = info == skip ? Struct::Content::skipped : Struct::Content::collected;
    length = reader.number();
  } else {
    read_place(reader, info, result);
    length = read_content(reader, info & content_bits, result);
  }
  if (length == 0 || length > largest_clock) reader.refuse("an item is empty or too long");
  result.length = static_cast<std::uint32_t>(length);
  return result;
}

Result<Outline> read_outline(ByteView update, std::pmr::memory_resource* memory) {
  Reader reader(update);
  Outline outline(memory);
  for (std::size_t left = reader.count(); left > 0 && reader.good(); --left) read_section(reader, outline);
  for (std::size_t left = reader.count(); left > 0 && reader.good(); --left) read_deletions(reader, outline);
  TROUPE_TRY(reader.finish("The update"));
  return outline;
}

}  // namespace troupe::protocol
