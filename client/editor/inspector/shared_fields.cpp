#include "client/editor/inspector/shared_fields.hpp"

#include "client/editor/art/art_kit.hpp"
#include "client/editor/physics/rows.hpp"
#include "core/commands/step.hpp"
#include "core/document/applies.hpp"
#include "core/document/prefab.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::editor {
namespace {

constexpr std::size_t records_a_frame = 250;

/// The record's own field for the property `like`, if it has one that applies to it.
const Field* counterpart(const Record& record, const Field& like) {
  const Field* field = record.kind != nullptr ? record.kind->field(like.key) : nullptr;
  const bool alike = field != nullptr && field->type == like.type && field->derived == like.derived;
  return alike && applies(*field, record) ? field : nullptr;
}

const Json& value_in(const Model& model, const Record& record, const Field& own) {
  return own.from_asset ? value_of(model, record, own.key) : record.get(own);
}

}  // namespace

void SharedFields::update(Workspace& workspace) {
  const std::tuple chosen{workspace.selection.version(), workspace.front()};
  const bool is_new = std::exchange(chosen_, chosen) != chosen;
  const bool rearranged = std::exchange(tree_revision_, workspace.tree_revision()) != workspace.tree_revision();
  const std::size_t count = records_.size();
  if (is_new || rearranged) {
    records_.clear();
    for (const RecordId& id : workspace.selection.ids()) {
      if (const Record* record = workspace.model().find(id)) records_.push_back(record);
    }
    if (records_.empty() && workspace.front() != nullptr) records_.push_back(workspace.front());
    summary_ = records_.size() > 1 ? subject(records_) : "";
  }
  if (is_new) rows_.clear();
  if (is_touched(workspace) || is_new || records_.size() != count) {
    start(workspace.model());
  } else if (finished()) {
    return;
  }
  if (records_.size() > records_a_frame && !workspace.previews().empty()) return;
  for (const std::size_t end = std::min(read_ + records_a_frame, records_.size()); read_ < end; ++read_)
    read(workspace.model(), *records_[read_]);
  if (finished()) rows_ = std::move(reading_);
}

/// Edits of other objects in a scene must not keep a large selection from ever being read to its end.
bool SharedFields::is_touched(Workspace& workspace) {
  const auto changed = watch_.take(workspace);
  return !changed || std::ranges::any_of(*changed, [&](const RecordId& id) {
    const Record* record = workspace.model().find(id);
    const Record* home = record != nullptr && is_object(*record) ? record->home() : nullptr;
    return records_.size() <= records_a_frame || home == nullptr || !home->is(Family::scene) ||
           workspace.selection.contains(id);
  });
}

void SharedFields::start(const Model& model) {
  reading_.clear();
  read_ = 0;
  if (records_.empty() || records_.front()->kind == nullptr) return;
  const Record& first = *records_.front();
  const Record* texture = model.find(first.get(props::texture));
  for (const Field& field : first.kind->fields) {
    if (field.key == props::sprite_tile.key && (texture == nullptr || !texture->is("tileset"))) continue;
    if (hides_art_row(first, field)) continue;
    if (records_.size() > 1 || !is_physics_row(first, field))
      reading_.push_back({&field, {value_in(model, first, field)}});
  }
}

void SharedFields::read(const Model& model, const Record& record) {
  for (Row& row : reading_) {
    const Field* own = counterpart(record, *row.field);
    if (own == nullptr) {
      row.field = nullptr;
      continue;
    }
    const Json& value = value_in(model, record, *own);
    row.changed = row.changed || record.values.contains(own->key);
    for (std::size_t part = 0; part < 2; ++part) {
      row.shared.mixed.at(part) |=
          own->type == ValueType::vector ? value.at(part) != row.shared.value.at(part) : value != row.shared.value;
    }
  }
  std::erase_if(reading_, [](const Row& row) { return row.field == nullptr; });
}

}  // namespace troupe::editor
