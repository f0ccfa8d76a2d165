% Libraries and hooks that portable programs use, and the names of older systems.

answers(Name, ( member(Name, [ugraphs, occurs, ctypes, charsio, codesio, rbtrees, readutil, quintus,
                              basics, lambda, samsort, varnumbers, terms, dcg/high_order]),
                \+ exists_source(library(Name)) ), []).

% Parts of terms
answers(X, contains_term(f(X), g(f(1), f(2))), [1]).
fails(contains_var(f(_), g(f(_)))).
succeeds(( free_of_var(X, f(_)), \+ free_of_term(X, f(_)), free_of_term(a, f(b)) )).
answers(N, occurrences_of_term(f(_), g(f(1), f(2), _), N), [3]).
answers(N, occurrences_of_var(X, g(X, X, _), N), [2]).

bump(X, Y) :- integer(X), Y is X + 1.

answers(T, mapsubterms(bump, f(1, [2, _], a), T), [f(2, [3, _], a)]).
answers(T, mapargs(succ, T, f(2, 3)), [f(1, 2)]).
answers(T, varnumbers(f('$VAR'(0), '$VAR'(1), ['$VAR'(0)]), T), [f(A, _, [A])]).
answers(T-N, same_functor(T, f(a, b), N), [f(_, _)-2]).
answers(X, ( subsumes(f(X), f(a)) ; subsumes(f(b), f(X)) ), [a]).

shared(0, Term, Term) :- !.
shared(N, Half, Term) :- M is N - 1, shared(M, f(Half, Half), Term).

prints(( shared(1, _, Term), portray_clause(g(Term, _)) ), 'g(f(A, A), _).\n').
prints(( X = f(X, Y, Y), portray_clause(X) ), '@(_S1, [_S1=f(_S1, A, A)]).\n').

% Grammars
answers(L, phrase(sequence("[", integer, ",", "]", L), "[1,-2,3]"), [[1, -2, 3]]).
answers(L, phrase(sequence("[", integer, ",", "]", L), "[]"), [[]]).
fails(phrase(sequence(integer, ",", _), "1,x", _)).
answers(Codes, phrase(sequence(integer, ", ", [1, 2]), Codes), ["1, 2"]).
answers(L, phrase(sequence(digit, L), "12", _), ["12", "1", []]).
answers(X-Rest, phrase(optional("a", { X = none }), "b", Rest), [none-"b"]).
answers(Codes, phrase(foreach(member(X, [a, 1]), atom(X), ","), Codes), ["a,1"]).
answers(X, ( member(Text, ["1.5e2", "12"]), phrase(float(X), Text) ), [150.0]).
answers(X, phrase(alpha_to_lower(X), "É"), [0'é]).
answers(X, ( member(Text, ["Ab_1 c", "ab"]), phrase(prolog_var_name(X), Text, _) ), ['Ab_1']).

% Characters and text
answers(C, ( member(C, "a1_É "), is_alpha(C) ), "aÉ").
answers(C, is_digit(C, 16, 11), "Bb").
answers([L, U, S], ( to_lower(0'A, L), to_upper(0'a, U), to_upper(0'+, S) ), ["aA+"]).
answers(Codes, format_to_codes('~a-~d', [a, 1], Codes), ["a-1"]).
answers(Codes, write_term_to_codes('A', Codes, [quoted(true)]), ["'A'"]).
answers(Codes, with_output_to_chars(write(f('A')), Codes), ["f(A)"]).
answers(T, read_from_codes("f(X, _, X).", T), [f(X, _, X)]).
prints(ansi_format([bold], '~w', [plain]), plain).

answers([A, N, B], ( open_string("abé", S), read_string(S, 2, A), read_string(S, N, B) ),
        [[ab, 1, é]]).
answers([E, A, F, B], ( open_string("a, b", S), read_string(S, ",", " ", E, A),
                        read_string(S, ",", " ", F, B) ), [[0',, a, -1, b]]).
answers(A-B, ( open_string("a\nb\n", S), skip_line(S), read_line(S, A), read_line(S, B) ),
        ["b"-end_of_file]).
prints(( open_string("aé", S), current_output(Out), copy_stream_data(S, Out) ), aé).

% Collections
answers(Pairs, ( list_to_rbtree([b-1, a-2], T0), rb_insert_new(T0, c, 3, T1),
                 rb_apply(T1, a, succ, T2), rb_delete(T2, b, T3), rb_visit(T3, Pairs) ),
        [[a-3, c-3]]).
fails(( list_to_rbtree([a-1], T), ( rb_insert_new(T, a, 2, _) ; rb_update(T, b, 2, _) ) )).
answers(P-Pairs, ( list_to_heap([1-a, 2-b, 3-c], H0), delete_from_heap(H0, P, b, H),
                   heap_to_list(H, Pairs) ), [2-[1-a, 3-c]]).
answers(L, merge_options([c = 3, a(1)], [a(2), b(2)], L), [[a(1), b(2), c(3)]]).
answers(L, selectchk(a, [b, a, a], x, L), [[b, x, a]]).
answers(L, substitute(a, [a, _, a], x, L), [[x, _, x]]).
answers(N-X, genarg(N, f(a, b), X), [1-a, 2-b]).

% Control, flags and hooks
answers(X, on_exception(ball(X), raise_exception(ball(1)), true), [1]).
answers(Ball, catch(abort, Ball, true), ['$aborted']).
answers(M, ( context_module(M) ; call(other:context_module, M) ), [user, other]).
answers(Old-New, ( unknown(Old, fail), prolog_flag(unknown, New), unknown(_, trace) ), [error-fail]).
succeeds(set_prolog_flag(optimise, true)).
answers(V, ( create_prolog_flag(verbose, a, []), set_prolog_flag(verbose, b),
             current_prolog_flag(verbose, V) ), [b]).

:- multifile error:has_type/2.

error:has_type(even, X) :- integer(X), X mod 2 =:= 0.

succeeds(must_be(list(even), [2])).
raises(must_be(even, 3), type_error(even, 3)).
raises(must_be(odd, 3), existence_error(type, odd)).

succeeds(( catch(module_transparent(fib/2), Error, true), message_to_codes(Error, Codes, []),
           sub_string(Codes, _, _, _, 'with meta_predicate/1') )).

% Files
file_search_path(data, '.').

answers(Terms, ( tell('aliased.pl'), write('a. b.'), told,
                 absolute_file_name(data(aliased), Path, [file_type(prolog), access(read)]),
                 read_file_to_terms(data('aliased.pl'), Terms, []), delete_file(Path) ), [[a, b]]).
answers(Path, absolute_file_name('/a'/b, Path, []), ['/a/b']).
fails(absolute_file_name(no_such_alias(a), _, [file_errors(fail)])).

:- dynamic skipped/1.
:- prolog_load_context(stream, Stream), read(Stream, Term), assertz(skipped(Term)).
read_by_the_directive.

answers(Term, skipped(Term), [read_by_the_directive]).
