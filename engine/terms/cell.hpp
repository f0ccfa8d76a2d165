// A term is one 64-bit cell with a three-bit tag.
//
// A cell that points holds a byte offset from the base of its heap, never an address. So a heap
// may move as it grows, and handing work to another worker is a plain copy of memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery {

/// An index into the engine's AtomTable.
enum class Atom : std::uint32_t {};

/// A byte offset into a heap.
using Offset = std::uint64_t;

/// Numbered so that variables, compounds and constants each share their two upper bits.
enum class Tag : std::uint8_t {
  Reference,   // to a cell; an unbound variable refers to itself
  Attributed,  // the same, and the next cell holds the attributes
  List,        // to two cells, head and tail
  Structure,   // to a functor and its arguments
  Box,         // to a box header and raw words; see BoxKind
  Header,      // a functor or a box header; never a term
  Atom,
  Integer,  // 61 bits
};

/// The atomic terms that do not fit a cell. Each has one form, so equal terms have equal words.
enum class BoxKind : std::uint8_t {
  Float,
  PositiveInteger,  // see big_integer.hpp, also for the next two
  NegativeInteger,
  Rational,
  String,       // see strings.hpp
  ReturnPoint,  // a place in the code, which a continuation goes back to
};

/// Cell{} is no term: offset 0 of every heap is reserved. It serves as "none".
struct Cell {
  static constexpr std::int64_t kMaxInteger = (std::int64_t{1} << 60) - 1;
  static constexpr std::int64_t kMinInteger = -kMaxInteger - 1;
  static constexpr std::uint32_t kMaxArity = (1U << 28) - 1;
  static constexpr std::uint64_t kTagMask = 7;
  static constexpr std::uint64_t kBoxFlag = 8;

  std::uint64_t bits;

  static constexpr Cell pointer(Tag tag, Offset offset) {
    return {offset + static_cast<std::uint64_t>(tag)};
  }
  static constexpr Cell atom(Atom atom) {
    return pointer(Tag::Atom, static_cast<std::uint64_t>(atom) << 3);
  }
  /// The value must fit; Store::integer takes any.
  static constexpr Cell integer(std::int64_t value) {
    return pointer(Tag::Integer, static_cast<std::uint64_t>(value) << 3);
  }
  /// For a count or an index, which must fit too.
  static constexpr Cell natural(std::uint64_t value) {
    return integer(static_cast<std::int64_t>(value));
  }
  static constexpr Cell functor(Atom name, std::size_t arity) {
    return pointer(Tag::Header, static_cast<std::uint64_t>(name) << 32 | arity << 4);
  }
  static constexpr Cell boxHeader(BoxKind kind, std::size_t words) {
    return pointer(Tag::Header, words << 8 | static_cast<std::uint64_t>(kind) << 4 | kBoxFlag);
  }
  static constexpr bool fits(std::int64_t value) {
    return value >= kMinInteger && value <= kMaxInteger;
  }

  constexpr Tag tag() const { return static_cast<Tag>(bits & kTagMask); }
  constexpr Offset offset() const { return bits & ~kTagMask; }

  // These describe the cell itself: dereference first.
  constexpr bool isVariable() const { return (bits & 6) == 0; }
  constexpr bool isCompound() const { return (bits & 6) == 2; }
  constexpr bool isImmediate() const { return (bits & 6) == 6; }
  constexpr bool isAtomic() const { return (bits & 4) != 0; }
  constexpr bool isPointer() const { return tag() <= Tag::Box; }
  constexpr bool isAttributed() const { return tag() == Tag::Attributed; }
  constexpr bool isList() const { return tag() == Tag::List; }
  constexpr bool isStructure() const { return tag() == Tag::Structure; }
  constexpr bool isBox() const { return tag() == Tag::Box; }
  constexpr bool isAtom() const { return tag() == Tag::Atom; }
  constexpr bool isSmallInteger() const { return tag() == Tag::Integer; }
  constexpr bool isCallable() const { return isAtom() || isCompound(); }
  constexpr bool isBoxHeader() const { return (bits & 15) == boxHeader(BoxKind::Float, 0).bits; }

  constexpr Atom asAtom() const { return static_cast<Atom>(bits >> 3); }
  constexpr std::int64_t asInteger() const { return static_cast<std::int64_t>(bits) >> 3; }

  // Of a functor.
  constexpr Atom name() const { return static_cast<Atom>(bits >> 32); }
  constexpr std::uint32_t arity() const { return static_cast<std::uint32_t>(bits) >> 4; }

  // Of a box header.
  constexpr BoxKind boxKind() const { return static_cast<BoxKind>(bits >> 4 & 15); }
  constexpr std::size_t boxWords() const { return bits >> 8; }

  constexpr explicit operator bool() const { return bits != 0; }
  friend constexpr bool operator==(Cell, Cell) = default;
};

inline constexpr Cell kFloatHeader = Cell::boxHeader(BoxKind::Float, 1);

/// Spreads the bits of a cell for hash tables that use the upper bits.
constexpr std::uint64_t scatter(std::uint64_t bits) { return bits * 0x9E3779B97F4A7C15; }

}  // namespace orrery
