#include "builtins/control/optimisation.hpp"

#include "builtins/common/builtin.hpp"
#include "builtins/control/visible_effects.hpp"
#include "engine/arithmetic/arithmetic.hpp"
#include "engine/arithmetic/integers.hpp"
#include "engine/terms/numbers.hpp"

namespace orrery {
namespace {

/// A rehearsal strides after so many improvements, by one part in so many of what it has gained.
constexpr std::uint64_t kImprovementsBeforeStriding = 256;
constexpr std::int64_t kStrideParts = 4;

enum class Run : std::uint8_t { Rehearsal, InOrder, Final };

/// The term in Root::Optimum.
class SearchTerm {
 public:
  enum Field : std::uint8_t {
    Rehearsed,  // first, for Context::rehearsal: the Depth of the outermost rehearsal, or []
    Kind,       // a Run
    Depth,      // its place in OwnTask::incumbents
    EntryLevel,
    Sense,  // min or max
    Objective,
    Bound,  // or []
    Seen,   // the improvements that Bound takes in
    Outer,
  };

  explicit SearchTerm(Context& context) : context_(context), term_(context.root(Root::Optimum)) {}

  bool exists() const { return term_ != kNil; }
  Cell operator[](Field field) const { return context_.argument(term_, field); }
  void set(Field field, Cell value) {
    context_.assign(Store::argumentsOf(term_) + field * sizeof(Cell), value);
  }
  Run run() const { return static_cast<Run>((*this)[Kind].asInteger()); }
  std::size_t nextDepth() const { return exists() ? (*this)[Depth].asInteger() + 1 : 0; }
  /// Positive if the first cost is the better.
  int preference(Cell first, Cell second) const {
    const int order = compareNumbers(context_, first, second);
    return (*this)[Sense] == "max"_cell ? order : -order;
  }

