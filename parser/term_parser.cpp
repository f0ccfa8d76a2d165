#include "parser/term_parser.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <span>
#include <tuple>
#include <utility>

#include "parser/characters.hpp"

namespace orrery::syntax {
namespace {

// The first few variables of a clause are found by scanning, the others by hashing.
constexpr std::uint32_t kScannedVariables = 24;
constexpr std::size_t kLongestShownToken = 40;
// With its place in the hash table.
constexpr std::size_t kBytesOfVariable = 48;

bool startsTerm(TokenKind kind) { return kind <= TokenKind::OpenCurly; }

bool isWord(std::string_view name) {
  return !name.empty() && isAlphanumeric(firstCharacter(name).code);
}

std::string shown(std::string_view text) {
  return text.size() > kLongestShownToken ? "this" : std::string("`").append(text).append("`");
}

}  // namespace

bool TermParser::parse(Lexer& lexer, const Dialect& dialect, bool endIsOptional) {
  lexer_ = &lexer;
  dialect_ = &dialect;
  endIsOptional_ = endIsOptional;
  frames_.clear();
  keys_.clear();
  if (!laterVariables_.empty()) laterVariables_ = decltype(laterVariables_)();
  open(Role::Clause, token().start);

  State state = State::NeedOperand;
  while (state == State::NeedOperand || state == State::HaveOperand) {
    const std::size_t bytes = std::span(tree_.nodes).size_bytes() +
                              std::span(frames_).size_bytes() +
                              tree_.variables.size() * kBytesOfVariable;
    if (bytes > dialect.mostTreeBytes) throw std::bad_alloc();
    state = state == State::NeedOperand ? operand() : continuation();
  }
  return state == State::Done;
}

TermParser::State TermParser::operand() {
  priority_ = 0;
  switch (token().kind) {
    case TokenKind::Name: return name();
    case TokenKind::Number: return leaf(token().value, token().start);
    case TokenKind::DoubleQuoted: return string(dialect_->doubleQuotes);
    case TokenKind::BackQuoted: return string(dialect_->backQuotes);
    case TokenKind::OpenList: return bracket(Role::Element, TokenKind::CloseList, "[]");
    case TokenKind::OpenCurly: return bracket(Role::Curly, TokenKind::CloseCurly, "{}");
    case TokenKind::Open:
      open(Role::Group, token().start);
      lexer_->advance();
      return State::NeedOperand;
    case TokenKind::Variable: {
      if (dialect_->capitalsAreAtoms && !lexer_->spelling().starts_with('_')) return name();
      if (lexer_->openFollows()) {
        return fail(
            {"operator_expected"},
            "a variable cannot take arguments; a predicate's name starts with a small letter",
            token().start);
      }
      Node variable;
      variable.kind = NodeKind::Variable;
      variable.count = variableIndex(token().value.text);
      if (!dialect_->notation.dicts || !lexer_->curlyFollows())
        return leaf(variable, token().start);
      tree_.nodes.push_back(variable);
      return openDict();
    }
    default: return unexpected(missingOperand(), "a term");
  }
}

TermParser::State TermParser::leaf(Node node, std::size_t start, Place::Form form) {
  tree_.nodes.push_back(node);
  noteToken(start, form);
  lexer_->advance();
  return State::HaveOperand;
}

// The token before the current one has turned out to be an atom.
TermParser::State TermParser::passedAtom(TextRange name, std::size_t start, bool mayBeNil) {
  const bool spellsNil = dialect_->notation.dicts && !mayBeNil && tree_.text(name) == "[]";
  emit(spellsNil ? NodeKind::SpelledNil : NodeKind::Atom, name);
  const std::size_t end = lexer_->previousEnd();
  notePlace(Place::Form::Token, 0, rangeBetween(start, end), end);
  return State::HaveOperand;
}

TermParser::State TermParser::string(QuotedAs meaning) {
  Node node;
  node.text = token().value.text;
  if (meaning == QuotedAs::Codes) node.kind = NodeKind::Codes;
  if (meaning == QuotedAs::Chars) node.kind = NodeKind::Chars;
  if (meaning == QuotedAs::String) node.kind = NodeKind::String;
  return leaf(node, token().start, Place::Form::Quoted);
}

// The current token is the tag, whose node has been emitted.
TermParser::State TermParser::openDict() {
  noteToken(token().start);
  open(Role::Value, token().start);
  lexer_->advance();
  return lexer_->advance().kind == TokenKind::CloseCurly ? closeDict() : key();
}

TermParser::State TermParser::key() {
  constexpr std::int64_t kKeyBound = std::int64_t{1} << 60;
  const std::size_t start = token().start;
  const bool negative = token().kind == TokenKind::Name && lexer_->spelling() == "-";
  if (negative) lexer_->advance();
  Node node = token().value;
  if (token().kind == TokenKind::Name && !negative) {
    node.kind = tree_.text(node.text) == "[]" ? NodeKind::SpelledNil : NodeKind::Atom;
  } else if (token().kind != TokenKind::Number || node.kind != NodeKind::Integer ||
             node.integer >= kKeyBound) {
    return unexpected({"key_expected"}, "an atom or a small integer as a key");
  }
  tree_.nodes.push_back(negative ? negated(node, tree_) : node);
  noteToken(start);
  keys_.emplace_back(tree_.nodes.back(), start);
  ++frames_.back().count;
  if (lexer_->advance().kind != TokenKind::Name || lexer_->spelling() != ":") {
    return unexpected({"colon_expected"}, "`:`");
  }
  noteToken(token().start);
  lexer_->advance();
  return State::NeedOperand;
}

TermParser::State TermParser::closeDict() {
  const std::uint32_t count = frames_.back().count;
  const auto identityOf = [this](const std::pair<Node, std::size_t>& entry) {
    const bool isAtom = entry.first.kind != NodeKind::Integer;
    return std::tuple(isAtom, isAtom ? 0 : entry.first.integer,
                      isAtom ? tree_.text(entry.first.text) : "");
  };
  const auto own = std::span(keys_).last(count);
  std::ranges::stable_sort(own, {}, identityOf);
  if (const auto twin = std::ranges::adjacent_find(own, {}, identityOf); twin != own.end()) {
    const auto [isAtom, number, text] = identityOf(*twin);
    return fail({"duplicate_key", {isAtom ? std::string(text) : std::to_string(number)}},
                "this dict has that key already", twin[1].second);
  }
  keys_.resize(keys_.size() - count);
  emit(NodeKind::Dict, {}, count);
  return closeWith(TokenKind::CloseCurly, "`,` or `}`");
}

TermParser::State TermParser::bracket(Role role, TokenKind closer, std::string_view emptyName) {
  const std::size_t start = token().start;
  if (lexer_->advance().kind == closer) return functorOrAtom(tree_.addText(emptyName), start);
  open(role, start);
  return State::NeedOperand;
}

TermParser::State TermParser::functorOrAtom(TextRange name, std::size_t start) {
  if (!lexer_->openFollows()) {
    lexer_->advance();
    return passedAtom(name, start, true);
  }
  open(Role::Argument, start, name);
  lexer_->advance();
  if (lexer_->advance().kind != TokenKind::Close || !dialect_->notation.dicts) {
    return State::NeedOperand;
  }
  emitCompound(name, 0);
  return closeWith(TokenKind::Close, "`)`");
}

TermParser::State TermParser::name() {
  const TextRange name = token().value.text;
  const Notation notation = dialect_->notation;
  const bool isKey = notation.dicts && frames_.back().role == Role::Infix &&
                     tree_.text(frames_.back().name) == ".";
  const std::size_t start = token().start;
  if (lexer_->openFollows() || isKey) return functorOrAtom(name, start);

  const OperatorRoles roles = rolesOfToken();
  if (notation.dicts && lexer_->curlyFollows() && !roles.prefix) {
    emit(NodeKind::Atom, name);
    return openDict();
  }
  if (lexer_->advance().kind == TokenKind::Number && tree_.text(name) == "-" &&
      (!notation.freeOperators || token().start == start + 1)) {
    return leaf(negated(token().value, tree_), start);
  }
  if (roles.prefix && operandFollows(roles.prefix, false))
    return prefixOperator(name, roles.prefix, start);
  if (roles.softPrefix && operandFollows(roles.softPrefix, true)) {
    return prefixOperator(name, roles.softPrefix, start);
  }
  if (roles.any()) return operatorAsAtom(name, start);
  return passedAtom(name, start);
}

// After a prefix operator: is the current token its operand, or an operator applied to it?
bool TermParser::operandFollows(Operator prefix, bool soft) const {
  if (token().kind != TokenKind::Name) return startsTerm(token().kind);
  if (lexer_->arityFollows()) return true;
  const bool isFree = dialect_->notation.freeOperators;
  const OperatorRoles next = rolesOfToken();
  if (soft) return !next.infix && !next.postfix;
  const bool canBeOperand = isFree && prefix.priority < kMaxPriority;
  if (canBeOperand && next.infix && next.prefix.priority > prefix.rightPriority()) return false;
  return !next.infix || next.prefix || lexer_->openFollows();
}

TermParser::State TermParser::prefixOperator(TextRange name, Operator prefix, std::size_t start) {
  const Frame& outer = frames_.back();
  const bool directiveInList = outer.role == Role::Element && prefix.priority == kMaxPriority;
  const bool clashes = (prefix.priority > outer.limit && !outer.lenient) || directiveInList;
  if (clashes && (!dialect_->notation.freeOperators || outer.role == Role::Prefix)) {
    return fail({"operator_clash"},
                "operator priority clash: put " + shown(tree_.text(name)) +
                    " and its operand in parentheses",
                start);
  }
  frames_.push_back({Role::Prefix, outer.bracket, false,
                     std::min(prefix.rightPriority(), outer.limit),
                     std::min(prefix.priority, outer.limit), 1, name,
                     rangeBetween(start, lexer_->previousEnd())});
  return State::NeedOperand;
}

// ISO wants parentheses round every operator that is an operand. We ask for them only where the
// text is hard to read without: `X = +`, `mod/2` and `dynamic = X` pass; `- = X` and `- -` do not.
TermParser::State TermParser::operatorAsAtom(TextRange name, std::size_t start) {
  const std::string_view text = tree_.text(name);
  const bool operatorFollows = token().kind == TokenKind::Name;
  const bool isIndicator = operatorFollows && tree_.text(token().value.text) == "/";
  const bool isDeclaration =
      isWord(text) && dialect_->operators.find(text).prefix.priority > kCommaPriority;
  bool clear = true;
  if (frames_.back().role != Role::Infix && !isIndicator && !isDeclaration) {
    clear = operatorFollows ? isWord(text) : frames_.back().role != Role::Prefix;
  }
  if (!clear && !dialect_->notation.freeOperators && token().kind != TokenKind::Error) {
    return fail({"operator_balance"},
                "the operator " + shown(text) + " lacks an operand, or needs parentheses", start);
  }
  return passedAtom(name, start);
}

std::uint32_t TermParser::variableIndex(TextRange name) {
  const std::string_view text = tree_.text(name);
  const auto fresh = static_cast<std::uint32_t>(tree_.variables.size());
  std::uint32_t index = fresh;
  if (text != "_") {
    const std::uint32_t scanned = std::min(fresh, kScannedVariables);
    index = 0;
    while (index < scanned && tree_.text(tree_.variables[index].name) != text) ++index;
    if (index == kScannedVariables) index = laterVariableIndex(text);
  }
  if (index == fresh) tree_.variables.push_back({name, 0});
  ++tree_.variables[index].occurrences;
  return index;
}

// A table of nodes would take most of the time to read a term with very many variables.
std::uint32_t TermParser::laterVariableIndex(std::string_view name) {
  const auto slotFor = [this](std::uint32_t hash, auto isWanted) -> KnownVariable& {
    for (std::size_t probe = hash;; ++probe) {
      KnownVariable& slot = laterVariables_[probe & (laterVariables_.size() - 1)];
      if (slot.index == 0 || (slot.hash == hash && isWanted(slot.index))) return slot;
    }
  };
  const auto fresh = static_cast<std::uint32_t>(tree_.variables.size());
  if (2 * std::size_t{fresh} >= laterVariables_.size()) {
    std::vector<KnownVariable> larger(std::bit_ceil(3 * std::size_t{fresh}));
    for (const KnownVariable known : std::exchange(laterVariables_, std::move(larger))) {
      if (known.index != 0) slotFor(known.hash, [](std::uint32_t) { return false; }) = known;
    }
  }
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
  KnownVariable& slot = slotFor(
      hash, [&](std::uint32_t index) { return tree_.text(tree_.variables[index].name) == name; });
  if (slot.index == 0) slot = {hash, fresh};
  return slot.index;
}

TermParser::State TermParser::continuation() {
  const Role bracket = frames_.back().bracket;
  if (token().kind == TokenKind::Name) {
    const OperatorRoles roles = rolesOfToken();
    if (fits(roles.infix)) return infixOperator(token().value.text, roles.infix);
    if (fits(roles.postfix)) {
      emitCompound(token().value.text, 1);
      notePlace(Place::Form::Compound, 1, rangeBetween(token().start, lexer_->offset()),
                lexer_->offset());
      priority_ = roles.postfix.priority;
      lexer_->advance();
      return State::HaveOperand;
    }
    if (!roles.postfix && fits(roles.softInfix)) {
      return infixOperator(token().value.text, roles.softInfix);
    }
  } else if (token().kind == TokenKind::Comma && bracket < Role::Argument) {
    const Operator comma{kCommaPriority, Specifier::Xfy};
    if (fits(comma)) return infixOperator(tree_.addText(","), comma);
  } else if (token().kind == TokenKind::Bar && bracket < Role::Element) {
    const Operator bar = dialect_->operators.find("|").infix;
    if (fits(bar)) return infixOperator(tree_.addText("|"), bar);
  }
  return finishFrame();
}

bool TermParser::fits(Operator candidate) const {
  return candidate && candidate.priority <= frames_.back().limit &&
         priority_ <= candidate.leftPriority();
}

TermParser::State TermParser::infixOperator(TextRange name, Operator infix) {
  // `X = \+ a` and `2 ** -Y` have one reading, unless the operator could chain to the left.
  const bool lenient = infix.specifier != Specifier::Yfx && infix.priority < kMaxPriority;
  // ISO makes `2**3**4` an error, and mathematics gives it a meaning.
  const bool isTower = infix.specifier == Specifier::Xfx && tree_.text(name) == "**" &&
                       !dialect_->notation.freeOperators;
  frames_.push_back({Role::Infix, frames_.back().bracket, lenient,
                     isTower ? infix.priority : infix.rightPriority(), infix.priority, 2, name,
                     rangeBetween(token().start, lexer_->offset())});
  lexer_->advance();
  return State::NeedOperand;
}

// The term that the top frame awaited is complete.
TermParser::State TermParser::finishFrame() {
  Frame& frame = frames_.back();
  priority_ = frame.priority;
  switch (frame.role) {
    case Role::Prefix:
    case Role::Infix:
      emitCompound(frame.name, frame.count);
      notePlace(Place::Form::Compound, frame.count, frame.token, lexer_->previousEnd());
      frames_.pop_back();
      return State::HaveOperand;
    case Role::Argument:
      ++frame.count;
      if (token().kind == TokenKind::Comma) {
        lexer_->advance();
        return State::NeedOperand;
      }
      emitCompound(frame.name, frame.count);
      return closeWith(TokenKind::Close, "`,` or `)`");
    case Role::Value:
      if (token().kind != TokenKind::Comma) return closeDict();
      lexer_->advance();
      return key();
    case Role::Element: return finishList(frame);
    case Role::Tail:
      emit(NodeKind::List, {}, frame.count);
      return closeWith(TokenKind::CloseList, "`]`");
    case Role::Group: return closeWith(TokenKind::Close, "an operator or `)`");
    case Role::Curly:
      emitCompound(tree_.addText("{}"), 1);
      return closeWith(TokenKind::CloseCurly, "an operator or `}`");
    case Role::Clause: break;
  }
  if (token().kind == TokenKind::End) return State::Done;
  if (token().kind == TokenKind::EndOfText && endIsOptional_) return State::Done;
  return unexpected(missingOperator(), "an operator or a full stop");
}

TermParser::State TermParser::finishList(Frame& frame) {
  ++frame.count;
  if (token().kind == TokenKind::Comma || token().kind == TokenKind::Bar) {
    if (token().kind == TokenKind::Bar) frame.role = Role::Tail;
    lexer_->advance();
    return State::NeedOperand;
  }
  emit(NodeKind::Atom, tree_.addText("[]"));
  emit(NodeKind::List, {}, frame.count);
  return closeWith(TokenKind::CloseList, "`,`, `|` or `]`");
}

TermParser::State TermParser::closeWith(TokenKind closer, std::string_view expected) {
  if (token().kind != closer) return unexpected(missingOperator(), expected);
  if (tree_.layout) noteClosing(frames_.back());
  frames_.pop_back();
  lexer_->advance();
  return State::HaveOperand;
}

// Arguments too may have any priority, as in assertz(a :- b): it is the comma that ends them.
void TermParser::open(Role role, std::size_t start, TextRange name) {
  frames_.push_back(
      {role, role, false, kMaxPriority, 0, 0, name, rangeBetween(start, lexer_->offset())});
}

void TermParser::notePlace(Place::Form form, std::uint32_t parts, TextRange token,
                           std::size_t end) {
  if (!tree_.layout) return;
  tree_.layout->places.push_back({form, parts, token, static_cast<std::uint32_t>(end),
                                  static_cast<std::uint32_t>(tree_.nodes.size() - 1)});
}

// It ends with the current token.
void TermParser::noteToken(std::size_t start, Place::Form form) {
  notePlace(form, 0, rangeBetween(start, lexer_->offset()), lexer_->offset());
}

void TermParser::noteClosing(const Frame& frame) {
  const auto note = [&](Place::Form form, std::uint32_t parts) {
    notePlace(form, parts, frame.token, lexer_->offset());
  };
  switch (frame.role) {
    case Role::Group: return note(Place::Form::Parentheses, 1);
    case Role::Curly: return note(Place::Form::Braces, 1);
    case Role::Value: return note(Place::Form::Dict, 1 + 3 * frame.count);
    case Role::Element: return note(Place::Form::List, frame.count);
    case Role::Tail: return note(Place::Form::ListWithTail, frame.count + 1);
    default: return note(Place::Form::Compound, frame.count);
  }
}

void TermParser::emit(NodeKind kind, TextRange text, std::uint32_t count) {
  Node& node = tree_.nodes.emplace_back();
  node.kind = kind;
  node.count = count;
  node.text = text;
}

void TermParser::emitCompound(TextRange name, std::uint32_t arity) {
  const bool hasDicts = dialect_->notation.dicts;
  if (arity == 2 && tree_.text(name) == (hasDicts ? kOtherListName : ".")) {
    emit(NodeKind::List, {}, 1);
  } else if (arity == 2 && hasDicts && tree_.text(name) == ".") {
    emit(NodeKind::Compound, tree_.addText(kDotName), arity);
    tree_.hasDots = true;
  } else {
    emit(NodeKind::Compound, name, arity);
  }
}

OperatorRoles TermParser::rolesOfToken() const {
  const std::string_view text = tree_.text(token().value.text);
  // Only the bare comma and bar are operators; in quotes they are ordinary atoms.
  if (text == "," || text == "|") return {};
  return dialect_->operators.find(text);
}

// The current token cannot start a term.
FaultName TermParser::missingOperand() const {
  const Frame& frame = frames_.back();
  const TokenKind kind = token().kind;
  if (kind == TokenKind::Bar && frame.role == Role::Element && frame.count == 0) {
    return {"double_bar_outside_quasiquotation"};
  }
  if (kind == TokenKind::Comma || kind == TokenKind::Bar) return {"quoted_punctuation"};
  const bool ends = kind == TokenKind::End || kind == TokenKind::EndOfText;
  if (frame.role != Role::Infix) return {ends ? "end_of_clause" : "cannot_start_term"};
  if (ends && tree_.text(frame.name) == ",") return {"punct", {",", "."}};
  return {ends || frame.bracket != Role::Clause ? "operator_balance" : "cannot_start_term"};
}

// The current token can neither continue nor close the term in hand.
FaultName TermParser::missingOperator() const {
  switch (token().kind) {
    case TokenKind::Close:
    case TokenKind::CloseList:
    case TokenKind::CloseCurly: return {"cannot_start_term"};
    case TokenKind::Comma:
    case TokenKind::Bar: return {"list_rest"};
    default: return {"operator_expected"};
  }
}

TermParser::State TermParser::unexpected(FaultName fault, std::string_view expected) {
  const std::string wanted = std::string("expected ").append(expected);
  const std::size_t start = token().start;
  switch (token().kind) {
    case TokenKind::Error: return fail(lexer_->fault(), lexer_->problem(), start);
    case TokenKind::EndOfText:
      return fail(endIsOptional_ ? fault : FaultName{"end_of_file"}, wanted + ", but the text ends",
                  lexer_->previousEnd());
    case TokenKind::End: return fail(fault, wanted + ", but the clause ends", start);
    case TokenKind::Open:
      if (tree_.nodes.back().kind != NodeKind::Atom) break;
      return fail(fault, wanted + "; no space may come between a name and its `(`", start);
    case TokenKind::Name:
      if (!rolesOfToken().infix) break;
      return fail({"operator_clash"},
                  "operator priority clash: " + shown(lexer_->spelling()) +
                      " needs parentheses here, or a full stop is missing before it",
                  start);
    default: break;
  }
  return fail(fault, wanted + " before " + shown(lexer_->spelling()), start);
}

TermParser::State TermParser::fail(FaultName fault, std::string message, std::size_t offset) {
  fault_ = std::move(fault);
  faultMessage_ = std::move(message);
  faultOffset_ = offset;
  return State::Failed;
}

}  // namespace orrery::syntax
