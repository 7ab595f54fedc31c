// The pixel art of the cottage's furniture, in the letters of `paint_art`.
#pragma once

#include <string_view>

namespace troupe::furniture_art {

inline constexpr std::string_view bookshelf = R"(
.##############################.
#aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa#
#aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbddddddddddddddddddddddddddbb#
#bbddddRRdddddddddBBddddduuudbb#
#bbRRRdeedddddddddeeBBdddeeedbb#
#bbeeedRRRRBBBddddBBeedrruuudbb#
#bbRRRdRReeeeeddddBBBBdeeuuudbb#
#bbRRRdRRRRBBBddddBBBBdrruuudbb#
#bbRRRdRRRRBBBddddBBBBdrruuudbb#
#bbRRRdRRRRBBBddddBBBBdrruuudbb#
#baaaaaaaaaaaaaaaaaaaaaaaaaaaab#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbddddddddddddddddddddddddddbb#
#bbddddddddddddddddddddddddddbb#
#bbdddd333uuuddddddddddddBBddbb#
#bbrrrdeeeeeeuurrrdrrddddeeddbb#
#bbeeed333uuueeeeedeeddddBBddbb#
#bbrrrd333uuuuurrrdrrddddBBddbb#
#bbrrrd333uuuuurrrdrrddddBBddbb#
#bbrrrd333uuuuurrrdrrddddBBddbb#
#baaaaaaaaaaaaaaaaaaaaaaaaaaaab#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbddddddddddddddddddddddddddbb#
#bbRRRddddddddddddBBBddddddddbb#
#bbeeeBBeedRRdddddeeeddddddddbb#
#bbRRReeYYdeedddrrBBBddddddddbb#
#bbRRRBBeedRRdddeeBBBddddddddbb#
#bbRRRBBeedRRdddrrBBBddddddddbb#
#bbRRRBBeedRRdddrrBBBddddddddbb#
#bbRRRBBeedRRdddrrBBBddddddddbb#
#baaaaaaaaaaaaaaaaaaaaaaaaaaaab#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#cccccccccccccccccccccccccccccc#
#cccccccccccccccccccccccccccccc#
.##############################.
)";

inline constexpr std::string_view bed = R"(
.....######################.....
...##aaaaaaaaaaaaaaaaaaaaaa##...
.##bbaaaaaaaaaaaaaaaaaaaaaabb##.
#ccbbbbbbbbbbbbbbbbbbbbbbbbbbcc#
#ccbbbbbbbbbbbbbbbbbbbbbbbbbbcc#
#ccbbbbbbbbbbbbbbbbbbbbbbbbbbcc#
#ccbbbbbbbbbbbbbbbbbbbbbbbbbbcc#
#ccbbbbbbbbbbbbbbbbbbbbbbbbbbcc#
#ccbbbbbbbbbbbbbbbbbbbbbbbbbbcc#
#ccbbbbbbbbbbbbbbbbbbbbbbbbbbcc#
#cvvvvvwwwwwwwwwwwwwwwwwwvvvvvc#
#cvvvvvwwwwwwwwwwwwwwwwwwvvvvvc#
#cvvvvvwwwwwwwwwwwwwwwwwwvvvvvc#
#cvvvvvwwwwwwwwwwwwwwwwwwvvvvvc#
#cvvvvvwwwwwwwwwwwwwwwwwwvvvvvc#
#cvvvvvwwwwwwwwwwwwwwwwwwvvvvvc#
#cvvvvvwwwwwwwwwwwwwwwwwwvvvvvc#
#cvvvvvggggggggggggggggggvvvvvc#
#cvvvvvvvvvvvvvvvvvvvvvvvvvvvvc#
#cvvvvvvvvvvvvvvvvvvvvvvvvvvvvc#
#cwwwwwwwwwwwwwwwwwwwwwwwwwwwwc#
#cwwwwwwwwwwwwwwwwwwwwwwwwwwwwc#
#cwwwwwwwwwwwwwwwwwwwwwwwwwwwwc#
#cwwwwwwwwwwwwwwwwwwwwwwwwwwwwc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cllllBBBBllllBBBBllllBBBBlllNc#
#cBBBBllllBBBBllllBBBBllllBBBNc#
#cNNNNNNNNNNNNNNNNNNNNNNNNNNNNc#
#aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#ccc########################ccc#
#ccc#......................#ccc#
.###........................###.
)";

