% A grammar of English: morphology, agreement, gaps, questions, coordination and logical forms.
% Answer: 164-51137

:- include('../support/rounds.pl').

main :- rounds(20, batch).

% Every sentence is split into words, looked up, parsed in all ways, translated into logic and
% put into negation normal form, twice over. The answer is a count of readings and a checksum.
batch(Count-Sum) :-
    findall(Expected-Text, ( between(1, 2, _), sample(Expected, Text) ), Corpus),
    read_corpus(Corpus, 0, Count, 0, Sum).

read_corpus([], Count, Count, Sum, Sum).
read_corpus([Expected-Text|Corpus], Count0, Count, Sum0, Sum) :-
    readings(Text, Readings),
    length(Readings, Found),
    (   Found =:= Expected
    ->  true
    ;   throw(wrong_number_of_readings(Text, Found))
    ),
    Count1 is Count0 + Found,
    checksum_all(Readings, Sum0, Sum1),
    read_corpus(Corpus, Count1, Count, Sum1, Sum).

readings(Text, Readings) :-
    atom_chars(Text, Chars),
    phrase(words(Words), Chars),
    maplist(look_up, Words, Tokens),
    findall(Tree, phrase(utterance(Tree), Tokens), Trees),
    maplist(logical_form, Trees, Readings).

checksum(Term, Sum0, Sum) :-
    (   integer(Term)
    ->  Sum is (Sum0 * 31 + Term) mod 1000003
    ;   Term =.. [Name|Arguments],
        atom_length(Name, Length),
        Sum1 is (Sum0 * 37 + Length) mod 1000003,
        checksum_all(Arguments, Sum1, Sum)
    ).

checksum_all([], Sum, Sum).
checksum_all([Term|Terms], Sum0, Sum) :-
    checksum(Term, Sum0, Sum1),
    checksum_all(Terms, Sum1, Sum).

% ---- Words

words(Words) --> [' '], !, words(Words).
words([Mark|Words]) --> [Mark], { punctuation(Mark) }, !, words(Words).
words([Word|Words]) -->
    letter(First), !, letters(Rest), { atom_chars(Word, [First|Rest]) }, words(Words).
words([]) --> [].

letters([Letter|Letters]) --> letter(Letter), !, letters(Letters).
letters([]) --> [].

letter(Char) --> [Char], { Char @>= a, Char @=< z }, !.
letter(Lower) -->
    [Char], { Char @>= 'A', Char @=< 'Z', char_code(Char, Code), Shifted is Code + 32,
              char_code(Lower, Shifted) }.

punctuation('.').  punctuation(',').  punctuation(?).  punctuation(!).

% ---- Morphology. A token carries all the categories that its word can have.

look_up(Word, token(Word, Categories)) :-
    findall(Category, category(Word, Category), Categories).

category(Word, Category) :- closed_class(Word, Category).
category(Word, Category) :- irregular(Word, Stem, Ending), inflected(Ending, Stem, Category).
category(Word, Category) :-
    segment(Word, Stem, Ending),
    inflected(Ending, Stem, Category),
    \+ irregular(_, Stem, Ending).

segment(Word, Word, bare).
segment(Word, Stem, Ending) :-
    atom_chars(Word, Chars),
    reverse(Chars, Backwards),
    strip_ending(Backwards, Ending, StemBackwards),
    reverse(StemBackwards, StemChars),
    atom_chars(Stem, StemChars).

% The spelling rules work on the word written backwards.
strip_ending([s, e, i|Stem], s, [y|Stem]).
strip_ending([s, e|Stem], s, Stem) :- sibilant(Stem).
strip_ending([s|Stem], s, Stem) :- \+ sibilant(Stem).
strip_ending([d, e|Rest], Ending, Stem) :- respell(Rest, Stem), member(Ending, [ed, en]).
strip_ending([g, n, i|Rest], ing, Stem) :- respell(Rest, Stem).
strip_ending([r, e|Rest], er, Stem) :- respell(Rest, Stem).
strip_ending([t, s, e|Rest], est, Stem) :- respell(Rest, Stem).
strip_ending([y, l, i|Stem], ly, [y|Stem]).
strip_ending([y, l|Stem], ly, Stem).

respell(Stem, Stem).
respell([Last|Rest], [e, Last|Rest]) :- \+ vowel(Last).
respell([i|Rest], [y|Rest]).
respell([Last, Last, Vowel|Rest], [Last, Vowel|Rest]) :- vowel(Vowel).

sibilant([s|_]).  sibilant([x|_]).  sibilant([h, c|_]).  sibilant([h, s|_]).

vowel(a).  vowel(e).  vowel(i).  vowel(o).  vowel(u).

inflected(bare, Stem, noun(Stem, singular, Kind)) :- noun_stem(Stem, Kind).
inflected(bare, Stem, noun(Stem, mass, thing)) :- mass_noun(Stem).
inflected(bare, Stem, name(Stem, Kind)) :- proper_name(Stem, Kind).
inflected(bare, Stem, verb(Stem, base)) :- is_verb(Stem).
inflected(bare, Stem, verb(Stem, finite(present, Agr))) :- is_verb(Stem), not_third_singular(Agr).
inflected(bare, Stem, adjective(Stem, plain)) :- adjective_stem(Stem).
inflected(s, Stem, noun(Stem, plural, Kind)) :- noun_stem(Stem, Kind).
inflected(s, Stem, verb(Stem, finite(present, agr(3, singular)))) :- is_verb(Stem).
inflected(ed, Stem, verb(Stem, finite(past, _))) :- is_verb(Stem).
inflected(en, Stem, verb(Stem, participle)) :- is_verb(Stem).
inflected(ing, Stem, verb(Stem, gerund)) :- is_verb(Stem).
inflected(er, Stem, adjective(Stem, comparative)) :- adjective_stem(Stem).
inflected(est, Stem, adjective(Stem, superlative)) :- adjective_stem(Stem).
inflected(ly, Stem, adverb(Stem)) :- adjective_stem(Stem).

