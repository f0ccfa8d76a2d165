// Orders the blocks so that few jumps are left, and turns labels into addresses. Each block comes
// in ending with an operation that does not go on.
#include <algorithm>

#include "engine/compiler/operations.hpp"

namespace orrery::compiler {
namespace {

/// Points into the operations, which are too large to move about.
using Block = std::vector<Operation*>;

/// A jump to a block this short that leaves the clause is replaced by a copy of it.
constexpr std::size_t kCopiedTail = 4;

template <class Visit>
void forEachTarget(Operation& operation, Visit visit) {
  if (infoOf(operation.opcode).jumps()) visit(operation.label);
  for (auto& [key, label] : operation.cases) visit(label);
}

class Assembler {
 public:
  Assembler(std::vector<Operation>& operations, int labels)
      : entry_(labels), blocks_(labels + 1), references_(labels + 1), addresses_(labels + 1, -1) {
    order_.push_back(entry_);
    Block block;
    for (Operation& operation : operations) {
      if (operation.marker == Operation::Marker::Label) {
        blocks_[order_.back()] = block;
        block.clear();
        order_.push_back(operation.label);
        continue;
      }
      block.push_back(&operation);
      if (operation.opcode == Opcode::Allocate && operation.operands[0] > kUncheckedSlots) {
        block.push_back(&reserve_);
      }
    }
    blocks_[order_.back()] = block;
    order_.push_back(kFailure);
    blocks_[kFailure] = {&fail_};
  }

  void run(Code& code) {
    std::for_each(order_.rbegin(), order_.rend(), [&](Label label) { shorten(blocks_[label]); });
    countReferences();
    for (const Label label : order_) {
      if (references_[label] != 0 && addresses_[label] < 0) lay(label);
    }
    encode(code);
  }

 private:
  void shorten(Block& block) {
    for (Operation* operation : block) {
      forEachTarget(*operation, [&](Label& label) {
        while (blocks_[label].front()->opcode == Opcode::Jump)
          label = blocks_[label].front()->label;
        if (blocks_[label].front()->opcode == Opcode::Fail) label = kFailure;
      });
    }
    if (block.back()->opcode != Opcode::Jump) return;
    const Block& tail = blocks_[block.back()->label];
    if (tail.size() > kCopiedTail || std::ranges::any_of(tail, [](const Operation* operation) {
          return infoOf(operation->opcode).jumps();
        })) {
      return;
    }
    block.pop_back();
    block.insert(block.end(), tail.begin(), tail.end());
  }

  void countReferences() {
    std::vector<Label> pending{entry_};
    references_[entry_] = 1;
    while (!pending.empty()) {
      Block& block = blocks_[pending.back()];
      pending.pop_back();
      for (Operation* operation : block) {
        forEachTarget(*operation, [&](Label label) {
          if (references_[label]++ == 0) pending.push_back(label);
        });
      }
    }
    waiting_ = references_;
  }

  /// Goes on into the block that the last jump names, once nothing else has yet to jump there.
  void lay(Label label) {
    while (true) {
      addresses_[label] = static_cast<int>(laid_.size());
      for (Operation* operation : blocks_[label]) {
        forEachTarget(*operation, [&](Label target) { --waiting_[target]; });
        laid_.push_back(operation);
      }
      label = laid_.back()->label;
      if (laid_.back()->opcode != Opcode::Jump || addresses_[label] >= 0 || waiting_[label] > 0)
        return;
      laid_.pop_back();
    }
  }

  void encode(Code& code) {
    code.compiled = true;
    code.instructions.reserve(laid_.size() + 1);
    const auto addressOf = [&](Label label) { return code.entry() + addresses_[label]; };
    for (const Operation* laid : laid_) {
      const Operation& operation = *laid;
      Instruction& instruction = code.instructions.emplace_back();
      instruction.opcode = operation.opcode;
      instruction.a = static_cast<std::uint16_t>(operation.operands[0]);
      instruction.b = static_cast<std::uint16_t>(operation.operands[1]);
      instruction.c = static_cast<std::uint16_t>(operation.operands[2]);
      instruction.k = operation.k;
      if (infoOf(operation.opcode).jumps()) instruction.target = addressOf(operation.label);
      if (infoOf(operation.opcode).calls()) instruction.callee = operation.callee;
      if (operation.opcode != Opcode::Switch) continue;
      std::vector<SwitchTable::Case> cases;
      for (const auto& [key, label] : operation.cases) cases.push_back({key, addressOf(label)});
      instruction.k.table = code.tables.emplace_back(std::make_unique<SwitchTable>(cases)).get();
    }
    code.finish();
  }

  Operation reserve_{Opcode::Reserve};
  Operation fail_{Opcode::Fail};
  Label entry_;
  std::vector<Block> blocks_;
  std::vector<Label> order_;
  std::vector<int> references_;
  std::vector<int> waiting_;
  std::vector<int> addresses_;
  Block laid_;
};

}  // namespace

void assemble(std::vector<Operation> operations, int labels, Code& code) {
  Assembler(operations, labels).run(code);
}

}  // namespace orrery::compiler
