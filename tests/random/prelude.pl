% What every random program starts with. Its own clauses follow, and define p0/3 and more.

:- dynamic(fact/2).
fact(1, 5).
fact(1, 8).
fact(2, 3).

% S is passed everywhere. It is older than every choice point, and holds two cells to overwrite
% and three variables to bind or to wait for.
answer(Text) :-
    nb_setval(lasting, 0),
    nb_setval(passing, 0),
    nb_setval(stream, none),
    set_random(seed(1)),
    save(1, 4),
    save(2, 9),
    functor(S, state, 5),
    setarg(4, S, [0]),
    setarg(5, S, [0]),
    p0(1, Out, S),
    text(Out-S, Text).

final_state(Text) :-
    findall(fact(Key, Value) - Body, clause(fact(Key, Value), Body), Facts),
    nb_getval(lasting, Lasting),
    random_between(1, 1000000, Next),
    findall(Stream-Count, ( input_stream(Stream), character_count(Stream, Count) ), Streams),
    current_input(Input),
    current_output(Output),
    text(Facts-Lasting-Next-Streams-Input-Output, Text).

% The names of variables may differ between runs, so they are numbered.
text(Term, Text) :-
    copy_term(Term, Copy, Delayed),
    numbervars(Copy-Delayed, 0, _),
    length(Delayed, Count),
    with_output_to(atom(Text), writeq(Copy-Count)).

% For running a saved program by hand. It leaves two files in the working directory.
main :-
    catch(forall(answer(Text), ( write(answer(Text)), nl )), Ball, ( write(Ball), nl )),
    final_state(State),
    write(State), nl.

mix(A, B, Mixed) :- Mixed is (A * 7 + B) mod 101.

digest([], Digest, Digest).
digest([N|Ns], Digest0, Digest) :- mix(Digest0, N, Digest1), digest(Ns, Digest1, Digest).

burn(N) :- N > 0 -> M is N - 1, burn(M) ; true.

litter(0, []) :- !.
litter(N, [f(N, _, 1.5)|Terms]) :- M is N - 1, litter(M, Terms).

digit(1).  digit(2).  digit(3).  digit(4).

coin(0).  coin(1).

onwards(N, _, N).
onwards(N0, Limit, N) :- N0 < Limit, N1 is N0 + 1, onwards(N1, Limit, N).

% Binds one of the variables of S, or reads it if it is bound.
meet(Slot, S, In, Out) :-
    arg(Slot, S, Value),
    (   var(Value)
    ->  Value = In, Out = In
    ;   mix(In, Value, Out)
    ).

call_at(S, Predicate, In, Out) :- call(Predicate, In, Out, S).

% Streams. A missing file or a closed stream gives a value of its own, so that the program goes on.

file(1, 'random-1.txt').
file(2, 'random-2.txt').

save(Index, Value) :-
    file(Index, File),
    open(File, write, Stream),
    format(Stream, '~d. 3. ~d. 5.~n', [Value, Index]),
    close(Stream).

remove(Index) :- file(Index, File), catch(delete_file(File), error(_, _), true).

swap_files :-
    file(1, One),
    file(2, Two),
    forall(( From-To = One-spare ; From-To = Two-One ; From-To = spare-Two ),
           catch(rename_file(From, To), error(_, _), true)).

opened(Index, Stream) :-
    file(Index, File),
    catch(open(File, read, Stream), error(_, _), Stream = none).

shut(Stream) :- is_stream(Stream) -> close(Stream) ; true.

next(Stream, In, Out) :-
    catch(read(Stream, Term), error(_, _), Term = 77),
    (   integer(Term) -> mix(In, Term, Out) ; Out = In ).

file_digest(Index, In, Out) :-
    file(Index, File),
    catch(read_file_to_terms(File, Terms, []), error(_, _), Terms = []),
    digest(Terms, In, Out).

input_stream(Stream) :- stream_property(Stream, mode(read)), Stream \== '$stream'(0).

stream_number(Stream, In, Out) :- Stream = '$stream'(Number) -> mix(In, Number, Out) ; Out = In.
