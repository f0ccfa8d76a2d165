% What is written with quotes reads back as the same term. The terms are random, from fixed seeds,
% and are made mostly of operators, where the writer has the most to get wrong.

% A linear congruential generator, so that a failing seed means the same term everywhere.
below(Limit, Number, State0, State) :-
    State is (State0 * 1103515245 + 12345) mod 2147483648,
    Number is (State >> 8) mod Limit.

one_of(Items, Item) --> { length(Items, Count) }, below(Count, Index), { nth0(Index, Items, Item) }.

name(Name) -->
    one_of([-, -, +, *, ^, **, =, :-, \+, ',', '|', ;, ->, :, mod, is, dynamic, not, wait,
            pre, post, both, right, left, ##, 'Q op', e, a, 'A', [], {}, '.', '', !, '/*', /, é,
            '\n', 'a''b', \, '$VAR'],
           Name).

number_term(Number) -->
    below(1000, Digits), below(600, Exponent),
    { Float is Digits / 7.0 * 10.0 ** (Exponent - 300), Big is 3 ^ (Digits + 40),
      Minus is -Float, MinusBig is -Big },
    one_of([0, 1, -1, Digits, 1.0, -0.0, Float, Minus, Big, MinusBig], Number).

term(Depth, Variables, Term) -->
    ( { Depth =:= 0 } -> below(4, Shape) ; below(12, Shape) ),
    { Inner is Depth - 1 },
    (   { Shape =< 1 } -> name(Term)
    ;   { Shape =:= 2 } -> number_term(Term)
    ;   { Shape =:= 3 } -> one_of(Variables, Term)
    ;   name(Name),
        one_of([[_], [_], [_, _], [_, _], [_, _], [_, _, _]], Arguments),
        terms(Arguments, Inner, Variables),
        { Term =.. [Name|Arguments] }
    ).

terms([], _, _) --> [].
terms([Term|Terms], Depth, Variables) --> term(Depth, Variables, Term), terms(Terms, Depth, Variables).

reads_back(Term, Options) :-
    format(atom(Text), '~W', [Term, [quoted(true), fullstop(true)|Options]]),
    catch(term_to_atom(Copy, Text), error(syntax_error(_), _), fail),
    Copy =@= Term.

failing_term(Low, High, Options, Seed-Term) :-
    between(Low, High, Seed),
    term(3, [_, _], Term, Seed, _),
    \+ reads_back(Term, Options).

answers(Failure, failing_term(1, 400, [], Failure), []).
answers(Failure, failing_term(401, 500, [ignore_ops(true)], Failure), []).
answers(Failure, failing_term(501, 600, [spacing(next_argument)], Failure), []).

succeeds(( op(200, fy, [pre, both, ##]), op(200, yf, [post, both]), op(200, xfy, right),
           op(200, yfx, [left, e]), op(700, xfx, ['Q op', ##]), op(1100, xf, '') )).
answers(Failure, failing_term(601, 1200, [], Failure), []).
