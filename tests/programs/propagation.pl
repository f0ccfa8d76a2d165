equal([A, B], [Both, Both]) :-
    Both is A /\ B.

% Removes nothing, so the search and the final checks have to do all the work.
lazily(Test, Domains, Domains) :-
    (   maplist(single_value, Domains, Values)
    ->  call(Test, Values)
    ;   true
    ).

single_value(Domain, Value) :-
    popcount(Domain) =:= 1,
    Value is msb(Domain).

less([A0, B0], [A, B]) :-
    A is A0 /\ ((1 << msb(B0)) - 1),
    B is B0 /\ -(2 << lsb(A0)).

sums_to(Sum, Values) :-
    sum_list(Values, Sum).

% Count cells below Limit, in rising order.
chain(Count, Limit, Variables, Cells, Constraints) :-
    length(Variables, Count),
    Highest is Limit - 1,
    numlist(0, Highest, Values),
    maplist(cell(Values), Variables, Cells),
    links(Variables, Constraints).

cell(Values, Variable, Variable-Values).

links([_], []).
links([A, B|Rest], [constraint(less, [A, B])|Links]) :-
    links([B|Rest], Links).

chain_effort(Count, Limit, Options, Effort) :-
    chain(Count, Limit, _, Cells, Constraints),
    propagation_effort(Cells, Constraints, Options, Effort).

manner([schedule(Schedule), early_finish(Early)]) :-
    propagation_schedule(Schedule),
    member(Early, [true, false]).

note(Checks) :-
    write(Checks),
    write(' ').

noted(Name, Domains, Domains) :-
    write(Name).

noisy_sum(Domains0, Domains) :-
    write(x),
    lazily(sums_to(4), Domains0, Domains).

answers(Name, propagation_schedule(Name),
        [recursion, queue, prioritised_queue, set, prioritised_set, iteration]).
answers(Domain, values_domain([0, 3, 3], Domain), [9]).

answers(X-Y, propagation_solve([X-[1,2], Y-[2,3]], [constraint(equal, [X,Y])], []), [2-2]).
answers(X, propagation_solve([X-[100,1,2]], [], []), [1, 2, 100]).
answers(X, propagation_solve([X-[1,2,3]], [constraint(less, [2,X])], []), [3]).
answers(X, ( freeze(X, X > 1), propagation_solve([X-[1,2,3]], [], []) ), [2, 3]).
succeeds(propagation_solve([], [], [])).
succeeds(propagation_solve([2-[1,2]], [], [])).
fails(propagation_solve([3-[1,2]], [], [])).
fails(propagation_solve([_-[]], [], [])).
fails(( manner(Options), propagation_solve([X-[1,2,3]], [constraint(less, [X,X])], Options) )).

% Every schedule finds what a plain enumeration does, with or without the early finish.
succeeds(forall(manner(Options),
                ( chain(3, 8, Vs, Cells, Links),
                  Sum = costly(constraint(lazily(sums_to(10)), Vs)),
                  findall(Vs, propagation_solve(Cells, [Sum|Links], Options), Found),
                  msort(Found, [[0,3,7], [0,4,6], [1,2,7], [1,3,6], [1,4,5], [2,3,5]])
                ))).
succeeds(forall(manner(Options), chain_effort(4, 10, Options, effort(_, 0, 210)))).
succeeds(forall(manner(Options), chain_effort(5, 4, Options, effort(_, 1, 0)))).

succeeds(( chain_effort(12, 12, [schedule(set)], effort(Set, 0, 1)),
           chain_effort(12, 12, [schedule(queue)], effort(Queue, 0, 1)),
           Set < Queue )).
succeeds(( chain_effort(12, 12, [schedule(queue)], effort(Early, _, _)),
           chain_effort(12, 12, [schedule(queue), early_finish(false)], effort(Late, _, _)),
           Early < Late )).

% The count of checks is the number of times that a constraint was called, dead ends included.
succeeds(forall(manner(Options),
                ( with_output_to(atom(Calls),
                                 propagation_effort([X-[1,2,3], Y-[1,2,3]],
                                                    [constraint(noisy_sum, [X,Y])], Options,
                                                    effort(Checks, 6, 3))),
                  atom_length(Calls, Checks)
                ))).

prints(propagation_solve([], [costly(constraint(noted(a), [])), constraint(noted(b), [])], []), ba).
prints(propagation_solve([], [costly(constraint(noted(a), [])), constraint(noted(b), [])],
                         [schedule(set)]),
       ab).
prints(( findall(constraint(equal, [1,1]), between(1, 7, _), Constraints),
         propagation_solve([], Constraints, [every(3, note)]) ),
       '3 6 ').
answers(X-Y, propagation_solve([X-[1,2], Y-[4]], [], [search(false)]), [_-4]).

raises(propagation_solve([], [], [schedule(lottery)]), domain_error(_, schedule(lottery))).
raises(propagation_solve([_-[-1]], [], []), type_error(_, -1)).
raises(propagation_solve([cell], [], []), type_error(_, cell)).
raises(propagation_solve([], [rule], []), type_error(constraint, rule)).
raises(propagation_solve([X-[1]], [constraint(equal, [X,_])], []), instantiation_error).
raises(propagation_solve([X-[1], X-[2]], [], []), permission_error(create, cell, duplicate)).
