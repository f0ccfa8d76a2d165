// Operators and character conversion (ISO 8.14.3 to 8.14.6).
#include <utility>

#include "builtins/io/arguments.hpp"
#include "engine/program/database.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

/// Roughly, of a node in a table.
constexpr std::size_t kSettingBytes = 64;

bool isPriority(Cell term) {
  return term.isSmallInteger() && term.asInteger() >= 0 && term.asInteger() <= syntax::kMaxPriority;
}

syntax::Specifier expectSpecifier(Store& store, Cell term) {
  const auto specifier = term.isAtom() ? syntax::specifierNamed(store.text(term)) : std::nullopt;
  if (!specifier) domainError(store, "operator_specifier", term);
  return *specifier;
}

/// The module whose operators are meant, which is `user` for the global ones, and the name.
Qualified operatorSubject(Context& context, Cell term) {
  Qualified subject{ioOf(context).syntaxes.sourceModule, term};
  if (context.hasFunctor(term, ":"_atom, 2)) {
    subject.term = context.argument(term, 1);
    if (const Cell module = context.argument(term, 0); module.isAtom()) {
      subject.module = context.prolog().database().homeOf(module.asAtom());
    }
  }
  if (!context.traits().hasLocalOperators || subject.module == "system"_atom) {
    subject.module = "user"_atom;
  }
  return subject;
}

void renewSyntaxOf(Context& context, Atom module) {
  SyntaxTable& syntaxes = ioOf(context).syntaxes;
  if (!syntaxes.hasOwn(module)) chargeSetting(context, 0, sizeof(syntax::Dialect) + kSettingBytes);
  syntaxes.renew(context.atoms().pin(module));
}

/// '$renew_syntax'(+Module), when its file begins.
bool renewSyntax(Context& context, const Cell* arguments) {
  renewSyntaxOf(context, expectAtom(context, arguments[0]));
  return true;
}

void checkDefinable(Context& context, const syntax::OperatorTable& table, Cell name,
                    syntax::Operator wanted) {
  if (name == ","_cell) permissionError(context, "modify", "operator", name);
  const syntax::OperatorRoles roles = table.find(context.text(name));
  const bool infix = isInfix(wanted.specifier);
  const bool badBar =
      name == "|"_cell && (!infix || (wanted && wanted.priority <= syntax::kCommaPriority));
  const bool ambiguous = wanted && !notationOf(context).freeOperators &&
                         ((infix && roles.postfix) || (isPostfix(wanted.specifier) && roles.infix));
  const bool badBraces = name == "{}"_cell && !notationOf(context).freeOperators;
  if (name == kNil || badBraces || badBar || ambiguous) {
    permissionError(context, "create", "operator", name);
  }
}

bool defineOperators(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable() || arguments[1].isVariable()) instantiationError(context);
  const auto [module, subject] = operatorSubject(context, arguments[2]);
  const std::vector<Cell> names =
      subject.isAtom() && subject != kNil ? std::vector{subject} : expectList(context, subject);
  for (const Cell name : names) {
    if (name.isVariable()) instantiationError(context);
  }
  const std::int64_t priority = expectInteger(context, arguments[0]);
  expectAtom(context, arguments[1]);
  for (const Cell name : names) expectAtom(context, name);
  if (context.traits().hasFinerIoErrors && !std::in_range<int>(priority)) {
    representationError(context, "int");
  }
  if (!isPriority(arguments[0])) domainError(context, "operator_priority", arguments[0]);

  const syntax::Operator wanted{static_cast<int>(priority), expectSpecifier(context, arguments[1])};
  context.needs(Effect::Exclusive);
  SyntaxTable& syntaxes = ioOf(context).syntaxes;
  ++syntaxes.version;
  if (module != "user"_atom && !syntaxes.hasOwn(module)) renewSyntaxOf(context, module);
  syntax::Dialect& own = syntaxes.of(context.dialect(), module);
  for (const Cell name : names) checkDefinable(context, own.operators, name, wanted);
  for (const Cell name : names) {
    const std::string_view text = context.text(name);
    if (!own.operators.hasEntry(text))
      chargeSetting(context, 0, 8 * kSettingBytes + 2 * text.size());
    for (syntax::Dialect& each : module == "user"_atom ? syntaxes.global() : std::span(&own, 1)) {
      each.operators.define(text, wanted.priority, wanted.specifier);
    }
  }
  return true;
}

