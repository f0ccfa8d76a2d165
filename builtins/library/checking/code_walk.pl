% The goals that a body may call: those that its control constructs join, and those in the arguments
% of meta-predicates, whether these are declared or not.
%
% What a predicate does with an argument is the argument's *role*:
%
%     calls(Count, Module)   it is called with Count more arguments
%     parses(Module)         it is called as the body of a grammar rule
%     lists(Module)          it is a list of goals
%     formats(Position)      it is a template of format/2, for the arguments at Position
%     data                   anything else
%
% Module is where that happens, or `caller`.

:- module('$code_walk', [
    '$call_in'/4, '$goal_in'/2, '$data_in'/3, '$rule_of'/4, '$is_wrapped_argument'/3,
    '$forget_roles'/0
]).

:- dynamic known_roles/4.   % Name, Arity, Module, the roles of its arguments or `none`

% Call this when the program may have changed.
'$forget_roles' :- retractall(known_roles(_, _, _, _)).

may_have_rules(Head) :-
    \+ predicate_property(Head, number_of_rules(0)),
    \+ predicate_property(Head, foreign).

% '$rule_of'(+Module:Head, -Body, -View, -Reference): The body of each rule runs in its View.
'$rule_of'(Module:General, Body, View, Reference) :-
    may_have_rules(Module:General),
    '$clause'(Module:General, Body, Reference),
    Body \== true,
    acyclic_term(Body),
    '$clause_view'(Reference, View).

% '$goal_in'(+Module:Body, -Module:Goal)
'$goal_in'(Body, Goal) :-
    strip_module(Body, Module, Plain),
    '$call_in'(Plain, Module, goal(Goal), _).

% '$data_in'(+Body, +Module, -Argument): Each argument of a call that is not itself called.
'$data_in'(Body, Module, Argument) :-
    '$call_in'(Body, Module, goal(View:Goal), _),
    argument(Number, Goal, Argument),
    is_data(Number, Goal, View).

is_data(Number, Goal, Module) :-
    \+ closure_call(Goal, Module, Number, _),
    \+ ( roles(Goal, Module, Roles), nth1(Number, Roles, Role), Role \== data ).

% '$call_in'(+Body, +Module, -Call, -Trail): Trail is the argument numbers that lead from the call
% back to the body. In the order of the text, Call is each of:
%
%     goal(Module:Goal)
%     template(Module, Template, Arguments)
%     unknown(Variable, Role)               a variable that is called
'$call_in'(Body, Module, Call, Trail) :- body_call(Body, Module, [], Call, Trail).

body_call(Body, Module, Here, Call, Trail) :-
    (   var(Body)
    ->  Call = unknown(Body, calls(0, Module)), Trail = Here
    ;   Body = Qualifier:Inner
    ->  qualified_call(Qualifier, Inner, calls(0), Module, Here, Call, Trail)
    ;   is_control(Body)
    ->  argument(Number, Body, Part),
        body_call(Part, Module, [Number|Here], Call, Trail)
    ;   callable(Body),
        (   Call = goal(Module:Body), Trail = Here
        ;   inner_call(Body, Module, Here, Call, Trail)
        )
    ).

is_control((_, _)).
is_control((_ ; _)).
is_control('|'(_, _)).
is_control((_ -> _)).
is_control((_ *-> _)).
is_control(\+ _).

argument(Number, Term, Argument) :-
    functor(Term, _, Arity),
    between(1, Arity, Number),
    arg(Number, Term, Argument).

% A goal keeps its dialect in another module.
qualified_call(Qualifier, Inner, Use, Module, Here, Call, Trail) :-
    (   atom(Qualifier)
    ->  '$module_dialect'(Qualifier, _, Home),
        ( Home == Qualifier -> Module:'$view'(Qualifier, View) ; View = Qualifier ),
        used_call(Use, Inner, View, [2|Here], Call, Trail)
    ;   Call = unknown(Qualifier, data), Trail = Here
    ).

