% Runs a race player, or lists a track, that is written as a Prolog module.
%
%     swipl adapter.pl -- player|track|dryrun
%
% The source, in UTF-8, is on file descriptor 5. JSON lines come in on 3 and go out on 4.

:- module(castaways_adapter, []).
:- set_module(base(system)).  % so that no predicate of the user's stands in for a library's
:- use_module(library(http/json)).
:- initialization(main, main).

:- dynamic loading/0, load_error/1, road/2.

main :-
    current_prolog_flag(argv, [Role]),
    (   Role == dryrun
    ->  true
    ;   open('/dev/fd/4', append, _, [alias(answers), encoding(utf8)]),
        call(Role)
    ).

send(Dict) :-
    flush_output(user_output),
    json_write_dict(answers, Dict, [width(0)]),
    nl(answers),
    flush_output(answers).

%   Loading and calling the user's code

% A file's name says nothing of its module's, so ask which one it declared.
load_source(Module) :-
    open('/dev/fd/5', read, In, [encoding(utf8)]),
    set_stream(In, file_name(source)),
    assertz(loading),
    catch(load_files(user:source, [stream(In), imports([])]), Error, print_message(error, Error)),
    retract(loading),
    (   module_property(Module, file(source)) -> true ;   Module = user ).

:- multifile user:message_hook/3.
user:message_hook(Error, error, _) :-
    loading,
    \+ load_error(_),
    describe(Error, Text),
    (   line_of(Error, Line) -> format(string(Problem), "line ~w: ~w", [Line, Text]) ;   Problem = Text ),
    assertz(load_error(Problem)),
    fail.

line_of(error(syntax_error(_), Place), Line) :- compound(Place), arg(2, Place, Line).
line_of(_, Line) :- source_location(_, Line).

% One line, without the place and the stack that Prolog would add.
describe(error(resource_error(_), _), "out of stack or memory: is there a recursion with no end?") :- !.
describe(error(Formal, _), Text) :-
    catch(error_message(Formal, Text), _, fail), !.
describe(Ball, Text) :-
    format(string(Text), "~W", [Ball, [quoted(true), max_depth(12), cycles(true)]]).

error_message(Formal, Text) :-
    phrase(prolog:translate_message(error(Formal, _)), Lines),
    with_output_to(string(Message), print_message_lines(current_output, '', Lines)),
    split_string(Message, "\n", " ", [Text|_]).

% try/1 takes the first solution, if any, and blames the goal for what it throws.
try(Module:Goal) :-
    catch(Module:Goal, Error, (describe(Error, Text), blame(Goal, "threw an error: ~w", [Text]))),
    !.

must(Module:Goal) :-
    (   try(Module:Goal) -> true ;   blame(Goal, "failed", []) ).

blame(Goal, Format, Args) :-
    copy_term_nat(Goal, Copy),
    term_variables(Copy, Unbound),
    maplist(=('_'), Unbound),
    format(string(Problem), Format, Args),
    format(string(Reason), "~W ~w", [Copy, [max_depth(12), cycles(true)], Problem]),
    throw(fault(Reason)).

is_pair(Term) :-
    is_list(Term), Term = [X, Y], integer(X), integer(Y).

must_be_pair(Goal, Term) :-
    (   is_pair(Term) -> true ;   blame(Goal, "must give a list of two integers, such as [1,-1]", []) ).

%   Players

player :-
    open('/dev/fd/3', read, _, [alias(questions), encoding(utf8)]),
    json_read_dict(questions, Start, []),
    set_random(seed(Start.seed)),
    define_track(Start.briefing),
    load_source(Player),
    (   member(Needed, [inic1/2, inic2/4, acel1/3, acel2/2]), \+ current_predicate(Player:Needed)
    ->  format(string(Reason), "the file does not define ~w", [Needed]),
        give_up(0, Reason)
    ;   send(_{turn: 0}),
        serve(Player, place(Start.seat))
    ).

