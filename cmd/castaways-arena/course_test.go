//go:build unix

package main

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// course is a teacher's folder.
type course struct {
	*testing.T
	dir string
}

func newCourse(t *testing.T) course {
	t.Helper()
	needs.Program(t, "bwrap")
	needs.Program(t, "python3")
	return course{t, t.TempDir()}
}

func (c course) write(name string, data []byte) {
	require.NoError(c, os.WriteFile(filepath.Join(c.dir, name), data, 0o600))
}

func (c course) run(arguments string) string {
	c.Helper()
	return run(c, "cd "+c.dir+" && "+program+" "+arguments)
}

func (c course) table(arguments string) [][]string {
	c.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(c.run(arguments), "\uFEFF"))).ReadAll()
	require.NoError(c, err)
	return rows
}

// starter returns a player that finishes a race.
func (c course) starter() []byte {
	c.run("kit race python kit")
	return []byte(run(c, "cat "+c.dir+"/kit/player.py"))
}

// site returns every file of a site, by its path.
func (c course) site(name string) map[string]string {
	site, files := os.DirFS(filepath.Join(c.dir, name)), map[string]string{}
	require.NoError(c, fs.WalkDir(site, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(site, path)
			files[path] = string(data)
		}
		return err
	}))
	return files
}

const briefRace = "league race --seeds 1 --out results " + patient

func TestThreeCommandsGiveCanvasItsGradebookAndTheClassItsSite(t *testing.T) {
	t.Parallel()
	c := newCourse(t)
	sheet := "Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Race (8)\n    Points Possible,,,,,5.00,50.00\n"
	want := sheet
	var handedIn []txtar.File
	for i, starter := 1, c.starter(); i <= 12; i++ {
		file, grade := txtar.File{Name: "player.py", Data: starter}, "50.00"
		if i > 2 { // these need no process, which keeps 132 matches quick
			file, grade = txtar.File{Name: "notes.rar", Data: []byte("Rar!")}, "0.00"
		}
		file.Name = fmt.Sprintf("quill%c_%d_%d_%s", 'a'+i, 4100+i, 90000+i, file.Name)
		handedIn = append(handedIn, file)
		row := fmt.Sprintf(`"Quill, %c",%d,,,A,4.00,`, 'A'+i, 4100+i)
		sheet, want = sheet+row+"\n", want+row+grade+"\n"
	}
	const absent = `"Marsh, Tobin",4200,,,A,3.00,` + "\n"
	c.write("submissions.zip", zipOf(t, handedIn))
	c.write("gradebook.csv", []byte(sheet+absent))

	c.run(briefRace + " --class submissions.zip --no-record")
	assert.Equal(t, want+absent, c.run("standings results --gradebook gradebook.csv --column Race"))
	c.run("site results --out site")

	site := c.site("site")
	for _, row := range c.table("standings results --format csv")[1:] {
		assert.Contains(t, site["index.html"], "<bdi>"+row[14]+"</bdi>")
	}
	for path, text := range site {
		assert.NotRegexp(t, `(?i)quill|\b41\d\d\b`, path+text)
	}
}

func TestThreeCommandsGiveEveryMemberOfAMoodleGroupItsGrade(t *testing.T) {
	t.Parallel()
	c := newCourse(t)
	c.write("download.zip", zipOf(t, []txtar.File{
		{Name: "Lontras_7_assignsubmission_file/player.py", Data: c.starter()},
		{Name: "Focas_8_assignsubmission_file/player.py", Data: []byte("import bússola")},
	}))
	c.write("notas.csv", []byte("\uFEFF"+
		`Identificador,"Nome completo",Grupo,Nota,"Nota máxima","Comentários de feedback"
Participante7,"Ana Lima",Focas,,"100,00",
Participante8,"Bia Reis",Lontras,,"100,00",
Participante9,"Caio Melo",Lontras,,"100,00",
Participante10,"Davi Sato",Morsas,,"100,00",
`))
	c.run(briefRace + " --class download.zip")
	filled := c.table("standings results --gradebook notas.csv")
	c.run("site results --out site")

	for i, grade := range []string{"Nota", "0,00", "100,00", "100,00", ""} {
		assert.Equal(t, grade, filled[i][3])
	}
	assert.Regexp(t, `^Posição 2 de 2\. No site: \w+ \w+\. Perdeu 2 de 2 .*bússola`, filled[1][5])
	winner := regexp.MustCompile(`^Posição 1 de 2\. No site: (\w+ \w+)\.$`).FindStringSubmatch(filled[2][5])
	require.NotNil(t, winner, filled[2][5])
	assert.Contains(t, c.site("site")["index.html"], winner[1])

	// A late namesake is another player, and nobody's pseudonym changes.
	c.write("download.zip", zipOf(t, []txtar.File{{Name: "Lontras_9_assignsubmission_file/player.py"}}))
	table := c.table(briefRace + " --class download.zip --update --format csv")
	require.Len(t, table, 4)
	assert.Equal(t, []string{"Lontras", "7", winner[1]}, []string{table[1][1], table[1][13], table[1][14]})
	assert.Contains(t, run(t, "cd "+c.dir+"; ! "+program+" standings results --gradebook notas.csv 2>&1"),
		`line 3 could be "Lontras" (id "7") or "Lontras" (id "9")`)
}

