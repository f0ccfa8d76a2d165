:- use_module('../../../programs/constraints/timetable').

% The rules, as tests on a finished week.
is_week(Lessons) :-
    length(Lessons, 100),
    forall(member(lesson(_, _, _, Slot), Lessons), ( integer(Slot), between(0, 24, Slot) )),
    forall(course(Class, Subject, Teacher, Count),
           aggregate_all(count, member(lesson(Class, Subject, Teacher, _), Lessons), Count)),
    findall(Use, ( member(Lesson, Lessons), uses(Lesson, Use) ), Uses),
    is_set(Uses),
    \+ ( day_off(Teacher, Name),
         nth0(Day, [mon, tue, wed, thu, fri], Name),
         member(lesson(_, _, Teacher, Slot), Lessons),
         Slot // 5 =:= Day ).

uses(lesson(Class, _, _, Slot), class(Class, Slot)).
uses(lesson(_, _, Teacher, Slot), teacher(Teacher, Slot)).
uses(lesson(_, Subject, _, Slot), room(Room, Slot)) :- room(Subject, Room).
uses(lesson(Class, Subject, _, Slot), day(Class, Subject, Day)) :- Day is Slot // 5.

% One teacher has 16 lessons of maths and 15 periods before lunch, so one late lesson is the least.
succeeds(( timetable(Lessons, Late),
           is_week(Lessons),
           Late == 1,
           aggregate_all(count, ( member(lesson(_, maths, _, S), Lessons), S mod 5 >= 3 ), 1) )).
succeeds(( with_output_to(atom(Text), main), sub_atom(Text, _, _, _, 'Class d\nmon  ') )).
