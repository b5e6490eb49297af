package room

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
)

// Limits on the chat.
const (
	maxRemarkLength = 80 // letters
	keptRemarks     = 3
	remarksAtOnce   = 3 // from one guest, and then one in each
	remarkGap       = 2 * time.Second
)

// remark is a line of the chat.
type remark struct {
	number     int // 1 for the room's first
	from       *guest
	name, text string
}

func newVoice() *rate.Limiter { return rate.NewLimiter(rate.Every(remarkGap), remarksAtOnce) }

// talkChoice leaves the guest ready, if they are: a round does not wait for talk.
func (v *Visit) talkChoice() ui.Choice {
	return ui.Choice{Key: "t", Label: v.session.Words().Phrase("talk"), Do: v.talk}
}

func (v *Visit) talk() {
	words := v.session.Words()
	p := &prompt{visit: v, title: words.Phrase("To everybody in the room")}
	send := func(text string) {
		if text != "" && !v.voice.AllowN(v.loop.Now(), 1) {
			p.title = words.Phrase("Not so fast") // and the line stays, to be sent in a moment
			return
		}
		if text != "" {
			v.room.change(func() { v.room.say(v.guest, text) })
		}
		v.loop.Pop()
	}
	p.form = ui.NewLineForm(words, ui.Question{
		Label: words.Phrase("Say"), MaxLength: maxRemarkLength, Verb: words.Phrase("send"),
		Answer: send, Cancel: v.loop.Pop,
	})
	v.loop.Push(p)
}

// say signs a line with the name that the guest has in the lobby, so that nobody speaks as another.
func (r *room) say(g *guest, text string) {
	name := g.name(0)
	if seats := r.lineUp(); slices.ContainsFunc(seats, func(s seat) bool { return s.guest != g && s.Name == name }) {
		name = fmt.Sprintf("%s (%d)", name, g.arrival)
	}
	r.remarks++
	r.chat = append(r.chat[max(len(r.chat)-keptRemarks+1, 0):], remark{r.remarks, g, name, text})
}

// chatLines lays out some remarks. A wrapped line is indented, so it cannot pass for a new one.
func (v *Visit) chatLines(chat []remark, theme ui.Theme, width int) (lines []grid.Line) {
	const indent = "  "
	for _, said := range chat {
		ink := theme.Gold
		if said.from == v.guest {
			ink = theme.Faint
		}
		wrapped := grid.Line{ink.Say(said.name + ": "), theme.Strong.Say(said.text)}.Wrap(width - len(indent))
		for i, line := range wrapped {
			if i > 0 {
				line = slices.Insert(line, 0, theme.Plain.Say(indent))
			}
			lines = append(lines, line)
		}
	}
	return lines
}
