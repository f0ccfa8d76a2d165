% The calendar. A stamp is a number of seconds since 1970, as get_time/1 gives it. A date is
% date(Year, Month, Day), or date(Year, Month, Day, Hour, Minute, Second, West, Zone, IsSummer), in
% which West is the seconds to add for UTC and `-` stands for what is unknown.

:- module(date, [
    stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2, day_of_the_year/2,
    format_time/3, format_time/4, parse_time/2, parse_time/3
]).

:- follows_dialect.

%! stamp_date_time(+Stamp, -Date, +Zone): The date of a moment in a zone: local, 'UTC' or seconds west.
stamp_date_time(Stamp, Date, Zone) :-
    must_be(number, Stamp),
    Whole is floor(Stamp),
    zone_at(Zone, Whole, West, Name, IsSummer),
    Local is Whole - West,
    Days is Local div 86400,
    civil_date(Days, Year, Month, Day),
    Hour is Local mod 86400 // 3600,
    Minute is Local mod 3600 // 60,
    Second is float(Local mod 60 + (Stamp - Whole)),
    Date = date(Year, Month, Day, Hour, Minute, Second, West, Name, IsSummer).

zone_at(Zone, Whole, West, Name, IsSummer) :-
    (   Zone = local
    ->  '$local_zone'(Whole, West, Name, IsSummer)
    ;   Zone == 'UTC'
    ->  West = 0, Name = Zone, IsSummer = (-)
    ;   integer(Zone)
    ->  West = Zone, Name = (-), IsSummer = (-)
    ;   domain_error(timezone, Zone)
    ).

%! date_time_stamp(+Date, -Stamp): The moment of a date, whose fields may be out of range; an unbound West means local time.
date_time_stamp(Date, Stamp) :-
    full_date(Date, date(Year, Month, Day, Hour, Minute, Second, West, _, _)),
    maplist(must_be(integer), [Year, Month, Day, Hour, Minute]),
    day_number(Year, Month, Day, Days),
    Local is Days * 86400 + Hour * 3600 + Minute * 60,
    (   integer(West)
    ->  Offset = West
    ;   '$local_zone'(Local, Guess, _, _),
        Near is Local + Guess,
        '$local_zone'(Near, Offset, _, _),
        ignore(West = Offset)
    ),
    Stamp is float(Local + Offset + Second).

full_date(Date, Full) :-
    (   var(Date) -> instantiation_error(Date)
    ;   Date = date(Year, Month, Day) -> Full = date(Year, Month, Day, 0, 0, 0, _, -, -)
    ;   functor(Date, date, 9) -> Full = Date
    ;   type_error(date, Date)
    ).

% Days since 1970. Counting a year from March puts the leap day last.
day_number(Year, Month, Day, Days) :-
    Shifted is Year + (Month - 3) div 12,
    Days is 365 * Shifted + Shifted div 4 - Shifted div 100 + Shifted div 400
          + (153 * ((Month - 3) mod 12) + 2) // 5 + Day - 719469.

civil_date(Days, Year, Month, Day) :-
    Latest is 1971 + Days * 400 div 146097,
    once(( between(0, 2, Back), Year is Latest - Back, day_number(Year, 1, 1, Start),
           Start =< Days )),
    once(( between(1, 12, Month), day_number(Year, Month + 1, 1, Next), Next > Days )),
    day_number(Year, Month, 0, Before),
    Day is Days - Before.

%! date_time_value(?Key, +Date, ?Value): The year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving, date or time of a date.
date_time_value(Key, Date, Value) :-
    (   Date = date(Year, Month, Day)
    ->  member(Key-Value, [year-Year, month-Month, day-Day, date-Date])
    ;   Date = date(Year, Month, Day, Hour, Minute, Second, West, Zone, IsSummer),
        member(Key-Value,
               [ year-Year, month-Month, day-Day, hour-Hour, minute-Minute, second-Second,
                 utc_offset-West, time_zone-Zone, daylight_saving-IsSummer,
                 date-date(Year, Month, Day), time-time(Hour, Minute, Second)
               ]),
        Value \== (-)
    ).

