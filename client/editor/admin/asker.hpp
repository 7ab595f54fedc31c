// A small dialog that confirms an action, or asks for what a request to the server needs and shows its refusal.
#pragma once

#include "client/editor/admin/calls.hpp"
#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {

struct Question {
  /// Also its window's id, so no user's text.
  const char* title = "";
  std::string text;
  std::string_view yes;
  Tone tone = Tone::primary;
  /// With a title, a field that must be filled in.
  std::string_view field;
  std::string answer;
  /// Draws more controls under the field.
  std::function<void()> more;
  /// Takes the field's text. Its failure is shown as a refusal is.
  std::function<Result<Request>(const std::string&)> submit;
  /// In place of `submit`, for an action that reports its own outcome.
  std::function<void()> act;
};

class Asker {
 public:
  explicit Asker(const Caller& caller) : calls_(caller) {}

  void ask(Question question);
  /// A question with no field, whose button is red.
  void confirm(const char* title, std::string text, std::string_view yes, Request request);
  /// The same before something that cannot be undone. The dialog closes as `act` runs.
  void warn(const char* title, std::string text, std::string_view yes, std::function<void()> act);
  /// Shows something that the server gives only once.
  void reveal(const char* title, std::string text, std::string secret);
  /// Answers yes, with the field as it is.
  void submit();
  void draw();

 private:
  void draw_question();

  Question question_;
  std::string secret_;
  std::string error_;
  bool open_ = false;
  bool needs_focus_ = false;
  Calls calls_;
};

}  // namespace troupe::editor
