#include "engine/terms/atom_table.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <limits>
#include <new>
#include <utility>

#include "engine/terms/cache_line.hpp"
#include "engine/terms/known_atoms.hpp"
#include "engine/terms/mutex.hpp"
#include "parser/text_hash.hpp"

namespace orrery {
namespace {

constexpr std::uint32_t kNoAtom = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t kBytesOverhead = 56;  // an entry and its slots

constexpr int kShardBits = 6;
constexpr std::size_t kLeastSlots = 64;

constexpr unsigned kBatches = 128;
constexpr std::uint32_t kBatchIndexes = 256;
constexpr std::size_t kBatchBytes = std::size_t{16} << 10;

bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

// A text that is not ASCII is followed by its *milestones*: the offsets of the characters at each
// multiple of the stride.
using Milestone = std::uint32_t;
constexpr std::size_t kMilestoneStride = 32;

std::size_t milestoneBytes(std::size_t bytes, std::size_t characters) {
  return bytes == characters ? 0 : characters / kMilestoneStride * sizeof(Milestone);
}

std::size_t footprint(std::size_t bytes, std::size_t characters) {
  return bytes + milestoneBytes(bytes, characters) + kBytesOverhead;
}

/// From the offset of one character to that of a later one, or to the end.
std::size_t passCharacters(std::string_view text, std::size_t offset, std::size_t count) {
  for (; offset < text.size(); ++offset) {
    if (startsCharacter(text[offset]) && count-- == 0) break;
  }
  return offset;
}

/// Threads take the batches in rotation, so those of one pool rarely share any.
unsigned batchOfThisThread() {
  static std::atomic<unsigned> threads{0};
  thread_local unsigned batch = kBatches;
  if (batch == kBatches) batch = threads.fetch_add(1, std::memory_order_relaxed) % kBatches;
  return batch;
}

}  // namespace

/// The text of a new atom. A long one is copied before any lock is taken.
struct AtomTable::Text {
  explicit Text(std::string_view text)
      : source(text.data()),
        bytes(text.size()),
        characters(std::ranges::count_if(text, startsCharacter)) {
    static_assert(kLongestInside < kMilestoneStride, "a short text has no milestones");
    if (bytes <= kLongestInside) return;
    const std::size_t end = bytes + milestoneBytes(bytes, characters);
    memory = std::make_unique_for_overwrite<char[]>(end);
    std::ranges::copy(text, memory.get());
    Milestone offset = 0;
    for (std::size_t place = bytes; place < end; place += sizeof offset) {
      offset = static_cast<Milestone>(passCharacters(text, offset, kMilestoneStride));
      std::memcpy(&memory[place], &offset, sizeof offset);
    }
  }

  const char* source;
  std::size_t bytes;
  std::size_t characters;
  std::unique_ptr<char[]> memory;
};

/// Open addressing. Between sweeps a slot is written once, so a reader without the lock can miss
/// the newest atoms but cannot find a wrong one.
class AtomTable::Shard {
  struct Slots;

 public:
  Shard() { publish(std::make_unique<Slots>(kLeastSlots)); }

  Mutex& mutex() { return mutex_; }

  /// The index, or kNoAtom, which is final only under the lock. `probe` is where it stopped.
  [[gnu::always_inline]] std::uint32_t find(const AtomTable& table, std::string_view text,
                                            std::uint32_t hash, std::size_t& probe) const {
    const Slots* slots = published_.load(std::memory_order_acquire);
    for (probe = hash;; ++probe) {
      const Word word = slots->at(probe).load(std::memory_order_acquire);
      if (word == kEmpty) return kNoAtom;
      const auto index = static_cast<std::uint32_t>(word);
      if (hashIn(word) == hash && isSameText(table.text(Atom{index}), text)) return index;
    }
  }

  void prefetch(std::uint32_t hash) const {
    __builtin_prefetch(&published_.load(std::memory_order_acquire)->at(hash));
  }

  /// After this, one insertion cannot fail.
  void makeRoom() {
    if (4 * count_ < 3 * slots_->size) return;
    auto larger = std::make_unique<Slots>(2 * slots_->size);
    for (std::size_t probe = 0; probe < slots_->size; ++probe) {
      const Word word = slots_->at(probe).load(std::memory_order_relaxed);
      if (word != kEmpty) larger->insert(word, hashIn(word));
    }
    publish(std::move(larger));
  }

  /// `probe` is the hash, or where a search for it has ended under the lock.
  void insert(Atom atom, std::uint32_t hash, std::size_t probe) {
    slots_->insert(Word{hash} << 32 | static_cast<std::uint32_t>(atom), probe);
    ++count_;
  }

