// What passes between lowering, allocation and assembly: instructions with labels for targets.
// Before allocation their registers are virtual and unlimited. Every jump goes forward.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/code/code.hpp"
#include "engine/compiler/small_vector.hpp"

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

/// What the passes ask about every operation, worked out once from the layouts.
struct Shape {
  std::uint8_t results = 0;  // the first operands
  std::uint8_t inputs = 0;   // those that follow them
  bool jumps = false;
  bool calls = false;
  bool hasSite = false;
  bool ends = false;
  bool onlySets = false;
  bool pushesCell = false;
};

inline constexpr auto kShapes = [] {
  std::array<Shape, kOpcodes.size()> shapes;
  std::ranges::transform(kOpcodes, shapes.begin(), [](const OpcodeInfo& info) {
    const std::size_t results = info.layout.find_first_not_of('o');
    const std::size_t registers = info.layout.find_first_not_of('i', results);
    return Shape{.results = static_cast<std::uint8_t>(results),
                 .inputs = static_cast<std::uint8_t>(registers - results),
                 .jumps = info.layout[4] == 't',
                 .calls = info.layout[4] == 'p',
                 .hasSite = info.layout[3] == 's',
                 .ends = info.flow == OpcodeInfo::Ends,
                 .onlySets = info.flow == OpcodeInfo::Sets,
                 .pushesCell = info.group == OpcodeInfo::Push};
  });
  return shapes;
}();

static_assert(std::ranges::all_of(kOpcodes,
                                  [](const OpcodeInfo& info) {
                                    const Shape& shape = kShapes[&info - kOpcodes.data()];
                                    return info.layout.find_first_of(
                                               "io", shape.results + shape.inputs) ==
                                           std::string_view::npos;
                                  }),
              "a layout must have its results first, and its inputs next");

struct Operation {
  enum class Marker : std::uint8_t {
    None,
    Label,    // `label` stands here
    Clause,   // a clause starts here, so no frame is open
    Dropped,  // it only set a result that nothing reads
  };

  const Shape& shape() const { return kShapes[static_cast<int>(opcode)]; }
  std::span<Register> results() { return {operands.data(), shape().results}; }
  std::span<Register> inputs() { return {operands.data() + shape().results, shape().inputs}; }

  Opcode opcode = Opcode::End;
  std::array<int, 3> operands = {};
  Instruction::Constant k = {};
  Label label = kFailure;
  Marker marker = Marker::None;
  bool searches = false;        // of an alternative; see Site
  Register kept = kNoRegister;  // of an alternative; see Predicate::keptArgument
  int detail = 0;               // an index into the listing's calls, or into its switches
  DialectId dialect = DialectId::Iso;
  Origin origin = {};
};

using Operations = SmallVector<Operation, 64>;

struct Case {
  Cell key;
  Label label;
};

/// Virtual registers 0 to inputs - 1 start in the X registers of the same numbers.
class Listing {
 public:
  explicit Listing(int inputCount) : inputs(inputCount), registers(inputCount) {}

  Register newRegister() { return registers++; }
  Label newLabel() { return labels++; }

  [[gnu::always_inline]] void emit(Operation operation) {
    operation.dialect = dialect;
    operation.origin = origin;
    operations.push(operation);
  }
  void place(Label label) { emit({.label = label, .marker = Operation::Marker::Label}); }
  void jump(Label label) { emit({.opcode = Opcode::Jump, .label = label}); }
  /// Emits an operation whose first operand is a new register, and returns that.
  Register define(Opcode opcode, int b = 0, int c = 0, Instruction::Constant k = {}) {
    const Register result = newRegister();
    emit({opcode, {result, b, c}, k});
    return result;
  }
  void call(Opcode opcode, Predicate* callee, std::span<const Operand> arguments) {
    emit({.opcode = opcode, .detail = static_cast<int>(calls_.size())});
    const std::size_t first = arguments_.size();
    arguments_.append(arguments);
    calls_.push({callee, sliceFrom(first, arguments_)});
  }
  void switchOn(Register subject, std::vector<Case> cases, Label otherwise) {
    const auto detail = static_cast<int>(switches_.size());
    emit({.opcode = Opcode::Switch, .operands = {subject}, .label = otherwise, .detail = detail});
    switches_.push_back(std::move(cases));
  }

  Predicate* calleeOf(const Operation& call) const { return calls_[call.detail].callee; }
  std::span<const Operand> argumentsOf(const Operation& call) const {
    return calls_[call.detail].arguments.of(arguments_);
  }
  std::span<Case> casesOf(const Operation& operation) {
    if (operation.opcode != Opcode::Switch) return {};
    return switches_[operation.detail];
  }

  int inputs;
  int registers;
  int labels = kFailure + 1;
  /// Of the operations that are emitted from now on.
  DialectId dialect = DialectId::Iso;
  Origin origin;
  Operations operations;

 private:
  struct Call {
    Predicate* callee;
    Slice arguments;
  };

  SmallVector<Call, 16> calls_;
  SmallVector<Operand, 64> arguments_;
  std::vector<std::vector<Case>> switches_;
};

/// Writes the listing's operations to `output` with X registers. Also adds frames, moves, Reserve
/// and the sites, which `code` keeps. Throws TooLarge.
void allocate(Listing& listing, Operations& output, Code& code);

/// For the operations that were allocated from the listing.
void assemble(Listing& listing, std::span<Operation> operations, Code& code);

}  // namespace orrery::compiler
