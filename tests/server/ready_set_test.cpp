#include "server/base/ready_set.hpp"

#include <sys/socket.h>

#include <array>
#include <catch2/catch_test_macros.hpp>

namespace troupe::server {
namespace {

TEST_CASE("A socket is ready once for its input, and every time once it has ended") {
  std::array<int, 2> ends{};
  REQUIRE(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
  const Descriptor near(ends[0], "socket");
  const Descriptor far(ends[1], "socket");
  const Few<int> ready{near.get()};
  const auto send = [&] { REQUIRE(::write(far.get(), "a", 1) == 1); };

  const ReadySet set;
  send();
  REQUIRE(set.add(near.get()));
  CHECK(set.ready(1) == ready);
  CHECK(set.ready(1).empty());
  send();
  CHECK(set.ready(1) == ready);

  send();
  REQUIRE(::shutdown(far.get(), SHUT_WR) == 0);
  for (int beat = 0; beat < 3; ++beat) CHECK(set.ready(1) == ready);
  set.remove(near.get());
  CHECK(set.ready(1).empty());
}

}  // namespace
}  // namespace troupe::server
