// Turns statements into a Sketch. Private to sketch_statements.cpp and sketch_expressions.cpp.
#pragma once

#include "core/commands/graphs/sketch.hpp"

namespace troupe::graphs {

/// A mistake is thrown, and caught at the statement that it is in.
class Sketcher {
 public:
  Sketcher(const Model& model, const NodeTable& table, Constants& constants, const Record& graph,
           std::vector<text::Mistake>& mistakes)
      : model_(model), table_(table), constants_(constants), graph_(graph), mistakes_(mistakes) {}

  Sketch read(std::span<const text::Statement> statements) &&;

 private:
  using Expression = text::Expression;
  using Statement = text::Statement;

  /// What an expression comes to: a constant, which has no type until it meets a port, or a node.
  struct Operand {
    const Expression* constant = nullptr;
    std::uint32_t node = 0;
    /// With none, its main output.
    std::optional<std::uint32_t> output;
  };
  /// An argument: an expression still to be read, or what one came to. With no key, it goes by its place.
  struct Given {
    std::string_view key;
    const Expression* expression = nullptr;
    std::optional<Operand> operand;
  };
  /// What `as` or `let` names. Its node is made when it is first needed, so a label can be used above its line.
  struct Label {
    const Statement* statement = nullptr;
    /// The statement at the top of the text that it stands in.
    const Statement* top = nullptr;
    std::optional<Operand> operand;
    bool begun = false;
    bool failed = false;
  };
  /// The control outputs that lead to the next statement.
  struct Open {
    std::vector<End> ends;
    /// Why there are none.
    std::string closed_by;
  };

  /// An input of a node that acts, which reads a `let` that is itself waiting for that node's outputs.
  struct Postponed {
    End input;
    Given given;
    const Statement* top = nullptr;
  };

  // Statements
  void file_labels(const Statement& statement, const Statement& top);
  void guarded(const std::function<void()>& work);
  void top_statement(const Statement& statement);
  Open block(std::span<const Statement> statements, Open open);
  Open statement(const Statement& statement, Open open);
  Open action(const Statement& statement, std::uint32_t node);
  Open branch(const Statement& statement, std::uint32_t node);
  void lead(const Open& open, std::uint32_t node, const Expression* door, std::size_t line);
  /// The node or the value of a statement, made once.
  Operand made(const Statement& statement);
  Operand make(const Statement& statement, Label* label);
  std::uint32_t assignment(const Statement& statement, Label* label);
  /// The vector `whole` with the part that `statement` sets, where `whole` makes a node that reads it.
  Operand with_part(const Statement& statement, const std::function<Operand()>& whole);
  Given new_value(const Statement& statement, const std::function<Operand()>& old);
  Label* find_label(const Expression& name);

  // Expressions
  const NodeKind& kind_named(std::string_view name, std::size_t line) const;
  /// How to write what `name` probably stands for; empty where there is no good guess.
  std::string other_spelling(std::string_view name) const;
  const NodeKind& operator_kind(std::string_view symbol, std::size_t operands, std::size_t line) const;
  /// `label` is given the node before its inputs are read, since they may read its own outputs.
  std::uint32_t add_node(const NodeKind& kind, std::span<const Given> given, std::size_t line, Label* label = nullptr);
  std::uint32_t call(const NodeKind& kind, const Expression& call, Label* label = nullptr);
  std::optional<Type> feed(End input, const Given& given, std::size_t line);
  bool reads_unfinished(const Expression& expression);
  bool means_text(const Expression& expression, const Port& port);
  Operand operand(const Expression& expression, const Type& wanted = {});
  Operand evaluate(const Expression& expression, const Type& wanted);
  Operand named(const Expression& name);
  Operand member(const Expression& member);
  End output_of(const Operand& operand, std::size_t line) const;
  const Record* variable_named(const Expression& expression);
  Operand variable_value(const Record& variable, std::size_t line);
  /// The arguments `property` and `object` for `OBJECT.KEY`.
  std::vector<Given> property_arguments(const Expression& member, const std::optional<Operand>& object);
  Given literal(std::string_view key, Json value, std::size_t line);
  static bool is_self(const Expression& expression);
  static std::vector<std::string_view> words_of(const std::vector<Port>& ports, bool flow);

  const Model& model_;
  const NodeTable& table_;
  Constants& constants_;
  const Record& graph_;
  std::vector<text::Mistake>& mistakes_;
  Sketch sketch_;
  std::map<std::pair<std::string_view, const Statement*>, Label> labels_;
  std::unordered_map<const Statement*, Label*> label_of_;
  const Statement* top_ = nullptr;
  /// Made up along the way; others point at them.
  std::deque<Expression> literals_;
  /// Nested graphs that do not lead back to this one.
  std::unordered_set<const Record*> harmless_;
  std::deque<Postponed> postponed_;
  std::size_t searched_ = 0;
  std::size_t weight_ = 0;
  std::size_t caught_ = 0;
  std::size_t depth_ = 0;
  std::size_t constant_bytes_ = 0;
};

}  // namespace troupe::graphs
