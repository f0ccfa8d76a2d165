% Checks the options of library(csv), and lays them out as csv_format.hpp expects.

:- module('$csv_options', ['$csv_format'/2, '$csv_given'/2]).

'$csv_format'(Options, Format) :-
    must_be(list, Options),
    foldl(setting(Options),
          [ separator, ignore_quotes, strip, convert, match_arity, blank_rows, formulas, case,
            functor, arity, decimal, thousands, types, empty ],
          Settings, [Start, Options]),
    include(is_given(Options), [header, columns, skip_lines, skip_header], ForStart),
    term_hash(ForStart, Start),
    Format =.. [csv_format|Settings].

is_given(Options, Name) :-
    Option =.. [Name, Value],
    option(Option, Options),
    (   \+ checked(Name, Value, _) -> domain_error(csv_option, Option) ; true ).

% '$csv_given'(+Format, ?Option)
'$csv_given'(Format, Option) :-
    functor(Format, _, Last),
    arg(Last, Format, Options),
    option(Option, Options).

setting(Options, Name, [Setting|Settings], Settings) :-
    Option =.. [Name, Value],
    (   Options \== [], option(Option, Options)
    ->  (   checked(Name, Value, Setting) -> true ; domain_error(csv_option, Option) )
    ;   default(Name, Options, Setting)
    ).

default(separator, _, 0).
default(ignore_quotes, _, false).
default(strip, _, auto).
default(convert, _, true).
default(match_arity, _, true).
default(blank_rows, _, false).
default(formulas, _, auto).
default(case, _, preserve).
default(functor, _, row).
default(arity, _, _).
default(decimal, Options, Mark) :-
    (   option(thousands(0'.), Options) -> Mark = 0',
    ;   option(thousands(0',), Options) -> Mark = 0'.
    ;   Mark = 0
    ).
default(thousands, _, 0).
default(types, _, []).
default(empty, _, []).

checked(separator, Code, Code) :- code_but(Code, [0'", 0'\n, 0'\r]).
checked(ignore_quotes, Flag, Flag) :- must_be(boolean, Flag).
checked(strip, Flag, Flag) :- must_be(boolean, Flag).
checked(convert, Flag, Flag) :- must_be(boolean, Flag).
checked(match_arity, Flag, Flag) :- must_be(boolean, Flag).
checked(blank_rows, Word, Keep) :- meaning(Word, [skip-false, keep-true], Keep).
checked(formulas, Word, Escape) :- meaning(Word, [keep-false, escape-true], Escape).
checked(case, Word, Case) :- meaning(Word, [preserve-preserve, up-up, down-down], Case).
checked(functor, Name, Name) :- must_be(atom, Name).
checked(arity, Arity, Arity) :- ( var(Arity) -> true ; must_be(nonneg, Arity) ).
checked(decimal, Code, Code) :- must_be(integer, Code), memberchk(Code, [0'., 0',]).
checked(thousands, Code, Code) :- code_but(Code, []), \+ between(0'0, 0'9, Code).
checked(types, Types, Types) :-
    must_be(list(atom), Types),
    subtract(Types, [auto, atom, string, number, integer, float], []).
checked(empty, Value, [Value]) :- must_be(ground, Value).
checked(header, Header, _) :- memberchk(Header, [true, false, [_|_]]).
checked(columns, [Name|Names], _) :- must_be(list(atomic), [Name|Names]).
checked(skip_lines, Count, _) :- must_be(nonneg, Count).
checked(skip_header, Start, _) :- text_to_string(Start, _).

code_but(Code, Excluded) :-
    must_be(integer, Code),
    between(1, 0x10FFFF, Code),
    \+ memberchk(Code, Excluded).

meaning(Word, Meanings, Meaning) :-
    must_be(atom, Word),
    memberchk(Word-Meaning, Meanings).
