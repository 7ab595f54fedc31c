#include "core/formats/tiled/writer.hpp"

#include <filesystem>
#include <ranges>

#include "core/formats/tiled/values.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

bool is_path_key(std::string_view key) { return key == "image" || key == "source" || key == "template"; }

std::string seen_from(const fs::path& folder, const Json& path) {
  return ("/" / fs::path(Text(path.get_string()))).lexically_relative("/" / folder).generic_string();
}

class JsonWriter {
 public:
  explicit JsonWriter(fs::path folder) : folder_(std::move(folder)) {}

  std::string text(const JsonObject& content) && {
    write_object(content, 0, "");
    return std::move(out_) + '\n';
  }

 private:
  /// JSON has no room for the types of a class's members.
  static Json plain_value(const Json& property) {
    const std::string_view type = text_at(property, "type");
    if (type != "class" && type != "list") return property.at("value");
    JsonObject members;
    JsonArray items;
    for (const Json& inner : array_at(property, "value")) {
      if (type == "class") members[text_at(inner, "name")] = plain_value(inner);
      if (type == "list") items.push_back(plain(inner));
    }
    return type == "class" ? Json(std::move(members)) : Json(std::move(items));
  }

  static Json plain(const Json& property) {
    JsonObject written;
    copy_keys(written, property, {"name", "propertytype", "type"});
    written["value"] = plain_value(property);
    return written;
  }

  void new_line(std::size_t depth) { out_.append("\n").append(depth, ' '); }

  void write_list(std::string_view key, const JsonArray& items, std::size_t depth, std::string_view encoding) {
    out_ += '[';
    for (const Json& item : items) {
      if (&item != items.begin()) out_ += ',';
      new_line(depth + 1);
      if (key == "properties") {
        out_ += to_text(plain(item));
      } else if (item.is_object() && key != "polygon" && key != "polyline" && key != "animation" &&
                 key != "wangtiles") {
        write_object(item.get_object(), depth + 1, encoding);
      } else {
        out_ += to_text(item);
      }
    }
    if (!items.empty()) new_line(depth);
    out_ += ']';
  }

  /// With its keys sorted, as Tiled has them.
  void write_object(const JsonObject& object, std::size_t depth, std::string_view encoding) {
    encoding = read(object.if_contains("encoding"), Property<Text>{.initial = encoding});
    std::map<std::string_view, const Json*> sorted;
    for (const auto& [key, value] : object) sorted.emplace(key, &value);
    if (encoding != "base64") sorted.erase("encoding");
    out_ += '{';
    for (const auto& [key, value] : sorted) {
      if (key != sorted.begin()->first) out_ += ',';
      new_line(depth + 1);
      out_ += fmt::format("\"{}\": ", key);
      if (key == "data" && encoding != "base64") {
        out_.append("[\n").append(value->get_string()).append("]");
      } else if (value->is_array()) {
        write_list(key, value->get_array(), depth + 1, encoding);
      } else if (value->is_object()) {
        write_object(value->get_object(), depth + 1, encoding);
      } else {
        out_ += to_text(is_path_key(key) && *value != "" ? Json(seen_from(folder_, *value)) : *value);
      }
    }
    new_line(depth);
    out_ += '}';
  }

  fs::path folder_;
  std::string out_;
};

/// XML has no way to write the other control characters.
std::string escaped(std::string_view text, bool attribute) {
  std::string out;
  for (const char c : text) {
    const bool spacing = c == '\n' || c == '\t' || c == '\r';
    if (c == '&' || c == '<' || c == '>' || (c == '"' && attribute)) {
      out += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : (c == '>' ? "&gt;" : "&quot;"));
    } else if (spacing && (attribute || c == '\r')) {
      out += fmt::format("&#{};", static_cast<int>(c));
    } else if (spacing || static_cast<unsigned char>(c) >= ' ') {
      out += c;
    } else {
      out += "\uFFFD";
    }
  }
  return out;
}

