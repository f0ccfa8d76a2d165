% Streams, and reading much at once.

:- expects_dialect(swi).

file_with(Text, Options) :-
    setup_call_cleanup(open(data, write, Stream, Options), write(Stream, Text), close(Stream)).

reading(Text, Options, Stream, Goal) :-
    file_with(Text, []),
    setup_call_cleanup(open(data, read, Stream, Options), once(Goal), close(Stream)).

answers(T, with_output_to(string(T), format(current_output, "~w", [here])), ["here"]).
succeeds(( current_input(S), stream_property(current_input, alias(A)), stream_property(S, alias(A)) )).
answers(T, reading("a\r\nb", [], S, read_string(S, _, T)), ["a\r\nb"]).
answers(T, reading("a\r\nb", [], S, read_line_to_string(S, T)), ["a"]).
answers(T, reading("éab", [], S, read_string(S, 2, T)), ["éa"]).
answers(E-T, reading(" a b ;c", [], S, read_string(S, ";", " ", E, T)), [0'; - "a b"]).
answers(T-C, reading("abc", [], S, ( peek_string(S, 2, T), get_char(S, C) )), ["ab"-a]).
answers(L, reading("ab", [], S, read_pending_codes(S, L, [])), [[97, 98]]).
answers(C, reading("abcd", [], S, ( seek(S, -1, eof, _), get_char(S, C) )), [d]).
answers(T, ( file_with("é", []), read_file_to_string(data, T, []) ), ["é"]).
answers(N, ( length(Codes, 100000), maplist(=(233), Codes), string_codes(Long, Codes),
             reading(Long, [], S, read_string(S, N, Long)) ), [100000]).

answers(L, reading("é", [type(binary)], S, read_line_to_codes(S, L)), [[195, 169]]).
answers(N, ( file_with("é", [type(binary)]), size_file(data, N) ), [1]).
raises(file_with("λ", [type(binary)]), io_error(write, _)).
raises(reading("a", [], S, get_byte(S, _)), permission_error(input, text_stream, _)).

prints(( put_char(97), put_code(b), put("c") ), abc).
raises(put_code(-1), type_error(character, -1)).
raises(reading("a", [encoding(foo)], _, true), domain_error(encoding, foo)).
raises(stream_property(foo, _), existence_error(stream, foo)).

