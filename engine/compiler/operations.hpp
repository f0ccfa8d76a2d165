// What passes between lowering, allocation and assembly: instructions with labels for targets.
// Before allocation their registers are virtual and unlimited. Every jump goes forward.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "engine/code/code.hpp"

namespace orrery::compiler {

using Register = int;
using Label = int;

inline constexpr Register kNoRegister = -1;
/// Jumping here backtracks.
inline constexpr Label kFailure = 0;

/// An argument of a call: a register, or else a constant.
struct Operand {
  Register source = kNoRegister;
  Cell constant = {};
};

struct Operation {
  enum class Marker : std::uint8_t {
    None,
    Label,   // `label` stands here
    Clause,  // a clause starts here, so no frame is open
  };

  Opcode opcode = Opcode::End;
  std::array<int, 3> operands = {};
  Instruction::Constant k = {};
  Label label = kFailure;
  Marker marker = Marker::None;
  bool searches = false;        // of an alternative; see Site
  Register kept = kNoRegister;  // of an alternative; see Predicate::keptArgument
  Predicate* callee = nullptr;
  std::vector<Operand> arguments = {};
  std::vector<std::pair<Cell, Label>> cases = {};
};

/// Virtual registers 0 to inputs - 1 start in the X registers of the same numbers.
struct Listing {
  explicit Listing(int inputCount) : inputs(inputCount), registers(inputCount) {}

  Register newRegister() { return registers++; }
  Label newLabel() { return labels++; }

  void emit(Operation operation) { operations.push_back(std::move(operation)); }
  void place(Label label) { emit({.label = label, .marker = Operation::Marker::Label}); }
  void jump(Label label) { emit({.opcode = Opcode::Jump, .label = label}); }
  /// Emits an operation whose first operand is a new register, and returns that.
  Register define(Opcode opcode, int b = 0, int c = 0, Instruction::Constant k = {}) {
    const Register result = newRegister();
    emit({opcode, {result, b, c}, k});
    return result;
  }

  int inputs;
  int registers;
  int labels = kFailure + 1;
  std::vector<Operation> operations;
};

/// Also adds frames, moves, Reserve and the sites, which `code` keeps. Throws TooLarge.
std::vector<Operation> allocate(Listing& listing, Code& code);

void assemble(std::vector<Operation> operations, int labels, Code& code);

}  // namespace orrery::compiler
