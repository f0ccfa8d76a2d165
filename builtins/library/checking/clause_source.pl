% Finds a stored clause in its file again, so that loading need keep nothing but its first line.
%
% Nothing here raises an error or prints. A file that is gone, has changed or may not be read has no
% terms to offer. A *text* is Term-Layout, with the layout as subterm_positions/1 gives it.

:- module('$clause_source', [
    '$clause_source'/3, '$clause_names'/3, '$goal_place'/4, '$written_line'/5
]).

:- dynamic
    known_file/2,   % File, its time when the facts below were noted
    milestone/3,    % File, a line that is 1 more than a multiple of the stride, its position
    last_read/2.    % File:Line:View, the terms that start there

stride(32).

% '$clause_source'(+Reference, -Term, -Names): The term as it was written, with its Name=Variable.
'$clause_source'(Reference, Term, Names) :-
    sources(Reference, _, _, [written(Term-_, Names, _)|_]).

% '$clause_names'(+Reference, -Clause, -Names): Clause is the stored Head:-Body. Names is for those
% of its variables that the source is sure to name.
'$clause_names'(Reference, Clause, Names) :-
    sources(Reference, Clause, View, Sources),
    (   Sources = [written(Text, Written, _)|_]
    ->  '$aligned_names'(Clause, View, Text, Written, Names)
    ;   Names = []
    ).

% '$goal_place'(+Reference, +Path, -File, -Line): Path is the argument numbers that lead from the
% clause's body to a goal. Line is the goal's if that is sure, or else the clause's.
'$goal_place'(Reference, Path, File, Line) :-
    '$referenced'(Reference, _, _, File:First),
    File \== '',
    sources(Reference, Clause, View, Sources),
    agreed_line(Sources, Clause, View, Path, First, Line).

% '$written_line'(+File:First, +View, +Body, +Path, -Line): The same for a body that is not stored as
% it stands, such as that of a directive.
'$written_line'(Place, View, Body, Path, Line) :-
    Place = _:First,
    terms_at(Place, View, Sources),
    agreed_line(Sources, (_ :- Body), View, Path, First, Line).

agreed_line(Sources, Clause, View, Path, First, Line) :-
    findall(Each, ( member(Source, Sources), line(Source, Clause, View, Path, First, Each) ), All),
    (   sort(All, [Agreed])
    ->  Line = Agreed
    ;   Line = First
    ).

line(written(Text, _, Breaks), Clause, View, Path, First, Line) :-
    (   '$aligned_offsets'(Clause, View, Path, Text, Offsets)
    ->  member(Offset, Offsets),
        aggregate_all(count, ( member(Break, Breaks), Break =< Offset ), Below),
        Line is First + Below
    ;   Line = First
    ).

% Of the terms that start on the clause's line, those that are most like it.
sources(Reference, (Head :- Body), View, Sources) :-
    '$referenced'(Reference, _:Head, Body, Place),
    '$clause_view'(Reference, View),
    terms_at(Place, View, Terms),
    likeliest(Terms, (Head :- Body), Sources).

likeliest(Terms, Clause, Likeliest) :-
    (   Terms = [_, _|_],
        member(Likeness, [variant, goals, head, name]),
        include(is_like(Likeness, Clause), Terms, Likeliest),
        Likeliest \== []
    ->  true
    ;   Likeliest = Terms
    ).

is_like(Likeness, Clause, written(Text, _, _)) :- '$written_as'(Likeness, Clause, Text).

% Each is written(Text, Names, Breaks). Breaks has the offsets at which its later lines start.
terms_at(File:Line, View, Terms) :-
    (   catch(read_terms_at(File, Line, View, Read), error(_, _), fail)
    ->  Terms = Read
    ;   Terms = []
    ).