func TestWhatIsHandedInAgainAloneReplacesWhatWasBefore(t *testing.T) {
	t.Parallel()
	for want, paths := range map[string][]string{
		"ana": {"ana/agent.py", "bia/agent.py"},
		"Team-1": {
			"Team-1-Ana_1_assignsubmission_file/a.py", "Team-1-Bo_2_assignsubmission_file/a.py",
			"Team-2-Cy_3_assignsubmission_file/b.py",
		},
		"ana + bo": {"ana_1_900_a.py", "bo_2_900_a.py", "cy_3_901_a.py"},
		"7":        {"7_1_900_a.py", "8_2_901_a.py"},
	} {
		c := newCourse(t)
		starter := c.starter()
		var first, again []txtar.File
		for _, path := range paths {
			first, again = append(first, txtar.File{Name: path}), append(again, txtar.File{Name: path, Data: starter})
		}
		c.write("first.zip", zipOf(t, first))
		c.write("again.zip", zipOf(t, again[:len(again)-1]))
		c.run(briefRace + " --class first.zip")
		assert.Contains(t, c.run(briefRace+" --class again.zip 2>&1; true"), "add --update")
		table := c.table(briefRace + " --class again.zip --update --format csv")
		assert.Len(t, table, 3, want)
		assert.Equal(t, []string{want, "10.00"}, []string{table[1][1], table[1][11]})
	}
}

func TestACorrectionInAnyFormKeepsItsAuthorsIdAndPseudonym(t *testing.T) {
	t.Parallel()
	c := newCourse(t)
	c.write("ana.py", c.starter())
	run(t, "cd "+c.dir+" && mkdir -p class/ana_1_assignsubmission_file class/bo_2_assignsubmission_file && mv kit ana")
	const update = briefRace + " --out class/results --format csv --update "
	before := c.table(update + "--class class")[1]
	c.run("site class/results --out class/site")
	assert.Len(t, c.table(update+"--class class"), 3, "the site is no student")
	for _, correction := range []string{"ana", "ana/player.py", "ana", "ana.py"} {
		table := c.table(update + correction)
		require.Len(t, table, 3, correction)
		assert.Equal(t, []string{"ana", "10.00", "1", before[14]},
			[]string{table[1][1], table[1][11], table[1][13], table[1][14]}, correction)
	}
}

func TestAGroupMayComeBackUnderAnotherNameOrFromAnotherMember(t *testing.T) {
	t.Parallel()
	c := newCourse(t)
	c.write("first.zip", zipOf(t, []txtar.File{{Name: "otters_1_900_a.rar"}, {Name: "seals_2_901_a.rar"}}))
	c.write("again.zip", zipOf(t, []txtar.File{{Name: "minks_1_900_a.rar"}, {Name: "seals_3_902_a.rar"}}))
	c.run(briefRace + " --class first.zip")
	const update = briefRace + " --class again.zip --update"
	assert.Contains(t, c.run(update+" 2>&1"), `if "seals (3)" is a correction of "seals", add --drop seals`)
	table := c.table(update + " --drop seals --format csv")
	require.Len(t, table, 3)
	assert.Equal(t, []string{"minks", "1", "3"}, []string{table[1][1], table[1][13], table[2][13]})
}

