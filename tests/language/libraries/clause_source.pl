% Stored clauses are found in their files again.

% Each character of a line is a byte of the file.
write_lines(File, Lines, End) :-
    setup_call_cleanup(open(File, write, Stream, [encoding(octet)]),
                       forall(member(Line, Lines), format(Stream, '~w~w', [Line, End])),
                       close(Stream)).

load_lines(File, Lines) :- write_lines(File, Lines, '\n'), consult(File).

% The line of each goal of that name, in each clause of the predicate.
lines(Head, Name, Lines) :-
    findall(Line,
            (   clause(Head, Body, Reference),
                path(Body, Name, Path),
                '$goal_place'(Reference, Path, _, Line)
            ),
            Lines).

path(Term, Name, []) :- callable(Term), functor(Term, Name, _).
path(Term, Name, [N|Path]) :-
    compound(Term),
    functor(Term, _, Arity),
    between(1, Arity, N),
    arg(N, Term, Part),
    path(Part, Name, Path).

succeeds(load_lines('plain.pl', [
    'plain(X, G) :-', '  g(1),', '  ( g(1)', '  -> \\+ g(X)', '  ;  findall(Y,', '       ( h(Y),',
    '         g(Y) ), _) ),', '  G,', '  m:g("s").',
    ':- dynamic changing/0.', 'changing :-', '  g.',
    'one :- g. one :- h,', '  g. one :-', '', '  g, h.',
    '/* it''s', '*/ commented :-', '  g.',
    'rule(X) --> [a],', '  g(X),', '  { g(X),', '    g },', '  ( g', '  | "b", g ).'])).
succeeds(lines(plain(_, _), g, [2, 3, 4, 7, 9])).
succeeds(lines(plain(_, _), call, [8])).
succeeds(lines(changing, g, [12])).
succeeds(lines(one, g, [13, 14, 16])).
succeeds(lines(commented, g, [19])).
succeeds(lines(rule(_, _, _), g, [21, 22, 23, 24, 25])).
succeeds(( clause(rule(_, _, _), _, R), '$clause_source'(R, (rule(X) --> _), ['X'=Y]), X == Y )).
succeeds(( clause(changing, _, R), '$goal_place'(R, [7, 7], _, 11) )).
fails(( assertz((made :- g), R), '$goal_place'(R, [], _, _) )).

% Included files, line ends and encodings.
succeeds(( write_lines('part.pl', ['\xEF\\xBB\\xBF\part(''\xC3\\xA9\\xC3\\xA9\\xC3\\xA9\\xC3\\xA9\'') :-',
                                   'g,', 'g,', 'g.'], '\r\n'),
           load_lines('whole.pl', [':- include(part).', ':- encoding(iso_latin_1).',
                                   'latin :- h(''\xE9\\xE9\''),', 'g(''\xE9\'').']) )).
succeeds(lines(part(_), g, [2, 3, 4])).
succeeds(lines(latin, g, [4])).

% The other dialect, with a module's own operators.
succeeds(load_lines('modern.pl', [
    ':- module(modern, []).', ':- expects_dialect(swi).', ':- op(700, xfx, likes).',
    'match([X|_]),', '  g(X) =>', '  g(X likes "b"),', '  g(X).',
    'dots(D) :-', '  h,', '  g(D.a),', '  g(1,', '    D.b).'])).
succeeds(lines(modern:match(_), g, [5, 6, 7])).
succeeds(lines(modern:dots(_), g, [10, 11])).
succeeds(lines(modern:dots(_), '$dict_value', [10, 12])).

% A goal that an expansion made has the line of the one that it replaced, if that is sure.
succeeds(load_lines('expanded.pl', [
    ':- module(expanded, []).', 'goal_expansion(twice(X), (made(X), made(X))).',
    'sure :-', '  g,', '  twice(1),', '  forall(twice(2),', '         g).',
    'unsure :-', '  twice(1),', '  twice(2).'])).
succeeds(lines(expanded:sure, g, [4, 7])).
succeeds(lines(expanded:sure, made, [5, 5, 6, 6])).
succeeds(lines(expanded:unsure, made, [8, 8, 8, 8])).

% Any clause of a long file, in any order.
succeeds(( findall(Line, ( between(1, 100, N), member(Line, [far(N), ' :-', ' g.']) ), Lines),
           load_lines('long.pl', Lines),
           forall(member(N, [50, 100, 1, 11, 12, 75]), ( L is 3 * N, lines(far(N), g, [L]) )) )).

% A file that has changed or gone.
succeeds(( load_lines('gone.pl', ['', 'gone :-', '  g.']), lines(gone, g, [3]) )).
succeeds(( time_file('gone.pl', Before),
           repeat,
           write_lines('gone.pl', ['', 'gone :-', '', '  g.'], '\n'),
           \+ time_file('gone.pl', Before),
           !,
           lines(gone, g, [2]) )).
succeeds(( consult('gone.pl'), lines(gone, g, [4]) )).
succeeds(( delete_file('gone.pl'), lines(gone, g, [2]) )).
fails(( clause(gone, _, R), '$clause_source'(R, _, _) )).
