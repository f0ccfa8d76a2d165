#include "builtins/control/visible_effects.hpp"

#include <unordered_set>

#include "builtins/common/prolog_system.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/program/goals.hpp"

namespace orrery {
namespace {

constexpr std::size_t kMostCells = 100'000;
/// That a closure may be given.
constexpr std::size_t kMostExtraArguments = 4;

class EffectSearch {
 public:
  explicit EffectSearch(Context& context)
      : context_(context), database_(context.prolog().database()) {}

  bool findsFrom(Cell qualifiedGoal) {
    const Qualified goal = stripModule(context_, qualifiedGoal, "user"_atom);
    forEachSubterm(context_, goal.term, [&, module = goal.module](Cell term) {
      if (term.isAtom() || term.isStructure()) note(module, context_.functorOf(term));
      return !isFound_ && ++cells_ < kMostCells / 2;
    });
    for (std::size_t next = 0; next < reached_.size() && !isFound_ && cells_ < kMostCells; ++next) {
      const Predicate& predicate = *reached_[next];
      for (const Clause* clause : predicate.clauses.list()) {
        if (!clause->isFact(predicate.arity())) scan(predicate.module, clause->cells());
      }
    }
    return isFound_;
  }

 private:
  void scan(Atom module, std::span<const Cell> cells) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Cell cell = cells[index];
      if (cell.isBoxHeader()) {
        index += cell.boxWords();
      } else if (cell.isAtom() || cell.tag() == Tag::Header) {
        note(module, cell.isAtom() ? Cell::functor(cell.asAtom(), 0) : cell);
      }
    }
    cells_ += cells.size();
  }

  void note(Atom module, Cell functor) {
    if (functor.arity() > Predicate::kMaxArity) return;
    if (!seen_.try_emplace({module, functor.bits}, true).second) return;
    isFound_ = isFound_ || functor == Cell::functor("throw"_atom, 1);
    for (std::size_t extra = 0; extra <= kMostExtraArguments; ++extra) {
      const Predicate* callee =
          database_.resolve(module, Cell::functor(functor.name(), functor.arity() + extra));
      if (callee == nullptr) continue;
      // The names of many effects, such as `open` and `read`, are also common as data.
      if (callee->builtin != nullptr) {
        isFound_ = isFound_ || (extra == 0 && allows(callee->builtin->effect, Effect::Output));
      } else if (!callee->internal && !callee->dynamic && callee->clauses.ruleCount() != 0 &&
                 isReached_.insert(callee).second) {
        reached_.push_back(callee);
      }
    }
  }

  Context& context_;
  Database& database_;
  FlatMap<std::pair<Atom, std::uint64_t>, bool> seen_;
  std::unordered_set<const Predicate*> isReached_;
  std::vector<const Predicate*> reached_;
  std::size_t cells_ = 0;
  bool isFound_ = false;
};

}  // namespace

bool showsEffects(Context& context, Cell qualifiedGoal) {
  return EffectSearch(context).findsFrom(qualifiedGoal);
}

}  // namespace orrery
