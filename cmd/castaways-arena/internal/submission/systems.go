package submission

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// system is how a course system names what lies at the top of a download. Its
// pattern has some of the groups name, id, attempt, serial and file.
type system struct{ pattern *regexp.Regexp }

var (
	// Ana Lima_1001_assignsubmission_file/, which without folders goes on with _player.py.
	// The id is a participant's or a group's, and the default group has none.
	moodle = &system{regexp.MustCompile(`^(?P<name>.+?)(?:_(?P<id>[^_]+))?_assignsubmission_[^_]*(?:_(?P<file>.*))?$`)}

	// limaana_LATE_4101_90001_player.py, where 90001 counts all uploads. Anonymous marking leaves
	// out the name, and a group's may end in a small number, as in team_3.
	canvas = &system{regexp.MustCompile(`^(?:(?P<name>[^\p{Lu}\s.]+?(?:_\d\d?)?)_)?(?:LATE_|late_)?` +
		`(?P<id>\d+|anon_[[:alnum:]]+)_(?:(?P<serial>\d+)_(?P<file>.+)|text\.html|link\.html)$`)}

	// Rescue_alima_attempt_2026-03-02-10-00-00_player.py, beside a receipt. The assignment's title comes first.
	blackboard = &system{regexp.MustCompile(
		`^(?P<name>.+?_.+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)$`)}
)

type author struct{ name, id string }

// label is what a name from a course system says.
type label struct {
	author
	system  *system
	file    string // as its author named it
	attempt string // a later one sorts higher
	serial  int64  // so does a later upload
}

func (s *system) read(name string) (_ label, matches bool) {
	match := s.pattern.FindStringSubmatch(name)
	if match == nil {
		return label{}, false
	}
	group := func(name string) string {
		if i := s.pattern.SubexpIndex(name); i >= 0 {
			return match[i]
		}
		return ""
	}
	serial, _ := strconv.ParseInt(group("serial"), 10, 64) // most systems have none
	who := author{tidyName(cmp.Or(group("name"), group("id"))), group("id")}
	return label{who, s, group("file"), group("attempt"), serial}, true
}

// readLabels returns the labels of the names at the top of a download, which all come from one system.
func readLabels(items []item, asBefore bool) map[string]label {
	tops := map[string]bool{}
	for _, found := range items {
		tops[topOf(found.name)] = true
	}
	for _, s := range []*system{moodle, blackboard, canvas} {
		labels := map[string]label{}
		for top := range tops {
			if l, matches := s.read(top); matches && (l.id != "" || !asBefore) {
				labels[top] = l
			}
		}
		if s == blackboard {
			dropTitle(labels, cmp.Or(titleByReceipt(items, labels), sharedTitle(labels)))
		}
		// People write names such as ana_2026_03_final.py too.
		byChance := s == canvas && (2*len(labels) < len(tops) || sharesID(labels))
		if asBefore || len(labels) > 0 && !byChance {
			return labels
		}
	}
	return nil
}

func sharesID(labels map[string]label) bool {
	names := map[string]string{}
	for _, l := range labels {
		if name, seen := names[l.id]; seen && name != l.name {
			return true
		}
		names[l.id] = l.name
	}
	return false
}

var receiptUser = regexp.MustCompile(`\A.*\((\S+)\)\s*\n`)

// titleByReceipt returns what comes before the user in Blackboard's names, as both may
// hold underscores. A receipt begins with a line such as "Name: Ana Lima (alima)".
func titleByReceipt(items []item, labels map[string]label) string {
	for _, found := range items {
		l, labelled := labels[found.name]
		if !labelled || l.file != "" || !found.mode.IsRegular() {
			continue
		}
		text, _ := new(reader).read(found) // the names themselves are the next best
		if user := receiptUser.FindSubmatch(text); user != nil && strings.HasSuffix(l.name, "_"+string(user[1])) {
			return strings.TrimSuffix(l.name, string(user[1]))
		}
		break
	}
	return ""
}

// sharedTitle returns what all names begin with, up to an underscore.
func sharedTitle(labels map[string]label) string {
	title, first := "", true
	for _, l := range labels {
		if first {
			title, first = l.name, false
		}
		for title == l.name || !strings.HasPrefix(l.name, title) {
			title = title[:strings.LastIndex(strings.TrimSuffix(title, "_"), "_")+1]
		}
	}
	return title
}

func dropTitle(labels map[string]label, title string) {
	for top, l := range labels {
		l.name = strings.TrimPrefix(l.name, title)
		l.id = l.name
		labels[top] = l
	}
}

// tidyName also joins each accent to its letter, which a Mac spells apart.
func tidyName(name string) string {
	return cmp.Or(norm.NFC.String(strings.Join(strings.Fields(name), " ")), "?")
}

// IsDownload reports whether a course system named the files, for more than one student.
func (f Files) IsDownload() bool { return f.checkOneAuthor(false) != nil }
