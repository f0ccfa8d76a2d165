% Tables that are long, wide, or have huge cells.

saved(Goal) :-
    setup_call_cleanup(open('t.csv', write, Out), call(Goal, Out), close(Out)).

repeated(Count, Text, Out) :- forall(between(1, Count, _), write(Out, Text)).

% Rows and their line ends fall on every place in the stream's buffer.
succeeds(( saved(repeated(200000, 'é,"a""\r\nb",1.5\r\n')),
           aggregate_all(count, csv_read_file_row('t.csv', row(é, 'a"\r\nb', 1.5), []), 200000) )).
succeeds(( saved(repeated(30000, '"a"→b→""\r')),
           aggregate_all(count, csv_read_file_row('t.csv', row(a, b, ''), [separator(0'→)]), 30000) )).

succeeds(( saved(repeated(2000000, '\n')), csv_read_file('t.csv', []) )).
succeeds(( saved(repeated(100000, '1,')), csv_read_file('t.csv', [Row]), functor(Row, row, 100001) )).
succeeds(( saved(repeated(2000002, '"')), csv_read_file('t.csv', [row(Cell)]),
           atom_length(Cell, 1000000) )).
raises(( saved(repeated(1000001, 'a,')), csv_read_file('t.csv', _) ),
       syntax_error(csv(row_too_long))).
raises(( saved([Out]>>( write(Out, '"'), repeated(1000000, 'a,b\n', Out) )),
         csv_read_file('t.csv', _) ),
       syntax_error(csv(unclosed_quote))).
