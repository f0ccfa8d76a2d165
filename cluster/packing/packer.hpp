// Values to bytes and back, between two processes of one build.
//
// Each process numbers its atoms in its own way, so a message has a table of the texts of those
// that it holds. A struct is packed as the members that its `fields` ties, or as its bytes if it
// has no such function. It must then hold no atom and no address.
#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "engine/terms/record.hpp"
#include "parser/flat_map.hpp"

namespace orrery::cluster {

/// Thrown for what means nothing in another process.
struct Unportable {};

template <class Value>
concept HasFields = requires(Value value) {
  value.fields();
};
template <class Value>
concept IsPlain = std::is_trivially_copyable_v<Value> && !HasFields<Value> &&
                  !std::is_same_v<Value, Atom> && !std::is_same_v<Value, Cell>;

class Packer {
 public:
  /// Null if it will be given no atom.
  explicit Packer(const AtomTable* atoms = nullptr) : atoms_(atoms) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }
  /// Those of a record, or of a heap with no garbage. They come back as a vector.
  void cells(std::span<const Cell> cells);
  /// They come back as a text.
  void bytes(const void* start, std::size_t count);
  std::string finish() &&;

 private:
  template <class Value>
  void put(const Value& value) {
    if constexpr (HasFields<Value>) {
      std::apply(std::ref(*this), const_cast<Value&>(value).fields());
    } else {
      static_assert(IsPlain<Value>);
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
  }
  void put(Atom atom) { put(static_cast<std::uint32_t>(numbered(atom))); }
  void put(Cell cell) { put(numbered(cell).bits); }
  void put(const std::string& text) { bytes(text.data(), text.size()); }
  void put(const Record& record) { cells(record.cells()); }
  void put(const std::vector<Cell>& all) { cells(all); }
  template <class Value>
  void put(const std::vector<Value>& values) {
    put(values.size());
    for (const Value& value : values) put(value);
  }
  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class First, class Second>
  void put(const std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <class... Kinds>
  void put(const std::variant<Kinds...>& value) {
    put(value.index());
    std::visit(std::ref(*this), value);
  }

  Atom numbered(Atom atom);
  Cell numbered(Cell cell);

  const AtomTable* atoms_;
  std::string bytes_;
  FlatMap<Atom, Atom> numbers_;
  std::vector<Atom> listed_;
};

class Unpacker {
 public:
  /// It interns the atoms. The bytes must outlive it.
  explicit Unpacker(std::string_view bytes, AtomTable* atoms = nullptr);

  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }
  template <class Value>
  Value take() {
    Value value{};
    get(value);
    return value;
  }
  std::string_view bytes() { return next(take<std::size_t>()); }
  /// What Packer::cells has packed, to the place that the function gives for so many.
  template <class Place>
  void cells(Place place) {
    fill(place(take<std::size_t>()));
  }

 private:
  template <class Value>
  void get(Value& value) {
    if constexpr (HasFields<Value>) {
      std::apply(std::ref(*this), value.fields());
    } else {
      std::memcpy(static_cast<void*>(&value), next(sizeof value).data(), sizeof value);
    }
  }
  void get(Atom& atom) { atom = own(Atom{take<std::uint32_t>()}); }
  void get(Cell& cell) { cell = own(Cell{take<std::uint64_t>()}); }
  void get(std::string& text) { text = bytes(); }
  void get(Record& record) { record = Record(take<std::vector<Cell>>()); }
  void get(std::vector<Cell>& all);
  template <class Value>
  void get(std::vector<Value>& values) {
    values.resize(take<std::size_t>());
    for (Value& value : values) get(value);
  }
  template <class Value>
  void get(std::optional<Value>& value) {
    value.reset();
    if (take<bool>()) value = take<Value>();
  }
  template <class First, class Second>
  void get(std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }
  template <class... Kinds>
  void get(std::variant<Kinds...>& value) {
    auto index = take<std::size_t>();
    static_cast<void>(((index-- == 0 && (value = take<Kinds>(), true)) || ...));
  }

  std::string_view next(std::size_t count);
  Atom own(Atom atom) const;
  Cell own(Cell cell) const;
  void fill(std::span<Cell> cells);

  std::string_view rest_;
  std::vector<Atom> listed_;
};

template <class Value>
std::string packed(const Value& value, const AtomTable* atoms = nullptr) {
  Packer packer(atoms);
  packer(value);
  return std::move(packer).finish();
}

template <class Value>
Value unpacked(std::string_view bytes, AtomTable* atoms = nullptr) {
  return Unpacker(bytes, atoms).take<Value>();
}

}  // namespace orrery::cluster
