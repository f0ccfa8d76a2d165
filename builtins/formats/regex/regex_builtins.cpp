// What pcre.pl is written over. All of them are pure.
#include <algorithm>

#include "builtins/common/on_behalf.hpp"
#include "builtins/formats/regex/matcher.hpp"
#include "builtins/formats/regex/replacement.hpp"
#include "builtins/terms/dicts.hpp"
#include "builtins/text/text.hpp"

namespace orrery {
namespace {

/// As an atom if that is asked for, and otherwise as the dialect has strings.
Cell capturedText(Context& context, std::string_view text, Capture capture) {
  return textAs(context, text,
                capture == Capture::Atom ? syntax::QuotedAs::Atom : stringFormOf(context));
}

std::optional<Cell> capturedNumber(Context& context, std::string_view text) {
  if (text.empty() || syntax::isLayout(syntax::firstCharacter(text).code)) return std::nullopt;
  return parseNumber(context, std::string(text), notationOf(context));
}

/// The dict of the groups of one match.
class MatchDict {
 public:
  MatchDict(Context& context, const Matcher& matcher, Capture usual)
      : context_(context), matcher_(matcher) {
    // Of several groups with one name, the first that has matched counts.
    for (const bool matched : {true, false}) {
      for (std::size_t group = 0; group < matcher.groupCount(); ++group) {
        if (matcher.hasMatched(group) == matched) add(group, usual);
      }
    }
    sortByKey(context, entries_);
    const auto haveOneKey = [](DictEntry left, DictEntry right) { return left.key == right.key; };
    entries_.erase(std::unique(entries_.begin(), entries_.end(), haveOneKey), entries_.end());
  }

  bool unify(Cell dict, Cell unparsed) {
    return context_.unify(dict, makeDict(context_, context_.atom("re_match"), entries_)) &&
           context_.unify(unparsed, unparsed_);
  }

 private:
  void add(std::size_t number, Capture usual) {
    const Pattern::Group& group = matcher_.pattern().groups[number];
    const Cell key = group.name.empty() ? Cell::natural(number) : context_.atom(group.name);
    entries_.push_back({valueOf(matcher_.span(number), group.capture.value_or(usual)), key});
  }

  Cell valueOf(Matcher::Span span, Capture capture) {
    if (capture == Capture::Range) {
      const std::size_t length = syntax::countCharacters(matcher_.text(span));
      return context_.compound(
          "-"_atom, {Cell::natural(matcher_.charactersBefore(span.start)), Cell::natural(length)});
    }
    if (capture != Capture::Term) return capturedText(context_, matcher_.text(span), capture);
    if (const auto number = capturedNumber(context_, matcher_.text(span))) return *number;
    const Cell term = context_.variable();
    const Cell text = makeString(context_, matcher_.text(span));
    unparsed_ = context_.cons(context_.compound("-"_atom, {text, term}), unparsed_);
    return term;
  }

