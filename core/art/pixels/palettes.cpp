#include "core/art/pixels/palettes.hpp"

#include <charconv>

#include "core/art/pixels/pixel_art.hpp"
#include "core/base/text.hpp"

namespace troupe::art {
namespace {

constexpr std::string_view blanks = " \t\r";
constexpr std::string_view gpl_heading = "GIMP Palette";

class PaletteReader {
 public:
  explicit PaletteReader(bool gpl) : gpl_(gpl) {}

  Result<> read(std::string_view line) { return line.empty() ? Result<>() : gpl_ ? read_gpl(line) : read_hex(line); }

  std::vector<NamedColor> colors;

 private:
  Result<> read_gpl(std::string_view line) {
    // Aseprite's own addition.
    if (line.starts_with("Channels:")) with_alpha_ = line.contains("RGBA");
    for (const std::string_view start :
         std::array<std::string_view, 5>{"#", gpl_heading, "Name:", "Columns:", "Channels:"}) {
      if (line.starts_with(start)) return {};
    }
    std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
    std::string_view rest = line;
    for (std::uint8_t& channel : std::span(channels).first(with_alpha_ ? 4 : 3)) {
      const auto [end, error] = std::from_chars(rest.begin(), rest.end(), channel);
      if (error != std::errc() || (end != rest.end() && !blanks.contains(*end)))
        return fail("{} is not a colour, which is {} numbers from 0 to 255.", in_quotes(line),
                    with_alpha_ ? "four" : "three");
      rest = trimmed({end, rest.end()});
    }
    return add({channels[0], channels[1], channels[2], channels[3]}, rest == "Untitled" ? "" : printable(rest, 60));
  }

  Result<> read_hex(std::string_view line) {
    // Paint.NET has these comments, and writes the alpha first.
    alpha_first_ = alpha_first_ || (line.starts_with(';') && colors.empty());
    line = line.substr(0, std::min(line.find(';'), line.find("//")));
    if (line.starts_with("# ")) return {};
    constexpr std::string_view between = " \t,\"'[]";
    for (std::size_t at = line.find_first_not_of(between); at != line.npos; at = line.find_first_not_of(between, at)) {
      const std::string_view word = line.substr(at, line.find_first_of(between, at) - at);
      at += word.size();
      std::string digits = lowered(word.substr(word.starts_with('#') ? 1 : word.starts_with("0x") ? 2 : 0, 9));
      if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
      if (digits.size() == 8 && alpha_first_) std::ranges::rotate(digits, digits.begin() + 2);
      const auto color = Color::parse('#' + digits);
      if (!color) return fail("{} is not a colour such as ff8800.", in_quotes(word));
      TROUPE_TRY(add(*color, ""));
    }
    return {};
  }

  Result<> add(Color color, std::string name) {
    if (colors.size() == most_swatches) return fail("A palette holds at most {} colours.", most_swatches);
    colors.push_back({color, std::move(name)});
    return {};
  }

  bool gpl_;
  bool with_alpha_ = false;
  bool alpha_first_ = false;
};

}  // namespace

const std::string_view first_palette =
    "33243a 6d6a86 9d9ab0 c4c1cf fffdf6 ffd9b8 52323a 7b4a3a a56a46 cf9660 f7e3b5 fff4b0 a83648 e04f4f ffa69b f5873a "
    "e8a033 ffd147 24524a 2f7a52 48a14f 7cc84e bfe66a 4f8f8a 2f599e 3f86d6 56aef0 8fd2f7 cdeef5 7659c4 b08cf0 ff8fb8";

Result<std::vector<NamedColor>> read_palette(std::string_view text) {
  PaletteReader reader(text.substr(std::min(text.size(), text.find_first_not_of(" \t\r\n"))).starts_with(gpl_heading));
  std::size_t number = 0;
  for (const auto line : std::views::split(text, text.contains('\n') ? '\n' : '\r')) {
    ++number;
    if (const Result<> read = reader.read(trimmed(std::string_view(line))); !read)
      return fail("Line {}: {}", number, read.error().message);
  }
  if (reader.colors.empty()) return fail("It holds no colours. Troupe reads GPL palettes and lists of hex colours.");
  return std::move(reader.colors);
}

std::string gpl_text(std::string_view name, std::span<const NamedColor> colors) {
  const bool with_alpha = std::ranges::any_of(colors, [](const NamedColor& one) { return one.color.a != 255; });
  std::string text =
      fmt::format("{}\nName: {}\n{}#\n", gpl_heading, printable(name), with_alpha ? "Channels: RGBA\n" : "");
  for (const auto& [color, title] : colors) {
    text += fmt::format("{:3} {:3} {:3}", color.r, color.g, color.b);
    if (with_alpha) text += fmt::format(" {:3}", color.a);
    text += fmt::format("\t{}\n", title.empty() ? "Untitled" : printable(title, 60));
  }
  return text;
}

}  // namespace troupe::art
