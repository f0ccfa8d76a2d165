% A school's week: four classes, eight teachers and a hundred lessons, with no period to spare.
%
%   orrery programs/constraints/timetable.pl -g main
%   orrery programs/constraints/timetable.pl -g 'timetable(Lessons, _), print_week(Lessons, b)'
%
% No class, teacher or special room has two lessons at once, no class has a subject twice in a day,
% and nobody teaches on a day off. As few lessons of maths as can be are after lunch.
%
% A lesson is lesson(Class, Subject, Teacher, Slot). The slots of the week are numbered from 0, so
% the day is Slot // 5 and the period is Slot mod 5. Lunch comes after three periods.

:- module(timetable, [main/0, timetable/2, print_week/2, course/4, day_off/2, room/2]).

:- use_module(library(clpfd)).

% ---- The school ----

%! course(?Class, ?Subject, ?Teacher, ?Count): Teacher gives Class that many lessons a week.
course(Class, Subject, Teacher, Count) :-
    subject(Subject, Count, Staff),
    member(Teacher-Classes, Staff),
    member(Class, Classes).

subject(maths,   4, [noether-[a, b, c, d]]).
subject(english, 5, [austen-[a, b], woolf-[c, d]]).
subject(science, 4, [curie-[a, b], darwin-[c, d]]).
subject(french,  4, [colette-[a, b, c, d]]).
subject(history, 3, [austen-[c, d], woolf-[a, b]]).
subject(art,     2, [kahlo-[a, b, c, d]]).
subject(sport,   3, [owens-[a, b, c, d]]).

%! day_off(?Teacher, ?Day): Teacher is away on Day.
day_off(curie, mon).
day_off(darwin, fri).
day_off(colette, wed).
day_off(kahlo, mon).
day_off(kahlo, tue).
day_off(kahlo, fri).
day_off(owens, thu).

%! room(?Subject, ?Room): Subject needs Room, of which the school has one.
room(science, laboratory).
room(art, hall).
room(sport, hall).

days([mon, tue, wed, thu, fri]).

% ---- The model ----

%! timetable(-Lessons, -Late): Lessons is a best week, with Late lessons of maths after lunch.
timetable(Lessons, Late) :-
    findall(Course, course_lessons(Course), Courses),
    append(Courses, Lessons),
    maplist(slot, Lessons, Slots),
    Slots ins 0..24,
    maplist(on_different_days, Courses),
    maplist(not_on_a_day_off, Lessons),
    findall(Resource, ( member(Lesson, Lessons), needs(Resource, Lesson) ), Needed),
    sort(Needed, Resources),
    maplist(never_booked_twice(Lessons), Resources),
    late_maths(Lessons, Late),
    % `min` takes next the lesson that can be soonest, and so fills the week from Monday morning.
    minimize(labeling([min], Slots), Late).

course_lessons(Lessons) :-
    course(Class, Subject, Teacher, Count),
    findall(lesson(Class, Subject, Teacher, _), between(1, Count, _), Lessons).

slot(lesson(_, _, _, Slot), Slot).

day(lesson(_, _, _, Slot), Day) :-
    Day #= Slot // 5.

% The lessons of a course are alike. Putting them in order saves trying all their permutations.
on_different_days(Lessons) :-
    maplist(day, Lessons, Days),
    chain(Days, #<).

not_on_a_day_off(lesson(_, _, Teacher, Slot)) :-
    days(Names),
    findall(Day, ( day_off(Teacher, Name), nth0(Day, Names, Name) ), Days),
    maplist(not_on(Slot), Days).

not_on(Slot, Day) :-
    First #= 5 * Day,
    Last #= First + 4,
    #\ Slot in First..Last.

needs(class(Class), lesson(Class, _, _, _)).
needs(teacher(Teacher), lesson(_, _, Teacher, _)).
needs(room(Room), lesson(_, Subject, _, _)) :-
    room(Subject, Room).

never_booked_twice(Lessons, Resource) :-
    include(needs(Resource), Lessons, Bookings),
    maplist(slot, Bookings, Slots),
    all_distinct(Slots).

% One teacher takes all the maths, and a week has 15 periods before lunch. The last line says what
% follows from that. Without it the search would try every way to put 16 lessons into 15 periods.
late_maths(Lessons, Late) :-
    include(is_maths, Lessons, Maths),
    maplist(after_lunch, Maths, Flags),
    sum(Flags, #=, Late),
    length(Maths, Count),
    Count - Late #=< 15.

is_maths(lesson(_, maths, _, _)).

after_lunch(lesson(_, _, _, Slot), Flag) :-
    Flag #<==> Slot in 3..4 \/ 8..9 \/ 13..14 \/ 18..19 \/ 23..24.

% ---- Printing ----

%! main: Prints the week of each class.
main :-
    timetable(Lessons, Late),
    forall(member(Class, [a, b, c, d]), ( print_week(Lessons, Class), nl )),
    format('Lessons of maths after lunch: ~d. No timetable has fewer.~n', [Late]).

%! print_week(+Lessons, +Class): Prints a line for each day of Class.
print_week(Lessons, Class) :-
    format('Class ~w~n', [Class]),
    days(Names),
    forall(nth0(Day, Names, Name),
           ( findall(Subject, subject_on(Lessons, Class, Day, Subject), Subjects),
             format('~w~5|~w~9+~w~9+~w~9+| ~w~11+~w~n', [Name|Subjects])
           )).

subject_on(Lessons, Class, Day, Subject) :-
    between(0, 4, Period),
    Slot is 5 * Day + Period,
    memberchk(lesson(Class, Subject, _, Slot), Lessons).
