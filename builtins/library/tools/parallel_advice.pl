% What a program's text says of its `:- parallel` declarations: warnings for those that can have no
% effect, with what to declare instead, and remarks for the lab's advice.

:- module('$parallel_advice', ['$warn_of_idle_declarations'/2, '$undeclared_for_lab'/3]).

% Idle is as from '$idle_declarations'/2. Goals are the initialization goals that have yet to run.
'$warn_of_idle_declarations'(Idle, Goals) :-
    '$forget_roles',
    forall(( member(Declared-Place, Idle), warning(Declared, Goals, Message) ),
           '$load_message'(warning, Place, Message)).

warning(Module:Head, Goals, Message) :-
    indicator(Module, Module:Head, Indicator),
    (   '$definition'(Module, Head, Home, _), \+ predicate_property(Module:Head, number_of_clauses(0))
    ->  choices_below(Home:Head, Choices),
        \+ ( member(Choice, Choices), is_declared(Choice) ),
        findall(Each, limit(3, ( member(Choice, Choices), indicator(Module, Choice, Each) )), Advice),
        Message = parallel_without_choice(Indicator, Advice)
    ;   '$suggestions'(Module:Indicator, Similar),
        delete(Similar, Indicator, Advice),
        \+ is_defined_later(Module:Head, Goals, Advice),
        Message = parallel_undefined(Indicator, Advice)
    ).

% As a declaration in Module would name it.
indicator(Module, Home:Head, Indicator) :-
    functor(Head, Name, Arity),
    (   ( Home == Module ; '$definition'(Module, Head, Home, _) )
    ->  Indicator = Name/Arity
    ;   Indicator = Home:Name/Arity
    ).

% A declaration reaches a predicate of another module only at the first call.
is_declared(Home:Head) :-
    ( Module = Home ; current_module(Module) ),
    '$declared_parallel'(Module, Head),
    '$definition'(Module, Head, Home, _),
    !.

% Names are indicators as text, and Undeclared those of them that a declaration could still add.
% Remarks are sentences on the declared predicates that end in a call to one of those.
'$undeclared_for_lab'(Names, Undeclared, Remarks) :-
    findall(Name-Predicate,
            ( member(Name, Names), named(Name, Predicate), \+ is_declared(Predicate) ),
            Pairs),
    pairs_keys(Pairs, Undeclared),
    findall(Remark, ( member(Name-Predicate, Pairs), remark(Name, Predicate, Remark) ), All),
    list_to_set(All, Remarks).

named(Text, Home:Head) :-
    term_to_atom(Qualified, Text),
    strip_module(user:Qualified, Module, Name/Arity),
    functor(Head, Name, Arity),
    '$definition'(Module, Head, Home, _).

remark(Name, Undeclared, Remark) :-
    current_predicate(_, Module:Head),
    is_declared(Module:Head),
    ends_in(Module:Head, Undeclared),
    indicator(user, Module:Head, Declared),
    (   ends_in(Undeclared, Undeclared), \+ ends_in(Module:Head, Module:Head)
    ->  How = 'recurses into'
    ;   How = 'ends in a call to'
    ),
    format(atom(Remark),
           '~q is declared, but ~w the undeclared ~w, whose choices stay with one worker.',
           [Declared, How, Name]).

% Some clause of Caller has a last call to Home:Head.
ends_in(Caller, Home:Head) :-
    Caller = Module:_,
    \+ predicate_property(Caller, number_of_rules(0)),
    \+ \+ (   body_of(Caller, _, Body),
              last_goal(Body, Last),
              strip_module(Module:Last, Where, Head),
              '$definition'(Where, Head, Home, _)
          ).

last_goal(Body, Last) :-
    callable(Body),
    (   ( Body = (_, Rest) ; Body = (_ -> Rest) ; Body = (_ *-> Rest) )
    ->  last_goal(Rest, Last)
    ;   Body = (Either ; Or)
    ->  ( last_goal(Either, Last) ; last_goal(Or, Last) )
    ;   Last = Body
    ).

% Predicates that are not there yet.

