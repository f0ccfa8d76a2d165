#include "engine/terms/store.hpp"

#include <algorithm>
#include <new>
#include <unordered_set>

namespace orrery {
namespace {

constexpr std::size_t kFirstHeapBytes = kHeapSlackBytes + (std::size_t{1} << 20);

}  // namespace

// A variable is on the trail at most once. So while the trail has room for as many entries as the
// heap has for cells, binding needs no check for overflow.
Store::Store(AtomTable& atoms, std::size_t memoryLimit)
    : atoms_(atoms),
      memoryLimit_(memoryLimit),
      heapRegion_(kFirstHeapBytes),
      trailRegion_(kFirstHeapBytes + kHeapSlackBytes) {
  heap = heapRegion_.data();
  heapLimit = heapRegion_.size() - kHeapSlackBytes;
  trail = trailRegion_.data();
  TR = trailAt(0);
  placeTrailLimit();
  std::fill_n(&at(0), kRootCells, kNil);
}

void Store::growHeap(std::size_t count) {
  if (count > kHugeCount || H + count * sizeof(Cell) > memoryLimit_) throw std::bad_alloc();
  const std::size_t needed = H + count * sizeof(Cell);
  const std::size_t roomy = std::min(needed + std::max(H, needed / 8) / 2, memoryLimit_);
  claim(roomy - H);
  resizeHeap(roomy);
}

void Store::resizeHeap(std::size_t bytes) {
  resizeTrail(trailTop() + bytes + 2 * kHeapSlackBytes);
  heapRegion_.resize(bytes + kHeapSlackBytes);
  heap = heapRegion_.data();
  heapLimit = heapRegion_.size() - kHeapSlackBytes;
  placeTrailLimit();
}

void Store::reserveFor(Offset heapBytes, Offset trailBytes) {
  if (heapBytes > heapLimit) resizeHeap(heapBytes + heapBytes / 4);
  const std::size_t needed = trailBytes + heapRegion_.size();
  if (needed > trailRegion_.size()) resizeTrail(needed + kHeapSlackBytes);
}

void Store::moveInto(Store& other) {
  const Offset top = trailTop();
  other.reserveFor(H, top);
  std::copy_n(heap, H, other.heap);
  std::copy_n(trail, top, other.trail);
  heapRegion_.swap(other.heapRegion_);
  trailRegion_.swap(other.trailRegion_);
  std::swap(heap, other.heap);
  std::swap(heapLimit, other.heapLimit);
  std::swap(trail, other.trail);
  TR = trailAt(top);
  other.TR = other.trailAt(0);
  other.H = kRootCells * sizeof(Cell);
  placeTrailLimit();
  other.placeTrailLimit();
}

void Store::resizeTrail(std::size_t bytes) {
  const Offset top = trailTop();
  trailRegion_.resize(bytes);
  trail = trailRegion_.data();
  TR = trailAt(top);
  placeTrailLimit();
}

void Store::placeTrailLimit() {
  const std::size_t reserved = heapRegion_.size() + 2 * sizeof(Cell);
  trailLimit_ = trailAt(trailRegion_.size() - std::min(reserved, trailRegion_.size()));
}

void Store::growTrail() { resizeTrail(2 * trailTop() + heapRegion_.size() + kHeapSlackBytes); }

void Store::assign(Offset cell, Cell value) {
  if (cell < HB) return overwrite(cell, value);
  at(cell) = value;
}

void Store::noteWoken(Cell variable) {
  woken_.push_back(variable);
  if (woken_.size() == 1) onWake();
}

/// Oldest first. No value is a header, so an entry that a header follows is an old value.
template <class IsNeeded>
void Store::Trial::filterTrail(IsNeeded isNeeded) {
  Cell* kept = store_.trailAt(trailTop_);
  for (const Cell* entry = kept; entry != store_.TR;) {
    const int size = entry + 1 != store_.TR && entry[1].tag() == Tag::Header ? 2 : 1;
    if (isNeeded(entry[size - 1])) {
      for (int index = 0; index < size; ++index) *kept++ = entry[index];
    }
    entry += size;
  }
  store_.TR = kept;
}

void Store::Trial::forgetRepeats() {
  std::unordered_set<std::uint64_t> seen;
  // So that the filter cannot stop half way for want of memory.
  store_.forEachChange(trailTop_, [&](const Change& change) { seen.insert(change.cell); });
  filterTrail([&](Cell changed) { return seen.erase(changed.offset()) != 0; });
}

void Store::Trial::keepAndTidy() {
  filterTrail([this](Cell changed) { return changed.offset() < boundary_; });
  keep();
}

// Brent's method finds a cycle. Most lists lie in a row, and a processor runs along a row much
// faster than it follows pointers, since no load waits for the one before.
Store::ListShape Store::skipList(Cell list) const {
  constexpr Offset kPair = 2 * sizeof(Cell);
  std::size_t length = 0;
  std::size_t rows = 0;
  Cell landmark{};
  for (list = deref(list); list.isList() && list != landmark; list = argument(list, 1)) {
    if ((rows & (rows + 1)) == 0) landmark = list;
    ++rows;
    const Cell* tail = cells(list) + 1;
    for (++length; tail->bits == list.bits + kPair; tail += 2, ++length) list.bits += kPair;
  }
  return {length, list};
}

Cell Store::attributedVariable(Cell attributes) {
  const Offset pair = allocate(2);
  at(pair + sizeof(Cell)) = attributes;
  return at(pair) = Cell::pointer(Tag::Attributed, pair);
}

Cell Store::boxedInteger(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  const Offset box = allocate(2);
  at(box) = Cell::boxHeader(value < 0 ? BoxKind::NegativeInteger : BoxKind::PositiveInteger, 1);
  at(box + sizeof(Cell)) = Cell{value < 0 ? -bits : bits};
  return Cell::pointer(Tag::Box, box);
}

Cell Store::skeleton(Cell functor) {
  if (functor.arity() == 0) return Cell::atom(functor.name());
  const bool isList = functor == kListFunctor;
  const Offset start = allocate(functor.arity() + (isList ? 0 : 1));
  for (Offset cell = start; cell < H; cell += sizeof(Cell)) {
    at(cell) = Cell::pointer(Tag::Reference, cell);
  }
  if (isList) return Cell::pointer(Tag::List, start);
  at(start) = functor;
  return Cell::pointer(Tag::Structure, start);
}

Cell Store::compound(Atom name, std::span<const Cell> arguments) {
  if (arguments.empty()) return Cell::atom(name);
  if (arguments.size() > Cell::kMaxArity) throw std::bad_alloc();
  const Cell functor = Cell::functor(name, arguments.size());
  if (functor == kListFunctor) return cons(arguments[0], arguments[1]);
  const Offset start = allocate(1 + arguments.size());
  at(start) = functor;
  std::ranges::copy(arguments, &at(start) + 1);
  return Cell::pointer(Tag::Structure, start);
}

Cell Store::list(std::span<const Cell> elements, Cell tail) {
  if (elements.empty()) return tail;
  const Offset start = allocate(2 * elements.size());
  Offset pair = start;
  for (const Cell element : elements) {
    at(pair) = element;
    at(pair + sizeof(Cell)) = Cell::pointer(Tag::List, pair + 2 * sizeof(Cell));
    pair += 2 * sizeof(Cell);
  }
  at(pair - sizeof(Cell)) = tail;
  return Cell::pointer(Tag::List, start);
}

Cell Store::indicator(Cell functor) {
  return compound("/"_atom, {Cell::atom(functor.name()), Cell::integer(functor.arity())});
}

}  // namespace orrery
