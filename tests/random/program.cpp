#include "tests/random/program.hpp"

#include <utility>

namespace orrery::test {
namespace {

class ClauseWriter {
 public:
  std::string write(const RandomClause& clause) {
    text_ = "p" + std::to_string(clause.predicate) + "(In, Out, S) :- ";
    writeGoal(clause.body, "In", "Out");
    return text_ + ".\n";
  }

 private:
  void writeGoal(const RandomGoal& goal, const std::string& in, const std::string& out) {
    const std::string suffix = std::to_string(++goalCount_);
    const auto variable = [&](char letter) {
      if (letter == 'I') return in;
      if (letter == 'O') return out;
      return static_cast<char>(letter - 'a' + 'A') + suffix;
    };
    const std::string& pattern = goal.pattern;
    auto part = goal.parts.begin();
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] == '$') {
        text_ += variable(pattern[++at]);
      } else if (pattern[at] == '{') {
        text_ += '(';
        writeGoal(*part++, variable(pattern[at + 1]), variable(pattern[at + 2]));
        text_ += ')';
        at += 3;
      } else {
        text_ += pattern[at];
      }
    }
  }

  std::string text_;
  int goalCount_ = 0;
};

std::vector<RandomGoal> simplerGoals(const RandomGoal& goal) {
  const RandomGoal identity;
  if (goal.pattern == identity.pattern) return {};
  std::vector<RandomGoal> simpler{identity};
  simpler.insert(simpler.end(), goal.parts.begin(), goal.parts.end());
  for (std::size_t index = 0; index < goal.parts.size(); ++index) {
    for (RandomGoal& part : simplerGoals(goal.parts[index])) {
      simpler.push_back(goal);
      simpler.back().parts[index] = std::move(part);
    }
  }
  return simpler;
}

}  // namespace

std::string RandomProgram::text() const {
  std::string text = ":- style_check(-singleton).\n";
  if (isInDialect) text += ":- expects_dialect(swi).\n";
  for (const std::string& indicator : parallel) text += ":- parallel " + indicator + ".\n";
  for (const RandomClause& clause : clauses) text += ClauseWriter().write(clause);
  return text;
}

std::vector<RandomProgram> RandomProgram::simplifications() const {
  std::vector<RandomProgram> simpler;
  for (std::size_t index = clauses.size(); index-- > 0;) {
    auto& fewer = simpler.emplace_back(*this).clauses;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
  }
  for (std::size_t index = 0; index < clauses.size(); ++index) {
    for (RandomGoal& body : simplerGoals(clauses[index].body)) {
      simpler.emplace_back(*this).clauses[index].body = std::move(body);
    }
  }
  if (isInDialect) simpler.emplace_back(*this).isInDialect = false;
  for (const std::string& indicator : parallel) {
    std::erase(simpler.emplace_back(*this).parallel, indicator);
  }
  return simpler;
}

}  // namespace orrery::test
