// What the tests on one path of the decision tree have found out about the arguments, and what
// follows from that for one clause.
#pragma once

#include <optional>
#include <vector>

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
  Cell key = {};                   // its constant or functor, if known
  PlaceId firstField = kNowhere;   // if it is known to be compound
  std::vector<Cell> notKeys = {};  // what it is known not to be
};

/// Two places, or a place and a constant, compared as terms or by value.
struct Comparison {
  Goal::Kind kind;
  PlaceId left;
  PlaceId right;
  Cell constant;

  friend bool operator==(const Comparison&, const Comparison&) = default;
};

struct Knowledge {
  /// The outcomes that the comparison can still have.
  unsigned outcomes(const Comparison& comparison) const;
  void learnKey(PlaceId place, Cell key);
  /// Emits the code that brings a place into a register, unless it is in one.
  Register fetch(PlaceId place, Listing& listing);

  std::vector<Place> places;
  std::vector<std::pair<Comparison, unsigned>> comparisons;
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
  /// The guards, and the repeated variables of the head, that are known to hold.
  std::vector<const void*> settled = {};
  /// The most telling first.
  std::vector<Question> questions = {};
};

Prospect examine(const SourceClause& clause, const Knowledge& knowledge);

/// The distance from a pointer to one argument of the compound that it points to.
std::int64_t fieldDistance(Cell functor, std::size_t index);

}  // namespace orrery::compiler
