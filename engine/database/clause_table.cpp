#include "engine/database/clause_table.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include "engine/compiler/code.hpp"

namespace orrery {
namespace {

/// A call looks for a better index only while it has more candidates than this.
constexpr std::size_t kFewClauses = 4;
constexpr std::size_t kIndexedFrom = 9;
/// A deep key looks at this many subterms.
constexpr std::size_t kDeepKeyCells = 16;

/// Reads terms alike on a heap and in a record.
class Terms {
 public:
  explicit Terms(const Store& store) : base_(&store.at(0)) {}
  explicit Terms(const Clause& clause) : base_(clause.cells().data()) {}

  /// What two terms must have in common to unify; none for a variable.
  Cell key(Cell term) const {
    if (term.isImmediate()) return term;
    if (term.isVariable()) return {};
    if (term.isList()) return kListFunctor;
    const Cell* cells = cellsOf(term);
    return term.isStructure() ? cells[0] : digest(cells[0].bits + cells[1].bits);
  }

  /// Combines the keys of the first subterms, breadth first; none if one is a variable.
  Cell deepKey(Cell term) const {
    std::array<Cell, kDeepKeyCells> queue{term};
    std::uint64_t hash = 0;
    for (std::size_t next = 0, end = 1; next < end; ++next) {
      term = deref(queue[next]);
      const Cell shallow = key(term);
      if (!shallow) return {};
      hash = std::rotl(scatter(hash ^ shallow.bits), 29);
      if (!term.isCompound()) continue;
      const Cell* arguments = cellsOf(term) + (term.isStructure() ? 1 : 0);
      for (std::size_t index = 0; index < shallow.arity() && end < queue.size(); ++index) {
        queue[end++] = arguments[index];
      }
    }
    return digest(hash);
  }

  /// Whether a compound of these terms has another constant than `pattern` in some argument.
  /// `pattern` is of `patterns`, and has the same functor.
  bool clashesInside(Cell term, Terms patterns, Cell pattern) const {
    const std::size_t first = term.isList() ? 0 : 1;
    const Cell* given = cellsOf(term) + first;
    const Cell* wanted = patterns.cellsOf(pattern) + first;
    const std::size_t arity = key(term).arity();
    for (std::size_t index = 0; index < arity; ++index) {
      if (!wanted[index].isImmediate()) continue;
      const Cell argument = deref(given[index]);
      if (argument != wanted[index] && !argument.isVariable()) return true;
    }
    return false;
  }

 private:
  static Cell digest(std::uint64_t bits) {
    return Cell::pointer(Tag::Box, scatter(bits ^ bits >> 32) & ~Cell::kTagMask);
  }
  const Cell* cellsOf(Cell pointer) const { return base_ + pointer.offset() / sizeof(Cell); }
  Cell deref(Cell term) const {
    while (term.isVariable() && *cellsOf(term) != term) term = *cellsOf(term);
    return term;
  }

  const Cell* base_;
};

/// For a bound argument, and a compound or a box in the clause.
[[gnu::noinline]] bool clashes(const Store& store, Cell argument, const Clause& clause,
                               Cell wanted) {
  return Terms(clause).key(wanted) != Terms(store).key(argument) ||
         (wanted.isCompound() && Terms(store).clashesInside(argument, Terms(clause), wanted));
}

/// Such as [H|T], which no list cell clashes with.
bool isOpenList(const Clause& clause, Cell pattern) {
  const Cell* pair = &clause.cells()[pattern.offset() / sizeof(Cell)];
  return pattern.isList() && !pair[0].isImmediate() && !pair[1].isImmediate();
}

[[gnu::always_inline]] inline bool mayMatch(const Store& store, const Clause& clause,
                                            std::span<const Cell> arguments) {
  const Cell* pattern = clause.cells().data();
  for (const Cell argument : arguments) {
    const Cell wanted = *pattern++;
    if (argument.isVariable() || wanted.isVariable()) continue;
    if (wanted.isImmediate() ? wanted != argument : wanted.tag() != argument.tag()) return false;
    if (wanted.isImmediate() || isOpenList(clause, wanted)) continue;
    if (clashes(store, argument, clause, wanted)) return false;
  }
  return true;
}

/// The next clause of a run that is not empty.
Clause* take(Cursor::Run& run) {
  const ClauseNode* node = run.next;
  run.next = node == run.last ? nullptr : node->next;
  return node->clause;
}

}  // namespace

/// An open-addressed table of chains, by the key of one argument.
class ClauseTable::Index {
 public:
  Index(std::uint32_t position, bool isDeep) : argument(position), deep(isDeep), slots_(16) {}

  Cell keyOf(Terms terms, Cell term) const { return deep ? terms.deepKey(term) : terms.key(term); }

  /// Empty if no clause has the key.
  const Chain& find(Cell key) const { return slots_[placeOf(key)].chain; }

