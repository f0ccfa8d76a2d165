#include "builtins/terms/sorter.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <utility>

#include "engine/terms/strings.hpp"

namespace orrery {
namespace {

struct SortEntry {
  std::uint64_t rank;
  Cell element;  // none once it is found to be a duplicate
};

using SortEntries = std::span<SortEntry>;

/// Calls `visit` for each run of neighbours that have the same value.
template <class Value, class Visit>
void forEachTie(SortEntries entries, Value valueOf, Visit visit) {
  for (std::size_t first = 0, end = 1; end < entries.size(); first = end++) {
    const auto value = valueOf(entries[first]);
    while (end < entries.size() && valueOf(entries[end]) == value) ++end;
    if (end - first > 1) visit(entries.subspan(first, end - first));
  }
}

/// Takes the leading bits of a rank, about as many as it takes to tell the entries apart.
struct LeadingDigit {
  static constexpr int kMostBits = 11;

  explicit LeadingDigit(SortEntries entries) {
    std::uint64_t highest = 0;
    for (const SortEntry entry : entries) {
      lowest = std::min(lowest, entry.rank);
      highest = std::max(highest, entry.rank);
    }
    const int bits = std::min(static_cast<int>(std::bit_width(entries.size())), kMostBits);
    shift = std::max(static_cast<int>(std::bit_width(highest - lowest)) - bits, 0);
    values = ((highest - lowest) >> shift) + 1;
  }
  std::size_t operator()(SortEntry entry) const { return (entry.rank - lowest) >> shift; }

  std::uint64_t lowest = UINT64_MAX;
  int shift;
  std::size_t values;
};

/// Returns the most entries that have one digit. Not inline, so that recursion keeps no counts.
[[gnu::noinline]] std::size_t sortByDigit(SortEntries entries, LeadingDigit digitOf,
                                          SortEntry* spare) {
  std::array<std::size_t, std::size_t{1} << LeadingDigit::kMostBits> starts;
  std::fill_n(starts.begin(), digitOf.values, 0);
  for (const SortEntry entry : entries) ++starts[digitOf(entry)];
  std::size_t most = 0;
  for (std::size_t sum = 0; std::size_t & start : std::span(starts).first(digitOf.values)) {
    most = std::max(most, start);
    sum += std::exchange(start, sum);
  }
  for (const SortEntry entry : entries) spare[starts[digitOf(entry)]++] = entry;
  std::copy_n(spare, entries.size(), entries.begin());
  return most;
}

constexpr std::size_t kMostInserted = 12;

/// Leaves no entry further than kMostInserted from its place.
void sortRoughlyByRank(SortEntries entries, SortEntry* spare) {
  if (entries.size() <= kMostInserted) return;
  const LeadingDigit digitOf(entries);
  if (digitOf.values == 1) return;
  if (sortByDigit(entries, digitOf, spare) <= kMostInserted || digitOf.shift == 0) return;
  forEachTie(entries, digitOf, [spare](SortEntries tie) { sortRoughlyByRank(tie, spare); });
}

template <class Before>
void sortByInserting(SortEntries entries, Before before) {
  for (std::size_t next = 1; next < entries.size(); ++next) {
    const SortEntry entry = entries[next];
    std::size_t place = next;
    for (; place > 0 && before(entry, entries[place - 1]); --place) {
      entries[place] = entries[place - 1];
    }
    entries[place] = entry;
  }
}

bool hasArguments(const Store& store, Cell term) {
  return term.isCompound() && store.functorOf(term).arity() != 0;
}

/// The way from a key down to one of its subterms. Keys that differ first there rank by that.
class RankedPlace {
 public:
  /// Goes down from here to the model's first subterm that is no compound, or as deep as it can.
  void descend(const Store& store, Cell model) {
    for (Cell term = find(store, model); hasArguments(store, term) && depth_ < steps_.size();
         term = store.argument(term, 0)) {
      steps_[depth_++] = {store.functorOf(term), 0};
    }
  }
  /// Goes down one step, if all the keys have the same functor here.
  template <class KeyOf>
  bool enterShared(const Store& store, SortEntries entries, KeyOf keyOf) {
    const auto functorIn = [&](SortEntry entry) {
      const Cell term = find(store, keyOf(entry));
      return hasArguments(store, term) ? store.functorOf(term) : Cell{};
    };
    const Cell functor = functorIn(entries.front());
    const auto shares = [&](SortEntry entry) { return functorIn(entry) == functor; };
    if (!functor || depth_ == steps_.size() || !std::ranges::all_of(entries, shares)) return false;
    steps_[depth_++] = {functor, 0};
    return true;
  }
  /// Goes on to the next subterm to the right. False if there is none.
  bool advance() {
    knownBytes = 0;
    for (; depth_ > 0; --depth_) {
      Step& step = steps_[depth_ - 1];
      if (++step.argument < step.functor.arity()) return true;
    }
    return false;
  }
  /// None if the key has another functor on the way.
  Cell find(const Store& store, Cell key) const {
    for (const Step& step : std::span(steps_).first(depth_)) {
      if (!key.isCompound() || store.functorOf(key) != step.functor) return {};
      key = store.argument(key, step.argument);
    }
    return key;
  }

