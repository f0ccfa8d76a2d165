// Gives each virtual register an X register, a frame slot, or both, in one pass forward.
//
// A value is defined in the register where the next call wants it, if that is free. A frame is
// pushed only on the paths that reach a call, and holds only what outlives one. A slot is written
// once on any path, so backtracking never finds it changed.
#include <bitset>

#include "engine/compiler/liveness.hpp"
#include "engine/compiler/source.hpp"

namespace orrery::compiler {
namespace {

constexpr int kNone = -1;
constexpr int kLookAhead = 24;

/// What is known of a path, apart from where its values are.
struct Progress {
  bool hasFrame = false;
  bool afterCall = false;
  int unchecked = 0;
  int choiceSize = 0;  // at an alternative: the registers in its choice point
};

/// Where the values are on the path that is being followed.
struct State : Progress {
  int size() const { return static_cast<int>(holders.size()); }
  bool isFree(int place) const { return place >= size() || holders[place] == kNoRegister; }
  void trim() {
    while (!holders.empty() && holders.back() == kNoRegister) holders.pop();
  }

  SmallVector<Register, 32> holders;  // by X register
  SmallVector<Register, 32> saved;
};

/// The state in which a jump comes to its label.
struct Arrival {
  Progress progress;
  Slice holders;
  Slice saved;
  std::uint32_t from;  // in the output
  int next = kNone;    // to the same label
};

/// The first and the last of a label's arrivals.
struct ArrivalList {
  int first = kNone;
  int last = kNone;
};

struct Transfer {
  int to, from;
};

struct VirtualRegister {
  int hint = kNone;  // the X register in which it is wanted
  Register movedTo = kNoRegister;
  /// Of a register that paths join in: where the first of them has it, and the others should.
  int meetingPlace = kNone;
  int latestPlace = 0;  // on some path, which makes it a good guess on any
  int slot = kNone;
  unsigned mark = 0;
  bool isLevel = false;
  bool isSoftLevel = false;
};

class Allocator {
 public:
  Allocator(Listing& listing, Operations& output, Code& code)
      : listing_(listing),
        output_(output),
        code_(code),
        values_(listing.registers),
        arrivalsAt_(listing.labels) {}

  void run() {
    gatherHints();
    findLevels();
    loadOverwritingFieldsLast();
    const Liveness liveness(listing_);
    live_ = &liveness;
    output_.reserve(listing_.operations.size() * 3 / 2);
    arrivals_.reserve(2 * arrivalsAt_.size());
    for (const Register input : liveness.onEntry()) {
      if (input < listing_.inputs) put(input, input);
    }
    for (; index_ < listing_.operations.size(); ++index_) step(listing_.operations[index_]);
    closeClause();
    output_.append(detours_);
  }

 private:
  // Hints.

  void gatherHints() {
    for (const Operation& operation : listing_.operations) {
      if (operation.opcode == Opcode::Move) {
        values_[operation.operands[1]].movedTo = operation.operands[0];
      }
      if (!operation.shape().calls) continue;
      int place = 0;
      for (const auto& [value, constant] : listing_.argumentsOf(operation)) {
        if (value != kNoRegister && values_[value].hint == kNone) values_[value].hint = place;
        ++place;
      }
    }
  }

  /// The registers that cuts read, and those that are moved to them.
  void findLevels() {
    for (std::size_t index = listing_.operations.size(); index-- > 0;) {
      const Operation& operation = listing_.operations[index];
      const Opcode opcode = operation.opcode;
      if (opcode == Opcode::Cut || opcode == Opcode::SoftCut) {
        values_[operation.operands[0]].isLevel = true;
        values_[operation.operands[0]].isSoftLevel |= opcode == Opcode::SoftCut;
      } else if (opcode == Opcode::Move) {
        values_[operation.operands[1]].isLevel |= values_[operation.operands[0]].isLevel;
      }
    }
  }

  int hintFor(Register value) const {
    const VirtualRegister* last = &values_[value];
    while (last->hint == kNone && last->movedTo != kNoRegister) {
      last = &values_[last->movedTo];
      if (last->meetingPlace != kNone) return last->meetingPlace;
    }
    return last->hint;
  }

