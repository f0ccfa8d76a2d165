#include "builtins/io/writer.hpp"

#include <cmath>
#include <unordered_map>
#include <vector>

#include "builtins/io/term_text.hpp"
#include "builtins/io/token_text.hpp"
#include "builtins/terms/cycles.hpp"
#include "builtins/terms/dicts.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/terms/numbers.hpp"
#include "engine/terms/small_stack.hpp"
#include "engine/terms/strings.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

using syntax::kArgumentPriority;
using syntax::kMaxPriority;
using syntax::Operator;

// Most terms are finished within this many steps, and are never searched for cycles.
constexpr std::size_t kStepsBeforeCycleSearch = 4096;
constexpr std::int64_t kLetters = 26;

std::string letteredName(std::int64_t number) {
  std::string name(1, static_cast<char>('A' + number % kLetters));
  if (number >= kLetters) name += std::to_string(number / kLetters);
  return name;
}

// What remains to be written is a stack of steps, the next one on top.
class Writer {
 public:
  Writer(const Store& store, const syntax::Dialect& dialect, const WriteOptions& options,
         TextBuffer& text)
      : store_(store),
        operators_(dialect.operators),
        notation_(dialect.notation),
        options_(options),
        text_(text, notation_, options.escapes) {
    for (Cell rest = options.variableNames; rest.isList(); rest = store.argument(rest, 1)) {
      const Cell pair = store.argument(rest, 0);
      const Cell variable = store.argument(pair, 1);
      if (variable.isVariable())
        names_.try_emplace(variable.bits, store.text(store.argument(pair, 0)));
    }
  }

  void write(Cell term) {
    if (options_.letterVariables) letterVariables(term);
    pushTerm(term, options_.priority, 1);
    if (!run(kStepsBeforeCycleSearch)) {
      const std::vector<Cell> entries = findCycleEntries(store_, term);
      if (!entries.empty()) writeCyclic(term, entries);
      run();
    }
    if (options_.fullStop) text_.token(options_.newline ? "." : ". ");
    if (options_.newline) text_.punctuation("\n");
  }

 private:
  enum class Action : std::uint8_t { Term, Operand, Arguments, Entries, ListRest, Operator, Close };

  struct Step {
    Action action;
    char closer;
    std::int16_t priority;
    std::uint32_t index;
    std::size_t depth;
    Cell term;
  };

  void pushTerm(Cell term, int priority, std::size_t depth, Action action = Action::Term) {
    steps_.push({action, 0, static_cast<std::int16_t>(priority), 0, depth, term});
  }

  // As pushTerm, for the last push of a step. A leaf is written at once.
  void writeNext(Cell term, int priority, std::size_t depth, Action action = Action::Term) {
    if (term.isCompound()) return pushTerm(term, priority, depth, action);
    writeLeaf(term, depth, action);
  }

  void pushCloser(char closer) { steps_.push({Action::Close, closer, 0, 0, 0, {}}); }

  void bracket(std::string_view opener, char closer) {
    text_.token(opener);
    pushCloser(closer);
  }

  // False if the steps ran out first.
  bool run(std::size_t allowedSteps = SIZE_MAX) {
    for (; !steps_.empty() && allowedSteps > 0; --allowedSteps) {
      // Field by field, as it was written: one wide load would wait for those stores.
      const auto [action, closer, priority, index, depth, term] = steps_.pop();
      switch (action) {
        case Action::Term:
        case Action::Operand: writeTerm(store_.deref(term), priority, depth, action); break;
        case Action::Arguments: writeArguments(term, index, depth); break;
        case Action::Entries: writeEntry(term, index, depth); break;
        case Action::ListRest: writeListRest(term, depth); break;
        case Action::Operator: writeOperator(term); break;
        case Action::Close: text_.punctuation(closer); break;
      }
      requireTextRoom(store_, text_.size());
    }
    return steps_.empty();
  }

  void letterVariables(Cell term) {
    std::vector<Cell> variables;
    std::unordered_map<std::uint64_t, std::size_t> occurrences;
    std::size_t subterms = 0;
    const auto count = [&](Cell part) {
      if (part.isVariable() && ++occurrences[part.bits] == 1) variables.push_back(part);
      requireTextRoom(store_, ++subterms);
      return true;
    };
    isAcyclic(store_, term) ? forEachSubterm<Repeats::Follow>(store_, term, count)
                            : forEachSubterm(store_, term, count);
    std::int64_t number = 0;
    for (const Cell variable : variables) {
      names_[variable.bits] = occurrences[variable.bits] == 1 ? "_" : letteredName(number++);
    }
  }

