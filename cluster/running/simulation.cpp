// Ranks in one thread. Each guest is a real engine with simulated workers, and gets the very
// messages that a network would bring it. Only the time is modelled.
//
// A courier has a clock of its own, as if it had a core. Each message takes it a fixed time, more
// if it holds a task, and some for each byte, at both ends. A rank sends one message at a time, and
// each then takes the latency.
#include "cluster/running/simulation.hpp"

#include <map>

#include "cluster/sharing/guest.hpp"
#include "cluster/sharing/home.hpp"

namespace orrery::cluster {
namespace {

class Simulation;

bool hasTask(const Envelope& envelope) {
  const auto* report = std::get_if<Report>(&envelope.body);
  return report != nullptr ? report->returned.has_value()
                           : std::holds_alternative<Gift>(envelope.body);
}

/// When one rank's courier acts.
struct Courier {
  Nanoseconds nextAct() const {
    return std::max(clock, std::min(nextTick, arriving.empty() ? kNever : arriving.begin()->first));
  }

  Station* station = nullptr;
  Scheduler* scheduler = nullptr;
  Nanoseconds clock = 0;
  Nanoseconds nextTick = 0;
  /// When its link has sent all that it was given.
  Nanoseconds linkFreeAt = 0;
  /// With their senders. Those of one time stay in order.
  std::multimap<Nanoseconds, std::pair<unsigned, std::string>> arriving;
};

class SimulatedGuest final : public Guest {
 public:
  SimulatedGuest(const Settings& settings, Simulation& simulation)
      : Guest(settings, 0), simulation_(simulation) {
    open();
  }
  ~SimulatedGuest() override { close(); }

 private:
  void alert() override;
  void transmit(unsigned to, std::string bytes) override;

  Simulation& simulation_;
};

class Simulation final : public Home {
 public:
  explicit Simulation(PrologSystem& home)
      : Home(home, 0),
        couriers_(home.settings.ranks),
        guests_(home.settings.ranks),
        nextActs_(home.settings.ranks, kNever) {
    couriers_[kHome].station = this;
    couriers_[kHome].scheduler = &home.scheduler();
    Settings settings = home.settings;
    for (settings.rank = 1; settings.rank < settings.ranks; ++settings.rank) {
      settings.seed = scatter(settings.seed + 1);
      guests_[settings.rank] = std::make_unique<SimulatedGuest>(settings, *this);
      couriers_[settings.rank].station = guests_[settings.rank].get();
      couriers_[settings.rank].scheduler = &guests_[settings.rank]->scheduler();
    }
    border_.attach(*this);
  }
  ~Simulation() override { border_.detach(); }

  void alert(unsigned rank) {
    Courier& courier = couriers_[rank];
    courier.nextTick = std::min(courier.nextTick, courier.scheduler->now());
  }

  void transmit(unsigned from, unsigned to, std::string bytes) {
    Courier& sender = couriers_[from];
    const Costs& costs = prolog_.settings.costs;
    spend(sender, bytes.size(), hasTask(unpacked<Envelope>(bytes)), true);
    sender.linkFreeAt =
        std::max(sender.linkFreeAt, sender.clock) +
        static_cast<Nanoseconds>(costs.sentByte * static_cast<double>(bytes.size()));
    couriers_[to].arriving.emplace(sender.linkFreeAt + static_cast<Nanoseconds>(costs.latency),
                                   std::pair(from, std::move(bytes)));
    if (to != kHome) nextActs_[to] = std::min(nextActs_[to], couriers_[to].nextAct());
  }

 private:
  void alert() override { alert(kHome); }
  void transmit(unsigned to, std::string bytes) override { transmit(kHome, to, std::move(bytes)); }

  bool actBefore(Nanoseconds time) override {
    nextActs_[kHome] = couriers_[kHome].nextAct();
    const auto first = std::ranges::min_element(nextActs_);
    if (*first > time) return false;
    const auto rank = static_cast<unsigned>(first - nextActs_.begin());
    Courier& courier = couriers_[rank];
    courier.nextAct() == *first ? act(rank) : courier.scheduler->actNext();
    *first = std::min(courier.nextAct(), courier.scheduler->nextAct());
    return true;
  }

  void act(unsigned rank) {
    Courier& courier = couriers_[rank];
    const Nanoseconds began = courier.clock = courier.nextAct();
    for (auto& arriving = courier.arriving;
         !arriving.empty() && arriving.begin()->first <= began;) {
      const auto [from, bytes] = std::move(arriving.extract(arriving.begin()).mapped());
      auto envelope = unpacked<Envelope>(bytes);
      // The home unpacks a task when it gets to it.
      if (rank == kHome && hasTask(envelope)) {
        spend(courier, 0, false, true);
      } else {
        spend(courier, bytes.size(), hasTask(envelope), true);
      }
      if (rank == kHome) noteReceived(bytes);
      courier.station->receive(from, std::move(envelope));
    }
    courier.scheduler->setClock(courier.clock);
    courier.nextTick = kNever;
    const Nanoseconds wanted = courier.station->tick();
    courier.nextTick = std::min(courier.nextTick, wanted);
    ++courier.clock;
  }

  void noteUnpacking(const Image& image) override {
    spend(couriers_[kHome], image.bytes(), true, false);
  }

  void spend(Courier& courier, std::size_t bytes, bool onTask, bool onMessage) const {
    const Costs& costs = prolog_.settings.costs;
    courier.clock +=
        static_cast<Nanoseconds>((onMessage ? costs.message : 0) + (onTask ? costs.packedTask : 0) +
                                 costs.packedByte * static_cast<double>(bytes));
    courier.scheduler->setClock(courier.clock);
  }

  std::vector<Courier> couriers_;
  std::vector<std::unique_ptr<SimulatedGuest>> guests_;
  /// Of each rank's courier or workers, leaving out the home's workers.
  std::vector<Nanoseconds> nextActs_;
};

void SimulatedGuest::alert() { simulation_.alert(prolog_.settings.rank); }

void SimulatedGuest::transmit(unsigned to, std::string bytes) {
  simulation_.transmit(prolog_.settings.rank, to, std::move(bytes));
}

}  // namespace

std::unique_ptr<Ranks> simulateRanks(PrologSystem& home) {
  return std::make_unique<Simulation>(home);
}

}  // namespace orrery::cluster