inner_call(Goal, Module, Here, Call, Trail) :-
    compound(Goal),
    (   closure_call(Goal, Module, Position, Extra)
    ->  arg(Position, Goal, Closure),
        used_call(adds(Extra), Closure, Module, [Position|Here], Call, Trail)
    ;   added_rule(Goal, Module, Body, Into, Steps)
    ->  append(Steps, Here, There),
        nonvar(Body),
        body_call(Body, Into, There, Call, Trail)
    ;   subsumes_term(print_message(_, format(_, _)), Goal)
    ->  Goal = print_message(_, format(Template, Arguments)),
        Call = template(Module, Template, Arguments), Trail = Here
    ;   roles(Goal, Module, Roles),
        nth1(Position, Roles, Role),
        arg(Position, Goal, Argument),
        (   Role = formats(Other)
        ->  ( Other == none -> Arguments = [] ; arg(Other, Goal, Arguments) ),
            (   Call = template(Module, Argument, Arguments), Trail = Here
            ;   '$format_goal'(Argument, Arguments, Called, Steps),
                append(Steps, [Other|Here], There),
                body_call(Called, Module, There, Call, Trail)
            )
        ;   role(Role, Use, Where),
            ( Where == caller -> View = Module ; View = Where ),
            used_call(Use, Argument, View, [Position|Here], Call, Trail)
        )
    ).

role(calls(Count, Module), calls(Count), Module).
role(parses(Module), parses, Module).
role(lists(Module), lists, Module).

% The goals whose own arguments say what a closure is given.
closure_call(Goal, Module, Position, Extra) :-
    compound_name_arguments(Goal, Name, [First|Others]),
    (   Name == call
    ->  Position = 1, Extra = Others
    ;   Name == apply
    ->  Position = 1, Others = [Extra], is_list(Extra)
    ;   Name == (>>), Others = [_|Given]
    ->  Position = 2,
        ( subsumes_term(_/_, First) -> First = _/Parameters ; Parameters = First ),
        is_list(Parameters),
        same_length(Parameters, Bound),
        ( append(Bound, Extra, Given) -> true ; Extra = [] )
    ),
    \+ '$program_defines'(Module, Goal).

added_rule(Goal, Module, Body, Module, [2, 1]) :-
    arg(1, Goal, Clause),
    subsumes_term((_ :- _), Clause),
    functor(Goal, Name, _),
    memberchk(Name, [assert, asserta, assertz]),
    \+ '$program_defines'(Module, Goal),
    Clause = (_ :- Body).

used_call(calls(Count), Closure, Module, Here, Call, Trail) :-
    length(Extra, Count),
    used_call(adds(Extra), Closure, Module, Here, Call, Trail).
used_call(adds(Extra), Closure, Module, Here, Call, Trail) :-
    (   Extra == []
    ->  body_call(Closure, Module, Here, Call, Trail)
    ;   var(Closure)
    ->  length(Extra, Count),
        Call = unknown(Closure, calls(Count, Module)), Trail = Here
    ;   Closure = Qualifier:Inner
    ->  qualified_call(Qualifier, Inner, adds(Extra), Module, Here, Call, Trail)
    ;   callable(Closure),
        extend_goal(Closure, Extra, Goal),
        body_call(Goal, Module, Here, Call, Trail)
    ).
used_call(parses, Body, Module, Here, Call, Trail) :-
    (   var(Body)
    ->  Call = unknown(Body, parses(Module)), Trail = Here
    ;   Body = Qualifier:Inner
    ->  qualified_call(Qualifier, Inner, parses, Module, Here, Call, Trail)
    ;   is_control(Body)
    ->  argument(Number, Body, Part),
        used_call(parses, Part, Module, [Number|Here], Call, Trail)
    ;   Body = {Goal}
    ->  body_call(Goal, Module, [1|Here], Call, Trail)
    ;   \+ memberchk(Body, [[], [_|_], !, {}]),
        used_call(calls(2), Body, Module, Here, Call, Trail)
    ).
used_call(lists, Goals, Module, Here, Call, Trail) :-
    (   var(Goals)
    ->  Call = unknown(Goals, lists(Module)), Trail = Here
    ;   Goals = [Goal|Others],
        (   body_call(Goal, Module, [1|Here], Call, Trail)
        ;   used_call(lists, Others, Module, [2|Here], Call, Trail)
        )
    ).

% Roles.

