// Replays a script: its input goes through the same queue as a person's, one event a frame.
#pragma once

#include <deque>

#include "client/editor/script/lines.hpp"
#include "client/editor/shell/shell.hpp"
#include "client/editor/shell/window.hpp"

namespace troupe::editor {

class Script {
 public:
  enum class Progress { waiting, needs_frame, finished };

  Script(Window& window, Shell& shell) : window_(window), shell_(shell) {}
  Result<> open(const std::filesystem::path& path);

  /// Between frames. A new line starts only once the editor has `settled` after the last.
  Result<Progress> advance(Screen& screen, bool settled);
  /// How many seconds the editor may sleep before the script needs another turn.
  std::optional<double> patience() const;
  /// While the frame is drawn and not yet shown.
  void frame_rendered();

 private:
  using Clock = std::chrono::steady_clock;
  using Words = std::span<const std::string>;
  /// One turn's work. False asks to be tried again later.
  using Beat = std::function<Result<bool>(Screen&)>;

  Result<> begin(const std::string& verb, Words words);
  Result<> begin_pointer(const std::string& verb, Words words);
  Result<> begin_keys(const std::string& verb, Words words);
  Result<> begin_wait(Words words);
  Result<> begin_game(const std::string& verb, Words words);

  /// Queues work that always succeeds at once.
  void then(std::function<void(Screen&)> work);
  void then_move(const std::string& target, int steps);
  void then_press(int button, bool down, bool quick = false);
  /// Nothing while a named widget is not on the screen.
  std::optional<Vec2> locate(const std::string& target, Screen& screen) const;

  Window& window_;
  Shell& shell_;
  Lines lines_;
  std::size_t line_number_ = 0;
  std::string line_;
  std::deque<Beat> beats_;
  /// When the present beat was first tried.
  Clock::time_point beat_start_;
  Vec2 pointer_;
  bool wants_picture_ = false;
  std::optional<Image> picture_;
};

}  // namespace troupe::editor
