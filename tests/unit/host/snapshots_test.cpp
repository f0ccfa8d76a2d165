// What an engine has of the snapshot that it starts from, and what is its own.
#include <doctest/doctest.h>

#include <random>

#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

Snapshot snapshotOf(std::string_view program, EngineOptions options = {.workers = 1}) {
  Engine engine(std::move(options));
  engine.consultText(program, "rules");
  return engine.snapshot();
}

std::string resultIn(const Snapshot& snapshot, std::string_view goal) {
  Engine engine(snapshot, {.errors = [](std::string_view) {}});
  engine.define("load", 1, [](Call& call) {
    call.engine().consultText(call[0].name());
    return true;
  });
  return resultOf(engine, goal);
}

constexpr std::string_view kRows = R"(
  :- dynamic row/2.
  :- forall(between(1, 200, N), (K is N mod 10, assertz(row(N, K)))).
  rows(K, Ns) :- findall(N, row(N, K), Ns).
)";

}  // namespace

TEST_CASE("a snapshot outlives its engine, and sees none of that one's later changes") {
  std::optional<Engine> source(std::in_place);
  source->consultText(":- dynamic p/1. p(first_atom). q(1).", "rules");
  const Snapshot snapshot = source->snapshot();
  source->once("retract(p(_)), assertz(p(later_atom)), op(700, xfx, likes)");
  source->consultText("q(2).", "rules");
  CHECK(resultOf(*source, "q(X)") == "2");
  source.reset();
  CHECK(resultIn(snapshot, "findall(A-B, (p(A), q(B)), X)") == "[first_atom-1]");
  CHECK(resultIn(snapshot, "current_op(X, _, likes)") == "no");
}

TEST_CASE("operators, flags, global variables, modules and the libraries' state come along") {
  const Snapshot snapshot = snapshotOf(R"(
    :- op(700, xfx, likes), set_prolog_flag(double_quotes, atom), create_prolog_flag(mood, calm, []).
    :- nb_setval(tally, t(1)), recordz(key, value), gensym(id, _).
    shop:price(tea, 3).
  )");
  for (int round = 0; round < 2; ++round) {
    Engine engine(snapshot);
    CHECK(resultOf(engine, "X = (a likes \"b\")") == "a likes b");
    CHECK(resultOf(engine, "current_prolog_flag(mood, X), set_prolog_flag(mood, wild)") == "calm");
    CHECK(resultOf(engine, "nb_getval(tally, T), arg(1, T, X), nb_setarg(1, T, 2)") == "1");
    CHECK(resultOf(engine, "nb_getval(tally, X), op(0, xfx, likes)") == "t(2)");
    CHECK(resultOf(engine, "recorded(key, X, R), erase(R)") == "value");
    CHECK(resultOf(engine, "gensym(id, X)") == "id2");
    CHECK(resultOf(engine, "findall(P, current_predicate(shop:P), X)") == "[price/2]");
  }
}

TEST_CASE("what an engine asserts and retracts is its own, in the usual order") {
  const Snapshot snapshot = snapshotOf(kRows);
  Engine one(snapshot);
  Engine other(snapshot);
  one.once(
      "asserta(row(a, 3)), assertz(row(z, 3)), forall((row(N, 3), integer(N), N > 23), "
      "retract(row(N, 3))), asserta(row(b, _))");
  CHECK(resultOf(one, "rows(3, X)") == "[b,a,3,13,23,z]");
  CHECK(resultOf(one, "predicate_property(row(_, _), number_of_clauses(X))") == "186");
  CHECK(resultOf(other, "rows(3, _Ns), length(_Ns, X)") == "20");
  CHECK(resultIn(one.snapshot(), "asserta(row(c, 3)), rows(3, X)") == "[c,b,a,3,13,23,z]");
}

TEST_CASE("a call sees the frozen clauses as they were when it began") {
  const Snapshot snapshot = snapshotOf(kRows);
  const std::string count =
      "aggregate_all(count, (row(_, 7), retractall(row(_, _)), "
      "assertz(row(new, 7))), _N), rows(_, _Left), X = _N-_Left";
  CHECK(resultIn(snapshot, count) == "20-[new]");
  CHECK(resultIn(snapshot, "retract(row(7, 7)), " + count) == "19-[new]");
}

