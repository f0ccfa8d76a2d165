% Many streams, and long texts that are read or written in small steps.

:- include('../support/growth.pl').

size(many_aliases, 5000).
many_aliases(N) :-
    each(N, I, ( numbered_atom(in, I, Alias), open_string(x, Stream),
                 set_stream(Stream, alias(Alias)) )),
    each(N, I, ( numbered_atom(in, I, Alias), stream_property(Stream, alias(Alias)),
                 stream_property(Stream, input), get_char(Alias, x), close(Stream) )).

size(errors_on_one_line, 5000).
errors_on_one_line(N) :-
    write_file('one_line.pl', each(N, _, write('no operator. '))),
    flag(errors, _, 0),
    setup_call_cleanup(
        asserta(( user:message_hook(_, error, _) :- flag(errors, Count, Count + 1) )),
        consult('one_line.pl'),
        retract(( user:message_hook(_, error, _) :- flag(_, _, _) ))),
    flag(errors, N, N).

size(repositioning_dos_text, 5000).
repositioning_dos_text(N) :-
    write_file('dos.txt', each(N, I, format('entry(~d).~t~40|\r\n', [I]))),
    open('dos.txt', read, Stream),
    findall(Position-I, ( between(1, N, I), stream_property(Stream, position(Position)),
                          read(Stream, _) ), Index),
    reverse(Index, LastFirst),
    forall(( member(Position-I, LastFirst), I mod 10 =:= 0 ),
           ( set_stream_position(Stream, Position), read(Stream, entry(I)) )),
    close(Stream).

size(many_variables, 50000).
many_variables(N) :-
    findall(Name, ( between(1, N, I), numbered_atom('V', I, Name) ), Names),
    format(atom(Text), '~w', [Names]),
    atom_to_term(Text, _, Bindings),
    length(Bindings, N).

size(many_columns, 20000).
many_columns(N) :-
    copies(N, 'x~t~4+', Cells),
    atomic_list_concat(Cells, Format),
    format(atom(Row), Format, []),
    atom_length(Row, Length),
    Length =:= 4 * N.
