// The names by which the short form of one graph refers to the project's records.
#pragma once

#include <map>

#include "core/graphs/type.hpp"

namespace troupe::graphs::text {

/// A part, such as a variable or an animation, also goes by `HOLDER.PART`. A variable or a state of another graph goes
/// only by that. It looks at the project when first asked, so make a new one after an edit.
class Directory {
 public:
  /// `own` is a graph, a machine or a state.
  Directory(const Model& model, const Record& own);

  const Model& model() const { return model_; }

  /// The live records that `name`, or an id, may mean as an object or an asset of this type. The graph's own come first
  /// and hide all others.
  std::vector<const Record*> find(const Type& type, std::string_view name);
  /// The shortest that finds it alone, which at worst is its id.
  std::string name_of(const Type& type, const Record& record);
  /// For a suggestion: the names of those that it can find.
  std::vector<std::string_view> names(const Type& type);
  /// How many records it has looked at.
  std::size_t reads() const { return reads_; }

 private:
  using Index = std::multimap<std::string, const Record*, std::less<>>;
  const Index& index_for(const Type& type);

  const Model& model_;
  const Record& own_;
  std::optional<Index> assets_;
  std::optional<Index> objects_;
  std::size_t reads_ = 0;
};

/// The word that the short form makes a node's label from, when it needs one and the node has no name.
std::string_view label_stem(std::string_view kind);

}  // namespace troupe::graphs::text
