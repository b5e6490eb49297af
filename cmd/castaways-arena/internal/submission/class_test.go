//go:build unix

package submission

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// describe reads a download, and returns a line for each student, and then what was said.
func describe(tb testing.TB, reader ClassReader, path string) (lines []string) {
	tb.Helper()
	reader.IsSource = isPython
	class, err := reader.Read(path)
	require.NoError(tb, err)
	for _, s := range class.Students {
		work, err := s.Read(func(Files) bool { return true })
		require.NoError(tb, err)
		line := s.Name + "/" + s.ID + strings.Join(s.Members, "+")
		for _, name := range work.Files.Names() {
			line += " " + name + "=" + string(work.Files[name].Data)
		}
		lines = append(lines, line)
	}
	return append(append(lines, class.Strays...), class.Doubts...)
}

func TestEachSystemsDownloadIsRead(t *testing.T) {
	const first, second = "_attempt_2026-03-02-10-00-00", "_attempt_2026-03-03-09-00-00"
	const folder = "_assignsubmission_file/a.py"
	for name, c := range map[string]struct{ files, want, before []string }{
		"Canvas": {
			files: []string{
				"quillodile_4101_90001_player.py", "a", "quillodile_4101_90002_level-1.txt", "b",
				"marshtobin_LATE_4102_90004_player-1.py", "new", "marshtobin_LATE_4102_90003_player.py", "old",
				"joão_4103_text.html", "c", "LATE_anon_x7Kq2_90005_a_1_2_b.py", "d", "notes.pdf", "",
			},
			want: []string{
				"anon_x7Kq2/anon_x7Kq2 a_1_2_b.py=d", "joão/4103 joão_4103_text.html=c",
				"marshtobin/4102 player.py=new", "quillodile/4101 level-1.txt=b level.txt=b player.py=a", "notes.pdf",
			},
		},
		"Canvas, older and after many uploads": {
			files: []string{"ana_late_1_901_a-5b6c1e2a-1111-4222-8333-444455556666.py", "a"},
			want:  []string{"ana/1 a.py=a"},
		},
		"Canvas's groups, with numbers in their names": {
			files: []string{"team_1_41_901_Bot.py", "old", "team_1_41_903_bot.py", "new", "team_2_42_902_a.py", "a"},
			want:  []string{"team_1/41 bot.py=new", "team_2/42 a.py=a"},
		},
		"Canvas's groups, graded one by one": {
			files: []string{"ana_1_901_a.py", "a", "bo_2_902_a.py", "a", "cy_3_901_a.py", "a"},
			want:  []string{"ana + cy/1+3 a.py=a", "bo/2 a.py=a"},
		},
		"Blackboard": {
			files: []string{
				"HW_2_o_quill" + first + "_player.py", "old", "HW_2_o_quill" + first + "_gone.py", "",
				"HW_2_o_quill" + second + "_player.py", "new", "HW_2_o_quill" + second + ".txt", "receipt",
				"HW_2_tmarsh" + first + ".txt", "receipt",
			},
			want: []string{"o_quill/o_quill player.py=new", "tmarsh/tmarsh"},
		},
		"Blackboard, of one": {
			files: []string{"HW_o_quill" + first + ".txt", "Name: Odile Quill (o_quill)\r\n"},
			want:  []string{"o_quill/o_quill"},
		},
		"Moodle's groups": {
			files: []string{
				"Otters_7" + folder, "a", "Default group" + folder, "b",
				"Default group_assignsubmission_onlinetext/t.html", "c",
			},
			want: []string{"Default group/ a.py=b t.html=c", "Otters/7 a.py=a"},
			before: []string{
				"Default group_assignsubmission_file/ a.py=b", "Default group_assignsubmission_onlinetext/ t.html=c",
				"Otters/7 a.py=a",
			},
		},
		"an older Moodle's groups": {
			files: []string{
				"Team-1-Ana_20" + folder, "a", "Team-1-Jo-Ann_21" + folder, "a", "Team-2-Cy_22" + folder, "b",
			},
			want: []string{
				"Team-1/20+21 a.py=a", "Team-2-Cy/22 a.py=b",
				"its 3 folders play as 2: those named GROUP-MEMBER with the same files are taken for one group's",
			},
			before: []string{"Team-1-Ana/20 a.py=a", "Team-1-Jo-Ann/21 a.py=a", "Team-2-Cy/22 a.py=b"},
		},
		"people with hyphens": {
			files: []string{"Jo-Ann_1" + folder, "a", "Jo-Lee_2" + folder, "a", "Cy_3" + folder, "a"},
			want:  []string{"Cy/3 a.py=a", "Jo-Ann/1 a.py=a", "Jo-Lee/2 a.py=a"},
		},
		"dates in names": {
			files: []string{"ana_2026_03_a.py", "a", "bia_2026_03_a.py", "b"},
			want:  []string{"ana_2026_03_a/ ana_2026_03_a.py=a", "bia_2026_03_a/ bia_2026_03_a.py=b"},
		},
		"what cannot play": {
			files:  []string{"w.py", "", "x.rar", "", "y.ipynb", "", "grades.csv", ""},
			want:   []string{"w/ w.py=", "x/ x.rar=", "y/ y.ipynb=", "grades.csv"},
			before: []string{"w/ w.py=", "x.rar", "y.ipynb", "grades.csv"},
		},
		"a folder that may be a class": {
			files: []string{"Rescue/odile.py", "", "Rescue/player.py", ""},
			want: []string{
				"Rescue/ odile.py= player.py=",
				`the folder "Rescue" is taken for one student's; ` +
					"if each of its files is a student's, give that folder itself to --class",
			},
		},
	} {
		path := save(t, pack(t, c.files...))
		assert.Equal(t, c.want, describe(t, ClassReader{}, path), name)
		if c.before != nil {
			assert.Equal(t, c.before, describe(t, ClassReader{AsBefore: true}, path), name)
		}
	}
}

