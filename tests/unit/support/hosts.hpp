// What the tests of a host's process share.
#pragma once

#include <string>
#include <string_view>

#include "api/orrery.hpp"

namespace orrery::test {

inline EngineOptions sharingEverything() {
  return {.workers = 3, .parallelism = Parallelism::All, .grain = 0};
}

// The value of X in the first answer; or else `no`, an error's formal term, any other ball, or the
// reason why the query was stopped.
inline std::string resultOf(Engine& engine, std::string_view goal,
                            const Parameters& parameters = {}, const Limits& limits = {}) {
  try {
    const auto answer = engine.once(goal, parameters, limits);
    return answer ? engine.format((*answer)["X"]) : "no";
  } catch (const PrologException& error) {
    return engine.format(error.ball().is("error", 2) ? error.ball()[0] : error.ball());
  } catch (const Interrupted& stop) {
    return stop.what();
  }
}

}  // namespace orrery::test
