% Runs a program as if a person typed at it, and looks at what it said.

:- module(test_typing, [transcript/3, says/2]).

:- meta_predicate transcript(+, 0, -).

%! transcript(+Lines, :Goal, -Text): Goal prints Text when its input is Lines, a list of atoms.
transcript(Lines, Goal, Text) :-
    atomic_list_concat(Lines, '\n', Typed),
    current_input(Keyboard),
    setup_call_cleanup(( open_string(Typed, Input), set_input(Input) ),
                       with_output_to(atom(Text), Goal),
                       ( set_input(Keyboard), close(Input) )).

%! says(+Text, +Phrases): Text contains Phrases, in this order.
says(_, []).
says(Text, [Phrase|Phrases]) :-
    once(sub_atom(Text, _, _, After, Phrase)),
    sub_atom(Text, _, After, 0, Rest),
    says(Rest, Phrases).
