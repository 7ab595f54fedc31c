// The constants and names of the short form, read as the types that they are meant for.
#pragma once

#include "core/commands/step.hpp"
#include "core/graphs/node_kind.hpp"
#include "core/graphs/text/directory.hpp"
#include "core/graphs/text/syntax.hpp"

namespace troupe::graphs {

/// Whether it is a literal, or a list or a map of such.
bool is_constant(const text::Expression& expression);
/// "Game.score" for a name with members; empty for any other expression.
std::string dotted_name(const text::Expression& expression);

/// Says that `word` is not `what`, with the nearest of `known`. Of a long list it gives only the nearest few.
std::string unknown_text(std::string_view word, std::string_view what, std::vector<std::string_view> known);

/// The same for a node kind, which is also looked for among the kinds' keywords.
std::unexpected<Error> unknown_node_kind(const NodeTable& table, std::string_view name);

/// Each throws a `text::Mistake`.
class Constants {
 public:
  Constants(Step& step, const Record& own) : step_(step), directory_(step.model(), own) {}
  Constants(const Constants&) = delete;
  Constants& operator=(const Constants&) = delete;
  ~Constants() { step_.draft().count_reads(directory_.reads()); }

  /// As it is stored; null for `none`. A bare name counts as text.
  Json read(const text::Expression& expression, const Port& port);
  /// The same for a value of a plan, which throws nothing.
  Result<Json> read(const Json& given, const Port& port);
  /// By name, id or alias.
  const Record& record(const Type& type, std::string_view name, std::size_t line);
  /// The same, but null where nothing has that name.
  const Record* find(const Type& type, std::string_view name, std::size_t line);
  text::Directory& directory() { return directory_; }

 private:
  Json fields(const text::Expression& map, const Record& structure);
  Json tagged(const text::Expression& map);
  Json from_text(const std::string& words, const Port& port, std::size_t line);

  Step& step_;
  text::Directory directory_;
};

}  // namespace troupe::graphs
