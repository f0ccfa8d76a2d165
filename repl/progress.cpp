#include "repl/progress.hpp"

#include <algorithm>
#include <system_error>

#include "parser/formatted.hpp"

namespace orrery::repl {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::chrono::seconds kQuietTime{2};
constexpr std::chrono::milliseconds kRefreshTime{250};

std::string withMagnitude(double number) {
  if (number >= 1e9) return formatted("{:.2f} G", number / 1e9);
  if (number >= 1e6) return formatted("{:.1f} M", number / 1e6);
  if (number >= 1e3) return formatted("{:.1f} k", number / 1e3);
  return formatted("{:.0f}", number);
}

/// It fits in 80 columns.
std::string statusLine(Seconds elapsed, std::uint64_t inferences, double rate,
                       const EngineStatistics& now) {
  const std::uint64_t workers = std::max<std::uint64_t>(now.busyWorkers, 1);
  const std::string share =
      now.shareDone ? formatted(", about {}% done", static_cast<int>(100 * *now.shareDone)) : "";
  return formatted("% {:.0f} s, {} inferences ({}/s), {} busy worker{}{}", elapsed.count(),
                   withMagnitude(static_cast<double>(inferences)), withMagnitude(rate), workers,
                   workers == 1 ? "" : "s", share);
}

}  // namespace

Progress::Progress(Console& console, const Engine& engine) : console_(console), engine_(engine) {
  if (!console.canShowStatus()) return;
  try {
    watcher_ = std::thread([this] { watch(); });
  } catch (const std::system_error&) {
    // With no thread to spare, the search goes unwatched.
  }
}

Progress::~Progress() {
  if (!watcher_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    ended_ = true;
  }
  changed_.notify_one();
  watcher_.join();
  console_.hideStatus();
}

void Progress::watch() {
  Clock::time_point start = Clock::now();
  Clock::time_point lastLook = start;
  const std::uint64_t firstInferences = engine_.statistics().inferences;
  std::uint64_t lastInferences = firstInferences;
  std::uint64_t lastLoans = console_.loanCount();

  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, kRefreshTime, [this] { return ended_; })) {
    const Clock::time_point now = Clock::now();
    const EngineStatistics statistics = engine_.statistics();
    const std::uint64_t loans = console_.loanCount();
    // Waiting for a person is not searching.
    if (loans != lastLoans || loans % 2 == 1) start = now;

    // With no inferences the program is asleep, or has lent the terminal to another.
    if (now - start >= kQuietTime && statistics.inferences > lastInferences) {
      const double rate = static_cast<double>(statistics.inferences - lastInferences) /
                          Seconds(now - lastLook).count();
      console_.showStatus(
          statusLine(now - start, statistics.inferences - firstInferences, rate, statistics));
    } else {
      console_.hideStatus();
    }
    lastLook = now;
    lastInferences = statistics.inferences;
    lastLoans = loans;
  }
}

}  // namespace orrery::repl
