// Package battle is the commands of the winnable battle: check, solve,
// simulate and play. Each is a thin layer over the packages beneath this one.
package battle

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// Command returns "battle" and its subcommands.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "battle",
		Short: "Check, solve, simulate or play a turn-based battle",
		Long: `A priest (P), a bard (B) and a necromancer (N) fight one or two enemies (E, F).
The first enemy to move begins a ritual, and three of its turns later every hero
dies. Initiative fixes the order of turns, which is written like EPNB.`,
		Example: `  castaways-arena battle play
  castaways-arena battle solve --enemy-hp 60`,
	}
	command.AddCommand(checkCommand(), solveCommand(), simulateCommand(), playCommand())
	return command
}

// report is a command's result, whose fields are its JSON.
type report interface{ writeText(w io.Writer) }

func write(w io.Writer, format cli.Format, r report) error {
	if format == cli.JSON {
		return json.NewEncoder(w).Encode(r)
	}
	text := bufio.NewWriter(w) // keeps the first error for Flush
	r.writeText(text)
	return text.Flush()
}

// eachOrder runs one job for each order, several at a time and with a progress
// bar. The results are in the sequence of the jobs.
func eachOrder[Job, Result any](progress io.Writer, jobs []Job, run func(Job) Result) []Result {
	const maxAtOnce = 8 // bounds memory: the largest battle takes some tens of megabytes to search
	bar := cli.NewProgress(progress, "turn orders", len(jobs))
	defer bar.Close()

	results := make([]Result, len(jobs))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxAtOnce))
	for i, job := range jobs {
		group.Go(func() error {
			results[i] = run(job)
			bar.Add(1)
			return nil
		})
	}
	_ = group.Wait() // no job fails
	return results
}

// thousands writes a number with commas.
func thousands(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// someOrders says how many of all the orders are meant, and which if they are few.
func someOrders(some []rules.Order, all int) string {
	const few = 6
	text := fmt.Sprintf("%d of %s", len(some), story.Count(all, "order", "orders"))
	if 0 < len(some) && len(some) <= few {
		text += ": " + strings.Trim(fmt.Sprint(some), "[]")
	}
	return text
}
