#include "repl/lab/agreement.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "repl/cutting.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::array kTimingWords{"ms",           "sec",        "secs",  "seconds", "msec",
                                  "milliseconds", "cpu",        "wall",  "elapsed", "took",
                                  "lips",         "inferences", "timing"};

bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
bool isLetter(char byte) { return std::isalpha(static_cast<unsigned char>(byte)) != 0; }

/// Compounds such as exectime and runtime count too.
bool speaksOfTime(std::string_view line) {
  std::string word;
  bool followsNumber = false;
  for (std::size_t index = 0; index <= line.size(); ++index) {
    if (index < line.size() && isLetter(line[index])) {
      word += static_cast<char>(std::tolower(line[index]));
      continue;
    }
    if (word.ends_with("time") || (word == "s" && followsNumber) ||
        std::ranges::count(kTimingWords, word) != 0)
      return true;
    if (index < line.size()) {
      followsNumber = isDigit(line[index]) || (followsNumber && word.empty() && line[index] == ' ');
    }
    word.clear();
  }
  return false;
}

bool opensVariable(std::string_view text) {
  if (text.ends_with('G')) text.remove_suffix(1);
  if (!text.ends_with('_')) return false;
  text.remove_suffix(1);
  return text.empty() || !(isLetter(text.back()) || isDigit(text.back()));
}

/// Leaves out the digits of _123 and _G123; or all numbers, with the spaces that align them.
std::string masked(std::string_view line, bool allNumbers) {
  std::string text;
  bool inNumber = false;
  for (const char byte : line) {
    const bool continues =
        inNumber && allNumbers && std::string_view(".,e-").find(byte) != line.npos;
    inNumber = continues || (isDigit(byte) && (allNumbers || opensVariable(text)));
    if (!inNumber && !(allNumbers && byte == ' ')) text += byte;
  }
  return text;
}

/// A long line is shown from just before it departs from the other.
std::string excerpt(std::string_view line, std::string_view other) {
  constexpr std::size_t kWidth = 60;
  const std::size_t common = std::ranges::mismatch(line, other).in1 - line.begin();
  const std::size_t from = common < kWidth ? 0 : startOf(line, common - kWidth / 2).size();
  const std::string_view shown = startOf(line.substr(from), kWidth);
  return (from == 0 ? "\"" : "\"...") + std::string(shown) +
         (line.size() > from + shown.size() ? "...\"" : "\"");
}

}  // namespace

Agreement::Agreement(std::string_view reference, std::span<const std::string> ignored)
    : ignored_(ignored), reference_(linesOf(reference)) {}

std::vector<std::string_view> Agreement::linesOf(std::string_view transcript) const {
  std::vector<std::string_view> lines;
  while (!transcript.empty()) {
    const std::string_view line = transcript.substr(0, transcript.find('\n'));
    transcript.remove_prefix(std::min(line.size() + 1, transcript.size()));
    const auto holds = [line](const std::string& text) { return line.find(text) != line.npos; };
    if (std::ranges::none_of(ignored_, holds)) lines.push_back(line);
  }
  return lines;
}

void Agreement::allowFor(std::string_view transcript) {
  const std::vector<std::string_view> lines = linesOf(transcript);
  for (std::size_t index = 0; index < std::min(lines.size(), reference_.size()); ++index) {
    if (!agrees(index, lines[index])) varying_.insert(index);
  }
}

bool Agreement::agrees(std::size_t index, std::string_view line) const {
  const std::string_view expected = reference_[index];
  if (line == expected) return true;
  const bool allNumbers = varying_.contains(index) || speaksOfTime(expected);
  return masked(line, allNumbers) == masked(expected, allNumbers);
}

std::string Agreement::differenceFrom(std::string_view transcript) const {
  const std::vector<std::string_view> lines = linesOf(transcript);
  for (std::size_t index = 0; index < std::min(lines.size(), reference_.size()); ++index) {
    if (agrees(index, lines[index])) continue;
    return excerpt(lines[index], reference_[index]) + " in place of " +
           excerpt(reference_[index], lines[index]);
  }
  if (lines.size() == reference_.size()) return {};
  return std::to_string(lines.size()) + " lines in place of " + std::to_string(reference_.size());
}

}  // namespace orrery::repl::lab