// '$operators'(?Priority, ?Specifier, ?Name, -Operators): the op(P, S, Name) terms that may match.
bool listOperators(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "current_op", 3, [&] {
    const bool isFiner = context.traits().hasFinerIoErrors;
    if (isFiner && !arguments[0].isVariable()) expectInteger(context, arguments[0]);
    if (isFiner && !arguments[1].isVariable()) expectAtom(context, arguments[1]);
    if (!arguments[0].isVariable() &&
        (!isPriority(arguments[0]) || (isFiner && arguments[0] == Cell::integer(0)))) {
      domainError(context, "operator_priority", arguments[0]);
    }
    if (!arguments[1].isVariable()) expectSpecifier(context, arguments[1]);

    std::vector<Cell> found;
    const auto add = [&](Cell name, syntax::Operator definition) {
      const Cell specifier = context.atom(nameOf(definition.specifier));
      if (!definition || (!arguments[1].isVariable() && arguments[1] != specifier)) return;
      found.push_back(
          context.compound("op", {Cell::integer(definition.priority), specifier, name}));
    };
    const auto [module, name] = operatorSubject(context, arguments[2]);
    const syntax::OperatorTable& table =
        ioOf(context).syntaxes.of(context.dialect(), module).operators;
    if (name.isVariable()) {
      for (const auto& entry : table.entries()) {
        const Cell each = context.atom(entry.name);
        add(name == arguments[2]
                ? each
                : context.compound(":"_atom, {context.argument(arguments[2], 0), each}),
            entry.definition);
      }
    } else {
      const syntax::OperatorRoles roles = table.find(context.text(expectAtom(context, name)));
      for (const auto& role : {roles.prefix, roles.infix, roles.postfix}) add(arguments[2], role);
    }
    return context.unify(arguments[3], context.list(found));
  });
}

std::optional<char32_t> characterIn(Context& context, Cell term) {
  if (context.traits().hasFreeStreams && !term.isVariable())
    return expectAnyCharacter(context, term);
  if (!term.isAtom() || context.atoms().length(term.asAtom()) != 1) return std::nullopt;
  return syntax::firstCharacter(context.text(term)).code;
}

bool setConversion(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable() || arguments[1].isVariable()) instantiationError(context);
  const std::optional<char32_t> from = characterIn(context, arguments[0]);
  const std::optional<char32_t> to = characterIn(context, arguments[1]);
  if (!from || !to) representationError(context, "character");
  context.needs(Effect::Exclusive);
  ++ioOf(context).syntaxes.version;
  auto& conversions = readingSyntax(context).conversions;
  chargeSetting(context, conversions.count(*from) * kSettingBytes, from == to ? 0 : kSettingBytes);
  conversions[*from] = *to;
  if (from == to) conversions.erase(*from);
  return true;
}

// '$char_conversions'(?From, ?To, -Pairs). Of the characters that convert to themselves, only
// Latin-1 and those named in the call are listed.
bool listConversions(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "current_char_conversion", 2, [&] {
    constexpr char32_t kLatinCharacters = 256;
    std::map<char32_t, char32_t> conversions = readingSyntax(context).conversions;
    for (const Cell term : {arguments[0], arguments[1]}) {
      if (term.isVariable()) continue;
      const std::optional<char32_t> code = characterIn(context, term);
      if (!code) typeError(context, "character", term);
      conversions.try_emplace(*code, *code);
    }
    for (char32_t code = 0; code < kLatinCharacters; ++code) conversions.try_emplace(code, code);

    std::vector<Cell> pairs;
    for (const auto& [from, to] : conversions) {
      if (characterIn(context, arguments[0]).value_or(from) != from) continue;
      const Cell given = arguments[0].isVariable() ? characterAtom(context, from) : arguments[0];
      const Cell pair[] = {given, characterAtom(context, to)};
      pairs.push_back(context.compound("-"_atom, pair));
    }
    return context.unify(arguments[2], context.list(pairs));
  });
}

constexpr Builtin kDialectTable[] = {
    {"op", 3, Effect::Exclusive, defineOperators,
     "op(+Priority, +Specifier, +Names): Defines operators; priority 0 removes them."},
    {"$renew_syntax", 1, Effect::Exclusive, renewSyntax},
    {"$operators", 4, Effect::Reads, listOperators},
    {"char_conversion", 2, Effect::Exclusive, setConversion,
     "char_conversion(+From, +To): While the flag char_conversion is on, From is read as To."},
    {"$char_conversions", 3, Effect::Reads, listConversions},
};

}  // namespace

BuiltinTable dialectBuiltins() { return kDialectTable; }

}  // namespace orrery
