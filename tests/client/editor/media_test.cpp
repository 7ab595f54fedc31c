#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "core/base/files.hpp"
#include "core/formats/sound_file.hpp"
#include "core/schema/property.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

/// The live records of a kind, by the number under `key`.
std::vector<Json> all_of_kind(Editor& editor, std::string_view kind, std::string_view key = "time") {
  std::vector<Json> found;
  for (const auto& entry : editor.records()) {
    if (text_at(entry.value(), "kind") == kind && member(entry.value(), "deleted") == nullptr)
      found.push_back(entry.value());
  }
  std::ranges::stable_sort(found, {}, [&](const Json& record) { return number_at(record, key); });
  return found;
}

/// As in "0:[0,0] 1:[80,0]".
std::string keys_of(Editor& editor) {
  std::string text;
  for (const Json& key : all_of_kind(editor, "keyframe"))
    text += fmt::format("{}{}:{}", text.empty() ? "" : " ", number_at(key, "time"), text_of(key, "value"));
  return text;
}

std::string pixel_at(Vec2 point) { return fmt::format("{:.0f},{:.0f}", point.x, point.y); }

/// Plucked notes, for two seconds.
Bytes notes(int count, SoundFormat format) {
  Samples samples{16'000, 1};
  for (int i = 0; i < 32'000; ++i) {
    const double since = std::fmod(i * count / 32'000.0, 1);
    samples.values.push_back(static_cast<std::int16_t>(26'000 * std::exp(-4 * since) * std::sin(i * 0.2)));
  }
  return encode_sound(samples, format).value();
}

}  // namespace

TEST_CASE_METHOD(Studio, "A timeline is keyed by dragging and typing and its preview stores nothing") {
  const auto ann = join("ann");
  ann->play("right-click row:Red\nclick \"Animate it\"\nwait \"Timeline preview\"");
  ann->picture("timeline-empty");
  ann->play("click second:1\ndrag @100,100 @180,100");
  CHECK(keys_of(*ann) == "0:[0,0] 1:[80,0]");
  CHECK(text_of(ann->record("Red"), "position") == "[100,100]");

  // Where it only is while the playhead is at its second key.
  ann->play("move @200,110");
  const std::string hash = text_of(ann->play(), "hash");
  const Json view = ann->play().at("view");
  const Vec2 spot = ann->widget("Timeline preview").center() +
                    (Vec2{200, 110} - *as_vec2(member(view, "center"))) * number_at(view, "zoom");
  const Color moved = ann->pixel(spot);
  CHECK(text_of(ann->play("click second:0"), "hash") == hash);
  CHECK(ann->pixel(spot) != moved);
  ann->play("key space\nwait 1.2");
  CHECK(ann->pixel(spot) == moved);

  ann->play(
      "click second:0\nclick \"Add a track\"\nclick Rotation\nclick second:0.5\nclick value:Rotation\ntype 45\nkey "
      "enter");
  const std::string before = keys_of(*ann);
  CHECK(before.contains("0.5:45"));
  ann->play("right-click keyframe:position@0");
  ann->picture("timeline-easings");
  ann->play("click \"In out\"");
  CHECK(std::ranges::contains(all_of_kind(*ann, "keyframe"), "in_out",
                              [](const Json& key) { return text_at(key, "easing"); }));
  ann->picture("timeline");

  const Vec2 later{ann->widget("second:1.5").center().x, ann->widget("keyframe:rotation@0.5").center().y};
  CHECK(text_of(ann->play("drag keyframe:rotation@0.5 " + pixel_at(later)), "undo") == "Move 1 key");
  CHECK(keys_of(*ann).ends_with("1.5:45"));
  ann->play("key delete");
  CHECK_FALSE(keys_of(*ann).contains(":45"));
  ann->play("key ctrl+z\nkey ctrl+z");
  CHECK(keys_of(*ann) == before);

  // The scene is as it was, and its inspector keys the value that an object has there.
  ann->play("click second:1.5\nclick document:Level\nclick row:Red");
  const Json scene_view = ann->play().at("view");
  const Vec2 home = ann->widget("Scene view").center() +
                    (Vec2{90, 110} - *as_vec2(member(scene_view, "center"))) * number_at(scene_view, "zoom");
  CHECK(ann->pixel(home) == moved);
  set("$red", {{"rotation", 30}});
  ann->play("wait reset:Rotation\nclick \"Add a key\"");
  ann->picture("timeline-inspector");
  ann->play("click Rotation");
  CHECK(keys_of(*ann).ends_with("1.5:30"));
}

TEST_CASE_METHOD(Studio, "A curve's knots are added and dragged and bent") {
  const auto ann = join("ann");
  ann->play("key ctrl+k\ntype \"Add curve\"\nkey enter\nwait knot:2\ndouble-click @100,-225\nwait knot:3");
  CHECK(text_of(ann->play(), "undo") == "Add a knot to \"Curve\"");
  ann->play("wait 0.4\ndrag knot:2 @200,-300\ndrag \"Right handle\" @300,-225");
  const Json bent = all_of_kind(*ann, "knot", "slope").front();
  CHECK(text_of(bent, "at") == "[0.5,1]");
  CHECK(number_at(bent, "slope") == Catch::Approx(-1).margin(0.03));
  ann->play("click \"Move a ball by it\"");
  ann->picture("curve");
  ann->play("click \"Stop the ball\"\nclick Shape\nclick Spring\nclick knot:2\nkey delete");
  CHECK(all_of_kind(*ann, "knot").size() == 4);
}

TEST_CASE_METHOD(Studio, "A dropped sound is clipped and layered and with no device nothing is printed") {
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "tune.ogg", notes(4, SoundFormat::ogg)));
  REQUIRE(write_file(folder / "beat.flac", notes(16, SoundFormat::flac)));
  const auto ann = join("ann");
  ann->play(
      fmt::format("move dock:bottom\ndrop {} {}\nwait asset:beat\ndouble-click asset:tune\nwait \"Waveform drawn\"",
                  (folder / "tune.ogg").string(), (folder / "beat.flac").string()));
  CHECK(number_at(ann->record("tune"), "length") == 2);
  const Box area = ann->widget("Waveform");
  const auto along = [&](double share) {
    return pixel_at({std::lerp(area.min.x, area.max.x, share), area.center().y});
  };
  ann->play(fmt::format("drag {} {}\ndrag \"Clip end\" {}\ndrag \"Fade out handle\" {}", along(0.25), along(0.6),
                        along(0.75), along(0.5)));
  const Json clip = ann->record("Clip");
  CHECK(number_at(clip, "start") == Catch::Approx(0.5).margin(0.05));
  CHECK(number_at(clip, "end") == Catch::Approx(1.5).margin(0.05));
  CHECK(number_at(clip, "fadeOut") == Catch::Approx(0.5).margin(0.05));
  ann->play("click \"Repeat while listening\"\nkey space\nwait \"Stop listening\"");
  ann->picture("sound");

  ann->play(
      "click asset:tune\nkey ctrl+k\ntype \"Add music\"\nkey enter\nwait layer:tune\ndrag asset:beat \"Music "
      "layers\"\nclick hear:beat\nclick layer:beat");
  CHECK(all_of_kind(*ann, "musiclayer").size() == 2);
  ann->picture("music");
  ann->play("key ctrl+k\ntype \"Sound buses\"\nkey enter\nclick adjust:music\nclick bus:music\ntype 0.5\nkey enter");
  CHECK(number_at(all_of_kind(*ann, "bus").at(0), "volume") == 0.5);
  ann->picture("buses");
  CHECK(ann->process().errors().empty());
}
