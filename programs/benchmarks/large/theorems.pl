% A first-order prover with equality. Each proof is checked, and so is each countermodel.
% Answer: verdicts(23,5,884280)

:- include('../support/rounds.pl').

:- op(720, fy, not).
:- op(730, xfy, and).
:- op(740, xfy, or).
:- op(750, xfy, implies).
:- op(760, xfx, iff).

main :- rounds(20, batch).

% The numbers of theorems and of refuted claims, and a checksum of all that was derived.
batch(verdicts(Proved, Refuted, Checksum)) :-
    findall(Verdict, ( problem(Name, Axioms, Claim), decide(Name, Axioms, Claim, Verdict) ), All),
    tally(All, 0, Proved, 0, Checksum),
    length(All, Count),
    Refuted is Count - Proved.

decide(Name, Axioms, Claim, Verdict) :-
    Formulas = [not Claim|Axioms],
    clausify(Formulas, Clauses),
    saturate(Clauses, Outcome, Generated),
    (   Outcome = refutation(Proof)
    ->  check_proof(Proof, Clauses, Size),
        Verdict = theorem(Size, Generated)
    ;   between(1, 3, Size),
        find_model(Formulas, Size, Model)
    ->  check_model(Formulas, Size, Model),
        length(Model, Cells),
        Verdict = countermodel(Size, Cells, Generated)
    ;   throw(undecided(Name))
    ).

tally([], Proved, Proved, Sum, Sum).
tally([Verdict|Verdicts], Proved0, Proved, Sum0, Sum) :-
    Verdict =.. [Kind|Numbers],
    (   Kind == theorem
    ->  Proved1 is Proved0 + 1
    ;   Proved1 = Proved0
    ),
    mix_in(Numbers, Sum0, Sum1),
    tally(Verdicts, Proved1, Proved, Sum1, Sum).

mix_in([], Sum, Sum).
mix_in([Number|Numbers], Sum0, Sum) :-
    Sum1 is (Sum0 * 131 + Number) mod 1000003,
    mix_in(Numbers, Sum1, Sum).

% ---- Problems ----

% problem(Name, Axioms, Claim). A quantifier binds an atom, or each of a list of atoms.
% The numbered problems are from Pelletier's collection of seventy-five.
problem(pelletier(8), [], ((p implies q) implies p) implies p).
problem(pelletier(10), [q implies r, r implies p and q, p implies q or r], p iff q).
problem(pelletier(12), [], ((p iff q) iff r) iff (p iff (q iff r))).
problem(pelletier(13), [], p or q and r iff (p or q) and (p or r)).
problem(pelletier(18), [], some(y, all(x, f(y) implies f(x)))).
problem(pelletier(19), [], some(x, all([y, z], (p(y) implies q(z)) implies p(x) implies q(x)))).
problem(pelletier(21), [some(x, p implies f(x)), some(x, f(x) implies p)], some(x, p iff f(x))).
problem(pelletier(24),
        [not some(x, s(x) and q(x)), all(x, p(x) implies q(x) or r(x)),
         not some(x, p(x)) implies some(x, q(x)), all(x, q(x) or r(x) implies s(x))],
        some(x, p(x) and r(x))).
problem(pelletier(39), [], not some(x, all(y, in(y, x) iff not in(y, y)))).
problem(pelletier(41),
        [all(z, some(y, all(x, in(x, y) iff in(x, z) and not in(x, x))))],
        not some(z, all(x, in(x, z)))).
problem(pelletier(48), [a = b or c = d, a = c or b = d], a = d or b = c).
problem(pelletier(61), [Law], all([x, y, z, w], x * (y * (z * w)) = x * y * z * w)) :-
    law(associative, Law).
problem(inclusion_is_transitive, [Law], within(a, b) and within(b, c) implies within(a, c)) :-
    law(inclusion, Law).
problem(meet_within_join, Laws, within(meet(a, b), join(b, c))) :-
    maplist(law, [inclusion, intersection, union], Laws).
problem(strict_orders_are_asymmetric, Laws, all([x, y], r(x, y) implies not r(y, x))) :-
    maplist(law, [transitive, irreflexive], Laws).
problem(reflexive_where_serial, Laws, all(x, r(x, x))) :-
    maplist(law, [transitive, symmetric, serial], Laws).
problem(left_cancellation, Laws, a * b = a * c implies b = c) :-
    maplist(law, [associative, left_identity, left_inverse], Laws).
problem(right_inverse, Laws, all(x, x * i(x) = e)) :-
    maplist(law, [associative, left_identity, left_inverse], Laws).
problem(two_times_three, Laws, s(s(o)) * s(s(s(o))) = s(s(s(o))) + s(s(s(o)))) :-
    maplist(law, [addition, multiplication], Laws).
problem(four_is_even, [Law, all(x, even(x + x))], even(s(s(s(s(o)))))) :-
    law(addition, Law).
problem(reversed_twice, Laws, rev(rev(List)) = List) :-
    List = cons(a, cons(b, cons(c, nil))),
    maplist(law, [concatenation, reversal], Laws).
problem(involutions_are_injective, [all(x, f(f(x)) = x)], all([x, y], f(x) = f(y) implies x = y)).
problem(pigeons(3), Axioms, false) :-
    findall(Axiom, pigeon_axiom(3, Axiom), Axioms).
problem(quantifiers_commute, [all(x, some(y, r(x, y)))], some(y, all(x, r(x, y)))).
problem(witnesses_agree, [some(x, p(x)), some(x, q(x))], some(x, p(x) and q(x))).
problem(strict_orders_are_total, Laws, all([x, y], r(x, y) or x = y or r(y, x))) :-
    maplist(law, [transitive, irreflexive], Laws).
