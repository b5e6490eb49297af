package host

import (
	"net"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// machineWith takes addresses as INTERFACE=ADDRESS. A star marks the default route's.
func machineWith(table string) (m machine) {
	kinds := map[string]net.Flags{"lo": net.FlagLoopback, "tun0": net.FlagPointToPoint}
	for entry := range strings.FieldsSeq(table) {
		name, text, _ := strings.Cut(entry, "=")
		text, routed := strings.CutSuffix(text, "*")
		address := netip.MustParseAddr(text)
		m.interfaces = append(m.interfaces, name)
		m.addresses = append(m.addresses, ownAddress{address, kinds[name] | net.FlagUp})
		if routed {
			m.routed = address
		}
	}
	return m
}

func TestTheAddressToSendIsOneThatAFriendReaches(t *testing.T) {
	for table, want := range map[string]string{
		"lo=127.0.0.1 eth0=fe80::1":                                       "127.0.0.1",
		"lo=127.0.0.1 docker0=172.17.0.1 eth0=2001:db8::1":                "2001:db8::1",
		"eth0=2001:db8::1 docker0=172.17.0.1 eth0=192.168.0.7":            "192.168.0.7",
		"lo=127.0.0.1 lo=10.255.255.254 eth0=172.28.4.9*":                 "172.28.4.9",
		"virbr0=192.168.122.1 vboxnet0=192.168.56.101 wlan0=172.20.10.3*": "172.20.10.3",
		"virbr0=192.168.122.1 tun0=100.101.4.2 wlan0=172.20.10.3":         "172.20.10.3",
		"tun0=10.8.0.6* wlan0=192.168.1.20":                               "192.168.1.20",
		"docker0=172.17.0.1 tun0=10.8.0.6*":                               "10.8.0.6",
		"eth1=10.0.0.5 eth0=192.168.0.1*":                                 "192.168.0.1",
	} {
		assert.Equal(t, want, machineWith(table).bestAddress().String(), table)
	}
}

func TestOnlyWSLsOwnNetworkNeedsMore(t *testing.T) {
	behind := func(kernel, table string) bool {
		m := machineWith(table)
		m.kernel = kernel
		return m.behindWSL()
	}
	const wsl2 = "5.15.167.4-microsoft-standard-WSL2\n"
	assert.True(t, behind(wsl2, "lo=10.255.255.254 eth0=172.28.4.9*"))
	assert.False(t, behind(wsl2, "loopback0=fe80::1 eth0=192.168.0.7*"), "mirrored")
	assert.False(t, behind("4.4.0-19041-Microsoft\n", "eth0=192.168.0.7*"), "WSL 1")
	assert.False(t, behind("6.1.0-18-amd64\n", "eth0=172.28.4.9*"))
}