  void writeCyclic(Cell term, const std::vector<Cell>& entries) {
    while (!steps_.empty()) steps_.pop();
    text_.clear();
    const char* const prefix = notation_.freeOperators && options_.numberVariables ? "S_" : "_S";
    for (std::size_t index = 0; index < entries.size(); ++index) {
      names_[entries[index].bits] = prefix + std::to_string(index + 1);
    }
    text_.punctuation("@(");
    pushTerm(term, kArgumentPriority, 1);
    run();
    for (const Cell entry : entries) {
      writeComma();
      if (entry == entries.front()) text_.punctuation("[");
      text_.token(names_[entry.bits]);
      text_.token("=");
      writeCompound(entry, operators_.find("=").infix.rightPriority(), 1);
      run();
    }
    text_.punctuation("])");
  }

  const std::string* nameOf(Cell term) const {
    if (names_.empty()) return nullptr;
    const auto found = names_.find(term.bits);
    return found == names_.end() ? nullptr : &found->second;
  }

  bool tooDeep(std::size_t depth) const { return depth > options_.maxDepth; }

  void writeTerm(Cell term, int priority, std::size_t depth, Action action) {
    if (!term.isCompound() || tooDeep(depth) || nameOf(term) != nullptr) {
      return writeLeaf(term, depth, action);
    }
    writeCompound(term, priority, depth);
  }

  // A compound is a leaf if it is too deep, or has a name.
  void writeLeaf(Cell term, std::size_t depth, Action action) {
    if (tooDeep(depth)) {
      text_.token("...");
    } else if (term.isSmallInteger()) {
      text_.integer(term.asInteger());
    } else if (term.isAtom()) {
      const std::string_view name = store_.text(term);
      if (action == Action::Operand && operators_.find(name).any()) bracket("(", ')');
      term == kSpelledNil&& options_.quoted ? text_.token("'[]'")
                                            : text_.atom(name, options_.quoted);
    } else {
      writeRareLeaf(term);
    }
  }

  [[gnu::noinline]] void writeRareLeaf(Cell term) {
    if (const std::string* name = nameOf(term)) {
      text_.token(*name);
    } else if (term.isVariable()) {
      text_.token("_");
      text_.digits(static_cast<std::int64_t>(term.offset() / sizeof(Cell)));
    } else if (store_.isString(term)) {
      text_.string(stringText(store_, term), options_.quoted);
    } else if (store_.isNumber(term)) {
      text_.token(numberText(store_, term, notation_));
    } else {
      text_.token("<continuation>");
    }
  }

  void writeCompound(Cell term, int priority, std::size_t depth) {
    const Cell functor = store_.functorOf(term);
    if (functor.arity() == 1 && writeStandIn(functor.name(), store_.argument(term, 0))) return;

    if (term.isList() && options_.lists != ListForm::Brackets) {
      options_.lists == ListForm::Dots ? text_.token(".") : text_.atom("[|]", options_.quoted);
      writeArgumentList(term, depth);
    } else if (term.isList() && (!options_.ignoreOperators || notation_.freeOperators)) {
      bracket("[", ']');
      writeElement(term, depth);
    } else if (functor == Cell::functor("{}"_atom, 1) &&
               (!options_.ignoreOperators || options_.keepBraces)) {
      bracket("{", '}');
      pushTerm(store_.argument(term, 0), kMaxPriority, depth + 1);
    } else if (isDict(store_, term) && writeTag(store_.argument(term, 0), depth)) {
      text_.punctuation('{');
      pushCloser('}');
      writeEntry(term, 0, depth + 1);
    } else if (const Operator main = operatorOf(term)) {
      if (main.priority > priority) bracket("(", ')');
      writeOperation(term, main, depth + 1);
    } else {
      text_.atom(nameOfFunctor(functor), options_.quoted);
      writeArgumentList(term, depth);
    }
  }

  void writeArgumentList(Cell term, std::size_t depth) {
    text_.punctuation('(');
    pushCloser(')');
    writeArguments(term, 0, depth + 1);
  }

