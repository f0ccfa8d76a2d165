#include "python/native/driver.hpp"

#include "python/native/host_call.hpp"

namespace orrery::python {

Driver::Driver(const Snapshot* snapshot, EngineOptions options) {
  options.output = [this](std::string_view text) { print(Output::Stream::Out, text); };
  options.errors = [this](std::string_view text) { print(Output::Stream::Errors, text); };
  {
    const WithoutGil released;
    Engine engine = snapshot ? Engine(*snapshot, std::move(options)) : Engine(std::move(options));
    engine.onPoll([] {
      if (Visit* const visit = Visit::current()) visit->poll();
    });
    engine_ = std::move(engine);
  }
  followForksAndExit();
}

Driver::~Driver() {
  {
    const WithoutGil released;
    engine_.reset();
  }
  try {
    // What the last cleanup handlers have written.
    if (!output_.isEmpty()) output_.deliver(Output::Flush::No);
  } catch (const std::exception&) {
    // There is nobody left to tell.
  }
}

bool Driver::mayVisitNow() const {
  return !HostCall::isConfined() && !isVisitedByOther() && !isAside_;
}

void Driver::abandon(py::object query) {
  abandoned_.push_back(std::move(query));
  if (!mayVisitNow()) return;
  const Visit visit(*this);
  isFinalising_ = isFinalising_ || depth_ == 1;
  closeAbandoned();
  if (depth_ == 1) dropExceptions();
}

void Driver::print(Output::Stream stream, std::string_view text) {
  if (!output_.add(stream, text)) return;
  Visit* const visit = Visit::current();
  if (visit == nullptr || &visit->driver_ != this) return output_.awaitRoom();
  const WithGil gil;
  visit->deliverOutput();
}

void Driver::closeAbandoned() {
  while (!abandoned_.empty()) {
    const py::object query = std::move(abandoned_.back());
    abandoned_.pop_back();
    try {
      callPython(query.attr("close"));
    } catch (py::error_already_set& error) {
      error.discard_as_unraisable(query);
    }
  }
}

void Driver::dropExceptions() {
  if (openQueries != 0) return;
  for (const std::weak_ptr<HeldException>& each : std::exchange(exceptions_, {})) {
    if (const std::shared_ptr<HeldException> held = each.lock()) held->exception = {};
  }
}

Driver::Visit::Visit(Driver& driver) : driver_(driver) {
  HostCall::claimTurn();
  while (driver.isVisitedByOther()) {
    if (!driver.isFinalising_) throw ConcurrentUse();
    standAside();
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
  if (driver.isAside_) {
    throw std::logic_error(
        "a signal handler or an output stream cannot use the engine that it has interrupted");
  }
  driver.visitor_ = std::this_thread::get_id();
  ++driver.depth_;
  current_ = this;
}

Driver::Visit::~Visit() {
  current_ = outer_;
  if (--driver_.depth_ == 0) driver_.isFinalising_ = false;
}

void Driver::Visit::stop(py::object exception) {
  if (!stoppedBy_) stoppedBy_ = std::move(exception);
  // Cancelling would then strike the query of an outer visit.
  if (!isBack_) driver_.cancel();
}

/// Runs Python code that is no part of the program, so whatever it raises stops the query.
template <class Action>
bool Driver::Visit::runAside(Action action) {
  bool isFine = true;
  driver_.isAside_ = true;
  try {
    action();
  } catch (const std::exception&) {
    isFine = false;
    stop(currentException());
  }
  driver_.isAside_ = false;
  return isFine;
}

bool Driver::Visit::deliverOutput(Output::Flush flush) {
  return driver_.output_.isEmpty() || runAside([&] { driver_.output_.deliver(flush); });
}

void Driver::Visit::watch(const std::shared_ptr<HeldException>& held) {
  std::erase_if(driver_.exceptions_, [](const auto& each) { return each.expired(); });
  driver_.exceptions_.push_back(held);
}

void Driver::Visit::poll() {
  // Taking the GIL can cost milliseconds, and only one thread handles signals.
  if (driver_.output_.isEmpty() && !isMainThread()) return;
  const WithGil gil;
  deliverOutput(Output::Flush::Yes);
  runAside([] {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
}

void Driver::Visit::finish(const std::exception_ptr& failure) {
  isBack_ = true;
  deliverOutput();
  py::object exception = std::move(stoppedBy_);
  try {
    if (failure && !exception) std::rethrow_exception(failure);
  } catch (const std::exception&) {
    exception = currentException();
  }
  if (driver_.depth_ == 1) {
    driver_.closeAbandoned();
    driver_.dropExceptions();
  }
  if (exception) raise(exception);
}

}  // namespace orrery::python
