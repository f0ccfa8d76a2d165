% The shortest routes themselves, from each town in turn, with a lattice.
% Answer: 9891788

:- include('../support/graphs.pl').

:- table route(_, _, lattice(shorter/3)).

% A route is Length-Towns, with the last town first.
route(From, To, Length-[To, From]) :- road(From, To, Length).
route(From, To, Length-[To|Towns]) :-
    route(From, Via, Route),
    Route = Before-Towns,
    road(Via, To, Last),
    Length is Before + Last.

shorter(Length0-Towns0, Length1-Towns1, Route) :-
    (   Length1 < Length0
    ->  Route = Length1-Towns1
    ;   Route = Length0-Towns0
    ).

main :-
    make_roads(260, 4),
    aggregate_all(sum(Length), ( between(1, 260, From), route(From, _, Route), Route = Length-_ ),
                  Total),
    write(Total), nl.
