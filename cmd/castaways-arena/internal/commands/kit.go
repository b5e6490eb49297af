package commands

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
)

func kitCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "kit GAME LANGUAGE DIR",
		Short: "Write a starter player",
		Long: `Write a small, commented player that already works into DIR, and print the
command that plays it. No file is ever overwritten. The protocol is described in
docs/players.md; 'castaways-arena --help' says where that is.

The games and their languages:
`,
		Example: "  castaways-arena kit rescue python mine",
		Args:    arguments(3, 3),

		ValidArgsFunction: catalog.completeKit,
	}
	for _, g := range catalog.games() {
		command.Long += fmt.Sprintf("\n  %-8s%s", g.Name, strings.Join(languages(g), ", "))
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		g, err := catalog.game(args[0])
		if err != nil {
			return err
		}
		kit, err := find(g.Kits, "LANGUAGE for "+g.Name, args[1],
			func(k game.Kit) string { return k.Language })
		if err != nil {
			return err
		}
		written, err := writeKit(args[2], kit)
		if err != nil {
			return err
		}
		command.PrintErrf("Wrote %s. To try it:\n", strings.Join(written, ", "))
		play := cmp.Or(kit.Play, "castaways-arena match "+g.Name+" %s easy")
		_, err = fmt.Fprintf(command.OutOrStdout(), play+"\n", asArgument(filepath.Join(args[2], kit.File)))
		return err
	}
	return command
}

func languages(g game.Game) (names []string) {
	for _, kit := range g.Kits {
		names = append(names, kit.Language)
	}
	return names
}

// writeKit writes all of a kit's files, or none if one of them is there already.
func writeKit(dir string, kit game.Kit) (paths []string, _ error) {
	for _, file := range kit.Files() {
		path := filepath.Join(dir, file.Name)
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			return nil, cli.Usagef("%s already exists, and was left as it is; choose another folder", path)
		}
		paths = append(paths, path)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for i, file := range kit.Files() {
		kind := files.Kind{Name: "empty", Is: files.Never}
		if err := files.Write(paths[i], kind, []byte(file.Source)); err != nil {
			return nil, err
		}
	}
	return paths, nil
}
