#include "core/scene/item.hpp"

namespace troupe {

Box SpriteLook::box_of(const Picture& picture, const Box& local) const {
  if (!texture->uneven) return local;
  const Vec2 first = local.size();
  const Vec2 size{own_width ? first.x : picture.size.x, own_height ? first.y : picture.size.y};
  Vec2 corner = size * (own_pivot ? Vec2{local.min.x / first.x, local.min.y / first.y} : -picture.pivot);
  // Mirrored about the first picture's middle, so that the pictures keep their places among each other.
  if (flip_x) corner.x = local.min.x + local.max.x - corner.x - size.x;
  if (flip_y) corner.y = local.min.y + local.max.y - corner.y - size.y;
  return {corner, corner + size};
}

}  // namespace troupe