TEST_CASE("random changes give what they give in an engine that has no snapshot") {
  constexpr std::array kChanges = {
      "assertz(row(N, K))",
      "asserta(row(N, K))",
      "asserta(row(_, K))",
      "assertz(row(f(N), K))",
      "retract(row(N, _))",
      "once(retract(row(_, K)))",
      "assertz((row(N, _K) :- _K is K))",
      "once(retract(row(_, _)))",
      "N < 9, retractall(row(_, K))",
      "forall((row(_M, K), _M == N), (retract(row(_, K)) -> asserta(row(_M, 0)) ; true))"};
  std::mt19937 random(1);
  for (int round = 0; round < 6; ++round) {
    Engine plain({.workers = 1});
    plain.consultText(kRows);
    Engine layered(plain.snapshot(), {.alwaysCollect = round == 0});
    for (int step = 0; step < 150; ++step) {
      const std::string change = kChanges[random() % kChanges.size()];
      const std::string goal =
          "N = " + std::to_string(random() % 200) + ", K = " + std::to_string(random() % 10) +
          ", findall(x, (" + change +
          "), _Ran), findall(_A, row(_A, K), _As), "
          "findall(_B, row(N, _B), _Bs), findall(_C-_D, clause(row(_C, _), _D), _All), "
          "X = _Ran/_As/_Bs/_All, numbervars(X, 0, _)";
      REQUIRE(resultOf(layered, goal) == resultOf(plain, goal));
      if (random() % 60 == 0) layered = Engine(layered.snapshot());
    }
  }
}

TEST_CASE("the snapshot's rules call what only the engine defines") {
  const Snapshot snapshot = snapshotOf(R"(
    total(N, Sum) :- aggregate_all(sum(V), (between(1, N, I), weight(I, V)), Sum).
    loop(0, _) :- !.
    loop(N, G) :- call(G, N, _), weight(N, _), M is N - 1, loop(M, G).
  )");
  for (int factor = 1; factor <= 4; ++factor) {
    Engine engine(snapshot);
    engine.consultText("weight(I, V) :- succ(J, I), V is (J + 1) * " + std::to_string(factor) +
                       ".");
    CHECK(resultOf(engine, "loop(30000, weight), total(30000, X)") ==
          std::to_string(450015000LL * factor));
  }
  CHECK(resultIn(snapshot, "assertz(weight(_, 2)), total(5, X)") == "10");
  CHECK(resultIn(snapshot, "total(5, X)") == "existence_error(procedure,weight/2)");
}

TEST_CASE("a query that changes a static predicate goes on with the new one") {
  const Snapshot snapshot = snapshotOf(R"(
    rate(1).
    sum(0, _, S, S) :- !.
    sum(N, At, S0, S) :-
        ( N =:= At -> load('rate(100).') ; true ),
        rate(R), M is N - 1, S1 is S0 + R, sum(M, At, S1, S).
    deep(0, [R]) :- !, load('rate(7).'), rate(R).
    deep(N, [R|Rs]) :- M is N - 1, catch(deep(M, Rs), _, fail), rate(R).
    rates(Rs) :- findall(R, (member(N, [1, 2, 3]), ( N =:= 2 -> load('rate(5).') ; true ), rate(R)), Rs).
    later(R) :- shift(here), rate(R).
    last_of(List, X) :- last(List, X).
  )");
  for (int round = 0; round < 2; ++round) {
    CHECK(resultIn(snapshot, "sum(50000, -1, 0, X)") == "50000");
    CHECK(resultIn(snapshot, "sum(50000, 10, 0, X)") == "50990");
    CHECK(resultIn(snapshot, "deep(3, X)") == "[7,7,7,7]");
    CHECK(resultIn(snapshot, "rates(X)") == "[1,5,5]");
    CHECK(resultIn(snapshot, "reset(later(X), here, _K), load('rate(9).'), call(_K)") == "9");
    CHECK(resultIn(snapshot, "last_of([a], _), assertz(last(_, mine)), last_of([a], X)") == "mine");
    CHECK(resultIn(snapshot, "last_of([a], X)") == "a");
  }
}

