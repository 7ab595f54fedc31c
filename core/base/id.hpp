// Typed ids. Troupe makes 12 random base-62 characters, but reads whatever another Yjs client chose.
#pragma once

#include <compare>
#include <functional>
#include <string>
#include <string_view>

namespace troupe {

/// `length` base-62 characters from the system's secure generator.
std::string random_text(std::size_t length);

template <class Tag>
class Id {
 public:
  Id() = default;
  explicit Id(std::string_view text) : text_(text) {}
  static Id random() { return Id(random_text(12)); }

  const std::string& text() const { return text_; }
  /// False for the empty id, which stands for "none".
  explicit operator bool() const { return !text_.empty(); }
  friend auto operator<=>(const Id&, const Id&) = default;
  friend const std::string& format_as(const Id& id) { return id.text_; }

 private:
  std::string text_;
};

using RecordId = Id<struct RecordTag>;
using ProjectId = Id<struct ProjectTag>;

}  // namespace troupe

template <class Tag>
struct std::hash<troupe::Id<Tag>> {
  std::size_t operator()(const troupe::Id<Tag>& id) const { return std::hash<std::string>{}(id.text()); }
};
