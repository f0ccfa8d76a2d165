% Writes a term without the system's own quoting, operators or spelling of floats, so that a fault
% in writeq/1 spoils the calls of writeq/1 only. Text stands raw between marks, and outcomes.py
% quotes it.

mark(Name) :-
    mark_code(Name, Code),
    put_code(user_output, Code).

mark_code(begin, 0xE000).
mark_code(end, 0xE001).
mark_code(open, 0xE002).
mark_code(close, 0xE003).
mark_code(atom, 0xE004).
mark_code(string, 0xE005).
mark_code(float, 0xE006).
mark_code(stop, 0xE007).

emit(Atomic) :-
    write(user_output, Atomic).

emit_bindings([]) :-
    emit(true).
emit_bindings([Binding|Bindings]) :-
    emit_bindings(Bindings, Binding, _).

emit_bindings(Bindings, Name = Value, Seen) :-
    emit(Name),
    emit(' = '),
    emit_term(Value, Seen),
    (   Bindings = [Next|Rest]
    ->  emit(', '),
        emit_bindings(Rest, Next, Seen)
    ;   true
    ).

emit_term(Term) :-
    emit_term(Term, _).

% Seen is an open list of the variables met so far, each as seen(Variable).
emit_term(Term, Seen) :-
    (   acyclic_term(Term)
    ->  emit_part(Term, Seen)
    ;   emit('<cyclic>')
    ).

% The context of an error is each system's own, also inside another term.
emit_part(Term, Seen) :-
    (   var(Term) -> variable_number(Seen, Term, 1, Number), emit('_V'), emit(Number)
    ;   Term == [] -> emit('[]')
    ;   Term = [Head|Tail] -> emit('['), emit_part(Head, Seen), emit_tail(Tail, Seen)
    ;   float(Term) -> mark(float), emit_float(Term), mark(stop)
    ;   number(Term) -> emit(Term)
    ;   is_handle(Term) -> emit('<handle>')
    ;   atom(Term) -> mark(atom), emit(Term), mark(stop)
    ;   string(Term) -> mark(string), emit(Term), mark(stop)
    ;   atomic(Term) -> emit('<handle>')
    ;   Term = error(Formal, _) -> emit('<error>'), emit_arguments([Formal], Seen)
    ;   catch(is_dict(Term), _, fail)
    ->  dict_pairs(Term, Tag, Pairs),
        emit('<dict>'),
        emit_arguments([Tag|Pairs], Seen)
    ;   compound_name_arguments(Term, Name, Arguments),
        emit_part(Name, Seen),
        emit_arguments(Arguments, Seen)
    ).

% A stream, a clause reference and the like are atomic, or compounds with a name such as '$stream'.
is_handle(Term) :-
    compound(Term),
    compound_name_arity(Term, Name, _),
    atom(Name),
    sub_atom(Name, 0, 1, Rest, '$'),
    Rest > 0,
    Name \== '$VAR',
    \+ catch(is_dict(Term), _, fail).

emit_float(Float) :-
    NotANumber is nan,
    Negative is -NotANumber,
    (   ( Float == NotANumber ; Float == Negative ; Float =\= Float ) -> emit(nan)
    ;   Float > 1.7976931348623157e308 -> emit(inf)
    ;   Float < -1.7976931348623157e308 -> emit('-inf')
    ;   format(user_output, '~17e', [Float])
    ).

emit_tail(Tail, Seen) :-
    (   Tail == [] -> emit(']')
    ;   nonvar(Tail), Tail = [Head|Rest] -> emit(','), emit_part(Head, Seen), emit_tail(Rest, Seen)
    ;   emit('|'), emit_part(Tail, Seen), emit(']')
    ).

emit_arguments([], _) :-
    emit('()').
emit_arguments([First|Rest], Seen) :-
    emit('('),
    emit_part(First, Seen),
    emit_more_arguments(Rest, Seen).

emit_more_arguments([], _) :-
    emit(')').
emit_more_arguments([Next|Rest], Seen) :-
    emit(','),
    emit_part(Next, Seen),
    emit_more_arguments(Rest, Seen).

variable_number(Seen, Variable, Here, Number) :-
    (   var(Seen) -> Seen = [seen(Variable)|_], Number = Here
    ;   Seen = [seen(Other)|_], Other == Variable -> Number = Here
    ;   Seen = [_|Rest], Next is Here + 1, variable_number(Rest, Variable, Next, Number)
    ).
