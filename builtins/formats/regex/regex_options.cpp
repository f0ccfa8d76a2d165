#include "builtins/formats/regex/regex_options.hpp"

#include <algorithm>
#include <utility>

#include "builtins/formats/regex/pcre2.hpp"
#include "builtins/io/term_text.hpp"

namespace orrery {
namespace {

enum class Stage : std::uint8_t { Compile, CompileExtra, Match };

/// An option that is true or false.
struct RegexSwitch {
  std::string_view name;
  std::uint32_t flag;
  Stage stage = Stage::Compile;
  /// The value that sets the flag.
  bool when = true;
};

// Those that are missing are ignored: text is always valid UTF-8, and the JIT is always used.
constexpr RegexSwitch kRegexSwitches[] = {
    {"anchored", PCRE2_ANCHORED},
    {"endanchored", PCRE2_ENDANCHORED},
    {"allow_empty_class", PCRE2_ALLOW_EMPTY_CLASS},
    {"alt_bsux", PCRE2_ALT_BSUX},
    {"alt_circumflex", PCRE2_ALT_CIRCUMFLEX},
    {"alt_verbnames", PCRE2_ALT_VERBNAMES},
    {"auto_capture", PCRE2_NO_AUTO_CAPTURE, Stage::Compile, false},
    {"auto_possess", PCRE2_NO_AUTO_POSSESS, Stage::Compile, false},
    {"caseless", PCRE2_CASELESS},
    {"dollar_endonly", PCRE2_DOLLAR_ENDONLY},
    {"dotall", PCRE2_DOTALL},
    {"dotstar_anchor", PCRE2_NO_DOTSTAR_ANCHOR, Stage::Compile, false},
    {"dupnames", PCRE2_DUPNAMES},
    {"extended", PCRE2_EXTENDED},
    {"extended_more", PCRE2_EXTENDED_MORE},
    {"firstline", PCRE2_FIRSTLINE},
    {"greedy", PCRE2_UNGREEDY, Stage::Compile, false},
    {"literal", PCRE2_LITERAL},
    {"match_unset_backref", PCRE2_MATCH_UNSET_BACKREF},
    {"multiline", PCRE2_MULTILINE},
    {"never_ucp", PCRE2_NEVER_UCP},
    {"never_utf", PCRE2_NEVER_UTF},
    {"start_optimize", PCRE2_NO_START_OPTIMIZE, Stage::Compile, false},
    {"ucp", PCRE2_UCP},
    {"extra_alt_bsux", PCRE2_EXTRA_ALT_BSUX, Stage::CompileExtra},
    {"bol", PCRE2_NOTBOL, Stage::Match, false},
    {"eol", PCRE2_NOTEOL, Stage::Match, false},
    {"empty", PCRE2_NOTEMPTY, Stage::Match, false},
    {"empty_atstart", PCRE2_NOTEMPTY_ATSTART, Stage::Match, false},
    {"partial_soft", PCRE2_PARTIAL_SOFT, Stage::Match},
    {"partial_hard", PCRE2_PARTIAL_HARD, Stage::Match},
};
static_assert(std::size(kRegexSwitches) <= 64);

/// A compiled pattern takes these from a call too.
constexpr std::uint32_t kAnchors = PCRE2_ANCHORED | PCRE2_ENDANCHORED;

/// In the order of Capture.
constexpr std::string_view kCaptureNames[] = {"string", "atom", "range", "term"};

/// The place of the option's value among the names.
std::uint32_t expectChoice(Store& store, Cell option, std::span<const std::string_view> names) {
  const auto found =
      std::ranges::find(names, store.text(expectAtom(store, store.argument(option, 0))));
  if (found == names.end()) typeError(store, "option", option);
  return static_cast<std::uint32_t>(found - names.begin());
}

}  // namespace

std::string_view expectRegexText(Store& store, Cell term, TextBuffer& buffer) {
  if (store.isNumber(term)) typeError(store, "text", term);
  return requireText(store, term, buffer);
}

RegexRequest::RegexRequest(Context& context, RegexUse use, Cell regex, Cell options)
    : context_(context) {
  if (context.hasFunctor(regex, "/"_atom, 2)) {
    applyFlags(use, context.text(expectAtom(context, context.argument(regex, 1))));
    regex = context.argument(regex, 0);
  }
  const bool isCompiled = regex.isStructure() && context.functorOf(regex).arity() == 2 &&
                          context.text(context.functorOf(regex).name()) == "$regex";
  if (isCompiled) {
    applyOptions(context.argument(regex, 1), true);
    regex = context.argument(regex, 0);
  }
  pattern = expectRegexText(context, regex, spelling_);
  applyOptions(options, !isCompiled);
}

void RegexRequest::applyFlags(RegexUse use, std::string_view flags) {
  while (!flags.empty()) {
    const char32_t flag = syntax::takeCharacter(flags);
    if (flag == 'i' || flag == 'm' || flag == 'x') {
      setSwitch(flag == 'i'   ? "caseless"
                : flag == 'm' ? "multiline"
                              : "extended",
                "true"_cell, true);
    } else if (flag == 's' && use == RegexUse::Match) {
      setSwitch("dotall", "true"_cell, true);
    } else if (flag == 's' || flag == 'a') {
      setCapture(flag == 's' ? Capture::String : Capture::Atom);
    } else if (flag == 'r' || flag == 't') {
      setCapture(flag == 'r' ? Capture::Range : Capture::Term);
    } else if (flag == 'n' && use == RegexUse::Split) {
      setCapture(Capture::Number);
    } else if (flag == 'g' && use == RegexUse::Replace) {
      isGlobal = true;
    } else {
      existenceError(context_, "re_flag", characterAtom(context_, flag));
    }
  }
}

void RegexRequest::applyOptions(Cell list, bool mayCompile) {
  if (list == kNil) return;
  for (const Cell option : expectList(context_, list)) applyOption(option, mayCompile);
}

void RegexRequest::applyOption(Cell option, bool mayCompile) {
  if (option.isAtom()) return setSwitch(context_.text(option), "true"_cell, mayCompile);
  if (!option.isStructure() || context_.functorOf(option).arity() != 1) {
    rejectTerm(context_, "option", option);
  }
  const std::string_view name = context_.text(context_.functorOf(option).name());
  const auto choose = [&](std::uint32_t& setting, std::span<const std::string_view> names) {
    const std::uint32_t choice = 1 + expectChoice(context_, option, names);
    if (mayCompile && setting == 0) setting = choice;
  };
  if (name == "start") {
    const std::size_t wanted = expectNatural(context_, context_.argument(option, 0));
    if (!std::exchange(isStartSet_, true)) start = wanted;
  } else if (name == "capture_type") {
    setCapture(static_cast<Capture>(expectChoice(context_, option, kCaptureNames)));
  } else if (name == "newline" || name == "newline2") {
    choose(compiling.newline, kNewlineNames);
  } else if (name == "bsr" || name == "bsr2") {
    choose(compiling.lineBreak, kLineBreakNames);
  } else if (name == "compat") {
    typeError(context_, "option", option);
  } else {
    setSwitch(name, context_.argument(option, 0), mayCompile);
  }
}

void RegexRequest::setSwitch(std::string_view name, Cell value, bool mayCompile) {
  const auto* const row = std::ranges::find(kRegexSwitches, name, &RegexSwitch::name);
  if (row == std::end(kRegexSwitches)) return;
  const bool isOn = value == "true"_cell || value == context_.atom("on");
  if (!isOn && value != "false"_cell && value != context_.atom("off")) {
    rejectTerm(context_, "bool", value);
  }
  const std::uint64_t bit = std::uint64_t{1} << (row - std::begin(kRegexSwitches));
  if ((std::exchange(switchesSet_, switchesSet_ | bit) & bit) != 0 || isOn != row->when) return;
  if (row->stage == Stage::Match) {
    matchFlags |= row->flag;
  } else if (mayCompile || (row->flag & kAnchors) != 0) {
    (row->stage == Stage::Compile ? compiling.flags : compiling.extraFlags) |= row->flag;
  }
}

void RegexRequest::setCapture(Capture wanted) {
  if (!std::exchange(isCaptureSet_, true)) capture = wanted;
}

}  // namespace orrery
