% Errors and warnings as sentences.
%
% A message is translated to a list of pieces: Format-Arguments, a Format alone, or `nl`. A program
% adds its own with prolog:message//1, and intercepts any with user:message_hook/3.

:- module('$messages', [
    print_message/2, print_message_lines/3, message_to_codes/3,
    '$message_text'/2, '$message_at'/3, '$load_message'/3, '$load_exception'/2,
    '$uncaught_text'/3, '$file_piece'//1
]).

:- follows_dialect.

%! print_message(+Kind, +Message): Writes an error, warning or informational message to user_error.
print_message(Kind, Message) :-
    must_be(nonvar, Kind),
    '$message_at'(here, Kind, Message).

%! print_message_lines(+Stream, +Prefix, +Pieces): Writes a translated message, prefixing each line.
print_message_lines(Stream, Prefix, Pieces) :-
    pieces_text(Pieces, Text),
    atomic_list_concat(Lines, '\n', Text),
    forall(member(Line, Lines), format(Stream, '~w~w~n', [Prefix, Line])).

%! message_to_codes(+Message, -Codes, ?Tail): Codes is the text of Message, followed by Tail.
message_to_codes(Message, Codes, Tail) :-
    '$message_text'(Message, Text),
    atom_codes(Text, Own),
    append(Own, Tail, Codes).

'$message_text'(Message, Text) :-
    translation(Message, Pieces),
    pieces_text(Pieces, Text).

% For the ball that has ended a host's query; prolog_stack.pl describes the frames.
'$uncaught_text'(Ball, Frames, Text) :-
    translation(unhandled(Ball), Pieces),
    backtrace_of(Ball, Frames, Lines, []),
    append(Pieces, Lines, All),
    pieces_text(All, Text).

% Place is File:Line, File, or `here` for the term that is being loaded.
'$load_message'(Kind, Place, Message) :-
    (   Kind == error
    ->  '$load_errors'(1, _),
        tell_host(Place, Message)
    ;   true
    ),
    (   style_of(Message, Style), '$style_off'(Style)
    ->  true
    ;   ( Kind == warning, '$only_checking' -> '$note_load_warning' ; true ),
        '$message_at'(Place, Kind, Message)
    ).

% For LoadFailure, if the system has a host.
tell_host(Place, Message) :-
    Tell = '$host_load_error'(File, Line, Text),
    (   '$definition'(user, Tell, _, _)
    ->  load_error(Place, Message, File, Line, Pieces),
        pieces_text(Pieces, Text),
        call(Tell)
    ;   true
    ).

load_error(_, Message, File, Line, Pieces) :-
    member(Form, [unhandled(Error), Error]),
    Error = error(syntax_error(Cause), position(File, Line, _, Excerpt)),
    subsumes_term(Form, Message),
    Form = Message,
    atom(File), File \== text, integer(Line),
    !,
    ( subsumes_term(_-_, Excerpt) -> Excerpt = Text-_ ; Text = Cause ),
    Pieces = ['syntax error: ~w'-[Text]].
load_error(Place, Message, File, Line, Pieces) :-
    (   Place == here
    ->  ( '$load_context'(_, File, Line, _) -> true ; File:Line = '':0 )
    ;   Place = File:Line
    ->  true
    ;   File:Line = Place:0
    ),
    translation(Message, Pieces).

style_of(singletons(_), singleton).
style_of(discontiguous(_), discontiguous).

'$load_exception'(Place, Ball) :-
    (   (   stops_loading(Ball)
        ;   Place == here, Ball \= error(_, _), '$asked_for'(free_throws)
        )
    ->  throw(Ball)
    ;   '$load_message'(error, Place, unhandled(Ball))
    ).

% A limit that a directive set for itself ends only that directive.
stops_loading(time_limit_exceeded) :- \+ '$set_deadline'(1000000000000, []).
stops_loading('$aborted').
stops_loading(unwind(_)).

'$message_at'(Place, Kind, Message0) :-
    (   subsumes_term(unhandled(error(_, _)), Message0)
    ->  Message0 = unhandled(Message)
    ;   Message = Message0
    ),
    translation(Message, Pieces),
    (   '$program_defines'(user, message_hook(_, _, _)),
        user:message_hook(Message, Kind, Pieces)
    ->  true
    ;   Kind == silent
    ->  true
    ;   backtrace(Message, Lines, []),
        append(Pieces, Lines, All),
        heading(Kind, Place, Message, Line, All),
        pieces_text(Line, Text),
        format(user_error, '~a~n', [Text])
    ).

