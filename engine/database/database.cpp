#include "engine/database/database.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <unordered_set>

#include "engine/compiler/compiler.hpp"
#include "engine/machine/emulator.hpp"
#include "engine/machine/runtime.hpp"
#include "engine/native/native_compiler.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/mutex.hpp"
#include "engine/terms/record.hpp"

namespace orrery {
namespace {

/// Beyond these, a static predicate is called through its table, whose hash indexes serve any
/// argument and cost nothing to compile.
constexpr std::size_t kMostCompiledFacts = 64;
constexpr std::size_t kMostCompiledClauses = 400;

constexpr Atom kBuiltinModule = "$builtin"_atom;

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
  const auto add = [&code](Opcode opcode, Instruction::Constant k) {
    code->instructions.push_back({.opcode = opcode, .k = k, .target = {}});
  };
  if (needsOwnModule(predicate)) add(Opcode::Qualify, {.predicate = &predicate});
  add(Opcode::Scan, {.predicate = &predicate});
  add(Opcode::Rescan, {.site = &site});
  code->finish();
  return code;
}

/// The head's arguments and the body, in a row on the heap.
Offset spreadClause(Store& store, Cell head, Cell body) {
  const std::size_t arity = store.functorOf(head).arity();
  const Offset parts = store.allocate(arity + 1);
  Cell* part = &store.at(parts);
  for (std::size_t index = 0; index < arity; ++index) part[index] = store.argument(head, index);
  part[arity] = body;
  return parts;
}

void setParallel(Predicate& predicate) {
  predicate.parallel = true;
  if (!predicate.reserved) predicate.shareable = true;
}

bool isMetaCall(Cell functor) { return functor.name() == "call"_atom && functor.arity() > 0; }

}  // namespace

Predicate::Predicate(Atom module, Cell functor, Watch watch)
    : module(module), functor(functor), watch(watch), clauses(functor.arity()) {}

Predicate::~Predicate() = default;

bool Predicate::qualifies(std::size_t argument) const {
  if (builtin != nullptr) return argument < 32 && (builtin->moduleSensitive >> argument & 1) != 0;
  if (metaArguments.empty()) return false;
  const Cell mode = metaArguments[argument];
  return mode.isSmallInteger() || mode == ":"_cell || mode == "^"_cell || mode == "//"_cell;
}

struct Database::State {
  struct Module {
    bool internal = false;
    /// By rank. One that is abolished leaves a null, until half are null.
    std::vector<Predicate*> definitions;
    std::size_t gaps = 0;

    void add(Predicate& predicate) {
      predicate.rank = definitions.size();
      definitions.push_back(&predicate);
    }
    void remove(const Predicate& predicate) {
      definitions[predicate.rank] = nullptr;
      if (2 * ++gaps <= definitions.size()) return;
      gaps = 0;
      for (Predicate* kept : std::exchange(definitions, {})) {
        if (kept != nullptr) add(*kept);
      }
    }
  };

  RecursiveMutex mutex;
  /// Shared while native code is made, which looks at the code of the predicates that it calls.
  std::shared_mutex translating;
  std::deque<Predicate> predicates;
  /// Few modules use any one functor.
  std::unordered_map<std::uint64_t, std::vector<Predicate*>> byFunctor;
  std::unordered_map<Atom, Module> modules;
  std::vector<Atom> moduleOrder;
  std::unordered_set<Predicate*> withGarbage;
  std::vector<std::unique_ptr<Code>> retired;

  Predicate* existing(Atom module, Cell functor) const {
    const auto slots = byFunctor.find(functor.bits);
    if (slots == byFunctor.end()) return nullptr;
    const auto found = std::ranges::find(slots->second, module, &Predicate::module);
    return found == slots->second.end() ? nullptr : *found;
  }
};

Database::Database(Runtime& runtime) : runtime_(runtime), state_(std::make_unique<State>()) {}

Database::~Database() = default;

AtomTable& Database::atoms() const { return runtime_.atoms; }

void Database::locked(const std::function<void()>& action) {
  const std::lock_guard lock(state_->mutex);
  action();
}

// Looking up.

Predicate& Database::slot(Atom module, Cell functor) {
  const std::lock_guard lock(state_->mutex);
  if (Predicate* known = state_->existing(module, functor)) return *known;
  atoms().pin(module);
  atoms().pin(functor.name());
  const auto watch = static_cast<Watch>(state_->predicates.size());
  Predicate& made = state_->predicates.emplace_back(module, functor, watch);
  // Most of `system` is control. Its generators do their work in helpers such as between_.
  made.shareable = runtime_.settings.sharing == Sharing::All &&
                   (module != "system"_atom || atoms().text(functor.name()).ends_with('_'));
  made.unprepared = std::make_unique<Instruction>();
  made.unprepared->opcode = Opcode::Prepare;
  made.unprepared->k.predicate = &made;
  threadCode(runtime_, {made.unprepared.get(), 1});
  made.entry = made.unprepared.get();
  state_->byFunctor[functor.bits].push_back(&made);
  return made;
}

