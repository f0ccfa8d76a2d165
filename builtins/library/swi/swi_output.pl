% Where SWI-Prolog's predicates that write differ from the standard ones.

:- module('$swi_output', [
    with_output_to/2, tab/1, tab/2, print_message_lines/3
]).

:- meta_predicate with_output_to(?, 0).

with_output_to(Output, Goal) :-
    (   is_memory(Output)
    ->  'standard:with_output_to'(Output, Goal)
    ;   format(Output, '', []),
        current_output(Outer),
        setup_call_cleanup(set_output(Output), once(Goal), set_output(Outer))
    ).

is_memory(Output) :-
    compound(Output),
    memberchk(Output, [string(_), atom(_), codes(_), codes(_, _), chars(_), chars(_, _)]).

tab(Count) :-
    spaces(Count, Spaces),
    write(Spaces).

tab(Stream, Count) :-
    spaces(Count, Spaces),
    write(Stream, Spaces).

spaces(Count, Spaces) :-
    Value is Count,
    (   \+ integer(Value)
    ->  type_error(integer_expression, Count)
    ;   Value > 0x7FFFFFFFFFFFFFFF
    ->  throw(error(evaluation_error(int_overflow), _))
    ;   Width is max(Value, 0),
        format(string(Spaces), '~*c', [Width, 0'\s])
    ).

% The prefix is a piece too, or kind(Kind). A message that ends in `flush` leaves its line open.
print_message_lines(Stream, Prefix, Pieces) :-
    must_be(nonvar, Prefix),
    is_of_type(list_or_partial_list, Pieces),
    must_be(list, Pieces),
    (   Prefix = kind(Kind)
    ->  kind_prefix(Kind, Start)
    ;   Start = Prefix
    ),
    (   Pieces = [at_same_line|Rest]
    ->  true
    ;   Rest = [Start|Pieces]
    ),
    with_output_to(Stream, write_pieces(Rest, Start)).

kind_prefix(Kind, Prefix) :-
    (   Kind == error
    ->  Prefix = 'ERROR: '
    ;   Kind == warning
    ->  Prefix = 'Warning: '
    ;   Kind == help
    ->  Prefix = ''
    ;   Prefix = '% '
    ).

write_pieces(Pieces, Prefix) :-
    (   Pieces == [flush]
    ->  flush_output
    ;   ( Pieces == [] ; Pieces == [nl] )
    ->  nl
    ;   Pieces = [Piece|Rest],
        write_piece(Piece, Prefix),
        write_pieces(Rest, Prefix)
    ).

write_piece(Piece, _) :- var(Piece), !, instantiation_error(Piece).
write_piece(nl, Prefix) :- !, nl, write_piece(Prefix, '').
write_piece(flush, _) :- !, flush_output.
write_piece(at_same_line, _) :- !.
write_piece(url(Place), _) :- !, write(Place).
write_piece(url(_, Label), _) :- !, write(Label).
write_piece(ansi(_, Format, Arguments), _) :- !, format(user:Format, Arguments).
write_piece(Format-Arguments, _) :- !, format(user:Format, Arguments).
write_piece(Format, _) :- format(Format, []).
