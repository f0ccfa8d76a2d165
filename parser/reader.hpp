// Text to syntax trees, a clause at a time. This is the parser's front door.
//
// The reader holds no input. It is shown the text that has arrived so far, and either takes one
// clause from it or asks for more, so the same code serves files, pipes and the terminal. It looks
// no further than the character after a clause's full stop, and does not consume that one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "parser/dialect.hpp"
#include "parser/syntax_error.hpp"
#include "parser/syntax_tree.hpp"

namespace orrery::syntax {

class TermParser;

struct Cursor {
  std::size_t offset = 0;  // in bytes
  std::size_t line = 1;
  // The characters before it on its line, if the caller counts them. A fault then costs no walk
  // back to the line's start, which the text need not have.
  std::optional<std::size_t> column{};
};

// What comes after the text.
enum class Ending : std::uint8_t {
  EndOfFile,
  MoreMayFollow,
  FullStop,  // as EndOfFile, but the last clause needs no full stop of its own
};

enum class Outcome : std::uint8_t {
  Term,        // see tree()
  Error,       // see error(); the cursor is past the faulty clause
  EndOfFile,   // only layout and comments were left; tree() is the atom end_of_file
  Incomplete,  // only with MoreMayFollow: the cursor stays; call again with a longer text
};

class Reader {
 public:
  Reader();
  ~Reader();
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  // Reads the clause at the cursor, and moves the cursor past it. Keeping one reader for many
  // clauses spares all allocation.
  Outcome read(const Dialect& dialect, std::string_view text, Cursor& cursor,
               Ending ending = Ending::EndOfFile);

  // Reads a text that holds exactly one term, with or without a full stop. True on success.
  bool readWhole(const Dialect& dialect, std::string_view text);

  // Reads a number as number_codes/2 does: layout and a sign may precede it, nothing may follow.
  bool readNumber(std::string_view text, Notation notation = {});

  // Whether the trees from now on have a layout.
  void keepLayout(bool wanted) { tree_.layout = wanted ? std::optional(Layout{}) : std::nullopt; }

  [[nodiscard]] const SyntaxTree& tree() const { return tree_; }
  [[nodiscard]] const SyntaxError& error() const { return error_; }

 private:
  Outcome readVerbatim(const Dialect& dialect, std::string_view text, Cursor& cursor,
                       Ending ending);
  Outcome readConverted(const Dialect& dialect, std::string_view text, Cursor& cursor,
                        Ending ending);
  bool suits(const Dialect& dialect, std::string_view text, Ending ending);
  void report(std::string message, std::string_view text, Cursor start, std::size_t offset);

  SyntaxTree tree_;
  SyntaxError error_;
  std::unique_ptr<TermParser> parser_;
};

// The comments of a text. Those that start with % on successive lines count as one.
std::vector<TextRange> commentsIn(std::string_view text, Notation notation);

enum class Completeness : std::uint8_t { Blank, Partial, Complete };

// For a prompt: does the text typed so far reach a full stop? The clause need not be correct.
Completeness completenessOf(std::string_view text, Notation notation = {});

}  // namespace orrery::syntax
