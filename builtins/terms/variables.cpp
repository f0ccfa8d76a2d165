// The variables of a term, and their attributes.
#include "builtins/terms/variables.hpp"

#include <unordered_map>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/terms/cycles.hpp"
#include "engine/arithmetic/integers.hpp"
#include "engine/task/waiting_variables.hpp"

namespace orrery {
namespace {

/// Finds each variable once: while it lives, those it has found are bound to [].
class VariableCollector {
 public:
  explicit VariableCollector(Store& store) : store_(store), trial_(store) {}

  void collect(Cell term) {
    forEachSubterm(
        store_, term,
        [&](Cell subterm) {
          if (subterm.isVariable()) store_.bind(subterm, kNil);
          return true;
        },
        revisits_);
  }

  std::span<const Cell> found() const { return trial_.bound(); }

 private:
  Store& store_;
  Store::Trial trial_;
  Revisits revisits_;
};

enum class Finiteness : std::uint8_t { Finite, Cyclic, Unknown };

/// Most terms are small. A plain walk that ends proves them finite, and a short cycle soon leads
/// back to the landmark, an ancestor that is renewed whenever the depth has doubled.
Finiteness walkSmallTerm(const Store& store, Cell compound, Cell landmark, int depth, int& budget) {
  constexpr int kDeepest = 32;
  if (compound == landmark) return Finiteness::Cyclic;
  const std::size_t arity = store.functorOf(compound).arity();
  budget -= static_cast<int>(arity);
  if (depth == kDeepest || budget < 0) return Finiteness::Unknown;
  if ((depth & (depth + 1)) == 0) landmark = compound;
  for (const Cell cell : std::span(&store.at(Store::argumentsOf(compound)), arity)) {
    const Cell argument = store.deref(cell);
    if (!argument.isCompound()) continue;
    const Finiteness found = walkSmallTerm(store, argument, landmark, depth + 1, budget);
    if (found != Finiteness::Finite) return found;
  }
  return Finiteness::Finite;
}

bool termVariablesBefore(Context& context, const Cell* arguments) {
  return context.unify(arguments[1],
                       context.list(variablesOf(context, arguments[0]), arguments[2]));
}

bool termVariables(Context& context, const Cell* arguments) {
  checkOutputList(context, arguments[1]);
  SmallStack<Cell> variables;
  {
    VariableCollector collector(context);
    collector.collect(arguments[0]);
    for (const Cell variable : collector.found()) variables.push(variable);
  }
  return context.unify(arguments[1], context.list(variables.items()));
}

/// Counts the references to each variable and compound, entering a compound at most twice.
bool termSingletons(Context& context, const Cell* arguments) {
  std::unordered_map<std::uint64_t, std::size_t> visits;
  for (std::vector<Cell> pending{arguments[0]}; !pending.empty();) {
    const Cell term = pending.back();
    pending.pop_back();
    if (term.isAtomic() || ++visits[term.bits] > 2 || term.isVariable()) continue;
    for (std::size_t index = 0; index < context.functorOf(term).arity(); ++index) {
      pending.push_back(context.argument(term, index));
    }
  }
  std::vector<Cell> variables = variablesOf(context, arguments[0]);
  std::erase_if(variables, [&](Cell variable) { return visits[variable.bits] > 1; });
  return context.unify(arguments[1], context.list(variables));
}

/// Returns the first number that was not used.
Cell numberVariablesFrom(Store& store, Cell term, Cell number) {
  for (const Cell variable : variablesOf(store, term)) {
    store.bind(variable, store.compound("$VAR"_atom, {number}));
    number = integers::add(store, number, Cell::integer(1));
  }
  return number;
}

bool numberVariables(Context& context, const Cell* arguments) {
  expectInteger(context, arguments[1]);
  return context.unify(arguments[2], numberVariablesFrom(context, arguments[0], arguments[1]));
}

bool numberVariablesFromZero(Context& context, const Cell* arguments) {
  numberVariablesFrom(context, arguments[0], Cell::integer(0));
  return true;
}

// The cell after an attributed variable holds a chain att(Module, Value, More) that ends in [].
// A *link* is a cell that holds the chain or a rest of it.

Offset firstLink(Cell attributed) { return attributed.offset() + sizeof(Cell); }
Offset valueCell(Cell attribute) { return Store::argumentsOf(attribute) + sizeof(Cell); }
Offset nextLink(Cell attribute) { return Store::argumentsOf(attribute) + 2 * sizeof(Cell); }
Cell chainAt(const Store& store, Offset link) { return store.deref(store.at(link)); }

/// The link that holds the module's attribute, or else the [] at the end.
Offset linkFor(const Store& store, Cell attributed, Atom module) {
  Offset link = firstLink(attributed);
  for (Cell rest = chainAt(store, link);
       store.hasFunctor(rest, "att"_atom, 3) && store.argument(rest, 0) != Cell::atom(module);
       rest = chainAt(store, link)) {
    link = nextLink(rest);
  }
  return link;
}

/// What a program sees of an attribute's value.
Cell shownValue(Store& store, Cell value) {
  const bool isSealed = value.isStructure() && store.functorOf(value).name() == kSealedName;
  return isSealed ? store.atom("sealed") : value;
}

bool putAttribute(Context& context, const Cell* arguments) {
  if (!arguments[0].isVariable()) uninstantiationError(context, arguments[0]);
  setAttribute(context, arguments[0], expectAtom(context, arguments[1]), arguments[2]);
  return true;
}

bool getAttribute(Context& context, const Cell* arguments) {
  const Cell value = attributeOf(context, arguments[0], expectAtom(context, arguments[1]));
  return value && context.unify(arguments[2], shownValue(context, value));
}

/// Replaces an attributed variable with a plain one, and wakes nothing.
bool deleteAttributes(Context& context, const Cell* arguments) {
  if (arguments[0].isAttributed()) context.assign(arguments[0].offset(), context.variable());
  return true;
}

bool deleteAttribute(Context& context, const Cell* arguments) {
  const Atom module = expectAtom(context, arguments[1]);
  if (!arguments[0].isAttributed()) return true;
  const Offset link = linkFor(context, arguments[0], module);
  if (const Cell attribute = chainAt(context, link); context.hasFunctor(attribute, "att"_atom, 3)) {
    context.assign(link, chainAt(context, nextLink(attribute)));
  }
  return chainAt(context, firstLink(arguments[0])) != kNil || deleteAttributes(context, arguments);
}

bool getAttributes(Context& context, const Cell* arguments) {
  if (!arguments[0].isAttributed()) return false;
  std::vector<Cell> attributes;
  for (Cell rest = chainAt(context, firstLink(arguments[0])); rest != kNil;
       rest = chainAt(context, nextLink(rest))) {
    attributes.push_back(rest);
  }
  Cell copy = kNil;
  for (auto each = attributes.rbegin(); each != attributes.rend(); ++each) {
    copy = context.compound("att"_atom, {context.argument(*each, 0),
                                         shownValue(context, context.argument(*each, 1)), copy});
  }
  return context.unify(arguments[1], copy);
}

bool termAttributedVariables(Context& context, const Cell* arguments) {
  std::vector<Cell> attributed;
  {
    VariableCollector collector(context);
    collector.collect(arguments[0]);
    // The attributes may hold further variables, so the sequence grows during the loop.
    for (std::size_t index = 0; index < collector.found().size(); ++index) {
      const Cell variable = collector.found()[index];
      if (!variable.isAttributed()) continue;
      attributed.push_back(variable);
      collector.collect(context.at(firstLink(variable)));
    }
  }
  return context.unify(arguments[1], context.list(attributed));
}

/// '$watch_attributes'(+New, -Old) exchanges Root::Residue.
bool watchAttributes(Context& context, const Cell* arguments) {
  const Cell old = context.root(Root::Residue);
  const bool isWatch = WaitingVariables::isState(context, arguments[0]) ||
                       (arguments[0].isStructure() && context.functorOf(arguments[0]).arity() == 1);
  context.setRoot(Root::Residue, isWatch ? arguments[0] : kNil);
  return context.unify(arguments[1], old);
}

/// '$note_waiting'(+Variables) tells the top level of those that call_residue_vars/2 has found.
bool noteWaiting(Context& context, const Cell* arguments) {
  if (!WaitingVariables::isState(context, context.root(Root::Residue))) return true;
  const std::vector<Cell> newestFirst = expectList(context, arguments[0]);
  for (auto variable = newestFirst.rbegin(); variable != newestFirst.rend(); ++variable) {
    WaitingVariables::add(context, *variable);
  }
  return true;
}

constexpr Builtin kVariableBuiltins[] = {
    {"$note_waiting", 1, Effect::Local, noteWaiting},
    {"$watch_attributes", 2, Effect::Local, watchAttributes},
    {"term_variables", 2, Effect::Pure, termVariables,
     "term_variables(@Term, ?Variables): Lists the variables of Term in order of first "
     "occurrence."},
    {"term_variables", 3, Effect::Pure, termVariablesBefore,
     "term_variables(@Term, ?Variables, ?Tail): As term_variables/2, for a list that ends in "
     "Tail."},
    {"term_singletons", 2, Effect::Pure, termSingletons,
     "term_singletons(@Term, -Variables): Lists the variables that occur exactly once in Term."},
    {"numbervars", 1, Effect::Pure, numberVariablesFromZero,
     "numbervars(?Term): Binds the variables of Term to '$VAR'(0), '$VAR'(1) and so on."},
    {"numbervars", 3, Effect::Pure, numberVariables,
     "numbervars(?Term, +Start, -End): Binds the variables of Term to '$VAR'(Start) up to "
     "'$VAR'(End-1)."},
    {"put_attr", 3, Effect::Reads, putAttribute,
     "put_attr(-Variable, +Module, +Value): Sets an attribute, until backtracking."},
    {"get_attr", 3, Effect::Pure, getAttribute,
     "get_attr(@Variable, +Module, ?Value): Variable has this attribute."},
    {"del_attr", 2, Effect::Pure, deleteAttribute,
     "del_attr(@Variable, +Module): Removes an attribute if it is there, until backtracking."},
    {"get_attrs", 2, Effect::Pure, getAttributes,
     "get_attrs(@Variable, -Attributes): Gives all attributes as att(Module, Value, More)."},
    {"del_attrs", 1, Effect::Pure, deleteAttributes,
     "del_attrs(@Variable): Removes all attributes, until backtracking."},
    {"term_attvars", 2, Effect::Pure, termAttributedVariables,
     "term_attvars(@Term, -Variables): Lists the attributed variables in Term and in their "
     "attributes."},
};

}  // namespace

Cell attributeOf(const Store& store, Cell term, Atom module) {
  if (!term.isAttributed()) return {};
  const Cell attribute = chainAt(store, linkFor(store, term, module));
  return store.hasFunctor(attribute, "att"_atom, 3) ? store.argument(attribute, 1) : Cell{};
}

Cell setAttribute(Context& context, Cell variable, Atom module, Cell value) {
  const auto lastAttribute = [&] {
    return context.compound("att"_atom, {Cell::atom(module), value, kNil});
  };
  const Cell watched = context.root(Root::Residue);
  const bool isTopLevels = WaitingVariables::isState(context, watched);
  if (watched != kNil && !isTopLevels) {
    context.assign(Store::argumentsOf(watched),
                   context.cons(variable, context.argument(watched, 0)));
  }
  if (!variable.isAttributed()) {
    context.prolog().database().stopSettling(context);
    const Cell attributed = context.attributedVariable(lastAttribute());
    context.bind(variable, attributed);
    // The end of a lazy list is no goal that waits, and it would keep alive all that is read later.
    if (isTopLevels && context.text(module) != "$lazy_lists") {
      WaitingVariables::add(context, attributed);
    }
    return attributed;
  }
  const Offset link = linkFor(context, variable, module);
  if (const Cell attribute = chainAt(context, link); context.hasFunctor(attribute, "att"_atom, 3)) {
    context.assign(valueCell(attribute), value);
  } else {
    context.assign(link, lastAttribute());
  }
  return variable;
}

bool isGround(const Store& store, Cell term) {
  return forEachSubterm(store, term, [](Cell subterm) { return !subterm.isVariable(); });
}

bool isAcyclic(const Store& store, Cell term) {
  term = store.deref(term);
  if (!term.isCompound()) return true;
  int budget = 4096;
  const Finiteness found = walkSmallTerm(store, term, {}, 0, budget);
  if (found != Finiteness::Unknown) return found == Finiteness::Finite;
  std::size_t stepsLeft = 4096;
  return forEachSubterm<Repeats::Follow>(store, term, [&](Cell) { return --stepsLeft != 0; }) ||
         findCycleEntries(store, term).empty();
}

std::vector<Cell> variablesOf(Store& store, Cell term) {
  VariableCollector collector(store);
  collector.collect(term);
  return {collector.found().begin(), collector.found().end()};
}

BuiltinTable variableBuiltins() { return kVariableBuiltins; }

}  // namespace orrery
