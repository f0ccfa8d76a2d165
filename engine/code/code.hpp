#pragma once

#include <atomic>
#include <bitset>
#include <forward_list>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/code/instructions.hpp"
#include "engine/terms/budget.hpp"

namespace orrery {

class AtomTable;
class Literal;
struct RuleForm;

/// What is live at a point where a clause can be suspended: a call, an alternative, a wake-up or a
/// cut. The collector sees registers and frames through it.
struct Site {
  Code* code = nullptr;
  std::bitset<kRegisters> registers;
  std::vector<std::uint16_t> slots;
  /// Of a call, for continuations: those of the slots that hold a level, and the frame's size.
  struct LevelSlot {
    std::uint16_t slot;
    bool isSoft;  // a SoftCut reads it
  };
  std::vector<LevelSlot> levels;
  std::uint16_t frameSlots = 0;
  /// Whether E is this clause's frame. If not, it is the caller's, and CP's site describes it.
  bool hasFrame = false;
  /// An alternative that is a clause or a disjunct of the program, which a worker could take.
  bool searches = false;
};

/// What an instruction was compiled from. Only a backtrace looks at it.
struct Origin {
  static constexpr std::uint32_t kMostClauses = (1 << 10) - 1;
  static constexpr std::uint32_t kMostCells = (1 << 21) - 1;

  /// Its place in Code::births, counted from 1; or 0 for none.
  std::uint32_t clause : 10 = 0;
  /// The cell of the clause's record that holds the goal, counted from 1; or 0 for the head.
  std::uint32_t goal : 21 = 0;
  /// As in Site, but for any instruction that can raise an error.
  std::uint32_t hasFrame : 1 = 0;
};

class SwitchTable {
 public:
  struct Case {
    Cell key;
    const Instruction* target;
  };

  explicit SwitchTable(const std::vector<Case>& cases);

  /// Null if there is no such case.
  const Instruction* find(Cell key) const { return slots_[placeOf(key)].target; }
  std::vector<Case> cases() const;
  template <class Visit>
  void forEachTarget(Visit visit) const {
    for (const Case& entry : slots_) {
      if (entry.key) visit(*entry.target);
    }
  }

 private:
  std::size_t placeOf(Cell key) const {
    std::size_t place = scatter(key.bits) >> shift_;
    while (slots_[place].key != key && slots_[place].key) place = (place + 1) & mask_;
    return place;
  }

  std::vector<Case> slots_;
  std::size_t mask_;
  int shift_;
};

/// The instructions of one predicate, or of one clause that is called through a table.
struct Code {
  explicit Code(Predicate* predicate) : owner(predicate) {}

  const Instruction* entry() const { return instructions.data(); }
  Site& addSite() {
    Site& site = sites.emplace_front();
    site.code = this;
    return site;
  }
  /// Closes the instructions with End.
  void finish();
  static Code& containing(const Instruction* instruction);
  Origin originOf(const Instruction& instruction) const {
    return compiled ? origins[&instruction - entry()] : Origin{};
  }
  /// Of the clause, or 0.
  std::uint64_t birthOf(Origin origin) const {
    return origin.clause == 0 ? 0 : births[origin.clause - 1];
  }

  /// Refers to the same predicates. Its instructions are yet to be threaded, and other threads may
  /// be running those that it is made from.
  std::unique_ptr<Code> copy() const;

  /// Shows all that holds atoms.
  void forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const;

  void markRunning() {
    if (!frozen) running = true;
  }
  /// Whether the last scan of the stacks found it in use; asking resets the answer.
  bool isRunning() { return std::exchange(running, false) || isInContinuation; }

  Predicate* owner;
  std::vector<Instruction> instructions;
  /// One for each instruction, if it is `compiled`.
  std::vector<Origin> origins;
  /// Of the clauses that it was compiled from.
  std::vector<std::uint64_t> births;
  /// Of the rules that share it, if it takes their constants as parameters.
  const RuleForm* form = nullptr;
  std::forward_list<Site> sites;
  std::vector<std::unique_ptr<SwitchTable>> tables;
  std::vector<std::shared_ptr<const Literal>> literals;
  /// For its memory, once it is ready to run.
  std::optional<Charge> charge;
  /// Tells the native compiler, if that has seen the instructions, when they are no longer in use.
  std::shared_ptr<void> native;
  /// The number by which all ranks know it, if it has been sent to any.
  std::shared_ptr<const std::uint64_t> serial;
  /// Some clause ends by calling this predicate again.
  bool recursive = false;
  /// The argument whose tail that call is given, or -1.
  int walkedList = -1;
  /// It chooses among clauses by the arguments of a compound; see Mutables.
  bool looksInside = false;
  /// Made by the compiler, unlike a stub.
  bool compiled = false;
  /// It is a snapshot's, and lasts as long as that.
  bool frozen = false;
  bool running = false;
  /// A term may return to it, so it is never freed.
  std::atomic<bool> isInContinuation = false;
};

/// One line an instruction.
std::string disassemble(const Code& code, const AtomTable& atoms);

}  // namespace orrery
