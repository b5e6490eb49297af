package room_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// scan returns what a phone's camera would read in a picture's half-blocks.
func scan(t *testing.T, g *grid.Grid) string {
	t.Helper()
	const side = 6
	columns, rows := g.Size()
	photo := image.NewRGBA(image.Rect(0, 0, columns*side, 2*rows*side))
	for y := range photo.Rect.Dy() {
		for x := range photo.Rect.Dx() {
			cell := g.Row(y / side / 2)[x/side]
			ink := cell.Bg
			if cell.Glyph == "▄" && y/side%2 == 1 {
				ink = cell.Fg
			}
			red, green, blue := ink.RGB()
			photo.SetRGBA(x, y, color.RGBA{red, green, blue, 255})
		}
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, photo))
	path := filepath.Join(t.TempDir(), "photo.png")
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
	read, _ := exec.Command(needs.Program(t, "zbarimg"), "--quiet", "--raw", path).Output() // none is an error
	return strings.TrimSpace(string(read))
}

func TestTheInvitationsCodeCanBeScannedAndItsLinkCopied(t *testing.T) {
	const name = "hg3vsq3a2kwv4llihrex"
	for _, c := range []struct {
		link          string
		width, height int
		hasCode       bool
	}{
		{"http://192.168.100.107:2223/#" + name, 80, 24, true},
		{"https://some-four-random-words-here.tunnel.example/#" + name, 80, 24, true},
		{"http://192.168.100.107:2223/#" + name, 120, 31, true},
		{"http://192.168.100.107:2223/#" + name, 60, 20, false},
	} {
		var picture *grid.Grid
		withParty(t, emptySea(sim.Calm, 60), func(p *party) {
			host := p.join("den", "host", func(_ *profile.Session, d *screentest.Driver) {
				d.Width, d.Height = c.width, c.height
			})
			command := "ssh -p 2222 " + name + "@192.168.100.107 -o HostKeyAlias=5be1c07a"
			host.visit.Invite(room.Invitation{
				Heading: "Send this:", Link: c.link, Command: command, Notes: []string{"A note."},
			})
			for range 4 {
				p.join("den", "")
			}
			p.press(host, "f")
			assert.Equal(t, c.link, host.Clipboard)
			host.Sees("If it does not paste")
			for _, text := range []string{c.link, command[:50], "Beluga", "Press Enter", "copy link", "stop hosting"} {
				assert.Contains(t, host.Text(), text)
			}
			picture = &host.Picture
		})
		assert.Equal(t, c.hasCode, scan(t, picture) == c.link, c)
	}
}

func TestAThumbIsToldOfItsStickAndNotOfKeys(t *testing.T) {
	withParty(t, emptySea(sim.Gale, 60), func(p *party) {
		phone := p.join("den", "", func(_ *profile.Session, d *screentest.Driver) { d.Can.Touch = true })
		assert.False(t, phone.visit.Controls().Steering)
		phone.Sees("Tap the yellow button")
		assert.NotContains(t, phone.Text(), "Enter")
		assert.NotContains(t, fmt.Sprint(phone.visit.Controls()), "second player")
		p.press(phone, terminal.Enter)
		assert.Contains(t, phone.Text(), "Push the stick")
		assert.NotContains(t, phone.Text(), "row back")
		controls := phone.visit.Controls()
		assert.True(t, controls.Steering)
		assert.Equal(t, terminal.Space, controls.Action.Key)
	})
}
