// The heap collector: mark and slide.
//
// Marking sets one bit for each live cell. A cell's new place is the number of bits before its own,
// which a table of running totals gives in constant time, so one pass both moves the cells and
// corrects their pointers. Cells keep their order: choice points still divide the heap into
// segments, and variables still compare by age.
//
// Each task has its own heap, and collects it without a word to the others. The *old* part, which
// it has in common with other machines or has tenured, can be left as it is: every change to an old
// cell is on the trail, so those cells are the only roots in it.
#include <bit>
#include <chrono>
#include <unordered_map>

#include "engine/machine/memory/stack_walk.hpp"
#include "engine/machine/verify.hpp"

namespace orrery {

class Collector {
 public:
  Collector(Machine& machine, Offset oldHeap, Offset oldTrail)
      : machine_(machine),
        oldHeap_(oldHeap),
        oldTrail_(oldTrail),
        cells_(&machine.at(oldHeap)),
        marks_(indexOf(machine.H) / kWordBits + 1),
        totals_(marks_.size()) {}

  /// All that can run out of memory comes before the first change that matters.
  void run(std::size_t arity) {
    findRoots(arity);
    tidyTrail();
    if (oldHeap_ == 0) {
      for (std::size_t index = 0; index < Store::kRootCells; ++index) markCell(index);
    } else {
      findOldRoots();
    }
    for (const Cell* root : roots_) mark(*root);
    forEachTrailEntry([this](const Cell& /*changed*/, const Cell* old) {
      if (old != nullptr) mark(*old);
    });

#if defined(__x86_64__)
    if (__builtin_cpu_supports("popcnt")) return compactWithPopcnt();
#endif
    compact();
  }

 private:
  static constexpr std::size_t kWordBits = 64;

#if defined(__x86_64__)
  /// Compacting is mostly counting bits, for which the plain x86-64 has no instruction.
  [[gnu::target("popcnt"), gnu::flatten]] void compactWithPopcnt() { compact(); }
#endif

  void compact() {
    std::size_t total = 0;
    for (std::size_t word = 0; word < marks_.size(); ++word) {
      totals_[word] = std::exchange(total, total + std::popcount(marks_[word]));
    }
    for (Cell* root : roots_) *root = moved(*root);
    for (Choice* choice : choices_) choice->heapTop = moved(choice->heapTop);
    compactTrail();
    slide();
    machine_.H = oldHeap_ + total * sizeof(Cell);
  }

  /// Counts the young cells.
  std::size_t indexOf(Offset offset) const { return (offset - oldHeap_) / sizeof(Cell); }
  bool isYoung(Cell term) const { return term.isPointer() && term.offset() >= oldHeap_; }

  void findOldRoots() {
    const auto first = std::ssize(roots_);
    forEachTrailEntry([this](const Cell& changed, const Cell* /*old*/) {
      Cell& cell = machine_.at(changed.offset());
      if (changed.offset() < oldHeap_ && isYoung(cell)) roots_.push_back(&cell);
    });
    std::sort(roots_.begin() + first, roots_.end());
    roots_.erase(std::unique(roots_.begin() + first, roots_.end()), roots_.end());
  }

  void findRoots(std::size_t arity) {
    const auto add = [this](Cell& cell) {
      if (isYoung(cell)) roots_.push_back(&cell);
    };
    std::for_each_n(machine_.X.begin(), arity, add);
    for (auto& [key, copy] : machine_.globalCopies) add(copy.value);
    std::vector<bool> added(machine_.levelOf(machine_.stackTop(machine_.E)) / sizeof(Cell));
    forEachFrame(machine_, [&](Frame* frame, const Site& site) {
      for (const std::uint16_t slot : site.slots) {
        const std::size_t index = machine_.levelOf(&frame->slot(slot)) / sizeof(Cell);
        if (!added[index]) add(frame->slot(slot));
        added[index] = true;
      }
    });
    for (Level level = machine_.levelOf(machine_.B); level != 0;
         level = choices_.back()->previous) {
      Choice& choice = *choices_.emplace_back(machine_.choiceAt(level));
      if (choice.isScan()) {
        std::for_each_n(choice.scan().arguments(), choice.scan().count(), add);
      } else if (choice.alternative->opcode != Opcode::Stop) {
        for (std::size_t index = 0; index < choice.alternative->a; ++index) {
          if (choice.site().registers[index]) add(choice.saved(index));
        }
      }
    }
  }

  /// Newest first; `old` is null for a variable. Entries that have been blanked are passed over.
  template <class Visit>
  void forEachTrailEntry(Visit visit) {
    for (Cell* entry = machine_.TR; entry != machine_.trailAt(oldTrail_);) {
      Cell& changed = *--entry;
      if (changed) visit(changed, changed.tag() == Tag::Header ? --entry : nullptr);
    }
  }

  static void blank(Cell& changed) {
    if (changed.tag() == Tag::Header) *(&changed - 1) = {};
    changed = {};
  }

