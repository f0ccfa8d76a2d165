#include "repl/lab/loading.hpp"

#include <set>

#include "repl/raw_text.hpp"

namespace orrery::repl::lab {
namespace {

std::set<std::string> variablesOf(const Term& whole) {
  std::set<std::string> names;
  for (std::vector<Term> open{whole}; !open.empty();) {
    const Term term = std::move(open.back());
    open.pop_back();
    if (term.isVariable() && !term.name().empty()) {
      names.insert(term.name());
    } else if (term.kind() == Term::Kind::Compound) {
      open.insert(open.end(), term.arguments().begin(), term.arguments().end());
    } else if (term.kind() == Term::Kind::List) {
      open.insert(open.end(), term.elements().begin(), term.elements().end());
      open.push_back(term.tail());
    }
  }
  return names;
}

}  // namespace

LoadedSubject::LoadedSubject(Engine& engine, const Plan& plan, const Subject& subject)
    : engine_(engine), plan_(plan), subject_(subject) {
  if (subject.ignoresOwnDeclarations) engine.once("assertz('$ignoring_parallel')");
  if (const std::size_t count = subject.files.size(); count > 1) {
    engine.once("'$expect_files'(" + std::to_string(count) + ")");
  }
  for (const std::string& file : subject.files) engine.consultFile(file);

  for (const auto& [variable, value] : subject.settings) {
    values_[variable] = read(value, "the value of " + variable);
  }
  if (!plan.replacements.empty()) {
    std::vector<Term> clauses;
    for (Word text : plan.replacements) clauses.push_back(read(text, "the clause for --replace"));
    run(Term::compound("$replace_for_lab", {Term::list(clauses)}), "--replace");
  }
  if (subject.declarations.empty()) return;
  engine.once("'$declare_for_lab'(Indicators)",
              {{"Indicators", read(subject.declarations, "the declaration")}});
}

void LoadedSubject::setUp() {
  Term goal = read(subject_.goal, "the goal");
  if (!plan_.setups.empty()) {
    // The goal's variables stay in the engine, where they keep their aliases and constraints.
    std::vector<Term> variables;
    for (const std::string& name : variablesOf(goal)) {
      if (!values_.contains(name)) variables.push_back(Term::variable(name));
    }
    const std::vector<Term> saved{"$lab_variables", Term::list(variables)};
    Term settingUp = Term::compound("nb_setval", saved);
    for (auto text = plan_.setups.rbegin(); text != plan_.setups.rend(); ++text) {
      settingUp = Term::compound(",", {read(*text, "the setup goal"), settingUp});
    }
    if (!run(settingUp, "the setup goal threw")) throw Exception("the setup goal failed");
    goal = Term::compound(",", {Term::compound("nb_getval", saved), goal});
  }
  goal_ = engine_.prepareTerm(goal);
  goalValues_ = valuesIn(goal);
}

Term LoadedSubject::read(const std::string& text, const std::string& what) {
  try {
    return parseRaw(engine_, text);
  } catch (const PrologException& error) {
    // A syntax error's message starts with a place in a file that the text does not have.
    const std::string message = error.what();
    const std::size_t start = message.find("syntax error");
    if (start == std::string::npos) throw;
    throw Exception(what + " has a " + message.substr(start));
  }
}

std::optional<Answer> LoadedSubject::run(const Term& goal, const std::string& what) {
  try {
    return engine_.prepareTerm(goal).once(valuesIn(goal));
  } catch (const PrologException& error) {
    throw Exception(what + ": " + error.what());
  }
}

Parameters LoadedSubject::valuesIn(const Term& term) const {
  const std::set<std::string> names = variablesOf(term);
  Parameters found;
  for (const auto& [name, value] : values_) {
    if (names.contains(name)) found.push_back({name, value});
  }
  return found;
}

}  // namespace orrery::repl::lab