  /// Of an atom or a string there, the bytes in which the keys are known to agree.
  std::size_t knownBytes = 0;

 private:
  struct Step {
    Cell functor;
    std::size_t argument;
  };

  std::array<Step, 8> steps_;
  std::size_t depth_ = 0;
};

constexpr std::uint64_t kRankOfZero = std::uint64_t{1} << 63;

std::uint64_t rankOfText(std::string_view text, std::size_t knownBytes) {
  std::uint64_t rank = 0;
  int shift = 64;
  for (const char byte : text.substr(std::min(knownBytes, text.size()), sizeof rank)) {
    rank |= std::uint64_t{static_cast<unsigned char>(byte)} << (shift -= 8);
  }
  return rank;
}

std::uint64_t rankOfAtom(const AtomTable& atoms, Atom atom, std::size_t knownBytes) {
  return knownBytes == 0 ? atoms.initials(atom) : rankOfText(atoms.text(atom), knownBytes);
}

std::uint64_t rankOfFloat(double value) {
  const auto magnitude = std::bit_cast<std::uint64_t>(std::abs(value));
  return std::signbit(value) ? kRankOfZero - 1 - magnitude : kRankOfZero + magnitude;
}

/// Tells apart the kinds of term, and most functors.
std::uint64_t rankOfKind(const Store& store, Cell term, DialectId dialect) {
  constexpr std::uint64_t kMostArity = 255;
  if (term.isVariable()) return 0;
  if (store.isFloat(term) && !traitsOf(dialect).ordersNumbersByValue) return 1;
  if (store.isNumber(term)) return 2;
  if (term.isBox()) return 3;
  if (term.isAtom()) return 4;
  const Cell functor = shownFunctor(store.functorOf(term), dialect);
  if (functor.arity() == 0) return 5;
  if (functor.arity() >= kMostArity) return UINT64_MAX;
  return std::uint64_t{functor.arity()} << 56 | store.atoms().initials(functor.name()) >> 8;
}

class Sorter {
 public:
  Sorter(Store& store, SortOrder order, SortEntry* spare)
      : store_(store), order_(order), spare_(spare) {}

  /// The keys are identical to the left of the place.
  void sort(SortEntries entries, const RankedPlace& start = {}, int rankings = 0) {
    if (entries.size() <= kMostCompared || rankings == kMostRankings)
      return sortByComparing(entries);
    RankedPlace place = start;
    place.descend(store_, keyOf(entries.front()));
    const Cell model = place.find(store_, keyOf(entries.front()));
    if (!rank(entries, place, model)) return sortUnlike(entries, start, rankings);
    sortByRank(entries);

    RankedPlace further = place;
    further.knownBytes += sizeof(SortEntry::rank);
    RankedPlace next = place;
    const bool isLast = !next.advance();
    const bool isText = model.isAtom() || store_.isString(model);
    if (isLast && !isText && !order_.unique) return;
    forEachTie(entries, std::mem_fn(&SortEntry::rank), [&](SortEntries tie) {
      if (isText && !haveOneText(tie, place)) return sort(tie, further, rankings + 1);
      if (!isLast) return sort(tie, next, rankings + 1);
      if (!order_.unique) return;
      for (SortEntry& duplicate : tie.subspan(1)) duplicate.element = {};
    });
  }

 private:
  static constexpr std::size_t kMostCompared = 2;
  static constexpr int kMostRankings = 12;

  Cell keyOf(SortEntry entry) const {
    return order_.position == 0 ? entry.element
                                : store_.argument(entry.element, order_.position - 1);
  }

  void sortByRank(SortEntries entries) {
    sortRoughlyByRank(entries, spare_);
    sortByInserting(entries,
                    [](SortEntry left, SortEntry right) { return left.rank < right.rank; });
  }

