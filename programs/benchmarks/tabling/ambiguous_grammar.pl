% Recognises sentences whose phrases can attach almost anywhere, with a left-recursive grammar.
% Answer: 3860

:- include('../support/graphs.pl').

:- table sentence//0, noun_phrase//0, verb_phrase//0, prepositional_phrase//0.

sentence --> noun_phrase, verb_phrase.
sentence --> sentence, prepositional_phrase.
sentence --> sentence, [and], sentence.

noun_phrase --> [Word], { word(noun, _, Word) }.
noun_phrase --> [the, Word], { word(noun, _, Word) }.
noun_phrase --> noun_phrase, prepositional_phrase.
noun_phrase --> noun_phrase, [and], noun_phrase.

verb_phrase --> [Word], { word(verb, _, Word) }, noun_phrase.
verb_phrase --> verb_phrase, prepositional_phrase.

prepositional_phrase --> [Word], { word(preposition, _, Word) }, noun_phrase.

word(noun, 1, comet).        word(noun, 2, moon).         word(noun, 3, telescope).
word(verb, 1, sees).         word(verb, 2, follows).      word(verb, 3, hides).
word(preposition, 1, with).  word(preposition, 2, near).  word(preposition, 3, behind).

some(Kind, Key) --> { scattered(Key, 3, Number), word(Kind, Number, Word) }, !, [Word].

text(Key) --> some(noun, Key), some(verb, Key), [the, moon], additions(30, Key).

additions(0, _) --> !.
additions(Count, Key0) -->
    { scattered(Key0, 1000000, Key), Left is Count - 1 },
    (   { Key mod 8 =:= 0 } -> [and], some(noun, Key0), some(verb, Key0)
    ;   { Key mod 8 =:= 1 } -> [and]
    ;   some(preposition, Key0), [the]
    ),
    some(noun, Key),
    additions(Left, Key).

% Each way to split a text into a sentence and a rest.
main :-
    aggregate_all(count, ( between(1, 110, Key), text(Key, Words, []), sentence(Words, _) ), Count),
    write(Count), nl.
