#include "engine/machine/stubs.hpp"

#include "engine/machine/emulator/emulator.hpp"

namespace orrery {

Stubs::Stubs(Code& code, Database& database, NativeCompiler* native) : native(native) {
  code.instructions.reserve(16);
  const auto add = [&code](Opcode opcode, std::uint16_t a = 0, const Site* site = nullptr) {
    Instruction& instruction = code.instructions.emplace_back();
    instruction.opcode = opcode;
    instruction.a = a;
    instruction.k.site = site;
    return &instruction;
  };
  const Site* nothing = &code.addSite();
  Site& firstSlot = code.addSite();
  firstSlot.slots = {0};
  Site& firstRegister = code.addSite();
  firstRegister.registers.set(0);

  // These two calls never run. They describe the frames of the continuations that follow them.
  add(Opcode::Call, 0, nothing);
  answer = add(Opcode::Stop, 1, nothing);
  add(Opcode::Call, 0, &firstSlot);
  resume = add(Opcode::Resume);
  close = add(Opcode::Cut, 0, &firstRegister);
  noMore = add(Opcode::Stop, 0, nothing);
  disabled = add(Opcode::Trust, 0, nothing);
  fail = add(Opcode::Fail);
  proceed = add(Opcode::Proceed, 1);
  rescan = add(Opcode::Rescan, 0, nothing);
  code.finish();
  threadCode(native, code.instructions);

  const auto system = [&database](std::string_view name, std::size_t arity) {
    return &database.slot("system"_atom, Cell::functor(database.atoms().intern(name), arity));
  };
  call = &database.slot("user"_atom, Cell::functor("call"_atom, 1));
  callBody = system("$call", 3);
  catcher = system("$catch", 4);
  cleaner = system("$cleanup", 2);
  runCleanup = system("$run_cleanup", 1);
  wake = system("$wake", 2);
  warnUnknown = system("$warn_unknown", 1);
}

}  // namespace orrery
