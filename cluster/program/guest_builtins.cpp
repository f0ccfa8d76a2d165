#include "cluster/program/guest_builtins.hpp"

#include <algorithm>

namespace orrery::cluster {
namespace {

// A guest runs every builtin whose effect is Pure, Local or Output. These are the others.

/// They read only the surroundings, or use only the task's own streams.
constexpr std::string_view kRunAsTheyAre[] = {
    "=",
    "put_attr",
    "$ball",
    "$guard_cleanup",
    "$kept_backtrace",
    "may_improve",
    "$offer_solution",
    "nb_setarg",
    "nb_linkarg",
    "current_input",
    "current_output",
    "is_stream",
    "set_output",
    "$open_capture",
    "$captured",
    "close",
    "read_term_from_atom",
    "atom_to_term",
    "term_to_atom",
    "$text_of_json",
};
constexpr std::string_view kConstraintPrefix = "$fd_";

/// Their first argument is the key of a global variable.
constexpr std::string_view kReadGlobals[] = {"nb_getval", "b_getval", "b_setval", "$global"};

/// They have no effect, and give the same result throughout a version.
constexpr std::string_view kQuestions[] = {
    "$program_defines", "$definition", "$predicate_properties", "$predicate_arities",
    "$is_module",       "$view",       "$module_dialect",       "$shows_effects",
    "$is_flag",         "$operators",  "$current_prolog_flag",
};

/// A larger question is unlikely to be asked twice.
constexpr std::size_t kMostQuestionCells = 512;

bool isAmong(const Builtin& row, std::span<const std::string_view> names) {
  return std::ranges::count(names, row.name) != 0;
}

bool runsAsItIs(const Builtin& row) {
  return allows(Effect::Local, row.effect) || row.effect == Effect::Output ||
         isAmong(row, kRunAsTheyAre) || row.name.starts_with(kConstraintPrefix);
}

}  // namespace

struct GuestBuiltins::StandIn : Builtin {
  static const StandIn& of(const Context& context) {
    return static_cast<const StandIn&>(*context.builtin);
  }

  static bool goHome(Context& context, const Cell* /*arguments*/) {
    context.requireTurn();
    return false;
  }

  static bool readGlobal(Context& context, const Cell* arguments) {
    if (arguments[0].isAtom()) of(context).informant.requireGlobal(arguments[0].asAtom());
    return of(context).original->function(context, arguments);
  }

  static bool ask(Context& context, const Cell* arguments) {
    const Cell list = context.list({arguments, of(context).arity});
    const Record question(context, list, Attributes::Drop);
    if (question.cells().size() > kMostQuestionCells ||
        std::ranges::count(question.cells(), Cell::boxHeader(BoxKind::ReturnPoint, 1)) != 0) {
      context.requireTurn();
    }
    const Record& answer = of(context).informant.answerTo(of(context), question);
    return !answer.empty() && context.unify(list, answer.load(context));
  }

  const Builtin* original;
  Informant& informant;
};

const Builtin* findRow(Database& database, const RowName& name) {
  if (!name.isOurs) return nullptr;
  const Cell functor = Cell::functor(database.atoms().intern(name.name), name.arity);
  const auto lock = database.lock();
  const Predicate* found = name.dialect == DialectId::Iso
                               ? database.find("$builtin"_atom, functor)
                               : database.autoloadFor(name.dialect, functor);
  return found != nullptr ? found->builtin : nullptr;
}

const Builtin& GuestBuiltins::rowOf(const RowName& name) {
  const auto [entry, isNew] =
      rows_.try_emplace({name.name, name.arity, name.dialect, name.isOurs}, nullptr);
  if (!isNew) return *entry->second;
  const Builtin* original = findRow(database_, name);
  if (original != nullptr && runsAsItIs(*original)) return *(entry->second = original);

  Builtin row{std::get<std::string>(entry->first),
              name.arity,
              Effect::Reads,
              StandIn::goHome,
              {},
              name.moduleSensitive,
              name.dialect};
  if (original != nullptr && isAmong(*original, kReadGlobals)) row.function = StandIn::readGlobal;
  if (original != nullptr && isAmong(*original, kQuestions)) row.function = StandIn::ask;
  standIns_.push_back(std::make_shared<StandIn>(StandIn{row, original, informant_}));
  return *(entry->second = standIns_.back().get());
}

}  // namespace orrery::cluster
