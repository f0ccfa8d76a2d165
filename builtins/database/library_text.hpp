// What can be learnt of a library without parsing it. Both scans rely on the layout of our own
// files, which the tests check.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace orrery {

struct ExportText {
  std::string_view name;
  std::uint32_t arity;
};

struct ModuleHeader {
  std::string_view module;  // empty if the file is no module
  std::vector<ExportText> exports;
};

/// Reads the line `:- module(Name, [...])`, which may go on over further lines.
ModuleHeader scanModuleHeader(std::string_view text);
std::string_view scanModuleName(std::string_view text);

struct HelpEntry {
  std::string_view name;
  std::uint32_t arity;
  std::string_view section;
  std::string_view signature;
  std::string_view sentence;
};

/// Splits "name(+Argument, ...): Sentence."
HelpEntry splitHelpLine(std::string_view line, std::string_view section);

/// The lines that start with "%! ", less that.
std::vector<std::string_view> scanHelpLines(std::string_view text);

}  // namespace orrery
