% For tests of the loader: files written on the spot, and the messages that loading them gives.

:- dynamic(heard/2).

message_hook(Message, Kind, _) :- nb_current(listening, true), assertz(heard(Kind, Message)).

% Messages is each Kind-Message that Goal prints.
messages(Goal, Messages) :-
    setup_call_cleanup(nb_setval(listening, true), once(Goal), nb_setval(listening, false)),
    findall(Kind-Message, retract(heard(Kind, Message)), Messages).

save(File, Lines) :-
    setup_call_cleanup(open(File, write, Stream),
                       forall(member(Line, Lines), format(Stream, '~a~n', [Line])),
                       close(Stream)).

load(File, Lines) :- load(File, Lines, []).

load(File, Lines, Messages) :-
    save(File, Lines),
    messages(consult(File), Messages).
