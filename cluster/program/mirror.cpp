#include "cluster/program/mirror.hpp"

#include <algorithm>

#include "builtins/common/flags.hpp"
#include "cluster/program/surroundings.hpp"

namespace orrery::cluster {
namespace {

/// Each costs a round trip, so a search that asks more is better off at home.
constexpr std::size_t kMostQuestions = 256;

template <class Value>
bool contains(const std::vector<Value>& values, const Value& value) {
  return std::ranges::find(values, value) != values.end();
}

template <class Value>
[[noreturn]] void waitFor(const Value& value, std::vector<Value>& wanted,
                          const std::vector<Value>& refused) {
  if (contains(refused, value)) throw Postponed{Stop::NeedsTurn};
  if (!contains(wanted, value)) wanted.push_back(value);
  throw Postponed{Stop::NeedsProgram};
}

/// Workers may be reading a field that is given its own value again.
template <class Value>
void update(Value& field, const Value& value) {
  if (field != value) field = value;
}

bool isIn(std::span<const TableChanges::Run> runs, Generation birth) {
  const auto run = std::ranges::lower_bound(runs, birth, {}, &TableChanges::Run::second);
  return run != runs.end() && run->first <= birth;
}

}  // namespace

Mirror::Mirror(PrologSystem& guest) : guest_(guest), builtins_(guest.database(), *this) {
  guest.linker().supplier = this;
}

// A table would free the code of its rules.
Mirror::~Mirror() {
  guest_.linker().supplier = nullptr;
  guest_.database().forEachSlot([](Predicate& slot) {
    if (slot.clauses.ruleCount() == 0) return;
    for (Clause* clause : slot.clauses.list()) clause->code = nullptr;
  });
}

// For the workers.

Predicate* Mirror::prepared(SlotKey key) const {
  Database& database = guest_.database();
  if (!database.hasSlot(key.module, key.functor)) return nullptr;
  Predicate& slot = database.slot(key.module, key.functor);
  return slot.entry != &slot.unprepared ? &slot : nullptr;
}

Predicate& Mirror::require(Atom module, Cell functor) {
  const SlotKey key{module, functor};
  if (Predicate* slot = prepared(key)) return *slot;
  const std::scoped_lock lock(mutex_);
  waitFor(key, wanted_.slots, refusedSlots_);
}

void Mirror::requireGlobal(Atom key) {
  const auto found = isGlobalFresh_.find(key);
  if (found == isGlobalFresh_.end() || found->second) return;
  const std::scoped_lock lock(mutex_);
  waitFor(key, wanted_.globals, refusedGlobals_);
}

Mirror::QuestionKey Mirror::keyOf(const Builtin& row, const Record& arguments) {
  const std::span cells = arguments.cells();
  return {&row, {reinterpret_cast<const char*>(cells.data()), cells.size_bytes()}};
}

const Record& Mirror::answerTo(const Builtin& row, const Record& arguments) {
  const QuestionKey key = keyOf(row, arguments);
  const std::scoped_lock lock(mutex_);
  const auto found = answers_.find(key);
  if (found != answers_.end() && found->second) return *found->second;
  if (found != answers_.end() || answers_.size() >= kMostQuestions)
    throw Postponed{Stop::NeedsTurn};
  wanted_.questions.push_back({RowName::of(row, true), arguments});
  throw Postponed{Stop::NeedsProgram};
}

// Asking.

bool Mirror::isFresh(SlotKey table) const {
  Database& database = guest_.database();
  return database.hasSlot(table.module, table.functor) &&
         freshTables_.contains(&database.slot(table.module, table.functor));
}

bool Mirror::has(std::string_view needs, Version version) {
  const auto [codes, tables] = unpacked<Needs>(needs, &guest_.atoms);
  bool hasAll = version == version_;
  isBehind_ = isBehind_ || !hasAll;
  const std::scoped_lock lock(mutex_);
  for (const Serial serial : codes) {
    if (codes_.contains(serial)) continue;
    hasAll = false;
    wanted_.codes.push_back(serial);
  }
  for (const SlotKey key : tables) {
    if (version == version_ && isFresh(key)) {
      continue;
    }
    hasAll = false;
    wanted_.tables.push_back(key);
  }
  return hasAll;
}

std::optional<std::string> Mirror::ask() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(isBehind_, false) && wanted_.empty()) return {};
  return packed(asked_.emplace(std::exchange(wanted_, {})), &guest_.atoms);
}

void Mirror::noteRefusals(const Wants& asked) {
  const std::scoped_lock lock(mutex_);
  for (const SlotKey key : asked.slots) {
    if (prepared(key) == nullptr) refusedSlots_.push_back(key);
  }
  for (const Atom key : asked.globals) {
    if (!isGlobalFresh_.at(key)) refusedGlobals_.push_back(key);
  }
  for (const Question& question : asked.questions) {
    answers_.try_emplace(keyOf(builtins_.rowOf(question.row), question.arguments));
  }
}

void Mirror::forgetRefusals() {
  const std::scoped_lock lock(mutex_);
  refusedSlots_.clear();
  refusedGlobals_.clear();
  std::erase_if(answers_, [](const auto& entry) { return !entry.second; });
}

