// Runs a file of the language suite as orrery does, but in engines that start from snapshots:
//
//     from_snapshot [OPTION...] tests/harness.pl FILE
//
// One such engine loads the file. Then the cases run in a line of others, each of which starts from
// a snapshot of the last. So most cases begin in borrowed code, on frozen clauses.
#include <CLI/CLI.hpp>
#include <iostream>

#include "api/orrery.hpp"

namespace {

int runCases(const std::vector<std::string>& files, const orrery::EngineOptions& options,
             int casesInEngine) {
  orrery::Engine engine(options);
  for (const std::string& file : files) {
    engine = orrery::Engine(engine.snapshot(), options);
    engine.consultFile(file);
  }
  int cases = 0;
  int failed = 0;
  for (; engine.once("harness_pending(_)"); ++cases) {
    if (cases % casesInEngine == 0) engine = orrery::Engine(engine.snapshot(), options);
    if (!engine.once("once(retract(harness_pending(_M:_Case))), harness_check(_M, _Case)")) {
      ++failed;
    }
  }
  std::cout << cases - failed << " passed, " << failed << " failed\n";
  return failed == 0 && cases != 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> files;
  int casesInEngine = 8;
  orrery::EngineOptions options{.workers = 1, .arguments = {"orrery"}};
  CLI::App command("Runs a file of the language suite in engines that start from snapshots.");
  command.add_option("files", files, "The harness, and the file")->required();
  command.add_option("--cases", casesInEngine, "How many run in one engine");
  command.add_option("--workers", options.workers, "More than one share every choice point");
  command.add_option("-g", "Is ignored");
  CLI11_PARSE(command, argc, argv);
  if (options.workers > 1) {
    options.parallelism = orrery::Parallelism::All;
    options.grain = 0;
  }
  return runCases(files, options, casesInEngine);
}
