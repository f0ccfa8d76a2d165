// Taking terms apart, building, copying, measuring and changing them.
#include <algorithm>

#include "builtins/common/builtin.hpp"
#include "builtins/common/on_behalf.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/terms/record.hpp"

namespace orrery {
namespace {

Cell expectCompound(Store& store, Cell term) {
  if (term.isCompound()) return term;
  if (term.isVariable()) instantiationError(store);
  typeError(store, "compound", term);
}

Cell nameOfTerm(const Context& context, Cell term) {
  if (!term.isCompound()) return term;
  return Cell::atom(shownFunctor(context.functorOf(term), context.dialect()).name());
}

/// With fresh variables as its arguments, if it has any.
Cell newCompound(Context& context, Cell name, std::size_t arity) {
  if (arity > Cell::kMaxArity) representationError(context, "max_arity");
  const Atom atom = expectAtom(context, name);
  if (arity == 0) return context.emptyCompound(atom);
  return context.skeleton(storedFunctor(Cell::functor(atom, arity), context.dialect()));
}

/// The list is proper, and has this length.
Cell compoundFromList(Context& context, Cell name, Cell list, std::size_t length) {
  const Cell built = newCompound(context, name, length);
  Cell* argument = &context.at(Store::argumentsOf(built));
  for (; list != kNil; list = context.argument(list, 1)) *argument++ = context.argument(list, 0);
  return built;
}

std::uint32_t arityOfTerm(const Store& store, Cell term) {
  return term.isCompound() ? store.functorOf(term).arity() : 0;
}

bool termFunctor(Context& context, const Cell* arguments) {
  const Cell term = arguments[0];
  const Cell name = arguments[1];
  if (!term.isVariable()) {
    return context.unify(name, nameOfTerm(context, term)) &&
           context.unify(arguments[2], Cell::integer(arityOfTerm(context, term)));
  }
  if (name.isVariable() || arguments[2].isVariable()) instantiationError(context);
  if (name.isCompound()) typeError(context, "atomic", name);
  const std::size_t arity = expectNatural(context, arguments[2]);
  return context.unify(term, arity == 0 ? name : newCompound(context, name, arity));
}

bool compoundNameArity(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable()) {
    const std::size_t arity = expectNatural(context, arguments[2]);
    return context.unify(arguments[0], newCompound(context, arguments[1], arity));
  }
  expectCompound(context, arguments[0]);
  return termFunctor(context, arguments);
}

bool compoundNameArguments(Context& context, const Cell* arguments) {
  const Cell term = arguments[0];
  if (term.isVariable()) {
    const std::size_t length = expectListLength(context, arguments[2]);
    return context.unify(term, compoundFromList(context, arguments[1], arguments[2], length));
  }
  if (context.isString(arguments[2])) typeError(context, "list", arguments[2]);
  Cell list = kNil;
  for (std::size_t index = context.functorOf(expectCompound(context, term)).arity(); index-- > 0;) {
    list = context.cons(context.argument(term, index), list);
  }
  return context.unify(arguments[1], nameOfTerm(context, term)) &&
         context.unify(arguments[2], list);
}

/// The cell that arg/3 and setarg/3 mean by their first two arguments, or 0 if there is none.
Offset chosenArgument(Store& store, const Cell* arguments) {
  if (arguments[0].isVariable()) instantiationError(store);
  const Cell compound = expectCompound(store, arguments[1]);
  const std::size_t position = expectNatural(store, arguments[0]);
  if (position == 0 || position > store.functorOf(compound).arity()) return 0;
  return Store::argumentsOf(compound) + (position - 1) * sizeof(Cell);
}

bool termArgument(Context& context, const Cell* arguments) {
  const Offset cell = chosenArgument(context, arguments);
  return cell != 0 && context.unify(arguments[2], context.at(cell));
}

bool setArgument(Context& context, const Cell* arguments) {
  if (arguments[1].isAtom() && arguments[1] != kNil && !context.traits().checksOutputs)
    return false;
  const Offset cell = chosenArgument(context, arguments);
  if (cell != 0) context.assign(cell, arguments[2]);
  return cell != 0;
}

bool univ(Context& context, const Cell* arguments) {
  const Cell term = arguments[0];
  const Cell list = arguments[1];
  if (!term.isVariable()) {
    if (!list.isVariable()) expectListOrPartial(context, list);
    const std::size_t arity = arityOfTerm(context, term);
    const Offset start = context.allocate(2 * (1 + arity));
    Cell* pair = &context.at(start);
    pair[0] = nameOfTerm(context, term);
    for (std::size_t index = 0; index < arity; ++index, pair += 2) {
      pair[1] = Cell::pointer(Tag::List, start + 2 * (1 + index) * sizeof(Cell));
      pair[2] = context.argument(term, index);
    }
    pair[1] = kNil;
    return context.unify(list, Cell::pointer(Tag::List, start));
  }
  const std::size_t length = expectListLength(context, list);
  if (length == 0) domainError(context, "non_empty_list", list);
  const Cell name = context.argument(list, 0);
  if (name.isVariable()) instantiationError(context);
  if (length == 1) {
    if (name.isCompound()) typeError(context, "atomic", name);
    return context.unify(term, name);
  }
  context.bind(term, compoundFromList(context, name, context.argument(list, 1), length - 1));
  return true;
}

template <Attributes attributes>
bool copyInto(Context& context, const Cell* arguments) {
  const Cell term = arguments[0];
  return context.unify(arguments[1], term.isAtomic() ? term : copyTerm(context, term, attributes));
}

/// Hashes the start of the term as a tree, by the texts of its atoms. So identical terms agree,
/// however they share their parts, and in every run.
bool termHash(Context& context, const Cell* arguments) {
  if (!isGround(context, arguments[0])) return true;
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t bits) { hash = scatter(std::rotl(hash, 23) ^ (bits + 1)); };
  std::size_t subtermsLeft = std::size_t{1} << 16;
  forEachSubterm<Repeats::Follow>(context, arguments[0], [&](Cell subterm) {
    if (subterm.isCallable()) {
      const Cell functor = context.functorOf(subterm);
      for (const char byte : context.text(functor.name())) mix(static_cast<unsigned char>(byte));
      mix(functor.arity());
    } else if (subterm.isBox()) {
      const Cell* const box = context.cells(subterm);
      for (const Cell word : std::span(box, 1 + box->boxWords())) mix(word.bits);
    } else {
      mix(subterm.bits);
    }
    return --subtermsLeft != 0;
  });
  return context.unify(arguments[1], Cell::natural(hash >> 33));
}

