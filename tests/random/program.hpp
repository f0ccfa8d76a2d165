// Random Prolog programs that always end.
//
// Every goal takes an integer and gives an integer. So any goal fits in any place, what it gives
// depends on the path that led to it, and a program stays valid when a goal is replaced by one of
// its parts. A predicate calls only later ones, and every generator is finite.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace orrery::test {

// `pattern` is Prolog text in which
//   $I and $O   are the goal's input and output,
//   $a to $z    are variables of its own,
//   {xy}        is the next of `parts`, with input $x and output $y.
struct RandomGoal {
  std::string pattern = "$O = $I";
  std::vector<RandomGoal> parts{};
};

struct RandomClause {
  int predicate = 0;  // N in pN(In, Out, S).
  RandomGoal body;
};

struct RandomProgram {
  std::vector<std::string> parallel;  // Predicate indicators.
  std::vector<RandomClause> clauses;
  bool isInDialect = false;       // That of SWI-Prolog.
  std::size_t answersWanted = 0;  // The query is abandoned after so many.

  // Without the prelude.
  std::string text() const;

  // Every program that is one step simpler, the boldest steps first.
  std::vector<RandomProgram> simplifications() const;
};

RandomProgram generateProgram(std::uint64_t seed);

}  // namespace orrery::test
