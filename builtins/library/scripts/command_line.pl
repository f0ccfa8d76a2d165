% The arguments of a script: library(main).
%
% A program may describe its options by opt_type(Flag, Name, Type), and for the usage text by
% opt_help(Name, Text) and opt_meta(Name, Placeholder). A flag of one letter is written -f, and any
% other --flag.

:- module('$command_line', [
    main/0, argv_options/3, argv_options/4, argv_usage/1, cli_parse_debug_options/2,
    cli_enable_development_system/0, '$option_fault'/3
]).

:- cold.

:- meta_predicate argv_options(:, -, -), argv_options(:, -, -, +), argv_usage(:).

%! main: Calls the program's main/1 with the command's arguments.
main :-
    (   ( Module = user ; '$source_module'(_, Module) ), '$program_defines'(Module, main(_))
    ->  current_prolog_flag(argv, [_|Arguments]),
        call(Module:main, Arguments)
    ;   throw(error(existence_error(procedure, main/0), main/0))
    ).

%! argv_options(:Arguments, -Positional, -Options): Takes out the options: those of opt_type/3, or if there is none, any --name=value.
argv_options(Arguments, Positional, Options) :-
    argv_options(Arguments, Positional, Options, [on_error(halt(1))]).

%! argv_options(:Arguments, -Positional, -Options, +Settings): As argv_options/3, with on_error(error or halt(Status)) and options_after_arguments(Boolean).
argv_options(Qualified, Positional, Options, Settings) :-
    strip_module(Qualified, Module, Texts),
    must_be(list, Texts),
    maplist(text_atom, Texts, Arguments),
    (   '$program_defines'(Module, opt_type(_, _, _))
    ->  option(options_after_arguments(Mixed), Settings, true),
        catch(typed(Arguments, Module, Mixed, Others, Found), error(opt_error(Fault), _),
              refuse(Fault, Settings))
    ;   untyped(Arguments, Others, Found)
    ),
    Positional = Others,
    Options = Found.

text_atom(Text, Atom) :-
    text_to_string(Text, String),
    atom_string(Atom, String).

untyped([], [], []).
untyped([Argument|Arguments], Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments,
        Options = []
    ;   atom_concat(--, Body, Argument)
    ->  (   name_and_value(Body, Flag, Text)
        ->  ( atom_number(Text, Value) -> true ; Value = Text )
        ;   atom_concat('no-', Flag, Body)
        ->  Value = false
        ;   Flag = Body,
            Value = true
        ),
        underscored(Flag, Name),
        Option =.. [Name, Value],
        Options = [Option|Others],
        untyped(Arguments, Positional, Others)
    ;   Positional = [Argument|Others],
        untyped(Arguments, Others, Options)
    ).

name_and_value(Body, Name, Value) :-
    sub_atom(Body, Before, 1, After, =),
    !,
    sub_atom(Body, 0, Before, _, Name),
    sub_atom(Body, _, After, 0, Value).

underscored(Flag, Name) :-
    atomic_list_concat(Words, -, Flag),
    atomic_list_concat(Words, '_', Name).

typed([], _, _, [], []).
typed([Argument|Arguments], Module, Mixed, Positional, Options) :-
    (   Argument == (--)
    ->  Positional = Arguments,
        Options = []
    ;   atom_concat(--, Body, Argument)
    ->  long_option(Body, Module, Option, Arguments, Rest),
        Options = [Option|Others],
        typed(Rest, Module, Mixed, Positional, Others)
    ;   atom_chars(Argument, [-, Letter|Letters])
    ->  short_options([Letter|Letters], Module, Options, Others, Arguments, Rest),
        typed(Rest, Module, Mixed, Positional, Others)
    ;   Mixed == true
    ->  Positional = [Argument|Others],
        typed(Arguments, Module, Mixed, Others, Options)
    ;   Positional = [Argument|Arguments],
        Options = []
    ).

