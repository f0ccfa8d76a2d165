% Loading a file again, by consult/1 and by make/0, leaves just what its new text says.

:- include(support/sources).

% Lines is a list of Format or Format-Arguments.
load_version(File, Lines) :-
    maplist(line_text, Lines, Texts),
    load(File, Texts).

line_text(Format-Arguments, Text) :- !, format(atom(Text), Format, Arguments).
line_text(Text, Text).

% A file's time may be as coarse as a second.
edit(File, Lines) :-
    time_file(File, Old),
    repeat,
    save(File, Lines),
    \+ time_file(File, Old),
    !.

reloaded(Names) :-
    messages(make, Messages),
    findall(Name, ( member(_-reloaded(Path), Messages), file_base_name(Path, Name) ), Names).

all(Name, Values) :- findall(Value, call(Name, Value), Values).

% However often.
answers(L, (between(1, 5, N), load_version('a.pl', [':- multifile a/1.', 'a(~d).'-[N]]), all(a, L)),
        [[1], [2], [3], [4], [5]]).
answers(L, (load('b.pl', [':- multifile b/1.', 'b(0).']), between(1, 4, N),
            format(atom(Fact), 'b(~d).', [N]), edit('b.pl', [':- multifile b/1.', Fact]),
            reloaded(['b.pl']), all(b, L)), [[1], [2], [3], [4]]).
answers(L, (load('c.pl', [':- dynamic c/1.', 'c(0).']), assertz(c(last)), asserta(c(first)),
            between(1, 3, N), load_version('c.pl', [':- dynamic c/1.', 'c(~d).'-[N]]), all(c, L)),
        [[first, last, 1], [first, last, 2], [first, last, 3]]).
answers(L, (between(1, 4, N), load_version('hook.pl', ['file_search_path(here, ~d).'-[N]]),
            findall(F, file_search_path(here, F), L)), [[1], [2], [3], [4]]).
answers(L, (between(1, 4, N),
            load_version('d.pl', [':- multifile m:d/1.', ':- discontiguous m:d/1.', 'm:d(~d).'-[N],
                                  'between_d.', 'm:d(end).']),
            all(m:d, L)), [[1, end], [2, end], [3, end], [4, end]]).

% Each file takes only its own.
answers(L, (member(Name-N, [x-1, y-1, x-2, x-3, y-2, y-3, x-4]), atom_concat(Name, '.pl', File),
            load_version(File, [':- multifile e/1.', 'e(~a~d).'-[Name, N]]), all(e, L)),
        [[x1], [x1, y1], [y1, x2], [y1, x3], [x3, y2], [x3, y3], [y3, x4]]).
answers(L, (load('x.pl', []), all(e, L)), [[y3]]).
answers(L, (save('common.pl', [':- multifile f/1.', 'f(common).']),
            save('inner.pl', [':- include(common).', 'f(inner).']),
            load('outer.pl', [':- include(common).', ':- ensure_loaded(inner).', 'f(outer).']),
            member(File, [outer, outer, inner]), consult(File), all(f, L)),
        [[common, inner, common, outer], [common, inner, common, outer],
         [common, outer, common, inner]]).
answers(L, (Lines = [':- dynamic g/1.', 'g(1).', ':- assertz(g(asserted)).', 'g(2).'],
            load('g.pl', Lines), retract(g(1)), load('g.pl', [':- dynamic g/1.']), all(g, L)),
        [[asserted]]).
answers(L, (load('h1.pl', [':- multifile h/2.', 'h(_, 1).']),
            load('h2.pl', [':- multifile h/2.', 'h(_, 2).', ':- block h(-, ?).']),
            member(File, [h1, h2, h1]), consult(File), all(h(now), L)), [[2, 1], [1, 2], [2, 1]]).

% A dynamic predicate lasts as long as anything else wants it.
succeeds((load('i1.pl', [':- dynamic i/1.']), load('i2.pl', [':- dynamic i/1.']),
          load('i1.pl', []), \+ i(_))).
raises((load('i2.pl', []), i(_)), existence_error(procedure, i/1)).
answers(L, (dynamic(j/1), load('j.pl', ['j(1).']), consult(j), assertz(j(2)), all(j, L)), [[1, 2]]).
succeeds((load('k.pl', [':- dynamic k/1.', 'k(1).']), load('k.pl', ['k(2).']),
          predicate_property(k(_), static))).

% Predicates keep their order while others come and go.
answers(L, (load('n1.pl', ['n:one.', 'n:two.', 'n:three.']), load('n2.pl', ['n:four.']),
            member(Lines, [['n:two.'], [], ['n:five.', 'n:one.']]), load('n1.pl', Lines),
            findall(Name, current_predicate(n:Name/0), L)),
        [[four, two], [four], [four, five, one]]).

% make/0 watches the files that are included now.
answers(L, (save('piece.pl', ['piece.']), load('puzzle.pl', [':- include(piece).']),
            load('puzzle.pl', []), edit('piece.pl', ['other_piece.']), reloaded(L)), [[]]).
answers(L, (save('leaf.pl', ['leaf(1).']), load('root.pl', [':- consult(leaf).']),
            edit('leaf.pl', ['leaf(2).']), edit('root.pl', [':- consult(leaf).']), reloaded(L)),
        [['root.pl']]).

% Modules.
answers(X-Y, (save('tools.pl', [':- module(tools, [saw/1]).', 'saw(1).']),
              load('shed.pl', [':- module(shed, []).', ':- use_module(tools).']),
              load('kit.pl', [':- module(kit, []).', ':- reexport(tools).']),
              load('van.pl', [':- module(van, []).', ':- use_module(kit).']),
              edit('tools.pl', [':- module(tools, [saw/1, awl/1]).', 'saw(2).', 'awl(3).']),
              reloaded(['tools.pl']), shed:awl(X), van:awl(Y)), [3-3]).
fails((save('pair.pl', [':- module(pair, [left/0, right/0]).', 'left.', 'right.']),
       use_module(pair, [left/0]),
       edit('pair.pl', [':- module(pair, [left/0, right/0, up/0]).', 'left.', 'right.', 'up.']),
       reloaded(_), ( current_predicate(right/0) ; current_predicate(up/0) ))).
answers(X, (load('was.pl', [':- module(was, [was/1]).', 'was(inside).']),
            load('was.pl', ['was(outside).']), was(X), \+ module_property(was, file(_)),
            \+ module_property(was, exports([_|_]))), [outside]).
