package league

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheLastVersionInAnOlderJournalIsTodaysPlayer(t *testing.T) {
	for name, c := range map[string]struct {
		versions []identity
		same     []bool // as the last
	}{
		"no digest":        {[]identity{{}, {Beside: "f"}}, []bool{true}},
		"data is new":      {[]identity{{Modules: "none"}, {Beside: "f"}}, []bool{true}},
		"filled in":        {[]identity{{}, {Modules: "a"}, {Beside: "f"}}, []bool{true, true}},
		"updated before":   {[]identity{{}, {Modules: "a"}, {Modules: "b"}, {Beside: "f"}}, []bool{false, false, true}},
		"updated since":    {[]identity{{Modules: "a"}, {Beside: "f"}, {Beside: "g"}}, []bool{false, false}},
		"never resumed":    {[]identity{{Modules: "a"}, {Modules: "b"}}, []bool{false}},
		"modules withheld": {[]identity{{Modules: "a"}, {Beside: "none"}}, []bool{false}},
	} {
		m := playerVersions{}
		for _, version := range c.versions {
			m.learn(plan{Players: []identity{version}})
		}
		migrated := m.apply(plan{Players: c.versions}).Players
		for i, want := range c.same {
			assert.Equal(t, want, migrated[i].sameProgram(migrated[len(c.same)]), "%s: version %d", name, i)
		}
	}
}