problem(semigroups_commute, [Law], all([x, y], x * y = y * x)) :-
    law(associative, Law).
problem(no_cycles_of_three, [all(x, f(f(f(x))) = x)], some(x, f(x) = x)).

law(associative, all([x, y, z], x * y * z = x * (y * z))).
law(left_identity, all(x, e * x = x)).
law(left_inverse, all(x, i(x) * x = e)).
law(transitive, all([x, y, z], r(x, y) and r(y, z) implies r(x, z))).
law(symmetric, all([x, y], r(x, y) implies r(y, x))).
law(irreflexive, all(x, not r(x, x))).
law(serial, all(x, some(y, r(x, y)))).
law(inclusion, all([x, y], within(x, y) iff all(z, in(z, x) implies in(z, y)))).
law(intersection, all([x, y, z], in(z, meet(x, y)) iff in(z, x) and in(z, y))).
law(union, all([x, y, z], in(z, join(x, y)) iff in(z, x) or in(z, y))).
law(addition, all([x, y], o + y = y and s(x) + y = s(x + y))).
law(multiplication, all([x, y], o * y = o and s(x) * y = y + x * y)).
law(concatenation,
    all([x, y, z], cat(nil, z) = z and cat(cons(x, y), z) = cons(x, cat(y, z)))).
law(reversal, rev(nil) = nil and all([x, y], rev(cons(x, y)) = cat(rev(y), cons(x, nil)))).

% Each pigeon has a hole, and none shares it, though there is one hole too few.
pigeon_axiom(Pigeons, Somewhere) :-
    Holes is Pigeons - 1,
    between(1, Pigeons, Pigeon),
    findall(sits(Pigeon, Hole), between(1, Holes, Hole), Choices),
    disjunction(Choices, Somewhere).
pigeon_axiom(Pigeons, all(h, not (sits(One, h) and sits(Other, h)))) :-
    between(1, Pigeons, One),
    between(1, Pigeons, Other),
    One < Other.

disjunction([], false).
disjunction([Formula|Formulas], Formula or Rest) :- disjunction(Formulas, Rest).

% ---- Normal forms ----

% A clause is a list of literals, pos(Atom) and neg(Atom), whose variables are those of Prolog.
clausify(Formulas, Clauses) :- clausify(Formulas, 1, Clauses).

clausify([], _, []).
clausify([Formula|Formulas], Next0, Clauses) :-
    negation_normal(Formula, pos, Normal),
    miniscope(Normal, Narrow),
    skolemise(Narrow, [], Matrix, Next0, Next),
    findall(Clause, ( clause_of(Matrix, Literals, []), tidy(Literals, Clause) ), Own),
    append(Own, Others, Clauses),
    clausify(Formulas, Next, Others).

opposite(pos, neg).
opposite(neg, pos).

% The result is true, false, or made of lit/2, and/2, or/2, all/2 and some/2.
negation_normal(not F, Sign, Normal) :-
    !,
    opposite(Sign, Other),
    negation_normal(F, Other, Normal).
negation_normal(Formula, Sign, Normal) :-
    abbreviation(Formula, Sign, Meaning),
    !,
    negation_normal(Meaning, Sign, Normal).
negation_normal(Formula, Sign, Normal) :-
    junction(Formula, Connective, F, G),
    !,
    signed(Sign, Connective, Result),
    negation_normal(F, Sign, NormalF),
    negation_normal(G, Sign, NormalG),
    connect(Result, NormalF, NormalG, Normal).
negation_normal(Formula, Sign, Normal) :-
    quantified(Formula, Quantifier, Name, Body),
    !,
    signed(Sign, Quantifier, Result),
    negation_normal(Body, Sign, NormalBody),
    quantified(Normal, Result, Name, NormalBody).
negation_normal(Constant, Sign, Normal) :-
    truth_value(Constant),
    !,
    signed(Sign, Constant, Normal).
negation_normal(Atom, Sign, lit(Sign, Atom)).

% An equivalence is spelt in the way that gives the fewer clauses under its sign.
abbreviation(F implies G, _, not F or G).
abbreviation(F iff G, pos, (not F or G) and (F or not G)).
abbreviation(F iff G, neg, F and G or not F and not G).
abbreviation(all([], F), _, F).
abbreviation(all([Name|Names], F), _, all(Name, all(Names, F))).
abbreviation(some([], F), _, F).
abbreviation(some([Name|Names], F), _, some(Name, some(Names, F))).

junction(F and G, both, F, G).
junction(F or G, either, F, G).

quantified(all(Name, Body), all, Name, Body).
quantified(some(Name, Body), some, Name, Body).

truth_value(true).
truth_value(false).

signed(pos, Symbol, Symbol).
signed(neg, Symbol, Dual) :- dual(Symbol, Dual).

dual(both, either).
dual(either, both).
dual(all, some).
dual(some, all).
dual(true, false).
dual(false, true).

neutral(both, true).
neutral(either, false).

connect(Connective, F, G, Formula) :-
    (   neutral(Connective, F)
    ->  Formula = G
    ;   neutral(Connective, G)
    ->  Formula = F
    ;   truth_value(F)
    ->  Formula = F
    ;   truth_value(G)
    ->  Formula = G
    ;   junction(Formula, Connective, F, G)
    ).

% Moves the quantifiers inward, so that Skolem functions get fewer arguments.
miniscope(Formula, Narrow) :-
    (   junction(Formula, Connective, F, G)
    ->  miniscope(F, NarrowF),
        miniscope(G, NarrowG),
        connect(Connective, NarrowF, NarrowG, Narrow)
    ;   quantified(Formula, Quantifier, Name, Body)
    ->  miniscope(Body, NarrowBody),
        push_in(Quantifier, Name, NarrowBody, Narrow)
    ;   Narrow = Formula
    ).

