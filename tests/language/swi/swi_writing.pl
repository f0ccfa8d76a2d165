% Writing terms and clauses.

:- expects_dialect(swi).

:- dynamic stored/2.

stored(Key, Key).
stored(1, "one").

named(First, [_|Rest]) :- named(First, Rest).

long(aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa).

prints(print(f('\e', - 1, 1.0e15, '$VAR'('Foo'))), 'f(\'\\u001B\',- 1,1.0e+15,Foo)').
prints(writeq(\+ {a}), '\\+ {a}').
prints(write_canonical([X, _, X, {a}]), '[A,_,A,{}(a)]').
prints(( X = f(X), print(X) ), '@(S_1,[S_1=f(S_1)])').
answers(Atom, term_to_atom('it''s', Atom), ['\'it\'\'s\'']).

prints(write_term('A', [quoted, unknown(1)]), '\'A\'').
prints(write_term('A', _{quoted: true}), '\'A\'').
prints(write_term([a], [dotlists = true]), '.(a,[])').
prints(write_term([a], [no_lists(true)]), '[|](a,[])').
prints(write_term({a + b}, [ignore_ops(true)]), '{+(a,b)}').
prints(write_term('$VAR'(1), [portray(true)]), 'B').
prints(write_term(f(1), [portray_goal([Term, _]>>(Term == 1, write(one)))]), 'f(one)').
raises(write_term(a, [quoted(foo)]), type_error(bool, foo)).
raises(write_term(a, [a]), type_error(option, a)).
raises(write_term(_, [variable_names([a = _])]), domain_error(variable_name, a)).
answers(Length, write_length('A', Length, [quoted(true)]), [3]).

prints(portray_clause((p(L) :- findall(X, (a(X), b), L))),
       'p(A) :-\n    findall(B,\n            ( a(B),\n              b\n            ),\n\c
        \s           A).\n').
prints(portray_clause((p --> {a}, \+ b)), 'p -->\n    { a\n    },\n    \\+ b.\n').
prints(portray_clause((:- dynamic a/1)), ':- (dynamic a/1).\n').
prints(portray_clause(p(_{a: 1})), 'p(_{a:1}).\n').
succeeds(( long(Long),
           with_output_to(string(Text), portray_clause((p :- q([Long, Long])))),
           format(string(Text), "p :-~n    q([ ~w,~n        ~w~n      ]).~n", [Long, Long]) )).

prints(listing(stored/2), ':- dynamic stored/2.\n\nstored(A, A).\nstored(1, "one").\n\n').
prints(listing(stored(2, _)), ':- dynamic stored/2.\n\nstored(A, A).\n\n').
prints(listing(named), 'named(First, [_|Rest]) :-\n    named(First, Rest).\n\n').
raises(listing(missing/3), existence_error(procedure, missing/3)).
