// What a trace knows at one point, and what it has so far left undone.
//
// A trace does not keep the machine up to date. Its X registers are *values*, each of which may be
// in any register of the processor. The frames and choice points that it pushes are *virtual*: they
// exist only here, and cost nothing if the same trace pops them. H lags behind the cells that have
// been pushed, and floats are not boxed.
//
// All that is made good in one of two ways. Where a trace ends, it has code that *settles* the
// state (settling.cpp). At an exit, which may never be taken, it has only a packed copy of the
// state, from which `materialize` does the same.
#pragma once

#include <emmintrin.h>

#include <bit>
#include <boost/container/static_vector.hpp>

#include "engine/native/conventions.hpp"
#include "engine/native/survey.hpp"

namespace orrery::native {

/// An index into State::values. 0 is none.
using ValueId = std::uint8_t;
using TypeSet = std::uint16_t;
using ValueSet = std::uint64_t;
using ValueRow = std::array<ValueId, kTracked>;

constexpr ValueSet setOf(ValueId id) { return ValueSet{1} << id; }

template <class Visit>
void forEachValue(ValueSet set, Visit visit) {
  for (set &= ~setOf(0); set != 0; set &= set - 1) {
    visit(static_cast<ValueId>(std::countr_zero(set)));
  }
}

/// Shows the places of a row that hold a value. Most hold none.
template <class Visit>
void forEachIn(const ValueRow& row, Visit visit) {
  const __m128i isEmpty = _mm_cmpeq_epi8(std::bit_cast<__m128i>(row), _mm_setzero_si128());
  for (unsigned held = _mm_movemask_epi8(isEmpty) ^ 0xFFFF; held != 0; held &= held - 1) {
    visit(std::countr_zero(held), row[std::countr_zero(held)]);
  }
}

inline constexpr unsigned kReference = types::of(Tag::Reference);
inline constexpr unsigned kImmediate = types::kSmall | types::of(Tag::Atom);
using types::kBoxed;

/// Where a value can be had from, if it is in no register.
enum class Home : std::uint8_t {
  None,
  Heap,   // it is H plus the offset, tag included
  Level,  // it is the level of the virtual choice point of that number, or for 0 of the real one
  // In memory, at the offset from the machine, the real E, the real B, or the NativeFrame.
  Machine,
  Frame,
  Choice,
  Spill,
};

/// A cell, or a raw address, which passes for an integer.
struct Value {
  static constexpr int kNowhere = -1;
  /// Registers are numbered as in kPool, and those for floats follow.
  static constexpr int kFirstFloat = kPool.size();

  bool is(unsigned accepted) const { return (types & ~accepted) == 0; }
  bool isConstant() const { return key && is(kImmediate); }
  bool isUnbound() const { return dereferenced && is(kReference); }
  bool isUnboxed() const { return where >= kFirstFloat; }
  bool isAt(Home place, int distance) const { return home == place && offset == distance; }

  /// Its constant or functor, if that is known.
  Cell key = {};
  std::int16_t offset = 0;
  /// It cannot point to a cell that was pushed once State::pushed had reached this.
  std::int16_t born = 0;
  /// Its register.
  std::int8_t where = kNowhere;
  /// Of the cell itself, and not of what it may refer to.
  TypeSet types = types::kAny;
  /// What this variable has been bound to. A failure into one of the first `linkDepth` virtual
  /// choice points undoes that.
  ValueId link = 0;
  std::uint8_t linkDepth = 0;
  Home home = Home::None;
  /// If it is a reference, it is an unbound variable.
  bool dereferenced = false;
  /// It is no older than the newest real choice point.
  bool young = false;
  /// It is a variable that is no argument of a term. Only such a one may be replaced by its value
  /// sooner than the emulator does so: setarg/3 could overwrite any other, and that would show.
  bool standsAlone = false;
};

/// By Value::where.
inline Xmm floatRegister(int where) {
  return xmm(kFirstFloatRegister + where - Value::kFirstFloat);
}

struct VirtualFrame {
  ValueRow slots;
  std::uint16_t size;
  ValueId continuation;
  /// Frames are numbered from 1, and 0 is the real E.
  std::uint8_t caller;
};

struct VirtualChoice {
  const Instruction* alternative;
  ValueRow saved;
  ValueId continuation;
  /// TR when it was made, once something after that is on the real trail.
  ValueId trailTop;
  // State's namesakes, when it was made.
  std::uint8_t frame;
  std::uint8_t frames;
  std::uint16_t bindings;
  std::int16_t pushed;

  int size() const { return alternative->a; }
};

/// The part of a State that has a fixed size.
struct Registers {
  ValueSet used = setOf(0);
  ValueRow x = {};
  /// CP.
  ValueId continuation = 0;
  /// E, numbered as VirtualFrame::caller.
  std::uint8_t frame = 0;
  /// The bytes by which H lags.
  std::int16_t pushed = 0;

  /// B still points to a choice point of this size that has been popped. If the next is like it,
  /// only what differs has to be written.
  std::optional<std::uint16_t> spentSize;
  /// HB is still the spent choice point's.
  bool staleBoundary = false;
  /// The real choice point is above the fence, so failures and cuts down to it need no check.
  bool aboveFence = false;
  /// The heap and the stack were within their limits a moment ago.
  bool hasRoom = false;
  /// A failure has come to a Retry or Trust whose choice point was virtual, and is gone. No exit is
  /// taken in this state.
  bool shallow = false;
};

struct State : Registers {
  template <class Item, std::size_t kMost>
  using Few = boost::container::static_vector<Item, kMost>;

  State() { values[0] = {}; }

  /// The values that something here refers to.
  ValueSet reachable() const;
  bool isVirtual() const { return !frames.empty() || !choices.empty(); }
  /// Calls `visit` with each virtual frame and choice point, oldest first, its number, and the
  /// distance of its header from the top of the real stack.
  template <class Visit>
  void layOut(Visit visit) const {
    int top = 0;
    const auto place = [&](const auto& entry, std::size_t number, int cells, int headerBytes) {
      visit(entry, static_cast<int>(number), top + cells * kCellBytes);
      top += cells * kCellBytes + headerBytes;
    };
    for (std::size_t nextFrame = 0, nextChoice = 0;; ++nextChoice) {
      const bool isLast = nextChoice == choices.size();
      for (; nextFrame < (isLast ? frames.size() : choices[nextChoice].frames); ++nextFrame) {
        place(frames[nextFrame], nextFrame + 1, frames[nextFrame].size, sizeof(Frame));
      }
      if (isLast) return;
      place(choices[nextChoice], nextChoice + 1, choices[nextChoice].size(), sizeof(Choice));
    }
  }

  /// Appends the bytes from which `unpack` makes the same state.
  void pack(std::vector<std::byte>& bytes) const;
  void unpack(const std::byte* bytes);

  Few<VirtualFrame, 6> frames;
  Few<VirtualChoice, 3> choices;
  /// The variables that were bound under a virtual choice point, and are not on the real trail.
  Few<ValueId, 8> bindings;
  union {
    /// Only those in `used` have been set.
    std::array<Value, kMostValues> values;
  };
};

/// Brings the machine up to date. Its H, E and B must be those of the trace.
void materialize(const State& state, const NativeFrame& frame, Machine& machine);

}  // namespace orrery::native
