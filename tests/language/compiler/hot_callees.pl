% However a hot loop and its small callees are compiled, errors, profile/1 and the tracer name the
% predicates that were written.

next(X, Y) :- Y is X + 1.
positive(X) :- X > 0.
share(Parts, Share) :- Share is 1000 // Parts.
doubled(X, Y) :- Y is X * 2.0.
width(Atom, Width) :- atom_length(Atom, Width).
checked(X) :- ( X == late -> no_such_predicate(X) ; true ).
twice_next(X, Z) :- next(X, Y), next(Y, Z).
colour(1, red).
colour(2, green).
colour(3, blue).

% Each step has ordinary data on every lap but the last, where it has Late.
loop(0, _, _) :- !.
loop(Laps, Step, Late) :-
    (   Laps =:= 1
    ->  X = Late
    ;   X = Laps
    ),
    step(Step, X),
    Left is Laps - 1,
    loop(Left, Step, Late).

step(next, X) :- next(X, Y), integer(Y).
step(positive, X) :- ( positive(X) -> true ; fail ).
step(share, X) :- share(X, Y), integer(Y).
step(doubled, X) :- doubled(X, Y), float(Y).
step(width, X) :- ( integer(X) -> Atom = abc ; Atom = X ), width(Atom, 3).
step(checked, X) :- checked(X).
step(nested, X) :- twice_next(X, Y), integer(Y).
step(own, X) :- next(1, Y), Y < X + 2.
step(closure, X) :- call(next, X, _).
step(maplist, X) :- maplist(next, [1, X], _).
step(colour, _) :- colour(_, Colour), atom_length(Colour, 4).

heat(Step) :- loop(5000, Step, 1).

late_error(Step, Late, Formal-Context) :-
    catch(loop(5000, Step, Late), error(Formal, Context), true).

answers(E, late_error(next, a, E), [type_error(evaluable, a/0)-context((is)/2, next/2)]).
answers(E, late_error(next, _, E), [instantiation_error-context((is)/2, next/2)]).
answers(E, late_error(positive, _, E), [instantiation_error-context((>)/2, positive/1)]).
answers(E, late_error(share, 0, E), [evaluation_error(zero_divisor)-context((is)/2, share/2)]).
answers(E, late_error(share, 0.5, E), [type_error(integer, 0.5)-context((is)/2, share/2)]).
answers(E, late_error(doubled, 1.0e308, E),
        [evaluation_error(float_overflow)-context((is)/2, doubled/2)]).
answers(E, late_error(width, _, E), [instantiation_error-context(atom_length/2, width/2)]).
answers(E, late_error(checked, late, E),
        [existence_error(procedure, no_such_predicate/1)-context(no_such_predicate/1, checked/1)]).
answers(C, late_error(nested, a, _-C), [context((is)/2, next/2)]).
answers(C, late_error(closure, a, _-C), [context((is)/2, next/2)]).
answers(C, late_error(maplist, a, _-C), [context((is)/2, next/2)]).
% After the callee has returned, an error is the caller's again.
answers(Caller, late_error(own, a, _-context(_, Caller)), [step/2]).

% The lines that a goal writes to standard error, each as a list of words.
reported(Goal, Lines) :-
    stream_property(Errors, alias(user_error)),
    Divert = ( current_output(Output), set_stream(Output, alias(user_error)) ),
    with_output_to(atom(Text),
                   setup_call_cleanup(Divert, once(Goal), set_stream(Errors, alias(user_error)))),
    atomic_list_concat(Texts, '\n', Text),
    maplist(words, Texts, Lines).

words(Line, Words) :- atomic_list_concat(Parts, ' ', Line), exclude(==(''), Parts, Words).

profiled(Step, Name, Calls-Redos) :-
    heat(Step),
    reported(profile(loop(900, Step, 1)), Lines),
    member([Name, Calls, Redos|_], Lines).

answers(Counts, profiled(next, 'next/2', Counts), ['900'-'0']).
answers(Counts, profiled(positive, 'positive/1', Counts), ['900'-'0']).
answers(Counts, profiled(nested, 'twice_next/2', Counts), ['900'-'0']).
answers(Counts, profiled(nested, 'next/2', Counts), ['1,800'-'0']).
answers(Counts, profiled(closure, 'next/2', Counts), ['900'-'0']).
answers(Counts, profiled(maplist, 'next/2', Counts), ['1,800'-'0']).
answers(Counts, profiled(colour, 'colour/2', Counts), ['900'-'1,800']).
% A loop that turns hot while it is being profiled.
answers(Calls,
        ( reported(profile(unheated(5000)), Lines), member(['previous/2', Calls|_], Lines) ),
        ['5,000']).

unheated(0) :- !.
unheated(Laps) :- previous(Laps, Left), unheated(Left).

previous(X, Y) :- Y is X - 1.

% '$traced'/1 is how the top level runs a query while the flag `debug` is on.
spied(Step, Indicator, Port-Name) :-
    heat(Step),
    setup_call_cleanup(spy(Indicator), reported('$traced'(user:loop(1, Step, 5)), Lines), nospyall),
    member([*, Port, _, Goal|_], Lines),
    atomic_list_concat([Name|_], '(', Goal).

answers(Port, spied(next, next/2, Port), ['Call:'-next, 'Exit:'-next]).
answers(Port, spied(positive, positive/1, Port), ['Call:'-positive, 'Exit:'-positive]).
answers(Port, spied(nested, next/2, Port),
        ['Call:'-next, 'Exit:'-next, 'Call:'-next, 'Exit:'-next]).
answers(Port, spied(maplist, next/2, Port),
        ['Call:'-next, 'Exit:'-next, 'Call:'-next, 'Exit:'-next]).
