% The code that the compiler makes, and clauses that try its corners.

% code(+Indicator, -Instructions) lists a predicate's instructions, without their labels.
code(Indicator, Instructions) :-
    with_output_to(atom(Text), wam_listing(Indicator)),
    atomic_list_concat(Lines, '\n', Text),
    findall(Instruction, (member(Line, Lines), sub_atom(Line, 6, _, 0, Instruction)), Instructions).

opcodes(Indicator, Names) :-
    code(Indicator, Instructions),
    findall(Name, (member(I, Instructions), atomic_list_concat([Name|_], ' ', I)), Names).

% leaves_no_choice(:Goal): Goal succeeds, and nothing is left to try.
leaves_no_choice(Goal) :- call_cleanup(Goal, Over = yes), ( Over == yes -> true ; !, fail ).

% Registers and frames.

swap(X, Y) :- other(Y, X).
other(_, _).

answers(Code, code(swap/2, Code),
        [['move x2, x1',
          'move x1, x0',
          'move x0, x2',
          'execute other/2']]).

twice(X, Z) :- other(X, Y), other(Y, Z).

answers(Code, code(twice/2, Code),
        [['variable x2',
          'allocate 2',
          'save x2, y0',
          'save x1, y1',
          'move x1, x2',
          'call other/2',
          'load x0, y0',
          'load x1, y1',
          'deallocate',
          'execute other/2']]).

concatenate([], List, List).
concatenate([Head|Tail], List, [Head|Rest]) :- concatenate(Tail, List, Rest).

% The loop moves nothing: each field is loaded where the next call wants it.
succeeds(opcodes(concatenate/3,
                 [if_list, field, field, get_list, field, field, get_value, execute|_])).

% Conditions that only test push no choice point, and no frame.

sign_of(X, Sign) :- ( X > 0 -> Sign = 1 ; X =:= 0 -> Sign = 0 ; Sign = -1 ).

succeeds((opcodes(sign_of/2, Names), \+ memberchk(try, Names), \+ memberchk(allocate, Names))).
answers(S, (member(X, [5, 0, -2.5, 1 - 1]), sign_of(X, S)), [1, 0, -1, 0]).

% Clauses are chosen by guards, by later arguments, and by deeper ones.

larger(X, Y, X) :- X >= Y.
larger(X, Y, Y) :- X < Y.

succeeds(leaves_no_choice(larger(2, 1, 2))).
succeeds(leaves_no_choice(larger(2.5, 1, _))).
answers(Z, larger(1 + 1, 1, Z), [1 + 1]).
raises(larger(_, 1, _), instantiation_error).

colour(_, red, warm).
colour(_, blue, cold).

succeeds(leaves_no_choice(colour(_, red, _))).
succeeds(leaves_no_choice(colour(_, _, warm))).

token([open|Rest], Rest).
token([close|Rest], Rest).
token([number(_)|Rest], Rest).

succeeds(leaves_no_choice(token([open], _))).
answers(T, token([T], []), [open, close, number(_)]).

kind(X, variable) :- var(X).
kind(X, atom) :- atom(X).
kind(X, float) :- float(X).
kind(X, integer) :- integer(X).

answers(K, (Big is 1 << 80, member(X, [_, a, 1.0, 1, Big, f(x)]), kind(X, K)),
        [variable, atom, float, integer, integer]).
% The head binds the variable before the guard looks at it.
answers(K, kind(K, K), [atom]).

% A guard that could raise an error is not skipped because a later one is false.
guarded(X, Y, first) :- X + 1 > 0, Y > 0.
guarded(_, _, second).

raises(guarded(a, 0, _), type_error(evaluable, a/0)).

% An output that is already bound must still unify before the cut commits.
maximum(X, Y, X) :- X >= Y, !.
maximum(_, Y, Y).

succeeds(maximum(3, 1, 1)).
answers(M, maximum(3, 1, M), [3]).
answers(M, (dif(M, 3), maximum(3, 1, M)), [1]).

% A value that one branch keeps in the frame survives backtracking into that branch.
rejoin(V, Seen) :-
    ( V == never -> true ; member(N, [1, 2]), other(V, N) ),
    V = N,
    other(V, V),
    Seen = V.

answers(S, rejoin(_, S), [1, 2]).

% Small integers overflow into big ones in every instruction.
edges(Max, [A, B, C, D, E, F]) :-
    A is Max + 1, B is Max * Max, Min is -Max - 1, C is -Min, D is abs(Min), E is Min // -1,
    F is Max << 1.

answers(L, edges(1152921504606846975, L),
        [[1152921504606846976, 1329227995784915870597964051066650625, 1152921504606846976,
          1152921504606846976, 1152921504606846976, 2305843009213693950]]).

% Code that has run hot on floats still takes integers, and still raises.
blend(X, Y, Z) :- ( X < Y -> Z is abs(X * Y - X) + -Y ; Z is X / Y ).

answers(Z,
        (   forall(between(1, 20000, I), (X is I * 0.5, blend(X, 7000.5, _))),
            member(X-Y, [2-3, 2.0-3, 6-4, -1-0.5]),
            blend(X, Y, Z)
        ),
        [1, 1.0, 1.5, 0.0]).
raises(blend(1.0, 0, _), evaluation_error(zero_divisor)).
raises(blend(1.0e300, 1.0e301, _), evaluation_error(float_overflow)).

% A rule too large to compile runs all the same, cut included.
:- dynamic(large/2).

answers(N-X,
        (   numlist(1, 5000, List),
            assertz((large(N0, X0) :- length(List, N0), member(X0, [a, b]), !)),
            assertz(large(0, c)),
            large(N, X)
        ),
        [5000-a]).

% A module-sensitive argument is qualified even by a call from the predicate's own module.
:- meta_predicate home(:, -).
home(Module:_, Module).

answers(M, home(anything, M), [user]).

answers(T, term_to_atom(T, '2**3**4'), [**(2, **(3, 4))]).

% An error names the comparison as it was written, however it is compiled.
turned(1, X) :- 3 < X.
turned(2, X) :- \+ X < 3.
turned(3, X) :- \+ X =:= X.
turned(4, X) :- forall(true, 3 >= X).

answers(Name, ( between(1, 4, N), catch(turned(N, _), error(_, context(Name/2, _)), true) ),
        [<, <, =:=, >=]).