Predicate* Database::find(Atom module, Cell functor) const {
  const std::lock_guard lock(state_->mutex);
  Predicate* known = state_->existing(module, functor);
  return known != nullptr && known->isDefined() ? known : nullptr;
}

/// What the module's own definitions and imports give.
Predicate* Database::lookUp(Atom module, Cell functor) const {
  Predicate* known = state_->existing(module, functor);
  // Imports can be circular, so the search is bounded.
  for (std::size_t hops = 0; known != nullptr && hops <= state_->modules.size() + 8; ++hops) {
    if (known->isDefined()) return known;
    known = known->imported;
  }
  return nullptr;
}

Predicate* Database::resolve(Atom module, Cell functor) {
  if (functor.arity() > Predicate::kMaxArity) return nullptr;
  const std::lock_guard lock(state_->mutex);
  if (Predicate* own = lookUp(module, functor)) return own;
  if (Predicate* user = isInternal(module) ? nullptr : lookUp("user"_atom, functor)) return user;
  for (const Atom home : {"system"_atom, kBuiltinModule}) {
    if (Predicate* internal = find(home, functor)) return internal;
  }
  if (isMetaCall(functor)) return &defineInternal("system"_atom, functor);
  return autoload ? autoload(functor) : nullptr;
}

bool Database::isShadowed(Atom module, Cell functor) const {
  const std::lock_guard lock(state_->mutex);
  if (isInternal(module)) return false;
  const Predicate* seen = lookUp(module, functor);
  if (seen == nullptr) seen = lookUp("user"_atom, functor);
  return seen != nullptr && !seen->internal;
}

std::vector<Predicate*> Database::definitions(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  const auto found = state_->modules.find(module);
  if (found == state_->modules.end()) return {};
  std::vector<Predicate*> present = found->second.definitions;
  std::erase(present, nullptr);
  return present;
}

std::vector<Atom> Database::modules() const {
  const std::lock_guard lock(state_->mutex);
  std::vector<Atom> names = state_->moduleOrder;
  std::erase_if(names, [this](Atom name) { return isInternal(name); });
  return names;
}

bool Database::hasModule(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  return state_->modules.contains(module) && !isInternal(module);
}

bool Database::isInternal(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  const auto found = state_->modules.find(module);
  return found != state_->modules.end() && found->second.internal;
}

bool Database::isCompiledAsControl(Cell functor) {
  for (const Atom name : {"\\+"_atom, "not"_atom, "once"_atom, "ignore"_atom}) {
    if (functor == Cell::functor(name, 1)) return true;
  }
  return functor == Cell::functor("forall"_atom, 2);
}

bool Database::isCompiledInline(const Predicate& builtin) {
  const Builtin* row = builtin.builtin;
  return builtin.reserved && row != nullptr && row->effect <= Effect::Reads && row->arity <= 3 &&
         row->moduleSensitive == 0;
}

// Definitions and links.

void Database::establish(Predicate& predicate) {
  unlinkAll(predicate.functor);
  predicate.definition = &predicate;
  const auto [module, isNew] = state_->modules.try_emplace(predicate.module);
  if (isNew) state_->moduleOrder.push_back(predicate.module);
  module->second.add(predicate);
}

/// Makes every link to this functor look for its definition again.
void Database::unlinkAll(Cell functor) {
  for (Predicate* slot : state_->byFunctor[functor.bits]) {
    slot->links.clear();
    if (slot->isDefined()) continue;
    slot->definition = nullptr;
    discardCode(*slot);
  }
  if (!isCompiledAsControl(functor)) return;
  for (Predicate& predicate : state_->predicates) {
    if (predicate.isDefined() && !predicate.internal) invalidate(predicate);
  }
}

void Database::discardCode(Predicate& predicate) {
  predicate.entry = predicate.unprepared.get();
  if (!predicate.code) return;
  state_->retired.push_back(std::move(predicate.code));
  ++garbage_;
}

void Database::invalidate(Predicate& predicate) {
  if (!predicate.code) return;
  discardCode(predicate);
  for (Predicate* slot : std::exchange(predicate.links, {})) discardCode(*slot);
}