  Context& context_;
  const Matcher& matcher_;
  std::vector<DictEntry> entries_;
  /// Text-Term for each term that is no number. Reading one takes the program's operators.
  Cell unparsed_ = kNil;
};

/// '$re_match'(+Regex, +Text, +Options)
bool regexMatch(Context& context, const Cell* arguments) {
  const RegexRequest request(context, RegexUse::Match, arguments[0], arguments[2]);
  return Matcher(context, request, arguments[1]).findNext();
}

/// '$re_matchsub'(+Regex, +Text, +Options, -Dict, -Unparsed)
bool regexMatchSub(Context& context, const Cell* arguments) {
  const RegexRequest request(context, RegexUse::Match, arguments[0], arguments[2]);
  Matcher matcher(context, request, arguments[1]);
  return matcher.findNext() &&
         MatchDict(context, matcher, request.capture).unify(arguments[3], arguments[4]);
}

/// '$re_foldl'(+Regex, +Text, +Options, -Dict, -Unparsed, +Place, -NextPlace): the next match. A
/// place is `start`, or twice the characters before it, plus one just after an empty match.
bool regexNextMatch(Context& context, const Cell* arguments) {
  const RegexRequest request(context, RegexUse::Match, arguments[0], arguments[2]);
  Matcher matcher(context, request, arguments[1]);
  if (!arguments[5].isAtom()) {
    const std::size_t place = expectNatural(context, arguments[5]);
    matcher.moveTo(place / 2, place % 2 == 1);
  }
  if (!matcher.findNext()) return false;
  const auto [start, end] = matcher.span(0);
  const std::size_t next = 2 * matcher.charactersBefore(end) + (start == end ? 1 : 0);
  return context.unify(arguments[6], Cell::natural(next)) &&
         MatchDict(context, matcher, request.capture).unify(arguments[3], arguments[4]);
}

/// '$re_split'(+Regex, +Text, -Parts, +Options)
bool regexSplit(Context& context, const Cell* arguments) {
  const RegexRequest request(context, RegexUse::Split, arguments[0], arguments[3]);
  Matcher matcher(context, request, arguments[1]);
  const Cell head = context.cons(kNil, kNil);
  Cell last = head;
  std::size_t done = 0;
  const auto addUpTo = [&](std::size_t end) {
    const Matcher::Span span{std::exchange(done, end), end};
    const bool wantsNumber = request.capture == Capture::Number;
    std::optional<Cell> part =
        wantsNumber ? capturedNumber(context, matcher.text(span)) : std::nullopt;
    const Capture form = wantsNumber ? Capture::Atom : request.capture;
    if (!part) part = capturedText(context, matcher.text(span), form);
    const Cell cell = context.cons(*part, kNil);
    context.cells(std::exchange(last, cell))[1] = cell;
  };
  while (matcher.findNext()) {
    addUpTo(matcher.span(0).start);
    addUpTo(matcher.span(0).end);
  }
  addUpTo(matcher.text().size());
  return context.unify(arguments[2], context.argument(head, 1));
}

/// '$re_replace'(+Regex, +With, +Text, -Result, +Options)
bool regexReplace(Context& context, const Cell* arguments) {
  const RegexRequest request(context, RegexUse::Replace, arguments[0], arguments[4]);
  Matcher matcher(context, request, arguments[2]);
  const Replacement replacement(context, requireText(context, arguments[1]), matcher.pattern());
  TextBuffer result;
  std::size_t done = 0;
  while (matcher.findNext()) {
    appendWithinLimit(context, result, matcher.text({done, matcher.span(0).start}));
    replacement.appendTo(result, matcher);
    done = matcher.span(0).end;
    if (!request.isGlobal) break;
  }
  appendWithinLimit(context, result, matcher.text().substr(done));
  return context.unify(arguments[3], capturedText(context, result.view(), request.capture));
}

/// '$re_compile'(+Pattern, -Regex, +Options)
bool regexCompile(Context& context, const Cell* arguments) {
  TextBuffer buffer;
  const Cell text = makeString(context, expectRegexText(context, arguments[0], buffer));
  Pattern::of(context, RegexRequest(context, RegexUse::Match, text, arguments[2]));
  return context.unify(arguments[1], context.compound("$regex", {text, arguments[2]}));
}

bool regexFlush(Context& /*context*/, const Cell* /*arguments*/) {
  Pattern::forgetAll();
  return true;
}

/// '$re_config'(-Settings): how PCRE2 was built.
bool regexConfig(Context& context, const Cell* arguments) {
  const auto number = [](std::uint32_t what) {
    std::uint32_t value = 0;
    pcre2_config(what, &value);
    return value;
  };
  const auto count = [&](std::uint32_t what) { return Cell::natural(number(what)); };
  const auto truth = [&](std::uint32_t what) {
    return number(what) != 0 ? "true"_cell : "false"_cell;
  };
  const auto words = [&](std::uint32_t what) {
    std::string text(std::max(pcre2_config(what, nullptr), 1), '\0');
    pcre2_config(what, text.data());
    text.pop_back();
    return context.atom(text);
  };
  const std::pair<std::string_view, Cell> settings[] = {
      {"bsr2", context.atom(kLineBreakNames[number(PCRE2_CONFIG_BSR) - 1])},
      {"compiled_widths", count(PCRE2_CONFIG_COMPILED_WIDTHS)},
      {"depthlimit", count(PCRE2_CONFIG_DEPTHLIMIT)},
      {"heaplimit", count(PCRE2_CONFIG_HEAPLIMIT)},
      {"jit", truth(PCRE2_CONFIG_JIT)},
      {"jittarget", words(PCRE2_CONFIG_JITTARGET)},
      {"linksize", count(PCRE2_CONFIG_LINKSIZE)},
      {"matchlimit", count(PCRE2_CONFIG_MATCHLIMIT)},
      {"never_backslash_c", truth(PCRE2_CONFIG_NEVER_BACKSLASH_C)},
      {"newline2", context.atom(kNewlineNames[number(PCRE2_CONFIG_NEWLINE) - 1])},
      {"parenslimit", count(PCRE2_CONFIG_PARENSLIMIT)},
      {"stackrecurse", truth(PCRE2_CONFIG_STACKRECURSE)},
      {"unicode", truth(PCRE2_CONFIG_UNICODE)},
      {"unicode_version", words(PCRE2_CONFIG_UNICODE_VERSION)},
      {"version", words(PCRE2_CONFIG_VERSION)},
  };
  std::vector<Cell> terms;
  for (const auto& [name, value] : settings) terms.push_back(context.compound(name, {value}));
  return context.unify(arguments[0], context.list(terms));
}

constexpr Builtin kRegexTable[] = {
    {"$re_match", 3, Effect::Pure, onBehalf<regexMatch, 3>},
    {"$re_matchsub", 5, Effect::Pure, onBehalf<regexMatchSub, 4>},
    {"$re_foldl", 7, Effect::Pure, onBehalf<regexNextMatch, 6>},
    {"$re_split", 4, Effect::Pure, onBehalf<regexSplit, 4>},
    {"$re_replace", 5, Effect::Pure, onBehalf<regexReplace, 5>},
    {"$re_compile", 3, Effect::Pure, onBehalf<regexCompile, 3>},
    {"$re_flush", 0, Effect::Pure, regexFlush},
    {"$re_config", 1, Effect::Pure, regexConfig},
};

}  // namespace

BuiltinTable regexBuiltins() { return kRegexTable; }

}  // namespace orrery
