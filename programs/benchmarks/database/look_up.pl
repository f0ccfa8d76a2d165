% Times look-ups in a table of facts part(Number, Name, code(Serial)), by each argument in turn.
% scripts/bench writes the table.

:- require([part/3]).

%! look_up_times(+Size): Prints the nanoseconds that a look-up takes, for each argument.
look_up_times(Size) :-
    findall(Number, ( between(1, 1000, Index), Number is Index * 7919 mod Size + 1 ), Numbers),
    forall(member(Argument, [1, 2, 3]),
           ( maplist(query(Argument), Numbers, Queries),
             nanoseconds_each(Queries, Nanoseconds),
             write(Nanoseconds), nl
           )).

query(Argument, Number, Query) :-
    once(part(Number, Name, Code)),
    arg(Argument, part(Number, Name, Code), Key),
    functor(Query, part, 3),
    arg(Argument, Query, Key).

% The first pass builds the index, and is not timed.
nanoseconds_each(Queries, Nanoseconds) :-
    ask_all(Queries),
    get_time(Start),
    forall(between(1, 300, _), ask_all(Queries)),
    get_time(End),
    length(Queries, Count),
    Nanoseconds is round((End - Start) * 1.0e9 / (300 * Count)).

ask_all([]).
ask_all([part(Number, Name, Code)|Queries]) :-
    findall(found, part(Number, Name, Code), [found]),
    ask_all(Queries).