Predicate& Database::define(Context& context, Atom module, Cell functor) {
  if (functor.arity() > Predicate::kMaxArity) representationError(context, "max_procedure_arity");
  Predicate* known = find(module, functor);
  if (known != nullptr && known->dynamic) return *known;
  if (known != nullptr && !known->internal && known->builtin == nullptr) return *known;
  const auto isProtected = [&](Atom home) {
    const Predicate* internal = find(home, functor);
    return internal != nullptr && internal->reserved;
  };
  if (known != nullptr || isInternal(module) || isMetaCall(functor) || isReserved(functor) ||
      isProtected("system"_atom) || isProtected(kBuiltinModule)) {
    permissionError(context, "modify", "static_procedure", context.indicator(functor));
  }
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  Predicate& predicate = slot(module, functor);
  establish(predicate);
  return predicate;
}

void Database::addInternalModule(Atom module) {
  const std::lock_guard lock(state_->mutex);
  state_->modules[module].internal = true;
}

// No link can stand for a library's predicate before it is loaded, so none needs to change.
Predicate& Database::defineInternal(Atom module, Cell functor) {
  const std::lock_guard lock(state_->mutex);
  Predicate& predicate = slot(module, functor);
  if (predicate.isDefined()) return predicate;
  predicate.internal = true;
  const bool isCore = module == "system"_atom || module == kBuiltinModule;
  predicate.reserved = isMetaCall(functor) || (isReserved && isReserved(functor)) ||
                       (isCore && atoms().text(functor.name()).starts_with('$'));
  predicate.definition = &predicate;
  State::Module& home = state_->modules[module];
  home.internal = true;
  home.add(predicate);
  return predicate;
}

void Database::addBuiltin(const Builtin& row) {
  defineInternal(kBuiltinModule, Cell::functor(atoms().intern(row.name), row.arity)).builtin = &row;
}

void Database::addHostBuiltin(Context& context, Atom module, const Builtin& row) {
  const Cell functor = Cell::functor(atoms().intern(row.name), row.arity);
  if (Predicate* known = find(module, functor)) abolish(context, *known);
  define(context, module, functor).builtin = &row;
}

void Database::makeDynamic(Context& context, Predicate& predicate) {
  if (predicate.dynamic) return;
  beforeChange(context, predicate);
  predicate.dynamic = true;
}

void Database::declareMeta(Context& context, Predicate& predicate, std::vector<Cell> arguments) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  for (const Cell argument : arguments) {
    if (argument.isAtom()) atoms().pin(argument.asAtom());
  }
  predicate.metaArguments = std::move(arguments);
  invalidate(predicate);
  unlinkAll(predicate.functor);
}

void Database::declareParallel(Context& context, Predicate& slot) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  setParallel(slot);
  hasParallel_ = true;
  // The scheduler gets its workers ready while the rest of the program loads.
  context.requestPoll();
  if (Predicate* definition = slot.definition) markParallel(*definition);
}

void Database::declareParallelInternal(Predicate& definition) {
  setParallel(definition);
  hasParallel_ = true;
}

void Database::markParallel(Predicate& definition) {
  setParallel(definition);
  if (!definition.internal) return;
  const std::string helper = std::string(atoms().text(definition.functor.name())) + "_";
  for (Predicate* sibling : definitions(definition.module)) {
    if (atoms().text(sibling->functor.name()) == helper) setParallel(*sibling);
  }
}

void Database::import(Context& context, Atom into, Atom from, Cell functor) {
  if (into == from) return;
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  slot(into, functor).imported = &slot(from, functor);
  unlinkAll(functor);
}

// Clauses.

void Database::beforeChange(Context& context, Predicate& predicate) {
  if (predicate.dynamic) return context.writes(predicate.watch);
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  invalidate(predicate);
}

void Database::store(Store& store, Predicate& predicate, Cell head, Cell body, ClauseTable::End end,
                     SourcePlace place) {
  const Offset parts = spreadClause(store, store.deref(head), body);
  // A fact of constants is its own record.
  std::span<const Cell> cells(&store.at(parts), predicate.arity() + 1);
  std::vector<Cell> copy;
  if (!std::ranges::all_of(cells, &Cell::isImmediate)) {
    appendTerms(store, parts, cells.size(), copy, Attributes::Drop);
    cells = copy;
  }
  store.H = parts;
  const std::size_t size = ClauseTable::bytesFor(cells.size());
  if (!predicate.internal && bytes() + size > store.memoryLimit()) throw std::bad_alloc();
  predicate.clauses.add(cells, end, place);
  bytes_.fetch_add(size, std::memory_order_relaxed);
}

