package commands

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/site"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
)

const maxSiteWarnings = 10

func siteCommand(catalog Catalog) *cobra.Command {
	var s site.Site
	var out string
	var references []string
	command := &cobra.Command{
		Use:   "site DIR... --out SITE",
		Short: "Publish a league as web pages, with replays",
		Long: `Write a league's standings, a cross-table, a page for each player and a replay of
each match, from the journals in one or more folders. Open SITE/index.html, or copy
SITE to any web host: the pages load nothing from elsewhere.
DIR may also be the folder of 'drones serve --record'.

Students of a --class appear under the pseudonyms that 'standings --format csv'
lists. Their names, and grades, logs and debugging notes, are left out unless you
ask for them. A second run redoes only what has changed.`,
		Example: `  castaways-arena site results --out site
  castaways-arena site from-lab1 from-lab2 --out site --title "Rescue, 2nd term" --grades`,
		Args: arguments(1, -1),
		RunE: func(command *cobra.Command, dirs []string) error {
			if out == "" {
				return cli.Usagef("--out must name a folder for the site")
			}
			s.Progress = command.ErrOrStderr()
			if err := catalog.readLeague(command.Context(), &s, dirs, references); err != nil {
				return err
			}
			return interrupt.Run(command.Context(), func(ctx context.Context) error {
				return publish(ctx, command, s, out)
			})
		},
	}
	command.Flags().StringVar(&out, "out", "", "write the pages to the folder `SITE`")
	command.Flags().StringVar(&s.Title, "title", "", "heading of the pages (default: named after the game)")
	command.Flags().BoolVar(&s.Names, "names", false, "show students' names, and what their programs wrote")
	command.Flags().BoolVar(&s.Grades, "grades", false, "show grades")
	command.Flags().BoolVar(&s.Logs, "logs", false, "show the logs that the league kept of players and their builds")
	command.Flags().BoolVar(&s.Notes, "notes", false, "show players' debugging notes in the replays")
	addDroneReferenceFlag(command, &references)
	_ = command.MarkFlagDirname("out") // fails only for a flag that is not there
	return command
}

func (c Catalog) readLeague(ctx context.Context, s *site.Site, dirs, references []string) error {
	standings, matches, err := c.readResults(ctx, dirs, references)
	if err != nil {
		return err
	}
	s.Standings = standings
	g, err := c.game(s.Standings.Game)
	if err != nil {
		return fmt.Errorf("the league is of %.40q, a game that this release does not have", s.Standings.Game)
	}
	s.Open, s.Title = g.Open, cmp.Or(s.Title, "The "+g.Name+" championship")
	s.Unit = g.Unit
	s.Matches, err = matches()
	return err
}

func publish(ctx context.Context, command *cobra.Command, s site.Site, out string) error {
	report, err := s.Write(ctx, out)
	if err != nil {
		return err
	}
	report.Warnings = cli.FirstFew(report.Warnings, maxSiteWarnings)
	printWarnings(command, append(s.Standings.Warnings(), report.Warnings...))
	_, err = fmt.Fprintf(command.OutOrStdout(),
		"%d matches: %d replays drawn, %d unchanged; %d files written.\nOpen %s\n",
		len(s.Matches), report.Drawn, report.Kept, report.Written, filepath.Join(out, "index.html"))
	return err
}
