// Many threads on one snapshot, and on one pool of workers.
#include <doctest/doctest.h>
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "tests/support/child.hpp"
#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kFixedRules = R"(
  :- parallel between/3.
  :- dynamic stock/2, seen/1.
  :- forall(between(1, 100, N), assertz(stock(N, N))).
  burn(N) :- N > 0 -> M is N - 1, burn(M) ; true.
  serve(Customer, Item, Reply) :-
      \+ seen(_), assertz(seen(Customer)),
      retract(stock(Item, Item)), assertz(stock(Item, Customer)),
      findall(Owner, stock(Item, Owner), [Customer]),
      aggregate_all(sum(P), (between(1, 20, _), burn(100), price(P)), Sum),
      edition(Name), tax(Tax), Reply = reply(Name, Tax, Sum).
)";

std::string rulesOfEdition(int edition) {
  const std::string number = std::to_string(edition);
  return "edition(edition_" + number + "). price(" + number + "). tax(T) :- T is -" + number + ".";
}

/// Of the whole process. The sanitizers' allocators do not count in this way, and give 0.
std::size_t bytesInUse() {
  const struct mallinfo2 counts = mallinfo2();
  return counts.uordblks + counts.hblkhd;
}

class Service {
 public:
  Service() : editor_({.workers = 2}), current_(load()) {}

  /// By turns from the engine that has loaded all editions, from the last snapshot, and afresh.
  void reload() {
    const int edition = ++edition_;
    std::optional<Engine> other;
    if (edition % 3 == 1) other.emplace(current());
    if (edition % 30 == 2) other.emplace(EngineOptions{.workers = 2}).consultText(kFixedRules);
    Engine& engine = other ? *other : editor_;
    engine.consultText(rulesOfEdition(edition), "edition");
    Snapshot next = engine.snapshot();
    const std::lock_guard lock(mutex_);
    std::swap(current_, next);
  }

  /// Whether the reply is that of one edition, no older than the one that it began under.
  bool serve(int request) {
    const int oldest = edition_ - 1;
    Engine engine(current());
    const std::string customer = "customer_" + std::to_string(request);
    if (request % 7 == 0) engine.once("assertz(" + customer + "(new)), " + customer + "(new)");
    if (request % 61 == 0) engine.once("abolish(seen/1), dynamic(seen/1)");
    const auto answer = engine.once("serve(C, I, R)", {{"C", customer}, {"I", 1 + request % 100}});
    const Term reply = answer.value()["R"];
    const int edition = -reply[1].as<int>();
    return edition >= oldest && reply[0].is("edition_" + std::to_string(edition)) &&
           reply[2].as<int>() == 20 * edition;
  }

  Snapshot current() {
    const std::lock_guard lock(mutex_);
    return current_;
  }

 private:
  Snapshot load() {
    editor_.consultText(kFixedRules);
    editor_.consultText(rulesOfEdition(0), "edition");
    return editor_.snapshot();
  }

  Engine editor_;
  std::atomic<int> edition_{0};
  std::mutex mutex_;
  Snapshot current_;
};

/// Each client serves two requests for each step that the caller takes, whoever is the faster.
void serveDuring(Service& service, int steps, const std::function<void()>& step) {
  static std::atomic<int> requests{0};
  std::atomic<int> taken{0};
  std::atomic<int> wrong{0};
  {
    std::vector<std::jthread> clients(8);
    for (std::jthread& client : clients) {
      client = std::jthread([&] {
        for (int turn = 0; turn < 2 * steps; ++turn) {
          for (int seen = taken; seen < turn / 2; seen = taken) taken.wait(seen);
          if (!service.serve(++requests)) ++wrong;
        }
      });
    }
    while (taken < steps) {
      step();
      ++taken;
      taken.notify_all();
    }
  }
  CHECK(wrong == 0);
}

}  // namespace

TEST_CASE("eight threads serve while the snapshot is replaced a thousand times") {
  Service service;
  const auto reload = [&] { service.reload(); };
  serveDuring(service, 250, reload);
  const std::size_t early = bytesInUse();
  serveDuring(service, 750, reload);
  // One snapshot takes over a megabyte, and there have been 12,000 engines since.
  CHECK(bytesInUse() <= early + (std::size_t{1} << 20));
}

TEST_CASE("engines and their atoms leave nothing behind in a snapshot that stays") {
  Service service;
  serveDuring(service, 100, [] {});
  const std::size_t early = bytesInUse();
  serveDuring(service, 500, [] {});
  CHECK(bytesInUse() <= early + (std::size_t{256} << 10));
}

TEST_CASE("the engines of a pool have no other threads, and give sequential answers") {
  const WorkerPool pool(2);
  std::mutex mutex;
  std::set<pid_t> helpers;
  static thread_local bool isClient = false;
  Engine source({.grain = 0, .pool = pool});
  const auto isHelped = [&] {
    const std::lock_guard lock(mutex);
    if (!isClient) helpers.insert(::gettid());
    return !isClient;
  };
  isClient = true;
  source.define("is_helped", isHelped, {.purity = Purity::Pure});
  source.consultText(std::string(kFixedRules) + R"(
    search(X) :- once((between(1, inf, _), is_helped)),
        findall(N, (between(1, 300, N), burn(50), N mod 100 =:= 0), X).)");
  const Snapshot snapshot = source.snapshot();
  CHECK(resultOf(source, "search(X)") == "[100,200,300]");

  std::array<std::string, 6> results;
  {
    std::vector<std::jthread> clients;
    for (std::string& result : results) {
      clients.emplace_back([&] {
        isClient = true;
        Engine engine(snapshot);
        result = resultOf(engine, "search(X)");
      });
    }
  }
  for (const std::string& result : results) CHECK(result == "[100,200,300]");
  CHECK(helpers.size() <= pool.threads());
}

// Neither sanitizer supports a fork while other threads run. One cannot start a thread in the
// child, and the other's allocator may be left locked there.
#if !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
TEST_CASE("a forked child can use a snapshot that other threads were using") {
  Service service;
  const Snapshot snapshot = service.current();
  serveDuring(service, 30, [&] {
    CHECK(inChild([&] {
            Engine engine(snapshot, {.grain = 0});
            return resultOf(engine, "serve(child, 1, X), list_to_assoc([], _)");
          }) == "reply(edition_0,0,0)");
  });
}
#endif

}  // namespace orrery::test