% These two are grammars over the arguments that follow.
long_option(Body, Module, Option) -->
    (   { name_and_value(Body, Written, Text) }
    ->  { underscored(Written, Flag), declared(Module, Flag, Name, Type) },
        { converted(Type, Flag, Text, Value) }
    ;   { underscored(Body, Negated), \+ Module:opt_type(Negated, _, _) },
        { atom_concat(no_, Flag, Negated) ; atom_concat(no, Flag, Negated) },
        { Module:opt_type(Flag, Name, Type), switch(Type, Given) }
    ->  { Given == true -> Value = false ; Value = true }
    ;   { underscored(Body, Flag), declared(Module, Flag, Name, Type) },
        ( { switch(Type, Value) } -> [] ; next_value(Flag, Type, Value) )
    ),
    { Option =.. [Name, Value] }.

short_options([], _, Options, Options) --> [].
short_options([Flag|Letters], Module, [Option|Options], Tail) -->
    { declared(Module, Flag, Name, Type), Option =.. [Name, Value] },
    (   { switch(Type, Value) }
    ->  short_options(Letters, Module, Options, Tail)
    ;   { Letters == [] }
    ->  next_value(Flag, Type, Value),
        { Options = Tail }
    ;   { atom_chars(Text, Letters), converted(Type, Flag, Text, Value), Options = Tail }
    ).

next_value(Flag, Type, Value) -->
    (   [Text]
    ->  { converted(Type, Flag, Text, Value) }
    ;   { fault(missing_value(Flag, Type)) }
    ).

switch(boolean, true).
switch(boolean(Value), Value).

declared(Module, Flag, Name, Type) :-
    (   Module:opt_type(Flag, Name, Type)
    ->  true
    ;   help_flag(Module, Flag)
    ->  argv_usage(Module:debug),
        halt(0)
    ;   fault(unknown_option(Module:Flag))
    ).

% A program that has an option called `help` sees to all of it itself.
help_flag(Module, Flag) :-
    \+ described(Module, opt_type(_, help, boolean)),
    member(Flag, [h, ?, help]),
    \+ described(Module, opt_type(Flag, _, _)).

fault(Fault) :- throw(error(opt_error(Fault), _)).

converted(Type, Flag, Text, Value) :-
    (   value(Type, Text, Found)
    ->  Value = Found
    ;   fault(value_type(Flag, Type, Text))
    ).

value('|'(Either, Or), Text, Value) :- ( value(Either, Text, Value) ; value(Or, Text, Value) ).
value(boolean, Text, Value) :- downcase_atom(Text, Word), truth(Word, Value).
value(boolean(_), Text, Value) :- value(boolean, Text, Value).
value(number, Text, Value) :- atom_number(Text, Value).
value(integer, Text, Value) :- atom_number(Text, Value), integer(Value).
value(nonneg, Text, Value) :- value(integer, Text, Value), Value >= 0.
value(natural, Text, Value) :- value(integer, Text, Value), Value >= 1.
value(float, Text, Value) :-
    atom_number(Text, Number),
    catch(Value is float(Number), error(evaluation_error(_), _), fail).
value(between(Low, High), Text, Value) :-
    (   ( float(Low) ; float(High) )
    ->  value(float, Text, Value)
    ;   value(integer, Text, Value)
    ),
    is_of_type(between(Low, High), Value).
value(atom, Text, Text).
value(oneof(Choices), Text, Text) :- memberchk(Text, Choices).
value(string, Text, Value) :- atom_string(Text, Value).
value(file, Text, Text).
value(file(Access), Text, Text) :-
    (   ( Text == (-) ; access_file(Text, Access) )
    ->  true
    ;   fault(access_file(Text, Access))
    ).
value(directory, Text, Text).
value(directory(Access), Text, Text) :-
    (   ( Access == write -> \+ exists_file(Text) ; exists_directory(Text) ),
        access_file(Text, Access)
    ->  true
    ;   fault(access_directory(Text, Access))
    ).
value(term, Text, Value) :- value(term([]), Text, Value).
value(term(Options), Text, Value) :-
    catch(read_term_from_atom(Text, Term, Options), error(syntax_error(_), _), fail),
    (   option(variable_names(Names), Options)
    ->  Value = Term-Names
    ;   Value = Term
    ).