push_in(_, Name, Body, Formula) :-
    \+ free_in(Body, Name),
    !,
    Formula = Body.
push_in(Quantifier, Name, Body, Formula) :-
    junction(Body, Connective, F, G),
    (   distributes(Quantifier, Connective)
    ;   \+ free_in(F, Name)
    ;   \+ free_in(G, Name)
    ),
    !,
    push_in(Quantifier, Name, F, NarrowF),
    push_in(Quantifier, Name, G, NarrowG),
    connect(Connective, NarrowF, NarrowG, Formula).
push_in(Quantifier, Name, Body, Formula) :-
    quantified(Formula, Quantifier, Name, Body).

distributes(all, both).
distributes(some, either).

free_in(lit(_, Atom), Name) :- mentions(Atom, Name).
free_in(F and G, Name) :- ( free_in(F, Name) ; free_in(G, Name) ).
free_in(F or G, Name) :- ( free_in(F, Name) ; free_in(G, Name) ).
free_in(all(Bound, F), Name) :- Bound \== Name, free_in(F, Name).
free_in(some(Bound, F), Name) :- Bound \== Name, free_in(F, Name).

mentions(Term, Name) :-
    Term =.. [_|Arguments],
    member(Argument, Arguments),
    (   Argument == Name
    ;   mentions(Argument, Name)
    ).

% The scope pairs each bound name with its term. Next numbers the Skolem functions.
skolemise(true, _, true, Next, Next).
skolemise(false, _, false, Next, Next).
skolemise(lit(Sign, Atom), Scope, lit(Sign, Instance), Next, Next) :-
    Atom =.. [Predicate|Arguments],
    maplist(instantiate(Scope), Arguments, Terms),
    Instance =.. [Predicate|Terms].
skolemise(F and G, Scope, MatrixF and MatrixG, Next0, Next) :-
    skolemise(F, Scope, MatrixF, Next0, Next1),
    skolemise(G, Scope, MatrixG, Next1, Next).
skolemise(F or G, Scope, MatrixF or MatrixG, Next0, Next) :-
    skolemise(F, Scope, MatrixF, Next0, Next1),
    skolemise(G, Scope, MatrixG, Next1, Next).
skolemise(all(Name, F), Scope, Matrix, Next0, Next) :-
    skolemise(F, [Name-_|Scope], Matrix, Next0, Next).
skolemise(some(Name, F), Scope, Matrix, Next0, Next) :-
    terms_in_use(Scope, some(Name, F), Terms),
    term_variables(Terms, Variables),
    number_codes(Next0, Digits),
    atom_codes(Number, Digits),
    atom_concat(sk, Number, Function),
    Witness =.. [Function|Variables],
    Next1 is Next0 + 1,
    skolemise(F, [Name-Witness|Scope], Matrix, Next1, Next).

terms_in_use([], _, []).
terms_in_use([Name-Term|Scope], Formula, Terms) :-
    (   free_in(Formula, Name)
    ->  Terms = [Term|Rest]
    ;   Terms = Rest
    ),
    terms_in_use(Scope, Formula, Rest).

instantiate(Scope, Term, Instance) :-
    (   memberchk(Term-Bound, Scope)
    ->  Instance = Bound
    ;   Term =.. [Function|Arguments],
        maplist(instantiate(Scope), Arguments, Instances),
        Instance =.. [Function|Instances]
    ).

% On backtracking, each clause of the conjunctive normal form. `true` has none.
clause_of(false, Literals, Literals).
clause_of(lit(Sign, Atom), [Literal|Literals], Literals) :- literal(Literal, Sign, Atom).
clause_of(F and G, Literals, Rest) :-
    (   clause_of(F, Literals, Rest)
    ;   clause_of(G, Literals, Rest)
    ).
clause_of(F or G, Literals, Rest) :-
    clause_of(F, Literals, Middle),
    clause_of(G, Middle, Rest).

literal(pos(Atom), pos, Atom).
literal(neg(Atom), neg, Atom).

% ---- Simplification ----

% Drops repeated literals and those of the form not T = T. Fails for a tautology.
tidy([], []).
tidy([Literal|Literals], Tidy) :-
    \+ always_true(Literal, Literals),
    (   needless(Literal, Literals)
    ->  Tidy = Rest
    ;   Tidy = [Literal|Rest]
    ),
    tidy(Literals, Rest).

always_true(pos(Left = Right), _) :- Left == Right.
always_true(Literal, Literals) :-
    complement(Literal, Complement),
    among(Complement, Literals).

needless(neg(Left = Right), _) :- Left == Right.
needless(Literal, Literals) :- among(Literal, Literals).

complement(pos(Atom), neg(Atom)).
complement(neg(Atom), pos(Atom)).

among(Literal, Literals) :-
    either_way(Literal, Form),
    identical_member(Literals, Form).

either_way(Literal, Literal).
either_way(pos(Left = Right), pos(Right = Left)).
either_way(neg(Left = Right), neg(Right = Left)).

identical_member([First|Others], Term) :-
    (   First == Term
    ->  true
    ;   identical_member(Others, Term)
    ).

% Rewrites the terms of a clause, innermost first. Each step is noted as rewrite(Id, Place), where
% a place lists the positions that lead to a subterm, from the subterm up to its literal.
rewrite_clause([], _, _, [], Steps, Steps).
rewrite_clause([Literal|Literals], Position, Rules, [Normal|Normals], Steps0, Steps) :-
    literal(Literal, Sign, Atom),
    rewrite_inside(Atom, [Position], Rules, NormalAtom, Steps0, Steps1),
    once(literal(Normal, Sign, NormalAtom)),
    Next is Position + 1,
    rewrite_clause(Literals, Next, Rules, Normals, Steps1, Steps).

