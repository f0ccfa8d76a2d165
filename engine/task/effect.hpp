// What a builtin may do, which decides how far its task can run ahead.
//
// Each effect allows all that those before it do, except that only Host runs on the host's thread.
// A builtin that only sometimes needs more asks for it when the time comes: Context::requireTurn
// gives it the rights of Ordered, and then Context::stopSpeculation those of Exclusive. A checked
// build aborts if one uses a right that it has neither declared nor asked for.
#pragma once

#include <cstdint>
#include <string_view>

namespace orrery {

enum class Effect : std::uint8_t {
  /// Reads and changes only the terms that it is given.
  Pure,
  /// Also its own task's state, which no other task sees: roots, bags, choice points, the ball.
  Local,
  /// Also reads what only Exclusive builtins change, or what it announces to Context::reads.
  Reads,
  /// Also writes text with Context::emit.
  Output,
  /// Also opens, reads and closes streams of the task's own.
  Streams,
  /// Waits until its task is due. May change what no speculative task reads (input, files, random
  /// numbers), and what it announces to Context::writes.
  Ordered,
  /// As Ordered, and runs on the thread that asked for the answer.
  Host,
  /// As Ordered, and all speculative work is thrown away first. May change anything: operators,
  /// flags, the stream table, the program.
  Exclusive,
};

constexpr std::string_view nameOf(Effect effect) {
  switch (effect) {
    case Effect::Pure: return "Pure";
    case Effect::Local: return "Local";
    case Effect::Reads: return "Reads";
    case Effect::Output: return "Output";
    case Effect::Streams: return "Streams";
    case Effect::Ordered: return "Ordered";
    case Effect::Host: return "Host";
    case Effect::Exclusive: break;
  }
  return "Exclusive";
}

/// The one place that relies on the order above.
constexpr bool allows(Effect granted, Effect needed) { return needed <= granted; }

constexpr bool waitsForTurn(Effect effect) { return allows(effect, Effect::Ordered); }

}  // namespace orrery
