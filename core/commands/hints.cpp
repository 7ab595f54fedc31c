#include "core/commands/hints.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"

namespace troupe {
namespace {

/// Words from other tools, each between spaces. A row counts where `ours` is one of the known words.
struct Synonym {
  std::string_view words;
  std::string_view ours;
  /// In place of "Did you mean".
  std::string_view advice;
};

constexpr auto synonyms = std::to_array<Synonym>({
    {" x y location translate ", "position", R"(Use "position": [x, y].)"},
    {" width height w h radius ", "size", R"(Use "size": [width, height].)"},
    {" width height w h size ", "fontSize"},
    {" color colour background ", "fill"},
    {" colour fill ", "color"},
    {" color colour fill ", "tint"},
    {" angle ", "rotation"},
    {" alpha ", "opacity"},
    {" anchor origin ", "pivot"},
    {" image src sprite ", "texture"},
    {" zindex depth layer order ", "z"},
    {" rectangle rect box square circle ellipse polygon triangle line ", "shape",
     R"(Use the kind "shape", whose "shape" is "rectangle", "ellipse", "polygon" or "line".)"},
    {" image picture ", "sprite"},
    {" label ", "text"},
    {" level ", "scene"},
    {" layer node folder container ", "group"},
    {" add new make insert ", "create"},
    {" update change modify edit rename translate ", "set"},
    {" remove destroy ", "delete"},
    {" copy clone ", "duplicate"},
    {" reparent reorder ", "move"},
    {" position offset x y ", "keepInPlace", R"(To shift a record in the scene, "set" its "position".)"},
    {" properties props data attributes ", "values"},
    {" type ", "kind"},
    {" alias id ", "as"},
    {" integer ", "int"},
    {" float double ", "number"},
    {" string ", "text"},
    {" bool boolean ", "flag"},
    {" int integer ", "number"},
    {" vec2 vector2 point ", "vector"},
    {" tick frame process step ", "update"},
    {" ready begin init create ", "start"},
    {" hit touch contact collide overlap trigger ", "collision"},
    {" key keyboard action ", "input"},
    {" link wire ", "connect"},
});

/// One starts with the other, or they differ by a slip of the hand.
bool alike(std::string a, std::string b) {
  if (std::min(a.size(), b.size()) >= 2 && (a.starts_with(b) || b.starts_with(a))) return true;
  std::ranges::sort(a);
  std::ranges::sort(b);
  std::string differing;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(differing));
  return differing.size() <= (b.size() > 3 ? 2U : 1U);
}

}  // namespace

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  const std::string given = lowered(word.substr(0, 64));
  const auto ask = [](std::string_view meant) { return fmt::format("Did you mean \"{}\"?", meant); };
  for (const auto& [words, ours, advice] : synonyms) {
    if (words.contains(' ' + given + ' ') && std::ranges::contains(known, ours)) {
      return advice.empty() ? ask(ours) : std::string(advice);
    }
  }
  const std::string_view close = nearest(word, known);
  if (alike(given, lowered(close))) return ask(close);
  std::vector<std::string_view> all(known.begin(), known.end());
  std::ranges::stable_partition(all, [&](std::string_view other) { return other == close; });
  return fmt::format("Use one of \"{}\".", fmt::join(all, "\", \""));
}

std::unexpected<Error> unknown_word(std::string_view word, std::string_view what,
                                    std::span<const std::string_view> known) {
  return fail("{} is not {}. {}", in_quotes(word), what, suggestion(word, known));
}

std::unexpected<Error> unknown_record(const Model& model, std::string_view key, std::string_view text) {
  constexpr std::size_t most = 3;
  const std::string_view start = text.substr(0, std::min(text.find("…"), text.find("...")));
  std::vector<std::string> meant;
  std::size_t count = 0;
  model.walk_live([&](const Record& record) {
    const bool by_id = start.size() >= 4 && record.id.text().starts_with(start);
    if (!by_id && (text.empty() || record.get(props::name) != text)) return;
    if (++count > most) return;
    meant.push_back(fmt::format("the {} {} is {}", printable(record.kind_name(), 40), in_quotes(record.title()),
                                in_quotes(record.id.text())));
  });
  if (count > most) meant.push_back(fmt::format("and there are {} more", count - most));
  return fail("{} names {}, which is no record's id.{}", in_quotes(key), in_quotes(text),
              meant.empty() ? "" : fmt::format(" Give the whole id: {}.", fmt::join(meant, "; ")));
}

}  // namespace troupe
