// Calls and answers as they are stored: as *tuples*, with one cell for each argument or variable.
//
//     an atom or a small integer    is itself
//     a variable                    is its number, in order of first occurrence in the tuple
//     any other term                is the address of its *image*
//
// An image is a hash, a size, and then a record of the term in which nothing is shared and each
// variable is its number. So two terms are variants if and only if their images are equal. An
// ImagePool keeps one copy of each image, which makes equal tuples equal cell for cell, and lets
// the many calls and answers of a grammar share the tails of its input.
#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "builtins/tabling/store/buffer.hpp"
#include "engine/task/answer_tables.hpp"
#include "engine/terms/budget.hpp"
#include "engine/terms/store.hpp"
#include "parser/flat_map.hpp"

namespace orrery::tabling {

using Tuple = std::span<const Cell>;

class Image {
 public:
  static constexpr std::size_t kHeaderCells = 2;

  explicit Image(const Cell* start) : start_(start) {}
  /// Of a cell of a tuple that `isImage`.
  static Image of(Cell cell) { return Image(std::bit_cast<const Cell*>(cell.offset())); }
  static bool isImage(Cell cell) { return cell.isStructure(); }

  Cell cell() const { return Cell::pointer(Tag::Structure, std::bit_cast<Offset>(start_)); }
  std::uint64_t hash() const { return start_[0].bits; }
  bool isGround() const { return (start_[1].bits & 1) == 0; }
  std::span<const Cell> record() const { return {start_ + kHeaderCells, start_[1].bits >> 1}; }
  std::span<const Cell> whole() const { return {start_, kHeaderCells + record().size()}; }

  bool operator==(Image other) const {
    return start_ == other.start_ || (hash() == other.hash() && start_[1] == other.start_[1] &&
                                      std::memcmp(start_, other.start_, whole().size_bytes()) == 0);
  }

 private:
  const Cell* start_;
};

inline std::uint64_t mix(std::uint64_t hash, std::uint64_t bits) {
  return scatter(std::rotl(hash, 29) ^ bits);
}

/// Its upper bits are the better ones. It does not depend on where the images are.
inline std::uint64_t hashOf(Tuple tuple, std::uint64_t seed = 0) {
  for (const Cell cell : tuple) {
    seed = mix(seed, Image::isImage(cell) ? Image::of(cell).hash() : cell.bits);
  }
  return seed;
}

/// Of two tuples of one length, whose images may be in different pools.
inline bool areVariants(Tuple left, const Cell* right) {
  for (const Cell cell : left) {
    const Cell other = *right++;
    if (cell == other) continue;
    if (!Image::isImage(cell) || !Image::isImage(other) || Image::of(cell) != Image::of(other))
      return false;
  }
  return true;
}

inline bool areConstants(Tuple cells) {
  bool areAll = true;
  for (const Cell cell : cells) areAll &= cell.isImmediate();
  return areAll;
}

inline std::size_t bytesOfImages(Tuple cells) {
  std::size_t bytes = 0;
  for (const Cell cell : cells) {
    if (Image::isImage(cell)) bytes += Image::of(cell).whole().size_bytes();
  }
  return bytes;
}

/// Makes one tuple after another. Each lasts until the next is made.
class TupleWriter {
 public:
  /// Raises a type error for a cyclic term or an attributed variable.
  std::span<Cell> write(Store& store, std::span<const Cell> terms) {
    tuple_.truncate(0);
    variables_.truncate(0);
    Cell* cell = tuple_.extend(terms.size());
    bool isFlat = true;
    for (const Cell term : terms) {
      *cell = store.deref(term);
      isFlat &= cell++->isImmediate();
    }
    if (!isFlat) writeRest(store);
    return tuple_;
  }

  /// Those of the terms, by number.
  std::span<const Cell> variables() const { return variables_; }
  /// How many of the last terms are variables that no earlier term has. There must be a variable.
  std::size_t newVariablesAtEnd() const { return newVariablesAtEnd_; }

 private:
  struct Run {
    Offset source;
    std::size_t target, count;
  };

  void writeRest(Store& store);
  Cell number(Store& store, Cell variable);
  Cell writeConstants(const Store& store, Cell list, std::size_t start, std::size_t& target,
                      std::uint64_t& hash);
  void writeImage(Store& store, Cell term);
  void unmarkVariables(Store& store) const;

  Buffer<Cell> tuple_;
  Buffer<Cell> variables_;
  Buffer<Cell> images_;
  Buffer<Run> pending_;
  std::size_t newVariablesAtEnd_ = 0;
};

/// Builds the terms of tuples on the heap.
class TupleReader {
 public:
  /// The variables of the next cells are new ones, or else these.
  void begin(std::span<const Cell> variables = {}) {
    variables_.truncate(0);
    variables_.append(variables);
  }
  Cell read(Store& store, Cell cell) { return cell.isImmediate() ? cell : readRest(store, cell); }

  /// Unifies terms, which must not be on the heap, with a tuple of as many cells. If it runs out of
  /// memory, it has bound nothing.
  bool unify(Store& store, std::span<const Cell> terms, const Cell* cells) {
    Tuple values(cells, terms.size());
    if (!areConstants(values)) values = readAll(store, values);
    for (std::size_t index = 0; index < terms.size(); ++index) {
      const Cell term = store.deref(terms[index]);
      if (term.isVariable() && !values[index].isVariable()) [[likely]] {
        store.bind(term, values[index]);
      } else if (!store.unify(term, values[index])) {
        return false;
      }
    }
    return true;
  }

  /// With new variables. The terms last until the next call.
  std::span<Cell> readAll(Store& store, Tuple tuple);

 private:
  Cell readRest(Store& store, Cell cell);
  Cell variable(Store& store, Cell number);

  Buffer<Cell> variables_;
  Buffer<Cell> terms_;
};

// Answers reach Prolog as the elements of a list, which native code goes through much faster than
// it calls a builtin for each. An element is the one term of a tuple, or [First|Rest] for more.

/// The most answers in one list.
inline constexpr std::size_t kChunkSize = 64;

/// The terms must not be on the heap.
inline Cell elementOf(Store& store, std::span<const Cell> terms) {
  return store.list(terms.first(terms.size() - 1), terms.back());
}

/// Of tuples of constants that lie in a row. Neither number may be 0.
Cell listOf(Store& store, const Cell* cells, std::size_t count, std::size_t width);

/// The images of the tables that one outermost call fills. It lives as long as any of them.
class ImagePool {
 public:
  /// Points the tuple at this pool's copies of its images.
  void intern(std::span<Cell> tuple) {
    for (Cell& cell : tuple) {
      if (Image::isImage(cell)) cell = intern(Image::of(cell));
    }
  }
  /// No more images will be added.
  void close() { index_ = {}; }
  /// From now on.
  void chargeTo(Budget& budget);
  std::size_t unchargedBytes() const { return charge_ ? 0 : bytes_; }
  std::size_t indexBytes() const { return index_.bucket_count() * 3 * sizeof(Cell); }
  void forEachRecord(const RecordVisitor& visit) const;

 private:
  Cell intern(Image image);

  /// None ever grows past the capacity that it was made with.
  std::vector<std::vector<Cell>> chunks_;
  /// By hash, or by the next free number after it.
  FlatMap<std::uint64_t, Cell> index_;
  std::size_t bytes_ = 0;
  std::optional<Charge> charge_;
};

}  // namespace orrery::tabling
