// Finds the matches of a pattern in a text, from left to right.
#pragma once

#include <exception>

#include "builtins/formats/regex/pattern.hpp"
#include "builtins/io/long_work.hpp"
#include "builtins/text/text_argument.hpp"

namespace orrery {

class Matcher {
 public:
  /// A part of the text, in bytes.
  struct Span {
    std::size_t start, end;
  };

  Matcher(Context& context, const RegexRequest& request, Cell subject);

  /// The search goes on from so many characters into the text. After an empty match it must not
  /// find that again.
  void moveTo(std::size_t characters, bool followsEmptyMatch);
  /// Raises a resource error if the pattern backtracks too much, or too deep.
  bool findNext();

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }
  /// Valid until the heap next grows.
  [[nodiscard]] std::string_view text() const { return subject_.view(); }
  [[nodiscard]] std::string_view text(Span span) const {
    return text().substr(span.start, span.end - span.start);
  }

  // Of the last match.

  /// Up to the last group that took part in it.
  [[nodiscard]] std::size_t groupCount() const { return groupCount_; }
  [[nodiscard]] bool hasMatched(std::size_t group) const {
    return group < groupCount_ && offsets_[2 * group] != PCRE2_UNSET;
  }
  /// Empty, at the end of the match, for a group that took no part.
  [[nodiscard]] Span span(std::size_t group) const {
    if (!hasMatched(group)) return {offsets_[1], offsets_[1]};
    return {std::min(offsets_[2 * group], offsets_[2 * group + 1]), offsets_[2 * group + 1]};
  }
  /// Takes time for the distance from the last `moveTo`.
  [[nodiscard]] std::size_t charactersBefore(std::size_t byte) const;

 private:
  int search();
  /// True if the search ended at a limit that could be made larger.
  bool widenLimit(int result);
  static int onCallout(pcre2_callout_block* block, void* matcher);

  Context& context_;
  TextArgument subject_;
  const Pattern& pattern_;
  const pcre2_code* code_;
  bool isWatched_ = false;
  std::size_t stepBytes_;
  const std::size_t* offsets_;
  std::uint32_t flags_;
  std::size_t groupCount_ = 0;
  std::size_t next_ = 0;
  bool followsEmptyMatch_ = false;
  /// One place, counted in both ways.
  std::size_t knownByte_ = 0;
  std::size_t knownCharacters_ = 0;

  Owned<pcre2_jit_stack, pcre2_jit_stack_free> largeStack_;
  LongWork work_;
  std::size_t bytesUnheeded_ = 0;
  /// What ended the search from within PCRE2, which it cannot be thrown through.
  std::exception_ptr interruption_;
};

}  // namespace orrery
