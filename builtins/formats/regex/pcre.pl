% Regular expressions in Perl's notation, on PCRE2. A Regex is a text, Text/Flags, or what
% re_compile/3 gives.
%
%     ?- re_replace('(\\w+)@(\\w+)'/g, '$2:$1', 'ann@home bob@work', Text).
%     Text = 'home:ann work:bob'.

:- module('$pcre', [
    re_match/2, re_match/3, re_matchsub/3, re_matchsub/4, re_foldl/6, re_split/3, re_split/4,
    re_replace/4, re_replace/5, re_compile/3, re_flush/0, re_config/1
]).

:- follows_dialect.

:- meta_predicate re_foldl(3, +, +, ?, ?, +).

%! re_match(+Regex, +Text): The regular expression matches somewhere in Text.
re_match(Regex, Text) :- '$re_match'(Regex, Text, []).

%! re_match(+Regex, +Text, +Options): As re_match/2, with options such as caseless(true) and start(Offset).
re_match(Regex, Text, Options) :- '$re_match'(Regex, Text, Options).

%! re_matchsub(+Regex, +Text, -Groups): Groups is a dict of the first match: 0 is all of it, and each group has its number or name.
re_matchsub(Regex, Text, Groups) :- re_matchsub(Regex, Text, Groups, []).

%! re_matchsub(+Regex, +Text, -Groups, +Options): As re_matchsub/3, with capture_type(Type) and the options of re_match/3.
re_matchsub(Regex, Text, Groups, Options) :-
    '$re_matchsub'(Regex, Text, Options, Found, Unparsed),
    parse_all(Unparsed),
    Groups = Found.

% A group that should be a term and is none makes the call fail.
parse_all([]).
parse_all([Text-Term|Unparsed]) :-
    (   string_length(Text, 0)
    ->  Term = end_of_file
    ;   catch(term_string(Term, Text), error(syntax_error(_), _), fail)
    ),
    parse_all(Unparsed).

%! re_foldl(:Goal, +Regex, +Text, ?V0, ?V, +Options): Calls Goal(Groups, V0, V1) for each match in turn, as foldl/4 does.
re_foldl(Goal, Regex, Text, V0, V, Options) :-
    (   is_list(Text)
    ->  text_to_string(Text, Subject)
    ;   Subject = Text
    ),
    fold_from(start, Goal, Regex, Subject, Options, V0, V).

fold_from(Place, Goal, Regex, Text, Options, V0, V) :-
    (   '$re_foldl'(Regex, Text, Options, Groups, Unparsed, Place, Next)
    ->  parse_all(Unparsed),
        once(call(Goal, Groups, V0, V1)),
        fold_from(Next, Goal, Regex, Text, Options, V1, V)
    ;   V = V0
    ).

%! re_split(+Regex, +Text, -Parts): Parts has the text before each match, the match, and at last the rest.
re_split(Regex, Text, Parts) :- '$re_split'(Regex, Text, Parts, []).

%! re_split(+Regex, +Text, -Parts, +Options): As re_split/3, with the options of re_match/3.
re_split(Regex, Text, Parts, Options) :- '$re_split'(Regex, Text, Parts, Options).

%! re_replace(+Regex, +With, +Text, -Result): Replaces the first match, or all with Regex/g; $1 or $name in With is a group.
re_replace(Regex, With, Text, Result) :- '$re_replace'(Regex, With, Text, Result, []).

%! re_replace(+Regex, +With, +Text, -Result, +Options): As re_replace/4, with the options of re_match/3.
re_replace(Regex, With, Text, Result, Options) :- '$re_replace'(Regex, With, Text, Result, Options).

%! re_compile(+Pattern, -Regex, +Options): Checks a pattern, and joins it with its options in one term.
re_compile(Pattern, Regex, Options) :- '$re_compile'(Pattern, Regex, Options).

%! re_flush: Frees the compiled patterns that this worker keeps, which it also does when they are many.
re_flush :- '$re_flush'.

%! re_config(?Setting): Setting says how PCRE2 was built, as version(Atom) and jit(Boolean) do.
re_config(Setting) :-
    '$re_config'(Settings),
    (   var(Setting)
    ->  member(Setting, Settings)
    ;   old_setting(Setting, Present)
    ->  memberchk(Present, Settings)
    ;   memberchk(Setting, Settings)
    ).

old_setting(link_size(Value), linksize(Value)).
old_setting(match_limit(Value), matchlimit(Value)).
old_setting(parens_limit(Value), parenslimit(Value)).
old_setting(unicode_properties(Value), unicode(Value)).
old_setting(utf8(Value), unicode(Value)).
