// Grammar rules to clauses.
#pragma once

#include "engine/terms/store.hpp"

namespace orrery {

/// The clause `Head :- Body` for a term `Head --> Body`. Raises ISO errors.
Cell translateGrammarRule(Store& store, Cell rule, DialectId dialect = DialectId::Iso);

}  // namespace orrery
