#include "engine/database/mutables.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "engine/database/term_keys.hpp"

namespace orrery {
namespace {

constexpr Cell kAssignment = Cell::functor("nb_setarg"_atom, 3);

bool namesAssignment(Cell cell) {
  return cell == "nb_setarg"_cell ||
         (cell.tag() == Tag::Header && cell.name() == kAssignment.name());
}

/// The name that `Variable = f(...)` or `functor(Variable, f, _)` gives each variable.
std::unordered_map<std::uint64_t, Atom> namesGiven(std::span<const Cell> cells) {
  const TermCells terms(cells.data());
  std::unordered_map<std::uint64_t, Atom> names;
  forEachTaggedCell(cells, [&](const Cell& cell) {
    const bool unifies = cell == Cell::functor("="_atom, 2);
    if (!unifies && cell != Cell::functor("functor"_atom, 3)) return;
    const Cell left = terms.deref((&cell)[1]);
    const Cell right = terms.deref((&cell)[2]);
    if (!left.isVariable() || !(unifies ? right.isCompound() : right.isAtom())) return;
    names.emplace(left.bits, unifies ? terms.key(right).name() : right.asAtom());
  });
  return names;
}

}  // namespace

bool Mutables::add(Atom name, AtomTable& atoms) {
  if (contains(Cell::functor(name, 2))) return false;
  const auto index = static_cast<std::size_t>(atoms.pin(name));
  if (index >= names_.size()) names_.resize(index + 1);
  names_[index] = true;
  return true;
}

bool Mutables::mayHaveTargets(std::span<const Cell> cells) {
  return std::ranges::any_of(cells, namesAssignment);
}

bool Mutables::addTargetsIn(std::span<const Cell> cells, AtomTable& atoms) {
  const TermCells terms(cells.data());
  const auto names = namesGiven(cells);
  const auto nameOf = [&](Cell target) -> std::optional<Atom> {
    if (target.isCompound()) return terms.key(target).name();
    const auto given = names.find(target.bits);
    return given == names.end() ? std::nullopt : std::optional(given->second);
  };
  bool grown = false;
  forEachTaggedCell(cells, [&](const Cell& cell) {
    if (!namesAssignment(cell)) return;
    const auto name = cell == kAssignment ? nameOf(terms.deref((&cell)[2])) : std::nullopt;
    grown |= name ? add(*name, atoms) : !std::exchange(allStructures_, true);
  });
  return grown;
}

}  // namespace orrery
