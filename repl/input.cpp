#include "repl/input.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "api/orrery.hpp"
#include "repl/keyboard.hpp"
#include "repl/signals.hpp"

namespace orrery::repl {
namespace {

constexpr const char* kContinuationPrompt = "|  ";
constexpr const char* kProgramPrompt = "|: ";
constexpr std::size_t kLongLine = std::size_t{64} << 10;
constexpr std::string_view kLayout = " \t\r\n";

std::string_view withoutIndent(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kLayout), text.size()));
}

bool mayHoldFullStop(std::string_view text) {
  const auto endsClause = [](char dot, char next) {
    return dot == '.' && (next <= ' ' || next == '%');
  };
  return std::ranges::adjacent_find(text, endsClause) != text.end();
}

/// A query as one line, which is easier to edit, unless one of its lines ends in a comment or in
/// quotes. That shows as a backslash, or in that a full stop there would not end the query.
std::string historyEntryFor(std::string_view query, Dialect dialect) {
  std::string entry;
  std::string_view rest = query;
  for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
    const std::string line(rest.substr(0, end));
    if (line.ends_with('\\') || !measureClause(line + " . ", dialect).length) {
      return std::string(query);
    }
    entry.append(line).push_back(' ');
    rest = withoutIndent(rest.substr(end));
  }
  return entry.append(rest);
}

}  // namespace

bool Input::fetchPipedLine() {
  std::size_t end = piped_.find('\n', pipedTaken_);
  while (end == std::string::npos) {
    piped_.erase(0, std::exchange(pipedTaken_, 0));
    if (piped_.size() > kLongLine) {
      // The last byte stays, so that the end of the input can finish the line.
      lines_.append(piped_, 0, piped_.size() - 1);
      piped_.erase(0, piped_.size() - 1);
      return true;
    }
    std::array<char, 4096> block{};
    const std::size_t count = readInput(block);
    if (count == 0) {
      // The line may yet be finished.
      if (Signals::queryIsStopping()) return false;
      lines_ += piped_;
      return !std::exchange(piped_, {}).empty();
    }
    piped_.append(block.data(), count);
    end = piped_.find('\n', piped_.size() - count);
  }
  lines_.append(piped_, pipedTaken_, end + 1 - pipedTaken_);
  pipedTaken_ = end + 1;
  return true;
}

bool Input::fetchLine(const std::string& prompt, const NameCompleter* completer) {
  Console::Loan loan(console_);
  if (!console_.isInteractive()) return fetchPipedLine();
  if (!editor_) editor_.emplace();

  // What the program has written on this line is its prompt. Readline must draw it to edit there.
  const std::string written = loan.takeOpenLine();
  if (!written.empty()) {
    console_.write(Channel::Output, "\r");
    loan.takeOpenLine();
  }
  const std::optional<std::string> line =
      editor_->readLine(written.empty() ? prompt : written, completer);
  if (!line || Signals::interrupted()) {
    if (!line) console_.write(Channel::Output, "\n");
    return false;
  }
  lines_.append(*line).push_back('\n');
  return true;
}

std::string Input::takeQuery(std::size_t length, Dialect dialect) {
  std::string query(withoutIndent(std::string_view(lines_).substr(0, length)));
  lines_.erase(0, length);
  // The rest of the line is not input for the program if it holds nothing.
  const std::size_t lineEnd = std::min(lines_.find('\n'), lines_.size());
  if (measureClause(std::string_view(lines_).substr(0, lineEnd), dialect).blank)
    lines_.erase(0, lineEnd + 1);
  if (editor_) editor_->remember(historyEntryFor(query, dialect));
  return query;
}

std::optional<std::string> Input::readQuery(const std::string& prompt,
                                            const NameCompleter& completer, std::size_t mostBytes,
                                            Dialect dialect) {
  for (std::size_t measured = 0;;) {
    if (lines_.size() > mostBytes) {
      throw std::length_error("a query is longer than a quarter of the memory limit");
    }
    // Measuring starts from the beginning, so a long text waits for a line that could end it.
    const std::string_view fresh = std::string_view(lines_).substr(measured);
    const bool waits =
        lines_.size() > kLongLine && (!fresh.ends_with('\n') || !mayHoldFullStop(fresh));
    const ClauseExtent extent = waits ? ClauseExtent{} : measureClause(lines_, dialect);
    if (extent.length) return takeQuery(*extent.length, dialect);
    // A lone semicolon asks for another answer, after there were no more or they all were shown.
    const std::string_view begun = withoutIndent(lines_);
    const bool isStrayKey = begun.starts_with(';') && withoutIndent(begun.substr(1)).empty();
    if (extent.blank || isStrayKey) lines_.clear();
    if (lines_.empty() || lines_.ends_with('\n')) measured = lines_.size();

    if (fetchLine(lines_.empty() ? prompt : kContinuationPrompt, &completer)) continue;
    if (console_.isInteractive() && (Signals::takeInterrupt() || !lines_.empty())) {
      lines_.clear();
      measured = 0;
    } else if (lines_.empty() || Signals::interrupted()) {
      return std::nullopt;
    } else {
      return takeQuery(measureClause(lines_, dialect).length.value_or(lines_.size()), dialect);
    }
  }
}

std::size_t Input::readForProgram(std::span<char> buffer) {
  if (draining_ || (lines_.empty() && !fetchLine(kProgramPrompt, nullptr))) return 0;
  programHasInput_ = true;
  const std::size_t lineLength = std::min(lines_.find('\n'), lines_.size() - 1) + 1;
  const std::size_t count = lines_.copy(buffer.data(), std::min(lineLength, buffer.size()));
  lines_.erase(0, count);
  return count;
}

void Input::takeBackFromProgram(const std::function<void()>& drain) {
  if (!std::exchange(programHasInput_, false)) return;
  draining_ = true;
  drain();
  draining_ = false;
}

char Input::readKey(Channel channel, std::string_view question) {
  const Console::Loan loan(console_);
  const SingleKeys keys;
  console_.write(channel, question);
  return keys.read();
}

}  // namespace orrery::repl
