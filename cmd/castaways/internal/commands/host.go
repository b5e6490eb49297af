package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"runtime/debug"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/host"
	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/sim"
)

const listenVariable = "CASTAWAYS_LISTEN"

// hosting is one run of `castaways host`.
type hosting struct {
	*cobra.Command
	app     *app
	options host.Options
	format  cli.Format

	web, publicURL string // as given

	results, log *cli.Backlog
}

func hostCommand(a *app) *cobra.Command {
	h := &hosting{app: a, format: cli.Text, Command: &cobra.Command{
		Use:   "host",
		Short: "Let friends join from a link, or with ssh",
		Long: `Print a link and an ssh line to send. A friend opens the link in any browser, or
pastes the line into any terminal, and is in the lobby.

Both name the room. There is one, with a fresh random name, unless
--public is given. Guests get the game and nothing else of this machine.
At a terminal you play too. Without one this is a plain server, which logs to
standard error until it is told to stop.`,
		Example: `  castaways host
  castaways host --mode gale --duration 90s
  castaways host --chart pea-soup
  castaways host --web 127.0.0.1:8080 --public-url https://play.example.org
  castaways host --public --listen :2022 --format json > rounds.jsonl`,
		Args: cobra.NoArgs,
	}}
	const maxCount = 100_000
	o := &h.options
	o.Limits, o.MaxRooms = door.DefaultLimits(), host.DefaultMaxRooms
	var variableErr error
	o.Address, variableErr = defaultAddress()
	cli.AddressFlag(h.Command, &o.Address, "listen", "where to listen for ssh")
	h.Flags().StringVar(&h.web, "web", "",
		"where to listen for browsers: an `ADDRESS`, or off (default: the port after --listen's; off with --public)")
	h.Flags().StringVar(&h.publicURL, "public-url", "", "the `URL` at which a tunnel or a proxy shows the page")
	h.Flags().BoolVar(&o.Public, "public", false, "let any user name open or join a room")
	cli.FormatFlag(h.Command, &h.format, cli.Text, cli.JSON)
	cli.IntFlag(h.Command, &o.Limits.Connections, "max-connections", 1, maxCount, "connections at once")
	cli.IntFlag(h.Command, &o.Limits.PerAddress, "max-per-address", 1, maxCount, "connections at once from one address")
	cli.IntFlag(h.Command, &o.MaxRooms, "max-rooms", 1, maxCount, "rooms at once, with --public")
	flags := config.ForPlay(h.Command)
	h.Flag("mode").Usage += "; on a plain server, guests may change it unless given"
	h.Flag("duration").Usage = "length of a round in any mode: a `TIME` with its unit, from 1s to 1h"

	h.RunE = func(*cobra.Command, []string) error {
		if variableErr != nil && !h.Flags().Changed("listen") {
			return cli.Usagef("%w", variableErr)
		}
		if err := h.setUpWeb(); err != nil {
			return err
		}
		settings, err := flags.Load()
		if err != nil {
			return err
		}
		if err := h.setUp(settings); err != nil {
			return err
		}
		return h.run()
	}
	return h.Command
}

// inviter returns what the menu's "Invite a friend" does.
func inviter(s *profile.Session) func(sim.Setup) (screen.Screen, error) {
	return func(setup sim.Setup) (screen.Screen, error) {
		address, err := defaultAddress()
		if err != nil {
			return nil, err
		}
		return host.Invite(s, host.Options{
			Address: address, Web: beside(address), Setup: setup, FixedMode: true,
			Folder: s.Store.HostFolder(), Settings: menu.GuestSettings,
		})
	}
}

// defaultAddress returns where to listen without --listen, as the menu always does.
// If the variable is wrong, it returns the built-in address with the error.
func defaultAddress() (string, error) {
	given := cmp.Or(os.Getenv(listenVariable), host.DefaultAddress)
	address, err := cli.ParseAddress(given, host.DefaultAddress)
	if err != nil {
		return host.DefaultAddress, fmt.Errorf("%s=%q: %w", listenVariable, given, err)
	}
	return address, nil
}

// beside returns the web door's usual address. A host on loopback stays on loopback.
func beside(address string) string {
	name, _, _ := net.SplitHostPort(address)
	return net.JoinHostPort(name, "0")
}

func (h *hosting) setUpWeb() (err error) {
	o, isOff, hasURL := &h.options, strings.EqualFold(strings.TrimSpace(h.web), "off"), h.Flags().Changed("public-url")
	if hasURL {
		o.PublicURL, err = url.Parse(strings.TrimSpace(h.publicURL))
		if u := o.PublicURL; err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
			return cli.Usagef("--public-url %q: must be an address such as https://play.example.org", h.publicURL)
		} else if u.User != nil || u.Fragment != "" {
			return cli.Usagef("--public-url: must have no password and no #, as the invitation goes there")
		}
	}
	switch {
	case isOff && hasURL:
		return cli.Usagef("--public-url leads to the page, which --web off turns off")
	case isOff:
	case h.Flags().Changed("web"):
		if o.Web, err = cli.ParseAddress(h.web, beside(o.Address)); err != nil {
			return cli.Usagef("--web %q: %w, or off", h.web, err)
		}
	case hasURL || !o.Public:
		o.Web = beside(o.Address)
	}
	return nil
}

