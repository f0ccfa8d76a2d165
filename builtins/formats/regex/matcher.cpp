#include "builtins/formats/regex/matcher.hpp"

#include <algorithm>
#include <utility>

#include "builtins/io/arguments.hpp"

namespace orrery {
namespace {

/// PCRE2 counts steps, but one step may scan the whole text. So the plain code of a pattern gets
/// only so many steps from one start that they could scan so many bytes. A search that needs more
/// is made again with the watched code.
constexpr std::size_t kBytesUnwatched = std::size_t{1} << 28;
/// A step or a callout counts as the length of the text, and so much more.
constexpr std::size_t kBytesPerStep = 256;
constexpr std::size_t kBytesBetweenHeeds = 64 * kBytesPerStep;
/// How often a pattern may backtrack from one start: so often, and more on a long text.
constexpr std::size_t kRegexSteps = 10'000'000;
constexpr std::size_t kRegexStepsPerByte = 8;
constexpr std::size_t kFirstRegexStack = std::size_t{1} << 20;

std::uint32_t cappedLimit(std::size_t limit) { return std::min<std::size_t>(limit, UINT32_MAX); }

Cell expectSubject(Store& store, Cell term) {
  if (store.isNumber(term)) typeError(store, "text", term);
  return term;
}

[[noreturn]] void raiseMatchError(Context& context, int code) {
  if (code == PCRE2_ERROR_NOMEMORY) throw std::bad_alloc();
  const auto raise = [&](std::string_view resource, std::string_view reason) {
    raiseWithReason(context, context.compound("resource_error", {context.atom(resource)}), reason);
  };
  if (code == PCRE2_ERROR_MATCHLIMIT) {
    raise("match_limit", "the pattern backtracks too much; look for a repetition inside another");
  }
  const bool isDeep = code == PCRE2_ERROR_JIT_STACKLIMIT || code == PCRE2_ERROR_HEAPLIMIT ||
                      code == PCRE2_ERROR_DEPTHLIMIT;
  raiseWithReason(
      context, context.compound("resource_error", {context.atom("match_depth")}),
      isDeep ? "the pattern repeats a group, or recurs, too often" : describeRegexError(code));
}

}  // namespace

Matcher::Matcher(Context& context, const RegexRequest& request, Cell subject)
    : context_(context),
      subject_(context, expectSubject(context, subject)),
      pattern_(Pattern::of(context, request)),
      code_(pattern_.code.get()),
      stepBytes_(kBytesPerStep + text().size()),
      offsets_(pcre2_get_ovector_pointer(pattern_.found.get())),
      flags_(request.matchFlags | PCRE2_NO_UTF_CHECK),
      work_(context) {
  if (request.start != 0) moveTo(request.start, false);
  pcre2_match_context* const settings = pattern_.settings.get();
  pcre2_set_match_limit(settings, 1 + kBytesUnwatched / stepBytes_);
  pcre2_set_heap_limit(settings, cappedLimit(textLimit(context) / 1024));
  pcre2_set_callout(settings, onCallout, this);
  pcre2_jit_stack_assign(settings, nullptr, nullptr);
}

void Matcher::moveTo(std::size_t characters, bool followsEmptyMatch) {
  if (characters > subject_.length()) domainError(context_, "offset", Cell::natural(characters));
  next_ = knownByte_ = subject_.slice(0, characters).size();
  knownCharacters_ = characters;
  followsEmptyMatch_ = followsEmptyMatch;
}

int Matcher::onCallout(pcre2_callout_block* /*block*/, void* matcher) {
  Matcher& self = *static_cast<Matcher*>(matcher);
  self.bytesUnheeded_ += self.stepBytes_;
  if (self.bytesUnheeded_ < kBytesBetweenHeeds) return 0;
  self.bytesUnheeded_ = 0;
  try {
    self.work_.heedLimits();
    return 0;
  } catch (...) {
    self.interruption_ = std::current_exception();
    return PCRE2_ERROR_CALLOUT;
  }
}

int Matcher::search() {
  const std::uint32_t flags = flags_ | (followsEmptyMatch_ ? PCRE2_NOTEMPTY_ATSTART : 0);
  return pcre2_match(code_, reinterpret_cast<PCRE2_SPTR>(text().data()), text().size(), next_,
                     flags, pattern_.found.get(), pattern_.settings.get());
}

bool Matcher::widenLimit(int result) {
  if (result == PCRE2_ERROR_MATCHLIMIT && !std::exchange(isWatched_, true)) {
    code_ = pattern_.watchedCode();
    pcre2_set_match_limit(pattern_.settings.get(),
                          cappedLimit(kRegexSteps + kRegexStepsPerByte * text().size()));
    return true;
  }
  if (result != PCRE2_ERROR_JIT_STACKLIMIT || largeStack_) return false;
  const std::size_t bytes = std::max(textLimit(context_), kFirstRegexStack);
  context_.claim(bytes);
  largeStack_.reset(pcre2_jit_stack_create(kFirstRegexStack, bytes, nullptr));
  if (!largeStack_) throw std::bad_alloc();
  pcre2_jit_stack_assign(pattern_.settings.get(), nullptr, largeStack_.get());
  return true;
}

bool Matcher::findNext() {
  int result = search();
  while (widenLimit(result)) result = search();
  if (interruption_) std::rethrow_exception(interruption_);
  if (result == PCRE2_ERROR_NOMATCH) return false;
  if (result < 0 && result != PCRE2_ERROR_PARTIAL) raiseMatchError(context_, result);
  groupCount_ = std::max(result, 1);
  next_ = offsets_[1];
  followsEmptyMatch_ = offsets_[0] >= offsets_[1];
  return true;
}

std::size_t Matcher::charactersBefore(std::size_t byte) const {
  if (text().size() == subject_.length()) return byte;
  return byte < knownByte_ ? knownCharacters_ - syntax::countCharacters(text({byte, knownByte_}))
                           : knownCharacters_ + syntax::countCharacters(text({knownByte_, byte}));
}

}  // namespace orrery
