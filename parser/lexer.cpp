// The only translation unit that sees Boost.Spirit. The grammar below has no recursive rule, and
// the first character of a token picks the one rule to try.
#include "parser/lexer.hpp"

#include <algorithm>
#include <boost/spirit/home/x3/auxiliary/eoi.hpp>
#include <boost/spirit/home/x3/auxiliary/eol.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/numeric/uint.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string/literal_string.hpp>
#include <charconv>
#include <limits>
#include <utility>

#include "parser/characters.hpp"

namespace orrery::syntax {
namespace {

namespace x3 = boost::spirit::x3;

// One UTF-8 character that passes a test. Spirit's own classes know only bytes.
template <typename Test>
struct CharacterThat : x3::parser<CharacterThat<Test>> {
  using attribute_type = x3::unused_type;   // NOLINT(readability-identifier-naming)
  static const bool has_attribute = false;  // NOLINT(readability-identifier-naming)

  constexpr explicit CharacterThat(Test passes) : test(passes) {}

  template <typename... Unused>
  bool parse(const char*& first, const char* const& last, const Unused&... /*unused*/) const {
    if (first == last) return false;
    const Character next = firstCharacter({first, static_cast<std::size_t>(last - first)});
    if (!next.wellFormed() || !test(next.code)) return false;
    first += next.length;
    return true;
  }

  Test test;
};

constexpr unsigned kMaxRadix = 36;

constexpr unsigned digitValue(char32_t code) {
  if (code >= '0' && code <= '9') return code - '0';
  if (code >= 'a' && code <= 'z') return code - 'a' + 10;
  if (code >= 'A' && code <= 'Z') return code - 'A' + 10;
  return kMaxRadix;
}

/// An underscore, or layout.
constexpr bool isBetweenGroups(char byte) {
  return byte == '_' || static_cast<signed char>(byte) <= ' ';
}

constexpr auto digitIn(unsigned radix) {
  return CharacterThat([radix](char32_t code) { return digitValue(code) < radix; });
}

// A character that stands for itself between these quotes.
constexpr auto plainIn(char quote) {
  return CharacterThat([quote](char32_t code) {
    return code >= ' ' && code != 0x7F && code != '\\' && code != static_cast<char32_t>(quote);
  });
}

constexpr CharacterThat kLayoutCharacter([](char32_t code) { return isLayout(code); });
constexpr CharacterThat kAlphanumeric([](char32_t code) { return isAlphanumeric(code); });
constexpr CharacterThat kSymbol([](char32_t code) { return isSymbol(code); });
constexpr CharacterThat kAsciiCharacter([](char32_t code) { return code < 0x80; });
constexpr auto kDigit = digitIn(10);

constexpr auto kRestOfLine = *(x3::char_ - x3::eol);
constexpr auto kLineComment = '%' >> kRestOfLine;
constexpr auto kCommentOpen = x3::lit('/') >> '*';
constexpr auto kCommentClose = x3::lit('*') >> '/';
constexpr auto kBlockComment = kCommentOpen >> *(x3::char_ - kCommentClose) >> kCommentClose;
// Editors of the DOS era end a file with Ctrl-Z.
constexpr auto kLayout = *(kLayoutCharacter | kLineComment | kBlockComment | ('\x1A' >> x3::eoi));
constexpr auto kInterpreterLine = x3::lit('#') >> '!' >> kRestOfLine;

constexpr auto kEnd = '.' >> &(kLayoutCharacter | '%' | '\x1A' | x3::eoi);
constexpr auto kArity = '/' >> kDigit;

constexpr auto kDecimal = +kDigit >> *('_' >> +kDigit);
constexpr auto kLooseDigitGroups = *((' ' | ('_' >> *kLayoutCharacter)) >> +kDigit);
constexpr auto kDenominator = 'r' >> kDecimal >> !kAlphanumeric;
constexpr auto kFraction = '.' >> +kDigit;
constexpr auto kExponent = (x3::lit('e') | 'E') >> -(x3::lit('+') | '-') >> +kDigit;

constexpr auto kContinuation = ('\\' >> x3::eol) | (x3::lit('\\') >> 'c' >> +kLayoutCharacter);
constexpr x3::uint_parser<std::uint32_t, 16, 4, 4> kFourHexDigits;
constexpr x3::uint_parser<std::uint32_t, 16, 8, 8> kEightHexDigits;

constexpr std::string_view kEscapeLetters = "abfnrtvs\\'\"`";
constexpr std::string_view kEscapeMeanings = "\a\b\f\n\r\t\v \\'\"`";

std::string_view between(const char* first, const char* last) {
  return {first, static_cast<std::size_t>(last - first)};
}

// The text follows the backslash of an escape that means nothing.
FaultName escapeFault(std::string_view text) {
  const char32_t first = text.empty() ? U' ' : takeCharacter(text);
  if (first == 'u' || first == 'U') return {R"(Illegal \u or \U sequence)"};
  if (digitValue(first) < 8 || (first == 'x' && !text.empty() && digitValue(text.front()) < 16)) {
    return {"Illegal character code"};
  }
  std::string letter;
  appendCharacter(letter, first);
  return {"undefined_char_escape", {letter}};
}

Node integerNode(std::int64_t value) {
  Node node;
  node.kind = NodeKind::Integer;
  node.integer = value;
  return node;
}

// The nearest float, or nothing if it is too large. Zeros and an exponent can cancel each other to
// any extent, so an unusual text is brought to the form .DIGITSeSCALE with no leading zero.
std::optional<double> nearestFloat(std::string_view text) {
  constexpr std::int64_t kBeyondAnyText = std::int64_t{1} << 48;
  constexpr std::int64_t kBeyondAnyFloat = 400;
  constexpr std::size_t kUsualSize = 32;

  double value = 0;
  if (text.size() <= kUsualSize) {
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem == std::errc{} && end == text.data() + text.size()) return value;
  }

  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  std::int64_t scale = 0;
  for (const char digit : text.substr(mark)) {
    if (digit >= '0' && digit <= '9') scale = std::min(10 * scale + (digit - '0'), kBeyondAnyText);
  }
  if (text.find('-', mark) != std::string_view::npos) scale = -scale;

