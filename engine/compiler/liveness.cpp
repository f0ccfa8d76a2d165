#include "engine/compiler/liveness.hpp"

namespace orrery::compiler {

// Every jump goes forward, so one pass backward is exact.
Liveness::Liveness(Listing& listing) : at(listing.labels) {
  std::vector<Operation> kept;
  RegisterSet live;
  const auto add = [&](Register value) { live.insert(value); };
  for (auto next = listing.operations.rbegin(); next != listing.operations.rend(); ++next) {
    Operation& operation = *next;
    const OpcodeInfo& info = infoOf(operation.opcode);
    if (operation.marker == Operation::Marker::Label) {
      at[operation.label] = live;
    } else if (info.kind == OpcodeInfo::Removable && !live.contains(operation.operands[0])) {
      continue;
    } else if (operation.marker == Operation::Marker::None) {
      if (info.kind == OpcodeInfo::Ends) live = {};
      if (info.jumps()) std::ranges::for_each(at[operation.label], add);
      for (const auto& [key, label] : operation.cases) std::ranges::for_each(at[label], add);
    }
    after.push_back(live);
    forEachOperand(operation, 'o', [&](Register value) { live.erase(value); });
    forEachOperand(operation, 'i', add);
    for (const Operand& argument : operation.arguments) {
      if (argument.source != kNoRegister) add(argument.source);
    }
    kept.push_back(std::move(operation));
  }
  std::ranges::reverse(kept);
  std::ranges::reverse(after);
  listing.operations = std::move(kept);
}

}  // namespace orrery::compiler
