// Gives each virtual register an X register, a frame slot, or both, in one pass forward.
//
// A value is defined in the register where the next call wants it, if that is free. A frame is
// pushed only on the paths that reach a call, and holds only what outlives one. A slot is written
// once on any path, so backtracking never finds it changed.
#include <map>

#include "engine/compiler/liveness.hpp"
#include "engine/compiler/source.hpp"

namespace orrery::compiler {
namespace {

using Operations = std::vector<Operation>;

constexpr int kNone = -1;
constexpr std::size_t kLookAhead = 24;

struct State {
  int placeOf(Register value) const {
    const auto found = std::find(holders.begin(), holders.end(), value);
    return found == holders.end() ? kNone : static_cast<int>(found - holders.begin());
  }
  bool isFree(int place) const {
    return place >= std::ssize(holders) || holders[place] == kNoRegister;
  }
  void put(int place, Register value) {
    if (place >= static_cast<int>(kRegisters)) throw TooLarge{};
    if (place >= std::ssize(holders)) holders.resize(place + 1, kNoRegister);
    holders[place] = value;
  }
  template <class Predicate>
  void releaseIf(Predicate isUnwanted) {
    for (Register& holder : holders) {
      if (holder != kNoRegister && isUnwanted(holder)) holder = kNoRegister;
    }
    while (!holders.empty() && holders.back() == kNoRegister) holders.pop_back();
  }

  Registers holders;  // by X register
  RegisterSet saved;
  bool hasFrame = false;
  bool afterCall = false;
  int unchecked = 0;
  int choiceSize = 0;  // at an alternative: the registers in its choice point
};

struct Arrival {
  State state;
  std::size_t from;  // in the output
};

class Allocator {
 public:
  Allocator(Listing& listing, Code& code)
      : listing_(listing),
        code_(code),
        hints_(listing.registers, kNone),
        movedTo_(listing.registers, kNoRegister),
        marks_(listing.registers),
        arrivals_(listing.labels) {}

  Operations run() {
    gatherHints();
    loadOverwritingFieldsLast();
    const Liveness liveness(listing_);
    live_ = &liveness;
    output_.reserve(listing_.operations.size() * 3 / 2);
    for (Register input = 0; input < listing_.inputs; ++input) state_.put(input, input);
    for (; index_ < listing_.operations.size(); ++index_) step(listing_.operations[index_]);
    closeClause();
    std::ranges::move(detours_, std::back_inserter(output_));
    return std::move(output_);
  }

 private:
  void gatherHints() {
    for (const Operation& operation : listing_.operations) {
      if (operation.opcode == Opcode::Move) movedTo_[operation.operands[1]] = operation.operands[0];
      for (int place = 0; place < std::ssize(operation.arguments); ++place) {
        const Register value = operation.arguments[place].source;
        if (value != kNoRegister && hints_[value] == kNone) hints_[value] = place;
      }
    }
  }

