#include "engine/terms/record.hpp"

#include <algorithm>
#include <new>
#include <unordered_map>
#include <utility>

#include "engine/terms/revisits.hpp"
#include "engine/terms/small_stack.hpp"

namespace orrery {
namespace {

Cell pointerTo(Tag tag, std::size_t index) { return Cell::pointer(tag, index * sizeof(Cell)); }

/// Copies one term. It first copies it as a tree, which is fast; on finding that the term is
/// cyclic or heavily shared it gives up, and a second copier keeps a map of every compound.
class Copier {
 public:
  Copier(Store& store, std::vector<Cell>& cells, Attributes attributes, bool keepSharing)
      : store_(store),
        cells_(cells),
        first_(cells.size()),
        attributes_(attributes),
        keepSharing_(keepSharing) {}
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;

  ~Copier() {
    while (!copiedVariables_.empty()) {
      const Cell variable = copiedVariables_.pop();
      store_.at(variable.offset()) = variable;
    }
  }

  /// Copies `term`, and then the `more` terms at `rest`.
  bool copy(Cell term, Offset rest, std::size_t more) {
    std::size_t target = claim(1 + more);
    next_ = {rest, target + 1, more};
    while (true) {
      term = store_.deref(term);
      if (term.isImmediate()) {
        cells_[target] = term;
      } else if (!copyPointer(term, target)) {
        return false;
      }
      if (next_.count == 0) {
        if (pending_.empty()) return true;
        next_ = pending_.pop();
      }
      term = store_.at(next_.source);
      target = next_.target;
      next_ = {next_.source + sizeof(Cell), target + 1, next_.count - 1};
    }
  }

 private:
  struct Run {
    Offset source;
    std::size_t target, count;
  };

  std::size_t claim(std::size_t count) {
    const std::size_t start = cells_.size();
    if (start + count > store_.memoryLimit() / sizeof(Cell)) throw std::bad_alloc();
    store_.claim((start + count - first_) * sizeof(Cell));
    for (; count != 0; --count) cells_.push_back({});
    return start;
  }

  void schedule(Run run) {
    if (next_.count != 0) pending_.push(next_);
    next_ = run;
  }

  bool copyPointer(Cell term, std::size_t target) {
    if (term.isCompound()) return copyCompound(term, target);
    if (term.isVariable()) {
      copyVariable(term, target);
    } else if (term.isBox()) {
      const Cell* box = store_.cells(term);
      const std::size_t start = claim(1 + box->boxWords());
      std::copy_n(box, 1 + box->boxWords(), &cells_[start]);
      cells_[target] = pointerTo(Tag::Box, start);
    } else {
      cells_[target] = cells_[term.offset() / sizeof(Cell)];
    }
    return true;
  }

  /// While the copy lasts, the variable holds the place of its copy, tagged as a header.
  void copyVariable(Cell variable, std::size_t target) {
    if (variable.isAttributed() && attributes_ == Attributes::Keep) {
      const std::size_t pair = claim(2);
      cells_[target] = cells_[pair] = pointerTo(Tag::Attributed, pair);
      schedule({variable.offset() + sizeof(Cell), pair + 1, 1});
    } else {
      cells_[target] = pointerTo(Tag::Reference, target);
    }
    copiedVariables_.push(variable);
    store_.at(variable.offset()) = pointerTo(Tag::Header, target);
  }

  bool copyCompound(Cell term, std::size_t target) {
    const Cell copy = pointerTo(term.tag(), cells_.size());
    if (keepSharing_) {
      const auto [known, isNew] = copies_.try_emplace(term.bits, copy);
      cells_[target] = known->second;
      if (!isNew) return true;
    } else if (revisits_.seen(term)) {
      return false;
    }
    const Cell functor = store_.functorOf(term);
    if (term.isStructure()) cells_.push_back(functor);
    schedule({Store::argumentsOf(term), claim(functor.arity()), functor.arity()});
    cells_[target] = copy;
    return true;
  }

  Store& store_;
  std::vector<Cell>& cells_;
  std::size_t first_;
  Attributes attributes_;
  bool keepSharing_;
  Run next_{0, 0, 0};
  SmallStack<Run> pending_;
  SmallStack<Cell> copiedVariables_;
  Revisits revisits_;
  std::unordered_map<std::uint64_t, Cell> copies_;
};

/// Most terms are small and plain. This copies those by recursion, into a buffer whose size bounds
/// its depth, and gives up on the rest.
class SmallCopier {
 public:
  SmallCopier(const Store& store, std::size_t start, std::size_t roots)
      : store_(store), start_(start), used_(roots) {}

  static constexpr std::size_t kCells = 192;

