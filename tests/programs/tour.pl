:- use_module('../../programs/tour').

round_length([Home|Cities], Length) :-
    append(Cities, [Home], Nexts),
    maplist(distance, [Home|Cities], Nexts, Steps),
    sum_list(Steps, Length).

% Outside best_solution/2 nothing is pruned.
succeeds(( findall(Tour-Length, tour([1,2,3,4,5,6], Tour, Length), All),
           sort(All, Distinct),
           length(Distinct, 120),
           forall(member(Tour-Length, All), round_length(Tour, Length)) )).

% The answer is the first of the shortest.
succeeds(forall(member(Cities, [[1,2,3,4,5,6,7], [16,3,9,14,10,1], [5,17], [4]]),
                ( findall(Length-Tour, tour(Cities, Tour, Length), All),
                  keysort(All, [Least-First|_]),
                  shortest_tour(Cities, First, Least) ))).

% By dynamic programming over the sets of cities.
answers(Length, ( numlist(1, 12, Cities), shortest_tour(Cities, _, Length) ), [1799]).

% TSPLIB gives 2085 as the optimum. Proving that takes too long for a test.
succeeds(round_length([2,5,9,12,16,1,4,13,7,8,6,17,14,15,3,11,10], 2085)).
