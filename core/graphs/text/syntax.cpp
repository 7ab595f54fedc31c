#include "core/graphs/text/syntax.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/graphs/text/tokens.hpp"

namespace troupe::graphs::text {
namespace {

using Form = Statement::Form;

constexpr auto declarations = std::to_array<std::string_view>({"var", "exposed", "saved", "input", "output", "field"});
constexpr auto headings = std::to_array<std::string_view>({"note", "about", "scope", "start"});

/// The tokens of one line, and the expressions in them.
class Cursor {
 public:
  explicit Cursor(const Line& line) : tokens_(line.tokens) {}

  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  bool is(std::string_view text, std::size_t ahead = 0) const {
    const Token& token = peek(ahead);
    return (token.sort == Token::Sort::word || token.sort == Token::Sort::sign) && token.text == text;
  }
  bool is_word(std::size_t ahead = 0) const {
    return peek(ahead).sort == Token::Sort::word || peek(ahead).sort == Token::Sort::quoted_word;
  }
  /// A word or a text.
  bool is_name(std::size_t ahead = 0) const { return is_word(ahead) || peek(ahead).sort == Token::Sort::text; }
  bool ended() const { return peek().sort == Token::Sort::end; }

  const Token& take() { return tokens_[ended() ? at_ : at_++]; }
  bool take(std::string_view text) { return is(text) && (++at_, true); }
  void expect(std::string_view text) {
    if (!take(text)) unexpected(in_quotes(text));
  }
  const std::string& name(std::string_view what) {
    if (!is_name() || peek().text.empty()) unexpected(what);
    return take().text;
  }
  [[noreturn]] void unexpected(std::string_view wanted) const {
    refuse(peek().line, "Expected {}, not {}.{}", wanted, ended() ? "the end of the line" : in_quotes(peek().text),
           advice(wanted));
  }

  Expression expression(int lowest = 1) {
    if (++depth_ > most_depth) too_deep();
    Expression left = prefixed();
    for (int binds = 0; is(peek().text) && (binds = precedence(peek().text)) >= lowest;) {
      Expression both{Expression::Form::operation, peek().line, take().text};
      add(both, std::move(left));
      add(both, expression(binds + 1));
      left = std::move(both);
      if (binds == comparison_precedence && is(peek().text) && precedence(peek().text) == binds)
        refuse(peek().line, "Comparisons do not chain. Write `a < b and b < c`.");
    }
    --depth_;
    return left;
  }

  Expression word() {
    if (!is_word()) unexpected("a name");
    const Token& token = take();
    return {Expression::Form::name, token.line, token.text, token.sort == Token::Sort::quoted_word};
  }

  /// Up to and including `closing`.
  void items(Expression& whole, std::string_view closing) {
    while (!take(closing)) {
      std::string key;
      if (closing == "}" || (closing == ")" && is_name() && (is(":", 1) || is("=", 1)))) {
        key = name("a name");
        if (!take("=")) expect(":");
      }
      add(whole, expression());
      whole.parts.back().key = std::move(key);
      if (!take(",") && !is(closing)) unexpected(fmt::format(R"("," or "{}")", closing));
    }
  }

 private:
  /// For what other languages would mean by the next token.
  std::string_view advice(std::string_view wanted) const {
    const auto follows = [&](std::string_view text, std::size_t back = 1) {
      return at_ >= back && tokens_[at_ - back].text == text;
    };
    if (is("=")) return R"( To compare, write "==".)";
    if (is("[")) return " For an item of a list, write `item(LIST, INDEX)`.";
    if (is("(") && follows(".", 2)) return " A node takes its object or list as an argument, as in `destroy(OBJECT)`.";
    if (is("?") || is("if")) return " To choose a value, write `pick(CONDITION, YES, NO)`.";
    if (is("in")) return " Write `contains(LIST, ITEM)`.";
    if (is("is")) return R"( Write `is(OBJECT, "NAME")`, or compare with "==".)";
    if (is("^") || (is("*") && follows("*"))) return " Write `power(A, B)`.";
    if (is("+") && follows("+")) return " Write `+= 1`.";
    if (is(",") && wanted == "\")\"") return " A vector is written `[x, y]`.";
    if (follows("f") && peek().sort == Token::Sort::text) return R"( Join texts and values with "+".)";
    if (follows("def") || follows("func") || follows("function")) return " A nested graph does a function's job.";
    return follows("const") ? " Write `let` or `var`." : "";
  }

  [[noreturn]] void too_deep() const {
    refuse(peek().line, "The expression is more than {} deep. Name a part of it with \"let\".", most_depth);
  }

  void add(Expression& whole, Expression part) const {
    whole.height = std::max(whole.height, part.height + 1);
    if (whole.height > most_depth) too_deep();
    whole.parts.push_back(std::move(part));
  }

