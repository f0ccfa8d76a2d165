#include "engine/parallel/reclaimer.hpp"

#include <doctest/doctest.h>

#include <array>
#include <string>

#include "engine/program/predicate.hpp"
#include "engine/task/globals.hpp"
#include "tests/unit/support/machines.hpp"

namespace orrery {
namespace {

constexpr std::size_t kAtomBytes = std::size_t{64} << 10;
constexpr std::size_t kReclaimerLimit = std::size_t{32} << 20;

struct ReclaimerFixture : test::MachineMaker {
  ReclaimerFixture() : MachineMaker({.grain = {}, .memoryLimit = kReclaimerLimit}) {}

  Cell newAtom() {
    return machine->atom(std::to_string(++atomCount) + std::string(kAtomBytes, 'a'));
  }

  static void keepOn(Machine& holder, Cell term) { holder.at(holder.allocate(1)) = term; }

  /// Returns how many atoms it took.
  int litterUntilDue() {
    int count = 0;
    for (; !reclaimer.isDue() && count < 1000; ++count) newAtom();
    REQUIRE(reclaimer.isDue());
    return count;
  }

  bool reclaim() { return reclaimer.reclaim(std::array{machine.get(), other.get()}); }

  std::unique_ptr<Machine> machine = makeMachine();
  std::unique_ptr<Machine> other = makeMachine();
  Reclaimer reclaimer{prolog.linker()};
  int atomCount = 0;
};

}  // namespace

TEST_CASE_FIXTURE(ReclaimerFixture, "unused atoms are freed once there are many") {
  const std::size_t before = prolog.atoms.bytes();
  CHECK(litterUntilDue() > 1);
  CHECK(reclaim());
  CHECK(prolog.atoms.bytes() < before + kAtomBytes);
  CHECK_FALSE(reclaimer.isDue());
}

TEST_CASE_FIXTURE(ReclaimerFixture, "an atom that anything holds is kept") {
  const Cell atom = newAtom();
  const std::string text(prolog.atoms.text(atom.asAtom()));
  SUBCASE("a heap") { keepOn(*machine, atom); }
  SUBCASE("the heap of another query") { keepOn(*other, atom); }
  SUBCASE("the name of a structure") { keepOn(*machine, Cell::functor(atom.asAtom(), 0)); }
  SUBCASE("a global variable") {
    prolog.globals.variables.try_emplace("user"_atom, prolog.storage)
        .first->second.set(Record(*machine, atom));
  }
  litterUntilDue();
  reclaim();
  REQUIRE(prolog.atoms.bytes() > kAtomBytes);
  const std::size_t kept = prolog.atoms.bytes();
  CHECK(machine->atom(text) == atom);
  CHECK(prolog.atoms.bytes() == kept);
}

TEST_CASE_FIXTURE(ReclaimerFixture, "the more atoms are live, the rarer the searches") {
  const int first = litterUntilDue();
  for (int count = 0; count < 2 * first; ++count) keepOn(*machine, newAtom());
  reclaim();
  CHECK(litterUntilDue() > first + first / 2);
}

TEST_CASE_FIXTURE(ReclaimerFixture, "tasks may make atoms for a while after a search is due") {
  const int count = litterUntilDue();
  CHECK_FALSE(reclaimer.isOverdue());
  for (int more = 0; more < 3 * count; ++more) newAtom();
  CHECK(reclaimer.isOverdue());
  reclaim();
  CHECK_FALSE(reclaimer.isOverdue());
}

TEST_CASE_FIXTURE(ReclaimerFixture, "live atoms past the memory limit are reported") {
  while (prolog.atoms.bytes() <= kReclaimerLimit + kAtomBytes) keepOn(*machine, newAtom());
  REQUIRE(reclaimer.isDue());
  CHECK_FALSE(reclaim());
  machine->reset();
  litterUntilDue();
  CHECK(reclaim());
}

TEST_CASE_FIXTURE(ReclaimerFixture, "erased clauses are freed once there are many") {
  Database& database = prolog.database();
  const Cell head = machine->atom("passing");
  int count = 0;
  for (; !reclaimer.isDue() && count < 100'000; ++count) {
    Predicate& predicate = database.define(*machine, "user"_atom, machine->functorOf(head));
    database.addClause(*machine, predicate, head, "true"_cell, DialectId::Iso);
    database.abolish(*machine, predicate);
  }
  CHECK(count > 10);
  REQUIRE(reclaimer.isDue());
  CHECK(database.garbageCount() > 0);
  reclaim();
  CHECK(database.garbageCount() == 0);
  CHECK_FALSE(reclaimer.isDue());
}

}  // namespace orrery
