% Streams in the branches of a parallel search: each case has the outcome that one worker gives.

:- parallel step/1.

step(1). step(2). step(3). step(4). step(5). step(6).

spin(0) :- !.
spin(N) :- M is N - 1, spin(M).

% Branches to the left take longer, so those to the right get to their streams first.
slow(Step) :- step(Step), Count is (7 - Step) * 1500, spin(Count).

save(File, Term) :- open(File, write, Out), format(Out, '~q.~n', [Term]), close(Out).
first(File, Term) :- setup_call_cleanup(open(File, read, In), read(In, Term), close(In)).
first_or_none(File, Term) :- catch(first(File, Term), error(existence_error(_, _), _), Term = none).
numbers(Stream) :- open_string('1. 2. 3. 4. 5. 6. 7.', Stream).
readers(Count) :- aggregate_all(count, stream_property(_, mode(read)), Count).

% What each branch reads from the file f, when the third first does this.
after(Change, Terms) :-
    save(f, old),
    findall(Term, ( slow(Step), ( Step =:= 3 -> call(Change) ; true ), first_or_none(f, Term) ), Terms).

% Files that change

succeeds(after(true, [old, old, old, old, old, old])).
succeeds(after(save(f, new), [old, old, new, new, new, new])).
succeeds(after(delete_file(f), [old, old, none, none, none, none])).
succeeds(( save(g, new), after(rename_file(g, f), [old, old, new, new, new, new]) )).
succeeds(after(shell('echo new. > f'), [old, old, new, new, new, new])).
succeeds(( make_directory(inner), save('inner/f', new),
           setup_call_cleanup(working_directory(Here, Here),
                              after(working_directory(_, inner), [old, old, new, new, new, new]),
                              working_directory(_, Here)),
           delete_file('inner/f'), delete_directory(inner) )).
answers(Step, ( save(f, old), slow(Step), exists_file(f), Step >= 2, delete_file(f) ), [2]).
answers(Terms,
        ( open(log, write, Out), write(Out, '0. '), flush_output(Out),
          findall(Count, ( slow(Step), format(Out, '~d. ', [Step]), flush_output(Out),
                           read_file_to_terms(log, Read, []), length(Read, Count) ), Terms),
          close(Out) ),
        [[2, 3, 4, 5, 6, 7]]).
answers(Step, catch(( slow(Step0), Step0 > 2, catch(first(missing, _), _, throw(Step0)) ), Step, true),
        [3]).

% A stream that outlives its branch, or that several branches share

answers(Counts,
        ( readers(Before),
          findall(S-More, ( slow(_), numbers(S), readers(Now), More is Now - Before ), Pairs),
          pairs_keys_values(Pairs, Streams, Counts), maplist(close, Streams) ),
        [[1, 2, 3, 4, 5, 6]]).
answers(Terms, ( numbers(S), findall(Term, ( slow(_), read(S, Term) ), Terms), close(S) ),
        [[1, 2, 3, 4, 5, 6]]).
answers(Open, ( numbers(S), slow(Step), ( Step =:= 3 -> close(S) ; true ), is_stream(S), Open = Step ),
        [1, 2]).
answers(Terms,
        ( slow(Outer), Outer < 3,
          setup_call_cleanup(numbers(S), findall(T, ( slow(Inner), Inner > 4, read(S, T) ), Terms),
                             close(S)) ),
        [[1, 2], [1, 2]]).
answers(Steps,
        ( numbers(S),
          findall(Step, ( slow(Step), ( Step =:= 4 -> set_input(S) ; true ), current_input(S) ), Steps),
          close(S) ),
        [[4, 5, 6]]).
answers(Step, ( save(f, old), slow(Step),
                ( Step =:= 2 -> open(f, read, _, [alias(in)]) ; Step =:= 5 -> close(in) ; true ),
                is_stream(in) ),
        [2, 3, 4]).
answers(Name-Term, ( save(f, old), slow(Step), Step < 3,
                     seeing(Old), see(f), seeing(Name), read(Term), seen, see(Old) ),
        [f-old, f-old]).
succeeds(( findall(S, ( between(1, 150, _), numbers(S) ), Streams),
           findall(S, stream_property(S, mode(read)), All), append(_, Streams, All),
           forall(member(S, Streams), ( read(S, 1), close(S) )) )).
succeeds(( any_solution(( slow(_), numbers(S), slow(Step), Step > 2 )), read(S, 1), close(S) )).

% A closed stream stays closed, however its name got past the next open.

stays_closed(Old) :- numbers(New), \+ is_stream(Old), close(New).
closed(Stream) :- numbers(Stream), close(Stream).

:- dynamic kept/1.

succeeds(( closed(S), stays_closed(S) )).
succeeds(( findall(S, closed(S), [Old]), stays_closed(Old) )).
succeeds(( catch(( closed(S), throw(S) ), Old, true), stays_closed(Old) )).
succeeds(( closed(S), assertz(kept(S)), fail ; retract(kept(Old)), stays_closed(Old) )).
succeeds(( closed(S), nb_setval(kept, f(S)), fail ; nb_getval(kept, f(Old)), stays_closed(Old) )).
succeeds(( Box = box(_), ( closed(S), nb_setarg(1, Box, S), fail ; Box = box(Old), stays_closed(Old) ) )).

% Captures

answers(Text, ( slow(Step), with_output_to(atom(Text), ( write(Step), flush_output, write(x) )) ),
        ['1x', '2x', '3x', '4x', '5x', '6x']).
answers(Text, ( slow(Step), Step < 4, with_output_to(atom(Text), forall(slow(Each), write(Each))) ),
        ['123456', '123456', '123456']).
answers(Text, with_output_to(atom(Text), ( slow(Step), write(Step), Step >= 3 )), ['123']).
answers(Text, ( slow(Step), Step > 4, format(atom(Text), '~p~@', [f(Step), write(Step)]) ),
        ['f(5)5', 'f(6)6']).
prints(forall(slow(Step), ( current_output(Outer),
                            with_output_to(atom(Text), ( write(Outer, Step), write(-) )),
                            write(Text) )),
       '1-2-3-4-5-6-').
prints(forall(slow(Step), catch(with_output_to(atom(_), ( write(lost), throw(Step) )), B, write(B))),
       '123456').
answers(Text, ( slow(Step), Step < 3, with_output_to(atom(Text), ( write(ab), format('~t~w~4|', Step) )) ),
        ['ab 1', 'ab 2']).

% A total holds no stream, so the number of a later one does not depend on what its goal opened.
number_after(Goal, Number) :-
    \+ \+ ( aggregate_all(max(Step), ( slow(Step), call(Goal, Step) ), _),
            open_string(a, Stream),
            arg(1, Stream, Found),
            close(Stream),
            nb_setval(stream_number, Found) ),
    nb_getval(stream_number, Number).

opens_in(Step, Step) :- !, open_string(b, Stream), close(Stream).
opens_in(_, _).

succeeds(( number_after(opens_in(3), Early), number_after(opens_in(6), Late), Early == Late )).
