#include "engine/machine/sharing/frontier.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

namespace orrery {
namespace {

/// Tasks 1 and 2 start at steps 9 and 4 on level 100, and task 3 at step 7 on level 300. In
/// sequential order they are 3, 2, 1.
struct FrontierFixture {
  FrontierFixture() {
    frontier.anchorAt(100).boundaries = {{9, 1}, {4, 2}};
    frontier.anchorAt(100).steps = 2;
    frontier.anchorAt(300).boundaries = {{7, 3}};
    frontier.anchorAt(300).steps = 5;
  }

  std::vector<BoundaryId> ids() const {
    std::vector<BoundaryId> all;
    for (const Anchor& anchor : frontier.anchors) {
      for (const Anchor::Boundary boundary : anchor.boundaries) all.push_back(boundary.id);
    }
    return all;
  }

  Frontier frontier;
};

using Ids = std::vector<BoundaryId>;

}  // namespace

TEST_CASE("an empty frontier is below every level, and limits nothing") {
  Frontier frontier;
  CHECK(frontier.topLevel() < 0);
  CHECK(frontier.anchorOf(1) == nullptr);
  CHECK(frontier.anchorAt(16).limit() == kEndless);
  CHECK(frontier.topLevel() == 16);
}

TEST_CASE_FIXTURE(FrontierFixture, "an anchor's limit is its nearest boundary") {
  CHECK(frontier.anchorOf(1)->limit() == 4);
  frontier.forget(2);
  CHECK(frontier.anchorOf(1)->limit() == 9);
  CHECK(frontier.anchorOf(2) == nullptr);
  CHECK_FALSE(frontier.pruned);
}

TEST_CASE_FIXTURE(FrontierFixture, "a level has one anchor, and anchors stay in order of level") {
  CHECK(&frontier.anchorAt(100) == frontier.anchorOf(1));
  frontier.anchorAt(200);
  REQUIRE(frontier.anchors.size() == 3);
  CHECK(frontier.anchors[1].level == 200);
  CHECK(frontier.anchorOf(3)->level == 300);
  CHECK(frontier.isConsistent());
}

TEST_CASE_FIXTURE(FrontierFixture, "a cut loses the boundaries from its level up, and says so") {
  frontier.dropFrom(301);
  CHECK(ids() == Ids{1, 2, 3});
  CHECK_FALSE(frontier.pruned);
  frontier.dropFrom(300);
  CHECK(ids() == Ids{1, 2});
  CHECK(frontier.pruned);
  CHECK(frontier.stepsWhenPruned == 5);
  frontier.dropFrom(0);
  CHECK(frontier.anchors.empty());
  CHECK(frontier.stepsWhenPruned == 5);
}

TEST_CASE_FIXTURE(FrontierFixture, "losing an anchor that only measures prunes nothing") {
  frontier.anchorAt(400);
  SUBCASE("to a cut") { frontier.dropFrom(400); }
  SUBCASE("as a probe") {
    frontier.dropProbe();
    frontier.dropProbe();
  }
  CHECK(frontier.topLevel() == 300);
  CHECK_FALSE(frontier.pruned);
}

TEST_CASE_FIXTURE(FrontierFixture, "the boundaries before the next task's are forgotten") {
  frontier.forgetBefore(3);
  CHECK(ids() == Ids{1, 2, 3});
  frontier.forgetBefore(1);
  CHECK(ids() == Ids{1});
  frontier.forgetBefore(0);
  CHECK(ids().empty());
  CHECK(frontier.anchors.size() == 2);
  CHECK_FALSE(frontier.pruned);
}

TEST_CASE_FIXTURE(FrontierFixture, "only the newest anchor forgets a choice point that is gone") {
  for (Anchor& anchor : frontier.anchors) anchor.choice = anchor.level + 64;
  frontier.noteChoiceGone(100);
  CHECK(frontier.anchors.back().choice == 364);
  frontier.noteChoiceGone(300);
  CHECK(frontier.anchors.back().choice == 0);
  CHECK(frontier.anchors.front().choice == 164);
}

TEST_CASE_FIXTURE(FrontierFixture, "a frontier that is out of order is not consistent") {
  REQUIRE(frontier.isConsistent());
  Anchor& oldest = frontier.anchors.front();
  SUBCASE("a boundary that has been passed") { oldest.steps = 4; }
  SUBCASE("a new boundary beyond an old one") { oldest.boundaries.push_back({6, 4}); }
  SUBCASE("two boundaries at one step") { oldest.boundaries.push_back({4, 4}); }
  SUBCASE("two anchors on one level") { oldest.level = 300; }
  CHECK_FALSE(frontier.isConsistent());
}

}  // namespace orrery
