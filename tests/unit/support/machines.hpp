// Machines that are never run, for tests of what holds them.
#pragma once

#include <memory>

#include "builtins/common/prolog_system.hpp"
#include "engine/machine/machine.hpp"

namespace orrery::test {

class MachineMaker : private Coordinator {
 public:
  explicit MachineMaker(const Settings& settings = {}) : prolog(settings, PrologOptions{}) {}

  std::unique_ptr<Machine> makeMachine() {
    return std::make_unique<Machine>(prolog.linker(), static_cast<Coordinator&>(*this));
  }

  PrologSystem prolog;

 private:
  bool admitReader(Task& /*reader*/, Watch /*watch*/) override { return true; }
  bool admitHolder(Task& /*holder*/) override { return true; }
  bool admitMemory(Task& /*task*/, std::size_t /*bytes*/) override { return true; }
  void reclaimProgram() override {}
  void beforeWrite(Watch /*watch*/) override {}
  void stopSpeculation() override {}
  bool isSpeculating() const override { return false; }
  std::vector<const Ledger*> dueLedgers() const override { return {}; }
  BoundaryId uniqueId() override { return ++lastId_; }

  BoundaryId lastId_ = 0;
};

}  // namespace orrery::test
