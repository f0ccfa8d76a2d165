% Walks over the whole of a term: folding, measuring, factoring and generalising.

:- module('$subterms', [
    foldsubterms/4, foldsubterms/5, mapsubterms_var/3, term_size/2, term_hash/4, term_factorized/3,
    term_subsumer/3
]).

:- follows_dialect.

:- meta_predicate
    foldsubterms(3, +, ?, ?), foldsubterms(4, +, -, ?, ?), mapsubterms_var(2, +, -).

%! foldsubterms(:Goal, +Term, ?State0, ?State): Threads a state through each outermost bound part for which call(Goal, Part, Before, After) holds.
foldsubterms(Goal, Term, State0, State) :-
    (   nonvar(Term), call(Goal, Term, State0, State1)
    ->  State = State1
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(foldsubterms(Goal), Arguments, State0, State)
    ;   State = State0
    ).

%! foldsubterms(:Goal, +Term, -Result, ?State0, ?State): As mapsubterms/3, by call(Goal, Old, New, Before, After).
foldsubterms(Goal, Term, Result, State0, State) :-
    (   nonvar(Term), call(Goal, Term, New, State0, State1)
    ->  Result = New,
        State = State1
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        foldl(foldsubterms(Goal), Arguments, Results, State0, State),
        compound_name_arguments(Result, Name, Results)
    ;   Result = Term,
        State = State0
    ).

%! mapsubterms_var(:Goal, +Term, -Result): As mapsubterms/3, and offers variables too.
mapsubterms_var(Goal, Term, Result) :-
    (   call(Goal, Term, New)
    ->  Result = New
    ;   compound(Term)
    ->  mapargs(mapsubterms_var(Goal), Term, Result)
    ;   Result = Term
    ).

%! term_size(@Term, -Cells): The cells that SWI-Prolog needs for Term. A shared part counts once.
term_size(Term, Cells) :-
    copy_term_nat(Term, Plain),
    duplicate_term(Plain, Copy),
    term_variables(Copy, Variables),
    maplist(=(0), Variables),
    add_cells(_Counted, Copy, 0, Cells).

% The variable Counted replaces the first argument of each compound that has been counted.
add_cells(Counted, Term, Cells0, Cells) :-
    (   compound(Term), compound_name_arguments(Term, _, Arguments)
    ->  (   Arguments = [First|_], First == counted(Counted)
        ->  Cells = Cells0
        ;   length(Arguments, Arity),
            ( Arity > 0 -> setarg(1, Term, counted(Counted)) ; true ),
            Cells1 is Cells0 + Arity + 1,
            foldl(add_cells(Counted), Arguments, Cells1, Cells)
        )
    ;   float(Term)
    ->  Cells is Cells0 + 3
    ;   Cells = Cells0
    ).

%! term_hash(@Term, +Depth, +Range, -Hash): Hashes the top Depth levels to below Range, if they are ground.
term_hash(Term, Depth, Range, Hash) :-
    must_be(nonneg, Depth),
    must_be(positive_integer, Range),
    top_levels(Depth, Term, Top),
    term_hash(Top, Wide),
    (   var(Wide)
    ->  true
    ;   Hash is Wide mod Range
    ).

top_levels(Depth, Term, Top) :-
    (   Depth =:= 0
    ->  Top = 0
    ;   compound(Term)
    ->  Less is Depth - 1,
        mapargs(top_levels(Less), Term, Top)
    ;   Top = Term
    ).

%! term_factorized(+Term, -Skeleton, -Equations): Skeleton has a variable for each compound that occurs twice, and Equations says which.
term_factorized(Term, Skeleton, Equations) :-
    empty_assoc(None),
    count_parts(Term, None, Parts),
    assoc_to_list(Parts, Pairs),
    factored(Parts, Term, Skeleton),
    convlist(equation(Parts), Pairs, Equations).

% Maps each compound to `once`, or to shared(Variable).
count_parts(Term, Parts0, Parts) :-
    (   \+ compound(Term)
    ->  Parts = Parts0
    ;   get_assoc(Term, Parts0, _)
    ->  put_assoc(Term, Parts0, shared(_), Parts)
    ;   put_assoc(Term, Parts0, once, Parts1),
        compound_name_arguments(Term, _, Arguments),
        foldl(count_parts, Arguments, Parts1, Parts)
    ).

factored(Parts, Term, Skeleton) :-
    (   \+ compound(Term)
    ->  Skeleton = Term
    ;   get_assoc(Term, Parts, shared(Variable))
    ->  Skeleton = Variable
    ;   mapargs(factored(Parts), Term, Skeleton)
    ).

equation(Parts, Term-shared(Variable), Variable = Value) :- mapargs(factored(Parts), Term, Value).

%! term_subsumer(+Left, +Right, -General): General is the most specific term that subsumes both.
term_subsumer(Left, Right, General) :-
    empty_assoc(None),
    subsumer(Left, Right, Result, None, _),
    General = Result.

% A pair is generalised once, which also ends the walk over a cyclic term.
subsumer(Left, Right, General, Seen0, Seen) :-
    (   Left == Right
    ->  General = Left,
        Seen = Seen0
    ;   get_assoc(Left-Right, Seen0, General)
    ->  Seen = Seen0
    ;   put_assoc(Left-Right, Seen0, General, Seen1),
        (   compound(Left), compound(Right), same_functor(Left, Right)
        ->  compound_name_arguments(Left, Name, Lefts),
            compound_name_arguments(Right, Name, Rights),
            foldl(subsumer, Lefts, Rights, Generals, Seen1, Seen),
            compound_name_arguments(General, Name, Generals)
        ;   Seen = Seen1
        )
    ).
