// What a host is told when it makes a mistake, or loads a program that has one.
#include <doctest/doctest.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <future>
#include <thread>

#include "api/orrery.hpp"

namespace orrery::test {
namespace {

/// Runs the action on a second thread, while the first is in the middle of a query.
void whileBusy(Engine& engine, const std::function<void()>& action) {
  engine.define("meanwhile", [&] { std::async(std::launch::async, action).get(); });
  CHECK(engine.once("meanwhile"));
}

std::size_t faultyOffset(const std::function<void()>& action) {
  try {
    action();
  } catch (const InvalidText& error) {
    return error.offset();
  }
  return std::string::npos;
}

std::vector<LoadFailure::Error> errorsOf(const std::function<void()>& load) {
  try {
    load();
  } catch (const LoadFailure& failure) {
    CHECK(failure.errors() == failure.details().size());
    return {failure.details().begin(), failure.details().end()};
  }
  return {};
}

}  // namespace

TEST_CASE("a second thread is turned away, and nothing is lost") {
  Engine engine;
  const PreparedQuery prepared = engine.prepare("true");
  Answers open = engine.query("member(X, [1, 2])");
  whileBusy(engine, [&] {
    CHECK_THROWS_AS(engine.once("true"), ConcurrentUse);
    CHECK_THROWS_AS(prepared.query(), ConcurrentUse);
    CHECK_THROWS_AS(open.next(), ConcurrentUse);
    CHECK_THROWS_AS(open.close(), ConcurrentUse);
    CHECK_THROWS_AS(engine.consultText("a."), ConcurrentUse);
    CHECK_THROWS_AS(engine.addFacts("a", {{1}}), ConcurrentUse);
    CHECK_THROWS_AS(engine.define("a", [] {}), ConcurrentUse);
    CHECK_THROWS_AS(engine.format(1), ConcurrentUse);
    CHECK_THROWS_AS(engine.flush(), ConcurrentUse);
    CHECK_THROWS_AS(engine.isStopping(), ConcurrentUse);
    CHECK_NOTHROW(engine.statistics());
  });
  CHECK(std::async(std::launch::async, [&] { return (*open.next())["X"]; }).get() == 1);
  CHECK((*open.next())["X"] == 2);
}

TEST_CASE("a query that is dropped while the engine is busy ends as the other thread leaves") {
  Engine engine;
  std::optional<Answers> open = engine.query("setup_call_cleanup(true, repeat, assertz(ended))");
  open->next();
  whileBusy(engine, [&] { open.reset(); });
  CHECK(engine.once("ended"));
}

TEST_CASE("threads that race for an engine get an answer or an exception") {
  Engine engine({.workers = 2});
  engine.once("flag(open, _, 0)");
  const auto race = [&] {
    for (int answered = 0; answered < 50;) {
      try {
        Answers answers = engine.query(
            "setup_call_cleanup(flag(open, _A, _A + 1), between(1, 9, X), flag(open, _B, _B - 1))");
        CHECK((*answers.next())["X"] == 1);
        ++answered;
      } catch (const ConcurrentUse&) {
        std::this_thread::yield();
      }
    }
  };
  std::vector<std::thread> threads;
  for (int count = 0; count < 4; ++count) threads.emplace_back(race);
  for (std::thread& thread : threads) thread.join();
  CHECK(engine.once("flag(open, 0, 0)"));
}

TEST_CASE("dropping queries on another thread never gets the engine's user an exception") {
  Engine engine;
  std::vector<Answers> open;
  for (int count = 0; count < 100; ++count) open.emplace_back(engine.query("repeat")).next();
  std::atomic<bool> done = false;
  std::thread dropper([&] {
    open.clear();
    done = true;
  });
  while (!done) CHECK_NOTHROW(engine.once("true"));
  dropper.join();
}

TEST_CASE("a parameter that the query does not have is named") {
  CHECK_THROWS_WITH_AS(Engine().once("X = f(Y, _)", {{"Z", 1}}),
                       "the query has no variable Z to take a parameter; it has X, Y",
                       std::invalid_argument);
}

TEST_CASE("text that is not UTF-8 is refused wherever it comes in") {
  Engine engine;
  // A stray byte, a sequence cut short, an overlong one, a surrogate, and one beyond Unicode.
  for (const std::string fault :
       {"\xE9.", "\xE2\x82", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    const std::string text = "é" + fault;
    const std::function<void()> actions[] = {
        [&] { Term{text}; },
        [&] { Term::string(text); },
        [&] { Term::codes(text); },
        [&] { Term::variable(text); },
        [&] { Term::compound(text, {1}); },
        [&] { Term::emptyCompound(text); },
        [&] { engine.query(text); },
        [&] { engine.parse(text); },
        [&] {
          engine.once("X = 1", {{text, 1}});
        },
        [&] { engine.consultText(text); },
        [&] { engine.consultText("a.", text); },
        [&] { engine.addFacts(text, {{1}}); },
        [&] { engine.define(text, [] {}); },
        [&] { engine.define("a", [] {}, {.module = text}); },
    };
    for (const auto& action : actions) CHECK(faultyOffset(action) == 2);
  }
  CHECK_THROWS_WITH(engine.once("a\xFF"),
                    "the goal is not UTF-8: it has the byte 0xFF at offset 1");
}

TEST_CASE("the names of files and the messages of exceptions may be any bytes") {
  const std::string name = "caf\xE9.pl";
  std::ofstream(name) << "text";
  Engine engine({.arguments = {name}});
  CHECK_THROWS_AS(engine.consultFile("no " + name), PrologException);
  const Term argument = engine.once("current_prolog_flag(argv, [A])").value()["A"];
  CHECK(argument == Term::rawAtom(name));
  CHECK(engine.once("exists_file(File)", {{"File", argument}}));
  std::filesystem::remove(name);

  engine.define("complain", [&] { throw std::range_error(name); });
  CHECK_THROWS_AS(engine.once("complain"), std::range_error);
}

TEST_CASE("a LoadFailure has each error's file, line and message") {
  Dialect dialect = Dialect::Iso;
  SUBCASE("in ISO Prolog") {}
  SUBCASE("in SWI-Prolog's dialect") { dialect = Dialect::Swi; }
  Engine engine({.errors = [](std::string_view) {}, .dialect = dialect});
  std::ofstream("faulty_part.pl") << "\nfine.\natom(1).\n";
  const auto errors = errorsOf([&] {
    engine.consultText(
        "good(Singleton).\nbad(\na b).\n:- foo.\n:- include(faulty_part).\n"
        ":- initialization(atom_length(_, _)).\n",
        "rules");
  });
  REQUIRE(errors.size() == 4);
  CHECK(errors[0].file == "rules");
  CHECK(errors[0].line == 3);
  CHECK(errors[0].message.starts_with("syntax error: "));
  CHECK(errors[1].line == 4);
  CHECK(errors[1].message.starts_with("unknown predicate foo/0"));
  CHECK(errors[2].file == std::filesystem::absolute("faulty_part.pl").string());
  CHECK(errors[2].line == 3);
  CHECK(errors[2].message.starts_with("no permission to modify"));
  CHECK(errors[3].file == "rules");
  CHECK(errors[3].line == 6);
  std::filesystem::remove("faulty_part.pl");

  CHECK(errorsOf([&] { engine.consultText("a b."); }).size() == 1);

  engine.define("load_more", [&] { return errorsOf([&] { engine.consultText("c d."); }).size(); });
  CHECK(errorsOf([&] { engine.consultText("a b.\n:- load_more(1)."); }).size() == 2);
}

}  // namespace orrery::test
