% Library predicates on N items, and tables of the system with N entries.

:- include('../support/growth.pl').

size(set_operations, 10000).
set_operations(N) :-
    numlist(1, N, Up),
    reverse(Up, Down),
    subtract(Up, Down, []),
    intersection(Up, Down, Up),
    union(Up, Down, Down),
    subset(Up, Down).

size(known_key_of_tree, 20000).
known_key_of_tree(N) :-
    findall(I-I, between(1, N, I), Pairs),
    list_to_assoc(Pairs, Assoc),
    each(N, I, gen_assoc(I, Assoc, I)).

size(variables_from_numbers, 20000).
variables_from_numbers(N) :-
    length(Numbered, N),
    numbervars(Numbered, 0, _),
    varnumbers(Numbered, Fresh),
    term_variables(Fresh, Variables),
    length(Variables, N).

size(deleting_vertices, 10000).
deleting_vertices(N) :-
    findall(I-Next, ( between(1, N, I), Next is I + 1 ), Edges),
    vertices_edges_to_ugraph([], Edges, Path),
    numlist(1, N, Vertices),
    del_vertices(Path, Vertices, [_-[]]).

size(many_groups, 20000).
many_groups(N) :-
    aggregate_all(count, bagof(I, ( between(1, N, I), _Key is -I ), [_]), N).

size(recorded_keys, 10000).
recorded_keys(N) :-
    each(N, I, ( numbered_atom(key, I, Key), recordz(Key, I) )),
    each(N, I, ( numbered_atom(key, I, Key), current_key(Key), recorded(Key, I, Record),
                 erase(Record) )).

size(many_operators, 30000).
many_operators(N) :-
    each(N, I, ( numbered_atom(joins, I, Name), op(200, xfx, Name) )),
    each(N, I, ( numbered_atom(joins, I, Name), current_op(200, xfx, Name) )).

size(predicates_by_name, 10000).
predicates_by_name(N) :-
    each(N, I, ( numbered_atom(rule, I, Name), assertz(Name) )),
    each(N, I, ( numbered_atom(rule, I, Name), current_predicate(Name/Arity), Arity == 0 )).

size(modules_by_name, 5000).
modules_by_name(N) :-
    each(N, I, ( numbered_atom(part, I, Name), assertz(Name:Name) )),
    each(N, I, ( numbered_atom(part, I, Name), current_module(Name) )).
