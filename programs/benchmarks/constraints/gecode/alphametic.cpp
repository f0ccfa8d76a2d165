// ../alphametic.pl for Gecode.
#include <array>
#include <string_view>

#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kBase = 15;
  constexpr std::string_view kLetters = "YSHRNEUTACIPMVJ";
  constexpr std::array<std::string_view, 7> kWords = {"MERCURY", "VENUS",  "EARTH", "MARS",
                                                      "JUPITER", "SATURN", "URANUS"};
  constexpr std::string_view kTotal = "NEPTUNE";
  Model model;
  const IntVarArgs letters(model, kLetters.size(), 0, kBase - 1);
  const auto digit = [&](std::string_view word, std::size_t place) {
    return letters[static_cast<int>(kLetters.find(word[word.size() - 1 - place]))];
  };
  distinct(model, letters);
  for (const std::string_view word : kWords) rel(model, digit(word, word.size() - 1) > 0);
  rel(model, digit(kTotal, kTotal.size() - 1) > 0);

  IntVar carry(model, 0, 0);
  for (std::size_t place = 0; place < kTotal.size(); ++place) {
    IntVarArgs column;
    for (const std::string_view word : kWords) {
      if (place < word.size()) column << digit(word, place);
    }
    const IntVar carryOut(model, 0, column.size());
    rel(model, carry + sum(column) == digit(kTotal, place) + kBase * carryOut);
    carry = carryOut;
  }
  rel(model, carry == 0);
  branch(model, letters, INT_VAR_NONE(), INT_VAL_MIN());
  print(model.countSolutions());
}
