#include "engine/compiler/assignments.hpp"

#include <algorithm>

#include "engine/compiler/source.hpp"

namespace orrery::compiler {
namespace {

constexpr std::size_t kMostSearchedSubterms = 20000;

class AssignmentSearch {
 public:
  explicit AssignmentSearch(Database& database) : database_(database) {}

  bool findsFrom(Predicate& start) {
    reached_ = {&start};
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      const Predicate& predicate = *reached_[next];
      if (predicate.clauses.ruleCount() == 0) continue;
      for (const Clause* clause : predicate.clauses.list()) {
        const SourceClause source(database_, predicate, *clause);
        searched_ += source.size;
        if (searched_ > kMostSearchedSubterms || findsIn(source.body)) return true;
      }
    }
    for (Predicate* callee : std::span(reached_).subspan(1)) callee->foundHarmless = true;
    return false;
  }

 private:
  bool findsIn(const std::vector<Goal>& goals) {
    return std::ranges::any_of(goals, [this](const Goal& goal) {
      return goal.kind == Goal::Kind::Interpreted ||
             (goal.kind == Goal::Kind::Call && findsAt(*goal.predicate)) || findsIn(goal.parts);
    });
  }

  bool findsAt(const Predicate& slot) {
    const Atom name = slot.functor.name();
    if (name == "nb_setarg"_atom || name == "nb_linkarg"_atom || name == "call"_atom ||
        name == ":"_atom)
      return true;
    Predicate* callee = database_.resolve(slot.module, slot.functor);
    if (callee == nullptr) return true;
    if (callee->internal) return !callee->metaArguments.empty();
    if (callee->dynamic) return database_.hasDynamicRules();
    if (std::ranges::count(reached_, callee) == 0) reached_.push_back(callee);
    return false;
  }

  Database& database_;
  std::vector<Predicate*> reached_;
  std::size_t searched_ = 0;
};

}  // namespace

bool mayAssign(Database& database, Predicate& predicate) try {
  return AssignmentSearch(database).findsFrom(predicate);
} catch (const TooLarge&) {
  return true;
}

}  // namespace orrery::compiler
