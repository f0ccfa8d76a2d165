% A compiler for a small imperative language, from characters to register code, which is then run.
% Answer: 891-933686

:- include('../support/rounds.pl').
:- include('../support/sets.pl').

main :- rounds(15, batch).

% Every program is compiled for a small and for a larger machine, and must print what is expected
% of it. The answer is the number of instructions and a checksum of the code and its output.
batch(Size-Sum) :-
    findall(job(Name, Registers), ( source(Name, _, _), member(Registers, [3, 8]) ), Jobs),
    run_jobs(Jobs, 0, Size, 0, Sum).

run_jobs([], Size, Size, Sum, Sum).
run_jobs([job(Name, Registers)|Jobs], Size0, Size, Sum0, Sum) :-
    source(Name, Expected, Lines),
    catch(( compile_program(Lines, Registers, Routines), execute(Routines, Outcome) ),
          rejected(Reason),
          ( Routines = [], Outcome = rejected(Reason) )),
    (   Outcome == Expected
    ->  true
    ;   throw(wrong_outcome(Name, Registers, Outcome))
    ),
    measure(Routines, Size0, Size1, Sum0, Sum1),
    checksum(Outcome, Sum1, Sum2),
    run_jobs(Jobs, Size1, Size, Sum2, Sum).

measure([], Size, Size, Sum, Sum).
measure([_-Code|Routines], Size0, Size, Sum0, Sum) :-
    functor(Code, _, Length),
    Size1 is Size0 + Length,
    checksum(Code, Sum0, Sum1),
    measure(Routines, Size1, Size, Sum1, Sum).

checksum(Term, Sum0, Sum) :-
    (   integer(Term)
    ->  Sum is (Sum0 * 31 + Term) mod 1000003
    ;   Term =.. [_|Arguments],
        checksum_all(Arguments, Sum0, Sum)
    ).

checksum_all([], Sum0, Sum) :- Sum is Sum0 + 1.
checksum_all([Term|Terms], Sum0, Sum) :-
    checksum(Term, Sum0, Sum1),
    checksum_all(Terms, Sum1, Sum).

compile_program(Lines, Registers, Routines) :-
    scan_lines(Lines, Tokens),
    parse_program(Tokens, Definitions),
    check_program(Definitions, Functions),
    maplist(compile_function(Registers), Functions, Routines).

compile_function(Registers, function(Name, Parameters, Body0), Name-Code) :-
    simplify_statement(Body0, Body),
    phrase(lower_function(Parameters, Body), Linear),
    basic_blocks(Linear, Blocks0),
    maplist(number_values, Blocks0, Blocks1),
    reachable_blocks(Blocks1, Blocks2),
    liveness(Blocks2, Liveness),
    phrase(live_code(Blocks2, Liveness), Annotated),
    allocate(Annotated, Registers, Homes),
    phrase(emit(Annotated, Homes), Rough),
    peephole(Rough, Polished),
    assemble(Polished, Code).

% ---- Ordered sets, and maps as binary search trees

set_minus([], _, []).
set_minus([X|Xs], Ys, Set) :-
    (   memberchk(X, Ys)
    ->  Set = Rest
    ;   Set = [X|Rest]
    ),
    set_minus(Xs, Ys, Rest).

map_get(node(Key0, Value0, Left, Right), Key, Value) :-
    compare(Order, Key, Key0),
    (   Order = (=) -> Value = Value0
    ;   Order = (<) -> map_get(Left, Key, Value)
    ;   map_get(Right, Key, Value)
    ).

map_put(empty, Key, Value, node(Key, Value, empty, empty)).
map_put(node(Key0, Value0, Left, Right), Key, Value, Map) :-
    compare(Order, Key, Key0),
    (   Order = (=) -> Map = node(Key, Value, Left, Right)
    ;   Order = (<) -> Map = node(Key0, Value0, New, Right), map_put(Left, Key, Value, New)
    ;   Map = node(Key0, Value0, Left, New), map_put(Right, Key, Value, New)
    ).

map_get(Map, Key, Default, Value) :-
    (   map_get(Map, Key, Found)
    ->  Value = Found
    ;   Value = Default
    ).

% ---- Tokens

scan_lines([], []).
scan_lines([Line|Lines], Tokens) :-
    atom_codes(Line, Codes),
    phrase(tokens(Tokens, Rest), Codes),
    scan_lines(Lines, Rest).

