#include "builtins/formats/csv/csv_writer.hpp"

#include "builtins/formats/csv/csv_cells.hpp"
#include "builtins/io/term_text.hpp"
#include "engine/terms/strings.hpp"

namespace orrery::csv {
namespace {

std::string_view textOfCell(const Store& store, Cell cell) {
  return cell.isAtom() ? store.text(cell) : stringText(store, cell);
}

void appendCell(std::string_view text, bool quoted, TextBuffer& line) {
  if (!quoted) return line.append(text);
  line.append('"');
  for (const char byte : text) {
    if (byte == '"') line.append(byte);
    line.append(byte);
  }
  line.append('"');
}

std::string numberWithMark(const Store& store, Cell number, char32_t mark) {
  std::string text = numberText(store, number, syntax::kSwiNotation);
  const std::size_t point = text.find('.');
  const bool isFinite = !text.ends_with("Inf") && !text.ends_with("NaN");
  if (mark != 0 && point != std::string::npos && isFinite) text.replace(point, 1, spelling(mark));
  return text;
}

}  // namespace

void checkRow(Store& store, Cell row) {
  if (!row.isStructure()) rejectTerm(store, "compound", row);
  const std::size_t count = store.functorOf(row).arity();
  if (count == 0) domainError(store, "compound_non_zero_arity", row);
  for (std::size_t index = 0; index < count; ++index) {
    const Cell cell = store.argument(row, index);
    if (!cell.isAtom() && !store.isNumber(cell) && !store.isString(cell)) {
      rejectTerm(store, "atomic", cell);
    }
  }
}

void appendRow(Store& store, const Format& format, Cell row, TextBuffer& line) {
  const char32_t given = format.code(Setting::Separator);
  const std::string separator = spelling(given != 0 ? given : ',');
  const std::size_t count = store.functorOf(row).arity();
  std::size_t filled = 0;
  for (std::size_t index = 0; index < count; ++index) {
    if (index > 0) line.append(separator);
    const Cell cell = store.argument(row, index);
    std::string text;
    bool quoted = false;
    if (store.isNumber(cell)) {
      text = numberWithMark(store, cell, format.code(Setting::Decimal));
      quoted = text.find(separator) != std::string::npos;
    } else {
      text = textOfCell(store, cell);
      const bool escaped = format[Setting::EscapeFormulas] != "false"_cell && needsEscape(text);
      if (escaped) text.insert(0, "'");
      // The quotes tell the reader that the apostrophe is ours.
      quoted =
          escaped || (given == '\t' ? needsQuotesAmongTabs(text) : needsQuotes(text, separator));
    }
    if (!text.empty()) ++filled;
    // Quotes at its end keep a row from being taken for a blank one, or for a title.
    const bool isSparse = filled == 0 || (filled == 1 && count > 2);
    appendCell(text, quoted || (text.empty() && index + 1 == count && isSparse), line);
    if (line.size() > store.memoryLimit() / 4) throw std::bad_alloc();
  }
  line.append("\r\n");
}

}  // namespace orrery::csv
