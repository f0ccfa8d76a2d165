% library(plunit).

:- dynamic said/1, event/1.

message_hook(test_failed(_:Test, Fault), error, _) :- assertz(said(Test-Fault)).
message_hook(format(_, Counts), informational, _) :- assertz(said(Counts)).

report(Which, Verdict-Messages) :-
    ( run_tests(Which) -> Verdict = true ; Verdict = false ),
    findall(Message, retract(said(Message)), Messages).

load(Name, Text) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(Name, [stream(Stream)]), close(Stream)).

double(X, Y) :- Y is 2 * X.

:- begin_tests(good).
helper(own).
test(fact).
test(value, X =:= 4) :- double(2, X).
test(helper) :- helper(own).
test(every, all(X == [b, a])) :- member(X, [b, a]).
test(sorted, [set(X == [b, a])]) :- member(X, [a, b, a]).
test(failure, fail) :- double(1, 1).
test(error, error(type_error(evaluable, _))) :- double(a, _).
test(each, [forall(member(X-Y, [1-2, 2-4])), true(Z == Y)]) :- double(X, Z).
test(later, blocked(unfinished)) :- fail.
test(unmet, condition(fail)) :- fail.
:- end_tests(good).

:- begin_tests(bad).
test(failure) :- double(1, 1).
test(value, X == 5) :- double(2, X).
test(every, all(X == [a])) :- member(X, [a, b]).
test(success, fail).
test(quiet, throws(_)).
test(ball, throws(a)) :- throw(b).
test(unprepared, [setup(fail), fail]) :- fail.
test(fine).
:- end_tests(bad).

:- begin_tests(ordered, [setup(assertz(user:event(begin))), cleanup(assertz(user:event(end)))]).
test(only, [setup(X = 1), cleanup(assertz(user:event(X))), throws(a)]) :- throw(a).
:- end_tests(ordered).

answers(R, report(good, R), [true-[[9, 0, 2]]]).
answers(R, report(bad, R),
        [false-[failure-failed, value-untrue(4 == 5), every-untrue([a, b] == [a]),
                success-succeeded, quiet-succeeded, ball-raised(b),
                unprepared-raised(error(goal_failed(fail), _)), [1, 7, 0]]]).
answers(R, report([bad:fine, good:each], R), [true-[[3, 0, 0]]]).
answers(E, ( report(ordered, _), event(E) ), [begin, 1, end]).
raises(helper(_), existence_error(procedure, helper/1)).
raises(run_tests(missing), existence_error(test_unit, missing)).
raises(end_tests(good), existence_error(open_test_unit, good)).

% A unit sees the module around it, and loading it again replaces its tests.
answers(R, ( member(Body, ['secret(2)', 'secret(1)']),
             format(atom(Text), ':- module(safe, []). :- begin_tests(inner). test(t) :- ~w. \c
                                 :- end_tests(inner). secret(1).', [Body]),
             load(safe, Text), report(inner, R) ),
        [false-[t-failed, [0, 1, 0]], true-[[1, 0, 0]]]).
