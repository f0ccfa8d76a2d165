#include "engine/task/ledger.hpp"

#include <algorithm>
#include <utility>

#include "engine/terms/record.hpp"

namespace orrery {
namespace {

/// In cells.
constexpr std::size_t kLargestSpareBuffer = std::size_t{1} << 18;
constexpr std::size_t kSpreadBuffer = 8 * kCacheLine / sizeof(Cell);
constexpr std::size_t kFullChunk = kLargestSpareBuffer - kLargestSpareBuffer / 16;

}  // namespace

void Bag::append(Store& store, Cell term) {
  // One buffer would need as much again whenever it doubled.
  if (latest_.cells.size() >= kFullChunk) [[unlikely]] {
    store.checkWanted();
    appendChunk({});
    latest_.cells.reserve(kLargestSpareBuffer);
  }
  std::vector<Cell>& cells = latest_.cells;
  const std::size_t pair = cells.size();
  try {
    if (term.isImmediate()) {
      cells.push_back(term);
      cells.push_back(kNil);
    } else {
      appendTerms(store, store.cons(term, kNil).offset(), 2, cells, Attributes::Keep);
    }
  } catch (...) {
    cells.resize(pair);
    throw;
  }
  if (pair != 0) cells[latest_.lastTail] = Cell::pointer(Tag::List, pair * sizeof(Cell));
  latest_.lastTail = pair + 1;
}

void Bag::appendChunk(Chunk chunk) {
  if (!latest_.cells.empty()) {
    earlier_.push_back(std::move(latest_));
    earlierBytes_ += earlier_.back().cells.size() * sizeof(Cell);
  }
  latest_ = std::move(chunk);
}

// Variables compare by age, so the chunks are loaded in order, whichever tasks made them.
Cell Bag::take(Store& store) {
  Cell list = kNil;
  Offset lastTail = 0;
  const auto load = [&](const Chunk& chunk) {
    if (chunk.cells.empty()) return;
    const Offset start = loadCells(store, chunk.cells);
    (lastTail == 0 ? list : store.at(lastTail)) = Cell::pointer(Tag::List, start);
    lastTail = start + chunk.lastTail * sizeof(Cell);
  };
  std::ranges::for_each(earlier_, load);
  load(latest_);
  clear();
  return list;
}

Cell* Bag::soleInteger() {
  std::vector<Cell>& cells = latest_.cells;
  return earlier_.empty() && cells.size() == 2 && cells[0].isSmallInteger() ? cells.data()
                                                                            : nullptr;
}

void Bag::prepend(Bag&& left) {
  count += left.count;
  inexact = inexact || left.inexact;
  huge = huge || left.huge;
  mayNameStreams = mayNameStreams || left.mayNameStreams;
  earlierBytes_ += left.bytes();
  if (!left.latest_.cells.empty()) left.earlier_.push_back(std::move(left.latest_));
  std::ranges::move(earlier_, std::back_inserter(left.earlier_));
  earlier_ = std::move(left.earlier_);
}

void Bag::exchangeBuffer(std::vector<Cell>& other) {
  latest_.cells.swap(other);
  other.clear();
}

void Bag::spreadOut() { latest_.cells.reserve(kSpreadBuffer); }

void Bag::clear() {
  count = 0;
  best = {};
  mayNameStreams = false;
  earlier_.clear();
  earlierBytes_ = 0;
  latest_.cells.clear();
}

void Ledger::setBags(std::vector<Bag> all, std::size_t shared) {
  bags = std::move(all);
  shared_ = shared;
  recountBags();
}

void Ledger::openBag(Bag::Kind kind, Level level) {
  const std::size_t outerBytes = bagBytes();
  bags.emplace_back(kind, level).exchangeBuffer(spareBuffer_);
  bags.back().outerBytes = outerBytes;
}

std::size_t Ledger::bagBytes() const {
  return bags.empty() ? 0 : bags.back().outerBytes + sizeof(Bag) + bags.back().bytes();
}

void Ledger::recountBags() {
  for (std::size_t bytes = 0; Bag & bag : bags) {
    bag.outerBytes = std::exchange(bytes, bytes + sizeof(Bag) + bag.bytes());
  }
}

void Ledger::closeBag() {
  check(!bags.empty(), "a bag is closed that is not open");
  if (bags.back().capacity() <= kLargestSpareBuffer) bags.back().exchangeBuffer(spareBuffer_);
  bags.pop_back();
  shared_ = std::min(shared_, bags.size());
}

void Ledger::abandonFrom(Level level) {
  if (tables) tables->abandonFrom(level);
  while (!bags.empty() && bags.back().level >= level) closeBag();
}

void Ledger::hold(Sink& sink, std::string_view bytes) {
  if (held_.empty() || held_.back().sink != &sink) {
    held_.push_back({&sink, {}});
    heldBytes_ += sizeof(Held);
  }
  held_.back().text += bytes;
  heldBytes_ += bytes.size();
}

std::string Ledger::heldLine(const Sink& sink) const {
  std::string line;
  for (auto held = held_.rbegin(); held != held_.rend() && !line.starts_with('\n'); ++held) {
    if (held->sink != &sink) continue;
    const std::size_t newline = held->text.rfind('\n');
    line.insert(0, held->text, newline == std::string::npos ? 0 : newline);
  }
  return line;
}

void Ledger::deliver() {
  if (tables) tables->publish();
  for (const Held& held : held_) held.sink->deliver(held.text);
  held_.clear();
  heldBytes_ = 0;
}

bool Ledger::tryToDeliver() {
  if (tables && !tables->mayPublish()) return false;
  bool failed = false;
  auto next = held_.begin();
  for (; next != held_.end() && !failed; ++next) {
    next->sink->beginTrial();
    next->sink->deliver(next->text);
    failed = next->sink->hasFailed();
  }
  std::for_each(held_.begin(), next, [failed](const Held& held) { held.sink->endTrial(failed); });
  held_.clear();
  heldBytes_ = 0;
  return !failed;
}

void Ledger::restart() {
  for (Bag& bag : bags) bag.clear();
  // Only the innermost is being filled.
  if (!bags.empty()) bags.back().spreadOut();
  recountBags();
  shared_ = bags.size();
  held_.clear();
  heldBytes_ = 0;
}

void Ledger::inherit(const Ledger& source, Level choice) {
  bags.clear();
  for (const Bag& bag : source.bags) {
    if (bag.level >= choice) continue;
    Bag& empty = bags.emplace_back(bag.kind, bag.level);
    empty.inexact = bag.inexact;
    empty.huge = bag.huge;
  }
  streams.list.clear();
  for (const StreamChange& change : source.streams.list) {
    if (change.level >= choice) break;
    streams.list.push_back({change.stream, change.role, change.level, false});
  }
  tables = source.tables ? source.tables->forTaker(choice) : nullptr;
  restart();
}

/// Only a task that was overtaken in a race has a stream that this one lacks, which is then closed.
void Ledger::takeOver(const StreamChanges& left) {
  for (const StreamChange& change : left.list) {
    StreamChange* mine = change.owned ? streams.opening(*change.stream) : nullptr;
    if (mine == nullptr) continue;
    mine->owned = true;
    std::erase_if(held_, [&](const Held& held) {
      if (held.sink != change.stream.get()) return false;
      held.sink->deliver(held.text);
      heldBytes_ -= sizeof(Held) + held.text.size();
      return true;
    });
  }
}

void Ledger::prepend(Ledger&& left) {
  takeOver(left.streams);
  left.streams.list.clear();
  if (left.tables) {
    if (!tables) tables = left.tables->forTaker(0);
    tables->prepend(std::move(*left.tables));
  }
  for (std::size_t index = 0; index < std::min(shared_, left.bags.size()); ++index) {
    bags[index].prepend(std::move(left.bags[index]));
  }
  recountBags();
  shared_ = std::min(shared_, left.shared_);
  std::ranges::move(held_, std::back_inserter(left.held_));
  held_ = std::move(left.held_);
  heldBytes_ += left.heldBytes_;
}

std::size_t Ledger::bytes() const {
  std::size_t total = heldBytes_ + bagBytes() + (tables ? tables->bytes() : 0);
  for (const StreamChange& change : streams.list) {
    if (change.owned) total += change.stream->bytes();
  }
  return total;
}

bool Ledger::isConsistent() const {
  std::size_t heldBytes = 0;
  for (const Held& held : held_) heldBytes += sizeof(Held) + held.text.size();
  return shared_ <= bags.size() && std::ranges::is_sorted(bags, {}, &Bag::level) &&
         std::ranges::is_sorted(bags, {}, &Bag::outerBytes) &&
         std::ranges::is_sorted(streams.list, {}, &StreamChange::level) && heldBytes == heldBytes_;
}

}  // namespace orrery
