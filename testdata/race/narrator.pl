% Starts on the line's last free cell, never moves, and prints every call.
% A posição é escolhida só uma vez: the accents are for the encodings' sake.
:- module('123456narrador', [inic1/2, inic2/4, acel1/3, acel2/2]).

inic1(Pista, Pos) :- posição(Pista, [0,0], Pos), writeln(inic1).
inic2(Pista, Pos1, Pos, [0,0]) :- posição(Pista, Pos1, Pos), writeln(inic2(Pos1)).
acel1(Pos2, Acel0, [0,0]) :- writeln(acel1(Pos2, Acel0)).
acel2(Acel, [0,0]) :- write(acel2(Acel)), nl.

posição(Pista, Taken, Pos) :-
    Pista:limite(N), Pista:linha(Line),
    format("limite ~w linha ~w~n", [N, Line]),
    reverse(Line, Backwards), member(Pos, Backwards), Pos \= Taken, Pista:dentro(Pos), !.
