#include "parser/operators.hpp"

#include <algorithm>
#include <tuple>

namespace orrery::syntax {
namespace {

constexpr std::array<std::string_view, 7> kSpecifierNames{"fx",  "fy", "xfx", "xfy",
                                                          "yfx", "xf", "yf"};

struct Row {
  int priority;
  Specifier specifier;
  std::string_view names;
};

constexpr std::array kOperators{
    Row{1200, Specifier::Xfx, ":- -->"},
    Row{1200, Specifier::Fx, ":- ?-"},
    Row{1150, Specifier::Fx, "dynamic discontiguous initialization meta_predicate multifile"},
    Row{1105, Specifier::Xfy, "|"},
    Row{1100, Specifier::Xfy, ";"},
    Row{1050, Specifier::Xfy, "-> *->"},
    Row{1000, Specifier::Xfy, ","},
    Row{900, Specifier::Fy, "\\+"},
    Row{700, Specifier::Xfx, R"(= \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >= =@= \=@=)"},
    Row{600, Specifier::Xfy, ":"},
    Row{500, Specifier::Yfx, "+ - /\\ \\/"},
    Row{400, Specifier::Yfx, "* / // rem mod div xor << >>"},
    Row{200, Specifier::Xfx, "**"},
    Row{200, Specifier::Xfy, "^"},
    Row{200, Specifier::Fy, "- + \\"},
};

constexpr std::array kSwiOperators{
    Row{1200, Specifier::Xfx, "=>"},
    Row{1150, Specifier::Fx,
        "public table volatile module_transparent thread_local thread_initialization"},
    Row{800, Specifier::Xfx, ":="},
    Row{700, Specifier::Xfx, "as >:< :<"},
    Row{400, Specifier::Yfx, "rdiv"},
    Row{100, Specifier::Yfx, "."},
    Row{1, Specifier::Fx, "$"},
};

constexpr std::array kSoftOperators{
    Row{1150, Specifier::Fx, "parallel mode public wait block table volatile module_transparent"},
    Row{900, Specifier::Fy, "not tnot"},
    Row{700, Specifier::Xfx, "as"},
};

template <typename Action>
void forEachWord(std::string_view words, Action action) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    action(word);
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
}

}  // namespace

std::string_view nameOf(Specifier specifier) {
  return kSpecifierNames.at(static_cast<std::size_t>(specifier));
}

std::optional<Specifier> specifierNamed(std::string_view name) {
  const auto* found = std::find(kSpecifierNames.begin(), kSpecifierNames.end(), name);
  if (found == kSpecifierNames.end()) return std::nullopt;
  return static_cast<Specifier>(found - kSpecifierNames.begin());
}

OperatorTable::OperatorTable() {
  for (const Row& row : kOperators) {
    forEachWord(row.names, [&](auto name) { define(name, row.priority, row.specifier); });
  }
  for (const Row& row : kSoftOperators) {
    forEachWord(row.names, [&](auto name) {
      OperatorRoles& roles = rolesOf(name);
      (isPrefix(row.specifier) ? roles.softPrefix : roles.softInfix) = {row.priority,
                                                                        row.specifier};
    });
  }
}

OperatorTable OperatorTable::swi() {
  OperatorTable table;
  for (const Row& row : kSwiOperators) {
    forEachWord(row.names, [&](auto name) { table.define(name, row.priority, row.specifier); });
  }
  return table;
}

OperatorTable OperatorTable::movedOver(const OperatorTable& outer) const {
  OperatorTable copy = *this;
  copy.outer_ = &outer;
  return copy;
}

OperatorTable OperatorTable::flattened() const {
  if (outer_ == nullptr) return *this;
  OperatorTable copy = outer_->flattened();
  for (const auto& [name, roles] : roles_) copy.rolesOf(name) = roles;
  return copy;
}

OperatorRoles& OperatorTable::rolesOf(std::string_view name) {
  const OperatorRoles inherited = outer_ == nullptr ? OperatorRoles{} : outer_->find(name);
  if (!name.empty()) initials_[static_cast<unsigned char>(name.front())] = true;
  return roles_.try_emplace(std::string(name), inherited).first.value();
}

void OperatorTable::define(std::string_view name, int priority, Specifier specifier) {
  OperatorRoles& roles = rolesOf(name);
  const Operator definition{priority, specifier};
  if (isPrefix(specifier)) {
    roles.prefix = definition;
    roles.softPrefix = {};
  } else if (isPostfix(specifier)) {
    roles.postfix = definition;
  } else {
    roles.infix = definition;
    roles.softInfix = {};
  }
}

std::vector<OperatorTable::Entry> OperatorTable::entries() const {
  std::vector<Entry> entries = outer_ == nullptr ? std::vector<Entry>() : outer_->entries();
  std::erase_if(entries, [this](const Entry& entry) { return hasEntry(entry.name); });
  for (const auto& [name, roles] : roles_) {
    for (const Operator& definition : {roles.prefix, roles.infix, roles.postfix}) {
      if (definition) entries.push_back({name, definition});
    }
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& left, const Entry& right) {
    return std::tie(right.definition.priority, left.name, left.definition.specifier) <
           std::tie(left.definition.priority, right.name, right.definition.specifier);
  });
  return entries;
}

}  // namespace orrery::syntax
