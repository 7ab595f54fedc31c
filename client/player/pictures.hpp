// A game's images and fonts, decoded in the background as they are first wanted.
#pragma once

#include "client/link/worker.hpp"
#include "client/player/game.hpp"
#include "core/base/image.hpp"
#include "core/game/needs.hpp"

namespace troupe::player {

class Pictures {
 public:
  /// With `patient`, whoever asks for a file waits for it instead.
  Pictures(const Game& game, bool patient) : game_(game), patient_(patient) {}

  /// Starts loading it, and says whether that is over.
  bool ready(const runtime::NeededFile& file);
  /// Each gives null while a file is loading, and for good if it cannot be used.
  ImageSource images();
  FontSource fonts();

 private:
  struct Entry {
    bool over = false;
    std::shared_ptr<const Image> image;
    std::shared_ptr<const Bytes> font;
  };
  Entry find(std::string_view hash, bool font);
  Result<Entry> load(const std::string& hash, bool font) const;

  const Game& game_;
  bool patient_;
  std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> entries_;
  client::Worker decoders_{2};
};

/// On standard error.
void warn(std::string_view text);

}  // namespace troupe::player