read_terms_at(File, Line, View, Terms) :-
    is_unchanged(File, Source),
    (   last_read(File:Line:View, Known)
    ->  Terms = Known
    ;   once(( '$source_module'(Source, Module) ; '$loaded'(Source, Module, _) )),
        setup_call_cleanup(
            open(File, read, Stream, [reposition(true)]),
            (   go_to_line(Stream, File, Line),
                findall(Term, term_on_line(Stream, Line, View, Module, Term), Terms)
            ),
            close(Stream)),
        retractall(last_read(_, _)),
        assertz(last_read(File:Line:View, Terms))
    ).

is_unchanged(File, Source) :-
    once(loaded_at(File, Source, Time)),
    exists_file(File),
    time_file(File, Time),
    \+ ( loaded_at(File, _, Other), Other \== Time ),
    (   known_file(File, Time)
    ->  true
    ;   retractall(last_read(_, _)),
        retractall(milestone(File, _, _)),
        retractall(known_file(File, _)),
        assertz(known_file(File, Time))
    ).

loaded_at(File, File, Time) :- '$loaded'(File, _, Time), Time \== none.
loaded_at(File, Source, Time) :- '$included'(Source, File, Time).

go_to_line(Stream, File, Line) :-
    forall(( '$encoded'(File, From, Encoding), From =< Line ),
           set_stream(Stream, encoding(Encoding))),
    stride(Stride),
    Nearest is Line - (Line - 1) mod Stride,
    (   ( milestone(File, Nearest, Position) ; milestone(File, _, Position) )
    ->  set_stream_position(Stream, Position)
    ;   true
    ),
    skip_to_line(Stream, File, Line).

% The furthest milestone is kept first.
skip_to_line(Stream, File, Line) :-
    line_count(Stream, Here),
    stride(Stride),
    (   Here mod Stride =:= 1, \+ milestone(File, Here, _)
    ->  position(Stream, Position),
        asserta(milestone(File, Here, Position))
    ;   true
    ),
    (   Here >= Line
    ->  true
    ;   Count is min(Stride, Line - Here),
        \+ \+ skip_lines(Count, Stream),
        \+ at_end_of_stream(Stream),
        skip_to_line(Stream, File, Line)
    ).

skip_lines(0, _) :- !.
skip_lines(Count, Stream) :-
    read_string(Stream, '\n', '', _, _),
    Fewer is Count - 1,
    skip_lines(Fewer, Stream).

position(Stream, Position) :- once(stream_property(Stream, position(Position))).

% The line may begin with the end of another clause, which is read as a term or an error that no
% clause is like. It may also begin inside a comment.
term_on_line(Stream, Line, View, Module, Term) :-
    position(Stream, Start),
    (   true
    ;   set_stream_position(Stream, Start),
        read_line_to_string(Stream, Characters),
        once(sub_string(Characters, Before, _, _, '*/')),
        set_stream_position(Stream, Start),
        Length is Before + 2,
        read_string(Stream, Length, _)
    ),
    terms_from_here(Stream, Line, View, Module, Terms),
    member(Term, Terms).

terms_from_here(Stream, Line, View, Module, Terms) :-
    Options = [ module(Module), variable_names(Names), subterm_positions(Layout), line(First),
                syntax_errors(quiet) ],
    position(Stream, Start),
    (   ( line_count(Stream, Here), Here > Line ; at_end_of_stream(Stream) )
    ->  Terms = []
    ;   View:read_term(Stream, Term, Options)
    ->  (   ( First > Line ; Term == end_of_file )
        ->  Terms = []
        ;   Terms = [written(Term-Layout, Names, Breaks)|Later],
            line_count(Stream, Last),
            (   Last =:= Line
            ->  Breaks = [],
                terms_from_here(Stream, Line, View, Module, Later)
            ;   set_stream_position(Stream, Start),
                findall(Break, ( between(Line, Last, N), N < Last, break(Stream, Break) ), Breaks),
                Later = []
            )
        )
    ;   terms_from_here(Stream, Line, View, Module, Terms)
    ).

break(Stream, Offset) :-
    skip_lines(1, Stream),
    character_count(Stream, Offset).
