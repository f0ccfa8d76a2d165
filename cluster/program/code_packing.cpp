#include "cluster/program/code_packing.hpp"

#include <algorithm>
#include <unordered_map>

#include "engine/arithmetic/evaluables.hpp"
#include "engine/code/literal.hpp"

namespace orrery::cluster {
namespace {

struct SiteFields {
  auto fields() {
    return std::tie(site.registers, site.slots, site.levels, site.frameSlots, site.hasFrame,
                    site.searches);
  }
  Site& site;
};

struct CodeFields {
  auto fields() {
    return std::tie(code.origins, code.births, code.recursive, code.walkedList, code.compiled);
  }
  Code& code;
};

class CodePacker {
 public:
  CodePacker(const Code& code, const AtomTable& atoms)
      : code_(code), atoms_(atoms), packer_(&atoms) {}

  std::string pack() && {
    packer_(SlotName::of(*code_.owner), CodeFields{const_cast<Code&>(code_)});
    packer_(code_.form != nullptr ? std::optional(code_.form->parameters) : std::nullopt);
    packer_(code_.literals.size());
    for (const auto& literal : code_.literals) {
      packer_.cells(literal->cells());
      packer_(literal->homes());
    }
    packer_(code_.instructions.size() - 1);
    for (const Instruction& each :
         std::span(code_.instructions).first(code_.instructions.size() - 1)) {
      const OpcodeInfo& info = infoOf(each.opcode);
      packer_(each.opcode, each.dialect(), each.a, each.b, each.c);
      packConstant(each);
      if (info.calls()) packer_(SlotName::of(*each.callee));
      if (info.jumps()) packer_(offsetOf(each.target));
    }
    return std::move(packer_).finish();
  }

 private:
  std::ptrdiff_t offsetOf(const Instruction* target) const { return target - code_.entry(); }

  void packConstant(const Instruction& instruction) {
    const Instruction::Constant& k = instruction.k;
    switch (infoOf(instruction.opcode).constantKind()) {
      case 'c': return packCell(instruction);
      case 'm': return packer_(k.cell);
      case 's': return packSite(*k.site);
      case 'e': return packFunction(*k.evaluable);
      case 'b': return packRow(instruction);
      case 'p': return packer_(SlotName::of(*k.predicate));
      case 'w': return packCases(k.table->cases());
      default: return packer_(k.number);
    }
  }

  /// The words of a box are pushed as constants too.
  void packCell(const Instruction& instruction) {
    const Cell cell = instruction.k.cell;
    const bool pushes = instruction.opcode == Opcode::PushConstant;
    const bool isRaw = pushes && rawWords_ != 0;
    isRaw ? packer_(true, cell.bits) : packer_(false, cell);
    if (pushes) rawWords_ = isRaw ? rawWords_ - 1 : cell.isBoxHeader() ? cell.boxWords() : 0;
  }

  void packSite(const Site& site) {
    const auto [entry, isNew] = sites_.try_emplace(&site, sites_.size());
    packer_(entry->second);
    if (isNew) packer_(SiteFields{const_cast<Site&>(site)});
  }

  void packFunction(const Evaluable& function) {
    // Interning adds nothing, since the evaluator has found the function by this name.
    const Cell functor =
        Cell::functor(const_cast<AtomTable&>(atoms_).intern(function.name), function.arity);
    for (const DialectId dialect : {DialectId::Iso, DialectId::Swi}) {
      if (findEvaluable(atoms_, functor, dialect) == &function) return packer_(functor, dialect);
    }
    throw Unportable{};
  }

  void packRow(const Instruction& instruction) {
    const Builtin* row = instruction.k.builtin;
    const auto literal =
        std::ranges::find_if(code_.literals, [row](const auto& each) { return each.get() == row; });
    packer_(literal - code_.literals.begin());
    if (literal != code_.literals.end()) return;
    packer_(RowName::of(*row, instruction.opcode != Opcode::Foreign || code_.owner->internal));
  }

  void packCases(const std::vector<SwitchTable::Case>& cases) {
    packer_(cases.size());
    for (const SwitchTable::Case& each : cases) packer_(each.key, offsetOf(each.target));
  }

