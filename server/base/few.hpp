// A list that usually stays short. Each new block of memory is a wait, once a beat's rest has emptied the caches.
#pragma once

#include <boost/container/small_vector.hpp>

namespace troupe::server {

inline constexpr std::size_t few = 8;

/// Holds that many in itself, and more on the heap.
template <class Item>
using Few = boost::container::small_vector<Item, few>;

}  // namespace troupe::server
