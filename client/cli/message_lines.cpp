#include "client/cli/message_lines.hpp"

#include "core/base/limits.hpp"

namespace troupe::cli {
namespace {

/// JSON text with every inner object and list emptied. Clients write the id last, after arguments of any size.
class Outline {
 public:
  void add(char c) {
    const bool structure = !quoted_;
    if (structure && (c == '}' || c == ']')) --depth_;
    if (depth_ <= 1 && text_.size() < longest) text_ += c;
    if (structure && (c == '{' || c == '[')) ++depth_;
    if (c == '"' && !escaped_) quoted_ = !quoted_;
    escaped_ = quoted_ && !escaped_ && c == '\\';
  }

  Json json() const { return parse_json(text_).value_or(Json()); }

 private:
  static constexpr std::size_t longest = 4096;

  std::string text_;
  std::int64_t depth_ = 0;
  bool quoted_ = false;
  bool escaped_ = false;
};

bool is_blank(std::string_view line) {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  return line.find_first_not_of(" \t\r") == std::string_view::npos;
}

}  // namespace

std::optional<MessageLine> read_message_line(std::streambuf& input) {
  constexpr int end = std::streambuf::traits_type::eof();
  for (int c = 0; c != end;) {
    std::string line;
    Outline outline;
    while ((c = input.sbumpc()) != end && c != '\n') {
      outline.add(static_cast<char>(c));
      if (line.size() <= limits::body_bytes) line += static_cast<char>(c);
    }
    if (line.size() > limits::body_bytes) {
      return MessageLine{outline.json(), Error{fmt::format("The message is larger than the limit of {} MiB.",
                                                           limits::body_bytes / limits::mebibyte)}};
    }
    if (is_blank(line)) continue;
    auto message = parse_json(line);
    if (!message) return MessageLine{outline.json(), message.error()};
    return MessageLine{*std::move(message)};
  }
  return std::nullopt;
}

}  // namespace troupe::cli
