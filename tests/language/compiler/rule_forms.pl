% The later rules of a large table share code with those that differ only in their constants.

:- dynamic((many/3, churned/2, wide/2, early/1, late/1, gone/2)).

% So many changes that the rules to come share their code.
wear(Fact) :- forall(between(1, 300, _), ( assertz(Fact), retract(Fact) )).

:- wear(many(a, b, c)), wear(churned(a, b)), wear(wide(a, b)), wear(late(a)).

% template(Constant, Argument, Result, Body)
template(C, C, X, X = f(C, [C], g(_))).
template(C, f(C, Y), Y, Y = C).
template(C, A, X, ( A == C -> X = same ; X = other )).
template(C, A, X, ( A = C -> X = same ; X = C )).
template(C, A, X, ( A @< C, X = C ; X = last )).
template(C, A, X, X is A + C).
template(C, _, X, X is C).
template(C, A, yes, C < A).
template(C, _, X, ( atom(C) -> X = atom ; integer(C), X = integer )).
template(C, _, X, ( member(X, [C, 1, a]), \+ X = C, ! )).
template(C, _, X, findall(C-Y, ( Y = C ; Y = 2 ), X)).
template(C, _, X, functor(X, C, 2)).
template(C, _, X, arg(C, t(a, b), X)).
template(C, _, X, ( atom_length(C, N), X = N-C )).
template(C, _, X, ( call(C), X = called )).
template(C, _, X, ( C, X = ran )) :- atom(C).
template(C, _, X, ( once(C), X = ran )).
template(C, _, X, C:append([a], [b], X)) :- atom(C).
template(C, A, X, ( freeze(A, X = C), A = C )).
template(C, _, X, ( X = f(C, 1.5, "text", 100000000000000000000) ; X = C )).
template(C, _, X, catch(throw(C), C, X = C)).

constant(C) :- member(C, [0, 1, 2, -7, a, pi, true, fail, !, lists, []]).

outcome(Goal, Result, Outcome) :-
    catch(findall(Result, Goal, Outcome), error(Formal, Context),
          ( culprit(Context, Culprit), Outcome = Formal-Culprit )).

culprit(Context, Culprit) :- Context = context(Culprit, _) -> true ; Culprit = Context.

% Each rule gets a table of its own to compare with.
agrees(Number, Argument, Result, Body) :-
    atomic_list_concat([own, Number], '_', Name),
    Own =.. [Name, Argument, Result],
    assertz(( Own :- Body )),
    assertz(( many(Number, Argument, Result) :- Body )),
    forall(member(Given, [_, 1, a, f(_, _), f(1, 1)]),
           (   outcome(call(Name, Given, X), Given-X, Expected),
               outcome(many(Number, Given, X), Given-X, Found),
               Found =@= Expected
           )).

succeeds(forall(( constant(C), template(C, Argument, Result, Body), flag(rules, N, N + 1) ),
                agrees(N, Argument, Result, Body))).
answers(Body, ( assertz(( many(mine, 1, X) :- X is 2 + 3 )), many(mine, 1, X),
                clause(many(mine, _, 5), Body) ), [5 is 2 + 3]).

% More constants than there are registers for.
succeeds(forall(between(1, 5, N),
                (   numlist(1, 80, Numbers),
                    append(Numbers, [N], List),
                    assertz(( wide(N, X) :- X = List )),
                    wide(N, Found),
                    Found == List
                ))).

% The code outlives any of its rules, and lasts while the last of them runs.
churn :- forall(between(1, 20000, N), ( assertz(( churned(other, X) :- X is N * 2 )),
                                        churned(other, Twice), Twice =:= 2 * N,
                                        retractall(churned(_, _)) )).

answers(X, ( assertz(( churned(one, Y) :- churn, member(Y, [a, b]) )),
             assertz(( churned(one, Y) :- churn, member(Y, [c, d]) )),
             churned(one, X) ), [a, b, c, d]).

% A rule that has run sees a later definition of what was compiled in line.
answers(Xs, ( assertz(( early(X) :- ignore(X = system) )),
              assertz(( late(X) :- ignore(X = system) )),
              early(system), late(system),
              assertz(ignore(mine = _)),
              assertz(( late(X) :- ignore(X = system) )),
              findall(X, ( early(X) ; late(X) ), Xs) ), [[mine, mine, mine]]).
% So does one that is retracted, and that an open call has yet to reach.
answers(X, ( assertz(gone(1, _)), assertz(( gone(2, Y) :- not(Y = system) )), \+ gone(2, _),
             gone(N, X),
             ( N == 1 -> retractall(gone(_, _)), assertz(not(mine = _)), fail ; true ) ), [mine]).
% Nor does a new rule get the old code from one of an abolished predicate.
answers(X, ( wear(again(a)), assertz(( again(Y) :- forall(Y = system, fail) )), \+ again(_),
             abolish(again/1), assertz(forall(mine = _, fail)),
             assertz(( again(Y) :- forall(Y = system, fail) )), again(X) ), [mine]).
