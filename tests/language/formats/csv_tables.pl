:- use_module(library(csv)).

saved(File, Text, Options) :-
    setup_call_cleanup(open(File, write, Out, Options), write(Out, Text), close(Out)).

% The rows of a file, which must be the same when they are read one by one.
rows(Text, Rows) :- rows(Text, [], Rows).
rows(Text, Options, Rows) :-
    saved('t.csv', Text, []),
    csv_read_file('t.csv', Rows, Options),
    findall(Row, csv_read_file_row('t.csv', Row, Options), Rows).

encoded(Text, Writing, Reading, Rows) :-
    saved('t.csv', Text, Writing),
    csv_read_file('t.csv', Rows, Reading).

fault(Text, Options, Cause-Line:Column) :-
    catch(( rows(Text, Options, _), fail ),
          error(syntax_error(csv(Cause)), position(_, Line, Column, _)),
          true).

reading(Text, In, Goal) :- setup_call_cleanup(open_string(Text, In), Goal, close(In)).

written(Rows, Options, Text) :- phrase(csv(Rows, Options), Codes), atom_codes(Text, Codes).

reads_back(Rows, Options) :-
    csv_write_file('t.csv', Rows, Options),
    csv_read_file('t.csv', Again, Options),
    Again == Rows.

:- dynamic(warned/1).
:- multifile(message_hook/3).
message_hook(format(_, [_, Row, Cell, Text, _]), warning, _) :- assertz(warned(Row-Cell-Text)).

warnings(Text, Options, Warnings) :-
    retractall(warned(_)),
    saved('t.csv', Text, []),
    csv_read_file('t.csv', _, Options),
    findall(Warning, warned(Warning), Warnings).

% Cells

answers(R, rows('a,1\nb,-2.5\n', R), [[row(a, 1), row(b, -2.5)]]).
answers(R, rows('"a,b","say ""hi""","two\r\nlines"', R), [[row('a,b', 'say "hi"', 'two\r\nlines')]]).
answers(R, rows(',a,\n1,,3\n', R), [[row('', a, ''), row(1, '', 3)]]).
answers(R, rows('5" disk,x', R), [[row('5" disk', x)]]).
answers(R, rows('', R), [[]]).
answers(R, rows('007,+44,12e5,0e5,0x1A,1_000,1.,.5,1.0e999,+-1.5', R),
        [[row('007', '+44', '12e5', '0e5', '0x1A', '1_000', '1.', '.5', '1.0e999', '+-1.5')]]).
answers(R, rows('1e5,-3E2,+0.5', R), [[row(100000.0, -300.0, 0.5)]]).
answers(R, rows('0,0.5,1.5E3,1E+3,−4,123456789012345678901234567890', R),
        [[row(0, 0.5, 1500.0, 1000.0, -4, 123456789012345678901234567890)]]).

answers(R, rows('-1.5NaN', R), [[row('-1.5NaN')]]).

% One warning for a table in which a column mixes numbers with texts that look like them.
answers(W, warnings('a,007\nb,12\nc,$3\n', [], W), [[1-2-'007']]).
answers(W, warnings('a,"1,234"\n', [], W), [[1-2-'1,234']]).
answers(W, warnings('2024-01,007\n1,008\nn/a,x\n', [], W), [[]]).
answers(W, warnings('007\n12\n', [types([atom])], W), [[]]).

% And one if every row ends with a separator, unless an option says what is meant.
answers(W, warnings('x,y,\n1,2,\n', [], W), [[1-3-'']]).
answers(W, ( member(Text-Options, [ 'x,y,\n1,2,\n'-[header(true)], 'x,y,\n1,2,\n'-[arity(3)],
                                    'x,y,\n1,2,3\n'-[], 'x,1,\ny,2,\n'-[] ]),
             warnings(Text, Options, W) ),
        [[], [], [], []]).

% Quotes make a number text, unless the file has them everywhere.
answers(R, rows('a,"12"\n', R), [[row(a, '12')]]).
answers(R, rows('"a","12"\n', R), [[row(a, 12)]]).
answers(R, rows('"1","2"\n"3","a"\n', R), [[row(1, 2), row(3, a)]]).

% Files as spreadsheets save them

