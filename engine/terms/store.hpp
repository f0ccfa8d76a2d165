// The heap and the trail of one task, and the operations on terms that need no more than those.
//
// Every variable lives on the heap, so a frame can never leave a reference dangling. The heap
// grows, and moves, inside any function that builds a term; it is collected only between calls.
// So C++ code may hold a Cell for the length of a builtin, but a Cell& or Cell* only until it
// next builds something.
#pragma once

#include <bit>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/terms/atoms/atom_table.hpp"
#include "engine/terms/cell.hpp"
#include "engine/terms/check.hpp"
#include "engine/terms/dialects.hpp"
#include "engine/terms/known_atoms.hpp"
#include "engine/terms/region.hpp"
#include "engine/terms/slack.hpp"

namespace orrery {

class Store {
 public:
  /// The first cells of a heap are roots with a fixed meaning; see Root.
  static constexpr std::size_t kRootCells = 13;

  Store(AtomTable& atoms, std::size_t memoryLimit);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  // Reading.

  Cell& at(Offset offset) const { return *reinterpret_cast<Cell*>(heap + offset); }
  Cell* cells(Cell pointer) const { return &at(pointer.offset()); }

  Cell deref(Cell term) const {
    while (term.isVariable()) {
      const Cell next = at(term.offset());
      if (next == term) break;
      term = next;
    }
    return term;
  }

  /// Of an atom (arity 0) or a compound; a list cell is '.'/2.
  Cell functorOf(Cell callable) const {
    if (callable.isStructure()) return *cells(callable);
    return callable.isList() ? kListFunctor : Cell::functor(callable.asAtom(), 0);
  }
  bool hasFunctor(Cell term, Atom name, std::size_t arity) const {
    return term.isCallable() && functorOf(term) == Cell::functor(name, arity);
  }
  /// Where the first argument of a compound is.
  static Offset argumentsOf(Cell compound) {
    return compound.offset() + (compound.isStructure() ? sizeof(Cell) : 0);
  }
  /// Counted from 0, and dereferenced. A list's head is 0 and its tail 1.
  Cell argument(Cell compound, std::size_t index) const {
    return deref(at(argumentsOf(compound) + index * sizeof(Cell)));
  }

  bool isFloat(Cell term) const { return term.isBox() && *cells(term) == kFloatHeader; }
  bool isBox(Cell term, BoxKind kind) const {
    return term.isBox() && cells(term)->boxKind() == kind;
  }
  bool isBigInteger(Cell term) const {
    return isBox(term, BoxKind::PositiveInteger) || isBox(term, BoxKind::NegativeInteger);
  }
  bool isInteger(Cell term) const { return term.isSmallInteger() || isBigInteger(term); }
  /// A rational number that is no integer.
  bool isFraction(Cell term) const { return isBox(term, BoxKind::Rational); }
  bool isNumber(Cell term) const {
    return term.isSmallInteger() || (term.isBox() && cells(term)->boxKind() <= BoxKind::Rational);
  }
  bool isString(Cell term) const { return isBox(term, BoxKind::String); }
  double floatOf(Cell box) const { return std::bit_cast<double>(cells(box)[1]); }

  AtomTable& atoms() const { return atoms_; }
  std::string_view text(Atom atom) const { return atoms_.text(atom); }
  std::string_view text(Cell atom) const { return atoms_.text(atom.asAtom()); }

  struct ListShape {
    std::size_t length;
    Cell tail;  // [] if proper, a variable if partial, a list cell if cyclic, or anything else
  };
  ListShape skipList(Cell list) const;

  // Building. All of these throw std::bad_alloc past the memory limit.

