package drones

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
)

func mapCommand() *cobra.Command {
	var seed uint64
	var path string
	command := &cobra.Command{
		Use:   "map",
		Short: "Print the maze of a seed, or check a drawing of your own",
		Long: `Print the maze of a seed, or check a drawing of your own.

A drawing has up to 34 rows of up to 59 cells, all of one length:

  .  floor        $  coin      1 2 5  potion of 10, 20 or 50
  #  wall         =  ring      ? ! %  coin, potion or poison under a weak light
  O  pit          X  poison    ^>V<   a start, and the way it faces
  T  teleporter   ;  begins a comment`,
		Example: `  castaways-arena drones map --seed 7 > maze.txt
  castaways-arena drones map --map maze.txt`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			maze, err := loadMaze(path)
			if err != nil {
				return err
			}
			if maze == nil {
				command.PrintErrf("seed %d\n", seed)
				maze = rules.GenerateMaze(seed)
			}
			_, err = fmt.Fprint(command.OutOrStdout(), maze)
			return err
		},
	}
	cli.SeedFlag(command, &seed)
	command.Flags().StringVar(&path, "map", "", "print the drawing in this `FILE` as the server reads it")
	return command
}

// loadMaze reads the file of --map. Without one, the maze is nil.
func loadMaze(path string) (*rules.Maze, error) {
	if path == "" {
		return nil, nil
	}
	drawing, err := files.ReadText(path)
	if err != nil {
		return nil, cli.Usagef("--map: %w", err)
	}
	maze, err := rules.ParseMaze(drawing)
	if err != nil {
		return nil, cli.Usagef("%s: %w", path, err)
	}
	return maze, nil
}
