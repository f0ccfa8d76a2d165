// What the tests of `orrery lab` share.
#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {

// Sixteen equal jobs, with no declaration.
inline constexpr const char* kSearch = R"(
search :- findall(N, (job(N), spin(50000)), Done), write(Done), nl.
job(1). job(2). job(3). job(4). job(5). job(6). job(7). job(8).
job(9). job(10). job(11). job(12). job(13). job(14). job(15). job(16).
spin(N) :- ( N > 0 -> M is N - 1, spin(M) ; true ).
)";

// A scratch folder that holds program.pl.
class LabFolder : public ScratchFolder {
 public:
  explicit LabFolder(std::string_view program) { write("program.pl", program); }

  RunResult run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"lab", "program.pl"});
    return runOrrery(std::move(arguments), {.folder = path()});
  }

  std::string read(const std::string& name) const { return readFile(path() + "/" + name); }
};

using Json = nlohmann::json;
using Words = std::vector<std::string>;

struct Measurement {
  RunResult result;
  Json report;

  const Json& run(std::size_t index) const { return report.at("runs").at(index); }
  const Json& subject(std::size_t index = 0) const { return report.at("subjects").at(index); }
  double speedup(std::size_t index) const { return run(index).at("speedup").get<double>(); }
};

inline Measurement measure(const std::string& program, Words arguments) {
  const LabFolder folder(program);
  arguments.insert(arguments.end(), {"--json", "out.json"});
  RunResult result = folder.run(arguments);
  INFO(result.err);
  return {result, Json::parse(folder.read("out.json"))};
}

inline const std::string kDeclaredSearch = ":- parallel job/1.\n" + std::string(kSearch);

}  // namespace orrery::test
