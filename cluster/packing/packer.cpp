// A message is its values, then the table of atoms, then the offset of that table.
#include "cluster/packing/packer.hpp"

#include <stdexcept>

#include "engine/program/term_keys.hpp"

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
  bytes(cells.data(), cells.size_bytes());
  char* const copy = bytes_.data() + bytes_.size() - cells.size_bytes();
  forEachTaggedCell(cells, [&](const Cell& cell) {
    if (!cell.isAtom() && cell.tag() != Tag::Header) return;
    const Cell sent = numbered(cell);
    std::memcpy(copy + (&cell - cells.data()) * sizeof(Cell), &sent, sizeof sent);
  });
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

void Unpacker::makeOwn(std::span<Cell> cells) const {
  forEachTaggedCell(cells, [this](Cell& cell) { cell = own(cell); });
}

void Unpacker::get(std::vector<Cell>& all) {
  cells([&](std::size_t count) {
    all.resize(count);
    return std::span(all);
  });
}

}  // namespace orrery::cluster
