% The less common predicates of the libraries that SWI-Prolog programs use.

sum(X, Y, Sum0, Sum) :- Sum is Sum0 + X + Y.
add_number(X, Sum0, Sum) :- number(X), Sum is Sum0 + X.

words(Text, Tokens) :-
    current_input(Old),
    setup_call_cleanup(( open_string(Text, In), set_input(In) ), readln(Tokens),
                       ( set_input(Old), close(In) )).

typed:opt_type(v, verbose, boolean).
typed:opt_type(verbose, verbose, boolean).
typed:opt_type(n, count, natural).
typed:opt_type(my_name, name, atom).

% Collections
answers(K-J, ( list_to_rbtree([a-1, b-2, c-3], T), rb_next(T, a, K, _), rb_previous(T, c, J, _) ),
        [b-b]).
fails(( list_to_rbtree([a-1, c-3], T), ( rb_next(T, b, _, _) ; rb_next(T, c, _, _) ) )).
answers(T, rb_new(T), [t]).
answers(S, scanl(sum, [1, 2], [2, 3], 0, S), [[0, 3, 8]]).
answers(C-R, ord_intersection([a, b], [b, c], C, R), [[b]-[c]]).
answers(P, oset_power([a, b], P), [[[], [a], [a, b], [b]]]).
answers(L, top_sort([a-[b], b-[]], [end], L), [[a, b, end]]).
answers(A-B, ( list_to_heap([2-a, 1-b, 3-c], H), is_heap(H), min_of_heap(H, _, A, _, B) ), [b-a]).
answers(K-B, group_by(K, V, member(K-V-_, [b-1-x, a-2-y, b-3-z]), B), [a-[2], b-[1, 3]]).
answers(X, reduced(X, member(X, [a, a, b, c, a]), [size_limit(2)]), [a, b, c, a]).
succeeds(( getrand(State), random(X), setrand(State), random(X) )).
succeeds(( random_subseq([a, b, c], Some, Rest), append(Some, Rest, All), msort(All, [a, b, c]) )).

% Terms and goals
answers(S, foldsubterms(add_number, f(1, g(2, _), a), 0, S), [3]).
answers(T-E, term_factorized(f(g(a), g(a), b, b), T, E), [f(V, V, b, b)-[V = g(a)]]).
answers(G, term_subsumer(f(a, a, b), f(c, c, b), G), [f(V, V, b)]).
answers(N, ( X = f(X, g(a)), term_size(X, N) ), [5]).
answers(T-N, varnumbers_names(f('$VAR'('X'), '$VAR'('X')), T, N), [f(V, V)-['X' = V]]).
answers(L, comma_list(((a, b), c), L), [[a, b, c]]).
answers(C, mkconj((a, true), b, C), [(a, b)]).
answers(H, pi_head(m:a//1, H), [m:a(_, _, _)]).
answers(G, body_term_calls(\+ findall(_, a, _), G), [\+ findall(_, a, _), findall(_, a, _), a]).
raises(must_be(cyclic, a), domain_error(cyclic_term, a)).
succeeds(is_of_type(type, list(atom))).
answers(B, ( debug(topic), nodebug(topic), debugging(topic, B) ), [false]).

% Text
answers(B, phrase(utf8_codes([0'a, 0xE9, 0x20AC]), B), [[97, 195, 169, 226, 130, 172]]).
answers(C, phrase(utf8_codes(C), [240, 159, 152, 128]), [[0x1F600]]).
fails(phrase(utf8_codes(_), [195])).
answers(L, words("Hi, x_1 is 2.5.\nmore", L), [['Hi', ',', x_1, is, 2.5, '.']]).
answers(C, phrase(( xinteger(255), digits("12") ), C), ["ff12"]).
answers(C, with_output_to_codes(write(S, a), S, C, "b"), ["ab"]).
prints(setup_call_cleanup(portray_text(true), print(f("a\nb", "hi")), portray_text(false)),
       'f(`a\\nb`,[104,105])').
prints(displayq('A' + [1]), '+(''A'',[1])').

% Command lines
answers(P-O, argv_options([a, '--n=3', '--no-x', '--a-b', --, '--c'], P, O),
        [[a, '--c']-[n(3), x(false), a_b(true)]]).
answers(P-O, argv_options(typed:['-vn2', a, '--my-name', x, '--no-verbose'], P, O),
        [[a]-[verbose(true), count(2), name(x), verbose(false)]]).
raises(argv_options(typed:['-n', '0'], _, _, []), opt_error(value_type(n, natural, '0'))).
raises(argv_options(typed:['-x'], _, _, []), opt_error(unknown_option(typed:x))).
raises(main, existence_error(procedure, main/0)).
