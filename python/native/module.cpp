// The module orrery._native. python/orrery/_native.pyi declares its types, and the classes of
// python/orrery/_engine.py are what users see of it.
#include "python/native/facts.hpp"
#include "python/native/host_call.hpp"
#include "python/native/predicates.hpp"
#include "python/native/query.hpp"

namespace orrery::python {
namespace {

/// Freeing a large program takes long enough for other threads to notice.
struct FreeWithoutGil {
  void operator()(Snapshot* snapshot) const {
    const WithoutGil released;
    delete snapshot;
  }
};
using HeldSnapshot = std::unique_ptr<Snapshot, FreeWithoutGil>;

HeldSnapshot takeSnapshot(Driver& driver) {
  HeldSnapshot snapshot;
  driver.visit([&](Engine& engine) { snapshot.reset(new Snapshot(engine.snapshot())); });
  return snapshot;
}

void bindOptions(py::module_& module) {
  py::class_<WorkerPool>(module, "WorkerPool")
      .def(py::init<unsigned>())
      .def_property_readonly("threads", &WorkerPool::threads);
  py::class_<EngineOptions>(module, "Options")
      .def(py::init<>())
      .def_readwrite("workers", &EngineOptions::workers)
      .def_readwrite("system_access", &EngineOptions::systemAccess)
      .def("set_dialect", [](EngineOptions& options,
                             py::handle name) { options.dialect = dialectNamed(textOf(name)); })
      .def("set_parallelism",
           [](EngineOptions& options, int index) {
             options.parallelism = static_cast<Parallelism>(index);
           })
      .def("set_pool", [](EngineOptions& options, const WorkerPool& pool) { options.pool = pool; })
      .def("set_grain", [](EngineOptions& options, std::uint64_t grain) { options.grain = grain; })
      .def("set_memory_limit",
           [](EngineOptions& options, std::size_t bytes) { options.memoryLimit = bytes; })
      .def("add_argument", [](EngineOptions& options, const std::string& argument) {
        options.arguments.push_back(argument);
      });
}

py::dict statisticsOf(const Driver& driver) {
  using namespace py::literals;
  const EngineStatistics totals = driver.statistics();
  return py::dict(
      "inferences"_a = totals.inferences, "wasted_inferences"_a = totals.wastedInferences,
      "hand_overs"_a = totals.handOvers, "collections"_a = totals.collections,
      "native_predicates"_a = totals.nativePredicates, "busy_workers"_a = totals.busyWorkers,
      "tables"_a = totals.tables, "table_answers"_a = totals.tableAnswers);
}

py::object formatValue(Driver& driver, py::handle value) {
  Variables variables;
  const Term term = toTerm(value, variables);
  std::string text;
  driver.visit([&](Engine& engine) { text = engine.format(term); });
  return toStr(text);
}

void consultText(Driver& driver, py::handle text, py::handle name) {
  driver.visit([text = textOf(text), name = textOf(name)](Engine& engine) {
    engine.consultText(text, name);
  });
}

void bindDefinitions(py::module_& module) {
  py::class_<Lease>(module, "Lease")
      .def(py::init([](py::handle function, py::handle name, std::size_t inputs,
                       std::size_t outputs, bool isMany, bool isPure) {
        return std::make_unique<Lease>(Definition{function, std::string(textOf(name)), inputs,
                                                  outputs, isMany,
                                                  isPure ? Purity::Pure : Purity::Impure});
      }));
}

py::object currentOwner() {
  HostCall::claimTurn();
  const Driver::Visit* const visit = Driver::Visit::current();
  return visit != nullptr ? visit->driver().owner : py::none();
}

void bindDriver(py::module_& module) {
  module.def("current_owner", currentOwner);
  const py::class_<Snapshot, HeldSnapshot> snapshots(module, "Snapshot");
  py::class_<Driver, std::shared_ptr<Driver>>(module, "Driver")
      .def(py::init<const Snapshot*, const EngineOptions&>())
      .def_readwrite("owner", &Driver::owner)
      .def("snapshot", takeSnapshot)
      .def("consult",
           [](Driver& driver, const std::string& path) {
             driver.visit([&](Engine& engine) { engine.consultFile(path); });
           })
      .def("consult_text", consultText)
      .def("add_facts",
           [](Driver& driver, py::handle name, py::handle rows, std::size_t arity,
              py::handle into) { return addRows(driver, textOf(name), rows, arity, textOf(into)); })
      .def("define",
           [](Driver& driver, const Lease& lease, py::handle into) {
             definePredicate(driver, lease.definition, textOf(into));
           })
      .def("once",
           [](Driver& driver, py::handle goal, const py::dict& parameters, py::handle seconds,
              py::handle inferences) {
             return firstAnswer(driver, {goal, parameters, seconds, inferences});
           })
      .def("format", formatValue)
      .def("flush", [](Driver& driver) { driver.visit([](Engine& engine) { engine.flush(); }); })
      .def("cancel", &Driver::cancel)
      .def("statistics", statisticsOf);
}

void bindQuery(py::module_& module) {
  py::class_<Query>(module, "Query")
      .def(py::init([](std::shared_ptr<Driver> driver, py::handle goal, const py::dict& parameters,
                       py::handle seconds, py::handle inferences) {
        return std::make_unique<Query>(std::move(driver),
                                       Request(goal, parameters, seconds, inferences));
      }))
      .def("next", &Query::next)
      .def("close", &Query::close)
      .def("abandon", &Query::abandon);
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  importPackage();
  translateExceptions();
  module.attr("version") = version();
  bindOptions(module);
  bindDefinitions(module);
  bindDriver(module);
  bindQuery(module);
}

}  // namespace orrery::python