inline constexpr std::string_view table = R"(
.............################.............
..........###bbbbbbbbbbbbbbbb###..........
........##bbbbbbbbbbbbbbbbbbbbbb##........
......##bbbbbbbbeeeeeeeeeebbbbbbbb##......
.....#bbbbbbeeeeeeeeeeeeeeeeeebbbbbb#.....
...##bbbbbeeeNeeeeeeeeeeeewcwweebbbbb##...
..#bbbbbeeeeBBBeeeBeeeeeeewwweeeeebbbbb#..
..#bbbbeeeBBlBBBeBeeeeeeeegggeeeeeebbbb#..
.#bbbbeeeBelBBBBBBeeeeeeeeeeeeeeeeeebbbb#.
#bbbbbeeeBeBBBBBBeeeeeeeeeeeeeeeeeeebbbbb#
#bbbbeeeeeBNBBBBNeeeeeeewwwwwweeeeeeebbbb#
#bbbbeeeeeeeNNNNeeeeeewwYYYYYYwweeeeebbbb#
#bbbbeeeeeeeeeeeeeeeewwYrYrYrYYwweeeebbbb#
#bbbbeeeeeeeeeeeeeeeewYYYrYrYrYYweeeebbbb#
#bbbbbeeeeeeeeeeeeeeewwYYYYYYYYwweeebbbbb#
#cbbbbeeeeeeeewcwweeewwwYYYYYYwwweeebbbbc#
#ccbbbbeeeeeeewwweeeeewwwwwwwwwweeebbbbcc#
#ccbbbbbeeeeeegggeeeeeeewwwwwweeeebbbbbcc#
.#cccbbbbbeeeeeeeeeeeeeeeeeeeeeebbbbbccc#.
..#cccbbbbbbeeeeeeeeeeeeeeeeeebbbbbbccc#..
..#cccccbbbbbbbbeeeeeeeeeebbbbbbbbccccc#..
...##cccccbbbbbbbbbbbbbbbbbbbbbbccccc##...
.....#cccccccbbbbbbbbbbbbbbbbccccccc#.....
......##cccccccccccccccccccccccccc##......
.......#cccccccccccccccccccccccccc#.......
.......#ccc##cccccccccccccccc##ccc#.......
.......#ccc#.################.#ccc#.......
.......#ccc#..................#ccc#.......
.......#ccc#..................#ccc#.......
.......#ccc#..................#ccc#.......
.......#ccc#..................#ccc#.......
........###....................###........
)";

inline constexpr std::string_view stool = R"(
...######...
..#rrrrrr#..
.#rrpprrrr#.
#rrprrrrrrr#
#rrrrrrrrrR#
#RrrrrrrrRR#
.#RRRRRRRR#.
.#cbbbbbbc#.
.#c######c#.
.#c#....#c#.
..#......#..
)";

inline constexpr std::string_view plant = R"(
.......#...#........
......#1###2#.......
......#121123#......
.....##111123##.....
....#2211123234#....
....#2221123334###..
..#.#3222322322#24#.
.#1#22223333411123#.
.#1111224333211233##
.#111122112331123334
#221123111222232234#
332222211122234334#.
##23321122223443444#
.#33442222234444###.
.#44#4332234344#....
..##.#443344444#....
.....#434444###.....
....#oooooooooo#....
....#OOOOOOOOOO#....
.....#oooooooO#.....
.....#oeoeoeoO#.....
.....#oooooooO#.....
.....#oooooooO#.....
......#oooooO#......
......#OOOOOO#......
.......######.......
)";

}  // namespace troupe::furniture_art
