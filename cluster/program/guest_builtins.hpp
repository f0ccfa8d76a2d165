// Which builtins a guest runs. Any other waits for its turn, and so takes its task home.
#pragma once

#include <map>

#include "cluster/program/supplies.hpp"
#include "engine/program/database.hpp"

namespace orrery::cluster {

/// What some builtins need of the home. Each throws Postponed if that is not to be had now.
class Informant {
 public:
  virtual void requireGlobal(Atom key) = 0;
  /// See Supply::answers.
  virtual const Record& answerTo(const Builtin& row, const Record& arguments) = 0;

 protected:
  ~Informant() = default;
};

/// Null if it is not one of the engine's own.
const Builtin* findRow(Database& database, const RowName& name);

class GuestBuiltins {
 public:
  GuestBuiltins(Database& database, Informant& informant)
      : database_(database), informant_(informant) {}

  /// The row that takes the place of the home's.
  const Builtin& rowOf(const RowName& name);

 private:
  struct StandIn;

  Database& database_;
  Informant& informant_;
  std::map<std::tuple<std::string, std::uint32_t, DialectId, bool>, const Builtin*> rows_;
  std::vector<std::shared_ptr<const Builtin>> standIns_;
};

}  // namespace orrery::cluster