  /// The caller must fill every cell.
  Offset allocate(std::size_t count) {
    if (count > kHugeCount || H + count * sizeof(Cell) > heapLimit) [[unlikely]] {
      growHeap(count);
    }
    const Offset start = H;
    H += count * sizeof(Cell);
    return start;
  }
  Cell variable() {
    const Offset cell = allocate(1);
    return at(cell) = Cell::pointer(Tag::Reference, cell);
  }
  /// `attributes` is [] or att(Module, Value, More).
  Cell attributedVariable(Cell attributes);
  Cell atom(std::string_view text) const {
    noteKept(text.size());
    return Cell::atom(atoms_.intern(text));
  }
  Cell integer(std::int64_t value) {
    return Cell::fits(value) ? Cell::integer(value) : boxedInteger(value);
  }
  Cell floating(double value) {
    const Offset box = allocate(2);
    at(box) = kFloatHeader;
    at(box + sizeof(Cell)) = std::bit_cast<Cell>(value);
    return Cell::pointer(Tag::Box, box);
  }
  Cell cons(Cell head, Cell tail) {
    const Offset pair = allocate(2);
    at(pair) = head;
    at(pair + sizeof(Cell)) = tail;
    return Cell::pointer(Tag::List, pair);
  }
  /// With fresh variables as arguments. Arity 0 gives the atom and '.'/2 a list cell.
  Cell skeleton(Cell functor);
  /// The term name(), which is not the atom.
  Cell emptyCompound(Atom name) {
    const Offset start = allocate(1);
    at(start) = Cell::functor(name, 0);
    return Cell::pointer(Tag::Structure, start);
  }
  /// The spans of `compound` and `list` must not point into the heap.
  Cell compound(Atom name, std::span<const Cell> arguments);
  Cell compound(Atom name, std::initializer_list<Cell> arguments) {
    return compound(name, std::span(arguments.begin(), arguments.size()));
  }
  Cell compound(std::string_view name, std::initializer_list<Cell> arguments) {
    return compound(atoms_.intern(name), arguments);
  }
  Cell list(std::span<const Cell> elements, Cell tail = kNil);
  /// Name/Arity.
  Cell indicator(Cell functor);

  // Changing. Backtracking undoes all of these.

  /// Binds an unbound, dereferenced variable.
  void bind(Cell variable, Cell value) {
    check(variable.isVariable() && at(variable.offset()) == variable,
          "a bound term is bound again");
    at(variable.offset()) = value;
    if (variable.offset() < HB) *TR++ = variable;
    if (variable.isAttributed()) [[unlikely]] {
      noteWoken(variable);
    }
  }
  /// Overwrites a cell, as setarg/3 does.
  void assign(Offset cell, Cell value);
  /// The same, with an entry on the trail however young the cell is.
  void overwrite(Offset cell, Cell value) {
    if (TR >= trailLimit_) [[unlikely]] {
      growTrail();
    }
    Cell& place = at(cell);
    TR[0] = place;
    TR[1] = Cell::pointer(Tag::Header, cell);
    TR += 2;
    place = value;
  }

  // These take any term, dereferenced or not: long, deep, shared or cyclic.

  bool unify(Cell left, Cell right);
  bool identical(Cell left, Cell right);
  /// Standard order: negative, zero or positive.
  int compare(Cell left, Cell right, DialectId dialect = DialectId::Iso);

  /// Undoes, when it goes out of scope, every change made while it lived, unless it is told to keep
  /// them. Bindings that it undoes wake nothing.
  class Trial {
   public:
    explicit Trial(Store& store)
        : store_(store),
          trailTop_(store.trailTop()),
          boundary_(std::exchange(store.HB, ~Offset{0})),
          woken_(store.woken_.size()) {}
    ~Trial() {
      store_.HB = boundary_;
      if (isKept_) return;
      store_.undoTo(trailTop_);
      store_.woken_.resize(woken_);
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    /// The variables bound so far.
    std::span<const Cell> bound() const { return {store_.trailAt(trailTop_), store_.TR}; }
    std::size_t trailBytes() const { return store_.trailTop() - trailTop_; }
    /// Shortens the trail to the first change of each cell.
    void forgetRepeats();
    void keep() { isKept_ = true; }
    /// The same, and takes off the trail the changes that backtracking has no need of.
    void keepAndTidy();

   private:
    template <class IsNeeded>
    void filterTrail(IsNeeded isNeeded);

    Store& store_;
    Offset trailTop_;
    Offset boundary_;
    std::size_t woken_;
    bool isKept_ = false;
  };

