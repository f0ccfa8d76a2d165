// The open streams of an engine, with their numbers and aliases.
//
// Speculative tasks read the table and hold text for its output streams. It is changed only
// while there are none, so no held text outlives its stream. Builtins see it through a StreamView.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "builtins/io/stream.hpp"
#include "builtins/io/term_text.hpp"
#include "engine/task/stream_changes.hpp"
#include "engine/terms/budget.hpp"
#include "parser/flat_map.hpp"

namespace orrery {

struct PipedChild;

/// A stream as a program knows it: '$stream'(number). As a Sink it keeps a failure to write until
/// a task that is due can raise it.
class OpenStream final : public TaskStream, public std::enable_shared_from_this<OpenStream> {
 public:
  /// Holds the last term that was read.
  struct TermReader {
    syntax::Reader reader;
    TermBuilder builder;
  };

  /// The number is for one that stands for a stream of another rank.
  explicit OpenStream(std::unique_ptr<Stream> stream, std::int64_t number = 0);

  [[nodiscard]] std::int64_t number() const { return number_; }
  [[nodiscard]] Stream& stream() const { return *stream_; }
  [[nodiscard]] InputStream& input() const { return static_cast<InputStream&>(*stream_); }
  [[nodiscard]] OutputStream& output() const { return static_cast<OutputStream&>(*stream_); }

  [[nodiscard]] const std::set<std::string>& aliases() const { return aliases_; }

  TermReader& termReader();
  /// Call after a read: frees what a large term has left behind, and charges for the rest.
  void finishReading();
  /// Whether it may take so many more bytes. One that is not in the table counts as its task's.
  [[nodiscard]] bool hasRoom(std::size_t bytes) const {
    return !charge_ || charge_->budget().hasRoom(bytes);
  }

  void publish(PrologSystem& prolog, StreamRole role) override;
  [[nodiscard]] std::size_t bytes() const override;
  void deliver(std::string_view bytes) override;
  void flush();
  void close();
  /// Whatever is emitted here flushes the stream once it is due.
  Sink& flusher() { return flusher_; }
  [[nodiscard]] bool hasFailed() const override { return failure_.has_value(); }
  void beginTrial() override;
  void endTrial(bool undo) override;
  /// The reason why output was lost, if any was since the last call.
  std::optional<std::string> takeFailure() { return std::exchange(failure_, std::nullopt); }

  /// Is flushed before this stream is read or written, so that prompts and messages keep order.
  OpenStream* tied = nullptr;
  /// Where a stream that writes to memory collects its text.
  std::shared_ptr<std::string> captured;
  /// The process at its other end, if closing the last pipe to that process waits for it.
  std::shared_ptr<PipedChild> child;
  /// The name by which see/1 opened it.
  std::string seenAs;
  /// Reading it may wait for a person or another process.
  const bool interactive;

 private:
  friend class StreamTable;
  friend class StreamView;

  struct Flusher final : Sink {
    explicit Flusher(OpenStream& stream) : owner(stream) {}
    void deliver(std::string_view /*bytes*/) override { owner.flush(); }
    [[nodiscard]] bool hasFailed() const override { return owner.hasFailed(); }
    void beginTrial() override { owner.beginTrial(); }
    void endTrial(bool undo) override { owner.endTrial(undo); }
    OpenStream& owner;
  };

  void recharge();
  template <typename Action>
  void keepingFailure(Action action);

  std::int64_t number_ = 0;
  std::unique_ptr<Stream> stream_;
  std::optional<FileIdentity> writtenFile_;
  std::set<std::string> aliases_;
  std::list<OpenStream*>::iterator placeInTable_;
  std::unique_ptr<TermReader> termReader_;
  Flusher flusher_{*this};
  std::optional<std::string> failure_;
  std::size_t aliasBytes_ = 0;
  std::optional<Charge> charge_;
  bool onTrial_ = false;
  bool failedBeforeTrial_ = false;
};

enum class StandardStream : std::uint8_t { Input, Output, Error };

class StreamTable {
 public:
  /// The standard streams start on the process's own.
  StreamTable(Waiter waiter, Budget& storage);
  ~StreamTable();
  StreamTable(const StreamTable&) = delete;
  StreamTable& operator=(const StreamTable&) = delete;

  /// Gives no stream a number that the other has given.
  void continueNumbersOf(const StreamTable& other) {
    nextNumber_ = other.nextNumber_;
    generation = other.generation;
  }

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

  /// Whether an output stream is open on the file.
  [[nodiscard]] bool isWriting(FileIdentity file) const;

  /// Gives the stream the next number.
  OpenStream& add(std::shared_ptr<OpenStream> stream);
  void assign(OpenStream& stream, StreamRole role);
  void setAlias(std::string_view alias, OpenStream& stream);
  /// Forgets a stream that is not a standard one, which then take over its roles.
  void remove(OpenStream& stream);
  /// Forgets them all, for a table that is about to be made like another rank's.
  void clear();

  static bool isStandard(const OpenStream& stream) {
    return stream.number() <= static_cast<std::int64_t>(StandardStream::Error);
  }
  /// In the order in which they were opened.
  [[nodiscard]] const std::list<OpenStream*>& all() const { return inOrder_; }

  [[nodiscard]] OpenStream& current(StreamRole role) const {
    return role == StreamRole::CurrentInput ? *currentInput_ : *currentOutput_;
  }

  /// Changing it keeps the numbers that tasks have given their streams from being given again.
  std::uint64_t generation = 0;
  DeviceOwner devices;

 private:
  void restoreStandardAliases();

  Budget& storage_;
  FlatMap<std::int64_t, std::shared_ptr<OpenStream>> streams_;
  std::list<OpenStream*> inOrder_;
  std::vector<const OpenStream*> writingFiles_;
  OpenStream* currentInput_ = nullptr;
  OpenStream* currentOutput_ = nullptr;
  FlatMap<std::string, OpenStream*> aliases_;
  std::int64_t nextNumber_ = 0;
};

}  // namespace orrery
