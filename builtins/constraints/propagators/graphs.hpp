// The graph algorithms of the global constraints. None of them recurs, so a graph may be large.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace orrery::fd {

/// Built one node after another.
class Graph {
 public:
  void addEdge(int target) { targets_.push_back(target); }
  void endNode() { starts_.push_back(targets_.size()); }

  int nodes() const { return static_cast<int>(starts_.size()) - 1; }
  std::size_t edges() const { return targets_.size(); }
  std::span<const int> from(int node) const {
    return std::span(targets_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<int> targets_;
};

/// A number for each node, which is the same for two if each can reach the other (Tarjan, 1972).
std::vector<int> strongComponents(const Graph& graph);

/// Gives each variable a value, so that each value is taken between a least and a most number of
/// times, and tells which other choices could be part of such an assignment (Regin, 1996).
class Assignment {
 public:
  struct Quota {
    int least, most;
  };

  /// The nodes of `domains` are the variables, and its edges lead to the numbers of their values.
  /// None if there is no assignment.
  static std::optional<Assignment> find(const Graph& domains, std::span<const Quota> quotas);

  bool mayTake(int variable, int value) const {
    return valueOf_[variable] == value || component_[variable] == component_[variables() + value];
  }
  /// Whether every assignment takes a value that this one takes, as often as it can be taken.
  bool isUsedUp(int value) const {
    return !takers_[value].empty() && component_[variables() + value] != component_.back();
  }

 private:
  static constexpr int kNone = -1;

  int variables() const { return static_cast<int>(valueOf_.size()); }
  int load(int value) const { return static_cast<int>(takers_[value].size()); }
  int assignAll(const Graph& domains, std::span<const Quota> quotas, int Quota::*limit);
  void move(int variable, int value);
  Graph residual(const Graph& domains, std::span<const Quota> quotas) const;

  std::vector<int> valueOf_;
  std::vector<std::vector<int>> takers_;
  /// Of the variables, the values, and a node through which a value can gain or lose a taker.
  std::vector<int> component_;
};

}  // namespace orrery::fd
