% Positions in an atom of N characters, which are ASCII or Greek.

:- include('../support/growth.pl').

long_atom(Script, Length, Atom) :-
    first_letter(Script, First),
    findall(Code, ( between(1, Length, I), Code is First + (I - 1) mod 16 ), Codes),
    atom_codes(Atom, Codes).

first_letter(ascii, 0'a).
first_letter(greek, 0x3B1).

is_letter_at(Script, Before, Letter) :-
    first_letter(Script, First),
    char_code(Letter, Code),
    Code =:= First + Before mod 16.

size(string_code_ascii, 50000).
string_code_ascii(N) :- codes_by_position(ascii, N).

size(string_code_greek, 50000).
string_code_greek(N) :- codes_by_position(greek, N).

codes_by_position(Script, N) :-
    long_atom(Script, N, Atom),
    first_letter(Script, First),
    each(N, I, ( string_code(I, Atom, Code), Code =:= First + (I - 1) mod 16 )).

size(lengths_greek, 50000).
lengths_greek(N) :-
    long_atom(greek, N, Atom),
    each(N, _, ( atom_length(Atom, N), string_length(Atom, N) )).

size(sub_string_ascii, 50000).
sub_string_ascii(N) :-
    long_atom(ascii, N, Atom),
    each(N, I, ( After is N - I, sub_string(Atom, _, 1, After, Part), string_length(Part, 1) )).

size(each_letter_greek, 50000).
each_letter_greek(N) :-
    long_atom(greek, N, Atom),
    forall(sub_atom(Atom, Before, 1, _, Letter), is_letter_at(greek, Before, Letter)).

size(backwards_greek, 50000).
backwards_greek(N) :-
    long_atom(greek, N, Atom),
    each(N, I, ( Before is N - I, letter_checked(Atom, Before) )).

size(scattered_greek, 50000).
scattered_greek(N) :-
    long_atom(greek, N, Atom),
    each(N, I, ( scattered(I, N, Before), letter_checked(Atom, Before) )).

letter_checked(Atom, Before) :-
    sub_atom(Atom, Before, 1, _, Letter),
    is_letter_at(greek, Before, Letter).

size(searching_greek, 200000).
searching_greek(N) :-
    long_atom(greek, N, Atom),
    sub_atom(Atom, 0, 2, _, Pair),
    aggregate_all(count, sub_atom(Atom, _, _, _, Pair), Count),
    Count =:= (N + 14) // 16.

size(first_occurrence, 50000).
first_occurrence(N) :-
    long_atom(ascii, N, Body),
    atom_concat('title: ', Body, Atom),
    each(N, _, ( once(sub_atom(Atom, Before, _, _, ': ')), Before == 5 )).

size(prefix_and_suffix, 50000).
prefix_and_suffix(N) :-
    long_atom(greek, N, Atom),
    sub_atom(Atom, _, 2, 0, End),
    each(N, _, ( \+ string_concat(no, _, Atom), \+ atom_concat(_, no, Atom),
                 sub_atom(Atom, _, _, 0, End) )).
