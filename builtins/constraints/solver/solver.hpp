// One propagation: a builtin narrows some domains or adds propagators, and `settle` then runs all
// that this wakes, until nothing changes.
//
// All that lasts is on the heap and changed through the trail, so backtracking, the collector and
// hand-overs need nothing new. The queues are threaded through the records and the propagators
// themselves, and are empty when the builtin returns. A propagation that fails or throws is undone
// whole, since a task that runs ahead may have to make it again.
//
// Every function here that returns bool returns false when a domain has become empty. Any of them
// may move the heap.
#pragma once

#include <array>
#include <span>

#include "builtins/constraints/solver/propagator.hpp"
#include "builtins/io/long_work.hpp"
#include "parser/flat_map.hpp"

namespace orrery::fd {

/// While labeling, a propagator keeps its form, since the next failure would undo any work spent on
/// making it simpler.
enum class Phase : std::uint8_t { Posting, Labeling };

class Solver : public DomainReader {
 public:
  explicit Solver(Context& task, Phase phase = Phase::Posting)
      : DomainReader(task), trial_(task), longWork_(task), phase_(phase) {}
  ~Solver() {
    if (!isSettled_) clearQueues();
    context.charge(work_);
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Call last. Without it, all is undone.
  bool settle();
  /// The same, except that all is undone even so. It only tells whether a domain became empty.
  bool propagate();
  bool isLabeling() const { return phase_ == Phase::Labeling; }
  /// Counts work, in units of about an inference. Throws if a limit has struck.
  void spend(std::size_t work) {
    work_ += static_cast<std::int64_t>(work);
    if (work_ > nextHeed_) [[unlikely]] {
      heedLimits();
    }
  }

  /// Call as a propagator's working memory grows. Throws std::bad_alloc past the limit.
  void claim(std::size_t bytes) const {
    if (bytes > context.memoryLimit()) throw std::bad_alloc();
    context.claim(bytes);
  }

  // ---- variables.cpp ----

  /// For a dereferenced variable or integer. Raises a type error for anything else.
  Variable variableFor(Cell term);
  std::vector<Variable> variablesFor(Cell list);
  Variable constant(const Integer& value);
  Variable auxiliary(const Integer& low = -Integer::infinity(),
                     const Integer& high = Integer::infinity());
  /// Its value, or else its Prolog variable.
  Cell termOf(Variable variable) const;
  /// For a propagator whose constraint has come down to this.
  Status equate(Variable first, Variable second);
  /// The Prolog variable of the record has been bound to this term.
  bool followBinding(Variable variable, Cell value);

  // ---- narrowing.cpp ----

  bool atLeast(Variable variable, std::int64_t bound) {
    return bound <= min(variable) || raiseMin(variable, bound);
  }
  bool atMost(Variable variable, std::int64_t bound) {
    return bound >= max(variable) || lowerMax(variable, bound);
  }
  bool within(Variable variable, std::int64_t low, std::int64_t high) {
    return atLeast(variable, low) && atMost(variable, high);
  }
  bool fix(Variable variable, std::int64_t value);
  bool remove(Variable variable, std::int64_t value) {
    return !mayContain(variable, value) || removeInBounds(variable, value);
  }
  bool removeRange(Variable variable, std::int64_t low, std::int64_t high);

  bool atLeast(Variable variable, const Integer& bound) {
    return within(variable, bound, Integer::infinity());
  }
  bool atMost(Variable variable, const Integer& bound) {
    return within(variable, -Integer::infinity(), bound);
  }
  bool within(Variable variable, const Integer& low, const Integer& high);
  bool fix(Variable variable, const Integer& value) { return within(variable, value, value); }
  bool remove(Variable variable, const Integer& value) {
    if (isSmall(variable)) return !value.isSmall() || remove(variable, value.small());
    return removeRange(variable, value, value);
  }
  bool removeRange(Variable variable, const Integer& low, const Integer& high);

  bool keep(Variable variable, const Domain& allowed);
  /// Keeps what is in the window that `allowed(from)` gives. The domain must fit bits.
  template <class Allowed>
  bool keepWords(Variable variable, Allowed allowed);
  /// Keeps the values that are `offset` plus, or minus, a value of the source.
  bool keepImage(Variable variable, Variable source, const Integer& offset, bool isNegated);
  bool keepImage(Variable variable, Variable source, std::int64_t offset, bool isNegated);

  // ---- Propagators ----

  /// It will run in this propagation. The spans must not point into the heap.
  Propagator add(Kind kind, std::span<const Variable> variables, std::span<const Cell> data = {});
  /// The same, and it watches all of its variables.
  Propagator add(Kind kind, std::span<const Variable> variables, Trigger trigger,
                 std::span<const Cell> data = {});
  void watch(Propagator propagator, Variable variable, Trigger trigger);
  /// For an idempotent propagator that, this time, is not. Call before it narrows anything.
  void wakeOnOwnChanges() { source_ = 0; }
  /// For a nonlinear propagator, which in a cycle can move a huge bound by one at a time. Counts a
  /// run, and tells whether it has had so many in this propagation that it should only check.
  bool isTired(Propagator propagator) {
    return work_ > kWorkBeforeTiring && ++repeatsOf(propagator.term) > kMostRuns;
  }
  /// Has the custom propagator run when the builtin has returned.
  void callLater(Cell customPropagator) { custom_.push_back(customPropagator); }

  std::size_t count(Propagator propagator) const {
    return context.at(propagator.at(Propagator::Count)).asInteger();
  }
  Variable variable(Propagator propagator, std::size_t index) const {
    const Cell record = context.at(propagator.at(Propagator::Variables, index));
    return {record.bits - static_cast<Offset>(Tag::Structure)};
  }
  std::vector<Variable> variables(Propagator propagator) const;
  std::size_t dataCount(Propagator propagator) const {
    return context.at(propagator.term).arity() + 1 - Propagator::Variables - count(propagator);
  }
  Offset dataCell(Propagator propagator, std::size_t index) const {
    return propagator.at(Propagator::Variables, count(propagator) + index);
  }
  Cell data(Propagator propagator, std::size_t index) const {
    return context.at(dataCell(propagator, index));
  }
  const KindTraits& traitsOf(Propagator propagator) const {
    return *kKinds[stateOf(propagator) / 2];
  }
  Kind kindOf(Propagator propagator) const { return static_cast<Kind>(stateOf(propagator) / 2); }
  /// Those that are not retired, each once.
  std::vector<Propagator> propagatorsOn(Variable variable) const;
  /// How many of those there are, with one that has the variable twice counted twice.
  std::size_t degree(Variable variable) const;

 private:
  enum Event : std::uint8_t { kFixedEvent = 1, kMinEvent = 2, kMaxEvent = 4, kHoleEvent = 8 };
  static constexpr int kEventBits = 4;
  static constexpr unsigned kEventMask = (1 << kEventBits) - 1;
  /// Ends a queue, so that the Next of all that is in one differs from kIdle.
  static constexpr Offset kEnd = 0;
  static constexpr std::int64_t kWorkBetweenHeeds = 1 << 16;
  static constexpr std::int64_t kWorkBeforeTiring = 1 << 20;
  static constexpr int kMostRuns = 20'000;

  struct Chain {
    Offset first = kEnd, last = kEnd;
  };

  std::int64_t stateOf(Propagator propagator) const {
    return context.at(propagator.at(Propagator::State)).asInteger();
  }
  void write(Offset cell, Cell value) { context.overwrite(cell, value); }
  void link(Chain& chain, Offset member, Offset nextField) {
    context.at(member + nextField).bits = kEnd;
    (chain.first == kEnd ? chain.first : context.at(chain.last + nextField).bits) = member;
    chain.last = member;
  }
  Offset unlink(Chain& chain, Offset nextField) {
    return std::exchange(chain.first,
                         std::exchange(context.at(chain.first + nextField), kIdle).bits);
  }
  /// Queues a change. Pending holds the events, and the one idempotent propagator that made them.
  void note(Variable variable, unsigned events) {
    Cell& pending = context.at(variable.at(Variable::Pending));
    if (pending == kIdle) {
      pending.bits = (source_ << kEventBits | events) << 3;
      link(changed_, variable.record, Variable::Next * sizeof(Cell));
    } else {
      if (pending.bits >> (3 + kEventBits) != source_) pending.bits &= kEventMask << 3;
      pending.bits |= events << 3;
    }
  }

  // solver.cpp
  bool wakeChanged();
  bool wakeWatchers(Cell watchers, Variable cause, Offset source);
  void schedule(Propagator propagator, Queue queue);
  bool run(Propagator propagator, std::int64_t state, Variable cause);
  Status runWide(Propagator propagator, Variable cause);
  /// The retired ones included, so that it takes constant time.
  std::size_t watcherCount(Variable variable) const;
  bool moveWatchers(Variable from, Variable to);
  bool fitsSmall(Propagator propagator) const;
  int& repeatsOf(Offset term);
  void heedLimits();
  void clearQueues();

  // variables.cpp
  Variable makeRecord(Cell low, Cell high);
  void bindOwner(Variable variable);
  bool merge(Variable kept, Variable dropped);

  // narrowing.cpp
  bool raiseMin(Variable variable, std::int64_t bound);
  bool lowerMax(Variable variable, std::int64_t bound);
  bool removeInBounds(Variable variable, std::int64_t value);
  void giveBits(Variable variable);
  bool keepBits(Variable variable, const Word* words, std::int64_t low, std::int64_t high);
  void writeHoles(Variable variable, const Domain& values);
  unsigned writeBounds(Variable variable, const Integer& low, const Integer& high);
  void noteWide(Variable variable, unsigned events, bool wasFinite);

  Store::Trial trial_;
  LongWork longWork_;
  const Phase phase_;
  bool isSettled_ = false;
  Chain changed_;
  std::array<Chain, 3> queues_;
  /// The propagator that is running, if it is idempotent.
  Offset source_ = 0;
  std::int64_t work_ = 0;
  std::int64_t nextHeed_ = kWorkBetweenHeeds;
  std::size_t tidyTrailBytes_ = 0;
  /// How often each infinite domain has been narrowed, and each nonlinear propagator has run.
  std::unique_ptr<FlatMap<Offset, int>> repeats_;
  std::vector<Cell> custom_;
};

/// The record of a dereferenced term, if it has one.
Variable recordOf(Store& store, Cell term);
/// Of the value of an attribute, which a program may have put there itself.
Variable expectRecord(Store& store, Cell value);

template <class Allowed>
bool Solver::keepWords(Variable variable, Allowed allowed) {
  const auto [first, last] = bounds(variable);
  std::array<Word, kMostWords> words;
  std::int64_t low = last + 1;
  std::int64_t high = last;
  Word lost = 0;
  std::size_t count = 0;
  for (std::int64_t from = first; from <= last; from += kWordBits) {
    const Word present = window(variable, from);
    const Word kept = words[count++] = present & allowed(from);
    lost |= present ^ kept;
    if (kept == 0) continue;
    low = std::min(low, from + std::countr_zero(kept));
    high = from + highestBit(kept);
  }
  if (lost == 0 || low > high) return low <= high;
  return keepBits(variable, words.data(), low, high);
}

}  // namespace orrery::fd
