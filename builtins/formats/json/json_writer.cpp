// Terms to JSON, laid out as SWI-Prolog does it.
//
// An array or an object goes on one line if it fits the width, and otherwise has a line for each
// item. To find out, the writer *tries* one line: it counts the room that the items take, and if
// that runs out, it takes the text back and starts the container again. There is no recursion.
#include "builtins/formats/json/json_writer.hpp"

#include <algorithm>
#include <cmath>

#include "builtins/io/arguments.hpp"
#include "builtins/io/long_work.hpp"
#include "builtins/terms/cycles.hpp"
#include "builtins/terms/dicts.hpp"
#include "engine/terms/big_integer.hpp"
#include "engine/terms/strings.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

constexpr std::size_t kJsonPiece = std::size_t{1} << 20;
/// At this depth the writer looks for a cycle.
constexpr std::size_t kSuspectDepth = 100;

/// The bytes that may need an escape.
constexpr auto kJsonSpecials = [] {
  std::array<bool, 256> special{};
  for (std::size_t byte = 0; byte < special.size(); ++byte) {
    special[byte] = byte < ' ' || byte >= 0x80 || byte == '"' || byte == '\\' || byte == '/';
  }
  return special;
}();

void appendJsonEscape(char32_t code, TextBuffer& text) {
  constexpr std::u32string_view kNamed = U"\"\\/\b\f\n\r\t";
  if (const std::size_t place = kNamed.find(code); place != std::u32string_view::npos) {
    text.append('\\');
    text.append("\"\\/bfnrt"[place]);
  } else if (code > 0xFFFF) {
    text.append(formatted("\\u{:04x}\\u{:04x}", 0xD7C0U + (code >> 10), 0xDC00U + (code & 0x3FF)));
  } else {
    text.append(formatted("\\u{:04x}", std::uint32_t{code}));
  }
}

/// `</` is escaped, so that the text cannot end an HTML script.
void appendJsonString(std::string_view string, bool onlyAscii, TextBuffer& text) {
  text.append('"');
  std::size_t copied = 0;
  for (std::size_t place = 0; place < string.size(); ++place) {
    const auto byte = static_cast<unsigned char>(string[place]);
    if (!kJsonSpecials[byte] || (byte >= 0x80 && !onlyAscii)) continue;
    if (byte == '/' && (place == 0 || string[place - 1] != '<')) continue;
    text.append(string.substr(copied, place - copied));
    const syntax::Character character = syntax::firstCharacter(string.substr(place));
    appendJsonEscape(character.code, text);
    copied = place + character.length;
    place = copied - 1;
  }
  text.append(string.substr(copied));
  text.append('"');
}

class JsonWriter {
 public:
  JsonWriter(Context& context, const JsonOptions& options, TextBuffer& text, OpenStream* stream)
      : context_(context), options_(options), text_(text), stream_(stream), work_(context) {
    if (stream == nullptr) return;
    const StreamOptions& kind = stream->stream().options();
    onlyAscii_ =
        kind.binary || kind.encoding == Encoding::Latin1 || kind.encoding == Encoding::Octet;
  }

  void write(Cell term) {
    whole_ = term;
    value(term);
    while (!open_.empty()) {
      if (!nextItem()) close();
      if (trial_ && trial_->room < 0) retryOnManyLines();
      if (++steps_ == 0) work_.heedLimits();
      if (text_.size() > heededSize_) heedSize();
    }
  }

 private:
  enum class Kind : std::uint8_t { Array, Pairs, Dict };

  struct Container {
    Kind kind;
    bool onOneLine;
    /// The list that is left, or the dict.
    Cell rest;
    std::size_t itemsDone = 0;
  };

  /// Of the outermost container that is being tried on one line.
  struct Trial {
    std::size_t depth;
    Container container;
    std::size_t textSize;
    std::int64_t room;
  };

