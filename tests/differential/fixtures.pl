% What the calls use to prepare, to look at a result, and to undo what they did.

% Goals to pass as arguments.

colour(red).
colour(green).
colour(blue).

age(ann, 31).
age(bob, 25).
age(cat, 31).

small(X) :- X < 3.
double(X, Y) :- Y is 2 * X.
add(X, Y, Z) :- Z is X + Y.
add(X, Y, Z, Sum) :- Sum is X + Y + Z.
add(W, X, Y, Z, Sum) :- Sum is W + X + Y + Z.
add_value(_-Value, Before, After) :- After is Before + Value.

count_down(0) :- !.
count_down(N) :- M is N - 1, count_down(M).

greeting --> [hello], colour_word.
colour_word --> [red].
colour_word --> [green].
any_item(X) --> [X].
all_items([]) --> [].
all_items([X|Xs]) --> [X], all_items(Xs).

% Structures whose inner form is private.

an_assoc(Assoc) :- list_to_assoc([a-1, b-2, c-3], Assoc).
an_assoc_of(Keys, Assoc) :- foldl(put_key, Keys, t, Assoc).
put_key(Key, Before, After) :- put_assoc(Key, Before, 0, After).
a_tree(Tree) :- list_to_rbtree([a-1, b-2, c-3], Tree).
a_heap(Heap) :- list_to_heap([2-b, 1-a, 3-c], Heap).
a_table(Table) :- ht_new(Table), ht_put(Table, a, 1), ht_put(Table, b, 2).
a_set(Set) :- empty_nb_set(Set), add_nb_set(b, Set), add_nb_set(a, Set).

% Files and streams.

file_with(File, Text) :-
    open(File, write, Stream),
    write(Stream, Text),
    close(Stream).

text_of(File, Text) :-
    open(File, read, Stream),
    chars_of(Stream, Chars),
    close(Stream),
    atom_chars(Text, Chars).

chars_of(Stream, Chars) :-
    get_char(Stream, Char),
    (   Char == end_of_file
    ->  Chars = []
    ;   Chars = [Char|Rest],
        chars_of(Stream, Rest)
    ).

a_file :- file_with(in, 'one(X, Y, X). two.\nthree.\n').

reading(Stream) :- a_file, open(in, read, Stream).
reading(Text, Stream) :- file_with(in, Text), open(in, read, Stream).
reading_bytes(Stream) :- a_file, open(in, read, Stream, [type(binary)]).
as_input :- reading(Stream), set_input(Stream).
as_input(Text) :- reading(Text, Stream), set_input(Stream).

writing(Stream) :- open(out, write, Stream).
writing_bytes(Stream) :- open(out, write, Stream, [type(binary)]).
written(Stream, Text) :- close(Stream), text_of(out, Text).

% Each call must name a file of its own, or a later load would take away its clauses.
loaded(File, Text) :- file_with(File, Text), consult(File).

% Undoing.

empty_folder :-
    findall(Stream, stream_property(Stream, file_name(_)), Streams),
    forall(member(Stream, Streams), attempt(close(Stream, [force(true)]))),
    directory_files('.', Entries),
    forall(( member(Entry, Entries), Entry \== '.', Entry \== '..' ),
           catch(delete_file(Entry), _, attempt(delete_directory(Entry)))).

:- dynamic(initial_operator/3).
:- dynamic(initial_flag/2).

remember_settings :-
    % The first failures load code to report them, which would count against a call's limit.
    attempt(assertion(fail)),
    attempt(assertion(undefined_on_purpose)),
    attempt(assertion(_)),
    forall(current_op(Priority, Type, Name), assertz(initial_operator(Name, Priority, Type))),
    forall(( changeable_flag(Flag), catch(current_prolog_flag(Flag, Value), _, fail) ),
           assertz(initial_flag(Flag, Value))).

changeable_flag(Flag) :-
    member(Flag, [double_quotes, back_quotes, unknown, occurs_check, prefer_rationals, iso,
                  float_overflow, float_zero_div, float_undefined, char_conversion]).

restore_flags :-
    forall(initial_flag(Flag, Value), attempt(set_prolog_flag(Flag, Value))).

restore_operators :-
    findall(op(0, Type, Name),
            ( current_op(Priority, Type, Name), \+ initial_operator(Name, Priority, Type) ),
            Removals),
    forall(member(Removal, Removals), attempt(Removal)),
    forall(( initial_operator(Name, Priority, Type), \+ current_op(Priority, Type, Name) ),
           attempt(op(Priority, Type, Name))).

% These two clear the names from the pool of variations.py that cannot be made fresh.

clear_clauses :-
    forall(member(Name/Arity, [''/0, []/0, '[|]'/2]), attempt(abolish(Name/Arity))).

clear_keys :-
    forall(recorded(_, _, Reference), attempt(erase(Reference))),
    forall(member(Key, ['', [], 0, -1, [_|_]]),
           ( attempt(set_flag(Key, 0)), attempt(nb_delete(Key)) )).
