package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/adrg/xdg"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

// fileVersion is the newest format of the rules file.
const fileVersion = 1

// Dir returns the folder of the user's settings, which need not exist.
func Dir() string { return filepath.Join(xdg.ConfigHome, "castaways") }

// ApplyFile reads a rules file over the settings. Its errors exit with 2.
func (s *Settings) ApplyFile(path string) error {
	settings, err := tomlfile.Read(path, fileVersion, ruleKeys())
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return cli.Usagef("cannot read the rules file: %w", err)
	} else if err != nil {
		return cli.Usagef("%w", err)
	}
	for _, setting := range settings {
		s.origins[setting.Key] = origin{source: byFile, setting: setting}
		setting.NumberThat(constant(setting.Key).Allowed(), func(value float64) bool {
			return s.Rules.Set(setting.Key, value) == nil
		})
	}
	if err := settings.Err(); err != nil {
		return cli.Usagef("%w", err)
	}
	return nil
}

// applyUsersFile reads the user's own rules file, if there is one.
func (s *Settings) applyUsersFile() error {
	if err := s.ApplyFile(filepath.Join(Dir(), "rules.toml")); !files.IsMissing(err) {
		return err
	}
	return nil
}

// RulesFile returns the text of a commented file that loads as the same rules.
func RulesFile(rules sim.Rules) string {
	var text strings.Builder
	text.WriteString("# The rules of Castaways. A key that is left out keeps its default.\n")
	text.WriteString("# Lengths are in units: a column is 1 unit wide, and a row is 2 units tall.\n")
	fmt.Fprintf(&text, "%s = %d\n", tomlfile.VersionKey, fileVersion)

	var current string
	for _, c := range rules.Constants() {
		table, name, _ := strings.Cut(c.Key, ".")
		if table != current {
			current = table
			fmt.Fprintf(&text, "\n[%s]\n", table)
		}
		fmt.Fprintf(&text, "\n# %s (%s).\n# Allowed: %s. Default: %s.\n%s = %s\n",
			c.Doc, c.Unit, c.Allowed(), number(c.Default), name, number(c.Value))
	}
	return text.String()
}

// number writes the fewest digits that read back as the same value.
func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
