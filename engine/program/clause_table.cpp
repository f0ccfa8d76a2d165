#include "engine/program/clause_table.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include "engine/code/code.hpp"
#include "engine/process/process_lock.hpp"
#include "engine/program/clause_match.hpp"
#include "engine/program/rule_codes.hpp"
#include "engine/terms/small_stack.hpp"

namespace orrery {
namespace {

/// The lists of garbage keep room for so many.
constexpr std::size_t kKeptGarbage = 16384;
/// Besides the one for each argument.
constexpr std::size_t kMostShapedIndexes = 24;
constexpr int kMostFruitlessTries = 6;
/// At the most, for a node and for slots that have just doubled.
constexpr std::size_t kIndexBytesOfClause = 136;
/// A call is worth a better index if half of so many of its first candidates clash with it.
constexpr std::size_t kTrialCandidates = 16;

/// The next clause that was alive when the call began, or null.
[[gnu::always_inline]] inline Clause* takeCandidate(Cursor& cursor) {
  auto& [keyed, unkeyed, generation, opaque, inherited] = cursor;
  while (unkeyed.next != nullptr) {
    const bool keyedFirst =
        keyed.next != nullptr && keyed.next->clause->order() < unkeyed.next->clause->order();
    Clause* clause = keyedFirst ? keyed.take() : unkeyed.take();
    if (clause->erased > generation) return clause;
  }
  while (keyed.next != nullptr) {
    if (Clause* clause = keyed.take(); clause->erased > generation) return clause;
  }
  return nullptr;
}

}  // namespace

ClauseTable::ClauseTable(std::size_t arity, const TableCommons& commons)
    : commons_(commons), arity_(arity), pool_(commons.storage) {}

ClauseTable::~ClauseTable() {
  for (const DeadNode dead : deadNodes_) dead.pool->free(dead.node, sizeof(ClauseNode));
  for (Index* index = indexes_; index != nullptr;) delete std::exchange(index, index->next);
  for (const ClauseNode* node = all_.first; node != nullptr; node = node->next) {
    if (node->clause->erased == Clause::kAlive) destroy(node->clause);
  }
  all_.freeNodes(pool_);
  for (Clause* clause : deadClauses_) destroy(clause);
}

void ClauseTable::destroy(Clause* clause) {
  if (clause->code != nullptr) commons_.ruleCodes.release(*clause);
  pool_.free(clause, sizeof(Clause) + clause->cells().size_bytes());
}

std::vector<Clause*> ClauseTable::listOwn() const {
  std::vector<Clause*> clauses;
  clauses.reserve(all_.live);
  for (const ClauseNode* node = all_.first; node != nullptr; node = node->next) {
    if (node->clause->erased == Clause::kAlive) clauses.push_back(node->clause);
  }
  return clauses;
}

[[gnu::flatten]] Clause* ClauseTable::advance(Cursor& cursor, const Store& store,
                                              std::span<const Cell> arguments) const {
  if (base_ != nullptr && cursor.generation < allHiddenAt_) [[unlikely]] {
    return advanceInLayers(cursor, store, arguments);
  }
  const Arguments call = callOf(store, arguments);
  std::size_t passed = 0;
  Clause* clause = nullptr;
  while ((clause = takeCandidate(cursor)) != nullptr && !mayMatch(call, *clause, cursor.opaque)) {
    ++passed;
  }
  notePassed(passed);
  return clause;
}

Cursor ClauseTable::select(const Store& store, std::span<const Cell> arguments) const {
  const FunctorSet& mutables = commons_.mutables.forPredicate(rules_ != 0);
  const FunctorSet* opaque = size() <= kMostScannedWhole && !mutables.empty() ? &mutables : nullptr;
  if (inherited_ != 0) [[unlikely]] {
    return selectInLayers(store, arguments, opaque);
  }
  return selectOwn(store, arguments, opaque);
}

// Bindings that were made after the call must not choose an index, so none looks into a compound.
std::pair<Cursor, Clause*> ClauseTable::resume(const Store& store, std::span<const Cell> arguments,
                                               Generation birth) const {
  Cursor cursor = selectOwn(store, arguments, &commons_.mutables.forPredicate(true));
  Clause* clause = takeCandidate(cursor);
  while (clause != nullptr && clause->born != birth) clause = takeCandidate(cursor);
  return {cursor, clause};
}

Cursor ClauseTable::selectOwn(const Store& store, std::span<const Cell> arguments,
                              const FunctorSet* opaque) const {
  std::size_t fewest = all_.live;
  Cursor best{all_.run(), {}, generation_, opaque};
  if (fewest < kIndexedFrom) return best;
  bool hasKey = false;
  for (std::uint32_t position = 0; position < arguments.size(); ++position) {
    const Cell key = TermCells(&store.at(0)).key(arguments[position]);
    if (!key) continue;
    hasKey = true;
    const Index* index = indexOn(position);
    if (index == nullptr) index = buildIndex(KeyShape(position));
    if (index != nullptr) index->offer(key, best, fewest);
    if (fewest <= kFewClauses) return best;
  }
  if (hasKey && opaque == nullptr) refine(best, fewest, store, arguments);
  return best;
}

/// Tries the indexes that have shapes, and builds another if calls have paid for it.
void ClauseTable::refine(Cursor& best, std::size_t fewest, const Store& store,
                         std::span<const Cell> arguments) const {
  const Arguments call = callOf(store, arguments);
  const auto consider = [&](const Index& index) {
    if (const Cell key = index.keyOf(call)) index.offer(key, best, fewest);
  };
  std::size_t shaped = 0;
  for (const Index* index = indexes_.load(std::memory_order_acquire); index != nullptr;
       index = index->next) {
    if (index->shape.isSimple()) continue;
    ++shaped;
    consider(*index);
    if (fewest <= kFewClauses) return;
  }
  const int tries = fruitlessTries_.load(std::memory_order_relaxed);
  if (passedOver_.load(std::memory_order_relaxed) < std::size_t{all_.live} << tries ||
      shaped >= kMostShapedIndexes)
    return;
  const Clause* sample = sampleClashing(best, store, arguments);
  if (sample == nullptr) return;
  passedOver_.store(0, std::memory_order_relaxed);
  std::optional<KeyShape> shape = betterShape(call, *sample, fewest);
  const Index* built = shape ? buildIndex(std::move(*shape)) : nullptr;
  fruitlessTries_.store(built != nullptr ? 0 : std::min(tries + 1, kMostFruitlessTries),
                        std::memory_order_relaxed);
  if (built != nullptr) consider(*built);
}

/// Of the shapes that tell the call from the sample, the one that would leave it the fewest
/// candidates, if that is half of what it has or less.
std::optional<KeyShape> ClauseTable::betterShape(Arguments call, const Clause& sample,
                                                 std::size_t fewest) const {
  const std::vector<Clause*> clauses = listOwn();
  std::optional<KeyShape> best;
  std::size_t bar = fewest / 2 + 1;
  for (const int wholeFrom : {0, 1, 2, 3, 4, 8, 64}) {
    KeyShape shape(call, headOf(sample.cells(), arity_), wholeFrom);
    std::size_t allowance = 4 * std::size_t{sample.size};
    const Cell wanted = shape.keyOf(call, allowance);
    std::size_t left = 0;
    for (auto each = clauses.begin(); each != clauses.end() && left < bar; ++each) {
      allowance = SIZE_MAX;
      const Cell key =
          (*each)->tree ? shape.keyOf(headOf((*each)->cells(), arity_), allowance) : Cell{};
      left += !key || key == wanted ? 1 : 0;
    }
    if (left >= bar) continue;
    best = std::move(shape);
    bar = left / 2;
    if (left <= kFewClauses) break;
  }
  return best;
}

/// One of the candidates that clash with the call, drawn evenly so that it is of the commonest form
/// more often than not. Null if the call is served well enough.
const Clause* ClauseTable::sampleClashing(Cursor cursor, const Store& store,
                                          std::span<const Cell> arguments) const {
  std::uint64_t random = passedOver_.load(std::memory_order_relaxed);
  for (const Cell argument : arguments) random += argument.bits;
  const Clause* sample = nullptr;
  std::size_t seen = 0;
  std::size_t clashing = 0;
  while (const Clause* clause = takeCandidate(cursor)) {
    if (clause->tree && !mayMatch(callOf(store, arguments), *clause, cursor.opaque)) {
      random = scatter(random + 1);
      if ((random >> 24) % ++clashing == 0) sample = clause;
    }
    if (++seen == kTrialCandidates && 2 * clashing < seen) return nullptr;
  }
  return clashing > kFewClauses ? sample : nullptr;
}

/// Or finds it, if it is there already. Null if there is no memory for it.
[[gnu::noinline]] const ClauseTable::Index* ClauseTable::buildIndex(KeyShape shape) const try {
  if (!commons_.caches.hasRoom(all_.live * kIndexBytesOfClause)) return nullptr;
  const NoFork noFork;
  const std::lock_guard lock(building_);
  for (const Index* index = indexes_; index != nullptr; index = index->next) {
    if (index->shape == shape) return index;
  }
  auto built = std::make_unique<Index>(std::move(shape), commons_.caches);
  for (Clause* clause : listOwn()) {
    Chain& chain = built->chainFor(headOf(clause->cells(), arity_), clause->tree);
    link(chain, built->pool.allocate(sizeof(ClauseNode)), *clause, End::Back);
  }
  built->next = indexes_;
  indexes_.store(built.get(), std::memory_order_release);
  return built.release();
} catch (const std::bad_alloc&) {
  return nullptr;
}

void ClauseTable::link(Chain& chain, void* memory, Clause& clause, End end) const {
  auto* node =
      new (memory) ClauseNode{&clause, end == End::Front ? chain.first : nullptr, generation_};
  if (chain.first == nullptr) {
    chain.first = chain.last = node;
  } else if (end == End::Front) {
    chain.first = node;
  } else {
    chain.last = chain.last->next = node;
  }
  if (chain.first == node) chain.firstClause = &clause;
  ++chain.live;
}

std::size_t ClauseTable::growthFor(std::size_t cells) const {
  const std::size_t bytes = sizeof(Clause) + cells * sizeof(Cell);
  return pool_.hasFree(bytes) ? 0 : bytes;
}

Clause& ClauseTable::add(std::span<const Cell> record, bool isTree, End end, SourcePlace place,
                         DialectId dialect) {
  struct Link {
    Chain* chain;
    Pool* pool;
    void* node;
  };
  SmallStack<Link, 8> links;
  const std::size_t bytes = sizeof(Clause) + record.size_bytes();
  void* memory = pool_.allocate(bytes);
  try {
    const auto prepare = [&](Chain& chain, Pool& pool) {
      links.push({&chain, &pool, nullptr});
      links.top().node = pool.allocate(sizeof(ClauseNode));
    };
    prepare(all_, pool_);
    for (Index* index = indexes_; index != nullptr; index = index->next) {
      prepare(index->chainFor(headOf(record, arity_), isTree), index->pool);
    }
    if (byBirth_) byBirth_->emplace(generation_ + 1, static_cast<Clause*>(memory));
  } catch (const std::bad_alloc&) {
    pool_.free(memory, bytes);
    for (const Link& each : links.items()) {
      if (each.node != nullptr) each.pool->free(each.node, sizeof(ClauseNode));
    }
    throw;
  }
  auto* clause = new (memory) Clause{.born = ++generation_,
                                     .code = nullptr,
                                     .place = place,
                                     .size = static_cast<std::uint32_t>(record.size()),
                                     .flat = std::ranges::all_of(record, &Cell::isImmediate),
                                     .tree = isTree,
                                     .addedInFront = end == End::Front,
                                     .frozen = commons_.isFrozen,
                                     .dialect = dialect,
                                     .erased = Clause::kAlive};
  std::ranges::copy(record, reinterpret_cast<Cell*>(clause + 1));
  if (!clause->isFact(arity_)) ++rules_;
  if (!clause->isFact(arity_) || !clause->flat) hasOnlyRows_ = false;
  for (const Link& each : links.items()) link(*each.chain, each.node, *clause, end);
  return *clause;
}

Clause* ClauseTable::bornAt(Generation birth) const {
  if (base_ != nullptr && birth <= base_->generation_) {
    Clause* clause = base_->bornAt(birth);
    return clause != nullptr && !isErased(*clause) ? clause : nullptr;
  }
  // The due tasks of many engines may ask a snapshot's table.
  const NoFork noFork;
  const std::lock_guard lock(building_);
  if (!byBirth_) {
    auto made = std::make_unique<FlatMap<Generation, Clause*>>();
    for (Clause* clause : listOwn()) made->emplace(clause->born, clause);
    byBirth_ = std::move(made);
  }
  const auto found = byBirth_->find(birth);
  return found == byBirth_->end() ? nullptr : found->second;
}

void ClauseTable::erase(Clause& clause) {
  if (clause.frozen) return hide(clause);
  struct Link {
    Chain* chain;
    Pool* pool;
  };
  SmallStack<Link, 8> links;
  links.push({&all_, &pool_});
  for (Index* index = indexes_; index != nullptr; index = index->next) {
    links.push({&index->chainFor(headOf(clause.cells(), arity_), clause.tree), &index->pool});
  }
  // So that erasing from the front, which is what makes room, never has to leave a clause linked.
  if (const std::size_t needed = deadNodes_.size() + links.items().size();
      needed > deadNodes_.capacity()) {
    deadNodes_.reserve(2 * needed);
  }
  deadClauses_.push_back(&clause);
  if (byBirth_) byBirth_->erase(clause.born);
  clause.erased = ++generation_;
  if (!clause.isFact(arity_)) --rules_;
  for (const Link& each : links.items()) unlink(*each.chain, *each.pool, clause);
}

/// Takes an erased clause out of a chain. Near the front, the few nodes before it are copied, and
/// the copies lead past it. Elsewhere it stays until half of the chain is dead, and so it does if
/// there is no memory for the copies.
void ClauseTable::unlink(Chain& chain, Pool& pool, Clause& clause) noexcept {
  --chain.live;
  if (chain.firstClause == &clause && chain.dead == 0) {
    deadNodes_.push_back({chain.first, generation_, &pool});
    chain.first = chain.first->next;
    if (chain.first == nullptr) chain.last = nullptr;
    chain.firstClause = chain.first != nullptr ? chain.first->clause : nullptr;
    if (clause.lingering == 0) clause.unlinked = generation_;
    return;
  }
  ++chain.dead;
  ++clause.lingering;
  const ClauseNode* stop = chain.first;
  for (std::size_t steps = 0; stop->clause != &clause && steps < kFewClauses; ++steps) {
    stop = stop->next;
  }
  // If the first try finds no memory, the next are few.
  if (chain.dead > chain.live && (chain.dead - chain.live <= 2 || std::popcount(chain.live) <= 1)) {
    stop = chain.last;
  } else if (stop->clause != &clause) {
    return;
  }
  while (stop->next != nullptr && stop->next->clause->erased != Clause::kAlive) stop = stop->next;
  bypass(chain, pool, stop);
}

/// Replaces the nodes up to `stop` with copies of the live ones.
[[gnu::noinline]] void ClauseTable::bypass(Chain& chain, Pool& pool,
                                           const ClauseNode* stop) noexcept {
  Chain front;
  const std::size_t deadBefore = deadNodes_.size();
  try {
    for (ClauseNode* node = chain.first; node != stop->next; node = node->next) {
      deadNodes_.push_back({node, generation_, &pool});
      if (node->clause->erased != Clause::kAlive) continue;
      link(front, pool.allocate(sizeof(ClauseNode)), *node->clause, End::Back);
    }
  } catch (const std::bad_alloc&) {
    deadNodes_.resize(deadBefore);
    return front.freeNodes(pool);
  }
  for (const DeadNode& dead : std::span(deadNodes_).subspan(deadBefore)) {
    Clause& left = *dead.node->clause;
    if (left.erased == Clause::kAlive) continue;
    --chain.dead;
    if (--left.lingering == 0) left.unlinked = generation_;
  }
  if (stop->next == nullptr) chain.last = front.last;
  if (front.last != nullptr) front.last->next = stop->next;
  chain.first = front.first != nullptr ? front.first : stop->next;
  if (chain.first != nullptr) chain.firstClause = chain.first->clause;
}

void ClauseTable::reclaim(std::span<const Generation> open) {
  const auto isReachable = [open](Generation from, Generation until) {
    const auto cursor = std::ranges::lower_bound(open, from);
    return cursor != open.end() && *cursor < until;
  };
  std::erase_if(deadNodes_, [&](DeadNode dead) {
    if (isReachable(dead.node->born, dead.since)) return false;
    dead.pool->free(dead.node, sizeof(ClauseNode));
    return true;
  });
  std::erase_if(deadClauses_, [&](Clause* clause) {
    Code* code = clause->code;
    const bool running = code != nullptr && code->isRunning();
    if (running || clause->lingering != 0 || isReachable(clause->born, clause->unlinked)) {
      return false;
    }
    destroy(clause);
    return true;
  });
  if (deadNodes_.capacity() > kKeptGarbage + 4 * deadNodes_.size()) deadNodes_.shrink_to_fit();
  if (deadClauses_.capacity() > kKeptGarbage + 4 * deadClauses_.size())
    deadClauses_.shrink_to_fit();
  // Looking for memory to give back takes time, and is not worth it while there is plenty.
  const auto isPlentiful = [](const Budget& budget) { return budget.hasRoom(7 * budget.used()); };
  if (isPlentiful(commons_.storage) && isPlentiful(commons_.caches)) return;
  pool_.trim();
  for (Index* index = indexes_; index != nullptr; index = index->next) index->shrinkFor(all_.live);
}

}  // namespace orrery