  /// Parts the keys by what they have where they first differ in shape.
  void sortUnlike(SortEntries entries, RankedPlace place, int rankings) {
    while (place.enterShared(store_, entries, [this](SortEntry entry) { return keyOf(entry); })) {
    }
    for (SortEntry& entry : entries) {
      entry.rank = rankOfKind(store_, place.find(store_, keyOf(entry)), order_.dialect);
    }
    sortByRank(entries);
    if (entries.front().rank == entries.back().rank) return sortByComparing(entries);
    forEachTie(entries, std::mem_fn(&SortEntry::rank),
               [&](SortEntries tie) { sort(tie, place, rankings + 1); });
  }

  /// False unless all have there a small integer, all a float, all an atom or all a string.
  bool rank(SortEntries entries, const RankedPlace& place, Cell model) const {
    for (SortEntry& entry : entries) {
      const Cell term = place.find(store_, keyOf(entry));
      if (term.tag() != model.tag()) return false;
      if (term.isSmallInteger()) {
        entry.rank = term.asInteger() ^ kRankOfZero;
      } else if (term == kNil && !traitsOf(order_.dialect).isNilAnAtom) {
        entry.rank = 0;
      } else if (term.isAtom()) {
        entry.rank = rankOfAtom(store_.atoms(), term.asAtom(), place.knownBytes);
      } else if (store_.isFloat(term) && store_.isFloat(model) &&
                 !std::isnan(store_.floatOf(term))) {
        entry.rank = rankOfFloat(store_.floatOf(term));
      } else if (store_.isString(term) && store_.isString(model)) {
        entry.rank = rankOfText(stringText(store_, term), place.knownBytes);
      } else {
        return false;
      }
    }
    return true;
  }

  bool haveOneText(SortEntries entries, const RankedPlace& place) const {
    const Cell text = place.find(store_, keyOf(entries.front()));
    return std::ranges::all_of(entries.subspan(1), [&](SortEntry entry) {
      const Cell other = place.find(store_, keyOf(entry));
      return other == text ||
             (text.isBox() && stringText(store_, other) == stringText(store_, text));
    });
  }

  int compare(SortEntry left, SortEntry right) {
    if (++comparisons_ == 0) store_.checkWanted();
    const Cell first = keyOf(left);
    const Cell second = keyOf(right);
    return first == second ? 0 : store_.compare(first, second, order_.dialect);
  }

  void sortByComparing(SortEntries entries) {
    const auto before = [&](SortEntry left, SortEntry right) { return compare(left, right) < 0; };
    if (entries.size() <= kMostInserted / 2) {
      sortByInserting(entries, before);
    } else if (!std::is_sorted(entries.begin(), entries.end(), before)) {
      std::stable_sort(entries.begin(), entries.end(), before);
    }
    for (std::size_t index = entries.size(); order_.unique && index > 1; --index) {
      if (compare(entries[index - 2], entries[index - 1]) == 0) entries[index - 1].element = {};
    }
  }

  Store& store_;
  SortOrder order_;
  SortEntry* spare_;
  std::uint16_t comparisons_ = 0;
};

}  // namespace

Cell sortedList(Store& store, Cell list, std::size_t length, SortOrder order) {
  std::array<SortEntry, 128> few;
  std::unique_ptr<SortEntry[]> many;
  if (2 * length > few.size()) {
    store.claim(2 * length * sizeof(SortEntry));
    many = std::make_unique_for_overwrite<SortEntry[]>(2 * length);
  }
  const SortEntries entries(many ? many.get() : few.data(), length);
  for (SortEntry& entry : entries) {
    entry = {0, store.argument(list, 0)};
    list = store.argument(list, 1);
  }
  // Reversing twice keeps equal keys in their order.
  if (order.descending && !order.unique) std::ranges::reverse(entries);
  Sorter(store, order, entries.data() + length).sort(entries);
  if (order.descending) std::ranges::reverse(entries);

  const auto isKept = [](SortEntry entry) { return static_cast<bool>(entry.element); };
  const std::size_t kept = order.unique ? std::ranges::count_if(entries, isKept) : length;
  if (kept == 0) return kNil;
  const Offset start = store.allocate(2 * kept);
  Cell* pair = &store.at(start);
  for (Offset next = start; const SortEntry entry : entries) {
    if (!isKept(entry)) continue;
    *pair++ = entry.element;
    *pair++ = Cell::pointer(Tag::List, next += 2 * sizeof(Cell));
  }
  pair[-1] = kNil;
  return Cell::pointer(Tag::List, start);
}

}  // namespace orrery