  const Code& code_;
  const AtomTable& atoms_;
  Packer packer_;
  std::unordered_map<const Site*, std::size_t> sites_;
  std::size_t rawWords_ = 0;
};

class CodeUnpacker {
 public:
  CodeUnpacker(std::string_view bytes, AtomTable& atoms, Directory& directory,
               const std::function<const Builtin&(const RowName&)>& rowOf)
      : atoms_(atoms), directory_(directory), rowOf_(rowOf), unpacker_(bytes, &atoms) {}

  CopiedCode unpack() && {
    code_ = std::make_unique<Code>(&slot());
    CodeFields fields{*code_};
    unpacker_(fields);
    std::unique_ptr<RuleForm> form;
    if (auto parameters = unpacker_.take<std::optional<std::vector<std::uint32_t>>>()) {
      code_->form = (form = std::make_unique<RuleForm>()).get();
      form->parameters = std::move(*parameters);
    }
    for (auto count = unpacker_.take<std::size_t>(); count != 0; --count) {
      auto cells = unpacker_.take<std::vector<Cell>>();
      code_->literals.push_back(
          std::make_shared<Literal>(std::move(cells), unpacker_.take<std::vector<Offset>>()));
    }
    const auto count = unpacker_.take<std::size_t>();
    code_->instructions.reserve(count + 1);
    code_->instructions.resize(count);
    for (Instruction& each : code_->instructions) {
      unpacker_(each.opcode);
      each.setDialect(unpacker_.take<DialectId>());
      unpacker_(each.a, each.b, each.c);
      each.k = constant(infoOf(each.opcode).constantKind());
      if (infoOf(each.opcode).calls()) each.callee = &slot();
      if (infoOf(each.opcode).jumps()) each.target = target();
    }
    code_->finish();
    return {std::move(form), std::move(code_)};
  }

 private:
  Predicate& slot() { return directory_.slotOf(unpacker_.take<SlotName>()); }
  const Instruction* target() { return code_->entry() + unpacker_.take<std::ptrdiff_t>(); }

  Instruction::Constant constant(char kind) {
    switch (kind) {
      case 'c':
        return {unpacker_.take<bool>() ? Cell{unpacker_.take<std::uint64_t>()}
                                       : unpacker_.take<Cell>()};
      case 'm': return {unpacker_.take<Cell>()};
      case 's': return {.site = site()};
      case 'e': return {.evaluable = function()};
      case 'b': return {.builtin = row()};
      case 'p': return {.predicate = &slot()};
      case 'w': return {.table = table()};
      default: return {.number = unpacker_.take<std::int64_t>()};
    }
  }

  const Site* site() {
    const auto index = unpacker_.take<std::size_t>();
    if (index < sites_.size()) return sites_[index];
    SiteFields fields{code_->addSite()};
    unpacker_(fields);
    return sites_.emplace_back(&fields.site);
  }

  const Evaluable* function() {
    const auto functor = unpacker_.take<Cell>();
    return findEvaluable(atoms_, functor, unpacker_.take<DialectId>());
  }

  const Builtin* row() {
    const auto literal = unpacker_.take<std::size_t>();
    if (literal < code_->literals.size()) return code_->literals[literal].get();
    return &rowOf_(unpacker_.take<RowName>());
  }

  const SwitchTable* table() {
    std::vector<SwitchTable::Case> cases(unpacker_.take<std::size_t>());
    for (SwitchTable::Case& each : cases) each = {unpacker_.take<Cell>(), target()};
    return code_->tables.emplace_back(std::make_unique<SwitchTable>(cases)).get();
  }

  AtomTable& atoms_;
  Directory& directory_;
  const std::function<const Builtin&(const RowName&)>& rowOf_;
  Unpacker unpacker_;
  std::unique_ptr<Code> code_;
  std::vector<const Site*> sites_;
};

}  // namespace

std::string packCode(const Code& code, const AtomTable& atoms) {
  return CodePacker(code, atoms).pack();
}

CopiedCode unpackCode(std::string_view bytes, AtomTable& atoms, Directory& directory,
                      const std::function<const Builtin&(const RowName&)>& rowOf) {
  return CodeUnpacker(bytes, atoms, directory, rowOf).unpack();
}

}  // namespace orrery::cluster
