#include "repl/lab/lab.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "repl/lab/reports/reports.hpp"
#include "repl/options.hpp"

namespace orrery::repl::lab {
namespace {

struct Destination {
  const std::string& path;
  Report* report;

  bool isFile() const { return !path.empty() && !isOutput(); }
  bool isOutput() const { return path == "-"; }
};

[[noreturn]] void cannotWrite(const std::string& name) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + name);
}

bool isSameFile(const std::string& path, const std::string& other) {
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) &&
         std::filesystem::equivalent(path, other, missing);
}

auto openFile(const std::string& path, const char* mode) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), mode), close);
  if (!file) cannotWrite(path);
  return file;
}

/// Before the runs, which may be long. An old report stays until there is a new one.
void checkDestinations(std::span<const Destination> destinations, const Plan& plan) {
  if (std::ranges::count_if(destinations, &Destination::isOutput) > 1) {
    throw std::runtime_error("only one report can go to standard output");
  }
  std::vector<std::string> taken;
  for (const Subject& subject : plan.subjects) {
    for (const std::string& file : subject.files) taken.insert(taken.end(), {file, file + ".pl"});
  }
  for (const Destination& destination : destinations) {
    const std::string& path = destination.path;
    if (!destination.isFile()) continue;
    if (std::ranges::any_of(taken, [&path](Word other) { return isSameFile(path, other); })) {
      throw std::runtime_error("cannot write " + path + ": it is a source file or another report");
    }
    openFile(path, "a");
    taken.push_back(path);
  }
}

void deliver(const Destination& destination, std::FILE* file, const Plan& plan,
             std::span<const Study> studies) {
  const auto write = [&](std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file) < text.size()) cannotWrite(destination.path);
  };
  destination.report(write, plan, studies);
  if (std::fflush(file) != 0) cannotWrite(destination.path);
}

int statusOf(std::span<const Study> studies) {
  int status = kSuccess;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) {
      if (row.typical.succeeded()) continue;
      status = std::max(status, row.typical.ending == Ending::Failed ? kGoalFailed : kError);
    }
  }
  return status;
}

}  // namespace

int run(std::span<const std::string> words, const EngineOptions& initial) {
  const std::variant<Plan, int> parsed = parsePlan(words, initial);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const Plan& plan = std::get<Plan>(parsed);

  const std::array<Destination, 5> destinations{{{plan.json, writeJson},
                                                 {plan.csv, writeCsv},
                                                 {plan.trace, writeTrace},
                                                 {plan.html, writePage},
                                                 {plan.svg, writePicture}}};
  checkDestinations(destinations, plan);
  for (const Crew crew : plan.crews) {
    if (crew.simulated || crew.workersOfRank() <= plan.cores) continue;
    std::fprintf(stderr,
                 "warning: %u threads are more than the cores here (%u); try --simulate %u\n",
                 crew.workersOfRank(), plan.cores, crew.workersOfRank());
  }

  const std::vector<Study> studies = conduct(plan);
  const auto* shown = std::ranges::find_if(destinations, &Destination::isOutput);
  deliver({"standard output", shown == destinations.end() ? writeText : shown->report}, stdout,
          plan, studies);
  for (const Destination& destination : destinations) {
    if (!destination.isFile()) continue;
    deliver(destination, openFile(destination.path, "w").get(), plan, studies);
  }
  return statusOf(studies);
}

}  // namespace orrery::repl::lab
