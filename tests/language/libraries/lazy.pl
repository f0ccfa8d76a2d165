% Lazy lists, and grammars over streams.

:- use_module(library(pure_input)).

up_to_three(N, Next, N) :- N < 3, flag(steps, Steps, Steps + 1), Next is N + 1.

parse(Text, Grammar) :-
    setup_call_cleanup(open_string(Text, In), phrase_from_stream(Grammar, In), close(In)).

answers(L-Steps, ( lazy_list(up_to_three, 0, L), ( L = [0, 5|_] ; lazy_list_materialize(L) ),
                   flag(steps, Steps, 0) ), [[0, 1, 2]-3]).
answers([A, B, C], ( lazy_findall(X, between(1, inf, X), L), L = [A, B, C|_] ), [[1, 2, 3]]).
answers(N, ( lazy_findall(X, member(X, [a, b]), L), lazy_list_length(L, N) ), [2]).
answers(L, ( open_string("a. b.", In), lazy_list(lazy_read_terms(In, [chunk(1)]), L),
             lazy_list_materialize(L), close(In) ), [[a, b]]).
answers(N, parse("12 ", ( "13" ; integer(N), blanks )), [12]).
succeeds(parse("", [])).
answers(Line:Column,
        parse("ab\ncd", ( "ab\nc", lazy_list_location(stream(_, Line, Column, _)), "d" )),
        [2:1]).
answers(N, parse("abc", ( "ab", lazy_list_character_count(N), "c" )), [2]).
raises(parse("ab", ( "a", syntax_error(unexpected) )), syntax_error(unexpected)).
answers(At, phrase(( "a", lazy_list_location(At) ), "abc", _), [end_of_file-2]).
answers(Line, ( tell('lines.txt'), write('a\nb'), told,
                phrase_from_file(( "a\n", lazy_list_location(file(_, Line, _, _)), "b" ),
                                 'lines.txt'),
                delete_file('lines.txt') ), [2]).

% Blocks end in the middle of characters' bytes, and backtracking crosses them.
answers(N, ( format(atom(Text), 'a~`€t~3000|b', []),
             parse(Text, ( string(_), "c" ; "a", string(Codes), "b" )), length(Codes, N) ), [2999]).