rewrite_inside(Term, Place, Rules, Normal, Steps0, Steps) :-
    Term =.. [Function|Arguments],
    rewrite_arguments(Arguments, 1, Place, Rules, Normals, Steps0, Steps),
    Normal =.. [Function|Normals].

rewrite_arguments([], _, _, _, [], Steps, Steps).
rewrite_arguments([Term|Terms], Position, Place, Rules, [Normal|Normals], Steps0, Steps) :-
    rewrite_term(Term, [Position|Place], Rules, Normal, Steps0, Steps1),
    Next is Position + 1,
    rewrite_arguments(Terms, Next, Place, Rules, Normals, Steps1, Steps).

rewrite_term(Term, _, _, Normal, Steps0, Steps) :-
    var(Term),
    !,
    Normal = Term,
    Steps0 = Steps.
rewrite_term(Term, Place, Rules, Normal, Steps0, Steps) :-
    rewrite_inside(Term, Place, Rules, Inner, Steps0, Steps1),
    (   reduct(Rules, Inner, Id, Reduct)
    ->  Steps1 = [rewrite(Id, Place)|Steps2],
        rewrite_term(Reduct, Place, Rules, Normal, Steps2, Steps)
    ;   Normal = Inner,
        Steps1 = Steps
    ).

reduct(Rules, Term, Id, Reduct) :-
    member(rule(Id, Left, Right), Rules),
    subsumes_term(Left, Term),
    copy_term(Left-Right, Term-Reduct).

% ---- Subsumption ----

% Whether an instance of General is part of Specific. They must share no variable.
clause_subsumes(General, Specific) :-
    no_longer(General, Specific),
    \+ \+ ( term_variables(Specific, Variables),
            embed(General, Specific, Variables) ).

no_longer([], _).
no_longer([_|Xs], [_|Ys]) :- no_longer(Xs, Ys).

embed([], _, _).
embed([Literal|Literals], Specific, Variables) :-
    either_way(Literal, Form),
    member(Target, Specific),
    subsumes_term(Form-Variables, Target-Variables),
    Form = Target,
    embed(Literals, Specific, Variables).

redundant(Literals, Active) :-
    member(active(_, General, _), Active),
    clause_subsumes(General, Literals).

without_subsumed([], _, []).
without_subsumed([Clause|Clauses], General, Kept) :-
    Clause = active(_, Literals, _),
    (   clause_subsumes(General, Literals)
    ->  Kept = Rest
    ;   Kept = [Clause|Rest]
    ),
    without_subsumed(Clauses, General, Rest).

% ---- The order of terms: the lexicographic path order of Kamin and Levy ----

greater(S, T) :-
    nonvar(S),
    (   var(T)
    ->  occurs_in(T, S)
    ;   S =.. [F|Ss],
        T =.. [G|Ts],
        greater_compound(F, Ss, G, Ts, S, T)
    ).

greater_compound(F, Ss, G, Ts, S, T) :-
    (   F == G
    ->  greater_arguments(Ss, Ts, S, T)
    ;   outranks(F, G)
    ->  greater_than_all(Ts, S)
    ;   some_reaches(Ss, T)
    ).

greater_arguments([X|Xs], [Y|Ys], S, T) :-
    (   X == Y
    ->  greater_arguments(Xs, Ys, S, T)
    ;   greater(X, Y)
    ->  greater_than_all(Ys, S)
    ;   some_reaches(Xs, T)
    ).

greater_than_all([], _).
greater_than_all([T|Ts], S) :-
    greater(S, T),
    greater_than_all(Ts, S).

some_reaches([S|Ss], T) :-
    (   ( S == T ; greater(S, T) )
    ->  true
    ;   some_reaches(Ss, T)
    ).

occurs_in(Variable, Term) :-
    term_variables(Term, Variables),
    identical_member(Variables, Variable).

outranks(F, G) :-
    rank(F, RankF),
    rank(G, RankG),
    RankF-F @> RankG-G.

% A defined symbol comes above those that define it.
rank(Symbol, Rank) :-
    (   defined(Symbol, Level)
    ->  Rank = Level
    ;   Rank = 0
    ).

defined(+, 1).
defined(*, 2).
defined(i, 3).
defined(cat, 1).
defined(rev, 2).
defined(within, 1).

% The number of symbols and variables, by which the next clause is chosen.
weight(Term, Weight0, Weight) :-
    Weight1 is Weight0 + 1,
    (   compound(Term)
    ->  Term =.. [_|Arguments],
        weights(Arguments, Weight1, Weight)
    ;   Weight = Weight1
    ).

weights([], Weight, Weight).
weights([Term|Terms], Weight0, Weight) :-
    weight(Term, Weight0, Weight1),
    weights(Terms, Weight1, Weight).

% ---- Inferences, after the superposition calculus of Bachmair and Ganzinger ----

% The positions of the literals that may take part: the heaviest negative one, or the maximal ones.
eligible(Literals, Positions) :-
    findall(Weight-Position,
            ( nth1(Position, Literals, neg(Atom)), weight(Atom, 0, Weight) ),
            Negatives),
    (   Negatives == []
    ->  findall(Position, maximal(Literals, Position), Positions)
    ;   msort(Negatives, Sorted),
        reverse(Sorted, [_-Heaviest|_]),
        Positions = [Heaviest]
    ).

