% From the '$VAR'(N) terms of numbervars/3 back to variables.

:- module('$varnumbers', [varnumbers/2, varnumbers/3, varnumbers_names/3, max_var_number/3]).

:- follows_dialect.

%! varnumbers(+Term, -Copy): Undoes numbervars/3: each '$VAR'(N) becomes a variable.
varnumbers(Term, Copy) :- restored(integer, Term, Copy, _).

%! varnumbers(+Term, +Start, -Copy): As varnumbers/2, for a numbering that began at Start.
varnumbers(Term, Start, Copy) :-
    Below is Start - 1,
    must_be(integer, Below),
    restored(is_above(Below), Term, Copy, _).

is_above(Bound, Label) :- integer(Label), Label > Bound.

%! varnumbers_names(+Term, -Copy, -Names): As varnumbers/2, also for '$VAR'(Name), with a list of Name = Variable.
varnumbers_names(Term, Copy, Names) :-
    restored(atomic, Term, Copy, Pairs),
    maplist(equation, Pairs, Names).

equation(Name-Variable, Name = Variable).

restored(Test, Term, Copy, Distinct) :-
    findall(Label-_, ( sub_term(Part, Term), is_labelled(Test, Part, Label) ), Pairs),
    sort(1, @<, Pairs, Distinct),
    ord_list_to_assoc(Distinct, Variables),
    mapsubterms(labelled_variable(Test, Variables), Term, Copy).

is_labelled(Test, Term, Label) :- nonvar(Term), Term = '$VAR'(Label), call(Test, Label).

labelled_variable(Test, Variables, Term, Variable) :-
    is_labelled(Test, Term, Label),
    get_assoc(Label, Variables, Variable).

%! max_var_number(+Term, +Least, -Max): Max is the greatest of Least and each N of a '$VAR'(N) in Term.
max_var_number(Term, Least, Max) :- foldsubterms(greater_number, Term, Least, Max).

greater_number('$VAR'(Number), Max0, Max) :- integer(Number), Max is max(Max0, Number).
