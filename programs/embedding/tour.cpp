// The C++ interface, one feature at a time. The manual quotes these functions.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <orrery.hpp>
#include <orrery_recorder.hpp>

namespace {

void askQuestions() {
  orrery::Engine engine;
  engine.consultText(R"(
    parent(ada, byron).  parent(ada, ralph).  parent(ralph, mary).
    ancestor(Old, Young) :- parent(Old, Young).
    ancestor(Old, Young) :- parent(Old, Child), ancestor(Child, Young).
  )");
  for (const auto& answer : engine.query("ancestor(Old, Young)", {{"Old", "ada"}})) {
    std::cout << answer["Young"].as<std::string>() << '\n';
  }
}

void leaveEarly(orrery::Engine& engine) {
  for (const auto& answer : engine.query("between(1, inf, N), N * N > 2000")) {
    std::cout << answer["N"].as<int>() << '\n';
    if (answer["N"].as<int>() == 46) break;
  }
}

void prepareOnce(orrery::Engine& engine) {
  const orrery::PreparedQuery sort = engine.prepare("msort(Items, Sorted)");
  if (const auto answer = sort.once({{"Items", std::vector{3, 1, 2}}})) {
    const auto sorted = (*answer)["Sorted"].as<std::vector<int>>();
    std::cout << sorted.front() << " to " << sorted.back() << '\n';
  }
}

void buildTerms(orrery::Engine& engine) {
  using orrery::Term;
  const Term sum = Term::compound("+", {Term::compound("^", {2, 100}), 1});
  const Term value = engine.once("Value is Sum", {{"Sum", sum}}).value()["Value"];
  std::cout << engine.format(sum) << " = " << value.toString() << '\n';
}

void defineFunctions(orrery::Engine& engine) {
  const auto hypotenuse = [](double a, double b) { return std::hypot(a, b); };
  engine.define("hypotenuse", hypotenuse, {.purity = orrery::Purity::Pure});
  engine.define("say", [](const std::string& text) { std::cout << text << '\n'; });
  engine.define("swap", 2, [](orrery::Call& call) {
    if (!call[0].is("-", 2)) return false;
    call.bind(1, orrery::Term::compound("-", {call[0][1], call[0][0]}));
    return true;
  });
  engine.once("hypotenuse(3, 4, H), swap(H-long, S), term_to_atom(S, Text), say(Text)");
}

void defineEnumerator(orrery::Engine& engine) {
  static const std::map<std::string, int> stock{{"bolts", 40}, {"cogs", 7}, {"nuts", 25}};
  engine.defineEnumerator("stock", 2, [](const orrery::Call&) {
    return [item = stock.begin()](orrery::Call& call) mutable {
      call.bind(0, item->first);
      call.bind(1, item->second);
      return ++item == stock.end() ? orrery::Yield::LastSolution : orrery::Yield::Solution;
    };
  });
  engine.once("forall((stock(Part, Count), Count > 10), writeln(Part))");
}

void crossExceptions(orrery::Engine& engine) {
  engine.define("open_valve", [](int) { throw std::runtime_error("the valve is stuck"); });
  engine.once("catch(open_valve(1), error(host_error(Why), _), writeln(Why))");
  try {
    engine.once("open_valve(first)");
  } catch (const orrery::PrologException& error) {
    std::cout << error.ball()[0].toString() << '\n';
  }
}

void confine() {
  std::string printed;
  orrery::Engine engine({.workers = 1,
                         .memoryLimit = 64 << 20,
                         .systemAccess = false,
                         .output = [&](std::string_view text) { printed += text; }});
  try {
    engine.once("write(working), repeat, fail", {}, {.seconds = 10, .inferences = 100'000});
  } catch (const orrery::Interrupted& stop) {
    std::cout << printed << ": " << stop.what() << '\n';
  }
}

void record() {
  orrery::Engine engine({.simulatedWorkers = 8});
  engine.consultText(":- parallel between/3.");
  orrery::Recorder recorder(engine);
  engine.once("forall(between(1, 100000, N), N > 0)");
  const orrery::Recording recording = recorder.finish();
  const bool shared = std::ranges::any_of(recording.events, [](const auto& event) {
    return event.kind == orrery::RecordedEvent::Kind::HandedOver;
  });
  std::cout << (shared ? "the search was shared" : "one worker did it all") << '\n';
}

}  // namespace

int main() {
  // Prolog writes to the descriptor, so C++ must not hold text back if the order is to be kept.
  std::cout << std::unitbuf;
  askQuestions();
  orrery::Engine engine;
  leaveEarly(engine);
  prepareOnce(engine);
  buildTerms(engine);
  defineFunctions(engine);
  defineEnumerator(engine);
  crossExceptions(engine);
  confine();
  record();
}
