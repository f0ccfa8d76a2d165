// A stream's number can be printed, so it must be the same on any number of workers, and no task
// knows how many streams those to its left will open. It is a hash of what a task does know: the
// file's name, the table's generation, and the stamp of the path that led here. The stamp is
// restored by backtracking, so whatever carries a term back past an open changes one of the last
// two: a bag, a ball, the database or a global variable.
#include "builtins/io/stream_view.hpp"

#include <algorithm>

#include "builtins/io/arguments.hpp"
#include "builtins/terms/variables.hpp"

namespace orrery {
namespace {

/// Changes are searched one by one, so with more than these a stream goes into the table.
constexpr std::size_t kMostStreamChanges = 64;
/// Hashed numbers lie between this and its double, far above those that the table counts out.
constexpr std::int64_t kFirstHashedNumber = std::int64_t{1} << 44;

OpenStream& streamOf(const StreamChange& change) {
  return static_cast<OpenStream&>(*change.stream);
}

std::int64_t hashedNumber(std::uint64_t hash, std::uint64_t generation, std::string_view name) {
  hash = stir(stir(hash) + generation);
  for (const char byte : name) hash = stir(hash + static_cast<unsigned char>(byte));
  return kFirstHashedNumber + static_cast<std::int64_t>(hash % kFirstHashedNumber);
}

}  // namespace

OpenStream* StreamView::find(std::int64_t number) const {
  for (const StreamChange& change : changes_.list) {
    if (streamOf(change).number() == number) return &streamOf(change);
  }
  return table_.find(number);
}

std::vector<OpenStream*> StreamView::all() const {
  std::vector<OpenStream*> streams(table_.all().begin(), table_.all().end());
  for (const StreamChange& change : changes_.list) {
    if (change.role == StreamRole::Open) streams.push_back(&streamOf(change));
  }
  return streams;
}

void StreamView::claim(const OpenStream& stream) {
  context_.needs(stream.stream().isInput() ? Effect::Streams : Effect::Output);
  StreamChange* change = changes_.opening(stream);
  if (change != nullptr && change->owned) return;
  context_.requireTurn();
  if (change == nullptr) return;
  // Its owner was overtaken in a race, and may not have stopped yet.
  context_.stopSpeculation();
  change->owned = true;
}

StreamTable& StreamView::changeTable() {
  context_.requireTurn();
  context_.stopSpeculation();
  context_.ownTask().publishStreams();
  return table_;
}

Cell StreamView::open(std::shared_ptr<OpenStream> stream) {
  if (changes_.list.size() >= kMostStreamChanges) {
    changeTable();
    context_.requireRoom(context_.prolog().storage, [&] { return stream->bytes(); });
  }
  context_.noteKept(stream->bytes());
  std::int64_t number = hashedNumber(context_.root(Root::Streams).bits, table_.generation,
                                     stream->stream().options().fileName);
  while (find(number) != nullptr) ++number;
  stream->number_ = number;
  const Cell term = streamTerm(context_, *stream);
  add(*stream, StreamRole::Open);
  context_.ownTask().stampPath(PathEvent::Opened);
  // A total is emptied as it goes, at moments that depend on the schedule, and holds only numbers.
  for (Bag& bag : context_.ownTask().ledger.bags) bag.mayNameStreams = bag.holdsTerms();
  return term;
}

void StreamView::add(OpenStream& stream, StreamRole role) {
  context_.needs(Effect::Streams);
  const Level level = context_.ownTask().choiceLevel();
  changes_.list.push_back({stream.shared_from_this(), role, level, role == StreamRole::Open});
  context_.ownTask().revokeFrom(level);
}

template <typename Test>
void StreamView::undo(Test isUndone) {
  context_.needs(Effect::Streams);
  const auto oldest = std::ranges::find_if(changes_.list, isUndone);
  if (oldest == changes_.list.end()) return;
  const Level level = oldest->level;
  std::erase_if(changes_.list, isUndone);
  context_.ownTask().revokeFrom(level);
}

// Going back to a stream that was current before undoes the choices made since.
void StreamView::select(StreamRole role, OpenStream& stream) {
  const auto isWanted = [&](const StreamChange& change) {
    return change.role == role && change.stream.get() == &stream;
  };
  if (&table_.current(role) != &stream && std::ranges::none_of(changes_.list, isWanted)) {
    return add(stream, role);
  }
  while (&current(role) != &stream) {
    undo([role, newest = &current(role)](const StreamChange& change) {
      return change.role == role && change.stream.get() == newest;
    });
  }
}

// The file is closed when the last task that has the stream lets go of it.
bool StreamView::close(OpenStream& stream) {
  if (changes_.opening(stream) == nullptr) return false;
  claim(stream);
  const bool input = stream.stream().isInput();
  const StreamRole role = input ? StreamRole::CurrentInput : StreamRole::CurrentOutput;
  if (&current(role) == &stream) select(role, *table_.find(input ? "user_input" : "user_output"));
  undo([closed = &stream](const StreamChange& change) { return change.stream.get() == closed; });
  context_.ownTask().stampPath(PathEvent::Closed);
  return true;
}

void reserveStreamsIn(Context& context, Cell term) {
  const bool isPathStamped = context.root(Root::Streams).asInteger() < 0;
  if (!isPathStamped) return;
  const bool namesNone = forEachSubterm(context, term, [&](Cell subterm) {
    return !isStreamTerm(context, subterm) ||
           context.argument(subterm, 0).asInteger() < kFirstHashedNumber;
  });
  if (!namesNone) ++StreamView(context).changeTable().generation;
}

}  // namespace orrery
