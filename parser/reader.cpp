#include "parser/reader.hpp"

#include <algorithm>
#include <utility>

#include "parser/characters.hpp"
#include "parser/lexer.hpp"
#include "parser/term_parser.hpp"

namespace orrery::syntax {
namespace {

std::size_t lineAt(std::string_view text, Cursor start, std::size_t offset) {
  const std::string_view passed = text.substr(start.offset, offset - start.offset);
  return start.line + countNewlines(passed);
}

// The characters before an offset on its line.
std::size_t columnAt(std::string_view text, Cursor start, std::size_t offset) {
  const std::size_t known = start.column ? start.offset : 0;
  const std::string_view passed = text.substr(known, offset - known);
  const std::size_t lineStart = passed.rfind('\n') + 1;
  return (lineStart == 0 ? start.column.value_or(0) : 0) +
         countCharacters(passed.substr(lineStart));
}

std::size_t endOfComment(std::string_view text, std::size_t start) {
  if (text[start] == '/') return std::min(text.find("*/", start + 2), text.size() - 2) + 2;
  std::size_t end = text.find('\n', start);
  while (end < text.size() && text.substr(end).starts_with("\n%")) end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

// Applies char_conversion/2, which leaves quoted text alone, one character for one.
class Converter {
 public:
  Converter(const Dialect& dialect, std::string_view text) : dialect_(dialect), rest_(text) {}

  // Converts up to the next place where a clause might end.
  void extend() {
    bool mayEnd = false;
    while (!rest_.empty() && !mayEnd) {
      const char32_t code = convert(takeCharacter(rest_));
      mayEnd = quote_ == 0 && previous_ == '.' && (isLayout(code) || code == '%');
      appendCharacter(converted_, code);
      previous_ = code;
    }
  }

  [[nodiscard]] bool exhausted() const { return rest_.empty(); }
  [[nodiscard]] std::string_view converted() const { return converted_; }

 private:
  char32_t convert(char32_t code) {
    if (std::exchange(literalNext_, false)) return code;
    if (quote_ != 0) {
      literalNext_ = code == '\\' && !isAlphanumeric(previous_);
      if (code == quote_ || code == '\n') quote_ = 0;
      return code;
    }
    const auto found = dialect_.conversions.find(code);
    if (found != dialect_.conversions.end()) return found->second;
    if (code == '\'' && previous_ == '0') {
      literalNext_ = true;
    } else if (code == '\'' || code == '"' || code == '`') {
      quote_ = code;
    }
    return code;
  }

  const Dialect& dialect_;
  std::string_view rest_;
  std::string converted_;
  char32_t previous_ = 0;
  char32_t quote_ = 0;
  bool literalNext_ = false;
};

}  // namespace

Reader::Reader() : parser_(std::make_unique<TermParser>(tree_)) {}
Reader::~Reader() = default;

Outcome Reader::read(const Dialect& dialect, std::string_view text, Cursor& cursor, Ending ending) {
  if (dialect.convertCharacters && !dialect.conversions.empty()) {
    return readConverted(dialect, text, cursor, ending);
  }
  return readVerbatim(dialect, text, cursor, ending);
}

Outcome Reader::readVerbatim(const Dialect& dialect, std::string_view text, Cursor& cursor,
                             Ending ending) {
  tree_.clear();
  Lexer lexer(text, cursor.offset, ending != Ending::MoreMayFollow, dialect.notation,
              &dialect.operators, tree_);
  if (cursor.offset == 0 && cursor.line == 1) lexer.skipInterpreterLine();
  const Token& token = lexer.advance();
  const std::size_t termStart = token.start;

  Outcome outcome = Outcome::EndOfFile;
  std::optional<std::size_t> lookalike;
  if (token.kind != TokenKind::EndOfText) {
    tree_.line = lineAt(text, cursor, token.start);
    outcome =
        parser_->parse(lexer, dialect, ending == Ending::FullStop) ? Outcome::Term : Outcome::Error;
    if (outcome == Outcome::Error && token.kind != TokenKind::Error) {
      lookalike = lexer.nearLookalike();
    }
    lexer.skipToEnd();
  }
  if (token.kind == TokenKind::EndOfText && ending == Ending::MoreMayFollow) {
    return Outcome::Incomplete;
  }
  if (outcome == Outcome::EndOfFile) {
    tree_.line = lineAt(text, cursor, text.size());
    tree_.nodes.emplace_back().text = tree_.addText("end_of_file");
  }
  if (lookalike) {
    report(describeLookalike(firstCharacter(text.substr(*lookalike)).code), text, cursor,
           *lookalike);
  } else if (outcome == Outcome::Error) {
    report(parser_->faultMessage(), text, cursor, parser_->faultOffset());
  }
  if (outcome == Outcome::Error && dialect.notation.namedFaults) error_.fault = parser_->fault();
  if (tree_.layout) {
    tree_.layout->source = text.substr(cursor.offset, lexer.offset() - cursor.offset);
    tree_.layout->origin = cursor.offset;
    tree_.layout->termStart = termStart - cursor.offset;
  }
  if (outcome == Outcome::Error && dialect.alternative != nullptr) {
    error_.suitsAlternative = suits(*dialect.alternative, text.substr(cursor.offset), ending);
  }
  cursor = {lexer.offset(), lineAt(text, cursor, lexer.offset())};
  return outcome;
}

// A quote may run on for the whole file, so only so much of that is looked at.
bool Reader::suits(const Dialect& dialect, std::string_view text, Ending ending) {
  constexpr std::size_t kLongestTried = 4096;
  const bool endIsOptional = ending == Ending::FullStop && text.size() <= kLongestTried;
  tree_.clear();
  Lexer lexer(text.substr(0, kLongestTried), 0, true, dialect.notation, &dialect.operators, tree_);
  lexer.advance();
  return parser_->parse(lexer, dialect, endIsOptional);
}

Outcome Reader::readConverted(const Dialect& dialect, std::string_view text, Cursor& cursor,
                              Ending ending) {
  std::string_view rest = text.substr(cursor.offset);
  Converter converter(dialect, rest);
  Cursor inner{0, cursor.line, cursor.column};
  Outcome outcome = Outcome::Incomplete;
  do {
    converter.extend();
    outcome = readVerbatim(dialect, converter.converted(), inner,
                           converter.exhausted() ? ending : Ending::MoreMayFollow);
  } while (outcome == Outcome::Incomplete && !converter.exhausted());

  const std::size_t consumed = countCharacters(converter.converted().substr(0, inner.offset));
  for (std::size_t index = 0; index < consumed; ++index) takeCharacter(rest);
  cursor = {text.size() - rest.size(), inner.line};
  return outcome;
}

bool Reader::readWhole(const Dialect& dialect, std::string_view text) {
  Cursor cursor;
  const Outcome outcome = read(dialect, text, cursor, Ending::FullStop);
  if (dialect.notation.namedFaults) return outcome != Outcome::Error;
  if (outcome == Outcome::EndOfFile) report("expected a term, but the text is empty", text, {}, 0);
  if (outcome != Outcome::Term) return false;

  Lexer lexer(text, cursor.offset, true, dialect.notation, nullptr, tree_);
  const Token& token = lexer.advance();
  if (token.kind == TokenKind::EndOfText) return true;
  report("expected one term, but more text follows its full stop", text, {}, token.start);
  return false;
}

bool Reader::readNumber(std::string_view text, Notation notation) {
  tree_.clear();
  Lexer lexer(text, 0, true, notation, nullptr, tree_);
  const Token& token = lexer.advance();
  const std::string_view sign = token.kind == TokenKind::Name ? tree_.text(token.value.text) : "";
  const bool negative = sign == "-";
  const bool mayStandApart = negative && !notation.freeOperators;
  if ((negative || sign == "+") && (mayStandApart || !lexer.layoutFollows())) lexer.advance();

  if (token.kind != TokenKind::Number || lexer.offset() != text.size()) {
    report("illegal_number", text, {}, token.start);
    return false;
  }
  tree_.nodes.push_back(negative ? negated(token.value, tree_) : token.value);
  return true;
}

void Reader::report(std::string message, std::string_view text, Cursor start, std::size_t offset) {
  error_.message = std::move(message);
  error_.fault = {};
  error_.suitsAlternative = false;
  error_.line = lineAt(text, start, offset);
  error_.column = columnAt(text, start, offset) + 1;
  error_.pointAt(text, offset);
}

std::vector<TextRange> commentsIn(std::string_view text, Notation notation) {
  SyntaxTree scratch;
  Lexer lexer(text, 0, true, notation, nullptr, scratch);
  std::vector<TextRange> comments;
  do {
    const std::string_view gap = text.substr(0, lexer.advance().start);
    for (std::size_t end = lexer.previousEnd();;) {
      const std::size_t start = gap.find_first_of("%/", end);
      if (start == std::string_view::npos) break;
      end = endOfComment(gap, start);
      comments.push_back(rangeBetween(start, end));
    }
  } while (lexer.token().kind != TokenKind::EndOfText);
  return comments;
}

Completeness completenessOf(std::string_view text, Notation notation) {
  SyntaxTree scratch;
  Lexer lexer(text, 0, true, notation, nullptr, scratch);
  const Token& token = lexer.advance();
  if (token.kind == TokenKind::EndOfText) return Completeness::Blank;
  lexer.skipToEnd();
  if (token.kind != TokenKind::End) return Completeness::Partial;
  if (!notation.freeQuotes) return Completeness::Complete;
  // That full stop may be inside a quote that a later line will close.
  const std::string padded = std::string(text).append("\n\n");
  Lexer open(padded, 0, false, notation, nullptr, scratch);
  const Token& last = open.advance();
  open.skipToEnd();
  return last.kind == TokenKind::End ? Completeness::Complete : Completeness::Partial;
}

}  // namespace orrery::syntax
