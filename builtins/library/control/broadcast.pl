% Events, and the goals that listen for them. The latest listener hears an event first.
%
%     ?- listen(saved(File), writeln(File)), broadcast(saved('a.txt')).

:- module('$broadcast', [
    broadcast/1, broadcast_request/1, listen/2, listen/3, listening/3, unlisten/1, unlisten/2,
    unlisten/3
]).

:- meta_predicate listen(?, 0), listen(?, ?, 0), unlisten(?, ?, :).

:- dynamic listener/4.  % Event, Listener, Module, Goal

%! broadcast(+Event): Calls the goal of each listener to Event once, whether it succeeds or not.
broadcast(Event) :- forall(listener(Event, _, Module, Goal), ignore(Module:Goal)).

%! broadcast_request(?Event): The solutions of the goal of each listener to Event.
broadcast_request(Event) :-
    listener(Event, _, Module, Goal),
    call(Module:Goal).

%! listen(?Event, :Goal): As listen/3, with the calling module as the listener.
listen(Event, Qualified) :-
    strip_module(Qualified, Module, _),
    listen(Module, Event, Qualified).

%! listen(+Listener, ?Event, :Goal): From now on, an event that unifies with Event calls Goal.
listen(Listener, Event, Qualified) :-
    strip_module(Qualified, Module, Goal),
    (   \+ \+ listener(Event, Listener, Module, Goal)
    ->  true
    ;   asserta(listener(Event, Listener, Module, Goal))
    ).

%! listening(?Listener, ?Event, ?Goal): Listener answers Event with Goal, which is Module:Plain.
listening(Listener, Event, Module:Goal) :- listener(Event, Listener, Module, Goal).

%! unlisten(+Listener): Listener stops listening.
unlisten(Listener) :- retractall(listener(_, Listener, _, _)).

%! unlisten(+Listener, ?Event): Listener stops listening to Event.
unlisten(Listener, Event) :- retractall(listener(Event, Listener, _, _)).

%! unlisten(+Listener, ?Event, :Goal): Listener stops answering Event with Goal.
unlisten(Listener, Event, Qualified) :-
    strip_module(Qualified, Module, Goal),
    retractall(listener(Event, Listener, Module, Goal)).
