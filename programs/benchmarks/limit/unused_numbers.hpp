#pragma once

#include <array>
#include <numeric>

// The numbers from 1 to kCount that a search has not yet picked, in a list linked through an array.
template <int kCount>
class UnusedNumbers {
 public:
  UnusedNumbers() { std::iota(next_.begin(), next_.end() - 1, 1); }

  // As select/3: visits each number in rising order, while that number is out of the list.
  template <class Visit>
  void pickEach(Visit visit) {
    for (int before = 0, number = next_[0]; number != 0; before = number, number = next_[number]) {
      next_[before] = next_[number];
      visit(number);
      next_[before] = number;
    }
  }

 private:
  std::array<int, kCount + 1> next_{};  // 0 is both the head and the end.
};
