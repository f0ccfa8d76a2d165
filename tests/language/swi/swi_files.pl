% Files, their names, and the calendar.

:- expects_dialect(swi).

touch(File) :- open(File, write, Stream), close(Stream).

with_tree(Goal) :-
    setup_call_cleanup(( make_directory_path('tree/sub'), touch('tree/a.pl'), touch('tree/sub/b') ),
                       Goal, delete_directory_and_contents(tree)).

raises(exists_file(0), type_error(text, 0)).
raises(delete_file(none), existence_error(file, none)).
raises(delete_directory(none), existence_error(directory, none)).
raises(consult([a|b]), type_error(list, b)).
raises(style_check(-foo), domain_error(style_name, foo)).

answers(P, absolute_file_name('/a/./b/', P), ['/a/b/']).
answers(P, absolute_file_name('/a', P, [extensions([b, c]), solutions(all)]), ['/a.b', '/a.c']).
answers(N, file_name_extension("a", "b", N), ['a.b']).
answers(R, relative_file_name('/a/b/c', '/a/d/e', R), ['../b/c']).

answers(P, with_tree(directory_member(tree, P, [recursive(true)])),
        ['tree/a.pl', 'tree/sub', 'tree/sub/b']).
answers(P, with_tree(expand_file_name('tree/*.{pl,c}', P)), [['tree/a.pl']]).
succeeds(wildcard_match("[a-c]*?", "bxy")).

answers(D, stamp_date_time(951782400.5, D, 3600), [date(2000, 2, 28, 23, 0, 0.5, 3600, -, -)]).
answers(S, date_time_stamp(date(2000, 14, 35, 0, 0, 0, 0, -, -), S), [983923200.0]).
answers(A, format_time(atom(A), '%a %F %G-%V %z', date(2024, 12, 31, 0, 0, 0, -3600, -, -)),
        ['Tue 2024-12-31 2025-01 +0100']).
answers(S, parse_time('2001-02-03T04:05:06Z', S), [981173106.0]).
