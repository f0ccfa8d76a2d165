% Finds out whether a grammar does more with its input than take it apart by unification.
%
% In a copy of each clause, the variables that stand for a rest of the input are bound to a mark.
% The mark may then be found only in the last two arguments of a nonterminal. One that is not known
% until the grammar runs might do anything.

:- module('$rest_of_input', ['$uses_rest_of_input'/1]).

:- meta_predicate '$uses_rest_of_input'(//).

'$uses_rest_of_input'(Grammar) :-
    acyclic_term(Grammar),
    copy_term_nat(Grammar, Module:Body),
    \+ ( only_unifies(phrase(Body, '$input', _), Module, [], _), \+ has_mark(Body) ).

% The last two arguments are the nonterminals that have been looked at, before and after.
only_unifies(Goal, _) --> { var(Goal) ; \+ has_mark(Goal) }, !.
only_unifies(Module:Goal, _) --> !, only_unifies(Goal, Module).
only_unifies(Left = Right, _) --> !, { mark_tails([Left, Right]) }.
only_unifies(Goal, Module) -->
    { Goal =.. [Name|Parts], memberchk(Name, [',', ;, '|', ->, *->, \+, once, ignore]) },
    !,
    each_only_unifies(Parts, Module).
only_unifies(Goal, Module) -->
    {   Goal =.. [Name|Arguments],
        append(Own, [Before, After], Arguments),
        \+ has_mark(Own),
        mark_tails([Before, After])
    },
    !,
    nonterminal(Name, Own, Goal, Module).

each_only_unifies([], _) --> [].
each_only_unifies([Goal|Goals], Module) --> only_unifies(Goal, Module), each_only_unifies(Goals, Module).

nonterminal(Name, [Qualified|Extra], _, Outer) -->
    { memberchk(Name, [call, phrase]) },
    !,
    { strip_module(Outer:Qualified, Module, Closure), nonvar(Closure), Closure \= _:_ },
    (   { \+ callable(Closure) }
    ->  []
    ;   { Name == phrase }
    ->  { '$phrase_goal'(Closure, Before, _, Goal), mark_tails([Before, '$input']) },
        only_unifies(Goal, Module)
    ;   { append(Extra, ['$input', _], Added), extend_goal(Closure, Added, Goal) },
        only_unifies(Goal, Module)
    ).
nonterminal(_, Own, Goal, Module, Seen0, Seen) :-
    functor(Goal, Name, Arity),
    (   \+ '$definition'(Module, Goal, _, _)
    ->  Seen = Seen0
    ;   '$definition'(Module, Goal, Home, Specifiers),
        (   '$program_defines'(Module, Goal)
        ->  \+ predicate_property(Module:Goal, foreign),
            predicate(Home:Name/Arity, Seen0, Seen)
        ;   memberchk(Home, [dcg_basics, dcg_high_order, '$pure_input']),
            ( Name == remainder -> mark_tails(['$input'|Own]) ; true ),
            findall(Inner, given_nonterminal(Specifiers, Goal, Inner), Given),
            each_only_unifies(Given, Module, Seen0, Seen)
        )
    ).

% A call of each nonterminal that one such as sequence//2 is given.
given_nonterminal(Specifiers, Goal, Call) :-
    nth1(Number, Specifiers, Specifier),
    arg(Number, Goal, Argument),
    (   Specifier == (//) -> Call = phrase(Argument, '$input', _)
    ;   Specifier == 3 -> Call = call(Argument, _, '$input', _)
    ).

predicate(Predicate, Seen0, Seen) :-
    (   memberchk(Predicate, Seen0)
    ->  Seen = Seen0
    ;   Predicate = Module:Name/Arity,
        functor(Head, Name, Arity),
        findall((Head :- View:Body),
                ( '$clause'(Module:Head, Body, Reference), '$clause_view'(Reference, View) ),
                Clauses),
        foldl(clause_only_unifies, Clauses, [Predicate|Seen0], Seen)
    ).

clause_only_unifies((Head :- Body), Seen0, Seen) :-
    Head =.. [_|Arguments],
    once(append(Own, [Before, _], Arguments)),
    mark_tails([Before, '$input']),
    only_unifies(Body, user, Seen0, Seen),
    \+ has_mark(Own).

% One of the lists is a rest of the input, so they all are.
mark_tails(Lists) :-
    maplist(tail, Lists, Tails),
    once(( member(Tail, Tails), Tail == '$input' )),
    term_variables(Tails, Variables),
    maplist(=('$input'), Variables).

tail(List, Tail) :- '$skip_list'(List, _, Tail).

has_mark(Term) :- contains_var('$input', Term).
