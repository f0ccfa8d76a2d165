// ../boxes.pl for Gecode.
#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kLongest = 400;
  Model model;
  const IntVarArgs box(model, 4, 1, kLongest);  // Height, width, length and diagonal.
  rel(model, box[0] <= box[1]);
  rel(model, box[1] <= box[2]);
  rel(model, sqr(box[0]) + sqr(box[1]) + sqr(box[2]) == sqr(box[3]));
  branch(model, box, INT_VAR_NONE(), INT_VAL_MIN());
  print(model.countSolutions());
}