func tarOf(tb testing.TB, headers ...tar.Header) string {
	tb.Helper()
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, header := range headers {
		require.NoError(tb, archive.WriteHeader(&header))
		_, err := archive.Write(make([]byte, header.Size))
		require.NoError(tb, err)
	}
	require.NoError(tb, archive.Close())
	require.NoError(tb, compressor.Close())
	return packed.String()
}

func TestATarIsReadLikeAZip(t *testing.T) {
	read := func(content string) (Work, error) { return At(save(t, pack(t, "a.TAR.GZ", content))).Read(hasPlayer) }
	whole := tarOf(t,
		tar.Header{Name: "./ep/"}, tar.Header{Name: "./ep/player.py", Size: 3},
		tar.Header{Name: "./ep/twin", Typeflag: tar.TypeLink, Linkname: "./ep/player.py"},
		tar.Header{Name: "./ep/env/pyvenv.cfg"},
		tar.Header{Name: "./ep/env/bin/python", Typeflag: tar.TypeSymlink, Linkname: "/usr/bin/python3"})
	work, err := read(whole)
	require.NoError(t, err)
	assert.Equal(t, []string{"player.py", "twin"}, work.Files.Names())
	assert.Equal(t, []string{"ep/env/"}, work.Environments)

	for content, complaint := range map[string]string{
		whole[:len(whole)/2]:               "not a tar, or a damaged one",
		tarOf(t, tar.Header{Name: "../x"}): "leads out",
		tarOf(t, tar.Header{Name: "x", Typeflag: tar.TypeLink, Linkname: "../y"}): "leads out",
		tarOf(t, tar.Header{Name: "x", Typeflag: tar.TypeFifo}):                   "not a plain file",
	} {
		_, err := read(content)
		assert.ErrorContains(t, err, complaint)
	}
}

