% write_term/3 and its kin (ISO 7.10.5 and 8.14.2), print/1, portray_clause/1 and listing/1.

prints(write(['A b', "a", {x, y}|'$VAR'(27)]), '[A b,[97],{x,y}|B1]').
prints(writeq(['A', [], '', a1, 'a b', +, '+a', ',', '|', ;, '.', é, 'É', 'it''s']),
       '[\'A\',[],\'\',a1,\'a b\',+,\'+a\',\',\',\'|\',;,\'.\',é,\'É\',\'it\'\'s\']').
prints(writeq('\0\\t\\\xA0\'), '\'\\0\\\\t\\\\\\xa0\\\'').
prints(write_canonical([a+'B', '$VAR'(1)]), '\'.\'(+(a,\'B\'),\'.\'(\'$VAR\'(1),[]))').
prints(writeln(a+b), 'a+b\n').

% Operators

prints(writeq([1-(2-3), 1-2-3, (1+2)*3, 2^3^4, (2^3)^4]), '[1-(2-3),1-2-3,(1+2)*3,2^3^4,(2^3)^4]').
prints(writeq([1- -1, -(1), - a, -(-(a)), \+a, \+ (a, b), -1^2]),
       '[1- -1,- (1),-a,- -a,\\+a,\\+ (a,b),-1^2]').
prints(writeq([a mod b, a mod (b+c), a is -1, a= \+, \+ ((a, b)=c)]),
       '[a mod b,a mod (b+c),a is -1,a=(\\+),\\+ (a,b)=c]').
prints(writeq(f((a, b), (a:-b), (a;b), :-)), 'f((a,b),(a:-b),(a;b),:-)').

% Floats

prints(write([1.0, -0.0, 0.1, 100.0, 1.0e14, 1.0e15, 0.0001, 0.00001, 1.5e300, 5.0e-324]),
       '[1.0,-0.0,0.1,100.0,100000000000000.0,1.0e15,0.0001,1.0e-5,1.5e300,5.0e-324]').
prints(( X is 0.1+0.2, write(X) ), '0.30000000000000004').

% Options

prints(write_term(['A'+'$VAR'(0)], []), '[A+ $VAR(0)]').
prints(write_term('A'+'$VAR'(0), [quoted(true), numbervars(true), ignore_ops(true)]), '+(\'A\',A)').
prints(write_term('A', [quoted(true), quoted(false)]), 'A').
prints(write_term(f(X, Y, X), [variable_names(['X'=X, 'Y'=Y, 'Z'=X, 'N'=1])]), 'f(X,Y,X)').
prints(write_term([1, 2, 3, 4, 5], [max_depth(3)]), '[1,2|...]').
prints(write_term(f(g(h(i))), [max_depth(2)]), 'f(g(...))').
prints(write_term(f([a, b], (c, d)), [spacing(next_argument)]), 'f([a, b], (c, d))').
prints(write_term(a+b, [priority(400)]), '(a+b)').
prints(write_term(#, [fullstop(true), nl(true)]), '# .\n').
succeeds(( with_output_to(atom(A), write(f(X, _, X))), term_to_atom(T, A), T =@= f(Y, _, Y) )).
raises(write(_, a), instantiation_error).
raises(write_term(a, _), instantiation_error).
raises(write_term(a, [quoted(true)|_]), instantiation_error).
raises(write_term(a, [_]), instantiation_error).
raises(write_term(a, [quoted(_)]), instantiation_error).
raises(write_term(a, [variable_names([_=_])]), instantiation_error).
raises(write_term(a, 2), type_error(list, 2)).
raises(write_term(a, [foo]), domain_error(write_option, foo)).
raises(write_term(a, [quoted(yes)]), domain_error(write_option, quoted(yes))).
raises(write_term(a, [max_depth(-1)]), domain_error(write_option, max_depth(-1))).
raises(write_term(a, [variable_names([1=_])]), domain_error(write_option, variable_names(_))).
raises(writeq(1, a), domain_error(stream_or_alias, 1)).
raises(write_canonical(foo, a), existence_error(stream, foo)).
raises(write_term(user_input, a, []), permission_error(output, stream, user_input)).
raises(setup_call_cleanup(open('out.bin', write, S, [type(binary)]), write(S, a), close(S)),
       permission_error(output, binary_stream, _)).
succeeds(catch(write_term(a, 2), error(_, write_term/2), true)).

% Cyclic terms

prints(( X = f(X), write(X) ), '@(_S1,[_S1=f(_S1)])').
prints(( X = [a, b|X], Y = g(Y, X), write(Y) ), '@(_S1,[_S1=g(_S1,_S2),_S2=[a,b|_S2]])').
prints(( X = [a|X], write_term(X, [max_depth(4)]) ), '[a,a,a|...]').

% portray/1

portray(secret(_)) :- write('<hidden>').

prints(print(['A', f(secret(1))|secret(2)]), '[\'A\',f(<hidden>)|<hidden>]').
prints(write_term(f(secret(1), 'A'), [portray(true)]), 'f(<hidden>,A)').
prints(format('~p~10|~w', [secret(1), secret(1)]), '<hidden>  secret(1)').

% portray_clause/1 and listing/1

prints(portray_clause(f(X, _, 'A', [1, 2], X)), 'f(A, _, \'A\', [1, 2], A).\n').
prints(portray_clause((a(X) :- b, ( c(X) -> d, e ; \+ f ; g *-> h ), \+ (i, j))),
       'a(A) :-\n    b,\n    (   c(A)\n    ->  d,\n        e\n    ;   \\+ f\n    ;   g\n    *-> h\n\c
        \s   ),\n    \\+ ( i,\n         j\n       ).\n').
prints(portray_clause((:- a, b)), ':- a,\n   b.\n').
prints(portray_clause((a --> [b], c)), 'a -->\n    [b],\n    c.\n').
prints(portray_clause((a :- X, X = #)), 'a :-\n    A,\n    A= # .\n').
prints(portray_clause(_), '_.\n').

:- dynamic(stock/2).
stock(nut, '$VAR'(1)).
stock(X, N) :- spare(X), N > 0.
spare(bolt).

prints(listing(stock),
       ':- dynamic stock/2.\n\nstock(nut, \'$VAR\'(1)).\nstock(A, B) :-\n    spare(A),\n    B>0.\n\n').
prints(listing([spare/1, absent/0]), 'spare(bolt).\n\n').
raises(listing(_), instantiation_error).
raises(listing(1), type_error(predicate_indicator, 1)).
