#include "client/editor/project/images.hpp"

#include "core/formats/image_file.hpp"

namespace troupe::editor {

std::shared_ptr<const Image> Images::get(std::string_view hash) {
  if (hash.empty()) return nullptr;
  if (const auto found = images_.find(hash); found != images_.end()) return found->second;
  decode(images_.emplace(hash, nullptr).first->first);
  return nullptr;
}

void Images::arrived(const std::string& hash) {
  if (awaited_.erase(hash) > 0) decode(hash);
}

void Images::decode(const std::string& hash) {
  auto bytes = session_.file(hash);
  if (!bytes) {
    awaited_.insert(hash);
    return;
  }
  errands_.run([bytes = std::move(bytes)](const std::stop_token&) { return decode_image(*bytes); },
               [this, hash](Result<Image> image) {
                 session_.release_file(hash);
                 if (!image) {
                   log_.add(Level::warning,
                            fmt::format("The file {} cannot be shown: {}", hash, image.error().message));
                   return;
                 }
                 images_[hash] = std::make_shared<const Image>(std::move(*image));
                 ++version_;
               });
}

}  // namespace troupe::editor
