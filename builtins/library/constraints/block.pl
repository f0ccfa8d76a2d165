% Predicates that wait for their arguments. After `:- block p(-, ?)` the clauses of p/2 are kept
% under another name, and p/2 itself is
%
%     p(A, B) :- ( var(A) -> '$suspend'([A], p(A, B)) ; '$unblocked p'(A, B) ).

:- module('$block', [block/1, '$wait'/1]).

:- meta_predicate block(:).

:- dynamic pattern/3.   % Module, Name/Arity, a head as it was declared

%! block(:Heads): A call waits while all the arguments marked - in any one head are unbound.
block(Heads) :- forall(declared(Heads, user, Module, Head), add_pattern(Module, Head)).

% `:- wait p/n` blocks on the first argument.
'$wait'(Indicators) :-
    forall(declared(Indicators, user, Module, Indicator),
           (   first_argument_pattern(Indicator, Head),
               add_pattern(Module, Head)
           )).

declared(Term, Module0, Module, Item) :-
    strip_module(Module0:Term, Module1, Plain),
    must_be(nonvar, Plain),
    (   ( Plain = (First, Rest) ; Plain = [First|Rest] )
    ->  (   declared(First, Module1, Module, Item)
        ;   declared(Rest, Module1, Module, Item)
        )
    ;   Plain \== [],
        Module = Module1,
        Item = Plain
    ).

first_argument_pattern(Indicator, Head) :-
    (   Indicator = Name/Arity
    ->  must_be(atom, Name),
        must_be(between(1, 255), Arity),
        length([_|Others], Arity),
        maplist(=(?), Others),
        Head =.. [Name, (-)|Others]
    ;   type_error(predicate_indicator, Indicator)
    ).

add_pattern(Module, Pattern) :-
    must_be(compound, Pattern),
    Pattern =.. [Name|Modes],
    maplist(must_be(oneof([-, ?, +])), Modes),
    (   memberchk(-, Modes)
    ->  true
    ;   domain_error(block_pattern, Pattern)
    ),
    functor(Pattern, Name, Arity),
    functor(Head, Name, Arity),
    Head =.. [_|Arguments],
    atom_concat('$unblocked ', Name, InnerName),
    Inner =.. [InnerName|Arguments],
    (   '$definition'(Module, Inner, Module, _)
    ->  true
    ;   retractall(pattern(Module, Name/Arity, _))      % left by an earlier load
    ),
    assertz(pattern(Module, Name/Arity, Pattern)),
    findall(Each, pattern(Module, Name/Arity, Each), Patterns),
    foldl(guard(Module:Head), Patterns, Body, Inner),
    '$wrap_predicate'(Module:Head, Body, InnerName).

guard(Module:Head, Pattern, (Unbound -> '$suspend'(Watched, Module:Head) ; Otherwise), Otherwise) :-
    Head =.. [_|Arguments],
    Pattern =.. [_|Modes],
    foldl(watch, Modes, Arguments, Watched, []),
    all_unbound(Watched, Unbound).

watch(Mode, Argument) -->
    (   { Mode == (-) }
    ->  [Argument]
    ;   []
    ).

all_unbound([Variable], var(Variable)) :- !.
all_unbound([Variable|Variables], (var(Variable), Tests)) :- all_unbound(Variables, Tests).
