#include "core/art/pixels/pixel_art.hpp"
#include "core/commands/command.hpp"
#include "core/commands/graphs/keys.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe {
namespace {

/// An animation of pixel art that is about to lose its first or last frame ends on the nearest that stays.
void shorten_animations(Step& step, const Records& doomed) {
  const std::unordered_set<const Record*> going(doomed.begin(), doomed.end());
  std::map<RecordId, const Record*> arts;
  for (const Record* frame : doomed) {
    if (frame->is("frame") && frame->parent != nullptr && frame->parent->is("pixelart"))
      arts[frame->parent->id] = frame->parent;
  }
  for (const Record* record : arts | std::views::values) {
    const Records frames = art::PixelArt(*record).frames;
    for (const Record* animation : record->children) {
      if (!animation->is("animation")) continue;
      step.draft().count_reads(frames.size() / 8);
      const auto first = std::ranges::find(frames, animation->get(props::first_frame), &Record::id);
      const auto last = std::ranges::find(frames, animation->get(props::last_frame), &Record::id);
      if (first == frames.end() || last == frames.end()) continue;
      Records run(std::min(first, last), std::max(first, last) + 1);
      if (last < first) std::ranges::reverse(run);
      std::erase_if(run, [&](const Record* frame) { return going.contains(frame); });
      if (run.empty()) continue;
      step.draft().set(*animation, {{std::string(props::first_frame.key), Json(run.front()->id.text())},
                                    {std::string(props::last_frame.key), Json(run.back()->id.text())}});
    }
  }
}

Result<std::string> mark_deleted(Step& step) {
  const auto records = step.top_records("ids");
  TROUPE_TRY(records);
  shorten_animations(step, *records);
  for (const Record* record : *records) step.draft().set(*record, "deleted", Json(true));
  graphs::drop_transitions(step, *records);
  return "Delete " + subject(*records);
}

}  // namespace

Command delete_command() {
  return {"delete",
          "Marks records as deleted, which hides them and all that is under them.",
          {{"ids", Takes::ids, true, "The records."}},
          R"([{"command": "delete", "ids": ["$copy"]}])",
          mark_deleted};
}

}  // namespace troupe
