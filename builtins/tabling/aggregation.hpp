// Answer modes: what becomes of an answer whose key a table has already.
#pragma once

#include "builtins/tabling/task_tables.hpp"

namespace orrery::tabling {

/// Gives the current table a solution, as the term that holds its call's variables. If the
/// program's own predicates must be asked how it joins an older answer, this returns
/// join(Questions, HasChanged, Joined), where the questions bind the rest of Joined. Otherwise it
/// returns none.
Cell aggregate(Context& context, TaskTables& tables, Cell solution);

/// Makes these terms the current table's answer for their key.
void replaceAnswer(Context& context, TaskTables& tables, std::span<const Cell> terms);

}  // namespace orrery::tabling
