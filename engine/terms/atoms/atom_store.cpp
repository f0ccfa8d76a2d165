#include "engine/terms/atoms/atom_store.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>
#include <optional>
#include <utility>

#include "engine/process/process_lock.hpp"
#include "engine/terms/mutex.hpp"
#include "parser/characters.hpp"
#include "parser/flat_map.hpp"

namespace orrery {
namespace {

constexpr std::size_t kBytesOverhead = 56;  // an entry and its slots
constexpr unsigned kBatches = 128;
constexpr std::uint32_t kBatchIndexes = 256;
constexpr unsigned kCommonShards = 64;
/// In Entry::holders: the atom was added in common.
constexpr std::uint32_t kInCommon = std::uint32_t{1} << 31;

bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

// A text that is not ASCII is followed by its *milestones*: the offsets of the characters at each
// multiple of the stride.
using Milestone = std::uint32_t;
constexpr std::size_t kMilestoneStride = 32;

std::size_t milestoneBytes(std::size_t bytes, std::size_t characters) {
  return bytes == characters ? 0 : characters / kMilestoneStride * sizeof(Milestone);
}

/// From the offset of one character to that of a later one, or to the end.
std::size_t passCharacters(std::string_view text, std::size_t offset, std::size_t count) {
  for (; offset < text.size(); ++offset) {
    if (startsCharacter(text[offset]) && count-- == 0) break;
  }
  return offset;
}

void freeText(const AtomStore::Entry& entry) {
  if (entry.text != entry.inside.data()) delete[] entry.text;
}

}  // namespace

AtomStore::Text::Text(std::string_view text)
    : source(text), characters(syntax::countCharacters(text)) {
  static_assert(kLongestInside < kMilestoneStride, "a short text has no milestones");
  if (text.size() <= kLongestInside) return;
  const std::size_t end = text.size() + milestoneBytes(text.size(), characters);
  memory = std::make_unique_for_overwrite<char[]>(end);
  std::ranges::copy(text, memory.get());
  Milestone offset = 0;
  for (std::size_t place = text.size(); place < end; place += sizeof offset) {
    offset = static_cast<Milestone>(passCharacters(text, offset, kMilestoneStride));
    std::memcpy(&memory[place], &offset, sizeof offset);
  }
}

std::size_t AtomStore::Entry::bytesBefore(std::size_t count) const {
  if (bytes == characters) return count;
  Milestone offset = 0;
  if (const std::size_t passed = count / kMilestoneStride; passed != 0) {
    std::memcpy(&offset, text + bytes + (passed - 1) * sizeof offset, sizeof offset);
  }
  return passCharacters(view(), offset, count % kMilestoneStride);
}

std::size_t AtomStore::Entry::footprint() const {
  return bytes + milestoneBytes(bytes, characters) + kBytesOverhead;
}

/// The indexes that a thread has drawn and not used. Index 0 is never vacant, and so ends a list.
struct alignas(kCacheLine) AtomStore::Batch {
  // Not a Mutex: simulated workers have one thread, and so one batch, where real ones have their
  // own. They must not queue for it.
  std::mutex mutex;
  std::uint32_t firstVacant = 0;
  std::uint32_t vacant = 0;
  /// Those that have never been used.
  std::uint32_t next = 0;
  std::uint32_t end = 0;
  std::atomic<std::uint32_t> extent{0};
};

struct alignas(kCacheLine) AtomStore::Common {
  std::mutex mutex;
  FlatMap<std::string_view, Atom> atoms;
};

/// Locks are taken in this order: one of `common`, a batch, `refilling`.
struct AtomStore::Shared {
  Common& commonFor(std::uint32_t hash) { return common[(hash >> 24) % kCommonShards]; }
  Batch& ownBatch() { return batches[threadNumber() % kBatches]; }
  /// An engine that has the store to itself sees to forks itself.
  void putOffForks(std::optional<NoFork>& noFork) const {
    if (common) noFork.emplace();
  }

  std::array<Batch, kBatches> batches;
  /// Null until the store is shared.
  std::unique_ptr<Common[]> common;
  std::atomic<std::uint32_t> firstVacant{0};