  /// There must be no readers. It passes over the slots in order, which spares cache misses. From
  /// an empty slot on, a word that is put back can only move to a slot that has been passed.
  void keepOnly(const std::vector<bool>& kept) {
    slots_->outgrown.reset();
    std::size_t start = 0;
    while (slots_->at(start).load(std::memory_order_relaxed) != kEmpty) ++start;
    for (std::size_t probe = start; probe < start + slots_->size; ++probe) {
      const Word word = slots_->at(probe).load(std::memory_order_relaxed);
      if (word == kEmpty) continue;
      slots_->at(probe).store(kEmpty, std::memory_order_relaxed);
      if (kept[static_cast<std::uint32_t>(word)]) {
        slots_->insert(word, hashIn(word));
      } else {
        --count_;
      }
    }
  }

 private:
  /// A hash above an index, so that probing and growing need not visit the entries.
  using Word = std::uint64_t;
  static constexpr Word kEmpty = 0;  // index 0 is an ASCII atom, and those have no slot
  static std::uint32_t hashIn(Word word) { return static_cast<std::uint32_t>(word >> 32); }

  struct alignas(kCacheLine) Slots {
    explicit Slots(std::size_t powerOfTwo)
        : size(powerOfTwo), words(std::make_unique<std::atomic<Word>[]>(size)) {}

    std::atomic<Word>& at(std::size_t probe) const { return words[probe & (size - 1)]; }
    void insert(Word word, std::size_t probe) const {
      while (at(probe).load(std::memory_order_relaxed) != kEmpty) ++probe;
      at(probe).store(word, std::memory_order_release);
    }

    std::size_t size;
    std::unique_ptr<std::atomic<Word>[]> words;
    std::unique_ptr<Slots> outgrown;  // a reader may still be in these
  };

  void publish(std::unique_ptr<Slots> slots) {
    slots->outgrown = std::move(slots_);
    slots_ = std::move(slots);
    published_.store(slots_.get(), std::memory_order_release);
  }

  // Taking the lock must not cost the readers their cache line.
  alignas(kCacheLine) std::atomic<const Slots*> published_;
  alignas(kCacheLine) Mutex mutex_;
  std::unique_ptr<Slots> slots_;
  std::size_t count_ = 0;
};

/// The indexes that a thread has drawn and not used, and the bytes that it has not reported.
struct alignas(kCacheLine) AtomTable::Batch {
  // Not a Mutex: simulated workers have one thread, and so one batch, where real ones have their
  // own. They must not queue for it.
  std::mutex mutex;
  /// Positions in the list of vacant indexes if `reuses`, or else the indexes themselves.
  std::uint32_t next = 0;
  std::uint32_t end = 0;
  bool reuses = false;
  std::atomic<std::uint32_t> extent{0};
  std::atomic<std::size_t> bytes{0};
};

/// Locks are taken in this order: a shard, a batch, `refilling`.
struct AtomTable::Shared {
  Shard& shardFor(std::uint32_t hash) { return shards[hash >> (32 - kShardBits)]; }

  std::array<Shard, std::size_t{1} << kShardBits> shards;
  std::array<Batch, kBatches> batches;
  /// In ascending order. Only a sweep changes it.
  std::vector<std::uint32_t> vacant;

  alignas(kCacheLine) std::atomic<std::size_t> reportedBytes{0};

