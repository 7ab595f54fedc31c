#include "core/graphs/text/tokens.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/text.hpp"

namespace troupe::graphs::text {
namespace {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

constexpr bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' || is_digit(letter) ||
         static_cast<unsigned char>(letter) >= 0x80;
}

class Cutter {
 public:
  explicit Cutter(std::string_view source) : rest_(source) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  std::vector<Line> lines() && {
    while (!rest_.empty()) {
      const char letter = rest_.front();
      if (letter == '\n') {
        rest_.remove_prefix(1);
        if (open_.empty()) end_line();
        ++number_;
      } else if (letter == ' ' || letter == '\t' || letter == '\r') {
        if (line_.tokens.empty()) line_.indent += letter == '\t' ? 4 : 1;
        rest_.remove_prefix(1);
      } else if (letter == '#' || rest_.starts_with("//")) {
        take(rest_.find('\n'));
      } else {
        line_.tokens.push_back(token());
      }
    }
    if (!open_.empty()) refuse(open_.back().line, "This \"{}\" is never closed.", open_.back().text);
    end_line();
    return std::move(lines_);
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void end_line() {
    if (!line_.tokens.empty()) {
      line_.tokens.push_back({.line = number_});
      lines_.push_back(std::move(line_));
    }
    line_ = {};
  }

  Token token() {
    const char letter = rest_.front();
    if (letter == '"' || letter == '\'') return {Token::Sort::text, quoted(), number_};
    if (letter == '`') return {Token::Sort::quoted_word, quoted(), number_};
    if (is_digit(letter) || (letter == '.' && rest_.size() > 1 && is_digit(rest_[1]))) return number();
    // An alias of the plan is a word too.
    if (!is_word_letter(letter) && letter != '$') return sign();
    const auto length = std::ranges::find_if_not(rest_.substr(1), is_word_letter) - rest_.begin();
    return {Token::Sort::word, std::string(take(static_cast<std::size_t>(length))), number_};
  }

  Token number() {
    Token token{Token::Sort::number, "", number_};
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), token.number);
    token.text = take(static_cast<std::size_t>(end - rest_.data()));
    if (error != std::errc()) refuse(number_, "The number {} is out of range.", printable(token.text, 40));
    return token;
  }

  /// With the escapes of JSON, whichever the quotes.
  std::string quoted() {
    const char quote = take(1).front();
    std::string json = "\"";
    while (!rest_.starts_with(quote)) {
      if (rest_.empty() || rest_.front() == '\n')
        refuse(number_, "A text has no closing {}. Write a line break as \\n.", quote);
      const std::string_view letter = take(rest_.front() == '\\' ? 2 : 1);
      if (letter == "\\'" || letter == "\\`") {
        json += letter.back();
      } else {
        json += letter == "\"" ? "\\\"" : letter == "\t" ? "\\t" : letter;
      }
    }
    take(1);
    const Result<Json> text = parse_json(json + '"');
    if (!text || !is_storable_text(text->get_string()))
      refuse(number_, R"(A text has a character or an escape that it cannot hold. Write a backslash as \\.)");
    return std::string(text->get_string());
  }

  Token sign() {
    constexpr auto pairs = std::to_array<std::string_view>({"==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "->"});
    if (rest_.starts_with("&&") || rest_.starts_with("||"))
      return {Token::Sort::word, take(2) == "&&" ? "and" : "or", number_};
    Token token{Token::Sort::sign, std::string(take(std::ranges::contains(pairs, rest_.substr(0, 2)) ? 2 : 1)),
                number_};
    if (token.text == "!") return {Token::Sort::word, "not", number_};
    if (token.text == "(" || token.text == "[" || token.text == "{") open_.push_back(token);
    if ((token.text == ")" || token.text == "]" || token.text == "}") && !open_.empty()) open_.pop_back();
    return token;
  }

  std::string_view rest_;
  std::size_t number_ = 1;
  Line line_;
  std::vector<Line> lines_;
  std::vector<Token> open_;
};

std::string in_backticks(std::string_view name) {
  const std::string json = to_text(Json(name));
  std::string word = "`";
  for (const char letter : std::string_view(json).substr(1, json.size() - 2)) {
    if (letter == '`') word += '\\';
    word += letter;
  }
  return word + '`';
}

}  // namespace

std::vector<Line> lines_of(std::string_view source) { return Cutter(source).lines(); }

bool is_keyword(std::string_view word) {
  constexpr auto keywords =
      std::to_array<std::string_view>({"and", "any", "as", "default", "elif", "else", "false", "goto", "if", "let",
                                       "none", "not", "null", "on", "or", "pass", "self", "stop", "true"});
  return std::ranges::binary_search(keywords, word);
}

std::string as_key(std::string_view name) {
  const bool plain = !name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, is_word_letter);
  return plain ? std::string(name) : in_backticks(name);
}

std::string as_word(std::string_view name) { return is_keyword(name) ? in_backticks(name) : as_key(name); }

}  // namespace troupe::graphs::text
