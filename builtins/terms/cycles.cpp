#include "builtins/terms/cycles.hpp"

#include <array>
#include <cstdint>
#include <unordered_map>

namespace orrery {
namespace {

enum class Visit : std::uint8_t { Unseen, OnPath, Entry, Done };

// One mark for each heap cell, in pages, so that the cost follows the term and not the heap.
class VisitMarks {
 public:
  Visit& operator[](Cell compound) {
    const Offset index = compound.offset() / sizeof(Cell);
    if (page_ == nullptr || index / kPageSize != pageNumber_) {
      pageNumber_ = index / kPageSize;
      page_ = &pages_[pageNumber_];
    }
    return (*page_)[index % kPageSize];
  }

 private:
  static constexpr std::size_t kPageSize = 512;
  using Page = std::array<Visit, kPageSize>;

  std::unordered_map<Offset, Page> pages_;
  Page* page_ = nullptr;
  Offset pageNumber_ = 0;
};

}  // namespace

std::vector<Cell> findCycleEntries(const Store& store, Cell term) {
  struct PathStep {
    Cell compound;
    std::uint32_t nextArgument;
  };
  std::vector<PathStep> path;
  std::vector<Cell> entries;
  VisitMarks marks;

  const auto enter = [&](Cell subterm) {
    if (!subterm.isCompound()) return;
    Visit& mark = marks[subterm];
    if (mark == Visit::Unseen) {
      mark = Visit::OnPath;
      path.push_back({subterm, 0});
    } else if (mark == Visit::OnPath) {
      mark = Visit::Entry;
      entries.push_back(subterm);
    }
  };

  enter(store.deref(term));
  while (!path.empty()) {
    PathStep& step = path.back();
    if (step.nextArgument < store.functorOf(step.compound).arity()) {
      enter(store.argument(step.compound, step.nextArgument++));
    } else {
      marks[step.compound] = Visit::Done;
      path.pop_back();
    }
  }
  return entries;
}

}  // namespace orrery
