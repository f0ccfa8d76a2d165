#include "python/native/predicates.hpp"

#include "python/native/host_call.hpp"

namespace orrery::python {
namespace {

using Visit = Driver::Visit;

/// Such as KeyboardInterrupt and SystemExit, which `except Exception` would not catch either.
bool endsTheQuery(py::handle exception) {
  return !isA(exception, PyExc_Exception) || (isA(exception, package.interrupted) &&
                                              py::str("cancelled").equal(exception.attr("reason")));
}

/// Throws what stands for the exception in Prolog, or returns having stopped the query.
void passToProlog(py::object exception, Variables& variables) {
  if (isA(exception, package.prologError)) {
    try {
      throw PrologException(toTerm(exception.attr("ball"), variables));
    } catch (const py::builtin_exception&) {
      exception = currentException();
    }
  }
  if (isA(exception, package.halted)) throw Halted(exception.attr("status").cast<int>());
  Visit* const visit = Visit::current();
  if (endsTheQuery(exception)) {
    // A signal strikes only once, so it counts even in a branch that is ahead of its turn.
    if (!isA(exception, PyExc_KeyboardInterrupt) || visit == nullptr) HostCall::claimTurn();
    if (visit != nullptr) return visit->stop(std::move(exception));
  }
  const PassingException passing(exception);
  if (visit != nullptr) visit->watch(passing.held);
  throw PassingException(passing);
}

/// Runs one step of a predicate with the GIL, and returns whether it has found a solution.
template <class Step>
bool runInPython(const Definition& definition, const Call& call, Step step) {
  const HostCall hostCall(call, definition.purity);
  if (const WithGil gil; gil) {
    Visit* const visit = Visit::current();
    if (visit == nullptr || definition.purity == Purity::Pure || visit->deliverOutput()) {
      if (const std::optional<bool> found = step()) return *found;
    }
  }
  // This has the engine ignore the result: it stops, or makes the call again on the host's thread.
  call.engine().isStopping();
  return false;
}

/// One call of a predicate. All of it needs the GIL.
class Activation {
 public:
  explicit Activation(const Definition& definition) : definition_(definition) {}

  /// Absent if the query has been stopped.
  std::optional<bool> step(Call& call) try {
    if (!definition_.isMany) return bind(call, callFunction(call));
    if (!results_) results_ = checked(PyObject_GetIter(callFunction(call).ptr()));
    while (const py::object result = nextOf(results_)) {
      if (bind(call, result)) return true;
    }
    return false;
  } catch (const std::exception&) {
    try {
      passToProlog(currentException(), variables_);
    } catch (const py::error_already_set&) {
      // The engine would keep this one, and drop it without the GIL.
      passToProlog(currentException(), variables_);
    }
    return std::nullopt;
  }

  /// Runs the `finally` clauses of a generator that was cut off.
  void close() {
    if (!results_ || !PyGen_Check(results_.ptr())) return;
    try {
      callPython(results_.attr("close"));
    } catch (py::error_already_set& error) {
      Visit* const visit = Visit::current();
      if (visit != nullptr && error.matches(PyExc_KeyboardInterrupt)) {
        return visit->stop(currentException());
      }
      error.discard_as_unraisable(results_);
    }
  }

 private:
  py::object callFunction(const Call& call) {
    const auto function = py::reinterpret_borrow<py::object>(definition_.function);
    if (!function) throw std::logic_error("the engine of " + definition_.name + " is gone");
    const py::tuple arguments(definition_.inputs);
    for (std::size_t index = 0; index < definition_.inputs; ++index) {
      PyTuple_SET_ITEM(arguments.ptr(), index, toPython(call[index], variables_).release().ptr());
    }
    return callPython(function, arguments);
  }

  bool bind(Call& call, const py::object& result) {
    const std::size_t outputs = definition_.outputs;
    if (outputs == 0) return result.is_none() || py::bool_(result);
    if (outputs == 1) {
      call.bind(definition_.inputs, toTerm(result, variables_));
      return true;
    }
    const py::tuple values = callPython(package.fieldsOf, py::make_tuple(result));
    if (values.size() != outputs) {
      throw py::value_error(definition_.name + " has " + std::to_string(outputs) +
                            " outputs, but its function gave " + std::to_string(values.size()));
    }
    for (std::size_t index = 0; index < outputs; ++index) {
      call.bind(definition_.inputs + index, toTerm(values[index], variables_));
    }
    return true;
  }

  const Definition& definition_;
  Variables variables_;
  py::object results_;
};

/// Keeps an activation from one solution to the next. The engine drops it on any thread.
class Solutions {
 public:
  explicit Solutions(std::shared_ptr<const Definition> definition)
      : definition_(std::move(definition)) {}
  Solutions(const Solutions&) = delete;
  Solutions& operator=(const Solutions&) = delete;

  ~Solutions() {
    std::optional<HostCall> cleanup;
    if (definition_->purity == Purity::Pure) cleanup.emplace();
    const WithGil gil;
    if (!gil) {
      // Its objects cannot be freed without the GIL.
      static_cast<void>(activation_.release());
      return;
    }
    if (!cleanup && Visit::current() != nullptr) Visit::current()->deliverOutput();
    activation_->close();
    activation_.reset();
  }

  Yield next(Call& call) {
    const bool found = runInPython(*definition_, call, [&] { return activation_->step(call); });
    return found ? Yield::Solution : Yield::NoMore;
  }

 private:
  std::shared_ptr<const Definition> definition_;
  std::unique_ptr<Activation> activation_ = std::make_unique<Activation>(*definition_);
};

}  // namespace

void definePredicate(Driver& driver, const std::shared_ptr<const Definition>& definition,
                     std::string_view module) {
  const auto callOnce = [definition](Call& call) {
    return runInPython(*definition, call, [&] { return Activation(*definition).step(call); });
  };
  const auto start = [definition](const Call&) -> Enumerator {
    return [solutions = std::make_shared<Solutions>(definition)](Call& call) {
      return solutions->next(call);
    };
  };
  const std::size_t arity = definition->inputs + definition->outputs;
  const HostOptions options{definition->purity, module};
  driver.visit([&](Engine& engine) {
    if (definition->isMany) return engine.defineEnumerator(definition->name, arity, start, options);
    engine.define(definition->name, arity, callOnce, options);
  });
}

}  // namespace orrery::python