tokens(Tokens, Tail) --> [32], !, tokens(Tokens, Tail).
tokens(Tail, Tail) --> [0'#], !, rest_of_line.
tokens([Token|Tokens], Tail) --> token(Token), !, tokens(Tokens, Tail).
tokens(_, _) --> [Code], !, { char_code(Char, Code), throw(rejected(character(Char))) }.
tokens(Tail, Tail) --> [].

rest_of_line --> [_], !, rest_of_line.
rest_of_line --> [].

token(number(Value)) --> digit(First), digits(First, Value).
token(Token) -->
    letter(First), name_codes(Rest),
    { atom_codes(Name, [First|Rest]), ( keyword(Name) -> Token = Name ; Token = id(Name) ) }.
token(Symbol) --> [First, Second], { digraph(First, Second, Symbol) }.
token(Symbol) --> [Code], { char_code(Char, Code), symbol(Char, Symbol) }.

digit(Weight) --> [Code], { Code >= 0'0, Code =< 0'9, Weight is Code - 0'0 }.

digits(Value0, Value) --> digit(Weight), !, { Next is Value0 * 10 + Weight }, digits(Next, Value).
digits(Value, Value) --> [].

letter(Code) --> [Code], { Code >= 0'a, Code =< 0'z -> true ; Code =:= 0'_ }.

name_codes([Code|Codes]) --> letter(Code), !, name_codes(Codes).
name_codes([]) --> [].

keyword(fun).  keyword(array).  keyword(var).  keyword(if).  keyword(else).  keyword(while).
keyword(for).  keyword(to).  keyword(return).  keyword(print).  keyword(int).  keyword(bool).
keyword(true).  keyword(false).  keyword(and).  keyword(or).  keyword(not).

digraph(0'=, 0'=, eq).  digraph(0'!, 0'=, ne).  digraph(0'<, 0'=, le).  digraph(0'>, 0'=, ge).

symbol(+, add).  symbol(-, sub).  symbol(*, mul).  symbol(/, quot).  symbol('%', rest).
symbol(<, lt).  symbol(>, gt).  symbol(=, becomes).  symbol(:, colon).  symbol(;, semicolon).
symbol(',', comma).  symbol('(', '(').  symbol(')', ')').  symbol('[', '[').  symbol(']', ']').
symbol('{', begin).  symbol('}', end).

% ---- Parsing, by recursive descent and precedence climbing

parse_program(Tokens, Definitions) :-
    (   phrase(definitions(Definitions), Tokens)
    ->  true
    ;   throw(rejected(syntax))
    ).

expect(Token) --> [Token], !.
expect(Token) --> { throw(rejected(expected(Token))) }.

definitions([Definition|Definitions]) --> definition(Definition), !, definitions(Definitions).
definitions([]) --> [].

definition(array(Name)) --> [array, id(Name)], expect(semicolon).
definition(function(Name, Parameters, Type, Body)) -->
    [fun, id(Name), '('], parameters(Parameters), expect(')'), annotation(Type), compound(Body).

parameters([Name-Type|Parameters]) -->
    [id(Name)], !, annotation(Type),
    ( [comma] -> parameters(Parameters) ; { Parameters = [] } ).
parameters([]) --> [].

annotation(Type) --> [colon], !, type_name(Type).
annotation(int) --> [].

type_name(int) --> [int].
type_name(bool) --> [bool].

compound(sequence(Statements)) --> expect(begin), statements(Statements), expect(end).

statements([Statement|Statements]) --> statement(Statement), !, statements(Statements).
statements([]) --> [].

statement(declare(Name, Value)) --> [var, id(Name)], right_side(Value).
statement(if(Test, Then, Else)) --> [if], expression(Test), compound(Then), else_part(Else).
statement(while(Test, Body)) --> [while], expression(Test), compound(Body).
statement(for(Name, From, To, Body)) -->
    [for, id(Name)], expect(becomes), expression(From), expect(to), expression(To), compound(Body).
statement(return(Value)) --> [return], expression(Value), expect(semicolon).
statement(print(Value)) --> [print], expression(Value), expect(semicolon).
statement(store(Name, Index, Value)) --> [id(Name)], subscript(Index), right_side(Value).
statement(discard(call(Name, Arguments))) --> [id(Name)], actuals(Arguments), expect(semicolon).
statement(assign(Name, Value)) --> [id(Name)], right_side(Value).

right_side(Value) --> expect(becomes), expression(Value), expect(semicolon).

else_part(Else) --> [else], !, ( statement(Else) -> [] ; compound(Else) ).
else_part(sequence([])) --> [].

expression(Tree) --> expression(1, Tree).

expression(Level, Tree) --> operand(Left), operations(Level, Left, Tree).

operations(Level, Left, Tree) -->
    [Operator], { operator(Operator, Precedence, _), Precedence >= Level }, !,
    { Tighter is Precedence + 1 },
    expression(Tighter, Right),
    operations(Level, binary(Operator, Left, Right), Tree).
operations(_, Tree, Tree) --> [].

operator(or, 1, logical).  operator(and, 2, logical).
operator(eq, 3, relation).  operator(ne, 3, relation).  operator(lt, 3, relation).
operator(le, 3, relation).  operator(gt, 3, relation).  operator(ge, 3, relation).
operator(add, 4, arithmetic).  operator(sub, 4, arithmetic).  operator(mul, 5, arithmetic).
operator(quot, 5, arithmetic).  operator(rest, 5, arithmetic).

operand(const(Value)) --> [number(Value)].
operand(truth(1)) --> [true].
operand(truth(0)) --> [false].
operand(not(Tree)) --> [not], expression(3, Tree).
operand(binary(sub, const(0), Tree)) --> [sub], operand(Tree).
operand(Tree) --> ['('], expression(Tree), expect(')').
operand(Tree) -->
    [id(Name)],
    (   subscript(Index) -> { Tree = element(Name, Index) }
    ;   actuals(Arguments) -> { Tree = call(Name, Arguments) }
    ;   { Tree = variable(Name) }
    ).

subscript(Index) --> ['['], expression(Index), expect(']').

actuals([]) --> ['(', ')'], !.
actuals(Arguments) --> ['('], expressions(Arguments), expect(')').

expressions([Tree|Trees]) --> expression(Tree), ( [comma] -> expressions(Trees) ; { Trees = [] } ).

% ---- Checking. A scope is a list of Name-Meaning. A local is numbered by its depth in the scope.

check_program(Definitions, Functions) :-
    maplist(signature, Definitions, Globals),
    no_duplicates(Globals),
    resolve(main, Globals, function([], _)),
    check_functions(Definitions, Globals, Functions).

signature(array(Name), Name-array).
signature(function(Name, Parameters, Result, _), Name-function(Types, Result)) :-
    findall(Type, member(_-Type, Parameters), Types).

no_duplicates([]).
no_duplicates([Name-_|Entries]) :-
    (   memberchk(Name-_, Entries)
    ->  throw(rejected(duplicate(Name)))
    ;   no_duplicates(Entries)
    ).

resolve(Name, Scope, Meaning) :-
    (   memberchk(Name-Found, Scope)
    ->  ( Found = Meaning -> true ; throw(rejected(misused(Name))) )
    ;   throw(rejected(undeclared(Name)))
    ).

declare(Name, Type, v(Depth), Scope, [Name-local(v(Depth), Type)|Scope]) :- length(Scope, Depth).

declare_all([], [], Scope, Scope).
declare_all([Name-Type|Parameters], [Local|Locals], Scope0, Scope) :-
    declare(Name, Type, Local, Scope0, Scope1),
    declare_all(Parameters, Locals, Scope1, Scope).

check_functions([], _, []).
check_functions([array(_)|Definitions], Globals, Functions) :-
    check_functions(Definitions, Globals, Functions).
check_functions([function(Name, Parameters, Result, Body0)|Definitions], Globals,
                [function(Name, Locals, Body)|Functions]) :-
    no_duplicates(Parameters),
    declare_all(Parameters, Locals, [return-Result|Globals], Scope),
    check(Body0, Scope, _, Body),
    check_functions(Definitions, Globals, Functions).

check(sequence(Statements0), Scope, Scope, sequence(Statements)) :-
    check_all(Statements0, Scope, Statements).
check(declare(Name, Value0), Scope0, Scope, assign(Local, Value)) :-
    infer(Value0, Scope0, Type, Value),
    declare(Name, Type, Local, Scope0, Scope).
check(assign(Name, Value0), Scope, Scope, assign(Local, Value)) :-
    resolve(Name, Scope, local(Local, Type)),
    demand(Scope, Type, Value0, Value).
check(store(Name, Index0, Value0), Scope, Scope, store(Name, Index, Value)) :-
    resolve(Name, Scope, array),
    demand(Scope, int, Index0, Index),
    demand(Scope, int, Value0, Value).
check(if(Test0, Then0, Else0), Scope, Scope, if(Test, Then, Else)) :-
    demand(Scope, bool, Test0, Test),
    check(Then0, Scope, _, Then),
    check(Else0, Scope, _, Else).
check(while(Test0, Body0), Scope, Scope, while(Test, Body)) :-
    demand(Scope, bool, Test0, Test),
    check(Body0, Scope, _, Body).
check(for(Name, From, To, Body), Scope, Scope, Loop) :-
    Step = assign(Name, binary(add, variable(Name), const(1))),
    Test = binary(le, variable(Name), variable(to)),
    check(sequence([declare(to, To), declare(Name, From), while(Test, sequence([Body, Step]))]),
          Scope, _, Loop).
check(return(Value0), Scope, Scope, return(Value)) :-
    resolve(return, Scope, Type),
    demand(Scope, Type, Value0, Value).
check(print(Value0), Scope, Scope, print(Value)) :- infer(Value0, Scope, _, Value).
check(discard(Value0), Scope, Scope, discard(Value)) :- infer(Value0, Scope, _, Value).

check_all([], _, []).
check_all([Statement0|Statements0], Scope0, [Statement|Statements]) :-
    check(Statement0, Scope0, Scope, Statement),
    check_all(Statements0, Scope, Statements).

demand(Scope, Wanted, Tree0, Tree) :-
    infer(Tree0, Scope, Found, Tree),
    (   Found == Wanted
    ->  true
    ;   throw(rejected(type(Wanted, Found)))
    ).

infer(const(Value), _, int, const(Value)).
infer(truth(Value), _, bool, const(Value)).
infer(variable(Name), Scope, Type, Local) :- resolve(Name, Scope, local(Local, Type)).
infer(element(Name, Index0), Scope, int, element(Name, Index)) :-
    resolve(Name, Scope, array),
    demand(Scope, int, Index0, Index).
infer(not(Tree0), Scope, bool, not(Tree)) :- demand(Scope, bool, Tree0, Tree).
infer(binary(Operator, Left0, Right0), Scope, Type, binary(Operator, Left, Right)) :-
    operator(Operator, _, Class),
    class_types(Class, OperandType, Type),
    demand(Scope, OperandType, Left0, Left),
    demand(Scope, OperandType, Right0, Right).
infer(call(Name, Arguments0), Scope, Type, call(Name, Arguments)) :-
    resolve(Name, Scope, function(Types, Type)),
    (   maplist(demand(Scope), Types, Arguments0, Arguments)
    ->  true
    ;   throw(rejected(arity(Name)))
    ).

class_types(logical, bool, bool).
class_types(relation, int, bool).
class_types(arithmetic, int, int).

% ---- Simplification of trees

simplify_statement(sequence(Statements0), sequence(Statements)) :-
    maplist(simplify_statement, Statements0, Statements).
simplify_statement(assign(Local, Value0), assign(Local, Value)) :- simplify(Value0, Value).
simplify_statement(store(Name, Index0, Value0), store(Name, Index, Value)) :-
    simplify(Index0, Index),
    simplify(Value0, Value).
simplify_statement(if(Test0, Then0, Else0), Statement) :-
    simplify(Test0, Test),
    simplify_statement(Then0, Then),
    simplify_statement(Else0, Else),
    choose_branch(Test, Then, Else, Statement).
simplify_statement(while(Test0, Body0), while(Test, Body)) :-
    simplify(Test0, Test),
    simplify_statement(Body0, Body).
simplify_statement(return(Value0), return(Value)) :- simplify(Value0, Value).
simplify_statement(print(Value0), print(Value)) :- simplify(Value0, Value).
simplify_statement(discard(Value0), discard(Value)) :- simplify(Value0, Value).

choose_branch(const(1), Then, _, Then) :- !.
choose_branch(const(0), _, Else, Else) :- !.
choose_branch(Test, Then, Else, if(Test, Then, Else)).

simplify(const(Value), const(Value)).
simplify(v(Number), v(Number)).
simplify(element(Name, Index0), element(Name, Index)) :- simplify(Index0, Index).
simplify(call(Name, Trees0), call(Name, Trees)) :- maplist(simplify, Trees0, Trees).
simplify(not(Tree0), Tree) :- simplify(Tree0, Tree1), negate(Tree1, Tree).
simplify(binary(Operator, Left0, Right0), Tree) :-
    simplify(Left0, Left),
    simplify(Right0, Right),
    combine(Operator, Left, Right, Tree).

negate(const(Value), const(Other)) :- !, Other is 1 - Value.
negate(not(Tree), Tree) :- !.
negate(binary(Relation, A, B), binary(Opposite, A, B)) :- opposite(Relation, Opposite), !.
negate(Tree, not(Tree)).

opposite(eq, ne).  opposite(ne, eq).  opposite(lt, ge).
opposite(ge, lt).  opposite(gt, le).  opposite(le, gt).

combine(Operator, const(A), const(B), const(Value)) :- calculate(Operator, A, B, Value), !.
combine(Operator, const(A), Right, Tree) :-
    commutative(Operator), !,
    combine(Operator, Right, const(A), Tree).
combine(Operator, Left, Right, Tree) :- identity(Operator, Left, Right, Tree), !.
combine(sub, Left, const(A), Tree) :- !, B is -A, combine(add, Left, const(B), Tree).
combine(Operator, binary(Operator, Left, const(A)), const(B), Tree) :-
    commutative(Operator), !,
    calculate(Operator, A, B, Value),
    combine(Operator, Left, const(Value), Tree).
combine(Operator, Left, Right, binary(Operator, Left, Right)).

commutative(add).  commutative(mul).

identity(add, Tree, const(0), Tree).
identity(sub, Tree, Tree, const(0)) :- pure(Tree).
identity(mul, Tree, const(1), Tree).
identity(mul, Tree, const(0), const(0)) :- pure(Tree).
identity(quot, Tree, const(1), Tree).
identity(and, const(1), Tree, Tree).
identity(and, const(0), _, const(0)).
identity(or, const(0), Tree, Tree).
identity(or, const(1), _, const(1)).

pure(const(_)).
pure(v(_)).
pure(element(_, Index)) :- pure(Index).
pure(binary(_, Left, Right)) :- pure(Left), pure(Right).

calculate(add, A, B, Value) :- Value is A + B.
calculate(sub, A, B, Value) :- Value is A - B.
calculate(mul, A, B, Value) :- Value is A * B.
calculate(quot, A, B, Value) :- B =\= 0, Value is A // B.
calculate(rest, A, B, Value) :- B =\= 0, Value is A rem B.
calculate(Relation, A, B, Value) :-
    opposite(Relation, _),
    ( related(Relation, A, B) -> Value = 1 ; Value = 0 ).

related(eq, A, B) :- A =:= B.
related(ne, A, B) :- A =\= B.
related(lt, A, B) :- A < B.
related(le, A, B) :- A =< B.
related(gt, A, B) :- A > B.
related(ge, A, B) :- A >= B.

% ---- Lowering to three-address code. One counter numbers the temporaries and the labels.

lower_function(Parameters, Body) -->
    [label(0)], receive(Parameters, 1), lower(Body, 1, _), [return(const(0))].

receive([], _) --> [].
receive([Local|Locals], Position) -->
    [parameter(Local, Position)], { Next is Position + 1 }, receive(Locals, Next).

fresh(Number, Number, Next) --> { Next is Number + 1 }.

lower(sequence(Statements), N0, N) --> lower_all(Statements, N0, N).
lower(assign(Local, Tree), N0, N) --> value(Tree, Value, N0, N), [move(Local, Value)].
lower(store(Name, IndexTree, Tree), N0, N) -->
    values([IndexTree, Tree], [Index, Value], N0, N), [store(Name, Index, Value)].
lower(if(Test, Then, Else), N0, N) -->
    fresh(Yes, N0, N1), fresh(No, N1, N2), fresh(Done, N2, N3),
    condition(Test, Yes, No, N3, N4),
    [label(Yes)], lower(Then, N4, N5), [jump(Done), label(No)], lower(Else, N5, N), [label(Done)].
lower(while(Test, Body), N0, N) -->
    fresh(Top, N0, N1), fresh(Yes, N1, N2), fresh(Done, N2, N3),
    [label(Top)], condition(Test, Yes, Done, N3, N4),
    [label(Yes)], lower(Body, N4, N), [jump(Top), label(Done)].
lower(return(Tree), N0, N) -->
    value(Tree, Value, N0, N1), fresh(After, N1, N), [return(Value), label(After)].
lower(print(Tree), N0, N) --> value(Tree, Value, N0, N), [print(Value)].
lower(discard(Tree), N0, N) --> value(Tree, _, N0, N).

lower_all([], N, N) --> [].
lower_all([Statement|Statements], N0, N) -->
    lower(Statement, N0, N1), lower_all(Statements, N1, N).

value(const(Value), const(Value), N, N) --> !.
value(v(Number), v(Number), N, N) --> !.
value(element(Name, Tree), t(T), N0, N) -->
    !, value(Tree, Index, N0, N1), fresh(T, N1, N), [load(t(T), Name, Index)].
value(call(Name, Trees), t(T), N0, N) -->
    !, values(Trees, Values, N0, N1), pass(Values), fresh(T, N1, N), [call(t(T), Name)].
value(binary(Operator, Left, Right), t(T), N0, N) -->
    { \+ operator(Operator, _, logical) }, !,
    values([Left, Right], [A, B], N0, N1), fresh(T, N1, N), [compute(t(T), Operator, A, B)].
value(Test, t(T), N0, N) -->
    fresh(T, N0, N1), lower(if(Test, assign(t(T), const(1)), assign(t(T), const(0))), N1, N).

values([], [], N, N) --> [].
values([Tree|Trees], [Value|Values], N0, N) -->
    value(Tree, Value, N0, N1), values(Trees, Values, N1, N).

pass([]) --> [].
pass([Value|Values]) --> pass(Values), [push(Value)].

condition(not(Test), Yes, No, N0, N) --> !, condition(Test, No, Yes, N0, N).
condition(binary(and, Left, Right), Yes, No, N0, N) -->
    !, fresh(Second, N0, N1), condition(Left, Second, No, N1, N2),
    [label(Second)], condition(Right, Yes, No, N2, N).
condition(binary(or, Left, Right), Yes, No, N0, N) -->
    !, fresh(Second, N0, N1), condition(Left, Yes, Second, N1, N2),
    [label(Second)], condition(Right, Yes, No, N2, N).
condition(binary(Relation, Left, Right), Yes, No, N0, N) -->
    !, values([Left, Right], [A, B], N0, N), [branch(Relation, A, B, Yes, No)].
condition(Tree, Yes, No, N0, N) --> condition(binary(ne, Tree, const(0)), Yes, No, N0, N).

% shape(?Instruction, ?Written, ?Read, ?Same, ?OtherWritten, ?OtherRead): Same is Instruction with
% other operands.
shape(move(D, A), [D], [A], move(E, X), [E], [X]).
shape(compute(D, Op, A, B), [D], [A, B], compute(E, Op, X, Y), [E], [X, Y]).
shape(load(D, Name, A), [D], [A], load(E, Name, X), [E], [X]).
shape(store(Name, A, B), [], [A, B], store(Name, X, Y), [], [X, Y]).
shape(parameter(D, Position), [D], [], parameter(E, Position), [E], []).
shape(push(A), [], [A], push(X), [], [X]).
shape(call(D, Name), [D], [], call(E, Name), [E], []).
shape(print(A), [], [A], print(X), [], [X]).
shape(return(A), [], [A], return(X), [], [X]).
shape(branch(Op, A, B, Yes, No), [], [A, B], branch(Op, X, Y, Yes, No), [], [X, Y]).
shape(jump(Label), [], [], jump(Label), [], []).
shape(label(Label), [], [], label(Label), [], []).

% ---- The flow graph

basic_blocks([], []).
basic_blocks([label(Label)|Linear], [block(Label, Code)|Blocks]) :-
    block_body(Linear, Code, Rest),
    basic_blocks(Rest, Blocks).

block_body([label(Label)|Rest], [jump(Label)], [label(Label)|Rest]) :- !.
block_body([Instruction|Rest], [Instruction], Rest) :- targets(Instruction, _), !.
block_body([Instruction|Linear], [Instruction|Code], Rest) :- block_body(Linear, Code, Rest).

targets(jump(Label), [Label]).
targets(branch(_, _, _, Yes, No), [Yes, No]).
targets(return(_), []).

successors([Last], Labels) :- !, targets(Last, Labels).
successors([_|Code], Labels) :- successors(Code, Labels).

reachable_blocks(Blocks, Reachable) :-
    visit([0], Blocks, [], Seen),
    keep_blocks(Blocks, Seen, Reachable).

visit([], _, Seen, Seen).
visit([Label|Labels], Blocks, Seen0, Seen) :-
    (   memberchk(Label, Seen0)
    ->  visit(Labels, Blocks, Seen0, Seen)
    ;   memberchk(block(Label, Code), Blocks),
        successors(Code, Next),
        append(Next, Labels, Pending),
        visit(Pending, Blocks, [Label|Seen0], Seen)
    ).

keep_blocks([], _, []).
keep_blocks([block(Label, Code)|Blocks], Seen, Kept) :-
    ( memberchk(Label, Seen) -> Kept = [block(Label, Code)|Rest] ; Kept = Rest ),
    keep_blocks(Blocks, Seen, Rest).

% ---- Copies, constants and common subexpressions within a block

number_values(block(Label, Code0), block(Label, Code)) :- propagate(Code0, [], Code).

propagate([], _, []).
propagate([Instruction0|Code0], Facts0, [Instruction|Code]) :-
    shape(Instruction0, Written, Read0, Instruction1, Written, Read),
    maplist(original(Facts0), Read0, Read),
    improve(Instruction1, Facts0, Instruction),
    forget(Written, Facts0, Facts1),
    learn(Instruction, Facts1, Facts),
    propagate(Code0, Facts, Code).

original(Facts, Operand, Original) :-
    ( memberchk(copy(Operand, Source), Facts) -> Original = Source ; Original = Operand ).

improve(compute(D, Op, const(A), const(B)), _, move(D, const(C))) :- calculate(Op, A, B, C), !.
improve(compute(D, Op, A, B), Facts, move(D, Old)) :- memberchk(result(Old, Op, A, B), Facts), !.
improve(branch(Relation, const(A), const(B), Yes, No), _, jump(Label)) :-
    !,
    ( related(Relation, A, B) -> Label = Yes ; Label = No ).
improve(Instruction, _, Instruction).

forget([], Facts, Facts).
forget([Operand], Facts0, Facts) :- unaffected(Facts0, Operand, Facts).

unaffected([], _, []).
unaffected([Fact|Facts], Operand, Kept) :-
    ( mentions(Fact, Operand) -> Kept = Rest ; Kept = [Fact|Rest] ),
    unaffected(Facts, Operand, Rest).

mentions(copy(D, A), Operand) :- ( Operand == D ; Operand == A ).
mentions(result(D, _, A, B), Operand) :- ( Operand == D ; Operand == A ; Operand == B ).

learn(move(D, A), Facts, [copy(D, A)|Facts]) :- D \== A, !.
learn(compute(D, Op, A, B), Facts, [result(D, Op, A, B)|Facts]) :- D \== A, D \== B, !.
learn(_, Facts, Facts).

% ---- Liveness: a map from each label to the variables that are live there

liveness(Blocks, Liveness) :-
    maplist(summarise, Blocks, Summaries),
    reverse(Summaries, Backwards),
    settle(Backwards, empty, Liveness).

summarise(block(Label, Code), summary(Label, Used, Defined, Successors)) :-
    uses_and_definitions(Code, Used, Defined),
    successors(Code, Successors).

uses_and_definitions([], [], []).
uses_and_definitions([Instruction|Code], Used, Defined) :-
    uses_and_definitions(Code, Used0, Defined0),
    live_before(Instruction, Used0, Written, Used),
    set_union(Written, Defined0, Defined).

live_before(Instruction, After, Written, Before) :-
    shape(Instruction, Written, Read, _, _, _),
    set_minus(After, Written, Surviving),
    add_variables(Read, Surviving, Before).

add_variables([], Set, Set).
add_variables([Operand|Operands], Set0, Set) :-
    ( Operand = const(_) -> Set1 = Set0 ; set_union([Operand], Set0, Set1) ),
    add_variables(Operands, Set1, Set).

settle(Summaries, Liveness0, Liveness) :-
    sweep(Summaries, Liveness0, Liveness1),
    (   Liveness1 == Liveness0
    ->  Liveness = Liveness1
    ;   settle(Summaries, Liveness1, Liveness)
    ).

sweep([], Liveness, Liveness).
sweep([summary(Label, Used, Defined, Successors)|Summaries], Liveness0, Liveness) :-
    live_out(Successors, Liveness0, Out),
    set_minus(Out, Defined, Through),
    set_union(Used, Through, In),
    map_put(Liveness0, Label, In, Liveness1),
    sweep(Summaries, Liveness1, Liveness).

live_out([], _, []).
live_out([Label|Labels], Liveness, Out) :-
    map_get(Liveness, Label, [], In),
    live_out(Labels, Liveness, Others),
    set_union(In, Others, Out).

% The instructions that matter, each paired with the variables that are live after it.
live_code([], _) --> [].
live_code([block(Label, Code)|Blocks], Liveness) -->
    { successors(Code, Successors),
      live_out(Successors, Liveness, Out),
      annotate([label(Label)|Code], Out, _, Annotated) },
    items(Annotated),
    live_code(Blocks, Liveness).

items([]) --> [].
items([Item|Items]) --> [Item], items(Items).

annotate([], Out, Out, []).
annotate([Instruction|Code], Out, Before, Annotated) :-
    annotate(Code, Out, After, Rest),
    (   only_writes(Instruction, Target),
        \+ memberchk(Target, After)
    ->  Before = After,
        Annotated = Rest
    ;   live_before(Instruction, After, _, Before),
        Annotated = [Instruction-After|Rest]
    ).

only_writes(move(D, _), D).
only_writes(compute(D, _, _, _), D).
only_writes(load(D, _, _), D).
only_writes(parameter(D, _), D).

% ---- Register allocation by optimistic graph colouring, after Chaitin and Briggs. Colours beyond
% the number of registers are slots in the frame.

allocate(Annotated, Registers, Homes) :-
    phrase(conflicts(Annotated), Edges),
    sort(Edges, Sorted),
    adjacency(Sorted, Graph),
    findall(Pair, ( member(move(A, B)-_, Annotated), member(Pair, [A-B, B-A]) ), Moves),
    elimination_order(Graph, Registers, [], Stack),
    colour(Stack, Moves, Registers, empty, Homes).

% A variable is its own neighbour, so that one without conflicts is in the graph too.
conflicts([]) --> [].
conflicts([Instruction-Live|Annotated]) -->
    (   { shape(Instruction, [Target], _, _, _, _) }
    ->  { Instruction = move(_, Source) -> set_minus(Live, [Source], Others) ; Others = Live },
        [Target-Target], edges(Others, Target)
    ;   []
    ),
    conflicts(Annotated).

edges([], _) --> [].
edges([Other|Others], Target) --> [Target-Other, Other-Target], edges(Others, Target).

adjacency([], []).
adjacency([Node-First|Edges], [Node-[First|Neighbours]|Graph]) :-
    same_node(Edges, Node, Neighbours, Rest),
    adjacency(Rest, Graph).

same_node([Node-Other|Edges], Node, [Other|Others], Rest) :-
    !,
    same_node(Edges, Node, Others, Rest).
same_node(Rest, _, [], Rest).

elimination_order([], _, Stack, Stack) :- !.
elimination_order(Graph, Registers, Stack0, Stack) :-
    split_by_degree(Graph, Registers, Easy, Hard),
    (   Easy == []
    ->  most_constrained(Hard, Victim, Remaining),
        Removed = [Victim]
    ;   Removed = Easy,
        Remaining = Hard
    ),
    findall(Node, member(Node-_, Removed), Nodes),
    maplist(disconnect(Nodes), Remaining, Smaller),
    append(Removed, Stack0, Stack1),
    elimination_order(Smaller, Registers, Stack1, Stack).

split_by_degree([], _, [], []).
split_by_degree([Entry|Graph], Registers, Easy, Hard) :-
    degree(Entry, Degree-_),
    (   Degree < Registers
    ->  Easy = [Entry|Easy1], Hard = Hard1
    ;   Easy = Easy1, Hard = [Entry|Hard1]
    ),
    split_by_degree(Graph, Registers, Easy1, Hard1).

degree(Node-Neighbours, Degree-Node) :- length(Neighbours, Count), Degree is Count - 1.

most_constrained(Graph, Node-Neighbours, Remaining) :-
    maplist(degree, Graph, Degrees),
    keysort(Degrees, Ascending),
    reverse(Ascending, [_-Node|_]),
    select(Node-Neighbours, Graph, Remaining),
    !.

disconnect(Nodes, Node-Neighbours0, Node-Neighbours) :- set_minus(Neighbours0, Nodes, Neighbours).

colour([], _, _, Homes, Homes).
colour([Node-Neighbours|Stack], Moves, Registers, Homes0, Homes) :-
    occupied(Neighbours, Homes0, Taken),
    candidate_home(Node, Moves, Registers, Homes0, Home),
    \+ memberchk(Home, Taken),
    !,
    map_put(Homes0, Node, Home, Homes1),
    colour(Stack, Moves, Registers, Homes1, Homes).

occupied([], _, []).
occupied([Node|Nodes], Homes, Taken) :-
    ( map_get(Homes, Node, Home) -> Taken = [Home|Rest] ; Taken = Rest ),
    occupied(Nodes, Homes, Rest).

candidate_home(Node, Moves, _, Homes, r(Number)) :-
    member(Node-Partner, Moves),
    map_get(Homes, Partner, r(Number)).
candidate_home(_, _, Registers, _, r(Number)) :- between(1, Registers, Number).
candidate_home(_, _, _, _, slot(Number)) :- between(1, 1000, Number).

% ---- Machine code. Only a move may touch a slot; two scratch registers serve the rest.

emit([], _) --> [].
emit([Instruction0-_|Annotated], Homes) -->
    { shape(Instruction0, Written0, Read0, Instruction, Written, Read) },
    fetch_operands(Read0, Homes, 1, Read),
    select_instruction(Instruction),
    save_result(Written0, Homes, Written),
    emit(Annotated, Homes).

fetch_operands([], _, _, []) --> [].
fetch_operands([Operand|Operands], Homes, Scratch, [Place|Places]) -->
    { map_get(Homes, Operand, Operand, Home), Next is Scratch + 1 },
    (   { Home = slot(_) }
    ->  { Place = scratch(Scratch) }, [move(Place, Home)]
    ;   { Place = Home }
    ),
    fetch_operands(Operands, Homes, Next, Places).

select_instruction(branch(Op, A, B, Yes, No)) --> !, [jump_if(Op, A, B, Yes), jump(No)].
select_instruction(Instruction) --> [Instruction].

save_result([], _, []) --> [].
save_result([Target], Homes, [Place]) -->
    { map_get(Homes, Target, Home) },
    (   { Home = slot(_) }
    ->  { Place = scratch(1) }, [move(Home, Place)]
    ;   { Place = Home }
    ).

% ---- Peephole optimisation, repeated until nothing changes

peephole(Code0, Code) :-
    findall(From-To, append(_, [label(From), jump(To)|_], Code0), Shortcuts),
    retarget(Code0, Shortcuts, Code1, Wanted),
    polish(Code1, Wanted, Code2),
    ( Code2 == Code0 -> Code = Code2 ; peephole(Code2, Code) ).

retarget([], _, [], []).
retarget([Instruction0|Code0], Shortcuts, [Instruction|Code], Wanted) :-
    (   transfer(Instruction0, From, Instruction, To)
    ->  ( memberchk(From-Further, Shortcuts) -> To = Further ; To = From ),
        Wanted = [To|Rest]
    ;   Instruction = Instruction0,
        Wanted = Rest
    ),
    retarget(Code0, Shortcuts, Code, Rest).

transfer(jump(From), From, jump(To), To).
transfer(jump_if(Op, A, B, From), From, jump_if(Op, A, B, To), To).

polish([], _, []).
polish([Instruction|Code0], Wanted, Code) :-
    (   rewrite(Instruction, Code0, Wanted, Better)
    ->  polish(Better, Wanted, Code)
    ;   Code = [Instruction|Rest],
        polish(Code0, Wanted, Rest)
    ).

rewrite(label(Label), Code, Wanted, Code) :- \+ memberchk(Label, Wanted).
rewrite(move(A, A), Code, _, Code).
rewrite(move(A, B), [move(B, A)|Code], _, [move(A, B)|Code]).
rewrite(move(scratch(N), A), [move(r(R), scratch(N))|Code], _, [move(r(R), A)|Code]).
rewrite(compute(D, mul, A, const(2)), Code, _, [compute(D, add, A, A)|Code]).
rewrite(jump(Label), [label(Label)|Code], _, [label(Label)|Code]).
rewrite(jump(Label), [Dead|Code], _, [jump(Label)|Code]) :- Dead \= label(_).
rewrite(return(A), [Dead|Code], _, [return(A)|Code]) :- Dead \= label(_).
rewrite(jump_if(Relation, A, B, Yes), [jump(No), label(Yes)|Code], _,
        [jump_if(Opposite, A, B, No), label(Yes)|Code]) :-
    opposite(Relation, Opposite).

% ---- Assembly: labels become positions in one term

assemble(Symbolic, Code) :-
    locate(Symbolic, 1, Bare, Addresses),
    maplist(patch(Addresses), Bare, Patched),
    Code =.. [code|Patched].

locate([], _, [], []).
locate([label(Label)|Code], Address, Bare, [Label-Address|Addresses]) :-
    !,
    locate(Code, Address, Bare, Addresses).
locate([Instruction|Code], Address, [Instruction|Bare], Addresses) :-
    Next is Address + 1,
    locate(Code, Next, Bare, Addresses).

patch(Addresses, Instruction0, Instruction) :-
    (   transfer(Instruction0, Label, Instruction, Address)
    ->  memberchk(Label-Address, Addresses)
    ;   Instruction = Instruction0
    ).

% ---- The machine. Every call has registers of its own. Arrays are unbounded and start as zeros.

execute(Routines, Output) :-
    invoke(main, [], Routines, _, world(empty, Output), world(_, [])).

invoke(Name, Arguments, Routines, Result, World0, World) :-
    memberchk(Name-Code, Routines),
    run(1, context(Code, Arguments, Routines), frame(empty, []), Result, World0, World).

run(Address, Context, Frame0, Result, World0, World) :-
    Context = context(Code, _, _),
    arg(Address, Code, Instruction),
    (   Instruction = return(Operand)
    ->  contents(Operand, Frame0, Result),
        World = World0
    ;   taken(Instruction, Frame0, Target)
    ->  run(Target, Context, Frame0, Result, World0, World)
    ;   step(Instruction, Context, Frame0, Frame, World0, World1),
        Next is Address + 1,
        run(Next, Context, Frame, Result, World1, World)
    ).

taken(jump(Target), _, Target).
taken(jump_if(Relation, A, B, Target), Frame, Target) :-
    contents(A, Frame, X),
    contents(B, Frame, Y),
    related(Relation, X, Y).

step(jump_if(_, _, _, _), _, Frame, Frame, World, World).
step(move(D, A), _, Frame0, Frame, World, World) :-
    contents(A, Frame0, Value),
    deposit(D, Value, Frame0, Frame).
step(compute(D, Operator, A, B), _, Frame0, Frame, World, World) :-
    contents(A, Frame0, X),
    contents(B, Frame0, Y),
    once(calculate(Operator, X, Y, Value)),
    deposit(D, Value, Frame0, Frame).
step(load(D, Name, A), _, Frame0, Frame, world(Memory, Output), world(Memory, Output)) :-
    contents(A, Frame0, Index),
    map_get(Memory, Index-Name, 0, Value),
    deposit(D, Value, Frame0, Frame).
step(store(Name, A, B), _, Frame, Frame, world(Memory0, Output), world(Memory, Output)) :-
    contents(A, Frame, Index),
    contents(B, Frame, Value),
    map_put(Memory0, Index-Name, Value, Memory).
step(parameter(D, Position), context(_, Arguments, _), Frame0, Frame, World, World) :-
    nth1(Position, Arguments, Value),
    deposit(D, Value, Frame0, Frame).
step(push(A), _, frame(Cells, Pushed), frame(Cells, [Value|Pushed]), World, World) :-
    contents(A, frame(Cells, Pushed), Value).
step(call(D, Name), context(_, _, Routines), frame(Cells, Pushed), Frame, World0, World) :-
    invoke(Name, Pushed, Routines, Value, World0, World),
    deposit(D, Value, frame(Cells, []), Frame).
step(print(A), _, Frame, Frame, world(Memory, [Value|Output]), world(Memory, Output)) :-
    contents(A, Frame, Value).

contents(const(Value), _, Value) :- !.
contents(Place, frame(Cells, _), Value) :- map_get(Cells, Place, Value).

deposit(Place, Value, frame(Cells0, Pushed), frame(Cells, Pushed)) :-
    map_put(Cells0, Place, Value, Cells).

% ---- source(?Name, ?Outcome, ?Lines): the programs, and what they print

source(number_theory, [21, 36, 445, 1, 0, 8], [
    'fun gcd(a, b) { while b != 0 { var r = a % b; a = b; b = r; } return a; }',
    'fun lcm(a, b) { return a / gcd(a, b) * b; }',
    'fun power(base, n, m) {  # by repeated squaring',
    '  var result = 1;',
    '  while n > 0 {',
    '    if n % 2 == 1 { result = result * base % m; }',
    '    base = base * base % m; n = n / 2;',
    '  }',
    '  return result;',
    '}',
    'fun prime(n): bool {',
    '  var d = 2;',
    '  while d * d <= n { if n % d == 0 { return false; } d = d + 1; }',
    '  return n >= 2;',
    '}',
    'fun hailstones(n) {',
    '  var steps = 0;',
    '  while not n == 1 {',
    '    if n % 2 == 0 { n = n / 2; } else { n = 3 * n + 1; }',
    '    steps = steps + 1;',
    '  }',
    '  return steps;',
    '}',
    'fun main() {',
    '  print gcd(1071, 462); print lcm(12, 18); print power(4, 13, 497);',
    '  print prime(31); print prime(35) or prime(1); print hailstones(6);',
    '}']).
source(sorting, [1, 4, 5, 8, 9, 3, -1], [
    'array data;',
    'fun sort(n) {',
    '  for i = 1 to n - 1 {',
    '    var key = data[i]; var j = i;',
    '    while j > 0 and data[j - 1] > key { data[j] = data[j - 1]; j = j - 1; }',
    '    data[j] = key;',
    '  }',
    '}',
    'fun find(key, low, high) {',
    '  if low > high { return -1; }',
    '  var middle = (low + high) / 2;',
    '  if data[middle] == key { return middle; }',
    '  else if data[middle] < key { return find(key, middle + 1, high); }',
    '  else { return find(key, low, middle - 1); }',
    '}',
    'fun main() {',
    '  for i = 0 to 4 { data[i] = (i * 7 + 5) % 11; }',
    '  data[4] = 9; sort(5);',
    '  for i = 0 to 4 { print data[i]; }',
    '  print find(8, 0, 4); print find(6, 0, 4);',
    '}']).
source(calendar, [1, 0, 61, 6, 4, 31], [
    'fun leap(year): bool { return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0); }',
    'fun days_in(month, long: bool) {',
    '  if month == 2 { if long { return 29; } return 28; }',
    '  if month == 4 or month == 6 or month == 9 or month == 11 { return 30; }',
    '  return 31;',
    '}',
    'fun ordinal(year, month, day) {',
    '  for m = 1 to month - 1 { day = day + days_in(m, leap(year)); }',
    '  return day;',
    '}',
    'fun weekday(year, month, day) {  # Sunday is 0',
    '  var past = year - 1;',
    '  return (past + past / 4 - past / 100 + past / 400 + ordinal(year, month, day)) % 7;',
    '}',
    'fun easter(year) {  # the Gregorian computus, as a day of March',
    '  var golden = year % 19 + 1; var century = year / 100 + 1;',
    '  var skipped = 3 * century / 4 - 12; var moon = (8 * century + 5) / 25 - 5;',
    '  var sunday = 5 * year / 4 - skipped - 10;',
    '  var epact = (11 * golden + 20 + moon - skipped) % 30;',
    '  if epact == 24 or epact == 25 and golden > 11 { epact = epact + 1; }',
    '  var full = 44 - epact;',
    '  if full < 21 { full = full + 30; }',
    '  return full + 7 - (sunday + full) % 7;',
    '}',
    'fun main() {',
    '  print leap(2000); print leap(1900); print ordinal(2024, 3, 1);',
    '  print weekday(2000, 1, 1); print weekday(1970, 1, 1); print easter(2024);',
    '}']).
source(algebra, [7, 10, 15, 22, -3, 86407, 12], [
    'array left; array product;',
    'fun square(n) {',
    '  for i = 0 to n - 1 { for j = 0 to n - 1 {',
    '    var sum = 0;',
    '    for k = 0 to n - 1 { sum = sum + left[i * n + k] * left[k * n + j]; }',
    '    product[i * n + j] = sum;',
    '  } }',
    '}',
    'fun determinant(a, b, c, d, e, f, g, h, i) {',
    '  return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);',
    '}',
    'fun folded(x) {',
    '  var unused = x * x + 3; var day = 24 * 60 * 60;',
    '  if 2 > 3 and x > 0 { print unused; }',
    '  return (x + 1 + 2 - 3) * 1 + 0 * x + (x - x) + day;',
    '}',
    'fun root(n) {',
    '  var x = n / 8;',
    '  while true { var y = (x + n / x) / 2; if y >= x { return x; } x = y; }',
    '}',
    'fun main() {',
    '  for i = 0 to 3 { left[i] = i + 1; }',
    '  square(2);',
    '  for i = 0 to 3 { print product[i]; }',
    '  print determinant(1, 2, 3, 4, 5, 6, 7, 8, 10); print folded(7); print root(150);',
    '}']).
source(unfinished, rejected(expected(semicolon)), ['fun main() { var x = 1 print x; }']).
source(out_of_scope, rejected(undeclared(y)), ['fun main() { if true { var y = 1; } print y; }']).
source(ill_typed, rejected(type(bool, int)), ['fun main() { var n = 3; while n { n = n - 1; } }']).
source(miscounted, rejected(arity(f)), ['fun f(a, b) { return a; } fun main() { print f(1); }']).
