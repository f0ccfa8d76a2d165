% The input and output of DEC-10 Prolog, which old programs use. A file stays open under its name
% until seen/0 or told/0, so a program can switch between several.

:- module('$edinburgh', [
    see/1, seeing/1, seen/0, tell/1, append/1, telling/1, told/0,
    get0/1, get0/2, get/1, get/2, skip/1, skip/2, put/1, put/2,
    ttyflush/0, ttynl/0, ttyput/1, ttyget0/1, ttyget/1, display/1, display/2, prompt/2
]).

:- dynamic noted/3.    % File, Direction, Stream

% A file that is read by an atom keeps that name itself, since asserting it would stop the branch.
opened(File, input, Stream) :-
    '$seen_streams'(Pairs),
    memberchk(File-Stream, Pairs).
opened(File, Direction, Stream) :- noted(File, Direction, Stream).

%! see(+File): Makes a file or a stream the current input; `user` is the terminal.
see(File) :-
    stream_for(File, read, input, Stream),
    set_input(Stream).

%! tell(+File): Makes a file or a stream the current output; `user` is the terminal.
tell(File) :-
    stream_for(File, write, output, Stream),
    set_output(Stream).

%! append(+File): As tell/1, but keeps what the file holds.
append(File) :-
    stream_for(File, append, output, Stream),
    set_output(Stream).

stream_for(File, Mode, Direction, Stream) :-
    (   File == user
    ->  terminal(Direction, Stream)
    ;   is_stream(File)
    ->  Stream = File
    ;   ground(File), opened(File, Direction, Stream), is_stream(Stream)
    ->  true
    ;   Mode == read, atom(File)
    ->  open(File, read, Stream, ['$seen_as'(File)])
    ;   open(File, Mode, Stream),
        assertz(noted(File, Direction, Stream))
    ).

terminal(input, user_input).
terminal(output, user_output).

%! seeing(?File): The name that the current input was given to see/1 by, or else its stream.
seeing(File) :-
    current_input(Stream),
    stream_name(Stream, input, File).

%! telling(?File): The name that the current output was given to tell/1 by, or else its stream.
telling(File) :-
    current_output(Stream),
    stream_name(Stream, output, File).

stream_name(Stream, Direction, Name) :-
    (   opened(File, Direction, Stream)
    ->  Name = File
    ;   terminal(Direction, Alias), stream_property(Stream, alias(Alias))
    ->  Name = user
    ;   Name = Stream
    ).

%! seen: Closes the current input, and returns to the terminal.
seen :-
    current_input(Stream),
    finish(Stream).

%! told: Closes the current output, and returns to the terminal.
told :-
    current_output(Stream),
    finish(Stream).

finish(Stream) :-
    (   noted(_, _, Stream)
    ->  retractall(noted(_, _, Stream))
    ;   true
    ),
    close(Stream).

%! get0(?Code): Reads a character's code, or -1.
get0(Code) :- get_code(Code).

%! get0(+Stream, ?Code): As get0/1, from a stream.
get0(Stream, Code) :- get_code(Stream, Code).

%! get(?Code): Reads the code of the next character that is not layout, or -1.
get(Code) :-
    current_input(Stream),
    get(Stream, Code).

%! get(+Stream, ?Code): As get/1, from a stream.
get(Stream, Code) :-
    get_code(Stream, Next),
    (   Next >= 0, Next =< 0'\s
    ->  get(Stream, Code)
    ;   Code = Next
    ).

%! skip(+Character): Reads up to and including a character, or to the end.
skip(Character) :-
    current_input(Stream),
    skip(Stream, Character).

%! skip(+Stream, +Character): As skip/1, from a stream.
skip(Stream, Character) :-
    code_of(Character, Code),
    repeat,
    get_code(Stream, Next),
    ( Next =:= Code ; Next =:= -1 ),
    !.

%! put(+Character): Writes a character, given as an atom or as an expression for its code.
put(Character) :-
    code_of(Character, Code),
    put_code(Code).

%! put(+Stream, +Character): As put/1, to a stream.
put(Stream, Character) :-
    code_of(Character, Code),
    put_code(Stream, Code).

code_of(Character, Code) :-
    (   atom(Character)
    ->  char_code(Character, Code)
    ;   nonvar(Character), Character = [Only]
    ->  code_of(Only, Code)
    ;   Code is Character
    ).

%! ttyflush: Sends on what is buffered for the terminal.
ttyflush :- flush_output(user_output).

%! ttynl: Ends the line on the terminal.
ttynl :- nl(user_output).

%! ttyput(+Character): As put/1, to the terminal.
ttyput(Character) :- put(user_output, Character).

%! ttyget0(?Code): As get0/1, from the terminal.
ttyget0(Code) :- get_code(user_input, Code).

%! ttyget(?Code): As get/1, from the terminal.
ttyget(Code) :- get(user_input, Code).

%! display(@Term): Writes a term without operators.
display(Term) :- write_term(Term, [ignore_ops(true)]).

%! display(+Stream, @Term): As display/1, to a stream.
display(Stream, Term) :- write_term(Stream, Term, [ignore_ops(true)]).

%! prompt(-Old, +New): Exchanges the prompt for reading, which is kept but never shown.
prompt(Old, New) :-
    (   nb_current('$prompt', Current)
    ->  Old = Current
    ;   Old = ''
    ),
    must_be(atom, New),
    nb_setval('$prompt', New).
