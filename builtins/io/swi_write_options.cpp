#include "builtins/io/swi_write_options.hpp"

#include <algorithm>
#include <optional>

#include "builtins/common/builtin.hpp"
#include "builtins/terms/dicts.hpp"

namespace orrery::swi {
namespace {

class WriteOptionReader {
 public:
  explicit WriteOptionReader(Store& store) : store_(store) {}

  void readList(Cell list) {
    if (store_.skipList(list).tail.isList()) typeError(store_, "list", list);
    for (; list.isList(); list = store_.argument(list, 1)) read(store_.argument(list, 0));
    if (list != kNil) rejectTerm(store_, "list", list);
  }

  void readDict(Cell dict) {
    for (const auto [value, key] : entriesOf(store_, dict)) {
      if (const Cell name = store_.deref(key); name.isAtom()) set(name, store_.deref(value));
    }
  }

  [[nodiscard]] bool portrays() const { return (portrays_ || hasPortrayGoal_) && !isPortrayed_; }

  [[nodiscard]] WriteOptions finish() {
    options_.numberVariables = numberVariables_.value_or(portrays_);
    if (dotLists_ || noLists_) options_.lists = dotLists_ ? ListForm::Dots : ListForm::Cells;
    options_.escapes = !escapes_ ? Escapes::None : unicode_ ? Escapes::Unicode : Escapes::Numbered;
    return options_;
  }

 private:
  void read(Cell option) {
    if (store_.hasFunctor(option, "="_atom, 2) && store_.argument(option, 0).isAtom()) {
      set(store_.argument(option, 0), store_.argument(option, 1));
    } else if (option.isStructure() && store_.functorOf(option).arity() == 1) {
      set(Cell::atom(store_.functorOf(option).name()), store_.argument(option, 0));
    } else if (bool* const flag = option.isAtom() ? flagNamed(store_.text(option)) : nullptr) {
      *flag = true;
    } else {
      rejectTerm(store_, "option", option);
    }
  }

  bool* flagNamed(std::string_view name) {
    if (name == "quoted") return &options_.quoted;
    if (name == "numbervars") return &numberVariables_.emplace();
    if (name == "ignore_ops") return &options_.ignoreOperators;
    if (name == "portray" || name == "portrayed") return &portrays_;
    if (name == "fullstop") return &options_.fullStop;
    if (name == "nl") return &options_.newline;
    if (name == "dotlists") return &dotLists_;
    if (name == "no_lists") return &noLists_;
    if (name == "brace_terms") return &options_.keepBraces;
    if (name == "character_escapes") return &escapes_;
    if (name == "character_escapes_unicode") return &unicode_;
    if (name == "$portrayed") return &isPortrayed_;
    if (name == "$verbatim") return &options_.verbatim;
    if (name == "cycles" || name == "partial") return &withoutEffect_;
    return nullptr;
  }

  void set(Cell key, Cell value) {
    const std::string_view name = store_.text(key);
    if (bool* const flag = flagNamed(name)) {
      *flag = truthOf(value);
    } else if (name == "max_depth") {
      const std::int64_t depth = expectInteger(store_, value);
      options_.maxDepth = depth == 0 ? SIZE_MAX : std::max<std::int64_t>(depth, 0);
    } else if (name == "priority") {
      const std::int64_t priority = expectInteger(store_, value);
      if (priority < 0 || priority > syntax::kMaxPriority) {
        domainError(store_, "operator_priority", value);
      }
      options_.priority = static_cast<int>(priority);
    } else if (name == "spacing") {
      const std::string_view spacing = store_.text(expectAtom(store_, value));
      options_.spacious = spacing == "next_argument";
      if (!options_.spacious && spacing != "standard") domainError(store_, "spacing", value);
    } else if (name == "variable_names") {
      checkNames(value);
      options_.variableNames = value;
    } else if (name == "module") {
      options_.module = expectAtom(store_, value);
    } else if (name == "portray_goal") {
      hasPortrayGoal_ = true;
    }
  }

  bool truthOf(Cell value) const {
    const std::string_view word = value.isAtom() ? store_.text(value) : "";
    if (word == "true" || word == "on" || value == Cell::integer(1)) return true;
    if (word == "false" || word == "off" || value == Cell::integer(0)) return false;
    rejectTerm(store_, "bool", value);
  }

  void checkNames(Cell names) const {
    for (const Cell pair : expectList(store_, names)) {
      if (!store_.hasFunctor(pair, "="_atom, 2)) rejectTerm(store_, "variable_assignment", pair);
      const Cell name = store_.argument(pair, 0);
      if (!isVariableName(store_.text(expectAtom(store_, name)))) {
        domainError(store_, "variable_name", name);
      }
    }
  }

  Store& store_;
  WriteOptions options_{.keepBraces = true};
  std::optional<bool> numberVariables_;
  bool portrays_ = false;
  bool hasPortrayGoal_ = false;
  /// The portrayals are already in the term.
  bool isPortrayed_ = false;
  bool dotLists_ = false;
  bool noLists_ = false;
  bool escapes_ = true;
  bool unicode_ = true;
  bool withoutEffect_ = false;
};

}  // namespace

WriteOptions expectWriteOptions(Store& store, Cell list, bool& portray) {
  WriteOptionReader reader(store);
  isDict(store, list) ? reader.readDict(list) : reader.readList(list);
  portray = reader.portrays();
  return reader.finish();
}

}  // namespace orrery::swi
