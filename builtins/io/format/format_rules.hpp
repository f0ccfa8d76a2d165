// What format/2,3 takes as the argument of each directive, and how it complains, in each dialect.
#pragma once

#include <optional>

#include "builtins/io/arguments.hpp"
#include "builtins/io/format/columns.hpp"
#include "builtins/io/swi_write_options.hpp"
#include "engine/arithmetic/arithmetic.hpp"

namespace orrery {

[[noreturn]] inline void formatError(Store& store, std::string_view message) {
  throwError(store, store.compound("format", {store.atom(message)}));
}

struct StandardFormatRules {
  /// If not, a format with an error writes nothing.
  static constexpr bool kWritesUpToError = false;
  static constexpr auto kCounting = ColumnText::Counting::Exactly;
  static constexpr std::string_view kTooFewArguments = "too few arguments";
  static constexpr const WriteOptions& kCanonical = kAsCanonical;
  static constexpr auto writeOptions = expectWriteOptions;

  static OpenStream& stream(Context& context, Cell name) {
    return expectOutput(context, name, Content::Text);
  }
  static std::string_view format(Store& store, Cell term, TextBuffer& buffer) {
    return requireText(store, term, buffer);
  }
  /// Of ~a and ~s.
  static std::string_view text(Context& context, char /*directive*/, Cell term,
                               TextBuffer& buffer) {
    return requireText(context, term, buffer);
  }
  static Cell integer(Context& context, char /*directive*/, Cell term) {
    expectInteger(context, term);
    return term;
  }
  /// Of ~c.
  static std::int64_t code(Store& store, Cell term) { return expectInteger(store, term); }
  /// Of ~*.
  static std::size_t count(Store& store, Cell term) { return expectNatural(store, term); }
  static std::size_t defaultRadix(Store& store) { formatError(store, "~r needs a radix"); }

  [[noreturn]] static void rejectDirective(Store& store, std::optional<char32_t> directive) {
    if (!directive) formatError(store, "the format ends inside a directive");
    std::string message = "unknown directive ~";
    syntax::appendCharacter(message, *directive);
    formatError(store, message);
  }
};

struct SwiFormatRules {
  static constexpr bool kWritesUpToError = true;
  static constexpr auto kCounting = ColumnText::Counting::Loosely;
  static constexpr std::string_view kTooFewArguments = "not enough arguments";
  static constexpr const WriteOptions& kCanonical = swi::kAsCanonical;
  static constexpr auto writeOptions = swi::expectWriteOptions;

  static OpenStream& stream(Context& context, Cell name) {
    if (name && !name.isAtom() && !isStreamTerm(context, name)) rejectTerm(context, "output", name);
    return expectOutput(context, name, Content::Text);
  }
  static std::string_view format(Store& store, Cell term, TextBuffer& buffer) {
    if (term.isVariable()) instantiationError(store);
    if (const auto text = textOtherThanNumber(store, term, buffer)) return *text;
    typeError(store, "text", term);
  }
  static std::string_view text(Context& context, char directive, Cell term, TextBuffer& buffer) {
    if (directive == 'a' && context.isNumber(term)) {
      appendNumber(context, term, notationOf(context), buffer);
      return buffer.view();
    }
    if (directive == 's' || (!term.isList() && term != kNil)) {
      if (const auto text = textOtherThanNumber(context, term, buffer)) return *text;
    }
    rejectArgument(context, directive, term);
  }
  static Cell integer(Context& context, char directive, Cell term) {
    if (term.isSmallInteger()) return term;
    const Cell value = evaluate(context, term, context.dialect());
    if (!context.isInteger(value)) rejectArgument(context, directive, term);
    return value;
  }
  static std::int64_t code(Store& store, Cell term) {
    if (!isNatural(term)) rejectArgument(store, 'c', term);
    return term.asInteger();
  }
  static std::size_t count(Store& store, Cell term) {
    if (!isNatural(term)) formatError(store, "no or negative integer for `*' argument");
    return static_cast<std::size_t>(term.asInteger());
  }
  static std::size_t defaultRadix(Store& /*store*/) { return 8; }

  [[noreturn]] static void rejectDirective(Store& store, std::optional<char32_t> directive) {
    existenceError(store, "format_character", characterAtom(store, directive.value_or(0)));
  }

 private:
  static bool isNatural(Cell term) { return term.isSmallInteger() && term.asInteger() >= 0; }

  static std::optional<std::string_view> textOtherThanNumber(Store& store, Cell term,
                                                             TextBuffer& buffer) {
    if (term.isAtom() || store.isString(term)) return requireText(store, term, buffer);
    if (appendShortSpelling(store, term, Tag::Integer, buffer)) return buffer.view();
    const std::optional<std::string> text = term.isList() ? textIn(store, term) : std::nullopt;
    if (!text) return std::nullopt;
    buffer.append(*text);
    return buffer.view();
  }

  [[noreturn]] static void rejectArgument(Store& store, char directive, Cell term) {
    throwError(store,
               store.compound("format_argument_type", {characterAtom(store, directive), term}));
  }
};

}  // namespace orrery
