% Characters, codes, bytes and lines (ISO 8.12 and 8.13).

reading(Text, Options, Stream, Goal) :-
    open('in.txt', write, Out), write(Out, Text), close(Out),
    setup_call_cleanup(open('in.txt', read, Stream, Options), Goal, close(Stream)).

writing(Options, Stream, Goal, Bytes) :-
    setup_call_cleanup(open('out.txt', write, Stream, Options), Goal, close(Stream)),
    read_file_to_codes('out.txt', Bytes, [type(binary)]).

% reader(Name, Type, First, Wrong, End): what each reads from "q", what it does not, and then.
reader(get_char, text, q, p, end_of_file).
reader(get_code, text, 0'q, 0'p, -1).
reader(get_byte, binary, 0'q, 0'p, -1).
reader(peek_char, text, q, p, end_of_file).
reader(peek_code, text, 0'q, 0'p, -1).
reader(peek_byte, binary, 0'q, 0'p, -1).

writer(put_char, text, q).
writer(put_code, text, 0'q).
writer(put_byte, binary, 0'q).

other_type(text, binary, binary_stream).
other_type(binary, text, text_stream).

consume(text, Stream) :- get_char(Stream, _).
consume(binary, Stream) :- get_byte(Stream, _).

error_of(Goal, Formal) :- catch(( Goal, fail ), error(Formal0, _), true), subsumes_term(Formal, Formal0).

% What holds for every reader.

succeeds(forall(reader(R, T, First, _, _), reading(q, [type(T)], S, call(R, S, First)))).
succeeds(forall(reader(R, T, First, _, _), reading(q, [type(T)], S, ( set_input(S), call(R, First) )))).
succeeds(forall(reader(R, T, _, Wrong, _), reading(q, [type(T)], S, \+ call(R, S, Wrong)))).
succeeds(forall(( reader(R, T, _, _, End), member(Action, [eof_code, reset]) ),
                reading('', [type(T), eof_action(Action)], S, ( consume(T, S), call(R, S, End) )))).
succeeds(forall(reader(R, T, _, _, End),
                reading('', [type(T), eof_action(error)], S,
                        ( call(R, S, End), catch(consume(T, S), _, true),
                          error_of(call(R, S, _), permission_error(input, past_end_of_stream, S)) )))).
succeeds(forall(reader(R, _, _, _, _), error_of(call(R, _, _), instantiation_error))).
succeeds(forall(reader(R, _, _, _, _), error_of(call(R, 1, _), domain_error(stream_or_alias, 1)))).
succeeds(forall(reader(R, _, _, _, _), error_of(call(R, foo, _), existence_error(stream, foo)))).
succeeds(forall(reader(R, _, _, _, _),
                error_of(call(R, user_output, _), permission_error(input, stream, user_output)))).
succeeds(forall(( reader(R, T, _, _, _), other_type(T, Other, Kind) ),
                reading(q, [type(Other)], S,
                        ( error_of(call(R, S, _), permission_error(input, Kind, S)),
                          set_input(S),
                          error_of(call(R, _), permission_error(input, Kind, S)) )))).

raises(get_char(user_input, 1), type_error(in_character, 1)).
raises(get_char(ab), type_error(in_character, ab)).
raises(peek_char(1), type_error(in_character, 1)).
raises(get_code(p), type_error(integer, p)).
raises(peek_code(user_input, p), type_error(integer, p)).
raises(get_code(-2), representation_error(in_character_code)).
raises(peek_code(0x110000), representation_error(in_character_code)).
raises(get_byte(p), type_error(in_byte, p)).
raises(get_byte(256), type_error(in_byte, 256)).
raises(peek_byte(-2), type_error(in_byte, -2)).

succeeds(reading('λ😀\0\', [], S, ( peek_char(S, λ), get_char(S, λ), get_code(S, 0x1F600),
                                   get_code(S, 0), get_code(S, -1) ))).
succeeds(reading(ab, [], S, ( \+ get_char(S, b), get_char(S, b) ))).
succeeds(reading('', [eof_action(error)], S, ( peek_code(S, -1), peek_code(S, -1), get_code(S, -1) ))).
succeeds(reading('', [eof_action(reset)], S,
                 ( get_char(S, end_of_file), open('in.txt', append, Out), write(Out, x), close(Out),
                   get_char(S, x) ))).

% What holds for every writer.

succeeds(forall(writer(W, T, Q), writing([type(T)], S, call(W, S, Q), `q`))).
succeeds(forall(writer(W, T, Q), writing([type(T)], S, ( set_output(S), call(W, Q) ), `q`))).
succeeds(forall(writer(W, _, Q), error_of(call(W, _, Q), instantiation_error))).
succeeds(forall(writer(W, _, _), error_of(call(W, _), instantiation_error))).
succeeds(forall(writer(W, _, Q), error_of(call(W, 1, Q), domain_error(stream_or_alias, 1)))).
succeeds(forall(writer(W, _, Q), error_of(call(W, foo, Q), existence_error(stream, foo)))).
succeeds(forall(writer(W, _, Q),
                error_of(call(W, user_input, Q), permission_error(output, stream, user_input)))).
succeeds(forall(( writer(W, T, Q), other_type(T, Other, Kind) ),
                writing([type(Other)], S, error_of(call(W, S, Q), permission_error(output, Kind, S)),
                        []))).

raises(put_char(1), type_error(character, 1)).
raises(put_char(ab), type_error(character, ab)).
raises(put_code(a), type_error(integer, a)).
raises(put_code(-1), representation_error(character_code)).
raises(put_code(0xD800), representation_error(character_code)).
raises(put_byte(-1), type_error(byte, -1)).
raises(put_byte(256), type_error(byte, 256)).
raises(put_byte(a), type_error(byte, a)).

succeeds(writing([type(binary)], S, forall(member(B, [0, 13, 10, 255]), put_byte(S, B)),
                 [0, 13, 10, 255])).
prints(( put_char(λ), put_code(0x1F600), nl ), 'λ😀\n').
succeeds(writing([], S, nl(S), [10])).
raises(nl(_), instantiation_error).
raises(nl(1), domain_error(stream_or_alias, 1)).
raises(nl(foo), existence_error(stream, foo)).
raises(nl(user_input), permission_error(output, stream, user_input)).
raises(writing([type(binary)], S, nl(S), _), permission_error(output, binary_stream, _)).

% Lines

answers(L, reading('ab\r\n\nc', [], S, ( between(1, 4, _), read_line_to_codes(S, L) )),
        [`ab`, [], `c`, end_of_file]).
answers(L, reading('é b\n', [], S, ( between(1, 2, _), read_line_to_string(S, L) )),
        ['é b', end_of_file]).

% Plain text goes straight into a file's buffer. It is counted, and a change of encoding is heeded.
succeeds((current_output(Old), open('quick.txt', write, Out), set_output(Out),
          forall(between(1, 20000, _), ( put_char(a), write('é\tb'), nl )),
          write(eight_ch), put_code(0'c), put_char('\t'), write('then more than eight, é'),
          line_count(Out, Lines), line_position(Out, Column), character_count(Out, Characters),
          set_stream(Out, encoding(iso_latin_1)), write(é), set_output(Old), close(Out),
          size_file('quick.txt', Bytes), delete_file('quick.txt'),
          Lines-Column-Characters-Bytes == 20001-39-100033-120035)).
