// What the twins for Gecode share. Each has the model of its namesake in the folder above, and
// tries the same variables and values in the same order.
#pragma once

#include <cstdint>
#include <iostream>
#include <memory>
#include <vector>

#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>

namespace twin {

using namespace Gecode;

/// The constraints and branchings that are posted to it, and the variables of the answer.
class Model final : public Space {
 public:
  Model() = default;
  Model(Model& other) : Space(other), better_(other.better_) {
    answer_.update(*this, other.answer_);
  }

  Space* copy() override { return new Model(*this); }

  void constrain(const Space& best) override {
    rel(*this, answer_[answer_.size() - 1], better_,
        static_cast<const Model&>(best).values().back());
  }

  std::int64_t countSolutions() {
    DFS<Model> search(this);
    std::int64_t count = 0;
    while (std::unique_ptr<Model>(search.next())) ++count;
    return count;
  }

  /// The values of `answer` in each solution.
  std::vector<std::vector<int>> solutions(const IntVarArgs& answer) {
    answer_ = IntVarArray(*this, answer);
    return found(DFS<Model>(this));
  }

  /// The values of `answer` where its last variable is least (IRT_LE) or greatest (IRT_GR).
  std::vector<int> optimum(const IntVarArgs& answer, IntRelType better) {
    answer_ = IntVarArray(*this, answer);
    better_ = better;
    return found(BAB<Model>(this)).back();
  }

 private:
  static std::vector<std::vector<int>> found(Search::Base<Model>&& search) {
    std::vector<std::vector<int>> all;
    while (const std::unique_ptr<Model> solution{search.next()}) all.push_back(solution->values());
    return all;
  }

  std::vector<int> values() const {
    std::vector<int> all;
    for (const IntVar& variable : answer_) all.push_back(variable.val());
    return all;
  }

  IntVarArray answer_;
  IntRelType better_ = IRT_LE;
};

/// How many of the variables equal the value, by reified equalities.
inline LinIntExpr occurrences(Model& model, const IntVarArgs& variables, int value) {
  BoolVarArgs truths;
  for (const IntVar& variable : variables) truths << expr(model, variable == value);
  return sum(truths);
}

/// As random_numbers/4 of support/numbers.pl.
inline IntArgs randomNumbers(int count, int bound, std::int64_t seed) {
  IntArgs numbers;
  while (numbers.size() < count) {
    seed = seed * 48271 % 2147483647;
    numbers << static_cast<int>(seed % bound);
  }
  return numbers;
}

inline void print(std::int64_t number) { std::cout << number << '\n'; }

/// As a Prolog list.
inline void print(const std::vector<int>& numbers) {
  std::cout << '[';
  for (std::size_t i = 0; i < numbers.size(); ++i) std::cout << (i == 0 ? "" : ",") << numbers[i];
  std::cout << "]\n";
}

}  // namespace twin
