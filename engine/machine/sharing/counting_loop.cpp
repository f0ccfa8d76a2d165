#include "engine/machine/sharing/counting_loop.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/program/predicate.hpp"

namespace orrery {
namespace {

// Within these, no value can leave the small integers in any lap.
constexpr std::int64_t kLargestValue = std::int64_t{1} << 59;
constexpr std::int64_t kLargestStride = std::int64_t{1} << 20;
constexpr std::uint64_t kMostLaps = std::uint64_t{1} << 38;
static_assert(kLargestValue + kLargestStride * std::int64_t{kMostLaps} < Cell::kMaxInteger);

constexpr int kLongestLap = 48;

bool canStartLap(const Choice& choice) {
  return choice.alternative->opcode == Opcode::Trust &&
         choice.alternative->a <= CountingLoop::kMostRegisters;
}

}  // namespace

/// Runs one lap on progressions.
class CountingLoop::Lap {
  /// What a register holds: `first` in the first lap, and `stride` more in each one after.
  struct Progression {
    bool isInteger() const {
      return first.isSmallInteger() && std::abs(first.asInteger()) <= kLargestValue &&
             std::abs(stride) <= kLargestStride;
    }

    Cell first = {};
    std::int64_t stride = 0;
  };

 public:
  Lap(Choice& choice, const CountingLoop& guess) : choice_(choice) {
    for (std::size_t index = 0; index < choice.alternative->a; ++index) {
      if (choice.site().registers[index]) x_[index] = {choice.saved(index), guess.strides_[index]};
    }
  }

  /// The strides that the lap shows, if it comes round to the same choice point.
  std::optional<CountingLoop> run() {
    const Instruction* at = choice_.alternative + 1;
    for (int length = 0; at != nullptr && length < kLongestLap; ++length) {
      if (at->opcode == Opcode::Try) return close(*at);
      at = usesKnownRegisters(*at) ? execute(*at) : nullptr;
    }
    return {};
  }

  /// Whether the next lap starts as this one did, one stride on.
  bool repeats(const CountingLoop& guess) const {
    for (std::size_t index = 0; index < choice_.alternative->a; ++index) {
      if (choice_.site().registers[index] && x_[index].stride != guess.strides_[index])
        return false;
    }
    return true;
  }

  bool hasTestedAgain() const { return testedAgain_; }

 private:
  static bool usesKnownRegisters(const Instruction& at) {
    const std::array operands{at.a, at.b, at.c};
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const char kind = infoOf(at.opcode).layout[index];
      if ((kind == 'i' || kind == 'o') && operands[index] >= kMostRegisters) return false;
    }
    return true;
  }

  /// The next instruction, or null if this one does more than count.
  const Instruction* execute(const Instruction& at) {
    switch (at.opcode) {
      case Opcode::Jump: return at.target;
      case Opcode::Execute: recurred_ = true; return at.callee->entry;
      case Opcode::Move: x_[at.a] = x_[at.b]; return &at + 1;
      case Opcode::Constant: x_[at.a] = {at.k.cell}; return &at + 1;
      case Opcode::Mark: x_[at.a] = {Cell::integer(choice_.previous)}; return &at + 1;
      case Opcode::Evaluate: return add(at, {Cell::integer(0)}, 1);
      case Opcode::AddConstant: return add(at, {at.k.cell}, 1);
      case Opcode::Add: return add(at, x_[at.c], 1);
      case Opcode::Subtract: return add(at, x_[at.c], -1);
      case Opcode::IfOrder:
      case Opcode::IfCompare: return compare(at, x_[at.b], at.c);
      case Opcode::IfCompareWith: return compare(at, {at.k.cell}, at.c);
      case Opcode::IfConstant: return compare(at, {at.k.cell}, relations::kEqual);
      case Opcode::IfNotConstant: return compare(at, {at.k.cell}, relations::kUnequal);
      case Opcode::IfType: {
        const Cell term = x_[at.a].first;
        if (term.isBox()) return nullptr;
        return (types::of(term.tag()) & at.c) != 0 ? &at + 1 : at.target;
      }
      default: return nullptr;
    }
  }

  const Instruction* add(const Instruction& at, Progression right, std::int64_t sign) {
    const Progression left = x_[at.b];
    if (!left.isInteger() || !right.isInteger()) return nullptr;
    const std::int64_t sum = left.first.asInteger() + sign * right.first.asInteger();
    if (!Cell::fits(sum)) return nullptr;
    x_[at.a] = {Cell::integer(sum), left.stride + sign * right.stride};
    return x_[at.a].isInteger() ? &at + 1 : nullptr;
  }

  const Instruction* compare(const Instruction& at, Progression right, unsigned accepted) {
    const Progression left = x_[at.a];
    if (!left.isInteger() || !right.isInteger()) return nullptr;
    testedAgain_ = recurred_;
    const std::int64_t gap = left.first.asInteger() - right.first.asInteger();
    const std::int64_t drift = left.stride - right.stride;
    if (drift != 0 && (gap == 0 || (gap < 0) != (drift < 0))) {
      // The laps before the gap is closed, or the one in which it is.
      const std::int64_t laps = gap == 0 ? 1 : (std::abs(gap) - 1) / std::abs(drift) + 1;
      laps_ = std::min(laps_, static_cast<std::uint64_t>(laps));
    }
    return (relations::between(gap, std::int64_t{0}) & accepted) != 0 ? &at + 1 : at.target;
  }

  std::optional<CountingLoop> close(const Instruction& tryFirst) const {
    CountingLoop loop;
    loop.laps_ = laps_;
    loop.stepsInLap_ = 1;
    const Instruction* last = tryFirst.target;
    for (; last->opcode == Opcode::Retry; last = last->target) ++loop.stepsInLap_;
    if (last != choice_.alternative) return {};
    for (std::size_t index = 0; index < last->a; ++index) {
      const Progression before{choice_.saved(index)};
      if (!choice_.site().registers[index] || x_[index].first == before.first) continue;
      if (!before.isInteger() || !x_[index].isInteger()) return {};
      loop.strides_[index] = x_[index].first.asInteger() - before.first.asInteger();
      if (std::abs(loop.strides_[index]) > kLargestStride) return {};
    }
    return loop;
  }

  Choice& choice_;
  std::array<Progression, kMostRegisters> x_ = {};
  std::uint64_t laps_ = kMostLaps;
  bool recurred_ = false;
  bool testedAgain_ = false;
};

// The first lap gives the strides. A second, run with them, proves by induction that they hold.
std::optional<CountingLoop> CountingLoop::find(Choice& choice) {
  if (!canStartLap(choice)) return {};
  const std::optional<CountingLoop> guess = Lap(choice, {}).run();
  if (!guess) return {};
  Lap proof(choice, *guess);
  const std::optional<CountingLoop> loop = proof.run();
  return proof.repeats(*guess) ? loop : std::nullopt;
}

bool CountingLoop::isEnding(Choice& choice) {
  if (!canStartLap(choice)) return false;
  Lap lap(choice, {});
  return !lap.run() && lap.hasTestedAgain();
}

bool CountingLoop::isEndless() const { return laps_ == kMostLaps; }

void CountingLoop::advance(Choice& choice, std::uint64_t laps) const {
  for (std::size_t index = 0; index < choice.alternative->a; ++index) {
    if (strides_[index] == 0) continue;
    choice.saved(index) = Cell::integer(choice.saved(index).asInteger() +
                                        strides_[index] * static_cast<std::int64_t>(laps));
  }
}

}  // namespace orrery
