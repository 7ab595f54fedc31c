// What the keys, menus and actions of a Canvas do.
#include <imgui_internal.h>

#include "client/editor/graphs/canvas.hpp"
#include "client/editor/graphs/declarations.hpp"
#include "client/editor/graphs/graph_clipping.hpp"
#include "client/editor/graphs/plans.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/panels.hpp"
#include "core/base/text.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::editor {
namespace {

using Part = Hit::Part;

constexpr const char* menu = "drawing menu";

JsonArray id_list(std::span<const RecordId> ids) {
  JsonArray list;
  for (const RecordId& id : ids) list.emplace_back(id.text());
  return list;
}

/// The asset with a tab that the first of a node's settings names, such as the graph that it nests.
const Record* asset_behind(const Model& model, const graphs::Node& node) {
  for (std::uint32_t i = 0; i < node.inputs.size(); ++i) {
    const Json& id = node.constant(i);
    const bool names = node.inputs[i].type.is(graphs::Sort::asset) && id.is_string();
    const Record* named = names ? model.find_live(RecordId(id.get_string())) : nullptr;
    const Record* home = named != nullptr ? named->home() : nullptr;
    if (home != nullptr && home != node.record->home() && has_tab(*home)) return home;
  }
  return nullptr;
}

void offer_actions(Desk& desk, std::initializer_list<const char*> titles) {
  for (const char* title : titles) {
    if (const Action& action = action_named(title); action.enabled(desk)) action_item(desk, action);
  }
}

}  // namespace

Vec2 Canvas::spot() const {
  return desk_.add_at.value_or(workspace_.pointer.value_or(workspace_.camera.center - Vec2{96, 48}));
}

std::vector<RecordId> Canvas::chosen() const {
  std::vector<RecordId> ids = workspace_.selection.ids();
  std::erase_if(ids, [&](const RecordId& id) {
    const Record* record = workspace_.model().find_live(id);
    return record == nullptr || record->parent != &diagram_.holder() ||
           !(is_drawn(*record) || record->is("transition"));
  });
  return ids;
}

bool Canvas::has_choice() const {
  if (workspace_.selection.empty()) return gestures_.chosen_wire() != nullptr;
  const Record* first = workspace_.model().find_live(workspace_.selection.ids().front());
  return first != nullptr && first->parent == &diagram_.holder() && (is_drawn(*first) || first->is("transition"));
}

bool Canvas::take_keys() {
  if (!refresh()) return false;
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && workspace_.selection.empty() && workspace_.followed() == nullptr) {
    const bool wire = gestures_.chosen_wire() != nullptr;
    const bool used = wire || inside_;
    wire ? gestures_.choose_wire(nullptr) : enter({});
    return used;
  }
  const auto& ids = workspace_.selection.ids();
  if (const auto card = ids.size() == 1 ? diagram_.find(ids[0]) : std::nullopt;
      card && ImGui::IsKeyChordPressed(ImGuiKey_Enter)) {
    open({Part::card, {*card}});
    return true;
  }
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1.0 : 0.0; };
  const Vec2 way{pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow),
                 pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow)};
  if (way == Vec2{} || !workspace_.editable()) return false;
  std::vector<Shift> shifts;
  const double reach = metrics::grid * (ImGui::GetIO().KeyShift ? 4 : 1);
  for (const std::uint32_t card : diagram_.with_contents(ids)) shifts.push_back({card, way * reach});
  return !shifts.empty() && workspace_.land(moving_plan(diagram_, shifts));
}

void Canvas::open(const Hit& hit) {
  if (!hit.on_card()) return workspace_.editable() ? add() : void();
  const Card& card = diagram_.cards()[hit.socket.card];
  if (card.form == Card::Form::state) return enter(card.id());
  if (card.resizable()) return in_place_.edit_title(card.id());
  if (const Record* asset = asset_behind(diagram_.model(), diagram_.node(hit.socket.card))) workspace_.open(asset->id);
}

void Canvas::add() { open_palette(spot(), std::nullopt); }

void Canvas::open_palette(Vec2 at, const std::optional<LooseWire>& wire) {
  const std::optional<Socket> loose = wire ? wire->from.in(diagram_) : std::nullopt;
  if (diagram_.is_machine()) {
    if (!workspace_.run(state_plan(diagram_, at, loose))) return;
    keep_drawn(workspace_.selection, workspace_.model());
    return rename();
  }
  std::optional<LoosePort> port;
  std::string hint = "Search for a node";
  if (loose) {
    port = {diagram_.port(*loose), loose->output};
    const std::string type = graphs::type_text(diagram_.model(), port->port.type);
    hint = port->port.is_flow() ? fmt::format("What happens {}?", loose->output ? "next" : "before")
                                : fmt::format("Nodes that {} {}", loose->output ? "take" : "give", type);
    waiting_wire_ = wire;
    workspace_.preview({}, wire->previews());
  }
  adding_at_ = at;
  palette_.open(offers_for(diagram_.model(), diagram_.table(), diagram_.holder(), port),
                workspace_.camera.to_window(at), std::move(hint));
}

