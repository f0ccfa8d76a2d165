#include "engine/parallel/row.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace orrery {
namespace {

struct RowFixture {
  using enum Task::State;

  Task& insert(std::size_t place) {
    Task& task = row.insertAfter(place == 0 ? nullptr : tasks[place - 1], std::make_unique<Task>());
    tasks.insert(tasks.begin() + static_cast<std::ptrdiff_t>(place), &task);
    return task;
  }

  void remove(std::size_t place) {
    CHECK(row.remove(*tasks[place]).get() == tasks[place]);
    tasks.erase(tasks.begin() + static_cast<std::ptrdiff_t>(place));
  }

  /// Whether the links and the numbers both give the order of `tasks`.
  bool isInOrder() const {
    const Task* left = nullptr;
    const Task* task = &row.first();
    for (const Task* expected : tasks) {
      if (task != expected || task->left != left) return false;
      if (task->order <= (left != nullptr ? left->order.load() : 0)) return false;
      left = std::exchange(task, task->right);
    }
    return task == nullptr && row.size() == tasks.size();
  }

  Row row;
  std::vector<Task*> tasks;
};

}  // namespace

TEST_CASE_FIXTURE(RowFixture, "a row keeps its order through thousands of inserts at one place") {
  insert(0);
  insert(1);
  std::size_t (*place)(std::size_t) = nullptr;
  SUBCASE("after the first") {
    place = [](std::size_t) { return std::size_t{1}; };
  }
  SUBCASE("in the middle") {
    place = [](std::size_t size) { return size / 2; };
  }
  SUBCASE("before the last") {
    place = [](std::size_t size) { return size - 1; };
  }
  SUBCASE("at the end") {
    place = [](std::size_t size) { return size; };
  }
  for (int count = 0; count < 2000; ++count) {
    insert(place(tasks.size()));
    REQUIRE(isInOrder());
  }
}

TEST_CASE_FIXTURE(RowFixture, "a row lists its tasks by state as they come, change and go") {
  std::mt19937 random(1);
  insert(0);
  for (int turn = 0; turn < 2000; ++turn) {
    const std::size_t place = random() % tasks.size();
    if (turn % 2 == 0) {
      row.setState(*tasks[place],
                   static_cast<Task::State>(random() % (static_cast<int>(Finished) + 1)));
    } else if (random() % 40 < tasks.size() - 1) {
      remove(place);
    } else {
      insert(place + 1);
    }
    REQUIRE(isInOrder());
    for (const Task::State state : {Running, Ready, Deferred, Won}) {
      std::vector<Task*> expected;
      std::ranges::copy_if(tasks, std::back_inserter(expected),
                           [state](const Task* task) { return task->state == state; });
      REQUIRE(std::ranges::is_permutation(row.inState(state), expected));
      REQUIRE(row.leftmost(state) == (expected.empty() ? nullptr : expected.front()));
    }
  }
}

TEST_CASE_FIXTURE(RowFixture, "the leftmost task gives way to one that was ready in time") {
  insert(0).since = 30;
  insert(1).since = 20;
  insert(2).since = 10;
  CHECK(row.leftmost(Ready, 30) == tasks[0]);
  CHECK(row.leftmost(Ready, 29) == tasks[1]);
  CHECK(row.leftmost(Ready, 10) == tasks[2]);
  CHECK(row.leftmost(Ready, 9) == tasks[0]);
}

TEST_CASE_FIXTURE(RowFixture, "a row that has been emptied can be used again") {
  insert(0);
  remove(0);
  CHECK(row.size() == 0);
  CHECK(row.leftmost(Ready) == nullptr);
  insert(0);
  CHECK(isInOrder());
}

}  // namespace orrery
