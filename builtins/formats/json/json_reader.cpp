// JSON to terms. nlohmann-json parses, with no recursion, and reports each token to a JsonBuilder,
// which builds the term on the heap as it goes.
//
// People leave a comma after the last item, and SWI-Prolog takes it, but the parser stops there.
// So the builder closes that container itself, and *resumes*: a new parser is led into the
// enclosing container by a few bytes that the builder ignores.
#include "builtins/formats/json/json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "builtins/formats/json/json_faults.hpp"
#include "builtins/terms/dicts.hpp"
#include "engine/terms/big_integer.hpp"
#include "engine/terms/strings.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

// NOLINTBEGIN(google-explicit-constructor, readability-identifier-naming): the parser's interface.

/// The parser makes a float of an integer past 64 bits, and gives up if that is infinite. This one
/// always seems finite, so the digits of an integer of any size reach the builder.
struct JsonFloat {
  JsonFloat() = default;
  JsonFloat(double given) : value(given) {}
  operator double&() { return value; }
  operator double() const { return 0; }

  double value;
};

using JsonParser = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                        std::uint64_t, JsonFloat>;

class JsonBuilder {
 public:
  JsonBuilder(Context& context, JsonInput& input, const JsonOptions& options)
      : context_(context), input_(input), options_(options), json_(context.atom("json").asAtom()) {}

  [[nodiscard]] Cell result() const { return result_; }
  /// Whether there was no value, and the result is the one for that.
  [[nodiscard]] bool isBlank() const { return isBlank_; }

  /// Whether a parser has stopped at a comma, and another must read the rest.
  [[nodiscard]] bool mustResume() const { return !open_.empty() || mustCheckEnd_; }
  /// Whether nothing may follow what the next parser reads.
  [[nodiscard]] bool isAtLastPart() const { return input_.isText() && open_.size() <= 1; }
  void resume() {
    isResuming_ = true;
    mustCheckEnd_ = false;
    input_.insert(open_.empty() ? "null" : open_.back().key ? R"({"":null)" : "[null");
  }

  bool null() { return std::exchange(isResuming_, false) || add(options_.nullTerm); }
  bool boolean(bool truth) { return add(truth ? options_.trueTerm : options_.falseTerm); }
  bool number_integer(std::int64_t value) { return addNumber(context_.integer(value)); }
  bool number_unsigned(std::uint64_t value) {
    if (value <= INT64_MAX) return number_integer(static_cast<std::int64_t>(value));
    return addNumber(integerFromDigits(context_, std::to_string(value), 10));
  }
  bool number_float(JsonFloat number, const std::string& text) {
    const bool negative = text.front() == '-';
    const std::string_view digits = std::string_view(text).substr(negative ? 1 : 0);
    if (std::ranges::all_of(digits, [](char byte) { return byte >= '0' && byte <= '9'; })) {
      return addNumber(integerFromDigits(context_, digits, 10, negative));
    }
    // The parser takes its decimal point from localeconv(), whose result all threads share.
    if (const std::size_t comma = text.find(','); comma != std::string::npos) {
      number.value = std::strtod(std::string(text).replace(comma, 1, ".").c_str(), nullptr);
    }
    if (std::isfinite(number.value)) return addNumber(context_.floating(number.value));
    input_.unreadLookAhead();
    input_.raiseSyntaxError("illegal_number", "the number is too large for a float", text.size());
  }
  bool string(std::string_view text) {
    const bool isAtom = options_.strings == syntax::QuotedAs::Atom;
    return add(isAtom ? atomOf(text) : makeString(context_, text));
  }
  static bool binary(JsonParser::binary_t& /*bytes*/) { return false; }

  bool start_array(std::size_t /*size*/) { return open(); }
  bool end_array() { return add(close().list); }

  bool start_object(std::size_t /*size*/) { return open(); }
  bool key(std::string_view text) {
    if (!isResuming_) open_.back().key = nameOf(text);
    return true;
  }
  bool end_object() {
    const Container object = close();
    return add(options_.makesDicts ? dictFrom(object.firstEntry)
                                   : context_.compound(json_, {object.list}));
  }

  bool parse_error(std::size_t /*place*/, std::string_view token, const std::exception& fault) {
    const std::string_view description = fault.what();
    const std::string_view cause = description.substr(0, description.find(';'));
    if (!open_.empty() && cause.ends_with(open_.back().key ? "object key - unexpected '}'"
                                                           : "value - unexpected ']'")) {
      open_.back().key ? end_object() : end_array();
      mustCheckEnd_ = open_.empty() && input_.isText();
    } else if (open_.empty() && !result_ && input_.hasEnded() && options_.endOfFile &&
               cause.ends_with("unexpected end of input")) {
      isBlank_ = true;
      result_ = options_.endOfFile;
    } else {
      raiseJsonFault(input_, description, token);
    }
    return false;
  }
  // NOLINTEND(google-explicit-constructor, readability-identifier-naming)

 private:
  /// An array or an object that is not closed yet.
  struct Container {
    Cell list = kNil;
    Offset lastTail = 0;
    /// That of the value to come; none in an array.
    Cell key{};
    std::size_t firstEntry = 0;
  };

