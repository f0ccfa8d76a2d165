// Machines that are never run, for tests of what holds them.
#pragma once

#include <memory>

#include "builtins/world.hpp"
#include "engine/machine/machine.hpp"

namespace orrery::test {

class MachineMaker : private Coordinator {
 public:
  explicit MachineMaker(const Settings& settings = {}) : world(settings, WorldOptions{}) {}

  std::unique_ptr<Machine> makeMachine() {
    return std::make_unique<Machine>(world, stubs_, static_cast<Coordinator&>(*this));
  }

  World world;

 private:
  bool admitReader(Task& /*reader*/, Watch /*watch*/) override { return true; }
  bool admitHolder(Task& /*holder*/) override { return true; }
  bool admitMemory(Task& /*task*/, std::size_t /*bytes*/) override { return true; }
  void reclaimProgram() override {}
  void beforeWrite(Watch /*watch*/) override {}
  void stopSpeculation() override {}
  bool delegateTranslation(Task& /*task*/, Code& /*code*/) override { return false; }

  Stubs stubs_{world};
};

}  // namespace orrery::test
