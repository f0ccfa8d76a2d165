// ../parallel/magic_squares.pl in plain C++: the same choices and the same tests, in the same
// order.
#include <array>
#include <cstdio>
#include <vector>

#include "unused_numbers.hpp"

namespace {

enum Place { A1, A2, A3, A4, B1, B2, B3, B4, C1, C2, C3, C4, D1, D2, D3, D4 };

constexpr std::array kFillingOrder{A1, A2, A3, A4, B1, C1, D1, B2, C3, D4, B3, B4, C4, C2, D2, D3};

class MagicSquares {
 public:
  std::size_t countSolutions() {
    fill<0>();
    return solutions_.size();
  }

 private:
  template <std::size_t kStep>
  void fill() {
    if constexpr (kStep == kFillingOrder.size()) {
      solutions_.push_back(square_);
    } else {
      unused_.pickEach([&](int number) {
        square_[kFillingOrder[kStep]] = number;
        if (accepts<kFillingOrder[kStep]>()) fill<kStep + 1>();
      });
    }
  }

  // Checks the lines that kPlace completes.
  template <Place kPlace>
  bool accepts() {
    switch (kPlace) {
      case A1: return square_[A1] == 1;
      case A4: sum_ = sumOf(A1, A2, A3, A4); return true;
      case D1: return sumOf(A1, B1, C1, D1) == sum_;
      case D4: return sumOf(A1, B2, C3, D4) == sum_;
      case B4: return sumOf(B1, B2, B3, B4) == sum_;
      case C4: return sumOf(A4, B4, C4, D4) == sum_;
      case C2: return sumOf(C1, C2, C3, C4) == sum_ && sumOf(A4, B3, C2, D1) == sum_;
      case D2: return sumOf(A2, B2, C2, D2) == sum_;
      case D3: return sumOf(D1, D2, D3, D4) == sum_ && sumOf(A3, B3, C3, D3) == sum_;
      default: return true;
    }
  }

  int sumOf(Place a, Place b, Place c, Place d) const {
    return square_[a] + square_[b] + square_[c] + square_[d];
  }

  UnusedNumbers<16> unused_;
  std::array<int, 16> square_{};
  int sum_ = 0;
  std::vector<std::array<int, 16>> solutions_;
};

}  // namespace

int main() { std::printf("%zu\n", MagicSquares().countSolutions()); }
