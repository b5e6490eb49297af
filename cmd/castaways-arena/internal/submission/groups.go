package submission

import (
	"fmt"
	"slices"
	"strings"
)

// joinMoodleGroups makes one submission of the copies that older Moodles give the members of a group, as
// "Otters-Ana Lima" and "Otters-Bo Chen". People have hyphens too, so every name must have
// one, and a group is the shortest beginning whose bearers all handed in the same files.
func (c *Class) joinMoodleGroups() {
	isPlain := func(s Submission) bool { return s.ID == "" || s.ID == s.Name || !strings.Contains(s.Name, "-") }
	if len(c.Students) < 2 || slices.ContainsFunc(c.Students, isPlain) {
		return
	}
	type group struct {
		members []string
		digest  string
		differs bool
	}
	groups := map[string]group{}
	for _, s := range c.Students {
		digest := s.digest()
		for _, name := range beginnings(s.Name) {
			g, seen := groups[name]
			groups[name] = group{append(g.members, s.ID), digest, g.differs || seen && g.digest != digest}
		}
	}

	var joined []Submission
	for _, s := range c.Students {
		names := beginnings(s.Name)
		at := slices.IndexFunc(names, func(name string) bool { return !groups[name].differs })
		switch {
		case at < 0 || len(groups[names[at]].members) == 1:
			joined = append(joined, s)
		case groups[names[at]].members[0] == s.ID:
			s.Name, s.ID, s.Group, s.Members = names[at], "", true, groups[names[at]].members
			joined = append(joined, s)
		}
	}
	if len(joined) < len(c.Students) {
		c.Doubts = append(c.Doubts, fmt.Sprintf(
			"its %d folders play as %d: those named GROUP-MEMBER with the same files are taken for one group's",
			len(c.Students), len(joined)))
	}
	c.Students = joined
}

// joinCanvasGroups makes one submission of the copies that Canvas gives the members of a group
// who are graded one by one. Theirs is one upload, and so has one number.
func (c *Class) joinCanvasGroups() {
	bearers, places := map[int64]int{}, map[string]int{}
	for _, s := range c.Students {
		bearers[s.serial]++
	}
	var joined []Submission
	for _, s := range c.Students {
		if s.serial > 0 && bearers[s.serial] > 1 {
			upload := fmt.Sprint(s.serial, s.digest())
			if at, seen := places[upload]; seen {
				g := &joined[at]
				if !g.Group {
					g.Group, g.ID, g.Members = true, "", []string{g.ID}
				}
				g.Name, g.Members = g.Name+" + "+s.Name, append(g.Members, s.ID)
				continue
			}
			places[upload] = len(joined)
		}
		joined = append(joined, s)
	}
	c.Students = joined
}

// digest is the same for copies of one submission.
func (s Submission) digest() string {
	work, err := s.Read(func(Files) bool { return true })
	return fmt.Sprint(work.Files.Digest(), err)
}

// beginnings returns what comes before each hyphen of a name.
func beginnings(name string) (found []string) {
	for i := 1; i < len(name); i++ {
		if name[i] == '-' {
			found = append(found, name[:i])
		}
	}
	return found
}
