% Expansion with the arguments that describe a term's layout. The result's layout is not worked out:
% it is the given one if nothing changed, and otherwise unbound.

:- module('$expansion_layouts', [expand_term/4, expand_goal/4, dcg_translate_rule/4]).

:- follows_dialect.

%! expand_term(+Term, ?Layout0, -Expanded, -Layout): As expand_term/2.
expand_term(Term, Layout0, Expanded, Layout) :-
    expand_term(Term, Expanded),
    layout(Term, Layout0, Expanded, Layout).

%! expand_goal(+Goal, ?Layout0, -Expanded, -Layout): As expand_goal/2.
expand_goal(Goal, Layout0, Expanded, Layout) :-
    expand_goal(Goal, Expanded),
    layout(Goal, Layout0, Expanded, Layout).

%! dcg_translate_rule(+Rule, ?Layout0, -Clause, -Layout): As dcg_translate_rule/2.
dcg_translate_rule(Rule, _, Clause, _) :- dcg_translate_rule(Rule, Clause).

layout(Term, Layout0, Expanded, Layout) :-
    (   Term == Expanded
    ->  Layout = Layout0
    ;   true
    ).
