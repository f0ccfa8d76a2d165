% Delimited continuations. engine/machine/continuations.cpp has shift/1, and describes the parts of
% a continuation.

:- module('$continuations', [reset/3, call_continuation/1]).

:- meta_predicate reset(0, ?, -).

%! reset(:Goal, ?Ball, -Continuation): Runs Goal; Continuation is the rest of it after shift(Ball), or 0 if it ended.
reset(Goal, Ball, Continuation) :-
    '$choice'(Level),
    '$delimited'(Goal, r(Ball, Continuation, Level)).

% shift/1 looks for this frame, and expects Reset to be all that it holds.
'$delimited'(Goal, Reset) :-
    call(Goal),
    Reset = r(_, 0, _).

%! call_continuation(+Parts): Runs what reset/3 has captured; programs use call/1 on the continuation.
call_continuation(Parts) :-
    (   is_list(Parts)
    ->  resume_all(Parts)
    ;   must_be(list, Parts)
    ).

resume_all([]).
resume_all([Part|Parts]) :-
    (   Parts == []
    ->  resume(Part)
    ;   resume(Part),
        resume_all(Parts)
    ).

resume(Part) :-
    (   nonvar(Part), ( Part = reset(_, _, _) ; Part = catch(_, _, _) )
    ->  call(Part)
    ;   resume_frame_(Part)
    ).