  bool copy(Cell term, std::size_t target) {
    term = store_.deref(term);
    while (term.isCompound()) {
      const Cell* source = store_.cells(term);
      const std::size_t size = term.isList() ? 2 : 1 + source->arity();
      std::size_t next = std::exchange(used_, used_ + size);
      if (used_ > kCells) return false;
      buffer_[target] = pointerTo(term.tag(), start_ + next);
      target = next + size - 1;
      if (term.isStructure()) buffer_[next++] = *source++;
      if (size == 1) return true;
      for (; next != target; ++next, ++source) {
        buffer_[next] = *source;
        if (!source->isImmediate() && !copyArgument(store_.deref(*source), next)) return false;
      }
      term = store_.deref(*source);
    }
    return copyLeaf(term, target);
  }

  std::span<const Cell> cells() const { return {buffer_.data(), used_}; }

 private:
  bool copyArgument(Cell term, std::size_t target) {
    return term.isCompound() ? copy(term, target) : copyLeaf(term, target);
  }

  [[gnu::always_inline]] bool copyLeaf(Cell term, std::size_t target) {
    if (term.isVariable()) return copyVariable(term, target);
    if (term.isBox()) return copyBox(term, target);
    buffer_[target] = term;
    return true;
  }

  [[gnu::noinline]] bool copyBox(Cell box, std::size_t target) {
    const Cell* source = store_.cells(box);
    const std::size_t first = std::exchange(used_, used_ + 1 + source->boxWords());
    if (used_ > kCells) return false;
    buffer_[target] = pointerTo(Tag::Box, start_ + first);
    std::copy_n(source, used_ - first, &buffer_[first]);
    return true;
  }

  bool copyVariable(Cell variable, std::size_t target) {
    for (const auto [known, copy] : std::span(variables_.data(), variableCount_)) {
      if (known != variable) continue;
      buffer_[target] = copy;
      return true;
    }
    if (variable.isAttributed() || variableCount_ == variables_.size()) return false;
    buffer_[target] = pointerTo(Tag::Reference, start_ + target);
    variables_[variableCount_++] = {variable, buffer_[target]};
    return true;
  }

  struct Renaming {
    Cell variable, copy;
  };

  const Store& store_;
  std::size_t start_;
  std::size_t used_;
  std::size_t variableCount_ = 0;
  std::array<Renaming, 16> variables_;
  std::array<Cell, kCells> buffer_;
};

bool appendSmall(const Store& store, Cell term, Offset rest, std::size_t more,
                 std::vector<Cell>& cells) {
  SmallCopier copier(store, cells.size(), 1 + more);
  if (more >= SmallCopier::kCells || !copier.copy(term, 0)) return false;
  for (std::size_t index = 0; index < more; ++index) {
    if (!copier.copy(store.at(rest + index * sizeof(Cell)), 1 + index)) return false;
  }
  cells.insert(cells.end(), copier.cells().begin(), copier.cells().end());
  return true;
}

bool append(Store& store, Cell term, Offset rest, std::size_t more, std::vector<Cell>& cells,
            Attributes attributes) {
  const std::size_t start = cells.size();
  if (appendSmall(store, term, rest, more, cells)) return true;
  if (Copier(store, cells, attributes, false).copy(term, rest, more)) return true;
  cells.resize(start);
  Copier(store, cells, attributes, true).copy(term, rest, more);
  return false;
}

}  // namespace

bool appendTerms(Store& store, Offset terms, std::size_t count, std::vector<Cell>& cells,
                 Attributes attributes) {
  return append(store, store.at(terms), terms + sizeof(Cell), count - 1, cells, attributes);
}

std::size_t appendTerm(Store& store, Cell term, std::vector<Cell>& cells, Attributes attributes) {
  const std::size_t root = cells.size();
  term = store.deref(term);
  if (term.isImmediate()) {
    cells.push_back(term);
  } else {
    append(store, term, 0, 0, cells, attributes);
  }
  return root;
}

Cell copyTerm(Store& store, Cell term, Attributes attributes) {
  SmallCopier copier(store, store.H / sizeof(Cell), 1);
  if (!copier.copy(term, 0)) return Record(store, term, attributes).load(store);
  const Offset start = store.allocate(copier.cells().size());
  std::ranges::copy(copier.cells(), &store.at(start));
  return store.at(start);
}

Offset loadCells(Store& store, std::span<const Cell> cells) {
  const Offset start = store.allocate(cells.size());
  Cell* target = &store.at(start);
  // By the lowest four bits of a cell, which also tell a box header.
  static constexpr auto kPointerMasks = [] {
    std::array<Offset, 16> masks{};
    for (std::uint64_t bits = 0; bits < masks.size(); ++bits) {
      masks[bits] = Cell{bits}.isPointer() ? ~Offset{0} : 0;
    }
    return masks;
  }();
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Cell cell = cells[index];
    target[index] = Cell{cell.bits + (start & kPointerMasks[cell.bits & 15])};
    if (cell.isBoxHeader()) [[unlikely]] {
      for (std::size_t left = cell.boxWords(); left != 0; --left, ++index)
        target[index + 1] = cells[index + 1];
    }
  }
  return start;
}

}  // namespace orrery
