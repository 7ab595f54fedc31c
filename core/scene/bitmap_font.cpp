#include "core/scene/bitmap_font.hpp"

#include <charconv>
#include <ranges>

#include "core/base/text.hpp"

namespace troupe {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr int longest_side = 1'000'000;
constexpr int last_code_point = 0x10ffff;

std::string_view past_indent(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text.substr(std::min(text.size(), text.find_first_not_of(blanks)));
}

/// Removes from `text` what comes before the first of `stops`, and returns it.
std::string_view take_until(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

std::string unescaped(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, char>, 5> entities{
      {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}}};
  std::string plain;
  while (!text.empty()) {
    const auto entity =
        std::ranges::find_if(entities, [&](const auto& known) { return text.starts_with(known.first); });
    plain += entity != entities.end() ? entity->second : text.front();
    text.remove_prefix(entity != entities.end() ? entity->first.size() : 1);
  }
  return plain;
}

/// A line of the text form, or an element of the XML form: both are a name and then `key=value` pairs.
class Tag {
 public:
  explicit Tag(std::string_view text) : name_(take_until(text, blanks)) {
    while (!(text = past_indent(text)).empty()) {
      const std::string_view key = take_until(text, "= \t\r\n");
      if (!text.starts_with('=')) continue;
      text.remove_prefix(1);
      const bool quoted = text.starts_with('"') || text.starts_with('\'');
      const std::string_view stops = quoted ? text.substr(0, 1) : " \t\r\n/>";
      text.remove_prefix(quoted ? 1 : 0);
      values_.emplace_back(key, take_until(text, stops));
      text.remove_prefix(quoted && !text.empty() ? 1 : 0);
    }
  }

  std::string_view name() const { return name_; }
  std::string_view text(std::string_view key) const {
    const auto found = std::ranges::find(values_, key, &Pair::first);
    return found != values_.end() ? found->second : std::string_view();
  }
  /// Zero if it is left out or wrong.
  int number(std::string_view key, int least, int most) {
    const std::string_view written = text(key);
    double value = 0;
    const auto [end, error] = std::from_chars(written.data(), written.data() + written.size(), value);
    if (error == std::errc() && end == written.data() + written.size() && value >= least && value <= most) {
      return static_cast<int>(std::lround(value));
    }
    if (!written.empty() && fault_.empty()) {
      fault_ = fmt::format("{} is {}, not a number from {} to {}", key, in_quotes(written), least, most);
    }
    return 0;
  }
  int length(std::string_view key) { return number(key, 0, longest_side); }
  double step(std::string_view key) { return number(key, -longest_side, longest_side); }
  /// Some tools list a letter -1, for missing ones. It is never looked up.
  std::uint32_t letter(std::string_view key) { return static_cast<std::uint32_t>(number(key, -1, last_code_point)); }
  void need(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (text(key).empty() && fault_.empty()) fault_ = fmt::format("{} has no {}", name_, key);
    }
  }
  /// The first thing that was found wrong.
  const std::string& fault() const { return fault_; }

 private:
  using Pair = std::pair<std::string_view, std::string_view>;
  std::string_view name_;
  std::vector<Pair> values_;
  std::string fault_;
};

Result<> take(Tag& tag, BitmapFont& font) {
  if (tag.name() == "info") {
    font.size = std::abs(tag.step("size"));
  } else if (tag.name() == "common") {
    font.line_height = tag.length("lineHeight");
    font.base = tag.step("base");
    if (tag.length("packed") != 0) return fail("its letters are packed into colour channels. Export it unpacked");
  } else if (tag.name() == "page") {
    if (!font.image.empty())
      return fail("it has more than one image. Export it with a texture that holds every letter");
    tag.need({"file"});
    font.image = tag.text("file");
  } else if (tag.name() == "char") {
    tag.need({"id", "x", "y", "width", "height", "xadvance"});
    const std::uint32_t id = tag.letter("id");
    font.letters[id] = {{tag.length("x"), tag.length("y"), tag.length("width"), tag.length("height")},
                        {tag.step("xoffset"), tag.step("yoffset")},
                        tag.step("xadvance")};
  } else if (tag.name() == "kerning") {
    const std::pair pair{tag.letter("first"), tag.letter("second")};
    font.kerning[pair] = tag.step("amount");
  }
  if (!tag.fault().empty()) return fail("{}", tag.fault());
  return {};
}

}  // namespace

bool BitmapFont::starts_as_one(ByteView bytes) {
  const std::string_view start = past_indent(bytes.substr(0, 1024));
  if (start.starts_with('<'))
    return start.contains("<font") && (start.contains("<info ") || start.contains("<common "));
  return (start.starts_with("info ") && start.contains("size=")) || start.starts_with("common lineHeight=");
}

Result<BitmapFont> BitmapFont::read(ByteView bytes) {
  const std::string_view text = past_indent(bytes);
  const bool xml = text.starts_with('<');
  BitmapFont font;
  const char line_end = text.contains('\n') ? '\n' : '\r';
  for (const auto piece : std::views::split(text, xml ? '<' : line_end)) {
    Tag tag(past_indent(std::string_view(piece)));
    if (const auto taken = take(tag, font); !taken) {
      const auto before = bytes.substr(0, static_cast<std::size_t>(piece.data() - bytes.data()));
      return fail("The bitmap font cannot be read at line {}: {}.", std::ranges::count(before, line_end) + 1,
                  taken.error().message);
    }
  }
  if (xml && !text.contains("</font>")) return fail("The bitmap font is cut short: it has no </font>.");
  if (font.line_height <= 0) return fail("The bitmap font has no line height.");
  if (font.image.empty()) return fail("The bitmap font names no image.");
  if (font.letters.empty()) return fail("The bitmap font has no letters.");
  if (font.size <= 0) font.size = font.line_height;
  if (xml) font.image = unescaped(font.image);
  return font;
}

}  // namespace troupe
