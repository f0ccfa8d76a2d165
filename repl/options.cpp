#include "repl/options.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "api/orrery.hpp"
#include "parser/formatted.hpp"

namespace orrery::repl {
namespace {

void addOptions(CLI::App& app, const std::vector<Option>& options) {
  for (const Option& option : options) {
    if (option.value == nullptr) {
      app.add_flag_callback(
             option.names, [&option] { option.take({}); }, option.help)
          ->trigger_on_parse();
    } else {
      app.add_option_function<std::string>(option.names, option.take, option.help)
          ->type_name(option.value)
          ->trigger_on_parse();
    }
  }
  app.set_version_flag("--version", formatted("orrery {}", version()));
  // As a positional option, CLI11 would split a file name such as [a,b].pl.
  app.allow_extras();
}

}  // namespace

std::size_t lengthOfOption(const std::vector<Option>& options, std::span<const std::string> words) {
  if (!words.front().starts_with('-')) return 0;
  CLI::App app;
  addOptions(app, options);
  for (std::size_t length = 1; length <= std::min<std::size_t>(words.size(), 2); ++length) {
    try {
      app.parse(std::vector<std::string>(words.rend() - std::ptrdiff_t(length), words.rend()));
    } catch (const CLI::Success&) {
      // It is --help or --version.
    } catch (const CLI::ArgumentMismatch&) {
      continue;
    } catch (const CLI::ParseError&) {
      return 0;
    }
    return app.remaining().empty() ? length : 0;
  }
  return 0;
}

std::variant<Operands, int> parseOptions(const Usage& usage, const std::vector<Option>& options,
                                         std::span<const std::string> words) {
  CLI::App app(usage.summary, usage.command);
  app.footer(usage.footer);
  addOptions(app, options);
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    std::string help = app.help();
    help.insert(help.find("[OPTIONS]") + 9, formatted(" {}", usage.operands));
    std::fputs(help.c_str(), stdout);
    return kSuccess;
  } catch (const CLI::CallForVersion& request) {
    std::puts(request.what());
    return kSuccess;
  } catch (const CLI::ArgumentMismatch&) {
    return wrongUsage(usage, words.back() + " needs a value");
  } catch (const CLI::ParseError& error) {
    return wrongUsage(usage, error.what());
  }

  Operands operands = app.remaining();
  for (const std::string& operand : operands) {
    if (operand.starts_with('-')) return wrongUsage(usage, "unknown option " + operand);
  }
  return operands;
}

int wrongUsage(const Usage& usage, std::string_view problem) {
  std::fputs(formatted("orrery: {}\nTry `{} --help`.\n", problem, usage.command).c_str(), stderr);
  return kError;
}

void reject(std::string_view option, std::string_view problem) {
  throw CLI::ValidationError(std::string(option), std::string(problem));
}

void reject(std::string_view option, std::string_view expected, std::string_view found) {
  reject(option, formatted("expected {}, but found \"{}\"", expected, found));
}

// CLI11 would read 010 as eight, and -1 as the greatest number.
std::uint64_t numberFor(std::string_view option, std::string_view text, std::uint64_t least,
                        std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc{} && end == text.end() && value >= least && value <= most) return value;
  reject(option,
         most == kAnyNumber ? "a whole number that is not negative"
                            : formatted("a whole number from {} to {}", least, most),
         text);
}

std::optional<double> parseDecimal(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

// AsSizeValue takes no fraction, so it is asked only for the size of one unit.
std::optional<std::size_t> parseSize(std::string_view text) {
  double count = 0;
  const char* end = std::from_chars(text.begin(), text.end(), count, std::chars_format::fixed).ptr;
  if (end == text.begin()) return std::nullopt;
  std::string unit = "1" + std::string(end, text.end());
  try {
    CLI::AsSizeValue(/*kb_is_1000=*/false)(unit);
  } catch (const CLI::ValidationError&) {
    return std::nullopt;
  }
  const double bytes = count * std::stod(unit);
  if (!(bytes >= 0 && bytes < 0x1p60)) return std::nullopt;
  return static_cast<std::size_t>(bytes);
}

}  // namespace orrery::repl
