// What read_term/2 tells of where things were in the text. In each, reading began at `start`.
#pragma once

#include "builtins/io/stream.hpp"
#include "engine/task/context.hpp"
#include "parser/syntax_tree.hpp"

namespace orrery {

/// The stream's position at the first token.
Cell termPosition(Store& store, const syntax::Layout& layout, StreamPosition start);

/// From-To for a token, term_position/5 for a compound, and so on. These count characters.
Cell subtermPositions(Store& store, const syntax::SyntaxTree& tree, const StreamPosition& start);

/// A list of Position-Text.
Cell commentsTerm(Context& context, const syntax::Layout& layout, StreamPosition start);

}  // namespace orrery
