// Finds where each virtual register is last needed. Whole sets are kept only for labels and sites.
// For any other operation it is enough to know what changes.
#pragma once

#include "engine/compiler/operations.hpp"

namespace orrery::compiler {

using Registers = std::span<const Register>;

/// Operations are named by their indexes in the listing.
class Liveness {
 public:
  /// Also drops the operations whose only effect is a result that nothing reads.
  explicit Liveness(Listing& listing);

  Registers onEntry() const { return live_; }
  Registers at(Label label) const { return labels_[label].of(sets_); }
  /// For an operation that has a site: its inputs, and what is live whichever way it leaves. The
  /// arguments of a call do not count.
  Registers during(std::size_t index) const { return facts_[index].during.of(sets_); }
  /// What the operation reads, or takes to a label, that the next one does not need.
  Registers lastUses(std::size_t index) const { return facts_[index].lastUses.of(sets_); }
  /// Whether any operation reads the register.
  bool isRead(Register value) const { return status_[value] != Status::Unread; }

 private:
  enum class Status : std::uint8_t { Unread, Live, Dead };

  struct Facts {
    Slice lastUses;
    Slice during;
  };

  void passBack(Listing& listing, Operation& operation, Facts& facts);
  void add(Register value);
  void remove(Register value);
  Slice keep(Registers registers);

  SmallVector<Facts, 64> facts_;
  SmallVector<Slice, 32> labels_;
  SmallVector<Register, 256> sets_;
  SmallVector<Register, 32> live_;
  SmallVector<Status, 128> status_;
};

}  // namespace orrery::compiler
