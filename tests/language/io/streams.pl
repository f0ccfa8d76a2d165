% Opening, closing and inspecting streams (ISO 8.11), and the Edinburgh and file predicates.

save(File, Text) :- open(File, write, Out), write(Out, Text), close(Out).
contents(File, Text) :- read_file_to_codes(File, Codes, []), atom_codes(Text, Codes).
closed(Stream) :- open('closed.txt', write, Stream), close(Stream).

reading(Text, Options, Stream, Goal) :-
    save('in.txt', Text),
    setup_call_cleanup(open('in.txt', read, Stream, Options), Goal, close(Stream)).

% open/3,4

succeeds(( save('a.txt', one), open('a.txt', append, S), write(S, two), close(S),
           contents('a.txt', onetwo) )).
succeeds(( save('a.txt', long), save('a.txt', s), contents('a.txt', s) )).
succeeds(( save("with space é.txt", x), contents('with space é.txt', x) )).
succeeds(reading(x, [alias(one), alias(two)], _, ( peek_char(one, x), get_char(two, x) ))).
raises(open(_, read, _), instantiation_error).
raises(open(f, _, _), instantiation_error).
raises(open(f, write, _, _), instantiation_error).
raises(open(f, write, _, [type(text)|_]), instantiation_error).
raises(open(f, write, _, [_]), instantiation_error).
raises(open(f, write, _, [type(_)]), instantiation_error).
raises(open(f, 1, _), type_error(atom, 1)).
raises(open(f, write, _, foo), type_error(list, foo)).
raises(open(f, write, s), uninstantiation_error(s)).
raises(open(foo(1, 2), read, _), domain_error(source_sink, foo(1, 2))).
raises(open(1, read, _), domain_error(source_sink, 1)).
raises(open('a\0\b', read, _), domain_error(source_sink, _)).
raises(open(f, red, _), domain_error(io_mode, red)).
raises(open(f, write, _, [bar]), domain_error(stream_option, bar)).
raises(open(f, write, _, [type(x)]), domain_error(stream_option, type(x))).
raises(open(f, write, _, [alias(1)]), domain_error(stream_option, alias(1))).
raises(open(f, write, _, [encoding(x)]), domain_error(stream_option, encoding(x))).
raises(open(missing, read, _), existence_error(source_sink, missing)).
raises(open('.', read, _), permission_error(open, source_sink, '.')).
raises(open('.', write, _), permission_error(open, source_sink, '.')).
raises(open(f, write, _, [alias(user_input)]),
       permission_error(open, source_sink, alias(user_input))).
raises(open('a.txt', append, _, [reposition(true)]),
       permission_error(open, source_sink, reposition(true))).

% close/1,2

succeeds(( close(user_input), close(user_output), is_stream(user_output) )).
succeeds(( open('a.txt', write, S, [alias(a)]), close(a, [force(true)]), \+ is_stream(S),
           \+ is_stream(a) )).
succeeds(( open('a.txt', write, S), set_output(S), close(S), current_output(Now),
           stream_property(Now, alias(user_output)) )).
raises(close(_), instantiation_error).
raises(close(user_input, _), instantiation_error).
raises(close(user_input, [force(true), _]), instantiation_error).
raises(close(user_input, foo), type_error(list, foo)).
raises(close(user_input, [foo]), domain_error(close_option, foo)).
raises(close(1), domain_error(stream_or_alias, 1)).
raises(close(foo), existence_error(stream, foo)).
raises(( closed(S), close(S) ), existence_error(stream, _)).

% A full disk

raises(( open('/dev/full', write, S), write(S, x), close(S) ), io_error(write, _)).
succeeds(( open('/dev/full', write, S), write(S, x), close(S, [force(true)]) )).
raises(setup_call_cleanup(open('/dev/full', write, S), ( write(S, x), flush_output(S), close(S) ),
                          ( is_stream(S) -> close(S) ; true )),
       io_error(write, _)).

% current_input/1, current_output/1, set_input/1, set_output/1

succeeds(( current_input(S), stream_property(S, alias(user_input)), current_input(S) )).
succeeds(reading('a', [], S, ( set_input(S), current_input(S), get_char(a) ))).
fails(( current_input(S), current_output(S) )).
raises(current_input(foo), domain_error(stream, foo)).
raises(current_output(1), domain_error(stream, 1)).
raises(( closed(S), current_output(S) ), domain_error(stream, _)).
raises(set_input(_), instantiation_error).
raises(set_output(_), instantiation_error).
raises(set_input(f(x)), domain_error(stream_or_alias, f(x))).
raises(set_output(1), domain_error(stream_or_alias, 1)).
raises(( closed(S), set_input(S) ), existence_error(stream, _)).
raises(set_output(foo), existence_error(stream, foo)).
raises(set_input(user_output), permission_error(input, stream, user_output)).
raises(set_output(user_input), permission_error(output, stream, user_input)).

