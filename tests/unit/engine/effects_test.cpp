#include <doctest/doctest.h>

#include <csignal>
#include <string>

#include "tests/support/child.hpp"
#include "tests/support/skip.hpp"
#include "tests/unit/support/machines.hpp"

namespace orrery {
namespace {

std::string endOfBuiltin(Effect effect, Builtin::Function function) {
  return test::inChild([&] {
    test::MachineMaker maker;
    const Builtin row{"tried", 0, effect, function};
    maker.prolog.database().addBuiltin(row);
    const std::unique_ptr<Machine> machine = maker.makeMachine();
    machine->start(machine->atom("tried"));
    std::signal(SIGABRT, SIG_DFL);
    while (machine->run(100) == Stop::Paused) {
    }
    return "ran";
  });
}

}  // namespace

TEST_CASE("a builtin is held to the effect that it declares") {
  if (!kChecked) return test::reportSkipped("it needs a checked build");
  const std::string aborted = "signal " + std::to_string(SIGABRT);
  const Builtin::Function readsTask = [](Context& context, const Cell*) {
    return context.ownTask().choiceLevel() > 0;
  };
  CHECK(endOfBuiltin(Effect::Pure, readsTask) == aborted);
  CHECK(endOfBuiltin(Effect::Local, readsTask) == "ran");

  const Builtin::Function setsRoot = [](Context& context, const Cell*) {
    context.assign(Context::rootOffset(Root::Races), Cell::integer(0));
    return true;
  };
  CHECK(endOfBuiltin(Effect::Pure, setsRoot) == aborted);

  const Builtin::Function writes = [](Context& context, const Cell*) {
    context.writes(kFileSystem);
    return true;
  };
  CHECK(endOfBuiltin(Effect::Streams, writes) == aborted);
  CHECK(endOfBuiltin(Effect::Ordered, writes) == "ran");

  const Builtin::Function asksFirst = [](Context& context, const Cell*) {
    context.requireTurn();
    context.writes(kFileSystem);
    return true;
  };
  CHECK(endOfBuiltin(Effect::Pure, asksFirst) == "ran");
}

}  // namespace orrery