  /// A field that is wanted where its term is can go straight there once the others are out.
  void loadOverwritingFieldsLast() {
    Operations& operations = listing_.operations;
    for (std::size_t index = 0; index + 1 < operations.size(); ++index) {
      Operation& first = operations[index];
      Operation& second = operations[index + 1];
      if (first.opcode == Opcode::Field && second.opcode == Opcode::Field &&
          first.operands[1] == second.operands[1] &&
          hintFor(first.operands[0]) == first.operands[1] &&
          hintFor(second.operands[0]) != first.operands[1]) {
        std::swap(first, second);
      }
    }
  }

  // X registers.

  int placeIn(Registers holders, Register value) const {
    const auto size = static_cast<int>(holders.size());
    const int guess = values_[value].latestPlace;
    if (guess < size && holders[guess] == value) return guess;
    for (int place = 0; place < size; ++place) {
      if (holders[place] == value) return place;
    }
    return kNone;
  }
  int placeOf(Register value) const { return placeIn(state_.holders, value); }

  void put(int place, Register value) {
    if (place >= static_cast<int>(kRegisters)) throw TooLarge{};
    while (place >= state_.size()) state_.holders.push(kNoRegister);
    state_.holders[place] = value;
    values_[value].latestPlace = place;
  }

  void release(Register value) {
    const int place = placeOf(value);
    if (place == kNone) return;
    state_.holders[place] = kNoRegister;
    state_.trim();
  }

  /// Makes `isMarked` a test for membership, until the next set is marked.
  void mark(Registers set) {
    const unsigned mark = ++lastMark_;
    for (const Register value : set) values_[value].mark = mark;
  }
  bool isMarked(Register value) const { return values_[value].mark == lastMark_; }

  int fetch(Register value) {
    if (const int place = placeOf(value); place != kNone) return place;
    const int place = assign(value);
    output_.push({Opcode::Load, {place, slotOf(value)}});
    return place;
  }

  int assign(Register value) {
    int place = hintFor(value);
    if (place == kNone || !state_.isFree(place)) {
      const std::bitset<kRegisters> promised = promisedWhileLive(value);
      place = 0;
      while (place < static_cast<int>(kRegisters) && (!state_.isFree(place) || promised[place])) {
        ++place;
      }
    }
    put(place, value);
    return place;
  }

  /// The X registers that other values will soon want.
  std::bitset<kRegisters> promisedWhileLive(Register value) const {
    std::bitset<kRegisters> promised;
    if (!live_->isRead(value) || contains(live_->lastUses(index_), value)) return promised;
    int distance = 0;
    for (std::size_t next = index_ + 1; next < listing_.operations.size(); ++next) {
      Operation& operation = listing_.operations[next];
      if (operation.marker == Operation::Marker::Dropped) continue;
      if (++distance == kLookAhead || operation.shape().calls) break;
      if (operation.marker == Operation::Marker::Label
              ? !contains(live_->at(operation.label), value)
              : contains(live_->lastUses(next), value)) {
        break;
      }
      for (const Register result : operation.results()) {
        const auto hint = static_cast<std::size_t>(hintFor(result));
        if (hint < kRegisters) promised[hint] = true;
      }
    }
    return promised;
  }

  // Frames.

  int slotOf(Register value) {
    int& slot = values_[value].slot;
    if (slot == kNone) {
      slot = static_cast<int>(slots_.size());
      slots_.push(value);
    }
    return slot;
  }

  /// Only now is the size of the clause's frame known.
  void closeClause() {
    for (const auto& [operations, index] : openFrames_) {
      (*operations)[index].operands[0] = static_cast<int>(slots_.size());
    }
    openFrames_.clear();
    for (Site* site : callSites_) site->frameSlots = static_cast<std::uint16_t>(slots_.size());
    callSites_.clear();
    for (const Register value : slots_) values_[value].slot = kNone;
    slots_.clear();
  }

  void openFrame(Operations& output) {
    openFrames_.push({&output, output.size()});
    output.push({Opcode::Allocate});
  }

