// A body is translated from the top down: each control construct is built with holes for its
// parts, and a stack of the holes still to fill takes the place of recursion.
#include "builtins/database/grammar.hpp"

#include "builtins/common/builtin.hpp"
#include "builtins/io/term_text.hpp"
#include "engine/program/database.hpp"
#include "engine/terms/strings.hpp"

namespace orrery {
namespace {

/// A literal translation has a goal for every part of the body, as a program may expect to see it.
enum class Translation : bool { Compact, Literal };

class GrammarTranslator {
 public:
  GrammarTranslator(Store& store, DialectId dialect, Translation style = Translation::Compact)
      : store_(store), dialect_(dialect), isCompact_(style == Translation::Compact) {}

  Cell rule(Cell head, Cell body) {
    Cell pushback{};
    if (store_.hasFunctor(head, ","_atom, 2)) {
      pushback = store_.argument(head, 1);
      head = store_.argument(head, 0);
    }
    const Cell after = store_.variable();
    const Cell afterBody = pushback ? store_.variable() : after;

    // Leading terminals go into the head, where indexing sees them.
    Cell before{};
    Cell goal = "true"_cell;
    if (isCompact_ && isTerminals(body)) {
      before = terminals(body, afterBody);
    } else if (isCompact_ && store_.hasFunctor(body, ","_atom, 2) &&
               isTerminals(store_.argument(body, 0))) {
      const Cell middle = store_.variable();
      before = terminals(store_.argument(body, 0), middle);
      goal = this->body(store_.argument(body, 1), middle, afterBody);
    } else {
      before = store_.variable();
      goal = this->body(body, before, afterBody);
    }
    if (pushback && pushback.isVariable() && traitsOf(dialect_).hasMoreRules) {
      goal = both(goal, translate(pushback, after, afterBody));
    } else if (pushback) {
      goal = both(goal, consuming(pushback, after, afterBody));
    }
    return store_.compound(":-"_atom, {ruleHead(head, before, after), goal});
  }

  Cell body(Cell term, Cell before, Cell after) {
    const Cell result = store_.variable();
    holes_.push_back({result.offset(), term, before, after});
    while (!holes_.empty()) {
      const Hole hole = holes_.back();
      holes_.pop_back();
      const Cell goal = translate(hole.term, hole.before, hole.after);
      store_.at(hole.cell) = goal;
    }
    return store_.deref(result);
  }

 private:
  struct Hole {
    Offset cell;
    Cell term, before, after;
  };

  bool isTerminals(Cell term) const {
    return term.isList() ? !isOpenList(term) : term == kNil || store_.isString(term);
  }
  /// One whose tail is known only when the rule runs.
  bool isOpenList(Cell term) const {
    return term.isList() && traitsOf(dialect_).hasMoreRules &&
           store_.skipList(term).tail.isVariable();
  }
  Cell consuming(Cell list, Cell before, Cell after) {
    if (!isOpenList(list)) return equation(before, terminals(list, after));
    return store_.compound("$append", {list, after, before});
  }
  Cell consumingNothing(Cell before, Cell after) {
    return isCompact_ ? equation(before, after) : equation(after, before);
  }

  Cell translate(Cell term, Cell before, Cell after) {
    if (term.isVariable()) return store_.compound("phrase"_atom, {term, before, after});
    if (isTerminals(term) || term.isList()) return consuming(term, before, after);
    if (const Cell goal = plainGoal(term)) return both(goal, consumingNothing(before, after));

    const Cell functor = store_.functorOf(expectCallable(store_, term));
    if (functor == Cell::functor("\\+"_atom, 1)) {
      const Cell negation = store_.skeleton(functor);
      defer(negation, 0, term, before, store_.variable());
      return both(negation, consumingNothing(before, after));
    }
    if (functor.arity() == 2) {
      if (const Cell goal = controlConstruct(term, before, after)) return goal;
    }
    return nonTerminal(term, before, after);
  }

  Cell controlConstruct(Cell term, Cell before, Cell after) {
    const Cell functor = store_.functorOf(term);
    const Atom name = functor.name();
    const Cell left = store_.argument(term, 0);
    if (name == ";"_atom || name == "|"_atom) {
      const Cell choice = store_.skeleton(Cell::functor(";"_atom, 2));
      defer(choice, 1, term, before, after);
      defer(choice, 0, term, before, after);
      return choice;
    }
    if (name == ":"_atom) return keepingLeft(term, left, before, after);
    if (name != ","_atom && name != "->"_atom && name != "*->"_atom) return {};

    if (const Cell goal = plainGoal(left); goal && isCompact_)
      return keepingLeft(term, goal, before, after);
    const Cell middle = store_.variable();
    const Cell sequence = store_.skeleton(functor);
    defer(sequence, 1, term, middle, after);
    defer(sequence, 0, term, before, middle);
    return sequence;
  }

