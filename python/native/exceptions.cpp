#include "python/native/exceptions.hpp"

#include "python/native/host_call.hpp"

namespace orrery::python {
namespace {

const char* nameOf(Interrupted::Reason reason) {
  switch (reason) {
    case Interrupted::Reason::TimeLimit: return "time_limit";
    case Interrupted::Reason::InferenceLimit: return "inference_limit";
    case Interrupted::Reason::Cancelled: break;
  }
  return "cancelled";
}

py::object prologError(const Term& ball, std::string_view message) {
  Variables variables;
  return package.prologError(toPython(ball, variables), toStr(message));
}

py::object loadError(const LoadFailure& failure) {
  py::list errors;
  for (const auto& [file, line, message] : failure.details()) {
    errors.append(py::make_tuple(toStr(file), line, toStr(message)));
  }
  return package.loadError(toStr(failure.what()), errors);
}

py::object originalOf(const PassingException& passing) {
  if (passing.held->exception) return passing.held->exception;
  // The program has kept the ball from an earlier query.
  const Term formal = Term::compound("host_error", {passing.what()});
  return prologError(Term::compound("error", {formal, Term::variable()}), passing.what());
}

py::object withTraceback(const py::error_already_set& error) {
  if (error.trace()) PyException_SetTraceback(error.value().ptr(), error.trace().ptr());
  return error.value();
}

void restore(py::handle exception) {
  PyErr_Restore(py::type::of(exception).release().ptr(), exception.inc_ref().ptr(),
                PyException_GetTraceback(exception.ptr()));
}

}  // namespace

py::object currentException() {
  const auto builtIn = [](py::handle type, const std::exception& error) {
    return type(toStr(error.what()));
  };
  try {
    throw;
  } catch (const py::error_already_set& error) {
    return withTraceback(error);
  } catch (const py::builtin_exception& error) {
    error.set_error();
    return withTraceback(py::error_already_set());
  } catch (const PassingException& passing) {
    return originalOf(passing);
  } catch (const PrologException& error) {
    return prologError(error.ball(), error.what());
  } catch (const LoadFailure& failure) {
    return loadError(failure);
  } catch (const Halted& halted) {
    return package.halted(halted.status());
  } catch (const Interrupted& stop) {
    return package.interrupted(stop.what(), nameOf(stop.reason()));
  } catch (const Exception& lostOutput) {
    return builtIn(PyExc_OSError, lostOutput);
  } catch (const ConcurrentUse& misuse) {
    return builtIn(package.concurrentUseError, misuse);
  } catch (const std::invalid_argument& misuse) {
    return builtIn(PyExc_ValueError, misuse);
  } catch (const std::bad_alloc&) {
    return py::handle(PyExc_MemoryError)();
  } catch (const std::exception& error) {
    return builtIn(PyExc_RuntimeError, error);
  }
}

void raise(py::handle exception) {
  restore(exception);
  throw py::error_already_set();
}

void translateExceptions() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (...) {
      restore(currentException());
    }
  });
}

HeldException::~HeldException() {
  const py::handle last = exception.release();
  if (!last) return;
  const HostCall cleanup;
  if (const WithGil gil; gil) last.dec_ref();
}

PassingException::PassingException(const py::object& exception)
    : std::runtime_error(std::string(textOf(package.describe(exception)))),
      held(std::make_shared<HeldException>(exception)) {}

}  // namespace orrery::python
