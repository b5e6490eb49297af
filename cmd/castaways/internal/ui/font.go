package ui

import (
	"image"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const letterHeight = 5

// font has a line for each character: the character, and its rows of dots from the top.
const font = `
A .##. #..# #### #..# #..#
B ###. #..# ###. #..# ###.
C .### #... #... #... .###
D ###. #..# #..# #..# ###.
E #### #... ###. #... ####
F #### #... ###. #... #...
G .### #... #.## #..# .###
H #..# #..# #### #..# #..#
I ### .#. .#. .#. ###
J ..## ...# ...# #..# .##.
K #..# #.#. ##.. #.#. #..#
L #.. #.. #.. #.. ###
M #...# ##.## #.#.# #...# #...#
N #...# ##..# #.#.# #..## #...#
O .##. #..# #..# #..# .##.
P ###. #..# ###. #... #...
Q .##.. #..#. #..#. #.##. .####
R ###. #..# ###. #.#. #..#
S .### #... .##. ...# ###.
T ### .#. .#. .#. .#.
U #..# #..# #..# #..# .##.
V #...# #...# #...# .#.#. ..#..
W #...# #...# #.#.# #.#.# .#.#.
X #.# #.# .#. #.# #.#
Y #.# #.# .#. .#. .#.
Z ##### ...#. ..#.. .#... #####
Æ .##### #..#.. #####. #..#.. #..###
Œ .##### #..#.. #..##. #..#.. .#####
Ø .###. #..## #.#.# ##..# .###.
Ł .#.. .##. ##.. .#.. .###
Đ .###. .#..# ###.# .#..# .###.
Þ #... ###. #..# ###. #...
ß .##. #..# #.#. #..# #.#.
0 ### #.# #.# #.# ###
1 .#. ##. .#. .#. ###
2 ###. ...# .##. #... ####
3 ###. ...# .##. ...# ###.
4 #..# #..# #### ...# ...#
5 #### #... ###. ...# ###.
6 .##. #... ###. #..# .##.
7 #### ...# ..#. .#.. .#..
8 .##. #..# .##. #..# .##.
9 .##. #..# .### ...# .##.
! # # # . #
? ###. ...# .##. .... .#..
. . . . . #
, .. .. .. .# #.
: . # . # .
' # # . . .
’ # # . . .
- ... ... ### ... ...
+ ... .#. ### .#. ...
_ ... ... ... ... ###
/ ..# ..# .#. #.. #..
( .# #. #. #. .#
) #. .# .# .# #.
[ ## #. #. #. ##
] ## .# .# .# ##
& .#... #.#.. .##.# #..#. .##.#
★ .....#..... ....###.... ....###.... ########### .#########. ...#####... ...#####... ..###.###.. ..#.....#..
`

// accents are the combining marks that stand above a letter, each as its rows of dots.
var accents = map[rune]string{
	'\u0300': "#. .#", '\u0301': ".# #.", '\u0302': ".##. #..#", '\u0303': ".##.# #.##.", '\u0304': "####",
	'\u0306': "#..# .##.", '\u0307': "#", '\u0308': "#..#", '\u030a': "## ##", '\u030c': "#..# .##.",
}

// accent returns the rows of a combining mark, and the first one's place counted from the letter's top.
func accent(mark rune) (rows []string, top int) {
	if mark == '\u0327' || mark == '\u0328' { // cedilla, ogonek
		return []string{".#", "##"}, letterHeight
	}
	rows = strings.Fields(accents[mark])
	return rows, -1 - len(rows)
}

func letter(char rune) []string {
	if char == ' ' {
		return []string{".."}
	}
	_, rest, _ := strings.Cut(font, "\n"+string(char)+" ")
	rows, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(rows)
}

// lettering is a text as dots.
type lettering struct {
	dots   []image.Point
	bounds image.Rectangle
}

// spell returns a text in capitals, unless the font lacks one of its characters.
func spell(text string) (word lettering, ok bool) {
	left, width := 0, -1 // of the latest letter
	for _, char := range norm.NFD.String(strings.ToUpper(text)) {
		if rows, top := accent(char); len(rows) > 0 {
			word.add(rows, left+(width-len(rows[0]))/2, top)
			continue
		}
		rows := letter(char)
		if len(rows) == 0 {
			return lettering{}, false
		}
		left, width = left+width+1, len(rows[0])
		word.add(rows, left, 0)
	}
	return word, len(word.dots) > 0
}

func (l *lettering) add(rows []string, left, top int) {
	for y, row := range rows {
		for x, dot := range row {
			if dot == '#' {
				at := image.Pt(left+x, top+y)
				l.dots, l.bounds = append(l.dots, at), l.bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
			}
		}
	}
}
