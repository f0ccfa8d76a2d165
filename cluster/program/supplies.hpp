// What a guest asks the home for, and what it gets.
//
// A guest compiles nothing. It runs copies of the home's own instructions, so both count the same
// steps in a generator, just as two workers of one process do. It asks for each part of the program
// when a task first needs that, and keeps it for later searches.
//
// The program has a new *version* after anything that drops all speculation, and after a change to
// a table or a global variable that a guest has. No task is away at such a moment. A guest's first
// supply in a new version takes back what no longer holds.
#pragma once

#include "cluster/packing/directory.hpp"

namespace orrery::cluster {

using Version = std::uint64_t;

struct RowName {
  /// The host's rows, unlike ours, are in no other process.
  static RowName of(const Builtin& row, bool isOurs) {
    return {std::string(row.name), row.arity, row.moduleSensitive, row.dialect, isOurs};
  }
  auto fields() { return std::tie(name, arity, moduleSensitive, dialect, isOurs); }

  std::string name;
  std::uint32_t arity, moduleSensitive;
  DialectId dialect;
  bool isOurs;
};

/// A call of a builtin that only looks something up. The home makes it for the guest.
struct Question {
  auto fields() { return std::tie(row, arguments); }

  RowName row;
  /// As a list.
  Record arguments;
};

struct Wants {
  auto fields() { return std::tie(codes, tables, slots, globals, questions); }
  bool empty() const {
    return codes.empty() && tables.empty() && slots.empty() && globals.empty() && questions.empty();
  }

  std::vector<Serial> codes;
  std::vector<SlotKey> tables;
  std::vector<SlotKey> slots;
  std::vector<Atom> globals;
  std::vector<Question> questions;
};

/// What running code reads of a Predicate.
struct Declaration {
  auto fields() {
    return std::tie(name, isDynamic, isInternal, isShareable, isCold, keptArgument, metaArguments,
                    builtin, tabled);
  }

  SlotName name;
  bool isDynamic, isInternal, isShareable, isCold;
  std::optional<std::uint8_t> keptArgument;
  std::vector<Cell> metaArguments;
  std::optional<RowName> builtin;
  std::optional<SlotName> tabled;
};

struct Entry {
  auto fields() { return std::tie(slot, definition, code); }

  SlotName slot, definition;
  Serial code;
};

struct TableChanges {
  struct Added {
    auto fields() { return std::tie(born, cells, isTree, isInFront, dialect); }

    Generation born;
    std::vector<Cell> cells;
    bool isTree, isInFront;
    DialectId dialect;
  };
  /// The first and the last of some consecutive births.
  using Run = std::pair<Generation, Generation>;
  auto fields() { return std::tie(name, generation, survivors, added, rules); }

  SlotName name;
  Generation generation;
  /// Of the clauses that the guest has, in order. Absent if none has been erased.
  std::optional<std::vector<Run>> survivors;
  /// In order of birth.
  std::vector<Added> added;
  std::vector<std::pair<Generation, Serial>> rules;
};

struct GlobalValue {
  auto fields() { return std::tie(key, version, revision, value); }

  Atom key;
  std::int64_t version, revision;
  Record value;
};

/// It lacks what the home cannot give now. The strings are packed apart, since any may fail to be.
struct Supply {
  auto fields() {
    return std::tie(version, surroundings, deadCodes, deadEntries, declarations, codes, tables,
                    entries, globals, answers);
  }

  Version version;
  // These three come only in a version that is new to the guest.
  std::optional<std::string> surroundings;
  std::vector<Serial> deadCodes;
  std::vector<SlotName> deadEntries;

  std::vector<Declaration> declarations;
  std::vector<std::pair<Serial, std::string>> codes;
  /// Packed TableChanges.
  std::vector<std::string> tables;
  std::vector<Entry> entries;
  /// Packed GlobalValues.
  std::vector<std::string> globals;
  /// The arguments after the call, or nothing if it failed.
  std::vector<std::pair<Question, Record>> answers;
};

}  // namespace orrery::cluster