void Database::addClause(Context& context, Predicate& predicate, Cell head, Cell body,
                         ClauseTable::End end, SourcePlace place) {
  beforeChange(context, predicate);
  store(context, predicate, head, body, end, place);
}

void Database::addInternalClause(Store& store, Predicate& predicate, Cell head, Cell body) {
  this->store(store, predicate, head, body, ClauseTable::End::Back, {});
}

void Database::erase(Context& context, Predicate& predicate, Clause& clause) {
  if (clause.erased != Clause::kAlive) return;
  beforeChange(context, predicate);
  if (predicate.clauses.garbageCount() == 0) state_->withGarbage.insert(&predicate);
  predicate.clauses.erase(clause);
  garbage_ += 1 + clause.size / 64;
}

void Database::abolish(Context& context, Predicate& predicate) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  for (Clause* clause : predicate.clauses.list()) erase(context, predicate, *clause);
  predicate.dynamic = predicate.discontiguous = predicate.multifile = false;
  predicate.metaArguments.clear();
  predicate.builtin = nullptr;
  if (predicate.isDefined()) state_->modules[predicate.module].remove(predicate);
  predicate.definition = nullptr;
  unlinkAll(predicate.functor);
}

// Code.

std::unique_ptr<Code> Database::compile(Predicate& predicate) {
  if (predicate.builtin != nullptr) {
    return stub(predicate,
                {{.opcode = Opcode::Foreign, .k = {.builtin = predicate.builtin}, .target = {}},
                 {.opcode = Opcode::Proceed, .a = 1, .target = {}}});
  }
  if (!predicate.dynamic && !needsOwnModule(predicate)) {
    const ClauseTable& clauses = predicate.clauses;
    const bool hasRules = clauses.ruleCount() > 0;
    if (clauses.size() <= (hasRules ? kMostCompiledClauses : kMostCompiledFacts)) {
      if (auto code = compilePredicate(*this, predicate)) return code;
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
  threadCode(runtime_, code.instructions);
  if (runtime_.settings.native == NativeMode::Always) redirect(translate(code));
}

bool Database::prepare(Predicate& slot) {
  const std::lock_guard lock(state_->mutex);
  if (slot.entry != slot.unprepared.get()) return true;
  Predicate* definition = resolve(slot.module, slot.functor);
  if (definition == nullptr) return false;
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

const Instruction* Database::entryOf(Predicate& predicate, Clause& clause) {
  const std::lock_guard lock(state_->mutex);
  if (clause.code == nullptr) {
    std::unique_ptr<Code> code = compileClause(*this, predicate, clause);
    if (!code) code = stub(predicate, {});
    ready(*code);
    clause.code = code.release();
  }
  return clause.code.load()->entry();
}

NativeEntries Database::translate(Code& code) {
  if (runtime_.native() == nullptr || !code.compiled || code.native) return {};
  const std::shared_lock lock(state_->translating);
  return runtime_.native()->compile(code);
}

// Garbage.

void Database::reclaim(std::vector<OpenCursor> cursors) {
  const std::lock_guard lock(state_->mutex);
  const std::lock_guard translating(state_->translating);
  std::erase_if(state_->retired,
                [](const auto& code) { return !code->isRunning() && !code->awaitsWorker; });
  garbage_ = state_->retired.size();
  std::ranges::sort(cursors, {}, &OpenCursor::generation);
  std::unordered_map<const Predicate*, std::vector<Generation>> open;
  for (const OpenCursor& cursor : cursors) open[cursor.predicate].push_back(cursor.generation);
  std::erase_if(state_->withGarbage, [&](Predicate* predicate) {
    bytes_ -= predicate->clauses.reclaim(open[predicate]);
    garbage_ += predicate->clauses.erasedClauses().size();
    return predicate->clauses.garbageCount() == 0;
  });
}

void Database::forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const {
  const std::lock_guard lock(state_->mutex);
  const auto visitClause = [&](const Clause* clause) {
    const Cell file = Cell::atom(clause->place.file);
    visit({&file, 1});
    visit(clause->cells());
  };
  for (const Predicate& predicate : state_->predicates) {
    std::ranges::for_each(predicate.clauses.list(), visitClause);
    std::ranges::for_each(predicate.clauses.erasedClauses(), visitClause);
  }
  // Retired code can outlive the clauses that it was made from.
  for (const auto& code : state_->retired) {
    for (const Instruction& instruction : code->instructions) {
      if (infoOf(instruction.opcode).constantKind() == 'c') visit({&instruction.k.cell, 1});
    }
    for (const auto& table : code->tables) {
      for (const SwitchTable::Case& entry : table->cases()) visit({&entry.key, 1});
    }
  }
}

}  // namespace orrery
