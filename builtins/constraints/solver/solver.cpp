// The queues, and the propagators in them.
#include "builtins/constraints/solver/solver.hpp"

#include <unordered_set>

namespace orrery::fd {
namespace {

constexpr Offset kNextOfRecord = Variable::Next * sizeof(Cell);
constexpr Offset kNextOfPropagator = Propagator::Next * sizeof(Cell);
constexpr std::int64_t kSmallLimit = std::int64_t{1} << 30;
constexpr std::size_t kShortTrailBytes = std::size_t{1} << 18;

// A list of watchers is [], or a structure that holds their number and then has room for them.

std::size_t countOf(const Store& store, Cell watchers) {
  return watchers == kNil ? 0 : store.cells(watchers)[1].asInteger();
}
Offset watcherCell(Cell watchers, std::size_t index) {
  return watchers.offset() + (2 + index) * sizeof(Cell);
}
bool isRetired(const Store& store, Propagator propagator) {
  return store.at(propagator.at(Propagator::State)) == Propagator::kRetired;
}

template <class Visit>
void forEachLive(const Store& store, Cell watchers, Visit visit) {
  for (std::size_t index = 0; index < countOf(store, watchers); ++index) {
    const Propagator propagator{store.at(watcherCell(watchers, index)).offset()};
    if (!isRetired(store, propagator)) visit(propagator);
  }
}

/// A copy without the retired ones, and with as much room again.
Cell withMoreRoom(Store& store, Cell watchers) {
  std::size_t live = 0;
  forEachLive(store, watchers, [&](Propagator /*each*/) { ++live; });
  const std::size_t room = 2 * live + 2;
  if (room >= Cell::kMaxArity) throw std::bad_alloc();
  const Cell copy = Cell::pointer(Tag::Structure, store.allocate(2 + room));
  Cell* cell = store.cells(copy);
  std::fill_n(cell, 2 + room, kNil);
  *cell++ = Cell::functor(kSealedName, 1 + room);
  *cell++ = Cell::natural(live);
  forEachLive(store, watchers, [&](Propagator each) { *cell++ = each.cell(); });
  return copy;
}

}  // namespace

Propagator Solver::add(Kind kind, std::span<const Variable> variables, std::span<const Cell> data) {
  const std::size_t cells = Propagator::Variables + variables.size() + data.size();
  if (cells > Cell::kMaxArity) throw std::bad_alloc();
  const Propagator propagator{context.allocate(cells)};
  Cell* cell = &context.at(propagator.term);
  *cell++ = Cell::functor(kSealedName, cells - 1);
  *cell++ = Cell::integer(2 * static_cast<int>(kind) + 1);
  *cell++ = kIdle;
  *cell++ = Cell::natural(variables.size());
  for (const Variable each : variables) *cell++ = each.cell();
  std::ranges::copy(data, cell);
  schedule(propagator, traitsOf(propagator).queue);
  spend(cells);
  return propagator;
}

Propagator Solver::add(Kind kind, std::span<const Variable> variables, Trigger trigger,
                       std::span<const Cell> data) {
  const Propagator propagator = add(kind, variables, data);
  for (const Variable each : variables) watch(propagator, each, trigger);
  return propagator;
}

void Solver::watch(Propagator propagator, Variable variable, Trigger trigger) {
  if (isFixed(variable)) return;
  const Offset list = variable.at(Variable::Watchers, static_cast<std::size_t>(trigger));
  Cell watchers = context.at(list);
  if (watchers == kNil || countOf(context, watchers) + 1 == context.cells(watchers)->arity()) {
    write(list, watchers = withMoreRoom(context, watchers));
  }
  const std::size_t count = countOf(context, watchers);
  write(watcherCell(watchers, count), propagator.cell());
  write(Store::argumentsOf(watchers), Cell::natural(count + 1));
}

std::vector<Variable> Solver::variables(Propagator propagator) const {
  std::vector<Variable> all(count(propagator));
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = variable(propagator, index);
  return all;
}

// A copy of a term keeps the order of its lists, but not that of its addresses.
std::vector<Propagator> Solver::propagatorsOn(Variable variable) const {
  std::vector<Propagator> all;
  std::unordered_set<Offset> seen;
  for (std::size_t trigger = 0; trigger < kTriggers; ++trigger) {
    forEachLive(context, context.at(variable.at(Variable::Watchers, trigger)),
                [&](Propagator each) {
                  if (seen.insert(each.term).second) all.push_back(each);
                });
  }
  return all;
}

std::size_t Solver::degree(Variable variable) const {
  std::size_t total = 0;
  for (std::size_t trigger = 0; trigger < kTriggers; ++trigger) {
    forEachLive(context, context.at(variable.at(Variable::Watchers, trigger)),
                [&](Propagator /*each*/) { ++total; });
  }
  return total;
}

std::size_t Solver::watcherCount(Variable variable) const {
  std::size_t total = 0;
  for (std::size_t trigger = 0; trigger < kTriggers; ++trigger) {
    total += countOf(context, context.at(variable.at(Variable::Watchers, trigger)));
  }
  return total;
}

/// Hands the live watchers of one record to another, and has each of them run.
bool Solver::moveWatchers(Variable from, Variable to) {
  for (const Propagator each : propagatorsOn(from)) {
    bool isShared = false;
    for (std::size_t index = 0; index < count(each); ++index) {
      isShared = isShared || variable(each, index) == to;
      if (variable(each, index) == from) write(each.at(Propagator::Variables, index), to.cell());
    }
    spend(count(each));
    if (const auto restate = traitsOf(each).restate; isShared && restate != nullptr) {
      if (!restate(*this, each)) return false;
      write(each.at(Propagator::State), Propagator::kRetired);
    } else {
      schedule(each, traitsOf(each).queue);
    }
  }
  for (std::size_t trigger = 0; trigger < kTriggers; ++trigger) {
    const Offset list = from.at(Variable::Watchers, trigger);
    forEachLive(context, context.at(list),
                [&](Propagator each) { watch(each, to, static_cast<Trigger>(trigger)); });
    write(list, kNil);
  }
  return true;
}

/// One whose queue is None waits in the first.
void Solver::schedule(Propagator propagator, Queue queue) {
  if (context.at(propagator.at(Propagator::Next)) != kIdle) return;
  link(queues_[std::max(static_cast<int>(queue), 1) - 1], propagator.term, kNextOfPropagator);
}

bool Solver::fitsSmall(Propagator propagator) const {
  if (const auto fits = traitsOf(propagator).fitsSmall) return fits(*this, propagator);
  const auto isModest = [](Cell number) {
    return number.isSmallInteger() && std::abs(number.asInteger()) <= kSmallLimit;
  };
  for (std::size_t index = 0; index < count(propagator); ++index) {
    const Variable each = variable(propagator, index);
    if (!isModest(field(each, Variable::Min)) || !isModest(field(each, Variable::Max)))
      return false;
  }
  const Cell* const start = &context.at(propagator.term);
  const Cell* const firstDatum = &context.at(dataCell(propagator, 0));
  return std::all_of(firstDatum, start + 1 + start->arity(),
                     [&](Cell datum) { return isModest(datum) || !context.isInteger(datum); });
}

[[gnu::noinline]] Status Solver::runWide(Propagator propagator, Variable cause) {
  const KindTraits& traits = traitsOf(propagator);
  if (traits.runSmall == nullptr) {
    source_ = traits.isIdempotent ? propagator.term : 0;
    return traits.run(*this, propagator, cause);
  }
  source_ = 0;
  spend(4 * count(propagator));
  if (!fitsSmall(propagator)) return traits.run(*this, propagator, cause);
  write(propagator.at(Propagator::State), Cell::integer(stateOf(propagator) - 1));
  return traits.runSmall(*this, propagator, cause);
}

[[gnu::always_inline]] inline bool Solver::run(Propagator propagator, std::int64_t state,
                                               Variable cause) {
  const KindTraits& traits = *kKinds[state >> 1];
  source_ = traits.isIdempotent ? propagator.term : 0;
  const Status status =
      (state & 1) == 0 ? traits.runSmall(*this, propagator, cause) : runWide(propagator, cause);
  if (status == Status::Entailed) write(propagator.at(Propagator::State), Propagator::kRetired);
  return status != Status::Failed;
}

bool Solver::wakeWatchers(Cell watchers, Variable cause, Offset source) {
  const std::size_t total = countOf(context, watchers);
  const Offset end = watcherCell(watchers, total);
  for (Offset cell = watcherCell(watchers, 0); cell != end; cell += sizeof(Cell)) {
    const Propagator each{context.at(cell).offset()};
    const std::int64_t state = stateOf(each);
    if (state < 0 || each.term == source) continue;
    if (const Queue queue = kKinds[state >> 1]->queue; queue != Queue::None) {
      schedule(each, queue);
    } else if (!run(each, state, cause)) {
      return false;
    }
  }
  spend(total);
  return true;
}

bool Solver::wakeChanged() {
  while (changed_.first != kEnd) {
    const Variable changed{unlink(changed_, kNextOfRecord)};
    const auto pending = std::exchange(context.at(changed.at(Variable::Pending)), kIdle).bits >> 3;
    const auto wake = [&](Trigger trigger, unsigned events) {
      const Cell watchers =
          context.at(changed.at(Variable::Watchers, static_cast<std::size_t>(trigger)));
      return watchers == kNil || (pending & events) == 0 ||
             wakeWatchers(watchers, changed, pending >> kEventBits);
    };
    if (!wake(Trigger::Fixed, kFixedEvent) || !wake(Trigger::Min, kMinEvent) ||
        !wake(Trigger::Max, kMaxEvent) || !wake(Trigger::Bounds, kMinEvent | kMaxEvent) ||
        !wake(Trigger::Any, kEventMask)) {
      return false;
    }
    if ((pending & kFixedEvent) != 0) bindOwner(changed);
  }
  return true;
}

bool Solver::propagate() {
  while (true) {
    if (!wakeChanged()) return false;
    Chain* const queue = std::ranges::find_if(queues_, &Chain::first);
    if (queue == queues_.end()) return true;
    const Propagator next{unlink(*queue, kNextOfPropagator)};
    const std::int64_t state = stateOf(next);
    if (state < 0) continue;
    spend(count(next));
    if (!run(next, state, {})) return false;
  }
}

bool Solver::settle() {
  if (!propagate()) return false;
  if (!custom_.empty()) {
    // Binding this variable has the machine call clpfd:attr_unify_hook/2.
    const Cell goals = context.compound("call"_atom, {context.list(custom_)});
    context.bind(
        context.attributedVariable(context.compound("att"_atom, {"clpfd"_cell, goals, kNil})),
        kNil);
  }
  isLabeling() ? trial_.keep() : trial_.keepAndTidy();
  return isSettled_ = true;
}

int& Solver::repeatsOf(Offset term) {
  if (!repeats_) repeats_ = std::make_unique<FlatMap<Offset, int>>();
  return (*repeats_)[term];
}

void Solver::heedLimits() {
  nextHeed_ = work_ + kWorkBetweenHeeds;
  longWork_.heedLimits();
  // The trail needs each cell once, however often a long propagation has changed it.
  if (trial_.trailBytes() > 4 * tidyTrailBytes_ + kShortTrailBytes) {
    trial_.forgetRepeats();
    tidyTrailBytes_ = trial_.trailBytes();
  }
}

void Solver::clearQueues() {
  while (changed_.first != kEnd) {
    context.at(Variable{unlink(changed_, kNextOfRecord)}.at(Variable::Pending)) = kIdle;
  }
  for (Chain& queue : queues_) {
    while (queue.first != kEnd) unlink(queue, kNextOfPropagator);
  }
}

}  // namespace orrery::fd
