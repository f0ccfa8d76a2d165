#include "builtins/tabling/answers.hpp"

#include <cmath>

#include "builtins/tabling/store/ordering.hpp"
#include "engine/program/term_keys.hpp"

namespace orrery::tabling {
namespace {

/// Of a small integer or a float, or of a compound that starts with one, such as Length-Route.
std::optional<double> rankOf(Cell value) {
  const TermCells terms(Image::isImage(value) ? Image::of(value).record().data() : nullptr);
  if (Image::isImage(value)) value = Image::of(value).record().front();
  if (value.isCompound() && !terms.argumentsOf(value).empty()) value = terms.argumentsOf(value)[0];
  if (value.isSmallInteger()) return static_cast<double>(value.asInteger());
  if (!value.isBox() || *terms.cellsOf(value) != kFloatHeader) return {};
  const auto number = std::bit_cast<double>(terms.cellsOf(value)[1]);
  return std::isnan(number) ? std::nullopt : std::optional(number);
}

}  // namespace

void Answers::begin(const Table& table) {
  const auto modes = static_cast<std::uint32_t>(table.declaration->modes.size());
  if (modes == 0) {
    aggregates_.reset();
  } else if (!aggregates_) {
    aggregates_ = std::make_unique<Aggregates>();
  }
  if (aggregates_) {
    const Mode::Kind kind = table.declaration->modes[0].kind;
    aggregates_->seeksLeast = kind == Mode::Kind::Min || kind == Mode::Kind::Lattice;
  }
  width_ = table.width;
  keyWidth_ = width_ - modes;
}

void Answers::clear() {
  cells_.clear();
  slots_.clear();
  conditional_.clear();
  batch_.clear();
  count_ = conditionalCount_ = 0;
  if (!aggregates_) return;
  aggregates_->log.clear();
  if (ownsImages()) aggregates_->images = {};
  aggregates_->imageBytes = 0;
}

/// A slot's place follows from the upper bits of its hash, so the slots are moved in order.
void Answers::growIndex() {
  constexpr std::size_t kFewestSlots = 32;
  if (count_ > INT32_MAX) throw std::bad_alloc();
  const std::size_t size = std::max(2 * slots_.size(), kFewestSlots);
  Buffer<Slot> larger;
  preferHugePages(larger.extend(size), size * sizeof(Slot));
  std::ranges::fill(larger, Slot{0, kNone});
  shift_ = std::countl_zero(static_cast<std::uint32_t>(size - 1));
  const auto enter = [&](Slot slot) {
    std::size_t index = slot.hash >> shift_;
    while (larger[index].number != kNone) index = (index + 1) & (size - 1);
    larger[index] = slot;
  };
  for (std::uint32_t number = 0; slots_.empty() && number < count_; ++number) {
    enter({shortHashOf((*this)[number].first(keyWidth_)), number});
  }
  for (const Slot slot : slots_) {
    if (slot.number != kNone) enter(slot);
  }
  slots_ = std::move(larger);
}

std::uint32_t Answers::find(Tuple key) const {
  return slots_.empty() ? findInTurn(key) : slotOf(shortHashOf(key), key).number;
}

void Answers::insertBatch() {
  const auto forEachInBatch = [this](auto visit) {
    for (const Cell* entry = batch_.begin(); entry != batch_.end(); entry += 1 + width_) {
      visit(static_cast<std::uint32_t>(entry->asInteger()), Tuple(entry + 1, width_));
    }
  };
  forEachInBatch([this](std::uint32_t hash, Tuple /*tuple*/) {
    for (std::size_t index = hash >> shift_; index < slots_.size(); ++index) {
      const Slot slot = slots_[index];
      if (slot.number == kNone) return;
      if (slot.hash == hash) return __builtin_prefetch((*this)[slot.number].data());
    }
  });
  forEachInBatch([this](std::uint32_t hash, Tuple tuple) {
    const std::uint32_t number = insertHashed(hash, tuple, tuple).first;
    if (isConditional(number)) setConditional(number, false);
  });
  batch_.truncate(0);
}

/// An answer's aggregated cells have just been written, with images that will not last.
void Answers::noteValues(std::uint32_t number) {
  auto& [log, images, imageBytes, seeksLeast] = *aggregates_;
  const std::size_t first = std::size_t{number} * width_;
  for (std::size_t place = first + keyWidth_; place < first + width_; ++place) {
    if (!Image::isImage(cells_[place])) continue;
    const std::span image = Image::of(cells_[place]).whole();
    std::vector<Cell>& own = images[place];
    imageBytes += (image.size() - own.size()) * sizeof(Cell) + (own.empty() ? 64 : 0);
    own.assign(image.begin(), image.end());
    cells_[place] = Image(own.data()).cell();
  }
  log.enter(number, seeksLeast ? rankOf(cells_[first + keyWidth_]) : std::nullopt);
}

bool Answers::improve(std::uint32_t number, Tuple tuple) {
  Cell* values = &cells_[std::size_t{number} * width_ + keyWidth_];
  if (areVariants(tuple.subspan(keyWidth_), values)) return false;
  std::ranges::copy(tuple.subspan(keyWidth_), values);
  noteValues(number);
  return true;
}

std::uint32_t Answers::plainRunFrom(std::uint32_t number) const {
  const std::size_t most = aggregates_ ? 0 : std::min<std::size_t>(count_ - number, kChunkSize);
  if (conditionalCount_ == 0 && areConstants({(*this)[number].data(), most * width_})) {
    return static_cast<std::uint32_t>(std::max<std::size_t>(most, 1));
  }
  std::uint32_t count = 0;
  while (count < most && !isConditional(number + count) && areConstants((*this)[number + count]))
    ++count;
  return std::max(count, 1U);
}

void Answers::setConditional(std::uint32_t number, bool isNowConditional) {
  if (isConditional(number) == isNowConditional) return;
  while (conditional_.size() <= number) conditional_.push(false);
  conditional_[number] = isNowConditional;
  conditionalCount_ += isNowConditional ? 1 : -1;
}

/// Afterwards `conditional` means undefined. No table that has modes has such answers.
void Answers::settle(std::span<const Truth> truths) {
  if (conditionalCount_ == 0) return;
  while (conditional_.size() < count_) conditional_.push(false);
  std::uint32_t kept = conditionalCount_ = 0;
  for (std::uint32_t number = 0; number < count_; ++number) {
    if (truths[number] == Truth::False) continue;
    if (kept != number) std::ranges::copy((*this)[number], &cells_[std::size_t{kept} * width_]);
    conditional_[kept++] = truths[number] == Truth::Undefined;
    conditionalCount_ += truths[number] == Truth::Undefined ? 1 : 0;
  }
  count_ = kept;
  cells_.truncate(std::size_t{kept} * width_);
}

void Answers::moveTo(Store& store, Table& table) {
  if (table.answers != nullptr) return;
  slots_.clear();
  if (ownsImages()) table.images->intern(cells_);
  if (conditionalCount_ != 0 && !table.hasUndefined) {
    Buffer<Cell> marked;
    for (std::uint32_t number = 0; number < count_; ++number) {
      marked.append((*this)[number]);
      marked.push(conditional_[number] ? "true"_cell : Cell{});
    }
    cells_ = std::move(marked);
    table.hasUndefined = true;
  }
  if (count_ > 1) {
    sortTuples(store, cells_, {table.stride(), keyWidth_}, table.declaration->dialect);
  }
  table.count = count_;
  table.setAnswers(cells_);
}

void Answers::forEachRecord(const RecordVisitor& visit) const {
  visit(cells_);
  visit(batch_);
  if (!aggregates_) return;
  for (const auto& [place, image] : aggregates_->images) visit(image);
}

}  // namespace orrery::tabling
