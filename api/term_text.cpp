// A host's term as text. It has no engine, and so no operators.

#include <algorithm>
#include <unordered_map>

#include "api/term_node.hpp"
#include "engine/process/thread_modes.hpp"
#include "parser/characters.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

using api::TermAccess;
using api::TermNode;

bool allCharacters(std::string_view text, bool (*test)(char32_t)) {
  while (!text.empty()) {
    if (!test(syntax::takeCharacter(text))) return false;
  }
  return true;
}

std::string inQuotes(std::string_view name, char quote) {
  std::string text(1, quote);
  while (!name.empty()) {
    const char32_t code = syntax::takeCharacter(name);
    if (code == static_cast<char32_t>(quote) || code == '\\') text += '\\';
    if (code == ' ' || syntax::isPrintable(code)) {
      syntax::appendCharacter(text, code);
    } else {
      text += formatted("\\x{:x}\\", std::uint32_t{code});
    }
  }
  return text + quote;
}

// Symbols are always quoted: any of them may be an operator where the text is read.
std::string quotedName(std::string_view name) {
  const bool isWord =
      !name.empty() &&
      syntax::classify(syntax::firstCharacter(name).code) == syntax::CharacterClass::Small &&
      allCharacters(name, syntax::isAlphanumeric);
  return isWord || name == "[]" ? std::string(name) : inQuotes(name, '\'');
}

std::string floatWithFraction(double value) {
  std::string text = withStandardModes([value] { return formatted("{}", value); });
  if (text.find_first_of(".n") == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".0");
  }
  return text;
}

class PlainWriter {
 public:
  std::string write(const Term& term, std::size_t limit) {
    open(term);
    while (!unfinished_.empty()) {
      if (text_.size() > limit) return text_ + "...";
      advance();
    }
    return std::move(text_);
  }

 private:
  struct Unfinished {
    const TermNode* node;
    std::size_t written;
  };

  void open(const Term& term) {
    const TermNode* node = TermAccess::node(term);
    switch (term.kind()) {
      case Term::Kind::Variable: text_ += nameOf(*node); return;
      case Term::Kind::Integer:
        text_ += node != nullptr ? node->text : std::to_string(term.as<std::int64_t>());
        return;
      case Term::Kind::Float: text_ += floatWithFraction(term.as<double>()); return;
      case Term::Kind::Atom: text_ += quotedName(node->text); return;
      case Term::Kind::String: text_ += inQuotes(node->text, '"'); return;
      case Term::Kind::Rational:
        text_ += term.numerator().toString() + 'r' + term.denominator().toString();
        return;
      case Term::Kind::List: text_ += '['; break;
      case Term::Kind::Compound: text_ += quotedName(node->text) + '('; break;
    }
    unfinished_.push_back({node, 0});
  }

  void advance() {
    const TermNode& node = *unfinished_.back().node;
    const std::size_t index = unfinished_.back().written++;
    const bool isList = node.kind == Term::Kind::List;
    const bool atTail = isList && index + 1 == node.children.size();
    if (index == node.children.size() || (atTail && node.children.back().is("[]"))) {
      text_ += isList ? ']' : ')';
      unfinished_.pop_back();
      return;
    }
    if (index > 0) text_ += atTail ? '|' : ',';
    open(node.children[index]);
  }

  std::string nameOf(const TermNode& variable) {
    if (!variable.text.empty()) return variable.text;
    return formatted("_{}", numbers_.try_emplace(&variable, numbers_.size()).first->second);
  }

  std::string text_;
  std::vector<Unfinished> unfinished_;
  std::unordered_map<const TermNode*, std::size_t> numbers_;
};

}  // namespace

std::string Term::toString() const { return PlainWriter().write(*this, std::string::npos); }

PrologException::PrologException(const Term& ball) : PrologException(ball, api::excerptOf(ball)) {}

std::string api::excerptOf(const Term& term) { return PlainWriter().write(term, 80); }

}  // namespace orrery
