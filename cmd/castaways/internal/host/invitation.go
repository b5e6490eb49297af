package host

import (
	"fmt"
	"net"
	"net/netip"

	"github.com/castaways/castaways/cmd/internal/lang"
)

const sshPort = 22

// Instructions returns the line to send, and what its sender must know.
func (h *Host) Instructions(words *lang.Words) []string {
	listening := netip.MustParseAddrPort(h.Listening)
	address := listening.Addr()
	if address.IsUnspecified() {
		own, _ := net.InterfaceAddrs() // without any, this machine can still reach itself
		address = bestAddress(own)
	}
	line := fmt.Sprintf("ssh -p %d %s@%s", listening.Port(), h.Invitation, address)
	if listening.Port() == sshPort {
		line = fmt.Sprintf("ssh %s@%s", h.Invitation, address)
	}
	reach := words.Phrase("Outside your network they need a forwarded port or a tunnel.")
	if address.IsLoopback() {
		reach = words.Phrase("It works on this machine only; others need a forwarded port or a tunnel.")
	}
	lines := []string{words.Phrase("Send your friends this line:"), line, reach}
	if h.options.Public {
		lines = append(lines, words.Phrase("Any other name before the @ opens or joins another room."))
	}
	return append(lines, words.Phrase("Host key: %s", h.Fingerprint))
}

// bestAddress picks the one of this machine's addresses that a friend most likely reaches.
func bestAddress(own []net.Addr) netip.Addr {
	containers := netip.MustParsePrefix("172.16.0.0/12") // where Docker and its kind put their bridges
	best, bestRank := netip.AddrFrom4([4]byte{127, 0, 0, 1}), 0
	for _, candidate := range own {
		prefix, err := netip.ParsePrefix(candidate.String())
		address, rank := prefix.Addr(), 3
		switch {
		case err != nil || !address.IsGlobalUnicast():
			continue
		case address.Is6():
			rank = 1
		case containers.Contains(address):
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = address, rank
		}
	}
	return best
}
