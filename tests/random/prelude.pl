% What every random program starts with. Its own clauses follow, and define p0/3 and more.
% The schedule adds pace/1.

:- dynamic(fact/2).
fact(1, 5).
fact(1, 8).
fact(2, 3).

% S is passed everywhere. It is older than every choice point, and holds two cells to overwrite
% and three variables to bind or to wait for.
answer(Text) :-
    nb_setval(lasting, 0),
    nb_setval(passing, 0),
    nb_setval(chained, [0]),
    nb_setval(stream, none),
    nb_setval(shifting, phase(0)),
    nb_setval(record, record([0], _)),
    open('/dev/full', write, _, [alias(full)]),
    open('/dev/null', write, _, [alias(narrow), encoding(iso_latin_1)]),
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
    aggregate_all(sum(Value), row(_, _, Value), Rows),
    nb_getval(lasting, Lasting),
    findall(Value, ( member(Key, [shifting, record]), nb_getval(Key, Value) ), Terms),
    findall(Count, ( member(Name, [full, narrow]), character_count(Name, Count) ), Written),
    ( catch(close(full), _, fail) -> Closed = true ; Closed = false ),
    random_between(1, 1000000, Next),
    findall(Stream-Count, ( input_stream(Stream), character_count(Stream, Count) ), Streams),
    current_input(Input),
    current_output(Output),
    all_tables(Tables),
    text(Facts-Rows-Lasting-Terms-Written-Closed-Next-Streams-Input-Output-Tables, Text).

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

% The adaptive policy shares only what lasts, so its schedules have a slow pace.
dawdle :- pace(Steps), burn(Steps).

% Long enough, after a search, for the task to go back to the host's thread.
linger :- pace(Pace), Steps is 30 * Pace, burn(Steps).

% Lets about one value in thirteen through.
sieve(Value, In, Out) :- pace(Pace), Steps is Pace // 20, burn(Steps), mix(In, Value, Out), Out < 8.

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

% One answer, and for most inputs a cheap one, so that a long loop stays within the budget.
some(Predicate, In, Out, S) :-
    (   In mod 4 =:= 0, call(Predicate, In, Out, S) -> true ; mix(In, 1, Out) ).

% Too large for a giver to copy in passing. Each visit reads and binds some of its cells.
large(Term) :- functor(Term, large, 20000).

visit(Term, In, Out) :-
    Near is In mod 5 + 1,
    Far is 20000 - In mod 7,
    meet(Near, Term, In, Middle),
    meet(Far, Term, Middle, Out).

% How many variables the top level would find with goals waiting.
left_waiting(Goal, Count) :-
    '$watch_attributes'(waiting(0, false, [], []), Outer),
    call(Goal),
    '$watch_attributes'(Outer, waiting(_, _, _, Latest)),
    include(attvar, Latest, Waiting),
    length(Waiting, Count).

% An error gives a value of its own, so that the program goes on.
attempt(Goal, In, Out) :- catch(( Goal -> Out = In ; Out = 0 ), error(_, _), mix(In, 13, Out)).

% The frames that the ball passed are the same on every schedule.
traced(Ball, In, Out) :-
    '$kept_backtrace'(Ball, Frames),
    findall(Predicate-Times, member(frame(Predicate, _, Times), Frames), Calls),
    weighed(Calls, In, Out).

attempt_sum(Summand, Goal, In, Out) :-
    attempt(( aggregate_all(sum(Summand), Goal, Sum), write(Sum) ), In, Out).

% Some sums of these overflow, and what the others come to depends on the order.
summand(N, Summand) :-
    Index is N mod 8 + 1,
    arg(Index, summands(1, 0.1, 3, 1.0e308, 2.5, -1.0e308, 10 ^ 308, 7), Summand).

% A term that its own clauses change, as do their callers.
phase(Phase, 10) :- Phase = phase(0), nb_setarg(1, Phase, 1).
phase(phase(N), 11) :- N > 1.
phase(Phase, 12) :- Phase = phase(1), nb_setarg(1, Phase, 3), fail.
phase(phase(N), N).

