% Dates as text: writing them by a template, and reading the forms of ISO 8601 and RFC 1123.

:- module('$date_text', [format_time/3, format_time/4, parse_time/2, parse_time/3]).

:- follows_dialect.

%! format_time(+Output, +Format, +Time): Writes a stamp or a date with the directives of C's strftime; %f gives the second's fraction.
format_time(Output, Format, Time) :-
    normal_date(Time, Date),
    string_codes(Format, Directives),
    phrase(filled(Directives, Date), Codes),
    format(Output, '~s', [Codes]).

%! format_time(+Output, +Format, +Time, +Locale): The same as format_time/3: names are in English, and Locale is posix or current.
format_time(Output, Format, Time, Locale) :-
    must_be(atom, Locale),
    ( memberchk(Locale, [posix, current]) -> true ; domain_error(locale, Locale) ),
    format_time(Output, Format, Time).

% Every field is in its range. The zone of a local date is looked up only if a directive needs it.
normal_date(Time, Date) :-
    (   number(Time)
    ->  stamp_date_time(Time, Date, local)
    ;   nonvar(Time), \+ functor(Time, date, _)
    ->  type_error(time, Time)
    ;   '$full_date'(Time, date(Y, M, D, H, Min, S, West, Zone, IsSummer)),
        date_time_stamp(date(Y, M, D, H, Min, 0, 0, -, -), Start),
        Whole is integer(Start) + floor(S),
        stamp_date_time(Whole, date(Year, Month, Day, Hour, Minute, Seconds, _, _, _), 0),
        Second is Seconds + (S - floor(S)),
        copy_term(date(Year, Month, Day, Hour, Minute, Second, West, Zone, IsSummer), Date)
    ).