maximal(Literals, Position) :-
    nth1(Position, Literals, pos(Atom)),
    \+ ( member(pos(Other), Literals), dominates(Other, Atom) ).

dominates(Atom, Other) :-
    sides(Atom, Sides),
    sides(Other, OtherSides),
    member(Side, Sides),
    greater_than_all(OtherSides, Side).

sides(Atom, Sides) :-
    (   Atom = (Left = Right)
    ->  Sides = [Left, Right]
    ;   Sides = [Atom]
    ).

% An eligible literal of a clause, where it is, and the other literals.
focus(active(Id, Literals, Positions), Id/Position, Literal, Others) :-
    member(Position, Positions),
    take(Position, Literals, Literal, Others).

take(1, [Item|Items], Taken, Others) :-
    !,
    Taken = Item,
    Others = Items.
take(Position, [Item|Items], Taken, [Item|Others]) :-
    Previous is Position - 1,
    take(Previous, Items, Taken, Others).

% Given shares no variable with the active clauses, among which is a copy of it.
inference(Given, _, Origin, Literals) :-
    focus(Given, At, Literal, Others),
    unary(Literal, At, Others, Origin, Literals).
inference(Given, Active, Origin, Literals) :-
    focus(Given, At, Literal, Others),
    member(Partner, Active),
    focus(Partner, PartnerAt, PartnerLiteral, PartnerOthers),
    (   binary(Literal, At, PartnerLiteral, PartnerAt, Origin, New),
        append(Others, PartnerOthers, Inherited)
    ;   binary(PartnerLiteral, PartnerAt, Literal, At, Origin, New),
        append(PartnerOthers, Others, Inherited)
    ),
    append(New, Inherited, Literals).

unary(neg(Left = Right), At, Others, reflect(At), Others) :-
    unify_with_occurs_check(Left, Right).
unary(pos(Atom), At, Others, factor(At), Others) :-
    either_way(pos(Atom), Form),
    member(Other, Others),
    unify_with_occurs_check(Form, Other).

binary(pos(Atom), At, neg(Other), OtherAt, resolve(At, OtherAt), []) :-
    unify_with_occurs_check(Atom, Other).
binary(pos(Left = Right), At, Target, TargetAt, superpose(At, TargetAt, Path), [New]) :-
    larger_side(Left = Right, _, From, To),
    nonvar(From),
    literal(Target, Sign, Atom),
    open_subterm(Atom, Path, Subterm, To, NewAtom),
    unify_with_occurs_check(From, Subterm),
    \+ greater(To, From),
    literal(New, Sign, NewAtom).

larger_side(Left = Right, 1, Left, Right) :- \+ greater(Right, Left).
larger_side(Left = Right, 2, Right, Left) :- \+ greater(Left, Right).

% A subterm that is no variable, the path down to it, and the atom with Hole in its place.
open_subterm(Left = Right, [Position|Path], Subterm, Hole, NewSide = Other) :-
    !,
    larger_side(Left = Right, Position, Side, Other),
    subterm(Side, Path, Subterm, Hole, NewSide).
open_subterm(Atom, Path, Subterm, Hole, New) :-
    proper_subterm(Atom, Path, Subterm, Hole, New).

subterm(Term, [], Term, Hole, Hole) :- nonvar(Term).
subterm(Term, Path, Subterm, Hole, New) :-
    proper_subterm(Term, Path, Subterm, Hole, New).

proper_subterm(Term, [Position|Path], Subterm, Hole, New) :-
    compound(Term),
    Term =.. [Function|Arguments],
    exchange(Arguments, 1, Position, Argument, NewArgument, NewArguments),
    subterm(Argument, Path, Subterm, Hole, NewArgument),
    New =.. [Function|NewArguments].

exchange([Old|Items], Position, Position, Old, New, [New|Items]).
exchange([Item|Items], Here, Position, Old, New, [Item|NewItems]) :-
    Next is Here + 1,
    exchange(Items, Next, Position, Old, New, NewItems).

% ---- The given-clause loop ----

most_clauses(60).

% The outcome is refutation(Proof), or open if the clauses or the patience run out.
saturate(Clauses, Outcome, Generated) :-
    findall(input-Clause, member(Clause, Clauses), Inputs),
    add_passive(Inputs, queue(0, empty), Queue),
    given_loop(Queue, kept(1, [], [], []), Outcome, Generated).

% The state is kept(NextId, Active, Rules, Log). The log has a step for each clause ever kept.
given_loop(queue(Count, Heap0), Kept, Outcome, Generated) :-
    Kept = kept(Id, _, _, _),
    most_clauses(Most),
    (   Id =< Most,
        heap_pop(Heap0, Origin-Raw, Heap)
    ->  consider(Origin, Raw, queue(Count, Heap), Kept, Outcome, Generated)
    ;   Outcome = open,
        Generated = Count
    ).

consider(Origin, Raw, Queue0, Kept0, Outcome, Generated) :-
    Kept0 = kept(Id, Active, Rules, Log),
    rewrite_clause(Raw, 1, Rules, Rewritten, Rewrites, []),
    (   tidy(Rewritten, Literals),
        \+ redundant(Literals, Active)
    ->  Step = step(Id, Literals, Origin, Rewrites),
        (   Literals == []
        ->  ancestry([Step|Log], [Id], [], Proof),
            Outcome = refutation(Proof),
            Queue0 = queue(Generated, _)
        ;   activate(Step, Kept0, Kept, Children),
            add_passive(Children, Queue0, Queue),
            given_loop(Queue, Kept, Outcome, Generated)
        )
    ;   given_loop(Queue0, Kept0, Outcome, Generated)
    ).

