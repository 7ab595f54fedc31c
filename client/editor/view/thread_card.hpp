// The card beside a pin: the open thread with its replies, or the comment that is being started.
#pragma once

#include "client/editor/panels/desk.hpp"

namespace troupe::editor {

/// What is typed and not sent stays with its thread, whatever closes the card.
class ThreadCard {
 public:
  explicit ThreadCard(Desk& desk) : desk_(desk), workspace_(desk.workspace), comments_(desk.comments) {}

  /// Within `area` of the window: beside `anchor`, or with none in the corner.
  void draw(const Box& area, std::optional<Vec2> anchor);

 private:
  void position(const Box& area, std::optional<Vec2> anchor) const;
  void draw_new();
  void draw_thread(const Record& comment, float room);
  void draw_header(const Record& comment);
  void draw_message(const Record& message);
  void draw_rewording(const Record& message);
  void draw_deleting(const Record& message);
  bool draw_writing(std::string_view name, std::string& text, std::string_view hint, bool focus);
  void close();

  Desk& desk_;
  Workspace& workspace_;
  Comments& comments_;
  /// By thread, and by the message that is being reworded.
  std::map<RecordId, std::string> replies_;
  std::map<RecordId, std::string> rewordings_;
  RecordId deleting_;
  /// The thread, or the message, whose field takes the keys next.
  RecordId focus_reply_;
  RecordId focus_rewording_;
  RecordId shown_thread_;
  std::optional<Vec2> shown_spot_;
  std::size_t shown_replies_ = 0;
  std::size_t most_replies_ = 0;
  Vec2 size_;
  float messages_height_ = 0;
  int scroll_frames_ = 0;
  bool typing_ = false;
};

}  // namespace troupe::editor
