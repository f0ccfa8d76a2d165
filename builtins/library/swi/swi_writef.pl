% SWI-Prolog's writef/2 raises no errors of its own: a template that is no text is empty, and the
% arguments end where they cease to be a list.

:- module('$swi_writef', [writef/1, writef/2, swritef/2, swritef/3]).

writef(Template) :- writef(Template, []).

writef(Template, Arguments) :-
    (   nonvar(Template), Template \= [_|_], \+ atom(Template), \+ string(Template)
    ->  true
    ;   string_length(Template, Most),
        leading_arguments(Arguments, Most, Leading),
        'standard:writef'(Template, Leading)
    ).

% An unbound tail gives new variables.
leading_arguments(Arguments, Most, Leading) :-
    (   var(Arguments)
    ->  length(Leading, Most)
    ;   Most > 0, Arguments = [Argument|Others]
    ->  Leading = [Argument|More],
        Fewer is Most - 1,
        leading_arguments(Others, Fewer, More)
    ;   Leading = []
    ).

swritef(String, Template) :- swritef(String, Template, []).

swritef(String, Template, Arguments) :-
    with_output_to(string(String), writef(Template, Arguments)).
