#include "core/scene/artwork.hpp"

#include "core/base/limits.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/values.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe {
namespace {

/// Past the first, the pictures that nobody holds are dropped.
constexpr std::size_t usual_pixels = limits::image_pixels;
constexpr std::size_t most_pixels = 3 * limits::image_pixels / 2;
/// Further textures of one drawing are left out.
constexpr std::size_t most_fills = 32;

}  // namespace

const std::shared_ptr<const Image>& Artwork::image(const ImageSource& images) const {
  if (drawing_ == nullptr) return image_;
  std::vector<const Image*> now;
  for (const Picture& picture : fills_ | std::views::values) now.push_back(image_of(picture, images).get());
  if (image_ != nullptr && now == drawn_with_) return image_;
  drawn_with_ = std::move(now);
  const PixelArea whole{0, 0, static_cast<int>(drawing_->size.x), static_cast<int>(drawing_->size.y)};
  return image_ = std::make_shared<const Image>(magnified(whole, 1, images));
}

double Artwork::effort_due() const {
  if (drawing_ == nullptr || image_ != nullptr) return 0;
  double effort = art::effort_of(*drawing_);
  for (const Picture& picture : fills_ | std::views::values)
    effort += picture.art != nullptr ? picture.art->effort_due() : 0;
  return effort;
}

Image Artwork::magnified(const PixelArea& area, double scale, const ImageSource& images) const {
  return art::draw(*drawing_, area, scale, [&](const RecordId& id) { return fill(id, images); });
}

std::shared_ptr<const Image> Artwork::fill(const RecordId& texture, const ImageSource& images) const {
  const auto found = fills_.find(texture);
  auto whole = found != fills_.end() ? image_of(found->second, images) : nullptr;
  if (whole == nullptr || whole->pixels.empty()) return nullptr;
  if (!found->second.area) return whole;
  const PixelArea area = whole->within(*found->second.area);
  if (area.width == 0 || area.height == 0) return nullptr;
  return std::make_shared<const Image>(whole->cropped(area.x, area.y, area.width, area.height));
}

ArtShelf::Entry* ArtShelf::entry_for(const RecordId& id, Vec2 size) {
  const auto wanted = static_cast<std::size_t>(size.x * size.y);
  const auto found = entries_.find(id);
  if (found != entries_.end() && found->second.pixels == wanted) return &found->second;
  if (pixels_ + wanted > usual_pixels) {
    std::erase_if(entries_, [&](const auto& entry) {
      const bool unused = entry.second.artwork.use_count() <= 1;
      if (unused) pixels_ -= entry.second.pixels;
      return unused;
    });
  }
  if (pixels_ + wanted > most_pixels) return nullptr;
  Entry& entry = entries_[id];
  pixels_ += wanted - std::exchange(entry.pixels, wanted);
  return &entry;
}

std::shared_ptr<const Artwork> ArtShelf::pixels(const art::PixelArt& art, const RecordId& frame, const KeysOver& over) {
  Entry* entry = entry_for(frame, art.size());
  if (entry == nullptr) return nullptr;
  auto image = entry->compositor.update(art, frame, over);
  if (entry->artwork == nullptr || entry->artwork->image_ != image)
    entry->artwork = std::make_shared<const Artwork>(std::move(image));
  return entry->artwork;
}

std::shared_ptr<const Artwork> ArtShelf::vectors(const Record& art, const KeysOver& over,
                                                 const std::function<Picture(const RecordId&)>& fill) {
  const Vec2 size = Values(art, over).get(props::page_size);
  const std::uint64_t stamp = stamp_of(art, over);
  const Entry* before = entry_for(art.id, size);
  if (before == nullptr) return nullptr;
  auto artwork = before->stamp == stamp ? before->artwork : nullptr;
  auto drawing = artwork != nullptr ? artwork->drawing_ : nullptr;
  if (drawing == nullptr) {
    std::int64_t budget = art::project_combining_budget;
    for (const auto& [id, entry] : entries_) {
      if (id != art.id && entry.artwork != nullptr && entry.artwork->drawing_ != nullptr)
        budget -= entry.artwork->drawing_->combining;
    }
    drawing = std::make_shared<const art::Drawing>(art::read_drawing(art, over, budget));
  }
  Artwork::Fills fills;
  for (const art::Piece& piece : drawing->pieces) {
    for (const art::Coat* coat : {&piece.fill, &piece.stroke}) {
      if (coat->type == art::Coat::Type::texture && fills.size() < most_fills && !fills.contains(coat->texture))
        fills[coat->texture] = fill(coat->texture);
    }
  }
  if (artwork == nullptr || artwork->drawing_ != drawing || artwork->fills_ != fills)
    artwork = std::make_shared<const Artwork>(std::move(drawing), std::move(fills));
  // Reading the fills may have moved things on the shelf.
  if (Entry* entry = entry_for(art.id, size)) *entry = {artwork, entry->pixels, {}, stamp};
  return artwork;
}

}  // namespace troupe