% Leaves choice points that give no more answers.
buried(N) :- N > 0 -> ( true ; burn(1), fail ), M is N - 1, buried(M) ; true.

% Any term gives a number.
weighed(Term, In, Out) :- text(Term, Text), atom_codes(Text, Codes), digest(Codes, In, Out).

same(Term, Term).

% A generator by shift/1, whose continuation holds a frame for each step, and its consumer.
yielding(0, _) :- !.
yielding(N, Value) :- M is N - 1, yielding(M, Value), mix(N, Value, Next), shift(Next), coin(_).

resumed(0, _, Out, Out) :- !.
resumed(Continuation, Value, In, Out) :-
    mix(In, Value, Next),
    reset(Continuation, Later, Rest),
    resumed(Rest, Later, Next, Out).

% The first few answers of an engine.
drawn(Engine, Count, In, Out) :-
    (   Count > 0, engine_next_reified(Engine, the(Answer)), integer(Answer)
    ->  mix(In, Answer, Next), Fewer is Count - 1, drawn(Engine, Fewer, Next, Out)
    ;   Out = In
    ).

% Counting loops.

downwards(N, _, N).
downwards(N0, Limit, N) :- N0 > Limit, N1 is N0 - 1, downwards(N1, Limit, N).

by_three(N, _, N).
by_three(N0, Limit, N) :- N1 is N0 + 3, N1 =< Limit, by_three(N1, Limit, N).

until_equal(N, _, N).
until_equal(N0, Limit, N) :- N0 =\= Limit, N1 is N0 + 1, until_equal(N1, Limit, N).

until_identical(N, _, N).
until_identical(N0, Limit, N) :-
    (   N0 == Limit -> fail ; N1 is N0 + 1, until_identical(N1, Limit, N) ).

both_signs(N, _, N).
both_signs(N0, _, N) :- N is -N0.
both_signs(N0, Limit, N) :- N0 < Limit, N1 is N0 + 1, both_signs(N1, Limit, N).

either(N0, Limit, N) :- N0 =< Limit, ( N = N0 ; N1 is N0 + 1, either(N1, Limit, N) ).

closing(Low, High, N) :- N is High - Low.
closing(Low, High, N) :- Low < High, Up is Low + 1, Down is High - 2, closing(Up, Down, N).

% Its stride is not constant, so it must not be leapt over.
doubling(N, _, N).
doubling(N0, Limit, N) :- N0 < Limit, N1 is N0 + N0, doubling(N1, Limit, N).

around(Centre, Reach, Loop, Offset) :-
    Low is Centre - Reach,
    High is Centre + Reach,
    call(Loop, Low, High, N),
    Offset is N - Low.

% Chains. What they build on their way is collected while other machines share the older heap.

odometer(Wheels, Wheels).
odometer(Wheels0, Wheels) :- turn(Wheels0, Wheels1), odometer(Wheels1, Wheels).

turn([Wheel|Wheels], Turned) :-
    (   Wheel < 2
    ->  Next is Wheel + 1, Turned = [Next|Wheels]
    ;   Turned = [0|Rest], turn(Wheels, Rest)
    ).

pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).

picked(Walker, Length, Value) :-
    numlist(1, Length, List),
    call(Walker, X, List, [First, Second|_]),
    digest([First, Second], X, Value).

% Half a kilobyte in one call.
bulky(N, Term) :- functor(Term, bulk, 64), arg(64, Term, N).

littering(N, N).
littering(N0, N) :- N0 > 0, bulky(N0, Term), arg(64, Term, N1), N2 is N1 - 1, littering(N2, N).

hoarding(_, [Newer, Older|_], N) :- arg(64, Newer, A), arg(64, Older, B), mix(A, B, N).
hoarding(N0, Terms, N) :- N0 > 0, bulky(N0, Term), N1 is N0 - 1, hoarding(N1, [Term|Terms], N).