func (h *hosting) setUp(settings config.Settings) error {
	o := &h.options
	o.Setup, o.Chart, o.FixedMode = settings.Plan(2), settings.Chart, h.Flags().Changed("mode")
	if h.Flags().Changed("duration") {
		rules, seconds := &o.Setup.Rules, settings.Rules.RoundSeconds(settings.Mode)
		for _, mode := range sim.Modes() { // as the lobby may choose another
			if err := rules.Set(mode.DurationKey(), seconds); err != nil {
				return cli.Usagef("--duration: %w", err)
			}
		}
	}
	if _, err := sim.Start(o.Setup); err != nil {
		return settings.Explain(err)
	}
	const anEvening = 20 // rounds, each with the next seed
	config.WarnOfBorrowedReefs(h.ErrOrStderr(), o.Setup, anEvening)
	return nil
}

func (h *hosting) run() error {
	interrupt.SurviveClosedPipes()
	ctx, stop := interrupt.Context(h.Context())
	defer stop()
	s := h.app.newSession()
	plays := cli.IsTerminal(os.Stdin) && cli.IsTerminal(os.Stdout) && terminal.Check() == nil

	h.results, h.log = cli.NewResults(), cli.NewLog()
	h.options.Folder, h.options.Finished, h.options.Settings = s.Store.HostFolder(), h.report, menu.GuestSettings
	if !plays {
		h.options.Logf = h.logf
	} else if !h.options.Public {
		h.options.FixedMode = true // the one room is the host's own
	}
	server, err := host.Start(h.options)
	switch {
	case errors.Is(err, host.ErrCannotListen):
		return fmt.Errorf("%w; choose another address or port with --listen", err)
	case errors.Is(err, host.ErrCannotServePage):
		return fmt.Errorf("%w; choose another address or port with --web", err)
	case err != nil:
		return err
	}
	h.announce(server, s)

	defer h.flush()
	if plays {
		err := h.play(server, s)
		h.logf("stopped hosting: the invitation no longer works")
		h.deliver() // only now, or the lines would land on the sea
		return err
	}
	h.deliver()
	h.serve(ctx, server)
	return nil
}

// play returns when the host has left their room.
func (h *hosting) play(server *host.Host, s *profile.Session) error {
	defer server.Close()
	own, err := server.Join(s)
	if err != nil {
		return err
	}
	return show(h.Command, s, own)
}

// serve is a plain server's life, until it is told to stop.
func (h *hosting) serve(ctx context.Context, server *host.Host) {
	defer server.Close()
	if os.Getenv("GOGC") == "" {
		// A server's memory is mostly pictures that stay, so collecting early costs little and saves a quarter.
		debug.SetGCPercent(50)
	}
	<-ctx.Done()
	h.logf("closing")
}

func (h *hosting) announce(server *host.Host, s *profile.Session) {
	instructions := strings.Join(server.Instructions(s.Words()).Lines(), "\n")
	if h.format == cli.JSON {
		fmt.Fprintln(h.OutOrStdout(), jsonLine(server))
		if cli.IsTerminal(os.Stderr) { // anything else is a log, which must not hold the invitation
			fmt.Fprintln(h.log, instructions)
		}
	} else {
		fmt.Fprintln(h.OutOrStdout(), instructions)
	}
	h.logf("listening on %s", server.Listening)
	if server.Web != "" {
		h.logf("serving the page on %s", server.Web)
	}
}

func (h *hosting) report(result room.Result) {
	if h.format == cli.JSON {
		fmt.Fprintln(h.results, jsonLine(result))
	}
	var scores []string
	for _, player := range result.Players {
		scores = append(scores, fmt.Sprintf("%q %d", player.Name, player.Score))
	}
	h.logf("a round ended in %s: %s; %s",
		result.Label, strings.Join(scores, ", "), cmp.Or(result.Replay, "not recorded"))
}

func (h *hosting) logf(format string, args ...any) {
	fmt.Fprintln(h.log, time.Now().Format(time.DateTime), fmt.Sprintf(format, args...))
}

func (h *hosting) deliver() {
	h.results.DeliverTo(h.OutOrStdout())
	h.log.DeliverTo(h.ErrOrStderr())
}

func (h *hosting) flush() {
	if lost := h.results.Close(); lost > 0 {
		h.logf("%d results were not printed, as standard output was not being read", lost)
	}
	h.log.Close()
}

// jsonLine also escapes the control codes that JSON allows as they are, as a
// stranger names the room and a terminal may show the line.
func jsonLine[T *host.Host | room.Result](value T) string {
	line, _ := json.Marshal(value) // which holds only text and numbers
	var escaped strings.Builder
	for _, letter := range string(line) {
		if unicode.IsControl(letter) {
			fmt.Fprintf(&escaped, `\u%04x`, letter)
		} else {
			escaped.WriteRune(letter)
		}
	}
	return escaped.String()
}
