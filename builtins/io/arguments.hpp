// What the I/O builtins share: finding streams, checking options, and raising ISO's errors.
#pragma once

#include <cstdint>
#include <new>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "builtins/common/builtin.hpp"
#include "builtins/io/io.hpp"
#include "builtins/io/stream_view.hpp"
#include "builtins/io/writer.hpp"

namespace orrery {

Cell streamTerm(Store& store, const OpenStream& stream);
bool isStreamTerm(const Store& store, Cell term);

/// The open stream that a stream term or an alias names, or null.
OpenStream* findStream(Context& context, Cell name);
OpenStream& expectStream(Context& context, Cell name);

/// For a term that must be an open stream, in a place where ISO has domain_error(stream, _).
OpenStream& expectNamedStream(Context& context, Cell name);

Cell positionTerm(Store& store, const StreamPosition& position);

/// The character that a code or a text of one character stands for.
std::optional<char32_t> anyCharacterIn(Store& store, Cell term);
char32_t expectAnyCharacter(Store& store, Cell term);

enum class Content : std::uint8_t { Text, Bytes, Either };

/// Stands for the current stream where a name is expected.
inline constexpr Cell kCurrentStream{};

/// Many builtins come with and without a stream as their first argument.
struct StreamCall {
  StreamCall(const Context& context, const Cell* arguments, std::uint32_t arityWithoutStream)
      : name(context.builtin->arity > arityWithoutStream ? *arguments++ : kCurrentStream),
        rest(arguments) {}

  Cell name;
  const Cell* rest;
};

OpenStream& expectInput(Context& context, Cell name, Content content);
OpenStream& expectOutput(Context& context, Cell name, Content content);
/// Claims an input stream, and sees to what must come before waiting for its text.
OpenStream& claimInput(Context& context, Cell name, Content content);
/// The same, and applies its eof_action.
OpenStream& prepareToRead(Context& context, Cell name, Content content);

/// Refuses a line or a clause of over a quarter of the memory limit.
InputStream::Guard readingGuard(const Store& store, const OpenStream& stream);

/// Emits the text, and raises any failure of the stream that is known by now.
bool emitTo(Context& context, OpenStream& stream, std::string_view text);
/// The same for what is already encoded, if the stream is binary.
bool emitVerbatim(Context& context, OpenStream& stream, std::string_view bytes);
void raiseKeptFailure(Context& context, OpenStream& stream);
/// Where the next text will start. A task that runs ahead may have to wait for its turn to know.
std::uint64_t columnOf(Context& context, const OpenStream& stream);

/// Writes to the current output, if that is the stream meant and OutputStream::putQuickly can.
/// Otherwise it does nothing, and returns false.
template <class Text>
[[gnu::always_inline]] inline bool emitQuickly(Context& context, Cell name, Text text) {
  if (name != kCurrentStream || !context.takeTurnIfDue()) return false;
  const OpenStream& current = StreamView(context).current(StreamRole::CurrentOutput);
  return !current.stream().isInput() && current.output().putQuickly(text);
}

/// Throws error(Formal, context(Name/Arity, Reason)) for the builtin that is running.
[[noreturn]] void raiseWithReason(Context& context, Cell formal, std::string_view reason);
[[noreturn]] void raiseIoError(Context& context, std::string_view action, const OpenStream& stream,
                               std::string_view reason);

/// Runs an operation on an input stream, and turns its device's failure into a Prolog error.
template <typename Operation>
auto reading(Context& context, OpenStream& stream, Operation operation) {
  try {
    return operation(stream.input());
  } catch (const std::system_error& failure) {
    raiseIoError(context, "read", stream, failure.code().message());
  }
}

/// Runs the body of a builtin that consumes input. A speculative task that runs out of memory calls
/// the builtin again when it is due, so its stream, which is a file or a text, goes back.
template <typename Body>
bool consuming(Context& context, Cell name, Content content, Body body) {
  OpenStream& open = prepareToRead(context, name, content);
  const StreamPosition start = open.stream().position();
  try {
    const bool success = body(open);
    open.finishReading();
    return success;
  } catch (const std::bad_alloc&) {
    open.finishReading();
    if (!context.isDue()) reading(context, open, [&](InputStream& input) { input.seek(start); });
    throw;
  }
}

/// Runs an operation that needs a file descriptor. If none is left, speculative tasks give up
/// theirs.
template <typename Operation>
auto withDescriptor(Context& context, Operation operation) {
  try {
    return operation();
  } catch (const std::system_error& failure) {
    // With one worker there may be no failure at all.
    context.requireTurn();
    if (failure.code() != std::errc::too_many_files_open) throw;
  }
  context.stopSpeculation();
  return operation();
}

/// Runs the body of an internal builtin, whose errors should name the predicate that wraps it.
template <typename Body>
bool onBehalfOf(Store& store, std::string_view name, std::size_t arity, Body body) {
  try {
    return body();
  } catch (const PrologError& error) {
    const Cell ball = store.deref(error.ball);
    if (store.hasFunctor(ball, "error"_atom, 2) && store.argument(ball, 1).isVariable()) {
      const Cell culprit = store.indicator(Cell::functor(store.atoms().intern(name), arity));
      store.bind(store.argument(ball, 1), culprit);
    }
    throw;
  }
}

/// One Name(Value) of an option list.
class Option {
 public:
  /// See DialectTraits::hasFreeOptions.
  Option(Store& store, Cell term, std::string_view domain, bool isFree = false);

  [[nodiscard]] bool is(std::string_view name) const { return name_ == name; }
  [[nodiscard]] Cell term() const { return term_; }
  [[nodiscard]] Cell value() const { return store_->argument(term_, 0); }

  /// These raise an instantiation error, or reject the option, unless the value fits.
  [[nodiscard]] std::string_view word() const;
  [[nodiscard]] std::size_t oneOf(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t integerUpTo(std::int64_t most) const;

  /// Throws domain_error(Domain, Option).
  [[noreturn]] void reject() const;
  /// These do the same unless the option is free.
  [[noreturn]] void rejectValue() const;
  void rejectName() const;

 private:
  Store* store_;
  Cell term_;
  std::string_view domain_;
  std::string_view name_;
  bool isFree_;
};

std::vector<Option> expectOptions(Store& store, Cell list, std::string_view domain);
/// The same by the rules of the caller's dialect.
std::vector<Option> expectIoOptions(Context& context, Cell list, std::string_view domain);

/// The options of write_term/3, and whether one of them is portray(true).
WriteOptions expectWriteOptions(Store& store, Cell list, bool& portray);

/// Checks a memory sink: atom(A), string(A), codes(Cs), codes(Cs, Tail), or the same for chars.
bool isTextSink(const Store& store, Cell term);
bool unifyTextSink(Context& context, Cell sink, std::string_view text);

/// The name of a file, which the engine's options must allow the program to use. What is done
/// with it may run ahead, if it only reads.
std::string expectPath(Context& context, Cell term);
void requireSystemAccess(Context& context, Cell culprit);
/// The existence or permission error for an action on a file that failed. The kind is for a dialect
/// that has finer errors.
[[noreturn]] void raiseFileError(Context& context, std::string_view action, Cell file,
                                 std::error_code failure,
                                 std::string_view finerKind = "source_sink");

}  // namespace orrery