% These four make old cells point to young terms.

overwriting(_, S, N) :- arg(4, S, [N|_]).
overwriting(N0, S, N) :-
    N0 > 0, bulky(N0, _), arg(4, S, [Last|_]), setarg(4, S, [N0, Last]),
    N1 is N0 - 1, overwriting(N1, S, N).

assigning(N0, N) :- b_getval(chained, [Last]), mix(N0, Last, N).
assigning(N0, N) :- N0 > 0, bulky(N0, _), b_setval(chained, [N0]), N1 is N0 - 1, assigning(N1, N).

delaying(N, _, N).
delaying(N0, Variable, N) :-
    N0 > 0, bulky(N0, Term), freeze(Variable, arg(64, Term, N0)),
    N1 is N0 - 1, delaying(N1, Variable, N).

binding(_, [First|_], N) :- nonvar(First), arg(64, First, N).
binding([Term|Terms], All, N) :- length(Terms, Left), bulky(Left, Term), binding(Terms, All, N).

% A pile: all its choice points are there before its first answer.

piling(N0, N) :- N0 > 0, N1 is N0 - 1, piling(N1, N).
piling(N, N).

% Generators that leave their own predicate, or end half-way.

ping(N, N).
ping(N0, N) :- N0 > 0, N1 is N0 - 1, pong(N1, N).

pong(N0, N) :- N is N0 + 50.
pong(N0, N) :- N0 > 0, N1 is N0 - 1, ping(N1, N).

cutting(Stop, Stop, N) :- !, N = Stop.
cutting(N, _, N).
cutting(N0, Stop, N) :- N1 is N0 + 1, cutting(N1, Stop, N).

% The cut is in a branch, which skipping does not run.
cutting_after(N0, Stop, N) :- mix(N0, 0, N), ( N0 =:= Stop, ! ; true ).
cutting_after(N0, Stop, N) :- N1 is N0 + 1, cutting_after(N1, Stop, N).

throwing(N, _, N).
throwing(N0, Stop, N) :- ( N0 =:= Stop -> throw(ball(N0)) ; N1 is N0 + 1 ), throwing(N1, Stop, N).

% Many clauses, and tables. entry/3 is too long to be compiled as clauses.

rule(_, 1).  rule(1, 2).  rule(_, 3).  rule(2, 4).  rule(_, 5).  rule(3, 6).  rule(_, 7).
rule(In, N) :- mix(In, 8, N).
rule(_, N) :- coin(N).
rule(In, 10) :- In mod 2 =:= 0.
rule(_, 11).  rule(1, 12).  rule(_, 13).  rule(2, 14).  rule(_, 15).  rule(3, 16).
rule(In, 17) :- In mod 3 =:= 0, !.
rule(_, 18).  rule(_, 19).  rule(1, 20).  rule(_, 21).  rule(_, 22).

