// An orrery_term is a Term under another name, so the parts of one can be lent without copying.
#pragma once

#include "api/orrery.h"
#include "api/orrery.hpp"

namespace orrery::api {

inline const orrery_term* lend(const Term& term) {
  return reinterpret_cast<const orrery_term*>(&term);
}

/// Null is what a constructor gives when it fails, so it may well be passed on.
inline const Term& termOf(const orrery_term* term) {
  if (term == nullptr) throw std::invalid_argument("a term is NULL");
  return *reinterpret_cast<const Term*>(term);
}

/// No exception may pass into C.
template <class Action>
auto orZero(Action action) noexcept -> decltype(action()) {
  try {
    return action();
  } catch (...) {
    return {};
  }
}

}  // namespace orrery::api
