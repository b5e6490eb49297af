package play

import (
	"math"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const (
	cardWidth       = 64 // unless a line needs more
	leastBannerRows = 4
	mostBannerRows  = 17
	roomyHeight     = 40 // a window that shows most of the sea between the headline and the card
)

// celebrate draws the headline in large letters at the top, and at the bottom a card with the
// scores, the awards, the news and what keys to press. The best moment can be seen between them.
func (p painter) celebrate(g *grid.Grid, e *Ending, choices *ui.Choices) {
	width, height := g.Size()
	headline, face := p.headline(e), 0
	rival, remark := p.lastWord(e)
	outer := p.cardWidth(e, choices, width)
	if rival != "" && p.Pixels && width >= cardWidth+ui.PortraitWidth+2 {
		face = ui.PortraitWidth + 2
		outer = min(outer+face, width)
	}
	inner := outer - 4 - face
	hintRows, bannerRows := choices.Height(p.Keys, inner), min(max(height/4, leastBannerRows), mostBannerRows)
	lines := p.card(e, headline, remark, hintRows, inner, height-1-leastBannerRows-2, height/4)
	cardHeight := max(len(lines), min(face, ui.PortraitHeight)) + 2

	p.Banner(g, grid.Rect(0, 1, width, min(bannerRows, height-1-cardHeight)), headline.word)
	panel := p.Panel(g, grid.Rect((width-outer)/2, height-cardHeight, outer, cardHeight), p.Strong.Say(p.title(e)))
	if face > 0 {
		panel = panel.Portrait(rival)
	}
	panel.CentreLines(0, lines)
	choices.Draw(panel, p.Keys)
}

// standAside draws no more of the card than the verdict, the news and the keys, so that the sea can be watched.
func (p painter) standAside(g *grid.Grid, e *Ending, choices *ui.Choices) {
	width, height := g.Size()
	outer, top := p.cardWidth(e, choices, width), p.headline(e)
	lines := slices.Concat(grid.Line{top.word.Style.Say(top.sentence)}.Wrap(outer-4), p.news(e, outer-4))
	lines = lines[:min(len(lines), height/2)]
	rows := len(lines) + choices.Height(p.Keys, outer-4) + 2
	title := p.Gold.Say(p.Words.Phrase("The best moment"))
	panel := p.Panel(g, grid.Rect((width-outer)/2, height-rows, outer, rows), title)
	panel.CentreLines(0, lines)
	choices.Draw(panel, p.Keys)
}

func (p painter) cardWidth(e *Ending, choices *ui.Choices, most int) int {
	return min(max(cardWidth, grid.Width(e.Share)+4, grid.Width(e.Remark)+4, choices.Width(p.Keys)+4), most)
}

// lastWord returns the best-placed rival that has anything to say about a race, and what that is.
func (p painter) lastWord(e *Ending) (rival bots.Level, remark grid.Line) {
	winner, won := e.winner()
	if !won || len(e.Plan.Seats) != len(e.Names) { // a replay does not say who was a rival
		return "", nil
	}
	for _, player := range e.ranking() {
		rival = e.Plan.Seats[player].Rival
		if lines, speaks := ui.LinesOf(p.Words, rival); speaks {
			line := lines.Lost
			if player == winner {
				line = lines.Won
			}
			return rival, grid.Line{p.Players[player].Say(e.Names[player] + ": "), p.Plain.Say(line)}
		}
	}
	return "", nil
}

func (p painter) title(e *Ending) string {
	switch series, title := e.Series, Title(p.Words, e.Plan); {
	case series.BestOf > 1:
		return p.Words.Phrase("Round %d, best of %d", series.Rounds, series.BestOf)
	case title != "" || series.Rounds == 0:
		return title
	default:
		return p.Words.Phrase("Round %d", series.Rounds)
	}
}

// card returns at most so many lines, the last of them blank for the hints.
// It has gaps only while it is within a roomy number of them. Where rows are short, the awards go first.
func (p painter) card(e *Ending, top headline, remark grid.Line, hintRows, width, rows, roomy int) []grid.Line {
	head := grid.Line{top.word.Style.Say(top.sentence)}.Wrap(width)
	if len(e.View.Boats) > 1 {
		head = append(head, ui.Flow(p.scores(e, width), p.Plain.Say("   "), width)...)
	}
	news, keys := append(p.news(e, width), remark.Wrap(width)...), make([]grid.Line, hintRows)
	awards := p.awardLines(e, width)
	awards = awards[:min(len(awards), max(rows-len(head)-len(news)-len(keys), 0))]

	spare := rows - len(head) - len(awards) - len(news) - len(keys)
	news = news[:max(len(news)+min(spare, 0), 0)]
	lines := head
	for _, part := range [][]grid.Line{awards, news, keys} {
		if len(part) > 0 && spare > max(rows-roomy, 0) {
			lines, spare = append(lines, nil), spare-1
		}
		lines = append(lines, part...)
	}
	return lines
}

// scores returns a name and a score for each boat, the best first.
func (p painter) scores(e *Ending, width int) (scores []grid.Line) {
	for _, player := range e.ranking() {
		score := p.Strong.Sayf(" %d", e.View.Boats[player].Score)
		scores = append(scores, grid.Line{p.Name(player, e.Names[player], width/2-8), score})
	}
	return scores
}

func (p painter) awardLines(e *Ending, width int) []grid.Line {
	table := grid.Table{Columns: []grid.Column{{}, {Shrink: true}, {}}}
	for _, given := range e.awards(p.Words) {
		title, reason := p.Gold.Say(p.Either("◆ ", "+ ")+given.Title), p.Plain.Say(given.Reason)
		if len(e.Names) == 1 {
			table.Columns = table.Columns[:2]
			table.AddSpans(title, reason)
		} else {
			table.AddSpans(title, p.Players[given.Player].Say(e.Names[given.Player]), reason)
		}
	}
	return table.Layout(width)
}

// news returns what has come of the round, the most pressing first.
func (p painter) news(e *Ending, width int) (lines []grid.Line) {
	add := func(style grid.Style, text string) { lines = append(lines, grid.Line{style.Say(text)}.Wrap(width)...) }
	add(p.Alarm, e.Warning)
	if e.View.Contested() && (e.Series.Rounds > 1 || e.Series.BestOf > 1) {
		lines = append(lines, p.wins(e, width)...)
	}
	add(p.Strong, e.Remark)
	for _, note := range e.Notes {
		add(p.Good, note)
	}
	add(p.Plain, e.Share)
	return lines
}

func (p painter) wins(e *Ending, width int) []grid.Line {
	parts := []grid.Line{{p.Faint.Say(p.Words.Phrase("Wins:"))}}
	for player, name := range e.Names {
		wins := p.Strong.Sayf(" %d", e.Series.Wins[player])
		parts = append(parts, grid.Line{p.Name(sim.Player(player), name, width/2-8), wins})
	}
	if e.Series.Draws > 0 {
		parts = append(parts, grid.Line{p.Faint.Say(p.Words.Plural(e.Series.Draws, "%d draw", "%d draws"))})
	}
	return ui.Flow(parts, p.Plain.Say("  "), width)
}

// confettiTime is how long confetti falls.
const confettiTime = 5 * time.Second

// confetti draws paper that has been falling for a time, mostly in one colour.
func (p painter) confetti(g *grid.Grid, color grid.Color, falling time.Duration) {
	width, height := g.Size()
	colors := []grid.Color{color, p.Strong.Fg, color, p.Gold.Fg, color, p.Good.Fg, color, p.Alarm.Fg}
	for piece := range width {
		// Multiples of irrational numbers spread evenly, and need no generator.
		spread := func(by float64) float64 { return math.Mod(float64(piece)*by, 1) }
		seconds := falling.Seconds() - 2*spread(math.Phi)
		fallen := seconds / (1.8 + spread(math.Sqrt2))
		if fallen < 0 || fallen >= 1 {
			continue
		}
		x := piece + int(math.Round(1.5*math.Sin(5*seconds+float64(piece))))
		y, color := 2+int(fallen*float64(2*height-2)), colors[piece%len(colors)]
		if p.Pixels {
			g.Plot(x, y, color)
		} else if piece%3 == 0 {
			g.Set(x, y/2, grid.Cell{Glyph: "*", Style: grid.Style{Fg: color, Bg: g.At(x, y/2).Bg, Bold: true}})
		}
	}
}
