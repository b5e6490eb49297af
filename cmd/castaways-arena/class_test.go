//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// zipOf packs files. Those in a folder whose name ends in .zip go into a zip of that name.
func zipOf(t *testing.T, files []txtar.File) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string, data []byte) {
		file, err := archive.Create(name)
		require.NoError(t, err)
		_, err = file.Write(data)
		require.NoError(t, err)
	}
	inner := map[string][]txtar.File{}
	for _, file := range files {
		if name, below, nested := strings.Cut(file.Name, ".zip/"); nested {
			inner[name] = append(inner[name], txtar.File{Name: below, Data: file.Data})
		} else {
			add(file.Name, file.Data)
		}
	}
	for name, files := range inner {
		add(name+".zip", zipOf(t, files))
	}
	require.NoError(t, archive.Close())
	return packed.Bytes()
}

// download packs one of the classes in testdata, and returns the folder that holds download.zip.
func download(t *testing.T, name string, programs ...string) (dir string) {
	t.Helper()
	for _, name := range programs {
		needs.Program(t, name)
	}
	class, err := txtar.ParseFile("../../testdata/class/" + name + ".txtar")
	require.NoError(t, err)
	dir = t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/download.zip", zipOf(t, class.Files), 0o600))
	return dir
}

func TestEveryLanguageIsBuiltAndPlaysInTheSandbox(t *testing.T) {
	t.Parallel()
	dir := download(t, "languages", "bwrap", "python3", "go", "gcc", "g++", "javac", "node", "swipl", "sbcl")
	table := run(t, program+" check rescue --class "+dir+"/download.zip --sandbox --map "+moment+" "+patient)
	for _, row := range []string{
		"1003 +Python", "1004 +Go", "1005 +C", `1006 +C\+\+`, "1007 +Java", "1008 +JavaScript", "1009 +Prolog",
		"1010 +Lisp", "1011 +player.toml",
	} {
		assert.Regexp(t, row+" +ok ", table)
	}
}

func TestAMoodleDownloadGivesGradesAndASite(t *testing.T) {
	t.Parallel()
	dir := download(t, "download", "bwrap", "gcc")

	output := run(t, fmt.Sprintf("%s league rescue --class %s/download.zip --reference easy --out %[2]s/results "+
		"--seeds 1 --map %s --format csv %s 2>%[2]s/notes", program, dir, moment, patient))
	rows, err := csv.NewReader(strings.NewReader(output)).ReadAll()
	require.NoError(t, err)
	var grades []string
	for _, row := range rows {
		grades = append(grades, strings.Join([]string{row[1], row[3], row[11], row[12], row[13]}, "|"))
	}
	assert.Equal(t, []string{
		"name|played|grade|first_forfeit|id",
		"Ana Lima (1001)|12|0.00||1001", "Ana Lima (1011)|12|0.00||1011", "Bia Conceição|12|0.00||1002",
		"Davi Melo|12|0.00||1004", "Hana Sato|12|0.00||1008",
		"Lia Gomes|12|0.00|crashed: it does not compile: " +
			"‘oars’ undeclared (first use in this function) (boat.c:2)|1012",
	}, grades)
	assert.Contains(t, run(t, "cat "+dir+"/notes"), "identical submissions: Ana Lima (1001), Bia Conceição\n")
	assert.Contains(t, run(t, "cat "+dir+"/results/logs/Lia_Gomes.log"), "return oars;")

	run(t, program+" site --names "+dir+"/results --out "+dir+"/site")
	assert.Contains(t, run(t, "cat "+dir+"/site/index.html"), "Bia Conceição")
	assert.Contains(t, run(t, "cat "+dir+"/site/players/*"), "undeclared")
}

func TestAHostileArchiveIsRefusedForThatStudentAlone(t *testing.T) {
	t.Parallel()
	idle, err := os.ReadFile(players + "idle.sh")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/download.zip", zipOf(t, []txtar.File{
		{Name: "Ana_1_assignsubmission_file/player.sh", Data: idle},
		{Name: "Bia_2_assignsubmission_file/../Ana_1_assignsubmission_file/player.sh"},
		{Name: "Caio_3_assignsubmission_file/a.zip/../../../../escaped"},
		{Name: "Davi_4_assignsubmission_file/a.zip", Data: []byte("not one")},
		{Name: "../escaped"},
	}), 0o600))

	check := exec.Command(program, "check", "rescue", "--class", dir+"/download.zip", "--map", moment, "--format=json",
		"--no-sandbox", "--start-limit=2m", "--move-limit=2m")
	check.Env = append(check.Environ(), "TMPDIR="+dir)
	output, err := check.Output()
	assert.EqualError(t, err, "exit status 1")
	var report struct {
		Players []struct{ Verdict, Reason string }
	}
	require.NoError(t, json.Unmarshal(output, &report))
	require.Len(t, report.Players, 4)
	assert.Equal(t, "ok", report.Players[0].Verdict)
	assert.Contains(t, report.Players[1].Reason, "leads out of its folder")
	assert.Contains(t, report.Players[2].Reason, "leads out of its folder")
	assert.Contains(t, report.Players[3].Reason, "not a zip")
	left, _ := filepath.Glob(dir + "/*")
	assert.Equal(t, []string{dir + "/download.zip"}, left)
}
