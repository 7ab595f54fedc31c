#include "server/agents/image_cache.hpp"

#include "core/base/limits.hpp"
#include "core/formats/image_file.hpp"
#include "server/store/files.hpp"

namespace troupe::server {

ImageSource ImageCache::source(Sql& sql, const ProjectId& project, std::set<std::string>& warnings) {
  ++picture_;
  return [this, &sql, project, &warnings, failed = std::set<std::string>()](std::string_view hash) mutable {
    auto found = entries_.find(hash);
    if (found == entries_.end()) {
      if (hash.empty() || failed.contains(std::string(hash))) return std::shared_ptr<const Image>();
      const auto image = load(sql, project, hash);
      if (!image) {
        failed.emplace(hash);
        warnings.insert(image.error().message + " Its sprites show as placeholders.");
        return std::shared_ptr<const Image>();
      }
      found = entries_.emplace(hash, Entry{*image}).first;
    }
    found->second.picture = picture_;
    return found->second.image;
  };
}

Result<std::shared_ptr<const Image>> ImageCache::load(Sql& sql, const ProjectId& project, std::string_view hash) {
  if (pixels_ >= limits::image_pixels) {
    std::erase_if(entries_, [&](const auto& entry) {
      if (entry.second.picture == picture_) return false;
      pixels_ -= entry.second.image->pixels.size();
      return true;
    });
  }
  if (pixels_ >= limits::image_pixels) {
    return fail("An image was left out, since those in this area pass {} megapixels.",
                limits::image_pixels / 1'000'000);
  }
  const std::optional<Bytes> bytes = store::read_file(sql, project, hash);
  if (!bytes) return fail("The project does not hold the file {}.", hash);
  Result<Image> image = decode_image(*bytes);
  if (!image) return fail("The file {} cannot be drawn: {}", hash, image.error().message);
  pixels_ += image->pixels.size();
  return std::make_shared<const Image>(std::move(*image));
}

}  // namespace troupe::server