% flush_output/0,1

succeeds(( open('a.txt', write, S), write(S, x), flush_output(S), contents('a.txt', x), close(S) )).
succeeds(flush_output).
raises(flush_output(_), instantiation_error).
raises(flush_output(1), domain_error(stream_or_alias, 1)).
raises(( closed(S), flush_output(S) ), existence_error(stream, _)).
raises(flush_output(user_input), permission_error(output, stream, user_input)).

% stream_property/2

answers(P, reading(x, [alias(a)], S, ( stream_property(S, P), P \= position(_) )),
        [input, file_name('in.txt'), mode(read), alias(a), end_of_stream(not),
         eof_action(eof_code), reposition(true), type(text), encoding(utf8)]).
answers(A, ( stream_property(S, output), stream_property(S, alias(A)) ), [user_output, user_error]).
succeeds(( stream_property(S, alias(user_output)), stream_property(S, mode(append)),
           stream_property(S, eof_action(reset)), stream_property(S, reposition(false)) )).
answers(E, reading(x, [], S, ( between(1, 3, _), stream_property(S, end_of_stream(E)),
                               get_char(S, _) )),
        [not, at, past]).
fails(stream_property(_, alias(nobody))).
succeeds(( call_cleanup(stream_property(_, alias(user_input)), Done = true),
           ( Done == true -> true ; throw(choice_point_left) ) )).
raises(stream_property(foo, _), domain_error(stream, foo)).
raises(( closed(S), stream_property(S, _) ), domain_error(stream, _)).
raises(stream_property(_, foo), domain_error(stream_property, foo)).
raises(stream_property(_, mode(_, _)), domain_error(stream_property, _)).

% at_end_of_stream/0,1

succeeds(reading('', [], S, at_end_of_stream(S))).
succeeds(reading(x, [], S, ( set_input(S), \+ at_end_of_stream, get_char(_), at_end_of_stream ))).
fails(reading(x, [type(binary)], S, at_end_of_stream(S))).
raises(at_end_of_stream(_), instantiation_error).
raises(at_end_of_stream(1), domain_error(stream_or_alias, 1)).
raises(( closed(S), at_end_of_stream(S) ), existence_error(stream, _)).

% set_stream_position/2

succeeds(reading('é.\r\nb. c.', [reposition(true)], S,
                 ( read(S, é), stream_property(S, position(P)), read(S, b), read(S, c),
                   read(S, end_of_file), set_stream_position(S, P), line_count(S, 1), read(S, b) ))).
succeeds(( open('a.txt', write, S), write(S, ab), stream_property(S, position(P)), write(S, cde),
           set_stream_position(S, P), write(S, x), close(S), contents('a.txt', abxde) )).
answers(F-V, reading('é\nabc', [], S, ( skip(S, b), stream_property(S, position(P)),
                                        stream_position_data(F, P, V) )),
        [char_count-4, line_count-2, line_position-2, byte_count-5]).
raises(set_stream_position(_, foo), instantiation_error).
raises(set_stream_position(user_input, _), instantiation_error).
raises(set_stream_position(1, foo), domain_error(stream_or_alias, 1)).
raises(set_stream_position(foo, foo), existence_error(stream, foo)).
raises(set_stream_position(user_input, foo), domain_error(stream_position, foo)).
raises(( stream_property(user_input, position(P)), set_stream_position(user_input, P) ),
       permission_error(reposition, stream, user_input)).

% Encodings

saved_bytes(Options, Text, Bytes) :-
    open('a.txt', write, Out, Options), write(Out, Text), close(Out),
    read_file_to_codes('a.txt', Bytes, [type(binary)]).

