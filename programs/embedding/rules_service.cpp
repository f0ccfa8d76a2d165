// A pricing service. Several threads answer requests, each in an engine of its own, and the rules
// are replaced while they do. A request that has begun ends under the rules that it began with.
#include <iostream>
#include <latch>
#include <mutex>
#include <orrery.hpp>
#include <thread>

namespace {

constexpr const char* kPricing = R"(
  :- dynamic basket/2.

  quote(Tariff, Total) :-
      tariff(Tariff),
      aggregate_all(sum(Cost), line(Cost), Total).

  line(Cost) :-
      basket(Item, Count),
      price(Item, Each),
      ( discount(Item, Count, Percent) -> true ; Percent = 0 ),
      Cost is Count * Each * (100 - Percent) // 100.
)";

constexpr const char* kWinter = "tariff(winter).  discount(_, Count, 10) :- Count >= 10.";
constexpr const char* kFaulty = "tariff(spring).\ndiscount(tea, _, 50";
constexpr const char* kSpring = "tariff(spring).  discount(tea, _, 50).";

using Basket = std::map<std::string, int>;

class RulesService {
 public:
  explicit RulesService(const std::map<std::string, int>& prices)
      : catalogue_(catalogueOf(prices)), current_(catalogue_) {}

  /// If the rules are faulty, it throws and the old ones stay.
  void reload(std::string_view rules) {
    orrery::Engine engine(catalogue_, {.errors = [](std::string_view) {}});
    engine.consultText(rules, "tariff");
    const orrery::Snapshot next = engine.snapshot();
    const std::lock_guard lock(mutex_);
    current_ = next;
  }

  /// No other request sees the basket, and it goes with the engine.
  orrery::Engine begin(const Basket& basket) const {
    orrery::Engine engine(current());
    engine.addFacts("basket", basket);
    return engine;
  }

  static std::string finish(orrery::Engine& request) {
    const orrery::Answer answer = request.once("quote(Tariff, Total)", {}, {.seconds = 60}).value();
    return answer["Total"].toString() + " in " + answer["Tariff"].name();
  }

 private:
  static orrery::Snapshot catalogueOf(const std::map<std::string, int>& prices) {
    orrery::Engine engine({.workers = 1, .systemAccess = false});
    engine.consultText(kPricing);
    engine.addFacts("price", prices);
    return engine.snapshot();
  }

  orrery::Snapshot current() const {
    const std::lock_guard lock(mutex_);
    return current_;
  }

  const orrery::Snapshot catalogue_;
  mutable std::mutex mutex_;
  orrery::Snapshot current_;
};

}  // namespace

int main() {
  RulesService service({{"tea", 300}, {"scone", 150}, {"jam", 420}});
  service.reload(kWinter);

  const std::vector<Basket> baskets{{{"tea", 2}}, {{"scone", 12}, {"jam", 1}}, {{"tea", 10}}};
  std::vector<std::string> replies(baskets.size());
  std::latch begun(std::ssize(baskets));
  std::latch reloaded(1);
  std::vector<std::thread> clients;
  clients.reserve(baskets.size());
  for (std::size_t client = 0; client < baskets.size(); ++client) {
    clients.emplace_back([&, client] {
      orrery::Engine early = service.begin(baskets[client]);
      begun.count_down();
      reloaded.wait();
      orrery::Engine late = service.begin(baskets[client]);
      replies[client] = RulesService::finish(early) + ", " + RulesService::finish(late);
    });
  }

  begun.wait();
  try {
    service.reload(kFaulty);
  } catch (const orrery::LoadFailure& failure) {
    const orrery::LoadFailure::Error& error = failure.details().front();
    std::cout << "kept the old rules: " << error.file << " is faulty at line " << error.line
              << '\n';
  }
  service.reload(kSpring);
  reloaded.count_down();

  for (std::thread& client : clients) client.join();
  for (const std::string& reply : replies) std::cout << reply << '\n';
}
