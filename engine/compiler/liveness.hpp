#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <vector>

#include "engine/compiler/operations.hpp"

namespace orrery::compiler {

using Registers = boost::container::small_vector<Register, 10>;

/// Few registers are live at once, so a short vector is the fastest set.
class RegisterSet {
 public:
  bool contains(Register value) const { return std::find(begin(), end(), value) != end(); }
  void insert(Register value) {
    if (!contains(value)) items_.push_back(value);
  }
  void erase(Register value) {
    items_.erase(std::remove(items_.begin(), items_.end(), value), items_.end());
  }
  const Register* begin() const { return items_.data(); }
  const Register* end() const { return items_.data() + items_.size(); }

 private:
  Registers items_;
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
