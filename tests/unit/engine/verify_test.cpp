// The checks of a checked build are only as good as their ability to fail.
#include "engine/machine/verify.hpp"

#include <doctest/doctest.h>

#include <string>

#include "builtins/io/term_text.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/support/machines.hpp"

namespace orrery {
namespace {

/// A machine that is paused at spin/1, with a frame, a choice point, a trail entry and garbage.
struct PausedFixture : test::MachineMaker {
  static constexpr std::size_t kArity = 1;

  PausedFixture()
      : MachineMaker({.sharing = Sharing::All, .grain = {}, .native = NativeMode::Off}) {
    for (const std::string_view clause :
         {"go :- length(_, 300), T = f(Old, 2.5), pick(N), Old = g(N, _), spin([N]), spin(T)",
          "pick(1) :- true", "pick(2) :- true", "pick(3) :- true", "spin(X) :- spin(X)"}) {
      const Cell rule = parseTerm(*machine, {}, clause).term;
      const Cell head = machine->argument(rule, 0);
      Database& database = prolog.database();
      database.addClause(*machine, database.define(*machine, "user"_atom, machine->functorOf(head)),
                         head, machine->argument(rule, 1), DialectId::Iso);
    }
    machine->start(machine->atom("go"));
    for (int quanta = 0; quanta < 50; ++quanta) REQUIRE(machine->run(100) == Stop::Paused);
    sound = verify(*machine, kArity);
    REQUIRE(sound.fault == "");
  }

  bool finds(std::string_view fault) const {
    const Finding finding = verify(*machine, kArity, &sound);
    INFO(finding.fault);
    CHECK(finding.fault != "");
    return test::contains(finding.fault, fault);
  }

  Cell& liveSlot() const { return machine->E->slot(siteOf(machine->CP).slots.at(0)); }

  /// As the scheduler does, with a boundary so many steps ahead.
  std::unique_ptr<Machine> handOver(std::uint64_t step) {
    machine->frontier.anchorAt(machine->B->previous).boundaries.push_back({step, 1});
    std::unique_ptr<Machine> taker = makeMachine();
    taker->copyFrom(*machine, machine->B, 1);
    step > 1 ? taker->startSkipping() : taker->stopSkipping();
    return taker;
  }

  std::unique_ptr<Machine> machine = makeMachine();
  Finding sound;
};

}  // namespace

TEST_CASE_FIXTURE(PausedFixture, "a collection moves the terms, and keeps their fingerprint") {
  machine->list(std::vector(1000, kNil));
  liveSlot() = machine->compound("moved", {liveSlot()});
  sound = verify(*machine, kArity);
  const Cell before = liveSlot();
  machine->ownTask().requestCollection();
  REQUIRE(machine->run(0) == Stop::Paused);
  CHECK(liveSlot() != before);
  CHECK(verify(*machine, kArity, &sound).fault == "");
}

TEST_CASE_FIXTURE(PausedFixture, "a root that a collection has missed is found") {
  SUBCASE("if it points past the heap") {
    liveSlot() = Cell::pointer(Tag::Structure, machine->H);
    CHECK(finds("outside the heap"));
  }
  SUBCASE("if it points into another term") {
    liveSlot().bits += sizeof(Cell);
    CHECK(finds("no functor"));
  }
  SUBCASE("if it happens to point to a good term") {
    liveSlot() = machine->X[0];
    CHECK(finds("a root was missed"));
  }
}

TEST_CASE_FIXTURE(PausedFixture, "a change with no trail entry is found") {
  SUBCASE("in one machine") {
    machine->TR = machine->trailAt(machine->B->trailTop);
    CHECK(finds("no trail entry"));
  }
  SUBCASE("by the seal, if it is to a constant") {
    const Offset cell = Store::argumentsOf(machine->deref(liveSlot())) + sizeof(Cell);
    machine->seal.take(*machine, machine->B->heapTop);
    machine->assign(cell, kNil);
    CHECK(verify(*machine, kArity).fault == "");
    machine->TR -= 2;
    CHECK(finds("since the heap was sealed"));
  }
  SUBCASE("before it happens") {
    machine->HB = 0;
    CHECK(finds("HB is too low"));
  }
  SUBCASE("by a copy, if it is to a constant") {
    const std::unique_ptr<Machine> taker = handOver(1);
    CHECK(verifyCopy(*machine, *taker).fault == "");
    machine->cells(machine->deref(liveSlot()))[2] = kNil;
    CHECK(test::contains(verifyCopy(*machine, *taker).fault, "the heaps differ"));
  }
}

TEST_CASE_FIXTURE(PausedFixture, "a wrong boundary is found") {
  const Level level = machine->B->previous;
  SUBCASE("on a level with no choice point") {
    machine->frontier.anchorAt(level + 8);
    CHECK(finds("no choice point"));
  }
  SUBCASE("at a step that has been taken") {
    machine->frontier.anchorAt(level).boundaries.push_back({0, 1});
    CHECK(finds("has been passed"));
  }
  SUBCASE("that the giver and the taker differ on") {
    const std::unique_ptr<Machine> taker = handOver(2);
    CHECK(verifyHandOver(*machine, *taker, level, 2).fault == "");
    CHECK(test::contains(verifyHandOver(*machine, *taker, level, 3).fault, "nearest boundary"));
    taker->stopSkipping();
    CHECK(test::contains(verifyHandOver(*machine, *taker, level, 2).fault, "skip exactly"));
  }
}

TEST_CASE_FIXTURE(PausedFixture, "a broken stack is found") {
  SUBCASE("a frame") {
    machine->E->distance += 1 << 20;
    CHECK(finds("frame's link"));
  }
  SUBCASE("a choice point") {
    machine->B->heapTop = machine->H + sizeof(Cell);
    CHECK(finds("higher heap"));
  }
  SUBCASE("a cleanup handler") {
    machine->cleanups.push(machine->levelOf(machine->B));
    CHECK(finds("cleanup handler"));
  }
}

}  // namespace orrery