  bool open() {
    if (isResuming_) return true;
    if (open_.size() == kDeepestJson) {
      input_.raiseSyntaxError("too_deep",
                              formatted("the JSON is nested more than {} deep", kDeepestJson), 1);
    }
    open_.push_back({.firstEntry = entries_.size()});
    return true;
  }
  Container close() {
    const Container container = open_.back();
    open_.pop_back();
    return container;
  }

  bool addNumber(Cell number) {
    if (open_.empty() && !input_.isText()) {
      input_.unreadLookAhead();
      // The parser would take 007 for three values.
      if (input_.ahead(0).find_first_of("0123456789") == 0) raiseLeadingZero(input_, 1);
    }
    return add(number);
  }
  bool add(Cell value) {
    input_.noteToken();
    if (open_.empty()) {
      result_ = value;
    } else if (Container& container = open_.back(); !container.key) {
      append(container, value);
    } else if (options_.makesDicts) {
      if (entries_.size() == entries_.capacity()) keep(entries_.size() * sizeof(DictEntry));
      entries_.push_back({value, container.key});
    } else {
      append(container, context_.compound("="_atom, {container.key, value}));
    }
    return true;
  }
  void append(Container& container, Cell element) {
    const Cell cell = context_.cons(element, kNil);
    (container.lastTail == 0 ? container.list : context_.at(container.lastTail)) = cell;
    container.lastTail = cell.offset() + sizeof(Cell);
  }

  /// A key or a tag, which is the atom that the program would write.
  Cell nameOf(std::string_view text) {
    constexpr std::size_t kShortAtom = 64;
    if (text.size() > kShortAtom) keep(text.size());
    return atomSpelled(context_, text);
  }
  /// The string "[]" is not the empty array, in any dialect.
  Cell atomOf(std::string_view text) {
    const Cell atom = nameOf(text);
    return atom == kNil ? kSpelledNil : atom;
  }
  /// Holds what lies off the heap to the memory limit too.
  void keep(std::size_t bytes) {
    bytesKept_ += bytes;
    if (bytesKept_ > context_.memoryLimit()) throw std::bad_alloc();
    context_.claim(bytesKept_);
  }

  Cell dictFrom(std::size_t firstEntry) {
    std::span<DictEntry> entries = std::span(entries_).subspan(firstEntry);
    const AtomTable& atoms = context_.atoms();
    const auto isBefore = [&](Cell left, Cell right) {
      const std::uint64_t first = atoms.initials(left.asAtom());
      const std::uint64_t second = atoms.initials(right.asAtom());
      return first != second ? first < second : context_.compare(left, right) < 0;
    };
    std::ranges::sort(entries, isBefore, &DictEntry::key);
    const auto repeated = std::ranges::adjacent_find(entries, {}, &DictEntry::key);
    if (repeated != entries.end()) {
      input_.raise(context_.compound("duplicate_key", {repeated->key}),
                   "in the object that ends at", 1);
    }
    const Cell tag = takeTag(entries);
    const Cell dict = makeDict(context_, tag, entries);
    entries_.resize(firstEntry);
    return dict;
  }
  Cell takeTag(std::span<DictEntry>& entries) {
    const auto entry = options_.tagKey
                           ? std::ranges::find(entries, options_.tagKey, &DictEntry::key)
                           : entries.end();
    if (entry == entries.end() || !isJsonString(entry->value)) {
      return options_.defaultTag ? options_.defaultTag : context_.variable();
    }
    const Cell tag =
        entry->value.isAtom() ? entry->value : nameOf(stringText(context_, entry->value));
    std::shift_left(entry, entries.end(), 1);
    entries = entries.first(entries.size() - 1);
    return tag;
  }
  [[nodiscard]] bool isJsonString(Cell value) const {
    const std::array others{kNil, options_.nullTerm, options_.trueTerm, options_.falseTerm};
    return context_.isString(value) || (value.isAtom() && std::ranges::count(others, value) == 0);
  }

  Context& context_;
  JsonInput& input_;
  const JsonOptions& options_;
  Atom json_;
  std::vector<Container> open_;
  /// Of all the open objects, if they become dicts.
  std::vector<DictEntry> entries_;
  std::size_t bytesKept_ = 0;
  Cell result_{};
  bool isBlank_ = false;
  bool isResuming_ = false;
  bool mustCheckEnd_ = false;
};

}  // namespace

Cell readJson(Context& context, JsonInput& input, const JsonOptions& options) {
  JsonBuilder builder(context, input, options);
  while (true) {
    JsonParser::sax_parse(JsonInput::Iterator{&input}, JsonInput::Iterator{}, &builder,
                          JsonParser::input_format_t::json, /*strict=*/builder.isAtLastPart(),
                          /*ignore_comments=*/true);
    if (!builder.mustResume()) break;
    builder.resume();
  }
  // The parser takes a zero byte for the end.
  if (input.isText() && !input.hasEnded()) raiseTextAfterJson(input, 1);
  input.finish(builder.isBlank());
  return builder.result();
}

}  // namespace orrery
