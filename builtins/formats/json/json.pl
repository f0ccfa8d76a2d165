% JSON, as terms and as dicts.
%
%     ?- atom_json_term('{"name": "Ada", "tags": [1, null]}', Term, []).
%     Term = json([name='Ada',tags=[1,@(null)]]).

:- module('$json', [
    json_read/2, json_read/3, json_read_dict/2, json_read_dict/3,
    json_write/2, json_write/3, json_write_dict/2, json_write_dict/3,
    atom_json_term/3, atom_json_dict/3, is_json_term/1, is_json_term/2
]).

:- follows_dialect.

%! json_read(+Stream, -Term): Reads the next JSON value; an object is json([Key=Value, ...]).
json_read(Stream, Term) :- '$json_read'(term, Stream, Term, []).

%! json_read(+Stream, -Term, +Options): As json_read/2, with null/1, true/1, false/1, value_string_as/1 and end_of_file/1.
json_read(Stream, Term, Options) :- '$json_read'(term, Stream, Term, Options).

%! json_read_dict(+Stream, -Dict): Reads the next JSON value; an object is a dict, and text is a string.
json_read_dict(Stream, Dict) :- '$json_read'(dict, Stream, Dict, []).

%! json_read_dict(+Stream, -Dict, +Options): As json_read_dict/2, with tag/1, default_tag/1 and the options of json_read/3.
json_read_dict(Stream, Dict, Options) :- '$json_read'(dict, Stream, Dict, Options).

%! json_write(+Stream, +Term): Writes a term as JSON, where @(null), @(true) and @(false) are its constants.
json_write(Stream, Term) :- write_json(term, Stream, Term, []).

%! json_write(+Stream, +Term, +Options): As json_write/2, with width/1, step/1, tab/1, tag/1, serialize_unknown/1, null/1, true/1 and false/1.
json_write(Stream, Term, Options) :- write_json(term, Stream, Term, Options).

%! json_write_dict(+Stream, +Dict): Writes a term as JSON, where null, true and false are its constants.
json_write_dict(Stream, Dict) :- write_json(dict, Stream, Dict, []).

%! json_write_dict(+Stream, +Dict, +Options): As json_write_dict/2, with the options of json_write/3.
json_write_dict(Stream, Dict, Options) :- write_json(dict, Stream, Dict, Options).

%! atom_json_term(?Text, ?Term, +Options): Parses Text as json_read/3 does, or makes it as json_write/3 does, in the form as(Type).
atom_json_term(Text, Term, Options) :- convert(term, Text, Term, Options).

%! atom_json_dict(?Text, ?Dict, +Options): As atom_json_term/3, for json_read_dict/3 and json_write_dict/3.
atom_json_dict(Text, Dict, Options) :- convert(dict, Text, Dict, Options).

write_json(Form, Stream, Term, Options) :-
    after_hooks(Term, Options, Hooked),
    '$json_write'(Form, Stream, Hooked, Options).

convert(Form, Text, Term, Options) :-
    (   nonvar(Text)
    ->  '$json_of_text'(Form, Text, Term, Options)
    ;   after_hooks(Term, Options, Hooked),
        '$text_of_json'(Form, Text, Hooked, Options)
    ).

%! is_json_term(@Term): Term has the form that json_read/2 gives.
is_json_term(Term) :- is_json_term(Term, []).

%! is_json_term(@Term, +Options): Term has the form that json_read/3 gives with these options.
is_json_term(Term, Options) :-
    '$json_constants'(term, Options, Constants),
    acyclic_term(Term),
    is_value(Constants, Term).

is_value(Constants, Term) :-
    nonvar(Term),
    (   atomic(Term)
    ->  true
    ;   member(Constant, Constants), Constant == Term
    ->  true
    ;   Term = json(Pairs)
    ->  is_list(Pairs),
        maplist(is_pair(Constants), Pairs)
    ;   is_list(Term),
        maplist(is_value(Constants), Term)
    ).

is_pair(Constants, Pair) :-
    nonvar(Pair),
    Pair = (Key = Value),
    atom(Key),
    is_value(Constants, Value).

% The hooks of the module `json`. If the program has any, they rewrite the term before it is
% written. Whatever is malformed stays as it is, for the writer to report.

after_hooks(Term, Options, Hooked) :-
    (   ( has_write_hook ; has_pairs_hook ),
        acyclic_term(Term)
    ->  hooked(Options, Term, Hooked)
    ;   Hooked = Term
    ).

has_write_hook :- '$definition'(json, json_write_hook(_, _, _, _), json, _).
has_pairs_hook :- '$definition'(json, json_dict_pairs(_, _), json, _).

hooked(Options, Term, Hooked) :-
    (   var(Term)
    ->  Hooked = Term
    ;   is_list(Term)
    ->  maplist(hooked(Options), Term, Hooked)
    ;   object_pairs(Term, Options, Pairs)
    ->  maplist(hooked_pair(Options), Pairs, HookedPairs),
        Hooked = json(HookedPairs)
    ;   has_write_hook,
        with_output_to(atom(Text), write_hook(Term, Options))
    ->  Hooked = '$json_text'(Text)
    ;   Hooked = Term
    ).

write_hook(Term, Options) :-
    current_output(Stream),
    json:json_write_hook(Term, Stream, state, Options).

object_pairs(json(Pairs), _, Pairs) :- is_list(Pairs).
object_pairs(Dict, Options, Pairs) :-
    is_dict(Dict, Tag),
    (   has_pairs_hook, json:json_dict_pairs(Dict, Entries)
    ->  true
    ;   dict_pairs(Dict, _, Entries)
    ),
    (   atom(Tag), memberchk(tag(Key), Options), Key \== ''
    ->  Pairs = [Key-Tag|Entries]
    ;   Pairs = Entries
    ).

hooked_pair(Options, Pair, Hooked) :-
    (   compound(Pair),
        ( Pair = (Key = Value) ; Pair = Key-Value ; Pair =.. [Key, Value] )
    ->  hooked(Options, Value, HookedValue),
        Hooked = (Key = HookedValue)
    ;   Hooked = Pair
    ).
