// The operator table: a plain value that the reader and the writer consult and op/3 changes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parser/flat_map.hpp"

namespace orrery::syntax {

inline constexpr int kMaxPriority = 1200;
inline constexpr int kCommaPriority = 1000;
inline constexpr int kArgumentPriority = 999;

enum class Specifier : std::uint8_t { Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf };

std::string_view nameOf(Specifier specifier);
std::optional<Specifier> specifierNamed(std::string_view name);

constexpr bool isPrefix(Specifier specifier) { return specifier <= Specifier::Fy; }
constexpr bool isPostfix(Specifier specifier) { return specifier >= Specifier::Xf; }
constexpr bool isInfix(Specifier specifier) {
  return !isPrefix(specifier) && !isPostfix(specifier);
}

struct Operator {
  int priority = 0;  // 0 when there is no such operator
  Specifier specifier = Specifier::Fx;

  explicit operator bool() const { return priority > 0; }

  // The highest priorities that its operands may have.
  [[nodiscard]] int leftPriority() const {
    return specifier == Specifier::Yfx || specifier == Specifier::Yf ? priority : priority - 1;
  }
  [[nodiscard]] int rightPriority() const {
    return specifier == Specifier::Xfy || specifier == Specifier::Fy ? priority : priority - 1;
  }
};

// Every role that one name has.
struct OperatorRoles {
  Operator prefix;
  Operator infix;
  Operator postfix;
  // Operators only where the text would otherwise be a syntax error. To the writer and to
  // current_op/3 they are no operators at all.
  Operator softPrefix;
  Operator softInfix;

  [[nodiscard]] bool any() const { return prefix || infix || postfix; }
};

class OperatorTable {
 public:
  struct Entry {
    std::string name;
    Operator definition;
  };

  // The ISO table, the declarations and comparisons that other systems share, and the soft
  // operators of old programs and of tabling.
  OperatorTable();
  // The same, and those that SWI-Prolog always has.
  static OperatorTable swi();
  // One that shows the operators of another, except for the names that it is given itself. The
  // other must outlive it.
  static OperatorTable over(const OperatorTable& outer) { return OperatorTable(&outer); }

  // A copy of what it has been given itself, over another table.
  [[nodiscard]] OperatorTable movedOver(const OperatorTable& outer) const;
  // A copy that needs no other table.
  [[nodiscard]] OperatorTable flattened() const;

  // Priority 0 removes the operator. What ISO forbids is for the caller to refuse.
  void define(std::string_view name, int priority, Specifier specifier);

  [[nodiscard]] OperatorRoles find(std::string_view name) const {
    if (name.empty() || initials_[static_cast<unsigned char>(name.front())]) {
      if (const auto found = roles_.find(name); found != roles_.end()) return found->second;
    }
    return outer_ == nullptr ? OperatorRoles{} : outer_->find(name);
  }

  // Whether `define` has made room for the name, which it keeps.
  [[nodiscard]] bool hasEntry(std::string_view name) const { return roles_.contains(name); }

  // What it has been given itself, and the way to give that to another.
  [[nodiscard]] const FlatMap<std::string, OperatorRoles>& own() const { return roles_; }
  OperatorRoles& rolesOf(std::string_view name);

  // By falling priority, then by name.
  [[nodiscard]] std::vector<Entry> entries() const;

 private:
  explicit OperatorTable(const OperatorTable* outer) : outer_(outer) {}

  const OperatorTable* outer_ = nullptr;
  FlatMap<std::string, OperatorRoles> roles_;
  std::array<bool, 256> initials_{};  // spares most atoms the hash look-up
};

}  // namespace orrery::syntax
