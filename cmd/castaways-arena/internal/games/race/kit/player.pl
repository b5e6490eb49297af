% A starter driver for the vector race. It finishes, with much time to gain.
%
% Ideas: raise top_speed/1, look more than one move ahead, block the rival.
% Print what you like to debug: the viewer shows it, turn by turn. To play a
% recorded race again with no time limit:
%   castaways-arena rerun lost.replay --seat 1 player.pl
%
% Cells, velocities and accelerations are lists [X, Y]. The track is a module
% with dentro(+Cell), linha(-Cells) and limite(-Moves). You are told only the
% rival's accelerations, so this file keeps track of both cars.

:- module(starter, [inic1/2, inic2/4, acel1/3, acel2/2]).

:- dynamic track/1.  % track(Module)
:- dynamic car/5.    % car(me or rival, Quadrants, Damage, Cell, Velocity)
:- dynamic to_go/4.  % to_go(X, Y, Quadrants, StepsLeft)

top_speed(3).  % cells a move, along either axis

% The first seat picks its cell first, and moves second.
inic1(Track, Start) :-
    prepare(Track, [0, 0], Start).

% The second seat picks another cell, and makes the first move at once.
inic2(Track, RivalStart, Start, Acceleration) :-
    prepare(Track, RivalStart, Start),
    place(rival, RivalStart),
    drive(Acceleration).

% The first seat's first move. A rival that has retired is at [0, 0].
acel1(RivalStart, RivalAcceleration, Acceleration) :-
    place(rival, RivalStart),
    acel2(RivalAcceleration, Acceleration).

% Every later move of either seat.
acel2(RivalAcceleration, Acceleration) :-
    advance(rival, RivalAcceleration),
    drive(Acceleration).

prepare(Track, Taken, Start) :-
    assertz(track(Track)),
    Track:linha(Line),
    findall(4-Cell, (member(Cell, Line), visit(4, Cell, 0)), Finish),
    walk_back(Finish),
    member(Start, Line), Start \= Taken, !,
    place(me, Start).

drive(Acceleration) :-
    findall(Cost-Step, (step(Step), cost(Step, Cost)), Costs),
    keysort(Costs, [_-Acceleration|_]),
    advance(me, Acceleration).

cost(Acceleration, Cost) :-
    car(me, Quadrants, _, Cell, Velocity),
    add(Velocity, Acceleration, [VX, VY]),
    add(Cell, [VX, VY], [X, Y]),
    progress(Cell, [X, Y], Gain),
    Count is Quadrants + Gain,
    top_speed(Top),
    (   car(rival, _, _, [X, Y], _) -> Cost = 3000000
    ;   max(abs(VX), abs(VY)) > Top -> Cost = 2000000
    ;   \+ can_stop([X, Y], [VX, VY]) -> Cost = 2000000
    ;   to_go(X, Y, Count, Steps) -> Cost = Steps
    ;   Cost = 1000000
    ).

% A car that brakes hard from here stays on the road.
can_stop(Cell, [VX, VY]) :-
    road(Cell),
    (   [VX, VY] == [0, 0]
    ->  true
    ;   SX is VX - sign(VX), SY is VY - sign(VY),
        add(Cell, [SX, SY], Next),
        can_stop(Next, [SX, SY])
    ).

% Walk back from the finish, a step at a time, to fill in to_go/4.
walk_back([]) :- !.
walk_back(Places) :-
    findall(Earlier, (member(Place, Places), step_back(Place, Earlier)), Next),
    walk_back(Next).

step_back(Quadrants-[X, Y], Count-Before) :-
    to_go(X, Y, Quadrants, Steps),
    step(Step),
    add([X, Y], Step, Before),
    road(Before),
    progress(Before, [X, Y], Gain),
    Count is Quadrants - Gain,
    between(0, 4, Count),
    (   Count =:= 4 -> Left = 0 ;   Left is Steps + 1 ),
    visit(Count, Before, Left).

visit(Quadrants, [X, Y], Steps) :-
    \+ to_go(X, Y, Quadrants, _),
    assertz(to_go(X, Y, Quadrants, Steps)).

% The rules, as far as this driver needs them. A car that retires is forgotten.
place(_, [0, 0]) :- !.
place(Who, Cell) :-
    assertz(car(Who, 0, 0, Cell, [0, 0])).

advance(Who, Acceleration) :-
    retract(car(Who, Quadrants, Damage, Cell, Velocity)), !,
    add(Velocity, Acceleration, NewVelocity),
    add(Cell, NewVelocity, Target),
    (   car(_, _, _, Target, _)
    ->  true  % a collision
    ;   road(Target)
    ->  progress(Cell, Target, Gain),
        Count is Quadrants + Gain,
        assertz(car(Who, Count, Damage, Target, NewVelocity))
    ;   Damage =:= 0, step(Step), add(Target, Step, Near), road(Near)
    ->  assertz(car(Who, Quadrants, 1, Cell, [0, 0]))
    ;   true  % severe damage
    ).
advance(_, _).

road(Cell) :- track(Track), Track:dentro(Cell).

% The legal accelerations.
step([X, Y]) :- between(-1, 1, X), between(-1, 1, Y).

add([AX, AY], [BX, BY], [X, Y]) :- X is AX + BX, Y is AY + BY.

% Quadrants gained by a move: 1, 0 or -1. Four make a lap.
progress(Here, There, Gain) :-
    quadrant(Here, From),
    quadrant(There, To),
    Gain is (To - From + 1) mod 4 - 1.

quadrant([X, Y], Quadrant) :-
    (   X > 0, Y >= 0 -> Quadrant = 0
    ;   X =< 0, Y > 0 -> Quadrant = 1
    ;   X < 0, Y =< 0 -> Quadrant = 2
    ;   Quadrant = 3
    ).
