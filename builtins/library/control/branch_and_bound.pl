% The best solution of a goal, by branch and bound. All workers prune by the best cost that any of
% them has found, and the answer is the leftmost of the optimal ones on any schedule.
%
%   route(Cost0, Cost, ...) :- step(Length), Cost1 is Cost0 + Length, may_improve(Cost1), ...
%   ?- best_solution(route(0, Cost, Route), min(Cost)).
%
% builtins/control/optimisation.hpp explains the runs that this makes of the goal.

:- module('$branch_and_bound', [
    best_solution/2, best_solution/3, '$best_solution'/4, '$best_cost'/3
]).

:- meta_predicate best_solution(0, +), best_solution(0, +, +).

%! best_solution(:Goal, +Objective): The first solution of Goal that is best for min(Cost) or max(Cost).
best_solution(Goal, Objective) :-
    '$best_solution'(Goal, Objective, [], may_cut).

%! best_solution(:Goal, +Objective, +Options): With time_limit(Seconds), the best by then; status(S) gives optimal or time_limit.
best_solution(Goal, Objective, Options) :-
    '$best_solution'(Goal, Objective, Options, may_cut).

% Cuts is `no_cuts` if a solution that a worker finds ahead of its turn is sure to be one.
'$best_solution'(Goal, Objective, Options, Cuts) :-
    must_be_objective(Objective),
    must_be(list, Options),
    maplist(must_be_option, Options),
    (   memberchk(time_limit(Seconds), Options), Seconds < 1.0e9
    ->  best_in_time(Seconds, Cuts, Goal, Objective, Status)
    ;   ( Cuts == may_cut, '$shows_effects'(Goal) -> Rehearse = false ; Rehearse = true ),
        best(Rehearse, Goal, Objective, []),
        Status = optimal
    ),
    (   memberchk(status(Wanted), Options)
    ->  Wanted = Status
    ;   true
    ).

must_be_objective(Objective) :-
    must_be(nonvar, Objective),
    (   ( Objective = min(_) ; Objective = max(_) )
    ->  true
    ;   domain_error(objective, Objective)
    ).

must_be_option(Option) :-
    must_be(nonvar, Option),
    (   Option = time_limit(Seconds)
    ->  must_be(number, Seconds)
    ;   Option = status(_)
    ->  true
    ;   domain_error(optimisation_option, Option)
    ).

% A rehearsal may find its cost in a branch that a cut removes. The final run then fails.
best(true, Goal, Objective, Witness) :-
    best_offer(true, Goal, Objective, Witness, none, Offer),
    (   Offer = Cost-_, final_run(Goal, Objective, Cost)
    ->  true
    ;   Offer \== none,
        best(false, Goal, Objective, Witness)
    ).
% So does that of a goal whose effects have changed its solutions. The best of those is the answer.
best(false, Goal, Objective, _) :-
    term_variables(Goal-Objective, Witness),
    best_offer(false, Goal, Objective, Witness, none, Cost-Values),
    (   final_run(Goal, Objective, Cost)
    ->  true
    ;   Witness = Values
    ).

% '$best_cost'(:Goal, +Objective, -Cost) makes no final run, and binds nothing of Goal.
'$best_cost'(Goal, Objective, Cost) :-
    best_offer(true, Goal, Objective, [], none, Offer),
    (   Offer == spoiled
    ->  best_offer(false, Goal, Objective, [], none, Cost-_)
    ;   Offer = Cost-_
    ).

% Best is Cost-Witness, `none` or `spoiled`.
% An exception spoils a rehearsal as an effect does, since another schedule may not reach it.
best_offer(Rehearse, Goal, Objective, Witness, Start, Best) :-
    catch(\+ improve(Rehearse, Goal, Objective, Witness, Start), Ball, true),
    (   var(Ball)
    ->  '$best_found'(Offer, Outcome)
    ;   Rehearse == true, \+ is_from_outside(Ball)
    ->  Outcome = spoiled
    ;   throw(Ball)
    ),
    (   Outcome == complete
    ->  Best = Offer
    ;   Outcome == stridden
    ->  best_offer(true, Goal, Objective, Witness, Offer, Best)
    ;   Best = spoiled
    ).

improve(Rehearse, Goal, Objective, Witness, Start) :-
    '$begin_improving'(Rehearse, Objective, Start),
    call(Goal),
    cost(Objective, Cost),
    '$offer_solution'(Cost, Witness),
    fail.

final_run(Goal, Objective, Best) :-
    '$begin_final_run'(Objective, Best),
    call(Goal),
    cost(Objective, Cost),
    Cost =:= Best,
    '$end_final_run'.

cost(Objective, Cost) :-
    arg(1, Objective, Expression),
    (   ground(Expression)
    ->  Cost is Expression,
        ( Cost =:= Cost -> true ; throw(error(evaluation_error(undefined), _)) )
    ;   throw(error(instantiation_error, context(_, 'a solution leaves its cost unbound')))
    ).

is_from_outside(time_limit_exceeded).
is_from_outside(inference_limit_exceeded).
is_from_outside('$aborted').
is_from_outside(unwind(_)).
is_from_outside(error(resource_error(_), _)).

% What is returned early is not checked by a final run, so a goal that may cut is not rehearsed.
best_in_time(Seconds, Cuts, Goal, Objective, Status) :-
    ( Cuts == no_cuts -> Rehearse = true ; Rehearse = false ),
    term_variables(Goal-Objective, Witness),
    Microseconds is max(0, integer(Seconds * 1000000)),
    '$forget_best',
    get_time(Start),
    '$set_deadline'(Microseconds, Outer),
    catch(( best(Rehearse, Goal, Objective, Witness), '$restore_deadline'(Outer), Status = optimal ),
          time_limit_exceeded,
          (   is_own_limit(Start, Microseconds, Outer), '$best_found'(_-Values, _)
          ->  Witness = Values,
              Status = time_limit
          ;   throw(time_limit_exceeded)
          )).

% And not one around the search, or inside its goal. It also lifts the limit.
is_own_limit(Start, Microseconds, Outer) :-
    '$hold_deadline'(Nearest),
    Nearest \== Outer,
    get_time(Now),
    (Now - Start) * 1000000 >= Microseconds - 1000,
    '$restore_deadline'(Outer).
