// A message is its values, then the table of atoms, then the offset of that table.
#include "cluster/packing/packer.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "engine/terms/known_atoms.hpp"

namespace orrery::cluster {
namespace {

/// Those below this have the same number everywhere.
constexpr auto kFirstListed = static_cast<std::uint32_t>(kSealedName) + 1;

template <class Rename>
Cell withAtom(Cell cell, Rename rename) {
  if (cell.isAtom()) return Cell::atom(rename(cell.asAtom()));
  if (cell.tag() != Tag::Header || cell.isBoxHeader()) return cell;
  return Cell::functor(rename(cell.name()), cell.arity());
}

// Most cells are small integers, or point to a neighbour. Those take a byte or two, as a number of
// seven bits a byte whose lowest are the tag and a sign.

constexpr std::size_t kLongestNumber = 10;
constexpr std::size_t kBatch = 512;
constexpr int kTagBits = 3;

char* putNumber(char* place, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *place++ = static_cast<char>(number | 0x80);
  *place++ = static_cast<char>(number);
  return place;
}

std::uint64_t takeNumber(const char*& place) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(*place++);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
}

std::uint64_t folded(Cell cell, std::size_t origin) {
  const std::int64_t distance = cell.asInteger() - static_cast<std::int64_t>(origin);
  const std::uint64_t size =
      static_cast<std::uint64_t>(distance) << 1 ^ static_cast<std::uint64_t>(distance >> 63);
  return size << kTagBits | (cell.bits & Cell::kTagMask);
}

Cell unfolded(Cell cell, std::size_t origin) {
  const std::uint64_t size = cell.bits >> kTagBits;
  return Cell::pointer(cell.tag(), ((size >> 1 ^ -(size & 1)) + origin) << kTagBits);
}

}  // namespace

Atom Packer::numbered(Atom atom) {
  if (static_cast<std::uint32_t>(atom) < kFirstListed) return atom;
  const auto [entry, isNew] =
      numbers_.try_emplace(atom, Atom{kFirstListed + static_cast<std::uint32_t>(listed_.size())});
  if (isNew) listed_.push_back(atom);
  return entry->second;
}

Cell Packer::numbered(Cell cell) {
  if (cell == Cell::boxHeader(BoxKind::ReturnPoint, 1)) throw Unportable{};
  return withAtom(cell, [this](Atom atom) { return numbered(atom); });
}

void Packer::bytes(const void* start, std::size_t count) {
  put(count);
  bytes_.append(static_cast<const char*>(start), count);
}

void Packer::cells(std::span<const Cell> cells) {
  put(cells.size());
  std::array<char, kBatch * kLongestNumber> batch;
  for (std::size_t index = 0, rawWords = 0; index < cells.size();) {
    char* end = batch.data();
    for (const std::size_t last = std::min(index + kBatch, cells.size()); index < last; ++index) {
      const Cell cell = cells[index];
      if (rawWords != 0) {
        --rawWords;
        end = putNumber(end, cell.bits);
      } else if (cell.isPointer() || cell.isSmallInteger()) {
        end = putNumber(end, folded(cell, cell.isPointer() ? index : 0));
      } else {
        if (cell.isBoxHeader()) rawWords = cell.boxWords();
        end = putNumber(end, numbered(cell).bits);
      }
    }
    bytes_.append(batch.data(), end);
  }
}

std::string Packer::finish() && {
  const std::size_t table = bytes_.size();
  for (const Atom atom : listed_) {
    const std::string_view text = atoms_->text(atom);
    bytes(text.data(), text.size());
  }
  put(table);
  return std::move(bytes_);
}

Unpacker::Unpacker(std::string_view bytes, AtomTable* atoms) {
  const std::size_t end = bytes.size() - sizeof(std::size_t);
  rest_ = bytes.substr(end);
  const auto table = take<std::size_t>();
  for (rest_ = bytes.substr(table, end - table); !rest_.empty();) {
    listed_.push_back(atoms->intern(this->bytes()));
  }
  rest_ = bytes.substr(0, table);
}

std::string_view Unpacker::next(std::size_t count) {
  if (count > rest_.size()) throw std::runtime_error("a message from another rank is cut short");
  return std::exchange(rest_, rest_.substr(count)).substr(0, count);
}

Atom Unpacker::own(Atom atom) const {
  const auto number = static_cast<std::uint32_t>(atom);
  return number < kFirstListed ? atom : listed_.at(number - kFirstListed);
}

Cell Unpacker::own(Cell cell) const {
  return withAtom(cell, [this](Atom atom) { return own(atom); });
}

void Unpacker::fill(std::span<Cell> cells) {
  const char* place = rest_.data();
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Cell cell{takeNumber(place)};
    if (cell.isPointer() || cell.isSmallInteger()) {
      cells[index] = unfolded(cell, cell.isPointer() ? index : 0);
      continue;
    }
    cells[index] = own(cell);
    for (auto words = cell.isBoxHeader() ? cell.boxWords() : 0; words != 0; --words) {
      cells[++index] = {takeNumber(place)};
    }
  }
  next(static_cast<std::size_t>(place - rest_.data()));
}

void Unpacker::get(std::vector<Cell>& all) {
  cells([&](std::size_t count) {
    all.resize(count);
    return std::span(all);
  });
}

}  // namespace orrery::cluster
