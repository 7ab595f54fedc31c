// The short form, parsed but not yet understood. docs/behaviours.md has the grammar.
#pragma once

#include <vector>

#include "core/base/json.hpp"

namespace troupe::graphs::text {

inline constexpr std::size_t most_bytes = std::size_t{1} << 20;
/// Of blocks, and of expressions.
inline constexpr std::size_t most_depth = 64;

struct Expression {
  enum class Form : std::uint8_t { literal, name, member, call, operation, list, map };
  Form form = Form::literal;
  std::size_t line = 0;
  /// A name, a member, a node kind or an operator. For a null literal, "default" where it is not `none`.
  std::string word;
  /// A name in backticks, which is never a keyword.
  bool quoted = false;
  Json literal;
  /// The arguments, operands or items; for a member, what it is a member of.
  std::vector<Expression> parts;
  /// As an argument or in a map, the name before its colon.
  std::string key;
  std::size_t height = 1;
};

struct Statement {
  enum class Form : std::uint8_t {
    /// `on KIND(…)`, in `value`.
    event,
    /// An expression that stands alone.
    action,
    /// `target = value`, where `word` is the operator of `+=` and the like.
    assignment,
    /// `if value:`, with its `arms`.
    branch,
    /// `word:`, the block of one control output; at the top, `detached:`.
    section,
    let,
    /// `goto value`
    jump,
    stop,
    /// `note`, `about`, `scope` or `start`, in `word`, with its text in `label`.
    heading,
    /// `var`, `exposed`, `saved`, `input`, `output` or `field`, in `word`: `label: type = value "about"`.
    declaration,
    state,
    /// `word -> label`, where an empty `word` is any state.
    transition
  };
  Form form = Form::action;
  std::size_t line = 0;
  std::string word;
  /// After `as` or `let`, or the name of what it declares.
  std::string label;
  std::optional<Expression> target;
  std::optional<Expression> value;
  std::vector<Statement> body;
  /// Each `else if` as a branch, and then `else` as a section.
  std::vector<Statement> arms;

  // Of a declaration. With no type, the value gives it.
  std::optional<Expression> type;
  bool list = false;
  /// Its description, or a transition's message.
  std::string text;
  /// Of a transition, whose `value` is its test.
  double after = 0;
};

/// An error starts with its line.
Result<std::vector<Statement>> parse(std::string_view source);

/// How tightly a binary operator binds, from 1; 0 for any other word.
int precedence(std::string_view symbol);
inline constexpr int not_precedence = 3;
inline constexpr int comparison_precedence = 4;
inline constexpr int negation_precedence = 7;

/// `name` as the parser reads it back: in backticks, unless it is a plain word and no keyword.
std::string as_word(std::string_view name);
/// The same after a dot, or before the colon of an argument, where a keyword is a word like any other.
std::string as_key(std::string_view name);

/// Thrown within the reader, and never out of it. With no message, the cause has been reported already.
struct Mistake {
  std::size_t line = 0;
  std::string message;
  std::string text() const { return fmt::format("Line {}: {}", line, message); }
};

template <class... Args>
[[noreturn]] void refuse(std::size_t line, fmt::format_string<Args...> format, Args&&... args) {
  throw Mistake{line, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace troupe::graphs::text