  /// Blanks the entries that cuts have made needless, and all but the first change to a cell under
  /// any one choice point.
  void tidyTrail() {
    std::unordered_map<Offset, Cell*> laterChange;
    auto choice = choices_.begin();
    forEachTrailEntry([&](Cell& changed, const Cell* old) {
      for (; &changed < machine_.trailAt((*choice)->trailTop); ++choice) {
        if (!laterChange.empty()) laterChange = decltype(laterChange)();
      }
      if (changed.offset() >= std::max((*choice)->heapTop, oldHeap_)) {
        blank(changed);
      } else if (old != nullptr) {
        if (Cell* later = std::exchange(laterChange[changed.offset()], &changed)) blank(*later);
      }
    });
  }

  void compactTrail() {
    forEachTrailEntry([this](Cell& changed, Cell* old) {
      const bool young = changed.offset() >= oldHeap_;
      if (young && !isMarked(indexOf(changed.offset()))) return blank(changed);
      changed = Cell::pointer(changed.tag(), moved(changed.offset()));
      if (old != nullptr) *old = moved(*old);
    });
    Cell* kept = machine_.trailAt(oldTrail_);
    const Cell* next = kept;
    const auto keepUpTo = [&](const Cell* end) {
      for (; next != end; ++next) {
        if (*next) *kept++ = *next;
      }
    };
    for (auto choice = choices_.rbegin(); choice != choices_.rend(); ++choice) {
      if ((*choice)->trailTop < oldTrail_) continue;
      keepUpTo(machine_.trailAt((*choice)->trailTop));
      (*choice)->trailTop = (kept - machine_.trailAt(0)) * sizeof(Cell);
    }
    keepUpTo(machine_.TR);
    machine_.TR = kept;
  }

  bool isMarked(std::size_t index) const {
    return (marks_[index / kWordBits] >> index % kWordBits & 1) != 0;
  }
  void setMark(std::size_t index) {
    marks_[index / kWordBits] |= std::uint64_t{1} << index % kWordBits;
  }

  void markCell(std::size_t index) {
    setMark(index);
    if (index != 0) mark(cells_[index]);
  }

  void mark(Cell term) {
    while (true) {
      if (isYoung(term)) {
        std::size_t first = indexOf(term.offset());
        std::size_t count = term.tag() == Tag::Reference ? 1 : 2;
        if (term.isBox()) {
          for (count = 1 + cells_[first].boxWords(); count != 0;) setMark(first + --count);
        } else if (term.isStructure()) {
          count = isMarked(first) ? 0 : cells_[first].arity();
          setMark(first++);
        }
        // The first argument is followed first, so that a list of terms needs no deep stack.
        term = kNil;
        for (std::size_t index = first + count; index-- != first;) {
          if (isMarked(index)) continue;
          setMark(index);
          if (!cells_[index].isPointer()) continue;
          if (term != kNil) pending_.push_back(term);
          term = cells_[index];
        }
        if (term != kNil) continue;
      }
      if (pending_.empty()) return;
      term = pending_.back();
      pending_.pop_back();
    }
  }

  Offset moved(Offset offset) const {
    if (offset < oldHeap_) return offset;
    const std::size_t index = indexOf(offset);
    const std::uint64_t before = (std::uint64_t{1} << index % kWordBits) - 1;
    const std::size_t word = index / kWordBits;
    return oldHeap_ + (totals_[word] + std::popcount(marks_[word] & before)) * sizeof(Cell);
  }
  Cell moved(Cell term) const {
    return term.isPointer() ? Cell::pointer(term.tag(), moved(term.offset())) : term;
  }

  void slide() {
    Cell* target = cells_;
    std::size_t rawWords = 0;
    for (std::size_t word = 0; word < marks_.size(); ++word) {
      for (std::uint64_t bits = marks_[word]; bits != 0; bits &= bits - 1) {
        const Cell cell = cells_[word * kWordBits + std::countr_zero(bits)];
        if (rawWords != 0) [[unlikely]] {
          --rawWords;
          *target++ = cell;
          continue;
        }
        if (cell.isBoxHeader()) rawWords = cell.boxWords();
        *target++ = moved(cell);
      }
    }
  }

  Machine& machine_;
  const Offset oldHeap_;
  const Offset oldTrail_;
  Cell* cells_;  // the young ones
  std::vector<std::uint64_t> marks_;
  std::vector<std::size_t> totals_;  // of the marks in all earlier words
  std::vector<Cell*> roots_;
  std::vector<Choice*> choices_;  // newest first
  std::vector<Cell> pending_;
};

void Machine::renewSeal() {
  if (collectAt_ != 0 || !shared().settings.alwaysCollect) return;
  verifySeal(*this).enforce("at a choice point");
  seal.take(*this, B->heapTop);
}

void Machine::collect(std::size_t arity) {
  const auto start = std::chrono::steady_clock::now();
  const Offset before = H;
  touched_ = touchedHeap();
  finishLifting();
  Finding sound;
  if constexpr (kChecked) sound = verify(*this, arity).enforce("before a collection");
  seal.discard();
  const CopyHistory::Copy old = copies.old();
  Collector(*this, old.heapTop, old.trailTop).run(arity);
  setChoice(B);
  Statistics& statistics = shared().statistics;
  ++statistics.collections;
  statistics.collectedBytes += before - H;
  statistics.collectionNanoseconds += (std::chrono::steady_clock::now() - start).count();
  if constexpr (kChecked) {
    verify(*this, arity, &sound).enforce("after a collection");
    seal.take(*this, B->heapTop);
  }
}

}  // namespace orrery
