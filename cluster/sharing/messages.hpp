// What ranks tell each other.
//
// A *range* is a part of the home's row that one guest runs. The home keeps the order of all
// ranges, and says who is to take work from whom. The work itself goes straight from the one to the
// other, as a Gift. Whenever a task leaves a range, a Report tells the home how that is now cut.
//
// The messages between two ranks arrive in order. Those of different senders may not, so a guest
// can hear of a range's end before its Gift, and the home can hear from a range before it knows it.
#pragma once

#include "cluster/packing/imager.hpp"
#include "cluster/program/supplies.hpp"

namespace orrery::cluster {

inline constexpr unsigned kHome = 0;

/// From Border::uniqueId on the rank that has made the range.
using RangeId = std::uint64_t;

// From the home.

/// It has a new engine, and so must the guest. With no workers, it has as many as its cores.
struct Join {
  Settings settings;
};

/// Give work to this rank, and then say so.
struct Order {
  unsigned thief;
  /// The thief has work, which is to give way.
  bool isUrgent;
  unsigned busyRanks;
};

struct Drop {
  RangeId range;
};

/// The task that is due waits for this range.
struct Awaited {
  RangeId range;
  bool isRacing;
};

/// The home has as many results as it should hold, or has room again.
struct Crowded {
  bool isSo;
};

struct Supplied {
  auto fields() { return std::tie(supply); }

  /// A packed Supply, unless all the guest's ranges have been dropped.
  std::optional<std::string> supply;
};

// From a guest.

/// It wants more work, or has found enough of its own after all.
struct Hungry {
  bool isSo;
};
/// It is still at work on the ranges that the envelope lists.
struct Heartbeat {};

/// It is done with its Order.
struct Served {
  unsigned gifts = 0;
  /// How long one worker would take for what the givers have kept and given, as far as they know.
  double kept = 0;
  double given = 0;
};

struct Fetch {
  auto fields() { return std::tie(wants); }

  std::string wants;
};

/// A task has left the range that the envelope names.
struct Report {
  struct Piece {
    RangeId range;
    Task::Start start;
  };
  auto fields() {
    return std::tie(keepsStart, errand, returned, given, bytesGiven, rest, overshoot);
  }

  /// Of the range, the tasks before that one are left.
  bool keepsStart = false;
  Task::Errand errand = Task::Errand::None;
  // The task has come home, or has gone to the thief of the Order. If neither, it was dropped.
  std::optional<Image> returned{};
  std::optional<std::pair<unsigned, Piece>> given{};
  std::size_t bytesGiven = 0;
  /// The tasks after it are a new range.
  std::optional<Piece> rest{};
  Task::Overshoot overshoot{};
};

// From any rank.

struct Gift {
  auto fields() { return std::tie(range, version, isUrgent, image); }

  RangeId range;
  Version version;
  bool isUrgent;
  Image image;
};

struct BetterBounds {
  auto fields() { return std::tie(states); }

  std::string states;
};

/// A guest's Statistics so far. The messages are those to other guests.
struct Tally {
  std::uint64_t inferences, wastedInferences, handOvers, bytesCopied, messages, messageBytes;
};

struct Envelope {
  using Body = std::variant<Heartbeat, Join, Order, Drop, Awaited, Crowded, Supplied, Hungry,
                            Served, Fetch, Report, Gift, BetterBounds>;
  auto fields() { return std::tie(engine, tally, ranges, body); }

  /// Counts the engines that the home has had.
  std::uint64_t engine;
  // These two are for the home.
  Tally tally;
  std::vector<RangeId> ranges;
  Body body;
};

}  // namespace orrery::cluster
