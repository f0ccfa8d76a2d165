% The arithmetic functions that Quintus Prolog has as predicates.

:- module('$quintus_functions', [
    abs/2, sign/2, floor/2, ceiling/2, round/2, sqrt/2, pow/3, log/2, log10/2, sin/2, cos/2, tan/2,
    asin/2, acos/2, atan/2, atan2/3
]).

:- follows_dialect.

%! abs(+X, -Value): Value is abs(X).
abs(X, Value) :- Value is abs(X).

%! sign(+X, -Value): Value is sign(X).
sign(X, Value) :- Value is sign(X).

%! floor(+X, -Value): Value is floor(X).
floor(X, Value) :- Value is floor(X).

%! ceiling(+X, -Value): Value is ceiling(X).
ceiling(X, Value) :- Value is ceiling(X).

%! round(+X, -Value): Value is round(X).
round(X, Value) :- Value is round(X).

%! sqrt(+X, -Value): Value is sqrt(X).
sqrt(X, Value) :- Value is sqrt(X).

%! pow(+X, +Y, -Value): Value is X ** Y.
pow(X, Y, Value) :- Power is Y, Value is X ** Power.

%! log(+X, -Value): Value is log(X).
log(X, Value) :- Value is log(X).

%! log10(+X, -Value): Value is log10(X).
log10(X, Value) :- Value is log10(X).

%! sin(+X, -Value): Value is sin(X).
sin(X, Value) :- Value is sin(X).

%! cos(+X, -Value): Value is cos(X).
cos(X, Value) :- Value is cos(X).

%! tan(+X, -Value): Value is tan(X).
tan(X, Value) :- Value is tan(X).

%! asin(+X, -Value): Value is asin(X).
asin(X, Value) :- Value is asin(X).

%! acos(+X, -Value): Value is acos(X).
acos(X, Value) :- Value is acos(X).

%! atan(+X, -Value): Value is atan(X).
atan(X, Value) :- Value is atan(X).

%! atan2(+Y, +X, -Value): Value is atan2(Y, X).
atan2(Y, X, Value) :- Run is X, Value is atan2(Y, Run).
