% Grammars over a stream, as a lazy list of codes that backtracking does not read again.
%
% The producer of the list's tail is block(Stream, Place, Text). Text is the block before the tail,
% and Place is where that began: place(Line, Column, Characters).

:- module('$pure_input', [
    phrase_from_stream/2, stream_to_lazy_list/2, lazy_list_location//1,
    lazy_list_character_count//1, syntax_error//1, '$place_in_codes'/3
]).

:- meta_predicate phrase_from_stream(//, +).

%! phrase_from_stream(:Grammar, +Stream): Grammar describes the rest of Stream, which is read as needed.
phrase_from_stream(Grammar, Stream) :-
    stream_to_lazy_list(Stream, Codes),
    phrase(Grammar, Codes).

%! stream_to_lazy_list(+Stream, -Codes): Codes is the rest of Stream, as a lazy list.
stream_to_lazy_list(Stream, Codes) :-
    stream_place(Stream, Place),
    '$lazy_tail'(block(Stream, Place, ''), Codes).

stream_place(Stream, place(Line, Column, Characters)) :-
    line_count(Stream, Line),
    line_position(Stream, Column),
    character_count(Stream, Characters).

% No time limit strikes between reading a block and storing it, which would lose it.
block(Stream, _, _, List) :-
    stream_place(Stream, Place),
    '$defer_deadline'(Deadline),
    '$read_block'(Stream, Text),
    (   string_length(Text, 0)
    ->  List = [],
        '$restore_deadline'(Deadline)
    ;   List = '$codes'(Text, Tail, Deadline),
        '$lazy_tail'(block(Stream, Place, Text), Tail)
    ).

%! lazy_list_location(-Location)//: file(Name, Line, Column, Characters), the same with `stream`, or end_of_file-CodesLeft if the list is complete.
lazy_list_location(Location, Rest, Rest) :-
    '$skip_list'(Rest, Left, Tail),
    (   '$lazy_producer'(Tail, block(Stream, Start, Text))
    ->  place(Rest, Left, Start, Text, place(Line, Column, Characters)),
        (   stream_property(Stream, file_name(File))
        ->  Location = file(File, Line, Column, Characters)
        ;   Location = stream(Stream, Line, Column, Characters)
        )
    ;   Location = end_of_file-Left
    ).

% Before the last block, the start of the line is no longer known, and the column is given as 0.
place(Rest, Left, Start, Text, Place) :-
    string_length(Text, Length),
    (   Left =< Length
    ->  sub_string(Text, 0, _, Left, Passed),
        string_codes(Passed, Codes),
        place_after(Codes, Start, Place)
    ;   Ahead is Left - Length,
        length(Codes, Ahead),
        append(Codes, _, Rest),
        place_after(Codes, place(0, 0, 0), place(Lines, _, _)),
        Start = place(StartLine, _, StartCharacters),
        Line is StartLine - Lines,
        Characters is StartCharacters - Ahead,
        Place = place(Line, 0, Characters)
    ).

% Of the code that has Left - 1 others after it.
'$place_in_codes'(Codes, Left, Place) :-
    length(Codes, Length),
    Count is Length - Left,
    length(Passed, Count),
    append(Passed, _, Codes),
    place_after(Passed, place(1, 0, 0), Place).

place_after(Codes, Start, Place) :- foldl(advance, Codes, Start, Place).

advance(Code, place(Line0, Column0, Characters0), place(Line, Column, Characters)) :-
    Characters is Characters0 + 1,
    (   Code =:= 0'\n
    ->  Line is Line0 + 1,
        Column = 0
    ;   Line = Line0,
        (   Code =:= 0'\t
        ->  Column is (Column0 \/ 7) + 1
        ;   Column is Column0 + 1
        )
    ).

%! lazy_list_character_count(-Count)//: How many characters come before here, or end_of_file-CodesLeft if the list is complete.
lazy_list_character_count(Count) -->
    lazy_list_location(Location),
    { Location = end_of_file-_ -> Count = Location ; arg(4, Location, Count) }.

%! syntax_error(+Message)//: Raises a syntax error whose context is that of lazy_list_location//1.
syntax_error(Message) -->
    lazy_list_location(Location),
    { throw(error(syntax_error(Message), Location)) }.
