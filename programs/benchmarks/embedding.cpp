// What it costs to cross between C++ and Prolog. Prints a Markdown table.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <orrery.hpp>

namespace {

constexpr int kRounds = 7;

void require(bool holds) {
  if (!holds) throw std::runtime_error("a wrong answer");
}

/// Prints the median of several rounds, each of which does the work `count` times.
void measure(const char* what, int count, const std::function<void(int)>& round) {
  std::vector<double> microseconds;
  for (int number = 0; number < kRounds; ++number) {
    const auto start = std::chrono::steady_clock::now();
    round(count);
    const std::chrono::duration<double, std::micro> spent =
        std::chrono::steady_clock::now() - start;
    microseconds.push_back(spent.count() / count);
  }
  std::ranges::sort(microseconds);
  std::printf("| %s | %.2f |\n", what, microseconds[kRounds / 2]);
}

void measureQueries(orrery::Engine& engine) {
  engine.consultText("double(X, Y) :- Y is 2 * X.");
  const orrery::PreparedQuery twice = engine.prepare("double(X, Y)");
  measure("A prepared query with one parameter and one answer", 100'000, [&](int count) {
    for (int x = 0; x < count; ++x) require(twice.once({{"X", x}}).value()["Y"].as<int>() == 2 * x);
  });
  measure("The same query from text", 20'000, [&](int count) {
    for (int x = 0; x < count; ++x) {
      require(engine.once("double(X, Y)", {{"X", x}}).value()["Y"].as<int>() == 2 * x);
    }
  });
  measure("One more answer of an open query", 200'000, [&](int count) {
    int expected = 0;
    for (const auto& answer : engine.query("between(1, N, X)", {{"N", count}})) {
      require(answer["X"].as<int>() == ++expected);
    }
  });
}

void measureHostPredicates(orrery::Engine& engine) {
  engine.define("next", [](int number) { return number + 1; });
  engine.consultText("count(N, N) :- !.  count(I, N) :- next(I, J), count(J, N).");
  measure("A call of a host predicate", 200'000, [&](int count) {
    require(engine.once("count(0, N)", {{"N", count}}).has_value());
  });
}

void measureSolutions(orrery::Engine& engine) {
  engine.defineEnumerator("stepped", 2, [](const orrery::Call& first) {
    return [last = first[0].as<int>(), number = 0](orrery::Call& call) mutable {
      if (++number > last) return orrery::Yield::NoMore;
      call.bind(1, number);
      return orrery::Yield::Solution;
    };
  });
  engine.defineGenerator("yielded", 2, [](orrery::Yielder& yield, int last) {
    for (int number = 1; number <= last; ++number) yield(number);
  });
  const auto running = [&engine](const char* goal) {
    return [&engine, goal](int count) { require(!engine.once(goal, {{"N", count}})); };
  };
  measure("A step of an enumerator", 200'000, running("stepped(N, _), fail"));
  measure("A yield of a generator", 200'000, running("yielded(N, _), fail"));
  measure("A generator: started, and cut off at its first solution", 20'000,
          running("between(1, N, _), once(yielded(2, _)), fail"));
}

void measureFacts(bool inBulkOnly) {
  std::vector<std::tuple<int, std::string, double>> rows;
  rows.reserve(100'000);
  for (int number = 0; number < 100'000; ++number) {
    rows.emplace_back(number, "name " + std::to_string(number % 1000), number / 4.0);
  }
  measure("A new engine, and `addFacts` of 100,000 rows of three values", 1,
          [&](int) { orrery::Engine().addFacts("row", rows); });
  if (inBulkOnly) return;
  measure("The same with a prepared `assertz/1` for each row", 1, [&](int) {
    orrery::Engine engine;
    const orrery::PreparedQuery add = engine.prepare("assertz(row(A, B, C))");
    for (const auto& [a, b, c] : rows) add.once({{"A", a}, {"B", b}, {"C", c}});
  });
}

void measureEngines() {
  measure("A new engine: made, asked one query and destroyed", 50, [](int count) {
    while (count-- > 0) require(orrery::Engine().once("atom(a)").has_value());
  });
  measure("The same, consulting a text first", 20, [](int count) {
    while (count-- > 0) {
      orrery::Engine engine;
      engine.consultText("planet(mars).");
      require(engine.once("planet(mars)").has_value());
    }
  });
}

}  // namespace

// With any argument it measures only addFacts, for python/benchmark.py.
int main(int argc, char** /*argv*/) {
  if (argc > 1) {
    measureFacts(true);
    return 0;
  }
  std::puts("| Operation | Microseconds |\n| --- | ---: |");
  orrery::Engine engine;
  measureQueries(engine);
  measureHostPredicates(engine);
  measureSolutions(engine);
  measureFacts(false);
  measureEngines();
}