backtrace(Message) -->
    {   member(Form, [unhandled(Ball), test_failed(_, raised(Ball)), Ball]),
        subsumes_term(Form, Message)
    ->  Form = Message
    },
    (   { subsumes_term(error(_, context(prolog_stack(_), _)), Ball) }
    ->  { Ball = error(_, context(prolog_stack(Stack), _)) },
        ( { is_list(Stack) }, '$stack_lines'(Stack) -> [] ; [] )
    ;   { '$kept_backtrace'(Ball, Frames) }
    ->  backtrace_of(Ball, Frames)
    ;   []
    ).

backtrace_of(Ball, Frames) -->
    (   { Frames == [] ; Ball == '$aborted' }
    ->  []
    ;   '$backtrace_lines'(Ball, Frames)
    ).

translation(Message, Pieces) :-
    (   nonvar(Message), message(Message, Pieces, [])
    ->  true
    ;   term(Message, Pieces, [])
    ).

pieces_text(Pieces, Text) :- with_output_to(atom(Text), write_pieces(Pieces)).

write_pieces([]).
write_pieces([Piece|Pieces]) :-
    catch(write_piece(Piece), error(_, _), writeq(Piece)),
    write_pieces(Pieces).

write_piece(nl) :- !, nl.
write_piece(flush) :- !.
write_piece(ansi(_, Format, Arguments)) :- !, format(user:Format, Arguments).
write_piece(Format-Arguments) :- !, format(user:Format, Arguments).
write_piece(Format) :- format(Format, []).

% A syntax error names its own place, unless it is in a text that a goal was reading.
heading(_, _, Message) -->
    { subsumes_term(error(syntax_error(_), position(_, _, _, _)), Message) },
    { Message \= error(_, position(text, _, _, _)) },
    !.
heading(Kind, Place, _) -->
    { Kind == error ; Kind == warning },
    !,
    place(Place),
    ['~w: '-[Kind]].
heading(help, _, _) --> !.
heading(_, _, _) --> ['% '].

place(here) --> { '$load_context'(_, File, Line, _) }, !, place(File:Line).
place(here) --> !.
place(File:Line) --> !, file(File), [':~w: '-[Line]].
place(File) --> file(File), [': '].

'$file_piece'(Path) --> file(Path).

% Files under the working directory are named as a user would name them.
file(Path) -->
    {   atom(Path),
        catch(absolute_file_name('.', Folder), error(_, _), fail),
        atom_concat(Folder, /, Prefix),
        atom_concat(Prefix, Relative, Path)
    ->  true
    ;   Relative = Path
    },
    ['~w'-[Relative]].

term(Term) -->
    {   copy_term_nat(Term, Copy),
        term_singletons(Copy, Singletons),
        term_variables(Singletons-Copy, Variables),
        anonymous(Singletons, Variables, Names, Repeated),
        numbervars(Repeated, 0, _),
        Style = [quoted(true), numbervars(true), max_depth(12), spacing(next_argument)]
    },
    ['~W'-[Copy, [variable_names(Names)|Style]]].

anonymous([], Repeated, [], Repeated).
anonymous([Variable|Singletons], [Variable|Variables], ['_' = Variable|Names], Repeated) :-
    anonymous(Singletons, Variables, Names, Repeated).

% `user` goes without saying.
visible(Term) -->
    { subsumes_term(_:_, Term), Term = View:Plain, atom(View), '$module_dialect'(View, _, Module) },
    !,
    (   { Module == user }
    ->  visible(Plain)
    ;   term(Module:Plain)
    ).
visible(Term) --> term(Term).

words(Atom) -->
    { atom(Atom), atomic_list_concat(Words, '_', Atom), atomic_list_concat(Words, ' ', Text) },
    !,
    ['~a'-[Text]].
words(Term) --> term(Term).

series([Last], _, Show) --> !, call(Show, Last).
series([Item, Last], Conjunction, Show) -->
    !,
    call(Show, Item),
    [' ~a '-[Conjunction]],
    call(Show, Last).
