// Exceptions, from the engine to Python, and from Python through Prolog and back.
#pragma once

#include "python/native/values.hpp"

namespace orrery::python {

/// The exception that is being handled, as Python would get it, with its traceback.
py::object currentException();
[[noreturn]] void raise(py::handle exception);
/// Has the module turn the engine's exceptions into those of the package.
void translateExceptions();

/// A Python exception that any thread may drop.
class HeldException {
 public:
  explicit HeldException(py::object exception) : exception(std::move(exception)) {}
  ~HeldException();
  HeldException(const HeldException&) = delete;
  HeldException& operator=(const HeldException&) = delete;

  /// Null once it has been let go. Guarded by the GIL.
  py::object exception;
};

/// Carries a Python exception through Prolog, which sees it as error(host_error(What), _).
class PassingException : public std::runtime_error {
 public:
  explicit PassingException(const py::object& exception);

  std::shared_ptr<HeldException> held;
};

}  // namespace orrery::python
