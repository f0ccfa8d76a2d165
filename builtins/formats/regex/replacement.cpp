#include "builtins/formats/regex/replacement.hpp"

#include <algorithm>

#include "builtins/text/text.hpp"

namespace orrery {
namespace {

bool startsWithDigit(std::string_view text) {
  return syntax::classify(syntax::firstCharacter(text).code) == syntax::CharacterClass::Digit;
}

/// Removes the number or the name, with any braces, that the text starts with. Empty if none.
std::string_view takeGroupName(std::string_view& text) {
  const bool isBraced = text.starts_with('{');
  const std::string_view start = text.substr(isBraced ? 1 : 0);
  std::string_view rest = start;
  while (!rest.empty() && syntax::isAlphanumeric(syntax::firstCharacter(rest).code) &&
         (startsWithDigit(rest) || !startsWithDigit(start))) {
    syntax::takeCharacter(rest);
  }
  if (rest.size() == start.size() || (isBraced && !rest.starts_with('}'))) return {};
  text = rest.substr(isBraced ? 1 : 0);
  return start.substr(0, start.size() - rest.size());
}

std::vector<std::size_t> groupsCalled(Store& store, std::string_view name, const Pattern& pattern) {
  const Cell key =
      startsWithDigit(name) ? parseNumber(store, name).value_or(kNil) : store.atom(name);
  std::vector<std::size_t> groups;
  for (std::size_t group = 0; group < pattern.groups.size(); ++group) {
    if (key == Cell::natural(group) || name == pattern.groups[group].name) groups.push_back(group);
  }
  if (groups.empty()) existenceError(store, "re_group", key);
  return groups;
}

}  // namespace

Replacement::Replacement(Context& context, std::string_view text, const Pattern& pattern)
    : context_(context) {
  while (!text.empty()) {
    const char byte = text.front();
    text.remove_prefix(1);
    if (byte == '$' || byte == '\\') {
      if (const std::string_view name = takeGroupName(text); !name.empty()) {
        pieces_.back().groups = groupsCalled(context, name, pattern);
        pieces_.emplace_back();
        continue;
      }
      if (text.starts_with(byte)) text.remove_prefix(1);
    }
    pieces_.back().text += byte;
  }
}

void Replacement::appendTo(TextBuffer& result, const Matcher& matcher) const {
  for (const Piece& piece : pieces_) {
    appendWithinLimit(context_, result, piece.text);
    const auto group = std::ranges::find_if(
        piece.groups, [&](std::size_t one) { return matcher.hasMatched(one); });
    if (group == piece.groups.end()) continue;
    std::string matched(matcher.text(matcher.span(*group)));
    if (matcher.pattern().groups[*group].capture == Capture::Term) {
      if (const auto number = parseNumber(context_, matched, notationOf(context_))) {
        matched = numberText(context_, *number, notationOf(context_));
      }
    }
    appendWithinLimit(context_, result, matched);
  }
}

}  // namespace orrery