func TestOneCompressedFileIsUnpackedInItsPlace(t *testing.T) {
	const fromXZ = "/Td6WFoAAAFpIt42AgAhARYAAAB0L+WjAQAHcHJpbnQoMSkACKeQ7QABHAhEYCrIkEKZDQEAAAAAAVla"
	packed, err := base64.StdEncoding.DecodeString(fromXZ)
	require.NoError(t, err)
	work, err := At(save(t, pack(t, "player.py.xz", string(packed), "brain.py", ""))).
		Read(func(Files) bool { return false })
	require.NoError(t, err)
	assert.Equal(t, []string{"brain.py", "player.py"}, work.Files.Names())
	assert.Equal(t, "print(1)", string(work.Files["player.py"].Data))

	tarred := tarOf(t, tar.Header{Name: "player.py"})
	work, err = At(save(t, pack(t, "no tar in its name.gz", tarred))).Read(hasPlayer)
	require.NoError(t, err)
	assert.Equal(t, []string{"player.py"}, work.Files.Names())
}

func FuzzListTar(f *testing.F) {
	f.Add([]byte(tarOf(f, tar.Header{Name: "a/b", Size: 1})))
	f.Fuzz(func(t *testing.T, data []byte) {
		if items, err := listTar(bytes.NewReader(data)); err != nil {
			assert.Empty(t, items)
		}
	})
}

func TestAUnicodePathFieldNamesItsFileUnlessThatWasRenamed(t *testing.T) {
	const stored, meant = "\x8a\xae\xe2", "Кот"
	field := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(meant)), 0, 1},
		crc32.ChecksumIEEE([]byte(stored)))
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range []string{stored, "renamed"} {
		_, err := archive.CreateHeader(&zip.FileHeader{Name: name, Extra: append(field, meant...)})
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	work, err := At(save(t, packed.String())).Read(hasPlayer)
	require.NoError(t, err)
	assert.Equal(t, []string{"renamed", meant}, work.Files.Names())
}

func downloadOf(tb testing.TB, pattern string, students int) (path string) {
	tb.Helper()
	var files []string
	for n := range students {
		for _, name := range []string{"player.py", "brain.py", "weights.json"} {
			files = append(files, fmt.Sprintf(pattern, n, name), strings.Repeat(fmt.Sprintf("%4d", n), 500))
		}
	}
	return save(tb, pack(tb, files...))
}

// BenchmarkReadClass compares reading a download of 1,000 students, files and all,
// with one of 100. The goal is at most 12, in time and in memory.
func BenchmarkReadClass(b *testing.B) {
	for system, pattern := range map[string]string{
		"Moodle":     "Student %d_%[1]d_assignsubmission_file/%s",
		"groups":     "Team %d-Ana_%[1]d_assignsubmission_file/%s",
		"Canvas":     "student%d_%[1]d_9%[1]d_%s",
		"Blackboard": "Rescue_user%d_attempt_2026-03-02-10-00-00_%s",
	} {
		b.Run(system, func(b *testing.B) {
			sizes, paths := [2]int{100, 1000}, [2]string{}
			for i, students := range sizes {
				paths[i] = downloadOf(b, pattern, students)
			}
			var took [2]time.Duration
			var allocated [2]uint64
			for b.Loop() {
				for i, path := range paths {
					var before, after runtime.MemStats
					runtime.ReadMemStats(&before)
					started := time.Now()
					for range sizes[1] / sizes[i] { // so that both meet as many collections
						require.Len(b, describe(b, ClassReader{}, path), sizes[i])
					}
					took[i] += time.Since(started)
					runtime.ReadMemStats(&after)
					allocated[i] += after.TotalAlloc - before.TotalAlloc
				}
			}
			b.ReportMetric(10*float64(took[1])/float64(took[0]), "x-time")
			b.ReportMetric(10*float64(allocated[1])/float64(allocated[0]), "x-memory")
		})
	}
}
