// The With of re_replace/4: text in which $1, ${1}, $name and ${name} stand for groups. A backslash
// may take the place of the dollar, and either is itself when doubled.
#pragma once

#include <string>
#include <vector>

#include "builtins/formats/regex/matcher.hpp"

namespace orrery {

class Replacement {
 public:
  /// Raises an existence error if the text names a group that the pattern lacks.
  Replacement(Context& context, std::string_view text, const Pattern& pattern);

  /// For the last match.
  void appendTo(TextBuffer& result, const Matcher& matcher) const;

 private:
  /// Some text, and then the first of the groups that has matched.
  struct Piece {
    std::string text;
    std::vector<std::size_t> groups;
  };

  Context& context_;
  std::vector<Piece> pieces_{1};
};

}  // namespace orrery