  std::string plain(text.substr(0, mark));
  std::erase_if(plain, isBetweenGroups);
  scale += static_cast<std::int64_t>(std::min(plain.find('.'), plain.size()));
  std::erase(plain, '.');
  const std::size_t zeros = plain.find_first_not_of('0');
  if (zeros == std::string::npos) return 0.0;
  scale = std::clamp(scale - static_cast<std::int64_t>(zeros), -kBeyondAnyFloat, kBeyondAnyFloat);
  plain.replace(0, zeros, ".").append("e").append(std::to_string(scale));

  const auto result = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (result.ec == std::errc{}) return value;
  return scale > 0 ? std::nullopt : std::optional(0.0);
}

}  // namespace

Node negated(Node number, SyntaxTree& tree) {
  if (number.kind == NodeKind::Integer) {
    number.integer = -number.integer;
  } else if (number.kind == NodeKind::Float) {
    number.real = -number.real;
  } else {
    std::string digits(tree.text(number.text));
    digits.insert(digits.begin(), '-');
    std::int64_t least = 0;
    if (number.kind == NodeKind::BigInteger &&
        std::from_chars(digits.data(), digits.data() + digits.size(), least,
                        static_cast<int>(number.count))
                .ec == std::errc{}) {
      return integerNode(least);
    }
    number.text = tree.addText(digits);
  }
  return number;
}

Lexer::Lexer(std::string_view text, std::size_t offset, bool whole, Notation notation,
             const OperatorTable* operators, SyntaxTree& tree)
    : begin_(text.data()),
      next_(begin_ + offset),
      end_(begin_ + text.size()),
      whole_(whole),
      notation_(notation),
      operators_(operators),
      tree_(tree) {}

template <typename Parser, typename... Attribute>
bool Lexer::accept(const Parser& parser, Attribute&... attribute) {
  return x3::parse(next_, end_, parser, attribute...);
}

template <typename Parser>
bool Lexer::sees(const Parser& parser) const {
  const char* ahead = next_;
  return x3::parse(ahead, end_, parser);
}

bool Lexer::layoutFollows() const { return sees(kLayoutCharacter); }
bool Lexer::arityFollows() const { return sees(kArity); }
void Lexer::skipInterpreterLine() { accept(kInterpreterLine); }

std::optional<std::size_t> Lexer::nearLookalike() const {
  for (std::string_view symbols : {earlierSymbols_, lastSymbols_}) {
    if (symbols.empty() || offsetOf(symbols.data()) + symbols.size() < previousEnd_) continue;
    while (!symbols.empty()) {
      const std::size_t place = offsetOf(symbols.data());
      if (!describeLookalike(takeCharacter(symbols)).empty()) return place;
    }
  }
  return std::nullopt;
}

void Lexer::skipToEnd() {
  while (token_.kind != TokenKind::End && token_.kind != TokenKind::EndOfText) advance();
}

const Token& Lexer::advance() {
  previousEnd_ = offset();
  accept(kLayout);
  token_.start = offset();
  token_.kind = next_ == end_ ? TokenKind::EndOfText : scan();
  if (next_ == end_ && !whole_) token_.kind = TokenKind::EndOfText;
  return token_;
}

