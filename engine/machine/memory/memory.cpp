// Growing and shrinking the stacks, and finding what they refer to outside themselves.
#include <algorithm>

#include "engine/machine/machine.hpp"
#include "engine/machine/memory/stack_walk.hpp"
#include "engine/task/waiting_variables.hpp"

namespace orrery {
namespace {

constexpr std::size_t kSmallBytes = std::size_t{1} << 20;
/// A stack is shrunk only when this much of it has fallen out of use.
constexpr std::size_t kIdleBytes = std::size_t{64} << 20;
/// With little alive, collections are nearly free, and a small heap stays in the cache. With more,
/// they are spaced further apart, until memory begins to matter.
constexpr std::size_t kNurseryBytes = std::size_t{1} << 20;
/// Beside other workers, fresh pages cost more than collections do: each machine needs its own.
constexpr std::size_t kSharedNurseryBytes = std::size_t{64} << 10;
constexpr std::size_t kRoomyBytes = std::size_t{16} << 20;
/// So much that is alive is not marked again at the next collection.
constexpr std::size_t kLeastTenuredBytes = std::size_t{256} << 10;
/// With a collection at every chance, a heap past this size is collected as it grows by an eighth.
constexpr std::size_t kEagerBytes = std::size_t{64} << 10;
/// Of the bytes that are committed ahead of a growing heap.
constexpr Offset kLeastBatch = Offset{32} << 10;
constexpr Offset kLargestBatch = Offset{256} << 10;

}  // namespace

std::size_t Machine::bytesUsed() const {
  return H + levelOf(stackTop(E)) + trailTop() + ledger.bytes();
}

Offset Machine::leastCollectAt() const {
  if (shared().settings.alwaysCollect) return 0;
  return std::min(copies.empty() ? kNurseryBytes : kSharedNurseryBytes, memoryLimit() / 4);
}

/// For a new copy. A source that has found much alive has put its next collection far off.
void Machine::planCollectionAfter(const Machine& source) {
  const auto stackBytes = static_cast<Offset>(shared().settings.alwaysCollect ? 0 : levelOf(B));
  collectAt_ = H + 8 * stackBytes + leastCollectAt();
  if (source.collectAt_ > collectAt_ + kNurseryBytes) collectAt_ = source.collectAt_;
  collectAllAt_ = source.collectAllAt_;
  mostOld_ = std::max(source.mostOld_, kLeastOldBytes);
}

void Machine::resizeStack(std::size_t bytes) {
  const Level frame = levelOf(E);
  const Level choice = levelOf(B);
  stackRegion_.resize(std::max(bytes, kSmallBytes) + kStackSlackBytes);
  stack = stackRegion_.data();
  stackLimit = stack + stackRegion_.size() - kStackSlackBytes;
  touchedStack_ = std::min<Offset>(touchedStack_, stackRegion_.size());
  E = frameAt(frame);
  B = choiceAt(choice);
}

void Machine::reserve() {
  check(H <= heapLimit + kHeapSlackBytes, "the heap has overrun its slack");
  check(stackTop(E) <= stackLimit + kStackSlackBytes, "the stack has overrun its slack");
  ensureHeap(0);
  if (stackTop(E) <= stackLimit) return;
  const auto used = static_cast<std::size_t>(levelOf(stackTop(E)));
  if (used > memoryLimit()) throw std::bad_alloc();
  resizeStack(used + used / 2);
  touchedStack_ = used;
}

/// At a call, where only the arguments are in registers.
void Machine::manageMemory(std::size_t arity) {
  const std::size_t limit = memoryLimit();
  touched_ = touchedHeap();
  if (H >= collectAt_ || bytesUsed() > limit) {
    // The old part of the heap stays where it is, unless it may be garbage.
    const bool eager = shared().settings.alwaysCollect;
    const bool isOverdue =
        copies.empty() ? H >= collectAllAt_ && !eager : copies.oldTop >= mostOld_;
    if (std::exchange(isCollectionRequested_, false) || isOverdue || bytesUsed() > limit / 2 ||
        (eager && work() % 16 == 0)) {
      forgetCopies();
    }
    const Offset oldTop = copies.oldTop;
    const Offset youngBytes = H - oldTop;
    if (oldTop == 0) WaitingVariables::releaseValues(*this);
    collect(arity);
    if (bytesUsed() > limit / 2 && WaitingVariables::forgetAll(*this)) collect(arity);
    // So close to the limit, collections would take all the time.
    if (bytesUsed() > limit - limit / 8) throw std::bad_alloc();
    planCollection(oldTop, youngBytes);
    if (heapLimit > collectAt_ + kIdleBytes) resizeHeap(std::max(collectAt_, kSmallBytes));
  }
  const auto used = static_cast<std::size_t>(levelOf(stackTop(E)));
  if (static_cast<std::size_t>(stackLimit - stack) > 4 * used + kIdleBytes) resizeStack(2 * used);
  reserve();
  commitAhead();
}

/// After a collection of so many bytes, which lay above `oldTop`.
void Machine::planCollection(Offset oldTop, Offset youngBytes) {
  const std::size_t used = bytesUsed();
  const auto spacing = [&](std::size_t live) {
    return std::min(std::max({2 * live, std::min(32 * live, kRoomyBytes), leastCollectAt()}),
                    (memoryLimit() - used) * 3 / 4);
  };
  const Offset survivors = H - oldTop;
  // What the next collection would have to look at, if all of the heap were tenured.
  const std::size_t roots = used - H - trailTop();
  const bool eager = shared().settings.alwaysCollect;
  collectAt_ = H + spacing(used - oldTop - copies.old().trailTop);
  if (eager) collectAt_ = used < kEagerBytes ? 0 : H + used / 8;
  if (oldTop == 0) {
    collectAllAt_ = collectAt_;
    mostOld_ = std::max(collectAt_ + H, kLeastOldBytes);
  }
  if (eager) {
    if (work() % 4 == 1) tenure();
    return;
  }
  if (H < kLeastTenuredBytes || used > memoryLimit() / 2) return;
  // While most of what is made stays alive, small collections only add to the work.
  if (2 * survivors > youngBytes) {
    collectAt_ = std::max(collectAt_, copies.empty() ? collectAllAt_ : 0);
  } else {
    collectAt_ = std::min(collectAt_, H + spacing(roots + (oldTop == 0 ? 0 : survivors)));
  }
  tenure();
}

void Machine::tenure() {
  copies.tenure(H, trailTop(), levelOf(B));
  setChoice(B);
  updateFence();
}

/// A growing heap gets its fresh pages in batches, at little over half the cost of single faults.
void Machine::commitAhead() {
  const Offset batch = std::min(H / 2, kLargestBatch);
  if (batch < kLeastBatch || H + batch / 2 <= touched_) return;
  touchHeap(std::min({H + batch, collectAt_, heapLimit}));
}

void Machine::requestCollection() {
  isCollectionRequested_ = true;
  collectAt_ = 0;
  fuel.drain();
}

std::size_t Machine::collectYoung() {
  if (!copies.empty() && !fuel.isAlarmed()) {
    collect(P == stubs.fail ? 0 : pausedArity_);
  }
  return H - copies.sharedTop;
}

void Machine::touchHeap(Offset bytes) {
  reserveFor(bytes, 0);
  if (bytes > touchedHeap()) commitHeap(touchedHeap(), bytes);
  touched_ = std::max(touchedHeap(), bytes);
}

void Machine::touchStack(Offset bytes) {
  if (bytes <= touchedStack_) return;
  if (stack + bytes > stackLimit) resizeStack(bytes);
  stackRegion_.commit(0, bytes);
  touchedStack_ = bytes;
}

void Machine::takePagesOf(Machine& spare) {
  const Offset mine = touchedHeap();
  const Offset theirs = spare.touchedHeap();
  moveInto(spare);
  spare.reset();
  touched_ = theirs;
  spare.touched_ = mine;
}

void Machine::releaseMemory() {
  if (heapLimit < kIdleBytes && levelOf(stackLimit) < static_cast<Level>(kIdleBytes)) return;
  reset();
  touched_ = 0;
  resizeHeap(kSmallBytes);
  resizeStack(0);
}

std::size_t Machine::findProgramInUse(std::vector<Database::OpenCursor>& cursors) {
  // Its code may be freed, and other code take the address.
  counter.alternative = nullptr;
  for (const Instruction* instruction : {P, caller}) {
    if (instruction != nullptr && instruction->opcode != Opcode::Prepare) {
      Code::containing(instruction).markRunning();
    }
  }
  if (ledger.fillingFrom() == 0) suspendedCode_.clear();
  for (const auto& [address, code] : suspendedCode_) code->markRunning();
  const auto use = [](const Site& site) { site.code->markRunning(); };
  forEachFrame(*this, [&](Frame* /*frame*/, const Site& site) { use(site); });
  for (Choice* choice = B; levelOf(choice) != kBaseLevel; choice = choiceAt(choice->previous)) {
    use(choice->site());
    if (choice->isScan())
      cursors.push_back({choice->scan().predicate, choice->scan().cursor.generation});
  }
  return levelOf(stackTop(E));
}

/// Dead cells are included, which only keeps a few atoms longer.
void Machine::forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const {
  const auto cellsOf = [](const std::byte* start, std::size_t bytes) {
    return std::span(reinterpret_cast<const Cell*>(start), bytes / sizeof(Cell));
  };
  visit(X);
  visit(cellsOf(heap, H));
  visit(cellsOf(trail, trailTop()));
  visit(cellsOf(stack, levelOf(stackTop(E))));
  visit(ball_.cells());
  for (const std::shared_ptr<Incumbent>& incumbent : incumbents) {
    if (incumbent) visit(incumbent->witness.cells());
  }
  for (const Bag& bag : ledger.bags) {
    bag.forEachChunk([&](const Bag::Chunk& chunk) { visit(chunk.cells); });
  }
  if (ledger.tables) ledger.tables->forEachRecord(visit);
}

}  // namespace orrery
