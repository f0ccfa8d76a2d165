% Quintus Prolog's names for the classes of character codes.

:- module(ctypes, [
    is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1, is_digit/3,
    is_endfile/1, is_endline/1, is_graph/1, is_lower/1, is_newline/1, is_period/1, is_print/1,
    is_punct/1, is_quote/1, is_space/1, is_upper/1, is_white/1, to_lower/2, to_upper/2,
    upper_lower/2, is_newpage/1, is_paren/2
]).

%! is_alnum(?Code): A letter or a digit.
is_alnum(Code) :- code_type(Code, alnum).

%! is_ascii(?Code): A code below 128.
is_ascii(Code) :- code_type(Code, ascii).

%! is_cntrl(?Code): A control character.
is_cntrl(Code) :- code_type(Code, cntrl).

%! is_csym(?Code): A letter, a digit or an underscore.
is_csym(Code) :- code_type(Code, csym).

%! is_csymf(?Code): A letter or an underscore.
is_csymf(Code) :- code_type(Code, csymf).

%! is_digit(?Code): A decimal digit.
is_digit(Code) :- code_type(Code, digit).

%! is_endfile(?Code): The -1 that a read gives at the end.
is_endfile(Code) :- code_type(Code, end_of_file).

%! is_endline(?Code): A character that ends a line.
is_endline(Code) :- code_type(Code, end_of_line).

%! is_graph(?Code): A visible character.
is_graph(Code) :- code_type(Code, graph).

%! is_lower(?Code): A small letter.
is_lower(Code) :- code_type(Code, lower).

%! is_newline(?Code): The newline.
is_newline(Code) :- code_type(Code, newline).

%! is_period(?Code): A character that ends a sentence.
is_period(Code) :- code_type(Code, period).

%! is_print(?Code): A visible character or a space.
is_print(Code) :- code_type(Code, print).

%! is_punct(?Code): A visible character that is no letter or digit.
is_punct(Code) :- code_type(Code, punct).

%! is_quote(?Code): A single, double or back quote.
is_quote(Code) :- code_type(Code, quote).

%! is_space(?Code): A layout character.
is_space(Code) :- code_type(Code, space).

%! is_upper(?Code): A capital letter.
is_upper(Code) :- code_type(Code, upper).

%! is_white(?Code): A space or a tab.
is_white(Code) :- code_type(Code, white).

%! is_alpha(?Code): A letter.
is_alpha(Code) :- code_type(Code, alpha).

%! is_digit(?Code, +Base, ?Weight): A digit of a base up to 36.
is_digit(Code, Base, Weight) :-
    between(0'0, 0'z, Code),
    (   is_digit(Code)
    ->  Weight is Code - 0'0
    ;   is_alpha(Code),
        to_lower(Code, Lower),
        Weight is Lower - 0'a + 10
    ),
    Weight < Base.

%! to_lower(+Code, ?Lower): Lower is the small form of Code, or Code if it has none.
to_lower(Code, Lower) :- code_type(Lower, to_lower(Code)).

%! to_upper(+Code, ?Upper): Upper is the capital form of Code, or Code if it has none.
to_upper(Code, Upper) :- code_type(Upper, to_upper(Code)).

%! upper_lower(?Upper, ?Lower): The codes are the two cases of a letter.
upper_lower(Upper, Lower) :- code_type(Upper, upper(Lower)).

%! is_newpage(?Code): The form feed.
is_newpage(0'\f).

%! is_paren(?Open, ?Close): A pair of round, square or curly brackets.
is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).
