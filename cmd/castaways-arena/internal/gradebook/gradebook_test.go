package gradebook

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
)

var (
	odile = league.Row{Rank: 1, Name: "Odile Quill", ID: "101", Share: 1, Pseudonym: "Merry Tern"}
	joao  = league.Row{
		Rank: 2, Name: "João Reis", ID: "102", Share: 2.0 / 3, Pseudonym: "Bold Auk", Played: 4, Forfeits: 1,
		FirstForfeit: &league.Forfeit{Reason: `in <module>, "x"`},
	}
	both = []league.Row{odile, joao}
)

const (
	english = `Identifier,"Full name",Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 101","Odile Quill",,20.00,-,"Well
done."
"Participant 103","Tobin Marsh",,20.00,-,
"Participant 102","João Reis",1.00,20.00,-
`
	portuguese = "Identificador;Nome completo;Nota;Nota máxima\r\nParticipante101;Odile Quill;;100\r\n" +
		"Participante102;João Reis;;100\r\n"
	canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Rescue (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,"1,000.00",(read only)
"Quill, Odile",101,007,,A,4.00,,80.00
"Reis, João",102,,,A,,,
"Student, Test",9,,,A,,,`
	groups = `Identifier,Full name,Group,Grade,Maximum Grade
Participant 7,Ana Lima,Seals,,10
Participant 8,Bia Reis,Otters: A_1,,10
Participant 9,Caio Melo,Otters: A_1,,10
Participant 10,Davi Sato,Default group,,10
`
)

func filled(t *testing.T, sheet, column string, players ...league.Row) string {
	t.Helper()
	text, err := fill([]byte(sheet), column, players)
	require.NoError(t, err)
	return text
}

func TestMoodlesWorksheetGetsGradesAndFeedbackAndNothingElseChanges(t *testing.T) {
	want := `Identifier,"Full name",Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 101","Odile Quill",20.00,20.00,-,"Well
done. Rank 1 of 2. On the site: Merry Tern."
"Participant 103","Tobin Marsh",,20.00,-,
"Participant 102","João Reis",13.33,20.00,-,"Rank 2 of 2. On the site: Bold Auk. ` +
		`Forfeited 1 of 4 matches: in &lt;module&gt;, ""x"""` + "\n"
	assert.Equal(t, want, filled(t, english, "", both...))
	assert.Equal(t, want, filled(t, want, "", both...), "a second filling")
	assert.Equal(t, want, filled(t, "Grades, 2nd term\n\n"+english, "", both...), "below a title")
}

func TestASheetKeepsItsSeparatorAndItsDecimalMarkInAnyEncoding(t *testing.T) {
	want := strings.NewReplacer("Quill;;", "Quill;100,00;", "Reis;;", "Reis;66,67;").Replace(portuguese)
	assert.Equal(t, want, filled(t, portuguese, "", both...))
	windows, _ := charmap.Windows1252.NewEncoder().String(portuguese)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(portuguese)
	for _, saved := range []string{byteOrderMark + portuguese, windows, wide} {
		assert.Equal(t, byteOrderMark+want, filled(t, saved, "", both...))
	}
	asDownloaded := strings.NewReplacer(";100", `,"100,00"`, ";", ",").Replace(portuguese)
	assert.Contains(t, filled(t, asDownloaded, "", both...), `Reis,"66,67","100,00"`)
}

func TestCanvasGetsOneColumnFilled(t *testing.T) {
	want := strings.NewReplacer("4.00,,", "4.00,1000.00,", "102,,,A,,", "102,,,A,,666.67").Replace(canvas)
	assert.Equal(t, want, filled(t, canvas, "rescue", both...))
	assert.Equal(t, want, filled(t, canvas, "Rescue (8)", both...))
	assert.Contains(t, filled(t, strings.Replace(canvas, ",102,", ",102.0,", 1), "Rescue", both...), "666.67")
	byName := league.Row{Name: "joao_reis", Share: joao.Share}
	assert.Equal(t, want, filled(t, canvas, "Rescue", odile, byName))
}

func TestEveryMemberGetsTheGroupsGradeAndNobodyThatOfItsNumber(t *testing.T) {
	otters, others := league.Row{Name: "Otters A 1", ID: "7", Share: 1}, league.Row{Name: "Default group", Share: 0.5}
	want := strings.NewReplacer("A_1,,", "A_1,10.00,", "group,,", "group,5.00,").Replace(groups)
	assert.Equal(t, want, filled(t, groups, "", otters, others))
	assert.Equal(t, want, filled(t, groups, "", league.Row{Name: "x", Members: []string{"8", "9"}, Share: 1}, others))
}

func TestWhatIsInDoubtIsAnErrorThatNamesIt(t *testing.T) {
	for _, c := range []struct {
		sheet, column, want string
		players             []league.Row
	}{
		{english, "", `no row for "Otters" (id "101")`, []league.Row{{Name: "Otters", ID: "101"}}},
		{english, "", `no row for "Team Quill"`, []league.Row{{Name: "Team Quill", ID: "101"}}},
		{english, "", `line 2 could be "Odile Quill" (id "101") or "odile quill"`,
			[]league.Row{odile, {Name: "odile quill"}}},
		{strings.Replace(english, "Tobin Marsh", "Odile Quill", 1), "", `"Odile Quill" could be line 2 or line 4`,
			[]league.Row{{Name: "Odile Quill"}}},
		{strings.Replace(english, "20.00", "-", 1), "", "line 2: the maximum grade must be a number", both},
		{english + `"open`, "", "line 6", both},
		{english, "Rescue", "leave out --column", both},
		{canvas, "", `one of its assignments: "Essay (7)", "Rescue (8)"`, both},
		{canvas, "Current Score", `not "(read only)"`, both},
		{"", "", "to a new file", both},
		{"name,grade\n", "", "neither Moodle's", both},
	} {
		_, err := fill([]byte(c.sheet), c.column, c.players)
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzFillingTwiceIsFillingOnce(f *testing.F) {
	for _, sheet := range []string{english, portuguese, strings.Replace(canvas, "Essay (7)", "Notes", 1), groups} {
		f.Add([]byte(sheet))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if once, err := fill(data, "", both); err == nil {
			assert.Equal(t, once, filled(t, once, "", both...))
		}
	})
}