succeeds(forall(member(Text, [ '\xFEFF\name,n\né,1.5\n', 'name,n\r\né,1.5\r\n', 'name,n\ré,1.5',
                               'name;n\né;1,5\n', 'name\tn\né\t1.5\n', 'name|n\né|1.5\n',
                               'sep=;\nname;n\né;1.5\n', '\nname,n\n\n,\n \né,1.5\n,\n',
                               'name, n\né, 1.5\n', '"name","n"\n"é","1.5"\n' ]),
                rows(Text, [row(name, n), row(é, 1.5)]))).
succeeds(forall(member(Writing-Reading, [ [encoding(utf16le), bom(true)]-[],
                                          [encoding(utf16be), bom(true)]-[],
                                          [encoding(utf16le)]-[encoding(utf16le)],
                                          [encoding(iso_latin_1)]-[] ]),
                encoded('é\t1\r\n', Writing, Reading, [row(é, 1)]))).
answers(R, encoded('\x80\,1', [encoding(octet)], [], R), [[row('€', 1)]]).
raises(encoded('a,1\n', [encoding(utf16le)], [], _), syntax_error(csv(nul_character))).
answers(R, ( saved('t.TSV', 'a,b\tc', []), csv_read_file('t.TSV', R) ), [[row('a,b', c)]]).
answers(R, rows('a;b,c\nd,e\n', R), [[row('a;b', c), row(d, e)]]).

% Options

