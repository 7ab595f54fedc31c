// What the tabs of timelines and sounds share with the inspector and the menus.
#pragma once

#include "client/audio/output.hpp"
#include "client/editor/media/waveform.hpp"
#include "client/editor/panels/desk.hpp"
#include "core/document/prefab.hpp"

namespace troupe::editor {

/// Where this person is in a timeline. It is never stored.
struct Cue {
  /// The object or prefab that it is shown on.
  RecordId subject;
  double time = 0;
};

class MediaKit {
 public:
  explicit MediaKit(Desk& desk);
  MediaKit(const MediaKit&) = delete;
  MediaKit& operator=(const MediaKit&) = delete;
  ~MediaKit();

  /// Null until its file is fetched and decoded, and for good if that fails.
  std::shared_ptr<const Waveform> waveform(const std::string& file);
  std::string failure(const std::string& file) const { return output_.failure(file); }
  bool deaf() const { return output_.deaf(); }

  /// Plays a sound, a clip or music to this person alone, in place of any other.
  void audition(const RecordId& sound, double from = 0);
  void hush();
  /// Each frame, by whatever shows the audition: moves it on, and takes in edits. Null if there is none. A frame
  /// with no call ends it.
  const runtime::Voice* auditioned();
  bool repeat = false;
  /// The layers of music that this person has switched from how they start, by name.
  std::map<std::string, bool, std::less<>> layers_heard;

  std::map<RecordId, Cue> cues;

 private:
  bool fetch(const std::string& file);

  Workspace& workspace_;
  audio::Output output_;
  Errands errands_;
  std::set<std::string> offered_;
  std::map<std::string, std::shared_ptr<const Waveform>> waveforms_;
  std::optional<runtime::Voice> voice_;
  std::uint64_t voices_made_ = 0;
  double moved_at_ = 0;
  ImGuiID hook_ = 0;
};

/// This person's previews, else a teammate's.
KeysOver everyones_previews(Workspace& workspace);

/// A plate across the top of a tab, with the cursor on it. Returns its height.
float begin_toolbar();
/// The button that starts and stops `sound`.
void audition_button(Desk& desk, const RecordId& sound, std::string_view shortcut = {}, double from = 0);
/// Starts `sound`, or stops it if it is playing.
void toggle_audition(Desk& desk, const RecordId& sound, double from = 0);

/// Seconds, as in "1.25 s" and "2:05.0".
std::string duration_text(double seconds);

/// The control of one of a record's own properties, previewed while it is held and then stored.
void property_control(Desk& desk, const Record& record, std::string_view key, float width);

/// The step that makes a record.
JsonObject creation(const Record* parent, std::string_view kind, std::string_view name, JsonObject values = {});

}  // namespace troupe::editor
