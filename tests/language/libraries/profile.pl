% A profile has rows for the program's predicates, and for what those call by name.

% Name-Calls-Redos for each row, by name.
rows(Goal, Rows) :-
    stream_property(Errors, alias(user_error)),
    Divert = ( current_output(Output), set_stream(Output, alias(user_error)) ),
    with_output_to(atom(Text),
                   setup_call_cleanup(Divert, profile(Goal), set_stream(Errors, alias(user_error)))),
    atomic_list_concat([_Heading|Lines], '\n', Text),
    findall(Name-Calls-Redos, ( member(Line, Lines), words(Line, [Name, Calls, Redos|_]) ), Found),
    msort(Found, Rows).

words(Line, Words) :- atomic_list_concat(Parts, ' ', Line), exclude(==(''), Parts, Words).

double(X, Y) :- Y is 2 * X.
doubles :- numlist(1, 500, Xs), maplist(double, Xs, Ys), last(Ys, _).

answers(R, rows(doubles, R),
        [['double/2'-'500'-'0', 'doubles/0'-'1'-'0', 'last/2'-'1'-'0', 'maplist/3'-'1'-'0',
          'numlist/3'-'1'-'0']]).

% Backtracking into a library's helper is a redo of what the program called, whatever ran since.
search :- member(X, [1, 2, 3, 4]), between(1, 3, Y), last([Y], 3), X =:= 3.

answers(R, rows(search, R),
        [['between/3'-'3'-'6', 'last/2'-'9'-'0', 'member/2'-'1'-'2', 'search/0'-'1'-'0']]).

:- dynamic(stock/1).
stock(1). stock(2). stock(3).

third :- stock(X), stock(X), X =:= 3.

answers(R, rows(third, R), [['stock/1'-'4'-'2', 'third/0'-'1'-'0']]).

:- block later(-).
later(_).

names(Goal, Names) :- rows(Goal, Rows), findall(Name, member(Name-_-_, Rows), Names).

delays :- later(X), dif(X, a), X = b.
gathers :- setof(X, stock(X), _), Goal = ( stock(1), stock(2) ), call(Goal).

answers(N, names(delays, N), [['delays/0', 'dif/2', 'later/1']]).
answers(N, names(gathers, N), [['gathers/0', 'setof/3', 'stock/1']]).
answers(N, names(concurrent_maplist(double, [1, 2, 3], _), N),
        [['concurrent_maplist/3', 'double/2']]).

elsewhere:thing.

answers(N, names(elsewhere:thing, N), [['elsewhere:thing/0']]).
