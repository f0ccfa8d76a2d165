// Answer modes: what becomes of an answer whose key a table has already.
#pragma once

#include "builtins/tabling/task_tables.hpp"

namespace orrery::tabling {

/// Joins a solution, given as the term that holds its call's variables, to the current table's
/// answer of that number. If the program's own predicates must be asked, it returns
/// join(Questions, Joined), where the questions bind the rest of Joined. Otherwise it returns none.
Cell joinAnswer(Context& context, TaskTables& tables, std::uint32_t number, Cell solution);

/// Makes these terms the values of the current table's answer that has their key.
void replaceAnswer(Context& context, TaskTables& tables, std::span<const Cell> terms);

}  // namespace orrery::tabling
