% Predicates as arithmetic functions. The last argument is the result.
%
%     :- arithmetic_function(twice/1).
%     twice(X, Y) :- Y is 2 * X.
%
% In the clauses that follow, `Y is twice(X) + 1` is loaded as `twice(X, T), Y is T + 1`.

:- module('$arithmetic', [arithmetic_function/1, arithmetic_expression_value/2]).

:- meta_predicate arithmetic_function(:), arithmetic_expression_value(:, -).

:- dynamic function/3.  % Name, Arity, Module

%! arithmetic_function(:Indicator): As a directive, lets later clauses evaluate Name/Arity by the predicate with one more argument.
arithmetic_function(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    (   '$load_context'(_, _, _, _)
    ->  true
    ;   throw(error(context_error(nodirective, arithmetic_function(Module:Indicator)), _))
    ),
    (   Indicator = Name/Arity
    ->  must_be(atom, Name),
        must_be(nonneg, Arity)
    ;   type_error(predicate_indicator, Indicator)
    ),
    retractall(function(Name, Arity, Module)),
    assertz(function(Name, Arity, Module)),
    add_hook(Module).

add_hook(Module) :-
    dynamic(Module:goal_expansion/2),
    multifile(Module:goal_expansion/2),
    Body = '$arithmetic':expand(Goal0, Goal),
    (   clause(Module:goal_expansion(_, _), Existing), Existing =@= Body
    ->  true
    ;   assertz(Module:(goal_expansion(Goal0, Goal) :- Body))
    ).

% A module sees its own functions and those of `user`.
visible(Module, Term, Home) :-
    callable(Term),
    functor(Term, Name, Arity),
    ( Home = Module ; Home = user ),
    function(Name, Arity, Home),
    !.

expand(Goal0, Goal) :-
    evaluates(Goal0),
    prolog_load_context(module, Module),
    (   Goal0 = (Result is Expression)
    ->  lifted(Module, Expression, Rest, Calls, Last),
        Calls \== Last,
        (   var(Rest), var(Result)
        ->  Rest = Result,
            Last = []
        ;   Last = [Result is Rest]
        )
    ;   lifted(Module, Goal0, Comparison, Calls, Last),
        Calls \== Last,
        Last = [Comparison]
    ),
    comma_list(Goal, Calls).

evaluates(_ is _).
evaluates(_ =:= _).
evaluates(_ =\= _).
evaluates(_ < _).
evaluates(_ > _).
evaluates(_ =< _).
evaluates(_ >= _).

% Rest is Expression with a variable for each function, which the goals in the list compute.
lifted(Module, Expression, Rest) -->
    (   { visible(Module, Expression, Home) }
    ->  { Expression =.. [Name|Arguments] },
        foldl(argument(Module), Arguments, Values),
        { append(Values, [Rest], All), Call =.. [Name|All] },
        ( { Home == Module } -> [Call] ; [Home:Call] )
    ;   { compound(Expression) }
    ->  { Expression =.. [Name|Arguments] },
        foldl(lifted(Module), Arguments, Rests),
        { Rest =.. [Name|Rests] }
    ;   { Rest = Expression }
    ).

argument(Module, Expression, Value) -->
    lifted(Module, Expression, Rest),
    (   { var(Rest) ; number(Rest) }
    ->  { Value = Rest }
    ;   [Value is Rest]
    ).

%! arithmetic_expression_value(:Expression, -Value): As is/2, with the program's functions; fails on an unknown one.
arithmetic_expression_value(Qualified, Value) :-
    strip_module(Qualified, Module, Expression),
    value(Module, Expression, Result),
    Value = Result.

value(Module, Expression, Value) :-
    (   number(Expression)
    ->  Value = Expression
    ;   visible(Module, Expression, Home)
    ->  Expression =.. [Name|Arguments],
        maplist(value(Module), Arguments, Values),
        append(Values, [Value], All),
        apply(Home:Name, All)
    ;   (   compound(Expression), Expression \= [_|_]
        ->  mapargs(value(Module), Expression, Plain)
        ;   Plain = Expression
        ),
        catch(Value is Plain, error(type_error(evaluable, _), _), fail)
    ).