%! day_of_the_week(+Date, -Number): From 1 for Monday to 7 for Sunday.
day_of_the_week(date(Year, Month, Day), Number) :-
    day_number(Year, Month, Day, Days),
    Number is (Days + 3) mod 7 + 1.

%! day_of_the_year(+Date, -Number): From 1 for the first of January.
day_of_the_year(date(Year, Month, Day), Number) :-
    day_number(Year, Month, Day, Days),
    day_number(Year, 1, 0, Before),
    Number is Days - Before.

%! format_time(+Output, +Format, +Time): Writes a stamp or a date with the directives of C's strftime; %f gives the second's fraction.
format_time(Output, Format, Time) :-
    (   number(Time)
    ->  stamp_date_time(Time, Date, local)
    ;   full_date(Time, Given),
        date_time_stamp(Given, Stamp),
        Given = date(_, _, _, _, _, _, West, Zone, IsSummer),
        ( integer(West) -> Where = West ; Where = local ),
        stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Second, Offset, _, _), Where),
        Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, IsSummer)
    ),
    string_codes(Format, Directives),
    phrase(filled(Directives, Date), Codes),
    format(Output, '~s', [Codes]).

%! format_time(+Output, +Format, +Time, +Locale): The same as format_time/3: names are in English.
format_time(Output, Format, Time, _) :- format_time(Output, Format, Time).

