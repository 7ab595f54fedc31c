// What flows along a wire and what a variable holds.
#pragma once

#include "core/graphs/type.hpp"

namespace troupe::graphs {

/// Flags, numbers, vectors, colours and objects need no heap. The rest share their content until one is changed, so a
/// copy is always cheap. Every reader is total: it converts what it can, and else gives zero or nothing.
class Value {
 public:
  using Fields = std::vector<std::pair<RecordId, Value>>;

  /// Holds nothing.
  Value() = default;
  template <std::same_as<bool> Flag>
  Value(Flag flag) : sort_(Sort::flag), numbers_{flag ? 1.0 : 0.0, 0} {}
  Value(double number) : sort_(Sort::number), numbers_{number, number} {}
  Value(Vec2 vector) : sort_(Sort::vector), numbers_(vector) {}
  Value(Color color) : sort_(Sort::color), color_(color) {}
  static Value of_text(std::string text);
  /// By its serial in a running game; 0 is none.
  static Value of_object(std::uint64_t serial) {
    Value value;
    value.sort_ = Sort::object;
    value.numbers_.x = static_cast<double>(serial);
    return value;
  }
  static Value of_asset(RecordId id);
  static Value of_list(std::vector<Value> items);
  /// `fields` go by the ids of the struct's `field` records.
  static Value of_struct(RecordId type, Fields fields);

  Sort sort() const { return sort_; }
  bool is(Sort wanted) const { return sort_ == wanted; }

  /// False for nothing, zero, no object or asset, and an empty text or list.
  bool flag() const { return sort_ == Sort::flag || sort_ == Sort::number ? numbers_.x != 0 : truthy(); }
  /// A flag is 0 or 1, and a text is the number that it spells.
  double number() const { return sort_ == Sort::number || sort_ == Sort::flag ? numbers_.x : spelt_number(); }
  /// A number is that number twice.
  Vec2 vector() const { return sort_ == Sort::vector || sort_ == Sort::number ? numbers_ : Vec2{}; }
  /// A text is the colour that it spells; anything else is white.
  Color color() const;
  std::uint64_t object() const { return sort_ == Sort::object ? static_cast<std::uint64_t>(numbers_.x) : 0; }
  /// Empty unless it is a text: see `display_text` for the others.
  const std::string& text() const;
  /// Of an asset; for a struct, its type.
  const RecordId& id() const;
  std::span<const Value> items() const;
  const Fields& fields() const;
  /// Null if it has no such field.
  const Value* field(const RecordId& id) const;

  // These change a list in place, and first make a list of what is none. An index past the end appends, or for
  // `set_item` and `erase` does nothing.
  void insert(std::size_t index, Value item);
  void append(Value item) { insert(items().size(), std::move(item)); }
  void set_item(std::size_t index, Value item);
  void erase(std::size_t index);
  /// Adds the field if the struct lacks it. Does nothing to what is no struct.
  void set_field(const RecordId& id, Value value);

  /// Past `most_weight` or `most_depth`. Whoever makes a text, a list or a struct at a game's bidding must stop here,
  /// or a list that is put into itself in a loop would take all the memory or the stack.
  bool oversized() const;
  /// Values and bytes of text, counting those inside it.
  std::size_t weight() const;
  static constexpr std::size_t most_weight = 1'000'000;
  static constexpr std::size_t most_depth = 24;

  /// Of one sort and with equal content.
  friend bool operator==(const Value& a, const Value& b);

 private:
  struct Content;
  bool truthy() const;
  double spelt_number() const;
  Content& own(Sort sort);

  Sort sort_ = Sort::any;
  Color color_;
  Vec2 numbers_;
  std::shared_ptr<Content> content_;
};

/// Between a game's objects and the ids of records. With none, every object is "no object".
using ObjectOf = std::function<std::uint64_t(const RecordId&)>;
using IdOf = std::function<RecordId(std::uint64_t serial)>;

/// A stored constant as a value of `type`. Null, or the wrong shape, gives the type's zero, which for a struct has each
/// field's own `value`. As `any`, JSON speaks for itself: two numbers are a vector, `{"asset": ID}` and
/// `{"object": ID}` name records, `{"color": "#…"}` is a colour, `{"list": […]}` a list and
/// `{"struct": ID, "fields": {…}}` a struct.
Value value_from(const Model& model, const Type& type, const Json& stored, const ObjectOf& object_of = {});
/// What `value_from` reads back as `type`. A struct is `{FIELD_ID: value}`. What is not finite becomes 0.
Json stored_json(const Value& value, const Type& type, const IdOf& id_of = {});
/// For people and agents: fields and assets go by name, and objects by `id_of`.
Json shown_json(const Model& model, const Value& value, const IdOf& id_of = {});
/// As a text port receives it: "3", "0.25", "true", "[1, 2]", an asset's name.
std::string display_text(const Model& model, const Value& value, const IdOf& id_of = {});
/// `value` as one of `type`, by the conversions of `fits`, and else the type's zero.
Value converted(const Model& model, const Value& value, const Type& type, const IdOf& id_of = {});

/// By one of `props::tests`. Numbers and flags compare as numbers, texts by their bytes; others are only equal or not.
bool passes(const Value& value, std::string_view test, const Value& other);

}  // namespace troupe::graphs
