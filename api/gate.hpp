// Every crossing between a host and its engine passes the engine's gate.
//
// Inside, a thread has the standard floating-point modes and the C locale. Outside, and in the host
// code that the engine calls, it has the host's. The gate also knows whether any thread is inside,
// which decides whether a forked child can use the engine.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "engine/process/thread_modes.hpp"

namespace orrery::api {

class Gate {
 public:
  /// From the host into the engine, while it lives. It does nothing for a thread that is inside.
  class Entry {
   public:
    /// Throws std::logic_error if the engine is lost.
    explicit Entry(Gate& gate);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

   private:
    friend class Gate;

    Gate& gate_;
    Entry* outer_;
    ThreadModes hostModes_;
    bool inHostCode_ = false;
  };

  /// From the engine into host code, on any worker, while it lives. A change that this code makes
  /// to the modes lasts only on the host's own thread.
  class Excursion {
   public:
    explicit Excursion(Gate& gate);
    ~Excursion();
    Excursion(const Excursion&) = delete;
    Excursion& operator=(const Excursion&) = delete;

   private:
    /// Null on any thread but the host's.
    Entry* entry_;
  };

  /// Whether the calling thread is the host's, and in host code that the engine called.
  bool isInHostCode() const { return innermost_ != nullptr && innermost_->inHostCode_; }
  /// Whether no other thread is inside, and this one at most in host code that the engine called.
  bool isQuiet() const { return entries_ == excursionsOfThisThread(); }
  /// If it is quiet, keeps other threads out during the action.
  void ifQuiet(const std::function<void()>& action);

  /// In a forked child: the engine was in the hands of threads that are not there.
  void markLost() { lost_ = true; }
  bool isLost() const { return lost_; }

 private:
  struct SharedModes;
  static constexpr int kShut = -1;

  int excursionsOfThisThread() const;
  void shareWithWorkers(const ThreadModes& modes);
  const ThreadModes& modesForWorker();

  static thread_local Entry* innermost_;

  std::atomic<int> entries_{0};
  bool lost_ = false;

  /// What the host's thread last shared.
  ThreadModes latest_;
  std::mutex mutex_;
  /// Null until the host has had modes of its own.
  std::shared_ptr<const SharedModes> shared_;
  /// The same, for a worker to see without the lock that it is up to date.
  std::atomic<const SharedModes*> sharedAddress_{nullptr};
};

}  // namespace orrery::api