 private:
  Context& context_;
  Cell term_;
};

Incumbent& incumbentAt(Context& context, std::size_t depth) {
  const auto& incumbents = context.ownTask().incumbents;
  if (depth >= incumbents.size() || !incumbents[depth]) {
    existenceError(context, "search_for_optimum", Cell::natural(depth));
  }
  return *incumbents[depth];
}

Cell expectCost(Store& store, Cell term) {
  if (!store.isNumber(term)) rejectTerm(store, "number", term);
  return term;
}

Record bestCost(Incumbent& incumbent) {
  const std::scoped_lock lock(incumbent.mutex);
  return incumbent.cost;
}

/// The cost that a solution must beat for the search to go on to it.
Cell boundFor(Context& context, Incumbent& incumbent, Run run) {
  const Cell cost = bestCost(incumbent).load(context);
  if (run != Run::Rehearsal || incumbent.improvements < kImprovementsBeforeStriding) return cost;
  const Cell first = incumbent.firstCost.load(context);
  if (!context.isInteger(cost) || !context.isInteger(first)) return cost;
  const Cell stride = integers::quotient(context, integers::subtract(context, cost, first),
                                         Cell::integer(kStrideParts));
  if (stride != Cell::integer(0)) incumbent.hasStridden = true;
  return integers::add(context, cost, stride);
}

SearchTerm expectSearch(Context& context) {
  const SearchTerm search(context);
  if (!search.exists()) existenceError(context, "search_for_optimum", kNil);
  return search;
}

/// `objective` is min(Cost) or max(Cost).
void enter(Context& context, Run run, Cell objective, Cell bound) {
  if (!context.hasFunctor(objective, "min"_atom, 1) &&
      !context.hasFunctor(objective, "max"_atom, 1)) {
    domainError(context, "objective", objective);
  }
  const SearchTerm outer(context);
  const Cell depth = Cell::natural(outer.nextDepth());
  Cell rehearsed = outer.exists() ? outer[SearchTerm::Rehearsed] : kNil;
  if (rehearsed == kNil && run == Run::Rehearsal) rehearsed = depth;
  context.setRoot(
      Root::Optimum,
      context.compound("min"_atom, {rehearsed, Cell::natural(static_cast<std::uint64_t>(run)),
                                    depth, Cell::integer(context.ownTask().choiceLevel()),

                                    Cell::atom(context.functorOf(objective).name()),
                                    context.argument(objective, 0), bound, Cell::integer(0),
                                    context.root(Root::Optimum)}));
}

/// '$begin_improving'(+IsRehearsal, +Objective, +Start), just above the choice point that ends the
/// run. Start is `none`, or the Cost-Witness of an earlier run.
bool beginImproving(Context& context, const Cell* arguments) {
  OwnTask& task = context.ownTask();
  const auto incumbent = std::make_shared<Incumbent>();
  incumbent->begunBy = task.birthPlace();
  incumbent->level = task.choiceLevel();
  incumbent->isMaximising = context.hasFunctor(arguments[1], "max"_atom, 1);
  if (context.hasFunctor(arguments[2], "-"_atom, 2)) {
    incumbent->cost = Record(context, expectCost(context, context.argument(arguments[2], 0)));
    incumbent->firstCost = incumbent->cost;
    incumbent->witness = Record(context, context.argument(arguments[2], 1));
    incumbent->improvements = 1;
  }
  task.incumbents.resize(SearchTerm(context).nextDepth());
  task.incumbents.push_back(incumbent);
  enter(context, arguments[0] == "true"_cell ? Run::Rehearsal : Run::InOrder, arguments[1], kNil);
  return true;
}

/// '$offer_solution'(+Cost, +Witness)
bool offerSolution(Context& context, const Cell* arguments) {
  expectCost(context, arguments[0]);
  const SearchTerm search = expectSearch(context);
  Incumbent& incumbent = incumbentAt(context, search[SearchTerm::Depth].asInteger());
  if (search.run() == Run::InOrder) context.reads(kBoundWatch);
  // Nothing is built under the lock, since that may ask the scheduler for memory.
  while (true) {
    const std::uint64_t improvements = incumbent.improvements;
    const Record rival = bestCost(incumbent);
    if (!rival.empty() && search.preference(arguments[0], rival.load(context)) <= 0) return true;
    if (search.run() == Run::InOrder) {
      context.requireTurn();
      context.writes(kBoundWatch);
    }
    Record cost(context, arguments[0]);
    Record witness(context, arguments[1]);
    const std::scoped_lock lock(incumbent.mutex);
    if (incumbent.improvements != improvements) continue;
    if (improvements == 0) incumbent.firstCost = cost;
    incumbent.cost = std::move(cost);
    incumbent.witness = std::move(witness);
    ++incumbent.improvements;
    return true;
  }
}

bool forgetBest(Context& context, const Cell* /*arguments*/) {
  context.ownTask().incumbents.resize(SearchTerm(context).nextDepth());
  return true;
}

/// '$best_found'(-Offer, -Outcome), of the latest run. Offer is `none` or Cost-Witness, and Outcome
/// is `complete`, `stridden` or `spoiled`.
bool bestFound(Context& context, const Cell* arguments) {
  OwnTask& task = context.ownTask();
  const std::size_t depth = SearchTerm(context).nextDepth();
  if (depth >= task.incumbents.size()) return false;
  Incumbent& incumbent = incumbentAt(context, depth);
  // The tasks to the left may still be at work in this search.
  if (incumbent.begunBy != task.birthPlace()) context.requireTurn();
  const auto [cost, witness] = [&] {
    const std::scoped_lock lock(incumbent.mutex);
    return std::pair(incumbent.cost, incumbent.witness);
  }();
  const Cell offer = cost.empty()
                         ? context.atom("none")
                         : context.compound("-"_atom, {cost.load(context), witness.load(context)});
  const char* outcome = incumbent.isSpoiled     ? "spoiled"
                        : incumbent.hasStridden ? "stridden"
                                                : "complete";
  return context.unify(arguments[0], offer) && context.unify(arguments[1], context.atom(outcome));
}

/// '$begin_final_run'(+Objective, +Cost)
bool beginFinalRun(Context& context, const Cell* arguments) {
  enter(context, Run::Final, arguments[0], expectCost(context, arguments[1]));
  return true;
}

bool endFinalRun(Context& context, const Cell* /*arguments*/) {
  context.setRoot(Root::Optimum, expectSearch(context)[SearchTerm::Outer]);
  return true;
}

/// place_in_search_(-Place). Place is `none` unless the caller is in a search for an optimum, and
/// pruning its solutions leaves the others as they are. It is `last` if nothing of the goal follows
/// the caller, and otherwise `inner`. With a $ in its name it would be compiled inline.
bool placeInSearch(Context& context, const Cell* arguments) {
  const SearchTerm search(context);
  const std::optional<std::size_t> frames =
      search.exists() ? context.ownTask().framesUpTo(context.atoms().intern("$branch_and_bound"),
                                                     search[SearchTerm::EntryLevel].asInteger())
                      : std::nullopt;
  if (!frames) return context.unify(arguments[0], context.atom("none"));
  return context.unify(arguments[0], context.atom(*frames <= 1 ? "last" : "inner"));
}

bool mayImprove(Context& context, const Cell* arguments) {
  const Cell estimate = arguments[0].isSmallInteger()
                            ? arguments[0]
                            : evaluate(context, arguments[0], context.dialect());
  const SearchTerm search(context);
  // A table outlives the search, and so must have all its answers.
  if (!search.exists() ||
      context.ownTask().ledger.fillingFrom() >= search[SearchTerm::EntryLevel].asInteger()) {
    return true;
  }
  const CostBound bound = presentBound(context);
  return !bound.cost || search.preference(estimate, bound.cost) >= (bound.isFinal ? 0 : 1);
}

/// '$shows_effects'(+Goal)
bool goalShowsEffects(Context& context, const Cell* arguments) {
  return showsEffects(context, arguments[0]);
}

constexpr Builtin kOptimisationBuiltins[] = {
    {"$shows_effects", 1, Effect::Reads, goalShowsEffects},
    {"$begin_improving", 3, Effect::Local, beginImproving},
    {"$offer_solution", 2, Effect::Reads, offerSolution},
    {"$forget_best", 0, Effect::Local, forgetBest},
    {"$best_found", 2, Effect::Local, bestFound},
    {"$begin_final_run", 2, Effect::Local, beginFinalRun},
    {"$end_final_run", 0, Effect::Local, endFinalRun},
    {"place_in_search_", 1, Effect::Local, placeInSearch},
    {"may_improve", 1, Effect::Reads, mayImprove,
     "may_improve(+Estimate): Fails if a cost of Estimate is no better than the best that "
     "best_solution/2 has found."},
};

}  // namespace

CostBound presentBound(Context& context) {
  SearchTerm search(context);
  if (!search.exists()) return {};
  if (search.run() != Run::Final) {
    if (search.run() == Run::InOrder) context.reads(kBoundWatch);
    Incumbent& incumbent = incumbentAt(context, search[SearchTerm::Depth].asInteger());
    const Cell improvements = Cell::natural(incumbent.improvements);
    if (improvements != search[SearchTerm::Seen] &&
        (search.run() == Run::InOrder || !context.ownTask().isBetweenSteps())) {
      search.set(SearchTerm::Bound, boundFor(context, incumbent, search.run()));
      search.set(SearchTerm::Seen, improvements);
    }
  }
  if (search[SearchTerm::Bound] == kNil) return {};
  return {search[SearchTerm::Bound], search[SearchTerm::Objective],
          search[SearchTerm::Sense] == "max"_cell, search.run() == Run::Final};
}

BuiltinTable optimisationBuiltins() { return kOptimisationBuiltins; }

}  // namespace orrery
