// The well-founded model (Van Gelder, Ross and Schlipf, 1991) of a program that has no variables.
//
// Two steps take turns until neither changes anything. *Propagation* makes an atom true when all
// the literals of one of its rules are true, and false when each of its rules has a false one. Then
// the *unfounded* atoms are made false: those that could only be proved from each other. What is
// left is undefined.
//
// To show that it is not unfounded, each open atom has a *source*: a rule that could prove it from
// atoms that got their sources before. Only the atoms that have lost theirs are looked at again
// (Simons, Niemelä and Soininen, 2002).
#pragma once

#include <cstdint>
#include <vector>

namespace orrery::tabling {

enum class Truth : std::uint8_t { Undefined, True, False };

class GroundProgram {
 public:
  /// Atoms are numbers below this.
  explicit GroundProgram(std::size_t atoms) : atoms_(atoms) {}

  /// It is a fact until literals are added to it.
  void addRule(std::size_t head);
  // These add to the last rule.
  void addLiteral(std::size_t atom, bool isNegative);
  void addUndefinedLiteral() { ++rules_.back().open; }

  /// By atom. Call it once.
  std::vector<Truth> solve();

 private:
  static constexpr std::size_t kEnd = SIZE_MAX;

  struct Atom {
    /// The first of a list of the literals that it is in, and of the rules that it is the head of.
    std::size_t uses = kEnd;
    std::size_t rules = kEnd;
    std::size_t source = kEnd;
    std::size_t liveRules = 0;
  };
  struct Rule {
    std::size_t head;
    std::size_t next;
    /// Its literals that are not yet true, and the positive ones whose atoms lack a source.
    std::uint32_t open = 0;
    std::uint32_t unsupported = 0;
    bool isDead = false;
  };
  struct Use {
    std::size_t rule;
    std::size_t next;
    bool isNegative;
  };

  void decide(std::size_t atom, Truth truth);
  void propagate();
  bool falsifyUnfounded();
  void loseSource(const Rule& rule);
  template <class Visit>
  void forEachPositiveUse(std::size_t atom, Visit visit);

  std::vector<Atom> atoms_;
  std::vector<Rule> rules_;
  std::vector<Use> uses_;
  std::vector<Truth> truths_;
  /// Decided, and not yet propagated.
  std::vector<std::size_t> agenda_;
  std::vector<std::size_t> sourceless_;
};

}  // namespace orrery::tabling
