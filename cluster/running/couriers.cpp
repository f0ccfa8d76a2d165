// Couriers on a real network. The home's is a thread of its own, and a guest's is its main thread.
//
// MPI can wait for a message only by spinning, which would take a core from the workers. So a
// courier sleeps between two looks: briefly while messages come and go, and longer as they cease.
#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <thread>

#include "cluster/running/network.hpp"
#include "cluster/running/simulation.hpp"
#include "cluster/sharing/guest.hpp"
#include "cluster/sharing/home.hpp"
#include "engine/process/cores.hpp"
#include "engine/process/thread_modes.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace cluster {
namespace {

constexpr Nanoseconds kShortestNap = 20'000;
/// A nap lasts one part in so many of the quiet before it.
constexpr Nanoseconds kNapParts = 8;
/// Another rank may ask for work at any time during a search.
constexpr Nanoseconds kLongestNapInSearch = 1'000'000;
constexpr Nanoseconds kLongestNap = 10'000'000;
/// So long after the last message, a guest that has no work takes the search to be over.
constexpr Nanoseconds kSearchIsOver = 1'000'000'000;

Nanoseconds steadyNow() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Where a courier sleeps.
class Bell {
 public:
  void ring() {
    if (hasRung_.exchange(true)) return;
    const std::lock_guard lock(mutex_);
    changed_.notify_one();
  }
  void noteTraffic() { trafficAt_ = steadyNow(); }
  Nanoseconds quiet() const { return steadyNow() - trafficAt_; }

  /// Until it is rung, until that time, or until the network is to be looked at.
  void nap(Nanoseconds until, const Network& network, bool isInSearch) {
    const Nanoseconds longest = isInSearch ? kLongestNapInSearch : kLongestNap;
    const Nanoseconds nap = network.isBusy() && quiet() < kSearchIsOver
                                ? kShortestNap
                                : std::clamp(quiet() / kNapParts, kShortestNap, longest);
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::nanoseconds(std::min(nap, until - steadyNow())),
                      [this] { return hasRung_.load(); });
  }
  /// Whether it has been rung since this was last called.
  bool takeRing() { return hasRung_.exchange(false); }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> hasRung_{true};
  Nanoseconds trafficAt_ = steadyNow();
};

class NetworkedHome final : public Home {
 public:
  NetworkedHome(PrologSystem& prolog, std::shared_ptr<Network> network, unsigned guestWorkers)
      : Home(prolog, ++network->engines), network_(std::move(network)) {
    Settings settings = prolog.settings;
    settings.threads = nullptr;
    settings.workers = guestWorkers;
    for (settings.rank = 1; settings.rank < settings.ranks; ++settings.rank) {
      send(settings.rank, Join{settings});
    }
    border_.attach(*this);
    // So that the first search finds the guests' request.
    nextTick_ = tick();
    thread_ = std::thread([this] { run(); });
  }
  ~NetworkedHome() override {
    isClosing_ = true;
    bell_.ring();
    thread_.join();
    border_.detach();
  }

 private:
  void alert() override { bell_.ring(); }
  void transmit(unsigned to, std::string bytes) override {
    network_->send(to, std::move(bytes));
    bell_.noteTraffic();
  }

  void run() {
    ThreadModes::standard().install();
    for (bool isLast = false; !isLast; bell_.nap(isLast ? 0 : nextTick_, *network_, isEngaged)) {
      isLast = isClosing_;
      bool hasNews = bell_.takeRing();
      while (const std::optional<Network::Message> message = network_->receive()) {
        noteReceived(message->bytes);
        receive(message->from, unpacked<Envelope>(message->bytes));
        bell_.noteTraffic();
        hasNews = true;
      }
      if (hasNews || steadyNow() >= nextTick_) nextTick_ = tick();
    }
  }

  const std::shared_ptr<Network> network_;
  Bell bell_;
  Nanoseconds nextTick_ = 0;
  std::atomic<bool> isClosing_{false};
  std::thread thread_;
};

class NetworkedGuest final : public Guest {
 public:
  NetworkedGuest(const Settings& settings, std::uint64_t engine, Network& network, Bell& bell)
      : Guest(settings, engine), network_(network), bell_(bell) {
    open();
  }
  ~NetworkedGuest() override { close(); }

 private:
  void alert() override { bell_.ring(); }
  void transmit(unsigned to, std::string bytes) override {
    network_.send(to, std::move(bytes));
    bell_.noteTraffic();
  }

  Network& network_;
  Bell& bell_;
};

}  // namespace

void serveAsGuest(Network& network) {
  Bell bell;
  std::unique_ptr<NetworkedGuest> guest;
  std::uint64_t engine = 0;
  // A gift from another guest may overtake the home's Join.
  std::vector<Envelope> early;
  for (Nanoseconds nextTick = kNever; !network.isClosed();) {
    bool hasNews = bell.takeRing();
    while (const std::optional<Network::Message> message = network.receive()) {
      bell.noteTraffic();
      auto envelope = unpacked<Envelope>(message->bytes);
      if (Join* join = std::get_if<Join>(&envelope.body)) {
        if (join->settings.workers == 0) join->settings.workers = usableCores();
        guest.reset();
        engine = envelope.engine;
        guest = std::make_unique<NetworkedGuest>(join->settings, engine, network, bell);
      } else {
        early.push_back(std::move(envelope));
      }
      hasNews = true;
    }
    std::erase_if(early, [&](Envelope& envelope) {
      const std::uint64_t meant = envelope.engine;
      if (meant == engine) guest->receive(kHome, std::move(envelope));
      return meant <= engine;
    });
    if (guest && (hasNews || steadyNow() >= nextTick)) nextTick = guest->tick();
    bell.nap(nextTick, network, bell.quiet() < kSearchIsOver);
  }
}

}  // namespace cluster

std::unique_ptr<Ranks> Ranks::make(PrologSystem& home, std::shared_ptr<Network> network,
                                   unsigned guestWorkers) {
  if (home.settings.simulatedWorkers != 0) return cluster::simulateRanks(home);
  if (home.settings.ranks > network->size()) {
    throw std::invalid_argument(formatted("{} ranks are asked for, but the job has {}",
                                          home.settings.ranks, network->size()));
  }
  if (const unsigned cores = usableCores(); network->engines == 0 && guestWorkers > cores &&
                                            cores < std::thread::hardware_concurrency()) {
    std::fprintf(stderr,
                 "warning: rank 0 has %u workers, but may use only %u of its machine's cores; if "
                 "mpirun has bound it, add --bind-to none\n",
                 guestWorkers, cores);
  }
  return std::make_unique<cluster::NetworkedHome>(home, std::move(network), guestWorkers);
}

}  // namespace orrery
