package commands

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/gradebook"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

func standingsCommand(catalog Catalog) *cobra.Command {
	format := cli.Text
	var sheet, column string
	var references []string
	command := &cobra.Command{
		Use:   "standings DIR...",
		Short: "Print a league's table, or fill in a gradebook",
		Long: `Print the table of a league, finished or not, from the journals in one or more
folders. Shards are merged, no match counts twice, and what is missing is reported.
DIR may also be the folder of 'drones serve --record'.

With --gradebook, print the course system's own sheet instead, with the grades
filled in: Moodle's grading worksheet, or Canvas's gradebook.`,
		Example: `  castaways-arena standings results
  castaways-arena standings from-lab1 from-lab2 --format csv > grades.csv
  castaways-arena standings results --gradebook gradebook.csv --column Rescue > filled.csv`,
		Args: arguments(1, -1),
		RunE: func(command *cobra.Command, dirs []string) error {
			switch flags := command.Flags(); {
			case sheet == "" && (flags.Changed("gradebook") || column != ""):
				return cli.Usagef("--gradebook must name the course system's sheet")
			case sheet != "" && format != cli.CSV && flags.Changed("format"):
				return cli.Usagef("--gradebook prints the sheet as CSV; leave out --format")
			}
			standings, _, err := catalog.readResults(command.Context(), dirs, references)
			if err != nil {
				return err
			}
			if sheet == "" {
				return printStandings(command, format, standings)
			}
			filled, err := gradebook.Fill(sheet, column, standings)
			if err != nil {
				return cli.Usagef("%w", err)
			}
			printWarnings(command, standings.Warnings())
			_, err = io.WriteString(command.OutOrStdout(), filled)
			return err
		},
	}
	cli.FormatFlag(command, &format, cli.Text, cli.CSV, cli.JSON)
	command.Flags().StringVar(&sheet, "gradebook", "", "print this `FILE` from Moodle or Canvas, filled in")
	command.Flags().StringVar(&column, "column", "", "in Canvas's gradebook, the assignment of this `NAME`")
	addDroneReferenceFlag(command, &references)
	return command
}

// addDroneReferenceFlag is for the drones, whose server admits anybody.
func addDroneReferenceFlag(command *cobra.Command, names *[]string) {
	command.Flags().StringArrayVar(names, "reference", nil,
		"give the drone of this `NAME` no rank or grade; may be repeated")
}

// readResults reads the folders of a league, or of a server that recorded its matches.
// The matches are read only if they are asked for, as a league can have millions.
func (c Catalog) readResults(
	ctx context.Context, args, references []string,
) (_ league.Standings, matches func() ([]league.Match, error), _ error) {
	dirs, err := expand(args)
	if err != nil {
		return league.Standings{}, nil, err
	}
	if replays := league.ReplaysIn(dirs); len(replays) > 0 {
		header, err := film.ReadHeader(replays[0])
		if err != nil {
			return league.Standings{}, nil, err
		}
		if g, err := c.game(header.Game); err == nil && g.ReadEnding != nil {
			standings, all, err := league.ReadFreeForAll(ctx, g, replays, references)
			return standings, func() ([]league.Match, error) { return all, nil }, err
		}
	}
	if len(references) > 0 {
		return league.Standings{}, nil, cli.Usagef("--reference is for drones here; give it to league --update")
	}
	standings, err := league.ReadStandings(dirs...)
	return standings, func() ([]league.Match, error) { return league.ReadMatches(dirs...) }, err
}

func printStandings(command *cobra.Command, format cli.Format, standings league.Standings) error {
	err := standings.Write(command.OutOrStdout(), format)
	printWarnings(command, standings.Warnings())
	return err
}

func printWarnings(command *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		command.PrintErrln("warning:", grid.Printable(warning))
	}
}
