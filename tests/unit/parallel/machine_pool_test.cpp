#include "engine/parallel/machine_pool.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/unit/support/machines.hpp"

namespace orrery {
namespace {

constexpr Offset kLargeHeap = Offset{1} << 20;

struct PoolFixture : test::MachineMaker {
  /// One with a large heap of this number, all older than its choice point.
  std::unique_ptr<Machine> filledWith(std::int64_t number) {
    std::unique_ptr<Machine> machine = makeMachine();
    const Offset first = machine->allocate(kLargeHeap / sizeof(Cell));
    std::fill_n(&machine->at(first), kLargeHeap / sizeof(Cell), Cell::integer(number));
    machine->HB = machine->B->heapTop = machine->H;
    return machine;
  }

  std::unique_ptr<Machine> copyOf(Machine& source) {
    std::unique_ptr<Machine> copy = makeMachine();
    copy->copyFrom(source, source.B, ++lastId);
    return copy;
  }

  std::unique_ptr<Machine> withPages(Offset bytes) {
    std::unique_ptr<Machine> machine = makeMachine();
    machine->touchHeap(bytes);
    return machine;
  }

  const Machine* put(std::unique_ptr<Machine> machine) {
    const Machine* address = machine.get();
    pool.put(std::move(machine));
    return address;
  }

  /// Returns the bytes copied.
  std::size_t fillOrder() {
    std::size_t bytes = 0;
    while (std::optional<MachinePool::Chore> chore = pool.beginChore()) {
      bytes += pool.perform(*chore);
      pool.finishChore(std::move(*chore));
    }
    return bytes;
  }

  int made = 0;
  bool outOfMemory = false;
  BoundaryId lastId = 0;
  MachinePool pool{4, [this] {
                     if (outOfMemory) throw std::bad_alloc();
                     ++made;
                     return makeMachine();
                   }};
};

}  // namespace

TEST_CASE_FIXTURE(PoolFixture, "a pool makes a machine only when asked to take one that it lacks") {
  CHECK(pool.takeClosest(*makeMachine()) == nullptr);
  CHECK(made == 0);
  const Machine* machine = put(pool.take());
  CHECK(pool.take().get() == machine);
  CHECK(made == 1);
}

TEST_CASE_FIXTURE(PoolFixture, "a full pool keeps the machines that were used last") {
  for (int status = 1; status <= 6; ++status) {
    std::unique_ptr<Machine> machine = makeMachine();
    machine->haltStatus = status;
    pool.put(std::move(machine));
  }
  for (const int status : {6, 5, 4, 3, 0}) CHECK(pool.take()->haltStatus == status);
  CHECK(made == 1);
}

TEST_CASE_FIXTURE(PoolFixture, "the closest machine shares most heap, or else has most pages") {
  const auto source = filledWith(1);
  const Machine* roomy = put(withPages(2 * kLargeHeap));
  const Machine* relative = put(copyOf(*source));
  const Machine* small = put(withPages(kLargeHeap / 4));
  const Machine* fresh = put(makeMachine());
  for (const Machine* expected : {relative, roomy, small, fresh}) {
    CHECK(pool.takeClosest(*source).get() == expected);
  }
}

TEST_CASE_FIXTURE(PoolFixture, "chores fill an order, from spare machines before new ones") {
  put(makeMachine());
  pool.order(3, {.heap = kLargeHeap});
  CHECK(pool.ordered() == 3);
  CHECK(made == 0);
  CHECK(fillOrder() == 0);
  CHECK(pool.ordered() == 0);
  for (int count = 0; count < 3; ++count) CHECK(pool.take()->touchedHeap() >= kLargeHeap);
  CHECK(made == 2);
}

TEST_CASE_FIXTURE(PoolFixture, "an order may be for the pages of a deep stack") {
  put(withPages(kLargeHeap));
  pool.order(1, {.stack = kLargeHeap});
  fillOrder();
  CHECK(made == 0);
  CHECK(pool.take()->touchedStack() >= kLargeHeap);
}

TEST_CASE_FIXTURE(PoolFixture, "an order replaces the last, and counts the chores under way") {
  pool.order(4, {});
  MachinePool::Chore chore = pool.beginChore().value_or(MachinePool::Chore{});
  pool.order(2, {});
  CHECK(pool.ordered() == 1);
  pool.order(0, {});
  CHECK(pool.ordered() == 0);
  // What is under way will not have the heap of a new model.
  pool.order(2, {}, copyOf(*filledWith(1)));
  CHECK(pool.ordered() == 2);
  pool.finishChore(std::move(chore));
  pool.order(2, {});
  CHECK(pool.ordered() == 2);
}

TEST_CASE_FIXTURE(PoolFixture, "machines that were filled from a model need only a small copy") {
  const auto source = filledWith(7);
  put(copyOf(*filledWith(8)));
  const std::shared_ptr<const Machine> model = copyOf(*source);
  pool.order(2, {.heap = kLargeHeap}, model);
  CHECK(pool.model() == model);
  CHECK(fillOrder() >= 2 * kLargeHeap);
  CHECK(made == 1);
  for (int count = 0; count < 2; ++count) {
    const auto machine = pool.take();
    CHECK(machine->copyFrom(*source, source->B, ++lastId) < 1024);
    CHECK(machine->at(kLargeHeap / 2) == Cell::integer(7));
  }
}

TEST_CASE_FIXTURE(PoolFixture, "a chore that runs out of memory leaves nothing behind") {
  outOfMemory = true;
  pool.order(2, {});
  fillOrder();
  CHECK(pool.takeClosest(*makeMachine()) == nullptr);
  pool.order(2, {});
  CHECK(pool.ordered() == 2);
}

TEST_CASE_FIXTURE(PoolFixture, "releasing memory cancels only an order for large machines") {
  pool.order(2, {});
  pool.releaseMemory();
  CHECK(pool.ordered() == 2);
  pool.order(2, {.heap = kLargeHeap}, copyOf(*filledWith(1)));
  pool.releaseMemory();
  CHECK(pool.ordered() == 0);
  CHECK(pool.model() == nullptr);
}

TEST_CASE_FIXTURE(PoolFixture,
                  "a machine borrows far more pages than it has, and keeps its terms") {
  const auto machine = filledWith(7);
  put(withPages(kLargeHeap + kLargeHeap / 8));
  const Offset before = machine->touchedHeap();
  pool.lendPages(*machine);
  CHECK(machine->touchedHeap() == before);
  put(withPages(8 * kLargeHeap));
  pool.lendPages(*machine);
  CHECK(machine->touchedHeap() >= 8 * kLargeHeap);
  CHECK(machine->at(kLargeHeap / 2) == Cell::integer(7));
  CHECK(pool.take()->touchedHeap() == before);
}

}  // namespace orrery