bool skipList(Context& context, const Cell* arguments) {
  const auto [length, tail] = context.skipList(arguments[0]);
  return context.unify(arguments[1], Cell::natural(length)) && context.unify(arguments[2], tail);
}

Cell listOfVariables(Store& store, std::size_t length) {
  if (length == 0) return kNil;
  const Offset start = store.allocate(2 * length);
  for (Offset pair = start; pair < store.H; pair += 2 * sizeof(Cell)) {
    store.at(pair) = Cell::pointer(Tag::Reference, pair);
    store.at(pair + sizeof(Cell)) = Cell::pointer(Tag::List, pair + 2 * sizeof(Cell));
  }
  store.at(store.H - sizeof(Cell)) = kNil;
  return Cell::pointer(Tag::List, start);
}

/// '$length'(?List, ?Length) does all that length/2 can do without enumerating. It leaves Length
/// unbound if that is not enough.
bool listLength(Context& context, const Cell* arguments) {
  const Cell wanted = arguments[1];
  if (!wanted.isVariable()) expectNatural(context, wanted);
  const auto [length, tail] = context.skipList(arguments[0]);
  if (tail == kNil) return context.unify(wanted, Cell::natural(length));
  if (!tail.isVariable()) typeError(context, "list", arguments[0]);
  if (tail == wanted) resourceError(context, "finite_memory");
  if (wanted.isVariable()) return true;
  const std::size_t total = expectNatural(context, wanted);
  return total >= length && context.unify(tail, listOfVariables(context, total - length));
}

/// '$has_dots'(@Term): it holds a term Dict.Key.
bool hasDots(Context& context, const Cell* arguments) {
  return !forEachSubterm(context, arguments[0], [&](Cell subterm) {
    return !context.hasFunctor(subterm, "$dot"_atom, 2);
  });
}

constexpr Builtin kStructureBuiltins[] = {
    {"functor", 3, Effect::Pure, termFunctor,
     "functor(?Term, ?Name, ?Arity): Term has this name and this many arguments."},
    {"arg", 3, Effect::Pure, termArgument,
     "arg(+Position, +Compound, ?Argument): Picks an argument, counting from 1."},
    {"setarg", 3, Effect::Pure, setArgument,
     "setarg(+Position, +Compound, +Value): Overwrites an argument, until backtracking."},
    {"=..", 2, Effect::Pure, univ,
     "=..(?Term, ?List): List is the name of Term followed by its arguments."},
    {"compound_name_arity", 3, Effect::Pure, compoundNameArity,
     "compound_name_arity(?Compound, ?Name, ?Arity): As functor/3, for a compound, which may have "
     "no arguments."},
    {"compound_name_arguments", 3, Effect::Pure, compoundNameArguments,
     "compound_name_arguments(?Compound, ?Name, ?Arguments): As =../2, for a compound, which may "
     "have no arguments."},
    {"$has_dots", 1, Effect::Pure, hasDots},
    {"copy_term", 2, Effect::Pure, copyInto<Attributes::Keep>,
     "copy_term(@Term, ?Copy): Copy is Term with fresh variables, which keep their attributes."},
    {"copy_term_nat", 2, Effect::Pure, copyInto<Attributes::Drop>,
     "copy_term_nat(@Term, ?Copy): Copy is Term with fresh variables that have no attributes."},
    {"duplicate_term", 2, Effect::Pure, copyInto<Attributes::Keep>,
     "duplicate_term(@Term, ?Copy): Makes a copy that setarg/3 can change without changing Term."},
    {"term_hash", 2, Effect::Pure, termHash,
     "term_hash(@Term, -Hash): Hashes a ground term to an integer, and otherwise binds nothing."},
    {"$skip_list", 3, Effect::Pure, skipList},
    {"$length", 2, Effect::Pure, onBehalf<listLength, 2>},
};

/// Its arg/3 is in Prolog, since that enumerates.
constexpr Builtin kSwiStructureBuiltins[] = {{"$arg", 3, Effect::Pure, termArgument}};

}  // namespace

BuiltinTable structureBuiltins() { return kStructureBuiltins; }
BuiltinTable swiStructureBuiltins() { return kSwiStructureBuiltins; }

}  // namespace orrery
