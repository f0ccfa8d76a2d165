// A generator is an enumerator whose step resumes a fiber.
//
// It yields only from the host code that the step has entered, and not from inside a query of its
// own. So the chains of Gate and HostFrame never have a link on a stack that has stopped, and the
// next step may come on another thread.
#include "api/gate.hpp"
#include "api/host/fiber.hpp"
#include "api/orrery.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace api {

class Generator {
 public:
  /// The function is part of a row, and so outlives every call.
  Generator(const std::function<void(Yielder&)>& function, const Call& call, std::size_t stackBytes)
      : yielder_(call, *this), fiber_(stackBytes, [this, &function] { function(yielder_); }) {}

  ~Generator() {
    if (!fiber_.isHalfWay()) return;
    isCutOff_ = true;
    try {
      resume();
    } catch (...) {
      // CutOff, or whatever the function has made of that. Its caller is gone.
    }
  }

  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;

  Yield step(Call& call) {
    resume();
    if (!fiber_.isHalfWay()) return Yield::NoMore;
    call.results_.swap(yielder_.results_);
    return Yield::Solution;
  }

  void requireOwnCode() const {
    if (Fiber::current() != &fiber_ || Gate::Excursion::innermost() != excursion_) {
      throw std::logic_error(
          "only a generator itself can yield, not another thread or a query that it runs");
    }
  }

  /// The switch is the last thing that it does, which spares a mispredicted return; see Fiber.
  void suspend() {
    if (!isCutOff_) fiber_.suspend();
  }

  void wake() {
    if (std::exchange(hostHasOtherModes_, false)) hostModes_.apply();
    if (isCutOff_) unwind();
  }

 private:
  /// Not a std::exception, so that only catch (...) sees it.
  struct CutOff {};
  /// A function that swallows CutOff so often is taken to be in an endless loop.
  static constexpr std::size_t kMostRefusals = 100'000;

  void resume() {
    excursion_ = Gate::Excursion::innermost();
    if (excursion_ != nullptr && excursion_->floatModes() != hostModes_) {
      hostModes_ = excursion_->floatModes();
      hostHasOtherModes_ = true;
    }
    fiber_.resume();
  }

  void unwind() {
    yielder_.results_.clear();
    // A destructor has yielded, and the stack is being unwound already.
    if (std::uncaught_exceptions() > 0) return;
    if (refusals_++ == kMostRefusals) fiber_.suspend();
    throw CutOff();
  }

  Yielder yielder_;
  Fiber fiber_;
  const Gate::Excursion* excursion_ = nullptr;
  FloatModes hostModes_ = FloatModes::current();
  bool hostHasOtherModes_ = false;
  bool isCutOff_ = false;
  std::size_t refusals_ = 0;
};

}  // namespace api

std::size_t Yielder::startSolution(std::size_t count) const {
  generator_.requireOwnCode();
  const std::size_t arity = arguments().size();
  if (count > arity) {
    throw std::out_of_range(
        formatted("a predicate of arity {} cannot yield {} values", arity, count));
  }
  return arity - count;
}

void Yielder::suspend() { generator_.suspend(); }

void Yielder::wake() { generator_.wake(); }

void Engine::definePlainGenerator(std::string_view name, std::size_t arity, std::size_t inputs,
                                  std::function<void(Yielder&)> function,
                                  const HostOptions& options) {
  if (inputs > arity) {
    throw std::invalid_argument(
        formatted("a generator of arity {} cannot take {} arguments", arity, inputs));
  }
  auto start = [function = std::move(function), bytes = options.stackBytes](const Call& first) {
    return [generator = std::make_shared<api::Generator>(function, first, bytes)](Call& call) {
      return generator->step(call);
    };
  };
  defineEnumerator(name, arity, std::move(start), options);
}

}  // namespace orrery
