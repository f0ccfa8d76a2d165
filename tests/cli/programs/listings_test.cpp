// The original listings run unchanged. ORRERY_REPEAT=200 repeats each transcript that many times.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "tests/cli/support/gains.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::array kListings{"master0", "master1", "master2", "master3_repaired",
                               "master4", "master5", "master6"};

int repeatCount() {
  const char* chosen = std::getenv("ORRERY_REPEAT");
  if (chosen != nullptr) return std::stoi(chosen);
  return kSanitized ? 1 : 2;
}

std::string withoutTimings(std::string_view output) {
  std::string kept;
  for (const std::string& line : linesOf(output)) {
    if (!contains(line, "time(")) kept += line + '\n';
  }
  return kept;
}

void checkTranscript(const RunResult& result, const std::string& folder, const std::string& name) {
  INFO(name, ": ", result.err);
  REQUIRE(result.status == 0);
  REQUIRE(withoutTimings(result.out) == readFile(folder + "/expected/" + name + ".txt"));
}

}  // namespace

TEST_CASE("each listing prints its transcript on 1, 2 and 4 workers") {
  const auto folder = sharedPathOrSkip("listings");
  if (!folder) return;
  for (const std::string name : kListings) {
    for (const std::string workers : {"1", "2", "4"}) {
      for (int round = 0; round < repeatCount(); ++round) {
        INFO(workers, " workers, round ", round);
        checkTranscript(runOrrery({"-w", workers, *folder + "/" + name + ".pl", "-g", "run"}),
                        *folder, name);
      }
    }
  }
}

TEST_CASE("on 8 simulated workers the listings make hand-overs, gain and print their transcripts") {
  const auto folder = sharedPathOrSkip("listings");
  if (!folder) return;
  const auto checkGain = [&](const std::string& name, const std::string& sharing, double least) {
    INFO(name, " with --parallel ", sharing);
    const std::string file = *folder + "/" + name + ".pl";
    checkTranscript(runOrrery({file, "-g", "run", "--parallel", sharing, "--simulate", "8"}),
                    *folder, name);
    // The gains are the same in every build, and a sanitizer makes 64 large heaps very slow.
    if (kSanitized) return;
    // master6 has a fast schedule and a slow one, so its median needs more seeds.
    const std::string seeds = name == "master6" && sharing == "declared" ? "41" : "15";
    const GainsByWorkers gains =
        simulatedGains({file, "-g", "run", "--parallel", sharing, "--simulate", "8,64", "--seeds",
                        seeds, "--runs", seeds});
    CHECK(gains.at(8).handOvers > 0);
    // master4's gain is within 1% of its target, and the median of 15 seeds is not so exact.
    const GainsByWorkers exact = name == "master4" && sharing == "declared"
                                     ? simulatedGains({file, "-g", "run", "--simulate", "8",
                                                       "--seeds", "1000", "--runs", "1000"})
                                     : gains;
    CHECK(exact.at(8).speedup >= least);
    checkThatMoreWorkersLoseATenthAtMost(gains);
  };
  checkGain("master0", "declared", 3);
  checkGain("master1", "declared", 2);
  checkGain("master2", "declared", 1.8);
  checkGain("master4", "declared", 4);
  checkGain("master5", "declared", 3.5);
  checkGain("master6", "declared", 1.5);
  checkGain("master2", "all", 3);
  checkGain("master3_repaired", "all", 2);
}

TEST_CASE("each listing finds other codes, put in place of its own from the command line") {
  const auto folder = sharedPathOrSkip("listings");
  if (!folder) return;
  for (const std::string name : kListings) {
    const RunResult result = runOrrery(
        {"lab", *folder + "/" + name + ".pl", "-g", "loop(_Board), _Board = [[Last, _]|_]",
         "--replace", "code(Code)", "--param", "Code=[3,1,2,1,1],[1,2,1,1,1]", "-w", "1", "--runs",
         "1", "--record", "off", "--json", "-"});
    INFO(name, ": ", result.err);
    const auto runs = nlohmann::json::parse(result.out).at("runs");
    CHECK(runs.at(0).at("answer").at("Last") == "[3,1,2,1,1]");
    CHECK(runs.at(1).at("answer").at("Last") == "[1,2,1,1,1]");
  }
}

TEST_CASE("the advice on each listing names what to add, or why nothing helps") {
  const auto folder = sharedPathOrSkip("listings");
  if (!folder || kSanitized) return;
  for (const auto& [name, advice] :
       {std::pair{"master0", "choices of guess0/2 hold"},
        {"master1", "nothing left to declare"},
        {"master2", ":- parallel guess0/3."},
        {"master3_repaired", "ppick/3 is declared, but recurses into the undeclared pick/3"},
        {"master4", "choices of pick/1 hold"},
        {"master5", "choices of pick/1 hold"},
        {"master6", ":- parallel pick/3."}}) {
    const RunResult result = runOrrery({"lab", *folder + "/" + name + ".pl", "-g", "run",
                                        "--simulate", "1", "--span-workers", "1", "--advise"});
    INFO(result.out);
    CHECK(contains(result.out, advice));
  }
}

TEST_CASE("each listing runs when all of it is on one line") {
  const auto folder = sharedPathOrSkip("listings");
  if (!folder) return;
  for (const std::string name : kListings) {
    std::string text = readFile(*folder + "/" + name + ".pl");
    std::replace(text.begin(), text.end(), '\n', ' ');
    checkTranscript(runProgram(text, {"-g", "run"}), *folder, name);
  }
}

TEST_CASE("the listing that scores an unbound guess ends in an instantiation error") {
  const auto listing = sharedPathOrSkip("listings/master3.pl");
  if (!listing) return;
  for (const std::string workers : {"1", "2", "4"}) {
    const RunResult result = runOrrery({"-w", workers, *listing, "-g", "run"});
    INFO(result.err);
    CHECK(result.status == 2);
    CHECK(contains(result.err, "instantiat"));
  }
}

}  // namespace orrery::test
