% phrase_from_file/2 on a file that is long enough to be read lazily.

lines(N0, N) --> [C], !, { C =:= 0'\n -> N1 is N0 + 1 ; N1 = N0 }, lines(N1, N).
lines(N, N) --> [].

is_lazy(Answer) --> lazy_list_location(Place), { Place = file(_, _, _, _) -> Answer = yes ; Answer = no }.

rest(Rest, Rest, []).
size(Size, Codes, []) :- length(Codes, Size).
counted(Size) --> "é", size(Size).
as_atom(Size) --> remainder(Codes), { atom_codes(Atom, Codes), atom_length(Atom, Size) }.
skipped --> remainder(_).
through(Grammar) --> Grammar.
code(Code) --> [Code].

long(Grammar) :- phrase_from_file(Grammar, 'long.txt').

succeeds(setup_call_cleanup(open('long.txt', write, Out),
                            forall(between(1, 1001, _), format(Out, '~`ét~999|~n', [])),
                            close(Out))).
answers(Lazy, long(( is_lazy(Lazy), skipped )), [yes]).
answers(Lazy, long(( "é", is_lazy(Lazy), ( "x" -> lines(0, _) ; call(skipped) ) )), [yes]).
% A grammar that takes the rest of its input as a list gets a whole one.
answers(Size, ( long(( "é", rest(Rest) )), length(Rest, Size) ), [1000999]).
answers(Size, ( long(remainder(Rest)), string_length(Rest, Size) ), [1001000]).
answers(Size, long(counted(Size)), [1000999]).
answers(Size, long(phrase(as_atom(Size))), [1001000]).
answers(Size, long(through(size(Size))), [1001000]).
answers(Size, once(long(optional(size(Size), []))), [1001000]).
answers(Size, once(long(sequence(size, [Size]))), [1001000]).
answers(Lazy, long(( sequence(code, [_, _]), is_lazy(Lazy), skipped )), [yes]).
answers(Line:Column,
        catch(long(( string(_), "\né", syntax_error(stop) )),
              error(syntax_error(stop), file(_, Line, Column, _)), true),
        [2:1]).
succeeds(delete_file('long.txt')).

% A short one is read whole, and a syntax error still has its place.
answers(Line:Column,
        (   setup_call_cleanup(open('short.txt', write, Out), write(Out, 'a\nbc'), close(Out)),
            catch(phrase_from_file(( "a\nb", syntax_error(stop) ), 'short.txt'),
                  error(syntax_error(stop), file(_, Line, Column, _)), true),
            delete_file('short.txt')
        ),
        [2:1]).
