% Grammars over a long file, for `scripts/bench data`. Each prints the number of lines.

:- use_module(library(pio)).
:- use_module(library(dcg/basics)).

codes(File) :- print_count(by_code, File).

lines(File) :- print_count(by_line, File).

print_count(Grammar, File) :-
    phrase_from_file(call(Grammar, 0, Count), File),
    format('~d~n', [Count]).

by_code(Count0, Count) -->
    [Code],
    !,
    { Code =:= 0'\n -> Count1 is Count0 + 1 ; Count1 = Count0 },
    by_code(Count1, Count).
by_code(Count, Count) --> [].

by_line(Count0, Count) -->
    string(_), [0'\n],
    !,
    { Count1 is Count0 + 1 },
    by_line(Count1, Count).
by_line(Count, Count) --> [].
