% Writes a table of ten million characters to /dev/null, by put_char/1, write/1, nl/0 and format/2.
% Answer: 10453417

main :-
    current_output(Terminal),
    open('/dev/null', write, Sink),
    set_output(Sink),
    forall(between(1, 100000, Number), entry(Number)),
    character_count(Sink, Count),
    set_output(Terminal),
    close(Sink),
    write(Count), nl.

entry(Number) :-
    Width is Number mod 60,
    Square is Number * Number,
    write(entry), put_char(' '), write(Number), put_char(':'),
    bar(Width),
    nl,
    format("~a ~d has the square ~d~n", [number, Number, Square]),
    write(point(Width, [x, y], Number - 1)),
    nl.

bar(0) :- !.
bar(Width) :-
    put_char(*),
    Left is Width - 1,
    bar(Left).
