% What a program is made of. choices(Kind, List) lets ?Kind stand for any one element of List, so an
% element that is listed twice is drawn twice as often. generator.pl fills in these kinds itself:
%
%     ?call(Role, Arguments)   a call of a predicate that comes later in the roster
%     ?goal(X, Y, Env, Z)      a `compound` goal, or at some depth a `simple` one
%     ?expression(X, Y), ?whole(X), ?input(N), ?constant
%                              as the program is on integers or on floats
%
% `self` is the predicate that is being defined. A name that starts with `my_` is local to it.
%
% On the data of the hot laps, a function or a step has one answer, and a generator has a few.
% Nothing orders two variables, or feeds a product back into the next lap.

:- op(200, fy, ?).
:- style_check(-singleton).
:- set_prolog_flag(double_quotes, string).

% Data.

choices(small, [0, 1, 1, 2, 3, 5, 7, 8, 10, 16, 255, 1000, -1, -2, -7]).
choices(real, [0.5, 1.0, 1.5, -2.25, 0.1, 3.0]).
choices(divisor, [1, 2, 3, 4, 7, 8, 10, 1024, 1000003, 4294967296, -1, -2, -3, -8]).
choices(edge, [
    1152921504606846975, 1152921504606846975, 1152921504606846974, -1152921504606846976,
    -1152921504606846976, -1152921504606846975, 576460752303423488, -576460752303423489,
    1073741824, 2147483648, -2147483649, 4294967297, 9007199254740993
]).
choices(big, [
    1152921504606846976, -1152921504606846977, 9223372036854775807, -9223372036854775808,
    18446744073709551616, 1000000000000000000000000000007
]).
choices(odd_real, [
    ?real, ?real, 0.0, -0.0, 1.0e308, -1.0e308, 5.0e-324, 9007199254740992.0, 1.0e19
]).
choices(odd_number, [
    ?small, 0, 4099, ?edge, ?edge, ?edge, ?big, ?big, ?odd_real, ?odd_real, fraction, fraction
]).
choices(odd_term, [
    _, _, frozen, frozen, thawed, thawed, fussy, throwing, attributed, a, [], [1], 1 + 2, p(1, _), "a", "a", "b c",
    dict, empty
]).
choices(odd, [?odd_number, ?odd_number, ?odd_term]).
choices(data(Third), [
    data(?odd, ?constant, Third), data(?constant, ?odd, Third), data(?odd, ?odd, Third),
    data(?odd_number, ?odd_number, Third), data(?edge, ?edge, Third), data(V, V, Third)
]).

choices(closure, [?call(function, []), ?call(function, []), add, scale(?small), second]).
choices(odd_closure, [
    ?closure, ?closure, ?closure, scale(?odd_number), user: ?closure, [A, _, A]>>true, missing, _, 7
]).

% Arithmetic.

choices(constant(integer), [?small]).
choices(constant(float), [?small, ?real]).
choices(whole(integer, X), [truncate(X), round(X), floor(X), ceiling(X)]).
choices(whole(float, X), [X]).
choices(input(integer, N), [N, N, N mod 17 - 5, N /\ 3, 40 - N, N * 7919 mod 1009]).
choices(input(float, N), [N * 0.25, float(N mod 9), 3.5 - N, N]).

