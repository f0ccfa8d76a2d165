#include "repl/lab/subjects.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "parser/formatted.hpp"

namespace orrery::repl::lab {
namespace {

bool isWordByte(unsigned char byte) {
  return byte == '_' || byte > 0x7F || std::isalnum(byte) != 0;
}

bool isVariableName(std::string_view name) {
  return !name.empty() && name != "_" && std::ranges::all_of(name, isWordByte) &&
         std::islower(static_cast<unsigned char>(name[0])) == 0 &&
         std::isdigit(static_cast<unsigned char>(name[0])) == 0;
}

bool mentions(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !isWordByte(text[at - 1])) && (end == text.size() || !isWordByte(text[end]))) {
      return true;
    }
  }
  return false;
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view kLayout = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kLayout), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kLayout) + 1));
}

std::optional<std::int64_t> parseInteger(Word text) {
  std::int64_t value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  return error == std::errc{} && end == last ? std::optional(value) : std::nullopt;
}

/// The integers of a range such as 8..12, or else the item itself.
std::vector<std::string> valuesOf(Word item) {
  const std::size_t dots = item.find("..");
  if (dots == item.npos) return {item};
  const auto first = parseInteger(trimmed(item.substr(0, dots)));
  const auto last = parseInteger(trimmed(item.substr(dots + 2)));
  if (!first || !last) return {item};
  const std::uint64_t steps =
      static_cast<std::uint64_t>(*last) - static_cast<std::uint64_t>(*first);
  if (*last < *first || steps >= Sweep::kMostSubjects) {
    reject("--param", formatted("a range that rises, of {} values at most", Sweep::kMostSubjects),
           item);
  }
  std::vector<std::string> values;
  for (std::uint64_t step = 0; step <= steps; ++step) {
    values.push_back(std::to_string(*first + static_cast<std::int64_t>(step)));
  }
  return values;
}

std::string joined(const std::vector<std::string>& files) {
  std::string text;
  for (const std::string& file : files) {
    text += (text.empty() ? "" : " ") + file.substr(file.rfind('/') + 1);
  }
  return text;
}

void addPart(std::string& label, const std::string& part) {
  label += (label.empty() ? "" : ", ") + part;
}

}  // namespace

std::string Subject::costsName() const {
  std::string text = preset;
  for (const auto& [cost, nanoseconds] : changedCosts) {
    addPart(text, formatted("{}={}", cost, nanoseconds));
  }
  return text;
}

std::vector<std::string> itemsOf(std::string_view list) {
  std::vector<std::string> items;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    const char byte = list[at];
    if (byte == '\\' && quote != 0) {
      ++at;
    } else if (quote != 0) {
      if (byte == quote) quote = 0;
    } else if (byte == '\'' && at > 0 && std::isdigit(static_cast<unsigned char>(list[at - 1]))) {
      ++at;  // as in 0'a and 16'ff
    } else if (std::string_view("'\"`").find(byte) != list.npos) {
      quote = byte;
    } else if (std::string_view("([{").find(byte) != list.npos) {
      ++depth;
    } else if (std::string_view(")]}").find(byte) != list.npos) {
      --depth;
    } else if (byte == ',' && depth == 0) {
      items.push_back(trimmed(list.substr(start, at - start)));
      start = at + 1;
    }
  }
  items.push_back(trimmed(list.substr(start)));
  return items;
}

Sweep::Variations& Sweep::named(NamedVariations& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &NamedVariations::value_type::first);
  return found != all.end() ? found->second : all.emplace_back(name, Variations()).second;
}

void Sweep::addDeclarations(const char* option, Word indicators, bool only) {
  if (indicators.empty()) reject(option, "predicates, such as select/3", indicators);
  declarations_.push_back({(only ? "only " : "with ") + indicators, [=](Subject& subject) {
                             subject.declarations = indicators;
                             subject.ignoresOwnDeclarations = only;
                           }});
}

void Sweep::addParameter(Word text) {
  const std::size_t sign = text.find('=');
  const std::string variable = trimmed(text.substr(0, sign));
  if (sign == text.npos || !isVariableName(variable)) {
    reject("--param", "a variable and its values, such as N=8,9,10", text);
  }
  Variations& variations = named(parameters_, variable);
  for (Word item : itemsOf(text.substr(sign + 1))) {
    if (item.empty()) reject("--param", "a value before and after each comma", text);
    for (Word value : valuesOf(item)) {
      const Setting setting{variable, value};
      variations.push_back({formatted("{}={}", variable, value),
                            [setting](Subject& subject) { subject.settings.push_back(setting); }});
    }
    if (variations.size() > kMostSubjects) return;
  }
}

void Sweep::addCost(Word text) {
  std::string name;
  for (Word item : itemsOf(text)) {
    const std::size_t value = item.find('=') + 1;
    if (value != 0) name = item.substr(0, value);
    const std::string label = name + item.substr(value);
    const auto cost = costFor(label);
    named(costs_, cost.first).push_back({label, [cost](Subject& subject) {
                                           subject.changedCosts.insert(cost);
                                         }});
  }
}