  Chain& chainFor(const Clause& clause) {
    const Cell key = keyOf(Terms(clause), clause.cells()[argument]);
    if (!key) return unkeyed;
    if (4 * used_ >= 3 * slots_.size()) rehash();
    Slot& slot = slots_[placeOf(key)];
    if (!slot.key) ++used_;
    slot.key = key;
    return slot.chain;
  }

  template <class Visit>
  void forEachChain(Visit visit) const {
    visit(unkeyed);
    for (const Slot& slot : slots_) visit(slot.chain);
  }

  const std::uint32_t argument;
  const bool deep;
  Chain unkeyed;
  Index* next = nullptr;

 private:
  struct Slot {
    Cell key;
    Chain chain;
  };

  /// Keys are often consecutive integers or atoms, and are often visited in order. Those get
  /// consecutive slots, so a collision must leap by a stride of its own to get clear of them.
  std::size_t placeOf(Cell key) const {
    const std::size_t mask = slots_.size() - 1;
    const std::uint64_t number = key.bits >> 3;
    std::size_t place =
        (number + (scatter(number >> std::countr_zero(slots_.size())) >> 32)) & mask;
    while (slots_[place].key && slots_[place].key != key) {
      place = (place + (scatter(key.bits) >> 32 | 1)) & mask;
    }
    return place;
  }

