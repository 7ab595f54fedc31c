#include "core/formats/tiled/xml.hpp"

#include <charconv>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace troupe::tiled {
namespace {

using Element = pugi::xml_node;

constexpr auto single_parts =
    std::to_array<std::string_view>({"tileset", "object", "objectgroup", "tileoffset", "grid", "transformations",
                                     "editorsettings", "chunksize", "export"});

constexpr auto other_parts = std::to_array<std::string_view>(
    {"map",        "template", "layer",   "imagelayer", "group",     "data",         "chunk",
     "properties", "property", "item",    "image",      "animation", "terraintypes", "wangsets",
     "polygon",    "polyline", "ellipse", "point",      "capsule",   "text"});
constexpr std::size_t most_unknown_parts = 10;

std::string_view list_for(std::string_view tag);

/// Stops at what nests too deeply.
class Survey : public pugi::xml_tree_walker {
 public:
  std::set<std::string> unknown;

 private:
  bool for_each(Element& node) override {
    const std::string_view tag = node.name();
    const bool known = tag.empty() || !list_for(tag).empty() || std::ranges::contains(single_parts, tag) ||
                       std::ranges::contains(other_parts, tag);
    if (!known && unknown.size() < most_unknown_parts) unknown.emplace(tag);
    return static_cast<std::size_t>(depth()) < limits::nesting;
  }
};

std::string text_of(Element element) {
  std::string text;
  for (const Element part : element.children()) text += part.value();
  return text;
}

JsonArray properties_of(Element list, const char* tag);

Json property_value(Element property) {
  const std::string_view type = property.attribute("type").value();
  if (type == "list") return properties_of(property, "item");
  if (type == "class") return properties_of(property.child("properties"), "property");
  pugi::xml_attribute value = property.attribute("value");
  // As a file of object types has it.
  if (value.empty()) value = property.attribute("default");
  const std::string text = value.empty() ? text_of(property) : value.value();
  if (type == "bool") return lowered(text) == "true" || text == "1";
  const auto number = type == "int" || type == "float" || type == "object" ? parse_number(text) : std::nullopt;
  return number ? Json(*number) : Json(text);
}

JsonArray properties_of(Element list, const char* tag) {
  JsonArray properties;
  for (const Element property : list.children(tag)) {
    JsonObject entry{{"name", property.attribute("name").value()},
                     {"type", property.attribute("type").as_string("string")}};
    if (const auto named = property.attribute("propertytype"); !named.empty()) entry["propertytype"] = named.value();
    entry["value"] = property_value(property);
    properties.push_back(std::move(entry));
  }
  return properties;
}

JsonArray points_of(Element element) {
  JsonArray points;
  std::istringstream pairs(element.attribute("points").value());
  for (std::string pair; pairs >> pair;) {
    const std::size_t comma = pair.find(',');
    points.push_back(JsonObject{{"x", pair.substr(0, comma)}, {"y", comma == pair.npos ? "" : pair.substr(comma + 1)}});
  }
  return points;
}

void add_image(JsonObject& owner, Element image) {
  using Names = std::pair<const char*, const char*>;
  for (const auto& [attribute, key] : {Names{"source", "image"}, Names{"width", "imagewidth"},
                                       Names{"height", "imageheight"}, Names{"trans", "transparentcolor"}}) {
    if (!image.attribute(attribute).empty()) owner[key] = image.attribute(attribute).value();
  }
  if (const Element data = image.child("data"); !data.empty()) owner["imagedata"] = text_of(data);
}

/// Cells that are an element each become one list, as in CSV.
void add_cells(JsonObject& owner, Element data) {
  if (data.child("tile").empty()) {
    owner["data"] = text_of(data);
    return;
  }
  std::string list = "[";
  for (const Element tile : data.children("tile")) list.append(tile.attribute("gid").as_string("0")).push_back(',');
  owner["data"] = list;
}

JsonObject attributes_of(Element element) {
  JsonObject object;
  for (const pugi::xml_attribute attribute : element.attributes()) object[attribute.name()] = attribute.value();
  return object;
}

JsonObject convert(Element element);

void append(JsonObject& owner, std::string_view key, JsonObject item) {
  Json& list = owner[key];
  (list.is_array() ? list.get_array() : list.emplace_array()).push_back(std::move(item));
}

void add_data(JsonObject& layer, Element data) {
  layer["encoding"] = data.attribute("encoding").as_string("xml");
  layer["compression"] = data.attribute("compression").value();
  if (data.child("chunk").empty()) return add_cells(layer, data);
  for (const Element element : data.children("chunk")) {
    JsonObject chunk = attributes_of(element);
    add_cells(chunk, element);
    append(layer, "chunks", std::move(chunk));
  }
}

/// Elements that go into a list, with its key.
std::string_view list_for(std::string_view tag) {
  using Names = std::pair<std::string_view, std::string_view>;
  constexpr std::array lists{Names{"tileset", "tilesets"},         Names{"tile", "tiles"},
                             Names{"object", "objects"},           Names{"frame", "animation"},
                             Names{"terrain", "terrains"},         Names{"wangset", "wangsets"},
                             Names{"wangcolor", "colors"},         Names{"wangcornercolor", "cornercolors"},
                             Names{"wangedgecolor", "edgecolors"}, Names{"wangtile", "wangtiles"}};
  const auto* found = std::ranges::find(lists, tag, &Names::first);
  return found == lists.end() ? "" : found->second;
}

void add_child(JsonObject& owner, std::string_view owner_tag, Element child) {
  const std::string_view tag = child.name();
  const bool holds_layers = owner_tag == "map" || owner_tag == "group";
  if (holds_layers && (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group")) {
    JsonObject layer = convert(child);
    layer["type"] = tag == "layer" ? "tilelayer" : tag;
    append(owner, "layers", std::move(layer));
  } else if (owner_tag != "template" && !list_for(tag).empty()) {
    append(owner, list_for(tag), convert(child));
  } else if (tag == "objecttype") {
    append(owner, "objecttypes",
           {{"name", child.attribute("name").value()}, {"properties", properties_of(child, "property")}});
  } else if (tag == "data") {
    add_data(owner, child);
  } else if (tag == "properties") {
    owner[tag] = properties_of(child, "property");
  } else if (tag == "image") {
    add_image(owner, child);
  } else if (tag == "animation" || tag == "terraintypes" || tag == "wangsets") {
    for (const Element item : child.children()) add_child(owner, tag, item);
  } else if (tag == "polygon" || tag == "polyline") {
    owner[tag] = points_of(child);
  } else if (tag == "ellipse" || tag == "point" || tag == "capsule") {
    owner[tag] = true;
  } else if (tag == "text") {
    JsonObject text = convert(child);
    text["text"] = text_of(child);
    owner[tag] = std::move(text);
  } else if (std::ranges::contains(single_parts, tag)) {
    owner[tag] = convert(child);
  }
}

JsonObject convert(Element element) {
  JsonObject object = attributes_of(element);
  for (const Element child : element.children()) add_child(object, element.name(), child);
  return object;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" +")));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  double number = 0;
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
  if (error != std::errc() || end != std::to_address(text.end()) || !std::isfinite(number)) return std::nullopt;
  return number;
}

Result<Json> json_from_xml(std::string_view text) {
  pugi::xml_document document;
  const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
                                           pugi::encoding_utf8);
  if (!parsed) {
    const auto line = std::ranges::count(text.substr(0, static_cast<std::size_t>(parsed.offset)), '\n') + 1;
    return fail("The XML is not valid at line {}: {}.", line, lowered(parsed.description()));
  }
  Survey survey;
  if (!document.traverse(survey)) return fail("The XML nests deeper than the limit of {}.", limits::nesting);
  JsonObject root = convert(document.document_element());
  root["type"] = document.document_element().name();
  root["unknown elements"] = JsonArray(survey.unknown.begin(), survey.unknown.end());
  return root;
}

}  // namespace troupe::tiled