  int hintFor(Register value) const {
    while (hints_[value] == kNone && movedTo_[value] != kNoRegister) value = movedTo_[value];
    return hints_[value];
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

  void step(const Operation& operation) {
    if (operation.marker == Operation::Marker::Label) return label(operation.label);
    if (operation.marker == Operation::Marker::Clause) return closeClause();
    if (!reachable_) return;
    switch (operation.opcode) {
      case Opcode::Move: move(operation.operands[0], operation.operands[1]); break;
      case Opcode::Call:
      case Opcode::Execute: call(operation); break;
      case Opcode::Try:
      case Opcode::Retry:
      case Opcode::Trust: choice(operation); break;
      case Opcode::Proceed:
        if (state_.hasFrame) output_.push_back({Opcode::Deallocate});
        // No call follows to pay for what was pushed since the last one returned.
        if (state_.afterCall && state_.unchecked > 0) output_.push_back({Opcode::Reserve});
        output_.push_back(operation);
        break;
      default: ordinary(operation);
    }
    keepOnly(state_, liveAfter());
    reachable_ = infoOf(operation.opcode).flow != OpcodeInfo::Ends;
  }

  const RegisterSet& liveAfter() const { return live_->after[index_]; }

  /// The marks save a search of the set for each register, which a wide head would make quadratic.
  void keepOnly(State& state, const RegisterSet& live) {
    const std::size_t mark = ++lastMark_;
    for (const Register value : live) marks_[value] = mark;
    state.releaseIf([&](Register value) { return marks_[value] != mark; });
  }

  void ordinary(Operation operation) {
    charge(infoOf(operation.opcode).pushesCell() ? 1 : 0);
    const Register first = operation.operands[0];
    if (operation.opcode == Opcode::PushValue && state_.placeOf(first) == kNone) {
      return output_.push_back({Opcode::PushSlot, {0, slotOf(first)}});
    }
    forEachOperand(operation, 'i', [&](int& operand) { operand = fetch(operand); });
    if (infoOf(operation.opcode).constantKind() == 's') {
      RegisterSet live = liveAfter();
      if (operation.opcode == Opcode::Cut) live.insert(first);
      keepOnly(state_, live);
      operation.k.site = &describe(state_, live);
    }
    keepOnly(state_, liveAfter());
    forEachOperand(operation, 'o', [&](int& operand) { operand = assign(operand); });
    if (infoOf(operation.opcode).jumps()) arrive(operation.label, state_);
    for (const auto& [key, target] : operation.cases) arrive(target, state_);
    output_.push_back(std::move(operation));
  }

  void charge(int cells) {
    if (cells != 0 && state_.unchecked + cells > kUncheckedCells) {
      output_.push_back({Opcode::Reserve});
      state_.unchecked = 0;
    }
    state_.unchecked += cells;
  }

  int fetch(Register value) {
    if (const int place = state_.placeOf(value); place != kNone) return place;
    const int place = assign(value);
    output_.push_back({Opcode::Load, {place, slotOf(value)}});
    return place;
  }

  int assign(Register value) {
    int place = hintFor(value);
    if (place == kNone || !state_.isFree(place)) {
      const RegisterSet promised = promisedWhileLive(value);
      for (place = 0; !state_.isFree(place) || promised.contains(place);) ++place;
    }
    state_.put(place, value);
    return place;
  }

  /// The X registers that other values will soon want.
  RegisterSet promisedWhileLive(Register value) const {
    RegisterSet promised;
    const std::size_t end = std::min(index_ + kLookAhead, listing_.operations.size());
    for (std::size_t next = index_ + 1; next < end && live_->after[next].contains(value); ++next) {
      const Operation& operation = listing_.operations[next];
      if (operation.opcode == Opcode::Call) break;
      forEachOperand(operation, 'o', [&](Register result) { promised.insert(hintFor(result)); });
    }
    return promised;
  }

  void move(Register to, Register from) {
    int place = fetch(from);
    if (liveAfter().contains(from)) {
      const int source = std::exchange(place, assign(to));
      output_.push_back({Opcode::Move, {place, source}});
    }
    state_.put(place, to);
    // The other paths to the join will aim for the same register.
    if (hintFor(to) == kNone) hints_[to] = place;
  }

  int slotOf(Register value) {
    return slots_.try_emplace(value, static_cast<int>(slots_.size())).first->second;
  }

  void save(Register value, State& state, Operations& output) {
    if (state.saved.contains(value)) return;
    output.push_back({Opcode::Save, {state.placeOf(value), slotOf(value)}});
    state.saved.insert(value);
  }

  static void openFrame(State& state, Operations& output) {
    if (!std::exchange(state.hasFrame, true)) output.push_back({Opcode::Allocate});
  }

  /// Only now is the size of the clause's frame known.
  void closeClause() {
    const auto size = [&](Operations& operations, std::size_t& from) {
      for (; from < operations.size(); ++from) {
        if (operations[from].opcode != Opcode::Allocate) continue;
        operations[from].operands[0] = static_cast<int>(slots_.size());
      }
    };
    size(output_, clauseStart_);
    size(detours_, clauseDetoursStart_);
    slots_.clear();
  }

  Site& describe(const State& state, const RegisterSet& live) {
    Site& site = code_.addSite();
    site.hasFrame = state.hasFrame;
    for (const Register value : live) {
      if (const int place = state.placeOf(value); place != kNone) site.registers.set(place);
      if (state.saved.contains(value)) site.slots.push_back(slotOf(value));
    }
    return site;
  }

  void call(const Operation& operation) {
    Operation call{.opcode = operation.opcode, .callee = operation.callee};
    if (operation.opcode == Opcode::Call) {
      openFrame(state_, output_);
      for (const Register value : liveAfter()) save(value, state_, output_);
    }
    shuffle(operation.arguments, state_, output_);
    state_.holders.clear();
    if (operation.opcode == Opcode::Call) {
      call.k.site = &describe(state_, liveAfter());
    } else if (state_.hasFrame) {
      output_.push_back({Opcode::Deallocate});
    }
    output_.push_back(call);
    state_.afterCall = true;
    state_.unchecked = 0;
  }

  /// Puts each wanted operand in the X register of its index, all at once.
  void shuffle(const std::vector<Operand>& wanted, const State& state, Operations& output) {
    struct Transfer {
      int to, from;
    };
    std::vector<Transfer> transfers;
    Operations loads;
    for (int to = 0; to < std::ssize(wanted); ++to) {
      const auto [value, constant] = wanted[to];
      if (value == kNoRegister) {
        if (constant) loads.push_back({Opcode::Constant, {to}, {constant}});
      } else if (const int from = state.placeOf(value); from == kNone) {
        loads.push_back({Opcode::Load, {to, slotOf(value)}});
      } else if (from != to) {
        transfers.push_back({to, from});
      }
    }
    const auto spare = static_cast<int>(std::max(wanted.size(), state.holders.size()));
    if (spare >= static_cast<int>(kRegisters)) throw TooLarge{};
    while (!transfers.empty()) {
      const auto ready = std::ranges::find_if(transfers, [&](Transfer transfer) {
        return std::ranges::count(transfers, transfer.to, &Transfer::from) == 0;
      });
      if (ready == transfers.end()) {
        output.push_back({Opcode::Move, {spare, std::exchange(transfers[0].from, spare)}});
      } else {
        output.push_back({Opcode::Move, {ready->to, ready->from}});
        transfers.erase(ready);
      }
    }
    std::ranges::stable_sort(loads, {}, &Operation::opcode);
    std::ranges::move(loads, std::back_inserter(output));
  }

  void choice(Operation operation) {
    const auto stateAt = [&](Label alternative) {
      State state = state_;
      keepOnly(state, live_->at[alternative]);
      state.releaseIf([&](Register value) { return state.saved.contains(value); });
      return state;
    };
    Site* site = nullptr;
    if (operation.opcode == Opcode::Try) {
      const State alternative = stateAt(operation.label);
      state_.choiceSize = static_cast<int>(alternative.holders.size());
      charge(state_.choiceSize + kChoiceCells);
      site = &describe(alternative, live_->at[operation.label]);
    } else {
      site = &describe(state_, liveAfter());
    }
    check(operation.kept == kNoRegister || state_.placeOf(operation.kept) == operation.kept,
          "a kept argument has left its register");
    site->searches = operation.searches;
    operation.k.site = site;
    operation.operands[0] = state_.choiceSize;
    if (operation.opcode != Opcode::Trust) arrive(operation.label, stateAt(operation.label));
    output_.push_back(operation);
    if (state_.choiceSize > kUncheckedCells) output_.push_back({Opcode::Reserve});
  }

  void arrive(Label target, State state) {
    if (target == kFailure) return;
    keepOnly(state, live_->at[target]);
    arrivals_[target].push_back({std::move(state), output_.size()});
  }

  void label(Label here) {
    if (reachable_) {
      arrive(here, state_);
      output_.push_back({.opcode = Opcode::Jump, .label = here});
    }
    std::vector<Arrival> arrivals = std::move(arrivals_[here]);
    reachable_ = !arrivals.empty();
    if (!reachable_) return;
    state_ = merge(arrivals);
    for (Arrival& arrival : arrivals) conform(arrival, here);
    output_.push_back({.label = here, .marker = Operation::Marker::Label});
  }

  /// What one path has saved counts as saved on all: a choice point on that path may rely on the
  /// slot, which therefore must not be written again.
  static State merge(const std::vector<Arrival>& arrivals) {
    State merged = arrivals.front().state;
    for (const auto& [state, from] : arrivals) {
      merged.releaseIf([&state = state](Register value) { return state.placeOf(value) == kNone; });
      for (const Register value : state.saved) merged.saved.insert(value);
      merged.hasFrame = merged.hasFrame || state.hasFrame;
      merged.afterCall = merged.afterCall || state.afterCall;
      merged.unchecked = std::max(merged.unchecked, state.unchecked);
    }
    return merged;
  }

  /// Sends a jump through a detour that brings its state into line, if it is not.
  void conform(Arrival& arrival, Label here) {
    Operations detour;
    if (state_.hasFrame) openFrame(arrival.state, detour);
    for (const Register value : live_->at[here]) {
      if (state_.saved.contains(value)) save(value, arrival.state, detour);
    }
    std::vector<Operand> wanted;
    for (const Register holder : state_.holders) wanted.push_back({holder});
    shuffle(wanted, arrival.state, detour);
    if (detour.empty()) return;
    output_[arrival.from].label = listing_.newLabel();
    detours_.push_back({.label = output_[arrival.from].label, .marker = Operation::Marker::Label});
    std::ranges::move(detour, std::back_inserter(detours_));
    detours_.push_back({.opcode = Opcode::Jump, .label = here});
  }

  Listing& listing_;
  Code& code_;
  const Liveness* live_ = nullptr;
  std::vector<int> hints_;
  std::vector<Register> movedTo_;
  std::vector<std::size_t> marks_;
  std::size_t lastMark_ = 0;
  std::vector<std::vector<Arrival>> arrivals_;
  std::map<Register, int> slots_;
  std::size_t index_ = 0;
  State state_;
  bool reachable_ = true;
  Operations output_;
  Operations detours_;
  std::size_t clauseStart_ = 0;
  std::size_t clauseDetoursStart_ = 0;
};

}  // namespace

std::vector<Operation> allocate(Listing& listing, Code& code) {
  return Allocator(listing, code).run();
}

}  // namespace orrery::compiler
