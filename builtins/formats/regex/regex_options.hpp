// What a program asks of a regular expression: its text, its flags and its options.
#pragma once

#include <cstdint>
#include <string_view>

#include "builtins/common/builtin.hpp"
#include "builtins/common/text_buffer.hpp"

namespace orrery {

/// What the text that a group has matched becomes.
enum class Capture : std::uint8_t { String, Atom, Range, Term, Number };

/// The options of PCRE2 that a compiled pattern depends on. Zero is its default.
struct PatternOptions {
  std::uint32_t flags = 0;
  std::uint32_t extraFlags = 0;
  std::uint32_t newline = 0;
  std::uint32_t lineBreak = 0;  // what \R matches

  bool operator==(const PatternOptions&) const = default;
};

/// Splitting and replacing give some flags meanings of their own.
enum class RegexUse : std::uint8_t { Match, Split, Replace };

class RegexRequest {
 public:
  /// `regex` is a text or '$regex'(Text, Options), with or without /Flags. The first setting of an
  /// option counts: a flag's, then the compiled pattern's, then the list's.
  RegexRequest(Context& context, RegexUse use, Cell regex, Cell options);

  std::string_view pattern;
  PatternOptions compiling;
  std::uint32_t matchFlags = 0;
  Capture capture = Capture::String;
  /// In characters.
  std::size_t start = 0;
  bool isGlobal = false;

 private:
  void applyFlags(RegexUse use, std::string_view flags);
  void applyOptions(Cell list, bool mayCompile);
  void applyOption(Cell option, bool mayCompile);
  void setSwitch(std::string_view name, Cell value, bool mayCompile);
  void setCapture(Capture wanted);

  Context& context_;
  TextBuffer spelling_;
  /// A bit for each switch that has been set.
  std::uint64_t switchesSet_ = 0;
  bool isCaptureSet_ = false;
  bool isStartSet_ = false;
};

/// As requireText, but a number is no text.
std::string_view expectRegexText(Store& store, Cell term, TextBuffer& buffer);

/// The names of PCRE2's settings for newlines and for \R, from 1.
inline constexpr std::string_view kNewlineNames[] = {"cr", "lf", "crlf", "any", "anycrlf", "nul"};
inline constexpr std::string_view kLineBreakNames[] = {"unicode", "anycrlf"};

}  // namespace orrery