  void value(Cell term) {
    if (term.isVariable()) instantiationError(context_);
    if (const std::string_view word = constantWord(term); !word.empty()) return verbatim(word);
    if (term.isSmallInteger()) {
      const std::size_t before = text_.size();
      text_.appendInteger(term.asInteger());
      spend(text_.size() - before);
    } else if (term == kNil || (term.isList() && context_.skipList(term).tail == kNil)) {
      open(Kind::Array, term);
    } else if (term.isAtom() || context_.isString(term)) {
      string(textOf(term));
    } else if (isDict(context_, term)) {
      open(Kind::Dict, term);
    } else if (isWrapped(term, "json")) {
      expectListLength(context_, context_.argument(term, 0));
      open(Kind::Pairs, context_.argument(term, 0));
    } else if (context_.isNumber(term)) {
      number(term);
    } else if (isWrapped(term, "$json_text")) {
      verbatim(context_.text(expectAtom(context_, context_.argument(term, 0))));
    } else if (isWrapped(term, "#")) {
      spend(3);
      stringify(context_.argument(term, 0));
    } else {
      unknown(term);
    }
  }

  [[nodiscard]] std::string_view constantWord(Cell term) const {
    const auto is = [&](Cell constant) {
      return term == constant || (term.isPointer() && term.tag() == constant.tag() &&
                                  context_.identical(term, constant));
    };
    if (is(options_.trueTerm)) return "true";
    if (is(options_.falseTerm)) return "false";
    return is(options_.nullTerm) ? "null" : "";
  }
  [[nodiscard]] bool isWrapped(Cell term, std::string_view name) const {
    return term.isStructure() && context_.functorOf(term).arity() == 1 &&
           context_.text(context_.functorOf(term).name()) == name;
  }
  [[nodiscard]] std::string_view textOf(Cell term) const {
    return term.isAtom() ? context_.text(term) : stringText(context_, term);
  }

  void number(Cell term) {
    if (context_.isInteger(term)) return verbatim(numberText(context_, term));
    double value = 0;
    if (context_.isFloat(term)) {
      value = context_.floatOf(term);
    } else {
      const RationalView fraction(context_, term);
      value = nearestQuotient(context_, fraction.numerator(), fraction.denominator());
    }
    if (!std::isfinite(value)) return unknown(term);
    const Cell floating = context_.isFloat(term) ? term : context_.floating(value);
    verbatim(numberText(context_, floating, syntax::kSwiNotation));
  }
  void unknown(Cell term) {
    if (!options_.serializesUnknown) typeError(context_, "json_term", term);
    stringify(term);
  }
  void stringify(Cell term) {
    if (term.isAtom() || context_.isString(term)) return string(textOf(term));
    string(termText(context_, writingSyntax(context_), term));
  }
  void string(std::string_view string) {
    // A character takes four bytes at most, so a long string need not be looked at.
    if (trial_) {
      const bool mayFit = std::cmp_less_equal(string.size() / 4, trial_->room);
      spend(2 + (mayFit ? syntax::countCharacters(string) : string.size()));
      if (trial_->room < 0) return;
    }
    appendJsonString(string, onlyAscii_, text_);
  }
  void verbatim(std::string_view json) {
    spend(json.size());
    text_.append(json);
  }
  void spend(std::size_t columns) {
    if (trial_) trial_->room -= static_cast<std::int64_t>(columns);
  }

  void open(Kind kind, Cell items) {
    if (open_.size() == kSuspectDepth && !std::exchange(isAcyclic_, true) &&
        !findCycleEntries(context_, whole_).empty()) {
      typeError(context_, "acyclic_term", whole_);
    }
    if (open_.size() == kDeepestJson) {
      raiseWithReason(context_,
                      context_.compound("representation_error", {context_.atom("json_depth")}),
                      formatted("the term is nested more than {} deep", kDeepestJson));
    }
    if (needsSpace()) text_.append(' ');
    text_.append(kind == Kind::Array ? '[' : '{');
    const Container container{kind, true, items};
    if (!trial_ && options_.width != 0) {
      const auto room = static_cast<std::int64_t>(options_.width - indent());
      trial_ = {open_.size(), container, text_.size(), room};
    }
    spend(2);
    open_.push_back(container);
  }
  /// A bracket is set off from any text that comes before it on its line.
  bool needsSpace() {
    if (!open_.empty()) return open_.back().kind != Kind::Array || open_.back().onOneLine;
    return stream_ != nullptr && columnOf(context_, *stream_) > options_.indent;
  }
  void retryOnManyLines() {
    open_.resize(trial_->depth);
    open_.push_back(trial_->container);
    open_.back().onOneLine = false;
    text_.truncate(trial_->textSize);
    trial_.reset();
  }
  void close() {
    const Container container = open_.back();
    open_.pop_back();
    if (!container.onOneLine) {
      newLine();
    } else if (container.kind == Kind::Array && container.itemsDone != 0) {
      text_.append(' ');
    }
    text_.append(container.kind == Kind::Array ? ']' : '}');
    if (trial_ && trial_->depth == open_.size()) trial_.reset();
  }

