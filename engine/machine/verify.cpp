#include "engine/machine/verify.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace orrery {
namespace {

using Tops = OwnTask::Tops;

struct Fault {
  std::string what;
};

void expect(bool holds, const char* fault) {
  if (!holds) [[unlikely]] {
    throw Fault{fault};
  }
}

void expect(bool holds, const char* fault, std::uint64_t offset) {
  if (!holds) [[unlikely]] {
    throw Fault{fault + (", at offset " + std::to_string(offset))};
  }
}

template <class Checks>
Finding judge(Checks checks) {
  Finding finding;
  try {
    checks(finding);
  } catch (Fault& fault) {
    finding.fault = std::move(fault.what);
  }
  return finding;
}

void expectSameCells(std::span<const Cell> wanted, const Cell* found, const char* fault) {
  const auto differing = std::mismatch(wanted.begin(), wanted.end(), found).first;
  expect(differing == wanted.end(), fault, (differing - wanted.begin()) * sizeof(Cell));
}

/// The cells below `heapTop`, as they would be with the trail undone to `trailTop`.
std::vector<Cell> unwoundHeap(const Store& store, Offset heapTop, Offset trailTop) {
  std::vector<Cell> heap(&store.at(0), &store.at(heapTop));
  store.forEachChange(trailTop, [&](const Store::Change& change) {
    if (change.cell < heapTop) heap[change.cell / sizeof(Cell)] = change.before;
  });
  return heap;
}

// What holds at any instruction.

/// Returns their levels, oldest first.
std::vector<Level> verifyChoices(Machine& machine) {
  std::vector<Level> levels;
  Tops newer{machine.H, machine.trailTop()};
  for (Level level = machine.levelOf(machine.B); level != 0;) {
    const Choice& choice = *machine.choiceAt(levels.emplace_back(level));
    expect(choice.previous < level &&
               (choice.previous >= Machine::kBaseLevel || level == Machine::kBaseLevel),
           "a choice point's link is broken", level);
    expect(choice.frame >= 0 && choice.frame < level, "a choice point lies below its frame", level);
    const Tops tops{machine.heapTopOf(choice), choice.trailTop};
    expect(tops.heap <= newer.heap && tops.trail <= newer.trail,
           "a choice point has a higher heap or trail than a later one", level);
    newer = tops;
    level = choice.previous;
  }
  std::ranges::reverse(levels);
  expect(machine.HB >= std::max(machine.B->heapTop, machine.copies.oldTop),
         "HB is too low, so changes to old cells would not be trailed");
  return levels;
}

void verifyFrontier(const Machine& machine, std::span<const Level> choices) {
  const Frontier& frontier = machine.frontier;
  expect(frontier.isConsistent(), "a boundary is out of order, or has been passed");
  for (const Anchor& anchor : frontier.anchors) {
    expect(std::ranges::binary_search(choices, anchor.level),
           "an anchor is on a level that has no choice point", anchor.level);
  }
}

void expectSealed(const Machine& machine) {
  const HeapSeal& seal = machine.seal;
  if (!seal.isInForce(machine)) return;
  const Choice* older = machine.B;
  while (older->trailTop >= seal.trailTop) older = machine.choiceAt(older->previous);
  expectSameCells(unwoundHeap(machine, older->heapTop, seal.trailTop), seal.cells.data(),
                  "a cell has changed since the heap was sealed, with no trail entry");
}

std::vector<Level> verifyControl(Machine& machine) {
  std::vector<Level> choices = verifyChoices(machine);
  expectSealed(machine);
  verifyFrontier(machine, choices);
  for (const Level level : machine.cleanups.levels()) {
    expect(std::ranges::binary_search(choices, level) &&
               machine.choiceAt(level)->site().code->owner == machine.stubs.cleaner,
           "a cleanup handler has lost its choice point", level);
  }
  const CopyHistory::Copy latest = machine.copies.old();
  expect(machine.copies.isConsistent() && latest.heapTop <= machine.H &&
             latest.trailTop <= machine.trailTop(),
         "the copy history is out of order, or names cells that are gone");
  expect(machine.fence >= std::max({machine.cleanups.top(), machine.copies.guard(),
                                    machine.ledger.streams.topLevel()}) -
                              1,
         "the fence is below something that it must guard");
  expect(machine.fuel.isConsistent(), "the fuel does not add up");
  expect(machine.ledger.isConsistent(), "the ledger is out of order, or miscounts its bytes");
  return choices;
}

/// Walks the terms that the machine can reach. It finds the roots by itself, not as the collector
/// does, so that a root which that misses shows in the fingerprint.
class TermWalk {
 public:
  TermWalk(Machine& machine, std::span<const Level> choices)
      : machine_(machine),
        choices_(choices),
        hasVisited_(machine.levelOf(machine.stackTop(machine.E)) / sizeof(Cell)),
        numbers_(machine.H / sizeof(Cell)) {
    for (const Level level : choices) {
      const Choice& choice = *machine.choiceAt(level);
      choiceTops_.push_back({machine.heapTopOf(choice), choice.trailTop});
    }
    for (const CopyHistory::Copy& copy : machine.copies.copies()) {
      copyTops_.push_back({copy.heapTop, copy.trailTop});
    }
  }

