// Finds the cells of a CSV row in a stream's own buffer, without consuming or copying them.
//
// libcsv is fast enough (50 MB in 0.19 s), but it has one switch for all misplaced quotes. Strict,
// it refuses `5" disk`, which other readers take. Lax, it lets `"a"b` swallow the rows that follow.
// Nor can it look ahead in a stream, which finding the separator needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "builtins/io/stream.hpp"

namespace orrery::csv {

inline constexpr std::size_t kLongestRow = std::size_t{64} << 20;
inline constexpr std::size_t kMostCells = 1'000'000;

struct Syntax {
  std::string separator;  // one character
  bool quotes = true;
  bool strip = false;
};

/// Offsets count from the first unread byte of the stream.
struct Field {
  std::size_t begin, end;  // inside the quotes, if it has any
  bool quoted = false;
  bool hasDoubledQuotes = false;
};

enum class Scan : std::uint8_t { Row, End, UnclosedQuote, TextAfterQuote, Nul, TooLong };

class Scanner {
 public:
  /// The fields of each row replace those in the vector.
  Scanner(InputStream& input, const Syntax& syntax, const InputStream::Guard& guard,
          std::vector<Field>& fields)
      : input_(input), syntax_(syntax), guard_(guard), fields_(fields), text_(input.unread()) {}

  /// After a fault it goes on with the next line.
  Scan next();
  /// Takes what has been scanned off the stream, and returns how many lines ended in a return
  /// alone. The stream itself counts only newlines.
  std::size_t consume();

  /// Valid until the next call.
  std::string_view textOf(const Field& field);
  [[nodiscard]] std::size_t scanned() const { return at_; }
  [[nodiscard]] std::size_t faultOffset() const { return fault_; }

  struct Place {
    std::size_t linesDown, column;
  };
  [[nodiscard]] Place placeOf(std::size_t offset) const;

 private:
  bool hasMore() { return at_ < text_.size() || refill(); }
  bool refill();
  [[nodiscard]] bool isAtSeparator() const;
  [[nodiscard]] bool isPadding(char byte) const;
  void passPadding();
  void passLine();
  Field bareField();
  bool quotedField(Field& field);
  Scan cells();

  InputStream& input_;
  const Syntax& syntax_;
  const InputStream::Guard& guard_;
  std::vector<Field>& fields_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t fault_ = 0;
  bool tooLong_ = false;
  std::string copy_;
};

}  // namespace orrery::csv
