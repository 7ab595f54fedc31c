#include "core/formats/aseprite/sheet.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::aseprite {
namespace {

bool has_area(const Box& box) { return box.min.x < box.max.x && box.min.y < box.max.y; }

Vec2 share_of(Vec2 point, Vec2 size) { return tidy(Vec2{point.x / size.x, point.y / size.y}); }

Vec2 at_least_zero(Vec2 point) { return {std::max(point.x, 0.0), std::max(point.y, 0.0)}; }

/// The keys of a frame that shows `wanted` of the canvas. Nothing if the sheet holds none of its pixels.
std::optional<JsonObject> cut_out(const SheetFrame& frame, const Box& wanted) {
  const Vec2 end = frame.inset + frame.area.size();
  const Box held{{std::max(wanted.min.x, frame.inset.x), std::max(wanted.min.y, frame.inset.y)},
                 {std::min(wanted.max.x, end.x), std::min(wanted.max.y, end.y)}};
  if (!has_area(held)) return std::nullopt;
  return JsonObject{{props::frame_at.key, to_json(frame.area.min + held.min - frame.inset)},
                    {props::frame_size.key, to_json(held.size())},
                    {props::trim_start.key, to_json(held.min - wanted.min)},
                    {props::trim_end.key, to_json(wanted.max - held.max)}};
}

class Parts {
 public:
  Parts(const Sheet& sheet, const ImportedTexture& texture, const std::filesystem::path& path, ImportBuilder& builder)
      : sheet_(sheet), texture_(texture), file_(printable(path.filename().string())), builder_(builder) {}

  void add() && {
    add_frames();
    for (const Tag& tag : sheet_.tags) add_animation(tag);
    if (sheet_.tags.empty() && !sheet_.separate && frames_.size() > 1 && sheet_.frames.front().duration_ms)
      add_animation({.name = texture_.name, .to = frames_.size() - 1, .direction = "forward"});
    for (const Slice& slice : sheet_.slices) {
      for (const Slice::Key& key : slice.keys) add_slice(slice, key);
    }
  }

 private:
  /// A sprite has no pivot of its own, so people mark it with a slice. By frame, if just one slice has a pivot.
  std::map<std::size_t, Vec2> marked_pivots() const {
    std::map<std::size_t, Vec2> pivots;
    for (const Slice& slice : sheet_.slices) {
      const bool taken = !pivots.empty();
      for (const Slice::Key& key : slice.keys) {
        if (!key.pivot) continue;
        if (taken) return {};
        pivots[key.frame] = key.bounds.min + *key.pivot;
      }
    }
    return pivots;
  }

  void add_frames() {
    const std::map<std::size_t, Vec2> pivots = marked_pivots();
    std::optional<Vec2> marked;
    double total_ms = 0;
    for (const SheetFrame& frame : sheet_.frames) {
      if (const auto key = pivots.find(frames_.size()); key != pivots.end()) marked = key->second;
      JsonObject values = sheet_.separate ? JsonObject() : cut_out(frame, {{}, frame.canvas}).value_or(JsonObject());
      const double duration = std::clamp(frame.duration_ms.value_or(props::duration.initial), 1.0, 1e7);
      values[props::duration.key] = duration;
      total_ms += duration;
      if (const auto pivot = marked ? share_of(*marked, frame.canvas) : frame.pivot)
        values[props::picture_pivot.key] = to_json(*pivot);
      if (frame.area.max.x > texture_.size.x || frame.area.max.y > texture_.size.y) outside_ += 1;
      frames_.push_back(builder_.add_part(texture_.id, "frame", frame.name, std::move(values),
                                          frame_id(texture_.id, frames_.size(), builder_)));
    }
    builder_.count_frames(frames_.size(), static_cast<std::size_t>(std::llround(total_ms)));
    if (outside_ > 0 && !texture_.missing) {
      builder_.warn(fmt::format("{}: The image is {} x {}, too small for {}. Export the sheet again.", file_,
                                texture_.size.x, texture_.size.y, counted(outside_, "frame")));
    }
  }

  void add_animation(const Tag& tag) {
    const std::size_t last = frames_.size() - 1;
    if (std::max(tag.from, tag.to) > last) {
      const bool lost = std::min(tag.from, tag.to) > last;
      builder_.warn(fmt::format("{}: The tag {} reaches past the last frame, and was {}.", file_, in_quotes(tag.name),
                                lost ? "left out" : "cut short"));
      if (lost) return;
    }
    JsonObject values = user_data_keys(tag.data);
    values[props::first_frame.key] = frames_[std::min(tag.from, last)].text();
    values[props::last_frame.key] = frames_[std::min(tag.to, last)].text();
    values[props::direction.key] = tag.direction;
    values[props::loops.key] = tag.repeat;
    add_part("animation", tag.name, std::move(values), "tag " + tag.name);
  }

  void add_slice(const Slice& slice, const Slice::Key& key) {
    if (!has_area(key.bounds)) return;
    auto values = key.frame < frames_.size() ? cut_out(sheet_.frames[key.frame], key.bounds) : std::nullopt;
    if (!values) {
      builder_.warn(
          fmt::format("{}: The slice {} lies outside the picture, and was left out.", file_, in_quotes(slice.name)));
      return;
    }
    if (sheet_.separate) (*values)[props::slice_of.key] = frames_[key.frame].text();
    if (key.center) {
      (*values)[props::slice_start.key] = to_json(at_least_zero(key.center->min));
      (*values)[props::slice_end.key] = to_json(at_least_zero(key.bounds.size() - key.center->max));
    }
    if (key.pivot) (*values)[props::picture_pivot.key] = to_json(share_of(*key.pivot, key.bounds.size()));
    const bool first = &key == &slice.keys.front();
    if (first) {
      for (const auto& [data_key, value] : user_data_keys(slice.data)) (*values)[data_key] = value;
    }
    const std::string name = first ? slice.name : fmt::format("{} {}", printable(slice.name), key.frame);
    add_part("frame", name, std::move(*values), "slice " + name);
  }

  RecordId add_part(std::string_view kind, std::string_view name, JsonObject values, std::string_view key) {
    return builder_.add_part(texture_.id, kind, name, std::move(values), builder_.id_for(texture_.id, key));
  }

  const Sheet& sheet_;
  const ImportedTexture& texture_;
  std::string file_;
  ImportBuilder& builder_;
  std::vector<RecordId> frames_;
  std::size_t outside_ = 0;
};

}  // namespace

RecordId frame_id(const RecordId& texture, std::size_t index, ImportBuilder& builder) {
  return builder.id_for(texture, fmt::format("frame {}", index));
}

Result<> add_parts(const Sheet& sheet, const ImportedTexture& texture, const std::filesystem::path& path,
                   ImportBuilder& builder) {
  std::size_t count = sheet.frames.size() + sheet.tags.size();
  for (const Slice& slice : sheet.slices) count += slice.keys.size();
  if (count > most_parts)
    return fail_in(path, fmt::format("Its {} frames, tags and slices pass the limit of {}.", count, most_parts));
  if (sheet.frames.empty()) return fail_in(path, "It has no frames.");
  Parts(sheet, texture, path, builder).add();
  return {};
}

JsonObject user_data_keys(std::string_view text) {
  JsonObject keys;
  if (!text.empty()) keys["property/data"] = text;
  return keys;
}

}  // namespace troupe::aseprite
