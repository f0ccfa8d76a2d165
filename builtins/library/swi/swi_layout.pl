% Clauses laid out as SWI-Prolog lays them out.
%
% The grammar gives a list of texts. Its arguments are a term, the column in which that starts, and
% the options that write what fits on one line. Variables are already '$VAR'(Name).

:- module('$swi_layout', [portray_clause/1, portray_clause/2, portray_clause/3]).

portray_clause(Clause) :-
    current_output(Stream),
    portray_clause(Stream, Clause, []).

portray_clause(Stream, Clause) :- portray_clause(Stream, Clause, []).

portray_clause(Stream, Clause, Options) :-
    must_be(nonvar, Stream),
    (   is_stream(Stream)
    ->  true
    ;   type_error(stream, Stream)
    ),
    must_be(list, Options),
    option(variable_names(Bindings), Options, []),
    option(indent(Indent), Options, 0),
    exclude(is_naming, Options, Others),
    Style = [quoted(true), numbervars(true), spacing(next_argument)|Others],
    copy_term_nat(Clause-Bindings, Copy-Names),
    name_variables(Copy, Names),
    phrase(( spaces(Indent), laid_out(Copy, Indent, Style) ), Pieces),
    atomics_to_string(Pieces, Text),
    write_term(Stream, Text, [fullstop(true), nl(true)]).

is_naming(Option) :- subsumes_term(variable_names(_), Option).

name_variables(Term, Names) :-
    maplist(give_name, Names),
    term_singletons(Term, Singletons),
    maplist(=('$VAR'('_')), Singletons),
    term_variables(Term, Variables),
    foldl(give_letter(Names), Variables, 0, _).

give_name(Name = Variable) :- ignore(Variable = '$VAR'(Name)).

give_letter(Taken, Variable, Number, Next) :-
    format(atom(Name), '~w', ['$VAR'(Number)]),
    Following is Number + 1,
    (   memberchk(Name = _, Taken)
    ->  give_letter(Taken, Variable, Following, Next)
    ;   Variable = '$VAR'(Name),
        Next = Following
    ).

laid_out(Clause, Indent, Style) -->
    (   { \+ acyclic_term(Clause) }
    ->  term(Clause, 1200, Style)
    ;   { Clause = (Head :- true) }
    ->  term(Head, 1200, Style)
    ;   { neck(Clause, Head, Neck, Body) }
    ->  { Inner is Indent + 4 },
        term(Head, 1199, Style), [Neck], line(Inner), operand(Body, 1199, Inner, Style)
    ;   { Clause = (:- module(Name, Exports)) }
    ->  { Inner is Indent + 10 },
        [':- module('], term(Name, 999, Style), [','], line(Inner),
        broken(Exports, Inner, Style), [')']
    ;   { directive(Clause, Mark, Body) }
    ->  { Inner is Indent + 3 },
        [Mark], operand(Body, 1199, Inner, Style)
    ;   { is_laid_out(Clause) }
    ->  goal(Clause, Indent, Style)
    ;   whole_goal(Clause, Style)
    ).

neck((Head :- Body), Head, ' :-', Body).
neck((Head --> Body), Head, ' -->', Body).
neck((Head => Body), Head, ' =>', Body).

directive((:- Body), ':- ', Body).
directive((?- Body), '?- ', Body).

is_laid_out(Goal) :-
    once(( is_control(Goal) ; Goal = (\+ _) ; Goal = {_} ; control_arguments(Goal, _) )).

is_control((_, _)).
is_control((_ ; _)).
is_control((_ -> _)).
is_control((_ *-> _)).

conjunct(Goal, Indent, Style) -->
    (   { Goal = (_, _) }
    ->  goal(Goal, Indent, Style)
    ;   operand(Goal, 999, Indent, Style)
    ).

% A goal whose priority is over Most gets brackets.
operand(Goal, Most, Indent, Style) -->
    (   { priority(Goal, Priority), Priority > Most, \+ is_choice(Goal) }
    ->  { Inner is Indent + 2 },
        ['( '], goal(Goal, Inner, Style), line(Indent), [')']
    ;   goal(Goal, Indent, Style)
    ).

is_choice(Goal) :- is_control(Goal), Goal \= (_, _).

goal(Goal, Indent, Style) -->
    (   { Goal = (First, Rest) }
    ->  conjunct(First, Indent, Style), [','], line(Indent), conjunct(Rest, Indent, Style)
    ;   { is_choice(Goal) }
    ->  ['(   '], alternatives(Goal, Indent, Style), line(Indent), [')']
    ;   { Goal = (\+ Negated) }
    ->  { Inner is Indent + 3 },
        ['\\+ '], operand(Negated, 900, Inner, Style)
    ;   { Goal = {Inside} }
    ->  { Inner is Indent + 2 },
        ['{ '], goal(Inside, Inner, Style), line(Indent), ['}']
    ;   { control_arguments(Goal, Kinds) }
    ->  arguments(Goal, Kinds, Indent, Style)
    ;   { priority(Goal, _) }
    ->  whole_goal(Goal, Style)
    ;   datum(Goal, Indent, Style)
    ).