is_verb(Stem) :- verb_stem(Stem, _).

not_third_singular(agr(_, plural)).
not_third_singular(agr(1, singular)).

% ---- Terminals

word(Word) --> [token(Word, _)].
lexical(Category) --> [token(_, Categories)], { member(Category, Categories) }.

optional_comma --> word(',').
optional_comma --> [].

conjunction(Conjunction) --> lexical(conjunction(Conjunction)).
preposition(Preposition) --> lexical(preposition(Preposition)).
noun(Noun, Number, Kind) --> lexical(noun(Noun, Number, Kind)).
adjective(Adjective, Degree) --> lexical(adjective(Adjective, Degree)).
auxiliary(Verb, Form) --> lexical(auxiliary(Verb, Form)).

verb(Verb, Form, Frame) -->
    lexical(verb(Verb, Form)), { verb_stem(Verb, Frames), member(Frame, Frames) }.

polarity(Meaning, not(Meaning)) --> word(not).
polarity(Meaning, Meaning) --> [].

% ---- Sentences. A phrase that has moved is threaded through as a pair of arguments, which go
% from gap(Variable) to none where it is missing (the technique is Pereira's).

utterance(statement(Meaning)) --> sentence(Meaning), word('.').
utterance(Question) --> question(Question), word(?).
utterance(command(Meaning)) --> imperative(Meaning), word(!).

sentence(Meaning) --> simple_clause(First, none, none), sentence_tail(First, Meaning).
sentence(implies(Condition, Result)) -->
    word(if), sentence(Condition), optional_comma, word(then), sentence(Result).
sentence(link(Link, Reason, Main)) -->
    subordinate_clause(Link, Reason), word(','), simple_clause(Main, none, none).
sentence(or(Left, Right)) -->
    word(either), simple_clause(Left, none, none), optional_comma, word(or), sentence(Right).

sentence_tail(Meaning, Meaning) --> [].
sentence_tail(Left, Meaning) -->
    word(','), conjunction(Conjunction), sentence(Right),
    { conjoin(Conjunction, Left, Right, Meaning) }.
sentence_tail(Main, link(Link, Reason, Main)) --> subordinate_clause(Link, Reason).

subordinate_clause(Link, Meaning) -->
    lexical(subordinator(Link)), simple_clause(Meaning, none, none).

conjoin(and, Left, Right, and(Left, Right)).
conjoin(or, Left, Right, or(Left, Right)).

simple_clause(bind(Subject, X, Meaning), Gap0, Gap) -->
    noun_phrase(Subject, Agr, subject),
    predicate(finite(_, Agr), X, Meaning, Gap0, Gap).
simple_clause(Meaning, Gap0, Gap) -->
    word(there), auxiliary(be, finite(Tense, Agr)), existence(Agr, Body, Gap0, Gap),
    { tensed(Tense, Body, Meaning) }.

existence(Agr, bind(Phrase, _, true), Gap, Gap) -->
    simple_noun_phrase(Phrase, Agr, subject), { indefinite(Phrase) }.

indefinite(quantified(Determiner, _, _)) :- \+ memberchk(Determiner, [the, every, most]).

imperative(bind(constant(hearer), X, Meaning)) -->
    politeness, predicate(base, X, Meaning, none, none).
imperative(bind(constant(hearer), X, not(Meaning))) -->
    politeness, word(do), word(not), predicate(base, X, Meaning, none, none).

politeness --> word(please).
politeness --> [].

% ---- Questions

question(whether(Meaning)) --> inverted_clause(Meaning, none, none).
question(Question) -->
    wh_phrase(X, Agr, Restriction, Meaning, Question),
    subject_question(X, Agr, Body),
    { Meaning = and(Restriction, Body) }.
question(Question) -->
    wh_phrase(X, _, Restriction, and(Restriction, Body), Question),
    inverted_clause(Body, gap(X), none).
question(ask(X, link(Role, holds(answer, [X]), Body))) -->
    lexical(wh_adverb(Role)), inverted_clause(Body, none, none).
question(tagged(bind(Subject, X, Meaning))) -->
    noun_phrase(Subject, Agr, subject), predicate(finite(Tense, Agr), X, Meaning, none, none),
    question_tag(Tense, Agr).

subject_question(X, Agr, Meaning) --> predicate(finite(_, Agr), X, Meaning, none, none).

question_tag(Tense, Agr) -->
    word(','), auxiliary(_, finite(Tense, Agr)), lexical(pronoun(_, Agr, subject)), word(not).

wh_phrase(X, agr(3, singular), holds(Kind, [X]), Meaning, ask(X, Meaning)) -->
    lexical(wh_pronoun(Kind)).
wh_phrase(X, agr(3, Number), Restriction, Meaning, ask(X, Meaning)) -->
    word(which), nominal(X, Number, _, Restriction).
wh_phrase(X, agr(3, plural), Restriction, Meaning, count(X, Meaning)) -->
    word(how), word(many), nominal(X, plural, _, Restriction).

inverted_clause(bind(Subject, X, Meaning), Gap0, Gap) -->
    auxiliary(Verb, finite(Tense, Agr)),
    noun_phrase(Subject, Agr, subject),
    polarity(Body, Signed),
    after_auxiliary(Verb, X, Body, Gap0, Gap),
    { tensed(Tense, Signed, Meaning) }.
inverted_clause(Meaning, Gap0, Gap) -->
    auxiliary(be, finite(Tense, Agr)), word(there), existence(Agr, Body, Gap0, Gap),
    { tensed(Tense, Body, Meaning) }.

embedded_question(whether(Meaning)) --> word(whether), simple_clause(Meaning, none, none).
embedded_question(Question) -->
    wh_phrase(X, Agr, Restriction, and(Restriction, Body), Question),
    gapped_clause(X, Agr, Body).

gapped_clause(X, Agr, Meaning) --> predicate(finite(_, Agr), X, Meaning, none, none).
gapped_clause(X, _, Meaning) --> simple_clause(Meaning, gap(X), none).

% ---- Noun phrases

noun_phrase(Phrase, Agr, Case) -->
    simple_noun_phrase(First, FirstAgr, Case), noun_phrase_tail(First, FirstAgr, Phrase, Agr, Case).
noun_phrase(joined(and, Left, Right), agr(3, plural), Case) -->
    word(both), simple_noun_phrase(Left, _, Case), word(and), noun_phrase(Right, _, Case).
noun_phrase(neither(Left, Right), Agr, Case) -->
    word(neither), simple_noun_phrase(Left, _, Case), word(nor), noun_phrase(Right, Agr, Case).

noun_phrase_tail(Phrase, Agr, Phrase, Agr, _) --> [].
noun_phrase_tail(Left, _, joined(Conjunction, Left, Right), Agr, Case) -->
    conjunction(Conjunction), noun_phrase(Right, RightAgr, Case),
    { joint_agreement(Conjunction, RightAgr, Agr) }.

joint_agreement(and, _, agr(3, plural)).
joint_agreement(or, Agr, Agr).

simple_noun_phrase(constant(Name), agr(3, singular), _) --> lexical(name(Name, _)).
simple_noun_phrase(constant(Referent), Agr, Case) --> lexical(pronoun(Referent, Agr, Case)).
simple_noun_phrase(quantified(Determiner, X, Restriction), agr(3, singular), _) -->
    lexical(quantifier(Determiner, Kind)),
    postmodifiers(X, singular, Kind, holds(Kind, [X]), Restriction).
simple_noun_phrase(quantified(Determiner, X, Restriction), agr(3, Agreeing), _) -->
    determiner(Determiner, Number), nominal(X, Number, _, Restriction),
    { verb_number(Number, Agreeing) }.
simple_noun_phrase(quantified(the, X, and(Restriction, holds(own, [constant(Owner), X]))),
                   agr(3, Agreeing), _) -->
    lexical(possessive(Owner)), nominal(X, Number, _, Restriction),
    { verb_number(Number, Agreeing) }.
simple_noun_phrase(quantified(the, X, greatest(Adjective, X, Restriction)), agr(3, Number), _) -->
    word(the), adjective(Adjective, superlative), nominal(X, Number, _, Restriction).
simple_noun_phrase(quantified(some, X, Restriction), agr(3, Agreeing), _) -->
    nominal(X, Number, _, Restriction), { Number \== singular, verb_number(Number, Agreeing) }.

verb_number(singular, singular).  verb_number(mass, singular).  verb_number(plural, plural).

determiner(Determiner, Number) --> lexical(determiner(Determiner, Number)).
determiner(Determiner, Number) --> cardinal(Determiner, Count), { counted(Count, Number) }.
determiner(Determiner, plural) --> partitive(Determiner), word(of), word(the).

partitive(every) --> word(all).
partitive(most) --> word(most).
partitive(no) --> word(none).
partitive(Determiner) --> cardinal(Determiner, _).

cardinal(at_least(Count), Count) --> numeral(Count).
cardinal(at_least(Count), Count) --> word(at), word(least), numeral(Count).
cardinal(at_most(Count), Count) --> word(at), word(most), numeral(Count).
cardinal(at_least(Next), Count) --> word(more), word(than), numeral(Count), { Next is Count + 1 }.

numeral(Count) --> lexical(units(Count)).
numeral(Count) --> lexical(tens(Tens)), optional_units(Units), { Count is Tens + Units }.

optional_units(Count) --> lexical(units(Count)).
optional_units(0) --> [].

counted(1, singular).
counted(Count, plural) :- Count > 1.

nominal(X, Number, Kind, Meaning) -->
    premodified_noun(X, Number, Kind, Core), postmodifiers(X, Number, Kind, Core, Meaning).

premodified_noun(X, Number, Kind, holds(Noun, [X])) --> noun(Noun, Number, Kind).
premodified_noun(X, Number, Kind, and(Quality, Rest)) -->
    graded_adjective(X, Quality), premodified_noun(X, Number, Kind, Rest).
premodified_noun(X, Number, Kind, and(holds(Noun, [X]), holds(made_of, [X, constant(Stuff)]))) -->
    noun(Stuff, mass, _), noun(Noun, Number, Kind).

graded_adjective(X, holds(Adjective, [X])) --> adjective(Adjective, plain).
graded_adjective(X, modal(Degree, Quality)) -->
    lexical(degree(Degree)), graded_adjective(X, Quality).

postmodifiers(_, _, _, Meaning, Meaning) --> [].
postmodifiers(X, Number, Kind, Core, Meaning) -->
    prepositional_phrase(X, Place, none, none),
    postmodifiers(X, Number, Kind, and(Core, Place), Meaning).
postmodifiers(X, Number, Kind, Core, and(Core, Relative)) -->
    { verb_number(Number, Agreeing) }, relative_clause(X, agr(3, Agreeing), Kind, Relative).

prepositional_phrase(X, bind(Object, Y, holds(Preposition, [X, Y])), Gap0, Gap) -->
    preposition(Preposition), object(Object, Gap0, Gap).

object(Phrase, Gap, Gap) --> noun_phrase(Phrase, _, object).
object(trace(X), gap(X), none) --> [].

marked_object(Marker, Phrase, Gap0, Gap) --> word(Marker), object(Phrase, Gap0, Gap).

% ---- Relative clauses

relative_clause(X, Agr, Kind, Meaning) --> relative_pronoun(Kind), gapped_clause(X, Agr, Meaning).
relative_clause(X, _, _, bind(Subject, Y, Meaning)) -->
    contact_subject(Subject, Agr), predicate(finite(_, Agr), Y, Meaning, gap(X), none).
relative_clause(X, _, _, bind(quantified(the, Y, and(Owned, holds(own, [X, Y]))), Z, Meaning)) -->
    word(whose), premodified_noun(Y, Number, _, Owned), gapped_clause(Z, agr(3, Number), Meaning).
relative_clause(X, _, place, link(place, holds(at, [X]), Meaning)) -->
    word(where), simple_clause(Meaning, none, none).
relative_clause(X, _, _, Meaning) --> reduced_relative(X, Meaning).

relative_pronoun(Kind) --> lexical(relative(Kind)).

contact_subject(constant(Name), agr(3, singular)) --> lexical(name(Name, _)).
contact_subject(constant(Referent), Agr) --> lexical(pronoun(Referent, Agr, subject)).

reduced_relative(X, Meaning) --> verb_phrase(gerund, X, Meaning, none, none).
reduced_relative(X, Meaning) --> passive_phrase(X, Meaning, none, none).

% ---- Verb phrases. A gap must be missing from every conjunct or from none.

predicate(Form, X, Meaning, Gap0, Gap) -->
    verb_group(Form, X, First, Gap0, Gap), predicate_tail(Form, X, First, Meaning, Gap0, Gap).

predicate_tail(_, _, Meaning, Meaning, _, _) --> [].
predicate_tail(Form, X, Left, Meaning, Gap0, Gap) -->
    conjunction(Conjunction), { parallel_form(Form, Next) }, predicate(Next, X, Right, Gap0, Gap),
    { conjoin(Conjunction, Left, Right, Meaning) }.

parallel_form(finite(_, Agr), finite(_, Agr)) :- !.
parallel_form(Form, Form).

verb_group(Form, X, Meaning, Gap0, Gap) -->
    verb_phrase(Form, X, Body, Gap0, Gap), { with_form(Form, Body, Meaning) }.
verb_group(Form, X, Meaning, Gap0, Gap) -->
    auxiliary(Verb, Form), polarity(Body, Signed), after_auxiliary(Verb, X, Body, Gap0, Gap),
    { with_form(Form, Signed, Meaning) }.
verb_group(Form, X, Meaning, Gap0, Gap) -->
    frequency(Body, Meaning), verb_group(Form, X, Body, Gap0, Gap).

frequency(Body, not(modal(ever, Body))) --> word(never).
frequency(Body, modal(Adverb, Body)) --> lexical(frequency(Adverb)).

with_form(finite(Tense, _), Body, Meaning) :- !, tensed(Tense, Body, Meaning).
with_form(_, Meaning, Meaning).

tensed(present, Meaning, Meaning).
tensed(past, Meaning, modal(past, Meaning)).

after_auxiliary(do, X, Meaning, Gap0, Gap) --> verb_phrase(base, X, Meaning, Gap0, Gap).
after_auxiliary(modal(Mode), X, modal(Mode, Meaning), Gap0, Gap) -->
    verb_group(base, X, Meaning, Gap0, Gap).
after_auxiliary(have, X, modal(perfect, Meaning), Gap0, Gap) -->
    verb_group(participle, X, Meaning, Gap0, Gap).
after_auxiliary(be, X, modal(ongoing, Meaning), Gap0, Gap) -->
    verb_group(gerund, X, Meaning, Gap0, Gap).
after_auxiliary(be, X, Meaning, Gap0, Gap) --> passive_phrase(X, Meaning, Gap0, Gap).
after_auxiliary(be, X, Meaning, Gap0, Gap) --> predicative(X, Meaning, Gap0, Gap).

predicative(X, Meaning, Gap, Gap) --> adjective_phrase(X, Meaning).
predicative(X, Meaning, Gap0, Gap) --> comparison(X, Meaning, Gap0, Gap).
predicative(X, Meaning, Gap0, Gap) --> prepositional_phrase(X, Meaning, Gap0, Gap).
predicative(X, bind(Phrase, Y, holds(same, [X, Y])), Gap, Gap) --> noun_phrase(Phrase, _, object).

adjective_phrase(X, Meaning) --> graded_adjective(X, First), adjective_tail(X, First, Meaning).

adjective_tail(_, Meaning, Meaning) --> [].
adjective_tail(X, Left, Meaning) -->
    conjunction(Conjunction), adjective_phrase(X, Right),
    { conjoin(Conjunction, Left, Right, Meaning) }.

comparison(X, bind(Other, Y, holds(exceeds, [constant(Adjective), X, Y])), Gap0, Gap) -->
    adjective(Adjective, comparative), marked_object(than, Other, Gap0, Gap).
comparison(X, bind(Other, Y, holds(matches, [constant(Adjective), X, Y])), Gap0, Gap) -->
    word(as), adjective(Adjective, plain), marked_object(as, Other, Gap0, Gap).

verb_phrase(Form, X, Meaning, Gap0, Gap) -->
    verb(Verb, Form, Frame),
    complements(Frame, Verb, [Event, X], Core, Gap0, Gap1),
    adjuncts(Event, Core, Body, Gap1, Gap),
    { Meaning = event(Event, Body) }.

% The subject of a passive fills the gap of the first object.
passive_phrase(X, event(Event, bind(Agent, Y, Body)), Gap0, Gap) -->
    verb(Verb, participle, Frame),
    passive_complements(Frame, Verb, [Event, Y], X, Core, Gap0, Gap1),
    agent(Agent, Gap1, Gap2),
    adjuncts(Event, Core, Body, Gap2, Gap).

agent(Agent, Gap0, Gap) --> marked_object(by, Agent, Gap0, Gap).
agent(quantified(some, _, true), Gap, Gap) --> [].

passive_complements(transitive, Verb, [E, Y], X, holds(Verb, [E, Y, X]), Gap, Gap) --> [].
passive_complements(dative, Verb, [E, Y], X, bind(To, Z, holds(Verb, [E, Y, X, Z])), Gap0, Gap) -->
    marked_object(to, To, Gap0, Gap).
passive_complements(object_control, Verb, [E, Y], X, attitude(Verb, [E, Y, X], Act), Gap0, Gap) -->
    infinitive(X, Act, Gap0, Gap).

complements(intransitive, Verb, Roles, holds(Verb, Roles), Gap, Gap) --> [].
complements(transitive, Verb, [E, X], bind(Object, Y, holds(Verb, [E, X, Y])), Gap0, Gap) -->
    object(Object, Gap0, Gap).
complements(oblique(Marker), Verb, [E, X], bind(Object, Y, holds(Verb, [E, X, Y])), Gap0, Gap) -->
    marked_object(Marker, Object, Gap0, Gap).
complements(dative, Verb, [E, X], bind(Gift, Y, bind(To, Z, holds(Verb, [E, X, Y, Z]))),
            Gap0, Gap) -->
    two_objects(Gift, To, Gap0, Gap).
complements(clausal, Verb, Roles, attitude(Verb, Roles, Content), Gap0, Gap) -->
    that_clause(Content, Gap0, Gap).
complements(interrogative, Verb, Roles, attitude(Verb, Roles, Question), Gap, Gap) -->
    embedded_question(Question).
complements(subject_control, Verb, [E, X], attitude(Verb, [E, X], Act), Gap0, Gap) -->
    infinitive(X, Act, Gap0, Gap).
complements(object_control, Verb, [E, X], bind(Object, Y, attitude(Verb, [E, X, Y], Act)),
            Gap0, Gap) -->
    object(Object, Gap0, Gap1), infinitive(Y, Act, Gap1, Gap).

two_objects(Gift, To, Gap0, Gap) --> object(Gift, Gap0, Gap1), marked_object(to, To, Gap1, Gap).
two_objects(Gift, To, Gap0, Gap) --> noun_phrase(To, _, object), object(Gift, Gap0, Gap).

that_clause(Meaning, Gap0, Gap) --> word(that), simple_clause(Meaning, Gap0, Gap).
that_clause(Meaning, gap(X), none) --> subject_question(X, _, Meaning).

infinitive(X, Meaning, Gap0, Gap) -->
    polarity(Body, Meaning), word(to), predicate(base, X, Body, Gap0, Gap).

adjuncts(_, Meaning, Meaning, Gap, Gap) --> [].
adjuncts(Event, Core, Meaning, Gap0, Gap) -->
    adjunct(Event, Detail, Gap0, Gap1), adjuncts(Event, and(Core, Detail), Meaning, Gap1, Gap).

adjunct(Event, holds(Manner, [Event]), Gap, Gap) --> lexical(adverb(Manner)).
adjunct(Event, Meaning, Gap0, Gap) --> prepositional_phrase(Event, Meaning, Gap0, Gap).

% ---- Logical forms. Quantifiers take scope in the order of the sentence. A variable becomes
% x(Depth), where Depth counts the quantifiers around its own.

logical_form(Tree, Form) :-
    translate(Tree, scope(0, []), Formula),
    normal_form(Formula, Form).

translate(true, _, true).
translate(holds(Name, Roles), Scope, Atom) :-
    referents(Roles, Scope, Arguments),
    Atom =.. [Name|Arguments].
translate(bind(Phrase, X, Body), Scope, Formula) :- quantify(Phrase, X, Body, Scope, Formula).
translate(event(Event, Body), Scope0, exists(Variable, Formula)) :-
    introduce(Event, Variable, Scope0, Scope),
    translate(Body, Scope, Formula).
translate(and(A, B), Scope, and(F, G)) :- translate(A, Scope, F), translate(B, Scope, G).
translate(or(A, B), Scope, or(F, G)) :- translate(A, Scope, F), translate(B, Scope, G).
translate(implies(A, B), Scope, or(not(F), G)) :- translate(A, Scope, F), translate(B, Scope, G).
translate(link(Link, A, B), Scope, link(Link, F, G)) :-
    translate(A, Scope, F),
    translate(B, Scope, G).
translate(not(A), Scope, not(F)) :- translate(A, Scope, F).
translate(modal(Mode, A), Scope, within(Mode, F)) :- translate(A, Scope, F).
translate(attitude(Verb, Roles, A), Scope, within(Attitude, F)) :-
    translate(holds(Verb, Roles), Scope, Attitude),
    translate(A, Scope, F).
translate(greatest(Adjective, X, A), Scope, within(greatest(Adjective, Referent), F)) :-
    referent(X, Scope, Referent),
    translate(A, Scope, F).
translate(ask(X, A), Scope0, within(which(Variable), F)) :-
    introduce(X, Variable, Scope0, Scope),
    translate(A, Scope, F).
translate(count(X, A), Scope0, within(how_many(Variable), F)) :-
    introduce(X, Variable, Scope0, Scope),
    translate(A, Scope, F).
translate(statement(A), Scope, F) :- translate(A, Scope, F).
translate(whether(A), Scope, within(whether, F)) :- translate(A, Scope, F).
translate(tagged(A), Scope, within(confirm, F)) :- translate(A, Scope, F).
translate(command(A), Scope, within(command, F)) :- translate(A, Scope, F).

quantify(constant(Name), X, Body, Scope0, Formula) :-
    alias(X, Name, Scope0, Scope),
    translate(Body, Scope, Formula).
quantify(trace(Y), X, Body, Scope, Formula) :-
    referent(Y, Scope, Referent),
    quantify(constant(Referent), X, Body, Scope, Formula).
quantify(quantified(Determiner, Y, Restriction), X, Body, Scope0, Formula) :-
    introduce(Y, Variable, Scope0, Scope),
    translate(Restriction, Scope, Range),
    quantify(constant(Variable), X, Body, Scope, Claim),
    determiner_meaning(Determiner, Variable, Range, Claim, Formula).
quantify(joined(Conjunction, Left, Right), X, Body, Scope, Formula) :-
    quantify(Left, X, Body, Scope, F),
    quantify(Right, X, Body, Scope, G),
    conjoin(Conjunction, F, G, Formula).
quantify(neither(Left, Right), X, Body, Scope, not(Formula)) :-
    quantify(joined(or, Left, Right), X, Body, Scope, Formula).

determiner_meaning(some, X, Range, Claim, exists(X, and(Range, Claim))).
determiner_meaning(every, X, Range, Claim, all(X, or(not(Range), Claim))).
determiner_meaning(no, X, Range, Claim, not(exists(X, and(Range, Claim)))).
determiner_meaning(the, X, Range, Claim, link(the(X), Range, Claim)).
determiner_meaning(most, X, Range, Claim, link(most(X), Range, Claim)).
determiner_meaning(at_least(N), X, Range, Claim, link(at_least(N, X), Range, Claim)).
determiner_meaning(at_most(N), X, Range, Claim, not(link(at_least(M, X), Range, Claim))) :-
    M is N + 1.

introduce(X, x(Depth), scope(Outer, Bindings), scope(Depth, [X-x(Depth)|Bindings])) :-
    Depth is Outer + 1.

alias(X, Referent, scope(Depth, Bindings), scope(Depth, [X-Referent|Bindings])).

referents([], _, []).
referents([Role|Roles], Scope, [Referent|Referents]) :-
    referent(Role, Scope, Referent),
    referents(Roles, Scope, Referents).

referent(X, scope(_, Bindings), Referent) :- var(X), !, bound_to(Bindings, X, Referent).
referent(constant(Name), _, Name).

bound_to([Y-Value|Bindings], X, Referent) :-
    (   X == Y
    ->  Referent = Value
    ;   bound_to(Bindings, X, Referent)
    ).

normal_form(not(F), Form) :- !, negated(F, Form).
normal_form(and(F, G), Form) :- !, normal_form(F, A), normal_form(G, B), both(A, B, Form).
normal_form(or(F, G), Form) :- !, normal_form(F, A), normal_form(G, B), either(A, B, Form).
normal_form(exists(X, F), exists(X, A)) :- !, normal_form(F, A).
normal_form(all(X, F), all(X, A)) :- !, normal_form(F, A).
normal_form(within(Mode, F), within(Mode, A)) :- !, normal_form(F, A).
normal_form(link(Link, F, G), link(Link, A, B)) :- !, normal_form(F, A), normal_form(G, B).
normal_form(Atom, Atom).

negated(not(F), Form) :- !, normal_form(F, Form).
negated(true, false) :- !.
negated(and(F, G), Form) :- !, negated(F, A), negated(G, B), either(A, B, Form).
negated(or(F, G), Form) :- !, negated(F, A), negated(G, B), both(A, B, Form).
negated(exists(X, F), all(X, A)) :- !, negated(F, A).
negated(all(X, F), exists(X, A)) :- !, negated(F, A).
negated(within(Mode, F), within(Dual, A)) :- dual(Mode, Dual), !, negated(F, A).
negated(F, not(A)) :- normal_form(F, A).

dual(can, must).  dual(must, can).  dual(ever, always).  dual(always, ever).

both(true, B, B) :- !.
both(A, true, A) :- !.
both(and(A, B), C, and(A, Rest)) :- !, both(B, C, Rest).
both(A, B, and(A, B)).

either(false, B, B) :- !.
either(A, false, A) :- !.
either(or(A, B), C, or(A, Rest)) :- !, either(B, C, Rest).
either(A, B, or(A, B)).

% ---- The lexicon

closed_class(a, determiner(some, singular)).  closed_class(an, determiner(some, singular)).
closed_class(the, determiner(the, _)).  closed_class(some, determiner(some, _)).
closed_class(every, determiner(every, singular)).  closed_class(each, determiner(every, singular)).
closed_class(all, determiner(every, plural)).  closed_class(no, determiner(no, _)).
closed_class(most, determiner(most, plural)).  closed_class(this, determiner(the, singular)).
closed_class(these, determiner(the, plural)).
closed_class(several, determiner(at_least(3), plural)).
closed_class(everyone, quantifier(every, person)).  closed_class(someone, quantifier(some, person)).
closed_class(nobody, quantifier(no, person)).  closed_class(everything, quantifier(every, thing)).
closed_class(something, quantifier(some, thing)).  closed_class(nothing, quantifier(no, thing)).
closed_class(i, pronoun(speaker, agr(1, singular), subject)).
closed_class(me, pronoun(speaker, agr(1, singular), object)).
closed_class(we, pronoun(speakers, agr(1, plural), subject)).
closed_class(us, pronoun(speakers, agr(1, plural), object)).
closed_class(you, pronoun(hearer, agr(2, plural), _)).
closed_class(he, pronoun(he, agr(3, singular), subject)).
closed_class(him, pronoun(he, agr(3, singular), object)).
closed_class(she, pronoun(she, agr(3, singular), subject)).
closed_class(her, pronoun(she, agr(3, singular), object)).
closed_class(it, pronoun(it, agr(3, singular), _)).
closed_class(they, pronoun(they, agr(3, plural), subject)).
closed_class(them, pronoun(they, agr(3, plural), object)).
closed_class(my, possessive(speaker)).  closed_class(our, possessive(speakers)).
closed_class(your, possessive(hearer)).  closed_class(his, possessive(he)).
closed_class(her, possessive(she)).  closed_class(their, possessive(they)).
closed_class(who, relative(person)).  closed_class(which, relative(thing)).
closed_class(which, relative(place)).  closed_class(that, relative(_)).
closed_class(who, wh_pronoun(person)).  closed_class(what, wh_pronoun(thing)).
closed_class(where, wh_adverb(place)).  closed_class(when, wh_adverb(time)).
closed_class(why, wh_adverb(reason)).
closed_class(and, conjunction(and)).  closed_class(but, conjunction(and)).
closed_class(or, conjunction(or)).  closed_class(because, subordinator(reason)).
closed_class(when, subordinator(time)).  closed_class(although, subordinator(contrast)).
closed_class(very, degree(very)).  closed_class(rather, degree(rather)).
closed_class(often, frequency(often)).  closed_class(always, frequency(always)).
closed_class(yesterday, adverb(yesterday)).  closed_class(today, adverb(today)).
closed_class(in, preposition(in)).  closed_class(on, preposition(on)).
closed_class(near, preposition(near)).  closed_class(with, preposition(with)).
closed_class(from, preposition(from)).  closed_class(under, preposition(under)).
closed_class(behind, preposition(behind)).
closed_class(one, units(1)).  closed_class(two, units(2)).  closed_class(three, units(3)).
closed_class(four, units(4)).  closed_class(five, units(5)).  closed_class(six, units(6)).
closed_class(twenty, tens(20)).  closed_class(forty, tens(40)).
closed_class(am, auxiliary(be, finite(present, agr(1, singular)))).
closed_class(is, auxiliary(be, finite(present, agr(3, singular)))).
closed_class(are, auxiliary(be, finite(present, agr(_, plural)))).
closed_class(was, auxiliary(be, finite(past, agr(_, singular)))).
closed_class(were, auxiliary(be, finite(past, agr(_, plural)))).
closed_class(be, auxiliary(be, base)).  closed_class(been, auxiliary(be, participle)).
closed_class(being, auxiliary(be, gerund)).
closed_class(has, auxiliary(have, finite(present, agr(3, singular)))).
closed_class(had, auxiliary(have, finite(past, _))).  closed_class(have, auxiliary(have, base)).
closed_class(does, auxiliary(do, finite(present, agr(3, singular)))).
closed_class(did, auxiliary(do, finite(past, _))).
closed_class(have, auxiliary(have, finite(present, Agr))) :- not_third_singular(Agr).
closed_class(do, auxiliary(do, finite(present, Agr))) :- not_third_singular(Agr).
closed_class(can, auxiliary(modal(can), finite(present, _))).
closed_class(must, auxiliary(modal(must), finite(present, _))).
closed_class(will, auxiliary(modal(will), finite(present, _))).
closed_class(should, auxiliary(modal(should), finite(present, _))).

noun_stem(sailor, person).  noun_stem(captain, person).  noun_stem(pilot, person).
noun_stem(merchant, person).  noun_stem(keeper, person).  noun_stem(cook, person).
noun_stem(child, person).  noun_stem(woman, person).  noun_stem(man, person).
noun_stem(thief, person).  noun_stem(passenger, person).  noun_stem(clerk, person).
noun_stem(ship, thing).  noun_stem(boat, thing).  noun_stem(ferry, thing).  noun_stem(map, thing).
noun_stem(letter, thing).  noun_stem(box, thing).  noun_stem(rope, thing).  noun_stem(lamp, thing).
noun_stem(barrel, thing).  noun_stem(anchor, thing).  noun_stem(gull, thing).
noun_stem(storm, thing).  noun_stem(chart, thing).  noun_stem(key, thing).  noun_stem(net, thing).
noun_stem(sail, thing).  noun_stem(watch, thing).  noun_stem(compass, thing).
noun_stem(harbour, place).  noun_stem(island, place).  noun_stem(tower, place).
noun_stem(market, place).  noun_stem(cabin, place).  noun_stem(city, place).
noun_stem(bridge, place).  noun_stem(beach, place).

mass_noun(salt).  mass_noun(bread).  mass_noun(copper).  mass_noun(water).  mass_noun(timber).
mass_noun(tea).

proper_name(ada, person).  proper_name(bruno, person).  proper_name(clara, person).
proper_name(dmitri, person).  proper_name(edith, person).  proper_name(bergen, place).
proper_name(lisbon, place).

adjective_stem(old).  adjective_stem(young).  adjective_stem(heavy).  adjective_stem(quick).
adjective_stem(slow).  adjective_stem(quiet).  adjective_stem(brave).  adjective_stem(big).
adjective_stem(small).  adjective_stem(rich).  adjective_stem(careful).  adjective_stem(angry).
adjective_stem(wet).  adjective_stem(dark).  adjective_stem(safe).

verb_stem(sleep, [intransitive]).  verb_stem(arrive, [intransitive]).
verb_stem(sink, [intransitive]).  verb_stem(laugh, [intransitive]).  verb_stem(carry, [transitive]).
verb_stem(mend, [transitive]).  verb_stem(find, [transitive]).  verb_stem(steal, [transitive]).
verb_stem(paint, [transitive]).  verb_stem(own, [transitive]).  verb_stem(follow, [transitive]).
verb_stem(hide, [transitive]).  verb_stem(load, [transitive]).  verb_stem(trust, [transitive]).
verb_stem(sail, [intransitive, transitive]).  verb_stem(watch, [intransitive, transitive]).
verb_stem(cook, [intransitive, transitive]).  verb_stem(stop, [intransitive, transitive]).
verb_stem(leave, [intransitive, transitive]).  verb_stem(give, [dative]).
verb_stem(send, [dative]).  verb_stem(sell, [transitive, dative]).
verb_stem(show, [transitive, dative]).  verb_stem(write, [transitive, dative]).
verb_stem(wait, [oblique(for)]).  verb_stem(rely, [oblique(on)]).  verb_stem(talk, [oblique(to)]).
verb_stem(think, [clausal]).  verb_stem(say, [clausal]).  verb_stem(believe, [transitive, clausal]).
verb_stem(know, [transitive, clausal, interrogative]).  verb_stem(wonder, [interrogative]).
verb_stem(try, [subject_control]).  verb_stem(refuse, [subject_control]).
verb_stem(want, [transitive, subject_control, object_control]).
verb_stem(persuade, [object_control]).  verb_stem(order, [object_control]).
verb_stem(ask, [interrogative, object_control]).

irregular(children, child, s).  irregular(women, woman, s).  irregular(men, man, s).
irregular(thieves, thief, s).  irregular(slept, sleep, ed).  irregular(slept, sleep, en).
irregular(sank, sink, ed).  irregular(sunk, sink, en).  irregular(found, find, ed).
irregular(found, find, en).  irregular(stole, steal, ed).  irregular(stolen, steal, en).
irregular(hid, hide, ed).  irregular(hidden, hide, en).  irregular(left, leave, ed).
irregular(left, leave, en).  irregular(gave, give, ed).  irregular(given, give, en).
irregular(sent, send, ed).  irregular(sent, send, en).  irregular(sold, sell, ed).
irregular(sold, sell, en).  irregular(showed, show, ed).  irregular(shown, show, en).
irregular(wrote, write, ed).  irregular(written, write, en).  irregular(thought, think, ed).
irregular(thought, think, en).  irregular(said, say, ed).  irregular(said, say, en).
irregular(knew, know, ed).  irregular(known, know, en).

% ---- The corpus: each text with its number of readings, which is 0 if it is not English.

sample(1, 'Every sailor owns a compass.').
sample(1, 'The old captain is sleeping.').
sample(1, 'No merchant trusts the young pilot.').
sample(1, 'Ada and Bruno are mending the heavy nets.').
sample(1, 'Neither the cook nor the clerk has found my keys.').
sample(1, 'Both Clara and her children arrived yesterday.').
sample(2, 'Dmitri watched the ferry from the tower.').
sample(5, 'The keeper hid the copper lamp in a box under the bridge.').
sample(14, 'A thief followed the woman with the map from the market near the harbour.').
sample(1, 'Every passenger who owns a boat wants to sail.').
sample(1, 'The letter that Edith wrote to the captain was stolen.').
sample(1, 'The barrels which the men did not load are very heavy.').
sample(1, 'The ship Bruno painted sank slowly.').
sample(1, 'The merchant whose ferries sank is angrier than the pilot.').
sample(1, 'The island where the gulls sleep is dark and quiet.').
sample(1, 'The rope that the sailor who Ada trusts mended is wet.').
sample(1, 'The chart that Clara thinks that Bruno tried to sell to the clerk has been found.').
sample(1, 'The boat that Ada mended and painted sank.').
sample(1, 'The women carrying the boxes were ordered to wait for the ferry.').
sample(1, 'A letter written by the oldest keeper must have been sent to Lisbon.').
sample(1, 'At least three sailors refused to carry the salt.').
sample(1, 'More than twenty five passengers are waiting for the biggest ship.').
sample(1, 'At most two of the anchors can be sold.').
sample(1, 'None of the thieves knew who had hidden the timber.').
sample(1, 'Most of the children never laugh.').
sample(1, 'There are forty barrels in the cabin.').
sample(1, 'There was no bread.').
sample(1, 'If the storm stops, then every ship will leave the harbour.').
sample(1, 'Either the pilot is careful, or the ferry will sink.').
sample(1, 'Although the tea was rather old, the merchants sold it quickly.').
sample(1, 'The captain laughed because the gull had stolen his watch.').
sample(1, 'Ada gave the keeper a lamp, and he showed her the tower, but nobody slept.').
sample(1, 'I wonder whether you can persuade the cook not to sell our bread.').
sample(1, 'She asked which charts the clerk had given to the richest merchant.').
sample(1, 'Everyone who relies on Edith believes that she is as brave as the captain.').
sample(2, 'We want to mend the sails and paint the cabin.').
sample(2, 'The clerk said that the ship arrived yesterday.').
sample(3, 'They think that someone stole the compass on the beach.').
sample(2, 'Every sailor and every cook who owns a net or a rope will talk to Clara.').
sample(1, 'The ferries are being loaded carefully.').
sample(1, 'Does every pilot own a chart?').
sample(1, 'Has the small boat been painted?').
sample(1, 'Is there a safe harbour near Bergen?').
sample(1, 'Who stole the copper keys?').
sample(1, 'What did the keeper give to the children?').
sample(1, 'Who did Bruno persuade to carry the anchor?').
sample(3, 'Which island do you think that the thieves want to sail from?').
sample(1, 'Which sailors does Ada believe stole the tea?').
sample(1, 'How many passengers were the pilots waiting for?').
sample(1, 'Who was the letter written by?').
sample(1, 'Why did the captain not trust the woman who sold him the map?').
sample(1, 'Where will the merchants whose ships sank sleep?').
sample(1, 'The storm has stopped, has it not?').
sample(1, 'Please send the heaviest barrel to Bergen!').
sample(2, 'Do not leave the lamps on the beach!').
sample(1, 'Find the pilot and give her this letter!').
sample(0, 'Every sailors own a compass.').
sample(0, 'The captain who owns three ships sleep.').
sample(0, 'Him trusts she.').
sample(0, 'The childs finded the keys.').
sample(0, 'The letter that Edith wrote the chart to the captain was stolen.').
sample(0, 'What did the keeper trust the sailor who stole?').
sample(0, 'Which boat did Ada mend and paint the cabin?').
sample(0, 'The merchant which sold the timber from the island near the city is rich.').
sample(0, 'There is every gull on the tower near the bridge.').
sample(0, 'The men in the boats near the beach under the tower has been sleeping.').
