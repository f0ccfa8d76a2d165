% The arguments of a script: library(main).
%
% A program may describe its options by opt_type(Flag, Name, Type), and for the usage text by
% opt_help(Name, Text) and opt_meta(Name, Placeholder). A flag of one letter is written -f, and any
% other --flag.

:- module('$command_line', [
    main/0, argv_options/3, argv_options/4, argv_usage/1, cli_parse_debug_options/2,
    cli_enable_development_system/0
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
        { converted(Type, Body, Text, Value) }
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
    ;   help_flag(Flag)
    ->  argv_usage(Module:debug),
        halt(0)
    ;   fault(unknown_option(Module:Flag))
    ).

help_flag(h).
help_flag(?).
help_flag(help).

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
value(float, Text, Value) :- atom_number(Text, Number), Value is float(Number).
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
value(term, Text, Value) :- read_term_from_atom(Text, Value, []).
value(term(Options), Text, Value) :-
    read_term_from_atom(Text, Term, Options),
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
    ->  complaint(Fault, Format, Arguments),
        print_message(error, format(Format, Arguments)),
        halt(Status)
    ;   fault(Fault)
    ).

complaint(unknown_option(_:Flag), 'unknown option: ~w (-h for help)', [Text]) :-
    dashed(Flag, Text).
complaint(missing_value(Flag, Type), 'option ~w needs a value of type ~w', [Text, Type]) :-
    dashed(Flag, Text).
complaint(value_type(Flag, Type, Found), 'option ~w needs ~w, not ~w', [Text, Type, Found]) :-
    dashed(Flag, Text).
complaint(access_file(File, Access), 'cannot ~w the file ~w', [Access, File]).

dashed(Flag, Text) :-
    (   atom_length(Flag, 1)
    ->  atom_concat(-, Flag, Text)
    ;   atom_concat(--, Flag, Text)
    ).

%! argv_usage(:Level): Writes a table of the options of opt_type/3 to user_error.
argv_usage(Qualified) :-
    strip_module(Qualified, Module, _),
    forall(described(Module, opt_help(help(header), Header)), say('~w~n', [Header])),
    current_prolog_flag(argv, [Program|_]),
    (   described(Module, opt_help(help(usage), Usage))
    ->  say('Usage: ~w~w~n', [Program, Usage])
    ;   say('Usage: ~w [options]~n', [Program])
    ),
    findall(Flags-Help, usage_row(Module, Flags, Help), Rows),
    aggregate_all(max(Length + 1), ( member(Flags-_, Rows), atom_length(Flags, Length) ), Width),
    say('~nOptions:~n', []),
    forall(member(Flags-Help, Rows), format(user_error, '~w~t~*|~w~n', [Flags, Width, Help])),
    forall(described(Module, opt_help(help(footer), Footer)), say('~w~n', [Footer])).

say(Format, Arguments) :- format(user_error, Format, Arguments).

described(Module, Goal) :-
    '$program_defines'(Module, Goal),
    (   Goal = opt_help(Name, Text)
    ->  once(Module:opt_help(Name, Given)),
        (   Given = Format-Arguments
        ->  format(atom(Text), Format, Arguments)
        ;   text_atom(Given, Text)
        )
    ;   call(Module:Goal)
    ).

usage_row(Module, Flags, 'Show this help message and exit') :-
    findall(Text, ( help_flag(Flag), \+ described(Module, opt_type(Flag, _, _)),
                    dashed(Flag, Text) ), [First|Others]),
    atomic_list_concat([First|Others], ', ', Flags).
usage_row(Module, Flags, Help) :-
    distinct(Name, described(Module, opt_type(_, Name, _))),
    findall(Text, ( Module:opt_type(Flag, Name, Type), flag_usage(Module, Flag, Name, Type, Text) ),
            Texts),
    atomic_list_concat(Texts, ', ', Flags),
    ( described(Module, opt_help(Name, Help)) -> true ; Help = '' ).

flag_usage(Module, Flag, Name, Type, Text) :-
    dashed(Flag, Dashed),
    (   switch(Type, _)
    ->  Text = Dashed
    ;   (   described(Module, opt_meta(Name, Placeholder))
        ->  true
        ;   functor(Type, Kind, _),
            upcase_atom(Kind, Placeholder)
        ),
        ( atom_length(Flag, 1) -> Between = ' ' ; Between = (=) ),
        atomic_list_concat([Dashed, Between, Placeholder], Text)
    ).

%! cli_parse_debug_options(+Options, -Rest): Acts on debug(Topic) and spy(Predicate), drops interactive(true), and leaves the rest.
cli_parse_debug_options(Options, Rest) :- exclude(debug_option, Options, Rest).

debug_option(debug(Text)) :- term_to_atom(Topic, Text), debug(Topic).
debug_option(spy(Text)) :- term_to_atom(Predicate, Text), spy(user:Predicate).
debug_option(interactive(true)).

%! cli_enable_development_system: Does nothing: the tools are always at hand.
cli_enable_development_system.