activate(Step, kept(Id, Active0, Rules0, Log), kept(Next, Active, Rules, [Step|Log]), Children) :-
    Step = step(Id, Literals, _, _),
    Next is Id + 1,
    eligible(Literals, Positions),
    Given = active(Id, Literals, Positions),
    copy_term(Given, Copy),
    without_subsumed(Active0, Literals, Survivors),
    Active = [Copy|Survivors],
    add_rule(Literals, Id, Rules0, Rules),
    findall(Origin-Child, inference(Given, Active, Origin, Child), Children).

add_rule(Literals, Id, Rules0, Rules) :-
    (   Literals = [Equation],
        either_way(Equation, pos(Left = Right)),
        greater(Left, Right)
    ->  Rules = [rule(Id, Left, Right)|Rules0]
    ;   Rules = Rules0
    ).

add_passive([], Queue, Queue).
add_passive([Origin-Literals|Clauses], queue(Count0, Heap0), Queue) :-
    Count is Count0 + 1,
    priority(Origin, Literals, Weight),
    heap_meld(heap(Weight-Count, empty, empty, Origin-Literals), Heap0, Heap),
    add_passive(Clauses, queue(Count, Heap), Queue).

priority(input, _, 0) :- !.
priority(_, Literals, Weight) :- weights(Literals, 0, Weight).

% Skew heaps: empty, or heap(Key, Left, Right, Item).
heap_meld(empty, Heap, Heap) :- !.
heap_meld(Heap, empty, Heap) :- !.
heap_meld(One, Other, heap(Key, Melded, Left, Item)) :-
    arg(1, One, OneKey),
    arg(1, Other, OtherKey),
    (   OneKey @< OtherKey
    ->  One = heap(Key, Left, Right, Item),
        heap_meld(Right, Other, Melded)
    ;   Other = heap(Key, Left, Right, Item),
        heap_meld(Right, One, Melded)
    ).

heap_pop(heap(_, Left, Right, Item), Item, Heap) :- heap_meld(Left, Right, Heap).

% The steps of the log on which the wanted ones rest, earliest first.
ancestry([], _, Proof, Proof).
ancestry([Step|Log], Wanted, Proof0, Proof) :-
    Step = step(Id, _, Origin, Rewrites),
    (   memberchk(Id, Wanted)
    ->  findall(Parent, parent(Origin, Rewrites, Parent), Parents),
        append(Parents, Wanted, Wanted1),
        ancestry(Log, Wanted1, [Step|Proof0], Proof)
    ;   ancestry(Log, Wanted, Proof0, Proof)
    ).

parent(Origin, _, Id) :-
    Origin =.. [_|Details],
    member(Id/_, Details).
parent(_, Rewrites, Id) :- member(rewrite(Id, _), Rewrites).

% ---- The proof checker ----

% It repeats each step on ground terms, v(Name) and t(Symbol, Arguments), with a unifier of its own.
% A literal is l(Sign, Atom). Size counts the inferences and the rewrites.
check_proof(Proof, Clauses, Size) :-
    maplist(encode_clause, Clauses, Inputs),
    check_steps(Proof, Inputs, [], 0, Size).

check_steps([], _, [_-Last|_], Size, Size) :-
    insist(Last == [], no_contradiction).
check_steps([step(Id, Literals, Origin, Rewrites)|Steps], Inputs, Known, Size0, Size) :-
    encode_clause(Literals, Claimed),
    insist(justified(Origin, Rewrites, Inputs, Known, Claimed), wrong_step(Id)),
    length(Rewrites, Count),
    Size1 is Size0 + Count + 1,
    check_steps(Steps, Inputs, [Id-Claimed|Known], Size1, Size).

justified(Origin, Rewrites, Inputs, Known, Claimed) :-
    replay(Origin, Inputs, Known, Raw),
    replay_rewrites(Rewrites, Known, Raw, Derived),
    covered(Derived, Claimed, []).

insist(Goal, Complaint) :-
    (   call(Goal)
    ->  true
    ;   throw(check_failed(Complaint))
    ).

encode_clause(Literals, Encoded) :-
    term_variables(Literals, Variables),
    maplist(encode_literal(Variables), Literals, Encoded).

encode_literal(Variables, Literal, l(Sign, Encoded)) :-
    literal(Literal, Sign, Atom),
    encode(Variables, Atom, Encoded).

encode(Variables, Term, Encoded) :-
    (   var(Term)
    ->  variable_number(Variables, Term, 0, Number),
        Encoded = v(Number)
    ;   Term =.. [Symbol|Arguments],
        maplist(encode(Variables), Arguments, EncodedArguments),
        Encoded = t(Symbol, EncodedArguments)
    ).

variable_number([First|Others], Variable, Here, Number) :-
    (   First == Variable
    ->  Number = Here
    ;   Next is Here + 1,
        variable_number(Others, Variable, Next, Number)
    ).

replay(input, Inputs, _, Clause) :- member(Clause, Inputs).
replay(reflect(At), _, Known, Clause) :-
    premise(At, first, Known, l(neg, t(=, [Left, Right])), Others),
    unifier(Left, Right, [], Bindings),
    maplist(substitute_literal(Bindings), Others, Clause).
replay(factor(At), _, Known, Clause) :-
    premise(At, first, Known, l(Sign, Atom), Others),
    mirrored(Atom, Form),
    member(l(Sign, Other), Others),
    unifier(Form, Other, [], Bindings),
    maplist(substitute_literal(Bindings), Others, Clause).
replay(resolve(At, OtherAt), _, Known, Clause) :-
    premise(At, first, Known, l(pos, Atom), Firsts),
    premise(OtherAt, second, Known, l(neg, Other), Seconds),
    unifier(Atom, Other, [], Bindings),
    append(Firsts, Seconds, Literals),
    maplist(substitute_literal(Bindings), Literals, Clause).
