// Arguments, file names and typed lines are bytes, which need not be UTF-8. They go to the engine
// as they are, and its reader reports a faulty one as a syntax error.
#pragma once

#include <string>
#include <vector>

#include "api/orrery.hpp"

namespace orrery::repl {

inline Term rawAtoms(const std::vector<std::string>& texts) {
  std::vector<Term> atoms;
  atoms.reserve(texts.size());
  for (const std::string& text : texts) atoms.push_back(Term::rawAtom(text));
  return Term::list(std::move(atoms));
}

inline Term parseRaw(Engine& engine, std::string_view text) {
  try {
    return engine.parse(text);
  } catch (const InvalidText&) {
    return engine.once("term_to_atom(Term, Text)", {{"Text", Term::rawAtom(text)}}).value()["Term"];
  }
}

}  // namespace orrery::repl
