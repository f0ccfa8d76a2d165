#include "builtins/database/library_text.hpp"

#include <algorithm>
#include <charconv>

namespace orrery {
namespace {

constexpr std::string_view kBlanks = " \n";

/// Takes what comes before the first of these characters, and leaves the text at that character.
std::string_view takeUntil(std::string_view& text, std::string_view stops) {
  const std::string_view taken = {text.begin(), std::ranges::find_first_of(text, stops)};
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(line.size());
  return line;
}

void skipAny(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(characters)));
}

/// Without the quotes or the parentheses that some names need.
std::string_view bareName(std::string_view name) {
  const bool enclosed = name.starts_with('\'') || name.starts_with('(');
  return enclosed ? name.substr(1, name.size() - 2) : name;
}

ExportText splitIndicator(std::string_view indicator) {
  const std::size_t slash = indicator.rfind('/');
  std::uint32_t arity = 0;
  std::from_chars(indicator.data() + slash + 1, indicator.data() + indicator.size(), arity);
  const std::string_view name = indicator.substr(0, slash);
  if (name.ends_with('/')) return {bareName(name.substr(0, slash - 1)), arity + 2};
  return {bareName(name), arity};
}

std::uint32_t countArguments(std::string_view parenthesised) {
  std::uint32_t count = 0;
  int depth = 0;
  for (const char character : parenthesised) {
    if (character == '(' || character == '[' || character == '{') {
      if (depth++ == 0) ++count;
    } else if (character == ')' || character == ']' || character == '}') {
      --depth;
    } else if (character == ',' && depth == 1) {
      ++count;
    }
  }
  return count;
}

/// Leaves the text after the name. Empty if the file is no module.
std::string_view takeModuleName(std::string_view& text) {
  constexpr std::string_view kOpening = ":- module(";
  for (skipAny(text, kBlanks); text.starts_with('%'); skipAny(text, kBlanks)) takeLine(text);
  if (!text.starts_with(kOpening)) return {};
  text.remove_prefix(kOpening.size());
  return bareName(takeUntil(text, ","));
}

}  // namespace

std::string_view scanModuleName(std::string_view text) { return takeModuleName(text); }

ModuleHeader scanModuleHeader(std::string_view text) {
  ModuleHeader header{takeModuleName(text), {}};
  if (header.module.empty()) return header;
  for (skipAny(text, " \n,["); !text.empty() && !text.starts_with(']'); skipAny(text, " \n,")) {
    if (text.starts_with('%')) {
      takeLine(text);
    } else {
      header.exports.push_back(splitIndicator(takeUntil(text, " \n,]")));
    }
  }
  return header;
}

HelpEntry splitHelpLine(std::string_view line, std::string_view section) {
  const std::size_t colon = std::min(line.find(": "), line.size());
  const std::string_view signature = line.substr(0, colon);
  std::string_view sentence = line.substr(colon);
  skipAny(sentence, ": ");

  const bool nonTerminal = signature.ends_with("//");
  const std::string_view head = signature.substr(0, signature.size() - (nonTerminal ? 2 : 0));
  const std::string_view name = head.substr(0, head.find('(', 1));
  const std::uint32_t arity = countArguments(head.substr(name.size())) + (nonTerminal ? 2 : 0);
  return {bareName(name), arity, section, signature, sentence};
}

std::vector<std::string_view> scanHelpLines(std::string_view text) {
  constexpr std::string_view kMark = "%! ";
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    skipAny(text, "\n");
    if (!line.starts_with(kMark)) continue;
    line.remove_prefix(kMark.size());
    skipAny(line, " ");
    lines.push_back(line);
  }
  return lines;
}

}  // namespace orrery
