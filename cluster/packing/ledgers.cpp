#include "cluster/packing/ledgers.hpp"

#include <algorithm>

#include "builtins/io/io.hpp"

namespace orrery::cluster {
namespace {

class AbsentDevice final : public Device {};

OpenStream& streamIn(const StreamChange& change) {
  return static_cast<OpenStream&>(*change.stream);
}

/// Null if there is none.
OpenStream* streamNumbered(std::int64_t number, std::span<const StreamChange> changes,
                           const StreamTable& table) {
  const auto found = std::ranges::find(
      changes, number, [](const StreamChange& change) { return streamIn(change).number(); });
  return found != changes.end() ? &streamIn(*found) : table.find(number);
}

void packBag(Packer& packer, const Bag& bag) {
  packer(bag.kind, bag.level, bag.inexact, bag.huge, bag.mayNameStreams, bag.count, bag.best);
  bag.forEachChunk([&](const Bag::Chunk& chunk) { packer(true, chunk.cells, chunk.lastTail); });
  packer(false);
}

Bag unpackBag(Unpacker& unpacker) {
  Bag bag(Bag::Kind::List, 0);
  unpacker(bag.kind, bag.level, bag.inexact, bag.huge, bag.mayNameStreams, bag.count, bag.best);
  for (Bag::Chunk chunk; unpacker.take<bool>(); bag.appendChunk(std::exchange(chunk, {}))) {
    unpacker(chunk.cells, chunk.lastTail);
  }
  return bag;
}

/// As the number of a stream, and whether it is that stream's flusher.
void packSink(Packer& packer, const Sink* sink, const Ledger& ledger, const StreamTable& table) {
  const auto packIfOf = [&](OpenStream* open) {
    if (sink != open && sink != &open->flusher()) return false;
    packer(open->number(), sink != open);
    return true;
  };
  if (std::ranges::none_of(table.all(), packIfOf) &&
      std::ranges::none_of(ledger.streams.list, packIfOf,
                           [](const StreamChange& change) { return &streamIn(change); })) {
    throw Unportable{};
  }
}

}  // namespace

StreamOutline StreamOutline::of(const OpenStream& stream) {
  const StreamOptions& options = stream.stream().options();
  return {stream.number(),  options.mode,    options.binary, stream.captured != nullptr,
          options.encoding, options.fileName};
}

std::shared_ptr<OpenStream> StreamOutline::absentStream() const {
  StreamOptions options;
  options.mode = mode;
  options.binary = isBinary;
  options.encoding = encoding;
  options.fileName = fileName;
  std::unique_ptr<Stream> stream;
  if (mode == StreamMode::Read) {
    stream = std::make_unique<InputStream>(std::make_unique<AbsentDevice>(), options);
  } else {
    stream = std::make_unique<OutputStream>(std::make_unique<AbsentDevice>(), options);
  }
  auto open = std::make_shared<OpenStream>(std::move(stream), number);
  if (isCapture) open->captured = std::make_shared<std::string>();
  return open;
}

void packLedger(Packer& packer, const Ledger& ledger, const PrologSystem& prolog) {
  const StreamTable& table = prolog.io().streams;
  packer(ledger.streams.list.size());
  for (const StreamChange& change : ledger.streams.list) {
    const OpenStream& open = streamIn(change);
    const bool isHomes = !prolog.settings.isGuest() || table.find(open.number()) == &open ||
                         dynamic_cast<const AbsentDevice*>(&open.stream().device()) != nullptr;
    if (change.owned || !isHomes) throw Unportable{};
    packer(StreamOutline::of(open), change.role, change.level);
  }
  packer(ledger.sharedBags(), ledger.bags.size());
  for (const Bag& bag : ledger.bags) packBag(packer, bag);
  packer(ledger.held().size());
  for (const Ledger::Held& held : ledger.held()) {
    packSink(packer, held.sink, ledger, table);
    packer(held.text);
  }
}

void unpackLedger(Unpacker& unpacker, Ledger& ledger, const PrologSystem& prolog,
                  const LeftBehind* behind) {
  const StreamTable& table = prolog.io().streams;
  std::vector<StreamChange>& changes = ledger.streams.list;
  for (auto count = unpacker.take<std::size_t>(); count != 0; --count) {
    const auto outline = unpacker.take<StreamOutline>();
    OpenStream* open =
        streamNumbered(outline.number, behind != nullptr ? behind->streams : changes, table);
    if (open == nullptr && behind != nullptr) throw Unportable{};
    StreamChange& change = changes.emplace_back();
    change.stream = open != nullptr ? open->shared_from_this() : outline.absentStream();
    unpacker(change.role, change.level);
  }
  const auto shared = unpacker.take<std::size_t>();
  std::vector<Bag> bags;
  for (auto count = unpacker.take<std::size_t>(); count != 0; --count) {
    bags.push_back(unpackBag(unpacker));
  }
  ledger.setBags(std::move(bags), shared);
  for (auto count = unpacker.take<std::size_t>(); count != 0; --count) {
    OpenStream& open = *streamNumbered(unpacker.take<std::int64_t>(), changes, table);
    Sink& sink = unpacker.take<bool>() ? open.flusher() : open;
    ledger.hold(sink, unpacker.bytes());
  }
  if (behind != nullptr && behind->tables) ledger.tables = behind->tables->forTaker(INT64_MAX);
}

}  // namespace orrery::cluster
