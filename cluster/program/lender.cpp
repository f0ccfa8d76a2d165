#include "cluster/program/lender.hpp"

#include <algorithm>
#include <deque>

#include "cluster/program/code_packing.hpp"
#include "cluster/program/guest_builtins.hpp"
#include "cluster/program/surroundings.hpp"
#include "engine/terms/errors.hpp"

namespace orrery::cluster {
namespace {

/// Of code that nobody has asked for, but that is called by some which is sent. It saves a round
/// trip for each predicate.
constexpr std::size_t kMostUnaskedBytes = std::size_t{64} << 10;
/// All the rules of a table are compiled before it is sent.
constexpr std::size_t kMostRules = 20'000;

bool scans(const Code& code) {
  return !code.compiled &&
         std::ranges::count(code.instructions, Opcode::Scan, &Instruction::opcode) != 0;
}

/// Null if it has none.
Code* entryCodeOf(const Predicate& slot) {
  const Instruction* entry = slot.entry;
  return entry != &slot.unprepared ? &Code::containing(entry) : nullptr;
}

Declaration declarationOf(const Predicate& slot) {
  Declaration declaration{SlotName::of(slot),
                          slot.dynamic,
                          slot.internal,
                          slot.shareable,
                          slot.clauses.settling.isCold(),
                          slot.keptArgument,
                          slot.metaArguments,
                          {},
                          {}};
  if (slot.builtin != nullptr) declaration.builtin = RowName::of(*slot.builtin, slot.internal);
  if (slot.tabled != nullptr) declaration.tabled = SlotName::of(*slot.tabled);
  return declaration;
}

/// `clauses` are in order of birth.
TableChanges changesSince(Generation known, const Predicate& predicate,
                          std::span<Clause* const> clauses) {
  TableChanges changes{SlotName::of(predicate), predicate.clauses.generation(), {}, {}, {}};
  std::vector<TableChanges::Run> runs;
  for (const Clause* clause : clauses) {
    if (clause->born > known) {
      const std::span cells = clause->cells();
      changes.added.push_back({clause->born,
                               {cells.begin(), cells.end()},
                               clause->tree,
                               clause->addedInFront,
                               clause->dialect});
    } else if (!runs.empty() && runs.back().second + 1 == clause->born) {
      ++runs.back().second;
    } else {
      runs.emplace_back(clause->born, clause->born);
    }
  }
  if (changes.generation - known != changes.added.size()) changes.survivors = std::move(runs);
  return changes;
}

}  // namespace

/// One Supply in the making. Each `add` returns whether the guest will have the thing.
class Lender::Parcel {
 public:
  Parcel(Lender& lender, Stock& stock, const Admit& admit)
      : lender_(lender), home_(lender.home_), stock_(stock), admit_(admit) {
    supply_.version = lender.version_;
  }

  Supply fill(const Wants& wants, Machine& machine) && {
    if (std::exchange(stock_.version, lender_.version_) != lender_.version_) takeBack();
    for (const SlotKey key : wants.slots) {
      if (Predicate* slot = prepared(key)) addEntry(*slot);
    }
    for (const Serial serial : wants.codes) {
      const auto found = lender_.codes_.find(serial);
      if (found != lender_.codes_.end()) addCode(*found->second.code);
    }
    for (const SlotKey key : wants.tables) addTable(home_.database().slot(key.module, key.functor));
    for (const Atom key : wants.globals) addGlobal(key);
    for (const Question& question : wants.questions) answer(question, machine);
    for (codeBytes_ = 0; !called_.empty() && codeBytes_ < kMostUnaskedBytes; called_.pop_front()) {
      const Code* code = entryCodeOf(*called_.front());
      if (code != nullptr && !scans(*code)) addEntry(*called_.front());
    }
    return std::move(supply_);
  }

 private:
  void takeBack() {
    supply_.surroundings = packSurroundings(home_);
    std::erase_if(stock_.codes, [&](Serial serial) {
      if (lender_.codes_.contains(serial)) return false;
      supply_.deadCodes.push_back(serial);
      return true;
    });
    // Nobody has watched the dynamic predicates meanwhile.
    std::erase_if(stock_.entries, [&](const auto& entry) {
      const Code* code = entryCodeOf(*entry.first);
      if (code != nullptr && code->serial && *code->serial == entry.second &&
          !code->owner->dynamic) {
        return false;
      }
      supply_.deadEntries.push_back(SlotName::of(*entry.first));
      return true;
    });
    for (const Predicate* slot : stock_.declared)
      supply_.declarations.push_back(declarationOf(*slot));
  }

