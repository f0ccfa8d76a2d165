% Taking goals and predicate indicators apart, and putting them together.

:- module('$prolog_code', [
    comma_list/2, semicolon_list/2, mkconj/3, mkdisj/3, is_control_goal/1, body_term_calls/2,
    extend_goal/3, most_general_goal/2, pi_head/2, head_name_arity/3, is_predicate_indicator/1,
    predicate_label/2, predicate_sort_key/2, expand_phrase/2, expand_phrase/4
]).

:- follows_dialect.

:- meta_predicate body_term_calls(:, -).

%! comma_list(?Conjunction, ?List): List is the goals that commas join in Conjunction.
comma_list(Conjunction, List) :- joined(',', Conjunction, List).

%! semicolon_list(?Disjunction, ?List): List is the goals that semicolons join in Disjunction.
semicolon_list(Disjunction, List) :- joined(;, Disjunction, List).

joined(Operator, Term, List) :-
    (   var(Term)
    ->  List = [First|Others],
        join(Others, First, Operator, Term)
    ;   operands(Operator, Term, Found, []),
        List = Found
    ).

join([], Last, _, Last).
join([Next|Others], First, Operator, Term) :-
    Term =.. [Operator, First, Rest],
    join(Others, Next, Operator, Rest).

operands(Operator, Term) -->
    (   { compound(Term), Term =.. [Operator, Left, Right] }
    ->  operands(Operator, Left),
        operands(Operator, Right)
    ;   [Term]
    ).

%! mkconj(?Left, ?Right, -Conjunction): Joins two goals, leaving out `true`.
mkconj(Left, Right, Conjunction) :-
    (   Left == true
    ->  Conjunction = Right
    ;   Right == true
    ->  Conjunction = Left
    ;   nonvar(Left), Left = (First, Others)
    ->  mkconj(Others, Right, Rest),
        mkconj(First, Rest, Conjunction)
    ;   Conjunction = (Left, Right)
    ).

%! mkdisj(?Left, ?Right, -Disjunction): Joins two alternatives, leaving out `fail` and `false`.
mkdisj(Left, Right, Disjunction) :-
    (   is_false(Left)
    ->  Disjunction = Right
    ;   is_false(Right)
    ->  Disjunction = Left
    ;   nonvar(Left), Left = (First ; Others)
    ->  mkdisj(Others, Right, Rest),
        mkdisj(First, Rest, Disjunction)
    ;   Disjunction = (Left ; Right)
    ).

is_false(Goal) :- ( Goal == fail ; Goal == false ), !.

%! is_control_goal(@Goal): Goal is a conjunction, a disjunction, a condition or a negation.
is_control_goal(Goal) :- nonvar(Goal), control(Goal).

control((_, _)).
control((_ ; _)).
control((_ -> _)).
control((_ *-> _)).
control('|'(_, _)).
control(\+ _).

%! body_term_calls(:Body, ?Goal): Goal is Body, or a goal that Body calls through control or a meta-predicate.
body_term_calls(Qualified, Goal) :-
    strip_module(Qualified, Module, Body),
    callable(Body),
    (   Goal = Body
    ;   inner_goal(Module, Body, Inner),
        body_term_calls(Module:Inner, Goal)
    ).

inner_goal(Module, Body, Inner) :-
    Body =.. [_|Arguments],
    (   control(Body)
    ->  member(Inner, Arguments)
    ;   predicate_property(Module:Body, meta_predicate(Declaration)),
        nth1(Position, Arguments, Argument),
        arg(Position, Declaration, Specifier),
        callable(Argument),
        called(Specifier, Argument, Inner)
    ).

