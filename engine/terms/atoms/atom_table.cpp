#include "engine/terms/atoms/atom_table.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <utility>

#include "engine/process/cache_line.hpp"
#include "engine/process/thread_number.hpp"
#include "engine/terms/known_atoms.hpp"
#include "engine/terms/mutex.hpp"
#include "parser/text_hash.hpp"

namespace orrery {
namespace {

constexpr std::uint32_t kNoAtom = std::numeric_limits<std::uint32_t>::max();

constexpr int kShardBits = 6;
constexpr unsigned kShards = 1U << kShardBits;
constexpr unsigned kTallies = 128;
/// Of each, for a table that extends another, which must be quick to make.
constexpr unsigned kFewShards = 4;
constexpr std::size_t kLeastSlots = 64;
constexpr std::size_t kMostUnreportedBytes = std::size_t{16} << 10;

[[gnu::always_inline]] inline std::uint32_t hashOfAtom(std::string_view text) {
  return static_cast<std::uint32_t>(hashOfText(text));
}

bool isAsciiAtom(std::string_view text) {
  return text.size() == 1 && static_cast<unsigned char>(text[0]) < kAsciiAtoms;
}

}  // namespace

/// Open addressing. Between sweeps a slot is written once, so a reader without the lock can miss
/// the newest atoms but cannot find a wrong one.
class AtomTable::Shard {
  struct Slots;

 public:
  Mutex& mutex() { return mutex_; }

  /// The index, or kNoAtom, which is final only under the lock. `probe` is where it stopped.
  [[gnu::always_inline]] std::uint32_t find(const AtomTable& table, std::string_view text,
                                            std::uint32_t hash, std::size_t& probe) const {
    const Slots* slots = published_.load(std::memory_order_acquire);
    if (slots == nullptr) return kNoAtom;
    for (probe = hash;; ++probe) {
      const Word word = slots->at(probe).load(std::memory_order_acquire);
      if (word == kEmpty) return kNoAtom;
      const auto index = static_cast<std::uint32_t>(word);
      if (hashIn(word) == hash && isSameText(table.text(Atom{index}), text)) return index;
    }
  }

  void prefetch(std::uint32_t hash) const {
    if (const Slots* slots = published_.load(std::memory_order_acquire)) {
      __builtin_prefetch(&slots->at(hash));
    }
  }

  /// Shows each atom with its hash. Nothing may be added meanwhile.
  template <class Visit>
  void forEach(Visit visit) const {
    for (std::size_t probe = 0; slots_ && probe < slots_->size; ++probe) {
      const Word word = slots_->at(probe).load(std::memory_order_relaxed);
      if (word != kEmpty) visit(static_cast<Atom>(word), hashIn(word));
    }
  }

  /// After this, one insertion cannot fail.
  void makeRoom() {
    if (slots_ && 4 * count_ < 3 * slots_->size) return;
    auto larger = std::make_unique<Slots>(slots_ ? 2 * slots_->size : kLeastSlots);
    forEach([&](Atom atom, std::uint32_t hash) { larger->insert(wordOf(atom, hash), hash); });
    publish(std::move(larger));
  }
  /// For an empty one, so that it does not grow while it is given the other's atoms in their order.
  void takeSizeOf(const Shard& other) {
    if (!slots_ && other.slots_) publish(std::make_unique<Slots>(other.slots_->size));
  }

  /// `probe` is the hash, or where a search for it has ended under the lock.
  void insert(Atom atom, std::uint32_t hash, std::size_t probe) {
    slots_->insert(wordOf(atom, hash), probe);
    ++count_;
  }

