% Grammars over the text of a file. It is read whole, which is the faster way, unless the program
% has asked for the lazy lists of library(pure_input).

:- module(pio, [phrase_from_file/2, phrase_from_file/3]).

:- follows_dialect.

:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +).

%! phrase_from_file(:Grammar, +File): Grammar describes the codes of File.
phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).

%! phrase_from_file(:Grammar, +File, +Options): As phrase_from_file/2, with options for open/4.
phrase_from_file(Grammar, File, Options) :-
    '$asked_for'(lazy_files),
    !,
    setup_call_cleanup(
        open(File, read, Stream, Options), phrase_from_stream(Grammar, Stream), close(Stream)).
phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(
        open(File, read, Stream, Options),
        read_stream_to_codes(Stream, Codes),
        close(Stream)),
    phrase(Grammar, Codes).
