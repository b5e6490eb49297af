package door

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAGuestStaysForAsLongAsTheyAreHeardFrom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, client := net.Pipe()
		s, began := newSocket(conn, DefaultLimits()), time.Now()
		s.BecomeGuest()
		go func() {
			for range 30 {
				time.Sleep(10 * time.Second)
				_, _ = io.WriteString(client, "w")
			}
		}()
		heard, err := io.ReadAll(s)
		assert.Error(t, err)
		assert.Len(t, heard, 30)
		assert.InDelta(t, 30*10+120+3, time.Since(began).Seconds(), 1)
	})
}

// Go's HTTP client, which many proxies use, drops an answer that comes before its request.
func TestARefusalWaitsForTheClientToSpeakButNotForLong(t *testing.T) {
	for greeting, wait := range map[string]time.Duration{"G": time.Second / 2, "": time.Second} {
		synctest.Test(t, func(t *testing.T) {
			client, server := net.Pipe()
			defer client.Close()
			start := time.Now()
			NewGate(Limits{LeaveTime: time.Second}).TurnAway(server, []byte("full"))
			if greeting != "" {
				time.AfterFunc(wait, func() { _, _ = io.WriteString(client, greeting) })
			}
			said, err := io.ReadAll(io.LimitReader(client, 4))
			require.NoError(t, err)
			assert.Equal(t, "full", string(said))
			assert.Equal(t, wait, time.Since(start))
		})
	}
}
