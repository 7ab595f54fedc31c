#include "core/scene/pictures.hpp"

#include "core/document/drawn_assets.hpp"
#include "core/document/values.hpp"
#include "core/scene/artwork.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/effect_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// Of vector art that is filled with vector art.
constexpr std::size_t deepest_fill = 2;

int whole(double pixels) { return static_cast<int>(std::lround(std::min(pixels, 1e9))); }

Vec2 size_of(const PixelArea& area) { return {static_cast<double>(area.width), static_cast<double>(area.height)}; }

void add(Reel& reel, Picture picture, double duration) {
  reel.pictures.push_back(std::move(picture));
  reel.ends.push_back((reel.ends.empty() ? 0 : reel.ends.back()) + duration);
}

Reel still(Picture picture) { return {.pictures = {std::move(picture)}}; }

class Reader {
 public:
  Reader(const Model& model, const KeysOver& over, std::vector<RecordId>* sources, ArtShelf* shelf)
      : model_(model), over_(over), sources_(sources), shelf_(shelf) {}

  Reel reel(const RecordId& id, TileId tile) {
    const Record* record = find(id);
    if (record != nullptr && record->is("tileset")) return tile_reel(*record, tile);
    if (record != nullptr && record->is("animation") && on_texture(*record)) return animation(*record);
    // Until its frames are split into animations, pixel art plays them all.
    if (record != nullptr && record->is("pixelart") && pixel_art(*record).frames.size() > 1 &&
        !std::ranges::contains(record->children, "animation", &Record::kind_name))
      return run_through(pixel_art(*record).frames, texture(*record));
    return still(picture(record));
  }

 private:
  static bool on_texture(const Record& part) {
    return part.parent != nullptr && (part.parent->is("texture") || part.parent->is("pixelart"));
  }

  const Record* find(const RecordId& id) {
    if (sources_ != nullptr && id) sources_->push_back(id);
    return model_.find_live(id);
  }

  /// Takes over what a texture or a frame says of itself.
  static void describe(Picture& picture, const Values& values) {
    picture.pivot = values.stated(props::picture_pivot).value_or(picture.pivot);
    picture.slice_start = values.stated(props::slice_start).value_or(picture.slice_start);
    picture.slice_end = values.stated(props::slice_end).value_or(picture.slice_end);
    picture.sort_line = values.stated(props::sort_line).value_or(picture.sort_line);
  }

  Picture picture(const Record* record) {
    if (record != nullptr && record->is("texture")) return texture(*record);
    if (record != nullptr && record->is("vectorart")) return vector_art(*record);
    if (record != nullptr && record->is("cameratexture")) return camera_texture(*record);
    if (record != nullptr && record->is("pixelart")) {
      const auto& frames = pixel_art(*record).frames;
      return with_pixels(texture(*record), *record, frames.empty() ? record->id : frames.front()->id);
    }
    if (record != nullptr && record->is("frame") && on_texture(*record))
      return frame(*record, texture(*record->parent));
    return {};
  }

  Picture texture(const Record& record) {
    if (sources_ != nullptr) sources_->push_back(record.id);
    const Values values(record, over_);
    Picture result{.file = std::string(record.get(props::file)), .smooth = values.get(props::filter) == "smooth"};
    if (const Vec2 size = values.get(props::texture_size); size.x > 0 && size.y > 0) result.size = size;
    if (record.is("pixelart")) result = {.size = pixel_art(record).size(), .smooth = result.smooth};
    describe(result, values);
    return result;
  }

  const art::PixelArt& pixel_art(const Record& record) {
    return pixel_arts_.try_emplace(&record, record, over_).first->second;
  }

  Picture with_pixels(Picture picture, const Record& art, const RecordId& frame) {
    picture.drawn = frame;
    if (shelf_ != nullptr) picture.art = shelf_->pixels(pixel_art(art), frame, over_);
    return picture;
  }

  Picture vector_art(const Record& record) {
    const Values values(record, over_);
    const Vec2 size = values.get(props::page_size);
    Picture result{.size = {std::ceil(size.x), std::ceil(size.y)}, .smooth = true, .drawn = record.id};
    describe(result, values);
    if (shelf_ == nullptr || std::ranges::contains(filling_, &record) || filling_.size() > deepest_fill) return result;
    filling_.push_back(&record);
    result.art = shelf_->vectors(record, over_, [&](const RecordId& id) { return reel(id, {}).pictures.front(); });
    filling_.pop_back();
    return result;
  }

