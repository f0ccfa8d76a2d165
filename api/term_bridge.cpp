#include "api/term_bridge.hpp"

#include <new>

#include "engine/arithmetic/rationals.hpp"
#include "engine/terms/big_integer.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/revisits.hpp"
#include "engine/terms/strings.hpp"

namespace orrery::api {

// From the host to the heap: from the top down, each compound leaving holes for its arguments.

Cell TermBridge::toCell(const Term& term) {
  holes_.clear();
  if (tables_) tables_->shared.clear();
  const Cell root = openCell(term);
  while (!holes_.empty()) {
    const Hole hole = holes_.back();
    holes_.pop_back();
    const Cell value = openCell(*hole.term);
    store_.at(hole.slot) = value;
  }
  return root;
}

Cell TermBridge::openCell(const Term& term) {
  const TermNode* node = TermAccess::node(term);
  switch (term.kind()) {
    case Term::Kind::Variable: return cellOfVariable(term);
    case Term::Kind::Float: return store_.floating(term.as<double>());
    case Term::Kind::Atom: return store_.atom(node->text);
    case Term::Kind::Integer: {
      if (node == nullptr) return store_.integer(term.as<std::int64_t>());
      const bool negative = node->text.starts_with('-');
      return integerFromDigits(store_, std::string_view(node->text).substr(negative ? 1 : 0), 10,
                               negative);
    }
    case Term::Kind::String: return makeString(store_, node->text);
    case Term::Kind::Rational: {
      const Cell numerator = openCell(node->children.front());
      return rationals::divide(store_, numerator, openCell(node->children.back()));
    }
    case Term::Kind::List:
    case Term::Kind::Compound: break;
  }
  // With no hole waiting, nothing else can reach this node.
  if (holes_.empty() || !TermAccess::isShared(term)) return openCompound(*node);
  Cell& known = tables().shared[node];
  if (!known) known = openCompound(*node);
  return known;
}

// The first argument's hole is pushed last, so that variables are met from left to right.
Cell TermBridge::openCompound(const TermNode& node) {
  const std::size_t count = node.children.size();
  if (node.kind == Term::Kind::Compound) {
    if (count > Cell::kMaxArity) representationError(store_, "max_arity");
    if (count == 0) return store_.emptyCompound(store_.atoms().intern(node.text));
    const Cell compound = store_.skeleton(Cell::functor(store_.atoms().intern(node.text), count));
    holes_.reserve(8);
    for (std::size_t index = count; index-- > 0;) {
      holes_.push_back(
          {&node.children[index], Store::argumentsOf(compound) + index * sizeof(Cell)});
    }
    return compound;
  }
  Cell list = kNil;
  for (std::size_t index = count - 1; index-- > 0;) {
    const bool isLast = list == kNil;
    list = store_.cons(kNil, list);
    if (isLast) holes_.push_back({&node.children.back(), list.offset() + sizeof(Cell)});
    holes_.push_back({&node.children[index], list.offset()});
  }
  return list;
}

// From the heap to the host.

class TermBridge::Export {
 public:
  explicit Export(TermBridge& bridge) : bridge_(bridge), store_(bridge.store_) {}

  Term run(Cell compound) {
    open(compound);
    while (true) {
      Frame& frame = frames_.back();
      if (frame.parts.size() < frame.count) {
        visit(nextPart(frame));
        continue;
      }
      Term finished = close(frame);
      frames_.pop_back();
      if (frames_.empty()) return finished;
      frames_.back().parts.push_back(std::move(finished));
    }
  }

 private:
  struct Frame {
    Cell source;
    Cell rest;  // of a list
    std::size_t count;
    std::vector<Term> parts;
  };

  Cell nextPart(Frame& frame) {
    if (frame.source.isStructure()) return store_.argument(frame.source, frame.parts.size());
    if (!frame.rest.isList()) return frame.rest;
    noteVisit(frame.rest);
    return store_.argument(std::exchange(frame.rest, store_.argument(frame.rest, 1)), 0);
  }

  void visit(Cell term) {
    if (!term.isCompound()) return frames_.back().parts.push_back(bridge_.leafTerm(term));
    if (term.isStructure()) noteVisit(term);
    if (!remembering_) return open(term);
    const auto [known, isNew] = copies_.try_emplace(term.bits);
    if (isNew) return open(term);
    if (!known->second) rejectCycle();
    frames_.back().parts.push_back(*known->second);
  }

