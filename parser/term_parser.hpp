// Tokens to a syntax tree (ISO 6.3). Private to parser/.
//
// An operator precedence parser that alternates between two states: it expects an operand, or it
// has one and looks for what continues it. Each bracket or operator that still awaits a term is a
// frame on an explicit stack, so nesting is limited only by memory. It never backtracks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "parser/dialect.hpp"
#include "parser/lexer.hpp"
#include "parser/syntax_tree.hpp"

namespace orrery::syntax {

class TermParser {
 public:
  explicit TermParser(SyntaxTree& tree) : tree_(tree) {}

  // Parses from the lexer's current token. On success the current token is the clause's end.
  bool parse(Lexer& lexer, const Dialect& dialect, bool endIsOptional);

  [[nodiscard]] const std::string& faultMessage() const { return faultMessage_; }
  [[nodiscard]] const FaultName& fault() const { return fault_; }
  [[nodiscard]] std::size_t faultOffset() const { return faultOffset_; }

 private:
  enum class State : std::uint8_t { NeedOperand, HaveOperand, Done, Failed };
  enum class Role : std::uint8_t {
    Clause,
    Group,
    Curly,
    Argument,
    Value,
    Element,
    Tail,
    Prefix,
    Infix
  };

  struct Frame {
    Role role;
    Role bracket;         // the nearest enclosing role that is not an operator
    bool lenient;         // whether a prefix operator above the limit is let in
    int limit;            // the highest priority that the awaited term may have
    int priority;         // of the term that this frame will yield
    std::uint32_t count;  // arguments or elements so far
    TextRange name;
    TextRange token;  // where its name or its bracket is in the text
  };

  State operand();
  State name();
  State functorOrAtom(TextRange name, std::size_t start);
  State prefixOperator(TextRange name, Operator prefix, std::size_t start);
  State operatorAsAtom(TextRange name, std::size_t start);
  State bracket(Role role, TokenKind closer, std::string_view emptyName);
  State string(QuotedAs meaning);
  State leaf(Node node, std::size_t start, Place::Form form = Place::Form::Token);
  State passedAtom(TextRange name, std::size_t start, bool mayBeNil = false);
  State openDict();
  State key();
  State closeDict();
  std::uint32_t variableIndex(TextRange name);
  std::uint32_t laterVariableIndex(std::string_view name);
  [[nodiscard]] bool operandFollows(Operator prefix, bool soft) const;

  State continuation();
  State infixOperator(TextRange name, Operator infix);
  State finishFrame();
  State finishList(Frame& frame);
  State closeWith(TokenKind closer, std::string_view expected);
  [[nodiscard]] bool fits(Operator candidate) const;

  void open(Role role, std::size_t start, TextRange name = {});
  void notePlace(Place::Form form, std::uint32_t parts, TextRange token, std::size_t end);
  void noteToken(std::size_t start, Place::Form form = Place::Form::Token);
  void noteClosing(const Frame& frame);
  void emit(NodeKind kind, TextRange text, std::uint32_t count = 0);
  void emitCompound(TextRange name, std::uint32_t arity);
  [[nodiscard]] OperatorRoles rolesOfToken() const;
  [[nodiscard]] const Token& token() const { return lexer_->token(); }

  [[nodiscard]] FaultName missingOperand() const;
  [[nodiscard]] FaultName missingOperator() const;
  State unexpected(FaultName fault, std::string_view expected);
  State fail(FaultName fault, std::string message, std::size_t offset);

  SyntaxTree& tree_;
  Lexer* lexer_ = nullptr;
  const Dialect* dialect_ = nullptr;
  bool endIsOptional_ = false;
  std::vector<Frame> frames_;
  int priority_ = 0;  // of the operand in hand
  struct KnownVariable {
    std::uint32_t hash = 0;
    std::uint32_t index = 0;  // 0 in an empty slot, since the first variables are not here
  };
  std::vector<KnownVariable> laterVariables_;  // open-addressed
  /// Of the dicts that are open: each key's node, and where it is in the text.
  std::vector<std::pair<Node, std::size_t>> keys_;
  FaultName fault_;
  std::string faultMessage_;
  std::size_t faultOffset_ = 0;
};

}  // namespace orrery::syntax
