package commands

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func kitCommand(catalog Catalog) *cobra.Command {
	command := &cobra.Command{
		Use:   "kit GAME LANGUAGE DIR",
		Short: "Write a starter player",
		Long: `Write a small, commented player that already works into DIR, and print the
command that plays it. No file is ever overwritten. The games and their languages:
`,
		Example: "  castaways-arena kit rescue python mine",
		Args:    arguments(3, 3),

		ValidArgsFunction: catalog.completeKit,
	}
	for _, title := range catalog.titles() {
		command.Long += fmt.Sprintf("\n  %-8s%s", title.Name, strings.Join(languages(title), ", "))
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		title, err := catalog.title(args[0])
		if err != nil {
			return err
		}
		kit, err := find(title.Kits, "LANGUAGE for "+title.Name, args[1], func(k game.Kit) string { return k.Language })
		if err != nil {
			return err
		}
		path := filepath.Join(args[2], kit.File)
		if err := writeKit(path, kit); err != nil {
			return err
		}
		command.PrintErrf("Wrote %s. To play it:\n", path)
		play := cmp.Or(kit.Play, "castaways-arena match "+title.Name+" %s easy")
		_, err = fmt.Fprintf(command.OutOrStdout(), play+"\n", shellWord(path))
		return err
	}
	return command
}

func languages(title game.Title) (names []string) {
	for _, kit := range title.Kits {
		names = append(names, kit.Language)
	}
	return names
}

func writeKit(path string, kit game.Kit) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return cli.Usagef("%s already exists, and was left as it is; choose another folder", path)
	} else if err != nil {
		return err
	}
	// The constraint only keeps a starter out of this module's own build.
	_, err = file.WriteString(strings.TrimPrefix(kit.Source, "//go:build ignore\n\n"))
	return errors.Join(err, file.Close())
}

// shellWord writes a path so that it can be pasted into a shell as one argument.
func shellWord(path string) string {
	path = filepath.ToSlash(path)
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if regexp.MustCompile(`^[\pL\pN_./:-]+$`).MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