series([Item|Items], Conjunction, Show) -->
    call(Show, Item),
    [', '],
    series(Items, Conjunction, Show).

verbatim(Text) --> ['~w'-[Text]].

message(Message) -->
    { '$definition'(prolog, message(_, _, _), prolog, _) },
    prolog:message(Message).
message(error(Formal, Context)) --> { nonvar(Formal) }, error(Formal, Context).
message(unhandled(Ball)) -->
    (   { nonvar(Ball), ( Ball = error(_, _) ; Ball = time_limit_exceeded ; Ball = '$aborted' ) }
    ->  message(Ball)
    ;   ['uncaught exception: '], term(Ball)
    ).
message(time_limit_exceeded) --> ['the time limit was exceeded'].
message('$aborted') --> ['execution aborted'].
message(format(Format, Arguments)) --> [Format-Arguments].
message(goal_failed(Goal)) --> ['goal failed: '], visible(Goal).
message(singletons([Name])) --> ['singleton variable ~w'-[Name]].
message(singletons(Names)) --> ['singleton variables '], series(Names, and, verbatim).
message(discontiguous(Indicator)) -->
    ['the clauses of '], term(Indicator),
    [' are not together; if that is meant, declare it discontiguous'].
message(redefined(Indicator, Source)) -->
    ['this replaces the definition of '], term(Indicator), [' from '], file(Source).
message(module_redefined(Module, Source)) -->
    ['the module ~q was already defined in '-[Module]], file(Source).
message(module_renamed(Name, Module)) -->
    ['~q is the name of a library, so this module is called ~q'-[Name, Module]].
message(undefined_export(Indicator)) --> term(Indicator), [' is exported but not defined'].
message(not_exported(Indicator)) --> term(Indicator), [' is imported but not exported'].
message(import_clash(Indicator, Rival)) -->
    ['the import of '], term(Indicator), [' replaces the one from ~q'-[Rival]].
message(parallel_undefined(Indicator, Similar)) -->
    term(Indicator), [' is declared parallel but not defined'],
    suggestions(Similar).
message(parallel_without_choice(Indicator, Callees)) -->
    term(Indicator), [' is declared parallel but has no choice of its own for workers to take'],
    (   { Callees == [] }
    ->  [nl, '    Declare the predicate that makes the choices, or use concurrent_maplist/3.']
    ;   [nl, '    Declare '], series(Callees, or, term), [', which it calls.']
    ).
message(unknown_call(Predicate, Caller, Similar)) -->
    ['unknown predicate '], visible(Predicate), checked_caller(Caller),
    { Predicate = _:Name/Arity, findall(Name/Other, member(Name/Other, Similar), Namesakes) },
    (   { absent(Name/Arity, Advice) }
    ->  [nl, '    ~a'-[Advice]]
    ;   { Namesakes = [_|_] }
    ->  [nl, '    Wrong number of arguments? There is '], series(Namesakes, and, term), ['.']
    ;   suggestions(Similar)
    ).
message(unconfirmed_call(Predicate, Place)) -->
    place(Place), visible(Predicate),
    [' is not defined, unless the program loads or asserts it as it runs'].
message(format_fault(Fault, Caller)) --> ['format: '], format_fault(Fault), checked_caller(Caller).
message(unclosed_conditional) --> ['this `:- if` has no `:- endif`'].
message(unopened_conditional(Name)) --> ['this `:- ~w` has no `:- if`'-[Name]].
message(reloaded(Source)) --> ['reloaded '], file(Source).
message(test_failed(Test, Fault)) --> ['test '], term(Test), [': '], test_fault(Fault).

checked_caller(directive) --> !, [', called from a directive'].
checked_caller(test(Name)) --> !, [', called from the test '], term(Name).
checked_caller(Caller) --> caller(Caller).

format_fault(unfinished) --> ['the template ends inside a directive'].
format_fault(unknown(Letter)) --> ['there is no directive ~~~a'-[Letter]].
format_fault(no_radix) --> ['~~r needs a radix, as in ~~16r'-[]].
format_fault(misfit(Letter, Argument)) --> ['~~~a cannot take '-[Letter]], term(Argument).
format_fault(count(Wanted, Given)) -->
    { Wanted =:= 1 -> Noun = argument ; Noun = arguments },
    ['the template takes ~d ~a but is given ~d'-[Wanted, Noun, Given]].

