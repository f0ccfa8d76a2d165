// An engine as Python drives it.
//
// Every use of the engine is a *visit*: one thread gives up the GIL, runs Prolog, and comes back to
// deliver the output and raise what went wrong. Visits nest through predicates that are written in
// Python. The GIL guards all that is here, except the engine and the output.
#pragma once

#include <thread>

#include "python/native/exceptions.hpp"
#include "python/native/output.hpp"
#include "python/native/query_cache.hpp"

namespace orrery::python {

class Driver {
 public:
  class Visit {
   public:
    /// Throws ConcurrentUse if another thread is visiting.
    explicit Visit(Driver& driver);
    ~Visit();
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

    /// The innermost on this thread. Null on a worker's.
    static Visit* current() { return current_; }
    Driver& driver() const { return driver_; }

    /// Ends the query in a way that catch/3 cannot prevent. The visit then raises the exception.
    void stop(py::object exception);
    /// False if that has stopped the query.
    bool deliverOutput(Output::Flush flush = Output::Flush::No);
    /// The exception is let go once no query could raise it, for it may refer to the engine.
    void watch(const std::shared_ptr<HeldException>& held);

   private:
    friend class Driver;

    template <class Action>
    bool runAside(Action action);
    void poll();
    void finish(const std::exception_ptr& failure);

    static inline thread_local Visit* current_ = nullptr;

    Driver& driver_;
    Visit* const outer_ = current_;
    py::object stoppedBy_;
    bool isBack_ = false;
  };

  /// With no snapshot the engine starts empty.
  Driver(const Snapshot* snapshot, EngineOptions options);
  ~Driver();

  /// Runs a function of the engine, which must not touch Python's objects.
  template <class Action>
  void visit(Action action) {
    Visit visit(*this);
    std::exception_ptr failure;
    {
      const WithoutGil released;
      try {
        action(*engine_);
      } catch (...) {
        failure = std::current_exception();
      }
    }
    visit.finish(failure);
  }

  /// Only during a visit.
  PreparedQuery prepare(std::string_view goal) { return cache_.prepare(*engine_, goal); }

  void cancel() { engine_->cancel(); }
  EngineStatistics statistics() const { return engine_->statistics(); }

  bool mayVisitNow() const;
  /// Calls the query's close() now, or else as the next visit ends. Python's collector finalises a
  /// query on any thread and at any moment, which must neither fail nor make another thread fail.
  void abandon(py::object query);

  std::atomic<std::size_t> openQueries{0};
  /// A weak reference to the Engine of the Python package.
  py::object owner = py::none();

 private:
  void print(Output::Stream stream, std::string_view text);
  bool isVisitedByOther() const { return depth_ != 0 && visitor_ != std::this_thread::get_id(); }
  void closeAbandoned();
  void dropExceptions();

  Output output_;
  std::optional<Engine> engine_;
  QueryCache cache_;

  std::thread::id visitor_;
  std::size_t depth_ = 0;
  /// A signal handler or a stream is running, in the middle of whatever the engine was doing.
  bool isAside_ = false;
  /// The visit is a finaliser's, so another thread waits for it.
  bool isFinalising_ = false;
  std::vector<py::object> abandoned_;
  std::vector<std::weak_ptr<HeldException>> exceptions_;
};

}  // namespace orrery::python
