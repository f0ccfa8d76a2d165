#include "engine/program/mutables.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/program/term_keys.hpp"

namespace orrery {
namespace {

bool isAssignment(Cell functor) {
  return functor == Cell::functor("nb_setarg"_atom, 3) ||
         functor == Cell::functor("nb_linkarg"_atom, 3);
}

/// The names that `Variable = f(...)` and `functor(Variable, f, _)` give each variable.
std::unordered_multimap<std::uint64_t, Atom> namesGiven(std::span<const Cell> cells) {
  const TermCells terms(cells.data());
  std::unordered_multimap<std::uint64_t, Atom> names;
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

/// Returns whether it is new.
bool FunctorSet::insert(Atom name) {
  const auto index = static_cast<std::size_t>(name);
  if (index >= names_.size()) names_.resize(index + 1);
  const bool isNew = !names_[index];
  names_[index] = true;
  return isNew;
}

std::vector<Atom> Mutables::knownNames() const {
  std::vector<Atom> names;
  for (std::uint32_t index = 0; index < known_.names_.size(); ++index) {
    if (known_.names_[index]) names.push_back(Atom{index});
  }
  return names;
}

bool Mutables::add(Atom name, AtomTable& atoms) {
  suspected_.insert(atoms.pin(name));
  suspected_.allStructures_ = true;
  return known_.insert(name);
}

bool Mutables::addTargetsIn(std::span<const Cell> cells, AtomTable& atoms) {
  const TermCells terms(cells.data());
  const auto names = namesGiven(cells);
  bool grown = !std::exchange(suspected_.allStructures_, true);
  std::unordered_set<std::uint64_t> targets;
  forEachTaggedCell(cells, [&](const Cell& cell) {
    if (!isAssignment(cell)) return;
    const Cell target = terms.deref((&cell)[2]);
    targets.insert(target.bits);
    if (target.isCompound()) grown |= add(terms.key(target).name(), atoms);
    for (auto [given, end] = names.equal_range(target.bits); given != end; ++given) {
      grown |= add(given->second, atoms);
    }
  });
  const auto isTarget = [&](Cell argument) { return targets.contains(terms.deref(argument).bits); };
  forEachTaggedCell(cells, [&](const Cell& cell) {
    if (cell.tag() == Tag::Header && !cell.isBoxHeader() &&
        std::any_of(&cell + 1, &cell + 1 + cell.arity(), isTarget)) {
      grown |= givenTargets_.insert(atoms.pin(cell.name()));
    }
  });
  return grown;
}

}  // namespace orrery
