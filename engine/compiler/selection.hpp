#pragma once

#include <deque>

#include "engine/compiler/knowledge.hpp"

namespace orrery::compiler {

/// Emits the decision tree of a predicate, with the clauses at its leaves. Throws TooLarge.
void selectAmong(const std::deque<SourceClause>& clauses, const Knowledge& onEntry,
                 Database& database, Listing& listing, Code& code);

}  // namespace orrery::compiler
