#pragma once

#include <vector>

#include "engine/machine/machine.hpp"

namespace orrery {

/// Shows each frame that the machine can still return or fail to, with a site that says which of
/// its slots are live there. A frame that is reached in several ways is shown with each site.
/// The machine must be at a call, or about to fail.
template <class Visit>
void forEachFrame(Machine& machine, Visit visit) {
  std::vector<bool> followed(machine.levelOf(machine.stackTop(machine.E)) / sizeof(Cell));
  const auto follow = [&](Frame* frame, const Site* site) {
    for (; frame->distance != 0; site = &siteOf(frame->continuation), frame = frame->caller()) {
      visit(frame, *site);
      const std::size_t index = machine.levelOf(frame) / sizeof(Cell);
      if (followed[index]) return;
      followed[index] = true;
    }
  };
  if (machine.P != machine.stubs.fail) follow(machine.E, &siteOf(machine.CP));
  for (Level level = machine.levelOf(machine.B); level != 0;) {
    const Choice& choice = *machine.choiceAt(level);
    level = choice.previous;
    if (choice.alternative == machine.stubs.disabled) continue;
    const Site& site = choice.site().hasFrame ? choice.site() : siteOf(choice.continuation);
    follow(machine.frameAt(choice.frame), &site);
  }
}

}  // namespace orrery