  /// Writes the next item of the innermost container, or opens it. False if none is left.
  bool nextItem() {
    Container& container = open_.back();
    const DictEntry item =
        container.kind == Kind::Dict ? nextEntry(container) : nextElement(container);
    if (!item.value) return false;
    if (container.itemsDone++ != 0) verbatim(container.onOneLine ? ", " : ",");
    if (!container.onOneLine) newLine();
    if (item.key) key(context_.deref(item.key));
    value(context_.deref(item.value));
    return true;
  }
  /// The tag comes first, if it is written.
  [[nodiscard]] DictEntry nextEntry(const Container& dict) const {
    const Cell tag = context_.argument(dict.rest, 0);
    const std::size_t tags = options_.tagKey && tag.isAtom() ? 1 : 0;
    if (dict.itemsDone < tags) return {tag, options_.tagKey};
    const std::span<DictEntry> entries = entriesOf(context_, dict.rest);
    return dict.itemsDone - tags < entries.size() ? entries[dict.itemsDone - tags] : DictEntry{};
  }
  DictEntry nextElement(Container& container) {
    if (container.rest == kNil) return {};
    const Cell item = context_.argument(container.rest, 0);
    container.rest = context_.argument(container.rest, 1);
    if (container.kind == Kind::Array) return {item, {}};
    if (context_.hasFunctor(item, "="_atom, 2) || context_.hasFunctor(item, "-"_atom, 2)) {
      return {context_.argument(item, 1), context_.argument(item, 0)};
    }
    if (!item.isStructure() || context_.functorOf(item).arity() != 1) {
      rejectTerm(context_, "pair", item);
    }
    return {context_.argument(item, 0), Cell::atom(context_.functorOf(item).name())};
  }
  void key(Cell term) {
    if (term.isAtom() || context_.isString(term)) {
      string(textOf(term));
    } else {
      string(requireText(context_, term));
    }
    text_.append(':');
    spend(2);
  }

  [[nodiscard]] std::size_t indent() const {
    return options_.indent + open_.size() * options_.step;
  }
  void newLine() {
    const std::size_t tabs = indent() < options_.tab ? 0 : indent() / options_.tab;
    const std::size_t spaces = indent() - tabs * options_.tab;
    char* const line = text_.extend(1 + tabs + spaces);
    *line = '\n';
    std::fill_n(std::fill_n(line + 1, tabs, '\t'), spaces, ' ');
  }

  void heedSize() {
    work_.heedLimits();
    if (stream_ != nullptr && !trial_) {
      // What has been emitted cannot be taken back, if the call has to be made again.
      context_.requireTurn();
      emitTo(context_, *stream_, text_.view());
      text_.truncate(0);
    }
    requireTextRoom(context_, text_.size());
    heededSize_ = text_.size() + kJsonPiece;
  }

  Context& context_;
  const JsonOptions& options_;
  TextBuffer& text_;
  OpenStream* stream_;
  LongWork work_;
  bool onlyAscii_ = false;
  bool isAcyclic_ = false;
  Cell whole_{};
  std::vector<Container> open_;
  std::optional<Trial> trial_;
  /// The limits are heeded whenever this wraps around.
  std::uint16_t steps_ = 0;
  std::size_t heededSize_ = kJsonPiece;
};

}  // namespace

void writeJson(Context& context, Cell term, const JsonOptions& options, TextBuffer& text) {
  JsonWriter(context, options, text, nullptr).write(term);
}

void writeJson(Context& context, Cell term, const JsonOptions& options, OpenStream& stream) {
  TextBuffer text;
  JsonWriter(context, options, text, &stream).write(term);
  emitTo(context, stream, text.view());
}

}  // namespace orrery
