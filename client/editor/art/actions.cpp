// What can be asked for about pixel art, vector art, particles and shaders.
#include "client/editor/art/vector_view.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/media_kit.hpp"
#include "client/editor/panels/conditions.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/tabs/texture/tools.hpp"
#include "client/editor/view/marks.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/formats/art/pixel_import.hpp"
#include "core/scene/tracing.hpp"
#include "core/schema/art_properties.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/effect_properties.hpp"

namespace troupe::editor {
namespace {

using Records = std::vector<const Record*>;

constexpr Text first_particles = R"(exposed rate = 30
emit(rate: rate, lifetime: 1.5)
let flight = travel(velocity: spray(spread: 40, speed: 90), gravity: [0, 60])
draw(position: flight.position, color: fade(color: "#ffd147", by: 1 - life())))";
constexpr Text first_shader = "exposed tint: color = \"#ffffff\"\noutput(color: picture().color * tint)";

/// The step that makes an asset, in the folder that is on show.
JsonObject asset_step(Desk& desk, std::string_view kind) {
  const Record* folder = desk.workspace.model().find_live(desk.folder);
  JsonObject step =
      creation(folder, kind, FreeNames(children_of(desk.workspace.model(), folder)).take(find_kind(kind)->label));
  if (kind != "pixelart" && kind != "particles" && kind != "shader") return step;
  step.erase("values");
  step["command"] = kind == "pixelart" ? "add_pixel_art" : "write_graph";
  if (kind == "pixelart") step.erase("kind");
  if (kind != "pixelart") step["text"] = kind == "shader" ? first_shader : first_particles;
  return step;
}

Action adding(std::string title, std::string_view kind) {
  return {"Add/Art", std::move(title), kind_icon(kind), {}, when::editable, [kind](Desk& desk) {
            const JsonObject step = asset_step(desk, kind);
            auto planned = desk.workspace.store(plan_of(step, "Add " + in_quotes(text_at(step, "name"))));
            if (!planned) return;
            desk.workspace.record(planned->change);
            if (!desk.workspace.open(planned->made.front())) desk.workspace.selection.set(planned->made);
          }};
}

void add_emitter(Desk& desk) {
  const Records assets = desk.workspace.model().listed(Family::asset);
  const auto particles = std::ranges::find(assets, "particles", &Record::kind_name);
  JsonObject values;
  if (particles != assets.end()) values[props::particles.key] = (*particles)->id.text();
  add_object(desk.workspace, "emitter", "Emitter", std::move(values), desk.add_at.value_or(clear_spot(desk.workspace)));
}

/// The one that is selected or whose tab is in front, or that of the selected frame, sprite or instance.
const Record* meant_picture(Desk& desk) {
  const std::vector<RecordId>& ids = desk.workspace.selection.ids();
  const Record* record = ids.empty()       ? desk.workspace.front()
                         : ids.size() == 1 ? desk.workspace.model().find_live(ids.front())
                                           : nullptr;
  if (const Item* item =
          record != nullptr && record->is(Family::object) ? desk.workspace.stage().find(record->id) : nullptr) {
    const auto inside =
        desk.workspace.stage().subtree(*item).first(record->is("instance") ? item->end - item->index : 1);
    const auto sprite = std::ranges::find(inside, "sprite", [](const Item* one) { return one->record->kind_name(); });
    record =
        sprite != inside.end() ? desk.workspace.model().find_live((*sprite)->record->get(props::texture)) : nullptr;
  }
  if (record != nullptr && record->is(Family::part)) record = record->parent;
  const bool other_art = record != nullptr && record->is("pixelart") && record != desk.workspace.front();
  return other_art || (record != nullptr && record->is("texture")) ? record : nullptr;
}

void edit_as_pixel_art(Desk& desk) {
  Workspace& workspace = desk.workspace;
  const Record& picture = *meant_picture(desk);
  if (picture.is("texture")) {
    const auto image = workspace.images.get(picture.get(props::file));
    const auto plan =
        image != nullptr ? pixel_art_plan(workspace.model(), picture, *image) : fail("Its image is not here yet.");
    if (!plan)
      return workspace.log.add(Level::error, fmt::format("{}: {}", in_quotes(picture.title()), plan.error().message));
    if (!workspace.land(*plan)) return;
  }
  workspace.open(picture.id);
}

void pick_file(Desk& desk, Desk::Picking picking) {
  desk.picking = std::move(picking);
  desk.import = true;
}

void open_as_pixel_art(Desk& desk) {
  pick_file(desk, {"Open as pixel art",
                   "Open",
                   [&desk](const std::filesystem::path& path) { desk.importer.add({path}, {}, desk.folder, true); },
                   "A PNG, JPEG or Aseprite file",
                   {".png", ".jpg", ".jpeg", ".ase", ".aseprite"}});
}

using OnPixels = std::function<void(Desk&, const art::PixelArt&, const PixelPlace&)>;

Action on_pixels(std::string title, std::string_view glyph, std::vector<ImGuiKeyChord> keys, OnPixels run,
                 bool (*possible)(const art::PixelArt&, const PixelPlace&) = nullptr) {
  const auto enabled = [possible](Desk& desk) {
    const Record* record = when::editable(desk) ? front_art(desk, "pixelart") : nullptr;
    if (record == nullptr || possible == nullptr) return record != nullptr;
    const art::PixelArt art(*record);
    return possible(art, desk.art->place_in(desk.workspace, art));
  };
  return {"Edit/Pixel art", std::move(title), glyph, std::move(keys), enabled, [run = std::move(run)](Desk& desk) {
            const art::PixelArt art(*front_art(desk, "pixelart"));
            run(desk, art, desk.art->place_in(desk.workspace, art));
          }};
}

Json id_of(const Record* record) { return record != nullptr ? Json(record->id.text()) : Json(); }

OnPixels adding_frame(bool copy) {
  return [copy](Desk& desk, const art::PixelArt& art, const PixelPlace& place) {
    desk.workspace.run(
        plan_of({{"command", "add_frame"}, {"id", id_of(&art.record)}, {"after", id_of(place.frame)}, {"copy", copy}}));
  };
}

OnPixels loading_palette(bool add) {
  return [add](Desk& desk, const art::PixelArt& art, const PixelPlace&) {
    pick_file(desk, {add ? "Add colours" : "Swap the palette",
                     add ? "Add" : "Swap",
                     [&desk, id = art.record.id, add](const std::filesystem::path& path) {
                       load_palette(desk.workspace, id, path, add);
                     },
                     "A GPL palette, or a list of hex colours",
                     {".gpl", ".hex", ".txt"}});
  };
}

/// Of the frames from the first that is selected to the last, or else of all.
void add_animation(Desk& desk, const art::PixelArt& art, const PixelPlace&) {
  Records run = art.frames;
  std::erase_if(run, [&](const Record* frame) { return !desk.workspace.selection.contains(frame->id); });
  if (run.size() < 2) run = art.frames;
  desk.workspace.run(
      plan_of(creation(&art.record, "animation", FreeNames(art.record.children).take("Animation"),
                       {{props::first_frame.key, id_of(run.front())}, {props::last_frame.key, id_of(run.back())}})));
}

void trace(Desk& desk, const art::PixelArt& art, const PixelPlace& place) {
  const auto image = desk.workspace.image({}, place.frame->id);
  const std::vector<Vec2> corners = image != nullptr ? trace_outline(*image, {{}, art.size()}) : std::vector<Vec2>();
  if (corners.empty()) return desk.workspace.log.add(Level::info, "Nothing there is solid enough to trace.");
  set_on(desk.workspace, {art.frames.size() > 1 ? place.frame : &art.record},
         {{props::outline.key, points_json(corners)}}, "Trace the outline of");
}

std::vector<Action> pixel_actions() {
  using Art = const art::PixelArt&;
  using At = const PixelPlace&;
  return {on_pixels("Add a frame", icon::plus, {ImGuiMod_Alt | ImGuiKey_B}, adding_frame(false)),
          on_pixels("Copy the frame", icon::copy_plus, {ImGuiMod_Alt | ImGuiKey_N}, adding_frame(true)),
          on_pixels("Add an animation of the frames", icon::plus, {}, add_animation,
                    [](Art art, At) { return art.frames.size() > 1; }),
          on_pixels("Add a layer", icon::plus, {ImGuiMod_Shift | ImGuiKey_N},
                    [](Desk& desk, Art art, At place) {
                      desk.workspace.run(plan_of(
                          {{"command", "add_layer"}, {"id", id_of(&art.record)}, {"above", id_of(place.layer)}}));
                    }),
          on_pixels(
              "Merge the layer down", icon::arrow_down_to_line, {},
              [](Desk& desk, Art art, At place) {
                desk.art->go_to(**std::prev(std::ranges::find(art.layers, place.layer)));
                desk.workspace.run(
                    plan_of({{"command", "merge_layers"}, {"id", id_of(&art.record)}, {"layer", id_of(place.layer)}}));
              },
              [](Art art, At place) { return place.layer != nullptr && place.layer != art.layers.front(); }),
          on_pixels(
              "Add a colour", icon::plus, {},
              [](Desk& desk, Art art, At place) {
                const Color color = art.color_of(desk.art->ink(art, place));
                desk.workspace.run(plan_of(
                    creation(&art.record, "swatch", "", {{props::swatch_color.key, color.text()}}), "Add a colour"));
              },
              [](Art art, At) { return art.swatches.size() < art::most_swatches; }),
          on_pixels("Swap the palette…", icon::palette, {}, loading_palette(false)),
          on_pixels("Add colours from a file…", icon::file_plus, {}, loading_palette(true)),
          on_pixels("Resize the canvas…", icon::scaling, {}, [](Desk& desk, Art, At) { desk.art->resizing = true; }),
          on_pixels("Trace the collision outline", icon::pentagon, {}, trace,
                    [](Art, At place) { return place.frame != nullptr; })};
}

Records shapes_in_front(Desk& desk) {
  const Record* art = when::editable(desk) ? front_art(desk, "vectorart") : nullptr;
  return art != nullptr ? chosen_shapes(desk.workspace, *art) : Records();
}

auto combining(Text form) {
  return [form](Desk& desk) {
    JsonArray ids;
    for (const Record* shape : shapes_in_front(desk)) ids.push_back(id_of(shape));
    desk.workspace.run(plan_of({{"command", "combine_shapes"}, {"ids", std::move(ids)}, {"form", form}}));
  };
}

bool can_become_path(const Record* shape) {
  return shape->get(props::form) != "path" && shape->get(props::form) != "group";
}
bool holds_shapes(const Record* shape) { return art::holds_shapes(*shape); }

auto any_shape(bool (*test)(const Record*)) {
  return [test](Desk& desk) { return std::ranges::any_of(shapes_in_front(desk), test); };
}
auto on_each_shape(Text command, bool (*test)(const Record*)) {
  return [command, test](Desk& desk) {
    JsonArray steps;
    for (const Record* shape : shapes_in_front(desk) | std::views::filter(test))
      steps.emplace_back(JsonObject{{"command", command}, {"id", id_of(shape)}});
    desk.workspace.run(JsonObject{{"steps", std::move(steps)}});
  };
}

/// The one selected swatch of the pixel art in front.
const Record* chosen_swatch(Desk& desk) {
  const std::vector<RecordId>& ids = desk.workspace.selection.ids();
  const Record* part =
      ids.size() == 1 && when::editable(desk) ? desk.workspace.model().find_live(ids.front()) : nullptr;
  return part != nullptr && part->is("swatch") && part->parent == front_art(desk, "pixelart") ? part : nullptr;
}

}  // namespace

