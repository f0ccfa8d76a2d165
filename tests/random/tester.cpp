#include "tests/random/tester.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <iostream>

#include "tests/random/program.hpp"
#include "tests/random/trial.hpp"

namespace orrery::test {
namespace {

constexpr unsigned kPatienceSeconds = 900;
constexpr unsigned kShrinkingPatienceSeconds = 2;
constexpr std::chrono::seconds kShrinkingTime{60};
// So many programs in a row have the same schedules, and so start from the same engines.
constexpr std::uint64_t kProgramsInBatch = 20;

#ifdef ORRERY_HAS_CLUSTER
constexpr bool kHasRanks = true;
#else
constexpr bool kHasRanks = false;
#endif

struct Plan {
  std::uint64_t firstSeed = 1;
  std::uint64_t programs = 100;
  unsigned simulated = 8;
  unsigned threaded = 2;
  unsigned ranked = kHasRanks ? 2 : 0;
  bool keepGoing = false;
  JobRanks job;
};

struct Difference {
  RandomProgram program;
  Schedule schedule;
  Outcome expected;
  Outcome actual;
};

struct Share {
  bool isWeak() const { return 2 * withHandOvers < pairs; }

  std::uint64_t pairs = 0;
  std::uint64_t withHandOvers = 0;
};

struct Tally {
  std::uint64_t pairs = 0;
  std::uint64_t pairsWithHandOvers = 0;
  Share modelledAtGrain;
  Share modelledAdaptive;
  /// Here a hand-over counts only if another rank has run the task.
  Share onRanks;
  std::uint64_t tooLong = 0;
};

// One schedule in four, in every place of the list by turns.
bool isAdaptive(std::uint64_t turn) { return turn % 4 == 3; }

// A collection at every call makes each inference a hundred times dearer.
unsigned paceDivisor() { return std::getenv("ORRERY_COLLECT") != nullptr ? 8 : 1; }

Schedule adaptiveSchedule(bool simulated, std::uint64_t round) {
  constexpr std::array kWorkers{2U, 8U, 64U};
  constexpr std::array kPaces{1500U, 400U, 1500U, 4000U, 1500U};
  constexpr std::array kCosts{"calibrated", "ideal", "calibrated", "dear"};
  return {.workers = kWorkers[round % (simulated ? 3 : 2)],
          .simulated = simulated,
          .shareAll = round % 7 < 2,
          .measured = simulated && round % 2 == 1,
          .costs = kCosts[round / 2 % kCosts.size()],
          .pace = kPaces[round % kPaces.size()] / paceDivisor()};
}

// On ranks of one worker, every hand-over is to another rank.
Schedule rankedSchedule(std::uint64_t turn, const JobRanks& job) {
  constexpr std::array kWorkers{1U, 2U, 1U, 3U, 8U};
  constexpr std::array kRanks{2U, 3U, 3U, 2U, 8U, 3U, 4U};
  constexpr std::array<std::uint64_t, 3> kGrains{0, 5, 0};
  Schedule schedule{.workers = kWorkers[turn % (job.network ? 3 : kWorkers.size())],
                    .simulated = !job.network,
                    .seed = turn + 1,
                    .shareAll = turn % 4 == 0,
                    .grain = kGrains[turn / 2 % kGrains.size()],
                    .costs = turn % 2 == 0 ? "ideal" : "calibrated",
                    .ranks = job.network ? job.count : kRanks[turn % kRanks.size()]};
  // Only on a network that costs nothing are these programs long enough for the policy.
  if (schedule.simulated && turn % 6 == 2) {
    schedule.grain.reset();
    schedule.pace = 4000 / paceDivisor();
  }
  return schedule;
}

// Mostly the finest grain. Coarser ones hand over at other moments, and more at a time.
std::vector<Schedule> schedulesFor(const Plan& plan, std::uint64_t seed) {
  constexpr std::array kSimulatedWorkers{2U, 3U, 4U, 8U, 16U};
  constexpr std::array<std::uint64_t, 7> kGrains{0, 0, 5, 0, 0, 30, 0};
  const std::uint64_t batch = seed / kProgramsInBatch;
  if (plan.job.network) return {rankedSchedule(seed, plan.job)};
  std::vector<Schedule> schedules;
  for (unsigned index = 0; index < plan.simulated; ++index) {
    const std::uint64_t turn = batch + index;
    schedules.push_back(
        isAdaptive(turn) ? adaptiveSchedule(true, turn / 4 + batch)
                         : Schedule{.workers = kSimulatedWorkers[turn % kSimulatedWorkers.size()],
                                    .simulated = true,
                                    .shareAll = turn % 3 == 0,
                                    .grain = kGrains[turn % kGrains.size()]});
    schedules.back().seed = turn + 1;
  }
  for (unsigned index = 0; index < plan.threaded; ++index) {
    const std::uint64_t turn = batch + index;
    schedules.push_back(
        isAdaptive(turn)
            ? adaptiveSchedule(false, turn / 4)
            : Schedule{.workers = 2 + index % 2 * 2, .shareAll = turn % 3 == 0, .grain = 0});
  }
  std::uint64_t turn = batch;
  for (Schedule& schedule : schedules) schedule.fromSnapshot = turn++ % 5 < 2;
  for (unsigned index = 0; index < plan.ranked; ++index) {
    schedules.push_back(rankedSchedule(batch * plan.ranked + index, {}));
  }
  return schedules;
}

std::optional<Difference> findDifference(Trials& trials, const RandomProgram& program,
                                         const std::vector<Schedule>& schedules, unsigned patience,
                                         Tally& tally) {
  const Outcome expected = trials.run(program, {}, patience);
  if (expected.kind == Outcome::Kind::Broken) return Difference{program, {}, {}, expected};
  if (expected.kind == Outcome::Kind::TooLong) {
    ++tally.tooLong;
    return std::nullopt;
  }
  for (const Schedule& schedule : schedules) {
    const Outcome actual = trials.run(program, schedule, patience);
    ++tally.pairs;
    if (actual.handedOver) ++tally.pairsWithHandOvers;
    if (schedule.ranks > 1) {
      ++tally.onRanks.pairs;
      if (actual.ranRemotely) ++tally.onRanks.withHandOvers;
    } else if (schedule.simulated && !schedule.measured) {
      Share& share = schedule.grain ? tally.modelledAtGrain : tally.modelledAdaptive;
      ++share.pairs;
      if (actual.handedOver) ++share.withHandOvers;
    }
    if (actual.kind != expected.kind || actual.transcript != expected.transcript) {
      return Difference{program, schedule, expected, actual};
    }
  }
  return std::nullopt;
}

// A smaller program interleaves differently under the same seed, so each gets a few chances.
std::vector<Schedule> schedulesLike(const Schedule& schedule) {
  std::vector<Schedule> schedules(schedule.isSequential() ? 0 : 4, schedule);
  for (std::size_t index = 0; index < schedules.size(); ++index) schedules[index].seed += index;
  return schedules;
}

// Goes round the simplifications until a whole round of them has failed, or time is up.
Difference shrink(Difference difference, const JobRanks& job) {
  const auto deadline = std::chrono::steady_clock::now() + kShrinkingTime;
  std::vector<RandomProgram> candidates = difference.program.simplifications();
  Trials trials(job.network);
  Tally ignored;
  for (std::size_t at = 0, refused = 0;
       refused < candidates.size() && std::chrono::steady_clock::now() < deadline;) {
    at %= candidates.size();
    if (auto smaller = findDifference(trials, candidates[at], schedulesLike(difference.schedule),
                                      kShrinkingPatienceSeconds, ignored)) {
      difference = std::move(*smaller);
      candidates = difference.program.simplifications();
      refused = 0;
    } else {
      ++at;
      ++refused;
    }
  }
  return difference;
}

void report(std::uint64_t seed, const Difference& difference) {
  constexpr std::size_t kShown = 400;
  const std::string& expected = difference.expected.transcript;
  const std::string& actual = difference.actual.transcript;
  const auto common =
      static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
  const std::size_t from = common - std::min(common, kShown / 2);
  std::cout << "% FAILED: seed " << seed << ", within " << difference.program.answersWanted
            << " answers. Shrunk:\n% orrery tests/random/*.pl FILE -g main "
            << difference.schedule.text() << '\n'
            << difference.schedule.paceClause() << difference.program.text() << "/* From byte "
            << from << ", one worker gives:\n"
            << expected.substr(from, kShown) << "\nand this schedule gives:\n"
            << actual.substr(from, kShown) << "\n*/" << std::endl;
}

int runPlan(const Plan& plan) {
  std::optional<Trials> trials;
  Tally tally;
  std::uint64_t failures = 0;
  for (std::uint64_t seed = plan.firstSeed; seed < plan.firstSeed + plan.programs; ++seed) {
    if (!trials || seed % kProgramsInBatch == 0) trials.emplace(plan.job.network);
    if (auto difference = findDifference(*trials, generateProgram(seed), schedulesFor(plan, seed),
                                         kPatienceSeconds, tally)) {
      report(seed, shrink(std::move(*difference), plan.job));
      ++failures;
      if (!plan.keepGoing) break;
    }
  }
  std::cout << tally.pairs << " pairs of program and schedule, " << tally.pairsWithHandOvers
            << " with hand-overs (" << tally.modelledAdaptive.withHandOvers << " of "
            << tally.modelledAdaptive.pairs << " under the adaptive policy on the modelled clock); "
            << tally.onRanks.withHandOvers << " of " << tally.onRanks.pairs
            << " on several ranks had remote tasks; " << failures << " programs failed, "
            << tally.tooLong << " were too long to use\n";
  // A run that shares little tests little. Only the modelled clock is the same on a busy machine.
  // Real ranks are not, so little is asked of ranks.
  const bool staysHome = 20 * tally.onRanks.withHandOvers < tally.onRanks.pairs;
  const bool weak = plan.programs >= 20 && (tally.modelledAtGrain.isWeak() ||
                                            tally.modelledAdaptive.isWeak() || staysHome);
  if (weak) std::cout << "FAILED: most pairs of some kind had no hand-over\n";
  return failures == 0 && !weak ? 0 : 1;
}

}  // namespace

int runTester(int argc, char** argv, const JobRanks& job) {
  Plan plan{.job = job};
  bool printOnly = false;
  CLI::App options("Compares random programs on many schedules with their runs on one worker.");
  options.option_defaults()->always_capture_default();
  options.add_option("--seed", plan.firstSeed, "The seed of the first program");
  options.add_option("--programs", plan.programs, "How many programs");
  options.add_option("--simulated", plan.simulated, "Simulated schedules for each program");
  options.add_option("--threaded", plan.threaded, "Runs on real threads for each program");
  options.add_option("--ranked", plan.ranked, "Runs on simulated ranks for each program");
  options.add_flag("--keep-going", plan.keepGoing, "Do not stop at the first failure");
  options.add_flag("--print", printOnly, "Print the first program, and run nothing");
  CLI11_PARSE(options, argc, argv);
  if (!printOnly) return runPlan(plan);
  std::cout << Schedule{}.paceClause() << generateProgram(plan.firstSeed).text();
  return 0;
}

}  // namespace orrery::test
