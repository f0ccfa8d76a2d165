#include "builtins/formats/csv/csv_reader.hpp"

#include <algorithm>
#include <utility>

#include "builtins/io/term_text.hpp"
#include "builtins/text/text.hpp"
#include "engine/terms/strings.hpp"

namespace orrery::csv {
namespace {

constexpr std::size_t kLongestQuotedCell = 60;
constexpr std::size_t kRowsInCache = 20'000;
constexpr std::size_t kBytesPrefetched = 256;

std::string_view nameOfFault(Scan outcome) {
  switch (outcome) {
    case Scan::UnclosedQuote: return "unclosed_quote";
    case Scan::TextAfterQuote: return "text_after_quote";
    case Scan::Nul: return "nul_character";
    default: return "row_too_long";
  }
}

Syntax syntaxOf(const Format& format, const Table& table) {
  const char32_t given = format.code(Setting::Separator);
  return {.separator = spelling(given != 0 ? given : table.separator),
          .quotes = !format.has(Setting::IgnoreQuotes),
          .strip = format.has(Setting::Strip) ||
                   (table.strip && format[Setting::Strip] != "false"_cell)};
}

}  // namespace

RowReader::RowReader(Context& context, InputStream& input, const InputStream::Guard& guard,
                     Table& table, Format format)
    : context_(context),
      input_(input),
      table_(table),
      fields_(table.fields),
      format_(format),
      progress_(table.progress),
      style_{format.code(Setting::Decimal), format.code(Setting::Thousands)},
      syntax_(syntaxOf(format, table)),
      scanner_(input, syntax_, guard, fields_) {}

RowReader::Outcome RowReader::read() {
  Outcome outcome;
  try {
    outcome.row = nextRow();
    outcome.remark = warnings_;
  } catch (const Fault& fault) {
    const auto [linesDown, column] = scanner_.placeOf(fault.offset);
    const std::size_t line = input_.position().line + progress_.loneReturns + linesDown;
    outcome.remark = context_.compound("fault", {fault.cause, Cell::natural(progress_.rows + 1),
                                                 Cell::natural(line), Cell::natural(column)});
  }
  if (scanner_.scanned() != 0) consumeRow();
  table_.progress = progress_;
  prefetchAtoms();
  return outcome;
}

// The atoms of a long table outgrow the processor's caches. So those of the next row are fetched
// while the program uses this one. It does no harm to guess its cells wrongly.
void RowReader::prefetchAtoms() const {
  if (progress_.rows < kRowsInCache) return;
  std::string_view line = input_.unread().substr(0, kBytesPrefetched);
  line = line.substr(0, line.find('\n'));
  if (line.ends_with('\r')) line.remove_suffix(1);
  for (std::size_t begin = 0; begin < line.size();) {
    const bool quoted = line[begin] == '"';
    begin += quoted ? 1 : 0;
    const char closer = quoted ? '"' : syntax_.separator.front();
    const std::size_t end = std::min(line.find(closer, begin), line.size());
    if (end > begin && line[begin] > '9')
      context_.atoms().prefetch(line.substr(begin, end - begin));
    begin = end + syntax_.separator.size() + (quoted ? 1 : 0);
  }
}

void RowReader::consumeRow() {
  ++progress_.rows;
  progress_.loneReturns += scanner_.consume();
}

Cell RowReader::nextRow() {
  while (true) {
    const Scan outcome = scanner_.next();
    if (outcome == Scan::End) return "end_of_file"_cell;
    if (outcome != Scan::Row) {
      throw Fault{context_.atom(nameOfFault(outcome)), scanner_.faultOffset()};
    }
    if (format_.has(Setting::KeepBlankRows) || !isBlank()) break;
    consumeRow();
  }
  checkWidth();
  noteNeedlessQuotes();
  return makeRow();
}

bool RowReader::isBlank() {
  return std::ranges::all_of(fields_, [&](const Field& field) {
    return !field.quoted && withoutBlanks(scanner_.textOf(field)).empty();
  });
}

void RowReader::checkWidth() {
  for (std::size_t column = table_.namedColumns; column < fields_.size(); ++column) {
    const std::string_view text = scanner_.textOf(fields_[column]);
    if (!text.empty()) refuseCell(column, text, context_.atom("unnamed"));
  }
  if (!format_.has(Setting::MatchArity)) return;

  const auto require = [&](std::size_t expected, std::size_t found) {
    if (expected == found) return;
    const Cell separator = context_.atom(syntax_.separator);
    throw Fault{
        context_.compound("row_arity", {Cell::natural(expected), Cell::natural(found), separator}),
        0};
  };
  const Cell arity = format_[Setting::Arity];
  const bool takesAll = table_.columns.empty();
  const std::size_t count = takesAll ? fields_.size() : table_.columns.size();
  if (!arity.isVariable()) require(expectNatural(context_, arity), count);
  if (progress_.width != 0 && !takesAll) require(progress_.width, fields_.size());
  progress_.width = fields_.size();
  context_.unify(arity, Cell::natural(count));
}

void RowReader::noteNeedlessQuotes() {
  if (progress_.quotesByHabit) return;
  progress_.quotesByHabit = std::ranges::any_of(fields_, [&](const Field& field) {
    if (!field.quoted || field.end == field.begin) return false;
    const std::string_view text = scanner_.textOf(field);
    return !needsQuotes(text, syntax_.separator) && !looksEscaped(text);
  });
}

Cell RowReader::makeRow() {
  const std::vector<std::size_t>& wanted = table_.columns;
  const std::size_t count = wanted.empty() ? fields_.size() : wanted.size();
  Cell types = format_[Setting::Types];
  if (const std::size_t given = expectListLength(context_, types);
      given != 0 && given != count && format_.has(Setting::MatchArity)) {
    throw Fault{context_.compound("type_count", {Cell::natural(given), Cell::natural(count)}), 0};
  }
  const std::string_view usualType = format_.has(Setting::Convert) ? "auto" : "atom";
  const Cell row =
      context_.skeleton(Cell::functor(expectAtom(context_, format_[Setting::Functor]), count));
  for (std::size_t index = 0; index < count; ++index) {
    std::string_view type = usualType;
    if (types.isList()) {
      type = context_.text(expectAtom(context_, context_.argument(types, 0)));
      types = context_.argument(types, 1);
    }
    const Cell value = valueOf(wanted.empty() ? index : wanted[index], type);
    context_.at(Store::argumentsOf(row) + index * sizeof(Cell)) = value;
  }
  return row;
}

Cell RowReader::valueOf(std::size_t column, std::string_view type) {
  const std::string_view text = column < fields_.size() ? scanner_.textOf(fields_[column]) : "";
  if (text.empty() && format_[Setting::Empty].isList()) {
    return context_.argument(format_[Setting::Empty], 0);
  }
  if (type == "auto") {
    const std::optional<Cell> number = text.empty() ? std::nullopt : guessNumber(column, text);
    return number ? *number : textValue(column, text, false);
  }
  if (type == "atom" || type == "string") return textValue(column, text, type == "string");
  return requireNumber(column, text, type);
}

std::optional<Cell> RowReader::guessNumber(std::size_t column, std::string_view text) {
  const bool isMarkedAsText = fields_[column].quoted && !progress_.quotesByHabit &&
                              text.find(syntax_.separator) == std::string_view::npos;
  if (isMarkedAsText) return std::nullopt;
  const Numeral numeral(text, styleOf(column, text, false));
  if (!progress_.hasWarnedOfNumber) noteContent(column, text, static_cast<bool>(numeral));
  return numeral ? numeral.asNumber(context_) : std::nullopt;
}

// Such a text may be meant as text, so it is no error. But a program would miss it among numbers.
void RowReader::noteContent(std::size_t column, std::string_view text, bool isNumber) {
  if (!isNumber && (text.size() > kLongestQuotedCell || !resemblesNumber(text))) return;
  if (column >= table_.contents.size()) table_.contents.resize(column + 1);
  ColumnContent& content = table_.contents[column];
  if (!isNumber) {
    content.lookalike = text;
    content.row = progress_.rows + 1;
  }
  content.hasNumber = content.hasNumber || isNumber || Numeral(text, {'.', ','});
  if (!content.hasNumber || content.lookalike.empty()) return;
  progress_.hasWarnedOfNumber = true;
  warn("lookalike", content.lookalike, content.row, column);
}

// Unless an option names the decimal mark, the first number that has one decides for the table.
NumberStyle RowReader::styleOf(std::size_t column, std::string_view text, bool lenient) {
  if (style_.decimal != 0) return {style_.decimal, style_.thousands, lenient};
  const bool hasComma = syntax_.separator != "," && text.find(',') != std::string_view::npos;
  const NumberStyle style{hasComma ? U',' : U'.', style_.thousands, lenient};
  if (!hasComma && (progress_.decimalMark == '.' || text.find('.') == std::string_view::npos)) {
    return style;
  }
  if (!Numeral(text, style)) {
    if (hasComma && hasBothMarks(text)) refuseCell(column, text, context_.atom("grouped"));
  } else if (progress_.decimalMark != style.decimal) {
    if (progress_.decimalMark != 0) refuseCell(column, text, context_.atom("mixed_marks"));
    if (hasComma && (syntax_.separator != ";" || Numeral(text, {'.', ','}))) {
      refuseCell(column, text, context_.atom("unclear_comma"));
    }
    progress_.decimalMark = style.decimal;
  }
  return style;
}

Cell RowReader::requireNumber(std::size_t column, std::string_view text, std::string_view type) {
  const Numeral numeral(text, styleOf(column, text, true));
  std::optional<Cell> number;
  if (numeral) {
    number = type == "integer" ? numeral.asInteger(context_)
             : type == "float" ? numeral.asFloat(context_)
                               : numeral.asNumber(context_);
  }
  if (!number) refuseCell(column, text, context_.compound("expected", {context_.atom(type)}));
  return *number;
}

// Unless an option says so, only quotes that have no other reason show that the writer was ours.
bool RowReader::isEscaped(std::size_t column, std::string_view text) {
  if (!looksEscaped(text) || format_[Setting::EscapeFormulas] == "false"_cell) return false;
  if (format_.has(Setting::EscapeFormulas)) return true;
  if (!fields_[column].quoted || progress_.quotesByHabit) return false;
  if (needsQuotes(text, syntax_.separator) &&
      !std::exchange(progress_.hasWarnedOfApostrophe, true)) {
    warn("apostrophe", text, progress_.rows + 1, column);
  }
  return true;
}

Cell RowReader::textValue(std::size_t column, std::string_view text, bool asString) {
  if (isEscaped(column, text)) text.remove_prefix(1);
  TextBuffer converted;
  if (const std::string_view wanted = context_.text(expectAtom(context_, format_[Setting::Case]));
      wanted != "preserve") {
    wanted == "up" ? appendInUpperCase(text, converted) : appendInLowerCase(text, converted);
    text = converted.view();
  }
  return asString ? makeString(context_, text) : atomSpelled(context_, text);
}

Cell RowReader::excerpt(std::string_view text) {
  std::string_view rest = text;
  for (std::size_t count = 0; count < kLongestQuotedCell && !rest.empty(); ++count) {
    syntax::takeCharacter(rest);
  }
  return context_.atom(text.substr(0, text.size() - rest.size()));
}

void RowReader::warn(std::string_view kind, std::string_view text, std::size_t row,
                     std::size_t column) {
  const Cell warning = context_.compound(
      "warning",
      {context_.atom(kind), excerpt(text), Cell::natural(row), Cell::natural(column + 1)});
  warnings_ = context_.cons(warning, warnings_.value_or(kNil));
}

void RowReader::refuseCell(std::size_t column, std::string_view text, Cell reason) {
  throw Fault{context_.compound("cell", {Cell::natural(column + 1), excerpt(text), reason}),
              column < fields_.size() ? fields_[column].begin : 0};
}

}  // namespace orrery::csv
