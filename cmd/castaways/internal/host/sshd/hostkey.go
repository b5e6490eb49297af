package sshd

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/internal/files"
)

const ownerOnly = 0o600

// HostKey returns the key in a file, which it makes if there is none. A key
// that changed would have every guest's ssh warn of an attack.
func HostKey(path string) (ssh.Signer, error) {
	if unlock, err := files.Lock(path); err == nil { // a folder that cannot be written may still hold a key
		defer unlock() // so that hosts which start at once make one key
	}
	stored, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(stored) == 0 {
		stored, err = storeNewKey(path)
	}
	if err != nil {
		return nil, fmt.Errorf("the host key: %w", err)
	}
	key, err := ssh.ParsePrivateKey(stored)
	if err != nil {
		return nil, fmt.Errorf("%s is not a host key (%w); move it away to get a new one", path, err)
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&^ownerOnly != 0 {
		if err := os.Chmod(path, info.Mode().Perm()&ownerOnly); err != nil {
			return nil, fmt.Errorf("others can read the host key: %w", err)
		}
	}
	return key, nil
}

func storeNewKey(path string) ([]byte, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(key, "castaways host")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	stored := pem.EncodeToMemory(block)
	return stored, files.Write(path, files.Kind{Name: "a host key", Is: files.Never, Private: true}, stored)
}
