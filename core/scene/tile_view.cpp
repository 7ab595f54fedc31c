#include "core/scene/tile_view.hpp"

#include "core/scene/artwork.hpp"
#include "core/scene/tile_content.hpp"

namespace troupe {

TileView::TileView(std::unique_ptr<TileContent> content) : content_(std::move(content)) {}
TileView::~TileView() = default;

const Layout& TileView::layout() const { return content_->layout(); }
Box TileView::bounds() const { return content_->bounds(); }
std::uint64_t TileView::revision() const { return content_->revision(); }
bool TileView::touches(const Box& area) const { return content_->touches(area); }

struct TileViews::State {
  Tilesets tilesets;
  ArtShelf art;
  /// The instances of a prefab share its grid, and so its view.
  std::unordered_multimap<const Grid*, std::weak_ptr<TileView>> views;
  std::size_t views_when_swept = 0;
  std::shared_ptr<const Grid> no_cells = std::make_shared<const Grid>();

  std::shared_ptr<TileView> find_or_make(const std::shared_ptr<const Grid>& grid, const Layout& layout) {
    for (auto [entry, end] = views.equal_range(grid.get()); entry != end; ++entry) {
      if (auto view = entry->second.lock(); view != nullptr && view->layout() == layout) return view;
    }
    if (views.size() > 2 * views_when_swept) {
      std::erase_if(views, [](const auto& entry) { return entry.second.expired(); });
      views_when_swept = views.size();
    }
    auto view = std::make_shared<TileView>(std::make_unique<TileContent>(grid, layout));
    views.emplace(grid.get(), view);
    return view;
  }
};

TileViews::TileViews() : state_(std::make_unique<State>()) {}
TileViews::TileViews(TileViews&&) noexcept = default;
TileViews& TileViews::operator=(TileViews&&) noexcept = default;
TileViews::~TileViews() = default;

std::shared_ptr<const TileView> TileViews::view(const Model& model, const Record& layer, const JsonObject* preview,
                                                const JsonObject* tilemap_preview) {
  state_->tilesets.refresh(model);
  auto found =
      state_->find_or_make(layer.grid != nullptr ? layer.grid : state_->no_cells, Layout::of(layer, tilemap_preview));
  found->content_->update(model, state_->tilesets, state_->art,
                          preview != nullptr ? preview->if_contains(cells_key) : nullptr);
  return found;
}

}  // namespace troupe