  Picture camera_texture(const Record& record) const {
    const Values values(record, over_);
    const Vec2 size = values.get(props::target_size);
    return {.size = {std::floor(size.x), std::floor(size.y)},
            .smooth = values.get(props::filter) == "smooth",
            .pivot = values.get(props::picture_pivot),
            .drawn = record.id,
            .live = true};
  }

  Picture frame(const Record& record, Picture result) {
    const Values values(record, over_);
    if (record.parent->is("pixelart")) {
      const RecordId whole_frame = record.get(props::slice_of);
      result = with_pixels(std::move(result), *record.parent, whole_frame ? whole_frame : record.id);
      describe(result, values);
      if (!whole_frame) return result;
    }
    const Vec2 at = values.get(props::frame_at);
    const Vec2 size = values.get(props::frame_size);
    result.area = PixelArea{whole(at.x), whole(at.y), whole(size.x), whole(size.y)};
    result.trim_start = values.get(props::trim_start);
    result.size = result.trim_start + size_of(*result.area) + values.get(props::trim_end);
    describe(result, values);
    return result;
  }

  std::vector<const Record*> frames_of(const Record& animation, const Values& values) {
    const Record* start = model_.find_live(values.get(props::first_frame));
    const bool of_slices = start != nullptr && start->get(props::slice_of);
    std::vector<const Record*> frames;
    for (const Record* part : animation.parent->children) {
      if (part->is("frame") && static_cast<bool>(part->get(props::slice_of)) == of_slices) frames.push_back(part);
    }
    if (frames.empty()) return frames;
    const auto place = [&](const Property<Reference>& end, std::ptrdiff_t otherwise) {
      const auto found = std::ranges::find(frames, find(values.get(end)));
      return found != frames.end() ? found - frames.begin() : otherwise;
    };
    const std::ptrdiff_t first = place(props::first_frame, 0);
    const std::ptrdiff_t last = place(props::last_frame, std::ssize(frames) - 1);
    std::vector<const Record*> run(frames.begin() + std::min(first, last), frames.begin() + std::max(first, last) + 1);
    if ((last < first) != values.get(props::direction).ends_with("reverse")) std::ranges::reverse(run);
    if (sources_ != nullptr) sources_->append_range(run | std::views::transform(&Record::id));
    return run;
  }

  Reel run_through(std::span<const Record* const> run, const Picture& sheet) {
    Reel result{.pictures = {}};
    for (const Record* part : run) add(result, frame(*part, sheet), Values(*part, over_).get(props::duration));
    for (const Record* part : run) result.frames.push_back(part->id);
    return result;
  }

  Reel animation(const Record& record) {
    const Values values(record, over_);
    const Picture sheet = texture(*record.parent);
    std::vector<const Record*> run = frames_of(record, values);
    if (run.size() < 2) return still(run.empty() ? sheet : frame(*run.front(), sheet));
    const std::size_t count = run.size();
    const bool returns = values.get(props::direction).starts_with("pingpong");
    for (std::size_t back = count - 2; returns && back > 0; --back) run.push_back(run[back]);

    Reel result = run_through(run, sheet);
    if (const auto loops = static_cast<std::size_t>(values.get(props::loops)); loops > 0) {
      // As in Aseprite, each way of a ping-pong counts as one.
      const std::size_t last = (returns ? count + (loops - 1) * (count - 1) : count * loops) - 1;
      const std::size_t rounds = last / run.size();
      result.stops_at = static_cast<double>(rounds) * result.ends.back() + result.ends[last % run.size()];
    }
    return result;
  }

  Picture tile_picture(const Values& tileset, TileId tile) {
    const RecordId own = read(tileset.find(tile.key(props::tile_texture.key)), props::tile_texture);
    const Picture source = picture(find(own ? own : tileset.get(props::sheet)));
    Picture result{.file = source.file,
                   .area = source.area,
                   .size = source.size,
                   .smooth = source.smooth,
                   .drawn = source.drawn,
                   .art = source.art};
    if (own) {
      result.trim_start = source.trim_start;
      return result;
    }
    const Vec2 size = tileset.get(props::tile_size);
    const PixelArea sheet = source.area.value_or(PixelArea{});
    const auto start = [&](int index, double side) {
      return tileset.get(props::margin) + index * (side + tileset.get(props::spacing));
    };
    result.area = PixelArea{whole(sheet.x + start(tile.column, size.x)), whole(sheet.y + start(tile.row, size.y)),
                            whole(size.x), whole(size.y)};
    result.size = size_of(*result.area);
    return result;
  }

