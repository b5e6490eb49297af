// Package verdict says whether a player behaved, and if not, what it did wrong.
package verdict

import "fmt"

// Verdict is the referee's word on a player's conduct, whatever its score.
type Verdict string

// Any verdict but OK forfeits the match.
const (
	OK      Verdict = "ok"
	Timeout Verdict = "timeout" // it did not answer in time
	Crashed Verdict = "crashed" // its process failed
	Invalid Verdict = "invalid" // it broke the protocol, a limit or a rule
)

// Fault is an error for which a player is to blame. Any other error is the
// arena's own, and must cost no player a match.
type Fault struct {
	Verdict Verdict
	Reason  string // for the player's author to act on
	Log     string // what its build or its start printed, if it never got to a match
}

func (f *Fault) Error() string { return f.Reason }

// Because returns a Fault with this verdict.
func (v Verdict) Because(format string, args ...any) *Fault {
	return &Fault{Verdict: v, Reason: fmt.Sprintf(format, args...)}
}
