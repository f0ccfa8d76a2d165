#include "engine/terms/atom_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <mutex>
#include <new>

#include "engine/terms/known_atoms.hpp"

namespace orrery {
namespace {

constexpr std::uint32_t kNoAtom = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t kLeastSlots = 4096;
constexpr std::size_t kBytesOverhead = 56;  // an entry, its slots and the allocator's header

bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

}  // namespace

struct AtomTable::Lookup {
  std::mutex mutex;
  std::vector<std::uint32_t> slots;  // open addressing
  std::vector<std::uint32_t> vacant;
  std::uint32_t extent = 0;
};

AtomTable::AtomTable() : lookup_(std::make_unique<Lookup>()) {
  rehash(kLeastSlots);
  for (std::uint32_t code = 0; code < kAsciiAtoms; ++code) {
    const auto character = static_cast<char>(code);
    pin(add({&character, 1}, code));
  }
  for (const std::string_view text : kKnownAtoms) pin(intern(text));
}

AtomTable::~AtomTable() {
  for (std::uint32_t index = 0; index < lookup_->extent; ++index) delete[] entry(Atom{index}).text;
  for (const Entry* block : blocks_) delete[] block;
}

Atom AtomTable::intern(std::string_view text) {
  if (text.size() == 1 && static_cast<unsigned char>(text[0]) < kAsciiAtoms) {
    return static_cast<Atom>(text[0]);
  }
  if (text.size() >= kNoAtom) throw std::bad_alloc();
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
  const std::lock_guard lock(lookup_->mutex);
  std::vector<std::uint32_t>& slots = lookup_->slots;
  if (2 * (lookup_->extent - lookup_->vacant.size()) >= slots.size()) rehash(2 * slots.size());
  for (std::size_t probe = hash;; ++probe) {
    std::uint32_t& slot = slots[probe & (slots.size() - 1)];
    if (slot == kNoAtom) slot = static_cast<std::uint32_t>(add(text, hash));
    const Atom atom{slot};
    if (entry(atom).hash == hash && this->text(atom) == text) return atom;
  }
}

Atom AtomTable::add(std::string_view text, std::uint32_t hash) {
  const bool reuse = !lookup_->vacant.empty();
  const std::uint32_t index = reuse ? lookup_->vacant.back() : lookup_->extent;
  const int block = blockOf(index);
  if (blocks_[block] == nullptr) blocks_[block] = new Entry[kFirstBlock << block];
  char* copy = new char[text.size()];
  std::ranges::copy(text, copy);
  entry(Atom{index}) = {copy, static_cast<std::uint32_t>(text.size()),
                        static_cast<std::uint32_t>(std::ranges::count_if(text, startsCharacter)),
                        hash, false};
  if (reuse) {
    lookup_->vacant.pop_back();
  } else {
    ++lookup_->extent;
  }
  bytes_.store(bytes() + text.size() + kBytesOverhead, std::memory_order_relaxed);
  return Atom{index};
}

void AtomTable::rehash(std::size_t slots) {
  std::vector<std::uint32_t> fresh(slots, kNoAtom);
  for (std::uint32_t index = kAsciiAtoms; index < lookup_->extent; ++index) {
    if (entry(Atom{index}).text == nullptr) continue;
    std::size_t probe = entry(Atom{index}).hash;
    while (fresh[probe & (slots - 1)] != kNoAtom) ++probe;
    fresh[probe & (slots - 1)] = index;
  }
  lookup_->slots = std::move(fresh);
}

Atom AtomTable::pin(Atom atom) {
  const std::lock_guard lock(lookup_->mutex);
  entry(atom).pinned = true;
  return atom;
}

std::size_t AtomTable::extent() const {
  const std::lock_guard lock(lookup_->mutex);
  return lookup_->extent;
}

void AtomTable::sweep(const std::vector<bool>& marked) {
  const std::lock_guard lock(lookup_->mutex);
  for (std::uint32_t index = 0; index < marked.size(); ++index) {
    Entry& unused = entry(Atom{index});
    if (marked[index] || unused.pinned || unused.text == nullptr) continue;
    lookup_->vacant.push_back(index);
    bytes_.store(bytes() - unused.bytes - kBytesOverhead, std::memory_order_relaxed);
    delete[] unused.text;
    unused = {};
  }
  rehash(lookup_->slots.size());
}

}  // namespace orrery
