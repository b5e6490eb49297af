package seaflags

import (
	"errors"
	"io/fs"
	"syscall"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

// Settings are what the user asked for.
type Settings struct {
	Rules sim.Rules
	Seed  uint64

	origins map[string]origin // by key
}

// origin is where a constant was set, or the flag with which it could be.
type origin struct {
	source  source
	flag    string
	setting tomlfile.Setting
}

// source ranks the places that set a constant: a later one wins.
type source int

const (
	byDefault source = iota
	byFile
	byFlag
)

func defaults(seed uint64) Settings {
	return Settings{Rules: sim.DefaultRules(), Seed: seed, origins: map[string]origin{}}
}

// ReadFile returns the settings of a rules file alone. Its errors exit with 2.
func ReadFile(path string) (Settings, error) {
	s := defaults(0)
	if err := s.readFile(path); err != nil {
		return Settings{}, cli.Usagef("%w", err)
	}
	s.giveWay()
	return s, s.Explain(s.Rules.Validate())
}

// Load reads the rules file and applies the flags. Its errors exit with 2.
func (f *Flags) Load() (Settings, error) {
	s := defaults(f.seed)
	if err := f.applyFile(&s); err != nil {
		return Settings{}, cli.Usagef("%w", err)
	}
	for _, o := range f.overrides {
		if f.command.Flags().Changed(o.flag) {
			s.origins[o.key] = origin{source: byFlag, flag: o.flag}
			if err := s.Rules.Set(o.key, o.value()); err != nil {
				return Settings{}, s.Explain(err)
			}
		} else if s.origins[o.key].source == byDefault {
			s.origins[o.key] = origin{flag: o.flag}
		}
	}
	if f.noShip {
		s.Rules.Sea.ShipRadius, s.origins[shipKey] = 0, origin{source: byFlag, flag: "no-ship"}
	}
	s.giveWay()
	return s, s.Explain(s.Rules.Validate())
}

func (f *Flags) applyFile(s *Settings) error {
	if f.command.Flags().Changed("config") {
		return s.readFile(f.configPath)
	}
	if !f.personal {
		return nil
	}
	err := s.readFile(UserRulesPath())
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil // no file, or not even a folder for it
	}
	return err
}

// giveWay settles more passengers than the maximum in favour of whichever was
// set with more authority. If neither was, the rules stay invalid.
func (s *Settings) giveWay() {
	people := &s.Rules.Passengers
	if people.Initial <= people.Maximum {
		return
	}
	switch initial, maximum := s.origins[initialKey], s.origins[maximumKey]; {
	case initial.source > maximum.source:
		people.Maximum, s.origins[maximumKey] = people.Initial, initial
	case maximum.source > initial.source:
		people.Initial, s.origins[initialKey] = people.Maximum, maximum
	}
}

// Explain rewords a *sim.RuleError, such as sim.NewSea returns, to name the
// flag or the line at fault and to exit with 2. Other errors pass unchanged.
func (s Settings) Explain(err error) error {
	broken, ok := errors.AsType[*sim.RuleError](err)
	if !ok {
		return err
	}
	switch at := s.origins[broken.Key]; {
	case at.source == byFile:
		return cli.Usagef("%w", at.setting.Errorf("%s", broken.Problem))
	case at.flag == "" && broken.Key == shipKey:
		return cli.Usagef("%w (set it in a rules file, or use --no-ship)", broken)
	case at.flag == "":
		return cli.Usagef("%w (set it in a rules file)", broken)
	default:
		return cli.Usagef("--%s %s", at.flag, broken.Problem)
	}
}
