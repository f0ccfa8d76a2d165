// Python's global interpreter lock, on the threads that run Prolog.
//
// No thread holds the GIL inside an engine, so none waits for one of the engine's locks, or for a
// worker, while it keeps Python from others. Python code that the engine calls takes the GIL again.
//
// A worker's thread is a *guest* of the interpreter. Guests are kept out while the process forks,
// since fork() holds the GIL and waits for the workers, and once the interpreter has begun to exit.
#pragma once

#include <cxxabi.h>
#include <pybind11/pybind11.h>

namespace orrery::python {

namespace py = pybind11;

/// Gives up the GIL while it lives.
class WithoutGil {
 public:
  WithoutGil();
  ~WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
};

/// Holds the GIL while it lives, on any thread. It is false, and holds nothing, for a guest that is
/// kept out.
class WithGil {
 public:
  WithGil();
  ~WithGil();
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;

  explicit operator bool() const { return role_ != Role::KeptOut; }

 private:
  enum class Role : std::uint8_t { Returning, Guest, KeptOut };

  Role role_ = Role::KeptOut;
  PyGILState_STATE guestState_ = PyGILState_UNLOCKED;
};

/// Call it whenever an engine has been made.
void followForksAndExit();

/// Whether this is the thread that runs Python's signal handlers. It needs no GIL.
bool isMainThread();

/// Lets other threads run for a moment.
void standAside();
[[noreturn]] void sleepForever();

/// An interpreter that is exiting ends a daemon thread by unwinding its stack, which would run
/// destructors that need the GIL. Inside this function the thread falls asleep instead.
template <class Action>
auto withoutUnwinding(Action action) {
  try {
    return action();
  } catch (const abi::__forced_unwind&) {
    sleepForever();
  }
}

/// Takes over a new reference, or throws Python's current exception if there is none.
inline py::object checked(PyObject* result) {
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

/// For a function that may run for long, as the user's may.
inline py::object callPython(py::handle function, const py::tuple& arguments = py::tuple()) {
  return checked(
      withoutUnwinding([&] { return PyObject_Call(function.ptr(), arguments.ptr(), nullptr); }));
}

/// The next item of an iterator, or null at its end.
inline py::object nextOf(py::handle iterator) {
  PyObject* const item = withoutUnwinding([&] { return PyIter_Next(iterator.ptr()); });
  return item == nullptr && PyErr_Occurred() == nullptr ? py::object() : checked(item);
}

}  // namespace orrery::python
