#include "engine/compiler/liveness.hpp"

namespace orrery::compiler {

inline void Liveness::add(Register value) {
  if (std::exchange(status_[value], Status::Live) != Status::Live) live_.push(value);
}

/// Most values are short-lived, so the search starts from the newest.
inline void Liveness::remove(Register value) {
  if (status_[value] != Status::Live) return;
  status_[value] = Status::Dead;
  Register* place = &live_.back();
  while (*place != value) --place;
  live_.erase(place);
}

inline Slice Liveness::keep(Registers registers) {
  const std::size_t first = sets_.size();
  Register* next = sets_.extend(registers.size());
  for (const Register value : registers) *next++ = value;
  return sliceFrom(first, sets_);
}

[[gnu::always_inline]] inline void Liveness::passBack(Listing& listing, Operation& operation,
                                                      Facts& facts) {
  const Shape& shape = operation.shape();
  if (shape.onlySets && status_[operation.operands[0]] != Status::Live) {
    operation.marker = Operation::Marker::Dropped;
    return;
  }
  if (shape.ends) {
    for (const Register value : live_) status_[value] = Status::Dead;
    live_.clear();
  }
  for (const Register value : operation.results()) remove(value);
  const std::size_t survivors = live_.size();
  if (shape.jumps) {
    for (const Register value : at(operation.label)) add(value);
    for (const Case& entry : listing.casesOf(operation)) {
      for (const Register value : at(entry.label)) add(value);
    }
  }
  for (const Register value : operation.inputs()) add(value);
  if (shape.hasSite) {
    if (operation.kept != kNoRegister) add(operation.kept);
    facts.during = keep(live_);
  }
  if (shape.calls) {
    for (const Operand& argument : listing.argumentsOf(operation)) {
      if (argument.source != kNoRegister) add(argument.source);
    }
  } else if (!shape.ends && live_.size() != survivors) {
    facts.lastUses = keep(Registers(live_).subspan(survivors));
  }
}

// Every jump goes forward, so one pass backward is exact.
Liveness::Liveness(Listing& listing)
    : facts_(listing.operations.size()), labels_(listing.labels), status_(listing.registers) {
  sets_.reserve(2 * listing.operations.size());
  for (std::size_t index = listing.operations.size(); index-- > 0;) {
    Operation& operation = listing.operations[index];
    if (operation.marker == Operation::Marker::None) {
      passBack(listing, operation, facts_[index]);
    } else if (operation.marker == Operation::Marker::Label) {
      labels_[operation.label] = keep(live_);
    }
  }
}

}  // namespace orrery::compiler
