% What `orrery lab` needs from inside an engine.
:- module('$lab', ['$declare_for_lab'/1]).

% In a source a declaration may come before its predicate. Here all has been loaded, so one that
% names nothing is a mistake.
'$declare_for_lab'(Indicators) :-
    parallel(user:Indicators),
    forall(declared(Indicators, user, Module, Name/Arity), require_defined(Module, Name, Arity)).

declared(Module:Indicators, _, Home, Indicator) :- declared(Indicators, Module, Home, Indicator).
declared((First, Rest), Module, Home, Indicator) :- declared([First, Rest], Module, Home, Indicator).
declared([First|Rest], Module, Home, Indicator) :-
    (   declared(First, Module, Home, Indicator)
    ;   declared(Rest, Module, Home, Indicator)
    ).
declared(Name/Arity, Module, Module, Name/Arity).
declared(Name//Visible, Module, Module, Name/Arity) :- Arity is Visible + 2.

require_defined(Module, Name, Arity) :-
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, defined)
    ->  true
    ;   throw(error(existence_error(procedure, Name/Arity), _))
    ).
