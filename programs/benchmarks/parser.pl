% A DCG front end for a small imperative language: characters to tokens to a syntax tree.
% Answer: 14600-300

:- include('support/rounds.pl').

main :- rounds(25, parsed).

parsed(Tokens-Declarations) :-
    phrase(copies(100), Codes),
    phrase(tokens(TokenList), Codes),
    phrase(declarations(Tree), TokenList),
    length(TokenList, Tokens),
    length(Tree, Declarations).

% The source text

copies(0) --> !.
copies(N) --> { findall(Line, line(Line), Lines), M is N - 1 }, lines(Lines), copies(M).

lines([]) --> [].
lines([Line|Lines]) --> { atom_codes(Line, Codes) }, codes(Codes), [10], lines(Lines).

codes([]) --> [].
codes([Code|Codes]) --> [Code], codes(Codes).

line('# Counts the primes below a limit, and sums their digits.').
line('var limit := 10000;').
line('function digit_sum(number) {').
line('  var total := 0;').
line('  while number > 0 do { total := total + number % 10; number := number / 10; }').
line('  return total;').
line('}').
line('function sieve(flags, size) {').
line('  for i := 2 to size - 1 do {').
line('    if flags[i] = 0 and not (i * i >= size or i < 2) then {').
line('      for j := i to (size - 1) / i do flags[i * j] := 1;').
line('    } else if i <> 4 then report("skipped", i, -digit_sum(i) * (3 + flags[i - 1]));').
line('  }').
line('  return count(flags, 0) <= limit;').
line('}').

% Tokens

tokens(Tokens) --> [Code], { Code =< 32 }, !, tokens(Tokens).
tokens(Tokens) --> [0'#], !, until(10, _), tokens(Tokens).
tokens([Token|Tokens]) --> token(Token), !, tokens(Tokens).
tokens([]) --> [].

token(Token) -->
    letter(First), word_rest(Rest),
    { atom_codes(Name, [First|Rest]), ( keyword(Name) -> Token = Name ; Token = name(Name) ) }.
token(number(N)) --> digit(First), digits(Rest), { number_codes(N, [First|Rest]) }.
token(string(Codes)) --> [34], until(34, Codes).
token(assign) --> [0':, 0'=].
token(relation(at_most)) --> [0'<, 0'=].
token(relation(at_least)) --> [0'>, 0'=].
token(relation(unequal)) --> [0'<, 0'>].
token(relation(less)) --> [0'<].
token(relation(greater)) --> [0'>].
token(relation(equal)) --> [0'=].
token(Symbol) --> [Code], { char_code(Symbol, Code) }.

until(End, []) --> [End], !.
until(End, [Code|Codes]) --> [Code], until(End, Codes).

word_rest([Code|Codes]) --> ( letter(Code) ; digit(Code) ), !, word_rest(Codes).
word_rest([]) --> [].

digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

letter(Code) --> [Code], { Code >= 0'a, Code =< 0'z ; Code =:= 0'_ }.

digit(Code) --> [Code], { Code >= 0'0, Code =< 0'9 }.

keyword(and).  keyword(do).   keyword(else).  keyword(for).     keyword(function).
keyword(if).   keyword(not).  keyword(or).    keyword(return).  keyword(then).
keyword(to).   keyword(var).  keyword(while).

% Syntax

declarations([Declaration|Rest]) --> declaration(Declaration), !, declarations(Rest).
declarations([]) --> [].

declaration(variable(Name, Value)) --> [var, name(Name), assign], expression(Value), [;].
declaration(function(Name, Parameters, Body)) -->
    [function, name(Name)], arguments(Parameters), statement(Body).

statement(Declaration) --> declaration(Declaration).
statement(block(Statements)) --> ['{'], statements(Statements), ['}'].
statement(while(Test, Body)) --> [while], expression(Test), [do], statement(Body).
statement(for(Name, From, To, Body)) -->
    [for, name(Name), assign], expression(From), [to], expression(To), [do], statement(Body).
statement(if(Test, Then, Else)) -->
    [if], expression(Test), [then], statement(Then),
    ( [else] -> statement(Else) ; { Else = block([]) } ).
statement(return(Value)) --> [return], expression(Value), [;].
statement(assign(Place, Value)) --> primary(Place), [assign], expression(Value), [;].
statement(do(Call)) --> primary(Call), [;].

statements([Statement|Rest]) --> statement(Statement), !, statements(Rest).
statements([]) --> [].

expression(Tree) --> conjunction(A), ( [or], expression(B), { Tree = or(A, B) } ; { Tree = A } ).

conjunction(Tree) --> negation(A), ( [and], conjunction(B), { Tree = and(A, B) } ; { Tree = A } ).

negation(not(Tree)) --> [not], negation(Tree).
negation(compare(Relation, A, B)) --> sum(A), [relation(Relation)], sum(B).
negation(Tree) --> sum(Tree).

sum(Tree) --> product(First), sum_rest(First, Tree).

sum_rest(Left, Tree) --> [+], !, product(Right), sum_rest(Left + Right, Tree).
sum_rest(Left, Tree) --> [-], !, product(Right), sum_rest(Left - Right, Tree).
sum_rest(Tree, Tree) --> [].

product(Tree) --> primary(First), product_rest(First, Tree).

product_rest(Left, Tree) --> [*], !, primary(Right), product_rest(Left * Right, Tree).
product_rest(Left, Tree) --> [/], !, primary(Right), product_rest(Left / Right, Tree).
product_rest(Left, Tree) --> ['%'], !, primary(Right), product_rest(Left mod Right, Tree).
product_rest(Tree, Tree) --> [].

primary(number(N)) --> [number(N)].
primary(string(Codes)) --> [string(Codes)].
primary(negative(Tree)) --> [-], primary(Tree).
primary(Tree) --> ['('], expression(Tree), [')'].
primary(call(Name, Arguments)) --> [name(Name)], arguments(Arguments), !.
primary(element(Name, Index)) --> [name(Name), '['], !, expression(Index), [']'].
primary(variable(Name)) --> [name(Name)].

arguments([]) --> ['(', ')'].
arguments([First|Rest]) --> ['('], expression(First), more_arguments(Rest).

more_arguments([]) --> [')'].
more_arguments([Next|Rest]) --> [','], expression(Next), more_arguments(Rest).
