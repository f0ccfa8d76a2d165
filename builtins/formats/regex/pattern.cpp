#include "builtins/formats/regex/pattern.hpp"

#include <map>
#include <new>

#include "builtins/io/term_text.hpp"

namespace orrery {
namespace {

/// A thread forgets all its patterns once they take so much.
constexpr std::size_t kPatternCacheBytes = std::size_t{4} << 20;
constexpr std::size_t kBytesPerPattern = 1024;

/// PCRE2 limits the work at each place where a match may start, but not that of all places
/// together. So every pattern begins with this callout, through which a search can be ended.
constexpr std::string_view kCallout = "(?C)";

struct PatternCache {
  using Variants = std::vector<Pattern>;

  std::map<std::string, Variants, std::less<>> patterns;
  std::size_t bytes = 0;
};

PatternCache& patternCache() {
  thread_local PatternCache cache;
  return cache;
}

template <class Object>
Object* allocated(Object* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

template <class Value>
Value patternInfo(const Pattern& pattern, std::uint32_t what) {
  Value value{};
  pcre2_pattern_info(pattern.code.get(), what, &value);
  return value;
}

/// Settings such as (*UCP) must stay at the start.
std::size_t endOfSettings(std::string_view text) {
  std::size_t start = 0;
  while (text.substr(start).starts_with("(*")) {
    const std::size_t end =
        text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_=0123456789", start + 2);
    if (end == std::string_view::npos || text[end] != ')') break;
    start = end + 1;
  }
  return start;
}

[[noreturn]] void raisePatternError(Store& store, std::string_view text, int code,
                                    std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  syntax::SyntaxError error;
  error.message = describeRegexError(code);
  error.line = 1 + syntax::countNewlines(before);
  error.column = 1 + syntax::countCharacters(before.substr(before.rfind('\n') + 1));
  error.pointAt(text, before.size());
  raiseSyntaxError(store, error, "pattern");
}

/// A pattern that matches just this text.
std::string quotedPattern(std::string_view text) {
  std::string pattern = "\\Q";
  for (const char byte : text) {
    if (byte == 'E' && pattern.back() == '\\') pattern += "\\E\\Q";
    pattern += byte;
  }
  return pattern;
}

struct Compilation {
  pcre2_code* code = nullptr;
  int error = 0;
  std::size_t offset = 0;
};

Compilation compileSource(const Pattern& pattern, std::uint32_t moreFlags) {
  const PatternOptions& options = pattern.options;
  const Owned<pcre2_compile_context, pcre2_compile_context_free> settings(
      allocated(pcre2_compile_context_create(nullptr)));
  if (options.newline != 0) pcre2_set_newline(settings.get(), options.newline);
  if (options.lineBreak != 0) pcre2_set_bsr(settings.get(), options.lineBreak);
  pcre2_set_compile_extra_options(settings.get(), options.extraFlags);

  // \C would match a part of a character.
  const std::uint32_t flags =
      (options.flags & ~PCRE2_LITERAL) | moreFlags | PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C;
  Compilation result;
  result.code =
      pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.source.data()), pattern.source.size(),
                    flags, &result.error, &result.offset, settings.get());
  if (result.error == PCRE2_ERROR_HEAP_FAILED) throw std::bad_alloc();
  // Where that fails, as it does without executable memory, PCRE2 interprets the pattern.
  if (result.code != nullptr) pcre2_jit_compile(result.code, PCRE2_JIT_COMPLETE);
  return result;
}

std::size_t bytesOfCode(const pcre2_code* code) {
  std::size_t interpreted = 0;
  std::size_t native = 0;
  pcre2_pattern_info(code, PCRE2_INFO_SIZE, &interpreted);
  pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &native);
  return interpreted + native;
}

Pattern::Group groupNamed(Store& store, std::string_view name) {
  if (name.size() < 3 || name[name.size() - 2] != '_') return {std::string(name), std::nullopt};
  const std::string stem(name.substr(0, name.size() - 2));
  switch (name.back()) {
    case 'S': return {stem, Capture::String};
    case 'A': return {stem, Capture::Atom};
    case 'R': return {stem, Capture::Range};
    case 'I':
    case 'F':
    case 'N':
    case 'T': return {stem, Capture::Term};
    default: existenceError(store, "re_type_flag", store.atom(name.substr(name.size() - 1)));
  }
}

Pattern compilePattern(Store& store, std::string_view text, const PatternOptions& options) {
  Pattern pattern;
  pattern.options = options;
  pattern.source = (options.flags & PCRE2_LITERAL) != 0 ? quotedPattern(text) : std::string(text);
  const std::size_t place = endOfSettings(pattern.source);
  pattern.source.insert(place, kCallout);
  const auto [code, error, offset] = compileSource(pattern, 0);
  if (code == nullptr) {
    const bool isAfter = offset >= place + kCallout.size();
    raisePatternError(store, text, error, isAfter ? offset - kCallout.size() : offset);
  }
  pattern.code.reset(code);
  pattern.found.reset(allocated(pcre2_match_data_create_from_pattern(pattern.code.get(), nullptr)));
  pattern.settings.reset(allocated(pcre2_match_context_create(nullptr)));
  pattern.groups.resize(1 + patternInfo<std::uint32_t>(pattern, PCRE2_INFO_CAPTURECOUNT));
  // An entry of the table is the group's number in two bytes, and then its name.
  const auto* entry = patternInfo<PCRE2_SPTR>(pattern, PCRE2_INFO_NAMETABLE);
  const auto entrySize = patternInfo<std::uint32_t>(pattern, PCRE2_INFO_NAMEENTRYSIZE);
  for (auto left = patternInfo<std::uint32_t>(pattern, PCRE2_INFO_NAMECOUNT); left != 0; --left) {
    pattern.groups.at(entry[0] << 8 | entry[1]) =
        groupNamed(store, reinterpret_cast<const char*>(entry + 2));
    entry += entrySize;
  }
  return pattern;
}

}  // namespace

const Pattern& Pattern::of(Context& context, const RegexRequest& request) {
  PatternCache& cache = patternCache();
  if (const auto known = cache.patterns.find(request.pattern); known != cache.patterns.end()) {
    for (const Pattern& pattern : known->second) {
      if (pattern.options == request.compiling) return pattern;
    }
  }
  Pattern pattern = compilePattern(context, request.pattern, request.compiling);
  if (cache.bytes > kPatternCacheBytes) forgetAll();
  cache.bytes += kBytesPerPattern + 2 * pattern.source.size() + bytesOfCode(pattern.code.get());
  PatternCache::Variants& variants = cache.patterns[std::string(request.pattern)];
  return variants.emplace_back(std::move(pattern));
}

const pcre2_code* Pattern::watchedCode() const {
  if (!watched) {
    watched.reset(compileSource(*this, PCRE2_AUTO_CALLOUT).code);
    if (watched) patternCache().bytes += bytesOfCode(watched.get());
  }
  return watched ? watched.get() : code.get();
}

void Pattern::forgetAll() { patternCache() = {}; }

std::string describeRegexError(int code) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(code, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

}  // namespace orrery
