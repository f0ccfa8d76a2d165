% library(plunit) as the SWI-Prolog dialect has it, and its settings.

:- '$ask_for'(strict_tests).

:- dynamic said/1.

message_hook(test_failed(_:Test, Fault), error, _) :- assertz(said(Test-Fault)).
message_hook(format(_, Arguments), Kind, _) :- Kind \== silent, assertz(said(Arguments)).

heard(Goal, Messages) :-
    ignore(Goal),
    findall(Message, retract(said(Message)), Messages).

:- begin_tests(choices).
test(left) :- member(_, [a, b]).
test(allowed, nondet) :- member(_, [a, b]).
test(broken, fixme(soon)) :- fail.
:- end_tests(choices).

:- begin_tests(claims).
test(goes_on) :- assertion(fail), assertz(user:said(after)).
:- end_tests(claims).

:- set_test_options([load(never)]).
:- begin_tests(absent).
test(never) :- fail.
:- end_tests(absent).
:- set_test_options([]).

answers(M, heard(run_tests(choices), M), [[[choices:left], [2, 0, 1]]]).
answers(M, heard(test_report(fixme), M), [[[choices:broken, failed, soon]]]).
answers(M, heard(run_tests(claims), M),
        [[after, goes_on-raised(error(assertion_failed(plunit_claims:fail), _)), [0, 1, 0]]]).
raises(assertion(fail), assertion_failed(_)).
answers(U, current_test_unit(U, _), [choices, claims]).
answers(T, current_test(choices, T, _, _, _), [left, allowed, broken]).
raises(set_test_options([load(often)]), domain_error(_, load(often))).
answers(M, ( set_test_options([silent(true), cleanup(true)]), heard(run_tests(choices:allowed), M),
             \+ current_test_unit(choices, _) ), [[]]).
answers(M, ( set_test_options([]),
             tell('shape.pl'), write(':- module(shape, []). sides(4).'), told,
             tell('shape.plt'),
             write(':- begin_tests(shape). test(t) :- sides(4). :- end_tests(shape).'),
             told, use_module(shape), load_test_files([]), heard(run_tests(shape), M),
             delete_file('shape.pl'), delete_file('shape.plt') ), [[[1, 0, 0]]]).