test_fault(failed) --> ['the goal failed'].
test_fault(succeeded) --> ['the goal should not have succeeded'].
test_fault(untrue(Check)) --> ['wrong answer: '], term(Check), [' does not hold'].
test_fault(raised(Ball)) --> message(unhandled(Ball)).

error(syntax_error(_), Context) -->
    { subsumes_term(position(_, _, _, _-_), Context) },
    !,
    { Context = position(File, Line, Column, Text-Excerpt) },
    error(syntax_error(Text), position(File, Line, Column, Excerpt)).
error(syntax_error(Text), Context) -->
    { subsumes_term(position(_, _, _, _), Context) },
    !,
    { Context = position(File, Line, Column, Excerpt) },
    file(File),
    [':~w:~w: syntax error: ~w'-[Line, Column, Text], nl, '~w'-[Excerpt]].
error(syntax_error(Text), Context) -->
    { subsumes_term(file(_, _, _, _), Context), Context = file(File, Line, Before, _), integer(Before) },
    !,
    { Column is Before + 1 },
    file(File), [':~w:~w: '-[Line, Column]], formal(syntax_error(Text)).
error(existence_error(procedure, Indicator), Context) -->
    { ground(Indicator) },
    !,
    { context_parts(Context, _, Caller, _) },
    ['unknown predicate '], visible(Indicator),
    caller(Caller),
    (   { strip_module(Indicator, _, Plain), absent(Plain, Advice) }
    ->  [nl, '    ~a'-[Advice]]
    ;   { '$suggestions'(Indicator, Suggestions) },
        suggestions(Suggestions)
    ).
error(resource_error(memory), Context) -->
    { nonvar(Context), Context = largest_table(Goal, Answers, Tables), integer(Answers) },
    !,
    ['out of memory for tables (--memory-limit sets the limit)', nl],
    { Answers =:= 1 -> Noun = answer ; Noun = answers },
    ['    The largest is '], visible(Goal), [', with ~D ~w.'-[Answers, Noun]],
    (   { Tables > 1 }
    ->  [' Its predicate has ~D tables.'-[Tables]]
    ;   []
    ).
error(resource_error(memory), Context) -->
    { context_parts(Context, _, _, Reason), atom(Reason), Reason \== '' },
    !,
    ['out of memory (~a; --memory-limit sets the limit)'-[Reason]].
error(Formal, Context) -->
    { context_parts(Context, Culprit, Caller, Reason) },
    (   formal(Formal)
    ->  []
    ;   term(Formal)
    ),
    reason(Reason),
    culprit(Culprit),
    caller(Caller),
    (   { '$dialect_would_avoid'(Formal, Culprit) }
    ->  [nl, '    If this was written for SWI-Prolog, run it with --dialect swi.']
    ;   []
    ).

% The second argument of context/2 is the calling predicate, or a remark.
context_parts(Context, Culprit, Caller, Reason) :-
    (   var(Context)
    ->  true
    ;   Context = context(Culprit, Detail)
    ->  (   is_indicator(Detail)
        ->  Caller = Detail
        ;   Reason = Detail
        )
    ;   is_indicator(Context)
    ->  Culprit = Context
    ;   Reason = Context
    ).

is_indicator(Term) :-
    strip_module(Term, _, Plain),
    nonvar(Plain),
    Plain = Name/Arity,
    nonvar(Name),
    integer(Arity).

reason(Reason) --> { var(Reason) ; Reason == '' }, !.
reason(Reason) --> { atom(Reason) }, !, [' (~a)'-[Reason]].
reason(Reason) --> [' ('], term(Reason), [')'].

culprit(Culprit) --> { subsumes_term(system:_, Culprit), Culprit = _:Plain }, !, culprit(Plain).
culprit(Culprit) --> { subsumes_term(prolog_stack(_), Culprit) }, !.
culprit(Culprit) --> { is_shown(Culprit) }, !, [', in '], visible(Culprit).
culprit(_) --> [].

caller(Caller) --> { is_shown(Caller) }, !, [', called from '], visible(Caller).
caller(_) --> [].