  Reel tile_reel(const Record& record, TileId tile) {
    const Values tileset(record, over_);
    Reel result{.pictures = {}};
    const Json& steps = read(tileset.find(tile.key(props::tile_animation.key)), props::tile_animation);
    for (const Json& step : steps.get_array()) {
      const double duration = number_at(step, "ms");
      add(result, tile_picture(tileset, TileId::parse(text_at(step, "tile")).value_or(tile)), std::max(duration, 1.0));
      if (duration > 0) continue;
      // As in Tiled, it rests on a frame that has no duration.
      result.stops_at = result.ends.back();
      break;
    }
    if (result.pictures.size() > 1) return result;
    return still(result.pictures.empty() ? tile_picture(tileset, tile) : result.pictures.front());
  }

  const Model& model_;
  const KeysOver& over_;
  std::vector<RecordId>* sources_;
  ArtShelf* shelf_;
  std::map<const Record*, art::PixelArt> pixel_arts_;
  /// The vector art whose fills are being read.
  std::vector<const Record*> filling_;
};

/// A part along one axis.
struct Span {
  int first;
  int count;
  double from;
  double to;
};

/// `stored` says where along the picture's side the image has pixels for it, and which.
std::vector<Span> spans(const Span& stored, double side, double head, double tail, double wanted) {
  if (stored.count <= 0) return {};
  // A pixel is kept between the two ends, so that there is something to stretch.
  head = std::max(0.0, std::min(head, side - 1));
  tail = std::max(0.0, std::min(tail, side - 1 - head));
  const double squeeze = head + tail > wanted ? wanted / (head + tail) : 1;
  const std::array cuts{0.0, head, side - tail, side};
  const std::array places{0.0, head * squeeze, wanted - tail * squeeze, wanted};
  const auto pixel = [&](double at) {
    return stored.first + whole((at - stored.from) / (stored.to - stored.from) * stored.count);
  };
  std::vector<Span> found;
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    const double from = std::max(cuts[i], stored.from);
    const double to = std::min(cuts[i + 1], stored.to);
    if (from >= to || pixel(from) >= pixel(to) || places[i] >= places[i + 1]) continue;
    const double stretch = (places[i + 1] - places[i]) / (cuts[i + 1] - cuts[i]);
    found.push_back({pixel(from), pixel(to) - pixel(from), places[i] + (from - cuts[i]) * stretch,
                     places[i] + (to - cuts[i]) * stretch});
  }
  return found;
}

}  // namespace

std::size_t Reel::index_at(double time) const {
  if (!animated() || !(time > 0)) return 0;
  // No picture shows for less than a millisecond.
  const double phase = std::fmod(std::min(time, stops_at - 0.5), ends.back());
  return std::min(static_cast<std::size_t>(std::ranges::upper_bound(ends, phase) - ends.begin()), ends.size() - 1);
}

double Reel::next_change(double time) const {
  if (!animated() || !(time < stops_at)) return never;
  time = std::max(time, 0.0);
  const double next = time - std::fmod(time, ends.back()) + ends[index_at(time)];
  return next < stops_at - 0.5 ? next : never;
}

Reel reel_of(const Model& model, const RecordId& id, TileId tile, const KeysOver& over, std::vector<RecordId>* sources,
             ArtShelf* shelf) {
  return Reader(model, over, sources, shelf).reel(id, tile);
}

std::shared_ptr<const Image> image_of(const Picture& picture, const ImageSource& images) {
  if (picture.art != nullptr) return picture.art->image(images);
  return images && !picture.file.empty() ? images(picture.file) : nullptr;
}

std::vector<PicturePart> parts_of(const Picture& picture, const Image& image, Vec2 size) {
  Span across{0, image.width, 0, picture.size.x};
  Span down{0, image.height, 0, picture.size.y};
  if (picture.area) {
    const PixelArea area = image.within(*picture.area);
    across = {area.x, area.width, picture.trim_start.x, picture.trim_start.x + area.width};
    down = {area.y, area.height, picture.trim_start.y, picture.trim_start.y + area.height};
  }
  const auto columns = spans(across, picture.size.x, picture.slice_start.x, picture.slice_end.x, size.x);
  std::vector<PicturePart> parts;
  for (const Span& row : spans(down, picture.size.y, picture.slice_start.y, picture.slice_end.y, size.y)) {
    for (const Span& column : columns) {
      parts.push_back(
          {{column.first, row.first, column.count, row.count}, {{column.from, row.from}, {column.to, row.to}}});
    }
  }
  return parts;
}

}  // namespace troupe