std::vector<Action> art_actions() {
  std::vector<Action> actions{
      adding("Add pixel art", "pixelart"),
      adding("Add vector art", "vectorart"),
      adding("Add particles", "particles"),
      adding("Add shader", "shader"),
      adding("Add camera texture", "cameratexture"),
      {"Add/Art", "Add emitter", kind_icon("emitter"), {}, when::can_add, add_emitter},
      {"Add/Art", "Open a file as pixel art…", icon::file_up, {}, when::editable, open_as_pixel_art},
      {.menu = "Edit/Asset",
       .title = "Edit as pixel art",
       .glyph = kind_icon("pixelart"),
       .enabled = [](Desk& desk) { return when::editable(desk) && meant_picture(desk) != nullptr; },
       .run = edit_as_pixel_art,
       .in_context = true},
      {"Edit/Asset",
       "Export the art…",
       icon::download,
       {},
       [](Desk& desk) { return front_art(desk, "pixelart") != nullptr || front_art(desk, "vectorart") != nullptr; },
       [](Desk& desk) { desk.art->exporting = true; }}};
  actions.append_range(pixel_actions());
  for (const Text form : props::combinations) {
    actions.push_back({"Edit/Vector art",
                       capitalized(form),
                       kind_icon(form),
                       {},
                       [](Desk& desk) { return shapes_in_front(desk).size() > 1; },
                       combining(form)});
  }
  actions.push_back({"Edit/Vector art",
                     "Make it a path",
                     icon::spline,
                     {},
                     any_shape(can_become_path),
                     on_each_shape("make_path", can_become_path)});
  return actions;
}

