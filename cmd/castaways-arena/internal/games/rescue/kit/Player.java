// A starter player for the rescue game. Change decide(), and try it; the arena compiles it:
//
//     castaways-arena match rescue Player.java easy --watch --record game.replay
//     castaways-arena check rescue Player.java
//
// Ten times a simulated second you see the sea, and say how to row. x grows to the
// east and y to the south; headings are degrees clockwise from north. Standard
// output is for answers only. The viewer shows each turn's "debug" and what you
// wrote to System.err. To attach a debugger on the turns of a recorded match:
//
//     castaways-arena rerun game.replay --seat 1 \
//         'exec:java -agentlib:jdwp=transport=dt_socket,server=y,quiet=y,address=5005 Player.java'
//
// Ideas: aim where a passenger will be (vx, vy); slow down near reefs; ram a loaded
// rival in the side; with --mode gale, read "happenings" and visit the "rafts".

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Player {
    /** Degrees that one "port" or "starboard" turns the boat. */
    static final double TURN = 22.5;

    /** Returns a move, given the sea and our own boat. */
    static Move decide(Json view, Json me) {
        Json ship = view.get("ship");
        double aboard = me.number("aboard");
        Move move = new Move(me, ship, "unloading");
        boolean anchored = me.get("anchored").text.equals("true");
        if (aboard > 0 && gap(me, ship) < 1.5) {
            // People climb aboard the ship only from a slow boat, and in survival from one at anchor.
            move.action = view.get("mode").text.equals("survival") && !anchored;
            return move;
        }

        List<Json> passengers = view.get("passengers").items;
        List<Json> obstacles = new ArrayList<>(view.get("reefs").items);
        obstacles.addAll(view.get("icebergs").items);
        boolean late = aboard > 0 && view.number("time_left") < 10;
        move.why = "to the ship";
        if (aboard < me.number("capacity") && !late && !passengers.isEmpty()) {
            move.why = "to a swimmer";
            move.to = passengers.get(0);
            for (Json passenger : passengers) {
                if (gap(me, passenger) < gap(me, move.to)) {
                    move.to = passenger;
                }
            }
            obstacles.add(ship);
        }

        // Follow the course, bending it around what is in the way.
        double course = bearing(me, move.to);
        double openWater = gap(me, move.to);
        for (Json obstacle : obstacles) {
            double off = angle(course, bearing(me, obstacle));
            if (gap(me, obstacle) < 7 && Math.abs(off) < 70) {
                course = bearing(me, obstacle) - Math.copySign(80, off);
            }
            openWater = Math.min(openWater, gap(me, obstacle));
        }
        double off = angle(me.number("heading"), course);
        if (Math.abs(off) < 45) {
            move.oars = "ahead";
        }
        if (Math.abs(off) > TURN / 2) {
            move.steer = off > 0 ? "starboard" : "port";
        }
        boolean canSprint = List.of("gale", "crew").contains(view.get("mode").text) && me.number("charge") == 1;
        move.action = anchored || (canSprint && openWater > 12 && move.steer.equals("straight"));
        return move;
    }

    /** The open water between two round things. */
    static double gap(Json a, Json b) {
        double distance = Math.hypot(b.number("x") - a.number("x"), b.number("y") - a.number("y"));
        return distance - a.number("radius") - b.number("radius");
    }

    /** The heading that leads from a to b. */
    static double bearing(Json a, Json b) {
        return Math.toDegrees(Math.atan2(b.number("x") - a.number("x"), a.number("y") - b.number("y")));
    }

    /** How far clockwise the other heading is, from -180 to 180. */
    static double angle(double heading, double other) {
        return Math.IEEEremainder(other - heading, 360);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        int seat = 1; // from 1 to 4
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            Json message = new JsonReader(line).read();
            String answer = "{\"turn\":" + message.get("turn").text;
            if (message.get("type").text.equals("end")) {
                return;
            } else if (message.get("type").text.equals("start")) {
                seat = (int) message.number("seat"); // "seed" and "briefing" are here too
            } else {
                Json view = message.get("view");
                answer += "," + decide(view, view.get("boats").items.get(seat - 1)).fields();
            }
            System.out.println(answer + "}");
            System.out.flush(); // without this, nothing may be sent
        }
    }

    static class Move {
        String oars = "rest"; // ahead, rest or astern
        String steer = "straight"; // port, straight or starboard
        boolean action; // a sprint in gale and crew; the anchor, down or up, in survival

        // These are shown in the viewer.
        Json from;
        Json to;
        String why;

        Move(Json from, Json to, String why) {
            this.from = from;
            this.to = to;
            this.why = why;
        }

        String fields() {
            String move = "{\"oars\":\"" + oars + "\",\"steer\":\"" + steer + "\",\"action\":" + action + "}";
            String line = "{\"at\":" + point(from) + ",\"to\":" + point(to) + ",\"label\":\"next\"}";
            return "\"move\":" + move + ",\"debug\":{\"text\":\"" + why + "\",\"marks\":[" + line + "]}";
        }

        static String point(Json thing) {
            return "[" + thing.get("x").text + "," + thing.get("y").text + "]";
        }
    }

    /** An object, a list, or the text of anything else. What is not there reads as empty, or as 0. */
    static class Json {
        final Map<String, Json> fields = new HashMap<>();
        final List<Json> items = new ArrayList<>();
        String text = "";
        double number;

        Json get(String name) {
            return fields.containsKey(name) ? fields.get(name) : new Json();
        }

        double number(String name) {
            return get(name).number;
        }
    }

    /** Reads the referee's JSON, which has no spaces between its parts. Escapes in texts stay as they are. */
    static class JsonReader {
        private final String line;
        private int at;

        JsonReader(String line) {
            this.line = line;
        }

        Json read() {
            Json value = new Json();
            int start = at;
            if (skip('{')) {
                for (; !skip('}'); skip(',')) {
                    String name = read().text;
                    skip(':');
                    value.fields.put(name, read());
                }
            } else if (skip('[')) {
                for (; !skip(']'); skip(',')) {
                    value.items.add(read());
                }
            } else if (skip('"')) {
                while (!skip('"')) {
                    at += line.charAt(at) == '\\' ? 2 : 1;
                }
                value.text = line.substring(start + 1, at - 1);
            } else {
                while (",]}".indexOf(line.charAt(at)) < 0) {
                    at++;
                }
                value.text = line.substring(start, at);
                value.number = Character.isLetter(line.charAt(start)) ? 0 : Double.parseDouble(value.text);
            }
            return value;
        }

        private boolean skip(char wanted) {
            boolean found = line.charAt(at) == wanted;
            at += found ? 1 : 0;
            return found;
        }
    }
}
