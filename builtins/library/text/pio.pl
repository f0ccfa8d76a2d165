% Grammars over the text of a file.
%
% A long file is read as the grammar needs it, by library(pure_input). But a lazy list is not quite
% a list: only unification makes it grow. So a short file is read whole. So is any that fits in
% memory, if the grammar hands the rest of its input to some other goal, such as atom_codes/2.

:- module(pio, [phrase_from_file/2, phrase_from_file/3]).

:- follows_dialect.

:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +).

long_file_characters(1000000).
% A code takes 16, and not all of the memory limit can be filled.
bytes_for_code(18.3).

%! phrase_from_file(:Grammar, +File): Grammar describes the codes of File. A long file is read as needed.
phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).

%! phrase_from_file(:Grammar, +File, +Options): As phrase_from_file/2, with options for open/4.
phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), parse(Grammar, Stream, Rest), close(Stream)),
    Rest.

% Rest is what is left to do once the file is closed.
parse(Grammar, Stream, Rest) :-
    ( stream_property(Stream, file_name(File)) -> true ; File = '' ),
    (   is_lazy(Grammar, Stream, File)
    ->  Rest = true,
        phrase_from_stream(Grammar, Stream)
    ;   read_stream_to_codes(Stream, Codes),
        Rest = parse_whole(Grammar, File, Codes)
    ).

is_lazy(_, _, _) :- '$asked_for'(lazy_files).
is_lazy(Grammar, Stream, File) :-
    long_file_characters(Long),
    peek_string(Stream, Long, Start),
    string_length(Start, Long),
    \+ ( may_fit(File), '$uses_rest_of_input'(Grammar) ).

may_fit(File) :-
    catch(size_file(File, Size), error(_, _), Size = 0),
    bytes_for_code(Bytes),
    current_prolog_flag(memory_limit, Limit),
    Size * Bytes < Limit.

parse_whole(Grammar, File, Codes) :-
    catch(phrase(Grammar, Codes), error(syntax_error(Message), end_of_file-Left),
          (   '$place_in_codes'(Codes, Left, place(Line, Column, Characters)),
              throw(error(syntax_error(Message), file(File, Line, Column, Characters)))
          )).