  alignas(kCacheLine) Mutex refilling;
  /// The entries below this are initialised.
  std::uint32_t limit = 0;
};

AtomStore::AtomStore() : shared_(std::make_unique<Shared>()) {}

AtomStore::~AtomStore() {
  for (std::uint32_t index = 0; index < shared_->limit; ++index) freeText(entry(Atom{index}));
  for (const Entry* block : blocks_) delete[] block;
}

void AtomStore::beginSharing() {
  if (!shared_->common) shared_->common = std::make_unique<Common[]>(kCommonShards);
}

std::size_t AtomStore::extent() const {
  std::uint32_t extent = 0;
  for (const Batch& batch : shared_->batches) {
    extent = std::max(extent, batch.extent.load(std::memory_order_relaxed));
  }
  return extent;
}

// Adding.

[[gnu::flatten]] Atom AtomStore::add(Text&& text) {
  const Atom atom{drawIndex()};
  Entry& made = entry(atom);
  made = {.text = text.memory.release(),
          .bytes = static_cast<std::uint32_t>(text.source.size()),
          .characters = static_cast<std::uint32_t>(text.characters),
          .holders = 1,
          .pinned = false,
          .inside = {}};
  text.source.copy(made.inside.data(), kLongestInside);
  if (made.text == nullptr) made.text = made.inside.data();
  return atom;
}

[[gnu::noinline]] Atom AtomStore::addInCommon(Text&& text, std::uint32_t hash) {
  const NoFork noFork;
  Common& common = shared_->commonFor(hash);
  const std::lock_guard lock(common.mutex);
  if (const auto known = common.atoms.find(text.source); known != common.atoms.end()) {
    hold(known->second);
    return known->second;
  }
  const Atom atom = add(std::move(text));
  try {
    common.atoms.emplace(entry(atom).view(), atom);
  } catch (const std::bad_alloc&) {
    Release{*this}(atom);
    throw;
  }
  entry(atom).holders |= kInCommon;
  return atom;
}

void AtomStore::hold(Atom atom) const {
  std::atomic_ref(entry(atom).holders).fetch_add(1, std::memory_order_relaxed);
}

std::uint32_t AtomStore::drawIndex() {
  std::optional<NoFork> noFork;
  shared_->putOffForks(noFork);
  Batch& batch = shared_->ownBatch();
  const std::lock_guard lock(batch.mutex);
  if (batch.vacant == 0 &&
      (batch.next == batch.end || shared_->firstVacant.load(std::memory_order_relaxed) != 0)) {
    refill(batch);
  }
  if (batch.vacant != 0) {
    --batch.vacant;
    return std::exchange(batch.firstVacant, entry(Atom{batch.firstVacant}).bytes);
  }
  batch.extent.store(batch.next + 1, std::memory_order_relaxed);
  return batch.next++;
}

[[gnu::noinline]] void AtomStore::refill(Batch& batch) {
  static_assert(kFirstBlock % kBatchIndexes == 0, "new indexes of one batch lie in one block");
  Shared& shared = *shared_;
  {
    const std::lock_guard lock(shared.refilling);
    std::uint32_t rest = batch.firstVacant = shared.firstVacant;
    for (; rest != 0 && batch.vacant < kBatchIndexes; ++batch.vacant) {
      rest = entry(Atom{rest}).bytes;
    }
    shared.firstVacant = rest;
    if (batch.vacant != 0 || batch.next != batch.end) return;
    if (shared.limit > std::numeric_limits<std::uint32_t>::max() - 2 * kBatchIndexes) {
      throw std::bad_alloc();
    }
    const int block = blockOf(shared.limit);
    if (blocks_[block] == nullptr) blocks_[block] = new Entry[kFirstBlock << block];
    batch.next = shared.limit;
    batch.end = shared.limit += kBatchIndexes;
  }
  // This may fault pages in, so it comes after the lock that all threads share.
  std::fill_n(&entry(Atom{batch.next}), kBatchIndexes, Entry{});
}

// Freeing.

/// Returns whether it was the last.
bool AtomStore::dropHolder(Entry& held) {
  if (!shared_->common) return true;
  const std::atomic_ref holders(held.holders);
  if (holders.load(std::memory_order_relaxed) < kInCommon) return --holders == 0;
  const NoFork noFork;
  Common& common = shared_->commonFor(static_cast<std::uint32_t>(hashOfText(held.view())));
  const std::lock_guard lock(common.mutex);
  if (--holders != kInCommon) return false;
  common.atoms.erase(held.view());
  return true;
}

void AtomStore::Release::operator()(Atom atom) noexcept {
  Entry& held = store_.entry(atom);
  if (!store_.dropHolder(held)) return;
  freeText(held);
  held = {};
  held.bytes = std::exchange(first_, static_cast<std::uint32_t>(atom));
  if (count_++ == 0) last_ = first_;
}

/// A few stay with this thread, whose next engine is likely to make as many.
AtomStore::Release::~Release() {
  if (count_ == 0) return;
  Shared& shared = *store_.shared_;
  std::optional<NoFork> noFork;
  shared.putOffForks(noFork);
  std::uint32_t& rest = store_.entry(Atom{last_}).bytes;
  Batch& batch = shared.ownBatch();
  const std::lock_guard lock(batch.mutex);
  if (batch.vacant + count_ <= kBatchIndexes) {
    rest = std::exchange(batch.firstVacant, first_);
    batch.vacant += count_;
  } else {
    const std::lock_guard refilling(shared.refilling);
    rest = shared.firstVacant.exchange(first_);
  }
}

}  // namespace orrery
