// format/2,3. All of the text is built before any is written.
//
// ~p and ~@ run Prolog, which a builtin cannot. A first call only lists what they need run; the
// library runs that, and calls again with the texts.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "builtins/io/arguments.hpp"
#include "builtins/io/format/columns.hpp"
#include "builtins/io/format/format_rules.hpp"
#include "engine/arithmetic/arithmetic.hpp"
#include "engine/arithmetic/integers.hpp"
#include "engine/arithmetic/rationals.hpp"
#include "engine/program/database.hpp"
#include "engine/terms/big_integer.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

constexpr std::size_t kDefaultDecimals = 6;
constexpr std::size_t kDefaultColumnWidth = 8;
constexpr std::size_t kDefaultGroupSize = 3;
// No float has more digits than this before its point, nor more that are not 0 after it.
constexpr std::size_t kLongestFloat = 1100;

struct Grouping {
  char separator = ',';
  /// 0 for no groups.
  std::size_t size = 0;
};

std::string inGroups(std::string_view digits, Grouping grouping) {
  if (grouping.size == 0) return std::string(digits);
  std::string grouped;
  for (std::size_t index = 0; index < digits.size(); ++index) {
    if (index > 0 && (digits.size() - index) % grouping.size == 0) grouped += grouping.separator;
    grouped += digits[index];
  }
  return grouped;
}

// An integer's text, with a point before its last digits.
std::string withDecimalPoint(std::string digits, std::size_t decimals, Grouping grouping = {}) {
  const bool negative = digits.starts_with('-');
  if (negative) digits.erase(0, 1);
  if (digits.size() <= decimals) digits.insert(0, decimals + 1 - digits.size(), '0');
  const std::string_view whole = std::string_view(digits).substr(0, digits.size() - decimals);
  std::string text = negative ? "-" : "";
  text += inGroups(whole, grouping);
  if (decimals > 0) text.append(".").append(digits, whole.size());
  return text;
}

// Exact: the digits are those of the float's own value, rounded once.
std::string floatDigits(double value, std::chars_format style, std::size_t decimals) {
  std::string text(decimals + kLongestFloat, '\0');
  const char* end = std::to_chars(text.data(), text.data() + text.size(), value, style,
                                  static_cast<int>(decimals))
                        .ptr;
  text.resize(static_cast<std::size_t>(end - text.data()));
  return text;
}

template <class Rules>
class Formatter {
 public:
  Formatter(Context& context, ColumnText& output, Qualified arguments, Cell texts)
      : context_(context),
        output_(output),
        module_(arguments.module),
        arguments_(arguments.term),
        texts_(texts) {}

  void run(std::string_view format) {
    rest_ = format;
    while (!rest_.empty()) {
      const std::string_view plain(rest_.begin(), std::ranges::find(rest_, '~'));
      output_.append(plain);
      rest_.remove_prefix(plain.size());
      if (rest_.empty()) break;
      rest_.remove_prefix(1);
      count_ = takeCount();
      // It asks for the locale's way, and the only locale is C.
      if (rest_.starts_with(':')) rest_.remove_prefix(1);
      obey(takeFormatCharacter());
      requireTextRoom(context_, output_.text().size());
    }
    if (arguments_ != kNil) formatError(context_, "too many arguments");
  }

  [[nodiscard]] const std::vector<Cell>& calls() const { return calls_; }

 private:
  char32_t takeFormatCharacter() {
    if (rest_.empty()) Rules::rejectDirective(context_, std::nullopt);
    return syntax::takeCharacter(rest_);
  }

  Cell takeArgument() {
    if (arguments_ == kNil) formatError(context_, Rules::kTooFewArguments);
    return context_.argument(std::exchange(arguments_, context_.argument(arguments_, 1)), 0);
  }

  std::optional<std::size_t> takeCount() {
    std::size_t count = 0;
    if (rest_.starts_with('*')) {
      rest_.remove_prefix(1);
      count = Rules::count(context_, takeArgument());
    } else if (rest_.starts_with('`')) {
      rest_.remove_prefix(1);
      return takeFormatCharacter();
    } else if (rest_.empty() || rest_.front() < '0' || rest_.front() > '9') {
      return std::nullopt;
    } else {
      const auto [end, problem] = std::from_chars(rest_.begin(), rest_.end(), count);
      if (problem != std::errc{}) count = SIZE_MAX;
      rest_ = {end, rest_.end()};
    }
    requireTextRoom(context_, count);
    if (count > INT32_MAX - kLongestFloat) throw std::bad_alloc();
    return count;
  }