% The module that players are given, whatever the track was written in. Its
% predicates can be called without the module's name too.
define_track(Briefing) :-
    forall(member([X, Y], Briefing.road), assertz(road(X, Y))),
    set_module(castaways_track:base(system)),
    assertz(castaways_track:(dentro(Pos) :- castaways_adapter:on_road(Pos))),
    assertz(castaways_track:linha(Briefing.line)),
    assertz(castaways_track:limite(Briefing.limit)),
    add_import_module(user, castaways_track, end).

% That module has no file, but a player may well try to load it.
:- multifile user:prolog_load_file/2.
user:prolog_load_file(_:Track, _) :- Track == castaways_track.

% A track made of comparisons would accept [X+1, Y], so this one does.
on_road([X, Y]) :-
    (   ground([X, Y]) -> Column is X, Row is Y, once(road(Column, Row)) ;   road(X, Y) ).

serve(Player, Stage) :-
    json_read_dict(questions, Message, []),
    (   Message.type == "turn"
    ->  catch(answer(Stage, Player, Message.view, Move, Next), fault(Reason), give_up(Message.turn, Reason)),
        send(_{turn: Message.turn, move: Move}),
        serve(Player, Next)
    ;   true
    ).

% Prolog loads what it can of a faulty file, so the fault may show only later.
give_up(Turn, Reason) :-
    (   load_error(Problem)
    ->  format(string(Full), "~w; while loading, ~w", [Reason, Problem])
    ;   Full = Reason
    ),
    send(_{turn: Turn, error: Full}),
    halt.

% answer(+Stage, +Player, +View, -Move, -NextStage)
answer(place(1), Player, _, Start, first_move) :-
    ask(Player:inic1(castaways_track, Start), Start).
answer(place(2), Player, View, Start, chosen(Goal, Acceleration)) :-
    Goal = inic2(castaways_track, View.rival.position, Start, Acceleration),
    ask(Player:Goal, Start).
answer(chosen(Goal, Acceleration), _, _, Acceleration, racing(0)) :-
    must_be_pair(Goal, Acceleration).
answer(first_move, Player, View, Acceleration, racing(Moves)) :-
    Rival = View.rival,
    Moves = Rival.moves,
    (   Moves > 0 -> Start = Rival.start ;   Start = [0, 0] ),
    ask(Player:acel1(Start, Rival.acceleration, Acceleration), Acceleration).
answer(racing(MovesSeen), Player, View, Acceleration, racing(Moves)) :-
    Rival = View.rival,
    Moves = Rival.moves,
    (   Moves > MovesSeen -> Last = Rival.acceleration ;   Last = [0, 0] ),
    ask(Player:acel2(Last, Acceleration), Acceleration).

ask(Player:Goal, Pair) :-
    must(Player:Goal),
    must_be_pair(Goal, Pair).

%   Tracks

track :-
    load_source(Track),
    catch(list_track(Track), fault(Reason), send(_{error: Reason})).

% Sends the road in square rings round the origin, until it is stopped.
list_track(_) :-
    load_error(Problem),
    throw(fault(Problem)).
list_track(Track) :-
    must(Track:limite(Limit)),
    (   integer(Limit) -> true ;   blame(limite(Limit), "must give an integer", []) ),
    must(Track:linha(Line)),
    (   is_list(Line), maplist(is_pair, Line) -> true ;   blame(linha(Line), "must give a list of [X,Y]", []) ),
    send(_{limit: Limit, line: Line}),
    forall(between(0, inf, Radius),
           ( findall(Cell, (ring(Radius, Cell), try(Track:dentro(Cell))), Road),
             send(_{road: Road})
           )).

ring(Radius, [X, Y]) :-
    Low is -Radius,
    between(Low, Radius, X),
    (   abs(X) =:= Radius -> between(Low, Radius, Y) ;   member(Y, [Low, Radius]) ).