truth(true, true).
truth(yes, true).
truth(on, true).
truth('1', true).
truth(false, false).
truth(no, false).
truth(off, false).
truth('0', false).

refuse(Fault, Settings) :-
    (   option(on_error(halt(Status)), Settings)
    ->  print_message(error, error(opt_error(Fault), _)),
        halt(Status)
    ;   fault(Fault)
    ).

% The message for opt_error(Fault).
'$option_fault'(unknown_option(Module:Flag)) -->
    ['unknown option '], flag(Flag),
    (   { ( help_flag(Module, Help) ; described(Module, opt_type(Help, help, boolean)) ) }
    ->  [' ('], flag(Help), [' for help)']
    ;   []
    ).
'$option_fault'(missing_value(Flag, Type)) --> ['option '], flag(Flag), [' needs '], wanted(Type).
'$option_fault'(value_type(Flag, Type, Found)) -->
    '$option_fault'(missing_value(Flag, Type)),
    ( { Found == '' } -> [] ; [', not ~w'-[Found]] ).
'$option_fault'(access_file(File, Access)) --> unusable(file, File, Access).
'$option_fault'(access_directory(Directory, Access)) --> unusable(directory, Directory, Access).

unusable(Kind, Path, Access) -->
    (   { memberchk(Access, [write, append]) ; access_file(Path, exist) }
    ->  ['cannot ~w the ~w ~w'-[Access, Kind, Path]]
    ;   ['cannot find the ~w ~w'-[Kind, Path]]
    ).

flag(Flag) --> { dashed(Flag, Text) }, ['~w'-[Text]].

wanted('|'(Either, Or)) --> !, wanted(Either), [' or '], wanted(Or).
wanted(oneof([Only])) --> !, ['~w'-[Only]].
wanted(oneof(Choices)) --> !, { atomic_list_concat(Choices, ', ', Text) }, ['one of ~w'-[Text]].
wanted(between(Low, High)) -->
    !,
    ( { float(Low) ; float(High) } -> wanted(number) ; wanted(integer) ),
    [' from ~w to ~w'-[Low, High]].
wanted(Type) -->
    { functor(Type, Kind, _) },
    ( { in_words(Kind, Words) } -> [Words] ; ['a value of type ~q'-[Type]] ).

in_words(boolean, 'true or false').
in_words(number, 'a number').
in_words(float, 'a number').
in_words(integer, 'an integer').
in_words(nonneg, 'an integer that is not negative').
in_words(natural, 'a positive integer').
in_words(atom, 'a value').
in_words(string, 'a value').
in_words(file, 'a file').
in_words(directory, 'a directory').
in_words(term, 'a Prolog term').

dashed(Flag, Text) :-
    atomic_list_concat(Words, '_', Flag),
    atomic_list_concat(Words, -, Name),
    ( atom_length(Flag, 1) -> atom_concat(-, Flag, Text) ; atom_concat(--, Name, Text) ).

%! argv_usage(:Level): Writes a table of the options of opt_type/3 to user_error.
argv_usage(Qualified) :-
    strip_module(Qualified, Module, _),
    forall(help_text(Module, help(header), Header), say(Header)),
    current_prolog_flag(argv, [Program|_]),
    ( help_text(Module, help(usage), Usage) -> true ; Usage = ' [options]' ),
    format(user_error, 'Usage: ~w~w~n~nOptions:~n', [Program, Usage]),
    findall(Flags-Help, usage_row(Module, Flags, Help), Rows),
    findall(Width, ( member(Flags-_, Rows), atom_length(Flags, Width), Width =< 30 ), Widths),
    max_list([0|Widths], Widest),
    Column is Widest + 2,
    forall(member(Flags-Help, Rows), say_row(Flags, Help, Column)),
    forall(help_text(Module, help(footer), Footer), say(Footer)).

say(Line) :- format(user_error, '~w~n', [Line]).

