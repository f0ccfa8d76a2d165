// Packs a task's ledger: its bags, the text that it holds, and its view of the streams.
//
// A stream never travels. A guest has an *absent* stream in its place, with the same number and
// options, for which tasks hold text as they would for the real one.
#pragma once

#include "builtins/io/stream_table.hpp"
#include "cluster/packing/packer.hpp"
#include "engine/task/ledger.hpp"

namespace orrery::cluster {

/// What output builtins may read of a stream without owning it.
struct StreamOutline {
  static StreamOutline of(const OpenStream& stream);
  auto fields() { return std::tie(number, mode, isBinary, isCapture, encoding, fileName); }
  std::shared_ptr<OpenStream> absentStream() const;

  std::int64_t number;
  StreamMode mode;
  bool isBinary, isCapture;
  Encoding encoding;
  std::string fileName;
};

/// The parts of a ledger that stay at home while its task, and any made from that, are away.
struct LeftBehind {
  std::vector<StreamChange> streams;
  std::unique_ptr<HeldTables> tables;
};

/// Throws Unportable if the task has a stream that the home does not.
void packLedger(Packer& packer, const Ledger& ledger, const PrologSystem& prolog);
/// `behind` is null on a guest.
void unpackLedger(Unpacker& unpacker, Ledger& ledger, const PrologSystem& prolog,
                  const LeftBehind* behind);

}  // namespace orrery::cluster
