#include "engine/program/term_keys.hpp"

#include <algorithm>
#include <bit>

#include "engine/terms/small_stack.hpp"

namespace orrery {
namespace {

/// A shape enters no deeper than this, though it takes a ground subterm whole.
constexpr int kDeepestStep = 256;

/// The last cell is only added, so keys that end in consecutive numbers lie together in an index.
std::uint64_t mixedWith(std::uint64_t hash, Cell cell) {
  return std::rotl(scatter(hash), 29) + cell.bits;
}

/// A key that is no constant or functor.
Cell digest(std::uint64_t hash) { return Cell::pointer(Tag::Box, hash & ~Cell::kTagMask); }

/// Gives subterms from left to right, depth first, entering those that it is told to.
class KeyWalk {
 public:
  explicit KeyWalk(Arguments arguments) : terms_(arguments.terms) { push(arguments.row); }

  bool isOver() const { return next_ == end_ && pending_.empty(); }
  Cell next() {
    if (next_ == end_) {
      const Rest rest = pending_.pop();
      next_ = rest.next;
      end_ = rest.end;
    }
    return terms_.deref(*next_++);
  }
  void enter(Cell compound) { push(terms_.argumentsOf(compound)); }

 private:
  struct Rest {
    const Cell* next;
    const Cell* end;
  };

  void push(std::span<const Cell> row) {
    if (next_ != end_) pending_.push({next_, end_});
    next_ = row.data();
    end_ = next_ + row.size();
  }

  TermCells terms_;
  const Cell* next_ = nullptr;
  const Cell* end_ = nullptr;
  SmallStack<Rest> pending_;
};

/// Mixes the whole term into the hash. False if a part of it is unbound.
bool mixWhole(TermCells terms, Cell term, std::size_t& allowance, std::uint64_t& hash) {
  for (KeyWalk walk({terms, {&term, 1}}); !walk.isOver() && allowance != 0; --allowance) {
    const Cell subterm = walk.next();
    const Cell key = terms.key(subterm);
    if (!key) return false;
    hash = mixedWith(hash, key);
    if (subterm.isCompound()) walk.enter(subterm);
  }
  return true;
}

}  // namespace

Cell TermCells::keyOfBox(Cell box) const {
  const Cell* cells = cellsOf(box);
  std::uint64_t hash = 0;
  for (const Cell word : std::span(cells, 1 + cells->boxWords())) hash = mixedWith(hash, word);
  return digest(mixedWith(hash, *cells));
}

bool clash(Arguments call, Arguments head, const FunctorSet* opaque) {
  struct Pairs {
    const Cell* given;
    const Cell* wanted;
    std::size_t count;
  };
  SmallStack<Pairs> pending;
  for (Pairs next{call.row.data(), head.row.data(), head.row.size()};;) {
    if (next.count == 0) {
      if (pending.empty()) return false;
      next = pending.pop();
    }
    --next.count;
    const Cell wanted = *next.wanted++;
    const Cell given = call.terms.deref(*next.given++);
    if (given.isVariable() || wanted.isVariable()) continue;
    const Cell key = head.terms.key(wanted);
    if (call.terms.key(given) != key) return true;
    if (!wanted.isCompound() || (opaque != nullptr && opaque->contains(key))) continue;
    if (next.count != 0) pending.push(next);
    next = {call.terms.argumentsOf(given).data(), head.terms.argumentsOf(wanted).data(),
            key.arity()};
  }
}

KeyShape::KeyShape(Arguments call, Arguments head, int wholeFrom) {
  addSteps(call, head, wholeFrom, 0);
}

void KeyShape::addSteps(Arguments call, Arguments head, int wholeFrom, int depth) {
  for (std::size_t index = 0; index < head.row.size(); ++index) {
    const Cell given = call.terms.deref(call.row[index]);
    const Cell wanted = head.terms.deref(head.row[index]);
    const Cell key = head.terms.key(wanted);
    // The call's term may be cyclic, and counts as ground if it is so for the length of the head's.
    const auto areGround = [&] {
      std::uint64_t unused = 0;
      std::size_t allowance = SIZE_MAX;
      if (!mixWhole(head.terms, wanted, allowance, unused)) return false;
      allowance = 2 * (SIZE_MAX - allowance) + kDeepestStep;
      return mixWhole(call.terms, given, allowance, unused);
    };
    const bool mayEnter =
        wanted.isCompound() && call.terms.key(given) == key && depth < kDeepestStep;
    if (given.isVariable() || wanted.isVariable()) {
      steps_.push_back({Step::Skip});
    } else if ((given.isCompound() || wanted.isCompound()) && depth >= wholeFrom && areGround()) {
      steps_.push_back({Step::Whole});
    } else if (mayEnter) {
      const std::size_t first = steps_.size();
      steps_.push_back({Step::Enter, key.arity()});
      addSteps({call.terms, call.terms.argumentsOf(given)},
               {head.terms, head.terms.argumentsOf(wanted)}, wholeFrom, depth + 1);
      steps_[first].end = steps_.size();
    } else {
      steps_.push_back({Step::Principal});
    }
  }
}

Cell KeyShape::digestOf(Arguments arguments, std::size_t& allowance) const {
  std::uint64_t hash = 0;
  KeyWalk walk(arguments);
  for (std::size_t index = 0; index < steps_.size();) {
    const Step& step = steps_[index++];
    const Cell term = walk.next();
    if (step.kind == Step::Skip) continue;
    if (step.kind == Step::Whole) {
      if (!mixWhole(arguments.terms, term, allowance, hash)) return {};
      continue;
    }
    const Cell key = arguments.terms.key(term);
    if (!key) return {};
    hash = mixedWith(hash, key);
    if (step.kind != Step::Enter) continue;
    if (term.isCompound() && key.arity() == step.arity) {
      walk.enter(term);
    } else {
      index = step.end;
    }
  }
  return digest(hash);
}

}  // namespace orrery
