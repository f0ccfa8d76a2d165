// The table of Prolog flags, and the predicates that read, set and create them.
#include "builtins/common/flags.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "builtins/common/builtin.hpp"
#include "builtins/common/on_behalf.hpp"
#include "builtins/io/io.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/program/database.hpp"

namespace orrery {
namespace {

struct Flag {
  std::string_view name;
  Cell (*get)(Context& context);
  /// False if the flag cannot have this value. Null if it is read-only.
  bool (*set)(Context& context, Cell value) = nullptr;
};

/// A flag whose values are atoms: `names` spells the values of a bool or an enum, in their order.
template <auto field, const auto& names>
constexpr Flag choiceFlag(std::string_view name) {
  return {name,
          [](Context& context) {
            return context.atom(names[static_cast<std::size_t>(field(context))]);
          },
          [](Context& context, Cell value) {
            if (!value.isAtom()) return false;
            const auto found = std::ranges::find(names, context.text(value));
            if (found == std::end(names)) return false;
            auto& setting = field(context);
            setting = static_cast<std::remove_reference_t<decltype(setting)>>(found - names);
            return true;
          }};
}

template <auto field, std::int64_t least, std::int64_t most>
constexpr Flag rangeFlag(std::string_view name) {
  return {name, [](Context& context) { return Cell::integer(field(context)); },
          [](Context& context, Cell value) {
            if (!value.isSmallInteger() || value.asInteger() < least || value.asInteger() > most) {
              return false;
            }
            field(context) = value.asInteger();
            return true;
          }};
}

template <std::int64_t value>
Cell fixedInteger(Context& context) {
  return context.integer(value);
}

Cell alwaysFalse(Context&) { return "false"_cell; }

constexpr std::string_view kOffOn[] = {"off", "on"};
constexpr std::string_view kQuotedAsNames[] = {"codes", "chars", "atom", "string"};
constexpr std::string_view kOnUnknownNames[] = {"error", "fail", "warning"};
constexpr std::string_view kOccursCheckNames[] = {"false", "true", "error"};
constexpr std::string_view kSharingNames[] = {"declared", "all", "none"};

auto& charConversionOf(Context& context) { return readingSyntax(context).convertCharacters; }
auto& doubleQuotesOf(Context& context) { return readingSyntax(context).doubleQuotes; }
auto& backQuotesOf(Context& context) { return readingSyntax(context).backQuotes; }
auto& debugOf(Context& context) { return context.prolog().flags().debug; }
auto& answerSizeOf(Context& context) { return context.prolog().flags().answerSize; }
auto& onUnknownOf(Context& context) { return context.prolog().settings.onUnknown; }
auto& occursCheckOf(Context& context) { return context.prolog().settings.occursCheck; }
template <bool ArithmeticRules::*rule>
auto& arithmeticRuleOf(Context& context) {
  return context.prolog().settings.arithmetic.*rule;
}
auto& workersOf(Context& context) { return context.prolog().settings.workers; }
auto& sharingOf(Context& context) { return context.prolog().settings.sharing; }

Cell programArguments(Context& context) {
  std::vector<Cell> atoms;
  for (const std::string& text : context.prolog().options.arguments) {
    atoms.push_back(context.atom(text));
  }
  return context.list(atoms);
}

Cell versionData(Context& context) {
  return context.compound("orrery",
                          {Cell::integer(ORRERY_VERSION_MAJOR), Cell::integer(ORRERY_VERSION_MINOR),
                           Cell::integer(ORRERY_VERSION_PATCH), kNil});
}

constexpr Flag kFlags[] = {
    {"bounded", alwaysFalse},
    {"max_integer", fixedInteger<INT64_MAX>},
    {"min_integer", fixedInteger<INT64_MIN>},
    {"integer_rounding_function", [](Context& context) { return context.atom("toward_zero"); }},
    {"max_arity", fixedInteger<Cell::kMaxArity>},
    choiceFlag<charConversionOf, kOffOn>("char_conversion"),
    choiceFlag<debugOf, kOffOn>("debug"),
    choiceFlag<onUnknownOf, kOnUnknownNames>("unknown"),
    choiceFlag<doubleQuotesOf, kQuotedAsNames>("double_quotes"),

    choiceFlag<backQuotesOf, kQuotedAsNames>("back_quotes"),
    rangeFlag<workersOf, 1, 1024>("workers"),
    choiceFlag<sharingOf, kSharingNames>("parallel"),
    rangeFlag<answerSizeOf, 0, Cell::kMaxInteger>("answer_size"),
    {"memory_limit",
     [](Context& context) {
       return context.integer(static_cast<std::int64_t>(context.prolog().settings.memoryLimit));
     }},
    {"max_tagged_integer", fixedInteger<Cell::kMaxInteger>},
    {"min_tagged_integer", fixedInteger<Cell::kMinInteger>},
    choiceFlag<occursCheckOf, kOccursCheckNames>("occurs_check"),
    // Only a dialect shows these, under names of its own.
    choiceFlag<arithmeticRuleOf<&ArithmeticRules::prefersRationals>, kOffOn>("$prefer_rationals"),
    choiceFlag<arithmeticRuleOf<&ArithmeticRules::allowsOverflow>, kOffOn>("$float_overflow"),
    choiceFlag<arithmeticRuleOf<&ArithmeticRules::allowsZeroDivision>, kOffOn>("$float_zero_div"),
    choiceFlag<arithmeticRuleOf<&ArithmeticRules::allowsUndefined>, kOffOn>("$float_undefined"),
    {"argv", programArguments},
    {"dialect", [](Context& context) { return context.atom("orrery"); }},
    {"version", fixedInteger<10000 * ORRERY_VERSION_MAJOR + 100 * ORRERY_VERSION_MINOR +
                             ORRERY_VERSION_PATCH>},
    {"version_data", versionData},
};

const Flag* findBuiltInFlag(std::string_view name) {
  const Flag* const found = std::ranges::find(kFlags, name, &Flag::name);
  return found == std::end(kFlags) ? nullptr : found;
}

/// Files for other systems set these to tune them. They change no answer, so setting is harmless.
constexpr std::string_view kIgnoredFlags[] = {"answer_write_options",
                                              "compiling",
                                              "debugger_print_options",
                                              "debugger_write_options",
                                              "discontiguous_warnings",
                                              "gc",
                                              "generate_debug_info",
                                              "optimise",
                                              "redefine_warnings",
                                              "single_var_warnings",
                                              "stack_limit",
                                              "toplevel_print_options",
                                              "verbose",
                                              "verbose_load"};

Flags::Created& expectCreatedFlag(Context& context, Cell name) {
  auto& created = context.prolog().flags().created;
  const auto found = created.find(context.text(name));
  if (found == created.end()) domainError(context, "prolog_flag", name);
  return found->second;
}

[[noreturn]] void flagValueError(Context& context, Cell name, Cell value) {
  domainError(context, "flag_value", context.compound("+"_atom, {name, value}));
}

/// From the narrowest: a flag created without a type gets the first that its value has.
constexpr std::string_view kFlagTypes[] = {"boolean", "atom", "integer", "float", "term"};

bool hasFlagType(const Store& store, Cell value, std::string_view type) {
  if (type == "boolean") return value == "true"_cell || value == "false"_cell;
  if (type == "atom") return value.isAtom();
  if (type == "integer") return store.isInteger(value);
  return type == "term" || store.isFloat(value);
}

Record recordFlagValue(Context& context, Cell name, Cell value, std::string_view type) {
  if (!isGround(context, value)) instantiationError(context);
  if (!hasFlagType(context, value, type)) flagValueError(context, name, value);
  forEachSubterm(context, value, [&](Cell subterm) {
    if (subterm.isCallable()) context.atoms().pin(context.functorOf(subterm).name());
    return true;
  });
  return {context, value};
}

bool currentFlag(Context& context, const Cell* arguments) {
  const Flag* const flag = findBuiltInFlag(context.text(expectAtom(context, arguments[0])));
  return context.unify(
      arguments[1], flag != nullptr ? flag->get(context)
                                    : expectCreatedFlag(context, arguments[0]).value.load(context));
}

bool flagNames(Context& context, const Cell* arguments) {
  std::vector<Cell> names;
  for (const Flag& flag : kFlags) {
    if (!flag.name.starts_with('$')) names.push_back(context.atom(flag.name));
  }
  for (const auto& [name, flag] : context.prolog().flags().created) {
    names.push_back(context.atom(name));
  }
  return context.unify(arguments[0], context.list(names));
}

bool setFlag(Context& context, const Cell* arguments) {
  const Cell name = arguments[0];
  const Cell value = arguments[1];
  if (value.isVariable()) instantiationError(context);
  context.needs(Effect::Exclusive);
  if (name == "occurs_check"_cell) context.prolog().database().prepareOccursCheck(context);
  if (const Flag* const flag = findBuiltInFlag(context.text(expectAtom(context, name)))) {
    if (flag->set == nullptr) permissionError(context, "modify", "flag", name);
    if (!flag->set(context, value)) flagValueError(context, name, value);
    ++ioOf(context).syntaxes.version;
    return true;
  }
  const std::string_view text = context.text(name);
  if (std::ranges::count(kIgnoredFlags, text) != 0 &&
      !context.prolog().flags().created.contains(text)) {
    return true;
  }
  Flags::Created& flag = expectCreatedFlag(context, name);
  if (flag.readOnly) permissionError(context, "modify", "flag", name);
  Record record = recordFlagValue(context, name, value, flag.type);
  chargeSetting(context, flag.value.cells().size_bytes(), record.cells().size_bytes());
  flag.value = std::move(record);
  return true;
}

bool createFlag(Context& context, const Cell* arguments) {
  const Cell name = arguments[0];
  const Cell value = arguments[1];
  const std::string text(context.text(expectAtom(context, name)));
  Flags::Created flag;
  flag.type = *std::ranges::find_if(
      kFlagTypes, [&](std::string_view type) { return hasFlagType(context, value, type); });
  bool keep = false;
  for (const Cell option : expectList(context, arguments[2])) {
    if (!isGround(context, option)) instantiationError(context);
    const bool wellFormed = option.isStructure() && context.functorOf(option).arity() == 1 &&
                            context.argument(option, 0).isAtom();
    if (!wellFormed) domainError(context, "flag_option", option);
    const std::string_view key = context.text(context.functorOf(option).name());
    const std::string_view choice = context.text(context.argument(option, 0));
    if (key == "type" && std::ranges::count(kFlagTypes, choice) != 0) {
      flag.type = choice;
    } else if (key == "access" && (choice == "read_only" || choice == "read_write")) {
      flag.readOnly = choice == "read_only";
    } else if (key == "keep" && (choice == "true" || choice == "false")) {
      keep = choice == "true";
    } else {
      domainError(context, "flag_option", option);
    }
  }
  if (findBuiltInFlag(text) != nullptr) return keep || setFlag(context, arguments);

  context.needs(Effect::Exclusive);
  auto& created = context.prolog().flags().created;
  const auto bytesOf = [&text](const Flags::Created& each) {
    return 2 * sizeof each + text.size() + each.value.cells().size_bytes();
  };
  const auto old = created.find(text);
  if (old != created.end()) {
    if (keep) return true;
    if (old->second.readOnly) permissionError(context, "modify", "flag", name);
  }
  flag.value = recordFlagValue(context, name, value, flag.type);
  chargeSetting(context, old == created.end() ? 0 : bytesOf(old->second), bytesOf(flag));
  created[text] = std::move(flag);
  return true;
}

/// '$module_unknown'(+Module, ?Value) reads the flag unknown of one module, or sets it.
bool moduleUnknown(Context& context, const Cell* arguments) {
  Database& database = context.prolog().database();
  const Atom module = database.homeOf(expectAtom(context, arguments[0]));
  if (arguments[1].isVariable()) {
    const auto action = static_cast<std::size_t>(database.onUnknownIn(module));
    return context.unify(arguments[1], context.atom(kOnUnknownNames[action]));
  }
  const auto* found =
      std::ranges::find(kOnUnknownNames, context.text(expectAtom(context, arguments[1])));
  if (found == std::end(kOnUnknownNames)) domainError(context, "unknown", arguments[1]);
  database.setOnUnknown(context, module, static_cast<OnUnknown>(found - kOnUnknownNames));
  return true;
}

/// '$is_flag'(+Name)
bool isFlag(Context& context, const Cell* arguments) {
  const std::string_view name = context.text(expectAtom(context, arguments[0]));
  return findBuiltInFlag(name) != nullptr || context.prolog().flags().created.contains(name);
}

constexpr Builtin kFlagBuiltins[] = {
    {"$module_unknown", 2, Effect::Ordered, moduleUnknown},
    {"$is_flag", 1, Effect::Reads, isFlag},
    {"$current_prolog_flag", 2, Effect::Reads, onBehalf<currentFlag, 2>},
    {"$flag_names", 1, Effect::Reads, flagNames},
    {"set_prolog_flag", 2, Effect::Exclusive, setFlag,
     "set_prolog_flag(+Flag, +Value): Changes a flag."},
    {"create_prolog_flag", 3, Effect::Exclusive, createFlag,
     "create_prolog_flag(+Flag, +Value, +Options): Makes a new flag; options are type/1, access/1 "
     "and keep/1."},
};

}  // namespace

BuiltinTable flagBuiltins() { return kFlagBuiltins; }

}  // namespace orrery
