#include "client/player/pictures.hpp"

#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/scene/font.hpp"

namespace troupe::player {

void warn(std::string_view text) { fmt::println(stderr, "troupe-player: {}", printable(text, 10'000)); }

bool Pictures::ready(const runtime::NeededFile& file) { return find(file.hash, file.kind == "font").over; }

ImageSource Pictures::images() {
  return [this](std::string_view hash) { return find(hash, false).image; };
}

FontSource Pictures::fonts() {
  return [this](std::string_view hash) { return find(hash, true).font; };
}

Pictures::Entry Pictures::find(std::string_view hash, bool font) {
  if (hash.empty()) return {.over = true};
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(hash); found != entries_.end()) return found->second;
    entries_.emplace(hash, Entry());
  }
  const auto work = [this, name = std::string(hash), font] {
    const Result<Entry> entry = load(name, font);
    if (!entry) warn(fmt::format("The file {} cannot be used. {}", name, entry.error().message));
    const std::scoped_lock lock(mutex_);
    return entries_[name] = entry.value_or(Entry{.over = true});
  };
  if (patient_) return work();
  decoders_.post(work);
  return {};
}

Result<Pictures::Entry> Pictures::load(const std::string& hash, bool font) const {
  Result<Bytes> bytes = game_.read(hash);
  TROUPE_TRY(bytes);
  if (font) {
    const auto shared = std::make_shared<const Bytes>(*std::move(bytes));
    TROUPE_TRY(Font::read(shared));
    return Entry{.over = true, .font = shared};
  }
  Result<Image> image = decode_image(*bytes);
  TROUPE_TRY(image);
  return Entry{.over = true, .image = std::make_shared<const Image>(*std::move(image))};
}

}  // namespace troupe::player
