% Libraries that act while a file is loaded: record and arithmetic.

:- exists_source(library(record)), ( current_op(_, _, record) -> assertz(early) ; true ).
:- use_module(library(record)).
:- use_module(library(arithmetic)).

:- record point(x:integer=0, y), line(from:point, tags:list(atom)=[]).

fails(current_predicate(early/0)).
answers(P, default_point(P), [point(0, _)]).
answers(P-Rest, make_point([y(a), z(1), x(2)], P, Rest), [point(2, a)-[z(1)]]).
fails(make_point([z(1)], _)).
raises(make_point([x(a)], _), type_error(integer, a)).
answers(N-V, point_data(N, point(1, 2), V), [x-1, y-2]).
answers(P, set_y_of_point(b, point(1, a), P), [point(1, b)]).
answers(X, ( default_point(P), ( set_x_of_point(5, P), fail ; point_x(P, X) ) ), [0]).
answers(X, ( default_point(P), ( nb_set_x_of_point(5, P), fail ; point_x(P, X) ) ), [5]).
answers(X, ( default_point(P), nb_set_x_of_point(5, P), default_point(point(X, _)) ), [0]).
succeeds(is_line(line(point(1, _), [a]))).
fails(( is_point(_) ; is_point(point(a, b)) ; is_line(line(nowhere, [])) )).
raises(make_line([from(nowhere)], _), type_error(point, nowhere)).
answers(D, current_record(point, D), [point(x:integer=0, y)]).
succeeds(current_record_predicate(line, set_tags_of_line/3)).
raises(record(late(x)), context_error(nodirective, _)).

:- arithmetic_function(twice/1).
:- arithmetic_function(dozen/0).

twice(X, Y) :- Y is 2 * X.
dozen(12).

mixed(X, Y) :- Y is twice(X + 1) + dozen, twice(1) < twice(twice(X)).
branches(X, Y) :- ( X > 0 -> Y is twice(X) ; Y is dozen + 1 ).
either(X, Y) :- ( Y is twice(X) ; Y is dozen ).

answers(Y, mixed(2, Y), [18]).
fails(mixed(0, _)).
answers(Y, ( branches(3, Y) ; branches(0, Y) ; either(1, Y) ), [6, 13, 2, 12]).
answers(V, arithmetic_expression_value(twice(1 + 1) - dozen, V), [-8]).
fails(arithmetic_expression_value(thrice(1), _)).
raises(( E = twice(1), _ is E ), type_error(evaluable, twice/1)).
