#include "builtins/formats/csv/csv_scanner.hpp"

#include <utility>

#include "parser/characters.hpp"

namespace orrery::csv {
namespace {

bool endsLine(char byte) { return byte == '\n' || byte == '\r'; }

std::size_t loneReturnsIn(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = text.find('\r'); at < text.size(); at = text.find('\r', at + 1)) {
    if (!text.substr(at).starts_with("\r\n")) ++count;
  }
  return count;
}

}  // namespace

bool Scanner::refill() {
  tooLong_ = at_ > kLongestRow;
  if (tooLong_) return false;
  const bool grew = input_.fill(guard_);
  text_ = input_.unread();
  return grew;
}

// The buffer holds whole characters.
bool Scanner::isAtSeparator() const {
  const std::string& separator = syntax_.separator;
  return text_[at_] == separator.front() &&
         (separator.size() == 1 || text_.substr(at_).starts_with(separator));
}

bool Scanner::isPadding(char byte) const {
  return syntax_.strip && (byte == ' ' || byte == '\t') && byte != syntax_.separator.front();
}

void Scanner::passPadding() {
  while (hasMore() && isPadding(text_[at_])) ++at_;
}

void Scanner::passLine() {
  while (hasMore() && !endsLine(text_[at_])) ++at_;
  if (!hasMore()) return;
  if (text_[at_++] == '\r' && hasMore() && text_[at_] == '\n') ++at_;
}

Field Scanner::bareField() {
  const std::size_t begin = at_;
  while (hasMore() && !endsLine(text_[at_]) && text_[at_] != '\0' && !isAtSeparator()) ++at_;
  std::size_t end = at_;
  while (end > begin && isPadding(text_[end - 1])) --end;
  return {begin, end};
}

// False if the quote is never closed.
bool Scanner::quotedField(Field& field) {
  field = {.begin = ++at_, .end = at_, .quoted = true};
  while (hasMore()) {
    at_ = std::min(text_.find('"', at_), text_.size());
    if (at_ == text_.size()) continue;
    field.end = at_++;
    if (!hasMore() || text_[at_] != '"') return true;
    field.hasDoubledQuotes = true;
    ++at_;
  }
  return false;
}

// Stops before the end of the line, or at a fault.
Scan Scanner::cells() {
  while (fields_.size() < kMostCells) {
    passPadding();
    fault_ = at_;
    Field& field = fields_.emplace_back();
    if (!syntax_.quotes || !hasMore() || text_[at_] != '"') {
      field = bareField();
    } else if (quotedField(field)) {
      passPadding();
    } else {
      at_ = fault_;
      return Scan::UnclosedQuote;
    }
    if (!hasMore() || endsLine(text_[at_])) return Scan::Row;
    fault_ = at_;
    if (!isAtSeparator()) return text_[at_] == '\0' ? Scan::Nul : Scan::TextAfterQuote;
    at_ += syntax_.separator.size();
  }
  return Scan::TooLong;
}

Scan Scanner::next() {
  fields_.clear();
  if (!hasMore()) return Scan::End;
  const Scan outcome = cells();
  const bool wasCut = std::exchange(tooLong_, false);
  passLine();
  return wasCut ? Scan::TooLong : outcome;
}

std::size_t Scanner::consume() {
  const std::size_t loneReturns = loneReturnsIn(text_.substr(0, at_));
  input_.consume(std::exchange(at_, 0));
  text_ = input_.unread();
  return loneReturns;
}

std::string_view Scanner::textOf(const Field& field) {
  std::string_view text = text_.substr(field.begin, field.end - field.begin);
  if (field.hasDoubledQuotes) {
    copy_.clear();
    for (std::size_t at = 0; at < text.size(); at += text[at] == '"' ? 2 : 1) copy_ += text[at];
    text = copy_;
  }
  if (input_.options().binary) text = copy_ = textOfBytes(text);
  return text;
}

Scanner::Place Scanner::placeOf(std::size_t offset) const {
  const std::string_view before = text_.substr(0, offset);
  return {syntax::countNewlines(before) + loneReturnsIn(before),
          syntax::countCharacters(before.substr(before.find_last_of("\r\n") + 1)) + 1};
}

}  // namespace orrery::csv
