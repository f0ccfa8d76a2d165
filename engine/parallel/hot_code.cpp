// Has idle workers make native code, while the task that found it hot goes on in the emulator.
//
// Code turns hot at the start of a search, which is just when the other workers wait for that task.
#include "engine/machine/emulator/emulator.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {

bool Scheduler::delegateTranslation(Task& task, Code& code) {
  // Only a whole predicate's code can be kept from being freed. That of a clause goes with it.
  if (!isSharing() || idleFor(task) == 0 || code.owner->entry != code.entry()) return false;
  const Lock lock(*this);
  if (resting_.size() + called_ == 0) return false;
  hotCode_.push_back(&code);
  code.awaitsWorker = true;
  return true;
}

/// It comes before all tasks but the due one, since they would run slowly without it.
bool Scheduler::assignTranslation(Worker& worker) {
  const Task::State due = active_->tasks.first().state;
  const bool takesDue =
      due == Task::State::Ready || (due == Task::State::ReadyForHost && worker.index == 0);
  if (hotCode_.empty() || takesDue) return false;
  worker.code = hotCode_.back();
  worker.next = Worker::Next::Translate;
  hotCode_.pop_back();
  ++translating_;
  return true;
}

void Scheduler::translate(Worker& worker) {
  worker.next = Worker::Next::Redirect;
  try {
    worker.entries = linker_.translate(*worker.code);
  } catch (const std::bad_alloc&) {
    // It stays emulated.
  }
}

/// An act of its own, so that no simulated worker runs the code before it has been paid for.
void Scheduler::finishTranslation(Worker& worker) {
  redirect(std::exchange(worker.entries, {}));
  std::exchange(worker.code, nullptr)->awaitsWorker = false;
  const Lock lock(*this);
  --translating_;
  giveWorkTo(worker);
}

}  // namespace orrery