whole_goal(Goal, Style) -->
    (   { compound(Goal), compound_name_arity(Goal, _, 2) }
    ->  term(Goal, 1200, Style)
    ;   term(Goal, 999, Style)
    ).

alternatives(Goal, Indent, Style) -->
    (   { Goal = (Either ; Or) }
    ->  alternative(Either, Indent, Style), line(Indent), [';   '], alternatives(Or, Indent, Style)
    ;   alternative(Goal, Indent, Style)
    ).

alternative(Goal, Indent, Style) -->
    { Inner is Indent + 4 },
    (   { conditional(Goal, Condition, Arrow, Then) }
    ->  operand(Condition, 1049, Inner, Style), line(Indent),
        [Arrow], operand(Then, 1050, Inner, Style)
    ;   operand(Goal, 1100, Inner, Style)
    ).

conditional((Condition -> Then), Condition, '->  ', Then).
conditional((Condition *-> Then), Condition, '*-> ', Then).

% Some arguments are control constructs that will be called. Their Kinds are `goal`.
control_arguments(Goal, Kinds) :-
    compound(Goal),
    compound_name_arguments(Goal, _, Arguments),
    once(( member(Argument, Arguments), is_control(Argument) )),
    \+ priority(Goal, _),
    argument_modes(Goal, Modes),
    maplist(argument_kind, Modes, Arguments, Kinds),
    memberchk(goal, Kinds).

argument_modes(Goal, Modes) :-
    (   compound_name_arity(Goal, call, _)
    ->  Modes = [0|_]
    ;   predicate_property(user:Goal, meta_predicate(Declaration)),
        compound_name_arguments(Declaration, _, Modes)
    ).

argument_kind(Mode, Argument, Kind) :-
    (   integer(Mode), is_control(Argument)
    ->  Kind = goal
    ;   Kind = datum
    ).

% One argument to a line.
arguments(Term, Kinds, Indent, Style) -->
    {   compound_name_arguments(Term, Name, Arguments),
        format(string(Opening), '~W(', [Name, Style]),
        string_length(Opening, Width),
        Inner is Indent + Width
    },
    [Opening], stacked(Arguments, Kinds, Inner, Style), [')'].

stacked([Term|Terms], [Kind|Kinds], Indent, Style) -->
    (   { Kind == goal }
    ->  operand(Term, 999, Indent, Style)
    ;   datum(Term, Indent, Style)
    ),
    (   { Terms = [_|_] }
    ->  [','], line(Indent), stacked(Terms, Kinds, Indent, Style)
    ;   []
    ).

% The width is measured without quotes, spaces or the names of variables, so lines are often
% shorter or longer than the margin.
datum(Term, Indent, Style) -->
    (   { Room is 78 - Indent, write_length(Term, _, [max_length(Room)]) }
    ->  term(Term, 999, Style)
    ;   broken(Term, Indent, Style)
    ).

broken(Term, Indent, Style) -->
    { Inner is Indent + 2 },
    (   { Term = [_|_] }
    ->  ['[ '], elements(Term, Indent, Style), line(Indent), [']']
    ;   { Term = {Inside} }
    ->  { comma_list(Inside, Items) },
        ['{ '], stacked(Items, _, Inner, Style), line(Indent), ['}']
    ;   { compound(Term), arg(1, Term, _), \+ is_dict(Term), Term \= '$VAR'(_),
          \+ priority(Term, _) }
    ->  arguments(Term, _, Indent, Style)
    ;   term(Term, 999, Style)
    ).

elements([Element|Rest], Indent, Style) -->
    { Inner is Indent + 2 },
    datum(Element, Inner, Style),
    (   { Rest == [] }
    ->  []
    ;   { Rest = [_|_] }
    ->  [','], line(Inner), elements(Rest, Indent, Style)
    ;   line(Indent), ['| '], datum(Rest, Inner, Style)
    ).

% Of the operator that a term is written with, or that it is.
priority(Term, Priority) :-
    (   atom(Term)
    ->  current_op(Priority, _, Term)
    ;   compound(Term),
        compound_name_arity(Term, Name, Arity),
        atom(Name),
        current_op(Priority, Type, Name),
        atom_length(Type, Letters),
        Arity =:= Letters - 1
    ),
    !.

term(Term, Priority, Style) -->
    { format(string(Text), '~W', [Term, [priority(Priority)|Style]]) },
    [Text].

line(Indent) --> ['\n'], spaces(Indent).

spaces(Count) -->
    { format(string(Text), '~*c', [Count, 0'\s]) },
    [Text].