  alignas(kCacheLine) Mutex refilling;
  std::uint32_t vacantDrawn = 0;
  /// The entries below this are initialised.
  std::uint32_t limit = 0;
};

AtomTable::AtomTable() : shared_(std::make_unique<Shared>()) {
  try {
    for (std::uint32_t code = 0; code < kAsciiAtoms; ++code) {
      const auto character = static_cast<char>(code);
      pin(add(Text({&character, 1})));
    }
    for (const std::string_view text : kKnownAtoms) pin(intern(text));
    pin(add(Text(text(kNil.asAtom()))));  // kSpelledNil
    pin(add(Text("$sealed")));            // kSealedName
  } catch (const std::bad_alloc&) {
    release();
    throw;
  }
}

AtomTable::~AtomTable() { release(); }

void AtomTable::release() {
  for (std::uint32_t index = 0; index < shared_->limit; ++index) entry(Atom{index}).freeText();
  for (const Entry* block : blocks_) delete[] block;
}

Atom AtomTable::intern(std::string_view text) {
  if (text.size() == 1 && static_cast<unsigned char>(text[0]) < kAsciiAtoms) {
    return static_cast<Atom>(text[0]);
  }
  if (text.size() >= kNoAtom) throw std::bad_alloc();
  const auto hash = static_cast<std::uint32_t>(hashOfText(text));
  std::size_t probe = 0;
  const std::uint32_t index = shared_->shardFor(hash).find(*this, text, hash, probe);
  return index != kNoAtom ? Atom{index} : internAfresh(text, hash);
}

void AtomTable::prefetch(std::string_view text) const {
  const auto hash = static_cast<std::uint32_t>(hashOfText(text));
  shared_->shardFor(hash).prefetch(hash);
}

[[gnu::noinline]] Atom AtomTable::internAfresh(std::string_view text, std::uint32_t hash) {
  Shard& shard = shared_->shardFor(hash);
  Text copy(text);
  const std::lock_guard lock(shard.mutex());
  shard.makeRoom();
  std::size_t probe = 0;
  if (const std::uint32_t index = shard.find(*this, text, hash, probe); index != kNoAtom)
    return Atom{index};
  const Atom atom = add(std::move(copy));
  shard.insert(atom, hash, probe);
  return atom;
}

std::size_t AtomTable::bytesBefore(Atom atom, std::size_t count) const {
  const Entry& known = entry(atom);
  if (known.bytes == known.characters) return count;
  Milestone offset = 0;
  if (const std::size_t passed = count / kMilestoneStride; passed != 0) {
    std::memcpy(&offset, known.text + known.bytes + (passed - 1) * sizeof offset, sizeof offset);
  }
  return passCharacters(text(atom), offset, count % kMilestoneStride);
}

Atom AtomTable::add(Text&& text) {
  Batch& batch = shared_->batches[batchOfThisThread()];
  const std::lock_guard lock(batch.mutex);
  if (batch.next == batch.end) refill(batch);
  const std::uint32_t index = batch.reuses ? shared_->vacant[batch.next] : batch.next;
  ++batch.next;
  Entry& made = entry(Atom{index});
  made = {text.memory.release(),
          static_cast<std::uint32_t>(text.bytes),
          static_cast<std::uint32_t>(text.characters),
          false,
          {}};
  std::copy_n(text.source, std::min(text.bytes, kLongestInside), made.inside.data());
  if (made.text == nullptr) made.text = made.inside.data();

  if (index >= batch.extent.load(std::memory_order_relaxed)) {
    batch.extent.store(index + 1, std::memory_order_relaxed);
  }
  std::size_t unreported =
      batch.bytes.load(std::memory_order_relaxed) + footprint(text.bytes, text.characters);
  if (unreported >= kBatchBytes) {
    shared_->reportedBytes.fetch_add(unreported, std::memory_order_relaxed);
    unreported = 0;
  }
  batch.bytes.store(unreported, std::memory_order_relaxed);
  return Atom{index};
}

void AtomTable::refill(Batch& batch) {
  static_assert(kFirstBlock % kBatchIndexes == 0, "new indexes of one batch lie in one block");
  Shared& shared = *shared_;
  {
    const std::lock_guard lock(shared.refilling);
    const auto left = static_cast<std::uint32_t>(shared.vacant.size()) - shared.vacantDrawn;
    batch.reuses = left != 0;
    if (batch.reuses) {
      batch.next = shared.vacantDrawn;
      batch.end = shared.vacantDrawn += std::min(left, kBatchIndexes);
      return;
    }
    if (shared.limit > kNoAtom - kBatchIndexes) throw std::bad_alloc();
    const int block = blockOf(shared.limit);
    if (blocks_[block] == nullptr) blocks_[block] = new Entry[kFirstBlock << block];
    batch.next = shared.limit;
    batch.end = shared.limit += kBatchIndexes;
  }
  // This may fault pages in, so it comes after the lock that all threads share.
  std::fill_n(&entry(Atom{batch.next}), kBatchIndexes, Entry{});
}

Atom AtomTable::pin(Atom atom) {
  const std::atomic_ref pinned(entry(atom).pinned);
  if (!pinned.load(std::memory_order_relaxed)) pinned.store(true, std::memory_order_relaxed);
  return atom;
}

std::size_t AtomTable::bytes() const {
  return shared_->reportedBytes.load(std::memory_order_relaxed) +
         shared_->batches[batchOfThisThread()].bytes.load(std::memory_order_relaxed);
}

std::size_t AtomTable::extent() const {
  std::uint32_t extent = 0;
  for (const Batch& batch : shared_->batches) {
    extent = std::max(extent, batch.extent.load(std::memory_order_relaxed));
  }
  return extent;
}

void AtomTable::sweep(const std::vector<bool>& marked) {
  Shared& shared = *shared_;
  std::vector<bool> kept(shared.limit);
  shared.vacant.reserve(shared.limit);  // Nothing after this can fail.
  shared.vacant.clear();
  shared.vacantDrawn = 0;
  for (Batch& batch : shared.batches) {
    batch.next = batch.end = 0;
    batch.bytes.store(0, std::memory_order_relaxed);
  }

  std::size_t liveBytes = 0;
  for (std::uint32_t index = 0; index < shared.limit; ++index) {
    Entry& each = entry(Atom{index});
    if (each.text != nullptr && (each.pinned || index >= marked.size() || marked[index])) {
      liveBytes += footprint(each.bytes, each.characters);
      kept[index] = true;
    } else {
      each.freeText();
      each = {};
      shared.vacant.push_back(index);
    }
  }
  for (Shard& shard : shared.shards) shard.keepOnly(kept);
  shared.reportedBytes.store(liveBytes, std::memory_order_relaxed);
}

}  // namespace orrery
