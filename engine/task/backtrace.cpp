#include "engine/task/backtrace.hpp"

#include <algorithm>
#include <bit>

namespace orrery {
namespace {

constexpr std::size_t kCellsForEntry = 4;
constexpr int kKindBits = 8;

}  // namespace

void Backtrace::add(const Entry& entry) {
  isInLibrary_ = false;
  if (size_ != 0) {
    Entry& last = entries_[size_ - 1];
    if (last.kind == entry.kind && last.predicate == entry.predicate &&
        last.clause == entry.clause && last.goal == entry.goal) {
      last.times += entry.times;
      return;
    }
  }
  if (size_ == entries_.size()) omitMiddle();
  entries_[size_++] = entry;
}

void Backtrace::omitMiddle() {
  Entry* gap = &entries_[kInnermost];
  const Entry* kept = &entries_[size_ - kOutermost];
  std::uint64_t frames = 0;
  for (const Entry* entry = gap; entry != kept; ++entry) frames += entry->times;
  *gap = {.kind = Kind::Omitted, .times = frames};
  std::copy_n(kept, kOutermost, gap + 1);
  size_ = kInnermost + 1 + kOutermost;
}

void Backtrace::addLibraryFrame(const Predicate& predicate, bool callsBack) {
  isInLibrary_ = isInLibrary_ && !callsBack;
  if (!isInLibrary_) return;
  entries_.front() = {Kind::Library, &predicate};
  size_ = 1;
}

Cell Backtrace::pack(Store& store) const {
  const std::size_t arity = 1 + kCellsForEntry * size_;
  const Offset start = store.allocate(1 + arity);
  Cell* next = &store.at(start);
  *next++ = Cell::functor("$saved"_atom, arity);
  *next++ = Cell::natural(isInLibrary_ ? 1 : 0);
  for (const Entry& entry : entries()) {
    *next++ = Cell::natural(std::uint64_t{entry.goal} << kKindBits | std::uint8_t(entry.kind));
    *next++ = Cell::natural(std::bit_cast<std::uintptr_t>(entry.predicate));
    *next++ = Cell::natural(entry.clause);
    *next++ = Cell::natural(entry.times);
  }
  return Cell::pointer(Tag::Structure, start);
}

std::vector<Offset> Backtrace::addressesIn(const Store& store, Cell packed) {
  std::vector<Offset> cells;
  for (std::size_t index = 2; index < store.functorOf(packed).arity(); index += kCellsForEntry) {
    cells.push_back(Store::argumentsOf(packed) + index * sizeof(Cell));
  }
  return cells;
}

void Backtrace::unpack(const Store& store, Cell packed) {
  const Cell* next = store.cells(packed);
  size_ = next++->arity() / kCellsForEntry;
  const auto take = [&next] { return static_cast<std::uint64_t>(next++->asInteger()); };
  isInLibrary_ = take() != 0;
  for (Entry& entry : std::span(entries_).first(size_)) {
    const std::uint64_t goalAndKind = take();
    entry.kind = static_cast<Kind>(goalAndKind);
    entry.goal = static_cast<std::uint32_t>(goalAndKind >> kKindBits);
    entry.predicate = std::bit_cast<const Predicate*>(take());
    entry.clause = take();
    entry.times = take();
  }
}

}  // namespace orrery
