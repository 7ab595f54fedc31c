#include "client/editor/project/clipboard.hpp"

#include "client/editor/graphs/diagram.hpp"
#include "client/editor/graphs/graph_clipping.hpp"
#include "core/base/text.hpp"
#include "core/commands/arranging/lining_up.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/named_files.hpp"

namespace troupe::editor {
namespace {

/// A longer text is read on another thread.
constexpr std::size_t quick_bytes = std::size_t{256} * 1024;
constexpr std::chrono::seconds longest_wait_for_files(15);

std::set<std::string> files_of(const JsonObject& records) {
  std::set<std::string> hashes;
  for (const auto& [id, stored] : records) {
    if (const Json* file = member(stored, props::file.key)) collect_hashes(*file, hashes);
  }
  return hashes;
}

/// That of the selected object, unless what went there could not be seen or moved.
const Record* parent_for_pasting(Workspace& workspace) {
  const Item* chosen = workspace.selection.empty() ? nullptr : workspace.stage().find(workspace.selection.ids().back());
  const Item* parent = chosen != nullptr ? chosen->parent : nullptr;
  return parent != nullptr && parent->visible && !parent->locked ? parent->record : workspace.scene();
}

Clipping clipping_of(Workspace& workspace, std::span<const Record* const> records) {
  std::vector<const Record*> drawn;
  for (const Record* record : records) {
    if (is_drawn(*record) && record->home() != nullptr && (drawn.empty() || record->parent == drawn.front()->parent))
      drawn.push_back(record);
  }
  if (!drawn.empty()) return graph_clipping(workspace.model(), drawn);
  Clipping clipping{copied_records(workspace.model(), records)};
  for (const Record* record : records) {
    const Item* item = workspace.stage().find(record->id);
    if (item == nullptr || item->parent == nullptr) continue;
    const Box box = drawn_bounds(workspace.stage(), *item);
    clipping.bounds.add({box.min - item->shift, box.max - item->shift});
  }
  return clipping;
}

Result<Json> pasting_plan(Workspace& workspace, const Clipping& clipping, const Clipboard::Placer& placer) {
  if (holds_drawing(clipping)) {
    const Record* holder = workspace.inside ? workspace.model().find_live(workspace.inside) : workspace.front();
    if (holder == nullptr ||
        !(holder->is("graph") || holder->is("state") || holder->is("machine") || is_effect(*holder))) {
      return fail("Open a graph or a state machine to paste this into.");
    }
    return graph_pasting_plan(workspace.model(), clipping, *holder,
                              clipping.bounds.empty() ? Vec2{} : placer(clipping.bounds));
  }
  JsonObject step{{"command", "paste"}, {"records", clipping.records}};
  const auto loose_shape = [](const auto& entry) {
    return text_at(entry.value(), "kind") == "vectorshape" && !Place::read(member(entry.value(), "place")).parent;
  };
  if (std::ranges::any_of(clipping.records, loose_shape)) {
    if (workspace.front() == nullptr || !workspace.front()->is("vectorart"))
      return fail("Open vector art to paste these shapes into.");
    step["parent"] = workspace.front()->id.text();
  } else if (const Record* parent = parent_for_pasting(workspace)) {
    step["parent"] = parent->id.text();
  } else if (!clipping.bounds.empty()) {
    return fail("Open a scene or a prefab to paste these objects into.");
  }
  if (!clipping.bounds.empty()) step["offset"] = to_json(placer(clipping.bounds));
  return plan_of(std::move(step));
}

}  // namespace

bool Clipboard::copy(std::span<const Record* const> records) {
  Clipping clipping = clipping_of(workspace_, records);
  Result<std::string> text = clipping.text();
  if (!text) {
    workspace_.log.add(Level::error, text.error().message);
    return false;
  }
  packing_.cancel();
  system_.write(*text);
  awaited_ = files_of(clipping.records);
  copied_.reset();
  if (awaited_.empty()) return true;
  copied_ = std::move(clipping);
  bare_text_ = std::move(*text);
  patience_ends_ = std::chrono::steady_clock::now() + longest_wait_for_files;
  update();
  return true;
}

bool Clipboard::update() {
  if (!copied_) return false;
  std::erase_if(awaited_, [&](const std::string& hash) {
    const auto bytes = workspace_.session.file(hash);
    if (bytes == nullptr) return false;
    if (bytes->size() <= most_clipping_bytes) copied_->files.emplace(hash, *bytes);
    workspace_.session.release_file(hash);
    return true;
  });
  if (!awaited_.empty() && std::chrono::steady_clock::now() < patience_ends_) return true;
  pack();
  return false;
}

void Clipboard::pack() {
  packing_.run([clipping = *std::exchange(copied_, std::nullopt)](const std::stop_token&) { return clipping.text(); },
               [this](const Result<std::string>& text) {
                 // Something else may have been copied meanwhile.
                 if (text && system_.read() == std::exchange(bare_text_, {})) system_.write(*text);
               });
}

void Clipboard::paste(Placer placer) {
  std::string text = system_.read();
  if (text.size() <= quick_bytes) return land(Clipping::parse(text), placer);
  const RecordId tab = workspace_.front() != nullptr ? workspace_.front()->id : RecordId();
  unpacking_.run([text = std::move(text)](const std::stop_token&) { return Clipping::parse(text); },
                 [this, tab, placer = std::move(placer)](Result<Clipping> clipping) {
                   if (tab) workspace_.open(tab);
                   land(std::move(clipping), placer);
                 });
}

void Clipboard::land(Result<Clipping> clipping, const Placer& placer) {
  if (!clipping) return workspace_.log.add(Level::warning, clipping.error().message);
  const Result<Json> plan = pasting_plan(workspace_, *clipping, placer);
  if (!plan) return workspace_.log.add(Level::warning, plan.error().message);
  if (const Result<> added = add_files(*clipping, *plan); !added) {
    return workspace_.log.add(Level::error, added.error().message);
  }
  if (workspace_.run(*plan) && holds_drawing(*clipping)) keep_drawn(workspace_.selection, workspace_.model());
}

Result<> Clipboard::add_files(Clipping& clipping, const Json& plan) {
  TROUPE_TRY(workspace_.may_edit());
  std::set<std::string> lacking = files_of(clipping.records);
  for (const Record* asset : workspace_.model().listed(Family::asset))
    lacking.erase(std::string(asset->get(props::file)));
  // A plan that fails must leave no files behind. Running it says why.
  if (lacking.empty() || !try_plan(workspace_.session.document(), plan)) return {};
  for (auto& [hash, bytes] : clipping.files) {
    if (lacking.erase(hash) > 0) TROUPE_TRY(workspace_.session.add_file(client::HashedFile(hash, std::move(bytes))));
  }
  if (lacking.empty()) return {};
  workspace_.log.add(
      Level::warning,
      fmt::format("{} did not come along: the clipboard takes {} MiB, and only files that its editor had. Import or "
                  "replace what is missing.",
                  counted(lacking.size(), "file"), most_clipping_bytes / limits::mebibyte));
  return {};
}

}  // namespace troupe::editor