  void obey(char32_t directive) {
    switch (directive) {
      case 'w': return write(takeArgument(), kAsWrite);
      case 'q': return write(takeArgument(), kAsWriteq);
      case 'k': return write(takeArgument(), Rules::kCanonical);
      case 'W': return writeWithOptions();
      case 'p': return callBack(context_.compound("print", {takeArgument()}));
      case '@': return callBack(context_.compound(":"_atom, {Cell::atom(module_), takeArgument()}));
      case 'a': return atom(takeArgument());
      case 's': return text(takeArgument(), 's');
      case 'c': return repeat(characterCode(Rules::code(context_, takeArgument())));
      case 'd': return decimal(takeInteger('d'), {});
      case 'D': return decimal(takeInteger('D'), {',', kDefaultGroupSize});
      case 'I': return withUnderscores(takeInteger('I'));
      case 'r': return inRadix('r');
      case 'R': return inRadix('R');
      case 'f': return real(std::chars_format::fixed);
      case 'e': return real(std::chars_format::scientific);
      case 'g': return real(std::chars_format::general);
      case 'i': takeArgument(); return;
      case '~': return output_.append("~");
      case 'n': return repeat('\n');
      case 'N': return output_.append(output_.column() == 0 ? "" : "\n");
      case 't':
        return output_.addFill(characterCode(static_cast<std::int64_t>(count_.value_or(' '))));
      case '|': return output_.stopAt(count_ ? *count_ : output_.column());
      case '+': return output_.stopAt(output_.lastStop() + count_.value_or(kDefaultColumnWidth));
      default: Rules::rejectDirective(context_, directive);
    }
  }

  void write(Cell term, const WriteOptions& options) {
    TextBuffer written;
    appendWritten(context_, ioOf(context_).syntaxes.of(context_.dialect(), options.module), term,
                  options, written);
    output_.append(written.view());
  }

  void writeWithOptions() {
    const Cell term = takeArgument();
    const Cell list = takeArgument();
    bool portray = false;
    const WriteOptions options = Rules::writeOptions(context_, list, portray);
    if (portray) return callBack(context_.compound("write_term", {term, list}));
    write(term, options);
  }

  void callBack(Cell call) {
    if (!texts_.isList()) return calls_.push_back(call);
    output_.append(context_.text(expectAtom(context_, context_.argument(texts_, 0))));
    texts_ = context_.argument(texts_, 1);
  }

  void text(Cell term, char directive) {
    TextBuffer buffer;
    output_.append(Rules::text(context_, directive, term, buffer));
  }

  void atom(Cell term) {
    term == kNil&& context_.traits().isNilAnAtom ? output_.append("[]") : text(term, 'a');
  }

  void decimal(Cell integer, Grouping grouping) {
    if (integer.isSmallInteger() && !count_ && grouping.size == 0)
      return output_.appendInteger(integer.asInteger());
    output_.append(withDecimalPoint(numberText(context_, integer), count_.value_or(0), grouping));
  }

  void withUnderscores(Cell integer) {
    const Grouping grouping{'_', count_.value_or(kDefaultGroupSize)};
    output_.append(withDecimalPoint(numberText(context_, integer), 0, grouping));
  }

  [[nodiscard]] char32_t characterCode(std::int64_t code) const {
    if (!syntax::isCharacterCode(code)) representationError(context_, "character_code");
    return static_cast<char32_t>(code);
  }

  void repeat(char32_t code) {
    TextBuffer repeated;
    for (std::size_t left = count_.value_or(1); left > 0; --left) repeated.appendCharacter(code);
    output_.append(repeated.view());
  }

  Cell takeInteger(char directive) { return Rules::integer(context_, directive, takeArgument()); }

