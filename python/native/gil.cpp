#include "python/native/gil.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

namespace orrery::python {
namespace {

/// Of a Python thread that has given up the GIL to run Prolog.
thread_local PyThreadState* suspended = nullptr;

/// Each a WithGil that has the role of a guest: in all threads, and in this one.
std::atomic<int> guests{0};
thread_local int ownGuests = 0;
std::atomic<int> reasonsToKeepOut{0};

std::atomic<unsigned long> mainThread{0};

void resumeThread() {
  withoutUnwinding([] { PyEval_RestoreThread(std::exchange(suspended, nullptr)); });
}

void keepGuestsOut() {
  ++reasonsToKeepOut;
  // Two guests that both fork would wait for each other.
  if (guests == 0 || ownGuests != 0 || PyGILState_Check() == 0) return;
  while (guests != 0) standAside();
}

void letGuestsIn() { --reasonsToKeepOut; }

void startAfreshInChild() {
  reasonsToKeepOut = 0;
  guests = ownGuests;
  mainThread = PyThread_get_thread_ident();
}

}  // namespace

WithoutGil::WithoutGil() { suspended = PyEval_SaveThread(); }

WithoutGil::~WithoutGil() { resumeThread(); }

WithGil::WithGil() {
  if (suspended != nullptr) {
    role_ = Role::Returning;
    resumeThread();
    return;
  }
  ++guests;
  if (reasonsToKeepOut != 0) {
    --guests;
    return;
  }
  role_ = Role::Guest;
  ++ownGuests;
  guestState_ = PyGILState_Ensure();
}

WithGil::~WithGil() {
  if (role_ == Role::Returning) suspended = PyEval_SaveThread();
  if (role_ != Role::Guest) return;
  PyGILState_Release(guestState_);
  --ownGuests;
  --guests;
}

// Python's hook runs before it takes the locks that a guest may want, but `subprocess` does not
// call it. The system's runs before the engine's own, because it is registered after the first
// engine was made.
void followForksAndExit() {
  static bool isDone = false;
  if (std::exchange(isDone, true)) return;
  if (::pthread_atfork(keepGuestsOut, letGuestsIn, startAfreshInChild) != 0) throw std::bad_alloc();
  const py::object main = py::module_::import("threading").attr("main_thread")();
  mainThread = main.attr("ident").cast<unsigned long>();
  const py::cpp_function keepOut(keepGuestsOut);
  py::module_::import("os").attr("register_at_fork")(
      py::arg("before") = keepOut, py::arg("after_in_parent") = py::cpp_function(letGuestsIn));
  py::module_::import("atexit").attr("register")(keepOut);
}

bool isMainThread() { return PyThread_get_thread_ident() == mainThread; }

void standAside() {
  const WithoutGil released;
  std::this_thread::sleep_for(std::chrono::microseconds(200));
}

void sleepForever() {
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

}  // namespace orrery::python
