% Regular expressions. In the ISO dialect the text that they give is an atom.

:- use_module(library(pcre)).

groups(Regex, Text, Pairs) :- re_matchsub(Regex, Text, Dict), dict_pairs(Dict, re_match, Pairs).

matches(Regex, Text, Options, Matches) :- re_foldl(note_match, Regex, Text, Matches, [], Options).

note_match(Groups, [Match|Matches], Matches) :- get_dict(0, Groups, Match).

succeeds(re_match('b+', abbc)).
succeeds(re_match("^.$", "é")).
succeeds(re_match('^B$'/im, 'a\nb')).
succeeds(re_match('a . b'/xs, 'a\nb')).
succeeds(re_match('^\\w$', é, [ucp(true)])).
succeeds(re_match('(*UCP)^\\w$', é)).
succeeds(re_match('a\\0b', 'a\0\b')).
succeeds(re_match(b, ébc, [start(1), anchored(true)])).
succeeds(re_match('.\\E(\\', 'a.\\E(\\', [literal(true)])).
succeeds(re_match(abc, ab, [partial_soft(true)])).
fails(re_match('a.', ab, [literal(true)])).
fails(re_match('^\\w$', é)).
fails(re_match('a.b', 'a\nb')).
fails(re_match(b, ébc, [start(2)])).
fails(re_match('^a', a, [bol(false)])).
raises(re_match(_, a), instantiation_error).
raises(re_match(a, 1), type_error(text, 1)).
raises(re_match(a/z, a), existence_error(re_flag, z)).
raises(re_match(a, a, [start(2)]), domain_error(offset, 2)).
raises(re_match(a, a, [caseless(maybe)]), type_error(bool, maybe)).
raises(re_match('\\C', é), syntax_error(_)).
answers(Column, catch(re_match('é(b|*)', a), error(syntax_error(_), position(pattern, 1, Column, _)), true), [5]).

answers(P, groups('(?<year>\\d+)-(\\d+)', 'on 2024-05', P), [[0-'2024-05', 2-'05', year-'2024']]).
answers(P, groups('(x)?(b)(y)?', b, P), [[0-b, 1-'', 2-b]]).
answers(P, groups('(?<n_I>\\d+) (?<t_T>\\S+) (?<r_R>\\w+)', 'é 12 f(1.5) end', P),
        [[0-'12 f(1.5) end', n-12, r-(12-3), t-f(1.5)]]).
answers(P, groups('(?J)(?<n>a)|(?<n>b)', b, P), [[0-b, n-b]]).
fails(groups('(?<t_T>.*)', 'f(', _)).
raises(groups('(?<n_Z>a)', a, _), existence_error(re_type_flag, 'Z')).

answers(M, matches('\\d+'/t, "1 é 22 333", [], M), [[1, 22, 333]]).
answers(M, matches('b*'/r, ébbé, [], M), [[0-0, 1-2, 3-0, 4-0]]).
answers(M, matches('.', éab, [start(1)], M), [[a, b]]).
answers(M, matches('(?<=a)a', aaa, [], M), [[a, a]]).
% The goal may itself use patterns, or free them.
answers(N, re_foldl([_, A, B]>>( re_flush, re_match(x, x), B is A + 1 ), a, banana, 0, N, []), [3]).

answers(P, re_split(',', ',a,é', P), [['', ',', a, ',', é]]).
answers(P, re_split('\\d+'/n, a12b, P), [[a, 12, b]]).
answers(P, re_split('', ab, P), [['', '', a, '', b, '', '']]).
answers(P, re_split(x, '', P), [['']]).

answers(R, re_replace(a, o, banana, R), [bonana]).
answers(R, re_replace('A'/gi, ö, banana, R), [bönönö]).
answers(R, re_replace('x*'/g, -, aé, R), ['-a-é-']).
answers(R, re_replace('(?<a>\\w+) (\\w+)', '${2}x $a \\0 $$1 $', 'one two', R), ['twox one one two $1 $']).
answers(R, re_replace('(x)?b', '[$1]', ab, R), ['a[]']).
answers(R, re_replace(a/g, o, banana, R, [start(2)]), [banono]).
raises(re_replace(a, '$1', a, _), existence_error(re_group, 1)).

% A compiled pattern is a plain term, which can be stored.
answers(R, ( re_compile('B', Regex, [caseless(true)]), findall(Regex, true, [Copy]), re_flush,
             re_replace(Copy/g, x, abb, R) ), [axx]).
raises(re_compile('(', _, []), syntax_error(_)).
succeeds(( re_config(version(Version)), re_match('^10\\.', Version) )).

:- expects_dialect(swi).

answers(G, re_matchsub("(?<a_A>a)(b)", "ab", G), [re_match{0: "ab", 2: "b", a: a}]).
answers(P, re_split(",", "a,b", P), [["a", ",", "b"]]).
answers(R, ( member(Regex, ["a", "a"/a]), re_replace(Regex, "b", "a", R) ), ["b", b]).