  /// There must be no readers. It passes over the slots in order, which spares cache misses. From
  /// an empty slot on, a word that is put back can only move to a slot that has been passed.
  void keepOnly(const std::vector<bool>& kept) {
    if (!slots_) return;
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
  static Word wordOf(Atom atom, std::uint32_t hash) {
    return Word{hash} << 32 | static_cast<std::uint32_t>(atom);
  }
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
  alignas(kCacheLine) std::atomic<const Slots*> published_{nullptr};
  alignas(kCacheLine) Mutex mutex_;
  std::unique_ptr<Slots> slots_;
  std::size_t count_ = 0;
};

struct alignas(kCacheLine) AtomTable::Tally {
  std::atomic<std::size_t> bytes{0};
};

AtomTable::Shard& AtomTable::shardFor(std::uint32_t hash) const {
  return shards_[hash >> (32 - kShardBits) & shardMask_];
}

std::span<AtomTable::Shard> AtomTable::shards() const { return {shards_.get(), shardMask_ + 1}; }

[[gnu::always_inline]] inline std::uint32_t AtomTable::find(std::string_view text,
                                                            std::uint32_t hash) const {
  std::size_t probe = 0;
  const std::uint32_t index =
      base_ != nullptr ? base_->shardFor(hash).find(*this, text, hash, probe) : kNoAtom;
  return index != kNoAtom ? index : shardFor(hash).find(*this, text, hash, probe);
}

AtomTable::AtomTable(AtomStore* store, unsigned shards, unsigned tallies)
    : store_(store),
      shardMask_(shards - 1),
      tallyMask_(tallies - 1),
      shards_(std::make_unique<Shard[]>(shards)),
      tallies_(std::make_unique<Tally[]>(tallies + 1)) {}

// The atoms that are only added are in no shard, and so last as long as the store.
AtomTable::AtomTable() : AtomTable(nullptr, kShards, kTallies) {
  ownedStore_ = std::make_shared<AtomStore>();
  store_ = ownedStore_.get();
  for (std::uint32_t code = 0; code < kAsciiAtoms; ++code) {
    const auto character = static_cast<char>(code);
    store_->add(AtomStore::Text({&character, 1}));
  }
  firstBlock_ = &store_->entry(Atom{0});
  for (const std::string_view text : kKnownAtoms) pin(intern(text));
  store_->add(AtomStore::Text(text(kNil.asAtom())));  // kSpelledNil
  store_->add(AtomStore::Text("$sealed"));            // kSealedName
}

AtomTable::AtomTable(Kinship kinship, const AtomTable& other)
    : AtomTable(other.store_, kinship == Kinship::Freezes ? kShards : kFewShards,
                kinship == Kinship::Freezes ? kTallies : kFewShards) {
  firstBlock_ = other.firstBlock_;
  addsInCommon_ = true;
  if (kinship == Kinship::Extends) {
    base_ = &other;
    return;
  }
  const AtomTable& lowest = other.base_ != nullptr ? *other.base_ : other;
  ownedStore_ = lowest.ownedStore_;
  store_->beginSharing();
  for (unsigned index = 0; index < kShards; ++index) {
    shards_[index].takeSizeOf(lowest.shards_[index]);
  }
  holdAllOf(lowest, nullptr);
  if (&other != &lowest) holdAllOf(other, &lowest);
}

AtomTable::~AtomTable() {
  if (store_ == nullptr || ownedStore_.use_count() == 1) return;
  AtomStore::Release release(*store_);
  for (const Shard& shard : shards()) {
    shard.forEach([&](Atom atom, std::uint32_t /*hash*/) { release(atom); });
  }
}

void AtomTable::holdAllOf(const AtomTable& other, const AtomTable* except) {
  for (const Shard& theirs : other.shards()) {
    theirs.forEach([&](Atom atom, std::uint32_t hash) {
      if (except != nullptr && except->find(text(atom), hash) != kNoAtom) return;
      Shard& shard = shardFor(hash);
      shard.makeRoom();
      shard.insert(atom, hash, hash);
      store_->hold(atom);
    });
  }
}

Atom AtomTable::intern(std::string_view text) {
  if (isAsciiAtom(text)) return static_cast<Atom>(text[0]);
  if (text.size() >= kNoAtom) throw std::bad_alloc();
  const std::uint32_t hash = hashOfAtom(text);
  const std::uint32_t index = find(text, hash);
  return index != kNoAtom ? Atom{index} : internAfresh(text, hash);
}

bool AtomTable::has(std::string_view text) const {
  return isAsciiAtom(text) || find(text, hashOfAtom(text)) != kNoAtom;
}

void AtomTable::prefetch(std::string_view text) const {
  const std::uint32_t hash = hashOfAtom(text);
  shardFor(hash).prefetch(hash);
}

[[gnu::noinline, gnu::flatten]] Atom AtomTable::internAfresh(std::string_view text,
                                                             std::uint32_t hash) {
  Shard& shard = shardFor(hash);
  AtomStore::Text copy(text);
  const std::lock_guard lock(shard.mutex());
  shard.makeRoom();
  std::size_t probe = 0;
  if (const std::uint32_t index = shard.find(*this, text, hash, probe); index != kNoAtom) {
    return Atom{index};
  }
  const Atom atom =
      addsInCommon_ ? store_->addInCommon(std::move(copy), hash) : store_->add(std::move(copy));
  shard.insert(atom, hash, probe);
  count(atom);
  return atom;
}

Atom AtomTable::pin(Atom atom) {
  const std::atomic_ref pinned(entry(atom).pinned);
  if (!pinned.load(std::memory_order_relaxed)) pinned.store(true, std::memory_order_relaxed);
  return atom;
}

void AtomTable::count(Atom atom) {
  std::atomic<std::size_t>& unreported = tallies_[threadNumber() & tallyMask_].bytes;
  if ((unreported += entry(atom).footprint()) < kMostUnreportedBytes) return;
  tallies_[tallyMask_ + 1].bytes += unreported.exchange(0);
}

std::size_t AtomTable::bytes() const {
  return tallies_[tallyMask_ + 1].bytes.load(std::memory_order_relaxed) +
         tallies_[threadNumber() & tallyMask_].bytes.load(std::memory_order_relaxed);
}

void AtomTable::mark(std::span<const Cell> cells, std::vector<bool>& marked) {
  for (const Cell cell : cells) {
    if (!cell.isAtom() && cell.tag() != Tag::Header) continue;
    const auto index = static_cast<std::size_t>(cell.isAtom() ? cell.asAtom() : cell.name());
    if (index < marked.size()) marked[index] = true;
  }
}

void AtomTable::sweep(const std::vector<bool>& marked) {
  std::vector<bool> held(extent());  // Nothing after this can fail.
  for (const Shard& shard : shards()) {
    shard.forEach(
        [&](Atom atom, std::uint32_t /*hash*/) { held[static_cast<std::size_t>(atom)] = true; });
  }
  std::size_t liveBytes = 0;
  AtomStore::Release release(*store_);
  for (auto index = static_cast<std::uint32_t>(held.size()); index-- > 0;) {
    if (!held[index]) continue;
    Entry& each = entry(Atom{index});
    if (index >= marked.size() || marked[index] ||
        std::atomic_ref(each.pinned).load(std::memory_order_relaxed)) {
      liveBytes += each.footprint();
    } else {
      held[index] = false;
      release(Atom{index});
    }
  }
  for (Shard& shard : shards()) shard.keepOnly(held);
  for (std::size_t lane = 0; lane <= tallyMask_; ++lane) tallies_[lane].bytes = 0;
  tallies_[tallyMask_ + 1].bytes = liveBytes;
}

}  // namespace orrery