  std::size_t memoryLimit() const { return memoryLimit_; }
  /// Call before one operation takes so many bytes, and again as they grow. Throws std::bad_alloc
  /// if the task runs ahead and they are not to be had, or if it has been dropped.
  void claim(std::size_t bytes) const {
    if (bytes > granted_) [[unlikely]] {
      granted_ = grant(bytes);
    }
  }
  /// Call now and then in a long computation, which is abandoned if the task has been dropped
  /// or has taken too much memory for one that runs ahead.
  void checkWanted() const { grant(0); }
  /// Call before so many bytes are kept off the heap. The limits are looked at between quanta,
  /// which is too seldom for large pieces.
  void noteKept(std::size_t bytes) const {
    if (bytes > kLargePiece) [[unlikely]] {
      onLargePiece();
    }
  }
  /// Whether the task speculates. If it throws std::bad_alloc, it tries again when it is due.
  virtual bool runsAhead() const { return false; }

  // The trail holds the variables to reset. An overwritten cell takes two entries: its old value,
  // then its offset tagged as a header.

  Offset trailTop() const { return reinterpret_cast<std::byte*>(TR) - trail; }
  Cell* trailAt(Offset offset) const { return reinterpret_cast<Cell*>(trail + offset); }
  struct Change {
    Offset cell;
    Cell before;
    /// By `assign`, and not by a binding.
    bool overwritten;
    /// Where it starts on the trail.
    Offset entry;
  };
  /// Shows the changes that undoTo would undo, newest first.
  template <class Visit>
  void forEachChange(Offset top, Visit visit) const {
    for (const Cell* entry = TR; entry > trailAt(top);) {
      const Cell changed = *--entry;
      const bool overwritten = changed.tag() == Tag::Header;
      if (overwritten) --entry;
      visit(Change{changed.offset(), *entry, overwritten, (entry - trailAt(0)) * sizeof(Cell)});
    }
  }
  void undoTo(Offset top) {
    check(top <= trailTop(), "the trail is undone to a place above its top");
    Cell* entry = TR;
    for (const Cell* const end = trailAt(top); entry != end;) {
      const Cell changed = *--entry;
      if (changed.tag() == Tag::Header) [[unlikely]] {
        at(changed.offset()) = *--entry;
      } else {
        at(changed.offset()) = changed;
      }
    }
    TR = entry;
  }

  // The WAM's registers.
  std::byte* heap;
  Offset H = kRootCells * sizeof(Cell);
  Offset HB = 0;         // changes to cells below it are trailed
  Offset heapLimit = 0;  // the slack lies beyond it
  std::byte* trail;
  Cell* TR;

 protected:
  /// Called when the list of bound attributed variables stops being empty.
  virtual void onWake() {}
  /// Returns how many may be claimed before it is asked again.
  virtual std::size_t grant(std::size_t /*bytes*/) const { return SIZE_MAX; }
  virtual void onLargePiece() const {}
  /// Makes room for a heap of `bytes`, and for the trail that such a heap can need.
  void resizeHeap(std::size_t bytes);
  /// The same, if need be, for a heap and a trail that are about to be copied here.
  void reserveFor(Offset heapBytes, Offset trailBytes);
  /// Moves the heap and the trail into the memory of another store, which gets theirs and is left
  /// empty.
  void moveInto(Store& other);
  void commitHeap(Offset from, Offset to) { heapRegion_.commit(from, to); }

  std::vector<Cell> woken_;
  mutable std::size_t granted_ = SIZE_MAX;

 private:
  static constexpr std::size_t kLargePiece = 4096;
  static constexpr std::size_t kHugeCount = std::size_t{1} << 56;

  void growHeap(std::size_t count);
  void growTrail();
  void resizeTrail(std::size_t bytes);
  void placeTrailLimit();
  Cell boxedInteger(std::int64_t value);
  void noteWoken(Cell variable);
  void bindEither(Cell left, Cell right);
  bool unifySmall(Cell left, Cell right, int& budget);
  bool unifyLarge(Cell left, Cell right);
  template <DialectId kDialect>
  int compareIn(Cell left, Cell right);
  template <class Leaves>
  int walkPairs(Cell left, Cell right, Leaves leaves);

  struct PendingPairs {
    Offset left, right;
    std::size_t count;
  };

  AtomTable& atoms_;
  std::size_t memoryLimit_;
  Region heapRegion_;
  Region trailRegion_;
  /// Beyond it, the trail has room only for the variables that the heap can hold.
  Cell* trailLimit_ = nullptr;
  std::vector<PendingPairs> pending_;
};

}  // namespace orrery
