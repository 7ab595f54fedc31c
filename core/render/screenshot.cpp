#include "core/render/screenshot.hpp"

#include "core/base/text.hpp"
#include "core/render/coverage.hpp"
#include "core/render/effort.hpp"
#include "core/render/framing.hpp"
#include "core/render/labels.hpp"
#include "core/render/rasterizer.hpp"

namespace troupe {
namespace {

constexpr int longest_side = 4096;
constexpr double margin = 0.05;
constexpr double most_seconds = 2;
/// About 200 MB of DrawList.
constexpr std::size_t most_vertices = 5'000'000;

Result<std::vector<const Item*>> find_all(const Stage& stage, std::span<const RecordId> ids, std::string_view purpose) {
  std::vector<const Item*> items;
  for (const RecordId& id : ids) {
    items.push_back(stage.find(id));
    if (items.back() != nullptr) continue;
    return fail("The scene {} has no object {} to {}.", in_quotes(stage.items()[0]->record->title()),
                in_quotes(id.text()), purpose);
  }
  return items;
}

/// Null for a picture through no camera.
Result<const Item*> camera_for(const Stage& stage, const ScreenshotRequest& request) {
  if (!request.camera) return request.area ? nullptr : first_camera(stage, request.hidden);
  const Item* camera = stage.find(request.camera);
  if (camera != nullptr && camera->record->is("camera")) return camera;
  return fail("The scene {} has no camera {}.", in_quotes(stage.items()[0]->record->title()),
              in_quotes(request.camera.text()));
}

/// The most subjects that any one item is counted for.
std::size_t deepest_nesting(std::vector<const Item*> subjects) {
  std::ranges::sort(subjects, {}, &Item::index);
  std::vector<const Item*> open;
  std::size_t deepest = 1;
  for (const Item* subject : subjects) {
    while (!open.empty() && (open.back()->end <= subject->index || open.back() == subject)) open.pop_back();
    open.push_back(subject);
    deepest = std::max(deepest, open.size());
  }
  return deepest;
}

/// `countings` is how often the Claims will be gone through.
Result<> check_effort(const DrawList& list, std::size_t countings) {
  if (list.cut_short) {
    return fail(
        "The shapes and text in this area have too much detail to draw in time. Ask for an area with fewer of "
        "them, a smaller picture, or some of them hidden.");
  }
  const Effort effort = effort_of(list);
  if (effort.drawing_seconds + effort.counting_seconds * static_cast<double>(countings) <= most_seconds) return {};
  const double layers = effort.pixels / list.width / list.height;
  const bool drawable = effort.drawing_seconds <= most_seconds;
  return fail(
      "The objects in this area would fill the picture {:.0f} times over, which takes too long to {}. Ask for a "
      "smaller picture, an area with fewer objects, {}or some of them hidden.",
      std::ceil(layers), drawable ? "count" : "draw", drawable ? "no labels and report, " : "");
}

std::vector<Coverage> report(CoverageCounter counter, std::span<const Item* const> subjects) {
  if (subjects.empty()) return counter.each_item();
  std::vector<Coverage> lines;
  std::unordered_map<const Item*, std::size_t> counted;
  for (const Item* subject : subjects) {
    const auto [entry, added] = counted.try_emplace(subject, lines.size());
    lines.push_back(added ? counter.subtree(*subject) : Coverage(lines[entry->second]));
  }
  return lines;
}

}  // namespace

const Stage& Photographer::stage(const Model& model, const RecordId& scene, const FontSource& fonts) {
  stage_.look_from({});
  stage_.update(model, scene, {}, fonts);
  return stage_;
}

Result<Screenshot> Photographer::take(const Model& model, const ScreenshotRequest& request, const ImageSource& images,
                                      const FontSource& fonts) {
  TROUPE_TRY(check_scene(model, request.scene));
  if (std::min(request.width, request.height) < 1 || std::max(request.width, request.height) > longest_side) {
    return fail("A screenshot cannot be {} x {} pixels. Ask for a width and a height from 1 to {}.", request.width,
                request.height, longest_side);
  }
  stage(model, request.scene, fonts);
  TROUPE_TRY(find_all(stage_, request.hidden, "hide"));
  const auto subjects = find_all(stage_, request.subjects, "report on");
  TROUPE_TRY(subjects);
  const auto camera = camera_for(stage_, request);
  TROUPE_TRY(camera);
  const Item* lens = *camera;
  const Box area = request.area      ? *request.area
                   : lens != nullptr ? lens->bounds
                                     : default_area(stage_, request.hidden, margin);
  const auto view = fitted(area, request.width, request.height);
  TROUPE_TRY(view);
  if (request.parallax) stage_.look_from(area.center());

  const PaintOptions options{.hidden = request.hidden,
                             .work_limit = most_vertices,
                             .time = request.time,
                             .camera = lens != nullptr ? lens->record->id : RecordId(),
                             .plain_camera = request.labels || request.report};
  const DrawList& list = painter_.paint(stage_, *view, images, options);
  const bool counts = request.labels || request.report;
  if (const auto allowed = check_effort(list, counts ? deepest_nesting(*subjects) : 0); !allowed) {
    painter_ = {};  // It would keep the room that the list took.
    return std::unexpected(allowed.error());
  }
  Screenshot shot{rasterize(list), area_of(*view), view->zoom};
  if (!counts) return shot;

  const Claims claims(list);
  const std::vector<std::uint32_t>& owners = claims.owners();
  if (request.report)
    shot.coverage = report({stage_, *view, request.hidden, claims, owners, options.camera}, *subjects);
  if (request.labels) shot.image = labelled(std::move(shot.image), stage_, *view, owners, *subjects);
  return shot;
}

}  // namespace troupe
