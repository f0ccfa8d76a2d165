// Clauses are chosen by a term as it is, though nb_setarg/3 has changed it since the call began.
// What an engine has learnt of a functor it keeps, so each case has a process of its own.
#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

struct Case {
  std::string_view program;
  std::string_view goal;
  std::string_view output;
};

constexpr Case kCases[] = {
    // A later clause fetches the argument again.
    {"tally(T, _) :- T = t(0), between(1, 4, N), nb_setarg(1, T, N), fail. tally(t(N), N).",
     "functor(T, t, 1), setarg(1, T, 0), tally(T, N), write(N)", "4"},
    // It was not ruled out, by a constant, a comparison or a type.
    {"step(S) :- S = s(0), advance(S), fail. step(s(1)) :- write(one). step(s(0)) :- write(zero)."
     " advance(S) :- nb_setarg(1, S, 1).",
     "step(s(0))", "one"},
    {"fill(G) :- G = g(N), N < 3, nb_setarg(1, G, 3), fail. fill(g(N)) :- N >= 3, write(full).",
     "fill(g(0))", "full"},
    {"kind(B) :- B = b(X), atom(X), nb_setarg(1, B, 7), fail. kind(b(X)) :- integer(X), write(X).",
     "kind(b(x))", "7"},
    {"deep(f(G)) :- G = g(a), nb_setarg(1, G, b), fail. deep(f(g(b))) :- write(b).",
     "deep(f(g(a)))", "b"},
    {"head(L) :- L = [a|_], nb_setarg(1, L, b), fail. head([b|_]) :- write(b).", "head([a])", "b"},
    // The caller changes it, between two answers.
    {"name_of(n(1), one). name_of(n(2), two). name_of(n(3), three).",
     "T = n(1), forall(name_of(T, X), (write(X), arg(1, T, N), M is N + 1, nb_setarg(1, T, M)))",
     "onetwothree"},
    {"name_of(n(1), one). name_of(n(2), two)."
     " :- T = n(1), forall(name_of(T, X), (write(X), nb_setarg(1, T, 2))).",
     "true", "onetwo"},
    // The else branch of one clause.
    {"flip(F) :- F = f(off), ( nb_setarg(1, F, on), fail -> true ; F = f(X), write(X) ). "
     "flip(f(x)).",
     "flip(f(off))", "on"},
    // The goal arrives as data.
    {"try(T, Goal) :- T = t(0), call(Goal, 5), fail. try(t(5), _) :- write(five).",
     "T = t(0), try(T, nb_setarg(1, T))", "five"},
    // Its name is put together as the program runs, and is known from its first use.
    {"try(T, Goal) :- T = t(0), call(Goal, 1, T, 5), fail. try(t(5), _) :- write(five).",
     "atom_concat(nb_, setarg, G), \\+ try(t(1), G), call(G, 1, t(0), 1), try(t(0), G)", "five"},
    // The predicate was compiled before anything assigned.
    {"side(s(l), left). side(s(r), right). :- side(s(l), _)."
     " both(S) :- side(S, X), write(X), nb_setarg(1, S, r), fail. both(_).",
     "both(s(l))", "leftright"},
    // Tables, with and without indexes.
    {":- dynamic(step/1). step(S) :- S = s(0), advance(S), fail. step(s(1)) :- write(one)."
     " advance(S) :- nb_setarg(1, S, 1).",
     "step(s(0))", "one"},
    {":- forall(between(1, 50, N), assertz(stage(s(N)))), forall(between(1, 50, N), stage(s(N))).",
     "S = s(47), forall(stage(S), (arg(1, S, N), write(N), M is N + 1, nb_setarg(1, S, M)))",
     "47484950"},
    // The clause that assigns names another functor.
    {"put(T) :- ( T = fixed(_) -> true ; nb_setarg(1, T, 1) ). via(T) :- put(T)."
     " pick(T) :- via(T), fail. pick(c(0)) :- write(zero). pick(c(1)) :- write(one).",
     "pick(c(0))", "one"},
    // It comes to an assignment only after it was compiled.
    {":- discontiguous(via/1). put(T) :- nb_setarg(1, T, 1). via(_)."
     " pick(T) :- via(T), fail. pick(c(0)). pick(c(1)) :- write(one). :- pick(c(0)). via(T) :- "
     "put(T).",
     "pick(c(0))", "one"},
    // A predicate that cannot come to an assignment stays deterministic.
    {"put(T) :- nb_setarg(1, T, 1). :- dynamic(rate/1). rate(2). next(N, M) :- rate(R), M is N + R."
     " turn(s(a, N), M) :- next(N, M). turn(s(b, N), N).",
     "call_cleanup(turn(s(a, 1), _), Done = yes), write(Done)", "yes"},
    // Other functors still choose their clauses.
    {"colour(c(red)). colour(c(green)). count :- T = t(0), nb_setarg(1, T, 1).",
     "count, call_cleanup(colour(c(red)), Done = yes), write(Done)", "yes"},
};

}  // namespace

TEST_CASE("a clause sees what nb_setarg/3 has done since the call began") {
  for (const Case& each : kCases) {
    for (const std::string native : {"ORRERY_NATIVE=off", "ORRERY_NATIVE=always"}) {
      const RunResult result =
          runProgram(each.program, {"-g", std::string(each.goal)}, {.environment = {native}});
      INFO(each.program, ": ", result.err);
      CHECK(result.out == each.output);
    }
  }
}

}  // namespace orrery::test
