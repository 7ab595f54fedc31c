// The pixel art of the cottage and those who live in it, in the letters of `paint_art`.
#pragma once

#include <string_view>

namespace troupe::cottage_art {

inline constexpr std::string_view floor = R"(
aaaaabaaaaaaaaaaaaaaaaaaaaaaaaaa
aaaaabaaaaaaaaaaaaaaaaaaaaaaaaaa
aaaaabaaaaaaaaaaaaaaaaaaaaaaaaaa
aaaaabafffaaaaaaaaaaaaaaaaaaaaaa
aaaaabaaaaaaaaaaaaaaaaaffffffaaa
aaaaabaaaaaaaaaaaaaaaaaaaaaaaaaa
aaaaabaaaaaaaaaaaaaaaaaaaaaaaaaa
bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
aaaaaaaaaaaaaaaaaaaaabaaaaaaaaaa
aaaafffaaaaaaaaaaaaaabaaaaaaaaaa
aaaaaaaaaaaaaaaaaaaaabaaaaaaaaaa
aaaaaaaaaaaaaaaaaaaaabaaaaaaaaaa
fffffaaaaaaaaaaaaaaaabaaaaaaaaaa
aaaaaaaaaaaaaaaaaaaaabaaaaaaaaaa
aaaaaaaaaaaaaaaaaaaaabaaaaaaaaaa
bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
aaaaaaaaaaaabaaaaaaaaaaaaaaaaaaa
aaaaaaaaaaaabaaaaaaaaaaaaffffaaa
aaaaaaaaaaaabaaaaaaaaaaaaaaaaaaa
aaaaaaaaaaaabaaaaaaaaaaaaaaaaaaa
aaaaaaaaaaaabaaaaaaaaaaaaaaaaaaa
aaaaaaaaaaaabaaafffffaaaaaaaaaaa
aaaaaaaaaaaabaaaaaaaaaaaaaaaaaaa
bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
aaaaaaaaaaaaaaaaaaaaaaaaaaaabaaa
aaaaaaaaaaaaaaaaaaaaaaaaaaaabaaa
aaaaaaaafffaaaaaaaaaaaaaaaaabaaa
aaaaaaaaaaaaaaaaaaaaaaaaaaaabaaa
aaaaaaaaaaaaaaaaaaaaaaaaaaaabaaa
aaaaaaaaaaaaaaaaaaaaaaaaaaaabaaa
aaaaaaaaaaaaaaaaaaaaaaaaaaaabaaa
bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
)";

inline constexpr std::string_view wall = R"(
cccccccccccccccccccccccccccccccc
cccccccccccccccccccccccccccccccc
cccccccccccccccccccccccccccccccc
dddddddddddddddddddddddddddddddd
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTteetTTTTttttTTTTteetTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTteetTTTTttttTTTTteet
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTteetTTTTttttTTTTteetTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTteetTTTTttttTTTTteet
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
TTTTttttTTTTttttTTTTttttTTTTtttt
aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
cccccccccccccccccccccccccccccccc
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cbbbbbbbcbbbbbbbcbbbbbbbcbbbbbbb
cccccccccccccccccccccccccccccccc
cccccccccccccccccccccccccccccccc
dddddddddddddddddddddddddddddddd
)";

inline constexpr std::string_view window = R"(
dddddddddddddddddddddddddddddd
.rrRrrRrddddddddddddddrRrrRrr.
.rrRrrRrddddddddddddddrRrrRrr.
.rrRrrRllllllleelllllllRrrRrr.
.rrRrrRllllllleelllllllRrrRrr.
.rrRrrRllllllleellwwlllRrrRrr.
.rrRrrlllllllleelwwwwlllrrRrr.
.rrRrrlllllllleellllllllrrRrr.
.rrRrrlllllllleellllllllrrRrr.
.rrRrdmmmmmmmmeemmmmmmmmdrRrr.
.rrRrdeeeeeeeeeeeeeeeeeedrRrr.
.rrRrdmmmmmmmmeemmmmmmmmdrRrr.
.rrRddmmmmmmmmeemmmmmmmmddRrr.
.yyyddmm222222eemmmmmmmmddyyy.
.rrRrd22222222ee2l333333drRrr.
.rrRrd22222222ee33333333drRrr.
.rrRrd22222222ee33333333drRrr.
.rrRrd22222222ee33333333drRrr.
.rrRrddddddddddddddddddddrRrr.
...eeeeeeeeeeeeeeeeeeeeeeee...
...eeeeeeeeeeeeeeeeeeeeeeee...
...cccccccccccccccccccccccc...
)";

