% Reads requests, and answers each with one line. It is also read by SWI-Prolog.

:- use_module(library(clpfd)).

main :-
    read(Request),
    (   Request == end_of_file
    ->  true
    ;   \+ \+ answer(Request),
        main
    ).

answer(Request) :-
    catch(( rows(Request, Rows), Reply = rows(Rows) ), Error, Reply = raised(Error)),
    write_reply(Reply), nl,
    flush_output.

rows(solutions(Variables, Goal), Rows) :-
    findall(Values, ( Goal, maplist(shown, Variables, Values) ), Rows).
rows(compiled(File, Variables), Rows) :-
    consult(File),
    Goal =.. [model, Variables],
    rows(solutions(Variables, Goal), Rows).
rows(domains(Variables, Goal), Rows) :-
    findall(Domains, ( Goal, maplist(domain, Variables, Domains) ), Rows).

shown(Value, Shown) :- ( var(Value) -> Shown = '_' ; Shown = Value ).

domain(Order, Order) :- atom(Order), !.
domain(Variable, Domain) :- fd_dom(Variable, Domain).

write_reply(rows(Rows)) :-
    write(rows),
    forall(member(Row, Rows), ( write(;), forall(member(Item, Row), write_item(Item)) )).
write_reply(raised(Error)) :-
    ( Error = error(Formal, _) -> true ; Formal = Error ),
    write('raised '), writeq(Formal).

write_item(Item) :- write(' '), write_part(Item).

write_part(Left \/ Right) :- !, write_part(Left), write(','), write_part(Right).
write_part(Low..High) :- !, write(Low), write('..'), write(High).
write_part(Value) :- write(Value).
