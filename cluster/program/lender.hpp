// The home's side of supplies.hpp: it remembers what each guest has of the program.
//
// It reads the program as a speculative task does. So the caller must hold a task that has not been
// dropped, which keeps the due one from changing what is read.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "builtins/common/prolog_system.hpp"
#include "cluster/packing/imager.hpp"
#include "cluster/program/supplies.hpp"

namespace orrery::cluster {

class Lender final : public Directory {
 public:
  explicit Lender(PrologSystem& home) : home_(home), guests_(home.settings.ranks) {}

  Version version() const { return version_; }
  void beginVersion();

  /// Takes packed Wants, and gives a packed Supply. Questions are asked on the machine.
  std::string supply(unsigned rank, std::string_view wants, Machine& machine, const Admit& admit);

  Serial serialOf(Code& code) override;
  const Code& codeOf(Serial serial) const override { return *codes_.at(serial).code; }
  Predicate& slotOf(const SlotName& name) override;

 private:
  class Parcel;

  /// What one guest has.
  struct Stock {
    Version version = 0;
    std::unordered_set<Serial> codes;
    std::unordered_set<Predicate*> declared;
    std::unordered_map<Predicate*, Serial> entries;
    std::unordered_map<const Predicate*, Generation> tables;
  };
  struct Numbered {
    /// Expires with the code.
    std::weak_ptr<const Serial> life;
    Code* code;
  };

  PrologSystem& home_;
  Version version_ = 0;
  Serial lastSerial_ = 0;
  std::unordered_map<Serial, Numbered> codes_;
  std::vector<Stock> guests_;
};

}  // namespace orrery::cluster
