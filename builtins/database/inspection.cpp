// Looking at compiled code, and at where the time goes. inspection.pl prints both.
#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/machine/linker.hpp"
#include "engine/task/profile.hpp"

namespace orrery {
namespace {

/// '$wam_code'(:Head, -Text)
bool wamCode(Context& context, const Cell* arguments) {
  const auto [module, head] = stripModule(context, arguments[0]);
  const Cell functor = context.functorOf(expectCallable(context, head));
  Database& database = context.prolog().database();
  Predicate* predicate = database.resolve(module, functor);
  if (predicate == nullptr) existenceError(context, "procedure", context.indicator(functor));
  predicate = &predicate->withClauses();
  context.prolog().linker().prepare(*predicate);
  const Code& code = Code::containing(predicate->entry);
  return context.unify(arguments[1], context.atom(disassemble(code, context.atoms())));
}

bool startProfile(Context& context, const Cell* /*arguments*/) {
  context.ownTask().exchangeProfile(std::make_unique<Profile>());
  return true;
}

/// Gives a list of tally(Nanoseconds, Calls, Redos, Module:Name/Arity, Fills). Module is `user` for
/// what comes with the engine.
bool stopProfile(Context& context, const Cell* arguments) {
  const std::unique_ptr<Profile> profile = context.ownTask().exchangeProfile(nullptr);
  Cell tallies = kNil;
  if (!profile) return context.unify(arguments[0], tallies);
  const auto number = [&](auto value) { return context.integer(static_cast<std::int64_t>(value)); };
  for (const auto& [predicate, tally] : profile->tallies) {
    const Atom module = predicate->internal ? "user"_atom : predicate->module;
    const Cell name =
        context.compound(":"_atom, {Cell::atom(module), context.indicator(predicate->functor)});
    const Cell row = context.compound("tally", {number(tally.time.count()), number(tally.calls),
                                                number(tally.redos), name, number(tally.fills)});
    tallies = context.cons(row, tallies);
  }
  return context.unify(arguments[0], tallies);
}

constexpr Builtin kInspectionBuiltins[] = {
    {"$wam_code", 2, Effect::Ordered, wamCode, {}, 1},
    {"$start_profile", 0, Effect::Exclusive, startProfile},
    {"$stop_profile", 1, Effect::Ordered, stopProfile},
};

}  // namespace

BuiltinTable inspectionBuiltins() { return kInspectionBuiltins; }

}  // namespace orrery
