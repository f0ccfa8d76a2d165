#pragma once

#include <algorithm>
#include <vector>

#include "engine/compiler/operations.hpp"

namespace orrery::compiler {

/// Few registers are live at once, so a plain vector is the fastest set.
class RegisterSet {
 public:
  bool contains(Register value) const { return std::ranges::find(items_, value) != items_.end(); }
  void insert(Register value) {
    if (!contains(value)) items_.push_back(value);
  }
  void erase(Register value) { std::erase(items_, value); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  std::vector<Register> items_;
};

/// Calls `visit` with each operand that the layout marks with `role`: 'i' or 'o'.
template <class AnyOperation, class Visit>
void forEachOperand(AnyOperation& operation, char role, Visit visit) {
  for (std::size_t index = 0; index < operation.operands.size(); ++index) {
    if (infoOf(operation.opcode).layout[index] == role) visit(operation.operands[index]);
  }
}

struct Liveness {
  /// Also drops the operations whose only effect is a result that nothing reads.
  explicit Liveness(Listing& listing);

  std::vector<RegisterSet> after;  // each operation, whichever way it leaves
  std::vector<RegisterSet> at;     // each label
};

}  // namespace orrery::compiler
