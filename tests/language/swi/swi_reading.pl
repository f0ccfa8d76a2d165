% Reading terms: the names of syntax errors, and the options of read_term/2.

:- expects_dialect(swi).

read_from(Text, Term, Options) :-
    setup_call_cleanup(open_string(Text, Stream), read_term(Stream, Term, Options), close(Stream)).

raises(term_string(_, "a b"), syntax_error(operator_expected)).
raises(term_string(_, "2 ** 3 ** 4"), syntax_error(operator_clash)).
raises(term_string(_, "- dynamic a"), syntax_error(operator_clash)).
raises(term_string(_, "a +"), syntax_error(operator_balance)).
raises(term_string(_, "[a,]"), syntax_error(cannot_start_term)).
raises(term_string(_, "[a|b, c]"), syntax_error(list_rest)).
raises(term_string(_, "0x"), syntax_error(illegal_number)).
raises(term_string(_, "'\\z'"), syntax_error(undefined_char_escape(z))).
raises(term_string(_, "'a"), syntax_error(end_of_file_in_quoted('\''))).
raises(term_string(_, "t{a:1, a:2}"), syntax_error(duplicate_key(a))).
raises(read_from("a", _, []), syntax_error(end_of_file)).
succeeds(( catch(term_string(_, "a b"), Error, true),
           '$message_text'(Error, Text),
           sub_atom(Text, _, _, _, '1:3: syntax error: expected an operator') )).

answers(T, term_string(T, ""), [end_of_file]).
answers(T, term_string(T, "a. b"), [a]).

answers(T, read_from("a b. c.", T, [syntax_errors(dec10)]), [c]).
answers(T, read_from("f(X, `a`).", T, [var_prefix(true), back_quotes(string)]), [f('X', "a")]).
answers(N, read_from("f(_).", _, [unheard_of(1), variable_names = N]), [[]]).
raises(read_from("a.", _, [foo]), type_error(option, foo)).
raises(read_from("a.", _, [double_quotes(foo)]), domain_error(double_quotes, foo)).

answers(P, read_from("\n  a.", _, [term_position(P)]), ['$stream_position'(3, 2, 2, 3)]).
answers(C, read_from("% a\n% b\nc /* d */.", _, [comments([_-C, _])]), ["% a\n% b"]).
answers(P, read_from("é + [\"s\"|_].", _, [subterm_positions(P)]),
        [term_position(0, 11, 2, 3, [0-1, list_position(4, 11, [string_position(5, 8)], 9-10)])]).
answers(P, read_from("({a}).", _, [subterm_positions(P)]),
        [parentheses_term_position(0, 5, brace_term_position(1, 4, 2-3))]).