void Mirror::forgetQuestions() {
  forgetRefusals();
  const std::scoped_lock lock(mutex_);
  answers_.clear();
  wanted_ = {};
}

// Installing. An entry comes last, since any worker may go through it at once.

void Mirror::install(std::string_view bytes, const std::function<void()>& endTasks) {
  const auto supply = unpacked<Supply>(bytes, &guest_.atoms);
  if (supply.surroundings) {
    endTasks();
    takeBack(supply);
  }
  for (const Declaration& declaration : supply.declarations) declare(declaration);
  for (const auto& [serial, code] : supply.codes) addCode(serial, code);
  for (const std::string& table : supply.tables)
    change(unpacked<TableChanges>(table, &guest_.atoms));
  for (const Entry& entry : supply.entries) {
    Predicate& slot = slotOf(entry.slot);
    slot.definition = &slotOf(entry.definition);
    slot.entry = codeOf(entry.code).entry();
  }
  for (const std::string& each : supply.globals) {
    auto global = unpacked<GlobalValue>(each, &guest_.atoms);
    if (isGlobalFresh_.at(global.key)) continue;
    Globals::Variable& variable = guest_.globals.variables.at(global.key);
    variable.set(std::move(global.value));
    variable.version = global.version;
    variable.revision = global.revision;
    isGlobalFresh_.at(global.key) = true;
  }
  for (const auto& [question, answer] : supply.answers) {
    const QuestionKey key = keyOf(builtins_.rowOf(question.row), question.arguments);
    const std::scoped_lock lock(mutex_);
    if (!answers_[key]) answers_[key] = answer;
  }
  noteRefusals(*asked_);
  asked_.reset();
}

void Mirror::takeBack(const Supply& supply) {
  version_ = supply.version;
  forgetQuestions();
  adoptSurroundings(*supply.surroundings, guest_);
  for (const auto& [key, variable] : guest_.globals.variables) isGlobalFresh_[key] = false;
  freshTables_.clear();
  for (const SlotName& name : supply.deadEntries) guest_.linker().discardCode(slotOf(name));
  for (const Serial serial : supply.deadCodes) codes_.erase(serial);
}

Predicate& Mirror::slotOf(const SlotName& name) {
  Database& database = guest_.database();
  database.adoptModule(name.module, name.home, name.dialect, false);
  Predicate& slot = database.slot(name.module, name.functor);
  update(slot.dialect, name.dialect);
  return slot;
}

void Mirror::declare(const Declaration& declaration) {
  Predicate& slot = slotOf(declaration.name);
  // A slot keeps the engine's own row, from which stand-ins are made. Only code calls a stand-in.
  const Builtin* row =
      declaration.builtin ? findRow(guest_.database(), *declaration.builtin) : nullptr;
  if (row == nullptr && declaration.builtin) row = &builtins_.rowOf(*declaration.builtin);
  update(slot.builtin, row);
  update(slot.dynamic, declaration.isDynamic);
  update(slot.internal, declaration.isInternal);
  update(slot.keptArgument, declaration.keptArgument);
  update(slot.tabled, declaration.tabled ? &slotOf(*declaration.tabled) : nullptr);
  update(slot.metaArguments, declaration.metaArguments);
  for (const Cell argument : slot.metaArguments) {
    if (argument.isAtom()) guest_.atoms.pin(argument.asAtom());
  }
  slot.shareable = declaration.isShareable;
  slot.clauses.settling = {};
  if (declaration.isCold) slot.clauses.settling.makeCold();
}

void Mirror::addCode(Serial serial, std::string_view bytes) {
  CopiedCode copy = unpackCode(
      bytes, guest_.atoms,
      *this, [this](const RowName& name) -> auto& { return builtins_.rowOf(name); });
  copy.code->serial = std::make_shared<const Serial>(serial);
  guest_.linker().makeRunnable(*copy.code);
  codes_.emplace(serial, std::move(copy));
}

/// A table that tasks may be reading has no changes.
void Mirror::change(const TableChanges& changes) {
  Predicate& predicate = slotOf(changes.name);
  ClauseTable& table = predicate.clauses;
  freshTables_.insert(&predicate);
  if (changes.survivors) {
    for (Clause* clause : table.list()) {
      if (isIn(*changes.survivors, clause->born)) continue;
      clause->code = nullptr;
      table.setGeneration(changes.generation - 1);
      table.erase(*clause);
    }
    table.reclaim({});
  }
  for (const TableChanges::Added& added : changes.added) {
    table.setGeneration(added.born - 1);
    table.add(added.cells, added.isTree,
              added.isInFront ? ClauseTable::End::Front : ClauseTable::End::Back, {},
              added.dialect);
  }
  if (table.generation() != changes.generation) table.setGeneration(changes.generation);
  for (const auto& [birth, serial] : changes.rules)
    table.bornAt(birth)->code = codes_.at(serial).code.get();
}

void Mirror::forEachRecord(const RecordVisitor& visit) const {
  for (const auto& [serial, copy] : codes_) copy.code->forEachRecord(visit);
  for (const auto& [name, flag] : guest_.flags().created) visit(flag.value.cells());
}

}  // namespace orrery::cluster