answers(R, rows('a→1', [separator(0'→), functor(r)], R), [[r(a, 1)]]).
answers(R, rows('1,2.5', [convert(false)], R), [[row('1', '2.5')]]).
answers(R, rows(' a , "b " ,1 ', [strip(true)], R), [[row(a, 'b ', 1)]]).
answers(R, rows('a, b\nc, d', [strip(false)], R), [[row(a, ' b'), row(c, ' d')]]).
answers(R, rows('a, b\nc,"d,e"\nf, g', R), [[row(a, b), row(c, 'd,e'), row(f, g)]]).
answers(R, rows('"a,b"', [ignore_quotes(true)], R), [[row('"a', 'b"')]]).
answers(R, ( member(Case, [up, down]), rows('Éa', [case(Case)], R) ), [[row('ÉA')], [row(éa)]]).
answers(N, rows('a,b', [arity(N)], _), [2]).
answers(R, rows('a,b\nc', [match_arity(false)], R), [[row(a, b), row(c)]]).
answers(R, rows('# one\n\n# "two\na,b', [skip_header('#')], R), [[row(a, b)]]).
answers(R, rows('Staff\n\na,b', [skip_lines(1)], R), [[row(a, b)]]).
answers(R, rows('a\n\nb\n', [blank_rows(keep)], R), [[row(a), row(''), row(b)]]).
answers(R, rows('a,,1', [empty(none)], R), [[row(a, none, 1)]]).
answers(R, rows('x,y,\n1,2,\n', [header(true)], R), [[row(1, 2)]]).
answers(H, rows('x, y z \n1,2\n', [header(H)], _), [[x, 'y z']]).
answers(R, rows('Id,Name,Age\n1,ann,31\n', [columns([age, 'Name'])], R), [[row(31, ann)]]).
answers(R, rows('12,007,3,4.0,1e5,x', [types([atom, integer, float, integer, number, auto])], R),
        [[row('12', 7, 3.0, 4, 100000.0, x)]]).
answers(R, rows('1.2E+01', [types([integer])], R), [[row(12)]]).
raises(rows('1.25E+01', [types([integer])], _), syntax_error(csv(cell(1, _, expected(integer))))).
raises(rows('1E+30', [types([integer])], _), syntax_error(csv(cell(1, _, expected(integer))))).
succeeds(( rows('12', [types([string])], [row(S)]), string(S) )).
answers(R, rows('a;1.234,5;1.234', [thousands(0'.)], R), [[row(a, 1234.5, 1234)]]).
answers(R, rows('a,"1,234"', [thousands(0',)], R), [[row(a, 1234)]]).
answers(R, rows('a;1,234', [decimal(0',)], R), [[row(a, 1.234)]]).
answers(N-X, ( saved('t.csv', 'x\n\n"a\nb"\nc', []),
               csv_read_file_row('t.csv', row(X), [header(true), line(N)]) ),
        [3-'a\nb', 4-c]).
raises(csv_options(_, [separator(0'")]), domain_error(csv_option, separator(0'"))).
raises(csv_options(_, [separator(;)]), type_error(integer, ;)).
raises(csv_options(_, [types([date])]), domain_error(csv_option, types([date]))).
raises(csv_options(_, [header(maybe)]), domain_error(csv_option, header(maybe))).
raises(csv_read_file('absent.csv', _), existence_error(source_sink, 'absent.csv')).
raises(phrase(csv(_), _), instantiation_error).

% Faults, with the line and the column

answers(F, fault('a,b\n"x\ny",z\nc,"cut', [], F), [unclosed_quote-4:3]).
answers(F, fault('a,b\rc,d\ré,"x"y\r', [], F), [text_after_quote-3:6]).
answers(F, fault('a,b;c\nd,e;f\n', [], F), [unclear_separator(0',, 0';)-1:1]).
answers(F, fault('Staff,,\nid,name,age\n1,ann,31\n', [], F), [title(1)-1:1]).
answers(F, fault('Sums,,\n,,\n1,2,3\n', [], F), [title(2)-1:1]).
answers(F, fault('a;b\nc;1,234\n', [], F), [cell(2, '1,234', unclear_comma)-2:3]).
answers(F, fault('a;1.5\nc;2,5\n', [], F), [cell(2, '2,5', mixed_marks)-2:3]).
answers(F, fault('a;1.234,5\n', [], F), [cell(2, '1.234,5', grouped)-1:3]).
answers(F, fault('1\n2.5\n', [types([integer])], F), [cell(1, '2.5', expected(integer))-2:1]).
answers(F, fault('x,\n1,2\n', [header(true)], F), [cell(2, '2', unnamed)-2:3]).
answers(F, fault('1,2\n', [types([atom])], F), [type_count(1, 2)-1:1]).
answers(F, fault('x,y\n', [columns([z])], F), [no_column(z, [x, y])-1:1]).
answers(F, fault('x,x\n', [columns([x])], F), [column_twice(x)-1:1]).
answers(F, fault('x,y\n', [header([y, x])], F), [other_header([y, x], [x, y])-1:1]).
answers(F, fault('', [header(true)], F), [no_header-1:1]).
raises(rows('a,b\nc\n', _), domain_error(row_arity(2), 1)).
raises(rows('a,b\n', [arity(3)], _), domain_error(row_arity(3), 2)).
raises(rows('x,y\n1\n', [columns([x])], _), domain_error(row_arity(2), 1)).
raises(( saved('t.csv', 'a\nb,c', []), csv_read_file_row('t.csv', _, []), fail ),
       domain_error(row_arity(1), 2)).
fails(stream_property(_, file_name('t.csv'))).

% Streams

answers([A, B, C],
        ( csv_options(F, []),
          reading('a;1\nb;2', In, maplist([Row]>>csv_read_row(In, Row, F), [A, B, C])) ),
        [[row(a, 1), row(b, 2), end_of_file]]).
answers(R, ( csv_options(F, []),
             reading('"a"b\nc\n', In,
                     ( catch(csv_read_row(In, _, F), _, true), csv_read_row(In, R, F) )) ),
        [row(c)]).
answers(Char, ( csv_options(F, []),
                reading('a\r\nb\n', In, ( csv_read_row(In, _, F), get_char(In, Char) )) ),
        [b]).
answers(R, ( csv_options(F, []),
             reading('Staff\nx,y\n1,2\n', In,
                     ( csv_read_row(In, _, F), csv_read_stream(In, R, [header(true)]) )) ),
        [[row(1, 2)]]).
answers(R, ( csv_options(Plain, []), csv_options(Named, [columns([y])]),
             reading('Staff\nx,y\n1,2\n', In,
                     ( csv_read_row(In, _, Plain), csv_read_row(In, R, Named) )) ),
        [row(2)]).

% An error names the predicate that was called.
answers(Culprit, ( csv_options(F, []),
                   member(Goal, [ csv_read_row(user_input, _, f), csv_read_row(none, _, F),
                                  csv_read_stream(none, _, []), csv_write_stream(none, [r(a)], []) ]),
                   catch(Goal, error(_, Culprit), true) ),
        [csv_read_row/3, csv_read_row/3, csv_read_stream/3, csv_write_stream/3]).

% Facts

answers(N-A, ( saved('t.csv', 'name,age\nann,31\nbob,27\n', []),
               csv_load_file('t.csv', person, [header(true)]),
               person(N, A) ),
        [ann-31, bob-27]).
answers(N, ( saved('t.csv', 'cy,40\ndee\n', []),
             catch(csv_load_file('t.csv', person, []), error(domain_error(_, _), _), true),
             person(N, _) ),
        [ann, bob]).
raises(( catch(csv_load_file('t.csv', visitor, []), _, true), visitor(_, _) ),
       existence_error(procedure, _)).
fails(( saved('t.csv', 'x,y\n', []), csv_load_file('t.csv', nobody, [header(true)]), nobody(_, _) )).
raises(( saved('t.csv', '', []), csv_load_file('t.csv', nothing, []) ), syntax_error(csv(no_rows))).
answers(X, ( saved('t.csv', '1', []), csv_load_file('t.csv', other:one, []), other:one(X) ), [1]).
raises(csv_load_file('t.csv', atom, []), permission_error(_, _, _)).

% Writing

answers(T, written([row(a, 1, 2.5), row('b,c', 'd"e', '12')], [], T),
        ['a,1,2.5\r\n"b,c","d""e","12"\r\n']).
answers(T, written([row('a,b', 2.5)], [separator(0';), decimal(0',)], T), ['"a,b";2,5\r\n']).
answers(T, written([row('=1+1', '@a', '-x', '+y', '\'=z', '\t=t', -5, '-5', -)], [], T),
        ['"\'=1+1","\'@a","\'-x","\'+y","\'\'=z","\'\t=t",-5,"-5",-\r\n']).
answers(T, written([row('+46 70-123 45', '+1 (555) 123-4567', '-5%', '---', '\'a')], [], T),
        ['+46 70-123 45,+1 (555) 123-4567,-5%,---,\'a\r\n']).
answers(T, written([row('+1-555', '-1 - 2', '+1+1')], [], T),
        ['"\'+1-555","\'-1 - 2","\'+1+1"\r\n']).
answers(T, written([row('a, b', 'c;d', '2,5', 1.0e22)], [separator(0'\t)], T),
        ['a, b\tc;d\t"2,5"\t1.0e+22\r\n']).
answers(T, written([row('=1+1')], [formulas(keep)], T), ['=1+1\r\n']).

% An apostrophe that another program has written stays. Where that is not clear, there is a warning.
answers(R, rows('\'=1,\'a,"\'a, b"', R), [[row('\'=1', '\'a', '\'a, b')]]).
answers(R, rows('"\'=1","a"', R), [[row('\'=1', a)]]).
answers(R, rows('"\'=1",a', [formulas(keep)], R), [[row('\'=1', a)]]).
answers(R, rows('\'=1,\'a', [formulas(escape)], R), [[row('=1', '\'a')]]).
answers(W, warnings('"\'=1"\n"\'-a, b"\n"\'-c, d"', [], W), [[2-1-'\'-a, b']]).
answers(W, warnings('"\'-a, b"', [formulas(escape)], W), [[]]).
answers(H, ( saved('t.csv', '"\'-a, b",c', []), csv_read_file('t.csv', [], [header(H)]) ),
        [['-a, b', c]]).

succeeds(forall(( member(Options, [[], [separator(0';)], [separator(0'\t)], [formulas(keep)],
                                   [encoding(utf16le), bom(true)]]),
                  member(Cell, [ '', ' a ', '"', 'a\nb', '\r', 'a;b', 'a|b', '12', '007', '1.5',
                                 '=1', '\'=1', '=f(1,2)', '2,5', '1,234.5', '1e5', '+0.5',
                                 '\'', '-', 'sep=;', '\xFEFF\', 'λ😀', '\0\', end_of_file,
                                 -7, 0.1, 1.0e22, 1.0e-7, 123456789012345678901234567890 ]) ),
                ( reads_back([row(Cell, a), row(1, Cell)], Options),
                  reads_back([row(a), row(Cell)], Options) ))).
succeeds(reads_back([row(a, '', ''), row(x, y, z), row('', '', '')], [])).
raises(csv_write_file('t.csv', [row(f(x))]), type_error(atomic, f(x))).
raises(csv_write_file('t.csv', [row(_)]), instantiation_error).
raises(csv_write_file('t.csv', [a]), type_error(compound, a)).
answers(R, ( saved('t.csv', old, []),
             catch(csv_write_file('t.csv', [row(new), row(_)]), _, true),
             csv_read_file('t.csv', R) ),
        [[row(old)]]).
