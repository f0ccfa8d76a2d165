%!  rounds(+Count, :Work) is det.
%   Runs call(Work, Answer) Count times, freeing its memory each time, and prints the last Answer.
rounds(1, Work) :-
    !,
    call(Work, Answer),
    write(Answer), nl.
rounds(Count, Work) :-
    \+ \+ call(Work, _),
    Left is Count - 1,
    rounds(Left, Work).
