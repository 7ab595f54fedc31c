// What stops a runaway behaviour. Each counts work or things and never time, so a run ends the same way everywhere.
#pragma once

#include <cstddef>

namespace troupe::runtime::most {

/// Nodes run in one step. One that does much, such as a spawn or a sort, counts as several.
inline constexpr std::size_t work = 4'000'000;
/// Loops and sequences that are open at once, and pure nodes that wait for each other's results.
inline constexpr std::size_t open_nodes = 1000;
/// Messages and changes of state that have each set off the next, within one step.
inline constexpr std::size_t message_chain = 10'000;
inline constexpr std::size_t queued_messages = 100'000;
inline constexpr std::size_t waits_of_a_behaviour = 10'000;
/// Values and bytes of text that all behaviours hold together.
inline constexpr std::size_t weight = 5'000'000;
/// Nodes of all running graphs, counting a nested graph's each time that it is used.
inline constexpr std::size_t nodes = 100'000;
inline constexpr std::size_t nesting = 32;

}  // namespace troupe::runtime::most
