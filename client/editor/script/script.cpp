#include "client/editor/script/script.hpp"

#include <imgui_internal.h>

#include <charconv>

#include "client/editor/play/state.hpp"
#include "client/editor/script/report.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"

namespace troupe::editor {
namespace {

constexpr std::chrono::seconds longest_wait(60);

std::optional<double> number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && std::abs(value) < 1e9 ? std::optional(value) : std::nullopt;
}

std::optional<Vec2> pair_in(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto x = number_in(text.substr(0, comma));
  const auto y = number_in(text.substr(comma + 1));
  return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

Result<ImGuiKey> key_named(const std::string& name) {
  const std::map<std::string_view, ImGuiKey> short_names{
      {"ctrl", ImGuiMod_Ctrl},      {"shift", ImGuiMod_Shift},      {"alt", ImGuiMod_Alt},
      {"left", ImGuiKey_LeftArrow}, {"right", ImGuiKey_RightArrow}, {"up", ImGuiKey_UpArrow},
      {"down", ImGuiKey_DownArrow}, {"[", ImGuiKey_LeftBracket},    {"]", ImGuiKey_RightBracket},
      {"'", ImGuiKey_Apostrophe},   {";", ImGuiKey_Semicolon}};
  if (short_names.contains(name)) return short_names.at(name);
  for (int key = ImGuiKey_Keyboard_BEGIN; key < ImGuiKey_Keyboard_END; ++key) {
    if (lowered(ImGui::GetKeyName(static_cast<ImGuiKey>(key))) == name) return static_cast<ImGuiKey>(key);
  }
  return fail("{} is not a key.", in_quotes(name));
}

void print(const Json& value) {
  fmt::println("{}", to_text(value));
  std::fflush(stdout);
}

}  // namespace

Result<> Script::open(const std::filesystem::path& path) {
  kit().landmarks.emplace();
  shell_.meter.restart();
  return lines_.open(path, Window::wake);
}

std::optional<double> Script::patience() const { return beats_.empty() ? std::nullopt : std::optional(0.25); }

void Script::frame_rendered() {
  const auto [width, height] = window_.pixel_size();
  if (std::exchange(wants_picture_, false)) picture_ = read_window(width, height);
}

Result<Script::Progress> Script::advance(Screen& screen, bool settled) {
  const auto at_line = [&](std::string_view problem) {
    return fail("Line {} of the script ({}): {}", line_number_, printable(line_, 80), problem);
  };
  // Others' edits can keep the editor from ever settling.
  settled = settled || Clock::now() - beat_start_ > std::chrono::seconds(2);
  while (beats_.empty()) {
    if (!settled) return Progress::waiting;
    if (lines_.finished()) {
      print(report_on(screen, shell_.meter));
      return Progress::finished;
    }
    const auto line = lines_.next();
    if (!line) return Progress::waiting;
    line_ = *line;
    ++line_number_;
    const std::vector<std::string> words = words_of(line_);
    if (words.empty()) continue;
    if (const Result<> begun = begin(words[0], std::span(words).subspan(1)); !begun)
      return at_line(begun.error().message);
    beat_start_ = Clock::now();
  }
  const Result<bool> done = beats_.front()(screen);
  shell_.meter.skip();
  if (!done) return at_line(done.error().message);
  if (!*done) {
    if (Clock::now() - beat_start_ > longest_wait) return at_line("What it needs did not come within a minute.");
    return Progress::waiting;
  }
  beats_.pop_front();
  beat_start_ = Clock::now();
  return Progress::needs_frame;
}

void Script::then(std::function<void(Screen&)> work) {
  beats_.emplace_back([work = std::move(work)](Screen& screen) {
    work(screen);
    return true;
  });
}

Result<> Script::begin(const std::string& verb, Words words) {
  if (verb == "key" || verb == "hold" || verb == "release" || verb == "type") return begin_keys(verb, words);
  if (verb == "wait") return begin_wait(words);
  if (verb == "replay" || verb == "step" || verb == "save-recording") return begin_game(verb, words);
  if (verb == "report") {
    then([this](Screen& screen) { print(report_on(screen, shell_.meter)); });
  } else if (verb == "records") {
    then([](Screen& screen) { print(screen.workspace() != nullptr ? records_of(*screen.workspace()) : JsonObject()); });
  } else if (verb == "widgets") {
    then([](Screen&) {
      JsonObject widgets;
      for (const auto& [name, box] : *kit().landmarks)
        widgets[name] = JsonArray{box.min.x, box.min.y, box.size().x, box.size().y};
      print(widgets);
    });
  } else if (verb == "clipboard" && words.size() == 1) {
    then([text = words[0]](Screen&) { ImGui::SetClipboardText(text.c_str()); });
  } else if (verb == "clipboard") {
    then([](Screen&) {
      const char* text = ImGui::GetClipboardText();
      print(Json(text != nullptr ? text : ""));
    });
  } else if (verb == "measure") {
    then([this](Screen&) { shell_.meter.restart(); });
  } else if (verb == "close") {
    then([this](Screen&) { window_.pending().close = true; });
  } else if (verb == "drop" && !words.empty()) {
    then([this, paths = std::vector<std::filesystem::path>(words.begin(), words.end())](Screen&) {
      window_.pending().dropped = paths;
    });
  } else if (const auto size = words.size() == 1 ? pair_in(words[0]) : std::nullopt; verb == "resize" && size) {
    then([this, size](Screen&) {
      window_.resize(std::clamp(static_cast<int>(size->x), 640, 8192),
                     std::clamp(static_cast<int>(size->y), 480, 8192));
    });
  } else if (verb == "screenshot" && words.size() == 1) {
    then([this](Screen&) { wants_picture_ = true; });
    beats_.emplace_back([this, path = words[0]](Screen&) -> Result<bool> {
      if (!picture_) return false;
      return encode_png(*std::exchange(picture_, std::nullopt))
          .and_then([&](const Bytes& png) { return write_file(path, png); })
          .transform([] { return true; });
    });
  } else {
    return begin_pointer(verb, words);
  }
  return {};
}

std::optional<Vec2> Script::locate(const std::string& target, Screen& screen) const {
  if (const auto pixel = pair_in(target)) return pixel;
  const auto pair = pair_in(std::string_view(target).substr(target.empty() ? 0 : 1));
  if (pair && target[0] == '~') return pointer_ + *pair;
  if (pair && target[0] == '@') {
    const bool shown = screen.workspace() != nullptr && !screen.workspace()->camera.area.empty();
    return shown ? std::optional(screen.workspace()->camera.to_window(*pair)) : std::nullopt;
  }
  const auto found = kit().landmarks->find(target);
  return found != kit().landmarks->end() ? std::optional(found->second.center()) : std::nullopt;
}

void Script::then_move(const std::string& target, int steps) {
  const auto goal = std::make_shared<std::optional<Vec2>>();
  for (int left = steps; left > 0; --left) {
    beats_.emplace_back([this, target, goal, left](Screen& screen) {
      if (!*goal) *goal = locate(target, screen);
      if (!*goal) return false;
      pointer_ = pointer_ + (**goal - pointer_) / left;
      window_.point_at({std::round(pointer_.x), std::round(pointer_.y)});
      return true;
    });
  }
  // A row whose buttons overlap it takes one more frame to count as hovered.
  then([](Screen&) {});
}

void Script::then_press(int button, bool down, bool quick) {
  // However slow the frames are, only `double-click` makes one.
  then([=](Screen&) {
    ImGuiIO& io = ImGui::GetIO();
    if (down) io.MouseClickedTime[button] = quick ? ImGui::GetTime() + 3600 : -FLT_MAX;
    io.AddMouseButtonEvent(button, down);
  });
}

Result<> Script::begin_pointer(const std::string& verb, Words words) {
  const auto count = words.empty() ? std::nullopt : number_in(words.back());
  const int steps = static_cast<int>(std::clamp(count.value_or(verb == "drag" ? 4 : 1), 1.0, 10'000.0));
  const std::size_t targets = words.size() - (count ? 1 : 0);
  if (verb == "move" && targets == 1) {
    then_move(words[0], steps);
  } else if (verb == "drag" && targets == 2) {
    then_move(words[0], 1);
    then_press(ImGuiMouseButton_Left, true);
    then_move(words[1], steps);
    then_press(ImGuiMouseButton_Left, false);
  } else if ((verb == "click" || verb == "right-click" || verb == "double-click") && words.size() == 1) {
    const int button = verb == "right-click" ? ImGuiMouseButton_Right : ImGuiMouseButton_Left;
    then_move(words[0], 1);
    for (int click = 0; click < (verb == "double-click" ? 2 : 1); ++click) {
      then_press(button, true, click > 0);
      then_press(button, false);
    }
  } else if ((verb == "down" || verb == "up") && words.size() <= 1) {
    const std::array<std::string_view, 3> buttons{"left", "right", "middle"};
    const auto* button = std::ranges::find(buttons, words.empty() ? buttons[0] : words[0]);
    if (button == buttons.end()) return fail("The button must be left, right or middle.");
    then_press(static_cast<int>(button - buttons.begin()), verb == "down");
  } else if (verb == "scroll" && count && targets == 0) {
    then([count](Screen&) { ImGui::GetIO().AddMouseWheelEvent(0, static_cast<float>(*count)); });
  } else {
    return fail("This is not a command, or it has the wrong arguments. The manual's page on scripts lists them.");
  }
  return {};
}

Result<> Script::begin_keys(const std::string& verb, Words words) {
  if (words.size() != 1) return fail("It takes one argument. Put text with spaces in double quotes.");
  if (verb == "type") {
    then([text = words[0]](Screen&) { ImGui::GetIO().AddInputCharactersUTF8(text.c_str()); });
    return {};
  }
  std::vector<ImGuiKey> keys;
  for (const auto part : std::views::split(words[0], '+')) {
    const auto key = key_named(lowered(std::string_view(part)));
    TROUPE_TRY(key);
    keys.push_back(*key);
  }
  for (const bool down : {true, false}) {
    if (verb == (down ? "release" : "hold")) continue;
    then([keys, down](Screen&) {
      for (const ImGuiKey key : keys) ImGui::GetIO().AddKeyEvent(key, down);
    });
  }
  return {};
}

Result<> Script::begin_game(const std::string& verb, Words words) {
  const std::size_t paths = verb == "step" ? 0 : 1;
  const auto count = words.size() > paths ? number_in(words[paths]) : 0;
  if (words.size() < paths || words.size() > (verb == "replay" ? 2 : 1) || !count || *count < 0) {
    return fail("It is one of: replay FILE [STEPS], step [STEPS], save-recording FILE.");
  }
  const auto steps = static_cast<std::uint64_t>(*count);
  const auto saved = std::make_shared<std::optional<Result<>>>();
  beats_.emplace_back([=, file = paths > 0 ? words[0] : ""](Screen& screen) -> Result<bool> {
    if (screen.desk() == nullptr || !screen.workspace()->session.loaded() || screen.desk()->playing->busy())
      return false;
    Playing& playing = *screen.desk()->playing;
    if (verb == "replay") {
      playing.replay(file, steps);
    } else if (verb == "step") {
      if (!playing.going()) return fail("No game is running.");
      playing.step(std::max<std::uint64_t>(steps, 1));
    } else {
      if (playing.recorded_steps() == 0) return fail("No game has taken a step.");
      playing.save_recording(file, [saved](const Result<>& outcome) { *saved = outcome; });
    }
    return true;
  });
  beats_.emplace_back([verb, saved](Screen& screen) -> Result<bool> {
    if (verb == "save-recording") return *saved ? (*saved)->transform([] { return true; }) : false;
    if (screen.desk() == nullptr) return true;
    const Playing& playing = *screen.desk()->playing;
    if (!playing.failure().empty()) return fail("{}", playing.failure());
    return !playing.busy();
  });
  return {};
}

Result<> Script::begin_wait(Words words) {
  if (words.size() != 1) return fail("It takes seconds, a widget's name, loaded, saved, offline or step:N.");
  const auto seconds = number_in(words[0]);
  if (seconds && *seconds >= longest_wait.count())
    return fail("One wait must be under {} seconds.", longest_wait.count());
  beats_.emplace_back([this, what = words[0], seconds](Screen& screen) {
    using State = client::Status::State;
    const Workspace* workspace = screen.workspace();
    if (seconds) return Clock::now() - beat_start_ >= std::chrono::duration<double>(*seconds);
    if (what == "loaded") return workspace != nullptr && workspace->session.loaded() && !workspace->images.loading();
    if (what == "saved") return workspace != nullptr && workspace->session.status().state == State::saved;
    if (what == "offline") return workspace != nullptr && workspace->session.status().state == State::offline;
    if (const auto steps = what.starts_with("step:") ? number_in(what.substr(5)) : std::nullopt) {
      const runtime::World* world = screen.desk() != nullptr ? running_world(*screen.desk()) : nullptr;
      return world != nullptr && (static_cast<double>(world->steps()) >= *steps || world->ended());
    }
    return kit().landmarks->contains(what);
  });
  return {};
}

}  // namespace troupe::editor
