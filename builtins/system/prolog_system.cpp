#include "builtins/common/prolog_system.hpp"

#include "builtins/common/flags.hpp"
#include "builtins/control/engines.hpp"
#include "builtins/database/library.hpp"
#include "builtins/database/sources.hpp"
#include "builtins/io/io.hpp"
#include "engine/parallel/scheduler.hpp"
#include "engine/runtime/search.hpp"

namespace orrery {

// Each table of builtins, with the section of the help that it is in.
#define ORRERY_BUILTIN_TABLES(TABLE)              \
  TABLE("control", controlBuiltins)               \
  TABLE("control", backtraceBuiltins)             \
  TABLE("solutions", solutionBuiltins)            \
  TABLE("branch_and_bound", optimisationBuiltins) \
  TABLE("thread", concurrentBuiltins)             \
  TABLE("program", clauseBuiltins)                \
  TABLE("program", referenceBuiltins)             \
  TABLE("engines", engineBuiltins)                \
  TABLE("dicts", dictBuiltins)                    \
  TABLE("globals", globalBuiltins)                \
  TABLE("inspection", inspectionBuiltins)         \
  TABLE("types", typeTestBuiltins)                \
  TABLE("comparison", comparisonBuiltins)         \
  TABLE("arithmetic", arithmeticBuiltins)         \
  TABLE("terms", structureBuiltins)               \
  TABLE("variables", variableBuiltins)            \
  TABLE("sorting", sortingBuiltins)               \
  TABLE("atoms", atomBuiltins)                    \
  TABLE("atoms", subAtomBuiltins)                 \
  TABLE("text", textBuiltins)                     \
  TABLE("flags", flagBuiltins)                    \
  TABLE("statistics", statisticsBuiltins)         \
  TABLE("streams", streamBuiltins)                \
  TABLE("characters", characterIoBuiltins)        \
  TABLE("characters", bulkInputBuiltins)          \
  TABLE("term_io", termIoBuiltins)                \
  TABLE("syntax", dialectBuiltins)                \
  TABLE("format", formatBuiltins)                 \
  TABLE("files", fileBuiltins)                    \
  TABLE("filesex", fileTreeBuiltins)              \
  TABLE("process", processBuiltins)               \
  TABLE("program", programBuiltins)               \
  TABLE("program", parallelCheckBuiltins)         \
  TABLE("grammars", grammarBuiltins)              \
  TABLE("loading", loadingBuiltins)

// Those of builtins/formats/, which can be deleted.
#ifdef ORRERY_HAS_FORMATS
#define ORRERY_FORMAT_TABLES(TABLE) \
  TABLE("csv", csvBuiltins)         \
  TABLE("json", jsonBuiltins)       \
  TABLE("pcre", regexBuiltins)
#else
#define ORRERY_FORMAT_TABLES(TABLE)
#endif

// Those of builtins/tabling/, which can be deleted too.
#ifdef ORRERY_HAS_TABLING
#define ORRERY_TABLING_TABLES(TABLE)   \
  TABLE("tabling", tabledCallBuiltins) \
  TABLE("tabling", tableSpaceBuiltins)
#else
#define ORRERY_TABLING_TABLES(TABLE)
#endif

// Those of builtins/constraints/, likewise.
#ifdef ORRERY_HAS_CONSTRAINTS
#define ORRERY_CONSTRAINT_TABLES(TABLE) \
  TABLE("clpfd", postingBuiltins)       \
  TABLE("clpfd", domainBuiltins)        \
  TABLE("clpfd", labelingBuiltins)
#else
#define ORRERY_CONSTRAINT_TABLES(TABLE)
#endif

// Those that take their places in the dialect of SWI-Prolog, or that only it has.
#define ORRERY_SWI_TABLES(TABLE)   \
  TABLE("", swiArithmeticBuiltins) \
  TABLE("", swiStructureBuiltins)  \
  TABLE("", swiSortingBuiltins)    \
  TABLE("", swiTextBuiltins)       \
  TABLE("", swiSubTextBuiltins)    \
  TABLE("", swiWordBuiltins)       \
  TABLE("", swiWritingBuiltins)    \
  TABLE("", swiFormatBuiltins)     \
  TABLE("", swiClauseBuiltins)

#define ORRERY_DECLARE_TABLE(section, table) BuiltinTable table();
ORRERY_BUILTIN_TABLES(ORRERY_DECLARE_TABLE)
ORRERY_FORMAT_TABLES(ORRERY_DECLARE_TABLE)
ORRERY_TABLING_TABLES(ORRERY_DECLARE_TABLE)
ORRERY_CONSTRAINT_TABLES(ORRERY_DECLARE_TABLE)
ORRERY_SWI_TABLES(ORRERY_DECLARE_TABLE)

namespace {

constexpr std::size_t kSmallTreeBytes = std::size_t{1} << 20;

std::vector<Library::Section> builtinSections() {
#define ORRERY_SECTION(section, table) {section, table()},
#define ORRERY_SWI_SECTION(section, table) {section, table(), DialectId::Swi},
  return {ORRERY_BUILTIN_TABLES(ORRERY_SECTION) ORRERY_FORMAT_TABLES(ORRERY_SECTION)
              ORRERY_TABLING_TABLES(ORRERY_SECTION) ORRERY_CONSTRAINT_TABLES(ORRERY_SECTION)
                  ORRERY_SWI_TABLES(ORRERY_SWI_SECTION)};
}

}  // namespace

PrologSystem::PrologSystem(const Settings& settings, PrologOptions options)
    : Runtime(settings),
      options(std::move(options)),
      flags_(std::make_unique<Flags>()),
      io_(std::make_unique<Io>(Waiter([this] { return isSearchStopping(*this); }), storage)),
      ownLibrary_(std::make_unique<Library>(*this, builtinSections())),
      library_(ownLibrary_.get()),
      sources_(std::make_unique<Sources>(*this)),
      engines_(std::make_unique<Engines>()) {
  prolog = this;
  io_->syntaxes.limitTrees(std::max(settings.memoryLimit / 2, kSmallTreeBytes));
}

PrologSystem::PrologSystem(const Settings& settings, PrologOptions options, Kinship kinship,
                           PrologSystem& other)
    : Runtime(settings, kinship, other),
      options(std::move(options)),
      flags_(std::make_unique<Flags>(other.flags())),
      io_(std::make_unique<Io>(Waiter([this] { return !isSnapshot && isSearchStopping(*this); }),
                               storage, kinship, other.io())),
      ownLibrary_(isSnapshot ? std::make_unique<Library>(*this, other.library()) : nullptr),
      library_(isSnapshot ? ownLibrary_.get() : other.library_),
      sources_(std::make_unique<Sources>(*this, kinship, other.sources())),
      engines_(std::make_unique<Engines>()) {
  prolog = this;
  io_->syntaxes.limitTrees(std::max(settings.memoryLimit / 2, kSmallTreeBytes));
  settingsCharge.set(other.settingsCharge.bytes());
  // The program may have kept the number of a stream or an engine, which must not become another's.
  io_->streams.continueNumbersOf(other.io().streams);
  engines_->made = other.engines().made;
  queriesStarted = other.queriesStarted;
}

std::unique_ptr<PrologSystem> PrologSystem::freeze(Context& context) {
  PrologSystem& source = context.prolog();
  context.stopSpeculation();
  source.scheduler().saveGlobals();
  auto frozen = [&] {
    const Database::BaseReader reader(source.database());
    return std::make_unique<PrologSystem>(source.settings, source.options, Kinship::Freezes,
                                          source);
  }();
  frozen->finishFreezing();
  return frozen;
}

// One at a time, since a cleanup handler may open or close others.
PrologSystem::~PrologSystem() {
  while (!engines_->open.empty()) engines_->open.extract(engines_->open.begin());
}

}  // namespace orrery
