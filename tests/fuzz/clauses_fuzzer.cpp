// A libFuzzer target; scripts/fuzz runs it. The input is a source file. Each term in it must read
// back from what the writer makes of it, and each clause is compiled. Nothing is run.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <set>
#include <string>

#include "builtins/io/io.hpp"
#include "builtins/io/writer.hpp"
#include "engine/machine/linker.hpp"
#include "engine/program/database.hpp"
#include "engine/terms/errors.hpp"

namespace orrery {
namespace {

void checkReadsBack(Store& store, const syntax::Dialect& dialect, Cell term) {
  const std::string text = writeTerm(store, dialect, term, {.quoted = true});
  try {
    const ParsedTerm copy = parseTerm(store, dialect, text);
    const WriteOptions named{.quoted = true, .variableNames = copy.variableNames};
    const Store::Trial trial(store);
    if (writeTerm(store, dialect, copy.term, named) == text && store.unify(term, copy.term)) {
      return;
    }
  } catch (const PrologError&) {
    std::fputs("syntax error\n", stderr);
  }
  std::fprintf(stderr, "this does not read back: %s\n", text.c_str());
  std::abort();
}

// Null if the term is no clause.
Predicate* addAsClause(Database& database, Store& store, Cell term) {
  const bool isRule = store.hasFunctor(term, ":-"_atom, 2);
  const Cell head = isRule ? store.argument(term, 0) : term;
  if (!head.isCallable() || store.functorOf(head).arity() > Predicate::kMaxArity) return nullptr;
  try {
    const Cell body = convertToBody(store, isRule ? store.argument(term, 1) : "true"_cell);
    Predicate& predicate =
        database.defineInternal(store.atom("fuzzed").asAtom(), store.functorOf(head));
    database.addInternalClause(store, predicate, head, body);
    return &predicate;
  } catch (const PrologError&) {
    return nullptr;
  }
}

void readAndCompile(std::string_view bytes) {
  PrologSystem prolog({}, {});
  Store store(prolog.atoms, prolog.settings.memoryLimit);
  Io& io = prolog.io();
  InputStream source(memoryDevice(std::string(bytes)), {});
  std::set<Predicate*> predicates;
  while (true) {
    const syntax::Outcome outcome = source.getClause(io.reader, io.syntaxes.of(DialectId::Iso));
    if (outcome == syntax::Outcome::EndOfFile) break;
    if (outcome == syntax::Outcome::Error) continue;
    const Cell term = io.builder.build(store, io.reader.tree());
    checkReadsBack(store, io.syntaxes.of(DialectId::Iso), term);
    if (Predicate* predicate = addAsClause(prolog.database(), store, term))
      predicates.insert(predicate);
  }
  for (Predicate* predicate : predicates) prolog.linker().prepare(*predicate);
}

}  // namespace
}  // namespace orrery

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    orrery::readAndCompile({reinterpret_cast<const char*>(data), size});
  } catch (const std::bad_alloc&) {
    // A program would see a resource error, which is a correct answer.
  }
  return 0;
}