  Site& describe(Registers holders, Registers live) {
    Site& site = code_.addSite();
    site.hasFrame = state_.hasFrame;
    mark(state_.saved);
    SmallVector<std::uint16_t, 32> slots;
    for (const Register value : live) {
      if (const int place = placeIn(holders, value); place != kNone) site.registers.set(place);
      if (isMarked(value)) slots.push(static_cast<std::uint16_t>(slotOf(value)));
    }
    site.slots.assign(slots.begin(), slots.end());
    return site;
  }

  // Operations.

  void step(const Operation& operation) {
    if (operation.marker != Operation::Marker::None) {
      if (operation.marker == Operation::Marker::Label) label(operation.label);
      if (operation.marker == Operation::Marker::Clause) closeClause();
      return;
    }
    if (!reachable_) return;
    switch (operation.opcode) {
      case Opcode::PushConstant:
      case Opcode::PushPointer: charge(1); return output_.push(operation);
      case Opcode::Move: return move(operation.operands[0], operation.operands[1]);
      case Opcode::Try:
      case Opcode::Retry:
      case Opcode::Trust: return choice(operation);
      case Opcode::Call:
      case Opcode::Execute: call(operation); break;
      case Opcode::Proceed:
        if (state_.hasFrame) output_.push({Opcode::Deallocate});
        // No call follows to pay for what was pushed since the last one returned.
        if (state_.afterCall && state_.unchecked > 0) output_.push({Opcode::Reserve});
        output_.push(operation);
        break;
      default: ordinary(operation);
    }
    reachable_ = !operation.shape().ends;
  }

  void releaseLastUses() {
    for (const Register value : live_->lastUses(index_)) release(value);
  }

  void ordinary(Operation operation) {
    const Shape& shape = operation.shape();
    if (shape.pushesCell) charge(1);
    if (operation.opcode == Opcode::PushValue && placeOf(operation.operands[0]) == kNone) {
      return output_.push({Opcode::PushSlot, {0, slotOf(operation.operands[0])}});
    }
    operation.origin.hasFrame = state_.hasFrame ? 1 : 0;
    for (Register& input : operation.inputs()) input = fetch(input);
    if (shape.hasSite) operation.k.site = &describe(state_.holders, live_->during(index_));
    if (shape.jumps) {
      arrive(operation.label);
      for (const Case& entry : listing_.casesOf(operation)) arrive(entry.label);
    }
    releaseLastUses();
    if (shape.results != 0) {
      for (Register& result : operation.results()) result = assign(result);
      for (const Register result : listing_.operations[index_].results()) {
        if (!live_->isRead(result)) release(result);
      }
    }
    output_.push(operation);
  }

  void charge(int cells) {
    if (state_.unchecked + cells > kUncheckedCells) {
      output_.push({Opcode::Reserve});
      state_.unchecked = 0;
    }
    state_.unchecked += cells;
  }

  void move(Register to, Register from) {
    int place = fetch(from);
    if (live_->lastUses(index_).empty()) {
      const int source = std::exchange(place, assign(to));
      output_.push({Opcode::Move, {place, source}});
    }
    put(place, to);
    if (values_[to].meetingPlace == kNone) values_[to].meetingPlace = place;
    if (hintFor(to) == kNone) values_[to].hint = place;
  }

  void call(Operation operation) {
    if (operation.opcode == Opcode::Call) {
      if (!std::exchange(state_.hasFrame, true)) openFrame(output_);
      const Registers live = live_->during(index_);
      mark(state_.saved);
      for (const Register value : live) {
        if (!isMarked(value)) output_.push({Opcode::Save, {placeOf(value), slotOf(value)}});
      }
      state_.saved.assign(live);
      callSites_.push(&describe({}, live));
      for (const Register value : live) {
        if (!values_[value].isLevel) continue;
        callSites_.back()->levels.push_back(
            {static_cast<std::uint16_t>(slotOf(value)), values_[value].isSoftLevel});
      }
      operation.k.site = callSites_.back();
    }
    shuffle(listing_.argumentsOf(operation), state_.holders, output_);
    if (operation.opcode == Opcode::Execute && state_.hasFrame) output_.push({Opcode::Deallocate});
    output_.push(operation);
    state_.holders.clear();
    state_.afterCall = true;
    state_.unchecked = 0;
  }