  /// A copy of a binary term in which only the right side consumes input.
  Cell keepingLeft(Cell term, Cell left, Cell before, Cell after) {
    const Cell copy = store_.compound(store_.functorOf(term).name(), {left, kNil});
    defer(copy, 1, term, before, after);
    return copy;
  }

  /// Has an argument of `goal` filled with the translation of the same argument of `term`.
  void defer(Cell goal, std::size_t index, Cell term, Cell before, Cell after) {
    holes_.push_back({Store::argumentsOf(goal) + index * sizeof(Cell), store_.argument(term, index),
                      before, after});
  }

  /// The goal of a cut or of braces, which consume nothing; otherwise none.
  Cell plainGoal(Cell term) const {
    if (term == "!"_cell) return term;
    if (term == "{}"_cell) return "true"_cell;
    return store_.hasFunctor(term, "{}"_atom, 1) ? store_.argument(term, 0) : Cell{};
  }

  Cell ruleHead(Cell head, Cell before, Cell after) {
    const auto [module, plain] = stripModule(store_, head);
    if (isTerminals(plain)) {
      permissionError(store_, "define", "dcg_nonterminal", plain);
    }
    const Cell extended = nonTerminal(expectCallable(store_, plain), before, after);
    return plain == head ? extended : store_.compound(":"_atom, {Cell::atom(module), extended});
  }

  Cell nonTerminal(Cell term, Cell before, Cell after) {
    const Cell functor = store_.functorOf(term);
    std::vector<Cell> arguments;
    arguments.reserve(functor.arity() + 2);
    for (std::size_t index = 0; index < functor.arity(); ++index) {
      arguments.push_back(store_.argument(term, index));
    }
    arguments.push_back(before);
    arguments.push_back(after);
    return store_.compound(functor.name(), arguments);
  }

  Cell terminals(Cell list, Cell tail) {
    if (list.isList() && traitsOf(dialect_).hasMoreRules && store_.skipList(list).tail != kNil) {
      typeError(store_, "list_or_partial_list", list);
    }
    if (!store_.isString(list)) return store_.list(expectList(store_, list), tail);
    return textAs(store_, stringText(store_, list), syntax::QuotedAs::Codes, tail);
  }
  Cell equation(Cell left, Cell right) { return store_.compound("="_atom, {left, right}); }
  Cell both(Cell first, Cell second) { return store_.compound(","_atom, {first, second}); }

  Store& store_;
  DialectId dialect_;
  bool isCompact_;
  std::vector<Hole> holes_;
};

template <Translation style>
bool translateRule(Context& context, const Cell* arguments) {
  const Cell rule = arguments[0];
  return context.hasFunctor(rule, "-->"_atom, 2) &&
         context.unify(arguments[1],
                       GrammarTranslator(context, context.dialect(), style)
                           .rule(context.argument(rule, 0), context.argument(rule, 1)));
}

/// '$phrase_goal'(+Body, ?List, ?Rest, -Goal). Only the first cell of each list is checked, so that
/// phrase/3 takes constant time.
bool phraseGoal(Context& context, const Cell* arguments) {
  const Cell body = stripModule(context, arguments[0]).term;
  if (!context.isString(body)) expectCallable(context, body);
  for (const Cell list : {arguments[1], arguments[2]}) {
    if (!list.isVariable() && !list.isList() && list != kNil) typeError(context, "list", list);
  }
  return context.unify(
      arguments[3],
      GrammarTranslator(context, context.dialect()).body(arguments[0], arguments[1], arguments[2]));
}

constexpr Builtin kGrammarTable[] = {
    {"dcg_translate_rule", 2, Effect::Pure, translateRule<Translation::Compact>,
     "dcg_translate_rule(+Rule, -Clause): Clause is the translation of a grammar rule."},
    {"$compact_rule", 2, Effect::Pure, translateRule<Translation::Compact>},
    {"$literal_rule", 2, Effect::Pure, translateRule<Translation::Literal>},
    {"$phrase_goal", 4, Effect::Pure, phraseGoal},
};

}  // namespace

Cell translateGrammarRule(Store& store, Cell rule, DialectId dialect) {
  return GrammarTranslator(store, dialect).rule(store.argument(rule, 0), store.argument(rule, 1));
}

BuiltinTable grammarBuiltins() { return kGrammarTable; }

}  // namespace orrery
