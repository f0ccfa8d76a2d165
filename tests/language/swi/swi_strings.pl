% Strings, and library(strings).

:- expects_dialect(swi).
:- use_module(library(strings), [dedent_lines/3]).

answers(Parts, split_string("a, b,,c ", ", ", " ", Parts), [["a", "", "b", "", "c"]]).
answers(Parts, split_string("/a//b/", "/", "/", Parts), [["a", "b"]]).
fails(split_string("a,b", ",", "", [a, b])).
raises(split_string(0, ",", "", _), type_error(text, 0)).
fails(number_string(_, " 12")).
raises(text_to_string(12, _), type_error(text, 12)).
answers(Code, get_string_code(3, "abc", Code), [0'c]).
raises(get_string_code(4, "abc", _), domain_error(range(1, 3), 4)).
answers(String, term_string('$VAR'(1), String), ["'$VAR'(1)"]).

answers(Bytes, string_bytes("aé", Bytes, utf16be), [[0, 97, 0, 233]]).
answers(String, string_bytes(String, [97, 195, 169], utf8), ["aé"]).
raises(string_bytes("λ", _, iso_latin_1), representation_error(encoding)).

answers(Lines, string_lines("a\n\nb\n", Lines), [["a", "", "b"]]).
answers(String, string_lines(String, [a, 1]), ["a\n1\n"]).
answers(String, dedent_lines("  a\n \n   b", String, []), ["a\n\n b"]).
answers(String, dedent_lines("\ta\n    b", String, [tab(8)]), ["    a\nb"]).
answers(String, indent_lines("> ", "a\n\nb\n", String), ["> a\n\n> b\n"]).
answers(String, indent_lines(\==("b"), "> ", "a\n\nb", String), ["> a\n> \nb"]).
answers(String, interpolate_string("{X} {Y,no} {z}", String, ['X' = 1], []), ["1 no {z}"]).
answers(String, interpolate_string("{@write(a)}", String, [], [goals(true)]), ["a"]).
raises(interpolate_string("{X}", _, [], []), existence_error(template_var, 'X')).
raises(open_string(0, _), type_error(text, 0)).
