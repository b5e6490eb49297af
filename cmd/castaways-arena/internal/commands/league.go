package commands

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

const defaultSeeds = 3

type leagueFlags struct {
	*contestFlags
	league league.League
	maps   []string
	format cli.Format
}

func leagueCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "league GAME [PLAYER...] [--class DIR|ZIP] --out DIR",
		Short: "Run a championship, or resume one",
		Long: `Run a championship and print its standings. Every pair of players meets on every
map and seed, from both seats. Results and replays are kept in DIR as they
come: if the league is stopped in any way, the same command resumes it. With
--update it also admits new or changed players and more seeds, and keeps the
players that the command leaves out. There are no grades until all is played.`,
		Example: `  castaways-arena league rescue --class download.zip --reference hard --out results
  castaways-arena league rescue --class late.zip --reference hard --out results --update
  castaways-arena league race class/*.pl --map all --seeds 1 --out results --format csv
  parallel -q castaways-arena league tanks class/*.py --out results --jobs 1 --shard {}/4 ::: 1 2 3 4`,
		Args: arguments(1, -1),
	}
	f := &leagueFlags{contestFlags: addContestFlags(command, catalog), format: cli.Text}
	f.league = league.League{Seeds: defaultSeeds}
	flags := command.Flags()
	flags.StringVar(&f.league.Dir, "out", "", "`DIR` for the journal and the replays (required)")
	f.addMapsFlag(&f.maps)
	flags.TextVar(&f.league.Shard, "shard", jobs.Whole(),
		"play only part `K/N` of the matches, K from 1 to N, N up to 10000")
	flags.BoolVar(&f.league.NoRecord, "no-record", false, "keep no replays or logs, only the journal")
	flags.BoolVar(&f.league.Update, "update", false,
		"admit new or changed players and more seeds to the league in DIR, and play only what is missing")
	flags.StringArrayVar(&f.league.Drop, "drop", nil,
		"take the player of this `NAME` or id out of the league, in an --update; may be repeated")
	f.addClassFlag()
	flags.StringArrayVar(&f.entrants.References, "reference", nil,
		"a `PLAYER` that all meet, but that is not ranked or graded; may be repeated")
	addFixedSeedFlag(command, &f.league.FirstSeed, "the first seed, which a class should not know")
	cli.IntFlag(command, &f.league.Seeds, "seeds", 1, league.MaxMatches/2, "seeds on each map")
	addJobsFlag(command, &f.league.Jobs)
	cli.FormatFlag(command, &f.format, cli.Text, cli.CSV, cli.JSON)
	command.RunE = func(_ *cobra.Command, args []string) error { return f.run(args[0], args[1:]) }
	return command
}

func (f *leagueFlags) run(gameName string, args []string) error {
	r, err := f.catalog.referee(gameName)
	if err != nil {
		return err
	}
	f.entrants.Known, f.entrants.AsBefore = f.league.Past()
	players, err := f.players(r, args)
	if err != nil {
		return err
	}
	f.league.Update = f.league.Update || len(f.league.Drop) > 0
	switch players, err = f.league.Roster(players, r.Bots); {
	case err != nil:
		return err
	case len(players) < 2 && len(f.entrants.Known) > 0 && !f.league.Update:
		return cli.Usagef("%s holds a league of %d players; add --update to keep those that this command leaves out",
			f.league.Dir, len(f.entrants.Known))
	case len(players) == 1 && players[0].Submission != nil && len(f.entrants.Classes) == 0:
		return cli.Usagef("a league takes 2 to %d players, not 1; if %q holds a whole class, put --class before it",
			league.MaxPlayers, players[0].Name)
	case len(players) < 2 || len(players) > league.MaxPlayers:
		return cli.Usagef("a league takes 2 to %d players, not %d", league.MaxPlayers, len(players))
	case f.league.Dir == "":
		return cli.Usagef("--out DIR is required: the results are kept there")
	}
	maps, err := chosenMaps(r, f.maps)
	if err != nil {
		return err
	}
	f.results = f.league.Dir
	if err := f.withContest(r, players, 2, maps, f.play); err != nil {
		return err
	}
	if f.league.Shard != jobs.Whole() {
		f.command.PrintErrf("shard %v is complete; 'castaways-arena standings' merges the shards\n", f.league.Shard)
		return nil
	}
	standings, err := league.ReadStandings(f.league.Dir)
	if err != nil {
		return err
	}
	if err := printStandings(f.command, f.format, standings); err != nil || f.format != cli.Text {
		return err
	}
	f.command.PrintErrf("\nGrades for a spreadsheet: castaways-arena standings %s --format csv > grades.csv\n"+
		"For Moodle or Canvas:     castaways-arena standings %[1]s --gradebook SHEET.csv > filled.csv\n"+
		"Web pages for the class:  castaways-arena site %[1]s --out site\n", asArgument(f.league.Dir))
	return nil
}

func (f *leagueFlags) play(ctx context.Context, contest *referee.Contest) error {
	for _, note := range oddities(contest) {
		f.warn(note)
	}
	f.league.Contest, f.league.Notes = contest, f.command.ErrOrStderr()
	err := f.league.Run(ctx)
	if ctx.Err() != nil {
		f.command.PrintErrln("The finished matches are kept: the same command resumes the league.")
	}
	return err
}
