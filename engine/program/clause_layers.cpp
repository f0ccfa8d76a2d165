// Tables that lie on a snapshot's.
//
// The frozen clauses never change, and are older than all that the engine adds. So a call merges
// the candidates of both tables by their order, and leaves out those that the engine has *hidden*.
// A change costs as much as it would in a table of the engine's own, however large the frozen one.
#include <algorithm>
#include <bit>

#include "engine/program/clause_match.hpp"
#include "engine/program/clause_table.hpp"
#include "engine/program/rule_codes.hpp"

namespace orrery {
namespace {

/// Of an entry in either of the maps of what is hidden, when they have just doubled.
constexpr std::size_t kHiddenBytes = 64;

std::uint64_t addressOf(const void* pointer) { return std::bit_cast<std::uint64_t>(pointer); }

}  // namespace

/// A frozen table that belongs to no one snapshot. Facts have no code, which would tie them to one.
struct ClauseTable::SharedFacts {
  SharedFacts(const ClauseTable& source, std::size_t limit)
      : storage(limit), caches(limit), table(source.arity_, commons) {
    table.copyFrozen(source);
  }

  Budget storage;
  Budget caches;
  RuleCodes noRules;
  TableCommons commons{
      .storage = storage, .caches = caches, .ruleCodes = noRules, .isFrozen = true};
  ClauseTable table;
};

void ClauseTable::inherit(const ClauseTable& frozen) {
  generation_ = frozen.generation_;
  if (frozen.size() == 0) return;
  base_ = frozen.base_ != nullptr ? frozen.base_ : &frozen;
  inherited_ = frozen.size();
  rules_ = frozen.rules_;
}

void ClauseTable::freezeFrom(const ClauseTable& source) {
  if (source.rules_ != 0 || source.size() <= kMostScannedWhole) return copyFrozen(source);
  facts_ = (source.isAsInherited() ? *source.base_ : source).frozenCopy_.lock();
  if (!facts_ || facts_->generation_ != source.generation_) {
    const auto made = std::make_shared<SharedFacts>(source, commons_.caches.limit());
    facts_ = std::shared_ptr<const ClauseTable>(made, &made->table);
    source.frozenCopy_ = facts_->frozenCopy_ = facts_;
  }
  inherit(*facts_);
}

void ClauseTable::copyFrozen(const ClauseTable& source) {
  for (const Clause* clause : source.list()) {
    generation_ = clause->born - 1;
    Clause& copy = add(clause->cells(), clause->tree, End::Back, clause->place, clause->dialect);
    copy.addedInFront = clause->addedInFront;
  }
  generation_ = source.generation_;
  for (const ClauseTable* layer : {source.base_, &source}) {
    const Index* index = layer != nullptr ? layer->indexes_.load() : nullptr;
    for (; index != nullptr; index = index->next) buildIndex(index->shape);
  }
  // Or else the first engine to ask would have to wait for it.
  if (!hasIndexes() && size() > kMostScannedWhole && arity_ != 0) buildIndex(KeyShape(0));
}

// Reading.

Generation ClauseTable::hiddenAt(const Clause& clause) const {
  if (!hidden_) return Clause::kAlive;
  const auto found = hidden_->clauses.find(addressOf(&clause));
  return found == hidden_->clauses.end() ? Clause::kAlive : found->second;
}

const ClauseNode* ClauseTable::firstShown(const ClauseNode* first) const {
  if (!hidden_) return first;
  const auto found = hidden_->starts.find(addressOf(first));
  return found == hidden_->starts.end() ? first : found->second;
}

std::vector<Clause*> ClauseTable::list() const {
  std::vector<Clause*> clauses = listOwn();
  if (inherited_ == 0) return clauses;
  std::vector<Clause*> frozen = base_->listOwn();
  std::erase_if(frozen, [this](const Clause* clause) { return isErased(*clause); });
  const auto back = std::ranges::find_if(clauses, [](Clause* own) { return !own->addedInFront; });
  clauses.insert(back, frozen.begin(), frozen.end());
  return clauses;
}

[[gnu::noinline]] Cursor ClauseTable::selectInLayers(const Store& store,
                                                     std::span<const Cell> arguments,
                                                     const FunctorSet* opaque) const {
  const Cursor frozen = base_->selectOwn(store, arguments, opaque);
  if (isAsInherited()) return frozen;
  Cursor cursor = selectOwn(store, arguments, opaque);
  cursor.inherited = {frozen.keyed, frozen.unkeyed};
  for (Cursor::Run& run : cursor.inherited) run.next = firstShown(run.next);
  return cursor;
}

[[gnu::noinline]] Clause* ClauseTable::advanceInLayers(Cursor& cursor, const Store& store,
                                                       std::span<const Cell> arguments) const {
  if (cursor.generation <= base_->generation_) return base_->advance(cursor, store, arguments);
  const Arguments call = callOf(store, arguments);
  const std::array runs{&cursor.keyed, &cursor.unkeyed, &cursor.inherited.front(),
                        &cursor.inherited.back()};
  const auto orderOf = [](const Cursor::Run* run) {
    return run->next != nullptr ? run->next->clause->order() : INT64_MAX;
  };
  std::size_t passedOwn = 0;
  std::size_t passedFrozen = 0;
  Clause* found = nullptr;
  while (found == nullptr) {
    Cursor::Run& earliest = *std::ranges::min(runs, {}, orderOf);
    if (earliest.next == nullptr) break;
    Clause* clause = earliest.take();
    if (!mayMatch(call, *clause, cursor.opaque)) {
      ++(clause->frozen ? passedFrozen : passedOwn);
    } else if ((clause->frozen ? hiddenAt(*clause) : clause->erased) > cursor.generation) {
      found = clause;
    }
  }
  notePassed(passedOwn);
  base_->notePassed(passedFrozen);
  return found;
}

// Changing.

/// New calls start past the hidden clauses at the front of each chain, so that a queue can be
/// emptied in linear time.
void ClauseTable::hide(const Clause& clause) {
  if (!hidden_) hidden_ = std::make_unique<Hidden>(commons_.storage);
  hidden_->clauses.emplace(addressOf(&clause), generation_ + 1);
  ++generation_;
  if (!clause.isFact(arity_)) --rules_;
  if (--inherited_ == 0) allHiddenAt_ = generation_;
  const auto moveStart = [this](const Chain& chain) {
    if (chain.live <= kFewClauses) return;
    const ClauseNode* const before = firstShown(chain.first);
    const ClauseNode* node = before;
    while (node != nullptr && isErased(*node->clause)) node = node->next;
    if (node != before) hidden_->starts.insert_or_assign(addressOf(chain.first), node);
  };
  try {
    moveStart(base_->all_);
    for (const Index* index = base_->indexes_; index != nullptr; index = index->next) {
      moveStart(index->chainOf(headOf(clause.cells(), arity_), clause.tree));
    }
  } catch (const std::bad_alloc&) {
    // Calls then pass over the hidden clauses one by one.
  }
  hidden_->charge.set(kHiddenBytes * (hidden_->clauses.size() + hidden_->starts.size()));
}

}  // namespace orrery