  Expression prefixed() {
    if (is("-") && peek(1).sort == Token::Sort::number) {
      const std::size_t line = take().line;
      return {.line = line, .literal = 0 - take().number};
    }
    if (is("not") || is("-")) {
      Expression whole{Expression::Form::operation, peek().line, take().text};
      add(whole, expression(whole.word == "not" ? not_precedence : negation_precedence));
      return whole;
    }
    Expression base = simple();
    while (take(".")) {
      Expression member{Expression::Form::member, peek().line, name("a name after the dot")};
      add(member, std::move(base));
      base = std::move(member);
    }
    return base;
  }

  Expression simple() {
    Expression found{.line = peek().line};
    if (peek().sort == Token::Sort::number) {
      found.literal = take().number;
    } else if (peek().sort == Token::Sort::text) {
      found.literal = take().text;
    } else if (is("true") || is("false")) {
      found.literal = take().text == "true";
    } else if (is("[") || is("{")) {
      const bool list = take().text == "[";
      found.form = list ? Expression::Form::list : Expression::Form::map;
      items(found, list ? "]" : "}");
    } else if (take("(")) {
      found = expression();
      expect(")");
    } else if (take("default")) {
      found.word = "default";
    } else if (!take("none") && !take("null")) {
      if (!is_word() || (is(peek().text) && is_keyword(peek().text) && !is("self") && !is("(", 1)))
        unexpected("a value");
      found = word();
      if (take("(")) {
        found.form = Expression::Form::call;
        items(found, ")");
      }
    }
    return found;
  }

  const std::vector<Token>& tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

void read_label(Cursor& cursor, Statement& statement) {
  if (cursor.take("as")) statement.label = cursor.name("a name after \"as\"");
}

void read_declaration(Cursor& cursor, Statement& statement) {
  statement.form = Form::declaration;
  statement.word = cursor.take().text;
  if (cursor.is_word(1)) cursor.take("var");
  statement.label = cursor.name("a name");
  if (cursor.take(":")) {
    statement.list = cursor.take("list");
    if (!statement.list || cursor.take("of")) {
      statement.type = cursor.word();
    } else {
      statement.type = Expression{Expression::Form::name, statement.line, "any"};
    }
  }
  if (cursor.take("=")) statement.value = cursor.expression();
  if (cursor.peek().sort == Token::Sort::text) statement.text = cursor.take().text;
}

void read_transition(Cursor& cursor, Statement& statement) {
  statement.form = Form::transition;
  if (!cursor.take("any")) statement.word = cursor.name("a state");
  cursor.expect("->");
  statement.label = cursor.name("a state");
  while (!cursor.ended()) {
    if (cursor.take("on")) {
      statement.text = cursor.name("the name of a message");
    } else if (cursor.take("after")) {
      if (cursor.peek().sort != Token::Sort::number) cursor.unexpected("a number of seconds");
      statement.after = cursor.take().number;
    } else if (cursor.take("when")) {
      statement.value = cursor.expression();
    } else {
      cursor.unexpected(R"("on", "after" or "when")");
    }
  }
}

void read_event(Cursor& cursor, Statement& statement) {
  statement.form = Form::event;
  statement.value = cursor.word();
  statement.value->form = Expression::Form::call;
  if (cursor.take("(")) cursor.items(*statement.value, ")");
  read_label(cursor, statement);
}

/// `while CONDITION`, `for LABEL in LIST` and `for LABEL in range(TIMES)`, which are other spellings of calls.
void read_loop(Cursor& cursor, Statement& statement) {
  statement.value = cursor.word();
  statement.value->form = Expression::Form::call;
  if (statement.value->word == "for") {
    statement.value->word = "for_each";
    statement.label = cursor.name("a label");
    cursor.expect("in");
  }
  Expression over = cursor.expression();
  if (over.form == Expression::Form::call && over.word == "range" && statement.value->word == "for_each") {
    if (over.parts.size() != 1) refuse(over.line, "`range` takes one number, and counts from 0.");
    statement.value->word = "repeat";
    statement.value->parts = std::move(over.parts);
  } else {
    statement.value->parts.push_back(std::move(over));
  }
  read_label(cursor, statement);
}

void read_action(Cursor& cursor, Statement& statement) {
  statement.value = cursor.expression();
  for (const std::string_view sign : {"=", "+=", "-=", "*=", "/="}) {
    if (!cursor.take(sign)) continue;
    statement.form = Form::assignment;
    statement.word = sign.substr(0, sign.size() - 1);
    statement.target = std::exchange(statement.value, cursor.expression());
    break;
  }
  read_label(cursor, statement);
}

/// Up to its colon, if it has one.
Statement read_head(Cursor& cursor) {
  Statement statement{.line = cursor.peek().line};
  const auto starts = [&](std::span<const std::string_view> words) {
    return cursor.is(cursor.peek().text) && std::ranges::contains(words, cursor.peek().text) && cursor.is_name(1);
  };
  if (cursor.is_word() && cursor.is(":", 1)) {
    statement.form = Form::section;
    statement.word = cursor.take().text;
  } else if (cursor.is_name() && cursor.is("->", 1)) {
    read_transition(cursor, statement);
  } else if (starts(declarations)) {
    read_declaration(cursor, statement);
  } else if (starts(headings)) {
    statement.form = Form::heading;
    statement.word = cursor.take().text;
    statement.label = cursor.take().text;
  } else if (cursor.is_name(1) && cursor.take("state")) {
    statement.form = Form::state;
    statement.label = cursor.name("the state's name");
  } else if (cursor.take("on")) {
    read_event(cursor, statement);
  } else if (cursor.take("if")) {
    statement.form = Form::branch;
    statement.value = cursor.expression();
    read_label(cursor, statement);
    if (!cursor.is(":")) cursor.unexpected("\":\"");
  } else if ((cursor.is("while") && cursor.is_word(1)) || (cursor.is("for") && cursor.is("in", 2))) {
    read_loop(cursor, statement);
  } else if (cursor.take("let")) {
    statement.form = Form::let;
    statement.label = cursor.name("a name");
    cursor.expect("=");
    statement.value = cursor.expression();
  } else if (cursor.take("goto")) {
    statement.form = Form::jump;
    statement.value = cursor.expression();
  } else if (cursor.take("stop")) {
    statement.form = Form::stop;
  } else {
    read_action(cursor, statement);
  }
  return statement;
}

class Parser {
 public:
  explicit Parser(std::vector<Line> lines) : lines_(std::move(lines)) {}