  /// Null where a speculative task would wait for its turn, or raise an error.
  Predicate* prepared(SlotKey key) try {
    Database& database = home_.database();
    const bool isKnown = key.module == "user"_atom || database.hasSlot(key.module, key.functor) ||
                         database.hasModule(key.module) || database.isInternal(key.module);
    if (!isKnown || database.resolve(key.module, key.functor) == nullptr) return nullptr;
    Predicate& slot = database.slot(key.module, key.functor);
    return !home_.linker().wouldMakeParallel(slot) && home_.linker().prepare(slot) ? &slot
                                                                                   : nullptr;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  void declare(Predicate& slot) {
    if (stock_.declared.insert(&slot).second) supply_.declarations.push_back(declarationOf(slot));
  }

  void addEntry(Predicate& slot) {
    if (stock_.entries.contains(&slot)) return;
    Code& code = *entryCodeOf(slot);
    if ((scans(code) && !addTable(*code.owner)) || !addCode(code)) return;
    Predicate& definition = *slot.definition;
    declare(slot);
    declare(definition);
    stock_.entries.emplace(&slot, *code.serial);
    supply_.entries.push_back({SlotName::of(slot), SlotName::of(definition), *code.serial});
    called_.push_back(&definition);
  }

  bool addCode(Code& code) try {
    const Serial serial = lender_.serialOf(code);
    if (stock_.codes.contains(serial)) return true;
    codeBytes_ += supply_.codes.emplace_back(serial, packCode(code, home_.atoms)).second.size();
    stock_.codes.insert(serial);
    declare(*code.owner);
    for (const Instruction& instruction : code.instructions) {
      if (infoOf(instruction.opcode).calls()) called_.push_back(instruction.callee);
    }
    return true;
  } catch (const Unportable&) {
    return false;
  }

  bool addTable(Predicate& predicate) try {
    if (predicate.dynamic && !admit_(predicate.watch)) return false;
    const ClauseTable& table = predicate.clauses;
    if (table.ruleCount() > kMostRules) return false;
    if (tablesAdded_.contains(&predicate)) return true;
    Generation& known = stock_.tables[&predicate];
    const bool hasCode = table.ruleCount() != 0 && !table.settling.isCold();
    std::vector<Clause*> clauses;
    if (hasCode || known != table.generation()) clauses = table.list();
    std::ranges::sort(clauses, {}, &Clause::born);
    TableChanges changes = changesSince(known, predicate, clauses);
    for (Clause* clause : clauses) {
      if (!hasCode || clause->isFact(predicate.arity())) continue;
      Code* code = codeOfRule(predicate, *clause);
      if (code == nullptr || !addCode(*code)) return false;
      changes.rules.emplace_back(clause->born, *code->serial);
    }
    supply_.tables.push_back(packed(changes, &home_.atoms));
    known = changes.generation;
    declare(predicate);
    tablesAdded_.insert(&predicate);
    return true;
  } catch (const Unportable&) {
    return false;
  }

  /// Null if the budget for code is full.
  Code* codeOfRule(Predicate& predicate, Clause& rule) try {
    return &home_.linker().codeOf(predicate, rule);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  void addGlobal(Atom key) try {
    if (!admit_(Globals::watchOf(key))) return;
    const Globals::Variable& variable = home_.globals.variables.at(key);
    supply_.globals.push_back(packed(
        GlobalValue{key, variable.version, variable.revision, variable.value()}, &home_.atoms));
  } catch (const Unportable&) {
    // Its readers go home.
  }

  void answer(const Question& question, Machine& machine) try {
    Imager::prepare(machine);
    const Cell list = question.arguments.load(machine);
    std::vector<Cell> arguments;
    for (Cell rest = list; rest != kNil; rest = machine.argument(rest, 1)) {
      arguments.push_back(machine.argument(rest, 0));
    }
    machine.builtin = findRow(home_.database(), question.row);
    if (machine.builtin == nullptr) return;
    const bool holds = machine.builtin->function(machine, arguments.data());
    supply_.answers.emplace_back(question, holds ? Record(machine, list) : Record());
  } catch (const PrologError&) {
    // The task that has asked comes home, and raises the error or waits for its turn there.
  } catch (const Postponed&) {
  }

  Lender& lender_;
  PrologSystem& home_;
  Stock& stock_;
  const Admit& admit_;
  Supply supply_{};
  std::deque<Predicate*> called_;
  std::unordered_set<const Predicate*> tablesAdded_;
  std::size_t codeBytes_ = 0;
};

void Lender::beginVersion() {
  ++version_;
  std::erase_if(codes_, [](const auto& entry) { return entry.second.life.expired(); });
}

std::string Lender::supply(unsigned rank, std::string_view wants, Machine& machine,
                           const Admit& admit) {
  const auto asked = unpacked<Wants>(wants, &home_.atoms);
  return packed(Parcel(*this, guests_[rank], admit).fill(asked, machine), &home_.atoms);
}

Serial Lender::serialOf(Code& code) {
  if (!code.serial) {
    const auto serial = std::make_shared<const Serial>(++lastSerial_);
    codes_.emplace(*serial, Numbered{serial, &code});
    code.serial = serial;
  }
  return *code.serial;
}

Predicate& Lender::slotOf(const SlotName& name) {
  return home_.database().slot(name.module, name.functor);
}

}  // namespace orrery::cluster
