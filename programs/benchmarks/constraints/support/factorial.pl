:- use_module(library(clpfd)).

factorial(0, 1).
factorial(Number, Factorial) :-
    Number #> 0,
    Before #= Number - 1,
    factorial(Before, Product),
    Factorial #= Number * Product.
