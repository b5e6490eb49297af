/* A starter player for the rescue game. Change decide(), and try it; the arena compiles it:
 *
 *     castaways-arena match rescue player.c easy --watch --record game.replay
 *     castaways-arena check rescue player.c
 *
 * Ten times a simulated second you see the sea, and say how to row. x grows to the
 * east and y to the south; headings are degrees clockwise from north. Standard
 * output is for answers only. The viewer shows each turn's "debug" and what you
 * wrote to stderr. To stop in a debugger on the turns of a recorded match:
 *
 *     cc -g -o player player.c -lm
 *     castaways-arena rerun game.replay --seat 1 'exec:gdbserver localhost:2345 ./player'
 *
 * Ideas: aim where a passenger will be (vx, vy); slow down near reefs; ram a loaded
 * rival in the side; with --mode gale, read "happenings" and visit the "rafts".
 */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The referee's JSON is read where it lies. A value is a pointer to its first
 * character, or NULL if there is none. */
typedef const char *Json;

/* Returns the comma, colon or bracket that ends a value. */
static Json past(Json at) {
    for (int depth = 0; *at && (depth > 0 || !strchr(",:]}", *at)); at++) {
        if (*at == '"') {
            do at += *at == '\\' ? 2 : 1;
            while (*at != '"');
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    return at;
}

/* These go through a list. */
static Json first(Json list) { return list && *list == '[' && list[1] != ']' ? list + 1 : NULL; }
static Json next(Json item) {
    Json end = past(item);
    return *end == ',' ? end + 1 : NULL;
}

static bool is_text(Json value, const char *text) {
    size_t length = strlen(text);
    return value && *value == '"' && strncmp(value + 1, text, length) == 0 && value[length + 1] == '"';
}

static bool is_true(Json value) { return value && *value == 't'; }

static Json field(Json object, const char *name) {
    for (Json key = object && *object == '{' ? object + 1 : NULL; key && *key == '"'; key = next(past(key) + 1)) {
        if (is_text(key, name)) return past(key) + 1;
    }
    return NULL;
}

/* Returns 0 for a field that is not there. */
static double number(Json object, const char *name) {
    Json value = field(object, name);
    return value ? strtod(value, NULL) : 0;
}

/* The game. */

#define TURN 22.5 /* degrees that one "port" or "starboard" turns the boat */
#define DEGREES_IN_A_RADIAN 57.29577951308232

typedef struct {
    double x, y, radius;
} Disc;

typedef struct {
    const char *oars;  /* ahead, rest or astern */
    const char *steer; /* port, straight or starboard */
    bool action;       /* a sprint in gale and crew; the anchor, down or up, in survival */
    const char *why;   /* these three are shown in the viewer */
    Disc from, to;
} Move;

static Disc disc(Json thing) { return (Disc){number(thing, "x"), number(thing, "y"), number(thing, "radius")}; }

/* The open water between two discs. */
static double gap(Disc a, Disc b) { return hypot(b.x - a.x, b.y - a.y) - a.radius - b.radius; }

/* The heading that leads from a to b. */
static double bearing(Disc a, Disc b) { return atan2(b.x - a.x, a.y - b.y) * DEGREES_IN_A_RADIAN; }

/* How far clockwise the other heading is, from -180 to 180. */
static double angle(double heading, double other) { return remainder(other - heading, 360); }

typedef struct {
    double heading;
    double open_water; /* to the nearest thing */
} Course;

/* Bends a course around something, if that is in the way. */
static void avoid(Course *course, Disc me, Disc obstacle) {
    double off = angle(course->heading, bearing(me, obstacle));
    if (gap(me, obstacle) < 7 && fabs(off) < 70) course->heading = bearing(me, obstacle) - copysign(80, off);
    course->open_water = fmin(course->open_water, gap(me, obstacle));
}

static Disc nearest(Disc me, Json list) {
    Disc best = disc(first(list));
    for (Json item = first(list); item; item = next(item)) {
        if (gap(me, disc(item)) < gap(me, best)) best = disc(item);
    }
    return best;
}

/* Returns a move, given the sea and our own boat. */
static Move decide(Json view, Json boat) {
    Disc me = disc(boat), ship = disc(field(view, "ship"));
    Json passengers = field(view, "passengers"), mode = field(view, "mode");
    double aboard = number(boat, "aboard");
    Move move = {"rest", "straight", false, "unloading", me, ship};
    bool anchored = is_true(field(boat, "anchored"));
    if (aboard > 0 && gap(me, ship) < 1.5) {
        /* People climb aboard the ship only from a slow boat, and in survival from one at anchor. */
        move.action = is_text(mode, "survival") && !anchored;
        return move;
    }

    bool late = aboard > 0 && number(view, "time_left") < 10;
    bool go_home = aboard == number(boat, "capacity") || late || !first(passengers);
    move.why = go_home ? "to the ship" : "to a swimmer";
    move.to = go_home ? ship : nearest(me, passengers);

    Course course = {bearing(me, move.to), gap(me, move.to)};
    for (Json reef = first(field(view, "reefs")); reef; reef = next(reef)) avoid(&course, me, disc(reef));
    for (Json ice = first(field(view, "icebergs")); ice; ice = next(ice)) avoid(&course, me, disc(ice));
    if (!go_home) avoid(&course, me, ship);

    double off = angle(number(boat, "heading"), course.heading);
    if (fabs(off) < 45) move.oars = "ahead";
    if (fabs(off) > TURN / 2) move.steer = off > 0 ? "starboard" : "port";
    bool can_sprint = (is_text(mode, "gale") || is_text(mode, "crew")) && number(boat, "charge") == 1;
    move.action = anchored || (can_sprint && course.open_water > 12 && fabs(off) <= TURN / 2);
    return move;
}

static void answer(int turn, Move move) {
    printf("{\"turn\":%d,\"move\":{\"oars\":\"%s\",\"steer\":\"%s\",\"action\":%s},", turn, move.oars, move.steer,
           move.action ? "true" : "false");
    printf("\"debug\":{\"text\":\"%s\",\"marks\":[{\"at\":[%.1f,%.1f],\"to\":[%.1f,%.1f],\"label\":\"next\"}]}}\n",
           move.why, move.from.x, move.from.y, move.to.x, move.to.y);
}

int main(void) {
    static char message[4 << 20]; /* the fullest sea takes a tenth of this */
    int seat = 1;                 /* from 1 to 4 */
    while (fgets(message, sizeof message, stdin) && !is_text(field(message, "type"), "end")) {
        int turn = (int)number(message, "turn");
        if (is_text(field(message, "type"), "start")) {
            seat = (int)number(message, "seat"); /* "seed" and "briefing" are here too */
            printf("{\"turn\":%d}\n", turn);
        } else {
            Json view = field(message, "view"), boat = first(field(view, "boats"));
            for (int i = 1; i < seat; i++) boat = next(boat);
            answer(turn, decide(view, boat));
        }
        fflush(stdout); /* without this, nothing is sent */
    }
    return 0;
}
