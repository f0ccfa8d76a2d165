// Clocks and counters.
#include <algorithm>
#include <cmath>
#include <utility>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/process/clocks.hpp"

namespace orrery {
namespace {

Cell figure(Context& context, std::uint64_t count) {
  return context.integer(static_cast<std::int64_t>(count));
}

Cell figures(Context& context, std::initializer_list<std::uint64_t> counts) {
  std::vector<Cell> elements;
  for (const std::uint64_t count : counts) elements.push_back(figure(context, count));
  return context.list(elements);
}

/// [Now, Now - Last], and Now becomes Last.
Cell lap(Context& context, double reading, std::uint64_t Stopwatch::*last) {
  const auto now = static_cast<std::uint64_t>(reading);
  return figures(context, {now, now - std::exchange(context.prolog().stopwatch.*last, now)});
}

template <Statistics::Counter Statistics::*counter>
Cell counterFigure(Context& context) {
  return figure(context, context.prolog().statistics.*counter);
}

Cell runtimeLap(Context& context) {
  return lap(context, 1000 * processorSeconds(), &Stopwatch::lastRuntime);
}

Cell walltimeLap(Context& context) {
  const double elapsed = steadySeconds() - context.prolog().stopwatch.started;
  return lap(context, 1000 * elapsed, &Stopwatch::lastWalltime);
}

Cell realTimeLap(Context& context) {
  return lap(context, calendarSeconds(), &Stopwatch::lastRealTime);
}

Cell processorTime(Context& context) { return context.floating(processorSeconds()); }

Cell usedAndFree(Context& context, std::size_t used) {
  return figures(context, {used, context.memoryLimit() - std::min(used, context.memoryLimit())});
}

Cell collectionFigures(Context& context) {
  const Statistics& totals = context.prolog().statistics;
  return figures(context, {totals.collections, totals.collectedBytes,
                           totals.collectionNanoseconds / 1'000'000});
}

struct StatisticsKey {
  std::string_view name;
  Cell (*read)(Context& context);
};

constexpr StatisticsKey kStatisticsKeys[] = {
    {"runtime", runtimeLap},
    {"walltime", walltimeLap},
    {"real_time", realTimeLap},
    {"cputime", processorTime},
    {"process_cputime", processorTime},
    {"inferences", [](Context& context) { return figure(context, context.inferences()); }},
    {"memory",
     [](Context& context) { return usedAndFree(context, context.ownTask().bytesUsed()); }},
    {"global_stack", [](Context& context) { return usedAndFree(context, context.H); }},
    {"trail", [](Context& context) { return usedAndFree(context, context.trailTop()); }},
    {"atom_space", [](Context& context) { return figure(context, context.atoms().bytes()); }},
    {"garbage_collection", collectionFigures},
    {"hand_overs", counterFigure<&Statistics::handOvers>},
    {"bytes_copied", counterFigure<&Statistics::bytesCopied>},
    {"wasted_inferences", counterFigure<&Statistics::wastedInferences>},
    {"native_predicates", counterFigure<&Statistics::nativePredicates>},
    {"tables", counterFigure<&Statistics::tables>},
    {"table_answers", counterFigure<&Statistics::tableAnswers>},
};

bool readStatistic(Context& context, const Cell* arguments) {
  const std::string_view name = context.text(expectAtom(context, arguments[0]));
  const StatisticsKey* const key = std::ranges::find(kStatisticsKeys, name, &StatisticsKey::name);
  if (key == std::end(kStatisticsKeys)) domainError(context, "statistics_key", arguments[0]);
  return context.unify(arguments[1], key->read(context));
}

template <double (*clock)()>
bool readClock(Context& context, const Cell* arguments) {
  return context.unify(arguments[0], context.floating(clock()));
}

/// '$nap'(+Until) sleeps towards a time on the steady clock, and fails once that has come. It is
/// brief, because interrupts and time limits are noticed only between calls.
bool nap(Context& context, const Cell* arguments) {
  constexpr double kLongestNap = 0.02;
  if (!context.isFloat(arguments[0])) typeError(context, "float", arguments[0]);
  const double seconds = std::min(context.floatOf(arguments[0]) - steadySeconds(), kLongestNap);
  if (seconds <= 0) return false;
  // The program may be waiting for another process to write a file.
  context.writes(kFileSystem);
  const timespec duration{0, std::lround(seconds * 1e9)};
  nanosleep(&duration, nullptr);
  context.requestPoll();
  return true;
}

bool collectGarbage(Context& context, const Cell*) {
  context.ownTask().requestCollection();
  return true;
}

constexpr Builtin kStatisticsBuiltins[] = {
    {"statistics", 2, Effect::Ordered, readStatistic,
     "statistics(+Key, ?Value): Reads runtime, walltime, cputime, inferences, memory, "
     "garbage_collection, hand_overs or another figure."},
    {"get_time", 1, Effect::Ordered, readClock<calendarSeconds>,
     "get_time(-Seconds): The time since 1970, as a float."},
    {"garbage_collect", 0, Effect::Local, collectGarbage,
     "garbage_collect: Frees the terms that can no longer be reached."},
    {"$steady_time", 1, Effect::Ordered, readClock<steadySeconds>},
    {"$nap", 1, Effect::Ordered, nap},
};

}  // namespace

BuiltinTable statisticsBuiltins() { return kStatisticsBuiltins; }

}  // namespace orrery
