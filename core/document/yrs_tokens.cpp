// Reads shared maps through `ymap_tokens`, which tools/yrs.patch adds to y-crdt.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>

#include "core/document/yrs.hpp"

extern "C" {
/// An array is followed by `size` values, and an object by as many pairs of a text and a value.
struct YToken {
  enum class Tag : std::uint8_t { null, boolean, number, text, bytes, array, object, shared_map, other };
  Tag tag;
  std::uint32_t size;
  double number;
  const void* data;
};
struct YTokens {
  const YToken* first;
  std::size_t count;
  std::size_t capacity;
};
YTokens ymap_tokens(const Branch* map);
void ytokens_destroy(YTokens tokens);
}

namespace troupe::yrs {
namespace {

using Tag = YToken::Tag;

std::string_view text_of(const YToken& token) { return {static_cast<const char*>(token.data), token.size}; }

const YToken* after_value(const YToken* token) {
  for (std::size_t left = 1; left > 0; --left, ++token) {
    if (token->tag == Tag::array) left += token->size;
    if (token->tag == Tag::object) left += 2 * std::size_t{token->size};
  }
  return token;
}

struct Member {
  std::string_view key;
  const YToken* value;
  friend auto operator<=>(const Member&, const Member&) = default;
};
using Members = boost::container::small_vector<Member, 16>;

/// Returns where the next one starts.
const YToken* add_member(Members& members, const YToken* key) {
  members.push_back({text_of(*key), key + 1});
  return after_value(key + 1);
}

/// Of a key that stands twice the later value counts, as in Yjs.
JsonObject sorted_object(Members& members, const auto& read) {
  std::ranges::sort(members);
  JsonObject object(members.size());
  for (const Member& member : members) object.insert_or_assign(member.key, read(member));
  return object;
}

Json plain_value(const YToken* token, std::size_t depth) {
  if (token->tag == Tag::boolean) return token->number != 0;
  if (token->tag == Tag::number) return number_to_json(token->number);
  if (token->tag == Tag::text) return Json(text_of(*token));
  if (depth == 0) return nullptr;
  if (token->tag == Tag::bytes) return bytes_to_json(text_of(*token));
  const YToken* next = token + 1;
  if (token->tag == Tag::array) {
    JsonArray items;
    items.reserve(token->size);
    for (; items.size() < token->size; next = after_value(next)) items.push_back(plain_value(next, depth - 1));
    return items;
  }
  if (token->tag != Tag::object) return nullptr;
  Members members;
  while (members.size() < token->size) next = add_member(members, next);
  return sorted_object(members, [&](const Member& member) { return plain_value(member.value, depth - 1); });
}

/// The members of a shared map, in no order.
class MapContent {
 public:
  explicit MapContent(const Branch* map) : tokens_(ymap_tokens(map)) {}
  MapContent(const MapContent&) = delete;
  MapContent& operator=(const MapContent&) = delete;
  ~MapContent() { ytokens_destroy(tokens_); }

  Members members() const {
    Members members;
    for (const YToken* next = tokens_.first; next != tokens_.first + tokens_.count;) next = add_member(members, next);
    return members;
  }

 private:
  YTokens tokens_;
};

}  // namespace

std::vector<InnerMap> inner_maps(const Branch* map) {
  const MapContent content(map);
  std::vector<InnerMap> maps;
  for (const auto& [key, value] : content.members()) {
    if (value->tag == Tag::shared_map) maps.push_back({static_cast<const Branch*>(value->data), key});
  }
  return maps;
}

JsonObject map_to_json(const Branch* map, YTransaction* transaction, std::size_t depth,
                       const std::function<bool(std::string_view)>& wanted) {
  const MapContent content(map);
  Members members = content.members();
  boost::container::erase_if(members, [&](const Member& member) { return !wanted(member.key); });
  return sorted_object(members, [&](const Member& member) {
    if (member.value->tag != Tag::shared_map && member.value->tag != Tag::other)
      return plain_value(member.value, depth);
    const Output value(ymap_get(map, transaction, std::string(member.key).c_str()));
    return value ? to_json(*value, transaction, depth) : Json();
  });
}

}  // namespace troupe::yrs
