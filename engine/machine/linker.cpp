#include "engine/machine/linker.hpp"

#include <algorithm>

#include "engine/code/literal.hpp"
#include "engine/compiler/compiler.hpp"
#include "engine/machine/emulator/emulator.hpp"
#include "engine/machine/native_compiler.hpp"

namespace orrery {
namespace {

/// Beyond these, a static predicate is called through its table, whose hash indexes serve any
/// argument and cost nothing to compile.
constexpr std::size_t kMostCompiledFacts = 64;
constexpr std::size_t kMostCompiledClauses = 400;
static_assert(kMostCompiledClauses <= Origin::kMostClauses);

/// A predicate of more clauses than this is compiled whole only so often while it grows.
constexpr std::size_t kCheaplyCompiled = 4;
constexpr std::uint32_t kMostCompilations = 3;

/// A rule in a table may soon be gone, so it must be called so much more often to turn hot.
constexpr std::int16_t kRuleCalls = 1000;

/// Compiled code tries one string after another, whereas a table hashes them.
bool isKeyedByStrings(const Predicate& predicate) {
  constexpr std::ptrdiff_t kMostTriedInTurn = 3;
  if (predicate.arity() == 0 || predicate.clauses.size() <= kMostTriedInTurn) return false;
  return std::ranges::count_if(predicate.clauses.list(), [](const Clause* clause) {
           const Cell first = clause->cells().front();
           return first.isBox() &&
                  TermCells(clause->cells().data()).cellsOf(first)->boxKind() == BoxKind::String;
         }) > kMostTriedInTurn;
}

bool isSmallEnough(const ClauseTable& clauses) {
  return clauses.size() <= (clauses.ruleCount() > 0 ? kMostCompiledClauses : kMostCompiledFacts);
}

std::unique_ptr<Code> stub(Predicate& owner, std::initializer_list<Instruction> instructions) {
  auto code = std::make_unique<Code>(&owner);
  code->instructions = instructions;
  code->finish();
  return code;
}

/// Its clauses may take `Module:Term` apart, so even a call from its own module must qualify.
bool needsOwnModule(const Predicate& predicate) {
  if (predicate.internal) return false;
  for (std::size_t index = 0; index < predicate.metaArguments.size(); ++index) {
    if (predicate.metaArguments[index] == ":"_cell) return true;
    if (predicate.qualifies(index) && traitsOf(predicate.dialect).qualifiesAlways) return true;
  }
  return false;
}

std::unique_ptr<Code> scanStub(Predicate& predicate) {
  auto code = std::make_unique<Code>(&predicate);
  Site& site = code->addSite();
  site.searches = true;
  code->instructions.reserve(needsOwnModule(predicate) ? 4 : 3);
  const auto add = [&code](Opcode opcode, Instruction::Constant k) {
    code->instructions.push_back({.opcode = opcode, .k = k, .target = {}});
  };
  if (needsOwnModule(predicate)) add(Opcode::Qualify, {.predicate = &predicate});
  add(Opcode::Scan, {.predicate = &predicate});
  add(Opcode::Rescan, {.site = &site});
  code->finish();
  return code;
}

std::size_t bytesOf(const Code& code) {
  std::size_t bytes = sizeof(Code) + code.instructions.size() * sizeof(Instruction);
  bytes += std::span(code.origins).size_bytes() + std::span(code.births).size_bytes();
  for (const Site& site : code.sites) bytes += sizeof site + std::span(site.slots).size_bytes();
  for (const auto& literal : code.literals) bytes += literal->cells().size_bytes();
  if (code.form != nullptr) bytes += 2 * std::span(code.form->cells).size_bytes();
  return bytes;
}

}  // namespace

Linker::Linker(SharedState& shared, Database& database, MakeNative makeNative, Linker* lender)
    : shared(shared),
      database(database),
      makeNative_(std::move(makeNative)),
      lender_(lender),
      native_(lender != nullptr ? lender->native_ : makeNative_()) {
  database.setListener(*this);
}

void Linker::start() {
  if (borrows()) {
    stubs_ = &lender_->stubs();
    return;
  }
  stubCode_ = std::make_unique<Code>(nullptr);
  ownStubs_ = std::make_unique<Stubs>(*stubCode_, database, native_);
  stubs_ = ownStubs_.get();
  enrol(*stubCode_);
}

// Making code.

/// A file may call a predicate after each clause that it adds, and compiling it each time would
/// take quadratic time. So after a few times it is called through its table, until a load ends with
/// a good part of it changed.
bool Linker::isWorthCompiling(Predicate& predicate) {
  const ClauseTable& clauses = predicate.clauses;
  if (!isSmallEnough(clauses) || isKeyedByStrings(predicate)) return false;
  Predicate::Growth& growth = predicate.growth;
  const Generation changes = clauses.generation() - growth.compiledAt;
  if (changes == 0 || clauses.size() <= kCheaplyCompiled) return true;
  if (growth.loadsEnded != loadsEnded_ && 8 * changes >= clauses.size()) growth = {};
  if (growth.compilations == kMostCompilations) {
    growing_.insert(&predicate);
    return false;
  }
  growth = {clauses.generation(), loadsEnded_, growth.compilations + 1};
  return true;
}

std::unique_ptr<Code> Linker::compile(Predicate& predicate) {
  if (predicate.builtin != nullptr) {
    return stub(predicate,
                {{.opcode = Opcode::Foreign, .k = {.builtin = predicate.builtin}, .target = {}},
                 {.opcode = Opcode::Proceed, .a = 1, .target = {}}});
  }
  const Settling& settling = predicate.clauses.settling;
  const bool staysAsItIs = predicate.dynamic ? settling.isSettled() : !settling.isCold();
  if (staysAsItIs && !needsOwnModule(predicate) && isWorthCompiling(predicate)) {
    if (auto code = compilePredicate(database, predicate)) {
      if (code->looksInside && !predicate.internal) lookingInside_.insert(&predicate);
      return code;
    }
  }
  return scanStub(predicate);
}

void Linker::install(Predicate& predicate, std::unique_ptr<Code> code) {
  makeRunnable(*code);
  predicate.code = std::move(code);
  predicate.entry = predicate.code->entry();
}

void Linker::makeRunnable(Code& code) {
  const std::size_t bytes = bytesOf(code);
  // When indexes and dynamic rules have filled the budget, the rest of the program can still run.
  const Budget& caches = shared.caches;
  const bool isRule = code.owner->dynamic && !code.owner->clauses.settling.isSettled();
  const bool fits = isRule ? caches.hasRoom(bytes) : caches.hasReserve(bytes);
  if (!fits && !code.owner->internal && code.compiled) throw std::bad_alloc();
  code.charge.emplace(shared.caches).set(bytes);
  enrol(code);
  thread(code.instructions);
  if (native_ != nullptr && shared.settings.native == NativeMode::Always && code.compiled &&
      !borrows()) {
    redirect(*code.entry());
  }
}

void Linker::thread(std::span<Instruction> instructions) const {
  if (lender_ != nullptr) {
    for (const Instruction& instruction : instructions) instruction.setPrivate(borrows());
  }
  threadCode(native_, instructions);
}

bool Linker::prepareAfresh(Predicate& slot) {
  const auto lock = database.lock();
  if (slot.entry != &slot.unprepared) return true;
  Predicate* definition = database.resolve(slot.module, slot.functor);
  if (definition == nullptr) return false;
  // An earlier attempt may have run out of memory half-way.
  onResolutionChanged(slot);
  slot.definition = definition;
  if (borrow(slot)) return true;
  if (isMetaCall(slot.functor)) {
    install(slot, stub(slot, {{.opcode = Opcode::MetaCall,
                               .a = static_cast<std::uint16_t>(slot.arity()),
                               .k = {Cell::atom(slot.module)},
                               .target = {}}}));
    return true;
  }
  if (definition->entry == &definition->unprepared && !borrow(*definition)) {
    install(*definition, compile(*definition));
  }
  if (definition != &slot) link(slot, *definition);
  return true;
}

bool Linker::wouldMakeParallel(const Predicate& slot) {
  const Predicate* definition =
      slot.parallel ? database.resolve(slot.module, slot.functor) : nullptr;
  return definition != nullptr && !definition->parallel;
}

void Linker::link(Predicate& slot, Predicate& definition) {
  if (slot.parallel) database.markParallel(definition);
  slot.placeInLinks = definition.links.size();
  definition.links.push_back(&slot);
  bool qualifies = false;
  for (std::size_t argument = 0; argument < slot.arity(); ++argument) {
    qualifies = qualifies || definition.qualifies(argument);
  }
  if (qualifies && (definition.builtin == nullptr || slot.home != "user"_atom)) {
    install(slot,
            stub(slot, {{.opcode = Opcode::Qualify, .k = {.predicate = &slot}, .target = {}}}));
  } else {
    slot.entry = definition.entry.load();
  }
}

std::unique_ptr<Code> Linker::compileRule(Predicate& predicate, const Clause& clause,
                                          const RuleForm* form) {
  std::unique_ptr<Code> code = compileClause(database, predicate, clause, form);
  if (!code) code = stub(predicate, {});
  code->form = form;
  makeRunnable(*code);
  if (shared.settings.native != NativeMode::Always) code->entry()->notes.heat = -kRuleCalls;
  return code;
}

Code& Linker::codeOf(Predicate& predicate, Clause& clause) {
  const auto lock = database.lock();
  if (clause.frozen && lender_ != nullptr) return codeOfFrozen(predicate, clause);
  if (clause.code == nullptr) {
    database.ruleCodes().provide(predicate, clause, [&](const RuleForm* form) {
      return compileRule(predicate, clause, form);
    });
  }
  return *clause.code;
}

Code& Linker::addInspection(Predicate& predicate) {
  const auto lock = database.lock();
  std::unique_ptr<Code> code;
  if (isSmallEnough(predicate.clauses)) code = compileInspection(database, predicate);
  if (!code) code = stub(predicate, {});
  if (code->looksInside) lookingInside_.insert(&predicate);
  makeRunnable(*code);
  if (native_ != nullptr && code->compiled) redirect(*code->entry());
  return *(predicate.inspection = std::move(code));
}

// Following the changes to the program.

void Linker::onNewSlot(Predicate& slot) {
  slot.unprepared.opcode = Opcode::Prepare;
  slot.unprepared.k.predicate = &slot;
  thread({&slot.unprepared, 1});
  slot.entry = &slot.unprepared;
}

void Linker::onResolutionChanged(Predicate& slot) {
  if (slot.isDefined()) return;
  if (Predicate* definition = slot.definition.exchange(nullptr)) {
    std::vector<Predicate*>& links = definition->links;
    if (slot.placeInLinks < links.size() && links[slot.placeInLinks] == &slot) {
      links.back()->placeInLinks = slot.placeInLinks;
      links[slot.placeInLinks] = links.back();
      links.pop_back();
    }
  }
  discardCode(slot);
}

void Linker::discardAll(bool internalToo) {
  const auto discard = [this](Clause* clause) {
    // Code that is running must not be lost for want of room in the list.
    if (retired_.size() == retired_.capacity()) retired_.reserve(2 * retired_.size() + 1);
    if (auto code = database.ruleCodes().release(*clause)) retire(std::move(code));
  };
  database.forEachSlot([&](Predicate& predicate) {
    if (predicate.internal && !internalToo) return;
    if (predicate.isDefined()) onDefinitionChanged(predicate);
    const ClauseTable& table = predicate.clauses;
    if (table.ruleCount() != 0) std::ranges::for_each(table.listOwn(), discard);
    // Even of an abolished predicate, since new rules could come to share their code.
    std::ranges::for_each(table.erasedClauses(), discard);
  });
  retired_.reserve(retired_.size() + frozenRules_.size());
  for (auto& [clause, code] : frozenRules_) {
    if (code) retire(std::move(code));
  }
}

void Linker::onDefinitionChanged(Predicate& predicate) {
  if (predicate.inspection) retire(std::move(predicate.inspection));
  if (predicate.entry == &predicate.unprepared) return;
  discardCode(predicate);
  for (Predicate* slot : std::exchange(predicate.links, {})) discardCode(*slot);
}

void Linker::onMoreMutables() {
  for (Predicate* predicate : std::exchange(lookingInside_, {})) onDefinitionChanged(*predicate);
}

void Linker::noteLoadEnded(Context& context) {
  context.stopSpeculation();
  const auto lock = database.lock();
  ++loadsEnded_;
  for (Predicate* predicate : std::exchange(growing_, {})) onDefinitionChanged(*predicate);
}

// Retired code.

void Linker::discardCode(Predicate& predicate) {
  const bool wasPrepared = predicate.entry.exchange(&predicate.unprepared) != &predicate.unprepared;
  if (wasPrepared && native_ != nullptr && !borrows()) native_->noteEntryChanged(predicate);
  if (predicate.code) retire(std::move(predicate.code));
}

void Linker::retire(std::unique_ptr<Code>&& code) {
  retired_.push_back(std::move(code));
  garbage_ += 1 + retired_.back()->charge->bytes() / 4096;
}

std::size_t Linker::garbageCount() const {
  const bool hasOwn = native_ != nullptr && !borrows();
  return garbage_ + database.garbageCount() + (hasOwn ? native_->garbageCount() : 0);
}

void Linker::reclaim(std::vector<Database::OpenCursor> cursors) {
  const auto lock = database.lock();
  std::erase_if(retired_, [](const auto& code) { return !code->isRunning(); });
  garbage_ = retired_.size();
  database.reclaim(std::move(cursors));
  if (native_ != nullptr && !borrows()) native_->reclaim();
}

void Linker::forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const {
  const auto lock = database.lock();
  database.forEachRecord(visit);
  if (supplier != nullptr) supplier->forEachRecord(visit);
  // Retired code can outlive the clauses that it was made from.
  for (const auto& code : retired_) code->forEachRecord(visit);
}

}  // namespace orrery