inline constexpr std::string_view fireplace = R"(
........#ggggsssSggggsssSggggsssSgggg#........
........#sssssssSsssssssSsssssssSssss#........
........#sssssssSsssssssSsssssssSssss#........
........#sssssssSsssssssSsssssssSssss#........
........#SSSSSSSSSSSSSSSSSSSSSSSSSSSS#........
........#sssSggggsssSggggsssSggggsssS#........
........#sssSsssssssSsssssssSsssssssS#........
........#sssSsssssssSsssssssSsssssssS#........
........#sssSsssssssSsssssssSsssssssS#........
.....#..#SSSSSSSSSSSSSSSSSSSSSSSSSSSS#........
....#y#.#ggggsssSggggsssSggggsssSgggg##.#.....
....#z#.#sssssssSsssssssSsssssssSssss#P#P#....
.....#..#sssssssSsssssssSsssssssSssss##3#.....
....#e#.#sssssssSsssssssSsssssssSssss#BBB#....
....#e#.#SSSSSSSSSSSSSSSSSSSSSSSSSSSS#BlB#....
....#e#.#sssSggggsssSggggsssSggggsssS#BBB#....
.###YYY##sssSsssssssSsssssssSsssssssS##B#####.
#aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
#bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb#
.##dddddddddddddddddddddddddddddddddddddddd##.
..#sssssSsssssssSsssssssSsssssssSsssssssSss#..
..#sssssSsssssssSsssssssSsssssssSsssssssSss#..
..#sssssSsssssssSsssssssSsssssssSsssssssSss#..
..#SSSSSSSSSSSSSSSS########SSSSSSSSSSSSSSSS#..
..#sSggggsssSggg##############gggsssSggggss#..
..#sSsssssssSss################sssssSssssss#..
..#sSsssssssSs##################ssssSssssss#..
..#sSsssssssS#########r##########sssSssssss#..
..#SSSSSSSSS#########rr###r#######SSSSSSSSS#..
..#ggsssSgg##########ror###########ggsssSgg#..
..#sssssSss#######r#roor##r########sssssSss#..
..#sssssSss#######rrooor#rr########sssssSss#..
..#sssssSss######rrooyoorror#######sssssSss#..
..#SSSSSSSS######rooyyyooooor######SSSSSSSS#..
..#sSggggss#####rrooyyzyyooor######sSggggss#..
..#sSssssss#####rooyyzzzyyoorr#####sSssssss#..
..#sSssssss#####rooyzzzzzyyoor#####sSssssss#..
..#sSssssss######royzzwzzzyor######sSssssss#..
..#SSSSSSSS#####bbbccyzzyccbbb#####SSSSSSSS#..
..#ggsssSgg####bacbbbbccbbbbcab####ggsssSgg#..
..#sssssSss#####cccccc##cccccc#####sssssSss#..
.##sssssSss########################sssssSss##.
#gggggggggggggggggggggggggggggggggggggggggggg#
#gggggggggggggggggggggggggggggggggggggggggggg#
#SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS#
#SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS#
.############################################.
)";

inline constexpr std::string_view witch = R"(
...........##.......
.........##UU#......
........#UUUu#......
.......#UUUU#.......
......#uUUUUU#......
......#uUUUUU#......
.....#uUUUUUUU#.....
...###yyyzzyyy###...
..#uuuUUUUUUUUUUU#..
.#uUUUUUUUUUUUUUUU#.
..##OooooooooooO##..
...#OoohhoohhhoO#...
...#Oohh#hh#hhoO#...
...#Oohh#hh#hhoO#...
...#OOhphhhhphOO#...
...#OO#hhhhhh#OO#...
....##UUweewUU##....
....#UUUUeeUUUU#....
...#hUUUUUUUUUUh#...
....#UyyyzzyyyU#....
....#uUUUUUUUUU#....
...#uUUUUUUUUUUU#...
....###dd##dd###....
.......##..##.......
)";

inline constexpr std::string_view cat = R"(
..#....#............
.#s#..#s#.#####.....
.#ps##sp##sSssS##...
.#ssssss#ssSssSss#..
#ssssssssssSssSssS#.
#s##ss##sSsssssssSs#
#sssppsssSsssssssss#
.#swwwwsSssssssssSs#
..#wwww#ww#wwSsSsS#.
...####.##wwwSsSs#..
..........#######...
)";

}  // namespace troupe::cottage_art
