// One term as it was read, stored flat and in post-order: a node follows its arguments, and the
// root is last. One pass with a stack of finished terms builds it, whatever its depth.
//
//     f(X, [1, 2])      Variable 0, Integer 1, Integer 2, Atom [], List 2, Compound f 2
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::syntax {

// A piece of SyntaxTree::texts.
struct TextRange {
  std::uint32_t offset;
  std::uint32_t size;
};

constexpr TextRange rangeBetween(std::size_t start, std::size_t end) {
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
}

enum class NodeKind : std::uint8_t {
  Atom,        // text
  SpelledNil,  // '[]', where that is not the empty list
  Variable,    // count is its index in SyntaxTree::variables
  Integer,     // integer
  BigInteger,  // outside 64 bits: text is an optional '-' and the digits, count is the radix
  Rational,    // text is an optional '-', decimal digits, 'r' and more digits
  Float,       // real
  String,      // text
  Codes,       // text, as a list of character codes
  Chars,       // text, as a list of one-character atoms
  Compound,    // text is the name; follows its count arguments. Never '.'/2.
  List,        // follows its count elements (one or more) and its tail
  Dict,        // follows its tag, and count pairs of a key and a value. No two keys are equal.
};

// The name that the term Dict.Key has, since '.'/2 is the list's.
inline constexpr std::string_view kDotName = "$dot";
// Where the dot is taken, the list has this name.
inline constexpr std::string_view kOtherListName = "[|]";

struct Node {
  NodeKind kind = NodeKind::Atom;
  std::uint32_t count = 0;
  union {
    TextRange text{};
    std::int64_t integer;
    double real;
  };
};

struct Variable {
  TextRange name;  // each "_" is a variable of its own
  std::uint32_t occurrences;
};

// Where a subterm was written. These are in post-order too, but follow the text and not the term.
struct Place {
  enum class Form : std::uint8_t {
    Token,
    Quoted,
    Compound,
    List,
    ListWithTail,
    Braces,
    Parentheses,
    Dict,  // its parts are the tag, and then a key, a colon and a value for each pair
  };

  Form form;
  std::uint32_t parts;
  TextRange token;     // in the text that was read: the whole, the name, or the opening bracket
  std::uint32_t end;   // of a closing bracket, or else of the token
  std::uint32_t node;  // the last one that was emitted by then
};

// The text of a clause, from where reading began.
struct Layout {
  std::string source;
  std::size_t origin = 0;     // the offset of the source, which the places count from
  std::size_t termStart = 0;  // in the source
  std::vector<Place> places;
};

struct SyntaxTree {
  std::vector<Node> nodes;
  std::vector<Variable> variables;  // in order of first occurrence
  std::string texts;
  std::size_t line = 0;          // of the first token
  bool hasDots = false;          // it holds a term Dict.Key
  std::optional<Layout> layout;  // see Reader::keepLayout

  [[nodiscard]] std::string_view text(TextRange range) const {
    return {texts.data() + range.offset, range.size};
  }
  [[nodiscard]] bool isNamed(const Variable& variable) const { return text(variable.name) != "_"; }
  [[nodiscard]] bool isSingleton(const Variable& variable) const {
    return variable.occurrences == 1 && isNamed(variable);
  }

  [[nodiscard]] std::size_t capacityInBytes() const {
    return nodes.capacity() * sizeof(Node) + variables.capacity() * sizeof(Variable) +
           texts.capacity();
  }

  TextRange addText(std::string_view text) {
    const std::size_t start = texts.size();
    texts.append(text);
    return textSince(start);
  }
  [[nodiscard]] TextRange textSince(std::size_t start) const {
    return rangeBetween(start, texts.size());
  }

  void clear() {
    nodes.clear();
    variables.clear();
    texts.clear();
    hasDots = false;
    if (layout) layout.emplace();
  }
};

}  // namespace orrery::syntax