  std::string_view nameOfFunctor(Cell functor) const {
    const bool isDot = notation_.dicts && functor == Cell::functor("$dot"_atom, 2);
    return isDot ? "." : store_.text(functor.name());
  }

  /// False if it cannot stand before a brace.
  bool writeTag(Cell tag, std::size_t depth) {
    if (tag.isCompound()) {
      const Cell functor = store_.functorOf(tag);
      return functor.arity() == 1 && writeStandIn(functor.name(), store_.argument(tag, 0));
    }
    writeLeaf(tag, depth, Action::Term);
    return true;
  }

  void writeEntry(Cell dict, std::uint32_t index, std::size_t depth) {
    const std::span<const DictEntry> entries = entriesOf(store_, dict);
    if (index == entries.size()) return;
    if (index > 0) writeComma();
    steps_.push({Action::Entries, 0, 0, index + 1, depth, dict});
    const Cell key = store_.deref(entries[index].key);
    writeLeaf(key.isCompound() ? kNil : key, 0, Action::Term);
    text_.token(":");
    text_.notePrefixOperator();
    pushTerm(entries[index].value, kArgumentPriority, depth);
  }

  /// '$VAR'('Name') and '$VAR'(-1).
  bool writeOtherVariable(Cell argument) {
    if (argument.isSmallInteger()) {
      text_.token("S_");
      text_.digits(-argument.asInteger());
      return true;
    }
    const std::string_view name = argument.isAtom() ? store_.text(argument) : "";
    if (!isVariableName(name)) return false;
    text_.token(name);
    return true;
  }

  bool writeStandIn(Atom name, Cell argument) {
    if (options_.numberVariables && name == "$VAR"_atom && argument.isSmallInteger() &&
        argument.asInteger() >= 0) {
      text_.token(letteredName(argument.asInteger()));
      return true;
    }
    if (options_.numberVariables && name == "$VAR"_atom && notation_.freeOperators) {
      return writeOtherVariable(argument);
    }
    if (options_.verbatim && argument.isAtom() && store_.text(name) == "$verbatim") {
      text_.token(store_.text(argument));
      return true;
    }
    return false;
  }

  void writeComma() {
    text_.punctuation(',');
    if (options_.spacious) text_.punctuation(' ');
  }

  // From this one up to the next that is a compound.
  void writeArguments(Cell term, std::uint32_t index, std::size_t depth) {
    for (const std::uint32_t arity = store_.functorOf(term).arity(); index < arity; ++index) {
      if (index > 0) writeComma();
      const Cell argument = store_.argument(term, index);
      if (argument.isCompound()) {
        if (index + 1 < arity) steps_.push({Action::Arguments, 0, 0, index + 1, depth, term});
        return pushTerm(argument, kArgumentPriority, depth);
      }
      writeLeaf(argument, depth, Action::Term);
      requireTextRoom(store_, text_.size());
    }
  }

  // Each element counts as one level deeper than the one before.
  void writeElement(Cell list, std::size_t depth) {
    const Cell rest = store_.argument(list, 1);
    if (rest != kNil) pushTerm(rest, 0, depth + 1, Action::ListRest);
    writeNext(store_.argument(list, 0), kArgumentPriority, depth + 1);
  }

  void writeListRest(Cell rest, std::size_t depth) {
    if (rest.isList() && !tooDeep(depth + 1) && nameOf(rest) == nullptr) {
      writeComma();
      writeElement(rest, depth);
    } else {
      text_.punctuation("|");
      pushTerm(rest, kArgumentPriority, depth + (rest.isList() || notation_.freeOperators ? 1 : 0));
    }
  }

  // The operator that a term is written with, if any.
  Operator operatorOf(Cell term) const {
    if (!term.isStructure() || options_.ignoreOperators) return {};
    const Cell functor = store_.functorOf(term);
    if (functor.arity() != 1 && functor.arity() != 2) return {};
    const syntax::OperatorRoles roles = operators_.find(nameOfFunctor(functor));
    if (functor.arity() == 2) return roles.infix;
    return roles.postfix ? roles.postfix : roles.prefix;
  }

