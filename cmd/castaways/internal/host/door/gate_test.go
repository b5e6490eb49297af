package door

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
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
