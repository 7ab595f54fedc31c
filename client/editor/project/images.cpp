#include "client/editor/project/images.hpp"

#include "core/formats/image_file.hpp"
#include "core/scene/font.hpp"

namespace troupe::editor {

std::shared_ptr<const Image> Images::get(std::string_view hash) {
  if (hash.empty()) return nullptr;
  if (const auto found = images_.find(hash); found != images_.end()) return found->second;
  decode(images_.emplace(hash, nullptr).first->first);
  return nullptr;
}

std::shared_ptr<const Bytes> Images::font(std::string_view hash) {
  if (hash.empty()) return nullptr;
  if (const auto found = fonts_.find(hash); found != fonts_.end()) return found->second;
  check_font(fonts_.emplace(hash, nullptr).first->first);
  return nullptr;
}

bool Images::settled(const std::string& hash, bool is_font) {
  return (is_font ? font(hash) != nullptr : get(hash) != nullptr) || unusable_.contains(hash);
}

void Images::check_font(const std::string& hash) {
  auto bytes = session_.file(hash);
  if (!bytes) {
    awaited_fonts_.insert(hash);
    return;
  }
  errands_.run([bytes](const std::stop_token&) { return Font::read(bytes); },
               [this, hash, bytes](const Result<std::shared_ptr<const Font>>& read) {
                 session_.release_file(hash);
                 if (!read) {
                   unusable_.insert(hash);
                   log_.add(Level::warning, fmt::format("The font {} cannot be used: {}", hash, read.error().message));
                   return;
                 }
                 fonts_[hash] = bytes;
                 ++version_;
                 ++font_version_;
               });
}

void Images::arrived(const std::string& hash) {
  if (awaited_fonts_.erase(hash) > 0) check_font(hash);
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
                   unusable_.insert(hash);
                   log_.add(Level::warning,
                            fmt::format("The file {} cannot be shown: {}", hash, image.error().message));
                   return;
                 }
                 images_[hash] = std::make_shared<const Image>(std::move(*image));
                 ++version_;
               });
}

}  // namespace troupe::editor
