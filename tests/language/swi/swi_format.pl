% format/2,3, and output to text.

:- expects_dialect(swi).

prints(format("~d ~I ~2I ~r ~:d", [1 + 2, 1234567, 1234, 9, 5]), '3 1_234_567 12_34 11 5').
prints(format("~k ~a ~p", [f(X, _, X), 1.0e100, - 1]), 'f(A,_,A) 1.0e+100 - 1').
raises(format("~d", [2.5]), format_argument_type(d, 2.5)).
raises(format("~a", [f(x)]), format_argument_type(a, f(x))).
raises(format("~z", []), existence_error(format_character, z)).
raises(format("~w", []), format('not enough arguments')).
raises(format(0, "a", []), type_error(output, 0)).

% What comes before an error is written, unless it is waiting for a column stop.
prints(catch(format("a~pb~w", ['X']), error(format(_), _), true), 'a\'X\'b').
prints(catch(format("a~tb~w", []), error(format(_), _), true), a).

prints(format("~w~t~4|~w~t~8|.", [overrun, 1]), 'overrun1   .').
prints(format("a~3|~nb~3+."), 'a  \nb     .').
prints(format("\ta~10|."), '\ta  .').

answers(String, with_output_to(string(String), write(a)), ["a"]).
answers(String, swritef(String, '%w-%w', [a]), ["a-%w"]).
prints(( current_output(Stream), with_output_to(Stream, write(a)) ), a).
prints(( current_output(Stream), print_message_lines(Stream, kind(error), [a, nl, b, flush]) ),
       'ERROR: a\nERROR: b').
raises(tab(1.5), type_error(integer_expression, 1.5)).
