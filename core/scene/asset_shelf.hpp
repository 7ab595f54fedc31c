// The textures and fonts that one Stage uses, each read once and again when its records change. Private to the Stage.
#pragma once

#include "core/scene/artwork.hpp"
#include "core/scene/effects.hpp"
#include "core/scene/item.hpp"
#include "core/scene/typesetter.hpp"

namespace troupe {

/// What one update of a Stage reads from.
struct Reading {
  const Model& model;
  /// The previews.
  const KeysOver& over;
  const FontSource& fonts;
};

/// A font asset as texts see it. The default one is the built-in font.
struct Typeface {
  std::shared_ptr<const Font> font;
  /// For a bitmap font.
  Picture sheet;
};

/// What it returns stays where it is until `forget`.
class AssetShelf {
 public:
  const Texture& texture(const RecordId& id, TileId tile, const Reading& reading);
  const Typeface& typeface(const RecordId& id, const Reading& reading);
  EffectShelf& effects() { return effects_; }

  struct Changes {
    std::unordered_set<const Texture*> textures;
    bool typefaces = false;
    /// Any shader or particles may have.
    bool effects = false;
  };
  /// Reads again what depends on the `changed` records, and asks again for the font files that it lacks.
  Changes follow(std::span<const RecordId> changed, bool tree_changed, const Reading& reading);

  std::size_t size() const { return texture_count_ + typefaces_.size(); }
  /// Keeps the font files.
  void forget();

 private:
  struct UsedTexture : Texture {
    RecordId id;
    TileId tile;
  };
  struct Readers {
    std::unordered_set<UsedTexture*> textures;
    bool typefaces = false;
  };
  bool read_texture(UsedTexture& texture, const Reading& reading);
  bool read_typeface(const RecordId& id, Typeface& typeface, const Reading& reading);
  std::shared_ptr<const Font> font_file(std::string_view hash, const FontSource& fonts);
  bool open_font(const std::string& hash, const FontSource& fonts);

  ArtShelf art_;
  EffectShelf effects_{art_};
  std::unordered_map<RecordId, std::map<TileId, UsedTexture>> textures_;
  std::size_t texture_count_ = 0;
  std::unordered_map<RecordId, Typeface> typefaces_;
  /// For each record, what was made from it or from a record under it.
  std::unordered_map<RecordId, Readers> readers_;
  /// By hash. Null for a file that is damaged or awaited.
  std::map<std::string, std::shared_ptr<const Font>, std::less<>> font_files_;
  std::set<std::string> awaited_;
};

}  // namespace troupe
