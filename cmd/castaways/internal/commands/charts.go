package commands

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

func chartsCommand() *cobra.Command {
	format := cli.Text
	command := &cobra.Command{
		Use:   "charts [NAME|FILE]",
		Short: "List the charts of the voyage, or print one to edit",
		Long: `List the charts of the voyage. With a NAME, print that chart as the commented TOML
file that it is; save it, change it, and play it with --chart. With a FILE, check
it and print it: a mistake is reported with its line.`,
		Example: `  castaways charts
  castaways charts first-strokes > mine.toml
  castaways play --chart mine.toml`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(chart.Names(), cobra.ShellCompDirectiveDefault),
	}
	cli.FormatFlag(command, &format, cli.Text, cli.JSON)
	command.RunE = func(_ *cobra.Command, args []string) error {
		out := command.OutOrStdout()
		if len(args) == 0 {
			return listCharts(out, format)
		}
		c, err := chart.Find(args[0])
		if err == nil {
			err = c.Flaw
		}
		if err != nil {
			return cli.Usagef("%w", err)
		}
		if format == cli.JSON {
			return json.NewEncoder(out).Encode(describeChart(c))
		}
		_, err = io.WriteString(out, c.Source)
		return err
	}
	return command
}

// chartEntry is a chart as other programs read it.
type chartEntry struct {
	Name     string   `json:"name"`
	Title    string   `json:"title"`
	Story    string   `json:"story"`
	Mode     sim.Mode `json:"mode"`
	Seed     uint64   `json:"seed"`
	Duration *float64 `json:"duration"` // in seconds; null if it is untimed
	Goal     int      `json:"goal"`
	Stars    struct {
		One [chart.MaxStars]int `json:"one"`
		Two [chart.MaxStars]int `json:"two"`
	} `json:"stars"`
}

func describeChart(c *chart.Chart) chartEntry {
	entry := chartEntry{
		Name: c.Name, Title: c.Title.In("en"), Story: c.Story.In("en"), Mode: c.Mode,
		Seed: c.Seed, Goal: c.Goal,
	}
	entry.Stars.One, entry.Stars.Two = c.StarGoals(1), c.StarGoals(2)
	if c.Seconds > 0 {
		entry.Duration = &c.Seconds
	}
	return entry
}

func listCharts(out io.Writer, format cli.Format) error {
	points := func(goals [chart.MaxStars]int) string {
		return fmt.Sprintf("%4d %4d %4d", goals[0], goals[1], goals[2])
	}
	var entries []chartEntry
	list := grid.NewTable(">", "Name", "Title", "Mode", ">Length", "Stars alone", "Stars for two")
	for i, c := range chart.All() {
		entry := describeChart(c)
		entries = append(entries, entry)
		length := "untimed"
		if c.Seconds > 0 {
			length = fmt.Sprintf("%g s", c.Seconds)
		}
		list.Add(i+1, c.Name, entry.Title, c.Mode, length, points(entry.Stars.One), points(entry.Stars.Two))
	}
	if format == cli.JSON {
		return json.NewEncoder(out).Encode(entries)
	}
	_, err := fmt.Fprint(out, list)
	return err
}
