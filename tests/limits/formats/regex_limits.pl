% Patterns that backtrack without end, and long texts.

repeated(Count, Code, End, Text) :- format(atom(Text), '~*c~a', [Count, Code, End]).

is_stopped(Regex, Text) :-
    catch(( call_with_time_limit(0.1, re_match(Regex, Text)), fail ), time_limit_exceeded, true).

raises(( repeated(100, 0'a, '!', Text), re_match('^(a+)+$', Text) ), resource_error(match_limit)).
raises(( repeated(100, 0'a, '!', Text), re_match('(*NO_JIT)^(a|aa)+$', Text) ), resource_error(match_limit)).
raises(re_match('((?1))', a), resource_error(_)).

% These take few steps, each of which scans the text: from every start, and from only one.
succeeds(( repeated(5000000, 0'a, '', Text), is_stopped('(?=a*+[bc]).', Text) )).
succeeds(( repeated(5000000, 0'a, '', Text), is_stopped('^(?:(?=a*+$)a)*+[bc]', Text) )).

% An honest pattern may repeat a group all along a text.
succeeds(( repeated(1000000, 0'a, b, Text), re_match('^(a|c)*b$', Text) )).

% Each match starts where the last one ended, even in a text that is not ASCII.
answers(Count, ( repeated(500000, 0'é, '', Text),
                 re_foldl([_, N0, N]>>succ(N0, N), '.'/r, Text, 0, Count, []) ), [500000]).
answers(Length, ( repeated(2000000, 0'é, '', Text), re_replace(é/g, ab, Text, Result),
                  atom_length(Result, Length) ), [4000000]).
raises(( repeated(100000, 0'a, '', Text), re_replace(a/g, Text, Text, _) ), resource_error(memory)).

succeeds(forall(( between(1, 20000, N), atomic_list_concat([a, N], Pattern) ), re_match(Pattern, Pattern))).
raises(( repeated(1000000, 0'(, '', Pattern), re_match(Pattern, a) ), syntax_error(_)).
