% Terms laid out for reading: each part of a term that is too wide gets a line of its own.
%
% A style is style(Stream, RightMargin, TabWidth, WriteOptions).

:- module('$pprint', [print_term/2]).

:- follows_dialect.

%! print_term(@Term, +Options): Over lines if wide; with output/1, right_margin/1, write_options/1.
print_term(Term, Options) :-
    must_be(list, Options),
    current_output(Current),
    option(output(Stream), Options, Current),
    option(left_margin(Left), Options, 0),
    option(right_margin(Right), Options, 72),
    option(tab_width(Tab), Options, 8),
    option(write_options(Writing), Options, [quoted(true), numbervars(true), portray(true)]),
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    (   acyclic_term(Copy)
    ->  lay_out(Copy, 1200, Left, style(Stream, Right, Tab, Writing))
    ;   write_term(Stream, Copy, [cycles(true)|Writing])
    ).

lay_out(Term, Priority, Column, Style) :-
    Style = style(_, Right, _, Writing),
    format(atom(Text), '~W', [Term, [priority(Priority)|Writing]]),
    atom_length(Text, Width),
    (   Column + Width >= Right, compound(Term), Term \= '$VAR'(_)
    ->  broken(Term, Priority, Column, Style)
    ;   emit(Text, Style)
    ).

broken(List, _, Column, Style) :-
    List = [_|_],
    !,
    emit('[ ', Style),
    Inner is Column + 2,
    items(List, Inner, Style, Tail),
    (   Tail == []
    ->  true
    ;   new_line(Column, Style),
        emit('| ', Style),
        lay_out(Tail, 999, Inner, Style)
    ),
    new_line(Column, Style),
    emit(']', Style).
broken(Dict, _, Column, Style) :-
    is_dict(Dict),
    !,
    dict_pairs(Dict, Tag, Pairs),
    emit_term(Tag, Column, Style, Brace),
    emit('{ ', Style),
    Inner is Brace + 2,
    foldl(entry(Inner, Style), Pairs, first, _),
    new_line(Brace, Style),
    emit('}', Style).
broken(Term, Priority, Column, Style) :-
    compound_name_arguments(Term, Name, [Left, Right]),
    current_op(Own, Specifier, Name),
    operand_priorities(Specifier, Own, LeftPriority, RightPriority),
    !,
    (   Own > Priority
    ->  emit('(', Style),
        Inner is Column + 1,
        broken(Term, Own, Inner, Style),
        emit(')', Style)
    ;   lay_out(Left, LeftPriority, Column, Style),
        (   Name == ','
        ->  next_item(Column, Style)
        ;   format(atom(Operator), ' ~q ', [Name]),
            emit(Operator, Style)
        ),
        lay_out(Right, RightPriority, Column, Style)
    ).
broken(Term, _, Column, Style) :-
    compound_name_arguments(Term, Name, Arguments),
    emit_term(Name, Column, Style, Bracket),
    emit('(', Style),
    Inner is Bracket + 1,
    ( Arguments == [] -> true ; items(Arguments, Inner, Style, _) ),
    emit(')', Style).

operand_priorities(xfx, Priority, Lower, Lower) :- Lower is Priority - 1.
operand_priorities(xfy, Priority, Lower, Priority) :- Lower is Priority - 1.
operand_priorities(yfx, Priority, Priority, Lower) :- Lower is Priority - 1.

items([Item|Items], Column, Style, Tail) :-
    lay_out(Item, 999, Column, Style),
    (   Items = [_|_]
    ->  next_item(Column, Style),
        items(Items, Column, Style, Tail)
    ;   Tail = Items
    ).

entry(Column, Style, Key-Value, Place, later) :-
    ( Place == first -> true ; next_item(Column, Style) ),
    emit_term(Key, Column, Style, Colon),
    emit(:, Style),
    Inner is Colon + 1,
    lay_out(Value, 599, Inner, Style).

emit_term(Term, Column, Style, End) :-
    arg(4, Style, Writing),
    format(atom(Text), '~W', [Term, Writing]),
    emit(Text, Style),
    atom_length(Text, Width),
    End is Column + Width.

next_item(Column, Style) :-
    emit(',', Style),
    new_line(Column, Style).

new_line(Column, style(Stream, _, Tab, _)) :-
    ( Tab > 0 -> divmod(Column, Tab, Tabs, Spaces) ; Tabs-Spaces = 0-Column ),
    format(Stream, '~n~*c~*c', [Tabs, 0'\t, Spaces, 32]).

emit(Text, style(Stream, _, _, _)) :- write(Stream, Text).
