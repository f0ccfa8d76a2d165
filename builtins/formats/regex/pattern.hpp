// Compiled patterns. Each thread keeps those that it has used lately, so workers share nothing and
// take no lock to match. No term refers to a compiled pattern: what re_compile/3 gives is only the
// text and the options, which find it again.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "builtins/formats/regex/pcre2.hpp"
#include "builtins/formats/regex/regex_options.hpp"

namespace orrery {

template <auto free>
struct FreedBy {
  void operator()(auto* object) const { free(object); }
};

/// An object of PCRE2, with the function that frees it.
template <class Object, auto free>
using Owned = std::unique_ptr<Object, FreedBy<free>>;

struct Pattern {
  struct Group {
    /// Without the suffix that gives its type. Empty if the group has only its number.
    std::string name;
    std::optional<Capture> capture;
  };

  /// Valid until this thread next asks for one. Raises a syntax error that points at the fault.
  static const Pattern& of(Context& context, const RegexRequest& request);
  /// Frees those of this thread.
  static void forgetAll();

  /// The same with a callout before every item, so that it is slower, but can be stopped anywhere.
  /// It is compiled when first needed. A pattern that would grow too large stays as it is.
  const pcre2_code* watchedCode() const;

  /// What PCRE2 compiles.
  std::string source;
  PatternOptions options;
  Owned<pcre2_code, pcre2_code_free> code;
  mutable Owned<pcre2_code, pcre2_code_free> watched;
  /// The first is the whole match.
  std::vector<Group> groups;
  /// Room for a match, and its settings.
  Owned<pcre2_match_data, pcre2_match_data_free> found;
  Owned<pcre2_match_context, pcre2_match_context_free> settings;
};

/// What PCRE2 says of one of its error codes.
std::string describeRegexError(int code);

}  // namespace orrery
