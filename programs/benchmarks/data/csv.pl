% Ways to read a table of five columns, for `scripts/bench data`. Each prints the number of rows.

:- use_module(library(csv)).

:- dynamic(row/5).

load(File) :-
    csv_load_file(File, row, []),
    print_facts.

row_by_row(File) :-
    forall(csv_read_file_row(File, Row, []), assertz(Row)),
    print_facts.

whole_list(File) :-
    csv_read_file(File, Rows),
    maplist(assertz, Rows),
    print_facts.

count(File) :-
    aggregate_all(count, csv_read_file_row(File, _, []), Count),
    format('~d~n', [Count]).

% The look-up makes each system build an index, which is part of the cost.
print_facts :-
    once(row(_, user1, _, _, _)),
    predicate_property(row(_, _, _, _, _), number_of_clauses(Count)),
    format('~d~n', [Count]).
