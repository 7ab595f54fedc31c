#include "client/editor/admin/asker.hpp"

#include "client/editor/kit/forms.hpp"

namespace troupe::editor {

void Asker::ask(Question question) {
  calls_.cancel();
  question_ = std::move(question);
  secret_.clear();
  error_.clear();
  open_ = needs_focus_ = true;
}

void Asker::confirm(const char* title, std::string text, std::string_view yes, Request request) {
  ask({.title = title,
       .text = std::move(text),
       .yes = yes,
       .tone = Tone::danger,
       .submit = [request = std::move(request)](const std::string&) { return request; }});
}

void Asker::warn(const char* title, std::string text, std::string_view yes, std::function<void()> act) {
  ask({.title = title,
       .text = std::move(text),
       .yes = yes,
       .tone = Tone::danger,
       .more = [] { paragraph("This cannot be undone."); },
       .act = std::move(act)});
}

void Asker::reveal(const char* title, std::string text, std::string secret) {
  ask({.title = title, .text = std::move(text)});
  secret_ = std::move(secret);
}

void Asker::draw() {
  if (*question_.title == '\0') return;
  if (!begin_dialog(question_.title, open_, 480)) {
    if (!open_) secret_.clear();
    return;
  }
  if (!question_.text.empty()) paragraph(question_.text, shade::text);
  gap(2);
  if (question_.submit || question_.act) {
    draw_question();
  } else {
    secret_field("Secret", secret_);
    paragraph("It is shown only this once.", shade::warning);
    ImGui::Dummy({0, 0});
    align_right(button_width("Done"));
    if (button("Done")) open_ = false;
  }
  ImGui::EndPopup();
}

void Asker::draw_question() {
  const bool has_field = !question_.field.empty();
  const bool entered = has_field && titled_field(question_.field, question_.answer, std::exchange(needs_focus_, false));
  if (question_.more) question_.more();
  refusal(error_.empty() ? calls_.error() : error_);
  gap(2);
  const bool ready = !calls_.busy() && (!has_field || !question_.answer.empty());
  const Answer answer = answer_buttons(question_.yes, {.tone = question_.tone, .enabled = ready});
  if (answer == Answer::no) open_ = false;
  if (entered) needs_focus_ = true;
  if ((answer == Answer::yes || entered) && ready) submit();
}

void Asker::submit() {
  if (question_.act) {
    open_ = false;
    return question_.act();
  }
  auto made = question_.submit(question_.answer);
  error_ = made ? "" : made.error().message;
  if (!made) return;
  calls_.send(request(std::move(*made), [this](const std::function<void()>& rest) {
    open_ = false;
    rest();
  }));
}

}  // namespace troupe::editor
