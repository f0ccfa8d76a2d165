% Which part of a term as it was written became which part of a stored clause.
%
% In between lie grammar rules, `=>`, dots on dicts and the program's own expansions. So each body
% is taken as the row of goals that its control constructs join. Where both rows have equally many
% goals that look alike, these are paired in their order. A *text* is Term-Layout, with the layout
% as subterm_positions/1 gives it.

:- module('$clause_alignment', ['$aligned_offsets'/5, '$aligned_names'/5, '$written_as'/3]).

% '$aligned_offsets'(+Clause, +View, +Path, +Text, -Offsets): The goal at Path in the body comes
% from a written one that starts at one of the Offsets. Fails if nothing can be said.
'$aligned_offsets'((_ :- Body), View, Path, Text, Offsets) :-
    rule(Text, Kind, _, Written),
    offsets(Body, View, Path, Kind, Written, Offsets).

offsets(Body, View, Path, Kind, Written, Offsets) :-
    stored_goals(Body, Path, Stored, []),
    once(nth1(Index, Stored, Goal-within(Inner))),
    (   partner(Index, Stored, Written, View, Place)
    ->  nth1(Place, Written, Text),
        (   Inner = [Number|Deeper]
        ->  compound(Goal),
            arg(Number, Goal, Argument),
            part(Number, Text, Part),
            written_goals(Part, Parts, []),
            offsets(Argument, View, Deeper, plain, Parts, Offsets)
        ;   offset(Text, Offset),
            Offsets = [Offset]
        )
    ;   Kind == plain,
        Inner == [],
        neighbour(Index, -1, Stored, Written, View, Before),
        neighbour(Index, 1, Stored, Written, View, After),
        findall(Offset,
                ( nth1(Place, Written, Text), Before < Place, Place < After, offset(Text, Offset) ),
                Offsets),
        Offsets \== []
    ).

partner(Index, Stored, Written, View, Place) :-
    nth1(Index, Stored, Goal-_),
    findall(N, ( nth1(N, Written, Text), is_alike(Text, Goal, View) ), [First|Others]),
    nth1(First, Written, Model),
    findall(N, ( nth1(N, Stored, Rival-_), is_alike(Model, Rival, View) ), Indexes),
    pairs_keys_values(Pairs, Indexes, [First|Others]),
    memberchk(Index-Place, Pairs).

% A goal that an expansion made comes from between the partners of the goals around it.
neighbour(Index, Direction, Stored, Written, View, Place) :-
    length(Stored, Count),
    between(1, 20, Distance),
    Other is Index + Direction * Distance,
    (   Other < 1
    ->  Place = 0
    ;   Other > Count
    ->  length(Written, Last),
        Place is Last + 1
    ;   partner(Other, Stored, Written, View, Place)
    ),
    !.

% '$aligned_names'(+Clause, +View, +Text, +Written, -Names): Written names the variables of the
% text, and Names those of the clause.
'$aligned_names'(Clause, View, Text, Written, Names) :-
    (   translated(Text, Translation), Translation =@= Clause
    ->  Translation = Clause,
        Names = Written
    ;   Clause = (Head :- Body),
        rule(Text, _, WrittenHead, Goals),
        stored_goals(Body, none, Stored, []),
        findall(Index-Place,
                ( nth1(Index, Stored, _), partner(Index, Stored, Goals, View, Place) ),
                Partners),
        foldl(goal_variables(Stored, Goals), Partners, InBody, []),
        WrittenHead = Term-_,
        shared_variables(Term, Head, Pairs, InBody),
        foldl(name_variable(Pairs), Written, [], Names)
    ).

goal_variables(Stored, Written, Index-Place) -->
    { nth1(Index, Stored, Goal-_), nth1(Place, Written, Term-_) },
    shared_variables(Term, Goal).

shared_variables(Term, Stored) -->
    (   { var(Term), var(Stored) }
    ->  [Term-Stored]
    ;   { same_functor_as(Term, Stored, Terms, Arguments) }
    ->  foldl(shared_variables, Terms, Arguments)
    ;   []
    ).

name_variable(Pairs, Name=Written, Names0, Names) :-
    (   member(Each-Stored, Pairs), Each == Written,
        \+ ( member(_=Named, Names0), Named == Stored )
    ->  Names = [Name=Stored|Names0]
    ;   Names = Names0
    ).

% '$written_as'(+Likeness, +Clause, +Text): tests that tell apart the clauses of one line.
'$written_as'(variant, Clause, Text) :-
    translated(Text, Translation),
    Translation =@= Clause.
