% Finding one clause among N by a key, or by a part of one.

:- include('../support/growth.pl').

:- dynamic((
    by_codes/2, by_depth/2, by_width/2, by_first/1, by_second/1, by_inner/1, by_later/2, by_head/2,
    queued/1, by_either/1, by_pair/3, by_rule/2
)).

size(long_key, 20000).
long_key(N) :-
    each(N, I, ( path_codes(I, Codes), assertz(by_codes(Codes, I)) )),
    each(N, I, ( path_codes(I, Codes), by_codes(Codes, Found), Found == I )).

path_codes(Number, Codes) :-
    numbered_atom('archive/invoices/number-', Number, Path),
    atom_codes(Path, Codes).

size(deep_key, 20000).
deep_key(N) :-
    each(N, I, ( buried(I, Key), assertz(by_depth(Key, I)) )),
    each(N, I, ( buried(I, Key), by_depth(Key, Found), Found == I )).

buried(Item, Key) :-
    ten_deep(Item, Inner),
    ten_deep(Inner, Outer),
    ten_deep(Outer, Key).

ten_deep(Item, a(b(c(d(e(f(g(h(i(j(Item))))))))))).

size(wide_key, 20000).
wide_key(N) :-
    each(N, I, ( last_cell(I, Key), assertz(by_width(Key, I)) )),
    each(N, I, ( last_cell(I, Key), by_width(Key, Found), Found == I )).

last_cell(Item, board(o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, o, Item)).

size(first_part, 30000).
first_part(N) :-
    each(N, I, assertz(by_first(edge(I, I)))),
    each(N, I, ( by_first(edge(I, To)), To == I )).

size(second_part, 30000).
second_part(N) :-
    each(N, I, assertz(by_second(edge(I, I)))),
    each(N, I, ( by_second(edge(From, I)), From == I )).

size(either_part, 30000).
either_part(N) :-
    each(N, I, assertz(by_either(edge(I, I)))),
    each(N, I, ( by_either(edge(I, To)), by_either(edge(From, To)), From == I )).

size(nested_part, 30000).
nested_part(N) :-
    each(N, I, assertz(by_inner(order(I, customer(name(I), number(I)))))),
    each(N, I, ( by_inner(order(Order, customer(_, number(I)))), Order == I )).

size(part_of_later_argument, 30000).
part_of_later_argument(N) :-
    each(N, I, assertz(by_later(same, I/I))),
    each(N, I, ( by_later(same, Left/I), Left == I )).

size(head_of_list, 30000).
head_of_list(N) :-
    each(N, I, assertz(by_head([word, I, I], I))),
    each(N, I, ( by_head([word, I|_], Found), Found == I )).

size(part_of_rule_head, 20000).
part_of_rule_head(N) :-
    each(N, I, assertz(( by_rule(step(I, Next), Last) :- I =< Last, Next is I + 1 ))),
    each(N, I, ( by_rule(step(I, Next), N), Next =:= I + 1 )).

% Each argument alone leaves the square root of N clauses.
size(two_arguments, 30000).
two_arguments(N) :-
    Side is ceiling(sqrt(N)),
    each(N, I, ( Row is I // Side, Column is I mod Side, assertz(by_pair(Row, Column, I)) )),
    each(N, I, ( Row is I // Side, Column is I mod Side, by_pair(Row, Column, Found), Found == I )).

size(retract_by_part, 30000).
retract_by_part(N) :-
    each(N, I, assertz(queued(job(I, I)))),
    each(N, I, ( Last is N + 1 - I, retract(queued(job(Last, Cost))), Cost == Last )),
    \+ queued(_).

size(static_part, 20000).
static_part(N) :-
    write_file('roads.pl', each(N, I, format('road(from(~d, ~d)).~n', [I, I]))),
    consult('roads.pl'),
    each(N, I, ( road(from(I, To)), road(from(From, To)), From == I )).
