// Owns the code of the rules that are called through their tables. Rules of one form share theirs.
//
// It is used under the Database's lock.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "engine/code/code.hpp"
#include "engine/program/rule_form.hpp"

namespace orrery {

struct Clause;

class RuleCodes {
 public:
  /// Is given the form to compile, or null for the rule as it stands.
  using Compile = std::function<std::unique_ptr<Code>(const RuleForm*)>;

  /// Gives code to a rule that has none.
  void provide(const Predicate& predicate, Clause& rule, const Compile& compile);
  /// Takes a clause's code away, and returns it unless another rule has it too.
  std::unique_ptr<Code> release(Clause& clause);

 private:
  struct Key : RuleForm {
    const Predicate* predicate;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };
  struct Shared {
    std::unique_ptr<Code> code;
    std::size_t users = 0;
  };

  std::unordered_map<Key, Shared, Hash> shared_;
};

}  // namespace orrery
