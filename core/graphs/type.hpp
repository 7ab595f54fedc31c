// The types of ports and variables.
#pragma once

#include "core/document/model.hpp"

namespace troupe::graphs {

/// A Value is never `flow`, and is `any` only while it holds nothing. A Type is never `list`: see `Type::list`.
enum class Sort : std::uint8_t { any, flag, number, vector, text, color, object, asset, structure, list, flow };

struct Type {
  Sort sort = Sort::any;
  /// A list of that sort.
  bool list = false;
  /// For an asset, the kind of record; empty for any kind. It views text that lives for ever.
  std::string_view kind;
  /// For a struct, its `struct` asset; none for any struct.
  RecordId structure;

  friend bool operator==(const Type&, const Type&) = default;
  /// One such value, and not a list of them.
  bool is(Sort wanted) const { return sort == wanted && !list; }
  Type element() const { return {sort, false, kind, structure}; }
};

namespace types {
inline const Type flow{Sort::flow};
inline const Type any{Sort::any};
inline const Type flag{Sort::flag};
inline const Type number{Sort::number};
inline const Type vector{Sort::vector};
inline const Type text{Sort::text};
inline const Type color{Sort::color};
inline const Type object{Sort::object};
/// Any record but an object: also a scene, a variable or a state.
inline Type asset(std::string_view kind) { return {Sort::asset, false, kind}; }
inline Type structure(RecordId id) { return {Sort::structure, false, {}, std::move(id)}; }
inline Type list_of(const Type& element) { return {element.sort, true, element.kind, element.structure}; }
}  // namespace types

/// From one of `props::port_types`; `any` for another word.
Type type_named(std::string_view name);
/// What a `variable`, `field` or `port` record holds.
Type type_of(const Record& declared);
/// What a property holds. A choice is text, and points are a list of vectors.
Type type_of(const Field& field);
/// "number", "list of text", or a struct's name.
std::string type_text(const Model& model, const Type& type);
/// The same for a sentence: "a number", "an object", "text".
std::string a_type(const Model& model, const Type& type);

/// Whether a wire may lead from one to the other. Beside equal types: `any` fits every value and every value fits
/// `any`; anything becomes text or a flag; a flag becomes a number; a number becomes a vector of that number twice; and
/// a list fits a list whose elements its own fit.
bool fits(const Type& from, const Type& to);

/// The live children of one kind, in order: the fields of a struct, the variables of a graph, the states of a machine.
std::vector<const Record*> parts_of(const Record& holder, std::string_view kind);

}  // namespace troupe::graphs
