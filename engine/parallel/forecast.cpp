#include "engine/parallel/forecast.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// The next look comes when the work has grown by this part of itself.
constexpr std::uint64_t kWorkPerInterval = 64;
/// For each choice point, row or element that a look may walk.
constexpr std::uint64_t kInferencesPerEffort = 64;
constexpr std::size_t kMostForks = 32;
/// A loop makes the same choice point again and again, which may look like one that advances, but
/// seldom so many times in a row.
constexpr unsigned kConvincingLooks = 8;

}  // namespace

/// The oldest, up to the first whose alternatives cannot be counted with so little effort.
std::vector<Forecast::Fork> Forecast::forksOf(const Machine& machine, std::uint64_t effort) {
  std::vector<Choice*> choices;
  for (Choice* choice = machine.B; machine.levelOf(choice) != Machine::kBaseLevel;
       choice = machine.choiceAt(choice->previous)) {
    if (--effort == 0) return {};
    const Site& site = choice->site();
    // These wait for the end of a goal, and have no work to come.
    const Predicate* owner = site.code->owner;
    if (site.searches && owner != machine.stubs.catcher && owner != machine.stubs.cleaner) {
      choices.push_back(choice);
    }
  }
  std::vector<Fork> forks;
  for (; !choices.empty() && forks.size() < kMostForks; choices.pop_back()) {
    Choice* choice = choices.back();
    const std::uint64_t left = machine.stepsLeft(choice, effort);
    if (left >= kEndless || left == effort) break;
    effort -= std::min(left, effort / 2);
    forks.push_back({.level = choice->previous,
                     .continuation = choice->continuation,
                     .isShareable = choice->isShareable(),
                     .stepsLeft = left,
                     .seenAt = machine.inferences()});
  }
  return forks;
}

/// Carries over what is known of those that were there at the last look.
void Forecast::follow(std::vector<Fork> present) {
  for (std::size_t index = 0; index < std::min(present.size(), forks_.size()); ++index) {
    Fork& now = present[index];
    const Fork& before = forks_[index];
    if (now.level != before.level || now.continuation != before.continuation ||
        now.stepsLeft > before.stepsLeft) {
      break;
    }
    now.stepsTaken = before.stepsTaken + before.stepsLeft - now.stepsLeft;
    now.seenAt = before.seenAt;
    now.looks = before.looks + 1;
    // The younger ones belong to another branch.
    if (now.stepsLeft != before.stepsLeft) break;
  }
  forks_ = std::move(present);
}

void Forecast::look(const Machine& machine) {
  const std::uint64_t done = machine.inferences();
  const std::uint64_t interval = std::max(kShortestInterval, done / kWorkPerInterval);
  nextLook_ = done + interval;
  std::vector<Fork> present = forksOf(machine, interval / kInferencesPerEffort);
  // A generator has no choice point while it makes its next value.
  if (present.empty()) return;
  follow(std::move(present));
  const auto isConvincing = [](const Fork& fork) {
    return fork.looks >= kConvincingLooks && (fork.stepsTaken != 0 || fork.isShareable);
  };
  if (std::ranges::none_of(forks_, isConvincing)) return;

  double toCome = 0;
  for (std::size_t index = forks_.size(); index-- != 0;) {
    const Fork& fork = forks_[index];
    const double branch = (static_cast<double>(done - fork.seenAt) + toCome) /
                          static_cast<double>(fork.stepsTaken + 1);
    toCome += branch * static_cast<double>(fork.stepsLeft);
  }
  inferences_ = static_cast<double>(done) + toCome;
}

}  // namespace orrery
