% Ways to read records in JSON, for `scripts/bench data`. Each prints the number of records.

:- use_module(library(http/json)).

terms(File) :- print_length(json_read, File).

dicts(File) :- print_length(json_read_dict, File).

print_length(Read, File) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), call(Read, In, Records), close(In)),
    length(Records, Count),
    format('~d~n', [Count]).

% The file has a record on each line.
lines(File) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), count_lines(In, 0, Count), close(In)),
    format('~d~n', [Count]).

count_lines(In, Count0, Count) :-
    json_read_dict(In, Record, [end_of_file(end)]),
    (   Record == end
    ->  Count = Count0
    ;   Count1 is Count0 + 1,
        count_lines(In, Count1, Count)
    ).
