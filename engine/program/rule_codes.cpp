#include "engine/program/rule_codes.hpp"

#include <bit>

#include "engine/program/predicate.hpp"

namespace orrery {
namespace {

/// Code of its own is a little faster, so a rule gets that unless its table had changed more often
/// than this when it was added. That does not depend on which task is the first to call it.
constexpr Generation kFewChanges = 256;
/// In cells. It also bounds the recursion over the rule.
constexpr std::size_t kLargestForm = 512;

}  // namespace

std::size_t RuleCodes::Hash::operator()(const Key& key) const {
  auto hash = static_cast<std::uint64_t>(key.predicate->watch);
  for (const Cell cell : key.cells) hash = std::rotl(scatter(hash ^ cell.bits), 32);
  return hash;
}

void RuleCodes::provide(const Predicate& predicate, Clause& rule, const Compile& compile) {
  if (rule.born <= kFewChanges || !rule.tree || rule.size > kLargestForm ||
      rule.dialect != predicate.dialect) {
    rule.code = compile(nullptr).release();
    return;
  }
  Key key{{rule.cells(), predicate.arity()}, &predicate};
  auto found = shared_.find(key);
  if (found == shared_.end()) {
    std::unique_ptr<Code> code = compile(&key);
    found = shared_.emplace(std::move(key), Shared{std::move(code)}).first;
    found->second.code->form = &found->first;
  }
  ++found->second.users;
  rule.code = found->second.code.get();
}

std::unique_ptr<Code> RuleCodes::release(Clause& clause) {
  Code* code = clause.code.load(std::memory_order_relaxed);
  clause.code.store(nullptr, std::memory_order_relaxed);
  if (code == nullptr || code->form == nullptr) return std::unique_ptr<Code>(code);
  const auto found = shared_.find(static_cast<const Key&>(*code->form));
  if (--found->second.users > 0) return nullptr;
  code->form = nullptr;
  return std::move(shared_.extract(found).mapped().code);
}

}  // namespace orrery