  /// Puts each wanted operand in the X register of its index, all at once.
  void shuffle(std::span<const Operand> wanted, Registers holders, Operations& output) {
    const auto spare = static_cast<int>(std::max(wanted.size(), holders.size()));
    if (spare >= static_cast<int>(kRegisters)) throw TooLarge{};
    SmallVector<Transfer, 16> transfers;
    SmallVector<Transfer, 16> loads;
    for (int to = 0; to < std::ssize(wanted); ++to) {
      const Register value = wanted[to].source;
      if (value == kNoRegister) continue;
      if (const int from = placeIn(holders, value); from == kNone) {
        loads.push({to, slotOf(value)});
      } else if (from != to) {
        transfers.push({to, from});
      }
    }
    if (!transfers.empty()) transfer(transfers, spare, output);
    for (const auto [to, slot] : loads) output.push({Opcode::Load, {to, slot}});
    for (int to = 0; to < std::ssize(wanted); ++to) {
      if (wanted[to].constant) output.push({Opcode::Constant, {to}, {wanted[to].constant}});
    }
  }

  /// A register is written once nothing has yet to read it. The spare one breaks a cycle.
  static void transfer(SmallVector<Transfer, 16>& transfers, int spare, Operations& output) {
    SmallVector<int, 32> readers(spare + 1);
    for (const Transfer& transfer : transfers) ++readers[transfer.from];
    while (!transfers.empty()) {
      Transfer* ready = transfers.begin();
      while (ready != transfers.end() && readers[ready->to] != 0) ++ready;
      if (ready == transfers.end()) {
        const int from = std::exchange(transfers[0].from, spare);
        output.push({Opcode::Move, {spare, from}});
        --readers[from];
      } else {
        output.push({Opcode::Move, {ready->to, ready->from}});
        --readers[ready->from];
        transfers.erase(ready);
      }
    }
  }

  void choice(Operation operation) {
    Slice restored;
    Site* site = nullptr;
    if (operation.opcode != Opcode::Trust)
      restored = survivors(operation.label, /*unlessSaved=*/true);
    if (operation.opcode == Opcode::Try) {
      state_.choiceSize = static_cast<int>(restored.count);
      charge(state_.choiceSize + kChoiceCells);
      site = &describe(restored.of(snapshots_), live_->at(operation.label));
    } else {
      site = &describe(state_.holders, live_->during(index_));
    }
    check(operation.kept == kNoRegister || placeOf(operation.kept) == operation.kept,
          "a kept argument has left its register");
    site->searches = operation.searches;
    operation.origin = {};
    operation.k.site = site;
    operation.operands[0] = state_.choiceSize;
    if (operation.opcode != Opcode::Trust) arriveWith(operation.label, restored);
    output_.push(operation);
    if (state_.choiceSize > kUncheckedCells) output_.push({Opcode::Reserve});
    releaseLastUses();
  }

  // Jumps.

  /// The holders that are still needed at a label.
  Slice survivors(Label target, bool unlessSaved = false) {
    mark(live_->at(target));
    if (unlessSaved) {
      for (const Register value : state_.saved) values_[value].mark = 0;
    }
    const std::size_t first = snapshots_.size();
    Register* next = snapshots_.extend(state_.holders.size());
    const Register* end = next;
    for (const Register value : state_.holders) {
      const bool survives = value != kNoRegister && isMarked(value);
      *next++ = survives ? value : kNoRegister;
      if (survives) end = next;
    }
    snapshots_.resize(end - snapshots_.begin());
    return sliceFrom(first, snapshots_);
  }

  void arrive(Label target) {
    if (target != kFailure) arriveWith(target, survivors(target));
  }

