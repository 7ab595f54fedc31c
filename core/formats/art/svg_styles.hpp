// SVG's lengths, colours, transforms and styles.
#pragma once

#include <map>
#include <pugixml.hpp>
#include <unordered_map>
#include <vector>

#include "core/base/color.hpp"
#include "core/base/geometry.hpp"

namespace troupe::svg {

using Element = pugi::xml_node;

/// Without a namespace's prefix.
std::string_view tag_of(Element element);
/// In pixels. A percentage is of `whole`.
std::optional<double> length_of(std::string_view text, double whole);
/// As far as they can be read.
std::vector<double> numbers_of(std::string_view text);
std::optional<Color> color_of(std::string_view text);
std::optional<Transform> transform_of(std::string_view text);

/// The properties that this reader knows. They point into the document.
class Style {
 public:
  std::string_view operator[](std::string_view property) const;
  /// From 0 to 1, and 1 where it is not given.
  double share(std::string_view property) const;
  /// Passes over a property that it does not know.
  void set(std::string_view property, std::string_view value);
  /// From `a: b; c: d`.
  void declare(std::string_view declarations);
  void overlay(const Style& other);
  /// What a child starts with.
  Style inherited() const;

 private:
  std::map<std::string_view, std::string_view> values_;
};

/// A document's ids, and the rules of its style sheets that select by one tag, class or id.
class Index : private pugi::xml_tree_walker {
 public:
  explicit Index(pugi::xml_document& document) { document.traverse(*this); }

  /// From `#id` or `url(#id)`.
  Element find(std::string_view reference) const;
  /// What an element's `href` names in this document.
  Element linked(Element element) const { return find(href_of(element)); }
  static std::string_view href_of(Element element);
  Style style_of(Element element, const Style& parent = {}) const;
  bool has_other_rules() const { return other_rules_; }

 private:
  bool for_each(Element& element) override;
  void read_rules(std::string_view sheet);

  std::unordered_map<std::string_view, Element> ids_;
  std::map<std::string, Style, std::less<>> rules_;
  bool other_rules_ = false;
};

}  // namespace troupe::svg
