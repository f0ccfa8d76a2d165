% A database join over three tables of facts, mostly by key and once by a later column.
% Answer: 506-604

:- include('support/rounds.pl').
:- include('support/numbers.pl').

:- dynamic(employee/4).      % employee(Id, Department, Manager, Salary)
:- dynamic(department/2).    % department(Id, City)
:- dynamic(works_on/2).      % works_on(Employee, Project)

main :-
    forall(between(1, 5000, Id), hire(Id)),
    forall(between(0, 99, Id), ( City is Id mod 7, assertz(department(Id, City)) )),
    rounds(250, report).

hire(Id) :-
    next_seed(Id, Seed),
    random_numbers(5, 5000, Seed, [A, B, Salary, C, D]),
    Department is A mod 100,
    Manager is B + 1,
    First is C mod 20,
    Second is D mod 20,
    assertz(employee(Id, Department, Manager, Salary)),
    assertz(works_on(Id, First)),
    assertz(works_on(Id, Second)).

report(Overpaid-Remote) :-
    findall(Id, outearns_manager_on_shared_project(Id), Ids),
    length(Ids, Overpaid),
    findall(Id, managed_from_elsewhere(Id), Others),
    length(Others, Remote).

outearns_manager_on_shared_project(Id) :-
    employee(Id, _, Manager, Salary),
    works_on(Id, Project),
    works_on(Manager, Project),
    employee(Manager, _, _, ManagerSalary),
    Salary > ManagerSalary.

managed_from_elsewhere(Id) :-
    department(Department, 3),
    employee(Id, Department, Manager, _),
    employee(Manager, Other, _, _),
    department(Other, City),
    City =\= 3.
