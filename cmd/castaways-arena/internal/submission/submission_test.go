//go:build unix

package submission

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pack zips names and contents, given by turns. A content that begins with "->" is a link.
func pack(tb testing.TB, namesAndContents ...string) string {
	tb.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	for i := 0; i < len(namesAndContents); i += 2 {
		header := &zip.FileHeader{Name: namesAndContents[i]}
		content, isLink := strings.CutPrefix(namesAndContents[i+1], "->")
		if content != "" {
			header.Method = zip.Deflate
		}
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := archive.CreateHeader(header)
		require.NoError(tb, err)
		_, err = file.Write([]byte(content))
		require.NoError(tb, err)
	}
	require.NoError(tb, archive.Close())
	return packed.String()
}

func save(tb testing.TB, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "work.zip")
	require.NoError(tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func isPython(name string) bool { return filepath.Ext(name) == ".py" }

func hasPlayer(files Files) bool {
	return strings.Contains(strings.Join(files.Names(), " "), "player.py")
}

func TestAZipIsUnwrappedAndTidied(t *testing.T) {
	work, err := At(save(t, pack(t, "outer.ZIP", pack(t,
		`ep1\player.py`, "code", "ep1/lib/a\x87\xc6o.py", "more", "ep1/data.zip", "left alone",
		"ep1/alias.py", "->player.py", "ep1/library", "->lib", "ep1/loop", "->loop",
		"__MACOSX/ep1/._player.py", "", "ep1/.DS_Store", "", "ep1/.venv/bin/python", "->/usr/bin/python3",
	)))).Read(hasPlayer)
	require.NoError(t, err)
	files := work.Files
	assert.Equal(t, []string{"alias.py", "data.zip", "lib/ação.py", "library/ação.py", "player.py"}, files.Names())
	assert.Equal(t, "code", string(files["alias.py"].Data))
}

func TestAHostileZipIsRefusedWithItsCause(t *testing.T) {
	var many []string
	for i := range maxFiles {
		many = append(many, fmt.Sprint(i), "")
	}
	large := strings.Repeat("0", maxBytes/8)
	eightLinks := []string{"large", large}
	for i := range 8 {
		eightLinks = append(eightLinks, fmt.Sprint(i), "->large")
	}
	for _, c := range [][2]string{
		{pack(t, "../x", ""), `the path "../x" leads out`},
		{pack(t, "a/../../x", ""), "leads out"},
		{pack(t, `..\x`, ""), "leads out"},
		{pack(t, "/etc/x", ""), "leads out"},
		{pack(t, `C:\x`, ""), "leads out"},
		{pack(t, ".git/../../x", ""), "leads out"},
		{pack(t, "player.py", "->/etc/passwd"), `the link "player.py" leads out`},
		{pack(t, "a/b", "->../../rival", "a/b/x", ""), `the link "a/b" leads out`},
		{pack(t, "a", "", "a/b", ""), `"a" is both a file and a folder`},
		{pack(t, "a\x00b", ""), "cannot be the name of a file"},
		{pack(t, strings.Repeat("a", 256), ""), "cannot be the name of a file"},
		{pack(t, "zeros", strings.Repeat(large, 8)), "more than the limit of 64 MB"},
		{pack(t, eightLinks...), "more than the limit of 64 MB"},
		{pack(t, many...), "more than the limit of 5000 files"},
		{pack(t, "a.zip", pack(t, "b.zip", pack(t, "c.zip", pack(t, "player.py", "")))), "deeper than the limit of 3"},
		{pack(t, "player.py", "code")[:40], "not a zip, or a damaged one"},
	} {
		_, err := At(save(t, c[0])).Read(hasPlayer)
		assert.ErrorContains(t, err, c[1])
	}
}

func TestAFolderIsHeldToTheSameRules(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Files{"player.py": {Data: []byte("code")}, "results/.journal.jsonl.lock": {}}.Write(dir))
	fromFolder, err := At(dir).Read(hasPlayer)
	require.NoError(t, err)
	fromZip, err := At(save(t, pack(t, "wrapper/player.py", "code"))).Read(hasPlayer)
	require.NoError(t, err)
	assert.Equal(t, fromZip.Files.Digest(), fromFolder.Files.Digest())

	require.NoError(t, syscall.Mkfifo(dir+"/pipe", 0o600))
	_, err = At(dir).Read(hasPlayer)
	assert.EqualError(t, err, `"pipe" is not a plain file`)
	require.NoError(t, os.Symlink("../rival", dir+"/link"))
	_, err = At(dir).Read(hasPlayer)
	assert.EqualError(t, err, `the link "link" leads out of its folder`)
}

func TestAClassIsReadInEachLayout(t *testing.T) {
	for want, names := range map[string][]string{
		"Ana Lima/7 José_Jr/8": {
			"Jose\u0301_Jr_8_assignsubmission_file_/a.py", "Ana  Lima_7_assignsubmission_file/b.py",
			"__MACOSX/x/._a.py",
			"Ana  Lima_7_assignsubmission_onlinetext/onlinetext.html",
		},
		"Ana/7": {"course/Ana_7_assignsubmission_file/ep/a.py"},
		"Ana/7 Bia/8": {
			"Ana_7_assignsubmission_file_a.py", "Ana_7_assignsubmission_file_b.py", "Bia_8_assignsubmission_file_r.pdf",
		},
		"ana/ bia/ caio/ grades": {
			"2026/class/ana/a.py", "2026/class/bia.zip", "2026/class/caio.py", "2026/class/grades",
		},
		"ana/": {"ana/player.py"},
	} {
		var files []string
		for _, name := range names {
			files = append(files, name, "")
		}
		class, err := ClassReader{IsSource: isPython}.Read(save(t, pack(t, files...)))
		require.NoError(t, err)
		var got []string
		for _, student := range class.Students {
			got = append(got, student.Name+"/"+student.ID)
		}
		assert.Equal(t, want, strings.Join(append(got, class.Strays...), " "))
	}
}

func FuzzNoZipReachesOutOfItsFolder(f *testing.F) {
	inner := pack(f, "a/player.py", "code", "a/b", "->player.py")
	f.Add(pack(f, "Ana_1_assignsubmission_file/a.zip", inner, "b/../c", ""))
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, content)
		class, _ := ClassReader{IsSource: isPython}.Read(path)
		for _, student := range append(class.Students, At(path)) {
			if work, err := student.Read(hasPlayer); err == nil {
				files := work.Files
				for name := range files {
					require.True(t, filepath.IsLocal(name), name)
				}
				require.NoError(t, files.Write(t.TempDir()))
			}
		}
	})
}

func TestAWholeDownloadIsNoOnesSubmission(t *testing.T) {
	download := pack(t, "Ana_1_assignsubmission_file/player.py", "", "Bia_2_assignsubmission_file/work.zip", "")
	_, err := At(save(t, download)).Read(hasPlayer)
	assert.EqualError(t, err, "it holds the work of 2 students; give the download itself to --class")
}

// Builds run side by side, and one may start its own script at once.
func TestAScriptCanRunAsSoonAsItIsWritten(t *testing.T) {
	var builds sync.WaitGroup
	for range 8 {
		builds.Go(func() {
			dir := t.TempDir()
			for range 10 {
				assert.NoError(t, Files{"build": {Data: []byte("#!/bin/sh\n"), Executable: true}}.Write(dir))
				assert.NoError(t, exec.Command(dir+"/build").Run())
			}
		})
	}
	builds.Wait()
}