replay(superpose(At, TargetAt, Path), _, Known, Clause) :-
    premise(At, first, Known, l(pos, Equation), Firsts),
    premise(TargetAt, second, Known, l(Sign, Atom), Seconds),
    mirrored(Equation, t(=, [From, To])),
    graft(Path, Atom, Subterm, To, Grafted),
    mirrored(Grafted, New),
    unifier(From, Subterm, [], Bindings),
    append(Firsts, Seconds, Literals),
    maplist(substitute_literal(Bindings), [l(Sign, New)|Literals], Clause).

replay_rewrites([], _, Clause, Clause).
replay_rewrites([rewrite(Id, Place)|Rewrites], Known, Clause0, Clause) :-
    memberchk(Id-[l(pos, Equation)], Known),
    reverse(Place, [Position|Path]),
    replace_nth(Position, Clause0, l(Sign, Atom), l(Sign, New), Clause1),
    graft(Path, Atom, Redex, Reduct, New),
    mirrored(Equation, t(=, [From, To])),
    matcher(From, Redex, [], Bindings),
    fill_in(To, Bindings, Reduct),
    replay_rewrites(Rewrites, Known, Clause1, Clause).

% Whether an instance of the derived clause has only literals that are claimed, or plainly false.
covered([], _, _).
covered([l(Sign, Atom)|Literals], Claimed, Bindings0) :-
    (   Sign == neg,
        Atom = t(=, [Same, Same])
    ->  Bindings = Bindings0
    ;   mirrored(Atom, Form),
        member(l(Sign, Target), Claimed),
        matcher(Form, Target, Bindings0, Bindings)
    ),
    covered(Literals, Claimed, Bindings).

% The tag keeps the variables of two premises apart.
premise(Id/Position, Tag, Known, Literal, Others) :-
    memberchk(Id-Clause, Known),
    maplist(rename_literal(Tag), Clause, Renamed),
    take(Position, Renamed, Literal, Others).

rename_literal(Tag, l(Sign, Atom), l(Sign, Renamed)) :- rename_term(Tag, Atom, Renamed).

rename_term(Tag, v(Name), v(Tag-Name)).
rename_term(Tag, t(Symbol, Arguments), t(Symbol, Renamed)) :-
    maplist(rename_term(Tag), Arguments, Renamed).

mirrored(Atom, Atom).
mirrored(t(=, [Left, Right]), t(=, [Right, Left])).

graft([], Old, Old, New, New).
graft([Position|Path], t(Symbol, Arguments), Old, New, t(Symbol, NewArguments)) :-
    replace_nth(Position, Arguments, Argument, NewArgument, NewArguments),
    graft(Path, Argument, Old, New, NewArgument).

replace_nth(Position, Items, Old, New, NewItems) :-
    once(exchange(Items, 1, Position, Old, New, NewItems)).

unifier(S0, T0, Bindings0, Bindings) :-
    walk(S0, Bindings0, S),
    walk(T0, Bindings0, T),
    (   S == T
    ->  Bindings = Bindings0
    ;   S = v(Name)
    ->  bind(Name, T, Bindings0, Bindings)
    ;   T = v(Name)
    ->  bind(Name, S, Bindings0, Bindings)
    ;   S = t(Symbol, Ss),
        T = t(Symbol, Ts),
        unifiers(Ss, Ts, Bindings0, Bindings)
    ).

unifiers([], [], Bindings, Bindings).
unifiers([S|Ss], [T|Ts], Bindings0, Bindings) :-
    unifier(S, T, Bindings0, Bindings1),
    unifiers(Ss, Ts, Bindings1, Bindings).

walk(Term, Bindings, End) :-
    (   Term = v(Name),
        memberchk(Name-Bound, Bindings)
    ->  walk(Bound, Bindings, End)
    ;   End = Term
    ).

bind(Name, Term, Bindings, [Name-Term|Bindings]) :-
    substitute(Bindings, Term, Full),
    \+ has_variable(Full, Name).

has_variable(v(Name), Name).
has_variable(t(_, Arguments), Name) :-
    member(Argument, Arguments),
    has_variable(Argument, Name).

substitute_literal(Bindings, l(Sign, Atom), l(Sign, Instance)) :-
    substitute(Bindings, Atom, Instance).

substitute(Bindings, Term, Instance) :-
    walk(Term, Bindings, End),
    (   End = t(Symbol, Arguments)
    ->  maplist(substitute(Bindings), Arguments, Instances),
        Instance = t(Symbol, Instances)
    ;   Instance = End
    ).

matcher(v(Name), Term, Bindings0, Bindings) :-
    (   memberchk(Name-Bound, Bindings0)
    ->  Bound == Term,
        Bindings = Bindings0
    ;   Bindings = [Name-Term|Bindings0]
    ).
matcher(t(Symbol, Patterns), t(Symbol, Terms), Bindings0, Bindings) :-
    matchers(Patterns, Terms, Bindings0, Bindings).

matchers([], [], Bindings, Bindings).
matchers([Pattern|Patterns], [Term|Terms], Bindings0, Bindings) :-
    matcher(Pattern, Term, Bindings0, Bindings1),
    matchers(Patterns, Terms, Bindings1, Bindings).

fill_in(v(Name), Bindings, Term) :- memberchk(Name-Term, Bindings).
fill_in(t(Symbol, Patterns), Bindings, t(Symbol, Terms)) :- fill_in_all(Patterns, Bindings, Terms).

