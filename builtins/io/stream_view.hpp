// The streams as one task sees them: the engine's table, and on top of it the task's own changes
// (engine/task/stream_changes.hpp).
//
// Regular files that are read, texts and captures are opened as such changes, and so is the choice
// of the current streams. Anything else changes the table, which discards all speculation. Which of
// the two happens never depends on whether the task is due.
#pragma once

#include <memory>
#include <vector>

#include "builtins/io/io.hpp"

namespace orrery {

class StreamView {
 public:
  explicit StreamView(Context& context)
      : context_(context),
        changes_(context.ownTask().ledger.streams),
        table_(ioOf(context).streams) {}

  [[nodiscard]] OpenStream* find(std::int64_t number) const;
  [[nodiscard]] OpenStream& current(StreamRole role) const {
    for (auto change = changes_.list.rbegin(); change != changes_.list.rend(); ++change) {
      if (change->role == role) return static_cast<OpenStream&>(*change->stream);
    }
    return table_.current(role);
  }
  /// In the order in which they were opened.
  [[nodiscard]] std::vector<OpenStream*> all() const;

  /// Call before touching what a stream holds. Waits unless this task owns it or is due.
  void claim(const OpenStream& stream);
  /// Waits for the turn, discards all speculation, and moves this task's changes into the table.
  StreamTable& changeTable();

  /// Opens a stream whose reading or writing nothing outside the task can notice, and returns its
  /// term.
  Cell open(std::shared_ptr<OpenStream> stream);
  void select(StreamRole role, OpenStream& stream);
  /// False, with nothing done, if the stream is in the table.
  bool close(OpenStream& stream);

 private:
  void add(OpenStream& stream, StreamRole role);
  template <typename Test>
  void undo(Test isUndone);

  Context& context_;
  StreamChanges& changes_;
  StreamTable& table_;
};

/// Call before storing a term where backtracking does not reach it. If it names a stream, no later
/// stream gets that number.
void reserveStreamsIn(Context& context, Cell term);

}  // namespace orrery