void Canvas::add_node(const Offer& offer) {
  const std::optional<Socket> loose = waiting_wire_ ? waiting_wire_->from.in(diagram_) : std::nullopt;
  if (workspace_.run(node_plan(diagram_, offer, adding_at_, loose))) reveal_chosen();
}

void Canvas::take_drop() {
  const std::vector<RecordId> dragged = dragged_assets();
  const Record* record = dragged.empty() ? nullptr : workspace_.model().find_live(dragged.front());
  if (record == nullptr || diagram_.is_machine() || !workspace_.editable()) return;
  const Camera& camera = workspace_.camera;
  const Vec2 at = camera.to_scene(vec(ImGui::GetMousePos()));
  const Hit hit = diagram_.hit(at, 0, DiagramPainter::shows_details(camera));
  if (hit.part == Part::constant && can_name(diagram_.port(hit.socket), *record)) {
    if (!dropped_assets().empty()) set_constant(workspace_, diagram_, hit.socket, Json(record->id.text()));
    return;
  }
  std::vector<Offer> offers = offers_using(diagram_.model(), diagram_.table(), diagram_.holder(), *record);
  if (offers.empty() || dropped_assets().empty()) return;
  adding_at_ = at;
  if (offers.size() == 1) return add_node(offers.front());
  palette_.open(std::move(offers), camera.to_window(at), "Nodes for " + in_quotes(record->title()));
}

void Canvas::add_note() {
  if (workspace_.run(note_plan(diagram_, spot()))) rename();
}

void Canvas::group() {
  if (workspace_.run(group_plan(diagram_, chosen(), spot()))) rename();
}

void Canvas::rename() {
  reveal_chosen();
  if (!workspace_.selection.empty()) in_place_.edit_title(workspace_.selection.ids().back());
}

void Canvas::duplicate() {
  std::vector<const Record*> records;
  for (const std::uint32_t card : diagram_.with_contents(chosen())) records.push_back(diagram_.cards()[card].record);
  if (records.empty()) return;
  Result<Json> plan =
      graph_pasting_plan(diagram_.model(), graph_clipping(diagram_.model(), records), diagram_.holder(), {32, 32});
  if (!plan) return workspace_.log.add(Level::error, plan.error().message);
  plan->as_object()["label"] = "Duplicate " + drawn_subject(diagram_, chosen());
  if (workspace_.run(*plan)) keep_drawn(workspace_.selection, workspace_.model());
}

void Canvas::remove() {
  const Wire* wire = gestures_.chosen_wire();
  workspace_.land(wire != nullptr ? unwiring_plan(diagram_, std::span(&wire, 1)) : deleting_plan(diagram_, chosen()));
  gestures_.choose_wire(nullptr);
}

void Canvas::select_all() { workspace_.selection.set(diagram_.touching(diagram_.bounds())); }

void Canvas::frame_chosen() { show(diagram_.bounds(chosen())); }

void Canvas::frame_all() {
  workspace_.follow(0);
  diagram_.cards().empty() ? void(needs_fit_ = true) : show(diagram_.bounds());
}

void Canvas::shift_chosen(std::string_view verb,
                          const std::function<std::vector<Vec2>(std::span<const Box>)>& shifts_for) {
  std::vector<Shift> shifts;
  std::vector<Box> boxes;
  for (const RecordId& id : chosen()) {
    const auto card = diagram_.find(id);
    if (!card) continue;
    shifts.push_back({*card});
    boxes.push_back(diagram_.cards()[*card].box);
  }
  if (boxes.size() < 2) return;
  for (const auto& [shift, by] : std::views::zip(shifts, shifts_for(boxes))) shift.by = by;
  workspace_.land(moving_plan(diagram_, shifts, verb));
}

void Canvas::align(Edge edge) {
  const Box all = diagram_.bounds(chosen());
  shift_chosen("Align", [&](std::span<const Box> boxes) { return shifts_to_align(boxes, edge, all); });
}

void Canvas::distribute(Axis axis) {
  shift_chosen("Distribute", [&](std::span<const Box> boxes) { return shifts_to_distribute(boxes, axis); });
}

void Canvas::tidy() {
  JsonObject step{{"command", "tidy_graph"}, {"id", diagram_.holder().id.text()}};
  std::vector<RecordId> ids = chosen();
  std::erase_if(
      ids, [&](const RecordId& id) { return !diagram_.find(id) || diagram_.cards()[*diagram_.find(id)].resizable(); });
  if (ids.size() > 1) step["ids"] = id_list(ids);
  needs_fit_ = workspace_.land(plan_of(std::move(step))) && ids.size() < 2;
}

void Canvas::extract() {
  std::vector<RecordId> ids = chosen();
  std::erase_if(ids, [&](const RecordId& id) { return !workspace_.model().find(id)->is("node"); });
  const std::string name = free_name(workspace_.model(), workspace_.front()->parent, "Behaviour");
  workspace_.run(plan_of({{"command", "extract_graph"}, {"ids", id_list(ids)}, {"name", name}}));
}

