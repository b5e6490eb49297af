package site

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// entrant is a player as the pages show it.
type entrant struct {
	league.Row
	Number      int // in the cross-table, from 1
	IsReference bool
	Slug, Page  string
	Records     []record  // one for each entrant, itself too, in the order of the standings
	Outings     []meeting // its matches, if all play at once
}

// record is all the matches between two entrants, as one of them sees it.
type record struct {
	Opponent     *entrant
	For, Against int // points
	Meetings     []meeting
}

// meeting is one match, as one of its players sees it.
type meeting struct {
	Match      *match
	Own, Other *seat
}

type match struct {
	league.Match
	Seats           []*seat
	Animation, Page string   // empty if it has none
	LogTexts        []string // by seat
}

type seat struct {
	referee.Result
	Number  int
	Entrant *entrant
}

func (s Site) rows() []league.Row { return slices.Concat(s.Standings.Players, s.Standings.References) }

// arrange links the matches and the entrants to each other, under their published names. The league
// orders equals by their real names, so no order of its own is kept.
func (s Site) arrange(v veil) (entrants []*entrant, matches []*match) {
	byName := map[string]*entrant{}
	for i, row := range s.rows() {
		e := &entrant{Row: row, IsReference: i >= len(s.Standings.Players)}
		e.Name, e.Slug = v.names[row.Name], slug(v.names[row.Name])
		e.Page = playersFolder + "/" + e.Slug + ".html"
		entrants, byName[row.Name] = append(entrants, e), e
	}
	slices.SortFunc(entrants[:len(s.Standings.Players)], func(a, b *entrant) int {
		return cmp.Or(a.Rank-b.Rank, strings.Compare(a.Name, b.Name))
	})
	for i, e := range entrants {
		e.Number = i + 1
		for _, opponent := range entrants {
			e.Records = append(e.Records, record{Opponent: opponent})
		}
	}
	for _, played := range s.Matches {
		if slices.ContainsFunc(played.Players, func(r referee.Result) bool { return byName[r.Name] == nil }) {
			continue // admitted by a league that is running now
		}
		m := &match{Match: played}
		for i, result := range played.Players {
			own := &seat{result, i + 1, byName[result.Name]}
			own.Name, own.Reason = own.Entrant.Name, v.reason(result.Reason)
			m.Seats = append(m.Seats, own)
		}
		for i := range m.Seats {
			m.link(i, s.Standings.FreeForAll)
		}
		matches = append(matches, m)
	}
	return entrants, matches
}

// link adds the match to the page of the player in a seat.
func (m *match) link(place int, isFreeForAll bool) {
	own := m.Seats[place]
	if isFreeForAll {
		own.Entrant.Outings = append(own.Entrant.Outings, meeting{Match: m, Own: own})
		return
	}
	other := m.Seats[1-place]
	r := &own.Entrant.Records[other.Entrant.Number-1]
	r.For, r.Against = r.For+int(own.Points), r.Against+int(other.Points)
	at := len(r.Meetings)
	if place == 0 && at > 0 && r.Meetings[at-1].Match.Number == m.Number-1 && m.Number%2 == 0 {
		at-- // of a pair, seat 1 comes first
	}
	r.Meetings = slices.Insert(r.Meetings, at, meeting{m, own, other})
}

// path does not use the match's number, which changes when a league is updated.
func (m *match) path() string {
	first, second := m.Seats[0].Entrant.Slug, m.Seats[len(m.Seats)-1].Entrant.Slug
	return fmt.Sprintf("%s/%s_%s_%s_%d.html", matchesFolder, first, second, slug(m.Map), m.Seed)
}

// Forfeited reports whether the player broke a rule.
func (s *seat) Forfeited() bool { return s.Verdict != verdict.OK }

// Outcome is a word for how the player did.
func (s *seat) Outcome() string {
	switch {
	case s.Forfeited():
		return "forfeited"
	case s.Points == referee.Win:
		return "won"
	case s.Points == referee.Tie:
		return "tied"
	case s.Points == referee.Loss:
		return "lost"
	}
	return "unfinished"
}

// slug returns a name for a file that is safe anywhere, and that no other name has.
func slug(name string) string {
	const maxLetters = 24
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ToLower(name)))
	isBreak := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	words := strings.Join(strings.FieldsFunc(unaccented, isBreak), "-")
	return strings.TrimPrefix(fmt.Sprintf("%.*s-%.4x", maxLetters, words, sha256.Sum256([]byte(name))), "-")
}
