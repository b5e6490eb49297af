package submission

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/therootcompany/xz"
	"golang.org/x/text/encoding/charmap"
)

// streamEnding is that of a tar or of one compressed file. It allows for the number that a
// browser puts in the name of a second download.
var streamEnding = regexp.MustCompile(`(?i)\.(tar|t[gx]z|tbz2?|(tar( ?\(\d+\))?\.)?(gz|bz2|xz))$`)

// IsArchive reports whether a file is a zip, a tar or compressed, by its name.
func IsArchive(name string) bool { return isZip(name) || streamEnding.MatchString(name) }

// RemedyFor says what to do with a file that holds a program but cannot be run, and is "" for any other.
func RemedyFor(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".rar", ".7z", ".zst":
		return "pack it as a zip"
	case ".ipynb":
		return "export the notebook as player.py"
	}
	return ""
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func stem(name string) string {
	if ending := streamEnding.FindString(name); ending != "" {
		return strings.TrimSuffix(name, ending)
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

func listZip(archive io.ReaderAt, size int64, asBefore bool) ([]item, error) {
	reader, err := zip.NewReader(archive, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // paths are checked for each student
		return nil, fmt.Errorf("not a zip, or a damaged one (%w)", err)
	}
	if !asBefore {
		const bzip2Method = 12
		reader.RegisterDecompressor(bzip2Method, func(r io.Reader) io.ReadCloser {
			return io.NopCloser(bzip2.NewReader(r))
		})
	}
	items := make([]item, len(reader.File))
	for i, file := range reader.File {
		name := file.Name
		if unicode, found := unicodePath(file); found && !asBefore {
			name = unicode
		} else if !utf8.ValidString(name) { // as Windows writes them in western languages
			name, _ = charmap.CodePage850.NewDecoder().String(name) // every byte has a letter
		}
		items[i] = archived(strings.ReplaceAll(name, `\`, "/"), file.Mode(), file.Open)
		const encrypted = 1
		if file.Flags&encrypted != 0 {
			items[i].open = func() (io.ReadCloser, error) { return nil, errors.New("it needs a password") }
		}
	}
	return items, nil
}

// unicodePath returns the name in a file's Unicode Path field (APPNOTE 4.6.9), unless it was renamed since.
func unicodePath(file *zip.File) (name string, found bool) {
	const tag, version = 0x7075, 1
	order := binary.LittleEndian
	start := order.AppendUint32([]byte{version}, crc32.ChecksumIEEE([]byte(file.Name)))
	for rest := file.Extra; len(rest) >= 4; {
		end := min(4+int(order.Uint16(rest[2:])), len(rest))
		if text, fits := bytes.CutPrefix(rest[4:end], start); fits && order.Uint16(rest) == tag {
			return string(text), len(text) > 0 && utf8.Valid(text)
		}
		rest = rest[end:]
	}
	return "", false
}

func archived(name string, mode fs.FileMode, open func() (io.ReadCloser, error)) item {
	if strings.HasSuffix(name, "/") {
		mode = fs.ModeDir
	}
	return item{strings.TrimSuffix(strings.TrimPrefix(name, "./"), "/"), mode, open}
}

// decompress returns nil if the data is not compressed. It goes by the first bytes, since
// a browser may undo the compression and keep the name.
func decompress(data []byte) io.Reader {
	if bytes.HasPrefix(data, []byte("BZh")) {
		return bzip2.NewReader(bytes.NewReader(data))
	}
	if stream, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		return stream
	}
	if stream, err := xz.NewReader(bytes.NewReader(data), xz.DefaultDictMax); err == nil {
		return stream
	}
	return nil
}

func isTar(stream io.Reader) bool {
	_, err := tar.NewReader(stream).Next()
	return err == nil
}

// listTar has to read all the files, as a tar has no index.
func listTar(stream io.Reader) (items []item, err error) {
	const maxStreamBytes = 4 * maxBytes // which leaves room for what will be passed over
	limited := &io.LimitedReader{R: stream, N: maxStreamBytes}
	archive := tar.NewReader(limited)
	for size := int64(0); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) && limited.N > 0 {
			return items, nil
		}
		var content []byte
		if header != nil {
			size += min(header.Size, maxStreamBytes) // a sparse file is larger than it looks
			if size < maxStreamBytes {
				content, err = io.ReadAll(archive)
			}
		}
		switch {
		case limited.N == 0 || size >= maxStreamBytes:
			return nil, errTooLarge
		case err != nil:
			return nil, fmt.Errorf("not a tar, or a damaged one (%w)", err)
		case header.Typeflag != tar.TypeXGlobalHeader:
			items = append(items, tarItem(header, content))
		}
	}
}

func tarItem(header *tar.Header, content []byte) item {
	mode := header.FileInfo().Mode()
	switch header.Typeflag {
	case tar.TypeSymlink:
		content = []byte(header.Linkname)
	case tar.TypeLink: // whose target is given from the top
		up := strings.Repeat("../", strings.Count(path.Clean(header.Name), "/"))
		mode, content = fs.ModeSymlink, []byte(up+header.Linkname)
	}
	return archived(header.Name, mode, File{Data: content}.open)
}
