// Makes a new engine ready for a subject's goal. None of this is timed.
#pragma once

#include "repl/lab/plan.hpp"

namespace orrery::repl::lab {

/// A subject's program in an engine. Its members throw what the engine's do.
class LoadedSubject {
 public:
  /// Loads the files, replaces predicates and adds declarations.
  LoadedSubject(Engine& engine, const Plan& plan, const Subject& subject);

  /// Runs the setup goals, and reads the goal.
  void setUp();
  /// The goal's first answer, with the values that the parameters and the setup gave it.
  std::optional<Answer> call() const { return goal_->once(goalValues_); }

 private:
  // `what` begins the message of an error.
  Term read(const std::string& text, const std::string& what);
  std::optional<Answer> run(const Term& goal, const std::string& what);
  /// The parameters among the term's variables.
  Parameters valuesIn(const Term& term) const;

  Engine& engine_;
  const Plan& plan_;
  const Subject& subject_;
  std::map<std::string, Term> values_;
  std::optional<PreparedQuery> goal_;
  Parameters goalValues_;
};

}  // namespace orrery::repl::lab
