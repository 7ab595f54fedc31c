// The ids of imported records, which a second import of the same file finds again.
#include "core/base/text.hpp"
#include "core/formats/import_state.hpp"
#include "core/formats/text_file.hpp"

namespace troupe {

std::string ImportBuilder::State::key_of(const Source& source) {
  const std::string& origin = origins.of(source.file).text;
  return source.part.empty() ? origin : fmt::format("{} {}", origin, as_utf8(source.part));
}

RecordId ImportBuilder::State::id_of(const std::string& key, const RecordId& known) {
  const auto [entry, added] = ids.try_emplace(key, known ? known : RecordId::random());
  if (added) keys.emplace(entry->second, key);
  return entry->second;
}

RecordId ImportBuilder::State::free_id(ImportBuilder& builder, const RecordId& home, const std::string& key) {
  const int count = ++occurrences[home_tag(home) + key];
  return builder.id_for(home, count == 1 ? key : fmt::format("{} #{}", key, count));
}

RecordId ImportBuilder::id_for(const Source& source) {
  const std::string key = state_->key_of(source);
  const auto known = state_->earlier->tops.find(key);
  return state_->id_of(key, known != state_->earlier->tops.end() ? known->second.id : RecordId());
}

RecordId ImportBuilder::id_for(const RecordId& home, std::string_view key) {
  const EarlierImports& earlier = *state_->earlier;
  const std::string tag = home_tag(home);
  const std::string whole = tag + as_utf8(key);
  if (const auto known = earlier.inner.find(whole); known != earlier.inner.end())
    return state_->id_of(whole, known->second);
  const auto added = earlier.added.find(tag + whole.substr(whole.rfind(' ') + 1));
  return state_->id_of(whole, added != earlier.added.end() ? added->second : RecordId());
}

bool ImportBuilder::has(const RecordId& id) const { return state_->holders.contains(id); }

bool ImportBuilder::was_unpacked(const RecordId& scene, double number) const {
  return state_->earlier->unpacked.contains(fmt::format("{}{}", home_tag(scene), number));
}

bool ImportBuilder::was_added(const RecordId& scene, double number) const {
  return state_->earlier->added.contains(fmt::format("{}{}", home_tag(scene), number));
}

bool ImportBuilder::imported_before(const Source& source) const {
  return state_->earlier->tops.contains(state_->key_of(source));
}

}  // namespace troupe
