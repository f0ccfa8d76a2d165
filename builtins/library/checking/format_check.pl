% Whether a template of format/2 suits its arguments, as far as the program's text shows them.

:- module('$format_check', ['$format_fault'/4, '$format_goal'/4]).

% '$format_fault'(+Module, +Template, +Arguments, -Fault): Fault is one of
%
%     unfinished, unknown(Letter), no_radix, count(Wanted, Given), misfit(Letter, Argument)
'$format_fault'(Module, Qualified, Arguments, Fault) :-
    characters(Qualified, Characters),
    phrase(directives(Wanted), Characters),
    (   member(Fault, Wanted), \+ atom(Fault)
    ->  true
    ;   memberchk(unfinished, Wanted)
    ->  Fault = unfinished
    ;   memberchk(no_radix, Wanted), \+ accepts(Module, '~r', 1)
    ->  Fault = no_radix
    ;   delete(Wanted, no_radix, Letters),
        given(Arguments, Given, IsAll),
        argument_fault(Letters, Given, IsAll, Module, Fault)
    ->  true
    ).

% '$format_goal'(+Template, +Arguments, -Goal, -Trail): Each goal of a ~@. Trail is the argument
% numbers that lead from it back to Arguments.
'$format_goal'(Template, Arguments, Goal, Trail) :-
    characters(Template, Characters),
    memberchk(@, Characters),
    phrase(directives(Wanted), Characters),
    delete(Wanted, no_radix, Letters),
    (   nonvar(Arguments), Arguments \= [_|_], Arguments \== []
    ->  Letters = [@|_], Goal = Arguments, Trail = []
    ;   goal_among(Letters, Arguments, [], Goal, Trail)
    ).

goal_among([Letter|Letters], Arguments, Here, Goal, Trail) :-
    (   var(Arguments)
    ->  memberchk(@, [Letter|Letters]), Trail = Here
    ;   Arguments = [Argument|Others],
        (   Letter == (@), Goal = Argument, Trail = [1|Here]
        ;   goal_among(Letters, Others, [2|Here], Goal, Trail)
        )
    ).

characters(Qualified, Characters) :-
    strip_module(Qualified, _, Template),
    ground(Template),
    catch(text_to_string(Template, String), error(_, _), fail),
    string_chars(String, Characters).

% The letter of the directive for each argument that is wanted, and any faults.
directives(Wanted) -->
    (   [~]
    ->  count(Count),
        ( [:] -> [] ; [] ),
        { Count == (*) -> Wanted = [*|Own] ; Wanted = Own },
        (   [Letter]
        ->  { wants(Letter, Count, Letters), append(Letters, Later, Own) },
            directives(Later)
        ;   { Own = [unfinished] }
        )
    ;   [_]
    ->  directives(Wanted)
    ;   { Wanted = [] }
    ).

count(*) --> [*], !.
count(given) --> ['`', _], !.
count(given) --> [Digit], { Digit @>= '0', Digit @=< '9' }, !, digits.
count(none) --> [].

digits --> ( [Digit], { Digit @>= '0', Digit @=< '9' } -> digits ; [] ).

wants(Letter, Count, Letters) :-
    (   sub_atom(rR, _, _, _, Letter), Count == none
    ->  Letters = [no_radix, Letter]
    ;   sub_atom('wqkp@ascdDIrRfegi', _, _, _, Letter)
    ->  Letters = [Letter]
    ;   Letter == 'W'
    ->  Letters = [w, w]
    ;   sub_atom('~nNt|+', _, _, _, Letter)
    ->  Letters = []
    ;   Letters = [unknown(Letter)]
    ).

% Anything but a list stands for a list of itself.
given(Arguments, Given, IsAll) :-
    \+ subsumes_term(_:_, Arguments),
    '$skip_list'(Arguments, Length, Tail),
    (   ( Tail == [] ; var(Tail) )
    ->  length(Given, Length),
        once(append(Given, _, Arguments)),
        ( Tail == [] -> IsAll = true ; IsAll = false )
    ;   Given = [Arguments],
        IsAll = true
    ).

argument_fault(Letters, Given, IsAll, Module, Fault) :-
    length(Letters, Wanted),
    length(Given, Count),
    (   ( Count > Wanted ; Count < Wanted, IsAll == true )
    ->  Fault = count(Wanted, Count)
    ;   append(Given, _, All),
        pairs_keys_values(Pairs, Letters, All),
        !,
        member(Letter-Argument, Pairs),
        sample(Argument, Letter, Sample),
        probe(Letter, Template),
        \+ accepts(Module, Template, Sample),
        Fault = misfit(Letter, Argument)
    ).

% A term of the same type that is safe to evaluate.
sample(Argument, Letter, Sample) :-
    (   Letter == (*)
    ->  nonvar(Argument),
        ( integer(Argument) -> Sample is sign(Argument) ; Sample = Argument )
    ;   callable(Argument), current_arithmetic_function(Argument)
    ->  sub_atom(cdDIrRs, _, _, _, Letter),
        Sample = 1 + 1
    ;   ground(Argument)
    ->  Sample = Argument
    ;   compound(Argument), Argument \= [_|_],
        Sample = Argument
    ).

probe(*, '~*n').
probe(Letter, '~8r') :- sub_atom(rR, _, _, _, Letter).
probe(Letter, Template) :- sub_atom(ascdDIfeg, _, _, _, Letter), atom_concat(~, Letter, Template).

% format/3 itself says what the dialect takes.
accepts(Module, Template, Argument) :-
    Module:'$view'(system, View),
    catch(View:format(atom(_), Template, [Argument]), error(_, _), fail).
