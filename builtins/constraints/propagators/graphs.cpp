#include "builtins/constraints/propagators/graphs.hpp"

#include <algorithm>

namespace orrery::fd {

std::vector<int> strongComponents(const Graph& graph) {
  constexpr int kOpen = -1;
  struct Visit {
    int node;
    int lowest;  // of the places on `open` that it can reach
    std::size_t nextEdge;
  };
  std::vector<int> component(graph.nodes(), kOpen);
  std::vector<int> place(graph.nodes(), kOpen);
  std::vector<int> open;
  std::vector<Visit> path;
  const auto enter = [&](int node) {
    place[node] = static_cast<int>(open.size());
    open.push_back(node);
    path.push_back({node, place[node], 0});
  };
  for (int root = 0; root < graph.nodes(); ++root) {
    if (place[root] == kOpen) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (const auto edges = graph.from(visit.node); visit.nextEdge < edges.size()) {
        const int target = edges[visit.nextEdge++];
        if (place[target] == kOpen) {
          enter(target);
        } else if (component[target] == kOpen) {
          visit.lowest = std::min(visit.lowest, place[target]);
        }
        continue;
      }
      const Visit done = visit;
      path.pop_back();
      if (done.lowest < place[done.node]) {
        path.back().lowest = std::min(path.back().lowest, done.lowest);
        continue;
      }
      for (; std::ssize(open) > done.lowest; open.pop_back()) component[open.back()] = done.node;
    }
  }
  return component;
}

std::optional<Assignment> Assignment::find(const Graph& domains, std::span<const Quota> quotas) {
  Assignment assignment;
  assignment.valueOf_.assign(domains.nodes(), kNone);
  assignment.takers_.resize(quotas.size());
  std::int64_t needed = 0;
  for (const Quota& quota : quotas) needed += quota.least;
  // Making room for a variable never leaves a value with fewer takers, so the least numbers stay
  // met.
  if (needed != 0 && assignment.assignAll(domains, quotas, &Quota::least) < needed) return {};
  if (assignment.assignAll(domains, quotas, &Quota::most) < domains.nodes() - needed) return {};
  assignment.component_ = strongComponents(assignment.residual(domains, quotas));
  return assignment;
}

/// Gives values to as many more variables as the limits allow, and returns how many that is.
int Assignment::assignAll(const Graph& domains, std::span<const Quota> quotas, int Quota::*limit) {
  // For each value that a search has reached, the variable that would take it. After a search that
  // failed they stay, since they lead nowhere until the assignment changes.
  std::vector<int> wantedBy(quotas.size(), kNone);
  std::vector<int> reached;
  std::vector<int> queue;
  const auto findRoom = [&](int start) {
    queue.assign(1, start);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const int value : domains.from(queue[next])) {
        if (wantedBy[value] != kNone) continue;
        wantedBy[value] = queue[next];
        reached.push_back(value);
        if (load(value) < quotas[value].*limit) return value;
        queue.insert(queue.end(), takers_[value].begin(), takers_[value].end());
      }
    }
    return kNone;
  };
  int assigned = 0;
  for (int variable = 0; variable < variables(); ++variable) {
    if (valueOf_[variable] != kNone) continue;
    const auto values = domains.from(variable);
    const auto spare =
        std::ranges::find_if(values, [&](int value) { return load(value) < quotas[value].*limit; });
    if (spare != values.end()) {
      move(variable, *spare);
    } else {
      int value = findRoom(variable);
      if (value == kNone) continue;
      while (value != kNone) {
        const int taker = wantedBy[value];
        const int freed = valueOf_[taker];
        move(taker, value);
        value = freed;
      }
      for (; !reached.empty(); reached.pop_back()) wantedBy[reached.back()] = kNone;
    }
    ++assigned;
  }
  return assigned;
}

void Assignment::move(int variable, int value) {
  if (valueOf_[variable] != kNone) std::erase(takers_[valueOf_[variable]], variable);
  valueOf_[variable] = value;
  takers_[value].push_back(variable);
}

/// A cycle in it is a way to change the assignment into another.
Graph Assignment::residual(const Graph& domains, std::span<const Quota> quotas) const {
  const int values = static_cast<int>(quotas.size());
  Graph graph;
  for (int variable = 0; variable < variables(); ++variable) {
    for (const int value : domains.from(variable)) {
      if (value != valueOf_[variable]) graph.addEdge(variables() + value);
    }
    graph.endNode();
  }
  for (int value = 0; value < values; ++value) {
    for (const int taker : takers_[value]) graph.addEdge(taker);
    if (load(value) < quotas[value].most) graph.addEdge(variables() + values);
    graph.endNode();
  }
  for (int value = 0; value < values; ++value) {
    if (load(value) > quotas[value].least) graph.addEdge(variables() + value);
  }
  graph.endNode();
  return graph;
}

}  // namespace orrery::fd
