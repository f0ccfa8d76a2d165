:- use_module('../../programs/experiments').

% The goals themselves are too long for a test. These are the quick ones.

succeeds(mastermind(peg_by_peg)).
succeeds(magic(delayed, 3)).
succeeds(triangle(vector)).
succeeds(( with_output_to(atom(Text), schedule(set)), sub_atom(Text, _, _, _, 'slitherlink: ') )).
answers(Lengths, game_lengths(peg_by_peg, game(2, 2), Lengths), [[1, 2, 3, 2]]).