void share_with_art(std::vector<Action>& actions) {
  for (const bool front : {true, false}) {
    divert(
        actions, front ? "Bring to front" : "Send to back", [](Desk& desk) { return !shapes_in_front(desk).empty(); },
        [front](Desk& desk) {
          JsonArray steps;
          const Records shapes = shapes_in_front(desk);
          for (const Record* shape : shapes) {
            const auto other = std::ranges::find_if(
                shape->parent->children, [&](const Record* one) { return !std::ranges::contains(shapes, one); });
            const bool behind = !front && other != shape->parent->children.end();
            steps.emplace_back(
                JsonObject{{"command", "move"}, {"id", id_of(shape)}, {"before", id_of(behind ? *other : nullptr)}});
          }
          desk.workspace.run(
              JsonObject{{"label", "Reorder " + counted(shapes.size(), "shape")}, {"steps", std::move(steps)}});
        });
  }
  divert(actions, "Group", [](Desk& desk) { return !shapes_in_front(desk).empty(); }, combining("group"));
  divert(actions, "Ungroup", any_shape(holds_shapes), on_each_shape("separate_shapes", holds_shapes));
  divert(
      actions, "Select all", [](Desk& desk) { return front_art(desk, "vectorart") != nullptr; },
      [](Desk& desk) {
        desk.workspace.selection.set(
            std::ranges::to<std::vector>(desk.workspace.front()->children | std::views::transform(&Record::id)));
      });
  divert(
      actions, "Delete", [](Desk& desk) { return chosen_swatch(desk) != nullptr; },
      [](Desk& desk) {
        const Record* swatch = chosen_swatch(desk);
        desk.workspace.run(plan_of({{"command", "replace_color"},
                                    {"id", id_of(swatch->parent)},
                                    {"swatch", id_of(swatch)},
                                    {"remove", true}}));
      });
}

}  // namespace troupe::editor
