// The variables that were given attributes in a query of the top level, and are still unbound. The
// answer shows their goals even if the query cannot reach them.
//
// Root::Residue holds waiting(Count, Overflowed, Cursor, List), with the newest variable first. So
// backtracking and other workers need no care. The list must not make a long query grow:
//
//   - Each addition moves a cursor a few places round the list, and unlinks what no longer waits.
//     That takes constant time, however often backtracking brings back an earlier state.
//   - Before a collection, such entries are blanked, so that they keep no value alive. No program
//     can tell when that happens, since the cursor treats them alike.
//   - A list that is full takes no more, and it is emptied if memory is short. Overflowed then
//     tells the top level that there may be more goals than it can show.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "engine/task/context.hpp"

namespace orrery {

class WaitingVariables {
 public:
  /// Whether the value of Root::Residue is of this kind.
  static bool isState(const Store& store, Cell term) {
    return term.isStructure() && store.functorOf(term).arity() == kFields;
  }

  static void add(Context& context, Cell variable) {
    Cell state = context.root(Root::Residue);
    // A state that is newer than every choice point is changed with no entries on the trail.
    if (state.offset() < context.HB) {
      std::array<Cell, kFields> fields{};
      std::copy_n(context.cells(state) + 1, kFields, fields.begin());
      state = context.compound(context.functorOf(state).name(), fields);
      context.setRoot(Root::Residue, state);
    }
    const Cell entry = context.cons(variable, kNil);
    WaitingVariables waiting(context, context.cells(state) + 1);
    waiting.sweep();
    waiting.push(entry);
  }

  static void releaseValues(Store& store) {
    const Cell state = store.at(Context::rootOffset(Root::Residue));
    if (!isState(store, state)) return;
    Cell rest = store.argument(state, List);
    for (std::int64_t seen = 0; seen < kCapacity && rest.isList(); ++seen) {
      if (*store.cells(rest) != kNil && !waits(store, rest)) store.assign(rest.offset(), kNil);
      rest = store.argument(rest, 1);
    }
  }

  /// Returns false if no variable was listed.
  static bool forgetAll(Store& store) {
    const Cell state = store.at(Context::rootOffset(Root::Residue));
    if (!isState(store, state)) return false;
    Cell rest = store.argument(state, List);
    for (std::int64_t seen = 0; rest.isList() && !waits(store, rest); ++seen) {
      if (seen == kCapacity) return false;
      rest = store.argument(rest, 1);
    }
    if (!rest.isList()) return false;
    Offset field = Store::argumentsOf(state);
    for (const Cell value : {Cell::integer(0), "true"_cell, kNil, kNil}) {
      store.assign(field, value);
      field += sizeof(Cell);
    }
    return true;
  }

 private:
  enum Field : std::uint8_t { Count, Overflowed, Cursor, List };
  static constexpr std::size_t kFields = 4;

  /// At this pace the list is under 1.6 times as long as the most variables that wait at once. So
  /// there is always room for 10,000.
  static constexpr int kSweptPerAddition = 4;
  static constexpr std::int64_t kCapacity = 16'000;

  /// Nothing may be built on the heap while this lives.
  WaitingVariables(Store& store, Cell* fields) : store_(store), fields_(fields) {}

  static bool waits(const Store& store, Cell entry) {
    const Cell variable = *store.cells(entry);
    return variable.isAttributed() && *store.cells(variable) == variable;
  }

  /// The cursor is the entry that was last found to wait, or [] before the first.
  void sweep() {
    Cell& cursor = fields_[Cursor];
    for (int step = 0; step < kSweptPerAddition; ++step) {
      const Cell entry = cursor.isList() ? store_.cells(cursor)[1] : fields_[List];
      if (!entry.isList()) {
        cursor = kNil;
        return;
      }
      if (waits(store_, entry)) {
        cursor = entry;
        continue;
      }
      addToCount(-1);
      if (cursor.isList()) {
        store_.assign(cursor.offset() + sizeof(Cell), store_.cells(entry)[1]);
      } else {
        fields_[List] = store_.cells(entry)[1];
      }
    }
  }

  void push(Cell entry) {
    if (fields_[Count].asInteger() >= kCapacity) {
      fields_[Overflowed] = "true"_cell;
      return;
    }
    store_.cells(entry)[1] = std::exchange(fields_[List], entry);
    addToCount(1);
  }

  void addToCount(int change) {
    fields_[Count] = Cell::integer(fields_[Count].asInteger() + change);
  }

  Store& store_;
  Cell* fields_;
};

}  // namespace orrery
