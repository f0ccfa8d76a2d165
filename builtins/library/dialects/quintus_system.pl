% Quintus Prolog's predicates on the text of atoms, and on the operating system.

:- module('$quintus_system', [
    atom_char/2, midstring/3, midstring/4, midstring/5, midstring/6, date/1, unix/1
]).

:- follows_dialect.

%! atom_char(?Character, ?Code): The same as char_code/2.
atom_char(Character, Code) :- char_code(Character, Code).

%! midstring(?Whole, ?Part, ?Fringes): Fringes is what is left of Whole when Part is cut out.
midstring(Whole, Part, Fringes) :- midstring(Whole, Part, Fringes, _, _, _).

%! midstring(?Whole, ?Part, ?Fringes, ?Before): As midstring/3, with where Part starts.
midstring(Whole, Part, Fringes, Before) :- midstring(Whole, Part, Fringes, Before, _, _).

%! midstring(?Whole, ?Part, ?Fringes, ?Before, ?Length): As midstring/4, with Part's length.
midstring(Whole, Part, Fringes, Before, Length) :-
    midstring(Whole, Part, Fringes, Before, Length, _).

%! midstring(?Whole, ?Part, ?Fringes, ?Before, ?Length, ?After): The numbers are as in sub_atom/5.
midstring(Whole, Part, Fringes, Before, Length, After) :-
    (   var(Whole)
    ->  atom_length(Part, Length),
        sub_atom(Fringes, 0, Before, After, Front),
        sub_atom(Fringes, Before, After, 0, Back),
        atomic_list_concat([Front, Part, Back], Whole)
    ;   sub_atom(Whole, Before, Length, After, Part),
        sub_atom(Whole, 0, Before, _, Front),
        sub_atom(Whole, _, After, 0, Back),
        atom_concat(Front, Back, Fringes)
    ).

%! date(-Date): Today is date(Year, Month, Day).
date(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

%! unix(+Request): system(Command), shell(Command), cd(Folder), access(File, 0), args(L), argv(L).
unix(system(Command)) :- shell(Command).
unix(shell(Command)) :- shell(Command).
unix(access(File, 0)) :- access_file(File, read).
unix(cd) :- getenv('HOME', Home), working_directory(_, Home).
unix(cd(Folder)) :- working_directory(_, Folder).
unix(args(Arguments)) :- current_prolog_flag(argv, Arguments).
unix(argv(Arguments)) :-
    current_prolog_flag(argv, Words),
    maplist(number_or_atom, Words, Arguments).

number_or_atom(Word, Value) :-
    (   atom_number(Word, Number)
    ->  Value = Number
    ;   Value = Word
    ).
