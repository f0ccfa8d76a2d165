// What the tests on one path of the decision tree have found out about the arguments, and what
// follows from that for one clause.
#pragma once

#include <cstdint>
#include <span>

#include "engine/compiler/operations.hpp"
#include "engine/compiler/source.hpp"

namespace orrery::compiler {

/// An index into Knowledge::places.
using PlaceId = int;
inline constexpr PlaceId kNowhere = -1;

/// An argument, or an argument of a place whose functor is known.
struct Place {
  PlaceId parent = kNowhere;
  Register holder = kNoRegister;
  unsigned types = types::kAny;
  PlaceId firstField = kNowhere;       // if it is known to be compound
  Cell key = {};                       // its constant or functor, if known
  std::span<const Cell> notKeys = {};  // what it is known not to be, in order of their bits

  bool excludes(Cell other) const {
    return std::ranges::binary_search(notKeys, other.bits, {}, &Cell::bits);
  }
};

/// Two places, or a place and a constant, compared as terms or by value.
struct Comparison {
  Goal::Kind kind;
  PlaceId left;
  PlaceId right;
  Cell constant;
  DialectId dialect = DialectId::Iso;

  friend bool operator==(const Comparison&, const Comparison&) = default;
};

/// A set of places and comparisons, which may seem to hold more than it was given.
using FactFilter = std::uint64_t;
inline FactFilter filterOf(PlaceId place) { return FactFilter{1} << (place % 32); }
inline FactFilter filterOf(const Comparison& comparison) {
  const auto places = (static_cast<std::uint64_t>(comparison.left) << 16) + comparison.right;
  return FactFilter{1} << (32 + (scatter(comparison.constant.bits + places) >> 59));
}

struct Knowledge {
  struct Finding {
    Comparison comparison;
    unsigned outcomes;
  };

  /// The outcomes that the comparison can still have.
  unsigned outcomes(const Comparison& comparison) const;
  void learnKey(PlaceId place, Cell key);
  /// Emits the code that brings a place into a register, unless it is in one.
  Register load(PlaceId place, Listing& listing) const;
  /// The same, and remembers the register.
  Register fetch(PlaceId place, Listing& listing) {
    return places[place].holder = load(place, listing);
  }

  SmallVector<Place, 12> places;
  SmallVector<Finding, 2> findings;
};

/// A test that would tell more about a clause.
struct Question {
  enum class Kind : std::uint8_t { Key, Type, Comparison };
  Kind kind;
  PlaceId place = kNowhere;
  unsigned accepted = 0;  // types or relations
  Comparison comparison = {};
  Cell key = {};
  /// It only prepares a comparison.
  bool isPrecondition = false;
};

struct Prospect {
  const SourceClause* clause;
  /// It cannot succeed, and would fail without an error.
  bool hopeless = false;
  /// It reaches its first cut whatever happens, so later clauses do not matter.
  bool commits = false;
  /// Up to its first cut it only tests, so it needs no choice point.
  bool onlyTests = false;
  /// A part of its head may yet meet another constant or functor in the call.
  bool mayClash = false;
  /// The guards, and the repeated variables of the head, that are known to hold.
  std::span<const void* const> proven = {};
  /// The most telling first.
  std::span<const Question> questions = {};
  /// News of anything else would leave all this as it is.
  FactFilter consulted = 0;
};

/// The lists of the prospect go in the arena.
Prospect examine(const SourceClause& clause, const Knowledge& knowledge, Arena& arena);

/// The distance from a pointer to one argument of the compound that it points to.
std::int64_t fieldDistance(Cell functor, std::size_t index);

}  // namespace orrery::compiler
