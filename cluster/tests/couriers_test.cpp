// Real couriers and workers, with threads for ranks. It needs no MPI, so the sanitizers can run it.
#include <doctest/doctest.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "api/orrery.hpp"
#include "cluster/running/network.hpp"
#include "tests/support/paths.hpp"

namespace orrery::cluster {
namespace {

constexpr unsigned kRanks = 3;

struct Mailboxes {
  std::mutex mutex;
  std::vector<std::deque<Network::Message>> ofRank{kRanks};
  std::atomic<bool> isClosed{false};
};

class Mail final : public Network {
 public:
  Mail(Mailboxes& boxes, unsigned rank) : boxes_(boxes), rank_(rank) {}

  unsigned size() const override { return kRanks; }
  void send(unsigned to, std::string bytes) override {
    const std::scoped_lock lock(boxes_.mutex);
    boxes_.ofRank[to].push_back({rank_, std::move(bytes)});
  }
  std::optional<Message> receive() override {
    const std::scoped_lock lock(boxes_.mutex);
    std::deque<Message>& box = boxes_.ofRank[rank_];
    if (box.empty()) return {};
    Message first = std::move(box.front());
    box.pop_front();
    return first;
  }
  bool isBusy() const override { return false; }
  bool isClosed() const override { return boxes_.isClosed; }

 private:
  Mailboxes& boxes_;
  unsigned rank_;
};

class Guests {
 public:
  Guests() {
    for (unsigned rank = 1; rank < kRanks; ++rank) {
      threads_.emplace_back([this, rank] {
        Mail mail(boxes_, rank);
        serveAsGuest(mail);
      });
    }
  }
  ~Guests() { boxes_.isClosed = true; }

  std::shared_ptr<Network> homesEnd() { return std::make_shared<Mail>(boxes_, 0); }

 private:
  Mailboxes boxes_;
  std::vector<std::jthread> threads_;
};

std::string outputOfSearches(EngineOptions options) {
  std::string printed;
  options.output = [&](std::string_view text) { printed += text; };
  Engine engine(options);
  engine.consultFile(test::sourcePath("cluster/tests/searches.pl"));
  CHECK(engine.once("all"));
  CHECK((engine.statistics().remoteInferences > 0) == (options.ranks > 1));
  return printed;
}

}  // namespace

TEST_CASE("ranks of two workers print what one worker does, for one engine after another") {
  const std::string expected = outputOfSearches({.workers = 1});
  Guests guests;
  EngineOptions options{.workers = 2, .ranks = kRanks, .network = guests.homesEnd()};
  CHECK(outputOfSearches(options) == expected);
  options.grain = 20'000;
  CHECK(outputOfSearches(options) == expected);
}

}  // namespace orrery::cluster
