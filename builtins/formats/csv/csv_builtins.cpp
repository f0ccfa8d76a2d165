// What library(csv) is built on.
#include "builtins/formats/csv/csv_reader.hpp"
#include "builtins/formats/csv/csv_writer.hpp"
#include "builtins/io/arguments.hpp"
#include "builtins/io/term_text.hpp"

namespace orrery {
namespace csv {
namespace {

// How much of a table's start is looked at.
constexpr std::size_t kSampleRows = 20;
constexpr std::size_t kSampleBytes = std::size_t{64} << 10;
constexpr std::size_t kSampleCells = 2000;

/// A stream that has gone back to its start has a new table.
Table& tableOf(InputStream& input) {
  auto* table = std::any_cast<Table>(&input.readerState());
  const bool isStale =
      table == nullptr || (input.position().bytes == 0 && table->progress.rows > 0);
  return isStale ? input.readerState().emplace<Table>() : *table;
}

/// Runs body(InputStream&, Table&, const Guard&) on the stream that the term names.
template <class Body>
bool withTable(Context& context, Cell name, Body body) {
  return consuming(context, name, Content::Text, [&](OpenStream& open) {
    return reading(context, open, [&](InputStream& input) {
      return body(input, tableOf(input), readingGuard(context, open));
    });
  });
}

/// '$csv_row'(+Stream, +Format, -Row, -Remark): See RowReader::Outcome. Fails, having read
/// nothing, until '$csv_layout'/5 has been called for a format with the same Start.
bool readRow(Context& context, const Cell* arguments) {
  const Format format(context, arguments[1]);
  return withTable(context, arguments[0], [&](InputStream& input, Table& table, const auto& guard) {
    if (table.start != format[Setting::Start]) return false;
    const auto [row, remark] = RowReader(context, input, guard, table, format).read();
    return (!row || context.unify(arguments[2], *row)) &&
           (!remark || context.unify(arguments[3], *remark));
  });
}

/// '$csv_line'(+Stream, +Consume, -Line): The next line, up to any NUL. Fails at the end.
bool rawLine(Context& context, const Cell* arguments) {
  return withTable(context, arguments[0], [&](InputStream& input, Table& table, const auto& guard) {
    const Syntax wholeLines{.separator = "\n", .quotes = false};
    Scanner scanner(input, wholeLines, guard, table.fields);
    if (scanner.next() == Scan::End) return false;
    const bool unified =
        context.unify(arguments[2], context.atom(scanner.textOf(table.fields.front())));
    if (arguments[1] == "true"_cell) {
      ++table.progress.rows;
      table.progress.loneReturns += scanner.consume();
    }
    return unified;
  });
}

Cell sampledRow(Context& context, Scanner& scanner, std::span<const Field> fields) {
  std::vector<Cell> cells;
  for (const Field& field : fields.first(std::min(fields.size(), kSampleCells))) {
    const Cell text = context.atom(scanner.textOf(field));
    cells.push_back(field.quoted ? context.compound("quoted", {text}) : text);
  }
  return context.list(cells);
}

/// '$csv_sample'(+Stream, +Format, +MayWait, +Separator, -Rows): Looks at the next rows without
/// consuming them. Each is a list of atoms and quoted(Atom), and a faulty row is `fault` and comes
/// last. Of a pipe it takes only one row, unless it may wait for more.
bool sample(Context& context, const Cell* arguments) {
  const Syntax syntax{.separator = spelling(Format::expectCode(context, arguments[3])),
                      .quotes = !Format(context, arguments[1]).has(Setting::IgnoreQuotes)};
  return withTable(context, arguments[0], [&](InputStream& input, Table& table, const auto& guard) {
    std::size_t wanted =
        arguments[2] == "true"_cell || input.device().isSeekable() ? kSampleRows : 1;
    Scanner scanner(input, syntax, guard, table.fields);
    std::vector<Cell> rows;
    while (wanted > 0 && scanner.scanned() < kSampleBytes) {
      const Scan outcome = scanner.next();
      if (outcome != Scan::Row) {
        if (outcome != Scan::End) rows.push_back(context.atom("fault"));
        break;
      }
      rows.push_back(sampledRow(context, scanner, table.fields));
      if (table.fields.size() > 1 || table.fields[0].end > table.fields[0].begin) --wanted;
    }
    return context.unify(arguments[4], context.list(rows));
  });
}

/// '$csv_layout'(+Stream, +Format, +Separator, +Strip, +QuotesByHabit): A table starts here.
bool setLayout(Context& context, const Cell* arguments) {
  return withTable(context, arguments[0], [&](InputStream&, Table& table, const auto&) {
    const Cell start = Format(context, arguments[1])[Setting::Start];
    table = {.start = Cell::natural(expectNatural(context, start)),
             .separator = Format::expectCode(context, arguments[2]),
             .strip = arguments[3] == "true"_cell,
             .progress = {.rows = table.progress.rows,
                          .loneReturns = table.progress.loneReturns,
                          .quotesByHabit = arguments[4] == "true"_cell}};
    return true;
  });
}

/// '$csv_columns'(+Stream, +Wanted, +Named): Columns are counted from 0. Those from Named on must
/// be empty, unless that is `all`.
bool setColumns(Context& context, const Cell* arguments) {
  std::vector<std::size_t> wanted;
  for (const Cell column : expectList(context, arguments[1])) {
    wanted.push_back(expectNatural(context, column));
  }
  return withTable(context, arguments[0], [&](InputStream&, Table& table, const auto&) {
    table.columns = std::move(wanted);
    table.namedColumns = arguments[2].isAtom() ? SIZE_MAX : expectNatural(context, arguments[2]);
    return true;
  });
}

/// '$csv_place'(+Stream, -Row, -NextLine): The row that was read last, and the line after it.
bool place(Context& context, const Cell* arguments) {
  return withTable(context, arguments[0], [&](InputStream& input, Table& table, const auto&) {
    const std::size_t line = input.position().line + table.progress.loneReturns;
    return context.unify(arguments[1], Cell::natural(table.progress.rows)) &&
           context.unify(arguments[2], Cell::natural(line));
  });
}

/// '$csv_check_rows'(+Rows)
bool checkRows(Context& context, const Cell* arguments) {
  for (const Cell row : expectList(context, arguments[0])) checkRow(context, row);
  return true;
}

/// '$csv_write_row'(+Stream, +Format, +Row)
bool writeRow(Context& context, const Cell* arguments) {
  checkRow(context, arguments[2]);
  TextBuffer line;
  appendRow(context, Format(context, arguments[1]), arguments[2], line);
  return emitTo(context, expectOutput(context, arguments[0], Content::Text), line.view());
}

// These three are the first to look at a stream or a format that the program has given.

bool readRowAsCalled(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "csv_read_row", 3, [&] { return readRow(context, arguments); });
}
bool rawLineAsCalled(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "csv_read_stream", 3, [&] { return rawLine(context, arguments); });
}
bool writeRowAsCalled(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "csv_write_stream", 3, [&] { return writeRow(context, arguments); });
}

constexpr Builtin kCsvBuiltins[] = {
    {"$csv_row", 4, Effect::Streams, readRowAsCalled},
    {"$csv_line", 3, Effect::Streams, rawLineAsCalled},
    {"$csv_sample", 5, Effect::Streams, sample},
    {"$csv_layout", 5, Effect::Streams, setLayout},
    {"$csv_columns", 3, Effect::Streams, setColumns},
    {"$csv_place", 3, Effect::Streams, place},
    {"$csv_check_rows", 1, Effect::Pure, checkRows},
    {"$csv_write_row", 3, Effect::Output, writeRowAsCalled},
};

}  // namespace
}  // namespace csv

BuiltinTable csvBuiltins() { return csv::kCsvBuiltins; }

}  // namespace orrery
