#include "core/graphs/value.hpp"

#include <charconv>

namespace troupe::graphs {

struct Value::Content {
  std::string text;
  RecordId id;
  std::vector<Value> items;
  Fields fields;
  std::size_t weight = 1;
  /// Taking an item out never lowers it.
  std::size_t depth = 0;

  static std::size_t weight_of(const Value& value) { return value.content_ ? value.content_->weight : 1; }
  void count(const Value& inner) {
    weight += weight_of(inner);
    depth = std::max(depth, 1 + (inner.content_ ? inner.content_->depth : 0));
  }
  void replace(Value& held, Value value) {
    weight -= weight_of(held);
    count(value);
    held = std::move(value);
  }
};

Value::Content& Value::own(Sort sort) {
  if (sort_ != sort) {
    *this = Value();
    sort_ = sort;
    content_ = std::make_shared<Content>();
  } else if (content_.use_count() > 1) {
    content_ = std::make_shared<Content>(*content_);
  }
  return *content_;
}

Value Value::of_text(std::string text) {
  Value value;
  Content& content = value.own(Sort::text);
  content.weight += text.size();
  content.text = std::move(text);
  return value;
}

Value Value::of_asset(RecordId id) {
  Value value;
  value.own(Sort::asset).id = std::move(id);
  return value;
}

Value Value::of_list(std::vector<Value> items) {
  Value value;
  Content& content = value.own(Sort::list);
  for (const Value& item : items) content.count(item);
  content.items = std::move(items);
  return value;
}

Value Value::of_struct(RecordId type, Fields fields) {
  Value value;
  Content& content = value.own(Sort::structure);
  for (const auto& field : fields) content.count(field.second);
  content.id = std::move(type);
  content.fields = std::move(fields);
  return value;
}

bool Value::truthy() const {
  switch (sort_) {
    case Sort::vector:
    case Sort::object:
      return numbers_ != Vec2{};
    case Sort::text:
      return !text().empty();
    case Sort::asset:
      return static_cast<bool>(id());
    case Sort::list:
      return !items().empty();
    default:
      return sort_ != Sort::any;
  }
}

double Value::spelt_number() const {
  std::string_view digits = text();
  digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of(" +")));
  double number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return std::isfinite(number) ? number : 0;
}

Color Value::color() const { return sort_ == Sort::color ? color_ : Color::parse(text()).value_or(Color{}); }

const std::string& Value::text() const {
  static const std::string none;
  return content_ ? content_->text : none;
}

const RecordId& Value::id() const {
  static const RecordId none;
  return content_ ? content_->id : none;
}

std::span<const Value> Value::items() const { return content_ ? content_->items : std::span<const Value>(); }

const Value::Fields& Value::fields() const {
  static const Fields none;
  return content_ ? content_->fields : none;
}

const Value* Value::field(const RecordId& id) const {
  const auto found = std::ranges::find(fields(), id, &Fields::value_type::first);
  return found != fields().end() ? &found->second : nullptr;
}

void Value::insert(std::size_t index, Value item) {
  Content& content = own(Sort::list);
  content.count(item);
  const auto at = static_cast<std::ptrdiff_t>(std::min(index, content.items.size()));
  content.items.insert(content.items.begin() + at, std::move(item));
}

void Value::set_item(std::size_t index, Value item) {
  Content& content = own(Sort::list);
  if (index < content.items.size()) content.replace(content.items[index], std::move(item));
}

void Value::erase(std::size_t index) {
  Content& content = own(Sort::list);
  if (index >= content.items.size()) return;
  content.weight -= Content::weight_of(content.items[index]);
  content.items.erase(content.items.begin() + static_cast<std::ptrdiff_t>(index));
}

void Value::set_field(const RecordId& id, Value value) {
  if (sort_ != Sort::structure) return;
  Content& content = own(Sort::structure);
  const auto found = std::ranges::find(content.fields, id, &Fields::value_type::first);
  if (found != content.fields.end()) return content.replace(found->second, std::move(value));
  content.count(value);
  content.fields.emplace_back(id, std::move(value));
}

std::size_t Value::weight() const { return Content::weight_of(*this); }

bool Value::oversized() const { return content_ && (content_->weight > most_weight || content_->depth > most_depth); }

bool operator==(const Value& a, const Value& b) {
  if (a.sort_ != b.sort_ || a.numbers_ != b.numbers_ || a.color_ != b.color_) return false;
  if (a.content_ == b.content_) return true;
  const auto in_b = [&](const auto& field) {
    const Value* other = b.field(field.first);
    return other != nullptr && *other == field.second;
  };
  return a.text() == b.text() && a.id() == b.id() && std::ranges::equal(a.items(), b.items()) &&
         a.fields().size() == b.fields().size() && (a.fields() == b.fields() || std::ranges::all_of(a.fields(), in_b));
}

bool passes(const Value& value, std::string_view test, const Value& other) {
  const auto counts = [](const Value& one) { return one.is(Sort::number) || one.is(Sort::flag); };
  std::partial_ordering order = std::partial_ordering::unordered;
  if (counts(value) && counts(other)) {
    order = value.number() <=> other.number();
  } else if (value.is(Sort::text) && other.is(Sort::text)) {
    order = value.text() <=> other.text();
  } else if (value == other) {
    order = std::partial_ordering::equivalent;
  }
  if (test == "!=") return std::is_neq(order);
  return (std::is_eq(order) && test.ends_with('=')) || (std::is_lt(order) && test.starts_with('<')) ||
         (std::is_gt(order) && test.starts_with('>'));
}

}  // namespace troupe::graphs
