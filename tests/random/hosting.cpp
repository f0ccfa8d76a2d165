#include "tests/random/hosting.hpp"

namespace orrery::test {

void defineHostPredicates(Engine& engine, const std::function<void(std::string_view)>& record) {
  const auto quietly = [](Yielder& yield, int last) {
    for (int value = 1; value <= last; ++value) yield(value);
  };
  const auto aloud = [record](Yielder& yield, int last) {
    for (int value = 1; value <= last; ++value) {
      record("<yield " + std::to_string(value) + ">");
      yield(value);
    }
  };
  engine.defineGenerator("host_count", 2, quietly, {.purity = Purity::Pure});
  engine.defineGenerator("host_count_aloud", 2, aloud);

  engine.define("host_once", 1, [](Call& call) {
    const auto answer = call.engine().once("Goal, Proved = Goal", {{"Goal", call[0]}});
    if (answer) call.bind(0, (*answer)["Proved"]);
    return answer.has_value();
  });
  engine.define("host_add_fact", 2, [](Call& call) {
    call.engine().addFacts("fact", 2, call.arguments());
    return true;
  });
}

}  // namespace orrery::test