% The engine's own helpers would mean nothing to the reader.
is_shown(Indicator) :-
    nonvar(Indicator),
    strip_module(Indicator, _, Plain),
    \+ ( Plain = Name/_, atom(Name), sub_atom(Name, 0, _, _, $) ).

% What programs for other systems ask for, and no spelling will find.
absent((table)/1, 'This build has no tabling: the predicate runs as plain Prolog.').
absent((module_transparent)/1, 'Declare the arguments that need a module with meta_predicate/1.').

suggestions([]) --> !.
suggestions(Indicators) --> [nl, '    Did you mean '], series(Indicators, or, term), [?].

formal(instantiation_error) --> ['an argument is not sufficiently instantiated'].
formal(uninstantiation_error(Term)) --> ['expected an unbound variable, found '], term(Term).
formal(type_error(Type, Term)) -->
    (   { Type == evaluable }
    ->  term(Term), [' is not an arithmetic function']
    ;   ['type error: expected '], words(Type), [', found '], visible(Term)
    ).
formal(domain_error(Domain, Term)) -->
    ['domain error: expected '], domain(Domain), [', found '], term(Term).
formal(existence_error(Kind, Term)) -->
    (   { Kind == source_sink, subsumes_term(library(_), Term) }
    ->  ['there is no '], term(Term)
    ;   { Kind == source_sink }
    ->  ['cannot find the file '], term(Term)
    ;   { Kind == reset }
    ->  ['no reset/3 can take the ball '], term(Term)
    ;   { Kind == matching_rule }
    ->  ['no rule matches '], visible(Term)
    ;   ['there is no '], words(Kind), [' '], term(Term)
    ).
formal(existence_error(Kind, Term, Where)) -->
    formal(existence_error(Kind, Term)), [' in '], term(Where).
formal(permission_error(Action, Kind, Term)) -->
    ['no permission to '], words(Action), [' '], permission_object(Kind, Term).
formal(representation_error(Limit)) --> ['beyond the limit '], term(Limit).
formal(evaluation_error(Cause)) --> ['arithmetic error: '], evaluation_cause(Cause).
formal(resource_error(Resource)) -->
    (   { Resource == memory }
    ->  ['out of memory (--memory-limit sets the limit)']
    ;   ['out of resources: '], words(Resource)
    ).
formal(syntax_error(Text)) --> ['syntax error: '], words(Text).
formal(duplicate_key(Key)) --> ['a dict cannot have the key '], term(Key), [' twice'].
formal(io_error(Action, Stream)) --> ['cannot ~w '-[Action]], term(Stream).
formal(format(Text)) --> ['format: ~w'-[Text]].
formal(assertion_failed(Goal)) --> ['assertion failed: '], visible(Goal).
formal(assertion_error(Reason, Goal)) -->
    formal(assertion_failed(Goal)),
    (   { Reason == fail }
    ->  []
    ;   [': '], message(unhandled(Reason))
    ).
formal(goal_failed(Goal)) --> message(goal_failed(Goal)).
formal(process_error(Program, exit(Status))) --> ['~w ended with status ~w'-[Program, Status]].
formal(process_error(Program, killed(Signal))) --> ['~w was killed by signal ~w'-[Program, Signal]].
formal(opt_error(Fault)) --> '$option_fault'(Fault).
formal(system_error) --> ['system error'].
formal(system_error(Text)) --> ['system error: ~w'-[Text]].

domain(Domain) --> { Domain == not_less_than_zero }, !, ['an integer that is not negative'].
domain(Domain) --> words(Domain).

permission_object(Kind, Term) -->
    (   { Kind == static_procedure ; Kind == private_procedure }
    ->  (   { is_indicator(Term), Term = Name/Arity, atom(Name), functor(Head, Name, Arity),
              \+ '$program_defines'(user, Head), '$definition'(user, Head, _, _) }
        ->  ['the built-in predicate '], term(Term)
        ;   ['the static predicate '], visible(Term), [' (it is not declared dynamic)']
        )
    ;   { Kind == source_sink }
    ->  ['the file '], term(Term)
    ;   words(Kind), [' '], term(Term)
    ).

evaluation_cause(Cause) -->
    (   { Cause == zero_divisor }
    ->  ['division by zero']
    ;   { Cause == undefined }
    ->  ['the result is undefined']
    ;   words(Cause)
    ).
