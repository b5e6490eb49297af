package host

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// machine is what decides the address at which friends reach this one.
type machine struct {
	interfaces []string
	addresses  []ownAddress
	routed     netip.Addr // from which the default route leaves, if there is one
	kernel     string     // Linux's release
}

// ownAddress is an address, with the flags of its interface.
type ownAddress struct {
	netip.Addr
	flags net.Flags
}

// thisMachine leaves out what it cannot learn. With nothing at all, the machine can still reach itself.
func thisMachine() (m machine) {
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		m.interfaces = append(m.interfaces, i.Name)
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			prefix, _ := netip.ParsePrefix(address.String())
			m.addresses = append(m.addresses, ownAddress{prefix.Addr(), i.Flags})
		}
	}
	// Connecting a UDP socket sends nothing: it only looks up the route. This address is reserved, and nobody's.
	if conn, err := net.Dial("udp4", "203.0.113.1:9"); err == nil {
		m.routed = conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
		_ = conn.Close()
	}
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	m.kernel = string(release)
	return m
}

// bestAddress picks the address that a friend most likely reaches.
func (m machine) bestAddress() netip.Addr {
	best, bestRank := netip.AddrFrom4([4]byte{127, 0, 0, 1}), 0
	for _, address := range m.addresses {
		if rank := m.rank(address); rank > bestRank {
			best, bestRank = address.Addr, rank
		}
	}
	return best
}

func (m machine) rank(a ownAddress) int {
	switch {
	case !a.IsGlobalUnicast(), a.flags&net.FlagLoopback != 0, a.flags&net.FlagUp == 0:
		return 0
	case a.flags&net.FlagPointToPoint != 0: // a VPN, which may take the default route, but not the next room's friend
		return 2
	case a.Addr == m.routed:
		return 5
	case a.Is6():
		return 3
	case a.As4()[3] == 1: // the gateway of containers or virtual machines
		return 1
	}
	return 4
}

// behindWSL reports whether this is WSL 2 on a network of its own, which only its Windows reaches.
// The mirrored mode, which shares Windows' addresses, has an interface named loopback0.
func (m machine) behindWSL() bool {
	return strings.Contains(m.kernel, "microsoft-standard") && !slices.Contains(m.interfaces, "loopback0")
}