fill_in_all([], _, []).
fill_in_all([Pattern|Patterns], Bindings, [Term|Terms]) :-
    fill_in(Pattern, Bindings, Term),
    fill_in_all(Patterns, Bindings, Terms).

% ---- Countermodels, over the numbers from 1 to Size ----

% A model is a list of cells such as f(1)-2 and r(1, 2)-pos. Each is guessed when first needed.
find_model(Formulas, Size, Model) :-
    reverse(Formulas, AxiomsFirst),
    satisfy_all(AxiomsFirst, Size, [], Model).

satisfy_all([], _, Model, Model).
satisfy_all([Formula|Formulas], Size, Model0, Model) :-
    negation_normal(Formula, pos, Normal),
    satisfy(Normal, [], Size, Model0, Model1),
    satisfy_all(Formulas, Size, Model1, Model).

satisfy(true, _, _, Model, Model).
satisfy(lit(Sign, Atom), Scope, Size, Model0, Model) :-
    cell(Atom, Scope, Size, Cell, Model0, Model1),
    settle(Cell, Sign, Model1, Model).
satisfy(F and G, Scope, Size, Model0, Model) :-
    satisfy(F, Scope, Size, Model0, Model1),
    satisfy(G, Scope, Size, Model1, Model).
satisfy(F or G, Scope, Size, Model0, Model) :-
    (   satisfy(F, Scope, Size, Model0, Model0)
    ->  Model = Model0
    ;   member(Choice, [F, G]),
        satisfy(Choice, Scope, Size, Model0, Model)
    ).
satisfy(some(Name, F), Scope, Size, Model0, Model) :-
    between(1, Size, Element),
    satisfy(F, [Name-Element|Scope], Size, Model0, Model).
satisfy(all(Name, F), Scope, Size, Model0, Model) :-
    satisfy_each(Size, Name, F, Scope, Size, Model0, Model).

satisfy_each(0, _, _, _, _, Model0, Model) :- !, Model = Model0.
satisfy_each(Element, Name, F, Scope, Size, Model0, Model) :-
    satisfy(F, [Name-Element|Scope], Size, Model0, Model1),
    Previous is Element - 1,
    satisfy_each(Previous, Name, F, Scope, Size, Model1, Model).

settle(Left = Right, Sign, Model, Model) :-
    !,
    (   Left =:= Right
    ->  Sign = pos
    ;   Sign = neg
    ).
settle(Cell, Sign, Model0, Model) :-
    (   memberchk(Cell-Known, Model0)
    ->  Sign = Known,
        Model = Model0
    ;   Model = [Cell-Sign|Model0]
    ).

cell(Term, Scope, Size, Cell, Model0, Model) :-
    Term =.. [Symbol|Arguments],
    denotations(Arguments, Scope, Size, Elements, Model0, Model),
    Cell =.. [Symbol|Elements].

denotations([], _, _, [], Model, Model).
denotations([Term|Terms], Scope, Size, [Element|Elements], Model0, Model) :-
    denotation(Term, Scope, Size, Element, Model0, Model1),
    denotations(Terms, Scope, Size, Elements, Model1, Model).

denotation(Name, Scope, _, Element, Model0, Model) :-
    memberchk(Name-Bound, Scope),
    !,
    Element = Bound,
    Model = Model0.
denotation(Term, Scope, Size, Element, Model0, Model) :-
    cell(Term, Scope, Size, Cell, Model0, Model1),
    (   memberchk(Cell-Known, Model1)
    ->  Element = Known,
        Model = Model1
    ;   between(1, Size, Element),
        Model = [Cell-Element|Model1]
    ).

% Evaluates the formulas as they were written. A cell that was never needed is false, or 1.
check_model(Formulas, Size, Model) :-
    forall(member(Formula, Formulas),
           insist(true_in(Formula, [], world(Size, Model)), false_in_model(Formula))).

true_in(true, _, _) :- !.
true_in(not F, Scope, World) :- !, \+ true_in(F, Scope, World).
true_in(F and G, Scope, World) :- !, true_in(F, Scope, World), true_in(G, Scope, World).
true_in(F or G, Scope, World) :- !, true_in(not (not F and not G), Scope, World).
true_in(F implies G, Scope, World) :- !, true_in(not (F and not G), Scope, World).
true_in(F iff G, Scope, World) :- !, true_in((F implies G) and (G implies F), Scope, World).
true_in(all(Names, F), Scope, World) :- !, \+ true_in(some(Names, not F), Scope, World).
true_in(some(Names, F), Scope0, World) :-
    !,
    once(( assign(Names, World, Scope0, Scope), true_in(F, Scope, World) )).
true_in(Left = Right, Scope, World) :-
    !,
    value_in(Scope, World, Left, Element),
    value_in(Scope, World, Right, Element).
true_in(Atom, Scope, World) :- look_up(Atom, Scope, World, pos).

assign([], _, Scope, Scope) :- !.
assign([Name|Names], World, Scope0, Scope) :-
    !,
    assign(Name, World, Scope0, Scope1),
    assign(Names, World, Scope1, Scope).
assign(Name, world(Size, _), Scope, [Name-Element|Scope]) :- between(1, Size, Element).

value_in(Scope, World, Term, Element) :-
    (   memberchk(Term-Bound, Scope)
    ->  Element = Bound
    ;   look_up(Term, Scope, World, Stored)
    ->  Element = Stored
    ;   Element = 1
    ).

look_up(Term, Scope, World, Value) :-
    Term =.. [Symbol|Arguments],
    maplist(value_in(Scope, World), Arguments, Elements),
    Cell =.. [Symbol|Elements],
    World = world(_, Model),
    memberchk(Cell-Value, Model).
