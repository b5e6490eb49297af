package sandbox

import (
	"os/exec"
	"strings"
)

// Unavailable is why a machine has no sandbox, and what would give it one.
type Unavailable struct{ Cause, Remedy string }

func (u *Unavailable) Error() string { return "there is no sandbox here: " + u.Cause + "\n" + u.Remedy }

func findBubblewrap(system string) (string, *Unavailable) {
	const cause = "it needs Linux"
	switch system {
	case "linux":
	case "darwin":
		return "", &Unavailable{cause, "On macOS, run the arena in a Linux virtual machine, such as Lima's or UTM's."}
	case "windows":
		return "", &Unavailable{cause, "On Windows, run the arena in WSL 2 (wsl --install), with bubblewrap installed."}
	default:
		return "", &Unavailable{cause, "Run the arena in a Linux virtual machine."}
	}
	path, err := exec.LookPath("bwrap")
	if err != nil {
		return "", &Unavailable{
			"bwrap is not installed",
			"Install it: its package is bubblewrap, as in 'sudo apt install bubblewrap'.",
		}
	}
	return path, nil
}

// diagnose explains what bubblewrap said when it failed.
func diagnose(complaint string) *Unavailable {
	says := func(text string) bool { return strings.Contains(complaint, text) }
	switch {
	case says("RTM_NEWADDR") || says("RTM_NEWLINK") || says("uid map: Permission denied"):
		return &Unavailable{"AppArmor restricts user namespaces, as on Ubuntu 24.04 (" + complaint + ")", appArmor}
	case says("Unknown option"):
		return &Unavailable{complaint, "Install bubblewrap 0.6 or later."}
	case says("prlimit"):
		return &Unavailable{complaint, "Install prlimit: its package is util-linux."}
	}
	return &Unavailable{complaint, "It needs permission to create user namespaces. See the sysctl settings " +
		"user.max_user_namespaces and kernel.unprivileged_userns_clone, or run the arena outside its container."}
}

const appArmor = `Allow them to bubblewrap alone, with the profile that Ubuntu provides:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`
