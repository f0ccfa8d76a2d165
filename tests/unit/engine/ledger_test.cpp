#include "engine/task/ledger.hpp"

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/terms/atoms/atom_table.hpp"

namespace orrery {
namespace {

/// Keeps what it is given, and fails past its capacity.
class Page final : public TaskStream {
 public:
  void deliver(std::string_view bytes) override { text += bytes; }
  bool hasFailed() const override { return text.size() > capacity; }
  void beginTrial() override {
    if (!std::exchange(onTrial_, true)) beforeTrial_ = text;
  }
  void endTrial(bool undo) override {
    if (std::exchange(onTrial_, false) && undo) text = beforeTrial_;
  }
  void publish(PrologSystem& /*prolog*/, StreamRole /*role*/) override {}
  std::size_t bytes() const override { return text.size(); }

  std::string text;
  std::size_t capacity = SIZE_MAX;

 private:
  bool onTrial_ = false;
  std::string beforeTrial_;
};

using Integers = std::vector<std::int64_t>;

struct LedgerFixture {
  ~LedgerFixture() {
    CHECK(left.isConsistent());
    CHECK(right.isConsistent());
  }

  void add(Ledger& ledger, const Integers& numbers) {
    for (const std::int64_t each : numbers) ledger.bags.back().append(store, Cell::integer(each));
  }

  Integers close(Ledger& ledger) {
    Integers numbers;
    for (Cell rest = ledger.bags.back().take(store); rest != kNil; rest = store.argument(rest, 1)) {
      numbers.push_back(store.argument(rest, 0).asInteger());
    }
    ledger.closeBag();
    return numbers;
  }

  void endLeftIntoRight() { right.prepend(std::exchange(left, {})); }

  AtomTable atoms;
  Store store{atoms, std::size_t{1} << 28};
  Ledger left;
  Ledger right;
  Page out;
  Page errors;
};

}  // namespace

TEST_CASE_FIXTURE(LedgerFixture,
                  "solutions come out in sequential order, whoever found them first") {
  left.openBag(Bag::Kind::List, 100);
  add(left, {1});
  right.inherit(left, 200);
  Ledger third;
  third.inherit(right, 200);
  add(third, {5});
  add(right, {3, 4});
  add(left, {2});
  CHECK_FALSE(left.isPartial());

  third.prepend(std::exchange(right, {}));
  CHECK(third.isPartial());
  third.prepend(std::exchange(left, {}));
  CHECK_FALSE(third.isPartial());
  CHECK(close(third) == Integers{1, 2, 3, 4, 5});
}

TEST_CASE_FIXTURE(LedgerFixture, "a bag of many chunks keeps its order") {
  Integers all(400'000);
  for (std::int64_t number = 0; std::int64_t & each : all) each = number++;
  left.openBag(Bag::Kind::List, 100);
  right.inherit(left, 200);
  add(left, {all.begin(), all.begin() + 150'000});
  add(right, {all.begin() + 150'000, all.end()});
  endLeftIntoRight();
  CHECK(right.bytes() >= 2 * sizeof(Cell) * all.size());
  CHECK((close(right) == all));
  CHECK(right.bytes() == 0);
}

TEST_CASE_FIXTURE(LedgerFixture, "a task inherits only the bags that are older than its start") {
  left.openBag(Bag::Kind::Count, 100);
  left.bags.back().count = 3;
  left.openBag(Bag::Kind::List, 200);
  right.inherit(left, 200);
  REQUIRE(right.bags.size() == 1);
  CHECK(right.bags.back().count == 0);
  right.bags.back().count = 4;

  right.openBag(Bag::Kind::List, 200);
  CHECK_FALSE(right.isPartial());
  add(right, {7});
  left.abandonFrom(200);
  endLeftIntoRight();
  CHECK(close(right) == Integers{7});
  CHECK(right.bags.back().count == 7);
}

TEST_CASE_FIXTURE(LedgerFixture, "a bag that a task has left and opened anew is its own") {
  left.openBag(Bag::Kind::List, 100);
  add(left, {1});
  right.inherit(left, 200);
  right.abandonFrom(100);
  right.openBag(Bag::Kind::List, 100);
  add(right, {2});
  endLeftIntoRight();
  CHECK(close(right) == Integers{2});
}

TEST_CASE_FIXTURE(LedgerFixture, "held text comes out in sequential order, on each stream") {
  right.hold(out, "c");
  right.hold(errors, "2");
  left.hold(out, "a");
  left.hold(errors, "1");
  left.hold(out, "b");
  endLeftIntoRight();
  CHECK(out.text.empty());
  CHECK(right.heldBytes() >= 5);
  right.deliver();
  CHECK(out.text == "abc");
  CHECK(errors.text == "12");
  CHECK(right.heldBytes() == 0);
}

TEST_CASE_FIXTURE(LedgerFixture, "the held line starts at the stream's last newline") {
  left.hold(out, "one\ntwo");
  left.hold(errors, "\n");
  left.hold(out, " three");
  CHECK(left.heldLine(out) == "\ntwo three");
  right.hold(out, "four");
  CHECK(right.heldLine(out) == "four");
  CHECK(right.heldLine(errors).empty());
}

TEST_CASE_FIXTURE(LedgerFixture, "a delivery that fails leaves every stream as it was") {
  out.text = "old";
  left.hold(out, "a");
  left.hold(errors, "bc");
  left.hold(out, "d");
  SUBCASE("with room") {
    CHECK(left.tryToDeliver());
    CHECK(out.text == "oldad");
  }
  SUBCASE("without") {
    errors.capacity = 1;
    CHECK_FALSE(left.tryToDeliver());
    CHECK(out.text == "old");
    CHECK(errors.text.empty());
  }
}

TEST_CASE_FIXTURE(LedgerFixture, "skipping leaves nothing in the ledger") {
  left.openBag(Bag::Kind::List, 100);
  add(left, {1});
  left.hold(out, "skipped");
  left.restart();
  left.deliver();
  CHECK(out.text.empty());
  CHECK(left.isPartial());
  CHECK(close(left).empty());
}

TEST_CASE_FIXTURE(LedgerFixture,
                  "a stream passes to the right, and then gets the text held for it") {
  const auto older = std::make_shared<Page>();
  const auto newer = std::make_shared<Page>();
  left.streams.list = {{older, StreamRole::Open, 100, true}, {newer, StreamRole::Open, 200, true}};
  right.inherit(left, 200);
  CHECK(right.streams.opening(*newer) == nullptr);
  CHECK_FALSE(right.streams.owns(*older));
  right.hold(*older, "late");
  right.hold(out, "waits");
  older->deliver("early ");

  endLeftIntoRight();
  CHECK(right.streams.owns(*older));
  CHECK(older->text == "early late");
  CHECK(out.text.empty());
}

}  // namespace orrery
