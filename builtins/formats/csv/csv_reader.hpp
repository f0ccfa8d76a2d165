// Makes terms of the rows of a table. csv_layout.pl looks at its start first.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "builtins/formats/csv/csv_cells.hpp"
#include "builtins/formats/csv/csv_format.hpp"
#include "builtins/formats/csv/csv_scanner.hpp"

namespace orrery::csv {

/// What the rows so far have shown.
struct Progress {
  std::size_t rows = 0;  // with those that were skipped, as a spreadsheet counts them
  std::size_t loneReturns = 0;
  std::size_t width = 0;
  char32_t decimalMark = 0;
  /// A cell had quotes that it did not need, so those around a number do not make it text.
  bool quotesByHabit = false;
  bool hasWarnedOfNumber = false;
  bool hasWarnedOfApostrophe = false;
};

/// What a column with no type has held.
struct ColumnContent {
  bool hasNumber = false;
  std::string lookalike;  // a text that resembles a number
  std::size_t row = 0;    // and its place
};

/// The stream keeps this, so that it lasts from row to row, through backtracking.
struct Table {
  std::optional<Cell> start;  // Setting::Start, once the start has been looked at
  char32_t separator = 0;
  bool strip = false;
  std::vector<std::size_t> columns{};   // those that are wanted, if not all are
  std::size_t namedColumns = SIZE_MAX;  // any further ones must be empty
  Progress progress;
  std::vector<ColumnContent> contents{};
  std::vector<Field> fields{};  // only to spare allocation
};

class RowReader {
 public:
  RowReader(Context& context, InputStream& input, const InputStream::Guard& guard, Table& table,
            Format format);

  struct Outcome {
    std::optional<Cell> row;  // or end_of_file
    /// For csv_faults.pl to explain: fault(Cause, Row, Line, Column) in place of a row, or
    /// with one a list of warning(Kind, Text, Row, Cell).
    std::optional<Cell> remark;
  };
  /// A faulty row is consumed too, so that a program can go on after it.
  Outcome read();

 private:
  struct Fault {
    Cell cause;
    std::size_t offset;
  };

  Cell nextRow();
  void consumeRow();
  bool isBlank();
  void checkWidth();
  void noteNeedlessQuotes();
  Cell makeRow();
  Cell valueOf(std::size_t column, std::string_view type);
  std::optional<Cell> guessNumber(std::size_t column, std::string_view text);
  void noteContent(std::size_t column, std::string_view text, bool isNumber);
  NumberStyle styleOf(std::size_t column, std::string_view text, bool lenient);
  Cell requireNumber(std::size_t column, std::string_view text, std::string_view type);
  bool isEscaped(std::size_t column, std::string_view text);
  Cell textValue(std::size_t column, std::string_view text, bool asString);
  Cell excerpt(std::string_view text);
  void warn(std::string_view kind, std::string_view text, std::size_t row, std::size_t column);
  void prefetchAtoms() const;
  [[noreturn]] void refuseCell(std::size_t column, std::string_view text, Cell reason);

  Context& context_;
  InputStream& input_;
  Table& table_;
  std::vector<Field>& fields_;
  Format format_;
  Progress progress_;  // a copy, since a task that runs out of memory reads the row again
  NumberStyle style_;
  Syntax syntax_;
  Scanner scanner_;
  std::optional<Cell> warnings_;
};

}  // namespace orrery::csv
