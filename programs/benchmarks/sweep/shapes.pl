% The common shapes of a search, at any grain. `scripts/bench sweep` measures them.
%
%     orrery shapes.pl -g main -- SHAPE GRAIN LEAVES
%
% GRAIN is the inferences of a leaf, apart from those of generating it. The leaves are numbered from
% 1, and main/0 succeeds only if the search gives the right sum, or the right first solution. The
% arguments come from the command line so that the table of facts can be made while loading.
%
% SHAPE is between, nested, member, facts, atoms, integers, odometer or pile, or else:
%     first      a first solution at the last of LEAVES, in a range four times as long
%     maplist    concurrent_maplist/3
%     searches   searches of 300,000 inferences each, one after another

% A library is read when it is first needed. Asking about it does that now, and runs none of it.
:- forall(member(Head, [aggregate_all(_, _, _), concurrent_maplist(_, _, _)]),
          ignore(predicate_property(Head, defined))).

:- parallel between/3, member/2, row/1, integer_from/3, reading_from/3, up_to/2.

main :-
    arguments(Shape, Grain, Leaves),
    search(Shape, Grain, Leaves),
    write(correct), nl.

arguments(Shape, Grain, Leaves) :-
    current_prolog_flag(argv, [_, Shape, GrainText, LeavesText]),
    atom_number(GrainText, Grain),
    atom_number(LeavesText, Leaves).

%!  search(+Shape, +Grain, +Leaves) is semidet.
search(first, Grain, Leaves) :-
    !,
    Last is 4 * Leaves,
    once(multiple(Leaves, Last, Grain, First)),
    First =:= Leaves.
search(maplist, Grain, Leaves) :-
    !,
    numlist(1, Leaves, Numbers),
    concurrent_maplist(negated(Grain), Numbers, Negatives),
    sum_list(Negatives, Sum),
    sum_up_to(Leaves, -Sum).
search(searches, Grain, Leaves) :-
    !,
    Each is max(1, 300000 // Grain),
    in_a_row(Leaves, Each, Grain).
search(Shape, Grain, Leaves) :-
    Rest is Grain - 1,                  % Summing takes one.
    atom_concat(Shape, '_leaf', Leaf),
    aggregate_all(sum(Number), call(Leaf, Rest, Leaves, Number), Sum),
    sum_up_to(Leaves, Sum).

sum_up_to(Last, Sum) :- Sum =:= Last * (Last + 1) // 2.

%!  burn(+Inferences) is det.
burn(N) :- ( N > 1 -> M is N - 1, burn(M) ; true ).

multiple(Divisor, Last, Grain, Number) :-
    between(1, Last, Number),
    burn(Grain),
    Number mod Divisor =:= 0.

negated(Grain, Number, Negative) :-
    burn(Grain),
    Negative is -Number.

in_a_row(0, _, _) :- !.
in_a_row(Leaves, Each, Grain) :-
    Now is min(Leaves, Each),
    search(between, Grain, Now),
    Left is Leaves - Now,
    in_a_row(Left, Each, Grain).

% Each shape has a predicate of its own, so that a run compiles no other.
between_leaf(Grain, Leaves, Number) :-
    between(1, Leaves, Number),
    burn(Grain).

nested_leaf(Grain, Leaves, Number) :-
    Side is ceiling(sqrt(Leaves)),
    between(1, Side, Row),
    between(1, Side, Column),
    Number is (Row - 1) * Side + Column,
    Number =< Leaves,
    burn(Grain).

member_leaf(Grain, Leaves, Number) :-
    numlist(1, Leaves, Numbers),
    member(Number, Numbers),
    burn(Grain).

facts_leaf(Grain, _, Number) :-
    row(Number),
    burn(Grain).

atoms_leaf(Grain, Leaves, Number) :-
    between(1, Leaves, Number),
    atomic_list_concat([leaf, Number], '_', Name),
    burn(Grain),
    atom(Name).

integers_leaf(Grain, Leaves, Number) :-
    integer_from(1, Leaves, Number),
    burn(Grain).

odometer_leaf(Grain, Leaves, Number) :-
    wheels(8, 1, First),
    wheels(8, Leaves, Last),
    reading_from(First, Last, Reading),
    burn(Grain),
    Reading = [A, B, C, D, E, F, G, H],
    Number is A + 10 * (B + 10 * (C + 10 * (D + 10 * (E + 10 * (F + 10 * (G + 10 * H)))))).

pile_leaf(Grain, Leaves, Number) :-
    up_to(Leaves, Number),
    burn(Grain).

up_to(Last, Number) :-
    Last > 1,
    Before is Last - 1,
    up_to(Before, Number).
up_to(Last, Last).

integer_from(Number, _, Number).
integer_from(Number0, Last, Number) :-
    Number0 < Last,
    Number1 is Number0 + 1,
    integer_from(Number1, Last, Number).

%!  wheels(+Count, +Number, -Digits) is det.
%   The units come first.
wheels(0, _, []) :- !.
wheels(Count, Number, [Digit|Digits]) :-
    Digit is Number mod 10,
    Tens is Number // 10,
    Left is Count - 1,
    wheels(Left, Tens, Digits).

reading_from(Reading, _, Reading).
reading_from(Reading0, Last, Reading) :-
    Reading0 \== Last,
    turn(Reading0, Reading1),
    reading_from(Reading1, Last, Reading).

turn([9|Digits0], [0|Digits]) :- !, turn(Digits0, Digits).
turn([Digit0|Digits], [Digit|Digits]) :- Digit is Digit0 + 1.

term_expansion(rows, Rows) :-
    ( arguments(facts, _, Count) -> true ; Count = 1 ),
    findall(row(Number), between(1, Count, Number), Rows).

rows.
