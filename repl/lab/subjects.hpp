// What the lab measures, and the options that multiply it.
#pragma once

#include "repl/command_line.hpp"

namespace orrery::repl::lab {

/// From `--param`. The value is text, since only the program knows its own operators.
struct Setting {
  std::string variable;
  std::string value;
};

/// One program and goal, with one choice of declarations, costs and parameters.
struct Subject {
  std::string label{};
  /// The parts of the label in which subjects differ; all of it if there is only one subject.
  std::string name{};
  std::vector<std::string> files{};
  std::string goal{};
  std::vector<Setting> settings{};
  /// What follows `:- parallel`, or nothing.
  std::string declarations{};
  bool ignoresOwnDeclarations = false;
  Parallelism parallelism = Parallelism::Declared;
  bool recorded = true;
  /// The simulated machine is this preset with these changes.
  std::string preset = kDefaultPreset;
  SimulatedCosts changedCosts{};
  /// The index of the subject that its times are compared with: the first that has its settings,
  /// or else the first of all. That one has none.
  std::optional<std::size_t> reference{};

  SimulatedCosts costs() const { return simulatedCosts(preset, changedCosts); }
  /// Such as "dear" or "calibrated, hand_over=100".
  std::string costsName() const;
};

/// Gathers the ways in which subjects differ. Every combination is a subject.
class Sweep {
 public:
  static constexpr std::size_t kMostSubjects = 100'000;

  void addOptions(std::vector<Option>& options);
  bool choosesCosts() const { return !presets_.empty() || !costs_.empty(); }
  /// `others` are the setup goals and replacements, which parameters reach too. Throws
  /// std::invalid_argument for wrong usage.
  std::vector<Subject> subjects(const Operands& files, std::vector<std::string> others) const;

 private:
  struct Variation {
    std::string label;
    std::function<void(Subject&)> apply;
  };
  using Variations = std::vector<Variation>;
  /// In the order of the command line.
  using NamedVariations = std::vector<std::pair<std::string, Variations>>;

  static Variations& named(NamedVariations& all, const std::string& name);
  static std::vector<Subject> combinations(const std::vector<Variations>& dimensions);
  Variations programsOf(const Operands& files) const;
  void addDeclarations(const char* option, Word indicators, bool only);
  void addParameter(Word text);
  void addCost(Word text);

  bool separatesFiles_ = false;
  Variations goals_;
  Variations declarations_;
  Variations sharing_;
  Variations recording_;
  Variations presets_;
  NamedVariations costs_;
  NamedVariations parameters_;
};

/// Splits a list at the commas that are outside brackets and quotes, and trims the items.
std::vector<std::string> itemsOf(std::string_view list);

}  // namespace orrery::repl::lab