  std::uint64_t run(std::size_t arity) {
    readTrail();
    for (Offset root = sizeof(Cell); root < kRootBytes; root += sizeof(Cell)) {
      if (root != Context::rootOffset(Root::Seal)) reachCell(root);
    }
    for (const Cell argument : std::span(machine_.X).first(arity)) walk(argument);
    for (const auto& [key, copy] : machine_.globalCopies) walk(copy.value);
    if (machine_.P != machine_.stubs.fail) {
      walkFrames(machine_.levelOf(machine_.E), &siteOf(machine_.CP));
    }
    for (const Level level : choices_) walkChoice(*machine_.choiceAt(level));
    walkPending();
    // A collection may drop entries of the trail, so these do not count.
    const std::uint64_t fingerprint = hash_;
    for (const Cell old : overwritten_) walk(old);
    return fingerprint;
  }

 private:
  static constexpr Offset kRootBytes = Store::kRootCells * sizeof(Cell);

  void readTrail() {
    auto choice = choiceTops_.rbegin();
    Offset end = machine_.trailTop();
    machine_.forEachChange(0, [&](const Store::Change& change) {
      const auto [cell, before, overwritten, entry] = change;
      expect(cell != 0 && cell < machine_.H, "a trail entry is not for a cell of the heap", entry);
      for (; choice != choiceTops_.rend() && choice->trail > entry; ++choice) {
        expect(choice->trail == end, "a choice point cuts a trail entry in two", entry);
      }
      expect(overwritten || before.isVariable(), "a trail entry is malformed", entry);
      if (overwritten) overwritten_.push_back(before);
      latestChange_.try_emplace(cell, entry);
      end = entry;
    });
  }

  /// A frame may be reached with several sites, but its callers need only one visit.
  void walkFrames(Level level, const Site* site) {
    while (level != 0) {
      Frame& frame = *machine_.frameAt(level);
      expect(frame.distance >= Level{sizeof(Frame)} && frame.distance <= level &&
                 frame.distance % sizeof(Cell) == 0 && frame.continuation != nullptr,
             "a frame's link is broken", level);
      for (const std::uint16_t slot : site->slots) {
        expect((slot + 1) * sizeof(Cell) + sizeof(Frame) <= static_cast<Offset>(frame.distance),
               "a live slot lies outside its frame", level);
        walk(frame.slot(slot));
      }
      if (std::exchange(hasVisited_[level / sizeof(Cell)], 1) != 0) return;
      site = &siteOf(frame.continuation);
      level -= frame.distance;
    }
  }

  void walkChoice(Choice& choice) {
    if (choice.previous == 0 || choice.alternative == machine_.stubs.disabled) return;
    const Site& site = choice.site();
    walkFrames(choice.frame, site.hasFrame ? &site : &siteOf(choice.continuation));
    const auto walkSaved = [&](Cell term) {
      expect(!term.isPointer() || term.offset() < machine_.heapTopOf(choice),
             "a choice point has saved a term that is younger than itself",
             machine_.levelOf(&choice));
      walk(term);
    };
    if (choice.isScan()) {
      std::for_each_n(choice.scan().arguments(), choice.scan().count(), walkSaved);
      return;
    }
    for (std::size_t index = 0; index < choice.alternative->a; ++index) {
      if (site.registers[index]) walkSaved(choice.saved(index));
    }
  }

  void walk(Cell root) {
    reachTerm(root, 0);
    walkPending();
  }

  void walkPending() {
    while (!pending_.empty()) {
      const Offset cell = pending_.back();
      pending_.pop_back();
      const Cell term = machine_.at(cell);
      reachTerm(term, cell);
      // A query's goal is set once, and for good.
      if (!term.isPointer() || cell == Context::rootOffset(Root::Goal)) continue;
      expect(isTrailedSince(choiceTops_, cell, term.offset()),
             "a cell was changed after a choice point with no trail entry", cell);
      expect(isTrailedSince(copyTops_, cell, term.offset()),
             "a cell was changed after a copy with no trail entry", cell);
    }
  }

  /// A cell that points across a heap top was changed after that moment.
  bool isTrailedSince(std::span<const Tops> moments, Offset cell, Offset target) const {
    if (target <= cell) return true;
    const auto later = std::ranges::upper_bound(moments, target, {}, &Tops::heap);
    if (later == moments.begin() || (later - 1)->heap <= cell) return true;
    const auto change = latestChange_.find(cell);
    return change != latestChange_.end() && change->second >= (later - 1)->trail;
  }