  std::vector<Statement> all() {
    std::vector<Statement> statements = lines_.empty() ? std::vector<Statement>() : block(0);
    if (at_ < lines_.size()) misplaced();
    return statements;
  }

 private:
  [[noreturn]] void misplaced() const {
    refuse(lines_[at_].tokens.front().line, "The indentation matches no line above.");
  }

  std::vector<Statement> block(std::size_t depth) {
    const std::size_t indent = lines_[at_].indent;
    std::vector<Statement> statements;
    while (at_ < lines_.size() && lines_[at_].indent >= indent) {
      if (lines_[at_].indent > indent) misplaced();
      Cursor cursor(lines_[at_++]);
      if (cursor.is("else") || cursor.is("elif")) {
        add_arm(cursor, statements, indent, depth);
      } else {
        add(cursor, statements, indent, depth);
      }
    }
    return statements;
  }

  void add(Cursor& cursor, std::vector<Statement>& statements, std::size_t indent, std::size_t depth) {
    if (depth > most_depth) refuse(cursor.peek().line, "Blocks are nested more than {} deep.", most_depth);
    if (cursor.peek(1).sort == Token::Sort::end && cursor.take("pass")) return;
    statements.push_back(read_head(cursor));
    read_body(cursor, statements.back(), indent, depth);
  }

  void add_arm(Cursor& cursor, std::vector<Statement>& statements, std::size_t indent, std::size_t depth) {
    Statement arm{Form::section, cursor.peek().line};
    if (statements.empty() || statements.back().form != Form::branch ||
        (!statements.back().arms.empty() && statements.back().arms.back().form == Form::section)) {
      refuse(arm.line, R"(This "else" has no "if" just above it with the same indentation.)");
    }
    if (cursor.take().text == "elif" || cursor.take("if")) {
      arm.form = Form::branch;
      arm.value = cursor.expression();
      read_label(cursor, arm);
    }
    if (!cursor.is(":")) cursor.unexpected("\":\"");
    read_body(cursor, arm, indent, depth);
    statements.back().arms.push_back(std::move(arm));
  }

  void read_body(Cursor& cursor, Statement& statement, std::size_t indent, std::size_t depth) {
    constexpr std::array with_body{Form::event, Form::action, Form::branch, Form::section, Form::state};
    const bool may_have_one = std::ranges::contains(with_body, statement.form);
    const bool colon = may_have_one && cursor.take(":");
    if (colon && !cursor.ended()) return add(cursor, statement.body, indent, depth + 1);
    if (!cursor.ended()) cursor.unexpected("the end of the line");
    if (may_have_one && at_ < lines_.size() && lines_[at_].indent > indent) statement.body = block(depth + 1);
  }

  std::vector<Line> lines_;
  std::size_t at_ = 0;
};

}  // namespace

int precedence(std::string_view symbol) {
  if (symbol == "or") return 1;
  if (symbol == "and") return 2;
  if (symbol == "==" || symbol == "!=" || symbol == "<" || symbol == "<=" || symbol == ">" || symbol == ">=")
    return comparison_precedence;
  if (symbol == "+" || symbol == "-") return 5;
  return symbol == "*" || symbol == "/" || symbol == "%" ? 6 : 0;
}

Result<std::vector<Statement>> parse(std::string_view source) {
  if (source.size() > most_bytes)
    return fail("The text has {} bytes, over the limit of {}.", source.size(), most_bytes);
  if (!is_storable_text(source)) return fail("The text is not valid UTF-8, or holds a NUL.");
  try {
    return Parser(lines_of(source)).all();
  } catch (const Mistake& mistake) {
    return fail("{}", mistake.text());
  }
}

}  // namespace troupe::graphs::text
