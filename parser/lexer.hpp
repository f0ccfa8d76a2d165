// Text to tokens (ISO 6.4). Private to parser/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "parser/dialect.hpp"
#include "parser/syntax_error.hpp"
#include "parser/syntax_tree.hpp"

namespace orrery::syntax {

enum class TokenKind : std::uint8_t {
  // These can start a term.
  Name,
  Variable,
  Number,
  DoubleQuoted,
  BackQuoted,
  Open,
  OpenList,
  OpenCurly,
  // These cannot.
  Close,
  CloseList,
  CloseCurly,
  Comma,
  Bar,
  End,
  EndOfText,
  Error,  // see Lexer::problem()
};

struct Token {
  TokenKind kind = TokenKind::EndOfText;
  std::size_t start = 0;  // byte offset; for an Error, that of the fault
  Node value;             // a number, or the text of a name, variable or string
};

// The node for the number with a minus sign before it.
Node negated(Node number, SyntaxTree& tree);

class Lexer {
 public:
  // Unless the text is whole, a token that more text could change is reported as EndOfText.
  // Token texts are stored in the tree. The operators, if given, settle what `1e9` means.
  Lexer(std::string_view text, std::size_t offset, bool whole, Notation notation,
        const OperatorTable* operators, SyntaxTree& tree);

  // Reads the next token. The reference is always to the current one.
  const Token& advance();
  [[nodiscard]] const Token& token() const { return token_; }

  void skipInterpreterLine();
  // Advances until the current token is End or EndOfText.
  void skipToEnd();

  // Just past the current token, and just past the one before it.
  [[nodiscard]] std::size_t offset() const { return offsetOf(next_); }
  [[nodiscard]] std::size_t previousEnd() const { return previousEnd_; }

  // What comes directly after the current token.
  [[nodiscard]] bool openFollows() const { return next_ != end_ && *next_ == '('; }
  [[nodiscard]] bool curlyFollows() const { return next_ != end_ && *next_ == '{'; }
  [[nodiscard]] bool layoutFollows() const;
  [[nodiscard]] bool arityFollows() const;

  [[nodiscard]] std::string_view spelling() const {
    return {begin_ + token_.start, offset() - token_.start};
  }
  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] const FaultName& fault() const { return fault_; }
  // The offset of a look-alike among the symbols of the current token or the one before it. Such a
  // token is a sound atom, but next to a syntax error it is the likely cause.
  [[nodiscard]] std::optional<std::size_t> nearLookalike() const;

 private:
  [[nodiscard]] std::size_t offsetOf(const char* place) const {
    return static_cast<std::size_t>(place - begin_);
  }
  [[nodiscard]] std::string_view rest() const {
    return {next_, static_cast<std::size_t>(end_ - next_)};
  }
  template <typename Parser, typename... Attribute>
  bool accept(const Parser& parser, Attribute&... attribute);
  template <typename Parser>
  [[nodiscard]] bool sees(const Parser& parser) const;

  TokenKind scan();
  TokenKind word(TokenKind kind, const char* start);
  TokenKind symbols();
  TokenKind punctuation();
  TokenKind number();
  TokenKind integer(std::string_view digits, unsigned radix);
  TokenKind rational(const char* start);
  TokenKind real(const char* start);
  bool acceptDigits(unsigned radix);
  bool acceptBareExponent();
  std::optional<char32_t> characterLiteral();
  TokenKind quoted(char quote, TokenKind kind);
  std::optional<char32_t> escape(char quote);
  TokenKind error(FaultName fault, std::string problem, const char* place);

  const char* begin_;
  const char* next_;
  const char* end_;
  bool whole_;
  Notation notation_;
  const OperatorTable* operators_;
  SyntaxTree& tree_;
  Token token_;
  std::size_t previousEnd_ = 0;
  std::string problem_;
  FaultName fault_;
  std::string_view lastSymbols_;
  std::string_view earlierSymbols_;
};

}  // namespace orrery::syntax
