// What a host predicate sees of its call.
#include "api/engine_body.hpp"
#include "parser/formatted.hpp"

namespace orrery {

const Term& Call::operator[](std::size_t index) const {
  if (index >= arguments_.size()) {
    throw std::out_of_range(
        formatted("a predicate of arity {} has no argument {}", arguments_.size(), index));
  }
  return arguments_[index];
}

void Call::bind(std::size_t index, Term value) {
  (*this)[index];
  results_.push_back({index, std::move(value)});
}

Engine Call::engine() const {
  if (body_ == nullptr) throw std::logic_error("no engine has made this call");
  // Only so can the handle never be the last, on one of the engine's own threads.
  body_->hosts.claimHostThread();
  std::shared_ptr<api::EngineBody> body = body_->weak_from_this().lock();
  if (!body) throw std::logic_error("the engine of this call is being destroyed");
  return {std::in_place, std::move(body)};
}

}  // namespace orrery
