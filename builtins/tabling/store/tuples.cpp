#include "builtins/tabling/store/tuples.hpp"

#include "builtins/terms/cycles.hpp"
#include "engine/program/term_keys.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/record.hpp"

namespace orrery::tabling {
namespace {

/// A term that no tuple can hold.
struct Unfit {
  std::string_view wanted;
  Cell term;
};

constexpr std::size_t kLargestChunkCells = std::size_t{1} << 16;

Cell pointerToCell(Tag tag, std::size_t index) { return Cell::pointer(tag, index * sizeof(Cell)); }

}  // namespace

/// Meanwhile each variable holds its number, tagged as a header.
void TupleWriter::writeRest(Store& store) {
  images_.truncate(0);
  newVariablesAtEnd_ = 0;
  try {
    for (Cell& cell : tuple_) {
      const Cell term = store.deref(cell);
      newVariablesAtEnd_ = term.isVariable() ? newVariablesAtEnd_ + 1 : 0;
      if (term.isCompound() || term.isBox()) {
        cell = pointerToCell(Tag::Structure, images_.size());
        writeImage(store, term);
      } else if (!term.isImmediate()) {
        cell = number(store, term);
      }
    }
  } catch (const Unfit& unfit) {
    unmarkVariables(store);
    typeError(store, unfit.wanted, unfit.term);
  } catch (...) {
    unmarkVariables(store);
    throw;
  }
  unmarkVariables(store);
  for (Cell& cell : tuple_) {
    if (Image::isImage(cell)) cell = Image(&images_[cell.offset() / sizeof(Cell)]).cell();
  }
}

void TupleWriter::unmarkVariables(Store& store) const {
  for (const Cell variable : variables_) store.at(variable.offset()) = variable;
}

Cell TupleWriter::number(Store& store, Cell variable) {
  if (variable.tag() == Tag::Header) return Cell::pointer(Tag::Reference, variable.offset());
  if (variable.isAttributed()) throw Unfit{"free_of_attvar", variable};
  variables_.push(variable);
  store.at(variable.offset()) = pointerToCell(Tag::Header, variables_.size() - 1);
  return pointerToCell(Tag::Reference, variables_.size() - 1);
}

/// Writes the constants at the front of a list, as far as there is room, and returns the rest.
[[gnu::always_inline]] inline Cell TupleWriter::writeConstants(const Store& store, Cell list,
                                                               std::size_t start,
                                                               std::size_t& target,
                                                               std::uint64_t& hash) {
  Cell* hole = &images_[target];
  Cell* pair = images_.end();
  Cell pointer = pointerToCell(Tag::List, images_.size() - start);
  for (const Cell* const last = pair + images_.room(); list.isList() && last - pair >= 2;
       pair += 2) {
    const Cell head = store.deref(store.cells(list)[0]);
    if (!head.isImmediate()) break;
    hash = mix(hash, head.bits);
    *hole = pointer;
    pointer.bits += 2 * sizeof(Cell);
    pair[0] = head;
    hole = pair + 1;
    list = store.deref(store.cells(list)[1]);
  }
  images_.extend(pair - images_.end());
  target = hole - images_.data();
  return list;
}

void TupleWriter::writeImage(Store& store, Cell term) {
  const Cell whole = term;
  const std::size_t start = images_.size() + Image::kHeaderCells;
  images_.extend(Image::kHeaderCells + 1);
  pending_.truncate(0);
  // Only a term that is cyclic, or shares much, can be larger than the heap.
  std::size_t checkAt = start + store.H / sizeof(Cell);
  bool isAcyclic = false;
  bool isGround = true;
  std::uint64_t hash = 0;
  for (Run next{0, start, 0};;) {
    std::size_t target = next.target;
    if (term.isList()) term = writeConstants(store, term, start, target, hash);
    Cell cell = term;
    const std::size_t place = images_.size();
    if (term.isCompound()) {
      if (place > checkAt) [[unlikely]] {
        if (!isAcyclic && !findCycleEntries(store, whole).empty())
          throw Unfit{"acyclic_term", whole};
        isAcyclic = true;
        checkAt = place + place / 8;
        if (images_.bytes() > store.memoryLimit()) throw std::bad_alloc();
        store.claim(images_.bytes());
      }
      const Cell functor = store.functorOf(term);
      if (term.isStructure()) images_.push(functor);
      if (next.count != 0) pending_.push(next);
      next = {Store::argumentsOf(term), images_.size() - 1, functor.arity()};
      images_.extend(functor.arity());
      cell = pointerToCell(term.tag(), place - start);
      if (term.isStructure()) hash = mix(hash, functor.bits);
    } else if (term.isBox()) {
      const std::span box(store.cells(term), 1 + store.cells(term)->boxWords());
      images_.append(box);
      cell = pointerToCell(Tag::Box, place - start);
      for (const Cell word : box) hash = mix(hash, word.bits);
    } else {
      if (!term.isImmediate()) {
        cell = number(store, term);
        isGround = false;
      }
      hash = mix(hash, cell.bits);
    }
    images_[target] = cell;
    if (next.count == 0) {
      if (pending_.empty()) break;
      next = pending_.back();
      pending_.pop();
    }
    term = store.deref(store.at(next.source));
    next = {next.source + sizeof(Cell), next.target + 1, next.count - 1};
  }
  images_[start - 2] = Cell{hash};
  images_[start - 1] = Cell{(images_.size() - start) << 1 | (isGround ? 0 : 1)};
}

/// They are made in the order of their numbers, so that is their standard order too.
Cell TupleReader::variable(Store& store, Cell number) {
  const std::size_t index = number.offset() / sizeof(Cell);
  while (variables_.size() <= index) variables_.push(store.variable());
  return variables_[index];
}

Cell TupleReader::readRest(Store& store, Cell cell) {
  if (!Image::isImage(cell)) return variable(store, cell);
  const Image image = Image::of(cell);
  const std::span record = image.record();
  const Offset start = loadCells(store, record);
  if (!image.isGround()) {
    forEachTaggedCell(record, [&](const Cell& part) {
      if (!part.isVariable()) return;
      const Cell made = variable(store, part);
      store.at(start + (&part - record.data()) * sizeof(Cell)) = made;
    });
  }
  return store.at(start);
}

std::span<Cell> TupleReader::readAll(Store& store, Tuple tuple) {
  begin();
  terms_.truncate(0);
  for (const Cell cell : tuple) terms_.push(read(store, cell));
  return terms_;
}

Cell listOf(Store& store, const Cell* cells, std::size_t count, std::size_t width) {
  constexpr Offset kPair = 2 * sizeof(Cell);
  const Offset start = store.allocate(2 * width * count);
  Cell* target = &store.at(start);
  // Each element is followed by its own pairs.
  for (Cell pair = Cell::pointer(Tag::List, start); count != 0; --count) {
    Cell* const outer = target;
    Cell* hole = outer;
    for (std::size_t left = width; left > 1; --left) {
      pair.bits += kPair;
      *hole = pair;
      target += 2;
      target[0] = *cells++;
      hole = target + 1;
    }
    *hole = *cells++;
    pair.bits += kPair;
    outer[1] = pair;
    if (count == 1) outer[1] = kNil;
    target += 2;
  }
  return Cell::pointer(Tag::List, start);
}

Cell ImagePool::intern(Image image) {
  std::uint64_t key = image.hash();
  for (auto known = index_.find(key); known != index_.end(); known = index_.find(++key)) {
    if (Image::of(known->second) == image) return known->second;
  }
  const std::span cells = image.whole();
  if (chunks_.empty() || chunks_.back().size() + cells.size() > chunks_.back().capacity()) {
    std::vector<Cell> chunk;
    chunk.reserve(cells.size() + std::min(bytes_ / sizeof(Cell) / 2, kLargestChunkCells));
    bytes_ += chunk.capacity() * sizeof(Cell) + (chunks_.empty() ? sizeof(ImagePool) : 0);
    chunks_.push_back(std::move(chunk));
    if (charge_) charge_->set(bytes_);
  }
  std::vector<Cell>& chunk = chunks_.back();
  const Cell copy = Image(&*chunk.insert(chunk.end(), cells.begin(), cells.end())).cell();
  index_.emplace(key, copy);
  return copy;
}

void ImagePool::chargeTo(Budget& budget) {
  if (!charge_) charge_.emplace(budget).set(bytes_);
}

void ImagePool::forEachRecord(const RecordVisitor& visit) const {
  for (const std::vector<Cell>& chunk : chunks_) visit(chunk);
}

}  // namespace orrery::tabling
