package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextBytes is the size of the largest file that ReadText accepts.
const MaxTextBytes = 1 << 20

// ReadText returns a file as UTF-8 with LF line ends, whether it was saved with a
// byte-order mark, as UTF-16, as Latin-1 or with CRLF.
func ReadText(path string) (string, error) { return readText(path, MaxTextBytes) }

func readText(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()

	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(data) > limit {
		return "", fmt.Errorf("%s is larger than the limit of %d bytes", path, limit)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(ToUTF8(data))), nil
}

// ToUTF8 heeds and drops a byte-order mark. Without one, text that is not UTF-8 is Latin-1, as Windows writes it.
func ToUTF8(data []byte) []byte {
	unmarked := unicode.UTF8
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data) // bad bytes are replaced
	return text
}

// IsMissing reports whether an error of ReadText says that there is no such file, or not even a folder for it.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
