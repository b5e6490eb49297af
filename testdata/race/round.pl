% A round track, from 8 to 11 cells from the origin.
:- module(pista_redonda, [dentro/1, linha/1, limite/1]).

dentro([X, Y]) :- R is X*X + Y*Y, R >= 64, R =< 121.
linha([[8,0], [9,0], [10,0], [11,0]]).
limite(70).
