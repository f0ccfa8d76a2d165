// tabling/closure_left.pl in plain C++: a hash table of pairs, and a queue of the new ones.
#include <cstdint>
#include <cstdio>
#include <vector>

#include <tsl/robin_set.h>

namespace {

constexpr std::int64_t kNodes = 1000;

/// As scattered/3 of support/graphs.pl.
std::int64_t scattered(std::int64_t key) {
  constexpr std::int64_t kPrime = 2147483647;
  const std::int64_t first = (key + 1000) * 48271 % kPrime;
  return first * (first % 32749) % kPrime % kNodes + 1;
}

struct Pair {
  bool operator==(const Pair&) const = default;

  std::int64_t from;
  std::int64_t to;
};

struct PairHash {
  std::size_t operator()(Pair pair) const {
    const auto bits = static_cast<std::uint64_t>(pair.from << 32 | pair.to) * 0x9E3779B97F4A7C15;
    return bits >> 32;
  }
};

}  // namespace

int main() {
  std::vector<std::vector<std::int64_t>> edges(kNodes + 1);
  tsl::robin_set<Pair, PairHash> known;
  std::vector<Pair> paths;
  const auto add = [&](Pair path) {
    if (known.insert(path).second) paths.push_back(path);
  };
  for (std::int64_t from = 1; from <= kNodes; ++from) {
    edges[from] = {from % kNodes + 1, scattered(2 * from + 2)};
    for (const std::int64_t to : edges[from]) add({from, to});
  }
  for (std::size_t next = 0; next < paths.size();) {
    const Pair path = paths[next++];
    for (const std::int64_t to : edges[path.to]) add({path.from, to});
  }
  std::printf("%zu\n", paths.size());
}
