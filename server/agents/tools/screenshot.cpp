#include "core/base/text.hpp"
#include "core/commands/outcome.hpp"
#include "core/formats/image_file.hpp"
#include "server/agents/answers.hpp"
#include "server/agents/people.hpp"
#include "server/store/proposals.hpp"

namespace troupe::server {
namespace {

constexpr Range side{16, 2048};

std::vector<RecordId> ids_in(const ToolCall& call, std::string_view name) {
  std::vector<RecordId> ids;
  for (const Json& id : array_at(call.arguments, name)) ids.emplace_back(id.get_string());
  return ids;
}

/// What accepting the proposal in the argument would change; nothing if there is none.
Result<Change> proposed_change(ToolCall& call, Document& document) {
  if (call.argument("proposal") == nullptr) return {};
  const protocol::ProposalId id(text_at(call.arguments, "proposal"));
  const auto proposal = is_storable_text(id.text()) ? store::find_proposal(call.sql, call.project(), id) : std::nullopt;
  if (!proposal || proposal->state != protocol::Proposal::State::pending) {
    return fail("\"proposal\" names {}, which is no pending proposal.", in_quotes(id.text()));
  }
  Result<Planned> planned = try_plan(document, proposal->plan, RecordId::random, {proposal->author, true});
  if (!planned) return fail("The proposal no longer applies. {}", planned.error().message);
  return std::move(planned->change);
}

Result<> frame_person(const ToolCall& call, const std::vector<Json>& states, ScreenshotRequest& request) {
  if (call.argument("scene") != nullptr || request.area) {
    return fail(R"("person" chooses the scene and the area, so leave "scene" and "area" out.)");
  }
  const std::vector<Person> people = people_in(states, {});
  const auto person = find_person(people, text_at(call.arguments, "person"));
  TROUPE_TRY(person);
  if (!(*person)->scene || (*person)->view.empty()) return fail("{} has no scene in view.", in_quotes((*person)->name));
  request.scene = (*person)->scene;
  request.area = (*person)->view;
  return {};
}

/// Those of the subjects, or else of what the proposal touches, or else the start scene.
Result<RecordId> scene_of(ToolCall& call, const Model& model, std::vector<RecordId> hints, const Change& proposed) {
  for (const RecordChange& record : proposed.records) hints.push_back(record.id);
  for (const RecordId& id : call.argument("scene") == nullptr ? hints : std::vector<RecordId>()) {
    const Record* record = model.find(id);
    const Record* home = record != nullptr ? record->home() : nullptr;
    if (home != nullptr && home->holds_objects() && home->live()) return home->id;
  }
  return call.scene().transform([](const Record* scene) { return scene->id; });
}

std::optional<Box> around(const Stage& stage, std::span<const RecordId> ids) {
  Box box;
  for (const RecordId& id : ids) {
    if (const Item* item = stage.find(id)) box.add(stage.bounds(*item));
  }
  if (box.empty()) return std::nullopt;
  return box.grown(std::max(32.0, std::max(box.size().x, box.size().y) / 4));
}

JsonObject json_of(const Model& model, const Coverage& coverage) {
  JsonObject json = mention(*model.find(coverage.id));
  json["pixels"] = coverage.pixels;
  if (!coverage.absence.empty()) json["absent"] = coverage.absence;
  if (coverage.covered_by.empty()) return json;
  json["pixelsIfUncovered"] = coverage.drawn;
  JsonArray& covers = json["coveredBy"].emplace_array();
  for (const Coverage::Cover& cover : coverage.covered_by) {
    JsonObject entry = mention(*model.find(cover.id));
    entry.erase("kind");
    entry["pixels"] = cover.pixels;
    covers.push_back(std::move(entry));
  }
  return json;
}

/// What a reader of the picture, or of the report's first page, would miss.
void add_unseen(JsonObject& answer, const Stage& stage, const Screenshot& shot) {
  std::vector<const Item*> covered;
  for (const Coverage& coverage : shot.coverage) {
    if (coverage.pixels == 0 && coverage.drawn > 0) covered.push_back(stage.find(coverage.id));
  }
  std::vector<const Item*> hidden;
  std::vector<const Item*> outside;
  for (const Item* item : stage.items().subspan(1)) {
    if (item->instance != nullptr) continue;
    if (!item->visible && item->parent->visible) hidden.push_back(item);
    const Box drawn = item->record->is("instance") ? stage.bounds(*item) : item->draws ? item->bounds : Box{};
    if (item->visible && !drawn.empty() && !drawn.overlaps(shot.area)) outside.push_back(item);
  }
  for (const auto& [key, items] :
       {std::pair("whollyCovered", &covered), {"notVisible", &hidden}, {"outsideArea", &outside}}) {
    if (items->empty()) continue;
    JsonArray first;
    fill(first, 0, items->size(), 600, [&](std::size_t index) { return mention(*items->at(index)->record); });
    answer[key] = JsonObject{{"count", items->size()}, {"first", std::move(first)}};
  }
}

Result<JsonObject> shoot(ToolCall& call, Mirror& mirror, const Model& model, const ScreenshotRequest& request) {
  std::set<std::string> warnings;
  const auto shot =
      mirror.photographer.take(model, request, mirror.images.source(call.sql, call.project(), warnings), call.fonts());
  TROUPE_TRY(shot);
  const bool first_page = !request.report || call.count(offset_argument.name) == 0;
  if (first_page) {
    Result<Bytes> png = encode_png_quickly(shot->image);
    TROUPE_TRY(png);
    call.pictures.push_back(std::move(*png));
  }
  JsonObject answer{{"scene", mention(*model.find(request.scene))},
                    {"area", area_json(shot->area)},
                    {"size", JsonArray{shot->image.width, shot->image.height}},
                    {"pixelsPerUnit", tidy(shot->zoom)}};
  const auto first = warnings | std::views::take(5);
  if (!warnings.empty())
    answer["warnings"] =
        std::ranges::to<JsonArray>(first | std::views::transform([](const std::string& text) { return Json(text); }));
  if (const Json* proposal = call.argument("proposal")) answer["previewOf"] = *proposal;
  if (request.report && request.subjects.empty() && first_page)
    add_unseen(answer, mirror.photographer.stage(model, request.scene, call.fonts()), *shot);
  if (request.report) {
    add_page(answer, call, "objects", shot->coverage.size(),
             [&](std::size_t index) { return json_of(model, shot->coverage[index]); });
  }
  return answer;
}

Result<JsonObject> screenshot(ToolCall& call) {
  const bool of_person = call.argument("person") != nullptr;
  const std::vector<Json> states = of_person ? call.present() : std::vector<Json>();
  const auto found = call.mirror();
  TROUPE_TRY(found);
  Mirror& mirror = **found;
  ScreenshotRequest request{.area = as_area(call.argument("area")),
                            .hidden = ids_in(call, "hide"),
                            .labels = flag_at(call.arguments, "labels"),
                            .report = flag_at(call.arguments, "report"),
                            .subjects = ids_in(call, "ids"),
                            .camera = RecordId(text_at(call.arguments, "camera")),
                            .parallax = flag_at(call.arguments, "parallax"),
                            .time = static_cast<double>(call.count("time"))};
  // With one side given, the other only keeps the picture within bounds.
  const bool sized = call.argument("width") != nullptr || call.argument("height") != nullptr;
  request.width = static_cast<int>(call.count("width", sized ? static_cast<int>(side.max) : request.width));
  request.height = static_cast<int>(call.count("height", sized ? static_cast<int>(side.max) : request.height));

  const Result<Change> proposed = proposed_change(call, mirror.replica.document);
  TROUPE_TRY(proposed);
  Draft draft = mirror.replica.document.draft();
  lay(draft, *proposed);
  for (const auto& [key, ids] : {std::pair("ids", &request.subjects), {"hide", &request.hidden}}) {
    for (const RecordId& id : *ids) {
      if (draft.model().find(id) == nullptr) return unknown_record(draft.model(), key, id.text());
    }
  }
  const Record* camera = draft.model().find_live(request.camera);
  if (request.camera && (camera == nullptr || !camera->is("camera")))
    return fail(R"("camera" names {}, which is no camera.)", in_quotes(request.camera.text()));
  if (of_person) {
    TROUPE_TRY(frame_person(call, states, request));
  } else {
    const Result<RecordId> scene =
        scene_of(call, draft.model(), camera != nullptr ? std::vector{request.camera} : request.subjects, *proposed);
    TROUPE_TRY(scene);
    request.scene = *scene;
    if (!request.area)
      request.area = around(mirror.photographer.stage(draft.model(), *scene, call.fonts()), request.subjects);
  }
  return shoot(call, mirror, draft.model(), request);
}

}  // namespace

Tool screenshot_tool() {
  return {
      "screenshot",
      "Take a screenshot",
      "Draws a scene as a PNG. By default it shows what the scene's camera sees, or with no camera everything, scaled "
      "to fit 1280 x 720. The answer gives the `area` shown, so that you can turn pixels into scene coordinates.",
      {{"scene", Takes::id, false, "The id or name of a scene or a prefab. By default the start scene."},
       {"area", Takes::area, false, "The part to show, as [x, y, width, height] in the scene."},
       {"person", Takes::text, false, "Shows what this person has in view."},
       {"ids", Takes::ids, false,
        "Limits labels and report to these objects; a group counts as one. Without an area, zooms in on them."},
       {"labels", Takes::flag, false,
        "Outlines and names up to 40 objects, and marks coordinates along the edges. `ids` chooses which."},
       {"report", Takes::flag, false,
        "Lists how many pixels each object owns and what covers the rest of it, and which cannot be seen at all."},
       {"hide", Takes::ids, false, "Objects to leave out."},
       {"proposal", Takes::text, false, "Shows the scene as it would be with this pending proposal accepted."},
       {"camera", Takes::id, false, "Looks through this camera, and only at the render layers that it sees."},
       {"parallax", Takes::flag, false, "Applies parallax, as a game would."},
       {"time", Takes::count, false, "Shows animations as they are after this many milliseconds."},
       {.name = "width", .takes = Takes::count, .help = "The most pixels across.", .range = side},
       {.name = "height", .takes = Takes::count, .help = "The most pixels down.", .range = side},
       offset_argument,
       limit_argument},
      screenshot,
      "Taking a screenshot"};
}

}  // namespace troupe::server
