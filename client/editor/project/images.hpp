// The project's images and fonts, fetched and decoded in the background as they are first wanted.
#pragma once

#include <map>

#include "client/editor/project/log.hpp"
#include "client/editor/shell/tasks.hpp"
#include "client/link/session.hpp"
#include "core/base/image.hpp"

namespace troupe::editor {

class Images {
 public:
  Images(client::Session& session, Tasks& tasks, Log& log) : session_(session), log_(log), errands_(tasks) {}

  /// Null until it is ready, and for good if the file is not an image.
  std::shared_ptr<const Image> get(std::string_view hash);
  ImageSource source() {
    return [this](std::string_view hash) { return get(hash); };
  }
  /// Null until it is ready, and for good if the file is not a sound font.
  std::shared_ptr<const Bytes> font(std::string_view hash);
  FontSource fonts() {
    return [this](std::string_view hash) { return font(hash); };
  }
  /// Starts loading an image or a font, and says whether that is over, in success or not.
  bool settled(const std::string& hash, bool is_font);
  /// The session now has this file's bytes.
  void arrived(const std::string& hash);

  /// Changes whenever an image or a font becomes ready.
  std::uint64_t version() const { return version_; }
  /// Changes whenever a font does, so that a Stage is due for an update.
  std::uint64_t font_version() const { return font_version_; }
  /// Whether any that was wanted is still on its way.
  bool loading() const { return errands_.busy() || !awaited_.empty() || !awaited_fonts_.empty(); }

 private:
  void decode(const std::string& hash);
  void check_font(const std::string& hash);

  client::Session& session_;
  Log& log_;
  std::map<std::string, std::shared_ptr<const Image>, std::less<>> images_;
  std::set<std::string> awaited_;
  std::map<std::string, std::shared_ptr<const Bytes>, std::less<>> fonts_;
  std::set<std::string> awaited_fonts_;
  std::set<std::string> unusable_;
  std::uint64_t version_ = 0;
  std::uint64_t font_version_ = 0;
  Errands errands_;
};

}  // namespace troupe::editor
