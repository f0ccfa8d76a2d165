// Simulated gains on the modelled clock. It is repeatable, so a test of them is not a timed test.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace orrery::test {

struct SimulatedGain {
  double speedup = 0;
  int handOvers = 0;
  std::int64_t bytesCopied = 0;
};
using GainsByWorkers = std::map<int, SimulatedGain>;

// `arguments` are the lab's. Checks that every run succeeds, and prints what one worker does.
inline GainsByWorkers simulatedGains(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"lab", "--quiet", "--record", "off", "--json", "-"});
  const RunResult result = runOrrery(std::move(arguments));
  INFO(result.err, result.out);
  REQUIRE(result.status == 0);
  const auto report = nlohmann::json::parse(result.out);
  GainsByWorkers gains;
  for (const nlohmann::json& run : report.at("runs")) {
    CHECK(run.at("agrees").get<bool>());
    gains[run.at("workers").get<int>()] = {run.at("speedup").get<double>(),
                                           run.at("hand_overs").get<int>(),
                                           run.at("bytes_copied").get<std::int64_t>()};
  }
  return gains;
}

inline void checkThatMoreWorkersLoseATenthAtMost(const GainsByWorkers& gains) {
  double best = 1;
  for (const auto& row : gains) {
    INFO("on ", row.first, " workers");
    CHECK(row.second.speedup >= 0.9 * best);
    best = std::max(best, row.second.speedup);
  }
}

}  // namespace orrery::test
