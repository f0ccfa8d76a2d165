#include <algorithm>

#include "api/orrery.hpp"
#include "engine/task/simulated_costs.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

template <class Items, class Name = std::identity>
auto findNamed(const char* kind, std::string_view wanted, const Items& items, Name name = {}) {
  const auto found = std::ranges::find(items, wanted, name);
  if (found != items.end()) return found;
  std::string names;
  for (const auto& item : items) {
    names += formatted("{}{}", names.empty() ? "" : ", ", std::invoke(name, item));
  }
  throw std::invalid_argument(formatted("there is no {} \"{}\", only {}", kind, wanted, names));
}

}  // namespace

SimulatedCosts v1::simulatedCosts(std::string_view preset, const SimulatedCosts& changes) {
  const auto column =
      static_cast<std::size_t>(findNamed("preset", preset, kCostPresets) - kCostPresets.begin());
  for (const auto& [name, nanoseconds] : changes) {
    const NamedCost& cost = *findNamed("cost", name, kNamedCosts, &NamedCost::name);
    if (nanoseconds >= cost.least && nanoseconds <= cost.most) continue;
    throw std::invalid_argument(formatted("the cost {} must be from {} to {} nanoseconds, not {}",
                                          name, cost.least, cost.most, nanoseconds));
  }
  SimulatedCosts costs = changes;
  for (const NamedCost& cost : kNamedCosts) {
    costs.emplace(cost.name, Costs().*cost.field * cost.factors[column]);
  }
  return costs;
}

bool v1::isCharged(std::string_view cost, ClockKind clock) {
  const NamedCost::Clock other =
      clock == ClockKind::Measured ? NamedCost::Modelled : NamedCost::Measured;
  return findNamed("cost", cost, kNamedCosts, &NamedCost::name)->clock != other;
}

}  // namespace orrery