  void writeOperation(Cell term, Operator main, std::size_t depth) {
    const Cell first = store_.argument(term, 0);
    if (isPrefix(main.specifier)) {
      const Atom name = store_.functorOf(term).name();
      text_.atom(store_.text(name), options_.quoted);
      text_.notePossibleTag();
      if (name == "-"_atom && notation_.freeOperators) {
        if (startsWithDigit(first, main.rightPriority())) text_.punctuation(' ');
        pushTerm(first, main.rightPriority(), depth, Action::Operand);
      } else if (name == "-"_atom && mayReadAsNegative(first)) {
        bracket("(", ')');
        pushTerm(first, kMaxPriority, depth);
      } else {
        pushTerm(first, main.rightPriority(), depth, Action::Operand);
      }
      return;
    }
    if (isInfix(main.specifier)) {
      pushTerm(store_.argument(term, 1), main.rightPriority(), depth, Action::Operand);
    }
    pushTerm(store_.functorOf(term), 0, depth, Action::Operator);
    // A left operand that is open to the right at this priority would swallow the operator.
    const Operator left = operatorOf(first);
    const bool swallows =
        left && !isPostfix(left.specifier) && left.rightPriority() >= main.priority;
    writeNext(first, swallows ? main.priority - 1 : main.leftPriority(), depth, Action::Operand);
  }

  // `- 1` is a number, and `- 1^2` starts with one.
  bool mayReadAsNegative(Cell operand) const {
    const Operator inner = operatorOf(operand);
    return inner ? !isPrefix(inner.specifier) : startsWithDigit(operand, 0);
  }

  bool startsWithDigit(Cell term, int priority) const {
    // Only a cycle has more operators down its left side than the heap has cells.
    for (Offset left = store_.H; left != 0 && term.isStructure(); left -= sizeof(Cell)) {
      const Operator inner = operatorOf(term);
      if (!inner || isPrefix(inner.specifier) || inner.priority > priority) return false;
      priority = inner.leftPriority();
      term = store_.argument(term, 0);
    }
    if (store_.isFloat(term)) return !std::signbit(store_.floatOf(term));
    return store_.isNumber(term) && compareNumbers(store_, term, Cell::integer(0)) >= 0;
  }

  void writeOperator(Cell functor) {
    const std::string_view name = nameOfFunctor(functor);
    if (name == ",") {
      writeComma();
    } else if (name == "|") {
      text_.punctuation(!notation_.freeOperators ? " | " : options_.spacious ? "| " : "|");
    } else if (notation_.freeOperators) {
      // It has a space on both sides, if it needs one on the left.
      const std::size_t start = text_.size();
      text_.atom(name, options_.quoted && name != ".");
      if (functor.arity() == 2 && text_.hasSpaceAt(start)) text_.punctuation(' ');
    } else {
      text_.atom(name, options_.quoted);
      const bool isWord = !name.empty() && syntax::isAlphanumeric(syntax::lastCharacter(name));
      if (functor.arity() == 2 && isWord) text_.punctuation(" ");
    }
  }

  const Store& store_;
  const syntax::OperatorTable& operators_;
  syntax::Notation notation_;
  const WriteOptions& options_;
  SmallStack<Step> steps_;
  TokenText text_;
  std::unordered_map<std::uint64_t, std::string> names_;  // of variables and cycle entries
};

}  // namespace

bool isVariableName(std::string_view name) {
  if (name.empty() ||
      syntax::classify(syntax::firstCharacter(name).code) != syntax::CharacterClass::Capital) {
    return false;
  }
  while (!name.empty() && syntax::isAlphanumeric(syntax::firstCharacter(name).code)) {
    syntax::takeCharacter(name);
  }
  return name.empty();
}

void appendWritten(const Store& store, const syntax::Dialect& dialect, Cell term,
                   const WriteOptions& options, TextBuffer& text) {
  term = store.deref(term);
  if (!options.fullStop && !options.newline && options.maxDepth != 0) {
    if (store.isNumber(term)) return appendNumber(store, term, dialect.notation, text);
    if (store.isString(term) && !options.quoted) return text.append(stringText(store, term));
    if (term.isAtom() && !options.quoted) return text.append(store.text(term));
  }
  Writer(store, dialect, options, text).write(term);
}

std::string writeTerm(const Store& store, const syntax::Dialect& dialect, Cell term,
                      const WriteOptions& options) {
  TextBuffer text;
  appendWritten(store, dialect, term, options, text);
  return std::string(text.view());
}

}  // namespace orrery
