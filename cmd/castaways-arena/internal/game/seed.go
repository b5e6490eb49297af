package game

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/castaways/castaways/cmd/internal/cli"
)

// Seed gives each seat's player random numbers of its own, unrelated to the game's.
func (s Seat) Seed(matchSeed uint64) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d/%d", matchSeed, s))
	return binary.BigEndian.Uint64(sum[:]) & cli.MaxSeed
}
