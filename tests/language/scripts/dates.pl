% The calendar, and dates as text. The expected values are those of GNU date.

shown(Format, Time, Text) :- format_time(atom(Text), Format, Time).
in_utc(Format, Stamp, Text) :- stamp_date_time(Stamp, Date, 'UTC'), shown(Format, Date, Text).

answers(D, stamp_date_time(-0.5, D, 'UTC'), [date(1969, 12, 31, 23, 59, 59.5, 0, 'UTC', -)]).
answers(T, ( member(S, [951782400, 4107456000, 4107542400, -62135596800]), in_utc('%F', S, T) ),
        ['2000-02-29', '2100-02-28', '2100-03-01', '1-01-01']).
succeeds(forall(( between(-40, 40, N), Stamp is N * 987654321.0 ),
                ( stamp_date_time(Stamp, Date, -19800), date_time_stamp(Date, Stamp) ))).
answers(T, shown('%F', date(2024, 2, 31), T), ['2024-03-02']).
answers(T, shown('%F %T', date(2025, 1, 1, 0, 0, -1, 0, -, -), T), ['2024-12-31 23:59:59']).
raises(date_time_stamp(date(2000, feb, 1), _), type_error(integer, feb)).
raises(stamp_date_time(0, _, mars), domain_error(timezone, mars)).

answers(T, in_utc('%a %A %b %B %C %y %j %u %w %U %W %V %G', 1609650429, T),
        ['Sun Sunday Jan January 20 21 003 7 0 01 00 53 2020']).
answers(T, in_utc('%c|%D|%r|%R|%e|%k|%l|%P|%s|%z|%:z|%Z|%%', 1609650429, T),
        ['Sun Jan  3 05:07:09 2021|01/03/21|05:07:09 AM|05:07| 3| 5| 5|am|1609650429|+0000|+00:00|UTC|%']).
answers(T, in_utc('%-d|%_m|%0e|%^b|%5d|%8A', 1609650429, T), ['3| 1|03|JAN|00003|  Sunday']).
answers(T, in_utc('%S.%3f %f', 1.25, T), ['01.250 250000']).
answers(T, in_utc('%S.%3f', 1.9999, T), ['01.999']).
raises(in_utc('%Q', 0, _), existence_error(format, '%Q')).
raises(in_utc('100%', 0, _), existence_error(format, '%')).
raises(shown('%F', today, _), type_error(time, today)).

answers(S, ( member(Text, ['2021-01-03T05:07:09Z', '2021-01-03 05:07:09', '20210103T103709+0530',
                           '2021-003T00:07:09-05:00', '2020-W53-7T05:07:09Z']),
             parse_time(Text, iso_8601, S) ),
        [1609650429.0, 1609650429.0, 1609650429.0, 1609650429.0, 1609650429.0]).
answers(F-S, parse_time('Sun, 03 Jan 2021 05:07:09 GMT', F, S), [rfc_1123-1609650429.0]).
answers(S, parse_time('1970-01-01T00:00:01.25Z', S), [1.25]).
fails(( member(Text, ['2021-02-29', '2021-13-01', '2021-01-01T25:00', '2021-W53', '2021-01-01x',
                      '']),
        parse_time(Text, _) )).

% A zone with summer time, given by its rule so that no zone file is needed.
succeeds(setenv('TZ', 'CET-1CEST,M3.5.0,M10.5.0/3')).
answers(T, ( member(S, [1609650429, 1625140800]), shown('%T %z %Z', S, T) ),
        ['06:07:09 +0100 CET', '14:00:00 +0200 CEST']).
answers(S-W-Z-D, date_time_stamp(date(2021, 7, 1, 14, 0, 0, W, Z, D), S),
        [1625140800.0-(-7200)-'CEST'-true]).
% The clocks showed 02:30 twice on that day.
answers(S, ( member(Summer, [true, false, _]),
             date_time_stamp(date(2021, 10, 31, 2, 30, 0, _, _, Summer), S) ),
        [1635640200.0, 1635643800.0, 1635640200.0]).
answers(T, ( setenv('TZ', 'XST8'), shown('%H %Z', 0, T) ), ['16 XST']).
% Beyond the years that the system knows.
answers(W-Z, stamp_date_time(1.0e17, date(_, _, _, _, _, _, W, Z, _), local), [28800-'XST']).
