package sshd

import (
	"errors"

	"golang.org/x/crypto/ssh"
)

const (
	noSuchRoom   = "Castaways: no room has that name. Ask the host for the line to paste; it is new at every start.\n"
	keyExtension = "key"
	maxUserBytes = 255
)

var errNotAdmitted = errors.New("the user name is not admitted")

// config returns how one connection is authenticated. The user name is the only
// secret. The method "none" is refused, or clients would never show their key:
// one without a key gets in through keyboard-interactive, with no questions.
func (s *Server) config() *ssh.ServerConfig {
	guessedWrong := false
	check := func(conn ssh.ConnMetadata) error {
		if !guessedWrong && (len(conn.User()) > maxUserBytes || !s.Admits(conn.User())) {
			guessedWrong = true // a connection has one guess
			s.Logf("%s was refused: no room has that name", conn.RemoteAddr())
		}
		if guessedWrong {
			return errNotAdmitted
		}
		return nil
	}
	askNothing := func(conn ssh.ConnMetadata, _ ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
		return new(ssh.Permissions), check(conn)
	}
	config := &ssh.ServerConfig{
		ServerVersion: "SSH-2.0-Castaways",
		BannerCallback: func(conn ssh.ConnMetadata) string {
			if check(conn) != nil {
				return noSuchRoom
			}
			return ""
		},
		PublicKeyCallback: func(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			// Only the permissions of a key whose signature was verified reach the connection.
			notes := map[string]string{keyExtension: ssh.FingerprintSHA256(key)}
			return &ssh.Permissions{Extensions: notes}, check(conn)
		},
		KeyboardInteractiveCallback: askNothing,
	}
	config.AddHostKey(s.HostKey)
	return config
}