  void inRadix(char directive) {
    const std::size_t radix = count_ ? *count_ : Rules::defaultRadix(context_);
    if (radix < 2 || radix > 36) domainError(context_, "radix", Cell::natural(radix));
    std::string digits = integerText(context_, takeInteger(directive), static_cast<int>(radix));
    if (directive == 'R') {
      for (char& digit : digits) digit = static_cast<char>(std::toupper(digit));
    }
    output_.append(digits);
  }

  void real(std::chars_format style) {
    const Cell number = evaluate(context_, takeArgument(), context_.dialect());
    const std::size_t decimals = count_.value_or(kDefaultDecimals);
    if (context_.isFloat(number)) {
      output_.append(floatDigits(context_.floatOf(number), style, decimals));
    } else if (style == std::chars_format::fixed && context_.isFraction(number)) {
      const Cell scale = integers::power(context_, Cell::integer(10), Cell::natural(decimals));
      const Cell digits =
          rationals::roundHalfAway(context_, rationals::multiply(context_, number, scale));
      output_.append(withDecimalPoint(numberText(context_, digits), decimals));
    } else if (style == std::chars_format::fixed) {
      output_.append(numberText(context_, number));
      if (decimals > 0) output_.append(std::string(decimals, '0').insert(0, 1, '.'));
    } else {
      output_.append(floatDigits(rationals::toFloat(context_, number), style, decimals));
    }
  }

  Context& context_;
  ColumnText& output_;
  Atom module_;     // of the goals among the arguments
  Cell arguments_;  // those not yet used
  Cell texts_;
  std::vector<Cell> calls_;
  std::string_view rest_;
  std::optional<std::size_t> count_;  // the current directive's numeric argument
};

// Anything but a list stands for a list of itself. A program's meta-predicate passes on
// Module:List, but Key:Values is just a term to write.
Qualified argumentList(Context& context, Cell arguments, Atom caller) {
  const Qualified inner = stripModule(context, arguments, caller);
  const bool isModule = inner.module == caller || inner.module == "user"_atom ||
                        context.prolog().database().hasModule(inner.module);
  if (isModule && context.skipList(inner.term).tail == kNil) return inner;
  return {caller, context.cons(arguments, kNil)};
}

// '$format'([+Output,] +Module:Format, +Arguments, +Texts, -Calls): writes only if Calls is [].
template <class Rules>
bool formatText(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "format", context.builtin->arity - 2, [&] {
    const StreamCall call(context, arguments, 4);
    const bool toMemory = call.name && isTextSink(context, call.name);
    OpenStream* stream = toMemory ? nullptr : &Rules::stream(context, call.name);
    ColumnText output(
        [&context, stream] { return stream != nullptr ? columnOf(context, *stream) : 0; },
        Rules::kCounting);

    const Qualified format = stripModule(context, call.rest[0]);
    Formatter<Rules> formatter(context, output, argumentList(context, call.rest[1], format.module),
                               call.rest[2]);
    TextBuffer buffer;
    try {
      formatter.run(Rules::format(context, format.term, buffer));
    } catch (const PrologError&) {
      if (!Rules::kWritesUpToError || stream == nullptr) throw;
      // If there are calls, the error comes again once their texts are known.
      if (formatter.calls().empty()) {
        emitTo(context, *stream, output.settledText());
        throw;
      }
    }
    if (formatter.calls().empty()) {
      if (toMemory ? !unifyTextSink(context, call.name, output.text())
                   : !emitTo(context, *stream, output.text())) {
        return false;
      }
    }
    return formatter.calls().empty() ? unifyConstant(context, context.deref(call.rest[3]), kNil)
                                     : context.unify(call.rest[3], context.list(formatter.calls()));
  });
}

constexpr Builtin kFormatTable[] = {
    {"$format", 4, Effect::Output, formatText<StandardFormatRules>},
    {"$format", 5, Effect::Output, formatText<StandardFormatRules>},
};

constexpr Builtin kSwiFormatTable[] = {
    {"$format", 4, Effect::Output, formatText<SwiFormatRules>},
    {"$format", 5, Effect::Output, formatText<SwiFormatRules>},
};

}  // namespace

BuiltinTable formatBuiltins() { return kFormatTable; }
BuiltinTable swiFormatBuiltins() { return kSwiFormatTable; }

}  // namespace orrery