// boaster says who wrote it wherever it can, makes a move and crashes.
const boaster = `#!/bin/sh
read -r start; echo '{"turn":0}'
read -r turn; echo "WHO thinks" >&2; echo '{"turn":1,"move":MOVE,"debug":"WHO plans"}'
read -r turn; echo "WHO gives up" >&2; exit 3
`

// A replay's pictures cannot be searched for a name. But if two classes that
// differ in all their names get the same site, bit for bit, then it has none of them.
func TestASiteIsTheSameWhateverTheStudentsAreCalled(t *testing.T) {
	for game, move := range map[string]string{
		"rescue --map " + filepath.Base(moment): "{}", "tanks": `{"doing":"WHO hunts"}`, "race": `"WHO"`,
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			c := newCourse(t)
			c.write(filepath.Base(moment), []byte(run(t, "cat "+moment)))
			for class, names := range map[string][]string{"a": {"Odile Quill", "Tobin"}, "b": {"Zara Vane", "Ines"}} {
				var handedIn []txtar.File
				for i, name := range names {
					source := strings.ReplaceAll(strings.Replace(boaster, "MOVE", move, 1), "WHO",
						fmt.Sprint(name, " ", 77701+i))
					path := fmt.Sprintf("%s_%d_assignsubmission_file/player.sh", name, 77701+i)
					handedIn = append(handedIn, txtar.File{Name: path, Data: []byte(source)})
				}
				c.write(class+".zip", zipOf(t, handedIn))
				c.run(fmt.Sprintf("league %s --class %s.zip --out %[2]s --seeds 1 %s", game, class, patient))
				journal := run(t, "cat "+c.dir+"/"+class+"/journal.jsonl")
				c.write(class+"/journal.jsonl",
					[]byte(regexp.MustCompile(`"secret":"\w+"`).ReplaceAllString(journal, `"secret":"same"`)))
			}
			c.run("site a --out site --names --logs --notes")
			named := fmt.Sprint(c.site("site"))
			assert.Contains(t, named, "Odile Quill")
			assert.NotRegexp(t, `\b7770\d\b`, named)

			assert.Contains(t, c.run("site a --out site --logs --notes"), "2 replays drawn")
			c.run("site b --out other --logs --notes")
			site, other := c.site("site"), c.site("other")
			assert.Len(t, other, len(site))
			for path, text := range site {
				assert.Equal(t, text, other[path], path)
				assert.NotRegexp(t, `(?i)odile|\b7770\d\b`, path+text)
			}
		})
	}
}

func TestTheDronesReplaysAddUpToAChampionship(t *testing.T) {
	t.Parallel()
	c := course{t, t.TempDir()}
	sample := []byte(run(t, "cat ../../testdata/formats/drones-v1.replay"))
	c.write("1.replay", sample)
	c.write("copy.replay", sample)
	run(t, "cd "+c.dir+" && gzip -dc < 1.replay | sed 's/bot3/Ana/g' | gzip > 2.replay && "+
		"gzip -dc < 1.replay | head -5 | gzip > cut.replay")

	var totals []string
	for _, row := range c.table("standings . --format csv 2>warnings")[1:] {
		totals = append(totals, strings.Join([]string{row[0], row[1], row[2], row[3], row[11]}, " "))
	}
	assert.Equal(t, []string{"1 Ana 1405 1 10.00", "1 bot3 1405 1 10.00", "3 bot2 -82 2 0.00", "4 bot1 -318 2 0.00"},
		totals)
	assert.Contains(t, run(t, "cat "+c.dir+"/warnings"), "cut.replay was stopped early")
	assert.Contains(t, c.run("site . --out site --grades"), "2 matches: 2 replays drawn")
	assert.Contains(t, c.site("site")["index.html"], "-318")

	c.write("sheet.csv", []byte("Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ana,,20\n"))
	const visitors = " --reference bot1 --reference bot2 --reference bot3"
	assert.Equal(t, "20.00", c.table("standings . --gradebook sheet.csv" + visitors)[1][2])
	assert.NotContains(t, c.run("standings ."), "rating")
}
