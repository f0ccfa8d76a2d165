// The state of reading and writing that an engine's tasks share.
//
// The layers of this folder, lowest first: devices move bytes; streams buffer, decode and count;
// the stream table names them, and a view adds one task's own; term_text and the writer turn text
// into terms and back; and the files that end in _builtins.cpp check arguments and join the two
// halves.
//
// Output builtins may run ahead on several threads at once, so they only build text and emit it.
// Input builtins claim their stream, which means waiting for their turn unless the task opened it.
// Whatever changes the syntax or the table discards all speculation first.
#pragma once

#include "builtins/common/prolog_system.hpp"
#include "builtins/io/stream_table.hpp"
#include "builtins/io/syntax_table.hpp"
#include "builtins/io/system/belongings.hpp"
#include "builtins/io/term_text.hpp"
#include "parser/reader.hpp"

namespace orrery {

class Io {
 public:
  Io(Waiter waiter, Budget& storage) : streams(std::move(waiter), storage) {}
  /// With the other's syntax, but not its streams.
  Io(Waiter waiter, Budget& storage, Kinship kinship, const Io& other)
      : syntaxes(kinship, other.syntaxes), streams(std::move(waiter), storage) {}

  SyntaxTable syntaxes;
  TemporaryFiles temporaryFiles;
  Children children;
  StreamTable streams;

  /// For loading, which only the task that is due does.
  syntax::Reader reader;
  TermBuilder builder;
};

inline Io& ioOf(const Context& context) { return context.prolog().io(); }
/// The two for the builtin that is running.
inline syntax::Dialect& readingSyntax(const Context& context) {
  return ioOf(context).syntaxes.forReading(context.dialect());
}
inline syntax::Dialect& writingSyntax(const Context& context) {
  return ioOf(context).syntaxes.of(context.dialect());
}
inline const Waiter& waiterOf(const Context& context) {
  return ioOf(context).streams.devices.waiter;
}

}  // namespace orrery
