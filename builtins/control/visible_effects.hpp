// Whether the text of a goal, or of the program's rules that it can reach, names an effect.
#pragma once

#include "engine/task/context.hpp"

namespace orrery {

/// An effect is throw/1, or a builtin that writes or waits for its turn. Any subterm counts as a
/// possible goal or closure, so the answer may be yes in vain. Of a very large program it looks at
/// only what is nearest. Needs Effect::Reads.
bool showsEffects(Context& context, Cell qualifiedGoal);

}  // namespace orrery