  /// `holder` is the cell that it is in, or 0 if it is outside the heap.
  void reachTerm(Cell term, Offset holder) {
    expect(term && term.tag() != Tag::Header, "a live cell holds no term", holder);
    if (term.isImmediate()) {
      expect(!term.isAtom() || static_cast<std::size_t>(term.asAtom()) < atomCount_,
             "a live cell holds an atom that does not exist", holder);
      return mix(term.bits);
    }
    const Offset first = term.offset();
    expect(first >= kRootBytes && first < machine_.H, "a live term lies outside the heap", first);
    const Cell header = machine_.at(first);
    std::size_t cells = term.tag() == Tag::Reference ? 1 : 2;
    if (term.isBox()) {
      expect(header.isBoxHeader(), "a box has no header", first);
      cells = 1 + header.boxWords();
    } else if (term.isStructure()) {
      expect(header.tag() == Tag::Header && !header.isBoxHeader(), "a structure has no functor",
             first);
      cells = 1 + header.arity();
    }
    expect(cells <= (machine_.H - first) / sizeof(Cell), "a live term runs off the heap", first);
    mix(static_cast<std::uint64_t>(term.tag()));
    const bool hasHeader = term.isBox() || term.isStructure();
    if (hasHeader && !number(first)) return;
    for (std::size_t index = 0; index < cells; ++index) {
      const Offset cell = first + index * sizeof(Cell);
      term.isBox() || (hasHeader && index == 0) ? mix(machine_.at(cell).bits) : reachCell(cell);
    }
  }

  void reachCell(Offset cell) {
    if (number(cell)) pending_.push_back(cell);
  }

  /// Cells are known by the order in which they are first reached. True if this one is new.
  bool number(Offset cell) {
    std::uint32_t& number = numbers_[cell / sizeof(Cell)];
    const bool isNew = number == 0;
    if (isNew) number = ++count_;
    mix(number);
    return isNew;
  }

  void mix(std::uint64_t bits) { hash_ = stir(hash_ ^ bits); }

  Machine& machine_;
  const std::size_t atomCount_ = machine_.atoms().extent();
  std::span<const Level> choices_;
  std::vector<Tops> choiceTops_;
  std::vector<Tops> copyTops_;
  /// For a cell, where its newest entry on the trail is.
  std::unordered_map<Offset, Offset> latestChange_;
  std::vector<Cell> overwritten_;
  /// By frame, and by cell of the heap.
  std::vector<std::uint8_t> hasVisited_;
  std::vector<std::uint32_t> numbers_;
  std::uint32_t count_ = 0;
  std::vector<Offset> pending_;
  std::uint64_t hash_ = 0;
};

}  // namespace

const Finding& Finding::enforce(std::string_view occasion, const char* file, int line) const {
  if (!fault.empty()) failCheck(std::string(occasion) + ", " + fault, file, line);
  return *this;
}

Finding verify(Machine& machine, std::size_t arity, const Finding* before) {
  return judge([&](Finding& finding) {
    const std::vector<Level> choices = verifyControl(machine);
    finding.fingerprint = TermWalk(machine, choices).run(arity);
    expect(before == nullptr || before->fingerprint == finding.fingerprint,
           "the live terms have changed: a root was missed");
  });
}

Finding verifySeal(const Machine& machine) {
  return judge([&](Finding& /*finding*/) { expectSealed(machine); });
}

Finding verifyCopy(Machine& source, Machine& copy) {
  return judge([&](Finding& /*finding*/) {
    verifyControl(source);
    expectSameCells(unwoundHeap(source, copy.H, copy.trailTop()), &copy.at(0),
                    "the heaps differ: a change has no trail entry");
    expectSameCells({copy.trailAt(0), copy.TR}, source.trailAt(0), "the trails differ");
    const std::vector<Level> choices = verifyControl(copy);
    TermWalk(copy, choices).run(0);
  });
}

Finding verifyHandOver(Machine& giver, Machine& taker, Level level, std::uint64_t step) {
  return judge([&](Finding& /*finding*/) {
    verifyControl(giver);
    verifyControl(taker);
    expect(taker.B->previous == level && taker.B->isShareable(),
           "the taker does not start at a shareable choice point on the boundary's level");
    expect(giver.frontier.topLevel() == level && taker.frontier.topLevel() == level,
           "the boundary is not at the newest anchor");
    const Anchor& kept = giver.frontier.anchors.back();
    const Anchor& taken = taker.frontier.anchors.back();
    expect(kept.limit() == step && kept.boundaries.back().id == taker.birth,
           "the giver's nearest boundary is not where the taker starts");
    expect(taken.steps == kept.steps &&
               (taker.isSkipping() ? taken.limit() == step : taken.steps + 1 == step),
           "the taker would not skip exactly the steps that the giver keeps");
  });
}

}  // namespace orrery