'$written_as'(goals, (Head :- Body), Text) :-
    '$written_as'(name, (Head :- Body), Text),
    rule(Text, _, _, Written),
    stored_goals(Body, none, Stored, []),
    forall(member(Each, Written), ( member(Goal-_, Stored), is_alike(Each, Goal) )).
'$written_as'(head, (Head :- _), Text) :-
    rule(Text, _, Written, _),
    is_alike(Written, Head).
'$written_as'(name, (Head :- _), Text) :-
    rule(Text, _, Written-_, _),
    callable(Written),
    functor(Head, Name, Arity),
    functor(Written, Name, Arity).

translated(Term-_, (Head :- Body)) :-
    nonvar(Term),
    (   Term = (_ --> _)
    ->  catch('$compact_rule'(Term, (Qualified :- Body)), error(_, _), fail)
    ;   Term = (Qualified :- Body)
    ->  true
    ;   Qualified = Term,
        Body = true
    ),
    strip_module(Qualified, _, Head).

% The stored body.

% Each is Goal-within(Path) if the path leads to it or into it, and otherwise Goal-outside. A path
% that ends at a control construct leads to its first goal.
stored_goals(Body, Path) -->
    (   { control(Body, Numbers) }
    ->  { Path == [] -> Numbers = [First|_], Onward = [First] ; Onward = Path },
        stored_parts(Numbers, Body, Onward)
    ;   { Path == none }
    ->  [Body-outside]
    ;   [Body-within(Path)]
    ).

stored_parts([], _, _) --> [].
stored_parts([Number|Numbers], Body, Path) -->
    { arg(Number, Body, Part), ( Path = [Number|Inner] -> true ; Inner = none ) },
    stored_goals(Part, Inner),
    stored_parts(Numbers, Body, Path).

control(Goal, Numbers) :- nonvar(Goal), control_parts(Goal, Numbers).

control_parts((_, _), [1, 2]).
control_parts((_ ; _), [1, 2]).
control_parts('|'(_, _), [1, 2]).
control_parts((_ -> _), [1, 2]).
control_parts((_ *-> _), [1, 2]).
control_parts(\+ _, [1]).
control_parts(_:_, [2]).
control_parts(_^_, [2]).

% The written one.

% rule(+Text, -Kind, -Head, -Goals): Kind is `plain` if the loader adds no goals of its own.
rule(Text, Kind, Head, Goals) :-
    (   is_a(Text, _:_)
    ->  part(2, Text, Inner),
        rule(Inner, Kind, Head, Goals)
    ;   sides(Text, (_ :- _), Left, Body)
    ->  Kind = plain,
        unqualified(Left, Head),
        written_goals(Body, Goals, [])
    ;   ( is_a(Text, (:- _)) ; is_a(Text, (?- _)) )
    ->  Kind = directive,
        Head = Text,
        part(1, Text, Body),
        written_goals(Body, Goals, [])
    ;   sides(Text, (_ --> _), Left, Body)
    ->  Kind = grammar,
        ( sides(Left, (_, _), Qualified, _) -> true ; Qualified = Left ),
        unqualified(Qualified, Name),
        non_terminal(Name, Head),
        grammar_goals(Body, Goals, [])
    ;   sides(Text, '=>'(_, _), Left, Body)
    ->  Kind = matching,
        (   sides(Left, (_, _), Qualified, Guard)
        ->  written_goals(Guard, Goals, [!-Neck|Rest])
        ;   Qualified = Left,
            Goals = [!-Neck|Rest]
        ),
        Left = _-Neck,
        unqualified(Qualified, Head),
        written_goals(Body, Rest, [])
    ;   Kind = fact,
        Head = Text,
        Goals = []
    ).

unqualified(Text, Plain) :-
    (   sides(Text, _:_, _, Inner)
    ->  unqualified(Inner, Plain)
    ;   Plain = Text
    ).

written_goals(Goal-Layout) -->
    (   { control(Goal, Numbers) }
    ->  foldl(of_part(written_goals, Goal-Layout), Numbers)
    ;   { var(Goal), offset(Goal-Layout, From) }
    ->  [call(Goal)-(From-From)]
    ;   dot_steps(Goal-Layout),
        [Goal-Layout]
    ).

