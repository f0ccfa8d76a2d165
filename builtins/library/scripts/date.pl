% The calendar. A stamp is a number of seconds since 1970, as get_time/1 gives it. A date is
% date(Year, Month, Day), or date(Year, Month, Day, Hour, Minute, Second, West, Zone, IsSummer), in
% which West is the seconds to add for UTC and `-` stands for what is unknown.

:- module(date, [
    stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2, day_of_the_year/2,
    '$day_number'/4, '$civil_date'/4, '$full_date'/2
]).

:- follows_dialect.

%! stamp_date_time(+Stamp, -Date, +Zone): The date of a moment in a zone: local, 'UTC' or seconds west.
stamp_date_time(Stamp, Date, Zone) :-
    must_be(number, Stamp),
    Whole is floor(Stamp),
    ( integer(Whole) -> true ; domain_error(stamp, Stamp) ),
    zone_at(Zone, Whole, West, Name, IsSummer),
    Local is Whole - West,
    Days is Local div 86400,
    '$civil_date'(Days, Year, Month, Day),
    Hour is Local mod 86400 // 3600,
    Minute is Local mod 3600 // 60,
    Second is float(Local mod 60 + (Stamp - Whole)),
    Date = date(Year, Month, Day, Hour, Minute, Second, West, Name, IsSummer).

zone_at(Zone, Whole, West, Name, IsSummer) :-
    (   Zone = local
    ->  local_zone(Whole, zone(West, Name, IsSummer))
    ;   Zone == 'UTC'
    ->  West = 0, Name = Zone, IsSummer = (-)
    ;   integer(Zone)
    ->  West = Zone, Name = (-), IsSummer = (-)
    ;   domain_error(timezone, Zone)
    ).

%! date_time_stamp(+Date, -Stamp): The moment of a date, whose fields may be out of range; an unbound West means local time.
date_time_stamp(Date, Stamp) :-
    '$full_date'(Date, date(Year, Month, Day, Hour, Minute, Second, West, Zone, IsSummer)),
    '$day_number'(Year, Month, Day, Days),
    Minutes is (Days * 24 + Hour) * 60 + Minute,
    (   integer(West)
    ->  true
    ;   Zone == 'UTC'
    ->  West = 0
    ;   Clock is Minutes * 60 + floor(Second),
        zone_of_clock(Clock, IsSummer, zone(West, LocalZone, LocalIsSummer)),
        ignore(Zone = LocalZone),
        ignore(IsSummer = LocalIsSummer)
    ),
    Stamp is float(Minutes * 60 + West + Second).

% When clocks go back they show some times twice: IsSummer chooses, or else the first is meant. A
% time that they skip is read as if they had not changed yet.
zone_of_clock(Clock, IsSummer, Zone) :-
    local_zone(Clock - 86400, Before),
    local_zone(Clock + 86400, After),
    include(shows(Clock), [Before, After], Possible),
    (   Zone = zone(_, _, Own), member(Zone, Possible), Own == IsSummer
    ->  true
    ;   Possible = [First|_]
    ->  Zone = First
    ;   Zone = Before
    ).

shows(Clock, zone(West, _, _)) :- local_zone(Clock + West, zone(West, _, _)).

% The system knows a billion years either way, and the zone at each end stands for what lies beyond.
local_zone(Moment, zone(West, Name, IsSummer)) :-
    Whole is max(-(1 << 55), min(1 << 55, Moment)),
    '$local_zone'(Whole, West, Name, IsSummer).

'$full_date'(Date, Full) :-
    (   var(Date) -> instantiation_error(Date)
    ;   Date = date(Year, Month, Day) -> Full = date(Year, Month, Day, 0, 0, 0, _, _, _)
    ;   functor(Date, date, 9) -> Full = Date
    ;   type_error(date, Date)
    ),
    Full = date(Year, Month, Day, Hour, Minute, Second, West, _, _),
    maplist(must_be(integer), [Year, Month, Day, Hour, Minute]),
    must_be(number, Second),
    ( var(West) -> true ; must_be(integer, West) ).

% Days since 1970. Counting a year from March puts the leap day last.
'$day_number'(Year, Month, Day, Days) :-
    Shifted is Year + (Month - 3) div 12,
    Days is 365 * Shifted + Shifted div 4 - Shifted div 100 + Shifted div 400
          + (153 * ((Month - 3) mod 12) + 2) // 5 + Day - 719469.

% The calendar repeats in eras of 400 years, which have 146097 days.
'$civil_date'(Days, Year, Month, Day) :-
    Era is (Days + 719468) div 146097,
    OfEra is (Days + 719468) mod 146097,
    Years is (OfEra - OfEra // 1460 + OfEra // 36524 - OfEra // 146096) // 365,
    OfYear is OfEra - (365 * Years + Years // 4 - Years // 100),
    FromMarch is (5 * OfYear + 2) // 153,
    Day is OfYear - (153 * FromMarch + 2) // 5 + 1,
    Month is (FromMarch + 2) mod 12 + 1,
    Year is 400 * Era + Years + FromMarch // 10.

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
    '$day_number'(Year, Month, Day, Days),
    Number is (Days + 3) mod 7 + 1.

%! day_of_the_year(+Date, -Number): From 1 for the first of January.
day_of_the_year(date(Year, Month, Day), Number) :-
    '$day_number'(Year, Month, Day, Days),
    '$day_number'(Year, 1, 0, Before),
    Number is Days - Before.
