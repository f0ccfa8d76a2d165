% JSON that is deep, long or endless.

repeated(Count, Code, Text) :- format(atom(Text), '~*c', [Count, Code]).

nested_text(Depth, Text) :-
    repeated(Depth, 0'[, Opening), repeated(Depth, 0'], Closing), atom_concat(Opening, Closing, Text).

nested(0, _, Term, Term) :- !.
nested(Count, Shape, Inner, Term) :-
    copy_term(Shape, Inner-Outer),
    Left is Count - 1,
    nested(Left, Shape, Outer, Term).

through_file(Term, Copy) :-
    setup_call_cleanup(open('big.json', write, Out), json_write(Out, Term), close(Out)),
    setup_call_cleanup(open('big.json', read, In), json_read(In, Copy), close(In)),
    delete_file('big.json').

succeeds(\+ \+ ( nested_text(10000, Text), atom_json_term(Text, Term, []), nested(9999, X-[X], [], Term),
                 atom_json_term(Again, Term, [width(0)]), atom_json_term(Again, Term, []) )).
answers(Column, ( nested_text(1000000, Text),
                  catch(atom_json_dict(Text, _, []),
                        error(syntax_error(json(too_deep)), position(_, 1, Column, _)), true) ), [10001]).
succeeds(forall(( member(Shape, [X-[X], X-json([a=X])]), nested(1000000, Shape, 1, Term),
                  member(Width, [0, 72]) ),
                catch(( atom_json_term(_, Term, [width(Width)]), fail ),
                      error(representation_error(json_depth), _), true))).
succeeds(\+ \+ ( nested(1000000, X-[X], 1, Term), is_json_term(Term) )).

succeeds(\+ \+ ( numlist(1, 2000000, List), through_file(List, Copy), Copy == List )).
succeeds(\+ \+ ( repeated(5000000, 0'é, Atom), through_file([Atom], Copy), Copy == [Atom] )).
succeeds(\+ \+ ( findall(Key=N, ( between(1, 200000, N), atomic_list_concat([long_key, N], Key) ), Pairs),
                 atom_json_term(Text, json(Pairs), []), atom_json_dict(Text, Dict, []),
                 get_dict(long_key123456, Dict, 123456) )).

succeeds(\+ \+ ( length(Items, 200000), maplist(=('[1,],'), Items), atomic_list_concat(['['|Items], Open),
                 atom_concat(Open, ']', Text), atom_json_term(Text, Term, []), length(Term, 200000) )).

% A fault far into a file, past many buffers.
answers(Line:Column,
        ( open('big.json', write, Out), write(Out, '['),
          forall(between(1, 100000, N), format(Out, '"é~d",~n', [N])), write(Out, '"é", oops]'), close(Out),
          open('big.json', read, In), catch(json_read(In, _), error(_, position(_, Line, Column, _)), true),
          close(In), delete_file('big.json') ), [100001:6]).

% A term that shares its parts has a text of 2^100 items.
raises(( nested(100, X-[X, X], 1, Term), atom_json_term(_, Term, []) ), resource_error(_)).
succeeds(( nested(100, X-[X, X], 1, Term), open('/dev/null', write, Out),
           catch(call_with_time_limit(0.1, json_write(Out, Term)), time_limit_exceeded, true), close(Out) )).
