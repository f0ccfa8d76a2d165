#include "engine/compiler/liveness.hpp"

namespace orrery::compiler {

// Every jump goes forward, so one pass backward is exact.
Liveness::Liveness(Listing& listing) : after(listing.operations.size()), at(listing.labels) {
  std::vector<Operation>& operations = listing.operations;
  std::size_t firstKept = operations.size();
  RegisterSet live;
  const auto add = [&](Register value) { live.insert(value); };
  for (auto next = operations.rbegin(); next != operations.rend(); ++next) {
    Operation& operation = *next;
    const OpcodeInfo& info = infoOf(operation.opcode);
    if (operation.marker == Operation::Marker::Label) {
      at[operation.label] = live;
    } else if (info.flow == OpcodeInfo::Sets && !live.contains(operation.operands[0])) {
      continue;
    } else if (operation.marker == Operation::Marker::None) {
      if (info.flow == OpcodeInfo::Ends) live = {};
      if (info.jumps()) std::ranges::for_each(at[operation.label], add);
      for (const auto& [key, label] : operation.cases) std::ranges::for_each(at[label], add);
    }
    if (operation.kept != kNoRegister) add(operation.kept);
    after[--firstKept] = live;
    forEachOperand(operation, 'o', [&](Register value) { live.erase(value); });
    forEachOperand(operation, 'i', add);
    for (const Operand& argument : operation.arguments) {
      if (argument.source != kNoRegister) add(argument.source);
    }
    if (&operations[firstKept] != &operation) operations[firstKept] = std::move(operation);
  }
  const auto dropped = static_cast<std::ptrdiff_t>(firstKept);
  operations.erase(operations.begin(), operations.begin() + dropped);
  after.erase(after.begin(), after.begin() + dropped);
}

}  // namespace orrery::compiler
