#pragma once

namespace orrery {

/// If descriptor 0, 1 or 2 is closed, the next file to be opened would take its number, and then
/// the text that is meant for that standard stream. This fills each such number with a descriptor
/// that acts as a closed one: it can be neither read nor written, and no command inherits it.
void reserveStandardDescriptors();

}  // namespace orrery
