#include <cctype>
#include <set>

#include "engine/code/code.hpp"
#include "engine/program/predicate.hpp"

namespace orrery {
namespace {

std::string snakeCase(std::string_view name) {
  std::string result;
  for (const char letter : name) {
    if (std::isupper(letter) != 0 && !result.empty()) result += '_';
    result += static_cast<char>(std::tolower(letter));
  }
  return result;
}

std::string nameSet(unsigned set, std::initializer_list<std::string_view> names) {
  std::string result;
  for (const std::string_view name : names) {
    if ((set & 1) != 0) (result += result.empty() ? "" : "|") += name;
    set >>= 1;
  }
  return result;
}

class Disassembler {
 public:
  Disassembler(const Code& code, const AtomTable& atoms) : code_(code), atoms_(atoms) {
    for (const Instruction& instruction : code.instructions) {
      if (infoOf(instruction.opcode).jumps()) labels_.insert(instruction.target);
    }
    for (const auto& table : code.tables) {
      for (const SwitchTable::Case& entry : table->cases()) labels_.insert(entry.target);
    }
  }

  std::string text() {
    std::string result;
    for (const Instruction* at = code_.entry(); at->opcode != Opcode::End; ++at) {
      std::string line = labels_.contains(at) ? label(at) + ":" : "";
      line.resize(6, ' ');
      line += snakeCase(infoOf(at->opcode).name);
      std::string_view separator = " ";
      for (const std::string& operand : operands(*at)) {
        if (!operand.empty()) (line += std::exchange(separator, ", ")) += operand;
      }
      result += line + "\n";
    }
    return result;
  }

 private:
  std::string label(const Instruction* target) const {
    return 'L' + std::to_string(1 + std::distance(labels_.begin(), labels_.find(target)));
  }

  std::string constant(Cell cell) const {
    if (cell.isSmallInteger()) return std::to_string(cell.asInteger());
    if (cell.isAtom()) return std::string(atoms_.text(cell.asAtom()));
    return std::string(atoms_.text(cell.name())) + "/" + std::to_string(cell.arity());
  }

  std::string pushed(Cell cell) {
    if (rawWords_ > 0) {
      --rawWords_;
      return "bits " + std::to_string(cell.bits);
    }
    if (!cell.isBoxHeader()) return constant(cell);
    rawWords_ = cell.boxWords();
    return "box";
  }

  static std::string small(const Instruction& instruction, char kind, unsigned value) {
    if (kind == '-') return "";
    if (kind != 'n') return (kind == 'y' ? 'y' : 'x') + std::to_string(value);
    if (instruction.opcode == Opcode::IfType) {
      return nameSet(value, {"var", "attvar", "list", "structure", "big", "float", "atom", "small",
                             "fraction", "string"});
    }
    if (infoOf(instruction.opcode).layout[2] == 'n') return nameSet(value, {"<", "=", ">"});
    return std::to_string(value);
  }

  std::string large(const Instruction& instruction) {
    const Instruction::Constant k = instruction.k;
    switch (infoOf(instruction.opcode).constantKind()) {
      case 'c':
      case 'm': return pushed(k.cell);
      case 'n': return std::to_string(k.number);
      case 'b': return std::string(k.builtin->name) + "/" + std::to_string(k.builtin->arity);
      case 'p': return constant(k.predicate->functor);
      case 'w': {
        std::string cases;
        for (const SwitchTable::Case& entry : k.table->cases()) {
          cases += (cases.empty() ? "[" : ", ") + constant(entry.key) + ": " + label(entry.target);
        }
        return cases + "]";
      }
      default: return "";
    }
  }

  std::array<std::string, 5> operands(const Instruction& instruction) {
    const OpcodeInfo& info = infoOf(instruction.opcode);
    std::string target;
    if (info.jumps()) target = label(instruction.target);
    if (info.calls()) target = constant(instruction.callee->functor);
    return {small(instruction, info.layout[0], instruction.a),
            small(instruction, info.layout[1], instruction.b),
            small(instruction, info.layout[2], instruction.c), large(instruction), target};
  }

  const Code& code_;
  const AtomTable& atoms_;
  std::set<const Instruction*> labels_;
  std::size_t rawWords_ = 0;
};

}  // namespace

std::string disassemble(const Code& code, const AtomTable& atoms) {
  return Disassembler(code, atoms).text();
}

}  // namespace orrery