TEST_CASE("an open query goes on after its engine has reloaded the snapshot's file") {
  Engine engine(snapshotOf("pair(N-R) :- member(N, [1, 2]), rate(R). rate(old). gone."));
  Answers open = engine.query("pair(X)");
  CHECK(engine.format((*open.next())["X"]) == "1-old");
  engine.consultText("rate(new).", "rules");
  CHECK(engine.format((*open.next())["X"]) == "2-new");
  CHECK(resultOf(engine, "gone, X = 1") == "existence_error(procedure,gone/0)");
}

TEST_CASE("frozen rules in a table follow the engine's program") {
  const Snapshot snapshot =
      snapshotOf(":- dynamic rule/1. rule(X) :- rate(X). rule(f(Y, Y)). rate(1).");
  CHECK(resultIn(snapshot, "rule(_), load('rate(2).'), rule(X)") == "2");
  CHECK(resultIn(snapshot, "set_prolog_flag(occurs_check, true), rule(f(X, g(X)))") == "no");
  CHECK(resultIn(snapshot, "rule(X)") == "1");
}

TEST_CASE("hot code of the engine's own gives the same answer once it has its own compiler") {
  Engine engine(snapshotOf("apply_to(G, X) :- call(G, 6000000, 0, X)."));
  engine.consultText(
      "add(0, S, S) :- !. add(N, S0, S) :- M is N - 1, S1 is S0 + 2, add(M, S1, S).");
  CHECK(resultOf(engine, "apply_to(add, X)") == "12000000");
}

TEST_CASE("an atom is the same whether the engine or a library had it first") {
  const Snapshot snapshot = snapshotOf("");
  Engine early(snapshot);
  early.once("atom_concat(max_, assoc, A), nb_setval(name, A)");
  CHECK(resultIn(snapshot, "list_to_assoc([a-1], _A), max_assoc(_A, X, _)") == "a");
  CHECK(resultOf(early, "nb_getval(name, _N), list_to_assoc([b-1], _A), call(_N, _A, X, _)") ==
        "b");
}

TEST_CASE("host predicates come along, and can tell which engine calls them") {
  std::optional<Engine> source(std::in_place);
  source->define("own_count", 1, [](Call& call) {
    call.bind(0, call.engine().once("aggregate_all(count, note(_), N)").value()["N"]);
    return true;
  });
  source->defineEnumerator("only", 1, [](const Call&) {
    return [](Call& call) {
      call.bind(0, "one");
      return Yield::LastSolution;
    };
  });
  const Snapshot snapshot = source->snapshot();
  source.reset();
  CHECK(resultIn(snapshot, "assertz(note(a)), own_count(_N), only(_O), X = _N-_O") == "1-one");
}

TEST_CASE("a line of snapshots lets go of the host predicates that have been replaced") {
  const auto token = std::make_shared<int>();
  Engine engine({.workers = 1});
  engine.consultText("best(X) :- score(X).");
  for (int version = 0; version < 5; ++version) {
    engine.define("score", [token, version] { return version; });
    engine = Engine(engine.snapshot());
    CHECK(resultOf(engine, "best(X)") == std::to_string(version));
  }
  CHECK(token.use_count() == 2);
}

TEST_CASE("options come from the snapshot, and some cannot change") {
  const Snapshot snapshot = snapshotOf(
      "", {.workers = 3, .memoryLimit = 8 << 20, .systemAccess = false, .dialect = Dialect::Swi});
  Engine engine(snapshot);
  CHECK(engine.dialect() == Dialect::Swi);
  CHECK(resultOf(engine, "current_prolog_flag(workers, X)") == "3");
  CHECK(resultOf(engine, "numlist(1, 2000000, X)") == "resource_error(memory)");
  CHECK(resultOf(engine, "getenv('HOME', X)").starts_with("permission_error"));
  CHECK_THROWS_WITH_AS(Engine(snapshot, {.dialect = Dialect::Iso}),
                       "the option dialect must be the same as in the snapshot's engine",
                       std::invalid_argument);
}

