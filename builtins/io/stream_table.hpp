// The open streams of an engine, with their numbers and aliases.
//
// Speculative tasks read the table and hold text for its output streams. Only an Exclusive
// builtin, or the host between queries, changes the table, so no held text outlives its stream.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "builtins/io/stream.hpp"
#include "engine/machine/context.hpp"

namespace orrery {

/// A stream as a program knows it: '$stream'(number). As a Sink it keeps a failure to write until
/// a task that is due can raise it.
class OpenStream final : public Sink {
 public:
  OpenStream(std::int64_t number, std::unique_ptr<Stream> stream)
      : number_(number), stream_(std::move(stream)) {}

  [[nodiscard]] std::int64_t number() const { return number_; }
  [[nodiscard]] Stream& stream() const { return *stream_; }
  [[nodiscard]] InputStream& input() const { return static_cast<InputStream&>(*stream_); }
  [[nodiscard]] OutputStream& output() const { return static_cast<OutputStream&>(*stream_); }

  void deliver(std::string_view bytes) override;
  void flush();
  void close();
  /// Whatever is emitted here flushes the stream once it is due.
  Sink& flusher() { return flusher_; }
  /// The reason why output was lost, if any was since the last call.
  std::optional<std::string> takeFailure() { return std::exchange(failure_, std::nullopt); }

  /// Is flushed before this stream is read or written, so that prompts and messages keep order.
  OpenStream* tied = nullptr;
  /// Where a stream that writes to memory collects its text.
  std::shared_ptr<std::string> captured;

 private:
  friend class StreamTable;

  struct Flusher final : Sink {
    explicit Flusher(OpenStream& stream) : owner(stream) {}
    void deliver(std::string_view /*bytes*/) override { owner.flush(); }
    OpenStream& owner;
  };

  template <typename Action>
  void keepingFailure(Action action);

  std::int64_t number_;
  std::unique_ptr<Stream> stream_;
  Flusher flusher_{*this};
  std::optional<std::string> failure_;
};

enum class StandardStream : std::uint8_t { Input, Output, Error };

class StreamTable {
 public:
  /// The standard streams start on the process's own.
  StreamTable();
  ~StreamTable();
  StreamTable(const StreamTable&) = delete;
  StreamTable& operator=(const StreamTable&) = delete;

  void redirectInput(ByteSource source);
  /// The sink gets each piece of text as soon as it is due.
  void redirectOutput(StandardStream which, ByteSink sink);

  /// Flushes every output stream. If any has lost output, says which and why.
  std::optional<std::string> flushAll();

  [[nodiscard]] OpenStream& standard(StandardStream which) const;
  [[nodiscard]] OpenStream* find(std::int64_t number) const;
  [[nodiscard]] OpenStream* find(std::string_view alias) const;
  /// Its file, or else an alias, or else `text`.
  [[nodiscard]] std::string describe(const OpenStream& stream) const;

  OpenStream& add(std::unique_ptr<Stream> stream);
  void setAlias(std::string_view alias, OpenStream& stream);
  /// Forgets a stream that is not a standard one, which then take over its roles.
  void remove(OpenStream& stream);

  static bool isStandard(const OpenStream& stream) {
    return stream.number() <= static_cast<std::int64_t>(StandardStream::Error);
  }
  [[nodiscard]] const auto& all() const { return streams_; }
  [[nodiscard]] const auto& aliases() const { return aliases_; }

  OpenStream* currentInput = nullptr;
  OpenStream* currentOutput = nullptr;

 private:
  void restoreStandardAliases();

  std::map<std::int64_t, std::unique_ptr<OpenStream>> streams_;
  std::map<std::string, OpenStream*, std::less<>> aliases_;
  std::int64_t nextNumber_ = 0;
};

}  // namespace orrery