succeeds(saved_bytes([], é, [0xC3, 0xA9])).
succeeds(( saved_bytes([encoding(iso_latin_1)], é, [0xE9]), contents('a.txt', é) )).
succeeds(( saved_bytes([bom(true)], a, [0xEF, 0xBB, 0xBF, 0'a]), contents('a.txt', a) )).
succeeds(( saved_bytes([encoding(utf16le), bom(true)], λ, [0xFF, 0xFE, 0xBB, 0x03]),
           contents('a.txt', λ) )).
succeeds(( saved_bytes([newline(dos)], '\n', [13, 10]), contents('a.txt', '\n'),
           read_file_to_codes('a.txt', [13, 10], [newline(posix)]) )).
succeeds(reading(aé, [], S, ( get_char(S, a), set_stream(S, encoding(octet)), get_code(S, 0xC3) ))).
raises(saved_bytes([encoding(iso_latin_1)], λ, _), io_error(write, _)).

% Memory

succeeds(( open_string("f(X). g", S), read(S, f(_)), get_char(S, ' '), close(S) )).
succeeds(with_output_to(codes(`ab`), write(ab))).
succeeds(( with_output_to(chars(Cs, T), write(ab)), Cs == [a, b|T] )).
prints(( write(a), with_output_to(atom(A), write(b)), write(c), write(A) ), acb).
prints(( catch(with_output_to(atom(_), ( write(a), throw(x) )), x, true), write(b) ), b).
prints(( with_output_to(atom(_), ( write(a), fail )) ; write(b) ), b).
answers(A, with_output_to(atom(A), ( member(X, [a, b]), write(X) )), [a]).
raises(with_output_to(_, true), instantiation_error).
raises(with_output_to(file(_), true), domain_error(output_sink, _)).

% Edinburgh

succeeds(( tell('a.txt'), put(0'a), tell('b.txt'), put("b"), telling('b.txt'), told,
           tell('a.txt'), tab(1+1), put(c), told, telling(user),
           append('a.txt'), write('.d'), told, contents('a.txt', 'a  c.d'), contents('b.txt', b) )).
succeeds(( see('a.txt'), seeing('a.txt'), get0(0'a), get(0'c), skip(0'.), get0(0'd), get(-1), seen,
           seeing(user) )).
prints(display(a+'B'), '+(a,B)').
raises(see(missing), existence_error(source_sink, missing)).
raises(tell(_), instantiation_error).

% Files

succeeds(( make_directory(d), save('d/x.pl', 'a. b.'), rename_file('d/x.pl', 'd/y.pl'),
           directory_files(d, ['.', '..', 'y.pl']), size_file('d/y.pl', 5),
           time_file('d/y.pl', Time), Time > 1.0e9, exists_directory(d), \+ exists_file(d),
           absolute_file_name(y, Path, [relative_to(d), file_type(prolog), access(read)]),
           read_file_to_terms(Path, [a, b], []), delete_file(Path), delete_directory(d) )).
succeeds(( working_directory(Here, Here), absolute_file_name('x/../y', Path),
           atom_concat(Here, y, Path) )).
succeeds(( file_base_name('/a/b.c', 'b.c'), file_directory_name('/a/b.c', '/a'),
           file_directory_name(b, '.'), directory_file_path('/a', b, '/a/b') )).
answers(B-E, ( member(N, ['a.b.c', 'a.d/e']), file_name_extension(B, E, N) ), ['a.b'-c, 'a.d/e'-'']).
answers(N, ( member(B, [a, 'a.pl']), file_name_extension(B, pl, N) ), ['a.pl', 'a.pl']).
succeeds(( setenv('ORRERY_STREAMS', é), getenv('ORRERY_STREAMS', é) )).
succeeds(( shell('exit 3', 3), shell(true), \+ shell(false) )).
fails(getenv('ORRERY_NOT_SET', _)).
fails(absolute_file_name(missing, _, [access(exist), file_errors(fail)])).
raises(absolute_file_name(missing, _, [access(read)]), existence_error(source_sink, missing)).
raises(delete_file(missing), existence_error(source_sink, missing)).
raises(working_directory(_, missing), existence_error(source_sink, missing)).

% Positions in a file of many pieces whose bytes are not its text's.
entries_are_found_again(Options) :-
    open('entries.txt', write, Out, Options),
    forall(between(1, 3000, I), format(Out, 'é(~d).~t~40|~n', [I])),
    close(Out),
    open('entries.txt', read, In),
    findall(P-I, ( between(1, 3000, I), stream_property(In, position(P)), read(In, _), I mod 97 =:= 1 ),
            Index),
    reverse(Index, Backwards),
    forall(( member(P-I, Backwards) ; member(P-I, Index) ),
           ( set_stream_position(In, P), read(In, é(I)) )),
    close(In).

succeeds(forall(member(Options, [[newline(dos)], [encoding(iso_latin_1)], [bom(true)],
                                 [encoding(utf16le), bom(true), newline(dos)]]),
                entries_are_found_again(Options))).

% An alias moves from one stream to another, and ends with the last.
answers(As, ( open_string(a, A), open_string(b, B), set_stream(A, alias(moved)),
              set_stream(A, alias(kept)), set_stream(B, alias(moved)),
              findall(Alias, stream_property(A, alias(Alias)), As), close(A),
              stream_property(S, alias(moved)), S == B, close(B), \+ stream_property(_, alias(moved)) ),
        [[kept]]).

% The current streams have names too, unless a stream has taken one as its alias.
prints(( format(current_output, a, []), flush_output(current_output) ), a).
answers(C, ( open_string(b, In), current_input(Old), set_input(In), get_char(current_input, C),
             set_input(Old), close(In) ),
        [b]).
answers(C, ( open_string(c, In), set_stream(In, alias(current_input)), get_char(current_input, C),
             close(In) ),
        [c]).