/// What JSON spells out and XML leaves unsaid.
bool is_default(std::string_view tag, std::string_view key, const Json& value) {
  if (key == "name") return value == "" && tag != "tileset" && !tag.starts_with("wang");
  if (key == "type" || key == "compression") return value == "";
  if (key == "visible") return value == true;
  if (key == "opacity") return as_number(&value) == 1;
  if (key == "draworder") return value == "topdown";
  const bool layer = tag == "layer" || tag == "group" || tag == "objectgroup" || tag == "imagelayer";
  const bool zero = key == "rotation" || key == "margin" || key == "spacing" || (layer && (key == "x" || key == "y")) ||
                    (tag == "object" && (key == "width" || key == "height"));
  return (zero && as_number(&value) == 0) || (tag == "layer" && (key == "startx" || key == "starty"));
}

class XmlWriter {
 public:
  explicit XmlWriter(fs::path folder) : folder_(std::move(folder)) {}

  std::string text(const JsonObject& content) && {
    write(content.at("type").get_string(), content, 0);
    return std::move(out_);
  }

 private:
  void attribute(std::string_view key, const Json& value) {
    std::string text = value.is_string() ? std::string(value.get_string()) : to_text(value);
    if (value.is_bool()) text = value.get_bool() ? "1" : "0";
    out_ += fmt::format(R"( {}="{}")", key, escaped(is_path_key(key) ? seen_from(folder_, value) : text, true));
  }

  void open(std::string_view tag, std::size_t depth) { out_.append(depth, ' ').append("<").append(tag); }

  /// Ends the start tag, and the element after what `content` writes.
  void close(std::string_view tag, std::size_t depth, const std::function<void()>& content) {
    out_ += ">\n";
    const std::size_t start = out_.size();
    content();
    if (out_.size() == start) {
      out_.replace(start - 2, 2, "/>\n");
    } else {
      out_.append(depth, ' ').append("</").append(tag).append(">\n");
    }
  }

  void close_with_text(std::string_view tag, std::string_view text) {
    out_ += fmt::format(">{}</{}>\n", escaped(text, false), tag);
  }

  void write_properties(const JsonArray& properties, std::size_t depth) {
    if (properties.empty()) return;
    open("properties", depth);
    close("properties", depth, [&] {
      for (const Json& property : properties) write_property("property", property, depth + 1);
    });
  }

  void write_property(std::string_view tag, const Json& property, std::size_t depth) {
    open(tag, depth);
    const std::string_view type = text_at(property, "type");
    for (const std::string_view key : {"name", "type", "propertytype"}) {
      if (const Json* value = member(property, key); value != nullptr && (key != "type" || type != "string"))
        attribute(key, *value);
    }
    const Json& value = property.at("value");
    if (text_at(property, "value").contains('\n')) return close_with_text(tag, value.get_string());
    if (!value.is_array()) attribute("value", value.is_bool() ? Json(to_text(value)) : value);
    close(tag, depth, [&] {
      if (type == "class") return write_properties(array_at(property, "value"), depth + 1);
      for (const Json& item : array_at(property, "value")) write_property("item", item, depth + 1);
    });
  }

  void write_image(const JsonObject& owner, std::size_t depth) {
    open("image", depth);
    attribute("source", owner.at("image"));
    if (const Json* key = owner.if_contains("transparentcolor")) attribute("trans", Json(key->get_string().subview(1)));
    attribute("width", owner.at("imagewidth"));
    attribute("height", owner.at("imageheight"));
    out_ += "/>\n";
  }

  void write_cells(std::string_view text, std::string_view encoding, std::size_t depth) {
    if (encoding != "xml") {
      out_.append(encoding == "csv" ? 0 : depth, ' ').append(text).append("\n");
      return;
    }
    for (const auto part : std::views::split(text, ',')) {
      std::string_view gid(part);
      if (gid.starts_with('\n')) gid.remove_prefix(1);
      out_.append(depth, ' ').append(gid == "0" ? "<tile/>\n" : fmt::format("<tile gid=\"{}\"/>\n", gid));
    }
  }