TokenKind Lexer::scan() {
  const char* start = next_;
  const Character first = firstCharacter(rest());
  switch (first.wellFormed() ? classify(first.code) : CharacterClass::Illegal) {
    case CharacterClass::Small: accept(+kAlphanumeric); return word(TokenKind::Name, start);
    case CharacterClass::Capital: accept(+kAlphanumeric); return word(TokenKind::Variable, start);
    case CharacterClass::Digit: return number();
    case CharacterClass::Symbol: return symbols();
    case CharacterClass::Punctuation: return punctuation();
    default:
      next_ += first.length;
      return error({"illegal_character"}, describeIllegal(first), start);
  }
}

TokenKind Lexer::word(TokenKind kind, const char* start) {
  token_.value.text = tree_.addText(between(start, next_));
  return kind;
}

TokenKind Lexer::symbols() {
  const char* start = next_;
  if (accept(kEnd)) return TokenKind::End;
  if (sees(kCommentOpen)) {
    next_ = end_;
    return error({"end_of_file_in_block_comment"}, "this comment is never closed", start);
  }
  accept(+kSymbol);
  earlierSymbols_ = std::exchange(lastSymbols_, between(start, next_));
  return word(TokenKind::Name, start);
}

TokenKind Lexer::punctuation() {
  const char* start = next_++;
  switch (*start) {
    case '(': return TokenKind::Open;
    case ')': return TokenKind::Close;
    case '[': return TokenKind::OpenList;
    case ']': return TokenKind::CloseList;
    case '{': return TokenKind::OpenCurly;
    case '}': return TokenKind::CloseCurly;
    case ',': return TokenKind::Comma;
    case '|': return TokenKind::Bar;
    case '\'': return quoted('\'', TokenKind::Name);
    case '"': return quoted('"', TokenKind::DoubleQuoted);
    case '`': return quoted('`', TokenKind::BackQuoted);
    default: return word(TokenKind::Name, start);
  }
}

// Where a longer form does not work out, the number is just its leading digits: `0b2` is 0 and b2.
TokenKind Lexer::number() {
  const char* start = next_;
  accept(kDecimal);
  if (notation_.moreNumbers) accept(kLooseDigitGroups);
  const char* afterDigits = next_;
  const std::string_view digits = between(start, next_);

  unsigned radix = 0;
  if (digits == "0") {
    if (accept(x3::lit('\''))) {
      if (const std::optional<char32_t> code = characterLiteral()) {
        token_.value = integerNode(*code);
        return TokenKind::Number;
      }
    } else if (accept(x3::lit('x'))) {
      radix = 16;
    } else if (accept(x3::lit('o'))) {
      radix = 8;
    } else if (accept(x3::lit('b'))) {
      radix = 2;
    }
  } else if (digits.size() <= 2 && accept(x3::lit('\''))) {
    std::from_chars(start, afterDigits, radix);
  }
  // In 36'mod'2 the quotes are those of an atom.
  if (radix >= 2 && radix <= kMaxRadix && acceptDigits(radix) &&
      !(*afterDigits == '\'' && sees(x3::lit('\'')))) {
    return integer(between(afterDigits + 1, next_), radix);
  }

  if (notation_.moreNumbers && radix != 0 && digits == "0") {
    return error({"illegal_number"}, "this number has no digit of its base", start);
  }

  next_ = afterDigits;
  if (notation_.moreNumbers && accept(kDenominator)) return rational(start);
  if (accept(kFraction >> -kExponent) || acceptBareExponent()) return real(start);
  return integer(digits, 10);
}

bool Lexer::acceptDigits(unsigned radix) { return accept(+digitIn(radix)); }

// `1e9` is a float, except where ISO gives it a meaning: 1 and then an operator.
bool Lexer::acceptBareExponent() {
  if (notation_.moreNumbers) return accept(kExponent);
  if (next_ == end_ || *next_ != 'e' || !sees(kExponent >> !kAlphanumeric)) return false;
  const char* nameEnd = next_;
  x3::parse(nameEnd, end_, +kAlphanumeric);
  if (operators_ != nullptr && operators_->find(between(next_, nameEnd)).any()) return false;
  return accept(kExponent);
}

TokenKind Lexer::integer(std::string_view digits, unsigned radix) {
  std::int64_t value = 0;
  bool overflow = false;
  for (const char digit : digits) {
    if (isBetweenGroups(digit)) continue;
    overflow = overflow || __builtin_mul_overflow(value, radix, &value) ||
               __builtin_add_overflow(value, digitValue(static_cast<char32_t>(digit)), &value);
  }
  token_.value = integerNode(value);
  if (overflow) {
    std::string plain(digits);
    std::erase_if(plain, isBetweenGroups);
    token_.value.kind = NodeKind::BigInteger;
    token_.value.count = radix;
    token_.value.text = tree_.addText(plain);
  }
  return TokenKind::Number;
}

