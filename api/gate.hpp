// Every crossing between a host and its engine passes the engine's gate.
//
// Inside, a thread has the standard floating-point modes and the C locale. Outside, and in the host
// code that the engine calls, it has the host's. The gate also knows which thread is inside, so it
// can turn a second one away, and tell whether a forked child can use the engine.
//
// A destructor cannot be turned away, and must not wait for a query that may be waiting for it. So
// it leaves a *chore* for the thread that is inside. Nor may it be the reason that another thread
// is turned away: that one waits until the tidying is over.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

#include "engine/process/thread_modes.hpp"

namespace orrery::api {

class Gate {
 public:
  enum class Errand : std::uint8_t {
    Using,    // throws ConcurrentUse if another thread is using the engine
    Tidying,  // waits for that thread
  };

  /// Something whose destructor needs the engine to itself.
  class Chore {
   public:
    virtual ~Chore() = default;

   private:
    friend class Gate;
    Chore* next_ = nullptr;
  };

  /// From the host into the engine, while it lives. It does nothing for a thread that is inside.
  class Entry {
   public:
    /// Throws std::logic_error if the engine is lost.
    explicit Entry(Gate& gate, Errand errand = Errand::Using);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

   private:
    friend class Gate;

    Gate& gate_;
    Entry* outer_;
    ThreadModes hostModes_;
    bool inHostCode_ = false;
    bool isOutermost_ = false;
  };

  /// From the engine into host code, on any worker, while it lives. A change that this code makes
  /// to the modes lasts only on the host's own thread.
  class Excursion {
   public:
    explicit Excursion(Gate& gate);
    ~Excursion();
    Excursion(const Excursion&) = delete;
    Excursion& operator=(const Excursion&) = delete;

    /// The latest on this thread, of any engine. Null unless an engine has called host code.
    static const Excursion* innermost();
    bool isFrom(const Gate& gate) const { return &gate_ == &gate; }
    /// Those that it has put in force.
    const FloatModes& floatModes() const { return floatModes_; }

   private:
    static thread_local const Excursion* innermost_;

    Gate& gate_;
    const Excursion* outer_;
    /// Null on any thread but the host's.
    Entry* entry_;
    FloatModes floatModes_;
  };

  /// Destroys the chore inside the gate: now, or as the thread that is inside leaves. The caller
  /// must keep the gate alive meanwhile.
  void dispose(std::unique_ptr<Chore> chore);

  /// Whether the calling thread is the host's, and in host code that the engine called.
  bool isInHostCode() const { return innermost_ != nullptr && innermost_->inHostCode_; }
  /// Whether no other thread is inside, and this one at most in host code that the engine called.
  bool isQuiet() const;
  /// If it is quiet, keeps other threads out during the action.
  void ifQuiet(const std::function<void()>& action);

  /// In a forked child: the engine was in the hands of threads that are not there.
  void markLost() { lost_ = true; }
  bool isLost() const { return lost_; }

 private:
  struct SharedModes;
  /// A thread's identity, with these flags; or 0 for nobody.
  using Holder = std::uintptr_t;
  static constexpr Holder kTidying = 1;
  static constexpr Holder kForking = 2;

  static Holder thisThread();
  bool isHeldByThisThread() const { return (holder_ & ~(kTidying | kForking)) == thisThread(); }
  bool tryToHold(Holder errand, Holder worthWaitingFor);
  void hold(Errand errand);
  void release();
  int excursionsOfThisThread() const;
  void shareWithWorkers(const ThreadModes& modes);
  const ThreadModes& modesForWorker();

  static thread_local Entry* innermost_;

  std::atomic<Holder> holder_{0};
  /// How often the holder has entered.
  int entries_ = 0;
  /// The latest first.
  std::atomic<Chore*> chores_{nullptr};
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
