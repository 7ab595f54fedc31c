#include "core/document/patches.hpp"

#include "core/schema/kind.hpp"

namespace troupe::patches {
namespace {

/// Rewriting a larger patch would send everyone more than it saves.
constexpr std::size_t small_bytes = 16'000;
constexpr std::size_t fewest_to_fold = 64;

yrs::Output list_of(const Branch* record, YTransaction* transaction) {
  return yrs::Output(ymap_get(record, transaction, cells_key.begin()));
}

bool is_shared(const yrs::Output& list) { return list && list->tag == Y_ARRAY; }

/// Another program may have written `{"$bytes": base64}` in place of binary data.
Bytes bytes_of(const YOutput& item) {
  if (item.tag == Y_JSON_BUF) return {item.value.buf, item.len};
  if (item.tag != Y_JSON_MAP) return {};
  return from_base64(text_at(yrs::to_json(item, nullptr, 1), "$bytes")).value_or("");
}

void for_each_patch(const yrs::Output& list, YTransaction* transaction, const std::function<void(ByteView)>& visit) {
  if (is_shared(list)) {
    const std::unique_ptr<YArrayIter, yrs::Release<yarray_iter_destroy>> all(
        yarray_iter(list->value.y_type, transaction));
    while (const yrs::Output item{yarray_iter_next(all.get())}) visit(bytes_of(*item));
  } else if (list && list->tag == Y_JSON_ARR) {
    for (const YOutput& item : std::span(list->value.array, list->len)) visit(bytes_of(item));
  }
}

void push(const yrs::Output& list, YTransaction* transaction, ByteView patch) {
  YInput input = yinput_binary(patch.begin(), static_cast<std::uint32_t>(patch.size()));
  yarray_insert_range(list->value.y_type, transaction, yarray_len(list->value.y_type), &input, 1);
}

}  // namespace

bool has_grid(const Branch* record, YTransaction* transaction) {
  const yrs::Output name(ymap_get(record, transaction, "kind"));
  if (!name || (name->tag != Y_JSON_STR && name->tag != Y_TEXT)) return false;
  const Kind* kind = find_kind(yrs::to_json(*name, transaction, 0).get_string());
  return kind != nullptr && kind->has_grid;
}

Grid read(const Branch* record, YTransaction* transaction) {
  Grid grid;
  for_each_patch(list_of(record, transaction), transaction, [&](ByteView bytes) {
    auto patch = Grid::decode(bytes);
    if (patch && grid.written() == 0 && grid.highest_count() == 0) {
      grid = std::move(*patch);
    } else if (patch) {
      grid.merge(*patch);
    }
  });
  return grid;
}

std::optional<std::vector<Bytes>> added_by(const YArrayEvent& event) {
  std::uint32_t count = 0;
  YEventChange* delta = yarray_event_delta(&event, &count);
  std::vector<Bytes> added;
  bool removed = false;
  for (const YEventChange& change : std::span(delta, count)) {
    removed = removed || change.tag == Y_EVENT_CHANGE_DELETE;
    if (change.tag != Y_EVENT_CHANGE_ADD) continue;
    for (const YOutput& item : std::span(change.values, change.len)) added.push_back(bytes_of(item));
  }
  yevent_delta_destroy(delta, count);
  return removed ? std::nullopt : std::optional(std::move(added));
}

void append(const Branch* record, YTransaction* transaction, ByteView patch) {
  yrs::Output list = list_of(record, transaction);
  if (!is_shared(list)) {
    std::vector<Bytes> kept;
    for_each_patch(list, transaction, [&](ByteView bytes) { kept.emplace_back(bytes); });
    const YInput empty = yinput_yarray(nullptr, 0);
    ymap_insert(record, transaction, cells_key.begin(), &empty);
    list = list_of(record, transaction);
    for (const Bytes& bytes : kept) push(list, transaction, bytes);
  }
  if (!patch.empty()) push(list, transaction, patch);
}

bool worth_folding(const Branch* record, YTransaction* transaction) {
  const yrs::Output list = list_of(record, transaction);
  if (!is_shared(list) || yarray_len(list->value.y_type) < fewest_to_fold) return false;
  std::size_t small = 0;
  for_each_patch(list, transaction,
                 [&](ByteView bytes) { small += bytes.size() <= small_bytes && Grid::decode(bytes) ? 1 : 0; });
  return small >= fewest_to_fold;
}

void fold(const Branch* record, YTransaction* transaction) {
  const yrs::Output list = list_of(record, transaction);
  if (!is_shared(list)) return;
  Grid folded;
  // Runs of neighbouring patches, as their first index and their length.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> runs;
  std::uint32_t index = 0;
  for_each_patch(list, transaction, [&](ByteView bytes) {
    const auto patch = bytes.size() <= small_bytes ? Grid::decode(bytes) : std::nullopt;
    if (patch && folded.chunks().size() + patch->chunks().size() <= Grid::most_chunks) {
      folded.merge(*patch);
      if (runs.empty() || runs.back().first + runs.back().second != index) runs.emplace_back(index, 0);
      ++runs.back().second;
    }
    ++index;
  });
  if (runs.empty()) return;
  for (const auto& [first, length] : runs | std::views::reverse)
    yarray_remove_range(list->value.y_type, transaction, first, length);
  push(list, transaction, folded.encode());
}

}  // namespace troupe::patches