void Sweep::addOptions(std::vector<Option>& options) {
  const auto eachItem = [](std::function<void(Word)> take) {
    return [take = std::move(take)](Word list) { std::ranges::for_each(itemsOf(list), take); };
  };
  const auto addGoal = [this](Word goal) {
    goals_.push_back({goal, [=](Subject& subject) { subject.goal = goal; }});
  };
  const auto addSharing = [this](Word item) {
    const Parallelism which = parallelismFor(item);
    sharing_.push_back(
        {"parallel " + item, [=](Subject& subject) { subject.parallelism = which; }});
  };
  const auto addRecording = [this](Word item) {
    if (item != "on" && item != "off") reject("--record", "on, off or on,off", item);
    recording_.push_back(
        {"recording " + item, [=](Subject& subject) { subject.recorded = item == "on"; }});
  };
  const auto addPreset = [this](Word item) {
    presets_.push_back(
        {presetFor(item) + " costs", [=](Subject& subject) { subject.preset = item; }});
  };
  options.insert(
      options.end(),
      {{"-g,--goal", "GOAL", "Measure its first answer; may be repeated", addGoal},
       {"--param", "VAR=VALUE,...", "Bind a variable to each value, as in N=8,9,10 or N=8..10",
        [this](Word text) { addParameter(text); }},
       {"--each", nullptr, "Compare the files, instead of loading them together",
        [this](Word) { separatesFiles_ = true; }},
       {"--declare", "P/N,...", "Add these parallel declarations; may be repeated",
        [this](Word text) { addDeclarations("--declare", text, false); }},
       {"--only", "P/N,...", "Put these in place of the source's; may be repeated",
        [this](Word text) { addDeclarations("--only", text, true); }},
       {"--as-written", nullptr, "Beside those, measure the source's own declarations",
        [this](Word) {
          declarations_.push_back({"as written", [](Subject&) {}});
        }},
       {"--parallel", "WHICH,...", "Choice points to share: declared (default), all, none",
        eachItem(addSharing)},
       {"--record", "WHICH,...", "Record the scheduler's events: on (default), off",
        eachItem(addRecording)},
       {"--costs", "PRESET,...", "The simulated machine: calibrated (default), ideal, dear",
        eachItem(addPreset)},
       {"--cost", "NAME=NS,...", "Change one of its costs, as in hand_over=1000,20000",
        [this](Word text) { addCost(text); }}});
}

Sweep::Variations Sweep::programsOf(const Operands& files) const {
  const auto loading = [](std::string label, Operands loaded) {
    return Variation{std::move(label),
                     [loaded = std::move(loaded)](Subject& subject) { subject.files = loaded; }};
  };
  if (files.empty()) return {};
  if (!separatesFiles_) return {loading(joined(files), files)};
  Variations programs;
  for (const std::string& file : files) {
    const std::string name = joined({file});
    const auto namesakes =
        std::ranges::count(files, name, [](const std::string& other) { return joined({other}); });
    programs.push_back(loading(namesakes == 1 ? name : file, {file}));
  }
  return programs;
}

std::vector<Subject> Sweep::combinations(const std::vector<Variations>& dimensions) {
  std::vector<Subject> subjects(1);
  for (const Variations& variations : dimensions) {
    if (variations.empty()) continue;
    if (subjects.size() * variations.size() > kMostSubjects) {
      throw std::invalid_argument(formatted("the options make over {} subjects", kMostSubjects));
    }
    for (const Subject& general : std::exchange(subjects, {})) {
      for (const Variation& variation : variations) {
        Subject& subject = subjects.emplace_back(general);
        variation.apply(subject);
        addPart(subject.label, variation.label);
        if (variations.size() > 1) addPart(subject.name, variation.label);
      }
    }
  }
  if (subjects.size() == 1) subjects.front().name = subjects.front().label;
  return subjects;
}

std::vector<Subject> Sweep::subjects(const Operands& files, std::vector<std::string> others) const {
  if (goals_.empty()) throw std::invalid_argument("the lab needs a goal: -g GOAL");
  for (const Variation& goal : goals_) others.push_back(goal.label);

  std::vector dimensions{programsOf(files), goals_, declarations_, sharing_, recording_, presets_};
  for (const auto& cost : costs_) dimensions.push_back(cost.second);
  std::size_t settings = 1;
  for (const auto& parameter : parameters_) {
    if (std::ranges::none_of(others, [&](Word text) { return mentions(text, parameter.first); })) {
      throw std::invalid_argument("--param: no goal, --setup or --replace has the variable " +
                                  parameter.first);
    }
    dimensions.push_back(parameter.second);
    settings *= parameter.second.size();
  }

  // The parameters vary fastest.
  std::vector<Subject> subjects = combinations(dimensions);
  for (std::size_t index = 1; index < subjects.size(); ++index) {
    subjects[index].reference = index < settings ? 0 : index % settings;
  }
  return subjects;
}

}  // namespace orrery::repl::lab
