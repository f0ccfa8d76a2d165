// Gives each predicate the code that its calls go to, when it is first called after a change.
#include <algorithm>

#include "engine/code/literal.hpp"
#include "engine/compiler/compiler.hpp"
#include "engine/machine/emulator/emulator.hpp"
#include "engine/machine/native_compiler.hpp"
#include "engine/program/database_state.hpp"
#include "engine/runtime/runtime.hpp"

namespace orrery {
namespace {

/// Beyond these, a static predicate is called through its table, whose hash indexes serve any
/// argument and cost nothing to compile.
constexpr std::size_t kMostCompiledFacts = 64;
constexpr std::size_t kMostCompiledClauses = 400;

/// A predicate of more clauses than this is compiled whole only so often while it grows.
constexpr std::size_t kCheaplyCompiled = 4;
constexpr std::uint32_t kMostCompilations = 3;

std::unique_ptr<Code> stub(Predicate& owner, std::initializer_list<Instruction> instructions) {
  auto code = std::make_unique<Code>(&owner);
  code->instructions = instructions;
  code->finish();
  return code;
}

/// Its clauses may take `Module:Term` apart, so even a call from its own module must qualify.
bool needsOwnModule(const Predicate& predicate) {
  return !predicate.internal && std::ranges::count(predicate.metaArguments, ":"_cell) != 0;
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

/// With an allowance for the native code that it may get.
std::size_t bytesOf(const Code& code) {
  std::size_t bytes = sizeof(Code) + 2 * code.instructions.size() * sizeof(Instruction);
  for (const Site& site : code.sites) bytes += sizeof site + std::span(site.slots).size_bytes();
  for (const auto& literal : code.literals) bytes += literal->cells().size_bytes();
  if (code.form != nullptr) bytes += 2 * std::span(code.form->cells).size_bytes();
  return bytes;
}

}  // namespace

/// A file may call a predicate after each clause that it adds, and compiling it each time would
/// take quadratic time. So after a few times it is called through its table, until a load ends with
/// a good part of it changed.
bool Database::isWorthCompiling(Predicate& predicate) {
  const ClauseTable& clauses = predicate.clauses;
  if (clauses.size() > (clauses.ruleCount() > 0 ? kMostCompiledClauses : kMostCompiledFacts)) {
    return false;
  }
  Predicate::Growth& growth = predicate.growth;
  const Generation changes = clauses.generation() - growth.compiledAt;
  if (changes == 0 || clauses.size() <= kCheaplyCompiled) return true;
  if (growth.loadsEnded != state_->loadsEnded && 8 * changes >= clauses.size()) growth = {};
  if (growth.compilations == kMostCompilations) {
    state_->growing.insert(&predicate);
    return false;
  }
  growth = {clauses.generation(), state_->loadsEnded, growth.compilations + 1};
  return true;
}

void Database::noteLoadEnded(Context& context) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  ++state_->loadsEnded;
  for (Predicate* predicate : std::exchange(state_->growing, {})) invalidate(*predicate);
}

void Database::discardCode(Predicate& predicate) {
  predicate.entry = &predicate.unprepared;
  if (predicate.code) retire(std::move(predicate.code));
}

void Database::retire(std::unique_ptr<Code>&& code) {
  state_->retired.push_back(std::move(code));
  garbage_ += 1 + state_->retired.back()->charge->bytes() / 4096;
}

void Database::invalidateProgram() {
  const auto discard = [this](Clause* clause) {
    // Code that is running must not be lost for want of room in the list.
    auto& retired = state_->retired;
    if (retired.size() == retired.capacity()) retired.reserve(2 * retired.size() + 1);
    if (auto code = ruleCodes_.release(*clause)) retire(std::move(code));
  };
  for (Predicate& predicate : state_->predicates) {
    if (predicate.internal) continue;
    if (predicate.isDefined()) invalidate(predicate);
    const ClauseTable& table = predicate.clauses;
    if (table.ruleCount() != 0) std::ranges::for_each(table.list(), discard);
    // Even of an abolished predicate, since new rules could come to share their code.
    std::ranges::for_each(table.erasedClauses(), discard);
  }
}

void Database::invalidate(Predicate& predicate) {
  if (!predicate.code) return;
  discardCode(predicate);
  for (Predicate* slot : std::exchange(predicate.links, {})) discardCode(*slot);
}

std::unique_ptr<Code> Database::compile(Predicate& predicate) {
  if (predicate.builtin != nullptr) {
    return stub(predicate,
                {{.opcode = Opcode::Foreign, .k = {.builtin = predicate.builtin}, .target = {}},
                 {.opcode = Opcode::Proceed, .a = 1, .target = {}}});
  }
  if (!predicate.dynamic && !needsOwnModule(predicate) && isWorthCompiling(predicate)) {
    if (auto code = compilePredicate(*this, predicate)) {
      if (code->looksInside && !predicate.internal) state_->lookingInside.insert(&predicate);
      return code;
    }
  }
  return scanStub(predicate);
}

void Database::install(Predicate& predicate, std::unique_ptr<Code> code) {
  ready(*code);
  predicate.code = std::move(code);
  predicate.entry = predicate.code->entry();
}

void Database::ready(Code& code) {
  const std::size_t bytes = bytesOf(code);
  // When indexes and dynamic rules have filled the budget, the rest of the program can still run.
  const Budget& caches = commons_.caches;
  const bool fits = code.owner->dynamic ? caches.hasRoom(bytes) : caches.hasReserve(bytes);
  if (!fits && !code.owner->internal && code.compiled) throw std::bad_alloc();
  code.charge.emplace(commons_.caches).set(bytes);
  threadCode(runtime_, code.instructions);
  if (runtime_.settings.native == NativeMode::Always) redirect(translate(code));
}

bool Database::prepare(Predicate& slot) {
  const std::lock_guard lock(state_->mutex);
  if (slot.entry != &slot.unprepared) return true;
  Predicate* definition = resolve(slot.module, slot.functor);
  if (definition == nullptr) return false;
  // An earlier attempt may have run out of memory half-way.
  unlink(slot);
  slot.definition = definition;
  if (isMetaCall(slot.functor)) {
    install(slot, stub(slot, {{.opcode = Opcode::MetaCall,
                               .a = static_cast<std::uint16_t>(slot.arity()),
                               .k = {Cell::atom(slot.module)},
                               .target = {}}}));
    return true;
  }
  if (!definition->code) install(*definition, compile(*definition));
  if (definition != &slot) link(slot, *definition);
  return true;
}

bool Database::wouldMakeParallel(const Predicate& slot) {
  const Predicate* definition = slot.parallel ? resolve(slot.module, slot.functor) : nullptr;
  return definition != nullptr && !definition->parallel;
}

void Database::link(Predicate& slot, Predicate& definition) {
  if (slot.parallel) markParallel(definition);
  slot.placeInLinks = definition.links.size();
  definition.links.push_back(&slot);
  bool qualifies = false;
  for (std::size_t argument = 0; argument < slot.arity(); ++argument) {
    qualifies = qualifies || definition.qualifies(argument);
  }
  if (qualifies && (definition.builtin == nullptr || slot.module != "user"_atom)) {
    install(slot,
            stub(slot, {{.opcode = Opcode::Qualify, .k = {.predicate = &slot}, .target = {}}}));
  } else {
    slot.entry = definition.code->entry();
  }
}

Code& Database::codeOf(Predicate& predicate, Clause& clause) {
  const std::lock_guard lock(state_->mutex);
  if (clause.code == nullptr) {
    ruleCodes_.provide(predicate, clause, [&](const RuleForm* form) {
      std::unique_ptr<Code> code = compileClause(*this, predicate, clause, form);
      if (!code) code = stub(predicate, {});
      code->form = form;
      ready(*code);
      return code;
    });
  }
  return *clause.code;
}

NativeEntries Database::translate(Code& code) {
  if (runtime_.native() == nullptr || !code.compiled || code.native) return {};
  const std::shared_lock lock(state_->translating);
  return runtime_.native()->compile(code);
}

}  // namespace orrery