  void write_data(const JsonObject& layer, std::size_t depth) {
    const std::string_view encoding = layer.at("encoding").get_string();
    open("data", depth);
    if (encoding != "xml") attribute("encoding", layer.at("encoding"));
    if (const Json* method = layer.if_contains("compression"); method != nullptr && *method != "")
      attribute("compression", *method);
    close("data", depth, [&] {
      if (const Json* data = layer.if_contains("data")) return write_cells(data->get_string(), encoding, depth + 1);
      for (const Json& chunk : layer.at("chunks").get_array()) {
        open("chunk", depth + 1);
        for (const std::string_view key : {"x", "y", "width", "height"}) attribute(key, chunk.at(key));
        close("chunk", depth + 1, [&] { write_cells(text_at(chunk, "data"), encoding, depth + 2); });
      }
    });
  }

  void write_list(std::string_view key, const JsonArray& items, std::size_t depth) {
    if (key == "properties") return write_properties(items, depth);
    if (key == "polygon" || key == "polyline") {
      std::string points;
      for (const Json& point : items)
        points += fmt::format("{}{},{}", points.empty() ? "" : " ", number_at(point, "x"), number_at(point, "y"));
      out_.append(depth, ' ').append(fmt::format("<{} points=\"{}\"/>\n", key, points));
      return;
    }
    const bool wrapped = key == "animation" || key == "wangsets";
    const auto write_items = [&] {
      for (const Json& item : items) {
        std::string_view tag = key == "layers" ? text_at(item, "type") : key.substr(0, key.size() - 1);
        if (key == "animation" || key == "colors") tag = key == "colors" ? "wangcolor" : "frame";
        write(tag == "tilelayer" ? "layer" : tag, item.get_object(), wrapped ? depth + 1 : depth);
      }
    };
    if (!wrapped) return write_items();
    open(key, depth);
    close(key, depth, write_items);
  }

  static bool is_form(std::string_view key) { return key == "ellipse" || key == "point" || key == "capsule"; }

  void write_attributes(std::string_view tag, const JsonObject& element) {
    constexpr auto elsewhere = std::to_array<std::string_view>(
        {"image", "imagewidth", "imageheight", "transparentcolor", "data", "encoding", "compression", "text"});
    const bool typed = tag == "object" || tag == "tile" || tag == "wangset";
    // An instance of a template says just what differs from that, which may be a default.
    const bool instance = element.contains("template");
    for (const auto& [name, value] : element) {
      const std::string_view key = name;
      if (key == "wangid") {
        const std::string list = to_text(value);
        attribute(key, Json(list.substr(1, list.size() - 2)));
      }
      if (value.is_structured() || is_form(key) || std::ranges::contains(elsewhere, key) || (key == "type" && !typed))
        continue;
      if (instance || !is_default(tag, key, value)) attribute(key, value);
    }
  }

  void write(std::string_view tag, const JsonObject& element, std::size_t depth) {
    open(tag, depth);
    write_attributes(tag, element);
    if (tag == "text") return close_with_text(tag, element.at("text").get_string());
    close(tag, depth, [&] {
      for (const auto& [name, value] : element) {
        const std::string_view key = name;
        if (key == "image" && value != "") {
          write_image(element, depth + 1);
        } else if (key == "data" || key == "chunks") {
          write_data(element, depth + 1);
        } else if (is_form(key)) {
          write(key, {}, depth + 1);
        } else if (value.is_object()) {
          write(key, value.get_object(), depth + 1);
        } else if (value.is_array() && key != "wangid") {
          write_list(key, value.get_array(), depth + 1);
        }
      }
    });
  }

  fs::path folder_;
  std::string out_ = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
};

}  // namespace

std::string file_text(const JsonObject& content, std::string_view path, bool json) {
  const fs::path folder = fs::path(path).parent_path();
  return json ? JsonWriter(folder).text(content) : XmlWriter(folder).text(content);
}

}  // namespace troupe::tiled
