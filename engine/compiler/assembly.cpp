// Orders the blocks so that few jumps are left, and turns labels into addresses. Each block comes
// in ending with an operation that does not go on.
#include <algorithm>

#include "engine/compiler/operations.hpp"

namespace orrery::compiler {
namespace {

/// A jump to a block this short that leaves the clause is replaced by a copy of it.
constexpr std::size_t kCopiedTail = 4;

constexpr int kNotLaid = -1;

struct Block {
  std::span<Operation> operations() const { return {first, length}; }
  const Operation& front() const { return length == 0 ? tail->front() : *first; }
  /// It must lie just after the others.
  void add(Operation& operation) {
    if (length++ == 0) first = &operation;
    jumps += operation.shape().jumps ? 1 : 0;
  }

  Operation* first = nullptr;
  std::uint32_t length = 0;
  /// The block that is copied in place of the final jump, which `length` then leaves out.
  const Block* tail = nullptr;
  std::uint32_t tailLength = 0;
  int jumps = 0;
  /// The jumps to it that can be reached, and are not yet laid.
  int waiting = 0;
  bool isReached = false;
  int address = kNotLaid;
};

class Assembler {
 public:
  Assembler(Listing& listing, std::span<Operation> operations)
      : listing_(listing), entry_(listing.labels), blocks_(listing.labels + 1) {
    laid_.reserve(operations.size());
    order_.push(entry_);
    Block* block = &blocks_[entry_];
    for (Operation& operation : operations) {
      if (operation.marker == Operation::Marker::Label) {
        order_.push(operation.label);
        block = &blocks_[operation.label];
      } else {
        block->add(operation);
      }
    }
    order_.push(kFailure);
    blocks_[kFailure].add(fail_);
  }

  void run(Code& code) {
    for (std::size_t index = order_.size(); index-- > 0;) shorten(blocks_[order_[index]]);
    countReferences();
    for (const Label label : order_) {
      if (blocks_[label].isReached && blocks_[label].address == kNotLaid) lay(label);
    }
    encode(code);
  }

 private:
  template <class Visit>
  void forEachTarget(Block& block, Visit visit) {
    if (block.jumps == 0) return;
    for (Operation& operation : block.operations()) {
      if (!operation.shape().jumps) continue;
      visit(operation.label);
      for (Case& entry : listing_.casesOf(operation)) visit(entry.label);
    }
  }

  void shorten(Block& block) {
    forEachTarget(block, [&](Label& label) {
      while (blocks_[label].front().opcode == Opcode::Jump) label = blocks_[label].front().label;
      if (blocks_[label].front().opcode == Opcode::Fail) label = kFailure;
    });
    const Operation& last = block.operations().back();
    if (last.opcode != Opcode::Jump) return;
    const Block& tail = blocks_[last.label];
    if (tail.length + tail.tailLength > kCopiedTail || tail.jumps != 0) return;
    --block.length;
    --block.jumps;
    block.tail = &tail;
    block.tailLength = tail.length + tail.tailLength;
  }

  void countReferences() {
    SmallVector<Label, 32> pending(1, entry_);
    blocks_[entry_].isReached = true;
    while (!pending.empty()) {
      Block& block = blocks_[pending.back()];
      pending.pop();
      forEachTarget(block, [&](Label label) {
        ++blocks_[label].waiting;
        if (!std::exchange(blocks_[label].isReached, true)) pending.push(label);
      });
    }
  }

  /// Goes on into the block that the last jump names, once nothing else has yet to jump there.
  void lay(Label label) {
    while (true) {
      Block& block = blocks_[label];
      block.address = static_cast<int>(laid_.size());
      forEachTarget(block, [&](Label target) { --blocks_[target].waiting; });
      for (const Block* part = &block; part != nullptr; part = part->tail) {
        for (const Operation& operation : part->operations()) {
          laid_.push(&operation);
          if (operation.opcode == Opcode::Allocate && operation.operands[0] > kUncheckedSlots) {
            laid_.push(&reserve_);
          }
        }
      }
      if (laid_.back()->opcode != Opcode::Jump) return;
      label = laid_.back()->label;
      if (blocks_[label].address != kNotLaid || blocks_[label].waiting > 0) return;
      laid_.pop();
    }
  }

  void encode(Code& code) {
    code.compiled = true;
    code.instructions.reserve(laid_.size() + 1);
    code.instructions.resize(laid_.size());
    code.origins.reserve(laid_.size());
    const auto addressOf = [&](Label label) { return code.entry() + blocks_[label].address; };
    Instruction* next = code.instructions.data();
    for (const Operation* laid : laid_) {
      const Operation& operation = *laid;
      Instruction& instruction = *next++;
      code.origins.push_back(operation.origin);
      instruction.opcode = operation.opcode;
      instruction.a = static_cast<std::uint16_t>(operation.operands[0]);
      instruction.b = static_cast<std::uint16_t>(operation.operands[1]);
      instruction.c = static_cast<std::uint16_t>(operation.operands[2]);
      instruction.k = operation.k;
      instruction.setDialect(operation.dialect);
      if (operation.shape().calls) instruction.callee = listing_.calleeOf(operation);
      if (!operation.shape().jumps) continue;
      instruction.target = addressOf(operation.label);
      if (operation.opcode != Opcode::Switch) continue;
      std::vector<SwitchTable::Case> cases;
      for (const auto& [key, label] : listing_.casesOf(operation)) {
        cases.push_back({key, addressOf(label)});
      }
      instruction.k.table = code.tables.emplace_back(std::make_unique<SwitchTable>(cases)).get();
    }
    code.finish();
  }

  Listing& listing_;
  Operation reserve_{Opcode::Reserve};
  Operation fail_{Opcode::Fail};
  Label entry_;
  SmallVector<Block, 32> blocks_;
  SmallVector<Label, 32> order_;
  SmallVector<const Operation*, 64> laid_;
};

}  // namespace

void assemble(Listing& listing, std::span<Operation> operations, Code& code) {
  Assembler(listing, operations).run(code);
}

}  // namespace orrery::compiler