entry(1, f(1, 0), 0).  entry(2, f(1, 1), 37).  entry(3, f(1, 2), 74).  entry(1, f(2, 3), 10).
entry(2, f(2, 4), 47).  entry(3, f(2, 5), 84).  entry(1, f(3, 6), 20).  entry(2, f(3, 0), 57).
entry(3, f(3, 1), 94).  entry(1, f(1, 2), 30).  entry(2, f(1, 3), 67).  entry(3, f(1, 4), 3).
entry(1, f(2, 5), 40).  entry(2, f(2, 6), 77).  entry(3, f(2, 0), 13).  entry(1, f(3, 1), 50).
entry(2, f(3, 2), 87).  entry(3, f(3, 3), 23).  entry(1, f(1, 4), 60).  entry(2, f(1, 5), 97).
entry(3, f(1, 6), 33).  entry(1, f(2, 0), 70).  entry(2, f(2, 1), 6).  entry(3, f(2, 2), 43).
entry(1, f(3, 3), 80).  entry(2, f(3, 4), 16).  entry(3, f(3, 5), 53).  entry(1, f(1, 6), 90).
entry(2, f(1, 0), 26).  entry(3, f(1, 1), 63).  entry(1, f(2, 2), 100).  entry(2, f(2, 3), 36).
entry(3, f(2, 4), 73).  entry(1, f(3, 5), 9).  entry(2, f(3, 6), 46).  entry(3, f(3, 0), 83).
entry(1, f(1, 1), 19).  entry(2, f(1, 2), 56).  entry(3, f(1, 3), 93).  entry(1, f(2, 4), 29).
entry(2, f(2, 5), 66).  entry(3, f(2, 6), 2).  entry(1, f(3, 0), 39).  entry(2, f(3, 1), 76).
entry(3, f(3, 2), 12).  entry(1, f(1, 3), 49).  entry(2, f(1, 4), 86).  entry(3, f(1, 5), 22).
entry(1, f(2, 6), 59).  entry(2, f(2, 0), 96).  entry(3, f(2, 1), 32).  entry(1, f(3, 2), 69).
entry(2, f(3, 3), 5).  entry(3, f(3, 4), 42).  entry(1, f(1, 5), 79).  entry(2, f(1, 6), 15).
entry(3, f(1, 0), 52).  entry(1, f(2, 1), 89).  entry(2, f(2, 2), 25).  entry(3, f(2, 3), 62).
entry(1, f(3, 4), 99).  entry(2, f(3, 5), 35).  entry(3, f(3, 6), 72).  entry(1, f(1, 0), 8).
entry(2, f(1, 1), 45).  entry(3, f(1, 2), 82).  entry(1, f(2, 3), 18).  entry(2, f(2, 4), 55).
entry(3, f(2, 5), 92).  entry(1, f(3, 6), 28).  entry(2, f(3, 0), 65).  entry(3, f(3, 1), 1).

% Some rows match any key.
:- dynamic(row/3).
:- forall(( entry(Key, Term, Value), Value < 70 ),
          ( Value mod 8 =:= 0 -> assertz(row(_, Term, Value)) ; assertz(row(Key, Term, Value)) )).

% Rules that differ only in their constants, in a table that has changed enough to share their code.
:- dynamic(formula/3).
:- forall(between(1, 300, _), ( assertz(formula(0, 0, 0)), retract(formula(0, 0, 0)) )).
:- forall(( entry(Key, f(1, Step), Value), Value < 50 ),
          assertz(( formula(Key, In, Out) :- In mod 3 =\= Step, ( mix(In, Value, Out) ; Out = Step ) ))).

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

link_files :-
    remove(2),
    file(1, One),
    file(2, Two),
    catch(link_file(One, Two, hard), error(_, _), true).

save_by_process(Index, Value) :-
    file(Index, File),
    atom_concat('cat > ', File, Command),
    open(pipe(Command), write, Stream),
    format(Stream, '~d. 7.~n', [Value]),
    close(Stream).

piped_digest(Index, In, Out) :-
    file(Index, File),
    process_create('/bin/cat', [File], [stdout(pipe(Stream)), stderr(null), process(Id)]),
    next(Stream, In, Next),
    read_stream_to_codes(Stream, _),
    close(Stream),
    process_wait(Id, exit(Status)),
    mix(Next, Status, Out).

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

% The same files as tables. Without builtins/formats these give the value of an error.
table_cell(Index, Length) :-
    file(Index, File),
    csv_read_file_row(File, Row, [separator(32), match_arity(false)]),
    arg(1, Row, Cell),
    atom_length(Cell, Length).

table_row(Stream, In, Out) :-
    catch(( csv_options(Format, [arity(2)]), csv_read_row(Stream, Row, Format) ), error(_, _),
          Row = faulty),
    weighed(Row, In, Out).

input_stream(Stream) :- stream_property(Stream, mode(read)), Stream \== '$stream'(0).

stream_number(Stream, In, Out) :- Stream = '$stream'(Number) -> mix(In, Number, Out) ; Out = In.
