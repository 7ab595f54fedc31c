// A project's buses: the standard ones and its own, each feeding another and in the end "master".
#pragma once

#include "core/document/model.hpp"

namespace troupe {

inline constexpr std::size_t most_buses = 64;

struct Bus {
  std::string name;
  /// None for a standard bus that the project leaves as it is.
  RecordId record;
  double volume = 1;
  bool muted = false;
  /// Its place in the list; that of "master" is 0.
  std::size_t into = 0;
  /// It feeds itself, through others, and so goes into "master".
  bool circular = false;
};

/// The standard ones first. Of two with one name, the first counts.
std::vector<Bus> buses_of(const Model& model);

/// Its place in `buses`, whatever the letter case.
std::optional<std::size_t> find_bus(std::span<const Bus> buses, std::string_view name);

}  // namespace troupe