  /// Also forgets the keys whose clauses are all gone.
  void rehash() {
    const auto isLive = [](const Slot& slot) { return slot.chain.first != nullptr; };
    used_ = std::ranges::count_if(slots_, isLive);
    for (const Slot& slot :
         std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * used_ + 16)))) {
      if (isLive(slot)) slots_[placeOf(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

[[gnu::flatten]] Clause* Cursor::advance(const Store& store, std::span<const Cell> arguments) {
  const auto suits = [&](const Clause* clause) {
    return clause->erased > generation && mayMatch(store, *clause, arguments);
  };
  while (unkeyed.next != nullptr) {
    const bool keyedFirst =
        keyed.next != nullptr && keyed.next->clause->order() < unkeyed.next->clause->order();
    if (Clause* clause = take(keyedFirst ? keyed : unkeyed); suits(clause)) return clause;
  }
  while (keyed.next != nullptr) {
    if (Clause* clause = take(keyed); suits(clause)) return clause;
  }
  return nullptr;
}

ClauseTable::ClauseTable(std::size_t arity) : arity_(arity) {}

ClauseTable::~ClauseTable() {
  for (Index* index = indexes_; index != nullptr;) {
    destroy(*index);
    delete std::exchange(index, index->next);
  }
  for (const ClauseNode* node = all_.first; node != nullptr; node = node->next) {
    if (node->clause->erased == Clause::kAlive) destroy(node->clause);
  }
  destroy(all_);
  for (const DeadNode dead : deadNodes_) pool_.free(dead.node, sizeof(ClauseNode));
  for (Clause* clause : deadClauses_) destroy(clause);
}

void ClauseTable::destroy(Clause* clause) {
  delete clause->code.load();
  pool_.free(clause, sizeof(Clause) + clause->cells().size_bytes());
}

void ClauseTable::destroy(const Chain& chain) const {
  for (ClauseNode* node = chain.first; node != nullptr;) {
    pool_.free(std::exchange(node, node->next), sizeof(ClauseNode));
  }
}

void ClauseTable::destroy(const Index& index) const {
  index.forEachChain([this](const Chain& chain) { destroy(chain); });
}

std::size_t ClauseTable::bytesFor(std::size_t cells) {
  return sizeof(Clause) + sizeof(ClauseNode) + cells * sizeof(Cell);
}

std::vector<Clause*> ClauseTable::list() const {
  std::vector<Clause*> clauses;
  clauses.reserve(size());
  for (const ClauseNode* node = all_.first; node != nullptr; node = node->next) {
    if (node->clause->erased == Clause::kAlive) clauses.push_back(node->clause);
  }
  return clauses;
}

Cursor ClauseTable::select(const Store& store, std::span<const Cell> arguments) const {
  Cursor best{all_.run(), {}, generation_};
  std::size_t fewest = size();
  if (fewest < kIndexedFrom) return best;
  for (const bool deep : {false, true}) {
    for (std::uint32_t position = 0; position < arguments.size(); ++position) {
      const Cell argument = arguments[position];
      if (deep ? !argument.isCompound() : argument.isVariable()) continue;
      const Cell key = deep ? Terms(store).deepKey(argument) : Terms(store).key(argument);
      if (!key) continue;
      const Index* known = findIndex(position, deep);
      const Index& index = known != nullptr ? *known : buildIndex(position, deep);
      const Chain& keyed = index.find(key);
      if (keyed.live + index.unkeyed.live >= fewest) continue;
      if (keyed.live != 0) __builtin_prefetch(keyed.firstClause + 1);
      fewest = keyed.live + index.unkeyed.live;
      best = {keyed.run(), index.unkeyed.run(), generation_};
      if (fewest <= kFewClauses) return best;
    }
  }
  return best;
}

const ClauseTable::Index* ClauseTable::findIndex(std::uint32_t argument, bool deep) const {
  const Index* index = indexes_.load(std::memory_order_acquire);
  while (index != nullptr && (index->argument != argument || index->deep != deep)) {
    index = index->next;
  }
  return index;
}

[[gnu::noinline]] const ClauseTable::Index& ClauseTable::buildIndex(std::uint32_t argument,
                                                                    bool deep) const {
  const std::lock_guard lock(building_);
  if (const Index* index = findIndex(argument, deep)) return *index;
  auto built = std::make_unique<Index>(argument, deep);
  try {
    for (Clause* clause : list()) link(built->chainFor(*clause), *clause, End::Back);
  } catch (const std::bad_alloc&) {
    destroy(*built);
    throw;
  }
  built->next = indexes_;
  indexes_.store(built.get(), std::memory_order_release);
  return *built.release();
}

void ClauseTable::link(Chain& chain, Clause& clause, End end) const {
  auto* node = new (pool_.allocate(sizeof(ClauseNode)))
      ClauseNode{&clause, end == End::Front ? chain.first : nullptr, generation_};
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

Clause& ClauseTable::add(std::span<const Cell> record, End end, SourcePlace place) {
  void* memory = pool_.allocate(sizeof(Clause) + record.size_bytes());
  auto* clause = new (memory) Clause{.born = ++generation_,
                                     .code = nullptr,
                                     .place = place,
                                     .size = static_cast<std::uint32_t>(record.size()),
                                     .flat = std::ranges::all_of(record, &Cell::isImmediate),
                                     .addedInFront = end == End::Front,
                                     .erased = Clause::kAlive};
  std::ranges::copy(record, reinterpret_cast<Cell*>(clause + 1));
  if (!clause->isFact(arity_)) ++rules_;
  link(all_, *clause, end);
  for (Index* index = indexes_; index != nullptr; index = index->next) {
    link(index->chainFor(*clause), *clause, end);
  }
  return *clause;
}

void ClauseTable::erase(Clause& clause) {
  deadClauses_.push_back(&clause);
  clause.erased = ++generation_;
  if (!clause.isFact(arity_)) --rules_;
  unlink(all_, clause);
  for (Index* index = indexes_; index != nullptr; index = index->next) {
    unlink(index->chainFor(clause), clause);
  }
}

/// Takes an erased clause out of a chain. Near the front, the few nodes before it are copied, and
/// the copies lead past it. Elsewhere it stays until half of the chain is dead.
void ClauseTable::unlink(Chain& chain, Clause& clause) {
  --chain.live;
  ++chain.dead;
  ++clause.lingering;
  const ClauseNode* stop = chain.first;
  for (std::size_t steps = 0; stop->clause != &clause && steps < kFewClauses; ++steps) {
    stop = stop->next;
  }
  if (chain.dead > chain.live) {
    stop = chain.last;
  } else if (stop->clause != &clause) {
    return;
  }
  while (stop->next != nullptr && stop->next->clause->erased != Clause::kAlive) stop = stop->next;

  Chain front;
  for (ClauseNode* node = chain.first; node != stop->next; node = node->next) {
    deadNodes_.push_back({node, generation_});
    if (node->clause->erased == Clause::kAlive) {
      link(front, *node->clause, End::Back);
    } else {
      --chain.dead;
      if (--node->clause->lingering == 0) node->clause->unlinked = generation_;
    }
  }
  if (stop->next == nullptr) chain.last = front.last;
  if (front.last != nullptr) front.last->next = stop->next;
  chain.first = front.first != nullptr ? front.first : stop->next;
  if (chain.first != nullptr) chain.firstClause = chain.first->clause;
}

std::size_t ClauseTable::reclaim(std::span<const Generation> open) {
  const auto isReachable = [open](Generation from, Generation until) {
    const auto cursor = std::ranges::lower_bound(open, from);
    return cursor != open.end() && *cursor < until;
  };
  std::erase_if(deadNodes_, [&](DeadNode dead) {
    if (isReachable(dead.node->born, dead.since)) return false;
    pool_.free(dead.node, sizeof(ClauseNode));
    return true;
  });
  std::size_t freed = 0;
  std::erase_if(deadClauses_, [&](Clause* clause) {
    Code* code = clause->code;
    const bool running = code != nullptr && code->isRunning();
    if (running || clause->lingering != 0 || isReachable(clause->born, clause->unlinked)) {
      return false;
    }
    freed += bytesFor(clause->size);
    destroy(clause);
    return true;
  });
  return freed;
}

}  // namespace orrery