choices(operand(X, Y), [X, X, X, Y, Y, Y, ?constant, ?expression(X, Y)]).
choices(plain(X, Y), [
    X + Y, X - Y, X * Y, X + ?constant, X - ?constant, ?constant - X, X * ?constant, - X, abs(X),
    min(X, Y), max(X, ?operand(X, Y)), ?operand(X, Y) + ?operand(X, Y), X * ?constant + Y
]).
choices(expression(integer, X, Y), [
    ?plain(X, Y), ?plain(X, Y), ?plain(X, Y), ?plain(Y, X), ?division(X, ?divisor),
    ?division(?plain(X, Y), ?divisor), ?division(X, ?varying_divisor(Y)), ?bits(X, Y), ?rare(X, Y)
]).
choices(expression(float, X, Y), [
    ?plain(X, Y), ?plain(X, Y), ?plain(Y, X), ?inexact(X, Y), ?inexact(?plain(X, Y), Y)
]).
choices(varying_divisor(Y), [Y \/ 1, Y - 4099]).
choices(division(X, Y), [X // Y, X mod Y, X mod Y, X rem Y, X div Y]).
choices(bits(X, Y), [
    X /\ Y, X \/ Y, xor(X, Y), \ X, X /\ 255, X >> 1, X >> 64, X << 3, X << (Y /\ 31),
    X >> (Y mod 70 - 3), (X /\ 1023) + (Y >> 1)
]).
choices(rare(X, Y), [
    ?whole(?inexact(X, Y)), sign(X), gcd(X, Y), X ^ 2, X + ?edge, X * 1073741824,
    ?whole(X / ?divisor), ?whole(X * 6 / 3), ?whole(2 ** (Y /\ 7)), ?whole(rdiv(X, ?divisor) + Y)
]).
choices(inexact(X, Y), [
    X * ?real + Y, X / ?divisor, X / (Y - 4099), sqrt(abs(X)), float(X) - Y, sin(X), X * ?real
]).

% Tests.

choices(comparison(X, Y), [X < Y, X =< Y, X > Y, X >= Y, X =:= Y, X =\= Y]).
choices(type_test(X), [
    integer(X), integer(X), float(X), number(X), var(X), nonvar(X), atomic(X), compound(X), atom(X),
    string(X), rational(X), callable(X)
]).
choices(test(X, Y), [
    ?comparison(X, Y), ?comparison(X, ?constant), ?comparison(?expression(X, Y), ?constant),
    ?comparison(X, ?odd_number), ?type_test(X), ?type_test(Y), ?match(X, Y), ?match(X, ?constant),
    ?call(guard, [X, Y]), ?call(guard, [Y, X]), \+ ?test(X, Y), ( ?type_test(X), ?test(X, Y) )
]).
choices(match(X, Y), [X == Y, X \== Y, X = Y, X = Y, X \= Y, ( nonvar(X), X @< Y )]).

% Goals from X and Y to Z.

choices(value(X, Y, Z), [
    Z is ?expression(X, Y), Z is ?expression(X, Y), Z is ?expression(Y, X), Z = X,
    ?call(function, [X, Y, Z]), ?call(function, [X, Y, Z]), ?call(function, [Y, ?constant, Z])
]).
choices(simple(X, Y, E, Z), [
    ?value(X, Y, Z), ?call(function, [X, Y, Z]), ?call(step, [X, Y, E, Z]),
    ( ?replaced(X, E, A), ?value(A, Y, Z) ), ( ?act(E), ?value(X, Y, Z) )
]).
choices(replaced(X, E, Z), [( arg(1, E, V), ( V == none -> Z = X ; Z = V ) )]).
choices(act(E), [( E = env(_, _, true, _) -> true ; act(E) ), act(E)]).

choices(compound(X, Y, E, Z), [
    ( ?goal(X, Y, E, A), ?goal(A, X, E, Z) ),
    ( ?goal(X, Y, E, A), ?goal(Y, X, E, B), Z is ?expression(A, B) ),
    ( ?test(X, Y) -> ?goal(X, Y, E, Z) ; ?goal(Y, X, E, Z) ),
    ( ?goal(X, Y, E, A), ?test(A, Y) -> Z = A ; ?value(X, Y, Z) ),
    ?floats(X, Y, E, Z), ?search(X, Y, E, Z), ?search(X, Y, E, Z), ?higher_order(X, Y, E, Z),
    ?exception(X, Y, E, Z), ?delay(X, Y, E, Z), ?assignment(X, Y, E, Z),
    ?structure(X, Y, E, Z)
]).
choices(floats(X, Y, E, Z), [
    ( A is ?inexact(X, Y), B is A * ?real - X, C is ?plain(B, A), Z is ?whole(C) ),
    ( A is ?inexact(X, Y), ?goal(X, Y, E, B), Z is ?whole(A + B) ),
    ( A is X * ?real, ( ?comparison(A, Y) -> B is A + Y ; B = Y ), T = p(A, B), arg(2, T, C),
      Z is ?whole(C - A) )
]).
choices(several(X, Y, E, Z), [
    ?call(generator, [X, Y, E, Z]), ?call(generator, [X, Y, E, Z]), ?library_choice(X, Y, Z),
    ( ?call(generator, [X, Y, E, A]), ?act(E), ?value(A, Y, Z) ),
    ( ?library_choice(X, Y, A), ?simple(A, Y, E, Z) )
]).
choices(library_choice(X, Y, Z), [
    member(Z, [X, Y, ?constant]), ( select(A, [X, Y, 3], [B|_]), Z is A - B ),
    ( between(1, 3, A), Z is X + A ), ( Z = X ; ?value(X, Y, Z) )
]).
choices(search(X, Y, E, Z), [
    ( ?several(X, Y, E, A), ?test(A, Y) -> Z = A ; Z = Y ),
    ( findall(A, ?several(X, Y, E, A), As), sum_list(As, Z) ),
    aggregate_all(sum(A), ?several(X, Y, E, A), Z),
    ( \+ ( ?several(X, Y, E, A), ?test(A, X) ) -> Z = X ; Z = Y ),
    once(( ( ?several(X, Y, E, A) *-> ?test(A, Y), Z = A ; Z = X ) ; Z = Y ))
]).
choices(higher_order(X, Y, E, Z), [
    ( arg(2, E, F), call(F, X, Y, Z) ), call(?closure, X, Y, Z),
    ( arg(2, E, F), foldl(F, [X, ?constant], Y, Z) ), foldl(?closure, [X, Y], 1, Z),
    ( arg(2, E, F), maplist(F, [X, Y], [Y, 2], [A, B]), Z is A - B ),
    ( maplist(?call(function, [X]), [Y, 1, X], As), sum_list(As, Z) ),
    ( G = ?call(function, [X, Y, Z]), ?act(E), call(G) )
]).
choices(exception(X, Y, E, Z), [
    catch(?goal(X, Y, E, Z), Ball, ( show(Ball), Z = 1 )),
    catch(( ?goal(X, Y, E, Z), ( Z == 3 -> throw(got(X)) ; true ) ), got(A), Z = A),
    ( reset(( ?value(X, Y, A), shift(got(A, B)), ?goal(B, Y, E, Z) ), got(C, C), K), ?act(E),
      call(K) ),
    ( X == 4099 -> Z is ?division(Y, 0) ; ?goal(X, Y, E, Z) )
]).
choices(delay(X, Y, E, Z), [
    ( freeze(V, ?value(V, Y, Z)), ?call(function, [X, Y, V]) ),
    ( freeze(V, A = X), second(_, Y, V), ( var(A) -> Z = 0 ; ?value(A, Y, Z) ) ),
    ( put_attr(V, noisy, X), ?goal(X, Y, E, A), get_attr(V, noisy, B), Z is A - B )
]).
choices(structure(X, Y, E, Z), [
    ( ?term(X, Y, T), T =.. [F|As], U =.. [F, Y|As], ?goal(X, Y, E, A), arg(1, U, B), Z is A + B ),
    ( ?term(X, Y, T), ( T =.. [_, A, _] -> ?value(A, Y, Z) ; functor(T, _, Z) ) ),
    ( ?term(X, Y, T), ?term(Y, X, U), ( ?same(T, U) -> ?goal(X, Y, E, Z) ; Z = Y ) ),
    ( ?term(X, Y, T), ?term(?constant, X, U), ( ?same(T, U), ?test(X, Y) -> Z = X ; Z = 2 ) ),
    ( ?term(X, Y, T), ?term(Y, X, U), ?term(A, _, V),
      ( member(V, [T, U]), nonvar(A), ?test(A, Y) -> Z = A ; Z = X ) ),
    ( ?term(X, Y, T), ?term(Y, X, U),
      ( ground(T-U) -> compare(O, T, U), char_code(O, Z) ; Z = X ) )
]).
choices(term(X, Y, T), [
    T = p(X, Y), T = p(X, Y), T = p(q(X, a), [Y]), T = [X, Y], T = p(X, 1, 2, 3, 4, 5, 6, 7, 8, Y),
    T = p(X, "text"), ( ?test(X, Y) -> T = p(X, "a") ; T = p(Y, "b") ),
    ( ?test(X, Y) -> T = p(X, Y) ; T = q(Y) ), ( ?test(X, Y) -> T = p(north, X) ; T = p(south, Y) )
]).
choices(same(T, U), [T = U, T = U, T == U, T \= U, T \== U]).
choices(assignment(X, Y, E, Z), [
    ( T = total(0), ( ?several(X, Y, E, A), arg(1, T, B), C is B + A, nb_setarg(1, T, C), fail
                    ; arg(1, T, Z) ) ),
    ( T = p(A, Y), ?value(X, Y, A), U = q(A), setarg(1, T, 5), U = q(B), Z is A + B ),
    ( arg(4, E, S), setarg(1, S, p(X, Y)), ?goal(X, Y, E, A), arg(1, S, p(B, _)), Z is A + B ),
    ( T = p(X, Y), setarg(1, T, Y), ?goal(X, Y, E, A), T = p(B, _), Z is A - B ),
    ( arg(4, E, S), ( setarg(1, S, p(Y, [X])), ?act(E), ?test(X, Y) -> Z = X ; Z = Y ) ),
    ( ?goal(X, Y, E, Z), ?keep(p(Z, X), E) )
]).
choices(keep(Term, E), [( arg(4, E, S), arg(2, S, end([Term|End])), setarg(2, S, end(End)) )]).

% Calls of a table of rows, which may gain a row late, or a clause that is no row.

choices(passes(X, Y), [true, ?test(X, Y)]).
choices(key(X, K), [K = X, ( integer(X) -> K is X mod 5 ; K = X )]).
choices(look_up(X, Y, Z), [
    ( ?key(X, K), ?row(K, Y, Z) ), ( ?key(Y, K), ?row(K, X, Z) ),
    ( ?key(X, K), ?row(K, Y, A), ?key(A, L), ?row(L, K, Z) ),
    ( ?key(X, K), F is X * 0.5, ?row(K, Y, A), Z is truncate(F + A) ),
    ( ( number(X) -> true ; assertz(my_row(1, Y, 9)) ), ?key(Y, K), ?row(K, X, Z) )
]).
choices(row(K, Y, Z), [
    my_row(K, Z, _), my_row(K, _, Z), my_row(K, Z, Z), my_row(K, Y, Z), my_row(Z, K, _),
    ( my_row(K, A, B), Z is A - B ), ( T = p(A, _), my_row(K, A, _), arg(1, T, Z) ),
    ( I is K mod 2 + 1, arg(I, p(A, _), B), my_row(K, A, B), Z is A + B )
]).

% Definitions.

choices(guard, [
    [( self(X, Y) :- ?test(X, Y) )],
    [( self(X, Y) :- ?test(X, Y), ! ), ( self(X, Y) :- ?test(Y, X) )],
    [( self(X, Y) :- ?test(X, Y), !, fail ), self(_, _)],
    [self(X, X)],
    [self(0, _), self(1, _), self(_, ?odd_number), self(a, _), self("a", _)]
]).
choices(function, [
    [( self(X, Y, Z) :- Z is ?expression(X, Y) )],
    [( self(X, Y, Z) :- Z is ?expression(X, Y) )],
    [( self(X, Y, Z) :- ?value(X, Y, A), ?value(A, Y, Z) )],
    [self(X, _, X)],
    [( self(X, Y, Z) :- ( ?test(X, Y) -> ?value(X, Y, Z) ; ?value(Y, X, Z) ) )],
    [( self(X, Y, Z) :- ?test(X, Y), !, ?value(X, Y, Z) ), ( self(X, Y, Z) :- ?value(Y, X, Z) )],
    [( self(X, Y, X) :- ?test(X, Y), ! ), ( self(X, Y, Y) :- ?test(Y, X), ! ),
     self(_, _, ?constant)],
    [( self(X, Y, Z) :- X < Y, ?value(X, Y, Z) ), ( self(X, Y, Z) :- X >= Y, ?value(Y, X, Z) )],
    [( self(X, X, Z) :- !, Z = X ), ( self(0, Y, Y) :- ! ), ( self(X, Y, Z) :- ?value(X, Y, Z) )],
    [( self(X, Y, Z) :- integer(X), !, ?value(X, Y, Z) ), ( self(X, Y, X) :- var(X), !, X = Y ),
     ( self(X, Y, Z) :- float(X), !, Z is X * Y ), self(_, Y, Y)],
    [( self(X, Y, Z) :- ( my_fact(X, A) -> ?value(A, Y, Z) ; Z = Y ) ),
     my_fact(0, ?constant), my_fact(1, 4), my_fact(2, ?constant),
     my_fact(?odd_number, ?odd_number)],
    [( self(X, Y, Z) :- ( ?look_up(X, Y, A), ?passes(A, Y) -> Z = A ; ?value(X, Y, Z) ) ),
     ( :- dynamic(my_row/3) ), my_row(0, ?small, 1), my_row(1, 4, 4), my_row(2, ?small, ?small),
     my_row(3, 3, 0), my_row(a, 5, 6), my_row(?small, ?small, ?small), my_row(?edge, 2, 2)],
    [( self(X, Y, Z) :- my_pair(T, X, Y), my_pair(T, A, B), ?value(B, A, Z) ),
     my_pair(p(X, [Y|X]), X, Y)],
    [( self(X, Y, Z) :- ( my_twin(p(X, T), p(Y, T), A) -> Z = A ; my_twin(_, p(Y, _), Z) ) ),
     my_twin(p(X, q(X, V, V)), p(X, q(_, _, X)), V)],
    [( self(X, Y, Z) :- my_pick(X, Y, T), my_open(T, Z) ),
     ( my_pick(X, Y, p(X, Y)) :- ?test(X, Y), ! ), my_pick(X, _, [X]),
     ( my_open(p(X, Y), Z) :- ?value(X, Y, Z) ), my_open([X], X)]
]).
choices(generator, [
    [self(X, _, _, X), self(_, Y, _, Y), ( self(X, Y, _, Z) :- ?value(X, Y, Z) )],
    [( self(X, Y, E, Z) :- ?act(E), ?value(X, Y, Z) ), ( self(X, Y, _, Y) :- ?test(X, Y), ! ),
     ( self(X, Y, E, Z) :- ?simple(Y, X, E, Z) )],
    [( self(X, Y, _, X) :- ?test(X, Y) ), ( self(X, Y, _, Y) :- ?test(Y, X) ), self(X, X, _, 1),
     self(_, _, _, ?constant)],
    [( self(X, Y, E, Z) :- ( ?value(X, Y, Z) ; ?test(X, Y), !, Z = X ; ?simple(Y, X, E, Z) ) )],
    [( self(X, Y, E, Z) :- ?library_choice(X, Y, A), ?simple(A, Y, E, Z) )],
    [( self(X, Y, E, Z) :- my_each([X, Y, ?constant], E, Z) ),
     my_each([X|_], _, X), ( my_each([_|Xs], E, Z) :- ?act(E), my_each(Xs, E, Z) )],
    [( self(X, Y, _, Z) :- my_from(3, X, Y, Z) ), my_from(_, X, _, X),
     ( my_from(N, X, Y, Z) :- N > 1, M is N - 1, ?value(X, Y, A), my_from(M, A, X, Z) )]
]).
choices(step, [
    [( self(X, Y, E, Z) :- ?compound(X, Y, E, Z) )],
    [( self(X, Y, E, Z) :- ?compound(X, Y, E, Z) )],
    [( self(X, Y, E, Z) :- ?goal(X, Y, E, A), ?test(A, X), !, Z = A ),
     ( self(X, Y, E, Z) :- ?goal(Y, X, E, Z) )],
    [( self(X, Y, E, Z) :- ?several(X, Y, E, Z), ?test(Z, Y), ! ), self(X, _, _, X)],
    [( self(X, Y, E, Z) :- my_count(3, X, Y, E, Z) ), ( my_count(0, X, _, _, X) :- ! ),
     ( my_count(N, X, Y, E, Z) :- ?simple(Y, N, E, A), B is X + A, M is N - 1,
                                  my_count(M, B, Y, E, Z) )],
    [( self(X, Y, E, Z) :- my_walk([X, 1, Y], Y, E, Z) ), my_walk([], Y, _, Y),
     ( my_walk([X|Xs], Y, E, Z) :- my_walk(Xs, Y, E, A), ?simple(X, Y, E, B), Z is A - B )],
    [( self(X, Y, E, Z) :- my_wide(2, X, Y, 1, X, ?constant, Y, 2, X, Y, E, Z) ),
     ( my_wide(N, A, B, C, D, F, G, H, I, J, E, Z) :-
           N > 0, ?simple(I, J, E, K), ?test(K, H), !, M is N - 1,
           my_wide(M, J, A, B, C, D, F, G, K, H, E, Z) ),
     ( my_wide(_, A, B, C, D, F, G, H, I, J, _, Z) :- Z is A - B + C - D + F - G + H - I + J )]
]).

% The loop, as prelude.pl describes it. It fails at its turn if there is no late data. A lap is
% never in one of several clauses, since the compiler would copy it many times, which is slow.

choices(loop, [
    [( self(N, Y0, E0, L, S0, S) :- N > 0, ?turn(N, Y0, E0, L, S0, X, Y, E), ?lap(N, X, Y, E, Z),
           ?sum(S0, Z, S1), ?carry(Y, Z, Y1), M is N - 1,
           ( M =:= 0 -> S = S1 ; self(M, Y1, E, L, S1, S) ) )],
    [( self(N, Y0, E0, L, S0, S) :- ?turn(N, Y0, E0, L, S0, X, Y, E), ?lap(N, X, Y, E, Z), !,
           ?sum(S0, Z, S1), ?carry(Y, Z, Y1), M is N - 1,
           ( M > 0 -> self(M, Y1, E, L, S1, S) ; S = S1 ) )],
    [( self(N, Y0, E0, L, S0, S) :- ?turn(N, Y0, E0, L, S0, X, Y, E), ?lap(N, X, Y, E, Z),
           M is N - 1, ( M > 0 -> self(M, Y, E, L, S0, S1) ; S1 = S0 ), ?sum(S1, Z, S) )],
    [( self(0, _, _, _, S, S) :- ! ), ( self(N, Y, E, L, S0, S) :- my_next(N, Y, E, L, S0, S) ),
     ( my_next(N, Y0, E0, L, S0, S) :- ?turn(N, Y0, E0, L, S0, X, Y, E), ?lap(N, X, Y, E, Z),
           ?sum(S0, Z, S1), ?carry(Y, Z, Y1), M is N - 1, self(M, Y1, E, L, S1, S) )],
    [( self(N, Y, E, L, S0, S) :- findall(Z, my_lap(N, Y, E, L, Z), Zs), foldl(add, Zs, S0, S) ),
     ( :- parallel(my_down/2) ), my_down(N, N),
     ( my_down(N, K) :- N > 1, M is N - 1, my_down(M, K) ),
     ( my_lap(Laps, Y0, E0, L, Z) :- my_down(Laps, N), ?turn(N, Y0, E0, L, 0, X, Y, E),
           ?lap(N, X, Y, E, Z) )]
]).
choices(turn(N, Y0, E0, L, S, X, Y, E), [
    ( N =:= 2 -> L = late(X, Y, E), show_lap(S-Y0, E0) ; X is ?input(N), Y = Y0, E = E0 )
]).
choices(lap(N, X, Y, E, Z), [
    ( ?call(step, [X, Y, E, A]), ?act(E), ?simple(A, Y, E, Z), ?aside(N, E, A-Z) ),
    ( ?call(function, [X, Y, A]), ?act(E), ?goal(Y, X, E, B), ?value(A, B, Z), ?aside(N, E, A-B) ),
    ( ?goal(X, Y, E, A), ?call(step, [Y, X, E, B]), Z is ?expression(A, B), ?aside(N, E, A-B) ),
    ( ?compound(X, Y, E, Z), ?aside(N, E, Z), ?act(E) )
]).
choices(aside(N, E, Term), [
    true, true, ( N > 2 -> true ; show(Term) ), ( N > 2 -> true ; show(Term) ),
    ( ( N /\ 127 =:= 3 -> garbage_collect ; true ), ?keep(Term, E) )
]).
choices(sum(S0, Z, S), [S is S0 + Z, S is Z - S0, add(S0, Z, S)]).
choices(carry(Y, Z, Next), [Next = Y, Next is Y + 1, Next is max(-99, min(Z, 99))]).
choices(first_sum, [0, 0, 0, ?constant, 1152921504606840000, -1152921504606840000]).

% Changes.

choices(asserted(guard), [( self(X, Y) :- ?test(X, Y), ! ), ( self(_, _) :- !, fail )]).
choices(asserted(function), [( self(X, Y, Z) :- !, ?value(X, Y, Z) ), ( self(_, Y, Y) :- ! )]).
choices(asserted(generator), [self(_, _, _, ?constant), ( self(X, Y, _, Z) :- ?value(X, Y, Z) )]).
choices(asserted(step), [( self(X, Y, E, Z) :- !, ?simple(X, Y, E, Z) )]).

% In place of the library predicate that a program calls.
choices(override(member/2), [[( member(X, [_|Xs]) :- member(X, Xs) ), member(X, [X|_])]]).
choices(override(select/3), [[select(X, [Y, X|Xs], [Y|Xs])]]).
choices(override(between/3), [[between(_, High, High), between(Low, _, Low)]]).
choices(override(sum_list/2), [[( sum_list(Xs, Count) :- length(Xs, Count) )]]).
choices(override(foldl/4), [[( foldl(F, [X|_], Y, Z) :- call(F, Y, X, Z) )]]).
choices(override(maplist/3), [[maplist(_, Xs, Xs)]]).
choices(override(maplist/4), [[maplist(_, _, Ys, Ys)]]).

:- set_prolog_flag(double_quotes, codes).