  // Most terms are trees, and are copied without a table.
  void noteVisit(Cell compound) { remembering_ = remembering_ || revisits_.seen(compound); }

  void open(Cell compound) {
    std::size_t count = store_.functorOf(compound).arity();
    if (compound.isList()) {
      const Store::ListShape shape = store_.skipList(compound);
      if (shape.tail.isList()) rejectCycle();
      count = shape.length + 1;
    }
    // Lists that share their tails on the heap do not here.
    parts_ += count;
    if (parts_ > store_.memoryLimit() / sizeof(Cell)) throw std::bad_alloc();
    frames_.push_back({compound, compound, count, {}});
    frames_.back().parts.reserve(count);
  }

  Term close(Frame& frame) {
    const Cell source = frame.source;
    Term term = source.isList() ? TermAccess::make(Term::Kind::List, {}, std::move(frame.parts))
                                : TermAccess::make(Term::Kind::Compound,
                                                   store_.text(store_.functorOf(source).name()),
                                                   std::move(frame.parts));
    if (remembering_) copies_[source.bits] = term;
    return term;
  }

  [[noreturn]] void rejectCycle() { representationError(store_, "acyclic_term"); }

  TermBridge& bridge_;
  Store& store_;
  std::vector<Frame> frames_;
  std::size_t parts_ = 0;
  Revisits revisits_;
  bool remembering_ = false;
  /// Empty while the compound is still being copied.
  std::unordered_map<std::uint64_t, std::optional<Term>> copies_;
};

Term TermBridge::toTerm(Cell term) {
  term = store_.deref(term);
  return term.isCompound() ? Export(*this).run(term) : leafTerm(term);
}

Term TermBridge::leafTerm(Cell term) {
  if (term.isSmallInteger()) return term.asInteger();
  if (term.isAtom()) return Term::rawAtom(store_.text(term));
  if (term.isVariable()) return termOfVariable(term);
  if (store_.isFloat(term)) return store_.floatOf(term);
  if (store_.isString(term)) return TermAccess::make(Term::Kind::String, stringText(store_, term));
  if (store_.isBigInteger(term)) return Term::integer(integerText(store_, term));
  if (!store_.isFraction(term)) return "<continuation>";
  const Term numerator = leafTerm(rationals::numerator(store_, term));
  return Term::rational(numerator, leafTerm(rationals::denominator(store_, term)));
}

// Variables.

void TermBridge::link(const Term& variable, Cell cell) {
  variables_.reserve(4);
  variables_.push_back({variable, cell});
}

TermBridge::Tables& TermBridge::tables() {
  if (!tables_) tables_ = std::make_unique<Tables>();
  return *tables_;
}

const TermBridge::Tables& TermBridge::indexVariables() {
  Tables& index = tables();
  for (; index.indexed < variables_.size(); ++index.indexed) {
    const auto& [term, cell] = variables_[index.indexed];
    index.byCell.emplace(cell.bits, index.indexed);
    if (term.name().empty()) {
      index.byNode.emplace(TermAccess::node(term), cell);
    } else {
      index.byName.emplace(term.name(), cell);
    }
  }
  return index;
}

Cell TermBridge::cellOfVariable(const Term& variable) {
  const TermNode* node = TermAccess::node(variable);
  if (variables_.size() <= kFewVariables) {
    for (const auto& [term, cell] : variables_) {
      const TermNode* known = TermAccess::node(term);
      if (known == node || (!node->text.empty() && known->text == node->text)) return cell;
    }
  } else {
    const Tables& index = indexVariables();
    if (const auto found = index.byNode.find(node); found != index.byNode.end())
      return found->second;
    if (const auto found = index.byName.find(node->text); found != index.byName.end())
      return found->second;
  }
  link(variable, store_.variable());
  return variables_.back().cell;
}

Term TermBridge::termOfVariable(Cell variable) {
  if (variables_.size() <= kFewVariables) {
    for (const auto& [term, cell] : variables_) {
      if (cell == variable) return term;
    }
  } else {
    const Tables& index = indexVariables();
    if (const auto found = index.byCell.find(variable.bits); found != index.byCell.end()) {
      return variables_[found->second].term;
    }
  }
  link(Term::variable(), variable);
  return variables_.back().term;
}

}  // namespace orrery::api