% Fails if all the arguments are data. So it is for a predicate whose roles are being inferred.
roles(Goal, Module, Roles) :-
    '$definition'(Module, Goal, Home, Specifiers),
    functor(Goal, Name, Arity),
    (   known_roles(Name, Arity, Home, Known)
    ->  true
    ;   assertz(known_roles(Name, Arity, Home, none), Provisional),
        findall(Role,
                ( between(1, Arity, Position), role_at(Position, Home:Goal, Specifiers, Role) ),
                Found),
        (   maplist(==(data), Found)
        ->  Known = none
        ;   erase(Provisional),
            assertz(known_roles(Name, Arity, Home, Found)),
            Known = Found
        )
    ),
    Known \== none,
    Roles = Known.

role_at(Position, Home:Goal, Specifiers, Role) :-
    functor(Goal, Name, Arity),
    ( nth1(Position, Specifiers, Specifier) -> true ; Specifier = (?) ),
    (   declared_role(Specifier, Declared)
    ->  Role = Declared
    ;   '$library_module'(Home)
    ->  ( library_role(Name/Arity, Position, Known) -> Role = Known ; Role = data )
    ;   inferred_role(Position, Home:Name/Arity, Inferred)
    ->  (   Specifier == (:), role(Inferred, Use, _)
        ->  once(role(Role, Use, caller))
        ;   Role = Inferred
        )
    ;   Role = data
    ).

declared_role(Count, calls(Count, caller)) :- integer(Count).
declared_role(^, calls(0, caller)).
declared_role(//, parses(caller)).

library_role(format/1, 1, formats(none)).
library_role(format/2, 1, formats(2)).
library_role(format/3, 2, formats(3)).
library_role(debug/3, 2, formats(3)).
library_role(ansi_format/3, 2, formats(3)).
library_role(sformat/3, 2, formats(3)).
library_role(format_to_chars/_, 1, formats(2)).
library_role(format_to_codes/_, 1, formats(2)).
library_role(concurrent/3, 2, lists(caller)).
library_role(first_solution/3, 2, lists(caller)).

% '$is_wrapped_argument'(+Variable, +Module, +Head): Whoever calls this clause has been taken to
% call the variable, so that is no unknown goal.
'$is_wrapped_argument'(Variable, Module, Head) :-
    roles(Head, Module, Roles),
    nth1(Position, Roles, Role),
    Role \== data,
    arg(Position, Head, Argument),
    Argument == Variable,
    !.

% An interpreter looks at a goal before it calls it, and may never do so. So an argument has a role
% only if each clause that uses it does so at once, and all in the same way.
inferred_role(Position, Home:Name/Arity, Role) :-
    functor(Head, Name, Arity),
    may_have_rules(Home:Head),
    \+ ( '$clause'(Home:Head, _), arg(Position, Head, Argument), nonvar(Argument) ),
    findall(Use, ( use(Position, Home:Head, Use), ( Use == data -> ! ; true ) ), Uses),
    sort(Uses, [Role]).

% One for each clause that does more than ignore the argument, show it or pass it on to itself.
use(Position, Home:Head, Use) :-
    '$clause'(Home:Head, Body, Reference),
    '$clause_view'(Reference, View),
    Head =.. [_|Arguments],
    nth1(Position, Arguments, Variable, Others),
    (   occurs_in(Variable, Others)
    ->  Use = data
    ;   occurs_in(Variable, Body),
        (   '$call_in'(Body, View, Call, _),
            first_use(Call, Variable, Position, Head, Found)
        ->  Use = Found
        ;   \+ maplist(var, Others),
            '$call_in'(Body, View, goal(_:Goal), _),
            is_display(Goal),
            occurs_in(Variable, Goal)
        ->  Use = data
        )
    ).

first_use(unknown(Called, Role), Variable, _, _, Role) :- Called == Variable.
first_use(template(_, Template, Arguments), Variable, _, Head, Use) :-
    Template == Variable,
    (   Arguments == []
    ->  Use = formats(none)
    ;   argument(Other, Head, Given), Given == Arguments
    ->  Use = formats(Other)
    ;   Use = data
    ).
first_use(goal(Module:Goal), Variable, Position, Head, data) :-
    occurs_in(Variable, Goal),
    \+ is_display(Goal),
    argument(Number, Goal, Argument),
    occurs_in(Variable, Argument),
    \+ ( Number == Position, Argument == Variable, same_functor(Goal, Head) ),
    is_data(Number, Goal, Module).

is_display(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [write, writeq, writeln, print, format, debug, print_message, throw, must_be]).

occurs_in(Variable, Term) :- \+ unify_with_occurs_check(Variable, holds(Term)).