% A goal that could define anything is no excuse for what looks like a slip of the pen.
is_defined_later(Module:Head, Goals, Similar) :-
    functor(Head, Name, Arity),
    program_goal(Goals, _:Goal),
    '$definition_clue'(Goal, '', Clue),
    (   Clue = expects(Name/Arity)
    ->  true
    ;   memberchk(Clue, [asserts, loads]),
        \+ ( member(Indicator, Similar), current_predicate(Module:Indicator) )
    ).

program_goal(Goals, Goal) :-
    (   member(Body, Goals),
        '$goal_in'(user:Body, Goal)
    ;   current_predicate(_, Module:Head),
        callee(Module:Head, Goal)
    ).

% The calls of a predicate.

callee(Module:Head, Goal) :-
    '$program_defines'(Module, Head),
    \+ predicate_property(Module:Head, number_of_rules(0)),
    body_of(Module:Head, _, Body),
    '$goal_in'(Module:Body, Goal).

% The clauses of a predicate that blocks are kept under another name.
body_of(Module:Head, Arguments, Body) :-
    functor(Head, Name, Arity),
    atom_concat('$unblocked ', Name, Inner),
    (   current_predicate(Module:Inner/Arity)
    ->  functor(Holder, Inner, Arity)
    ;   functor(Holder, Name, Arity)
    ),
    Holder =.. [_|Arguments],
    '$clause'(Module:Holder, Body).

% Choices is the nearest generators among the predicates that Start calls, directly or not. If there
% are none, it is the nearest that have any choice point.
choices_below(Start, Choices) :-
    empty_assoc(Nothing),
    unseen([Start], Nothing, Seen, _),
    levels([Start], Seen, Levels),
    (   member(Test, [is_generator, is_program_choice]),
        member(Level, Levels),
        include(Test, Level, Choices),
        Choices \== []
    ->  true
    ;   Choices = []
    ).

levels([], _, []).
levels([Caller|Callers], Seen0, [Level|Levels]) :-
    findall(Home:Head,
            (   member(Each, [Caller|Callers]),
                callee(Each, Module:Goal),
                '$definition'(Module, Goal, Home, _),
                functor(Goal, Name, Arity),
                functor(Head, Name, Arity)
            ),
            Called),
    unseen(Called, Seen0, Seen, Level),
    levels(Level, Seen, Levels).

unseen([], Seen, Seen, []).
unseen([Home:Head|Called], Seen0, Seen, Fresh) :-
    functor(Head, Name, Arity),
    (   get_assoc(Home:Name/Arity, Seen0, _)
    ->  unseen(Called, Seen0, Seen, Fresh)
    ;   put_assoc(Home:Name/Arity, Seen0, seen, Seen1),
        Fresh = [Home:Head|Others],
        unseen(Called, Seen1, Seen, Others)
    ).

is_program_choice(Home:Head) :-
    '$program_defines'(Home, Head),
    '$has_own_choice'(Home, Head).

% Nearly every walk along a list has a choice point too, for the call whose list is unbound. A
% generator is a table, or has a choice whatever its first argument.
is_generator(Home:Head) :-
    (   is_program_choice(Home:Head)
    ->  (   predicate_property(Home:Head, number_of_rules(0))
        ;   body_of(Home:Head, _, Body), sub_term(Part, Body), nonvar(Part), Part = (Either ; _),
            is_plain_alternative(Either)
        ;   has_overlapping_clauses(Home:Head)
        ),
        !
    ;   functor(Head, Name, Arity),
        \+ '$program_defines'(Home, Head),
        library_generator(Name/Arity)
    ).

is_plain_alternative(Goal) :- \+ subsumes_term((_ -> _), Goal), \+ subsumes_term((_ *-> _), Goal).

has_overlapping_clauses(Predicate) :-
    findall(Arguments-Body, limit(100, body_of(Predicate, Arguments, Body)), Clauses),
    append(_, [Earlier-Body|Rest], Clauses),
    \+ '$goal_in'(user:Body, _:!),
    member(Later-_, Rest),
    ( Earlier = [First|_] -> Later = [First|_] ; true ).

library_generator(between/3).
library_generator(member/2).
library_generator(select/3).
library_generator(select/4).
library_generator(nth0/3).
library_generator(nth1/3).
library_generator(permutation/2).
library_generator(subseq/3).
