// The bytes that the JSON parser reads, from a text or from the buffer of a stream, and the errors
// that point into them.
//
// A stream is asked for more only when the parser wants a byte, so a value is read from a pipe as
// soon as it has arrived. The last bytes that were read stay unconsumed, so that the reader can
// step back: to leave the byte after a number, or to point at the start of a misplaced token.
#pragma once

#include <iterator>
#include <string>
#include <string_view>

#include "builtins/io/long_work.hpp"

namespace orrery {

class JsonInput {
 public:
  /// The text must not lie on the heap.
  JsonInput(Context& context, std::string_view text)
      : context_(context), work_(context), window_(text), next_(text.data()), end_(next_) {}
  JsonInput(Context& context, OpenStream& stream);

  /// The default one is the end.
  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return *input->next_; }
    Iterator& operator++() { return ++input->next_, *this; }
    bool operator==(Iterator /*end*/) const {
      return input->next_ == input->end_ && !input->advanceWindow();
    }

    JsonInput* input = nullptr;
  };

  [[nodiscard]] bool isText() const { return stream_ == nullptr; }
  /// Whether the parser has asked for a byte that is not there.
  [[nodiscard]] bool hasEnded() const { return hasEnded_; }
  /// Call for each token. The parser keeps a token in memory, so it may be only so long.
  void noteToken() { bytesInToken_ = 0; }
  /// Takes back the byte that told the parser where a number ends.
  void unreadLookAhead() { next_ -= hasEnded_ ? 0 : 1; }
  /// The parser reads these bytes first. It must get past them before anything else is called.
  void insert(std::string_view bytes);
  /// Leaves the stream just after what has been read, or past its end if that was the result.
  void finish(bool pastEnd);

  /// The last few bytes that have been read.
  [[nodiscard]] std::string_view recent() const;
  /// What has arrived, from so many bytes before the next one.
  [[nodiscard]] std::string_view ahead(std::size_t back) const;

  /// The two below point so many bytes before the next one, and end the reading.

  /// syntax_error(json(Name)), or json(Name(Argument)), with the place and an excerpt.
  [[noreturn]] void raiseSyntaxError(std::string_view name, std::string message, std::size_t back,
                                     std::string_view argument = {});
  /// error(Formal, context(_, Reason)), where the reason is the remark and then the place.
  [[noreturn]] void raise(Cell formal, std::string_view remark, std::size_t back);

 private:
  [[gnu::noinline]] bool advanceWindow();
  [[nodiscard]] std::size_t bytesRead() const { return next_ - window_.data(); }
  void consume(std::size_t bytes);
  syntax::SyntaxError locate(std::size_t back);
  [[nodiscard]] std::string sourceName() const;

  Context& context_;
  LongWork work_;
  OpenStream* stream_ = nullptr;
  /// The whole text, or what the stream has buffered. The parser reads it up to `end_` at a time.
  std::string_view window_;
  const char* next_;
  const char* end_;
  /// Where `next_` goes back to after inserted bytes.
  const char* afterInserted_ = nullptr;
  std::size_t bytesInToken_ = 0;
  std::size_t bytesUnheeded_ = 0;
  bool hasEnded_ = false;
};

}  // namespace orrery
