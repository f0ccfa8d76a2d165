// What a host's Term points to, when it is not a machine integer or a float.
#pragma once

#include "api/orrery.hpp"

namespace orrery::api {

struct TermNode {
  TermNode(Term::Kind kind, std::string_view text, std::vector<Term> children = {})
      : kind(kind), text(text), children(std::move(children)) {}
  /// Frees a chain of any depth without recursion.
  ~TermNode();
  TermNode(const TermNode&) = delete;
  TermNode& operator=(const TermNode&) = delete;

  Term::Kind kind;
  /// A name, a string's text, or the decimal digits of an integer that needs more than 64 bits.
  std::string text;
  /// A compound's arguments. A list's elements and then its tail, which is never a List. A
  /// fraction's numerator and denominator.
  std::vector<Term> children;
};

struct TermAccess {
  static Term make(Term::Kind kind, std::string_view text, std::vector<Term> children = {}) {
    return Term(std::make_shared<TermNode>(kind, text, std::move(children)));
  }
  /// Null for a float or a machine integer.
  static const TermNode* node(const Term& term) {
    const auto* node = std::get_if<Term::Node>(&term.value_);
    if (node == nullptr) return nullptr;
    return *node ? node->get() : emptyList();
  }
  /// What a null pointer stands for, so that [] costs no allocation and a moved-from Term is valid.
  static const TermNode* emptyList();
  /// Whether other terms may reach the same node.
  static bool isShared(const Term& term) {
    const auto* node = std::get_if<Term::Node>(&term.value_);
    return node != nullptr && node->use_count() > 1;
  }
  static TermNode* soleNode(Term& term) {
    const auto* node = std::get_if<Term::Node>(&term.value_);
    return node != nullptr && node->use_count() == 1 ? node->get() : nullptr;
  }
};

/// error(Formal, _).
Term errorBall(Term formal);
/// The start of Term::toString, short enough for a message.
std::string excerptOf(const Term& term);

}  // namespace orrery::api