TEST_CASE("the small memory limit of one engine does not confine its snapshot") {
  std::string rules;
  for (int number = 0; number < 5000; ++number) {
    rules += "p" + std::to_string(number) + "(X) :- X > 1, Y is X * 2, atom_length(a, _), Y > 0.\n";
  }
  const Snapshot snapshot = Engine(snapshotOf(rules), {.memoryLimit = 1 << 18}).snapshot();
  for (int number = 0; number < 5000; ++number) {
    REQUIRE(Engine(snapshot).once("p" + std::to_string(number) + "(2)"));
  }
}

TEST_CASE("a line of snapshots knows which source gave what") {
  Engine engine({.workers = 1, .errors = [](std::string_view) {}});
  engine.consultText(":- multifile m/1. m(a). own(a). taken(a).", "a");
  engine.consultText(":- multifile m/1. m(b).", "b");
  engine = Engine(engine.snapshot(), {.errors = [](std::string_view) {}});
  engine.consultText("taken(c).", "c");
  engine.consultText("", "b");
  engine = Engine(engine.snapshot());
  engine.consultText(":- multifile m/1. m(b2).", "b");
  CHECK(resultOf(engine, "findall(_M, (m(_M) ; own(_M) ; taken(_M)), X)") == "[a,b2,a,c]");
  engine.consultText("", "a");
  CHECK(resultOf(engine, "\\+ current_predicate(own/1), findall(_M, (m(_M) ; taken(_M)), X)") ==
        "[b2,c]");
}

TEST_CASE("a stored continuation is refused, and the engine goes on") {
  Engine engine;
  engine.consultText("wait(X) :- shift(here), X = resumed.");
  engine.once("reset(wait(X), here, K), assertz(kept(X, K))");
  CHECK_THROWS_AS(engine.snapshot(), std::logic_error);
  CHECK(resultOf(engine, "retract(kept(X, _K)), call(_K)") == "resumed");
  CHECK(resultIn(engine.snapshot(), "kept(X, _)") == "no");
}

TEST_CASE("complete tables are shared, and an engine's changes make only its own stale") {
  Engine source({.workers = 1});
  if (!source.once("catch(abolish_all_tables, _, fail)")) return;
  source.consultText(R"(
    :- table path/2 as incremental, label/2.
    :- dynamic edge/2 as incremental.
    edge(1, 2). edge(2, 3). edge(7, 8).
    path(A, B) :- edge(A, B).
    path(A, C) :- edge(A, B), path(B, C).
    label(N, name(N, "text")).
    from(A, Bs) :- findall(B, path(A, B), Bs).
  )");
  source.once("from(1, _), from(7, _), label(1, _), label(2, _)");
  const Snapshot snapshot = source.snapshot();
  source.once("abolish_all_tables");

  Engine engine(snapshot);
  CHECK(resultOf(engine, "from(1, _A), label(1, _L), arg(1, _L, _N), X = _A-_N") == "[2,3]-1");
  CHECK(engine.statistics().tables == 0);
  CHECK(resultOf(engine, "assertz(edge(3, 4)), from(1, _A), from(7, _B), X = _A-_B") ==
        "[2,3,4]-[8]");
  CHECK(engine.statistics().tables == 4);
  engine.once("abolish_table_subgoals(label(1, _)), label(1, _), label(2, _)");
  CHECK(engine.statistics().tables == 5);
  CHECK(resultIn(engine.snapshot(), "retract(edge(7, 8)), from(1, _A), from(7, _B), X = _A-_B") ==
        "[2,3,4]-[]");
  engine.once("abolish_all_tables, label(2, _)");
  CHECK(engine.statistics().tables == 6);
  CHECK(resultIn(snapshot, "from(1, X)") == "[2,3]");
}

}  // namespace orrery::test
