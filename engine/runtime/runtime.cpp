#include "engine/runtime/runtime.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/machine/linker.hpp"
#include "engine/machine/native_compiler.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {

Runtime::Runtime(const Settings& settings)
    : SharedState(settings),
      database_(std::make_unique<Database>(*this)),
      linker_(makeLinker(nullptr)) {
  linker_->start();
  scheduler_ = Scheduler::make(*linker_);
}

Runtime::Runtime(const Settings& settings, Kinship kinship, Runtime& other)
    : SharedState(settings, kinship, other),
      database_(std::make_unique<Database>(*this, isSnapshot ? nullptr : &other.database())),
      linker_(makeLinker(isSnapshot ? nullptr : &other.linker())) {
  if (isSnapshot) database_->freezeFrom(other.database());
  if (other.tables) {
    tables = isSnapshot ? other.tables->freeze(*this, *database_) : other.tables->extend(*this);
  }
  linker_->start();
  if (!isSnapshot) scheduler_ = Scheduler::make(*linker_);
}

Runtime::~Runtime() = default;

std::unique_ptr<Linker> Runtime::makeLinker(Linker* lender) {
  const auto makeNative = [this] {
#ifdef ORRERY_HAS_NATIVE
    if (!native_ && settings.native != NativeMode::Off) native_ = NativeCompiler::make(*this);
#endif
    return native_.get();
  };
  return std::make_unique<Linker>(*this, *database_, makeNative, lender);
}

void Runtime::finishFreezing() {
  database_->applyParallelDeclarations();
  std::vector<bool> marked(atoms.extent());
  const RecordVisitor mark = [&](std::span<const Cell> cells) {
    AtomTable::mark(cells, marked);
    if (std::ranges::count(cells, Cell::boxHeader(BoxKind::ReturnPoint, 1)) == 0) return;
    throw std::logic_error("a snapshot cannot hold a continuation that shift/1 has made");
  };
  database_->forEachRecord(mark);
  forEachRecord(mark);
  atoms.sweep(marked);
}

}  // namespace orrery
