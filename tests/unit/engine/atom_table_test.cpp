#include "engine/terms/atoms/atom_table.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <thread>

#include "engine/terms/known_atoms.hpp"
#include "engine/terms/mutex.hpp"

namespace orrery::test {
namespace {

std::string numberedName(std::size_t number) { return "name_" + std::to_string(number); }

std::size_t indexOfAtom(Atom atom) { return static_cast<std::size_t>(atom); }

std::vector<Atom> internNumbered(AtomTable& table, std::size_t first, std::size_t count) {
  std::vector<Atom> atoms(count);
  for (std::size_t at = 0; at < count; ++at) atoms[at] = table.intern(numberedName(first + at));
  return atoms;
}

void onThreadsAtOnce(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> started = 0;
  std::vector<std::jthread> threads(count);
  for (std::size_t number = 0; number < count; ++number) {
    threads[number] = std::jthread([&, number] {
      ++started;
      while (started < count) std::this_thread::yield();
      work(number);
    });
  }
}

struct LockTally : LockObserver {
  LockTally() { current = this; }
  ~LockTally() override { current = nullptr; }
  void acquired(const void* mutex) override { ++times[mutex]; }
  void released(const void* /*mutex*/) override {}

  std::map<const void*, std::size_t> times;
};

}  // namespace

TEST_CASE("known atoms have their fixed indexes") {
  AtomTable table;
  for (const std::string_view text : kKnownAtoms) {
    CHECK(table.intern(text) == knownAtom(text));
    CHECK(table.text(knownAtom(text)) == text);
  }
  CHECK(table.intern("a") == Atom{'a'});
  CHECK(table.extent() == kAsciiAtoms + kKnownAtoms.size() + 2);
  CHECK(table.text(kSealedName) == "$sealed");
  CHECK(table.text(kSpelledNil.asAtom()) == "[]");
}

TEST_CASE("an atom keeps its text, and counts its characters") {
  AtomTable table;
  CHECK(table.length(table.intern("größe")) == 5);
  const std::string_view withNull("a\0b", 3);
  CHECK(table.text(table.intern(withNull)) == withNull);
}

TEST_CASE("one thread's new atoms are consecutive, and keep their indexes as the table grows") {
  AtomTable table;
  const std::size_t first = table.extent();
  const std::vector<Atom> atoms = internNumbered(table, 0, 20'000);
  for (std::size_t at = 0; at < atoms.size(); ++at) REQUIRE(indexOfAtom(atoms[at]) == first + at);
  CHECK(internNumbered(table, 0, 20'000) == atoms);
  CHECK(table.extent() == first + atoms.size());
}

TEST_CASE("a look-up that hits takes no lock, and new atoms have no lock in common") {
  AtomTable table;
  LockTally locks;
  internNumbered(table, 0, 10'000);
  CHECK(locks.times.size() >= 64);
  for (const auto& [mutex, times] : locks.times) CHECK(times < 10'000 / 32);

  locks.times.clear();
  for (const Atom atom : internNumbered(table, 0, 10'000)) table.pin(atom);
  CHECK(locks.times.empty());
}

TEST_CASE("a sweep frees what is neither pinned nor marked, and its indexes are used again") {
  AtomTable table;
  const Atom pinned = table.pin(table.intern("pinned"));
  const Atom marked = table.intern("marked");
  const std::size_t bytes = table.bytes();
  const std::vector<Atom> garbage = internNumbered(table, 0, 1);
  CHECK(table.bytes() > bytes);
  internNumbered(table, 1, 4999);

  std::vector<bool> marks(table.extent());
  marks[indexOfAtom(marked)] = true;
  table.sweep(marks);
  CHECK(table.bytes() == bytes);
  CHECK(table.intern("pinned") == pinned);
  CHECK(table.intern("marked") == marked);
  CHECK(table.intern("") == ""_atom);

  const std::vector<Atom> again = internNumbered(table, 5000, 10'000);
  for (std::size_t at = 0; at < again.size(); ++at) {
    REQUIRE(indexOfAtom(again[at]) == indexOfAtom(garbage[0]) + at);
    REQUIRE(table.text(again[at]) == numberedName(5000 + at));
  }
}

TEST_CASE("the atoms that a sweep keeps are found again, among the gaps that it leaves") {
  AtomTable table;
  const std::vector<Atom> atoms = internNumbered(table, 0, 45'000);
  std::vector<bool> marks(table.extent());
  for (std::size_t at = 0; at < atoms.size(); at += 2) marks[indexOfAtom(atoms[at])] = true;
  table.sweep(marks);
  for (std::size_t at = 0; at < atoms.size(); at += 2) {
    REQUIRE(table.intern(numberedName(at)) == atoms[at]);
  }
}

TEST_CASE("a sweep keeps the atoms that are newer than its marks") {
  AtomTable table;
  const std::vector<bool> marks(table.extent());
  const Atom late = table.intern("late");
  table.sweep(marks);
  CHECK(table.text(late) == "late");
  CHECK(table.intern("later") != late);
}

TEST_CASE("threads that race to make the same atoms agree on them, before and after a sweep") {
  constexpr std::size_t kNames = 20'000;
  AtomTable table;
  for (std::size_t first = 0; first < 3 * kNames; first += kNames) {
    std::vector<std::vector<Atom>> seen(8);
    std::atomic<std::size_t> wrongTexts = 0;
    onThreadsAtOnce(seen.size(), [&](std::size_t thread) {
      for (std::size_t number = first; number < first + kNames; ++number) {
        const Atom atom = seen[thread].emplace_back(table.intern(numberedName(number)));
        if (table.text(atom) != numberedName(number)) ++wrongTexts;
        if (number % 7 == 0) table.pin(atom);
      }
    });
    CHECK(wrongTexts == 0);
    for (const std::vector<Atom>& atoms : seen) CHECK(atoms == seen[0]);
    table.sweep(std::vector<bool>(table.extent()));
    for (std::size_t number = first; number < first + kNames; ++number) {
      if (number % 7 == 0) REQUIRE(table.intern(numberedName(number)) == seen[0][number - first]);
    }
  }
}

TEST_CASE("hundreds of threads make distinct atoms, and a sweep accounts for all their bytes") {
  constexpr std::size_t kEach = 300;
  AtomTable table;
  const std::size_t bytes = table.bytes();
  std::vector<std::vector<Atom>> made(200);
  onThreadsAtOnce(made.size(), [&](std::size_t thread) {
    made[thread] = internNumbered(table, thread * kEach, kEach);
  });
  std::set<Atom> distinct;
  for (const std::vector<Atom>& atoms : made) distinct.insert(atoms.begin(), atoms.end());
  CHECK(distinct.size() == made.size() * kEach);
  CHECK(table.extent() == indexOfAtom(*distinct.rbegin()) + 1);

  AtomTable alone;
  internNumbered(alone, 0, distinct.size());
  CHECK(table.bytes() > alone.bytes() / 2);
  table.sweep(std::vector<bool>(table.extent(), true));
  CHECK(table.bytes() == alone.bytes());
  table.sweep(std::vector<bool>(table.extent()));
  CHECK(table.bytes() == bytes);
}

}  // namespace orrery::test
