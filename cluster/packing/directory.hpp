// The names by which all ranks know code and predicates.
#pragma once

#include "cluster/packing/packer.hpp"
#include "engine/program/predicate.hpp"

namespace orrery::cluster {

/// See Code::serial. It is never 0.
using Serial = std::uint64_t;

/// Enough to ask for a slot.
struct SlotKey {
  static SlotKey of(const Predicate& slot) { return {slot.module, slot.functor}; }
  auto fields() { return std::tie(module, functor); }
  bool operator==(const SlotKey&) const = default;

  Atom module;
  Cell functor;
};

/// Enough to make one.
struct SlotName {
  static SlotName of(const Predicate& slot) {
    return {slot.module, slot.home, slot.dialect, slot.functor};
  }
  auto fields() { return std::tie(module, home, dialect, functor); }

  Atom module;
  Atom home;
  DialectId dialect;
  Cell functor;
};

/// What a rank must have of the program before it can unpack a task.
struct Needs {
  auto fields() { return std::tie(codes, tables); }

  std::vector<Serial> codes;
  std::vector<SlotKey> tables;
};

class Directory {
 public:
  virtual Serial serialOf(Code& code) = 0;
  virtual const Code& codeOf(Serial serial) const = 0;
  virtual Predicate& slotOf(const SlotName& name) = 0;

 protected:
  ~Directory() = default;
};

}  // namespace orrery::cluster