filled([], _) --> [].
filled([Code|Codes], Date) -->
    (   { Code == 0'% }
    ->  (   { directive(Flag, Width, Letter, Codes, Rest), field(Letter, Date, Field) }
        ->  shown(Field, Flag, Width)
        ;   { unknown_directive(Codes) }
        ),
        filled(Rest, Date)
    ;   [Code],
        filled(Codes, Date)
    ).

directive(Flag, Width, Letter) -->
    ( [Code], { memberchk(Code, "-_0^") } -> { char_code(Flag, Code) } ; { Flag = none } ),
    ( ( pair(Width) ; number_of(1, Width) ) -> [] ; { Width = usual } ),
    ( ":z" -> { Letter = ':z' } ; ( "E" ; "O" ; [] ), [Last] -> { char_code(Letter, Last) } ).

unknown_directive(Codes) :-
    ( directive(_, _, _, Codes, Rest) -> once(append(Own, Rest, Codes)) ; Own = Codes ),
    atom_codes(Directive, [0'%|Own]),
    existence_error(format, Directive).

shown(count(Expression, UsualWidth, UsualPad), Flag, Width) -->
    { Number is Expression, number_codes(Number, Codes) },
    (   { Number < 0, Width == usual }
    ->  Codes
    ;   padded(Codes, Flag, Width, UsualWidth, UsualPad)
    ).
shown(word(Word), Flag, Width) -->
    { ( Flag == (^) -> upcase_atom(Word, Text) ; Text = Word ), atom_codes(Text, Codes) },
    padded(Codes, Flag, Width, 0, 0'\s).
shown(template(Directives, Date), Flag, Width) -->
    { phrase(filled(Directives, Date), Codes), atom_codes(Word, Codes) },
    shown(word(Word), Flag, Width).
% Rounding never carries into the second, which would then have to change too.
shown(fraction(Second), _, Width) -->
    { ( Width == usual -> Digits = 6 ; Digits = Width ), Scale is 10 ^ Digits },
    shown(count(min(round((Second - floor(Second)) * Scale), Scale - 1), Digits, 0'0), none, usual).

padded(Codes, Flag, Width, UsualWidth, UsualPad) -->
    {   ( Flag == (-) -> Least = 0 ; Width == usual -> Least = UsualWidth ; Least = Width ),
        ( Flag == '_' -> Pad = 0'\s ; Flag == '0' -> Pad = 0'0 ; Pad = UsualPad ),
        length(Codes, Length),
        Missing is Least - Length
    },
    padding(Missing, Pad),
    string(Codes).

padding(Count, Pad) --> ( { Count > 0 } -> [Pad], { Less is Count - 1 }, padding(Less, Pad) ; [] ).

field(Letter, Date, Field) :-
    (   count(Letter, Date, Expression, Width)
    ->  ( memberchk(Letter, [e, k, l]) -> Pad = 0'\s ; Pad = 0'0 ),
        Field = count(Expression, Width, Pad)
    ;   abbreviation(Letter, Directives)
    ->  Field = template(Directives, Date)
    ;   word(Letter, Date, Word)
    ->  Field = word(Word)
    ;   Letter == f
    ->  arg(6, Date, Second),
        Field = fraction(Second)
    ).

abbreviation(c, "%a %b %e %T %Y").
abbreviation(+, "%c").
abbreviation('D', "%m/%d/%y").
abbreviation('F', "%Y-%m-%d").
abbreviation(h, "%b").
abbreviation(r, "%I:%M:%S %p").
abbreviation('R', "%H:%M").
abbreviation('T', "%H:%M:%S").
abbreviation(x, "%D").
abbreviation('X', "%T").

count('Y', Date, Year, 1) :- arg(1, Date, Year).
count(y, Date, Year mod 100, 2) :- arg(1, Date, Year).
count('C', Date, Year div 100, 2) :- arg(1, Date, Year).
count(m, Date, Month, 2) :- arg(2, Date, Month).
count(d, Date, Day, 2) :- arg(3, Date, Day).
count(e, Date, Day, 2) :- arg(3, Date, Day).
count('H', Date, Hour, 2) :- arg(4, Date, Hour).
count(k, Date, Hour, 2) :- arg(4, Date, Hour).
count('I', Date, (Hour - 1) mod 12 + 1, 2) :- arg(4, Date, Hour).
count(l, Date, (Hour - 1) mod 12 + 1, 2) :- arg(4, Date, Hour).
count('M', Date, Minute, 2) :- arg(5, Date, Minute).
count('S', Date, floor(Second), 2) :- arg(6, Date, Second).
count(s, Date, floor(Stamp), 1) :- date_time_stamp(Date, Stamp).
count(j, Date, Ordinal, 3) :- ordinal(Date, Ordinal).
count(u, Date, Weekday, 1) :- weekday(Date, Weekday).
count(w, Date, Weekday mod 7, 1) :- weekday(Date, Weekday).
count('U', Date, (Ordinal + 6 - Weekday mod 7) // 7, 2) :-
    ordinal(Date, Ordinal),
    weekday(Date, Weekday).
count('W', Date, (Ordinal + 7 - Weekday) // 7, 2) :- ordinal(Date, Ordinal), weekday(Date, Weekday).
count('V', Date, Week, 2) :- iso_week(Date, _, Week).
count('G', Date, Year, 1) :- iso_week(Date, Year, _).
count(g, Date, Year mod 100, 2) :- iso_week(Date, Year, _).

weekday(date(Year, Month, Day, _, _, _, _, _, _), Number) :-
    day_of_the_week(date(Year, Month, Day), Number).

ordinal(date(Year, Month, Day, _, _, _, _, _, _), Number) :-
    day_of_the_year(date(Year, Month, Day), Number).

% A week of ISO 8601 belongs to the year that has its Thursday.
iso_week(Date, WeekYear, Week) :-
    Date = date(Year, Month, Day, _, _, _, _, _, _),
    weekday(Date, Weekday),
    '$day_number'(Year, Month, Day - Weekday + 4, Thursday),
    '$civil_date'(Thursday, WeekYear, _, _),
    '$day_number'(WeekYear, 1, 1, NewYear),
    Week is (Thursday - NewYear) // 7 + 1.

word('A', Date, Name) :- weekday(Date, Number), day_name(Number, Name).
word('B', Date, Name) :- arg(2, Date, Month), month_name(Month, Name).
word(a, Date, Short) :- word('A', Date, Name), sub_atom(Name, 0, 3, _, Short).
word(b, Date, Short) :- word('B', Date, Name), sub_atom(Name, 0, 3, _, Short).
word(p, Date, Half) :- arg(4, Date, Hour), ( Hour < 12 -> Half = 'AM' ; Half = 'PM' ).
word('P', Date, Half) :- word(p, Date, Capitals), downcase_atom(Capitals, Half).
word(z, Date, Offset) :- offset(Date, '', Offset).
word(':z', Date, Offset) :- offset(Date, :, Offset).
word('Z', Date, Name) :-
    date_time_stamp(Date, _),
    arg(8, Date, Zone),
    ( atom(Zone), Zone \== (-) -> Name = Zone ; Name = '' ).
word(n, _, '\n').
word(t, _, '\t').
word('%', _, '%').

offset(Date, Separator, Offset) :-
    date_time_stamp(Date, _),
    arg(7, Date, West),
    ( West > 0 -> Sign = (-) ; Sign = (+) ),
    Minutes is abs(West) // 60,
    phrase(( atom(Sign), shown(count(Minutes // 60, 2, 0'0), none, usual), atom(Separator),
             shown(count(Minutes mod 60, 2, 0'0), none, usual) ), Codes),
    atom_codes(Offset, Codes).

day_name(Number, Name) :-
    nth1(Number, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'],
         Name).

month_name(Number, Name) :-
    nth1(Number, ['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August',
                  'September', 'October', 'November', 'December'], Name).

%! parse_time(+Text, -Stamp): Reads a date of ISO 8601, such as 2001-02-03T04:05:06Z, or of RFC 1123; one with no zone is in UTC.
parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).

%! parse_time(+Text, ?Format, -Stamp): As parse_time/2; Format is iso_8601 or rfc_1123.
parse_time(Text, Format, Stamp) :-
    string_codes(Text, Codes),
    once(phrase(written(Format, Days, Seconds, West), Codes)),
    Stamp is float(Days * 86400 + West + Seconds).

written(iso_8601, Days, Seconds, West) -->
    ( "-" -> number_of(4, Before), { Year is -Before } ; number_of(4, Year) ),
    iso_day(Year, Days),
    (   ( "T" ; " " )
    ->  clock(Seconds), zone(West)
    ;   { Seconds = 0, West = 0 }
    ).
written(rfc_1123, Days, Seconds, West) -->
    ( short_name(day_name, _), ", " -> [] ; [] ),
    ( pair(Day) -> [] ; number_of(1, Day) ),
    " ", short_name(month_name, Month), " ", number_of(4, Year), " ", clock(Seconds), zone(West),
    { calendar_day(Year, Month, Day, Days) }.

short_name(Names, Number) -->
    [First, Second, Third],
    { atom_codes(Short, [First, Second, Third]) },
    { call(Names, Number, Name), sub_atom(Name, 0, 3, _, Short) }.

iso_day(Year, Days) -->
    (   "-", pair(Month), ( "-", pair(Day) ; { Day = 1 } )
    ;   pair(Month), pair(Day)
    ),
    { calendar_day(Year, Month, Day, Days) }.
iso_day(Year, Days) -->
    perhaps("-"), number_of(3, Ordinal),
    { '$day_number'(Year, 1, Ordinal, Days), '$civil_date'(Days, Year, _, _) }.
iso_day(Year, Days) -->
    perhaps("-"), "W", pair(Week), ( perhaps("-"), number_of(1, Weekday) -> [] ; { Weekday = 1 } ),
    {   between(1, 7, Weekday),
        day_of_the_week(date(Year, 1, 4), Fourth),
        '$day_number'(Year, 1, 4 - Fourth + 7 * (Week - 1) + Weekday, Days),
        Thursday is Days - Weekday + 4,
        '$civil_date'(Thursday, Year, _, _)
    }.

% Fails for a day that the month does not have.
calendar_day(Year, Month, Day, Days) :-
    '$day_number'(Year, Month, Day, Days),
    '$civil_date'(Days, Year, Month, Day).

% 24:00 is the end of a day, and a leap second counts as the next one.
clock(Seconds) -->
    pair(Hour),
    (   perhaps(":"), pair(Minute)
    ->  ( perhaps(":"), pair(Second) -> fraction(Fraction) ; { Second = 0, Fraction = 0 } )
    ;   { Minute = 0, Second = 0, Fraction = 0 }
    ),
    { Seconds is 3600 * Hour + 60 * Minute + Second + Fraction },
    { Minute < 60, Second =< 60, ( Hour < 24 -> true ; Seconds =:= 86400 ) }.

fraction(Fraction) -->
    (   ( "." ; "," ), digits([First|Others])
    ->  { number_codes(Fraction, [0'0, 0'., First|Others]) }
    ;   { Fraction = 0 }
    ).

zone(0) --> ( "Z" ; " UTC" ; " GMT" ; [] ).
zone(West) -->
    perhaps(" "),
    ( "+", { Sign = -1 } ; "-", { Sign = 1 } ),
    pair(Hours),
    ( perhaps(":"), pair(Minutes) -> [] ; { Minutes = 0 } ),
    { Hours < 24, Minutes < 60, West is Sign * (3600 * Hours + 60 * Minutes) }.

perhaps([Code]) --> ( [Code] -> [] ; [] ).

pair(Number) --> number_of(2, Number).

% Exactly so many digits.
number_of(Count, Number) --> number_of(Count, 0, Number).

number_of(Count, Before, Number) -->
    (   { Count =:= 0 }
    ->  { Number = Before }
    ;   [Code],
        { Code >= 0'0, Code =< 0'9, Next is 10 * Before + Code - 0'0, Fewer is Count - 1 },
        number_of(Fewer, Next, Number)
    ).