void Canvas::open_menu() {
  menu_port_.reset();
  adding_at_ = spot();
  if (hover_.part == Part::nothing) {
    if (!diagram_.is_machine()) return workspace_.editable() ? add() : void();
    workspace_.selection.set({});
  } else if (hover_.part == Part::wire) {
    gestures_.choose_wire(&diagram_.wires()[hover_.index]);
  } else {
    const RecordId& id = diagram_.cards()[hover_.socket.card].id();
    if (!workspace_.selection.contains(id)) workspace_.selection.set({id});
    const bool on_port = !diagram_.is_machine() && (hover_.part == Part::pin || hover_.part == Part::constant);
    if (on_port && workspace_.editable()) menu_port_ = PortName::of(diagram_, hover_.socket);
  }
  ImGui::OpenPopup(menu);
}

void Canvas::draw_menu() {
  if (!begin_menu(menu)) return;
  desk_.add_at = adding_at_;
  const Wire* wire = gestures_.chosen_wire();
  if (const auto socket = menu_port_ ? menu_port_->in(diagram_) : std::nullopt) {
    draw_port_items(*socket);
  } else if (wire != nullptr) {
    if (menu_item("Remove the wire", {icon::unlink, "Alt+click", workspace_.editable()})) remove();
  } else if (has_choice()) {
    draw_card_items();
  } else {
    offer_actions(desk_, {"Add a state", "Add a note", "Paste", "Select all", "Tidy the drawing", "Fit the scene"});
  }
  desk_.add_at.reset();
  ImGui::EndPopup();
}

void Canvas::draw_port_items(Socket socket) {
  const std::vector<const Wire*> wires = wires_at(diagram_, socket);
  const Pin& pin = diagram_.pin(socket);
  const bool constant = pin.entry != Entry::none;
  if (menu_item(wires.size() > 1 ? "Remove the wires" : "Remove the wire", {icon::unlink, "Alt+click", !wires.empty()}))
    return void(workspace_.land(unwiring_plan(diagram_, wires)));
  if (socket.output || pin.mark == Pin::Mark::flow) return;
  if (menu_item("Reset to the default", {.glyph = icon::rotate_ccw, .enabled = constant && !pin.initial}))
    return set_constant(workspace_, diagram_, socket, nullptr);
  const bool readable = constant && pin.takes_wires() && diagram_.table().find(graphs::known::get_variable) != nullptr;
  if (!menu_item("Make it a variable", {.glyph = icon::variable, .enabled = readable})) return;
  desk_.shell.preferences.reveal("Outliner");
  declare(desk_, promoting_plan(diagram_, socket));
}

void Canvas::draw_card_items() {
  const auto& ids = workspace_.selection.ids();
  const auto only = ids.size() == 1 ? diagram_.find(ids[0]) : std::nullopt;
  const Card* card = only ? &diagram_.cards()[*only] : nullptr;
  const bool state = card != nullptr && card->form == Card::Form::state;
  const Record* behind = card != nullptr && card->form == Card::Form::node
                             ? asset_behind(diagram_.model(), diagram_.node(*only))
                             : nullptr;
  if (state || behind != nullptr) {
    if (menu_item("Open " + in_quotes(state ? card->title : behind->title()),
                  {icon::square_arrow_out_up_right, "Enter"}))
      return open({Part::card, {*only}});
  }
  if (state && workspace_.editable()) {
    const std::string id = card->id().text();
    if (menu_item("Start in this state", {.glyph = icon::flag, .enabled = !card->first})) {
      return void(workspace_.land(
          plan_of({{"command", "set"}, {"id", asset_.text()}, {"values", JsonObject{{props::start_state.key, id}}}},
                  "Start in " + in_quotes(card->title))));
    }
    if (menu_item("Add a transition from any state", {icon::arrow_up_to_line})) {
      const JsonObject values{{props::to_state.key, id}, {props::on_message.key, lowered(card->record->title())}};
      return void(workspace_.run(
          plan_of({{"command", "create"}, {"kind", "transition"}, {"parent", asset_.text()}, {"values", values}},
                  "Add a transition to " + in_quotes(card->title))));
    }
  }
  if (state || behind != nullptr) ImGui::Separator();
  if (!diagram_.find(ids.front())) return offer_actions(desk_, {"Delete", "Frame the selection"});
  offer_actions(desk_, {"Cut", "Copy", "Duplicate", "Delete", "Rename", "Group", "Make a behaviour of the nodes",
                        "Comment on the selection", "Frame the selection"});
  if (ids.size() < 2 || !workspace_.editable()) return;
  offer_actions(desk_, {"Tidy the drawing"});
  if (!begin_submenu("Align", icon::align_start_vertical)) return;
  action_items(desk_, "Edit/Align");
  ImGui::EndMenu();
}

}  // namespace troupe::editor
