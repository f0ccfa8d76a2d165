#include "repl/command_line.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>

namespace orrery::repl {
namespace {

constexpr std::uint64_t kMostWorkers = 1024;
constexpr std::uint64_t kAnyNumber = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t kLeastMemory = std::size_t{8} << 20;

constexpr const char* kFooter =
    "With no goal, Orrery enters its top level. Words after -- go to the flag argv.\n"
    "`orrery lab --help` tells how to measure a goal on several numbers of workers.\n"
    "Exit status: 0 success, 1 a goal failed, 2 an error; halt(N) gives N.";

[[noreturn]] void reject(const std::string& option, std::string_view expected,
                         std::string_view found) {
  throw CLI::ValidationError(option, fmt::format("expected {}, but found \"{}\"", expected, found));
}

std::uint64_t numberFor(const std::string& option, std::string_view text, std::uint64_t least,
                        std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc{} && end == text.end() && value >= least && value <= most) return value;
  reject(option,
         most == kAnyNumber ? "a whole number that is not negative"
                            : fmt::format("a whole number from {} to {}", least, most),
         text);
}

Parallelism parallelismFor(std::string_view text) {
  if (text == "declared") return Parallelism::Declared;
  if (text == "all") return Parallelism::All;
  if (text == "none") return Parallelism::None;
  reject("--parallel", "declared, all or none", text);
}

std::size_t memoryLimitFor(std::string_view text) {
  const std::optional<std::size_t> size = parseSize(text);
  if (!size || *size < kLeastMemory) {
    reject("--memory-limit", "a size of 8M or more, such as 512M or 4G", text);
  }
  return *size;
}

const std::string& indicatorFor(const std::string& text) {
  const std::size_t slash = text.rfind('/');
  if (slash == std::string::npos || slash == 0 || slash + 1 == text.size() ||
      text.find_first_not_of("0123456789", slash + 1) != std::string::npos) {
    reject("--keep", "NAME/ARITY", text);
  }
  return text;
}

bool isScript(const std::string& path) {
  // Looking into a pipe would take its first bytes away.
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
  std::ifstream file(path);
  return file.get() == '#' && file.get() == '!';
}

void declareOptions(CLI::App& app, CommandLine& line) {
  using Text = const std::string&;
  const auto option = [&](const char* name, const char* value, const char* help,
                          const std::function<void(Text)>& take) {
    app.add_option_function<std::string>(name, take, help)->type_name(value)->trigger_on_parse();
  };
  EngineOptions& engine = line.engine;

  option("-g,--goal", "GOAL", "Run once after loading, then exit; may be repeated",
         [&](Text text) { line.goals.push_back(text); });
  app.add_flag("-i,--interactive", line.entersTopLevel, "Enter the top level after the goals");
  option("-w,--workers", "N", "Threads; default: the cores this process may use", [&](Text text) {
    engine.workers = static_cast<unsigned>(numberFor("--workers", text, 1, kMostWorkers));
  });
  option("--parallel", "WHICH", "Choice points to share: declared (default), all or none",
         [&](Text text) { engine.parallelism = parallelismFor(text); });
  option("--grain", "N", "Least inferences between hand-overs; default: adaptive",
         [&](Text text) { engine.grain = numberFor("--grain", text, 0, kAnyNumber); });
  option("--simulate", "N", "Run N virtual workers on one thread and a virtual clock",
         [&](Text text) {
           engine.simulatedWorkers =
               static_cast<unsigned>(numberFor("--simulate", text, 1, kMostWorkers));
         });
  option("--seed", "S", "Choose the simulated schedule",
         [&](Text text) { engine.seed = numberFor("--seed", text, 0, kAnyNumber); });
  option("--keep", "NAME/ARITY", "Keep the library's definition over the file's",
         [&](Text text) { engine.kept.push_back(indicatorFor(text)); });
  option("--memory-limit", "SIZE", "For all stacks and buffers together, such as 512M or 4G",
         [&](Text text) { engine.memoryLimit = memoryLimitFor(text); });
  app.add_flag("--stats", line.showsStatistics, "Report the run's figures on standard error");
  app.set_version_flag("--version", fmt::format("orrery {}", version()));
}

// What follows a #! script is its arguments: `./script a b` arrives as `orrery ./script a b`.
void sortOperands(const std::vector<std::string>& operands, CommandLine& line) {
  const bool runsScript = operands.size() > 1 && isScript(operands.front());
  const auto firstArgument = runsScript ? operands.begin() + 1 : operands.end();
  line.files.assign(operands.begin(), firstArgument);
  line.engine.arguments.assign(firstArgument, operands.end());
}

int wrongUsage(std::string_view problem) {
  fmt::print(stderr, "orrery: {}\nTry `orrery --help`.\n", problem);
  return kError;
}

}  // namespace

std::optional<std::size_t> parseSize(std::string_view text) {
  double number = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed);
  if (error != std::errc{}) return std::nullopt;
  std::string unit = CLI::detail::to_lower(std::string(end, text.end()));
  if (unit.ends_with('b')) unit.resize(unit.size() - (unit.size() == 3 && unit[1] == 'i' ? 2 : 1));
  const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit) + 1;
  if (unit.size() > 1 || (power == 0 && !unit.empty())) return std::nullopt;
  const double bytes = std::ldexp(number, 10 * static_cast<int>(power));
  if (!(bytes >= 0 && bytes < 0x1p60)) return std::nullopt;
  return static_cast<std::size_t>(bytes);
}

std::variant<CommandLine, int> parseCommandLine(std::span<const std::string> words) {
  CommandLine line;
  CLI::App app("Orrery, a parallel Prolog: loads the files, then runs the goals.", "orrery");
  app.footer(kFooter);
  declareOptions(app, line);
  // As a positional option, CLI11 would split a file name such as [a,b].pl.
  app.allow_extras();

  const auto separator = std::ranges::find(words, "--");
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(separator), words.rend()));
  } catch (const CLI::CallForHelp&) {
    std::string help = app.help();
    help.insert(help.find("[OPTIONS]") + 9, " [FILE...] [-- ARGS]");
    fmt::print("{}", help);
    return kSuccess;
  } catch (const CLI::CallForVersion& request) {
    fmt::print("{}\n", request.what());
    return kSuccess;
  } catch (const CLI::ParseError& error) {
    return wrongUsage(error.what());
  }

  const std::vector<std::string> operands = app.remaining();
  for (const std::string& operand : operands) {
    if (operand.starts_with('-')) return wrongUsage(fmt::format("unknown option {}", operand));
  }
  sortOperands(operands, line);
  line.engine.arguments.insert(line.engine.arguments.begin(),
                               line.files.empty() ? "orrery" : line.files.front());
  if (separator != words.end()) {
    line.engine.arguments.insert(line.engine.arguments.end(), separator + 1, words.end());
  }
  if (line.goals.empty()) line.entersTopLevel = true;
  return line;
}

}  // namespace orrery::repl