TokenKind Lexer::rational(const char* start) {
  std::string plain(between(start, next_));
  std::erase_if(plain, isBetweenGroups);
  if (plain[plain.find_last_not_of('0')] == 'r')
    return error({"illegal_number"}, "this denominator is zero", start);
  token_.value.kind = NodeKind::Rational;
  token_.value.text = tree_.addText(plain);
  return TokenKind::Number;
}

TokenKind Lexer::real(const char* start) {
  const std::optional<double> nearest = nearestFloat(between(start, next_));
  if (!nearest) return error({"float_overflow"}, "this float is too large", start);
  double value = *nearest;
  if (accept(x3::lit("Inf") >> !kAlphanumeric)) value = std::numeric_limits<double>::infinity();
  if (accept(x3::lit("NaN") >> !kAlphanumeric)) value = std::numeric_limits<double>::quiet_NaN();
  token_.value.kind = NodeKind::Float;
  token_.value.real = value;
  return TokenKind::Number;
}

// What follows `0'`.
std::optional<char32_t> Lexer::characterLiteral() {
  const char* start = next_;
  if (accept(plainIn('\''))) return firstCharacter(between(start, next_)).code;
  if (accept(x3::lit('\'') >> '\'')) return '\'';
  if (accept(x3::lit('\\'))) return escape('\'');
  if (notation_.freeQuotes && accept(x3::lit('\'') | kLayoutCharacter)) {
    return firstCharacter(between(start, next_)).code;
  }
  return std::nullopt;
}

// After a fault, reading goes on to the closing quote, so that the rest of the clause is skipped
// in step. If the line has none, it goes on from the opening quote.
TokenKind Lexer::quoted(char quote, TokenKind kind) {
  const char* opening = next_ - 1;
  const std::size_t textStart = tree_.texts.size();
  const auto fault = [&](FaultName name, std::string problem, const char* place) {
    if (kind != TokenKind::Error) kind = error(std::move(name), std::move(problem), place);
  };
  while (true) {
    const char* here = next_;
    if (accept(+plainIn(quote))) {
      tree_.texts.append(between(here, next_));
    } else if (accept(x3::lit(quote))) {
      if (!accept(x3::lit(quote))) break;
      tree_.texts.push_back(quote);
    } else if (accept(kContinuation)) {
      if (notation_.freeQuotes) accept(*(x3::lit(' ') | '\t'));
    } else if (notation_.freeQuotes && accept(x3::lit('\\') >> 'c')) {
      continue;
    } else if (accept(x3::lit('\\'))) {
      const std::optional<char32_t> code = escape(quote);
      if (!code) {
        fault(escapeFault(between(here + 1, end_)),
              R"(malformed escape sequence; a backslash itself is written \\)", here);
      }
      appendCharacter(tree_.texts, code.value_or(0));
    } else if (notation_.freeQuotes && accept(kAsciiCharacter)) {
      tree_.texts.push_back(*here);
    } else if (sees(x3::eol | x3::eoi)) {
      if (whole_ || next_ != end_) next_ = opening + 1;
      return error({"end_of_file_in_quoted", {std::string(1, quote)}},
                   notation_.freeQuotes ? "this quote is never closed"
                                        : "this quote is not closed on its line",
                   opening);
    } else {
      const Character illegal = firstCharacter(between(next_++, end_));
      fault({"illegal_character"},
            illegal.wellFormed() ? R"(a control character in quotes needs an escape, such as \t)"
                                 : describeIllegal(illegal),
            here);
    }
  }
  token_.value.text = tree_.textSince(textStart);
  return kind;
}

// What follows a backslash.
std::optional<char32_t> Lexer::escape(char quote) {
  if (next_ == end_) return std::nullopt;
  if (const std::size_t index = kEscapeLetters.find(*next_); index != std::string_view::npos) {
    ++next_;
    return kEscapeMeanings[index];
  }
  if (notation_.freeQuotes ? accept(x3::lit('e')) : accept('e' >> &x3::lit('['))) return U'\x1B';

  std::uint32_t code = 0;
  if (!accept('u' >> kFourHexDigits, code) && !accept('U' >> kEightHexDigits, code)) {
    if (!accept('x' >> x3::hex, code) && !accept(x3::oct, code)) return std::nullopt;
    // Terminal codes such as '\033[0m' are often written without the closing backslash.
    if (!accept(x3::lit('\\')) && !notation_.freeQuotes && sees(x3::lit(quote) | kAlphanumeric))
      return std::nullopt;
  }
  if (!isCharacterCode(code)) return std::nullopt;
  return code;
}

TokenKind Lexer::error(FaultName fault, std::string problem, const char* place) {
  fault_ = std::move(fault);
  problem_ = std::move(problem);
  token_.start = offsetOf(place);
  return TokenKind::Error;
}

}  // namespace orrery::syntax
