// The ways in which SWI-Prolog writes a term.
#pragma once

#include "builtins/io/writer.hpp"

namespace orrery::swi {

inline constexpr WriteOptions kAsCanonical{
    .quoted = true, .ignoreOperators = true, .letterVariables = true};
/// That of term_to_atom/2.
inline constexpr WriteOptions kAsTermText{.quoted = true, .escapes = Escapes::None};

/// The options of write_term/3, and whether portray/1 is to be asked. They may be a dict, and each
/// may be Name(Value), Name = Value, or the bare name of a flag. Unknown ones are passed over.
WriteOptions expectWriteOptions(Store& store, Cell list, bool& portray);

}  // namespace orrery::swi
