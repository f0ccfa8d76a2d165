#pragma once

namespace orrery {

/// The cores that this process may use, by its affinity and its container's quota.
unsigned usableCores();

}  // namespace orrery