% The help starts at the column, on a line of its own if the flags reach that far.
say_row(Flags, Help, Column) :-
    Room is 80 - Column,
    wrapped(Help, Room, Lines),
    (   Lines = [First|Others], atom_length(Flags, Width), Width < Column
    ->  say_at(Column, Flags, First)
    ;   say(Flags),
        Others = Lines
    ),
    maplist(say_at(Column, ''), Others).

say_at(Column, Left, Right) :- format(user_error, '~w~t~*|~w~n', [Left, Column, Right]).

wrapped(Text, Room, Lines) :-
    normalize_space(atom(Plain), Text),
    ( Plain == '' -> Words = [] ; atomic_list_concat(Words, ' ', Plain) ),
    filled_lines(Words, Room, Lines).

filled_lines([], _, []).
filled_lines([Line|Words], Room, Lines) :-
    (   Words = [Word|Others],
        atomic_list_concat([Line, Word], ' ', Longer),
        atom_length(Longer, Length),
        Length =< Room
    ->  filled_lines([Longer|Others], Room, Lines)
    ;   Lines = [Line|Later],
        filled_lines(Words, Room, Later)
    ).

described(Module, Goal) :- '$program_defines'(Module, Goal), call(Module:Goal).

% It may be given as a text, or in the pieces of a message, where \Rule calls a grammar for more.
help_text(Module, Name, Text) :-
    once(described(Module, opt_help(Name, Given))),
    (   is_of_type(text, Given)
    ->  text_atom(Given, Text)
    ;   ( is_list(Given) -> Parts = Given ; Parts = [Given] ),
        foldl(help_pieces(Module), Parts, Pieces, []),
        with_output_to(atom(Lines), ( current_output(Out), print_message_lines(Out, '', Pieces) )),
        atom_concat(Text, '\n', Lines)
    ).

help_pieces(Module, Part) --> ( { Part = \Rule } -> phrase(Module:Rule) ; [Part] ).

usage_row(Module, Flags, 'Show this help message and exit') :-
    findall(Text, ( help_flag(Module, Flag), dashed(Flag, Text) ), [First|Others]),
    atomic_list_concat([First|Others], ', ', Flags).
usage_row(Module, Flags, Help) :-
    distinct(Name, described(Module, opt_type(_, Name, _))),
    findall(Text, ( Module:opt_type(Flag, Name, Type), flag_usage(Module, Flag, Name, Type, Text) ),
            Texts),
    atomic_list_concat(Texts, ', ', Flags),
    ( help_text(Module, Name, Help) -> true ; Help = '' ).

flag_usage(Module, Flag, Name, Type, Text) :-
    dashed(Flag, Dashed),
    (   switch(Type, _)
    ->  Text = Dashed
    ;   (   described(Module, opt_meta(Name, Given))
        ->  text_atom(Given, Placeholder)
        ;   placeholder(Type, Placeholder)
        ),
        ( atom_length(Flag, 1) -> Between = ' ' ; Between = (=) ),
        atomic_list_concat([Dashed, Between, Placeholder], Text)
    ).

placeholder(Type, Text) :-
    (   Type = '|'(Either, Or)
    ->  maplist(placeholder, [Either, Or], Choices),
        atomic_list_concat(Choices, '|', Text)
    ;   Type = oneof(Choices)
    ->  atomic_list_concat(Choices, '|', Text)
    ;   Type = between(Low, High)
    ->  atomic_list_concat([Low, High], '..', Text)
    ;   functor(Type, Kind, _),
        upcase_atom(Kind, Text)
    ).

%! cli_parse_debug_options(+Options, -Rest): Acts on debug(Topic) and spy(Predicate), drops interactive(true), and leaves the rest.
cli_parse_debug_options(Options, Rest) :- exclude(debug_option, Options, Rest).

debug_option(debug(Text)) :- term_to_atom(Topic, Text), debug(Topic).
debug_option(spy(Text)) :- term_to_atom(Predicate, Text), spy(user:Predicate).
debug_option(interactive(true)).

%! cli_enable_development_system: Does nothing: the tools are always at hand.
cli_enable_development_system.
