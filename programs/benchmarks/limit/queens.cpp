// programs/queens.pl in plain C++: the same choices and the same tests, in the same order.
#include <array>
#include <cstdio>
#include <vector>

#include "unused_numbers.hpp"

namespace {

class Queens {
 public:
  static constexpr int kSize = 12;

  std::size_t countSolutions() {
    place(0);
    return solutions_.size();
  }

 private:
  void place(int row) {
    if (row == kSize) solutions_.push_back(columns_);
    free_.pickEach([&](int column) {
      if (!isSafe(row, column)) return;
      columns_[row] = column;
      place(row + 1);
    });
  }

  bool isSafe(int row, int column) const {
    for (int distance = 1; distance <= row; ++distance) {
      const int other = columns_[row - distance];
      if (column == other + distance || column == other - distance) return false;
    }
    return true;
  }

  UnusedNumbers<kSize> free_;
  std::array<int, kSize> columns_{};
  std::vector<std::array<int, kSize>> solutions_;
};

}  // namespace

int main() { std::printf("%zu\n", Queens().countSolutions()); }