filled([], _) --> [].
filled([Code|Codes], Date) -->
    (   { Code == 0'%, phrase(directive(Directive), Codes, Rest) }
    ->  ( field(Directive, Date) -> [] ; { unknown_directive(Directive) } ),
        filled(Rest, Date)
    ;   [Code],
        filled(Codes, Date)
    ).

directive(fraction(Digits)) --> ( integer(Digits) -> [] ; { Digits = 6 } ), "f", !.
directive(offset(:)) --> ":z", !.
directive(offset('')) --> "z", !.
directive(Letter) --> ( ( "E" ; "O" ) -> [] ; [] ), [Code], { char_code(Letter, Code) }.

unknown_directive(Letter) :-
    atom_concat('%', Letter, Directive),
    existence_error(format, Directive).

field(fraction(Digits), Date) -->
    { arg(6, Date, Second), Scale is 10 ^ Digits },
    { Fraction is min(round((Second - floor(Second)) * Scale), Scale - 1) },
    padded(Fraction, Digits, 0'0).
field(offset(Separator), Date) -->
    { arg(7, Date, West), Hours is abs(West) // 3600, Minutes is abs(West) // 60 mod 60 },
    ( { West > 0 } -> "-" ; "+" ),
    padded(Hours, 2, 0'0), atom(Separator), padded(Minutes, 2, 0'0).
field(Letter, Date) -->
    { abbreviation(Letter, Directives) },
    filled(Directives, Date).
field(Letter, Date) -->
    { count(Letter, Date, Expression, Width, Pad), Number is Expression },
    padded(Number, Width, Pad).
field(Letter, Date) -->
    { word(Letter, Date, Word) },
    atom(Word).

padded(Number, Width, Pad) -->
    { number_codes(Number, Codes), length(Codes, Length) },
    (   { Length < Width }
    ->  [Pad],
        { Narrower is Width - 1 },
        padded(Number, Narrower, Pad)
    ;   Codes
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

count(Letter, Date, Expression, Width, Pad) :-
    Date = date(Year, Month, Day, Hour, Minute, Second, _, _, _),
    day_of_the_week(date(Year, Month, Day), Weekday),
    day_of_the_year(date(Year, Month, Day), Ordinal),
    % A week of ISO 8601 belongs to the year that has its Thursday.
    day_number(Year, Month, Day - Weekday + 4, Thursday),
    civil_date(Thursday, WeekYear, _, _),
    day_number(WeekYear, 1, 1, NewYear),
    date_time_stamp(Date, Stamp),
    memberchk(Letter-Expression-Width,
              [ 'Y'-Year-1, y-(Year mod 100)-2, 'C'-(Year div 100)-2, m-Month-2, d-Day-2, e-Day-2,
                'H'-Hour-2, k-Hour-2, 'I'-((Hour - 1) mod 12 + 1)-2, l-((Hour - 1) mod 12 + 1)-2,
                'M'-Minute-2, 'S'-floor(Second)-2, s-floor(Stamp)-1, j-Ordinal-3, u-Weekday-1,
                w-(Weekday mod 7)-1, 'U'-((Ordinal + 6 - Weekday mod 7) // 7)-2,
                'W'-((Ordinal + 7 - Weekday) // 7)-2, 'V'-((Thursday - NewYear) // 7 + 1)-2,
                'G'-WeekYear-1, g-(WeekYear mod 100)-2
              ]),
    ( memberchk(Letter, [e, k, l]) -> Pad = 0'\s ; Pad = 0'0 ).

word('A', date(Year, Month, Day, _, _, _, _, _, _), Name) :-
    day_of_the_week(date(Year, Month, Day), Number),
    nth1(Number, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'],
         Name).
word('B', Date, Name) :-
    arg(2, Date, Month),
    nth1(Month, ['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August',
                 'September', 'October', 'November', 'December'], Name).
word(a, Date, Short) :- word('A', Date, Name), sub_atom(Name, 0, 3, _, Short).
word(b, Date, Short) :- word('B', Date, Name), sub_atom(Name, 0, 3, _, Short).
word(p, Date, Half) :- arg(4, Date, Hour), ( Hour < 12 -> Half = 'AM' ; Half = 'PM' ).
word('P', Date, Half) :- word(p, Date, Capitals), downcase_atom(Capitals, Half).
word('Z', Date, Name) :-
    arg(8, Date, Zone),
    ( atom(Zone), Zone \== (-) -> Name = Zone ; Name = '' ).
word(n, _, '\n').
word(t, _, '\t').
word('%', _, '%').

%! parse_time(+Text, -Stamp): Reads a date of ISO 8601, such as 2001-02-03T04:05:06Z.
parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).

%! parse_time(+Text, ?Format, -Stamp): As parse_time/2; Format is iso_8601.
parse_time(Text, iso_8601, Stamp) :-
    string_codes(Text, Codes),
    once(phrase(written_date(Date), Codes)),
    date_time_stamp(Date, Stamp).

written_date(date(Year, Month, Day, Hour, Minute, Second, West, -, -)) -->
    pair(Century), pair(Years), { Year is 100 * Century + Years },
    next_pair("-", Month, 1), next_pair("-", Day, 1),
    (   ( "T" ; " " )
    ->  pair(Hour), next_pair(":", Minute, 0), next_pair(":", Whole, 0), fraction(Whole, Second),
        written_zone(West)
    ;   { Hour = 0, Minute = 0, Second = 0, West = 0 }
    ).

pair(Number) --> digit(Tens), digit(Units), { number_codes(Number, [Tens, Units]) }.

next_pair(Separator, Number, Default) -->
    ( ( Separator ; [] ), pair(Number) -> [] ; { Number = Default } ).

fraction(Whole, Second) -->
    (   ".", digits([First|Others])
    ->  { number_codes(Fraction, [0'0, 0'., First|Others]), Second is Whole + Fraction }
    ;   { Second = Whole }
    ).

written_zone(0) --> "Z".
written_zone(West) -->
    ( "+", { Sign = -1 } ; "-", { Sign = 1 } ),
    pair(Hours), next_pair(":", Minutes, 0),
    { West is Sign * (3600 * Hours + 60 * Minutes) }.
written_zone(_) --> [].