grammar_goals(Body-Layout) -->
    (   { control(Body, Numbers) }
    ->  foldl(of_part(grammar_goals, Body-Layout), Numbers)
    ;   { var(Body), offset(Body-Layout, From) }
    ->  [phrase(Body, _, _)-(From-From)]
    ;   { Body = {_} }
    ->  of_part(written_goals, Body-Layout, 1)
    ;   { Body == ! }
    ->  [Body-Layout]
    ;   { is_list(Body) ; \+ callable(Body) ; Layout = string_position(_, _) }
    ->  []
    ;   { non_terminal(Body-Layout, Goal) },
        dot_steps(Goal),
        [Goal]
    ).

of_part(Grammar, Text, Number) --> { part(Number, Text, Part) }, call(Grammar, Part).

non_terminal(Term-Layout, Goal-Layout) :-
    callable(Term),
    ( atom(Term) -> Name = Term, Written = [] ; compound_name_arguments(Term, Name, Written) ),
    append(Written, [_, _], Arguments),
    Goal =.. [Name|Arguments].

% The goals that dots.pl puts before one that has dots.
dot_steps(Term-Layout) -->
    (   { '$has_dots'(Term), \+ control(Term, _) }
    ->  { functor(Term, _, Arity), numlist(1, Arity, Numbers) },
        foldl(of_part(dot_steps, Term-Layout), Numbers),
        (   { Term = '$dot'(Dict, Function) }
        ->  { '$dot_step'(Function, Dict, _, Step), offset(Term-Layout, From) },
            [Step-(From-From)]
        ;   []
        )
    ;   []
    ).

% Arguments that are goals may have been expanded.
is_alike(Text, Goal, View) :-
    Text = Term-_,
    (   is_alike(Text, Goal)
    ->  true
    ;   same_functor_as(Term, Goal, _, _),
        '$definition'(View, Goal, _, [Specifier|Specifiers]),
        forall(( nth1(Number, [Specifier|Specifiers], Each), \+ integer(Each), Each \== (^) ),
               ( part(Number, Text, Part), arg(Number, Goal, Stored), is_alike(Part, Stored) ))
    ).

% Text in quotes is like any form of that text, since the flag double_quotes may have changed.
is_alike(Term-Layout, Stored) :-
    (   ( var(Term) ; Term = '$dot'(_, _) )
    ->  var(Stored)
    ;   Layout = string_position(_, _)
    ->  catch(( text_to_string(Term, Same), text_to_string(Stored, Same) ), error(_, _), fail)
    ;   var(Stored)
    ->  Term = call(Variable), var(Variable)
    ;   compound(Term)
    ->  same_functor_as(Term, Stored, _, Arguments),
        are_alike(Arguments, 1, Term-Layout)
    ;   Term == Stored
    ).

are_alike([], _, _).
are_alike([Argument|Arguments], Number, Text) :-
    part(Number, Text, Part),
    is_alike(Part, Argument),
    Next is Number + 1,
    are_alike(Arguments, Next, Text).

same_functor_as(Term, Other, Arguments, Others) :-
    compound(Term),
    compound(Other),
    compound_name_arguments(Term, Name, Arguments),
    compound_name_arguments(Other, Name, Others),
    same_length(Arguments, Others).

% Layouts.

is_a(Term-_, Pattern) :- nonvar(Term), \+ Term \= Pattern.

sides(Text, Pattern, Left, Right) :-
    is_a(Text, Pattern),
    part(1, Text, Left),
    part(2, Text, Right).

offset(_-Layout0, Offset) :-
    bare(Layout0, Layout),
    arg(1, Layout, Offset).

% A part that has no layout of its own is taken to start with the whole.
part(Number, Term-Layout0, Part-PartLayout) :-
    compound(Term),
    arg(Number, Term, Part),
    bare(Layout0, Layout),
    (   part_layout(Layout, Number, Inner)
    ->  bare(Inner, PartLayout)
    ;   arg(1, Layout, From),
        PartLayout = From-From
    ).

part_layout(term_position(_, _, _, _, Layouts), Number, Layout) :- nth1(Number, Layouts, Layout).
part_layout(brace_term_position(_, _, Layout), 1, Layout).
part_layout(list_position(_, _, [Layout|_], _), 1, Layout).
part_layout(list_position(_, To, [_|Layouts], Tail), 2, Layout) :-
    (   Layouts = [Next|_]
    ->  arg(1, Next, From),
        Layout = list_position(From, To, Layouts, Tail)
    ;   Tail \== none,
        Layout = Tail
    ).

bare(Layout, Bare) :-
    (   Layout = parentheses_term_position(_, _, Inner)
    ->  bare(Inner, Bare)
    ;   Bare = Layout
    ).