  void arriveWith(Label target, Slice holders) {
    const std::size_t firstSaved = snapshots_.size();
    snapshots_.append(state_.saved);
    ArrivalList& list = arrivalsAt_[target];
    const auto index = static_cast<int>(arrivals_.size());
    (list.first == kNone ? list.first : arrivals_[list.last].next) = index;
    list.last = index;
    arrivals_.push({state_, holders, sliceFrom(firstSaved, snapshots_),
                    static_cast<std::uint32_t>(output_.size())});
  }

  void label(Label here) {
    if (reachable_) {
      arrive(here);
      output_.push({.opcode = Opcode::Jump, .label = here});
    }
    const auto [first, last] = arrivalsAt_[here];
    reachable_ = first != kNone;
    if (!reachable_) return;
    const Arrival& leader = arrivals_[first];
    static_cast<Progress&>(state_) = leader.progress;
    state_.holders.assign(leader.holders.of(snapshots_));
    state_.saved.assign(leader.saved.of(snapshots_));
    if (first != last) {
      for (int next = leader.next; next != kNone; next = arrivals_[next].next) {
        merge(arrivals_[next]);
      }
      for (int next = first; next != kNone; next = arrivals_[next].next) {
        conform(arrivals_[next], here);
      }
    }
    output_.push({.label = here, .marker = Operation::Marker::Label});
  }

  /// What one path has saved counts as saved on all: a choice point on that path may rely on the
  /// slot, which therefore must not be written again.
  void merge(const Arrival& arrival) {
    const Registers holders = arrival.holders.of(snapshots_);
    for (Register& value : state_.holders) {
      if (value != kNoRegister && placeIn(holders, value) == kNone) value = kNoRegister;
    }
    state_.trim();
    mark(state_.saved);
    for (const Register value : arrival.saved.of(snapshots_)) {
      if (!isMarked(value)) state_.saved.push(value);
    }
    state_.hasFrame = state_.hasFrame || arrival.progress.hasFrame;
    state_.afterCall = state_.afterCall || arrival.progress.afterCall;
    state_.unchecked = std::max(state_.unchecked, arrival.progress.unchecked);
  }

  /// Sends a jump through a detour that brings its state into line, if it is not.
  void conform(const Arrival& arrival, Label here) {
    const Registers holders = arrival.holders.of(snapshots_);
    const std::size_t start = detours_.size();
    detours_.push({.marker = Operation::Marker::Label});
    if (state_.hasFrame && !arrival.progress.hasFrame) openFrame(detours_);
    if (state_.saved.size() != arrival.saved.count) {
      mark(state_.saved);
      for (const Register value : arrival.saved.of(snapshots_)) values_[value].mark = 0;
      for (const Register value : live_->at(here)) {
        if (isMarked(value))
          detours_.push({Opcode::Save, {placeIn(holders, value), slotOf(value)}});
      }
    }
    if (!std::ranges::equal(holders, state_.holders)) {
      SmallVector<Operand, 32> wanted;
      for (const Register holder : state_.holders) wanted.push({holder});
      shuffle(wanted, holders, detours_);
    }
    if (detours_.size() == start + 1) return detours_.pop();
    output_[arrival.from].label = detours_[start].label = listing_.newLabel();
    detours_.push({.opcode = Opcode::Jump, .label = here});
  }

  /// An Allocate that has yet to be given its size.
  struct OpenFrame {
    Operations* operations;
    std::size_t index;
  };

  Listing& listing_;
  Operations& output_;
  Code& code_;
  const Liveness* live_ = nullptr;
  SmallVector<VirtualRegister, 64> values_;
  unsigned lastMark_ = 0;
  SmallVector<ArrivalList, 32> arrivalsAt_;
  SmallVector<Arrival, 32> arrivals_;
  SmallVector<Register, 256> snapshots_;  // what the arrivals are slices of
  SmallVector<Register, 32> slots_;
  SmallVector<OpenFrame, 8> openFrames_;
  SmallVector<Site*, 16> callSites_;  // of the present clause
  std::size_t index_ = 0;
  State state_;
  bool reachable_ = true;
  Operations detours_;
};

}  // namespace

void allocate(Listing& listing, Operations& output, Code& code) {
  Allocator(listing, output, code).run();
}

}  // namespace orrery::compiler
