% The jump relation as a matrix, and a game as its thirteenth power.
%
% Matrix products may be bracketed at will. product_ways/4 multiplies jumps together first, into a
% table of patterns for several jumps at once. vector_ways/3 brackets from the left instead: it
% carries the boards reached so far, each with its number of ways, through one jump after another.

:- module(triangle_products, [product_ways/4, vector_ways/3]).

:- use_module(patterns).

:- dynamic(product/4).      % product(Length, Before, After, Ways)
:- parallel product/4.

%! product_ways(+Stride, +Jumps, +Board, -Ways): Board allows Jumps jumps in Ways ways.
product_ways(Stride, Jumps, Board, Ways) :-
    tabulate(Stride),
    aggregate_all(sum(Some), strides(Jumps, Stride, Board, 1, Some), Ways).

strides(Jumps, Stride, Board, Ways0, Ways) :-
    (   Jumps >= Stride
    ->  Left is Jumps - Stride,
        product(Stride, Board, Next, Orders),
        Ways1 is Ways0 * Orders,
        strides(Left, Stride, Next, Ways1, Ways)
    ;   jumps(Jumps, Board, _),
        Ways = Ways0
    ).

% Chains that differ only in the order of their jumps have one pattern, which is stored once.
tabulate(Length) :-
    (   product(Length, _, _, _)
    ->  true
    ;   findall(Shape-(Before-After), chain(Length, Before, After, Shape), Chains),
        keysort(Chains, Sorted),
        group_pairs_by_key(Sorted, Groups),
        forall(member(_-Alike, Groups), add_product(Length, Alike))
    ).

chain(Length, Before, After, Shape) :-
    jumps(Length, Before, After),
    copy_term(Before-After, Shape),
    numbervars(Shape, 0, _).

add_product(Length, Alike) :-
    Alike = [Before-After|_],
    length(Alike, Ways),
    assertz(product(Length, Before, After, Ways)).

%! vector_ways(+Jumps, +Board, -Ways): Board allows Jumps jumps in Ways ways.
vector_ways(Jumps, Board, Ways) :-
    multiply(Jumps, [Board-1], Vector),
    pairs_values(Vector, Counts),
    sum_list(Counts, Ways).

multiply(Jumps, Vector0, Vector) :-
    (   Jumps =:= 0
    ->  Vector = Vector0
    ;   findall(Next-Ways, ( member(Board-Ways, Vector0), jump(Board, Next) ), Terms),
        keysort(Terms, Sorted),
        group_pairs_by_key(Sorted, Groups),
        maplist(add_up, Groups, Vector1),
        Left is Jumps - 1,
        multiply(Left, Vector1, Vector)
    ).

add_up(Board-Counts, Board-Ways) :-
    sum_list(Counts, Ways).