called(Specifier, Argument, Goal) :-
    (   integer(Specifier)
    ->  length(Extra, Specifier),
        extend_goal(Argument, Extra, Goal)
    ;   Specifier == (//)
    ->  '$phrase_goal'(Argument, _, _, Goal)
    ;   Specifier == (^),
        (   nonvar(Argument), Argument = _^Inner
        ->  called(^, Inner, Goal)
        ;   Goal = Argument
        )
    ).

%! extend_goal(?Closure, +Arguments, -Goal): Goal is Closure with further arguments.
extend_goal(Closure, Arguments, Goal) :-
    (   var(Closure)
    ->  Goal =.. [call, Closure|Arguments]
    ;   Closure = Module:Plain
    ->  Goal = Module:Extended,
        extend_goal(Plain, Arguments, Extended)
    ;   atom(Closure)
    ->  Goal =.. [Closure|Arguments]
    ;   compound_name_arguments(Closure, Name, Front),
        append(Front, Arguments, All),
        compound_name_arguments(Goal, Name, All)
    ).

%! most_general_goal(+Goal, -General): General is Goal with a new variable for each argument.
most_general_goal(Goal, General) :-
    (   ( var(Goal) ; atom(Goal) )
    ->  General = Goal
    ;   Goal = Module:Plain
    ->  General = Module:Inner,
        most_general_goal(Plain, Inner)
    ;   compound_name_arity(Goal, Name, Arity),
        compound_name_arity(General, Name, Arity)
    ).

%! pi_head(?Indicator, ?Head): Head is a goal of the predicate Indicator. Either may have a module.
pi_head(Indicator, Head) :-
    (   ( nonvar(Indicator), Indicator = _:_ ; nonvar(Head), Head = _:_ )
    ->  Indicator-Head = (Module:PlainIndicator)-(Module:PlainHead),
        pi_head(PlainIndicator, PlainHead)
    ;   Indicator = Name/Arity
    ->  functor(Head, Name, Arity)
    ;   Indicator = Name//Visible
    ->  (   var(Head)
        ->  Arity is Visible + 2,
            functor(Head, Name, Arity)
        ;   functor(Head, Name, Arity),
            Visible is Arity - 2
        )
    ;   type_error(predicate_indicator, Indicator)
    ).

%! head_name_arity(?Head, ?Name, ?Arity): As functor/3, for a goal.
head_name_arity(Head, Name, Arity) :-
    (   var(Head)
    ->  must_be(atom, Name)
    ;   true
    ),
    functor(Head, Name, Arity).

%! is_predicate_indicator(+Term): Term is Name/Arity or Name//Arity, with or without a module.
is_predicate_indicator(Term) :-
    must_be(nonvar, Term),
    (   Term = Module:Plain
    ->  atom(Module),
        is_predicate_indicator(Plain)
    ;   ( Term = Name/Arity ; Term = Name//Arity )
    ->  atom(Name),
        is_of_type(nonneg, Arity)
    ).

%! predicate_label(+Indicator, -Label): Indicator as an atom, without the module if that is `user` or a library.
predicate_label(Qualified, Label) :-
    strip_module(user:Qualified, Module, Indicator),
    ( is_predicate_indicator(Indicator) -> true ; type_error(predicate_indicator, Indicator) ),
    (   ( Module == user ; Module == system ; '$library_module'(Module) )
    ->  format(atom(Label), '~q', [Indicator])
    ;   format(atom(Label), '~q', [Module:Indicator])
    ).

%! predicate_sort_key(+Indicator, -Name): The name by which a list of predicates is sorted.
predicate_sort_key(Indicator, Name) :-
    strip_module(Indicator, _, Plain),
    ( Plain = Found/_ ; Plain = Found//_ ),
    !,
    Name = Found.

%! expand_phrase(+Call, -Goal): Goal does what a call of phrase/2,3 with one non-terminal or list does.
expand_phrase(phrase(Body, List), Goal) :- expand_phrase(phrase(Body, List, []), Goal).
expand_phrase(phrase(Body, List, Rest), Goal) :-
    strip_module(Body, _, Plain),
    (   is_list(Plain)
    ->  append(Plain, Rest, Whole),
        Goal = (List = Whole)
    ;   callable(Plain),
        \+ control(Plain), Plain \= {_}, Plain \== !,
        extend_goal(Body, [List, Rest], Goal)
    ).

%! expand_phrase(+Call, ?Layout0, -Goal, ?Layout): As expand_phrase/2; the layouts are not used.
expand_phrase(Call, _, Goal, _) :- expand_phrase(Call, Goal).
