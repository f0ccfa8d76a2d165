// All the traces that are in use, and what joins them.
//
// Traces jump straight into each other, and run through many predicates, so they are not thrown
// away one by one. When any is outdated, or the space is full, the whole cache gives way to an
// empty one, and whatever is still hot is compiled again.
#pragma once

#include <list>
#include <memory_resource>
#include <unordered_set>

#include "engine/native/fragments.hpp"
#include "engine/native/state.hpp"
#include "parser/flat_map.hpp"

namespace orrery::native {

/// A way out of a trace. It leads to the emulator until it is hot, and then to another trace.
struct Exit {
  enum class Kind : std::uint8_t {
    Branch,   // the program goes another way
    Restart,  // the instruction has met operands of another kind
    Slow,     // the machine must run the instruction
    Later,    // the trace ends here, since what comes next could not be seen
    Rare,     // the emulator must go on, as it seldom must
    Poll,     // a call has used up the fuel, and so is to be made again by the emulator
  };

  const Instruction* at;
  /// A packed State.
  const std::byte* state;
  /// The jump that leads here.
  Address jump = nullptr;
  /// The instructions that were run, and the exits that were taken, since the last Version.
  std::uint16_t length;
  std::uint8_t depth;
  /// How many traces have already been tried for this instruction, each behind the one before.
  std::uint8_t attempts;
  Kind kind;
  std::uint8_t heat = 0;
  bool isPatched = false;
};

/// What a Version takes for granted. All else is settled when it is entered.
struct Signature {
  struct Fact {
    TypeSet types = types::kAny;
    bool unbound = false;
    bool young = false;
    /// It is in the register for floats of the same number.
    bool unboxed = false;

    friend bool operator==(const Fact&, const Fact&) = default;
  };

  /// What both take for granted.
  Signature meet(const Signature& other) const;
  bool accepts(const Signature& known) const { return meet(known) == *this; }
  friend bool operator==(const Signature&, const Signature&) = default;

  std::array<Fact, kX.size()> x = {};
  /// CP, which is then not in the machine; or null.
  const Instruction* continuation = nullptr;
  bool aboveFence = false;
  bool shallow = false;
};

/// Native code for an instruction that any trace may jump to.
struct Version {
  const Instruction* at;
  Signature signature;
  Address code;
};

class TraceCache {
 public:
  /// Null if there is no executable memory.
  static std::unique_ptr<TraceCache> make(const Fragments& fragments);

  CodeSpace& space() const { return *space_; }
  /// Where a trace finds the address of a fragment.
  Address slotOf(Address Fragments::Table::*fragment) const;

  Exit& add(const Exit& exit);
  const std::byte* keep(std::span<const std::byte> bytes);

  std::span<const Version> versionsAt(const Instruction* at) const;
  /// Once its code is in the space. One that takes nothing for granted is entered from anywhere.
  void add(const Version& version);
  /// How many traces have run through this instruction with this CP, counting this one.
  int countCopy(const Instruction* at, const Instruction* continuation);

  /// Notes that a trace goes to the predicate's present entry without looking.
  void relyOn(const Predicate& predicate) { relied_.insert(&predicate); }
  bool reliesOn(const Predicate& predicate) const { return relied_.contains(&predicate); }
  /// Takes over instructions that nothing runs any more. Traces compare their addresses, so those
  /// must not be used again.
  void bury(std::list<std::vector<Instruction>>& grave);

  bool isFull() const;
  /// Makes the traces unreachable, except to those that are running them.
  void retire();

 private:
  TraceCache(const Fragments& fragments, std::unique_ptr<CodeSpace> space)
      : fragments_(fragments), space_(std::move(space)) {}

  const Fragments& fragments_;
  std::unique_ptr<CodeSpace> space_;
  Address table_ = nullptr;
  std::pmr::monotonic_buffer_resource memory_;
  /// Outside the space.
  std::size_t bytes_ = 0;
  FlatMap<std::uint64_t, std::vector<Version>> versions_;
  FlatMap<std::pair<std::uint64_t, std::uint64_t>, int> copies_;
  std::unordered_set<const Predicate*> relied_;
  std::list<std::vector<Instruction>> buried_;
};

}  // namespace orrery::native
