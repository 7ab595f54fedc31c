#include "server/base/threads.hpp"

#include <sched.h>

#include <boost/scope/scope_exit.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <future>
#include <semaphore>

#include "server/base/errand.hpp"
#include "server/base/long_work.hpp"
#include "server/base/ticker.hpp"

namespace troupe::server {
namespace {

using namespace std::chrono_literals;

/// Only a test that fails waits so long.
constexpr auto patience = 30s;

TEST_CASE("Long work gives way to other threads for as long as it lasts") {
  const int usual = ::sched_getscheduler(0);
  {
    const LongWork brief(100);
    CHECK(::sched_getscheduler(0) == usual);
    const LongWork outer;
    std::ignore = LongWork(limits::mebibyte);
    CHECK(::sched_getscheduler(0) == (usual == SCHED_OTHER ? SCHED_BATCH : usual));
  }
  CHECK(::sched_getscheduler(0) == usual);
}

int own_cores() {
  cpu_set_t cores{};
  ::sched_getaffinity(0, sizeof cores, &cores);
  return CPU_COUNT(&cores);
}

/// Keeps the processor busy until this thread may use so many cores.
bool works_until_on(int cores) {
  const Time deadline = Clock::now() + patience;
  while (own_cores() != cores && Clock::now() < deadline) {
  }
  return own_cores() == cores;
}

TEST_CASE("Long work that would fill every core leaves one to brief work, until there is less of it") {
  const int cores = own_cores();
  if (cores < 2) SKIP("There is only one core.");
  std::atomic<bool> crowded = true;
  Threads others(cores - 1, Threads::Tasks::lengthy);
  const boost::scope::scope_exit ending([&] { crowded = false; });
  for (int other = 1; other < cores; ++other) {
    others.post([&] {
      while (crowded) {
      }
    });
  }
  {
    const LongWork long_work;
    REQUIRE(works_until_on(cores - 1));
    std::ignore = LongWork();
    CHECK(own_cores() == cores - 1);
  }
  CHECK(own_cores() == cores);

  const LongWork long_work;
  CHECK(own_cores() == cores);
  REQUIRE(works_until_on(cores - 1));
  crowded = false;
  CHECK(works_until_on(cores));
}

TEST_CASE("Spare threads keep a pool answering beside long work, up to their number") {
  std::counting_semaphore<> begun(0);
  std::counting_semaphore<> released(0);
  std::counting_semaphore<> answered(0);
  std::counting_semaphore<> ended(0);
  Threads pool(2);
  pool.allow_spares(3);
  const auto occupy_one = [&] {
    pool.post([&] {
      const LongWork long_work;
      begun.release();
      std::ignore = released.try_acquire_for(2 * patience);
      ended.release();
    });
    return begun.try_acquire_for(patience);
  };
  const int usual = ::sched_getscheduler(0);
  const auto ask = [&] {
    pool.post([&] {
      if (::sched_getscheduler(0) == usual) answered.release();
    });
  };
  // The second round finds the spares at rest.
  for (int round = 0; round < 2; ++round) {
    for (int occupied = 1; occupied < 5; ++occupied) {
      REQUIRE(occupy_one());
      ask();
      REQUIRE(answered.try_acquire_for(patience));
    }
    REQUIRE(occupy_one());
    ask();
    CHECK_FALSE(answered.try_acquire_for(30ms));
    released.release(5);
    REQUIRE(answered.try_acquire_for(patience));
    for (int task = 0; task < 5; ++task) REQUIRE(ended.try_acquire_for(patience));
  }
}

TEST_CASE("What a spare thread has deferred is done after it has gone to rest") {
  std::binary_semaphore released(0);
  std::binary_semaphore freed(0);
  std::binary_semaphore done(0);
  Threads pool(1);
  pool.allow_spares(1);
  pool.post([&] {
    {
      const LongWork long_work;
      std::ignore = released.try_acquire_for(patience);
    }
    freed.release();
  });
  pool.post([&] {
    released.release();
    std::ignore = freed.try_acquire_for(patience);
    // For the other thread to fall asleep.
    std::this_thread::sleep_for(30ms);
    errand::defer(pool.context(), [&] { done.release(); });
  });
  CHECK(done.try_acquire_for(patience));
}

TEST_CASE("Ticks go on while one of them is busy, and after one has failed") {
  std::atomic<int> ticks = 0;
  std::binary_semaphore overtaken(0);
  std::promise<bool> waited;
  Ticker ticker([&] {
    const int tick = ++ticks;
    if (tick == 1) waited.set_value(overtaken.try_acquire_for(patience));
    if (tick == 2) throw std::runtime_error("on purpose");
    if (tick == 5) overtaken.release();
  });
  ticker.resume(1ms);
  CHECK(waited.get_future().get());
}

TEST_CASE("A running ticker takes a new period without waiting for the old one") {
  std::counting_semaphore<> ticks(0);
  Ticker ticker([&] { ticks.release(); });
  ticker.resume(24h);
  ticker.resume(1ms);
  for (int tick = 0; tick < 3; ++tick) CHECK(ticks.try_acquire_for(patience));
}

TEST_CASE("A ticker is still until it is resumed, as often as it is paused, and for good once it is stopped") {
  std::counting_semaphore<> ticks(0);
  Ticker ticker([&] { ticks.release(); });
  const auto falls_still = [&] {
    for (int tick = 0; tick < 10'000; ++tick) {
      if (!ticks.try_acquire_for(30ms)) return true;
    }
    return false;
  };
  CHECK_FALSE(ticks.try_acquire_for(30ms));
  for (int round = 0; round < 3; ++round) {
    ticker.resume(1ms);
    for (int tick = 0; tick < 3; ++tick) REQUIRE(ticks.try_acquire_for(patience));
    ticker.pause();
    REQUIRE(falls_still());
  }
  ticker.stop();
  ticker.resume(1ms);
  CHECK(falls_still());
}

TEST_CASE("An errand does a free strand's work itself, and what that defers once it has left the strand") {
  asio::io_context context;
  errand::Runner runner(context, patience);
  const Strand strand = asio::make_strand(context);
  std::string done;
  const auto note = [&](char step) { done += strand.running_in_this_thread() ? step : '-'; };
  const auto work = [&] {
    errand::dispatch(strand, [&] {
      errand::defer(context, [&] {
        note('x');
        errand::dispatch(strand, [&] { note('b'); });
      });
      asio::post(strand, [&] { note('p'); });
      note('a');
    });
  };

  SECTION("What was posted meanwhile is left to the strand's own threads, and keeps its turn") {
    runner.run(work);
    CHECK(done == "a-");
    context.run();
    CHECK(done == "a-pb");
  }
  SECTION("A busy strand keeps its order") {
    asio::post(strand, [&] { note('0'); });
    runner.run(work);
    CHECK(done.empty());
    context.run();
    CHECK(done.starts_with("0a"));
    CHECK(done.size() == 5);
  }
  SECTION("No other thread does it, also after an errand that failed") {
    runner.run([&] {
      errand::defer(context, [&] { errand::dispatch(strand, [&] { note('d'); }); });
      throw std::runtime_error("on purpose");
    });
    work();
    CHECK(done == "d");
  }
}

TEST_CASE("A bundle is handed over as one, and each part is done on its own strand") {
  asio::io_context context;
  const std::array strands{asio::make_strand(context), asio::make_strand(context)};
  std::string done;
  const auto send = [&](const Strand& strand, char step) {
    errand::dispatch(strand, [&, step] { done += strand.running_in_this_thread() ? step : '-'; });
  };
  errand::bundle([&] {
    send(strands[0], 'a');
    send(strands[1], 'b');
  });
  CHECK(context.run_one() == 1);
  CHECK(done.empty());
  send(strands[0], 'c');
  context.run();
  CHECK((done == "abc" || done == "acb"));
}

TEST_CASE("An errand does a bundle itself and in order, unless it is large") {
  asio::io_context context;
  errand::Runner runner(context, patience);
  const bool large = GENERATE(false, true);
  const std::size_t parts = errand::Runner::most_steps - (large ? 0 : 1);
  std::size_t done = 0;
  std::size_t done_before_last = 0;
  runner.run([&] {
    errand::bundle([&] {
      for (std::size_t part = 0; part < parts; ++part) errand::dispatch(asio::make_strand(context), [&] { ++done; });
      errand::defer(context, [&] { done_before_last = done; });
    });
  });
  CHECK(done == (large ? 0 : parts));
  context.run();
  CHECK(done_before_last == parts);
}

TEST_CASE("An errand leaves a task that is set apart to the pool only if it is in a bundle") {
  asio::io_context context;
  errand::Runner runner(context, patience);
  std::string done;
  runner.run([&] {
    errand::dispatch_apart(asio::make_strand(context), [&] { done += 'a'; });
    errand::bundle([&] {
      errand::dispatch_apart(asio::make_strand(context), [&] { done += 'c'; });
      errand::dispatch(asio::make_strand(context), [&] { done += 'b'; });
    });
  });
  CHECK(done == "ab");
  // It stopped itself when the first task left it with no work.
  context.restart();
  context.run();
  CHECK(done == "abc");
}

TEST_CASE("A slow step of an errand holds up neither the steps behind it nor the next errand") {
  Threads pool(1);
  errand::Runner runner(pool.context(), 1ms);
  const std::array strands{asio::make_strand(pool.context()), asio::make_strand(pool.context())};
  std::counting_semaphore<> others(0);
  const auto send_other = [&] { errand::dispatch(strands[1], [&] { others.release(); }); };
  for (int round = 0; round < 3; ++round) {
    bool overtaken = false;
    runner.run([&] {
      errand::bundle([&] {
        errand::dispatch(strands[0], [&] {
          overtaken = others.try_acquire_for(patience);
          std::async(std::launch::async, [&] { runner.run(send_other); }).get();
          overtaken = others.try_acquire_for(patience) && overtaken;
        });
        send_other();
      });
    });
    CHECK(overtaken);
  }
  pool.stop();
}

}  // namespace
}  // namespace troupe::server
